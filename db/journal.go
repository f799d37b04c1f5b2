package db

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"
)

func (j *Journal) mark() (m mark, err error) {
	columns := func(m *mark) []any {
		return []any{&m.revision, &m.retractions, jsonColumn[[len(numberedTables)]int64]{&m.lastIDs}}
	}
	err = j.read(func(t txn) (err error) {
		m, err = one(t, columns, `SELECT revision, retractions, last_ids FROM journal`)
		return err
	})
	return m, err
}

// note keeps a mark unless a later one is there, and the retractions up to it.
func (j *Journal) note(m mark, retractions []retraction) error {
	write := j.write
	if len(retractions) > 0 {
		write = j.writeThrough
	}
	lastIDs, _ := json.Marshal(m.lastIDs) // they are only numbers
	return write(func(t txn) error {
		for _, r := range retractions {
			if err := t.insertRetraction(r); err != nil {
				return err
			}
		}
		return t.exec(`UPDATE journal SET revision = $1, retractions = $2, last_ids = $3 WHERE revision <= $1`,
			m.revision, m.retractions, string(lastIDs))
	})
}

// allRetractions lists those that would be done again, and the time that they are from.
func (j *Journal) allRetractions() (since int64, noted []retraction, err error) {
	since = millis(time.Now().Add(-RetractionMemory))
	err = j.read(func(t txn) (err error) {
		noted, err = t.retractionsSince(since)
		return err
	})
	return since, noted, err
}

// recentRetractions is allRetractions from just before the newest. A database that has lost any has lost that one.
func (j *Journal) recentRetractions() (since int64, noted []retraction, err error) {
	err = j.read(func(t txn) error {
		newest, err := one(t, single[int64], `SELECT COALESCE(MAX(at), 0) FROM retractions`)
		if err != nil {
			return err
		}
		now := time.Now()
		newest = min(newest, millis(now)) // its node's clock may have been ahead
		oldestRemembered := millis(now.Add(-RetractionMemory))
		since = max(newest-ClockSlack.Milliseconds(), oldestRemembered)
		noted, err = t.retractionsSince(since)
		return err
	})
	return since, noted, err
}

func (j *Journal) expire(now time.Time) error {
	err := j.writeThrough(func(t txn) error {
		return t.exec(`DELETE FROM retractions WHERE at <= $1`, millis(now.Add(-retractionLifetime)))
	})
	return errors.Join(err, j.expireEvents(now))
}

// WorkID orders the work in a journal. What is stored under one never changes.
type WorkID int64

// Work returns all that is kept, in order, and the last ID among it.
func (j *Journal) Work() (bodies [][]byte, last WorkID, err error) {
	err = j.read(func(t txn) (err error) {
		if bodies, err = all(t, single[[]byte], `SELECT body FROM work ORDER BY id`); err != nil {
			return err
		}
		last, err = one(t, single[WorkID], `SELECT COALESCE(MAX(id), 0) FROM work`)
		return err
	})
	return bodies, last, err
}

// KeepWork makes this all the work that is kept, in one transaction. It asks only for the bodies that it lacks.
func (j *Journal) KeepWork(work map[WorkID]func() []byte) error {
	var kept []WorkID
	err := j.read(func(t txn) (err error) {
		kept, err = all(t, single[WorkID], `SELECT id FROM work ORDER BY id`)
		return err
	})
	if err != nil || slices.Equal(kept, slices.Sorted(maps.Keys(work))) {
		return err
	}
	// Encoding can take long, and every write to the database waits for the journal's turn.
	bodies := map[WorkID][]byte{}
	for id, encode := range work {
		if _, isKept := slices.BinarySearch(kept, id); !isKept {
			bodies[id] = encode()
		}
	}
	return j.writeThrough(func(t txn) error {
		for _, id := range kept {
			if work[id] != nil {
				continue
			}
			if err := t.exec(`DELETE FROM work WHERE id = $1`, id); err != nil {
				return err
			}
		}
		for id, body := range bodies {
			if err := t.exec(`INSERT INTO work (id, body) VALUES ($1, $2)`, id, body); err != nil {
				return err
			}
		}
		return nil
	})
}
