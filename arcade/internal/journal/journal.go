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

// SetCheckpoints replaces the runs in progress, and has them written to the journal. A run that has ended must be
// handed over before it is left out.
func (s *Saver) SetCheckpoints(checkpoints Checkpoints) {
	s.journalTurn <- struct{}{}
	defer func() { <-s.journalTurn }()
	s.inProgress.Reset()
	encoder := newEncoder(&s.inProgress)
	for owner, run := range checkpoints {
		encoder.addRun(owner, run, true)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inProgressID = s.newID()
	s.journalDue.Send()
}

// keepWritingJournal also looks now and then by itself, to take out what has been saved and to try again.
func (s *Saver) keepWritingJournal(ctx context.Context) {
	for {
		select {
		case <-s.journalDue:
		case <-time.After(patience):
		case <-ctx.Done():
			return
		}
		_ = s.writeJournal() // it logs its own trouble
	}
}

// writeJournal has the journal hold just what this node owes. While the database is in trouble, it then tells
// the owners where their work is.
func (s *Saver) writeJournal() error {
	s.journalTurn <- struct{}{}
	defer func() { <-s.journalTurn }()
	err := s.recoverOnce()
	owed, waiting := s.owed()
	if err == nil {
		err = s.Journal.KeepWork(owed)
	}
	s.journalFailing.Store(err != nil)
	if err != nil {
		s.Metrics.SaveFailures.Inc()
	}
	for r, id := range waiting {
		if err == nil {
			r.keptAs = id
		}
		if !s.databaseFailing.Load() {
			continue
		}
		if r.keptAs == id {
			r.tell(Status{State: Kept})
		} else {
			r.tell(Status{State: AtRisk})
		}
	}
	return err
}

// owed lists what belongs in the journal, and the receipts of the finished work in that.
func (s *Saver) owed() (map[db.WorkID]func() []byte, map[*Receipt]db.WorkID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	owed, waiting := map[db.WorkID]func() []byte{}, map[*Receipt]db.WorkID{}
	for _, r := range s.queue {
		if r.Kind != errand && !r.final() {
			owed[r.id], waiting[r] = r.entry.encode, r.id
		}
	}
	if s.inProgress.Len() > 0 {
		owed[s.inProgressID] = s.inProgress.Bytes
	}
	return owed, waiting
}

// recoverOnce queues what the last server left. Until it has, nothing may be written over that.
func (s *Saver) recoverOnce() error {
	if s.hasRecovered {
		return nil
	}
	bodies, lastID, err := s.Journal.Work()
	if err != nil {
		return err
	}
	s.hasRecovered = true
	s.mu.Lock()
	s.lastID = max(s.lastID, lastID)
	s.mu.Unlock()

	entries := withoutOvertaken(s.decodeAll(bodies))
	cut := 0
	for _, e := range entries {
		if e.InProgress {
			cut++
		}
		r := newReceipt(Owner{Actor: e.Owner}, e.Work)
		r.entry.At, r.recovered = e.At, true
		s.enqueue(r)
	}
	if len(entries) > 0 {
		s.Log.Info("saving what the last server left in the journal", "runs_cut", cut, "finished", len(entries)-cut)
	}
	return nil
}

// decodeAll leaves out what cannot be saved, and logs that.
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

// withoutOvertaken leaves out the checkpoints of runs whose ends are there too.
func withoutOvertaken(entries []entry) []entry {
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
