package db

import (
	"context"
	"encoding/json"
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
	Results     []ResultAnnouncement
}

// runs lists the leading runs that the announcements name, each once.
func (a Announcements) runs() runSet {
	var named []Entry
	for _, first := range a.FirstPlaces {
		named = append(named, first.Leaders...)
	}
	for _, result := range a.Results {
		named = append(named, result.Leaders...)
	}
	return slices.Compact(runsIn(named))
}

// FirstPlace is news of who leads a day's or an all-time board.
type FirstPlace struct {
	Board Board
	// Leaders are none if the board has become empty.
	Leaders []Entry
	// Corrects is true if someone who was told of has not been beaten, but has left the board.
	Corrects bool
}

// ResultAnnouncement is a contest that is decided, or was cancelled after it was announced.
type ResultAnnouncement struct {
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

var errStaleNews = errors.New("another node has claimed the announcements, or someone in them has been forgotten")

// ClaimAnnouncements has one caller take each that is due. They stay due unless take succeeds, so a fault at that
// moment can repeat one, but never lose it.
func (d *DB) ClaimAnnouncements(ctx context.Context, now time.Time, take func(Announcements) error) error {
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
		return err
	}
	err = d.write(ctx, func(t txn) error {
		erased, err := t.anyErased(due.runs())
		if err != nil {
			return err
		}
		if erased {
			return errStaleNews
		}
		for _, c := range due.claims {
			if err := t.change(errStaleNews, c.query, c.args...); err != nil {
				return err
			}
		}
		return take(due.Announcements)
	})
	if errors.Is(err, errStaleNews) {
		return nil
	}
	return err
}

// runSet is the runs that share a first place, in the order of their IDs. It is stored as a JSON array.
type runSet []RunID

func runsIn(entries []Entry) runSet {
	runs := make(runSet, len(entries))
	for i, e := range entries {
		runs[i] = e.Run
	}
	slices.Sort(runs)
	return runs
}

func (s runSet) encoded() string {
	text, _ := json.Marshal(s) // it holds only numbers
	return string(text)
}

// anyErased reports whether one of the runs is no longer stored.
func (t txn) anyErased(runs runSet) (bool, error) {
	if len(runs) == 0 {
		return false, nil
	}
	var f filter
	among(&f, `id`, runs)
	stored, err := all(t, single[RunID], `SELECT id FROM runs`+f.clause("id", 0), f.args...)
	return len(stored) < len(runs), err
}

// leadingRuns is the encoded [runSet] that leads a row of boards.
const leadingRuns = `'[' || COALESCE((SELECT string_agg(CAST(run_id AS TEXT), ',' ORDER BY run_id) FROM bests
	WHERE board_id = boards.id AND score = (SELECT MAX(score) FROM bests WHERE board_id = boards.id)), '') || ']'`

// toldBoard is a board with the first place that was last announced of it.
type toldBoard struct {
	boardRow
	id     boardID
	runs   runSet
	points Points
}

// boardsWithNewLeaders returns each mode's all-time board before its days.
func (t txn) boardsWithNewLeaders(boards []Board) ([]toldBoard, error) {
	var f filter
	amongBoards(&f, boards)
	f.require(`told_runs <> ` + leadingRuns)
	return all(t, func(b *toldBoard) []any { return append(b.columns(), &b.id, jsonColumn[runSet]{&b.runs}, &b.points) },
		`SELECT `+boardFields+`, id, told_runs, told_points FROM boards`+f.clause("starts, mode", 0), f.args...)
}

func (due *dueAnnouncements) addFirstPlaces(t txn, today Day) error {
	var watched []Board
	for _, mode := range engine.Modes() {
		watched = append(watched, Board{Mode: mode},
			Board{mode, PeriodDay.Around(today - 1)}, Board{mode, PeriodDay.Around(today)})
	}
	changed, err := t.boardsWithNewLeaders(watched)
	if err != nil {
		return err
	}
	// A run that takes or loses first place of all time does so for its day too, and that is one piece of news.
	var mentioned runSet
	for _, told := range changed {
		first, err := t.lead(told.boardRow)
		if err != nil {
			return err
		}
		leading, points := runsIn(first.entries), first.earliest().Points()
		if first.inDoubt || slices.Equal(leading, told.runs) {
			continue
		}
		due.claims = append(due.claims, claim{
			`UPDATE boards SET told_runs = $3, told_points = $4 WHERE id = $1 AND told_runs = $2`,
			[]any{told.id, told.runs.encoded(), leading.encoded(), points},
		})
		arrived, removed := without(leading, told.runs), without(told.runs, leading)
		if points.Beats(told.points) { // to be beaten needs no correction
			removed = nil
		}
		news := without(slices.Concat(arrived, removed), mentioned)
		if len(news) == 0 {
			continue
		}
		mentioned = slices.Concat(mentioned, leading, removed)
		board := watched[slices.IndexFunc(watched, func(b Board) bool { return b.row() == told.boardRow })]
		due.FirstPlaces = append(due.FirstPlaces, FirstPlace{board, first.entries, len(removed) > 0})
	}
	return nil
}

func (due *dueAnnouncements) addResults(t txn, now time.Time) error {
	type toldContest struct {
		Contest
		announced bool
		runs      runSet
	}
	columns := func(c *toldContest) []any { return append(c.columns(), &c.announced, jsonColumn[runSet]{&c.runs}) }
	over, err := all(t, columns, `SELECT `+contestFields+`, announced, told_runs FROM contests
		WHERE ends > $1 AND ends <= $2 ORDER BY ends, id`, millis(now.Add(-resultWatch)), millis(now))
	if err != nil {
		return err
	}
	for _, told := range over {
		r, err := t.result(told.Contest, now)
		if err != nil {
			return err
		}
		winning := runsIn(r.Leaders)
		retracted := r.Cancelled && told.announced
		settled := r.Decided() || retracted
		alreadyTold := told.announced && slices.Equal(winning, told.runs)
		if !settled || alreadyTold {
			continue
		}
		due.claims = append(due.claims, claim{
			`UPDATE contests SET announced = TRUE, told_runs = $4 WHERE id = $1 AND announced = $2 AND told_runs = $3`,
			[]any{told.ID, told.announced, told.runs.encoded(), winning.encoded()},
		})
		due.Results = append(due.Results, ResultAnnouncement{r, told.announced})
	}
	return nil
}
