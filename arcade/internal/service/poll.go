package service

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

const (
	pollInterval = 500 * time.Millisecond
	pollTimeout  = 10 * time.Second
	// Each bulletin redraws every open menu, so they are kept apart.
	bulletinInterval = 2 * time.Second
	expireInterval   = time.Hour
	latestRecords    = 3
	// clockSlack is how far behind another node's clock, or its commit, may be.
	clockSlack = time.Minute
)

// poller follows the database, which is how a server learns what the local
// program and other nodes have done.
type poller struct {
	*Service
	pulse                    db.Pulse
	logSeen                  db.LogID
	erasuresSeen             time.Time
	nextBulletin, nextExpiry time.Time
	// resultsSeen are the contests whose result this node has tried to claim.
	resultsSeen map[db.ContestID]bool
}

// Start registers this node, and begins to save runs and follow the database.
func (s *Service) Start(ctx context.Context) error {
	p := &poller{Service: s, erasuresSeen: time.Now(), resultsSeen: map[db.ContestID]bool{}}
	latest, err := s.db.Log(ctx, db.LogFilter{Limit: 1})
	if len(latest) > 0 {
		p.logSeen = latest[0].ID
	}
	if err = errors.Join(err, s.loadBlocks(ctx), s.loadSettings(ctx)); err == nil {
		p.pulse, err = s.db.Pulse(ctx)
	}
	if err == nil {
		err = s.db.PutNode(ctx, db.Node{ID: s.node})
	}
	if err != nil {
		return fmt.Errorf("cannot use the database: %w", err)
	}
	ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	s.background.Go(func() { p.run(ctx) })
	s.background.Go(func() { s.saver.KeepSaving(ctx) })
	return nil
}

// Stop saves what is waiting, trying again until ctx ends, and unregisters the node.
func (s *Service) Stop(ctx context.Context) error {
	s.stop()
	s.background.Wait()
	if err := s.saver.Finish(ctx); err != nil {
		return err
	}
	// If this fails, the next roll call finds the node gone.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lookupTimeout)
	defer cancel()
	_ = s.db.RemoveNode(ctx, s.node)
	return nil
}

func (p *poller) run(ctx context.Context) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for failing := false; ; {
		err := p.poll(ctx)
		if failing != (err != nil) && ctx.Err() == nil {
			if failing = !failing; failing {
				p.log.Error("the database is failing", "error", err)
			} else {
				p.log.Info("the database works again")
			}
		}
		select {
		case <-ticker.C:
		case <-p.pollNow:
		case <-ctx.Done():
			return
		}
	}
}

func (p *poller) poll(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, pollTimeout)
	defer cancel()
	pulse, err := p.db.Pulse(ctx)
	if err != nil {
		return err
	}
	if pulse.Revision != p.pulse.Revision {
		if err := errors.Join(p.followLog(ctx), p.followErasures(ctx), p.followLeases(ctx)); err != nil {
			return err
		}
		p.pulse.Revision = pulse.Revision
	}
	for _, v := range p.Roster.Visits() {
		if v.Unchecked.Load() || v.Self().OutOfDate() {
			p.check(ctx, v)
		}
	}
	now := time.Now()
	if !now.Before(p.nextBulletin) {
		if err := errors.Join(p.updateBulletin(ctx, pulse.Revision), p.tellResults(ctx)); err != nil {
			return err
		}
		p.nextBulletin = now.Add(bulletinInterval)
	}
	if pulse.RollCall != p.pulse.RollCall {
		if err := p.answerRollCall(ctx, pulse.RollCall); err != nil {
			return err
		}
		p.pulse.RollCall = pulse.RollCall
	}
	if !now.Before(p.nextExpiry) {
		p.nextExpiry = now.Add(expireInterval)
		if err := p.db.Expire(ctx, now); err != nil {
			return err
		}
	}
	return p.db.LiftEndedBans(ctx, now)
}

func (p *poller) updateBulletin(ctx context.Context, revision int64) (err error) {
	last := p.Roster.Bulletin()
	records, contests := last.Records, last.Contests
	if revision != last.Revision {
		records, err = p.db.Runs(ctx, db.RunFilter{TookFirst: true, Status: db.StatusRanked, Limit: latestRecords})
		if err == nil {
			contests, err = p.db.Contests(ctx, db.ContestFilter{EndsAfter: time.Now().Add(-resultShown)})
			slices.Reverse(contests)
		}
	}
	if err == nil {
		p.Roster.UpdateBulletin(revision, records, contests)
	}
	return err
}

// followErasures ends the visits of those who asked to be forgotten, on whichever node they asked.
func (p *poller) followErasures(ctx context.Context) error {
	now, keys := time.Now(), convert(p.Roster.Visits(), func(v *presence.Visit) db.Fingerprint { return v.Actor.Key })
	forgotten, err := p.db.ForgottenAmong(ctx, keys, p.erasuresSeen.Add(-clockSlack))
	if err == nil {
		p.erasuresSeen = now
		p.refreshVisits(ctx, forgotten...)
	}
	return err
}

func (p *poller) answerRollCall(ctx context.Context, call int64) error {
	visitors, err := json.Marshal(p.visitors())
	if err != nil {
		return err
	}
	return p.db.PutNode(ctx, db.Node{ID: p.node, RollCall: call, Visitors: string(visitors)})
}

func (p *poller) followLog(ctx context.Context) error {
	entries, err := p.db.Log(ctx, db.LogFilter{After: p.logSeen})
	concerned := map[string]bool{}
	defer func() { p.Roster.DoubtRivals(concerned) }()
	for _, entry := range slices.Backward(entries) {
		concerned[entry.PlayerName], concerned[entry.OldName] = true, true
		p.enforced.Add(1)
		if err := p.enforce(ctx, entry); err != nil {
			return err
		}
		p.logSeen = entry.ID
	}
	return err
}

// enforce makes a logged act felt by those online here.
func (s *Service) enforce(ctx context.Context, entry db.LogEntry) error {
	on := action.Named(entry.Action).On
	switch on {
	case action.Setting:
		return s.loadSettings(ctx)
	case action.Contest, action.Match:
		return nil
	case action.Everyone:
		s.Roster.Announce(presence.Announcement{ID: entry.ID, Text: entry.Reason})
		return nil
	case action.Range:
		err := s.loadBlocks(ctx)
		for _, v := range s.Roster.Visits() {
			if blocked := s.CheckAddress(ctx, v.Actor); blocked != nil {
				v.Remove(blocked)
			}
		}
		return err
	}
	stored, err := s.db.Keys(ctx, entry.Player)
	keys := fingerprints(stored)
	if on != action.Visitor {
		s.refreshVisits(ctx, keys...)
		return err
	}
	for _, v := range s.Roster.Visits() {
		if slices.Contains(keys, v.Actor.Key) || v.Self().Name == entry.Subject {
			v.Remove(refusal.Errorf("you were kicked by a moderator: %s", identity.WithContact(entry.Reason, s.Contact())))
		}
	}
	return err
}
