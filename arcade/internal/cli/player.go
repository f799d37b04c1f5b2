package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

func (t *tree) playerCommands() []*cobra.Command {
	return []*cobra.Command{
		withJSON(t.command("whoami", "Show who you are here", 0, 0, whoami)),
		t.command("name NEW", "Change your name", 1, 1, rename),
		t.runs(), t.matches(),
		withJSON(t.command("profile [NAME]", "Show your bests, ranks and tallies, or anyone's", 0, 1, profile)),
		t.command("withdraw ID", "Take a run of yours off the boards, for good", 1, 1, withdraw),
		t.withText("report [match] ID REASON", "Ask the moderators to look at a run, or a match", 2, report),
		withJSON(t.command("reports", "List your reports and their outcomes", 0, 0, reports)),
		t.appeal(),
		withJSON(t.command("appeals", "List your appeals and their answers", 0, 0, appeals)),
	}
}

func whoami(c call) error {
	me, err := c.node.Access.Self(c.ctx, c.Actor)
	switch {
	case err != nil:
		return err
	case c.wantsJSON():
		return c.printJSON(me)
	case me.Guest:
		return c.say("You are a guest, so your runs are not ranked. To be ranked, %s.", identity.GuestAdvice)
	}
	rows := []row{{"Player", me.Name}, {"Key", me.Fingerprint}, {"Role", me.Role}}
	if status := me.Standing(); status != "" {
		rows = append(rows, row{"Status", status})
	}
	return c.table("", rows)
}

func rename(c call) error {
	if err := c.node.Accounts.Rename(c.ctx, c.Actor, c.args[0]); err != nil {
		return err
	}
	return c.say("You are now %s.", c.args[0])
}

func (t *tree) runs() *cobra.Command {
	var page db.RunFilter
	cmd := t.command("runs", "List your runs, newest first", 0, 0, func(c call) error {
		runs, err := c.node.Runs.MyRuns(c.ctx, c.Actor, page.Before, page.Limit)
		if err != nil {
			return err
		}
		none := "You have no runs yet."
		if c.Actor.Key == "" {
			none = "A guest's runs are not kept: " + identity.GuestAdvice + "."
		}
		err = list(c, "runs", runs, none, "RUN\tMODE\tSCORE\tEND\tAT (zone)\tSTATUS",
			func(r db.Run) row {
				return row{r.ID, r.Mode, wording.Points(r.Points()), r.End, r.At, wording.Status(r)}
			})
		anyHidden := slices.ContainsFunc(runs, func(r db.Run) bool { return r.HiddenFor != "" })
		if err != nil || c.wantsJSON() || !anyHidden {
			return err
		}
		const advice = "To appeal for a hidden run: `appeal --run ID TEXT`"
		return c.say("\n%s", identity.WithContact(advice, c.node.Access.Contact()))
	})
	return paged(cmd, &page.Limit, (*int64)(&page.Before))
}

func profile(c call) error {
	p, err := c.node.Boards.Profile(c.ctx, c.Actor, c.optionalArg())
	if err != nil {
		return err
	}
	if c.wantsJSON() {
		return c.printJSON(p)
	}
	summary := fmt.Sprintf("%s. Runs: %d. Versus matches: %d, won: %d.\nDay boards won: %d. Week boards won: %d.",
		p.Player, p.Runs, p.Matches, p.Wins, p.DaysWon, p.WeeksWon)
	if p.Rating.Matches > 0 {
		summary += " Rating: " + wording.Rating(p.Rating) + "."
	}
	if p.Longest > 0 {
		summary += fmt.Sprintf(" Longest in the world: %d.", p.Longest)
	}
	if err := c.say("%s", summary); err != nil {
		return err
	}
	return c.table("MODE\tBEST\tRANK\tRUNS", rowsOf(p.Bests, func(b boards.ModeBest) row {
		return row{b.Mode, wording.Points(db.PointsOf(b.Score, b.MS)), wording.Rank(b), b.Runs}
	}))
}

func withdraw(c call) error {
	id, err := parseRunID(c.args[0])
	if err != nil {
		return err
	}
	if err := c.node.Runs.Withdraw(c.ctx, c.Actor, id); err != nil {
		return err
	}
	return c.say("Run %d is off the boards.", id)
}

func report(c call) error {
	game, reasonAt, err := reportedGame(c.args)
	if err != nil {
		return err
	}
	reason, err := c.freeText(reasonAt)
	if err != nil {
		return err
	}
	if err := c.node.Runs.Report(c.ctx, c.Actor, game, reason.whole); err != nil {
		return err
	}
	name := game.String()
	return c.say("%s is reported. `reports` shows what comes of it.", strings.ToUpper(name[:1])+name[1:])
}

// reportedGame reads the "ID" or "match ID" that a report opens with, and returns the index of the next argument.
func reportedGame(args []string) (game db.GameID, next int, err error) {
	if !strings.EqualFold(args[0], "match") {
		game.Run, err = parseRunID(args[0])
		return game, 1, err
	}
	if game.Match, err = parseMatchID(args[1]); err != nil {
		return game, 0, err
	}
	if len(args) == 2 {
		return game, 0, missingArgument("report match ID REASON")
	}
	return game, 2, nil
}

func reports(c call) error {
	mine, err := c.node.Runs.MyReports(c.ctx, c.Actor)
	if err != nil {
		return err
	}
	return list(c, "reports", mine, "You have reported nothing.", "RUN\tAT (zone)\tOUTCOME\tREASON",
		func(r db.Report) row { return row{wording.ReportedGame(r), r.At, r.Outcome, r.Reason} })
}
