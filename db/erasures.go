package db

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"time"
)

// erasureLifetime is how long an erasure is remembered: far longer than a save waits.
const erasureLifetime = 7 * 24 * time.Hour

// ErrForgotten means that the key's player was erased after its [Identity.Since].
var ErrForgotten = errors.New("the player asked to be forgotten")

func (f Fingerprint) digest() string {
	sum := sha256.Sum256([]byte(f))
	return hex.EncodeToString(sum[:])
}

func (t txn) recordErasure(id PlayerID, now time.Time) error {
	keys, err := all(t, single[Fingerprint], `SELECT fingerprint FROM player_keys WHERE player_id = $1`, id)
	for _, key := range keys {
		if err == nil {
			err = t.recordErasedKey(key, now)
		}
	}
	return err
}

func (t txn) recordErasedKey(key Fingerprint, now time.Time) error {
	return t.exec(`INSERT INTO erasures (key_digest, at) VALUES ($1, $2)
		ON CONFLICT (key_digest) DO UPDATE SET at = $2`, key.digest(), millis(now))
}

// ForgetKey is [DB.Forget] for a key that may have no player yet, but work on its way here.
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

func (t txn) checkNotForgotten(who Identity) error {
	if who.Since.IsZero() {
		return nil
	}
	erasures, err := one(t, single[int],
		`SELECT COUNT(*) FROM erasures WHERE key_digest = $1 AND at > $2`, who.Key.digest(), millis(who.Since))
	if erasures > 0 {
		return ErrForgotten
	}
	return err
}

// ForgottenAmong returns those of the keys whose players were erased after a time.
func (d *DB) ForgottenAmong(ctx context.Context, keys []Fingerprint, after time.Time) ([]Fingerprint, error) {
	digests, err := read(ctx, d, func(t txn) ([]string, error) {
		return all(t, single[string], `SELECT key_digest FROM erasures WHERE at > $1`, millis(after))
	})
	if len(digests) == 0 {
		return nil, err
	}
	erased := map[string]bool{}
	for _, digest := range digests {
		erased[digest] = true
	}
	return slices.DeleteFunc(slices.Clone(keys), func(key Fingerprint) bool { return !erased[key.digest()] }), nil
}
