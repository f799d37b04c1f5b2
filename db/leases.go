package db

import (
	"context"
	"errors"
	"time"
)

// LeaseState is how far an unfinished run is on its way to another window. Package resume says what leads to each.
type LeaseState string

// The states of a lease. An ended lease stays for a while, so that every node's poll sees it.
const (
	LeasePlaying LeaseState = "playing"
	LeaseOffered LeaseState = "offered"
	LeaseWanted  LeaseState = "wanted"
	LeaseLeaving LeaseState = "leaving"
	LeaseEnded   LeaseState = "ended"
)

// Lease says which node has an unfinished run.
type Lease struct {
	// Token is the token that the run will be stored with.
	Token RunToken
	Node  NodeID
	// Key and Since are as in [Identity]. Since is not stored.
	Key   Fingerprint
	Since time.Time
	// Continues is the stored run that this one was resumed from, if any.
	Continues RunID
	State     LeaseState
	// Until is when the run could no longer be resumed.
	At, Until time.Time
}

const (
	thisRevision = `(SELECT revision FROM arcade)`
	isUnfinished = `state <> 'ended'`
	selectLease  = `SELECT token, node, fingerprint, continues, state, at, until FROM leases`

	// resumeGrace is how long a resumed run stays in its window, so that two windows that ask together do not pass it on
	// from one to the other.
	resumeGrace = 5 * time.Second
	// endedLeaseLifetime is far longer than any node takes to notice that a lease has ended.
	endedLeaseLifetime = time.Hour
)

func leaseColumns(l *Lease) []any {
	return []any{&l.Token, &l.Node, &l.Key, &l.Continues, &l.State, instant{&l.At}, instant{&l.Until}}
}

// ErrJustResumed means that another window got there first.
var ErrJustResumed = errors.New("the run has just been resumed")

// PutLeases stores new leases. It replaces a stored lease only if that is [LeasePlaying], or another node has mistaken
// it for its own. It skips a lease whose run has been stored meanwhile, or whose player has been forgotten.
func (d *DB) PutLeases(ctx context.Context, leases []Lease) error {
	return d.writeConcurrently(ctx, func(t txn) error { return t.putLeases(leases) })
}

func (t txn) putLeases(leases []Lease) error {
	type row struct {
		Lease
		Digest string
		// These are the lease's times as they are stored.
		Since, At, Until int64
	}
	rows := make([]row, len(leases))
	for i, l := range leases {
		rows[i] = row{l, l.Key.digest(), millis(l.Since), millis(l.At), millis(l.Until)}
	}
	// A resumed run belongs to the player who began it, even if the key has been unlinked since.
	player := `COALESCE((SELECT player_id FROM runs WHERE runs.id = ` + numberIn("Continues") + `),
		(SELECT player_id FROM player_keys WHERE fingerprint = ` + textIn("Key") + `))`
	return t.exec(`INSERT INTO leases (token, node, fingerprint, player_id, continues, state, at, until, revision)
		SELECT `+textIn("Token")+`, `+textIn("Node")+`, `+textIn("Key")+`, `+player+`, `+numberIn("Continues")+`,
		`+textIn("State")+`, `+numberIn("At")+`, `+numberIn("Until")+`, `+t.revision()+fromRows+`
		AND NOT EXISTS (SELECT 1 FROM runs WHERE token = `+textIn("Token")+`)
		AND NOT `+wasForgotten(textIn("Digest"), numberIn("Since"))+`
		ON CONFLICT (token) DO UPDATE SET node = excluded.node, state = excluded.state, at = excluded.at,
		until = excluded.until, revision = excluded.revision
		WHERE leases.state = 'playing' OR leases.node <> excluded.node`, rowsOf(rows))
}

// ClaimRun stores a lease that continues a stored run. It returns [ErrJustResumed] if the run is already continued.
func (d *DB) ClaimRun(ctx context.Context, l Lease) error {
	return d.write(ctx, func(t txn) error {
		taken, err := one(t, single[bool], `SELECT EXISTS (SELECT 1 FROM run_parts WHERE continues = $1)
			OR EXISTS (SELECT 1 FROM leases WHERE continues = $1 AND `+isUnfinished+`)`, l.Continues)
		if err != nil {
			return err
		}
		if taken {
			return ErrJustResumed
		}
		return t.putLeases([]Lease{l})
	})
}

// LeasesOf lists the unfinished leases of a key, and of its player if it has one, latest first.
func (d *DB) LeasesOf(ctx context.Context, key Fingerprint, id PlayerID, now time.Time) ([]Lease, error) {
	return read(ctx, d, func(t txn) ([]Lease, error) {
		return all(t, leaseColumns, selectLease+` WHERE (fingerprint = $1 OR player_id = $2) AND until > $3
			AND `+isUnfinished+` ORDER BY at DESC`, key, id, millis(now))
	})
}

