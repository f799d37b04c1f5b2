package db

import (
	"cmp"
	"errors"
	"strings"
	"time"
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
	Cut                Cut   `json:"-"`
	// ResumedAt is when a window last took the run up, if one has.
	ResumedAt time.Time `json:"-"`
}

const (
	joinPart   = ` LEFT JOIN run_parts part ON part.run_id = r.id`
	partFields = `COALESCE(part.continues, 0), COALESCE(part.first_id, r.id),
		COALESCE((SELECT MIN(run_id) FROM run_parts WHERE continues = r.id), 0),
		COALESCE(part.cut, ''), COALESCE(part.resumed_at, 0)`

	isLastPart = `NOT EXISTS (SELECT 1 FROM run_parts WHERE continues = r.id)`
	isKept     = `EXISTS (SELECT 1 FROM run_parts WHERE run_id = r.id AND cut = 'kept') AND ` + isLastPart
	// A verdict on a part covers the earlier ones, as it holds their turns.
	laterPartQueued = `EXISTS (SELECT 1 FROM run_parts own JOIN run_parts later ON later.first_id = own.first_id
		JOIN runs q ON q.id = later.run_id WHERE own.run_id = r.id AND q.id > r.id AND q.review = 'queued')`
)

func (p *Part) columns() []any {
	return []any{&p.Continues, &p.First, &p.ContinuedBy, &p.Cut, instant{&p.ResumedAt}}
}

// partsOf is a list, for IN, of a run and every other part of it.
func partsOf(run string) string {
	return strings.ReplaceAll(`(SELECT CAST(@ AS BIGINT) UNION ALL SELECT other.run_id
		FROM run_parts own JOIN run_parts other ON other.first_id = own.first_id WHERE own.run_id = @)`, "@", run)
}

// inherited is what a new part takes over from the one before, which may have changed while it was played.
type inherited struct {
	first             RunID
	hiddenFor         string
	withdrawn, queued bool
}

func (t txn) inherit(from RunID) (inherited, error) {
	if from == 0 {
		return inherited{}, nil
	}
	earlier, err := one(t, func(i *inherited) []any { return []any{&i.first, &i.hiddenFor, &i.withdrawn, &i.queued} },
		`SELECT first_id, hidden_for, withdrawn, review = 'queued' FROM runs JOIN run_parts ON run_id = id WHERE id = $1`,
		from)
	if errors.Is(err, ErrNotFound) { // only erasure deletes a run
		err = ErrForgotten
	}
	return earlier, err
}

func (t txn) insertPart(player PlayerID, id, first RunID, run NewRun) error {
	if run.Cut == "" && run.Continues == 0 {
		return t.exec(`UPDATE handovers SET state = 'stored', revision = `+thisRevision+`
			WHERE player_id = $1 AND state <> 'stored'`, player)
	}
	err := t.exec(`INSERT INTO run_parts (run_id, first_id, continues, cut) VALUES ($1, $2, $3, $4)`,
		id, cmp.Or(first, id), run.Continues, run.Cut)
	if err != nil {
		return err
	}
	return t.setHandover(player, HandoverStored, run.At)
}
