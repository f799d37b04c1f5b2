package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Screens opens full-screen programs. Each method returns when the visitor leaves.
type Screens interface {
	Menu() error
	Play(engine.Mode, *db.Contest) error
	PlayMaze(db.Day) error
	Practise() error
	Race(runs.Replay) error
	Match(runs.Match) error
	Resume(db.RunToken) error
	Replay(runs.Replay) error
	Console() error
	LiveGames() error
	Go(presence.Errand) error
}

// Remote runs the command line of an SSH session. It opens screens only if env has a terminal.
func Remote(ctx context.Context, env *Env, line string, screens Screens) int {
	screen, status := runLine(ctx, env, line)
	if screen == nil {
		return status
	}
	if err := screen(screens); err != nil {
		// Standard error could reach the terminal before the screen is cleared, so this goes to standard output.
		PrintError(env.Out, env.Explain(err))
		return ExitFailed
	}
	return exitDone
}

// runLine runs a command line, and returns the screen that it asks for, if any.
func runLine(ctx context.Context, env *Env, line string) (screen func(Screens) error, status int) {
	// PostgreSQL rejects bad UTF-8 and NUL, which would be logged as a fault of the server.
	line = strings.ToValidUTF8(strings.ReplaceAll(line, "\x00", ""), "\ufffd")
	t := &tree{Env: *env, remote: true, line: line}
	// The client's shell has already taken the quotes off, so any that are left are text.
	status = Execute(ctx, *env, t.remoteRoot(), strings.Fields(line))
	return t.screen, status
}

// OpenToAll reports whether a command line may be run even from a blocked address:
// nobody loses the right to see and erase their data, or to appeal.
func OpenToAll(line string) bool {
	words := strings.Fields(line)
	return len(words) > 0 && slices.Contains([]string{"export", "forget", "appeal", "appeals"}, words[0])
}

// open asks for a screen, which needs a terminal. [Remote] opens the screen after the command has returned,
// so that the command tree can be collected during the visit.
func (c call) open(screen func(Screens) error) error {
	if !c.Terminal {
		return Usage("%s needs %s", c.cmd.Name(), c.terminalAdvice())
	}
	c.screen = screen
	return nil
}

// openErrand is [call.open] for a screen that may be on another node.
func (c call) openErrand(errand presence.Errand) error {
	return c.open(func(s Screens) error { return s.Go(errand) })
}

func (t *tree) remoteRoot() *cobra.Command {
	root := t.command("arcade", "Snake over SSH. Connect without a command to play.", 0, 0, func(c call) error {
		if t.Terminal {
			return c.open(Screens.Menu)
		}
		if err := c.cmd.Help(); err != nil {
			return err
		}
		return c.say("\nPlaying needs %s.", t.terminalAdvice())
	})
	root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "ssh HOST"}
	// Cobra's hidden completion command writes to the server's own standard error.
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if cmd.Name() == cobra.ShellCompRequestCmd {
			return fmt.Errorf("unknown command %q", cmd.CalledAs())
		}
		return nil
	}
	addByTask(root, visitorTasks, t.visitorCommands())
	return root
}

// visitorCommands are only those that open a game, if the line asks for one or for the menu. The others take 100 KB
// to build, which adds up when a crowd connects just to play.
func (t *tree) visitorCommands() []*cobra.Command {
	games := []*cobra.Command{
		t.play(), t.resume(), t.versus(), t.challenge(), t.world(), t.race(), t.contest(), t.final(),
	}
	words := strings.Fields(t.line)
	opensMenu := len(words) == 0 && t.Terminal
	isAskedFor := func(cmd *cobra.Command) bool { return len(words) > 0 && cmd.Name() == words[0] }
	if opensMenu || slices.ContainsFunc(games, isAskedFor) {
		return games
	}
	others := []*cobra.Command{t.replay(), t.watch(), t.who(), t.top(), t.admin(), t.match(), t.contests(), t.web()}
	bots := []*cobra.Command{t.bot(), t.bots()}
	return slices.Concat(games, others, bots, t.playerCommands(), t.accountCommands(), t.groupCommands())
}

func (t *tree) terminalAdvice() string {
	if t.DumbTerminal {
		return "a terminal that can move its cursor, and your TERM names a dumb one: use another, or try `TERM=vt100 ssh -t`"
	}
	return "a terminal: connect with `ssh -t`"
}

func (t *tree) race() *cobra.Command {
	return t.command("race ID", "Play a run's board and apples against its ghost", 1, 1, func(c call) error {
		id, err := parseRunID(c.args[0])
		if err != nil {
			return err
		}
		run, err := c.node.Runs.Replay(c.ctx, c.Actor, id)
		if err != nil {
			return err
		}
		return c.open(func(s Screens) error { return s.Race(run) })
	})
}

func (t *tree) resume() *cobra.Command {
	const help = "Go on with your latest run that was cut, or that one"
	return t.command("resume [ID]", help, 0, 1, func(c call) (err error) {
		var id db.RunID
		if len(c.args) == 1 {
			if id, err = parseRunID(c.args[0]); err != nil {
				return err
			}
		}
		token, err := c.node.FindResumable(c.ctx, c.Actor, id)
		if err != nil {
			return err
		}
		return c.open(func(s Screens) error { return s.Resume(token) })
	})
}

func (t *tree) versus() *cobra.Command {
	const help = "Play others: a public match, or the private room of that code. Or go back to your match"
	return t.command("versus [CODE]", help, 0, 1, func(c call) (err error) {
		var code versus.Code
		if len(c.args) == 1 {
			if code, err = versus.ParseCode(c.args[0]); err != nil {
				return usageError{err}
			}
		}
		return c.openErrand(presence.Errand{Goal: presence.ToRoom, Room: code})
	})
}

func (t *tree) replay() *cobra.Command {
	var asJSON, asCast bool
	cmd := t.command("replay ID", "Watch a run, or print it", 1, 1, func(c call) error {
		id, err := parseRunID(c.args[0])
		if err != nil {
			return err
		}
		replay, err := c.node.Runs.Replay(c.ctx, c.Actor, id)
		switch {
		case err != nil:
			return err
		case asJSON:
			return c.printJSON(replay)
		case asCast:
			return c.printCast(replay)
		case !t.Terminal:
			return Usage("replay needs %s, or add --json or --cast", t.terminalAdvice())
		}
		return c.open(func(s Screens) error { return s.Replay(replay) })
	})
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the record as JSON")
	cmd.Flags().BoolVar(&asCast, "cast", false, "print an asciicast v2 file")
	cmd.MarkFlagsMutuallyExclusive("json", "cast")
	return cmd
}

func (t *tree) watch() *cobra.Command {
	return withJSON(t.command("watch [PLAYER]", "List live games, or follow one", 0, 1, func(c call) error {
		me, _ := c.node.Access.Self(c.ctx, c.Actor) // If the database fails, the actor sees what a guest would.
		if len(c.args) == 1 {
			if _, err := c.node.Roster.LiveGame(me.Role, c.args[0]); err != nil {
				return err
			}
			return c.openErrand(presence.Errand{Goal: presence.ToWatch, Name: c.args[0]})
		}
		if t.Terminal && !c.wantsJSON() {
			return c.open(Screens.LiveGames)
		}
		return list(c, "games", c.node.Roster.LiveGames(me.Role), "Nobody is playing just now.",
			"PLAYER\tMODE\tSCORE\tWATCHING",
			func(g presence.LiveGame) row { return row{g.Title(), g.Mode, g.Score, g.Watchers} })
	}))
}
