package db

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"arcade.example/snake/engine"
)

// Cut says why a run stopped before its end. It is empty for one that its player or the rules ended.
type Cut string

// A kept run waits for its player. A removed one was cut by a kick, a ban or a block.
const (
	CutKept    Cut = "kept"
	CutRemoved Cut = "removed"
)

// Part places a run among those that were one game, cut and resumed.
type Part struct {
	// Continues is the run that this one went on from, if any.
	Continues RunID `json:"continues,omitempty"`
	// First is the run that the game began with, and ContinuedBy the next, if there is one.
	First, ContinuedBy RunID `json:"-"`
	// EndedAs is the part that the game came to its end in, if it has.
	EndedAs RunID `json:"-"`
	Cut     Cut   `json:"-"`
	// Claim is the token of the run that a window is continuing it as, if one is.
	Claim RunToken `json:"-"`
}

const (
	joinPart   = ` LEFT JOIN run_parts part ON part.run_id = r.id`
	partFields = `COALESCE(part.continues, 0), COALESCE(part.first_id, r.id),
		COALESCE((SELECT MIN(run_id) FROM run_parts WHERE continues = r.id), 0),
		COALESCE((SELECT MIN(run_id) FROM run_parts WHERE first_id = part.first_id AND cut <> 'kept'), 0),
		COALESCE(part.cut, ''),
		COALESCE((SELECT MIN(token) FROM leases WHERE continues = r.id AND ` + isUnfinished + `), '')`

	// firstPartDay is that of runs r themselves, unless they were resumed.
	firstPartDay = `COALESCE((SELECT began.day FROM run_parts JOIN runs began ON began.id = first_id
		WHERE run_id = r.id), r.day)`

	isLastPart = `NOT EXISTS (SELECT 1 FROM run_parts WHERE continues = r.id)`
	isKept     = `EXISTS (SELECT 1 FROM run_parts WHERE run_id = r.id AND cut = 'kept') AND ` + isLastPart
	// otherEnding is another part of r's game that nothing continues, or 0. The query must join r's row of run_parts.
	otherEnding = `COALESCE((SELECT MAX(other.run_id) FROM run_parts other WHERE other.first_id = run_parts.first_id
		AND other.run_id <> r.id AND NOT EXISTS (SELECT 1 FROM run_parts next WHERE next.continues = other.run_id)), 0)`
	// A verdict on a part covers those saved before it: it holds their turns, or its flag names the other ending.
	laterPartQueued = `EXISTS (SELECT 1 FROM run_parts own JOIN run_parts later ON later.first_id = own.first_id
		JOIN runs q ON q.id = later.run_id WHERE own.run_id = r.id AND q.id > r.id AND q.review = 'queued')`
)

func (p *Part) columns() []any {
	return []any{&p.Continues, &p.First, &p.ContinuedBy, &p.EndedAs, &p.Cut, &p.Claim}
}

// partsOf is a list, for IN, of a run and every other part of it.
func partsOf(run string) string {
	return strings.ReplaceAll(`(SELECT CAST(@ AS BIGINT) UNION ALL SELECT other.run_id
		FROM run_parts own JOIN run_parts other ON other.first_id = own.first_id WHERE own.run_id = @)`, "@", run)
}

// twoEndingsFlag puts a run before the moderators. Only a fault lets a run be resumed twice, but whoever finds
// themselves in one has had a second try.
func twoEndingsFlag(other RunID) string {
	return fmt.Sprint("one of two endings of a run that was resumed again while its server did not answer; ",
		"the other is run ", other)
}

// flagOtherEnding flags the ending that was saved first, which is often the second try, unless it has a flag already.
func (t txn) flagOtherEnding(other, saved RunID) error {
	flags := encodeFlags([]string{twoEndingsFlag(saved)})
	return t.exec(`UPDATE runs SET flags = $2, review = 'queued' WHERE id = $1 AND flags = '[]'`, other, flags)
}

// inherited is what a new part takes over from the one before, which may have changed while it was played.
type inherited struct {
	// from is the part before, and first the game's first. Both are 0 for a run that stands on its own.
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

// inherit returns whose a new run is: a part stays with its run's owner, even if its key has been unlinked.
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
	// A restore has taken the earlier part, but not its withdrawal.
	alone.withdrawn, err = t.wasWithdrawn(run.Continues)
	return alone, err
}

// outlives reports whether a run has gone on since its token was stored. That takes a checkpoint that was saved while
// its server lived, as by a node that was started on a copy of the journal.
func (run NewRun) outlives(stored storedRun) bool {
	return stored.end == engine.EndShutdown && (run.End != stored.end || run.Score > stored.score)
}

// continueFrom stores a run as the next part of its own checkpoint, which gives the token up.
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
	if err == nil && saved.TookFirst { // one game is one of the latest records
		err = t.exec(`UPDATE runs SET took_first = FALSE WHERE id < $1 AND id IN `+partsOf("$1"), saved.Run)
	}
	if err == nil && earlier.otherEnding != 0 {
		err = t.flagOtherEnding(earlier.otherEnding, saved.Run)
	}
	return err
}
