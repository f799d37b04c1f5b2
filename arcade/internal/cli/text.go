package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/plaintext"
)

// withText makes a command whose arguments end in free text. Over SSH that
// text is kept as typed, so flags are read only before it and at its end.
func (t *tree) withText(use, short string, least int, body func(call) error) *cobra.Command {
	cmd := t.command(use, short, least, unlimited, body)
	cmd.Flags().SetInterspersed(!t.remote)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		// Whoever puts --help where the text starts is asking, and must not be taken to have acted.
		start := args[:min(len(args), least)]
		if cmd.ArgsLenAtDash() < 0 && (slices.Contains(start, "--help") || slices.Contains(start, "-h")) {
			return pflag.ErrHelp
		}
		return Arguments(least, unlimited)(cmd, args)
	}
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if _, unknown := errors.AsType[*pflag.NotExistError](err); unknown {
			return Usage("%v: %s", err, formOf(cmd))
		}
		return usageError{err}
	})
	return cmd
}

func formOf(cmd *cobra.Command) string {
	return fmt.Sprintf("the form is `%s`, and `--` before the text lets anything through", cmd.Use)
}

// freeText ends a command line.
type freeText struct {
	whole string
	// doubtful holds the words that no `--` vouches for, as they would be stored.
	doubtful []string
}

// freeText returns what follows the first few arguments and any flags. It never opens with a flag.
func (c call) freeText(skip int) (text freeText, err error) {
	flags, words := c.cmd.Flags(), c.args[skip:]
	dash := flags.ArgsLenAtDash()
	doubtful := words
	switch {
	case dash >= 0:
		doubtful = words[:max(0, dash-skip)]
	case c.remote && (words[0] == "--" || action.LooksLikeFlag(words[0])):
		if err := flags.Parse(words); err != nil {
			return text, c.cmd.FlagErrorFunc()(c.cmd, err)
		} else if flags.Changed("help") {
			return text, pflag.ErrHelp
		}
		words = flags.Args()
		doubtful = words
		if flags.ArgsLenAtDash() >= 0 {
			doubtful = nil
		}
	}
	closing, err := c.readClosingFlags(doubtful)
	if err != nil {
		return text, err
	}
	doubtful = doubtful[:len(doubtful)-len(closing)]
	text.whole = strings.TrimSpace(strings.TrimSuffix(c.asTyped(words), c.asTyped(closing)))
	text.doubtful = strings.Fields(plaintext.Clean(strings.Join(doubtful, " ")))
	if len(words) == 0 {
		return text, Usage("something is missing: the form is `%s`", c.cmd.Use)
	}
	if len(text.doubtful) > 0 && action.LooksLikeFlag(text.doubtful[0]) {
		return text, c.refuseFlag(text.doubtful[0])
	}
	return text, nil
}

// readClosingFlags takes the command's own flags from the end of its text, and returns their words.
// That is where people add the one that an error has asked for. Locally, cobra has read them already.
func (c call) readClosingFlags(words []string) ([]string, error) {
	flags := c.cmd.Flags()
	first := slices.IndexFunc(words, func(word string) bool {
		name, isFlag := strings.CutPrefix(word, "--")
		name, _, _ = strings.Cut(name, "=")
		return isFlag && name != "help" && flags.Lookup(name) != nil
	})
	if first < 0 {
		return nil, nil
	}
	if err := flags.Parse(words[first:]); err != nil {
		return nil, c.cmd.FlagErrorFunc()(c.cmd, err)
	}
	switch {
	case flags.Changed("help"):
		return nil, c.refuseFlag(words[first])
	case flags.NArg() > 0:
		return nil, Usage("%q looks like a flag, but %q is left over after it: %s", words[first], flags.Arg(0), formOf(c.cmd))
	}
	return words[first:], nil
}

func (c call) refuseFlagAmong(reason []string) error {
	if word, found := action.FlagIn(strings.Join(reason, " ")); found {
		return c.refuseFlag(word)
	}
	return nil
}

func (c call) refuseFlag(word string) error {
	return Usage("%q looks like a flag: %s", word, formOf(c.cmd))
}

// asTyped returns the last words of the command line, with their spacing.
func (t *tree) asTyped(words []string) string {
	if !t.remote {
		return strings.Join(words, " ")
	}
	head, inWord := t.line, func(r rune) bool { return !unicode.IsSpace(r) }
	for range words {
		head = strings.TrimRightFunc(strings.TrimRightFunc(head, unicode.IsSpace), inWord)
	}
	return strings.TrimSpace(t.line[len(head):])
}
