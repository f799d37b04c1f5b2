package command

import (
	"cmp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// parseStart reads a time in UTC, unless it gives its offset. A time of day alone is today's.
func parseStart(text string, now time.Time) (time.Time, error) {
	text = strings.NewReplacer(" UTC", "", "UTC", "", " ", "T", `"`, "", "'", "").Replace(strings.ToUpper(text))
	for _, full := range []string{text, now.UTC().Format(time.DateOnly) + "T" + text} {
		for _, layout := range []string{
			time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly,
		} {
			if at, err := time.Parse(layout, full); err == nil && !at.IsZero() {
				return at, nil
			}
		}
	}
	return time.Time{}, Usage("--at: write a time in UTC as in 18:00 or 2026-12-01T18:00, or add an offset such as +01:00")
}

func (t *tree) openContest() *cobra.Command {
	var (
		contest = db.Contest{Mode: engine.Classic}
		lasts   singleLength
		at      string
	)
	const form = "contest NAME [--mode MODE] --for 2h [--at TIME]"
	cmd := t.command(form, action.Named(db.ActionContest).Help, 1, 3, func(c call) (err error) {
		// Over SSH, a time with spaces arrives as several words.
		if rest := strings.Join(c.args[1:], " "); rest != "" && (at == "" || !strings.Contains(rest, ":")) {
			return Usage("a contest's name is one word, as in %s", strings.Join(c.args, "-"))
		} else if !lasts.given {
			return Usage("something is missing: the form is `%s`", form)
		} else if at != "" {
			if contest.Starts, err = parseStart(strings.TrimSpace(at+" "+rest), time.Now()); err != nil {
				return err
			}
		}
		contest.Name = c.args[0]
		return c.printReceipts(c.svc.OpenContest(c.ctx, c.Actor, contest, time.Duration(lasts.lengthValue)))
	})
	ChoiceFlag(cmd, "mode", &contest.Mode, engine.Modes())
	cmd.Flags().Var(&lasts, "for", "how long, as in 30m, 2h or 7d")
	cmd.Flags().StringVar(&at, "at", "",
		"its start, as in 18:00 or 2026-12-01T18:00+01:00, in UTC unless it says (default now)")
	return cmd
}

func (t *tree) contests() *cobra.Command {
	var rows int
	cmd := t.command("contests", "List contests, the latest first", 0, 0, func(c call) error {
		contests, err := c.svc.Contests(c.ctx, rows)
		if err != nil {
			return err
		}
		const header = "CONTEST\tMODE\tSTATE\tSTARTS (UTC)\tENDS (UTC)\tPLAYERS\tFIRST"
		return list(c, "contests", contests, "There has been no contest yet.", header, func(s service.ContestSummary) row {
			return row{s.Name, s.Mode, s.State, s.Starts, s.Ends, s.Players, orDash(s.Leader.Player)}
		})
	})
	limitFlag(cmd, &rows, pageSize)
	return withJSON(cmd)
}

func (t *tree) contest() *cobra.Command {
	return t.command("contest NAME", "Play in a contest", 1, 1, func(c call) error {
		contest, err := c.svc.RunningContest(c.ctx, c.args[0])
		if err = cmp.Or(err, c.needTerminal()); err != nil {
			return err
		}
		return t.open(func(s Screens) error { return s.Play(contest.Mode, &contest) })
	})
}
