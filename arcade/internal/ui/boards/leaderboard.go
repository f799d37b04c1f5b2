package boards

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"arcade.example/snake/arcade/internal/game"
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

	// query is nil on the tab of versus ratings. A Day of 0 stands for the present one, so that it follows midnight.
	query boards.Query
	standings
}

func (l *leaderboard) MaxSize() term.Size { return widget.TallPage }
func (l *leaderboard) Passive() bool      { return true }

func (l *leaderboard) Refresh() {
	query := l.query
	tui.Fetch(l.UI, tui.ForPage, func(ctx context.Context) (standings, error) {
		if query == nil {
			return standingsOfRatings(l.area.Boards.Ratings(ctx, l.area.Session.Actor, leaderboardRows))
		}
		return standingsOfRuns(l.area.Boards.Top(ctx, l.area.Session.Actor, query, leaderboardRows))
	}, func(loaded standings) { l.standings = loaded })
}

func standingsOfRuns(top boards.Leaderboard, err error) (s standings, _ error) {
	for _, e := range append(top.Entries, top.You) {
		row := standing{rank: e.Rank, player: e.Player, points: wording.Points(e.Points()), run: e.Run,
			detail: widget.Timestamp(e.At)}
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
	add := func(name string, query boards.Query) {
		names = append(names, name)
		queries = append(queries, query)
	}
	for _, mode := range engine.Modes() {
		add(widget.Capitalised(mode), boards.OfMode{Mode: mode})
	}
	add(widget.Capitalised(game.Versus), nil)
	for _, contest := range l.area.Session.Bulletin().Contests {
		add(contest.Name, boards.OfContest(contest.Name))
	}
	shown := l.query
	switch q := l.query.(type) {
	case boards.OfMode:
		shown = boards.OfMode{Mode: q.Mode}
	case boards.OfContest:
		if !slices.Contains(queries, shown) { // The bulletin has yet to list it, or lists it no more.
			add(string(q), q)
		}
	}
	return names, queries, slices.Index(queries, shown)
}

func (l *leaderboard) showsRatings() bool { return l.query == nil }

// ofMode returns the query of a mode's tab. Only such a tab has periods.
func (l *leaderboard) ofMode() (q boards.OfMode, hasPeriods bool) {
	q, hasPeriods = l.query.(boards.OfMode)
	return q, hasPeriods
}

func (l *leaderboard) Key(key term.Key) {
	before, chosen := l.query, l.Selected < len(l.rows)
	q, hasPeriods := l.ofMode()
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
	case !hasPeriods:
	case code == term.Tab:
		periods := db.Periods()
		next := widget.Cycle(slices.Index(periods, q.PeriodOrDefault()), 1, len(periods))
		l.query = boards.OfMode{Mode: q.Mode, Period: periods[next]}
	case code == 'b' || code == '[':
		l.query = turnPage(q, -1, db.DayOf(l.Now))
	case code == 'n' || code == ']':
		l.query = turnPage(q, +1, db.DayOf(l.Now))
	}
	if l.query != before {
		l.Selected = 0
		l.Refresh()
		l.HoldPaint()
	}
}

// turnPage goes by weeks on a week's board, and otherwise by days.
func turnPage(q boards.OfMode, step, today db.Day) boards.OfMode {
	q.Period = q.PeriodOrDefault()
	if q.Period == db.PeriodWeek {
		step *= 7
	} else if step < 0 {
		q.Period = db.PeriodDay
	}
	q.Day = cmp.Or(q.Day, today) + step
	if q.Day >= today {
		q.Day = 0
	}
	return q
}
