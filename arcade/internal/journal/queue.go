package journal

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// maxBacklog limits the queue, in bytes. It is enough for some 10,000 ordinary runs.
const maxBacklog = 64 << 20

var errBacklog = refusal.New(refusal.Unavailable, "the database has been down for too long")

// enqueue adds work to the queue without waiting for the database. It returns the receipt to follow: r, unless r
// replaces a setting that is still queued.
func (s *Saver) enqueue(r *Receipt) *Receipt {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.DatabaseFailing() {
		defer s.journalDue.Send()
	}
	// Equal wakers mean the same session, which already follows the earlier receipt.
	earlier := s.lastForSameSetting(r)
	if earlier != nil && !earlier.trying && slices.Equal(earlier.wakers, r.wakers) {
		earlier.entry = r.entry
		earlier.id = s.newID()
		return earlier
	}
	if s.queueSize > maxBacklog && !r.recovered {
		s.Metrics.SaveFailures.Inc()
		r.setStatus(Status{State: Lost, Why: errBacklog})
		return r
	}
	r.id = s.newID()
	s.queue = append(s.queue, r)
	s.queueSize += r.entry.Work.size()
	s.Metrics.SaveBacklog.Set(float64(len(s.queue)))
	s.arrived.Send()
	return r
}

// newID takes IDs from the clock, so that they are higher than those that an earlier server left in the journal.
func (s *Saver) newID() db.WorkID {
	s.lastID = max(s.lastID+1, db.WorkID(time.Now().UnixNano()))
	return s.lastID
}

// lastForSameSetting returns the newest queued value of the setting that r changes, or nil.
func (s *Saver) lastForSameSetting(r *Receipt) *Receipt {
	changed, isSetting := r.entry.Work.(setting)
	if !isSetting {
		return nil
	}
	for _, earlier := range slices.Backward(s.queue) {
		queued, isSetting := earlier.entry.Work.(setting)
		if isSetting && queued.Name == changed.Name && earlier.entry.Owner.Key == r.entry.Owner.Key {
			return earlier
		}
	}
	return nil
}

// nextBatch returns the front of the queue. The work stays queued while it is tried, so that the journal still gets it.
func (s *Saver) nextBatch(most int) []*Receipt {
	s.mu.Lock()
	defer s.mu.Unlock()
	batch := slices.Clone(s.queue[:min(most, len(s.queue))])
	for _, r := range batch {
		r.trying = true
	}
	return batch
}

// endBatch takes a batch off the front of the queue, and moves its unfinished work to the back.
func (s *Saver) endBatch(batch []*Receipt) {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.queue[:len(batch)])
	s.queue = s.queue[len(batch):]

	for _, r := range batch {
		if r.final() {
			s.queueSize -= r.entry.Work.size()
			continue
		}
		r.trying = false
		s.queue = append(s.queue, r)
	}
	s.Metrics.SaveBacklog.Set(float64(len(s.queue)))
}

// lastRun returns the receipt of the newest unsaved run that matches, or nil.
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
