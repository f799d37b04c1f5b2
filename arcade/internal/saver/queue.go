package saver

import (
	"slices"

	"arcade.example/snake/arcade/internal/refusal"
)

// maxBacklog is in bytes, and holds some 10,000 ordinary runs.
const maxBacklog = 64 << 20

const errBacklog = refusal.Error("the database has been down for too long")

// enqueue never waits. It returns the receipt to follow, which may be an earlier one.
func (s *Saver) enqueue(r *Receipt) *Receipt {
	s.mu.Lock()
	defer s.mu.Unlock()
	if waiting := s.lastLike(r); waiting != nil && waiting.owner == r.owner {
		waiting.work = r.work
		return waiting
	}
	if s.weight > maxBacklog {
		s.Metrics.SaveFailures.Inc()
		r.tell(Status{State: Lost, Why: errBacklog})
		return r
	}
	if s.failing.Load() {
		r.tell(Status{State: Delayed})
	}
	s.push(r)
	s.arrived.Send()
	return r
}

// lastLike finds the newest value that waits for r's setting.
func (s *Saver) lastLike(r *Receipt) *Receipt {
	if r.Kind == Setting {
		for _, waiting := range slices.Backward(s.queue) {
			if r.overwrites(waiting) {
				return waiting
			}
		}
	}
	return nil
}

func (s *Saver) push(r *Receipt) {
	s.queue, s.weight = append(s.queue, r), s.weight+r.work.weight()
	s.Metrics.SaveBacklog.Set(float64(len(s.queue)))
}

func (s *Saver) dequeue(most int) []*Receipt {
	s.mu.Lock()
	defer s.mu.Unlock()
	n := min(most, len(s.queue))
	batch := slices.Clone(s.queue[:n])
	clear(s.queue[:n])
	s.queue = s.queue[n:]
	for _, r := range batch {
		s.weight -= r.work.weight()
	}
	s.Metrics.SaveBacklog.Set(float64(len(s.queue)))
	return batch
}

// requeue puts what is left of a failed batch at the back, and tells everyone who waits.
func (s *Saver) requeue(batch []*Receipt) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// A setting that ends up behind a newer value must not bring the older one back.
	left := slices.DeleteFunc(batch, (*Receipt).final)
	for _, r := range left {
		if newer := s.lastLike(r); newer != nil {
			r.work = newer.work
		}
	}
	for _, r := range left {
		s.push(r)
	}
	for _, r := range s.queue {
		r.tell(Status{State: Delayed})
	}
}
