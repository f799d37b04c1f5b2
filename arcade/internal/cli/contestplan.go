package cli

import (
	"errors"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/service/contests"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

func (t *tree) openContest() *cobra.Command {
	const form = "contest NAME [--mode MODE] --for 2h [--at TIME]"
	cmd := t.contestPlanCommand(db.ActionContest, form, engine.Classic, func(c call, plan contests.Plan) error {
		if !c.cmd.Flags().Changed("for") {
			return missingArgument(form)
		}
		return c.printReceipts(c.node.Moderation.OpenContest(c.ctx, c.Actor, plan))
	})
	cmd.Flag("at").DefValue = "now"
	return cmd
}

func (t *tree) editContest() *cobra.Command {
	const form = "edit-contest NAME [--mode MODE] [--for 2h] [--at TIME]"
	return t.contestPlanCommand(db.ActionEditContest, form, "", func(c call, plan contests.Plan) error {
		switch {
		case c.cmd.Flags().Changed("for") && plan.Lasts == 0:
			return Usage("--for takes more than 0: `admin end-contest` ends a contest now")
		case plan == (contests.Plan{Name: plan.Name}):
			return Usage("say what to change: the form is `%s`", form)
		}
		return c.printReceipts(c.node.Moderation.EditContest(c.ctx, c.Actor, plan))
	})
}

// contestPlanCommand makes a command that reads a contest's name, mode, length and start.
func (t *tree) contestPlanCommand(
	name db.Action, form string, defaultMode engine.Mode, body func(call, contests.Plan) error,
) *cobra.Command {
	var (
		plan  = contests.Plan{Mode: defaultMode}
		lasts singleLength
		at    startFlag
	)
	cmd := t.command(form, action.Named(name).Help, 1, unlimited, func(c call) (err error) {
		nameWords, start := at.split(c.args)
		if len(nameWords) > 1 {
			return Usage("a contest's name is one word, as in %s", strings.Join(nameWords, "-"))
		}
		plan.Name = nameWords[0]
		plan.Lasts = lasts.duration()
		if at.given {
			if plan.Starts, err = parseStart(start, c.zone().In(time.Now())); err != nil {
				return err
			}
		}
		return body(c, plan)
	})
	at.flags = cmd.Flags()
	ChoiceFlag(cmd, "mode", &plan.Mode, engine.Modes())
	cmd.Flags().Var(&lasts, "for", "how long from its start, as in 30m, 2h or 7d")
	cmd.Flags().Var(&at, "at", "its start, as in 18:00 or 2026-12-01T18:00+01:00, in the arcade's zone unless it says")
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		// An offset such as -08:00 after a space looks like a flag.
		unknown, isUnknown := errors.AsType[*pflag.NotExistError](err)
		if isUnknown && at.given && strings.IndexFunc(unknown.GetSpecifiedName(), unicode.IsDigit) == 0 {
			return badStart(at.text + " -" + unknown.GetSpecifiedShortnames())
		}
		return err
	})
	return cmd
}

// startFlag is --at. Over SSH a time with spaces arrives as several words, and all but the first become
// arguments. argsBefore counts the arguments before the flag, to tell them from those words.
type startFlag struct {
	flags      *pflag.FlagSet
	given      bool
	text       string
	argsBefore int
}

func (s *startFlag) Type() string   { return "time" }
func (s *startFlag) String() string { return s.text }

func (s *startFlag) Set(text string) error {
	if s.given {
		return errors.New("give it once")
	}
	s.given = true
	s.text = text
	s.argsBefore = s.flags.NArg()
	return nil
}

// split divides the arguments into the contest's name and its start. The name is what comes before --at,
// or else the last argument.
func (s *startFlag) split(args []string) (name []string, start string) {
	if !s.given {
		return args, ""
	}
	name, rest := args[:s.argsBefore], args[s.argsBefore:]
	if len(name) == 0 {
		name, rest = args[len(args)-1:], args[:len(args)-1]
	}
	return name, s.text + " " + strings.Join(rest, " ")
}
