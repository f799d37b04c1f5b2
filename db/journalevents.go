package db

import (
	"context"
	"time"
)

// eventLifetime is how long an event is kept while the webhook does not accept it.
const eventLifetime = 24 * time.Hour

// EventID orders the events in a journal.
type EventID int64

// Event is a POST that the webhook has yet to accept.
type Event struct {
	// ID is set once the event is in the journal.
	ID   EventID
	Body []byte
	// Leaders are the entries that the event names. If one of their runs is erased, the event is never sent.
	Leaders []Entry
}

// AddEvents appends events to the queue.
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

// NextEvent returns the oldest event that has not expired, without its leaders, or [ErrNotFound].
func (j *Journal) NextEvent(now time.Time) (Event, error) {
	if err := j.expireEvents(now); err != nil {
		return Event{}, err
	}
	// The query returns a list, because ErrNotFound inside the read would be logged as a failure of the journal.
	var first []Event
	err := j.read(func(t txn) (err error) {
		first, err = all(t, func(e *Event) []any { return []any{&e.ID, &e.Body} },
			`SELECT id, body FROM events ORDER BY id LIMIT 1`)
		return err
	})
	if err != nil {
		return Event{}, err
	}
	if len(first) == 0 {
		return Event{}, ErrNotFound
	}
	return first[0], nil
}

// RemoveEvent takes an event off the queue.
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
	if err != nil {
		return err
	}
	if len(expired) > 0 {
		j.log.Warn("the webhook has not taken some events in a day, so they were dropped", "events", len(expired))
	}
	return nil
}

// dropEventsOfErasedRuns keeps the webhook from posting the name of a player who has since been forgotten.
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
		if err != nil {
			return err
		}
		if !erased {
			continue
		}
		if err := d.journal.RemoveEvent(e.id); err != nil {
			return err
		}
	}
	return nil
}
