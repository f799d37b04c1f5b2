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
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/plaintext"
	"arcade.example/snake/arcade/internal/zone"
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
	// Terminal is true if the user has a terminal that can show screens and progress.
	Terminal bool
	// DumbTerminal is true, and Terminal false, if their terminal cannot move its cursor.
	DumbTerminal bool
	Actor        identity.Actor
	// Website is the URL of the arcade's website, or empty if it has none.
	Website string
	// RunBot gives the session over to the bot of that name, and returns why it ended. It is nil for the local program.
	RunBot func(name string) error
	// Node opens the database, so only the commands that need it call this.
	Node func(context.Context) (*node.Node, error)
	// Explain turns a failure into what this user may read.
	Explain func(error) string
}

// tree builds commands for one invocation.
type tree struct {
	Env
	// remote is true over SSH.
	remote bool
	// line is the SSH command as it was typed.
	line string
	// screen is what the command asked to open, if anything.
	screen func(Screens) error
}

// call is what a command's body works with.
type call struct {
	*tree
	ctx  context.Context
	cmd  *cobra.Command
	node *node.Node
	args []string
	// zone is the arcade's time zone, which is read when it is first asked for.
	zone func() zone.Zone
}

// optionalArg returns the argument of a command that takes at most one, or else "".
func (c call) optionalArg() string {
	if len(c.args) == 0 {
		return ""
	}
	return c.args[0]
}

// command makes a command whose body needs the node.
func (t *tree) command(use, short string, minArgs, maxArgs int, body func(call) error) *cobra.Command {
	run := func(cmd *cobra.Command, args []string) error {
		n, err := t.Node(cmd.Context())
		if err != nil {
			return err
		}
		ctx := cmd.Context()
		readZone := sync.OnceValue(func() zone.Zone { return n.Access.ReadZone(ctx) })
		return body(call{tree: t, ctx: ctx, cmd: cmd, node: n, args: args, zone: readZone})
	}
	return &cobra.Command{Use: use, Short: short, Args: Arguments(minArgs, maxArgs), RunE: run}
}

// unlimited is the maxArgs of a command that ends in free text.
const unlimited = 1 << 30

// Arguments accepts from minArgs to maxArgs arguments, and otherwise shows the usage.
func Arguments(minArgs, maxArgs int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < minArgs:
			return missingArgument(cmd.Use)
		case len(args) <= maxArgs:
			return nil
		case !cmd.HasSubCommands():
			return fmt.Errorf("%q is one argument too many: the form is `%s`", args[maxArgs], cmd.Use)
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

func missingArgument(form string) error { return Usage("something is missing: the form is `%s`", form) }

// failure is an error from a command's body. Cobra's own errors have no type, so any other error counts as wrong usage.
type failure struct{ error }

// markFailures makes a command and its subcommands wrap the errors of their bodies in [failure].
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
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.CompletionOptions.DisableDefaultCmd = true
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

// urlPassword matches the two places where a database URL holds a password.
var urlPassword = regexp.MustCompile(`(://[^:\s]*:)\S*(@)|(password=)[^&\s"]*`)

// PrintError prints an error as one line. It masks the password of any database URL that the message quotes.
func PrintError(w io.Writer, message string) {
	fmt.Fprintln(w, "arcade:", urlPassword.ReplaceAllString(plaintext.Clean(message), "$1${3}xxxxx$2"))
}

// help replaces cobra's help command, which succeeds for a command that does not exist.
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
