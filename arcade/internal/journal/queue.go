package journal

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// maxBacklog is in bytes, and holds some 10,000 ordinary runs.
const maxBacklog = 64 << 20

var errBacklog = refusal.New(refusal.Unavailable, "the database has been down for too long")

// enqueue never waits. It returns the receipt to follow, which may be an earlier one.
func (s *Saver) enqueue(r *Receipt) *Receipt {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.databaseFailing.Load() {
		defer s.journalDue.Send()
	}
	// A window that changes a setting again goes on following the same receipt.
	if waiting := s.lastLike(r); waiting != nil && !waiting.trying && slices.Equal(waiting.wakers, r.wakers) {
		waiting.entry, waiting.id = r.entry, s.newID()
		return waiting
	}
	if s.weight > maxBacklog && !r.recovered {
		s.Metrics.SaveFailures.Inc()
		r.tell(Status{State: Lost, Why: errBacklog})
		return r
	}
	r.id = s.newID()
	s.queue = append(s.queue, r)
	s.weight += r.entry.Work.weight()
	s.Metrics.SaveBacklog.Set(float64(len(s.queue)))
	s.arrived.Send()
	return r
}

// newID follows the clock, so that it is past those that an earlier server left in the journal.
func (s *Saver) newID() db.WorkID {
	s.lastID = max(s.lastID+1, db.WorkID(time.Now().UnixNano()))
	return s.lastID
}

// lastLike finds the newest value that waits for r's setting.
func (s *Saver) lastLike(r *Receipt) *Receipt {
	if r.Kind == Setting {
		for _, waiting := range slices.Backward(s.queue) {
			if r.entry.overwrites(waiting.entry) {
				return waiting
			}
		}
	}
	return nil
}

// nextBatch leaves the work in the queue, where the journal finds it.
func (s *Saver) nextBatch(most int) []*Receipt {
	s.mu.Lock()
	defer s.mu.Unlock()
	batch := slices.Clone(s.queue[:min(most, len(s.queue))])
	for _, r := range batch {
		r.trying = true
	}
	return batch
}

// endBatch takes a batch off the front, and puts what is left of it at the back.
func (s *Saver) endBatch(batch []*Receipt) {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.queue[:len(batch)])
	s.queue = s.queue[len(batch):]
	var left []*Receipt
	for _, r := range batch {
		if r.final() {
			s.weight -= r.entry.Work.weight()
			continue
		}
		r.trying = false
		left = append(left, r)
	}
	s.queue = append(s.queue, left...)
	s.Metrics.SaveBacklog.Set(float64(len(s.queue)))
}

// lastRun returns the newest run on its way that meets a condition, or nil.
func (s *Saver) lastRun(matches func(Played) bool) *Receipt {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range slices.Backward(s.queue) {
		if run, isRun := r.entry.Work.(Played); isRun && !r.final() && matches(run) {
			return r
		}
	}
	return nil
}
