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
	// Corrects is true if the last who was told of has not been beaten, but has left the board.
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

// toldBoard is a board with the first place that was last told of it.
type toldBoard struct {
	boardRow
	id     boardID
	run    RunID
	points Points
}

// boardsWithNewLeaders returns those of the boards whose first entry is not the one that was told.
func (t txn) boardsWithNewLeaders(boards []Board) ([]toldBoard, error) {
	var f filter
	amongBoards(&f, boards)
	f.require(`told_run <> COALESCE((SELECT run_id FROM bests WHERE board_id = boards.id` + boardOrder + ` LIMIT 1), 0)`)
	// Each mode's all-time board comes before its days.
	return all(t, func(b *toldBoard) []any { return append(b.columns(), &b.id, &b.run, &b.points) },
		`SELECT `+boardFields+`, id, told_run, told_points FROM boards`+f.clause("starts, mode", 0), f.args...)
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
		if first.inDoubt {
			continue
		}
		leader := first.earliest()
		due.claims = append(due.claims, claim{
			`UPDATE boards SET told_run = $3, told_points = $4 WHERE id = $1 AND told_run = $2`,
			[]any{told.id, told.run, leader.Run, leader.Points()},
		})
		if first.has(told.run) || covered[told.run] || covered[leader.Run] {
			continue
		}
		covered[told.run], covered[leader.Run] = true, true
		delete(covered, 0)
		board := watched[slices.IndexFunc(watched, func(b Board) bool { return b.row() == told.boardRow })]
		due.FirstPlaces = append(due.FirstPlaces, FirstPlace{board, first.entries, !leader.Points().Beats(told.points)})
	}
	return nil
}

func (due *dueAnnouncements) addResults(t txn, now time.Time) error {
	type toldContest struct {
		Contest
		announced bool
		run       RunID
		winners   int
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
		asTold := told.announced && told.run == r.Leader.Run && told.winners == len(r.Winners)
		if !settled || asTold {
			continue
		}
		due.claims = append(due.claims, claim{
			`UPDATE contests SET announced = TRUE, told_run = $5, told_winners = $6
			WHERE id = $1 AND announced = $2 AND told_run = $3 AND told_winners = $4`,
			[]any{told.ID, told.announced, told.run, told.winners, r.Leader.Run, len(r.Winners)},
		})
		due.Results = append(due.Results, ResultNews{r, told.announced})
	}
	return nil
}
