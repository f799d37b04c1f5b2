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
func (t *tree) withText(use, short string, minArgs int, body func(call) error) *cobra.Command {
	cmd := t.command(use, short, minArgs, unlimited, body)
	cmd.Flags().SetInterspersed(!t.remote)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		// A --help in the place of the text asks for help. It must not run the command with that as its text.
		start := args[:min(len(args), minArgs)]
		if cmd.ArgsLenAtDash() < 0 && (slices.Contains(start, "--help") || slices.Contains(start, "-h")) {
			return pflag.ErrHelp
		}
		return Arguments(minArgs, unlimited)(cmd, args)
	}
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if _, unknown := errors.AsType[*pflag.NotExistError](err); unknown {
			return Usage("%v: %s", err, freeTextAdvice(cmd))
		}
		return usageError{err}
	})
	return cmd
}

func freeTextAdvice(cmd *cobra.Command) string {
	return fmt.Sprintf("the form is `%s`, and `--` before the text lets anything through", cmd.Use)
}

// freeText is the reason or message at the end of a command line.
type freeText struct {
	whole string
	// unescaped holds the cleaned words that do not follow a `--`, and so may be mistyped flags or IDs.
	unescaped []string
}

// freeText returns what follows the first skip arguments, without the command's own flags.
// It refuses a text that opens with any other flag, unless `--` comes first.
func (c call) freeText(skip int) (text freeText, err error) {
	flags := c.cmd.Flags()
	words := c.args[skip:]
	dash := flags.ArgsLenAtDash()
	unescaped := words
	switch {
	case dash >= 0:
		unescaped = words[:max(0, dash-skip)]
	case c.remote && (words[0] == "--" || action.LooksLikeFlag(words[0])):
		// Over SSH, cobra stopped reading flags at the first argument.
		if err := c.parseFlags(words); err != nil {
			return text, err
		}
		if flags.Changed("help") {
			return text, pflag.ErrHelp
		}
		words = flags.Args()
		unescaped = words
		if flags.ArgsLenAtDash() >= 0 {
			unescaped = nil
		}
	}
	trailing, err := c.readTrailingFlags(unescaped)
	if err != nil {
		return text, err
	}
	unescaped = unescaped[:len(unescaped)-len(trailing)]
	text.whole = strings.TrimSpace(strings.TrimSuffix(c.asTyped(words), c.asTyped(trailing)))
	text.unescaped = strings.Fields(plaintext.Clean(strings.Join(unescaped, " ")))
	if len(words) == 0 {
		return text, missingArgument(c.cmd.Use)
	}
	if len(text.unescaped) > 0 && action.LooksLikeFlag(text.unescaped[0]) {
		return text, c.refuseFlag(text.unescaped[0])
	}
	return text, nil
}

// readTrailingFlags takes the command's own flags from the end of its text, and returns their words.
// People add a flag there when an error asks for it. In the local program, cobra has already read such flags.
func (c call) readTrailingFlags(words []string) ([]string, error) {
	flags := c.cmd.Flags()
	first := slices.IndexFunc(words, func(word string) bool {
		name, isFlag := strings.CutPrefix(word, "--")
		name, _, _ = strings.Cut(name, "=")
		return isFlag && name != "help" && flags.Lookup(name) != nil
	})
	if first < 0 {
		return nil, nil
	}
	if err := c.parseFlags(words[first:]); err != nil {
		return nil, err
	}
	switch {
	case flags.Changed("help"):
		return nil, c.refuseFlag(words[first])
	case flags.NArg() > 0:
		return nil, Usage("%q looks like a flag, but %q is left over after it: %s",
			words[first], flags.Arg(0), freeTextAdvice(c.cmd))
	}
	return words[first:], nil
}

func (c call) parseFlags(words []string) error {
	if err := c.cmd.Flags().Parse(words); err != nil {
		return c.cmd.FlagErrorFunc()(c.cmd, err)
	}
	return nil
}

func (c call) refuseFlagAmong(reason []string) error {
	if word, found := action.FlagIn(strings.Join(reason, " ")); found {
		return c.refuseFlag(word)
	}
	return nil
}

func (c call) refuseFlag(word string) error {
	return Usage("%q looks like a flag: %s", word, freeTextAdvice(c.cmd))
}

// asTyped joins words, which must be the last of the command line, with the spacing that they were typed with.
func (t *tree) asTyped(words []string) string {
	if !t.remote {
		return strings.Join(words, " ")
	}
	inWord := func(r rune) bool { return !unicode.IsSpace(r) }
	head := t.line
	for range words {
		head = strings.TrimRightFunc(head, unicode.IsSpace)
		head = strings.TrimRightFunc(head, inWord)
	}
	return strings.TrimSpace(t.line[len(head):])
}
