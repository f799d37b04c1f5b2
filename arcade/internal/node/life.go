package node

import (
	"context"
	"errors"
	"fmt"
	"time"

	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
)

// Start saves what the last server left in the journal, registers this node, and begins to follow the database.
func (n *Node) Start(ctx context.Context) error {
	p := &poller{Node: n, erasuresSeen: time.Now(), savedUntil: time.Now()}
	if err := p.loadState(ctx); err != nil {
		return fmt.Errorf("cannot use the database: %w", err)
	}
	// A database that takes no writes, as on a full disk, keeps nobody out. Each poll tries again, and logs a failure.
	if err := p.replaceLastServer(ctx); errors.Is(err, db.ErrNewerFormat) {
		return fmt.Errorf("cannot use the database: %w", err)
	}
	ctx, n.stop = context.WithCancel(context.WithoutCancel(ctx))
	n.background.Go(func() { n.repeat(ctx, "the database", p.poll, n.pollNow) })
	n.background.Go(func() { n.repeat(ctx, "the upkeep", (&upkeep{Node: n}).round, n.upkeepNow) })
	peers := &exchange{Node: n, answered: p.seen.Probe}
	n.background.Go(func() { n.repeat(ctx, "the exchange with other nodes", peers.round, n.exchangeNow) })
	n.background.Go(func() { n.Saver.KeepSaving(ctx) })
	n.background.Go(func() { n.Keeper.KeepWriting(ctx) })
	return nil
}

func (n *Node) isServer() bool { return n.stop != nil }

// Hurry has work wait in the journal for the next start, rather than wait for the database.
func (n *Node) Hurry() { n.Saver.Hurry() }

// Stop saves what is waiting, and unregisters the node. It returns how much it left in the journal instead.
// If neither takes the work, it tries again until ctx ends.
func (n *Node) Stop(ctx context.Context) (left int, err error) {
	if n.Saver.DatabaseFailing() {
		n.Hurry()
	}
	n.stop()
	n.background.Wait()
	if left, err = n.Saver.Finish(ctx); err != nil || n.Saver.DatabaseFailing() {
		return left, err
	}
	// If this fails, the next start or probe finds the node gone.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), pollInterval)
	defer cancel()
	_ = n.db.RemoveNode(ctx, n.id)
	return left, nil
}

// repeat does a job at each pollInterval, or sooner if it is hurried, until ctx ends. It logs when the job begins to
// fail, and when it stops failing.
func (n *Node) repeat(ctx context.Context, name string, job func(context.Context) error, hurry wake.Signal) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	failing := false
	for {
		err := job(ctx)
		switch {
		case ctx.Err() != nil:
			return
		case err != nil && !failing:
			n.log.Error(name+" is failing", "error", err)
		case err == nil && failing:
			n.log.Info(name + " works again")
		}
		failing = err != nil
		select {
		case <-ticker.C:
		case <-hurry:
		case <-ctx.Done():
			return
		}
	}
}
