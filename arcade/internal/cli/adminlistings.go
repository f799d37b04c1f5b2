package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/plaintext"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/service/moderation"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

func (t *tree) adminListings() []*cobra.Command {
	return []*cobra.Command{
		t.runListing("runs", "List runs, newest first", db.RunFilter{}, listRuns),
		t.queue(),
		withJSON(t.command("run ID", "Show a run with its flags, reports and timings", 1, 1, showRun)),
		t.adminMatches(),
		t.adminPlayers(),
		t.adminGroups(),
		withJSON(t.command("player PLAYER", "Show a player's keys, addresses and history", 1, 1, showPlayer)),
		withJSON(t.command("online", "List who is online", 0, 0, online)),
		withJSON(t.command("blocks", "List blocked address ranges", 0, 0, blocks)),
		t.adminLog(),
		withJSON(t.command("settings", "Show what `set` has set", 0, 0, showSettings)),
		withJSON(t.command("verify [IDS]", "Check the database file, and replay stored runs", 0, 1, verify)),
	}
}

const runsHeader = "RUN\tPLAYER\tMODE\tSCORE\tEND\tAT (zone)\tSTATUS\tCONCERN"

func runRow(r moderation.ReviewedRun) row {
	concerns := strings.Join(wording.Concerns(r), ", ")
	return row{r.ID, r.Player, r.Mode, r.Score, r.End, r.At, r.Status, concerns}
}

func listRuns(c call, q moderation.RunQuery) error {
	runs, err := c.node.Moderation.Runs(c.ctx, c.Actor, q)
	if err != nil {
		return err
	}
	return list(c, "runs", runs, "No runs match.", runsHeader, runRow)
}

func (t *tree) runListing(
	name, short string, filter db.RunFilter, body func(call, moderation.RunQuery) error,
) *cobra.Command {
	q := moderation.RunQuery{RunFilter: filter}
	cmd := t.command(name, short, 0, 0, func(c call) error { return body(c, q) })
	cmd.Flags().StringVar(&q.PlayerName, "player", "", "only this player's")
	cmd.Flags().StringVar(&q.ContestName, "contest", "", "only those that count for the contest with that `name`")
	cmd.Flags().IntVar(&q.MinScore, "min-score", 0, "only scores of at least this")
	ChoiceFlag(cmd, "mode", &q.Mode, engine.Modes())
	if !q.Queued {
		ChoiceFlag(cmd, "status", &q.Status, db.Statuses())
	}
	return paged(cmd, &q.Limit, (*int64)(&q.Before))
}

func showRun(c call) error {
	id, err := parseRunID(c.args[0])
	if err != nil {
		return err
	}
	file, err := c.node.Moderation.RunFile(c.ctx, c.Actor, id)
	if err != nil {
		return err
	}
	if c.wantsJSON() {
		return c.printJSON(file)
	}
	rows := []row{{"Run", file.ID}, {"Player", file.Player}, {"Mode", file.Mode}, {"Score", file.Score}, {"End", file.End},
		{c.nameZone("At (zone)"), file.At}, {"Status", wording.Status(file.Run)}, {"In the queue", file.Queued}}
	for _, finding := range wording.RunFindings(file, c.zone()) {
		rows = append(rows, row{finding.Kind, finding.Text})
	}
	return c.table("", rows)
}

const playersHeader = "ID\tPLAYER\tSINCE (zone)\tSTANDING"

func playerRow(p moderation.PlayerSummary) row {
	return row{p.ID, p.Player, p.CreatedAt, wording.Standing(p)}
}

func (t *tree) adminPlayers() *cobra.Command {
	var (
		page    db.PlayerFilter
		address string
		since   singleLength
	)
	cmd := t.command("players [TEXT]", "List players, or those whose names hold the text", 0, 1, func(c call) (err error) {
		page.Search = c.optionalArg()
		page.Since = since.ago()
		if c.cmd.Flags().Changed("address") {
			if page.Address, err = access.ParseRange(address); err != nil {
				return err
			}
		}
		players, err := c.node.Moderation.Players(c.ctx, c.Actor, page)
		if err != nil {
			return err
		}
		return list(c, "players", players, "No players match.", playersHeader, playerRow)
	})
	addressFlags(cmd, &address, &since, &page.Held)
	return paged(cmd, &page.Limit, (*int64)(&page.Before))
}

