package saver

import (
	"sync/atomic"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
)

// Owner is whose work it is. Wake is sent when its state changes.
type Owner struct {
	identity.Actor
	Wake *wake.Bell
}

// Kind is a kind of work.
type Kind string

// The kinds of work.
const (
	Run     Kind = "run"
	Match   Kind = "match"
	Setting Kind = "setting"
	Lease   Kind = "lease"
	Length  Kind = "length"
	Lookup  Kind = "lookup"
)

// State is how far a piece of work has got.
type State uint8

// Delayed means that a try failed and another will follow. Saved and Lost are final.
const (
	Saving State = iota
	Delayed
	Saved
	Lost
)

// Status is what to tell the owner.
type Status struct {
	State State
	// Saved is filled in for a run, once it is.
	db.Saved
	// Match is filled in for a match.
	Match db.MatchID
	// Why explains work that was lost.
	Why refusal.Error
}

// Receipt follows a piece of work on its way to disk.
type Receipt struct {
	Kind Kind
	// Answered is closed when the state first moves on from Saving.
	Answered chan struct{}

	owner Owner
	// others are woken as the owner is.
	others []*wake.Bell
	work   work
	status atomic.Pointer[Status]
	// who is set once the owner has been let in.
	who db.Identity
}

func newReceipt(kind Kind, owner Owner, w work) *Receipt {
	r := &Receipt{Kind: kind, Answered: make(chan struct{}), owner: owner, work: w}
	r.status.Store(&Status{})
	return r
}

// Status returns the latest news. Work that has no receipt has none.
func (r *Receipt) Status() Status {
	if r == nil {
		return Status{}
	}
	return *r.status.Load()
}

func (r *Receipt) final() bool { return r.Status().State >= Saved }

func (r *Receipt) tell(status Status) {
	before := r.status.Swap(&status).State
	if before == Saving {
		close(r.Answered)
	}
	if before != status.State {
		r.owner.Wake.Send()
		for _, other := range r.others {
			other.Send()
		}
	}
}
