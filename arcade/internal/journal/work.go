package journal

import (
	"context"
	"encoding/json"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/db"
)

// work is something to store. It never changes once it is queued. Storing it twice must do no harm, because the answer
// to a commit can be lost.
type work interface {
	kind() Kind
	// size is roughly the bytes that the work holds in memory.
	size() int
	store(context.Context, *Saver, *Receipt) error
}

const baseSize = 2000

// Played is a run to save, finished or cut. Its fields mean what those of [db.NewRun] do.
type Played struct {
	Token     db.RunToken
	At        time.Time
	Day       db.Day
	Contest   db.ContestID
	Continues db.RunID
	Cut       db.Cut
	Result    solo.Result
}

func (Played) kind() Kind    { return Run }
func (run Played) size() int { return baseSize + 100*len(run.Result.Record.Turns) }

// Run queues a finished run.
func (s *Saver) Run(owner Owner, run Played) *Receipt { return s.enqueue(newReceipt(owner, run)) }

// HasRun reports whether a run is still waiting to be saved.
func (s *Saver) HasRun(token db.RunToken) bool {
	return s.lastRun(func(run Played) bool { return run.Token == token }) != nil
}

// HasRunIn reports whether a run in the contest is still waiting to be saved.
func (s *Saver) HasRunIn(contest db.ContestID) bool {
	return s.lastRun(func(run Played) bool { return run.Contest == contest }) != nil
}

// AwaitRuns returns when the runs queued so far have had their first try, or ctx ends.
func (s *Saver) AwaitRuns(ctx context.Context) {
	last := s.lastRun(func(Played) bool { return true })
	if last == nil {
		return
	}
	select {
	case <-last.Answered:
	case <-ctx.Done():
	}
}

type longest int

func (longest) kind() Kind { return Length }
func (longest) size() int  { return baseSize }

func (l longest) store(ctx context.Context, s *Saver, r *Receipt) error {
	who, err := s.admit(ctx, r)
	if err != nil {
		return err
	}
	return r.markSavedUnless(s.DB.SaveLongest(ctx, who, int(l)))
}

// Longest queues the greatest length that the owner's snake reached in the shared world.
func (s *Saver) Longest(owner Owner, length int) *Receipt {
	return s.enqueue(newReceipt(owner, longest(length)))
}

type setting struct {
	Name  string
	Value json.RawMessage
}

func (setting) kind() Kind { return Setting }
func (setting) size() int  { return baseSize }

func (c setting) store(ctx context.Context, s *Saver, r *Receipt) error {
	who, err := s.admit(ctx, r)
	if err != nil {
		return err
	}
	return r.markSavedUnless(s.DB.SaveSetting(ctx, who, c.Name, c.Value, r.entry.At))
}

// Setting queues one setting's new value. If the session's last value is still queued, the new one takes its place and
// its receipt, so that a held key makes no backlog.
func (s *Saver) Setting(owner Owner, name string, value json.RawMessage) *Receipt {
	return s.enqueue(newReceipt(owner, setting{name, value}))
}

// taskFunc is a database call that is queued and retried like any other work.
type taskFunc func(context.Context) error

func (taskFunc) kind() Kind { return task }
func (taskFunc) size() int  { return baseSize }

func (call taskFunc) store(ctx context.Context, _ *Saver, r *Receipt) error {
	return r.markSavedUnless(call(ctx))
}

func (s *Saver) enqueueTask(call taskFunc) { s.enqueue(newReceipt(Owner{}, call)) }

// PutLeases queues new or changed leases on unfinished runs.
func (s *Saver) PutLeases(leases []db.Lease) {
	s.enqueueTask(func(ctx context.Context) error { return s.DB.PutLeases(ctx, leases) })
}

// EndLease queues the end of the lease on a run that will never be stored.
func (s *Saver) EndLease(token db.RunToken) {
	s.enqueueTask(func(ctx context.Context) error { return s.DB.EndLease(ctx, s.Node, token) })
}
