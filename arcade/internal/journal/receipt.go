package journal

import (
	"sync"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
)

// Owner is whose work it is. Wake is sent when its state changes.
type Owner struct {
	identity.Actor
	Waker *wake.Waker
}

// Kind is a kind of work.
type Kind string

// The kinds of work.
const (
	Run     Kind = "run"
	Match   Kind = "match"
	Setting Kind = "setting"
	Length  Kind = "length"
	// An errand is the node's own, and means nothing once it has stopped.
	errand Kind = "errand"
)

// State is how far a piece of work has got.
type State uint8

const (
	// Saving is work that the database has yet to answer for.
	Saving State = iota
	// Kept is work that the database has not taken, and that waits in the journal.
	Kept
	// AtRisk is work that neither has taken. It waits only in memory.
	AtRisk
	// Saved is final.
	Saved
	// Lost is final.
	Lost
)

// Final reports whether the state can no longer change.
func (s State) Final() bool { return s == Saved || s == Lost }

// Safe reports whether the work outlives this process.
func (s State) Safe() bool { return s == Saved || s == Kept }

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
	// wakers are woken at each change of state.
	wakers []*wake.Waker
	// recovered is true of work from the journal, whose owner is no longer there to be told.
	recovered bool

	// The saver's lock guards these. A newer setting can take the entry's place until it is being tried.
	entry  entry
	id     db.WorkID
	trying bool

	// keptAs is the ID that the journal last took it under. The journal's turn guards it.
	keptAs db.WorkID

	// Only the goroutine that saves uses these. It fills in each once.
	who   db.Identity
	row   *db.NewRun
	seats []db.NewSeat

	mu     sync.Mutex
	status Status
}

func newReceipt(owner Owner, w work) *Receipt {
	return &Receipt{Kind: w.kind(), Answered: make(chan struct{}), wakers: []*wake.Waker{owner.Waker},
		entry: entry{Owner: owner.Actor, At: time.Now(), Work: w}}
}

// Status returns the latest news. Work that has no receipt has none.
func (r *Receipt) Status() Status {
	if r == nil {
		return Status{}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.status
}

func (r *Receipt) final() bool { return r.Status().State.Final() }

// tell does nothing once the state is final.
func (r *Receipt) tell(status Status) {
	r.mu.Lock()
	before := r.status.State
	if !before.Final() {
		r.status = status
	}
	r.mu.Unlock()
	if before.Final() || before == status.State {
		return
	}
	if before == Saving {
		close(r.Answered)
	}
	for _, waker := range r.wakers {
		waker.Wake()
	}
}
