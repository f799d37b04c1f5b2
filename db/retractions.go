package db

import "time"

const (
	// RetractionDays is for how many days a retraction is redone if the database loses it.
	RetractionDays = 30
	// RetractionMemory is RetractionDays as a duration. Work that has waited longer cannot be checked against erasures.
	RetractionMemory = RetractionDays * 24 * time.Hour
	// retractionLifetime is a little longer, so that a node whose clock is behind does not take an expired row for a loss.
	retractionLifetime = RetractionMemory + time.Hour
)

// retractionKind is the command that made a retraction.
type retractionKind string

const (
	retractForget   retractionKind = "forget"
	retractWithdraw retractionKind = "withdraw"
	retractUnlink   retractionKind = "unlink"
	retractRevoke   retractionKind = "revoke"
)

// retraction is something taken back for good, which no restore may revive. It is about one player, run or key.
// The database and the journal each have a table of them, of the same shape.
type retraction struct {
	at        int64
	kind      retractionKind
	player    PlayerID
	run       RunID
	keyDigest string
}

const retractionFields = `at, kind, player_id, run_id, key_digest`

func (r *retraction) columns() []any { return []any{&r.at, &r.kind, &r.player, &r.run, &r.keyDigest} }

// retractionsSince lists the oldest first.
func (t txn) retractionsSince(at int64) ([]retraction, error) {
	return all(t, (*retraction).columns, `SELECT `+retractionFields+` FROM retractions WHERE at >= $1
		ORDER BY at, kind DESC`, at)
}

// insertRetraction does nothing if the retraction is already stored.
func (t txn) insertRetraction(r retraction) error {
	return t.exec(`INSERT INTO retractions (`+retractionFields+`) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
		r.at, r.kind, r.player, r.run, r.keyDigest)
}

func (t txn) hasRetraction(r retraction) (bool, error) {
	return one(t, single[bool], `SELECT EXISTS (SELECT 1 FROM retractions
		WHERE (`+retractionFields+`) = ($1, $2, $3, $4, $5))`, r.at, r.kind, r.player, r.run, r.keyDigest)
}

// wasWithdrawn goes by the retractions, so it also knows a run that a restore has taken away.
func (t txn) wasWithdrawn(id RunID) (bool, error) {
	return one(t, single[bool], `SELECT EXISTS (SELECT 1 FROM retractions WHERE kind = $1 AND run_id = $2)`,
		retractWithdraw, id)
}

// recordRetraction stores a retraction, and changes the version that nodes poll. Call it in the write that retracts.
func (t txn) recordRetraction(r retraction) error {
	if err := t.insertRetraction(r); err != nil {
		return err
	}
	return t.exec(`UPDATE arcade SET retractions_version = $1`, newVersion())
}

// redoReason is what the moderators' log says of a revoke that was done again.
const redoReason = "done again, as the database had gone back to before it"

// redo repeats a retraction that the database has lost. It touches only rows that existed at the retraction's time. Key
// is the stored key that has the retraction's digest, if any.
func (t txn) redo(r retraction, key Fingerprint) error {
	if err := t.recordRetraction(r); err != nil {
		return err
	}
	at := time.UnixMilli(r.at)
	const keyHolder = `SELECT player_id FROM player_keys WHERE added_at <= $1 AND fingerprint = $2`
	switch r.kind {
	case retractForget:
		return t.forEachPlayer(func(id PlayerID) error { return t.forget(id, at) },
			keyHolder+` UNION SELECT id FROM players WHERE created_at <= $1 AND id = $3 AND name IS NOT NULL`,
			r.at, key, r.player)
	case retractWithdraw:
		return t.forEachPlayer(func(id PlayerID) error { return t.withdraw(r.run, id, at) },
			`SELECT player_id FROM runs WHERE at <= $1 AND id = $2`, r.at, r.run)
	case retractUnlink:
		// The key is unlinked even if it is its player's only key in this backup, since it may have been stolen.
		return t.forEachPlayer(func(id PlayerID) error { return t.unlink(id, key, at) }, keyHolder, r.at, key)
	case retractRevoke:
		return t.forEachPlayer(func(id PlayerID) error {
			revoke := Act{At: at, Action: ActionRevoke, Player: id, Reason: redoReason}
			_, err := t.logAndApply([]step{{logged: revoke, applied: revoke}})
			return err
		}, `SELECT id FROM players WHERE created_at <= $1 AND id = $2 AND moderator`, r.at, r.player)
	}
	return nil
}

func (t txn) forEachPlayer(do func(PlayerID) error, query string, args ...any) error {
	players, err := all(t, single[PlayerID], query, args...)
	if err != nil {
		return err
	}
	for _, id := range players {
		if err := do(id); err != nil {
			return err
		}
	}
	return nil
}

// keysByDigest returns every stored key, as neither database can work out a digest in plain SQL.
func (t txn) keysByDigest() (map[string]Fingerprint, error) {
	keys, err := all(t, single[Fingerprint], `SELECT fingerprint FROM player_keys`)
	byDigest := make(map[string]Fingerprint, len(keys))
	for _, key := range keys {
		byDigest[key.digest()] = key
	}
	return byDigest, err
}
