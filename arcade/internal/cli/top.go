package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// date is a flag that takes a UTC day.
type date db.Day

func (d *date) Type() string { return "date" }

func (d *date) String() string {
	if *d == 0 {
		return ""
	}
	return db.Day(*d).Date()
}

func (d *date) Set(text string) error {
	switch strings.ToLower(text) {
	case "today":
		*d = date(db.DayOf(time.Now()))
		return nil
	case "yesterday":
		*d = date(db.DayOf(time.Now()) - 1)
		return nil
	}
	day, err := time.Parse("2006-1-2", text)
	if err != nil || day.Year() < 2000 {
		return errors.New("write a day of this century as in 2026-12-01, or yesterday")
	}
	*d = date(db.DayOf(day))
	return nil
}

func (t *tree) top() *cobra.Command {
	var (
		name    = string(engine.Classic)
		period  db.Period
		day     db.Day
		contest string
		group   string
		limit   int
	)
	cmd := t.command("top [MODE]", "Show a leaderboard", 0, 1, func(c call) error {
		given := c.cmd.Flags().Changed
		versus := name == string(game.Versus)
		rankings := c.node.Boards.Among(group)
		switch {
		case given("group") && group == "":
			return Usage("--group takes a name: `groups` lists yours")
		case given("contest") && (contest == "" || given("mode") || period != "" || day != 0):
			return Usage("--contest takes a name, and goes without a mode, a period or a date")
		case day != 0 && period == db.PeriodAll:
			return Usage("--date goes with --period day or week")
		case versus && (day != 0 || period == db.PeriodDay || period == db.PeriodWeek):
			return Usage("ratings have no periods: leave --period and --date out")
		case versus:
			return c.printRatings(rankings, limit)
		case contest != "":
			return c.printTop(rankings, boards.OfContest(contest), limit)
		case day != 0:
			period = cmp.Or(period, db.PeriodDay)
		}
		return c.printTop(rankings, boards.OfMode{Mode: engine.Mode(name), Period: period, Day: day}, limit)
	})
	ChoiceFlag(cmd, "mode", &name, wording.LeaderboardNames())
	cmd.Flags().Var(periodChoice(&period), "period",
		"one of "+joined(db.Periods())+" (default all, but day for a daily mode)")
	cmd.Flags().Var((*date)(&day), "date", "that day's board, or with --period week its week's, as in 2026-12-01")
	cmd.Flags().StringVar(&contest, "contest", "", "the board of the contest with that `name`")
	cmd.Flags().StringVar(&group, "group", "", "only the members of your group with that `name`")
	cmd.Args = cobra.MatchAll(cmd.Args, setMode)
	limitFlag(cmd, &limit, 10)
	return withJSON(cmd)
}

func (c call) printTop(rankings boards.Rankings, q boards.Query, limit int) error {
	top, err := rankings.Top(c.ctx, c.Actor, q, limit)
	switch {
	case err != nil:
		return err
	case c.wantsJSON():
		return c.printJSON(top)
	case top.You.Rank > 0 && !slices.Contains(top.Entries, top.You):
		top.Entries = append(top.Entries, top.You)
	}
	none := fmt.Sprintf("No %s scores yet (period: %s). `play %s`, and %s.",
		top.Mode, top.Period, top.Mode, wording.ToBeFirst(top.Mode))
	if asked, ofMode := q.(boards.OfMode); ofMode && asked.Day != 0 {
		none = fmt.Sprintf("No %s scores for the %s of %s.", top.Mode, top.Period, top.Date)
	}
	measure := "SCORE"
	if top.Mode.Goal() > 0 {
		measure = "TIME"
	}
	if contest := top.Contest; contest != nil {
		none = "Nobody has scored in it."
		if err := c.say("%s, %s: %s", contest.Name, contest.Mode, wording.ContestOutcome(*contest)); err != nil {
			return err
		}
	}
	return list(c, "", top.Entries, none, "RANK\tPLAYER\t"+measure+"\tRUN\tAT (zone)",
		func(e db.Entry) row { return row{e.Rank, e.Player, wording.Points(e.Points()), e.Run, e.At} })
}

func (c call) printRatings(rankings boards.Rankings, limit int) error {
	top, err := rankings.Ratings(c.ctx, c.Actor, limit)
	switch {
	case err != nil:
		return err
	case c.wantsJSON():
		return c.printJSON(top)
	case top.Own.Rank > 0 && !slices.Contains(top.Entries, top.Own):
		top.Entries = append(top.Entries, top.Own)
	}
	none := fmt.Sprintf("Nobody is listed yet. That takes %d public matches against other players with keys.",
		db.RatedToBeListed)
	return list(c, "", top.Entries, none, "RANK\tPLAYER\tRATING\tMATCHES",
		func(r db.Rating) row { return row{r.Rank, r.Player, r.Rating, r.Matches} })
}

// setMode reads the argument of `top MODE` as its --mode.
func setMode(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	flag := cmd.Flag("mode")
	if flag.Changed && !strings.EqualFold(flag.Value.String(), args[0]) {
		return fmt.Errorf("give one mode, not both %q and --mode %s", args[0], flag.Value)
	}
	var period db.Period
	if err := flag.Value.Set(args[0]); err != nil {
		if periodChoice(&period).Set(args[0]) == nil {
			return fmt.Errorf("%q is not a mode: write `--period %s`", args[0], period)
		}
		return fmt.Errorf("%q is not a mode: %w", args[0], err)
	}
	flag.Changed = true // The argument must win over ARCADE_MODE.
	return nil
}
