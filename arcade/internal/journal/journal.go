package journal

import (
	"context"
	"iter"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/db"
)

// Checkpoints yields runs in progress with their owners, each as it would be saved if it were cut.
type Checkpoints = iter.Seq2[identity.Actor, Played]

// SetCheckpoints replaces the runs in progress, and has them written to the journal. Pass a run that has ended to
// [Saver.Run] before leaving it out here, or a crash in between would lose it.
func (s *Saver) SetCheckpoints(checkpoints Checkpoints) {
	s.journalLock <- struct{}{}
	defer func() { <-s.journalLock }()
	s.checkpoints.Reset()
	encoder := newEncoder(&s.checkpoints)
	for owner, run := range checkpoints {
		encoder.addRun(owner, run, true)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.checkpointsID = s.newID()
	s.journalDue.Send()
}

// keepWritingJournal writes the journal when asked. It also does so on a timer, which removes work that has been saved
// and retries a write that failed.
func (s *Saver) keepWritingJournal(ctx context.Context) {
	for {
		select {
		case <-s.journalDue:
		case <-time.After(slowAfter):
		case <-ctx.Done():
			return
		}
		_ = s.writeJournal() // The journal logs its own failures.
	}
}

// writeJournal makes the journal hold exactly the queue and the checkpoints. While the database is failing, it then
// tells each owner whether their work is in the journal.
func (s *Saver) writeJournal() error {
	s.journalLock <- struct{}{}
	defer func() { <-s.journalLock }()
	err := s.recoverOnce()
	bodies, waiting := s.journalContents()
	if err == nil {
		err = s.Journal.KeepWork(bodies)
	}
	s.journalFailing.Store(err != nil)
	if err != nil {
		s.Metrics.SaveFailures.Inc()
	}
	for r, id := range waiting {
		if err == nil {
			r.journalledAs = id
		}
		if !s.DatabaseFailing() {
			continue
		}
		if r.journalledAs == id {
			r.setStatus(Status{State: Kept})
		} else {
			r.setStatus(Status{State: AtRisk})
		}
	}
	return err
}

// journalContents returns a function to encode each body that belongs in the journal, and the ID that each queued
// receipt has there.
func (s *Saver) journalContents() (map[db.WorkID]func() []byte, map[*Receipt]db.WorkID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	bodies := map[db.WorkID]func() []byte{}
	waiting := map[*Receipt]db.WorkID{}
	for _, r := range s.queue {
		if r.Kind != task && !r.final() {
			bodies[r.id] = r.entry.encode
			waiting[r] = r.id
		}
	}
	if s.checkpoints.Len() > 0 {
		bodies[s.checkpointsID] = s.checkpoints.Bytes
	}
	return bodies, waiting
}

// recoverOnce queues the work that the last server left in the journal. Writing the journal before this has succeeded
// would erase that work.
func (s *Saver) recoverOnce() error {
	if s.recovered {
		return nil
	}
	bodies, lastID, err := s.Journal.Work()
	if err != nil {
		return err
	}
	s.recovered = true
	s.mu.Lock()
	s.lastID = max(s.lastID, lastID)
	s.mu.Unlock()

	entries := withoutStaleCheckpoints(s.decodeAll(bodies))
	cut := 0
	for _, e := range entries {
		if e.InProgress {
			cut++
		}
		r := newReceipt(Owner{Actor: e.Owner}, e.Work)
		r.entry.At = e.At
		r.recovered = true
		s.enqueue(r)
	}
	if len(entries) > 0 {
		s.Log.Info("saving what the last server left in the journal", "runs_cut", cut, "finished", len(entries)-cut)
	}
	return nil
}

// decodeAll logs and leaves out work that is damaged or too old to save.
func (s *Saver) decodeAll(bodies [][]byte) (entries []entry) {
	for _, body := range bodies {
		some, err := decode(body)
		if err != nil {
			s.Log.Error("some work in the journal is damaged, and is lost", "error", err)
		}
		entries = append(entries, some...)
	}
	found := len(entries)
	entries = slices.DeleteFunc(entries, func(e entry) bool { return time.Since(e.At) > db.RetractionMemory })
	if len(entries) < found {
		s.Log.Warn("work in the journal was dropped, as it is too old to know whether its players have been forgotten since",
			"dropped", found-len(entries), "limit_days", db.RetractionDays)
	}
	return entries
}

// withoutStaleCheckpoints leaves out the checkpoint of each run that is also there as a finished run.
func withoutStaleCheckpoints(entries []entry) []entry {
	ended := map[db.RunToken]bool{}
	for _, e := range entries {
		if run, isRun := e.Work.(Played); isRun && !e.InProgress {
			ended[run.Token] = true
		}
	}
	return slices.DeleteFunc(entries, func(e entry) bool {
		run, _ := e.Work.(Played)
		return e.InProgress && ended[run.Token]
	})
}
