package journal

import (
	"context"
	"encoding/json"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/db"
)

// work is something to store, which never changes once it is handed over. Storing it twice does no harm, as a commit's
// answer can be lost.
type work interface {
	kind() Kind
	// weight is roughly the bytes that it holds.
	weight() int
	store(context.Context, *Saver, *Receipt) error
}

const leastWeight = 2000

// Played is a run as its visit hands it over. The fields are as in [db.NewRun].
type Played struct {
	Token     db.RunToken
	At        time.Time
	Day       db.Day
	Contest   db.ContestID
	Continues db.RunID
	Cut       db.Cut
	Result    solo.Result
}

func (Played) kind() Kind      { return Run }
func (run Played) weight() int { return leastWeight + 100*len(run.Result.Record.Turns) }

// Run hands over a finished run.
func (s *Saver) Run(owner Owner, run Played) *Receipt { return s.enqueue(newReceipt(owner, run)) }

// HasRun reports whether a run is still on its way.
func (s *Saver) HasRun(token db.RunToken) bool {
	return s.lastRun(func(run Played) bool { return run.Token == token }) != nil
}

// HasRunIn reports whether a run for the contest is still on its way.
func (s *Saver) HasRunIn(contest db.ContestID) bool {
	return s.lastRun(func(run Played) bool { return run.Contest == contest }) != nil
}

// AwaitRuns returns when the runs handed over so far have had their first try, or ctx ends.
func (s *Saver) AwaitRuns(ctx context.Context) {
	if last := s.lastRun(func(Played) bool { return true }); last != nil {
		select {
		case <-last.Answered:
		case <-ctx.Done():
		}
	}
}

type longest int

func (longest) kind() Kind  { return Length }
func (longest) weight() int { return leastWeight }

func (l longest) store(ctx context.Context, s *Saver, r *Receipt) error {
	who, err := s.admit(ctx, r)
	if err != nil {
		return err
	}
	return r.tellIfSaved(s.DB.SaveLongest(ctx, who, int(l)))
}

// Longest hands over a length from the shared world.
func (s *Saver) Longest(owner Owner, length int) *Receipt {
	return s.enqueue(newReceipt(owner, longest(length)))
}

type setting struct {
	Name  string
	Value json.RawMessage
}

func (setting) kind() Kind  { return Setting }
func (setting) weight() int { return leastWeight }

func (c setting) store(ctx context.Context, s *Saver, r *Receipt) error {
	who, err := s.admit(ctx, r)
	if err != nil {
		return err
	}
	return r.tellIfSaved(s.DB.SaveSetting(ctx, who, c.Name, c.Value, r.entry.At))
}

// Setting hands over one setting's new value. If the owner's last is still
// waiting, this takes its place and its receipt, so a held key makes no backlog.
func (s *Saver) Setting(owner Owner, name string, value json.RawMessage) *Receipt {
	return s.enqueue(newReceipt(owner, setting{name, value}))
}

// overwrites reports whether two entries are for the same setting of the same key.
func (e entry) overwrites(other entry) bool {
	mine, isSetting := e.Work.(setting)
	theirs, isToo := other.Work.(setting)
	return isSetting && isToo && mine.Name == theirs.Name && e.Owner.Key == other.Owner.Key
}

// errandCall is a call that takes its turn among the work, and is tried again as that is.
type errandCall func(context.Context) error

func (errandCall) kind() Kind  { return errand }
func (errandCall) weight() int { return leastWeight }

func (call errandCall) store(ctx context.Context, _ *Saver, r *Receipt) error {
	return r.tellIfSaved(call(ctx))
}

func (s *Saver) runErrand(call errandCall) { s.enqueue(newReceipt(Owner{}, call)) }

// PutLeases hands over news of unfinished runs.
func (s *Saver) PutLeases(leases []db.Lease) {
	s.runErrand(func(ctx context.Context) error { return s.DB.PutLeases(ctx, leases) })
}

// EndLease hands over the news that a run will never be stored.
func (s *Saver) EndLease(token db.RunToken) {
	s.runErrand(func(ctx context.Context) error { return s.DB.EndLease(ctx, s.Node, token) })
}