func showPlayer(c call) error {
	file, err := c.node.Moderation.PlayerFile(c.ctx, c.Actor, c.args[0])
	if err != nil {
		return err
	}
	if c.wantsJSON() {
		return c.printJSON(file)
	}
	rows := []row{{"Player", file.Player}, {"Role", file.Role}}
	for _, finding := range wording.PlayerFindings(file, c.zone()) {
		rows = append(rows, row{finding.Kind, finding.Text})
	}
	if err := c.table("", rows); err != nil || len(file.Runs) == 0 {
		return err
	}
	return c.table("\n"+runsHeader, rowsOf(file.Runs, runRow))
}

func online(c call) error {
	visitors, err := c.node.Moderation.Online(c.ctx, c.Actor)
	if err != nil {
		return err
	}
	return list(c, "online", visitors, "Nobody is online.", "PLAYER\tDOING\tADDRESS\tSINCE (zone)",
		func(v moderation.Visitor) row { return row{v.Player, v.Activity, v.Address, v.Since} })
}

func blocks(c call) error {
	all, err := c.node.Moderation.Blocks(c.ctx, c.Actor)
	if err != nil {
		return err
	}
	return list(c, "blocks", all, "Nothing is blocked.", "RANGE\tAT (zone)\tREASON", func(b db.Block) row {
		if b.Until.IsZero() {
			return row{b.Range, b.At, b.Reason}
		}
		return row{b.Range, b.At, b.Reason, c.zone().Term(b.Until)}
	})
}

func (t *tree) adminLog() *cobra.Command {
	var filter moderation.LogQuery
	cmd := t.command("log", "List what moderators did, newest first", 0, 0, func(c call) error {
		entries, err := c.node.Moderation.Log(c.ctx, c.Actor, filter)
		if err != nil {
			return err
		}
		return list(c, "entries", entries, "The log has no such entries.", "ID\tAT (zone)\tACTOR\tACTION\tREASON",
			func(e moderation.LogEntry) row {
				return row{e.ID, e.At, e.Actor, wording.LoggedAction(e, c.zone()), orDash(e.Reason)}
			})
	})
	cmd.Flags().StringVar(&filter.To, "player", "", "only what was done to this player")
	cmd.Flags().StringVar(&filter.By, "actor", "", "only what this moderator did, or \"operator\"")
	return paged(cmd, &filter.Limit, (*int64)(&filter.Before))
}

func verify(c call) (err error) {
	var ids []db.GameID
	if len(c.args) == 1 {
		if ids, err = parseRunIDs(c.args[0]); err != nil {
			return err
		}
	}
	progress := NewProgress(c.Env)
	var runs, matches, failed int
	failures := jsonStream{out: c.Out, name: "failed"}
	err = c.node.Moderation.Verify(c.ctx, c.Actor, ids, func(v moderation.Verdict) {
		if !v.IsRun() {
			matches++
		}
		runs = v.Done
		if v.Problem != "" {
			failed++
			progress.Clear()
			if c.wantsJSON() {
				_ = failures.add(v) // If the client has gone, failures.end fails too.
			} else {
				fmt.Fprintf(c.Out, "%s: %s\n", v.GameID, plaintext.Clean(v.Problem))
			}
		}
		progress.Show("Replaying", v.Done, v.Total)
	})
	progress.Clear()
	if err != nil {
		return err
	}
	if c.wantsJSON() {
		err = failures.end(struct {
			Runs    int `json:"checked"`
			Matches int `json:"matches_checked,omitempty"`
		}{runs, matches})
	} else if failed == 0 {
		err = c.say("Runs checked: %d. Matches: %d. Every score follows from its record.", runs, matches)
	}
	if failed > 0 {
		return refusal.New(refusal.Internal,
			"%d of %d runs and matches do not follow from their records", failed, runs+matches).
			WithAdvice("`admin hide` and `admin void` take them off the boards")
	}
	return err
}
