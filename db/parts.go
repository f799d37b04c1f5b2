package db

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"arcade.example/snake/engine"
)

// Cut says why a run stopped before its end. It is empty for a run that its player or the rules ended.
type Cut string

// A kept run waits for its player. A removed one was cut by a kick, a ban or a block.
const (
	// A kept run waits for its player to resume it. A removed run was stopped by a kick, a ban or a block.
	CutKept    Cut = "kept"
	CutRemoved Cut = "removed"
)

// Part links a run to the other parts of its game. A game that is cut and resumed is stored as one run for each part.
type Part struct {
	// Continues is the previous part, if any.
	Continues RunID `json:"continues,omitempty"`
	// First is the game's first part, and ContinuedBy is the next part, if there is one.
	First, ContinuedBy RunID `json:"-"`
	// EndedAs is the part that the game came to its end in, if it has.
	EndedAs RunID `json:"-"`
	Cut     Cut   `json:"-"`
	// Claim is the token of the next part, while a window is playing that.
	Claim RunToken `json:"-"`
}

const (
	joinPart   = ` LEFT JOIN run_parts part ON part.run_id = r.id`
	partFields = `COALESCE(part.continues, 0), COALESCE(part.first_id, r.id),
		COALESCE((SELECT MIN(run_id) FROM run_parts WHERE continues = r.id), 0),
		COALESCE((SELECT MIN(run_id) FROM run_parts WHERE first_id = part.first_id AND cut <> 'kept'), 0),
		COALESCE(part.cut, ''),
		COALESCE((SELECT MIN(token) FROM leases WHERE continues = r.id AND ` + isUnfinished + `), '')`

	// firstPartDay is the day on which the game of a run r began.
	firstPartDay = `COALESCE((SELECT began.day FROM run_parts JOIN runs began ON began.id = first_id
		WHERE run_id = r.id), r.day)`

	isLastPart = `NOT EXISTS (SELECT 1 FROM run_parts WHERE continues = r.id)`
	isKept     = `EXISTS (SELECT 1 FROM run_parts WHERE run_id = r.id AND cut = 'kept') AND ` + isLastPart
	// otherEnding is another part of r's game that nothing continues, or 0. The query must join r's row of run_parts.
	otherEnding = `COALESCE((SELECT MAX(other.run_id) FROM run_parts other WHERE other.first_id = run_parts.first_id
		AND other.run_id <> r.id AND NOT EXISTS (SELECT 1 FROM run_parts next WHERE next.continues = other.run_id)), 0)`
	// laterPartQueued is true if a later part of r's game awaits review. The verdict on that part covers r too, since it
	// holds r's turns, or has a flag that names r as the other ending.
	laterPartQueued = `EXISTS (SELECT 1 FROM run_parts own JOIN run_parts later ON later.first_id = own.first_id
		JOIN runs q ON q.id = later.run_id WHERE own.run_id = r.id AND q.id > r.id AND q.review = 'queued')`
)

func (p *Part) columns() []any {
	return []any{&p.Continues, &p.First, &p.ContinuedBy, &p.EndedAs, &p.Cut, &p.Claim}
}

// partsOf is an SQL list, for IN, of a run and every other part of its game.
func partsOf(run string) string {
	return strings.ReplaceAll(`(SELECT CAST(@ AS BIGINT) UNION ALL SELECT other.run_id
		FROM run_parts own JOIN run_parts other ON other.first_id = own.first_id WHERE own.run_id = @)`, "@", run)
}

// twoEndingsFlag is the flag for a run that was resumed twice. Only a fault allows that, but its player has had a
// second try, so a moderator should look.
func twoEndingsFlag(other RunID) string {
	return fmt.Sprint("one of two endings of a run that was resumed again while its server did not answer; ",
		"the other is run ", other)
}

// flagOtherEnding flags the ending that was saved first, which is often the second try, unless it has a flag already.
func (t txn) flagOtherEnding(other, saved RunID) error {
	flags := encodeFlags([]string{twoEndingsFlag(saved)})
	return t.exec(`UPDATE runs SET flags = $2, review = 'queued' WHERE id = $1 AND flags = '[]'`, other, flags)
}

// inherited is what a new part takes over from the previous part. It is read when the new part is saved, as a moderator
// may have acted while that was played.
type inherited struct {
	// from is the previous part, and first is the game's first. Both are 0 for a run that continues no other.
	from, first       RunID
	owner             PlayerID
	firstDay          Day
	hiddenFor         string
	withdrawn, queued bool
	// otherEnding is 0 unless the game has two endings, or will have with this part.
	otherEnding RunID
}

func (i *inherited) columns() []any {
	return []any{&i.from, &i.first, &i.owner, &i.firstDay, &i.hiddenFor, &i.withdrawn, &i.queued, &i.otherEnding}
}

// inherit returns a new run's player, and what it inherits. A part belongs to the previous part's player, even if the
// key has been unlinked since.
func (t txn) inherit(run NewRun) (Player, inherited, error) {
	earlier, err := t.earlierPart(run)
	if err != nil {
		return Player{}, earlier, err
	}
	if earlier.from == 0 {
		player, err := t.enrol(run.Player)
		return player, earlier, err
	}
	player, err := t.player(earlier.owner)
	return player, earlier, err
}

func (t txn) earlierPart(run NewRun) (inherited, error) {
	alone := inherited{firstDay: run.Day}
	if run.Continues == 0 {
		return alone, nil
	}
	earlier, err := one(t, (*inherited).columns, `SELECT id, first_id, player_id, `+firstPartDay+`, hidden_for, withdrawn,
		review = 'queued', `+otherEnding+` FROM runs r JOIN run_parts ON run_id = id WHERE id = $1`, run.Continues)
	if !errors.Is(err, ErrNotFound) {
		return earlier, err
	}
	// A restore has removed the previous part, but the retractions still say whether it was withdrawn.
	alone.withdrawn, err = t.wasWithdrawn(run.Continues)
	return alone, err
}

// outlives reports whether a run was played on after its token was stored. That happens if a checkpoint of the run was
// saved while its server still ran, as by a node that was started on a copy of the journal.
func (run NewRun) outlives(stored storedRun) bool {
	return stored.end == engine.EndShutdown && (run.End != stored.end || run.Score > stored.score)
}

// continueFrom stores a run as the next part of its own checkpoint. The checkpoint gets another token, to free the
// run's.
func (t txn) continueFrom(checkpoint RunID, run NewRun) (Saved, error) {
	if err := t.exec(`UPDATE runs SET token = token || '/' || id WHERE id = $1`, checkpoint); err != nil {
		return Saved{}, err
	}
	run.Continues = checkpoint
	return t.saveRun(run)
}

func (t txn) insertPart(saved Saved, cut Cut, earlier inherited) error {
	if cut == "" && earlier.from == 0 {
		return nil
	}
	err := t.exec(`INSERT INTO run_parts (run_id, first_id, continues, cut) VALUES ($1, $2, $3, $4)`,
		saved.Run, cmp.Or(earlier.first, saved.Run), earlier.from, cut)
	if err != nil {
		return err
	}
	if saved.TookFirst { // A game is listed among the latest records only once.
		err := t.exec(`UPDATE runs SET took_first = FALSE WHERE id < $1 AND id IN `+partsOf("$1"), saved.Run)
		if err != nil {
			return err
		}
	}
	if earlier.otherEnding == 0 {
		return nil
	}
	return t.flagOtherEnding(earlier.otherEnding, saved.Run)
}
