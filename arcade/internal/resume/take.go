package resume

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

const (
	// A node hears of a request for a run within half a second. If it has not answered within handoverTimeout, it is taken
	// for dead.
	handoverTimeout = 5 * time.Second
	handoverPoll    = 50 * time.Millisecond
)

var (
	errJustResumed = refusal.New(refusal.Conflict, "your run has just been resumed in another window")
	errNotSavedYet = refusal.New(refusal.Unavailable, "your run is not saved yet, so it cannot be resumed").
			WithAdvice("try again in a moment")
	errSilentNode = refusal.New(refusal.Unavailable, "your run's server does not answer").
			WithAdvice("the run will be in your menu once that is back")
)

// Taken is a resumed run, which is already open in the window that took it.
type Taken struct {
	*OpenRun
	Token db.RunToken
	// Earlier is the stored run that this one continues, and Game is its state when it was cut.
	Earlier db.Run
	Game    *solo.Run
	// Contest is nil unless the run goes on in one.
	Contest *db.Contest
}

// Take gives a window its player's run. Any window that has the run open, on any node, gives it up first.
func (k *Keeper) Take(ctx context.Context, w Window, token db.RunToken) (Taken, error) {
	var taken Taken
	run, err := k.fetch(ctx, w.Key, token)
	if err == nil {
		taken, err = k.claim(ctx, w, run)
	}
	if errors.Is(err, db.ErrJustResumed) {
		return Taken{}, errJustResumed
	}
	return taken, err
}

// fetch returns a run as it is stored, once any window that had it has saved it.
func (k *Keeper) fetch(ctx context.Context, key db.Fingerprint, token db.RunToken) (db.Run, error) {
	k.saver.AwaitRuns(ctx)
	if k.saver.HasRun(token) {
		return db.Run{}, errNotSavedYet
	}
	lease, err := k.db.Lease(ctx, token)
	timedOut := false
	if err == nil {
		timedOut, err = k.requestHandover(ctx, lease)
	}
	if err != nil && !errors.Is(err, db.ErrNotFound) {
		return db.Run{}, err
	}
	// A new key gets its player when its first run is stored, so this must follow the handover.
	player, err := k.playerOf(ctx, key)
	if err != nil {
		return db.Run{}, err
	}
	run, err := k.storedRun(ctx, db.RunFilter{Player: player, Token: token})
	if err == nil && run.ID == 0 && lease.Continues != 0 {
		// The open run was never stored, so fall back on the run that it continued.
		run, err = k.storedRun(ctx, db.RunFilter{Player: player, ID: lease.Continues})
	}
	switch {
	case err != nil:
		return db.Run{}, err
	case run.ID != 0:
		return run, checkResumable(run, time.Now())
	case timedOut:
		return db.Run{}, errSilentNode
	}
	return db.Run{}, errNoRun
}

// requestHandover asks a lease's node to store the run, and waits for the lease to end. timedOut is true if the lease
// ended only after handoverTimeout, as it does when that node is dead.
func (k *Keeper) requestHandover(ctx context.Context, lease db.Lease) (timedOut bool, err error) {
	request, err := k.db.WantLease(ctx, lease.Token, time.Now())
	if err != nil {
		return false, err
	}
	deadline := time.Now().Add(handoverTimeout)
	for time.Now().Before(deadline) {
		time.Sleep(handoverPoll)
		if ended, err := k.hasEnded(ctx, lease); ended || err != nil {
			return false, err
		}
	}
	if lease.Node != k.node {
		if err := k.db.EndLeaseIfUnanswered(ctx, request); err != nil {
			return false, err
		}
	}
	ended, err := k.hasEnded(ctx, lease)
	if err == nil && !ended {
		// The node is alive. The run that it has yet to store may have crashed, so no earlier part may be resumed.
		return false, errNotSavedYet
	}
	return true, err
}

func (k *Keeper) hasEnded(ctx context.Context, lease db.Lease) (bool, error) {
	_, err := k.db.Lease(ctx, lease.Token)
	if errors.Is(err, db.ErrNotFound) {
		return true, nil
	}
	return false, err
}

// claim replays a stored run, and takes a lease on the new run that continues it.
func (k *Keeper) claim(ctx context.Context, w Window, stored db.Run) (Taken, error) {
	taken := Taken{Token: db.RunToken(rand.Text()), Earlier: stored}
	recording, err := k.db.Recording(ctx, stored.ID)
	if err != nil {
		return Taken{}, err
	}
	result, err := solo.Decode(recording.Record, recording.Evidence)
	if err == nil {
		taken.Game, err = solo.Continue(result, stored.At)
	}
	if err != nil {
		return Taken{}, refusal.New(refusal.Internal, "run %d cannot be resumed: %v", stored.ID, err)
	}
	taken.Contest, err = k.runningContest(ctx, stored.Contest)
	if err != nil {
		return Taken{}, err
	}
	now := time.Now()
	lease := k.newLease(w, taken.Token)
	lease.Continues = stored.ID
	lease.State = db.LeaseOffered
	lease.At = now
	lease.Until = KeptUntil(stored.Mode, stored.Day, now)
	// The write is not cancelled with ctx, or a claim could be made without this node knowing of it.
	if err := k.db.ClaimRun(context.WithoutCancel(ctx), lease); err != nil {
		return Taken{}, err
	}
	taken.OpenRun = k.add(&OpenRun{keeper: k, window: w, lease: lease, leased: true})
	return taken, nil
}

// runningContest returns nil for a contest that is over, whose run then goes on as an ordinary one.
func (k *Keeper) runningContest(ctx context.Context, id db.ContestID) (*db.Contest, error) {
	if id == 0 {
		return nil, nil
	}
	contests, err := k.db.Contests(ctx, db.ContestFilter{ID: id})
	if len(contests) == 0 || contests[0].StateAt(time.Now()) != db.Running {
		return nil, err
	}
	return &contests[0], err
}
