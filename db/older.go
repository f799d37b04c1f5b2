package db

import (
	"context"
	"errors"
	"slices"
	"time"
)

// A server answers a roll call within half a second, unless the database is slow.
const olderPatience, olderRetry = 5 * time.Second, 100 * time.Millisecond

// ErrOlderServer prevents an upgrade, as a server cannot save on a schema that it does not know.
var ErrOlderServer = errors.New("an older version is serving it, and could not save after an upgrade: " +
	"stop every older server first, or use their version of the program")

// rollCall is the servers that are registered, each with the last call that it answered.
type rollCall []Node

// registered works on every format.
func (t txn) registered() (rollCall, error) {
	return all(t, func(n *Node) []any { return []any{&n.ID, &n.Probe} }, `SELECT id, roll_call FROM nodes`)
}

// checkSilence fails if any server has answered or registered since.
func (before rollCall) checkSilence(t txn) error {
	now, err := t.registered()
	if slices.ContainsFunc(now, func(n Node) bool { return !slices.Contains(before, n) }) {
		return ErrOlderServer
	}
	return err
}

// callOlderServers gives the registered servers time to show that they run, as one that crashed stays registered.
// It returns them as they were before the call, and leaves the verdict to the upgrade, which holds the lock.
func (d *DB) callOlderServers(ctx context.Context) (rollCall, error) {
	before, err := snapshot(ctx, d, txn.registered)
	if err != nil || len(before) == 0 {
		return nil, err
	}
	if err := transact(ctx, d.writer, &d.dialect.writes, func(t txn) error { return t.exec(raiseProbe) }); err != nil {
		return nil, err
	}
	for limit := time.Now().Add(olderPatience); err == nil && time.Now().Before(limit); {
		time.Sleep(olderRetry)
		err = transact(ctx, d.readers, &d.dialect.reads, before.checkSilence)
	}
	if errors.Is(err, ErrOlderServer) { // or a newer one, which has upgraded meanwhile
		err = nil
	}
	return before, err
}
