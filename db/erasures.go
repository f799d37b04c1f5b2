package db

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"time"
)

// ErrForgotten means that the key's player was erased after its [Identity.Since].
var ErrForgotten = errors.New("the player asked to be forgotten")

func (f Fingerprint) digest() string {
	sum := sha256.Sum256([]byte(f))
	return hex.EncodeToString(sum[:])
}

// recordErasure records retractions for a player and their keys. It includes the players who were merged into them, as
// a backup may be from before the merge.
func (t txn) recordErasure(id PlayerID, now time.Time) error {
	err := t.forEachPlayer(func(id PlayerID) error {
		return t.recordRetraction(retraction{kind: retractForget, at: millis(now), player: id})
	}, `SELECT id FROM players WHERE id = $1 OR merged_into = $1`, id)
	if err != nil {
		return err
	}
	keys, err := t.keys(id)
	if err != nil {
		return err
	}
	for _, key := range keys {
		if err := t.recordErasedKey(key.Fingerprint, now); err != nil {
			return err
		}
	}
	return nil
}

func (t txn) recordErasedKey(key Fingerprint, now time.Time) error {
	if err := t.exec(`DELETE FROM leases WHERE fingerprint = $1`, key); err != nil {
		return err
	}
	return t.recordRetraction(retraction{kind: retractForget, at: millis(now), keyDigest: key.digest()})
}

// ForgetKey is [DB.Forget] for a key that may have no player yet. Saves that are still queued for the key then fail.
func (d *DB) ForgetKey(ctx context.Context, key Fingerprint, now time.Time) error {
	var owners []PlayerID
	err := d.write(ctx, func(t txn) (err error) {
		owners, err = all(t, single[PlayerID], `SELECT player_id FROM player_keys WHERE fingerprint = $1`, key)
		if err != nil {
			return err
		}
		return t.recordErasedKey(key, now)
	})
	if err != nil || len(owners) == 0 {
		return err
	}
	return d.Forget(ctx, owners[0], now)
}

// wasForgotten is an SQL condition: the key with that digest was erased after that time.
func wasForgotten(digest, after string) string {
	return `EXISTS (SELECT 1 FROM retractions WHERE key_digest = ` + digest + ` AND at > ` + after + `
		AND kind = 'forget')`
}

func (t txn) checkNotForgotten(who Identity) error {
	if who.Since.IsZero() {
		return nil
	}
	forgotten, err := one(t, single[bool], `SELECT `+wasForgotten("$1", "$2"), who.Key.digest(), millis(who.Since))
	if forgotten {
		return ErrForgotten
	}
	return err
}

func (d *DB) digestsErased(ctx context.Context, after time.Time) ([]string, error) {
	return read(ctx, d, func(t txn) ([]string, error) {
		return all(t, single[string], `SELECT key_digest FROM retractions WHERE at > $1 AND kind = 'forget'`, millis(after))
	})
}

// ForgottenAmong returns those of the keys whose players were erased after a time.
func (d *DB) ForgottenAmong(ctx context.Context, keys []Fingerprint, after time.Time) ([]Fingerprint, error) {
	digests, err := d.digestsErased(ctx, after)
	if err != nil || len(digests) == 0 {
		return nil, err
	}
	erased := map[string]bool{}
	for _, digest := range digests {
		erased[digest] = true
	}
	return slices.DeleteFunc(slices.Clone(keys), func(key Fingerprint) bool { return !erased[key.digest()] }), nil
}

// FinishErasures empties SQLite's WAL if anyone was erased after a time. A server does this for local commands, which
// exit without emptying the WAL when a backup blocks the checkpoint.
func (d *DB) FinishErasures(ctx context.Context, after time.Time) error {
	digests, err := d.digestsErased(ctx, after)
	if len(digests) > 0 {
		d.emptyWAL()
	}
	return err
}
