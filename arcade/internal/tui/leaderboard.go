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

func (l *leaderboard) passive() bool { return true }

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
	case l.move(l.app, key, len(l.board.Entries)):
	case l.sideways(key) != 0:
		l.mode, l.period, l.selected = cycle(l.mode, l.sideways(key), len(engine.Modes())), "", 0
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
	l.drawTabs()
	entries, at, columns := l.board.Entries, l.listArea(2), l.narrowed(leaderboardColumns, 3, min(l.Width-10, 18), 3, max(0, l.Width-29), 0)
	if l.narrow() {
		columns[0].title = "#"
	}
	l.table.draw(l.app, at, columns, len(entries), func(i int) tableRow { return l.row(entries[i], columns) },
		"No scores here yet. The first apple takes first place.")
	l.rule(l.Height - 4)
	switch y, you := l.Height-3, l.board.You; {
	case you.Rank > 0 && l.narrow():
		l.Text(0, y, fmt.Sprintf("You are #%d, with %d", you.Rank, you.Score), accent)
	case you.Rank > 0:
		l.drawRow(y, at.width, columns, l.row(you, columns))
		l.Text(l.margin(), y, "You", accent)
	case l.self.Guest:
		l.paragraph(l.margin(), y, line{"Guests are unranked: ssh-keygen, then reconnect", dim})
	default:
		l.Text(l.margin(), y, "You are not on this board", dim)
	}
	l.rightAligned(l.Width-l.margin()-2, l.Height-4, " "+counted(l.board.Players, "player")+" ", dim)
	l.keyBar(hint{"Enter", "replay"}, hint{"←→", "mode"}, hint{"Tab", "period"}, hintMove, hintBack)
}

func (l *leaderboard) drawTabs() {
	var modes []string
	for _, mode := range engine.Modes() {
		modes = append(modes, capitalised(mode))
	}
	x, period := l.margin(), slices.Index(db.Periods(), l.board.Period)
	l.rule(2)
	if l.narrow() { // only the chosen ones fit
		l.Text(0, 0, "LEADERBOARD", accent)
		l.Text(0, 1, "◄ "+modes[l.mode]+" ►", strong)
		name := periodNames[max(0, period)]
		l.Text(l.Text(l.Width-len(name)-4, 1, "Tab ", dim), 1, name, strong)
		return
	}
	if l.Width >= wideStage {
		x = l.heading("Leaderboard") + 2
	}
	l.tabs(x, 1, modes, slices.Index(engine.Modes(), l.board.Mode))
	l.tabs(l.Width-l.margin()-28, 1+min(1, max(0, wideStage-l.Width)), periodNames, period)
}

func (l *leaderboard) row(e db.Entry, columns []column) tableRow {
	rank, style := strconv.Itoa(e.Rank), normal
	if e.Rank == 1 {
		rank, style = fmt.Sprint("♦ ", rank), term.Style{FG: theme.Gold}
	}
	if e.Player == l.self.Name {
		style = term.Style{FG: theme.Accent}
	}
	bar := strings.Repeat("▬", max(1, e.Score*columns[3].width/max(1, l.board.Entries[0].Score)))
	return tableRow{[]string{rank, e.Player, strconv.Itoa(e.Score), bar, when(e.At)}, style}
}
