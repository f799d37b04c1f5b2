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

const keptListed = 50

var errNoRun = refusal.New(refusal.NotFound, "you have no run to resume").WithAdvice("`play` starts one")

// Offer is a run that a player could resume.
type Offer struct {
	Token db.RunToken
	// Elsewhere is set for a run that is open in another window. The rest is not known then.
	Elsewhere bool
	Mode      engine.Mode
	Score     int
}

// Offer returns what a menu should put first, or nil. The ID is 0 for a key that has no player.
func (k *Keeper) Offer(ctx context.Context, key db.Fingerprint, player db.PlayerID) (*Offer, error) {
	return k.latest(ctx, key, player, func(l db.Lease) bool { return l.State != db.LeasePlaying })
}

// latest returns the player's latest stored run that waits, or an open one that counts and is no older, or nil.
func (k *Keeper) latest(
	ctx context.Context, key db.Fingerprint, player db.PlayerID, counts func(db.Lease) bool,
) (*Offer, error) {
	now := time.Now()
	// A run goes from its lease to the stored ones, so in this order none slips between them.
	leases, err := k.db.LeasesOf(ctx, key, player, now)
	if err != nil {
		return nil, err
	}
	var kept []db.Run
	if player != 0 {
		kept, err = k.db.Runs(ctx, db.RunFilter{Player: player, KeptSince: db.DayOf(now) - 1, Limit: keptListed})
	}
	open := slices.IndexFunc(leases, counts)
	stored := slices.IndexFunc(kept, func(run db.Run) bool { return Waits(run, now) })
	switch {
	case err != nil:
		return nil, err
	case open >= 0 && (stored < 0 || !leases[open].At.Before(kept[stored].At)):
		return &Offer{Token: leases[open].Token, Elsewhere: true}, nil
	case stored >= 0:
		return &Offer{Token: kept[stored].Token, Mode: kept[stored].Mode, Score: kept[stored].Score}, nil
	}
	return nil, nil
}

// Find returns the token to [Keeper.Take] for a key's run with that ID, or for 0 their latest, even if that is in play.
// An ID that is not theirs is [db.ErrNotFound]. Otherwise it says why there is none.
func (k *Keeper) Find(ctx context.Context, key db.Fingerprint, id db.RunID) (db.RunToken, error) {
	k.saver.AwaitRuns(ctx) // theirs may have been cut a moment ago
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
	if err := whyNot(run, time.Now()); err != nil {
		return "", err
	}
	return cmp.Or(run.Claim, run.Token), nil
}

// playerOf returns 0 for a key that has none.
func (k *Keeper) playerOf(ctx context.Context, key db.Fingerprint) (db.PlayerID, error) {
	players, err := k.db.Players(ctx, db.PlayerFilter{Key: key})
	if len(players) == 0 {
		return 0, err
	}
	return players[0].ID, err
}

// storedRun returns the latest of the filter's player, or one without an ID.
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
