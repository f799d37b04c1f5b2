package journal

import (
	"sync"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
)

// Owner is whose work it is. Waker is woken whenever the work's state changes.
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
	// A task is a write for the node's own use, such as a lease. It means nothing once the node has stopped, so it is
	// never journalled.
	task Kind = "task"
)

// State is how far a piece of work has got.
type State uint8

const (
	// Saving means that the database has not answered yet.
	Saving State = iota
	// Kept means that the database is failing, and the work waits in the journal.
	Kept
	// AtRisk means that both the database and the journal are failing, so the work waits only in memory.
	AtRisk
	// Saved means that the database has the work.
	Saved
	// Lost means that the work was refused, and will not be tried again.
	Lost
)

// Final reports whether the state can no longer change.
func (s State) Final() bool { return s == Saved || s == Lost }

// Safe reports whether the work outlives this process.
func (s State) Safe() bool { return s == Saved || s == Kept }

// Status is what to tell the owner.
type Status struct {
	State State
	// Saved is filled in for a saved run.
	db.Saved
	// Match is filled in for a saved match.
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
	// recovered marks work that an earlier server left in the journal. Its owner is not there to be told of it.
	recovered bool

	// Saver.mu guards entry, id and trying. A newer setting may replace the entry, except while trying is set.
	entry  entry
	id     db.WorkID
	trying bool

	// journalledAs is the id that the work had when the journal last took it. Saver.journalLock guards it.
	journalledAs db.WorkID

	// who, row and seats are kept from one try to the next. Only the goroutine that saves uses them.
	who   db.Identity
	row   *db.NewRun
	seats []db.NewSeat

	mu     sync.Mutex
	status Status
}

func newReceipt(owner Owner, w work) *Receipt {
	return &Receipt{
		Kind:     w.kind(),
		Answered: make(chan struct{}),
		wakers:   []*wake.Waker{owner.Waker},
		entry:    entry{Owner: owner.Actor, At: time.Now(), Work: w},
	}
}

// Status returns the latest status. A nil receipt has the zero one.
func (r *Receipt) Status() Status {
	if r == nil {
		return Status{}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.status
}

func (r *Receipt) final() bool { return r.Status().State.Final() }

// setStatus wakes the owners if the state changes. It does nothing once the state is final.
func (r *Receipt) setStatus(status Status) {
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
