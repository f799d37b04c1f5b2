package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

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
	if ago := slices.Index([]string{"today", "yesterday"}, strings.ToLower(text)); ago >= 0 {
		*d = date(db.DayOf(time.Now()) - db.Day(ago))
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
	q := boards.Query{Board: db.Board{Mode: engine.Classic}}
	cmd := t.command("top [MODE]", "Show a leaderboard", 0, 1, func(c call) error {
		switch given := c.cmd.Flags().Changed; {
		case given("contest") && (q.Contest == "" || given("mode") || q.Period != "" || q.Day != 0):
			return Usage("--contest takes a name, and goes without a mode, a period or a date")
		case q.Day != 0 && q.Period == db.PeriodAll:
			return Usage("--date goes with --period day or week")
		case q.Mode == boards.Versus && (q.Day != 0 || cmp.Or(q.Period, db.PeriodAll) != db.PeriodAll):
			return Usage("ratings have no periods: leave --period and --date out")
		case q.Mode == boards.Versus:
			return c.printRatings(q.Limit)
		case q.Day != 0:
			q.Period = cmp.Or(q.Period, db.PeriodDay)
		}
		return c.printTop(q)
	})
	ChoiceFlag(cmd, "mode", &q.Mode, append(engine.Modes(), boards.Versus))
	cmd.Flags().Var(periodChoice(&q.Period), "period",
		"one of "+joined(db.Periods())+" (default all, but day for a daily mode)")
	cmd.Flags().Var((*date)(&q.Day), "date", "that day's board, or with --period week its week's, as in 2026-12-01")
	cmd.Flags().StringVar(&q.Contest, "contest", "", "the board of the contest with that `name`")
	cmd.Args = cobra.MatchAll(cmd.Args, func(_ *cobra.Command, args []string) error { return setMode(cmd, args) })
	limitFlag(cmd, &q.Limit, 10)
	return withJSON(cmd)
}

func (c call) printTop(q boards.Query) error {
	top, err := c.node.Boards.Top(c.ctx, c.Actor, q)
	switch {
	case err != nil:
		return err
	case c.wantsJSON():
		return c.printJSON(top)
	case top.You.Rank > 0 && !slices.Contains(top.Entries, top.You):
		top.Entries = append(top.Entries, top.You)
	}
	none, measure := fmt.Sprintf("No %s scores yet (period: %s).", top.Mode, top.Period), "SCORE"
	if q.Day != 0 {
		none = fmt.Sprintf("No %s scores for the %s of %s.", top.Mode, top.Period, top.Date)
	}
	if top.Mode.Goal() > 0 {
		measure = "TIME"
	}
	if contest := top.Contest; contest != nil {
		none = "Nobody has scored in it."
		_ = c.say("%s, %s: %s", contest.Name, contest.Mode, wording.Outcome(*contest)) // the list fails too
	}
	return list(c, "", top.Entries, none, "RANK\tPLAYER\t"+measure+"\tRUN\tAT (UTC)",
		func(e db.Entry) row { return row{e.Rank, e.Player, wording.Points(e.Points()), e.Run, e.At} })
}

func (c call) printRatings(limit int) error {
	top, err := c.node.Boards.Ratings(c.ctx, c.Actor, limit)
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
	if err := flag.Value.Set(args[0]); err != nil && periodChoice(&period).Set(args[0]) == nil {
		return fmt.Errorf("%q is not a mode: write `--period %s`", args[0], period)
	} else if err != nil {
		return fmt.Errorf("%q is not a mode: %w", args[0], err)
	}
	flag.Changed = true // so that it wins over ARCADE_MODE
	return nil
}