// Lease returns a run's lease, or [ErrNotFound] once the lease has ended.
func (d *DB) Lease(ctx context.Context, token RunToken) (l Lease, err error) {
	err = d.readRow(ctx, leaseColumns(&l), selectLease+` WHERE token = $1 AND `+isUnfinished, token)
	return l, err
}

// LeaseRequest is a request for a run that its node has yet to answer.
type LeaseRequest struct {
	token    RunToken
	revision int64
}

// WantLease asks a run's node to cut and save it, or joins a request that is waiting.
func (d *DB) WantLease(ctx context.Context, token RunToken, now time.Time) (LeaseRequest, error) {
	request := LeaseRequest{token: token}
	err := d.write(ctx, func(t txn) error {
		justResumed, err := one(t, single[bool], `SELECT continues <> 0 AND at > $2 FROM leases
			WHERE token = $1 AND `+isUnfinished, token, millis(now.Add(-resumeGrace)))
		if err != nil {
			return unlessNotFound(err)
		}
		if justResumed {
			return ErrJustResumed
		}
		request.revision, err = one(t, single[int64], `UPDATE leases SET state = 'wanted',
			revision = CASE WHEN state = 'wanted' THEN revision ELSE `+thisRevision+` END
			WHERE token = $1 RETURNING revision`, token)
		return err
	})
	return request, err
}

// AnswerLease says that a wanted run is on its way to the database.
func (d *DB) AnswerLease(ctx context.Context, token RunToken) error {
	return d.write(ctx, func(t txn) error {
		return t.exec(`UPDATE leases SET state = 'leaving' WHERE token = $1 AND state = 'wanted'`, token)
	})
}

const setEnded = `UPDATE leases SET state = 'ended', revision = ` + thisRevision

// EndLeaseIfUnanswered gives up on a node that has been silent since the request.
func (d *DB) EndLeaseIfUnanswered(ctx context.Context, request LeaseRequest) error {
	return d.write(ctx, func(t txn) error {
		return t.exec(setEnded+` WHERE token = $1 AND state = 'wanted' AND revision = $2`, request.token, request.revision)
	})
}

// EndLease ends the lease of a node's run that will never be stored.
func (d *DB) EndLease(ctx context.Context, node NodeID, token RunToken) error {
	return d.write(ctx, func(t txn) error { return t.exec(setEnded+` WHERE token = $1 AND node = $2`, token, node) })
}

// endLeaseOf deletes the lease of a run that has just been stored. If the run was or will be on offer in menus, it
// leaves an ended lease in its place.
func (t txn) endLeaseOf(player PlayerID, run NewRun) error {
	was, err := one(t, single[LeaseState], `DELETE FROM leases WHERE token = $1 RETURNING state`, run.Token)
	if unlessNotFound(err) != nil {
		return err
	}
	wasOffered := was != "" && was != LeasePlaying
	if !wasOffered && run.Cut != CutKept {
		return nil
	}
	return t.insertEndedLease(player, run)
}

// insertEndedLease makes every node refresh the runs that its menus offer to a player, as nodes poll for changed
// leases.
func (t txn) insertEndedLease(player PlayerID, run NewRun) error {
	return t.exec(`INSERT INTO leases (token, node, fingerprint, player_id, continues, state, at, until, revision)
		VALUES ($1, '', '', $2, 0, 'ended', $3, $4, `+t.revision()+`)`,
		run.Token, player, millis(run.At), millis(run.At.Add(endedLeaseLifetime)))
}

// LeaseChanges are the changed leases that menus offer, or have offered.
type LeaseChanges struct {
	Leases []Lease
	// Keys are all the keys of those leases' players.
	Keys []Fingerprint
}

// LeasesSince returns the leases that have changed after a revision.
func (d *DB) LeasesSince(ctx context.Context, revision int64) (LeaseChanges, error) {
	const changed = ` WHERE revision > $1 AND state <> 'playing'`
	return read(ctx, d, func(t txn) (changes LeaseChanges, err error) {
		changes.Leases, err = all(t, leaseColumns, selectLease+changed, revision)
		if err != nil || len(changes.Leases) == 0 {
			return changes, err
		}
		changes.Keys, err = all(t, single[Fingerprint], `SELECT fingerprint FROM leases`+changed+` AND fingerprint <> ''
			UNION SELECT fingerprint FROM player_keys WHERE player_id IN (SELECT player_id FROM leases`+changed+`)`, revision)
		return changes, err
	})
}
