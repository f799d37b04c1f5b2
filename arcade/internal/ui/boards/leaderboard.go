package boards

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

const leaderboardRows = 100

// standing is a row of any leaderboard.
type standing struct {
	rank                   int
	player, points, detail string
	// bar is its length, up to 1.
	bar float64
	run db.RunID
}

// standings are a leaderboard as it is shown.
type standings struct {
	rows    []standing
	you     standing
	players int
}

type leaderboard struct {
	tui.Page
	widget.Table
	area *Area

	// query has a Day of 0 for the present one, so that it follows midnight.
	query boards.Query
	standings
}

func (l *leaderboard) Room() term.Size { return widget.TallPage }
func (l *leaderboard) Passive() bool   { return true }

func (l *leaderboard) Refresh() {
	l.query.Limit = leaderboardRows
	query := l.query
	tui.Fetch(l.UI, tui.ForPage, func(ctx context.Context) (standings, error) {
		if query.Mode == boards.Versus {
			return standingsOfRatings(l.area.Boards.Ratings(ctx, l.area.Session.Actor, query.Limit))
		}
		return standingsOfRuns(l.area.Boards.Top(ctx, l.area.Session.Actor, query))
	}, func(loaded standings) { l.standings = loaded })
}

func standingsOfRuns(top boards.Leaderboard, err error) (s standings, _ error) {
	for _, e := range append(top.Entries, top.You) {
		row := standing{rank: e.Rank, player: e.Player, points: wording.Points(e.Points()), run: e.Run,
			detail: widget.When(e.At)}
		if e.Rank > 0 && len(top.Entries) > 0 { // the best has the longest, for a time too
			share := float64(e.Points()) / float64(top.Entries[0].Points())
			row.bar = min(share, 1/share)
		}
		s.rows = append(s.rows, row)
	}
	return standings{s.rows[:len(top.Entries)], s.rows[len(top.Entries)], top.Players}, err
}

func standingsOfRatings(top boards.Ratings, err error) (s standings, _ error) {
	for _, r := range append(top.Entries, top.Own) {
		row := standing{rank: r.Rank, player: r.Player, points: fmt.Sprint(r.Rating), detail: fmt.Sprint(r.Matches)}
		if len(top.Entries) > 0 {
			row.bar = float64(r.Rating) / float64(max(1, top.Entries[0].Rating))
		}
		s.rows = append(s.rows, row)
	}
	return standings{s.rows[:len(top.Entries)], s.rows[len(top.Entries)], top.Players}, err
}

// tabs are the modes, versus, and the contests of the moment.
func (l *leaderboard) tabs() (names []string, queries []boards.Query, chosen int) {
	for _, mode := range append(engine.Modes(), boards.Versus) {
		names = append(names, widget.Capitalised(mode))
		queries = append(queries, boards.Query{Board: db.Board{Mode: mode}})
	}
	for _, contest := range l.area.Session.Bulletin().Contests {
		names, queries = append(names, contest.Name), append(queries, boards.Query{Contest: contest.Name})
	}
	chosen = slices.IndexFunc(queries, func(q boards.Query) bool {
		return q.Mode == l.query.Mode && q.Contest == l.query.Contest
	})
	if chosen < 0 { // a contest that the bulletin has yet to list, or lists no more
		return append(names, l.query.Contest), append(queries, l.query), len(queries)
	}
	return names, queries, chosen
}

func (l *leaderboard) hasPeriods() bool {
	return l.query.Contest == "" && l.query.Mode != boards.Versus
}

func (l *leaderboard) period() db.Period {
	return cmp.Or(l.query.Period, db.HomeBoard(l.query.Mode, 0).Period)
}

func (l *leaderboard) Key(key term.Key) {
	before, chosen := l.query, l.Selected < len(l.rows)
	switch code := key.Code; {
	case widget.IsBack(code):
		l.Back()
	case l.Move(l.Steering.Arrow(key), len(l.rows)):
	case l.Steering.Sideways(key) != 0:
		_, queries, tab := l.tabs()
		l.query = queries[widget.Cycle(tab, l.Steering.Sideways(key), len(queries))]
	case code == term.Enter && chosen && l.rows[l.Selected].run != 0:
		l.area.OpenReplay(l.rows[l.Selected].run.Game())
	case (code == term.Enter || code == 'p') && chosen:
		l.area.Profile(l.rows[l.Selected].player)
	case !l.hasPeriods():
	case code == term.Tab:
		periods := db.Periods()
		l.query.Period, l.query.Day = periods[widget.Cycle(slices.Index(periods, l.period()), 1, len(periods))], 0
	case code == 'b' || code == '[':
		l.turnPage(-1)
	case code == 'n' || code == ']':
		l.turnPage(+1)
	}
	if l.query != before {
		l.Selected = 0
		l.Refresh()
		l.HoldPaint()
	}
}

// turnPage goes by weeks on a week's board, and otherwise by days.
func (l *leaderboard) turnPage(step db.Day) {
	today := db.DayOf(l.Now)
	l.query.Period = l.period()
	if l.query.Period == db.PeriodWeek {
		step *= 7
	} else if step < 0 {
		l.query.Period = db.PeriodDay
	}
	l.query.Day = cmp.Or(l.query.Day, today) + step
	if l.query.Day >= today {
		l.query.Day = 0
	}
}
