package saver

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"arcade.example/snake/arcade/internal/botcheck"
	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/throttle"
	"arcade.example/snake/db"
)

// work is something to store. Storing it twice does no harm, as a commit's answer can be lost.
type work interface {
	// weight is roughly the bytes that it holds.
	weight() int
}

// single is work that takes a transaction of its own. Runs share one.
type single interface {
	store(context.Context, *db.DB, db.Identity) error
}

// shared is work for all the players of a match, so it has no owner to let in.
type shared interface {
	handle(context.Context, *Saver) (Status, error)
}

const leastWeight = 2000

type run struct {
	result play.Result
	db.NewRun
}

func (r *run) weight() int { return leastWeight + 100*len(r.result.Record.Turns) }

// Run hands over a finished run. Of its row, the caller gives the token, the time and the day, any contest, and
// how it was cut or resumed.
func (s *Saver) Run(owner Owner, row db.NewRun, result play.Result) *Receipt {
	row.Address, row.Network = owner.Address.String(), throttle.Name(owner.Address)
	row.Mode, row.End = result.Record.Mode, result.Record.End
	receipt := s.enqueue(newReceipt(Run, owner, &run{result, row}))
	s.lastRun.Store(receipt)
	if row.Contest != 0 {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.entries = append(slices.DeleteFunc(s.entries, entry.final), entry{receipt, row.Contest})
	}
	return receipt
}

// entry is a run for a contest.
type entry struct {
	*Receipt
	contest db.ContestID
}

// HasRunIn reports whether a run for the contest is still on its way.
func (s *Saver) HasRunIn(contest db.ContestID) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.ContainsFunc(s.entries, func(e entry) bool { return e.contest == contest && !e.final() })
}

// AwaitRuns returns when the runs handed over so far have had their first try, or ctx ends.
func (s *Saver) AwaitRuns(ctx context.Context) {
	if last := s.lastRun.Load(); last != nil {
		select {
		case <-last.Answered:
		case <-ctx.Done():
		}
	}
}

type lease db.Lease

func (lease) weight() int { return leastWeight }

func (l lease) store(ctx context.Context, database *db.DB, who db.Identity) error {
	return database.LeaseRun(ctx, who, db.Lease(l))
}

// Lease hands over the news that the owner has an unfinished run here.
func (s *Saver) Lease(owner Owner, l db.Lease) { s.enqueue(newReceipt(Lease, owner, lease(l))) }

type longest int

func (longest) weight() int { return leastWeight }

func (l longest) store(ctx context.Context, database *db.DB, who db.Identity) error {
	return database.SaveLongest(ctx, who, int(l))
}

// Longest hands over a length from the shared world.
func (s *Saver) Longest(owner Owner, length int) *Receipt {
	return s.enqueue(newReceipt(Length, owner, longest(length)))
}

const errNoReplay = refusal.Error("the run does not replay, which is a fault in the arcade")

// judge fills in the run, once. The score stored is the one that its record replays to.
func (s *Saver) judge(r *run) (err error) {
	if r.Recording.Record != nil {
		return nil
	}
	// One run must not take the others in the queue down with it.
	defer func() {
		if cause := recover(); cause != nil {
			s.OnPanic(cause)
			err = errNoReplay
		}
	}()
	score, noScore := r.result.Record.Score()
	flags, noFlags := botcheck.Flags(r.result)
	record, noRecord := json.Marshal(r.result.Record)
	evidence, noEvidence := json.Marshal(r.result.Evidence)
	if err := errors.Join(noScore, noFlags, noRecord, noEvidence); err != nil {
		s.Log.Error("a run does not replay", "error", err)
		return errNoReplay
	}
	r.Score, r.MS = score, play.RankedMS(r.result.Record)
	r.Flags, r.Recording = flags, db.Recording{Record: record, Evidence: evidence}
	return nil
}

type setting struct {
	name  string
	value json.RawMessage
}

func (setting) weight() int { return leastWeight }

func (s setting) store(ctx context.Context, database *db.DB, who db.Identity) error {
	return database.SaveSetting(ctx, who, s.name, s.value)
}

// Setting hands over one setting's new value. If the owner's last is still
// waiting, this takes its place and its receipt, so a held key makes no backlog.
func (s *Saver) Setting(owner Owner, name string, value json.RawMessage) *Receipt {
	return s.enqueue(newReceipt(Setting, owner, setting{name, value}))
}

// overwrites reports whether two receipts are for the same setting of the same key.
func (r *Receipt) overwrites(other *Receipt) bool {
	mine, isSetting := r.work.(setting)
	theirs, isToo := other.work.(setting)
	return isSetting && isToo && mine.name == theirs.name && r.owner.Key == other.owner.Key
}
