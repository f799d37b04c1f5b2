package db

import (
	"context"
	"errors"
	"slices"
	"time"

	"arcade.example/snake/engine"
)

// An announcement is due when a board or a result says something other than what was last told of it. So a run that is
// hidden, restored, approved or saved late needs no rule of its own.

// resultWatch is for how long after its end a contest's result is announced and corrected.
const resultWatch = 30 * 24 * time.Hour

// Announcements are what a chat has yet to hear.
type Announcements struct {
	FirstPlaces []FirstPlace
	Results     []ResultNews
}

// FirstPlace is news of who leads a day's or an all-time board.
type FirstPlace struct {
	Board Board
	// Leaders are none if the board has become empty.
	Leaders []Entry
	// Corrects is true if someone who was told of has not been beaten, but has left the board.
	Corrects bool
}

// ResultNews is a contest that is decided, or was cancelled after it was announced.
type ResultNews struct {
	ContestResult
	// Corrects is true if another result was announced before.
	Corrects bool
}

// dueAnnouncements come with the statements that mark them as told. Each changes a row only if nobody else has.
type dueAnnouncements struct {
	Announcements
	claims []claim
}

type claim struct {
	query string
	args  []any
}

var errClaimed = errors.New("another node has claimed the announcements")

// ClaimAnnouncements returns each that is due to one caller only.
func (d *DB) ClaimAnnouncements(ctx context.Context, now time.Time) (Announcements, error) {
	due, err := read(ctx, d, func(t txn) (due dueAnnouncements, err error) {
		// Boards that are half way through a sweep would be corrected again and again.
		settling, err := one(t, single[bool], `SELECT EXISTS (SELECT 1 FROM relists)`)
		if err != nil || settling {
			return due, err
		}
		if err := due.addFirstPlaces(t, DayOf(now)); err != nil {
			return due, err
		}
		err = due.addResults(t, now)
		return due, err
	})
	if err != nil || len(due.claims) == 0 {
		return Announcements{}, err
	}
	err = d.write(ctx, func(t txn) error {
		for _, c := range due.claims {
			if err := t.change(errClaimed, c.query, c.args...); err != nil {
				return err
			}
		}
		return nil
	})
	switch {
	case errors.Is(err, errClaimed):
		return Announcements{}, nil
	case err != nil:
		return Announcements{}, err
	}
	return due.Announcements, nil
}

// toldLead is enough of what was last announced to tell that the leaders have changed.
type toldLead struct {
	// run is the earliest leader's.
	run     RunID
	winners int
}

func (l lead) asTold() toldLead { return toldLead{l.earliest().Run, len(l.entries)} }

// toldBoard is a board with the first place that was last told of it.
type toldBoard struct {
	boardRow
	toldLead
	id     boardID
	points Points
}

// stillStands reports whether those who were told of are beaten or joined, rather than gone from the board.
func (told toldBoard) stillStands(first lead) bool {
	joined := first.has(told.run) && len(first.entries) > told.winners
	return joined || first.earliest().Points().Beats(told.points)
}

// boardsWithNewLeaders spares a node that polls from reading the leaders of every board.
func (t txn) boardsWithNewLeaders(boards []Board) ([]toldBoard, error) {
	var f filter
	amongBoards(&f, boards)
	f.require(`(told_run <> COALESCE((SELECT run_id FROM bests WHERE board_id = boards.id` + boardOrder + ` LIMIT 1), 0)
		OR told_winners <> (SELECT COUNT(*) FROM bests WHERE board_id = boards.id AND score = told_points))`)
	// Each mode's all-time board comes before its days.
	return all(t, func(b *toldBoard) []any { return append(b.columns(), &b.id, &b.run, &b.winners, &b.points) },
		`SELECT `+boardFields+`, id, told_run, told_winners, told_points FROM boards`+f.clause("starts, mode", 0),
		f.args...)
}

func (due *dueAnnouncements) addFirstPlaces(t txn, today Day) error {
	var watched []Board
	for _, mode := range engine.Modes() {
		watched = append(watched, Board{mode, PeriodAll, 0}, Board{mode, PeriodDay, today - 1}, Board{mode, PeriodDay, today})
	}
	changed, err := t.boardsWithNewLeaders(watched)
	if err != nil {
		return err
	}
	// A run that takes or loses first place of all time does so for its day too, and that is one piece of news.
	covered := map[RunID]bool{}
	for _, told := range changed {
		first, err := t.lead(told.boardRow)
		if err != nil {
			return err
		}
		now := first.asTold()
		if first.inDoubt || now == told.toldLead {
			continue
		}
		due.claims = append(due.claims, claim{
			`UPDATE boards SET told_run = $4, told_winners = $5, told_points = $6
			WHERE id = $1 AND told_run = $2 AND told_winners = $3`,
			[]any{told.id, told.run, told.winners, now.run, now.winners, first.earliest().Points()},
		})
		if covered[told.run] || covered[now.run] {
			continue
		}
		if told.run != 0 {
			covered[told.run] = true
		}
		for _, leader := range first.entries {
			covered[leader.Run] = true
		}
		board := watched[slices.IndexFunc(watched, func(b Board) bool { return b.row() == told.boardRow })]
		due.FirstPlaces = append(due.FirstPlaces, FirstPlace{board, first.entries, !told.stillStands(first)})
	}
	return nil
}

func (due *dueAnnouncements) addResults(t txn, now time.Time) error {
	type toldContest struct {
		Contest
		toldLead
		announced bool
	}
	over, err := all(t, func(c *toldContest) []any { return append(c.columns(), &c.announced, &c.run, &c.winners) },
		`SELECT `+contestFields+`, announced, told_run, told_winners FROM contests
		WHERE ends > $1 AND ends <= $2 ORDER BY ends, id`, millis(now.Add(-resultWatch)), millis(now))
	if err != nil {
		return err
	}
	for _, told := range over {
		r, err := t.result(told.Contest, now)
		if err != nil {
			return err
		}
		settled := r.Decided() || r.Cancelled && told.announced
		winning := lead{entries: r.Leaders}.asTold()
		if !settled || told.announced && told.toldLead == winning {
			continue
		}
		due.claims = append(due.claims, claim{
			`UPDATE contests SET announced = TRUE, told_run = $5, told_winners = $6
			WHERE id = $1 AND announced = $2 AND told_run = $3 AND told_winners = $4`,
			[]any{told.ID, told.announced, told.run, told.winners, winning.run, winning.winners},
		})
		due.Results = append(due.Results, ResultNews{r, told.announced})
	}
	return nil
}
