package resume

import (
	"cmp"
	"context"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

const maxCutRunsRead = 50

var errNoRun = refusal.New(refusal.NotFound, "you have no run to resume").WithAdvice("`play` starts one")

// Offer is a run that a player could resume.
type Offer struct {
	Token db.RunToken
	// Elsewhere is set for a run that is open in another window. Mode and Score are then unknown.
	Elsewhere bool
	Mode      engine.Mode
	Score     int
}

// Offer returns the run that a menu should offer to resume, or nil. player is 0 for a key that has no player.
func (k *Keeper) Offer(ctx context.Context, key db.Fingerprint, player db.PlayerID) (*Offer, error) {
	return k.latest(ctx, key, player, func(l db.Lease) bool { return l.State != db.LeasePlaying })
}

// latest returns the newest of the player's resumable stored runs and of the open runs whose lease is accepted, or
// nil. An open run wins a tie.
func (k *Keeper) latest(
	ctx context.Context, key db.Fingerprint, player db.PlayerID, accept func(db.Lease) bool,
) (*Offer, error) {
	now := time.Now()
	// Storing a run ends its lease, so reading the leases first cannot miss a run that is stored in between.
	leases, err := k.db.LeasesOf(ctx, key, player, now)
	if err != nil {
		return nil, err
	}
	var cut []db.Run
	if player != 0 {
		cut, err = k.db.Runs(ctx, db.RunFilter{Player: player, KeptSince: db.DayOf(now) - 1, Limit: maxCutRunsRead})
		if err != nil {
			return nil, err
		}
	}
	open := slices.IndexFunc(leases, accept)
	stored := slices.IndexFunc(cut, func(run db.Run) bool { return Resumable(run, now) })
	switch {
	case open >= 0 && (stored < 0 || !leases[open].At.Before(cut[stored].At)):
		return &Offer{Token: leases[open].Token, Elsewhere: true}, nil
	case stored >= 0:
		return &Offer{Token: cut[stored].Token, Mode: cut[stored].Mode, Score: cut[stored].Score}, nil
	}
	return nil, nil
}

// Find returns the token to pass to [Keeper.Take] for the key's run with that ID. An ID of 0 means their latest run,
// even if it is being played. The error is [db.ErrNotFound] for an ID that is not theirs, or says why the run cannot be
// resumed.
func (k *Keeper) Find(ctx context.Context, key db.Fingerprint, id db.RunID) (db.RunToken, error) {
	k.saver.AwaitRuns(ctx) // Their run may have been cut a moment ago.
	player, err := k.playerOf(ctx, key)
	if err != nil {
		return "", err
	}
	if id == 0 {
		offer, err := k.latest(ctx, key, player, func(db.Lease) bool { return true })
		if err != nil {
			return "", err
		}
		if offer != nil {
			return offer.Token, nil
		}
	}
	run, err := k.storedRun(ctx, db.RunFilter{ID: id, Player: player})
	switch {
	case err != nil:
		return "", err
	case run.ID == 0 && id == 0:
		return "", errNoRun
	case run.ID == 0:
		return "", db.ErrNotFound
	}
	if err := checkResumable(run, time.Now()); err != nil {
		return "", err
	}
	return cmp.Or(run.Claim, run.Token), nil
}

// playerOf returns 0 for a key that has no player.
func (k *Keeper) playerOf(ctx context.Context, key db.Fingerprint) (db.PlayerID, error) {
	players, err := k.db.Players(ctx, db.PlayerFilter{Key: key})
	if len(players) == 0 {
		return 0, err
	}
	return players[0].ID, err
}

// storedRun returns the latest run of the filter's player that matches, or the zero run if there is none.
func (k *Keeper) storedRun(ctx context.Context, want db.RunFilter) (db.Run, error) {
	if want.Player == 0 {
		return db.Run{}, nil
	}
	want.Limit = 1
	runs, err := k.db.Runs(ctx, want)
	if len(runs) == 0 {
		return db.Run{}, err
	}
	return runs[0], err
}
