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
	// A node hears of a request within half a second. One that has not answered in recallWait is taken for dead.
	recallWait  = 5 * time.Second
	recallCheck = 50 * time.Millisecond
)

var (
	errJustResumed = refusal.New(refusal.Conflict, "your run has just been resumed in another window")
	errNotSavedYet = refusal.New(refusal.Unavailable, "your run is not saved yet, so it cannot be resumed").
			WithAdvice("try again in a moment")
	errSilentNode = refusal.New(refusal.Unavailable, "your run's server does not answer").
			WithAdvice("the run will be in your menu once that is back")
)

// Taken is a run that one window may go on with. It is open from the start.
type Taken struct {
	*Open
	Token db.RunToken
	// Earlier is the stored run that it continues, and Game is as that was cut.
	Earlier db.Run
	Game    *solo.Run
	// Contest is nil unless the run goes on in one.
	Contest *db.Contest
}

// Take gives a window its player's run. If that is open in another, on any node, that one gives it up.
func (k *Keeper) Take(ctx context.Context, w Window, token db.RunToken) (Taken, error) {
	var taken Taken
	run, err := k.fetch(ctx, w.Key, token)
	if err == nil {
		taken, err = k.claim(ctx, w, run)
	}
	if errors.Is(err, db.ErrJustResumed) {
		err = errJustResumed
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
		timedOut, err = k.recall(ctx, lease)
	}
	if err != nil && !errors.Is(err, db.ErrNotFound) {
		return db.Run{}, err
	}
	player, err := k.playerOf(ctx, key) // a new key has one only now
	if err != nil {
		return db.Run{}, err
	}
	run, err := k.storedRun(ctx, db.RunFilter{Player: player, Token: token})
	if err == nil && run.ID == 0 && lease.Continues != 0 { // what is left is the run as it was last saved
		run, err = k.storedRun(ctx, db.RunFilter{Player: player, ID: lease.Continues})
	}
	switch {
	case err != nil:
		return db.Run{}, err
	case run.ID != 0:
		return run, whyNot(run, time.Now())
	case timedOut:
		return db.Run{}, errSilentNode
	}
	return db.Run{}, errNoRun
}

// recall returns once the lease has ended, and reports whether that was only after the wait for its node had run out.
func (k *Keeper) recall(ctx context.Context, lease db.Lease) (timedOut bool, err error) {
	request, err := k.db.WantLease(ctx, lease.Token, time.Now())
	if err != nil {
		return false, err
	}
	for deadline := time.Now().Add(recallWait); time.Now().Before(deadline); {
		time.Sleep(recallCheck)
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
	if err == nil && !ended { // its node is there, and what it has may be a crash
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
	if taken.Contest, err = k.runningContest(ctx, stored.Contest); err != nil {
		return Taken{}, err
	}
	now := time.Now()
	lease := k.newLease(w, taken.Token)
	lease.Continues, lease.State = stored.ID, db.LeaseOffered
	lease.At, lease.Until = now, KeptUntil(stored.Mode, stored.Day, now)
	// If the window leaves now, this must still learn whether the claim was made.
	if err := k.db.ClaimRun(context.WithoutCancel(ctx), lease); err != nil {
		return Taken{}, err
	}
	taken.Open = k.add(&Open{keeper: k, window: w, lease: lease, leased: true})
	return taken, nil
}

// runningContest is nil for one that is over, as its run goes on as an ordinary one.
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
