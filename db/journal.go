package db

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"
)

func (j *Journal) watermark() (m watermark, err error) {
	columns := func(m *watermark) []any {
		return []any{&m.revision, &m.retractions, jsonColumn[[len(numberedTables)]int64]{&m.lastIDs}}
	}
	err = j.read(func(t txn) (err error) {
		m, err = one(t, columns, `SELECT revision, retractions, last_ids FROM journal`)
		return err
	})
	return m, err
}

// advance stores a watermark, unless a later one is stored, together with the retractions up to it.
func (j *Journal) advance(m watermark, retractions []retraction) error {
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

// allRetractions lists every retraction that is recent enough to be redone, and the time at which that period starts.
func (j *Journal) allRetractions() (since int64, journalled []retraction, err error) {
	since = millis(time.Now().Add(-RetractionMemory))
	err = j.read(func(t txn) (err error) {
		journalled, err = t.retractionsSince(since)
		return err
	})
	return since, journalled, err
}

// recentRetractions is allRetractions from just before the newest retraction. That is enough to notice a restore, since
// a database that has lost any retraction has lost the newest.
func (j *Journal) recentRetractions() (since int64, journalled []retraction, err error) {
	err = j.read(func(t txn) error {
		newest, err := one(t, single[int64], `SELECT COALESCE(MAX(at), 0) FROM retractions`)
		if err != nil {
			return err
		}
		now := time.Now()
		newest = min(newest, millis(now)) // its node's clock may have been ahead
		oldestRemembered := millis(now.Add(-RetractionMemory))
		since = max(newest-ClockSlack.Milliseconds(), oldestRemembered)
		journalled, err = t.retractionsSince(since)
		return err
	})
	return since, journalled, err
}

func (j *Journal) expire(now time.Time) error {
	err := j.writeThrough(func(t txn) error {
		return t.exec(`DELETE FROM retractions WHERE at <= $1`, millis(now.Add(-retractionLifetime)))
	})
	return errors.Join(err, j.expireEvents(now))
}

// WorkID orders the work in a journal. What is stored under one never changes.
type WorkID int64

// Work returns the stored bodies in order, and the highest ID among them.
func (j *Journal) Work() (bodies [][]byte, last WorkID, err error) {
	err = j.read(func(t txn) (err error) {
		bodies, err = all(t, single[[]byte], `SELECT body FROM work ORDER BY id`)
		if err != nil {
			return err
		}
		last, err = one(t, single[WorkID], `SELECT COALESCE(MAX(id), 0) FROM work`)
		return err
	})
	return bodies, last, err
}

// KeepWork replaces all the stored work in one transaction. It calls only the encoders of bodies that are not stored.
func (j *Journal) KeepWork(work map[WorkID]func() []byte) error {
	var kept []WorkID
	err := j.read(func(t txn) (err error) {
		kept, err = all(t, single[WorkID], `SELECT id FROM work ORDER BY id`)
		return err
	})
	if err != nil || slices.Equal(kept, slices.Sorted(maps.Keys(work))) {
		return err
	}
	// Encoding can take long, so it is done outside the journal's lock, which every write to the database waits for.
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
