package tui

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"arcade.example/snake/arcade/internal/board"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

const leaderboardRows = 100

var (
	leaderboardColumns = []column{{"RANK", 7, true}, {"PLAYER", 16, false}, {"SCORE", 5, true}, {"", 18, false}, {"WHEN, UTC", 16, false}}
	periodNames        = []string{"All time", "This week", "Today"}
)

type leaderboard struct {
	page
	table
	mode int
	// period is empty for the mode's own.
	period db.Period
	board  service.Leaderboard
}

func newLeaderboard(a *app) *leaderboard { return &leaderboard{page: page{a}} }

func (l *leaderboard) refresh() {
	mode, period := engine.Modes()[l.mode], l.period
	fetch(l.app, forPage, func(ctx context.Context) (service.Leaderboard, error) {
		return l.Service.Top(ctx, l.Actor, mode, period, leaderboardRows)
	}, func(top service.Leaderboard) { l.board = top })
}

func (l *leaderboard) key(key term.Key) {
	switch code := key.Code; {
	case isBack(code):
		l.back()
	case l.move(l.app, code, len(l.board.Entries)):
	case l.sideways(code) != 0:
		l.mode, l.period, l.selected = cycle(l.mode, l.sideways(code), len(engine.Modes())), "", 0
		l.refresh()
	case code == term.Tab:
		periods := db.Periods()
		l.period, l.selected = periods[cycle(slices.Index(periods, cmp.Or(l.period, l.board.Period)), 1, len(periods))], 0
		l.refresh()
	case code == term.Enter && l.selected < len(l.board.Entries):
		l.openReplay(l.board.Entries[l.selected].Run)
	}
}

func (l *leaderboard) draw() {
	var modes []string
	for _, mode := range engine.Modes() {
		modes = append(modes, capitalised(mode))
	}
	x := margin
	if l.Width >= wideStage {
		x = l.heading("Leaderboard") + 2
	}
	l.rule(2)
	l.tabs(x, 1, modes, slices.Index(engine.Modes(), l.board.Mode))
	l.tabs(l.Width-margin-28, 1+min(1, max(0, wideStage-l.Width)), periodNames, slices.Index(db.Periods(), l.board.Period))
	entries, at := l.board.Entries, l.listArea(2)
	l.table.draw(l.app, at, leaderboardColumns, len(entries), func(i int) tableRow { return l.row(entries[i]) },
		"No scores here yet. The first apple takes first place.")
	l.rule(l.Height - 4)
	switch y := l.Height - 3; {
	case l.board.You.Rank > 0:
		l.drawRow(y, at.width, leaderboardColumns, l.row(l.board.You))
		l.Text(margin, y, "You", accent)
	case l.self.Guest:
		l.Text(margin, y, "Guests are unranked: ssh-keygen, then reconnect", dim)
	default:
		l.Text(margin, y, "You are not on this board", dim)
	}
	l.rightAligned(l.Width-margin-2, l.Height-4, " "+counted(l.board.Players, "player")+" ", dim)
	l.keyBar(hint{"Enter", "replay"}, hint{"←→", "mode"}, hint{"Tab", "period"}, hintMove, hintBack)
}

func (l *leaderboard) row(e db.Entry) tableRow {
	rank, style := strconv.Itoa(e.Rank), normal
	if e.Rank == 1 {
		rank, style = fmt.Sprint("★ ", rank), term.Style{FG: board.Gold}
	}
	if e.Player == l.self.Name {
		style = term.Style{FG: board.Accent}
	}
	bar := strings.Repeat("━", max(1, e.Score*leaderboardColumns[3].width/max(1, l.board.Entries[0].Score)))
	return tableRow{[]string{rank, e.Player, strconv.Itoa(e.Score), bar, when(e.At)}, style}
}
