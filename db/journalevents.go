package db

import (
	"cmp"
	"context"
	"time"
)

// eventLifetime is how long an event waits for its chat.
const eventLifetime = 24 * time.Hour

// EventID orders the events in a journal.
type EventID int64

// Event is a POST that a chat has yet to take.
type Event struct {
	// ID is set once it is in the journal.
	ID   EventID
	Body []byte
	// Leaders are those whom it names. If one of them is erased, it is never sent.
	Leaders []Entry
}

// AddEvents puts events after those that wait.
func (j *Journal) AddEvents(events []Event, now time.Time) error {
	return j.writeThrough(func(t txn) error {
		for _, e := range events {
			err := t.exec(`INSERT INTO events (at, runs, body) VALUES ($1, $2, $3)`,
				millis(now), runsIn(e.Leaders).encoded(), e.Body)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// NextEvent returns the oldest that has not had its time, without its leaders, or [ErrNotFound].
func (j *Journal) NextEvent(now time.Time) (Event, error) {
	if err := j.expireEvents(now); err != nil {
		return Event{}, err
	}
	// An error from the read itself would be logged as the journal's failure, so it lists them.
	var first []Event
	err := j.read(func(t txn) (err error) {
		first, err = all(t, func(e *Event) []any { return []any{&e.ID, &e.Body} },
			`SELECT id, body FROM events ORDER BY id LIMIT 1`)
		return err
	})
	if len(first) == 0 {
		return Event{}, cmp.Or(err, ErrNotFound)
	}
	return first[0], err
}

// RemoveEvent follows its sending.
func (j *Journal) RemoveEvent(id EventID) error {
	return j.writeThrough(func(t txn) error { return t.exec(`DELETE FROM events WHERE id = $1`, id) })
}

func (j *Journal) expireEvents(now time.Time) error {
	var expired []EventID
	err := j.writeThrough(func(t txn) (err error) {
		expired, err = all(t, single[EventID], `DELETE FROM events WHERE at <= $1 RETURNING id`,
			millis(now.Add(-eventLifetime)))
		return err
	})
	if err == nil && len(expired) > 0 {
		j.log.Warn("the webhook has not taken some events in a day, so they were dropped", "events", len(expired))
	}
	return err
}

// dropEventsOfErasedRuns keeps a chat from hearing the name of someone who has been forgotten since.
func (d *DB) dropEventsOfErasedRuns(ctx context.Context) error {
	type waitingEvent struct {
		id   EventID
		runs runSet
	}
	var events []waitingEvent
	err := d.journal.read(func(t txn) (err error) {
		events, err = all(t, func(e *waitingEvent) []any { return []any{&e.id, jsonColumn[runSet]{&e.runs}} },
			`SELECT id, runs FROM events WHERE runs <> '[]'`)
		return err
	})
	if err != nil {
		return err
	}
	for _, e := range events {
		erased, err := read(ctx, d, func(t txn) (bool, error) { return t.anyErased(e.runs) })
		if err == nil && erased {
			err = d.journal.RemoveEvent(e.id)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
