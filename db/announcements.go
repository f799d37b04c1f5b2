package db

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"arcade.example/snake/engine"
)

// Boards and contests store the leading runs that were last announced, in told_runs. An announcement is due when the
// leaders differ from those. So a run that is hidden, restored, approved or saved late needs no rule of its own.

// resultCorrectionPeriod is for how long after its end a contest's result is announced and corrected.
const resultCorrectionPeriod = 30 * 24 * time.Hour

// Announcements are the changes that the webhook has yet to post.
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

// FirstPlace announces who leads a day's or an all-time board.
type FirstPlace struct {
	Board Board
	// Leaders is empty if the board has become empty.
	Leaders []Entry
	// Corrects is true if a leader who was announced has left the board without being beaten.
	Corrects bool
}

// ResultAnnouncement is a contest that is decided, or was cancelled after it was announced.
type ResultAnnouncement struct {
	ContestResult
	// Corrects is true if another result was announced before.
	Corrects bool
}

// dueAnnouncements come with the statements that mark them as announced. A statement changes no row if another node has
// claimed its announcement first.
type dueAnnouncements struct {
	Announcements
	claims []claim
}

type claim struct {
	query string
	args  []any
}

var errStaleAnnouncements = errors.New("another node has claimed the announcements, or someone in them is forgotten")

// ClaimAnnouncements passes the announcements that are due to take, on one node only. They stay due unless take
// succeeds, so a fault at that moment can repeat an announcement, but never lose it.
func (d *DB) ClaimAnnouncements(ctx context.Context, now time.Time, take func(Announcements) error) error {
	due, err := read(ctx, d, func(t txn) (due dueAnnouncements, err error) {
		// Boards that are half way through a sweep would be corrected again and again.
		reranking, err := one(t, single[bool], `SELECT EXISTS (SELECT 1 FROM relists)`)
		if err != nil || reranking {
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
			return errStaleAnnouncements
		}
		for _, c := range due.claims {
			if err := t.change(errStaleAnnouncements, c.query, c.args...); err != nil {
				return err
			}
		}
		return take(due.Announcements)
	})
	if errors.Is(err, errStaleAnnouncements) {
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

// leadingRuns is an SQL expression for the encoded [runSet] that leads a row of the table boards.
const leadingRuns = `'[' || COALESCE((SELECT string_agg(CAST(run_id AS TEXT), ',' ORDER BY run_id) FROM bests
	WHERE board_id = boards.id AND score = (SELECT MAX(score) FROM bests WHERE board_id = boards.id)), '') || ']'`

// announcedBoard is a board with the first place that was last announced for it.
type announcedBoard struct {
	boardRow
	id     boardID
	runs   runSet
	points Points
}

// boardsWithNewLeaders returns each mode's all-time board before its days.
func (t txn) boardsWithNewLeaders(boards []Board) ([]announcedBoard, error) {
	var f filter
	amongBoards(&f, boards)
	f.require(`told_runs <> ` + leadingRuns)
	columns := func(b *announcedBoard) []any {
		return append(b.columns(), &b.id, jsonColumn[runSet]{&b.runs}, &b.points)
	}
	return all(t, columns,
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
	// A run that takes or loses first place of all time does so for its day too, and is announced only once.
	var mentioned runSet
	for _, last := range changed {
		first, err := t.lead(last.boardRow)
		if err != nil {
			return err
		}
		leading := runsIn(first.entries)
		points := first.earliest().Points()
		if first.inDoubt || slices.Equal(leading, last.runs) {
			continue
		}
		due.claims = append(due.claims, claim{
			`UPDATE boards SET told_runs = $3, told_points = $4 WHERE id = $1 AND told_runs = $2`,
			[]any{last.id, last.runs.encoded(), leading.encoded(), points},
		})
		arrived := without(leading, last.runs)
		removed := without(last.runs, leading)
		if points.Beats(last.points) { // a leader who was beaten needs no correction
			removed = nil
		}
		unmentioned := without(slices.Concat(arrived, removed), mentioned)
		if len(unmentioned) == 0 {
			continue
		}
		mentioned = slices.Concat(mentioned, leading, removed)
		board := watched[slices.IndexFunc(watched, func(b Board) bool { return b.row() == last.boardRow })]
		due.FirstPlaces = append(due.FirstPlaces, FirstPlace{board, first.entries, len(removed) > 0})
	}
	return nil
}

func (due *dueAnnouncements) addResults(t txn, now time.Time) error {
	type announcedContest struct {
		Contest
		announced bool
		runs      runSet
	}
	columns := func(c *announcedContest) []any { return append(c.columns(), &c.announced, jsonColumn[runSet]{&c.runs}) }
	over, err := all(t, columns, `SELECT `+contestFields+`, announced, told_runs FROM contests
		WHERE ends > $1 AND ends <= $2 ORDER BY ends, id`, millis(now.Add(-resultCorrectionPeriod)), millis(now))
	if err != nil {
		return err
	}
	for _, last := range over {
		r, err := t.result(last.Contest, now)
		if err != nil {
			return err
		}
		winning := runsIn(r.Leaders)
		retracted := r.Cancelled && last.announced
		settled := r.Decided() || retracted
		alreadyAnnounced := last.announced && slices.Equal(winning, last.runs)
		if !settled || alreadyAnnounced {
			continue
		}
		due.claims = append(due.claims, claim{
			`UPDATE contests SET announced = TRUE, told_runs = $4 WHERE id = $1 AND announced = $2 AND told_runs = $3`,
			[]any{last.ID, last.announced, last.runs.encoded(), winning.encoded()},
		})
		due.Results = append(due.Results, ResultAnnouncement{r, last.announced})
	}
	return nil
}
