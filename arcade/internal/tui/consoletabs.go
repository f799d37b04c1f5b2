package tui

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// consoleRow is a line of any tab, with what the action keys apply to.
type consoleRow struct {
	tableRow
	// id orders the tab, and is where its next page starts.
	id        int64
	run       db.RunID
	queued    bool
	hiddenFor string
	// player is a reference that the service takes, and name is for show.
	player, name string
	// notes stand in for a file, for a row that has none.
	notes []service.Finding
}

// consoleQuery asks for the rows of a tab that come after the one with id before.
type consoleQuery struct {
	filter string
	before int64
	limit  int
}

type consoleTab struct {
	name, ifEmpty, filterHelp string
	columns                   []column
	load                      func(context.Context, *app, consoleQuery) ([]consoleRow, error)
}

const runsFilterHelp = "A name or @name, a mode, a status, a lowest score, or several of those."

var (
	consoleRunColumns = []column{{"RUN", 6, true}, {"PLAYER", 16, false}, {"MODE", 7, false}, {"SCORE", 5, true}, {"", 9, false}}
	consoleTabs       = []consoleTab{
		{"Queue", "Nothing waits for a verdict.", runsFilterHelp, consoleRunColumns, loadRuns(true)},
		{"Runs", "No runs match.", runsFilterHelp, consoleRunColumns, loadRuns(false)},
		{"Players", "No players match.", "Part of a name.",
			[]column{{"PLAYER", 16, false}, {"STANDING", 10, false}, {"SINCE, UTC", 16, false}}, loadPlayers},
		{"Online", "Nobody matches.", "Part of a name or an address.",
			[]column{{"PLAYER", 16, false}, {"DOING", 8, false}, {"SINCE", 5, false}, {"ADDRESS", 39, false}}, loadOnline},
		{"Log", "The log has no such entries.", "The name of the player who was acted on.",
			[]column{{"WHEN, UTC", 11, false}, {"BY", 16, false}, {"ACTION", 43, false}}, loadLog},
	}
)

func consoleRows[T any](items []T, each func(T) consoleRow) []consoleRow {
	rows := make([]consoleRow, len(items))
	for i, item := range items {
		rows[i] = each(item)
	}
	return rows
}

func loadRuns(queued bool) func(context.Context, *app, consoleQuery) ([]consoleRow, error) {
	return func(ctx context.Context, a *app, q consoleQuery) ([]consoleRow, error) {
		player, filter := "", db.RunFilter{Queued: queued, Before: db.RunID(q.before), Limit: q.limit}
		for word := range strings.FieldsSeq(q.filter) {
			if mode, err := engine.ParseMode(word); err == nil {
				filter.Mode = mode
			} else if score, err := strconv.Atoi(word); err == nil {
				filter.MinScore = score
			} else if status := db.Status(strings.ToLower(word)); slices.Contains(db.Statuses(), status) {
				filter.Status = status
			} else {
				player = strings.TrimPrefix(word, "@") // for a player named like a mode
			}
		}
		runs, err := a.Service.Runs(ctx, a.Actor, player, filter)
		return consoleRows(runs, consoleRunRow), err
	}
}

func consoleRunRow(r service.ReviewedRun) consoleRow {
	note, _, _ := strings.Cut(r.Concern(), ",")
	style := statusStyle(r.Status)
	if r.Status != db.StatusRanked {
		note = string(r.Status)
	} else if r.Queued && len(r.Flags)+r.Reports > 0 {
		style = term.Style{FG: theme.Gold}
	}
	return consoleRow{tableRow: tableRow{[]string{fmt.Sprint(r.ID), r.Player, string(r.Mode), strconv.Itoa(r.Score), note}, style},
		id: int64(r.ID), run: r.ID, queued: r.Queued, hiddenFor: r.HiddenFor, player: service.PlayerRef(r.PlayerID), name: r.Player}
}

func loadPlayers(ctx context.Context, a *app, q consoleQuery) ([]consoleRow, error) {
	players, err := a.Service.Players(ctx, a.Actor, q.filter, db.PlayerID(q.before), q.limit)
	return consoleRows(players, func(p service.PlayerSummary) consoleRow {
		return consoleRow{tableRow: tableRow{cells: []string{p.Player, p.Standing(), when(p.CreatedAt)}},
			id: int64(p.ID), player: service.PlayerRef(p.ID), name: p.Player}
	}), err
}

func loadOnline(ctx context.Context, a *app, q consoleQuery) ([]consoleRow, error) {
	online, err := a.Service.Online(ctx, a.Actor)
	online = slices.DeleteFunc(online, func(v service.Visitor) bool {
		return !strings.Contains(strings.ToLower(v.Player)+" "+v.Address.String(), strings.ToLower(q.filter))
	})
	// Visitors have no IDs, so their place in the list serves.
	id := min(q.before, int64(len(online)))
	online = online[id:]
	return consoleRows(online[:min(len(online), q.limit)], func(v service.Visitor) consoleRow {
		id++
		return consoleRow{tableRow: tableRow{cells: []string{v.Player, string(v.Activity), v.Since.Format("15:04"), v.Address.String()}},
			id: id, player: cmp.Or(string(v.Fingerprint), v.Player), name: v.Player,
			notes: []service.Finding{{Kind: "Key", Text: cmp.Or(string(v.Fingerprint), "none: a guest")}}}
	}), err
}

func loadLog(ctx context.Context, a *app, q consoleQuery) ([]consoleRow, error) {
	entries, err := a.Service.Log(ctx, a.Actor, q.filter, db.LogFilter{Before: db.LogID(q.before), Limit: q.limit})
	return consoleRows(entries, func(e service.LogEntry) consoleRow {
		return consoleRow{tableRow: tableRow{cells: []string{e.At.Format("01-02 15:04"), e.Actor, e.String()}}, id: int64(e.ID),
			notes: []service.Finding{{Kind: "Action", Text: e.String()}, {Kind: "Reason", Text: cmp.Or(e.Reason, "none needed")}}}
	}), err
}
