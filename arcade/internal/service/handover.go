package service

import (
	"context"
	"errors"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/db"
)

// A node hands a run over within a poll. One that is known to hold it gets longer, in case it is busy.
const (
	guessWait  = 2*pollInterval + 200*time.Millisecond
	recallWait = 5 * time.Second
)

// recallLatest has the player's latest run saved, if a window still has it. A new key has an ID by then.
func (s *Service) recallLatest(ctx context.Context, actor identity.Actor, id db.PlayerID) (db.PlayerID, error) {
	run, lease, noRun := s.latestUnfinished(ctx, id)
	keys, noKeys := s.db.Keys(ctx, id)
	others, noNodes := s.otherNodes(ctx)
	wait := guessWait
	switch err := errors.Join(noRun, noKeys, noNodes); {
	case err != nil:
		return id, err
	case lease.Token != "":
		return id, s.recall(ctx, id, lease.Token, recallWait)
	case s.Roster.Holder(append(fingerprints(keys), actor.Key)...) != nil:
		wait = recallWait
	case run.ID != 0 || len(others) == 0:
		return id, nil
	}
	// A run that has not yet paused or stalled has no lease.
	who, err := s.enrolling(ctx, actor)
	if err != nil {
		return id, err
	}
	player, err := s.db.Enrol(ctx, who)
	if err != nil {
		return id, err
	}
	if err := s.recall(ctx, player.ID, db.AnyRunOf(player.ID), wait); err != nil {
		return player.ID, err
	}
	if _, lease, err = s.latestUnfinished(ctx, player.ID); err == nil && lease.Token != "" { // it stalled just then
		err = s.recall(ctx, player.ID, lease.Token, recallWait)
	}
	return player.ID, err
}

// recall has a run cut and saved. If no node answers, its window is taken to have gone with its node.
func (s *Service) recall(ctx context.Context, id db.PlayerID, token string, wait time.Duration) error {
	ctx = context.WithoutCancel(ctx) // a request must not be left standing
	if err := s.db.RecallRun(ctx, id, token, time.Now()); err != nil {
		return err
	}
	s.pollNow.Send()
	for deadline := time.Now().Add(wait); time.Now().Before(deadline); {
		time.Sleep(rollCallCheck)
		if over, err := s.db.Recalled(ctx, token); over || err != nil {
			return err
		}
	}
	return s.db.VoidLease(ctx, token)
}

// followLeases gives up the runs that are wanted elsewhere, and renews the offers in menus.
func (p *poller) followLeases(ctx context.Context) error {
	changes, err := p.db.LeasesSince(ctx, p.pulse.Revision)
	if len(changes) == 0 {
		return err
	}
	lost, asked := map[string]bool{}, map[db.PlayerID][]db.Fingerprint{}
	for _, c := range changes {
		if c.State == db.LeaseWanted && c.Token == db.AnyRunOf(c.Player) {
			asked[c.Player] = append(asked[c.Player], c.Key)
		}
		lost[c.Token] = c.State == db.LeaseWanted || c.State == db.LeaseVoid
	}
	for _, keys := range asked {
		if v := p.Roster.Holder(keys...); v != nil {
			v.Eject(presence.ErrTakenOver)
		}
	}
	for _, v := range p.Roster.Visits() {
		if lost[v.HeldToken()] {
			v.Eject(presence.ErrTakenOver)
		}
	}
	p.refreshVisits(ctx, convert(changes, func(c db.LeaseChange) db.Fingerprint { return c.Key })...)
	return nil
}
