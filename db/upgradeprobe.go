package db

import (
	"context"
	"errors"
	"slices"
	"time"
)

const (
	// probeTimeout is generous: a server answers a probe within half a second, unless the database is slow.
	probeTimeout  = 5 * time.Second
	probeInterval = 100 * time.Millisecond
)

// ErrOlderServer prevents an upgrade, as a server cannot save on a schema that it does not know.
var ErrOlderServer = errors.New("an older version is serving it, and could not save after an upgrade: " +
	"stop every older server first, or use their version of the program")

// registeredNodes lists the registered servers, each with the number of the last probe that it answered.
type registeredNodes []Node

// registered reads only columns that every format has, as it runs before an upgrade.
func (t txn) registered() (registeredNodes, error) {
	return all(t, func(n *Node) []any { return []any{&n.ID, &n.Probe} }, `SELECT id, roll_call FROM nodes`)
}

// checkNoneAnswered returns [ErrOlderServer] if any server has answered or registered since the list was read.
func (before registeredNodes) checkNoneAnswered(t txn) error {
	now, err := t.registered()
	if slices.ContainsFunc(now, func(n Node) bool { return !slices.Contains(before, n) }) {
		return ErrOlderServer
	}
	return err
}

// probeServers sends a probe and waits for an answer, since a server that crashed stays registered. It returns the
// servers as they were before the probe. The upgrade compares them again under its lock, and decides.
func (d *DB) probeServers(ctx context.Context) (registeredNodes, error) {
	before, err := snapshot(ctx, d, txn.registered)
	if err != nil || len(before) == 0 {
		return nil, err
	}
	if err := transact(ctx, d.writer, &d.dialect.writes, func(t txn) error { return t.exec(raiseProbe) }); err != nil {
		return nil, err
	}
	deadline := time.Now().Add(probeTimeout)
	for time.Now().Before(deadline) {
		time.Sleep(probeInterval)
		err := transact(ctx, d.readers, &d.dialect.reads, before.checkNoneAnswered)
		if errors.Is(err, ErrOlderServer) { // The answer may be from a newer server, which has upgraded meanwhile.
			break
		}
		if err != nil {
			return nil, err
		}
	}
	return before, nil
}
