// Package cli is the one command tree, for `ssh host COMMAND` and for the
// local program, with its text and JSON output.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/plaintext"
)

// Exit statuses.
const (
	exitDone   = 0
	ExitFailed = 1
	exitUsage  = 2
)

// Env is what commands run against.
type Env struct {
	Out, Err io.Writer
	// Terminal is true if Err is one, and so can show progress.
	Terminal bool
	// DumbTerminal is true instead for one that cannot move its cursor.
	DumbTerminal bool
	Actor        identity.Actor
	// Node is called only by commands that need one.
	Node func(context.Context) (*node.Node, error)
	// Explain turns a failure into what this user may read.
	Explain func(error) string
}

// tree builds commands for one invocation.
type tree struct {
	Env
	// Over SSH, line is the command as typed, and screen the one that it asks for.
	remote bool
	line   string
	screen func(Screens) error
}

// call is what a command's body works with.
type call struct {
	*tree
	ctx  context.Context
	cmd  *cobra.Command
	node *node.Node
	args []string
}

// command makes a command that uses the service and takes least to most arguments.
func (t *tree) command(use, short string, least, most int, body func(call) error) *cobra.Command {
	run := func(cmd *cobra.Command, args []string) error {
		n, err := t.Node(cmd.Context())
		if err != nil {
			return err
		}
		return body(call{t, cmd.Context(), cmd, n, args})
	}
	return &cobra.Command{Use: use, Short: short, Args: Arguments(least, most), RunE: run}
}

// unlimited is the most arguments of a command that ends in free text.
const unlimited = 1 << 30

// Arguments accepts from least to most arguments, and otherwise shows the usage.
func Arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("something is missing: the form is `%s`", cmd.Use)
		case len(args) <= most:
			return nil
		case !cmd.HasSubCommands():
			return fmt.Errorf("%q is one argument too many: the form is `%s`", args[most], cmd.Use)
		}
		if near := suggestions(cmd, args[0]); len(near) > 0 {
			return fmt.Errorf("unknown command %q: did you mean %s?", args[0], strings.Join(near, " or "))
		}
		return fmt.Errorf("unknown command %q", args[0])
	}
}

type usageError struct{ error }

// Usage marks an error as wrong usage, which has its own exit status.
func Usage(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// failure is an error from a command's body. Every other error is cobra's, about usage.
type failure struct{ error }

func markFailures(cmd *cobra.Command) {
	if body := cmd.RunE; body != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			err := body(cmd, args)
			if err == nil || errors.As(err, &usageError{}) || errors.Is(err, pflag.ErrHelp) {
				return err
			}
			return failure{err}
		}
	}
	for _, child := range cmd.Commands() {
		markFailures(child)
	}
}

// Execute runs a tree and returns the exit status.
func Execute(ctx context.Context, env Env, root *cobra.Command, args []string) int {
	markFailures(root)
	root.SetHelpCommand(help())
	root.SilenceErrors, root.SilenceUsage, root.CompletionOptions.DisableDefaultCmd = true, true, true
	// Given nil, cobra would read this process's own arguments.
	root.SetArgs(append([]string{}, args...))
	root.SetIn(strings.NewReader(""))
	root.SetOut(env.Out)
	root.SetErr(env.Err)
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitDone
	}
	if failed, ok := errors.AsType[failure](err); ok {
		PrintError(env.Err, env.Explain(failed.error))
		return ExitFailed
	}
	topic := strings.TrimSuffix(strings.TrimPrefix(cmd.CommandPath(), root.DisplayName()), " help")
	PrintError(env.Err, fmt.Sprintf("%v (see `%s help%s`)", err, root.DisplayName(), topic))
	return exitUsage
}

// secrets are the two places where a database URL holds a password.
var secrets = regexp.MustCompile(`(://[^:\s]*:)\S*(@)|(password=)[^&\s"]*`)

// PrintError prints an error as one line of text. A URL given in the wrong place is quoted without its password.
func PrintError(w io.Writer, message string) {
	fmt.Fprintln(w, "arcade:", secrets.ReplaceAllString(plaintext.Clean(message), "$1${3}xxxxx$2"))
}

// help replaces cobra's, which succeeds for a command that does not exist.
func help() *cobra.Command {
	explain := func(cmd *cobra.Command, args []string) error {
		topic, unknown, err := cmd.Root().Find(args)
		if err != nil || len(unknown) > 0 {
			return Usage("unknown command %q", strings.Join(args, " "))
		}
		topic.InitDefaultHelpFlag()
		return topic.Help()
	}
	return &cobra.Command{Use: "help [COMMAND]", Short: "Explain a command", RunE: explain}
}

// Local returns the commands that the local program shares with SSH.
func Local(env Env) []*cobra.Command {
	t := &tree{Env: env}
	return []*cobra.Command{t.top(), t.contests(), t.admin()}
}
