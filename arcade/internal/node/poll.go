package node

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
)

const (
	pollInterval = 500 * time.Millisecond
	pollTimeout  = 10 * time.Second
	// Each bulletin redraws every open menu, so they are kept apart.
	bulletinInterval = 2 * time.Second
	latestRecords    = 3
	// resultShown is how long the menu keeps a contest that is over.
	resultShown = 24 * time.Hour
)

// poller follows the database, which is how a server learns what the local
// program and other nodes have done.
type poller struct {
	*Node
	pulse        db.Pulse
	logSeen      db.LogID
	erasuresSeen time.Time
	nextBulletin time.Time
	// savedUntil is what this node last gave [db.DB.ReportSaved].
	savedUntil time.Time
	// announced is the revision at which it last looked for announcements.
	announced int64
	// hasReplacedLastServer is set once this node is registered in the place of the last server on its folder.
	hasReplacedLastServer bool
}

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
	n.background.Go(func() { n.Saver.KeepSaving(ctx) })
	n.background.Go(func() { n.Keeper.KeepWriting(ctx) })
	return nil
}

func (p *poller) loadState(ctx context.Context) error {
	latest, err := p.db.Log(ctx, db.LogFilter{Limit: 1})
	if len(latest) > 0 {
		p.logSeen = latest[0].ID
	}
	if err := errors.Join(err, p.Access.LoadBlocks(ctx), p.loadSettings(ctx)); err != nil {
		return err
	}
	p.Saver.Recover()
	p.pulse, err = p.db.Pulse(ctx, p.id)
	return err
}

// loadSettings gives the arcade's settings to the guard and to the visitors.
func (p *poller) loadSettings(ctx context.Context) error {
	settings, err := p.Access.LoadSettings(ctx)
	if err != nil {
		return err
	}
	p.Roster.PostSettings(settings.Welcome, settings.Contact)
	return nil
}

// replaceLastServer does nothing once it has worked.
func (p *poller) replaceLastServer(ctx context.Context) error {
	if p.hasReplacedLastServer {
		return nil
	}
	if err := p.register(ctx); err != nil {
		return err
	}
	if err := p.db.ReplaceEarlierNodes(ctx, p.home, p.id); err != nil {
		return err
	}
	p.hasReplacedLastServer = true
	return nil
}

func (p *poller) register(ctx context.Context) error {
	return p.db.PutNode(ctx, db.Node{ID: p.id, SavedUntil: p.savedUntil})
}

// Hurry has work wait in the journal for the next start, rather than wait for the database.
func (n *Node) Hurry() { n.Saver.Hurry() }

// Stop saves what is waiting, and unregisters the node. It returns how much it left in the journal instead.
// If neither takes the work, it tries again until ctx ends.
func (n *Node) Stop(ctx context.Context) (left int, err error) {
	if n.Saver.Failing() {
		n.Hurry()
	}
	n.stop()
	n.background.Wait()
	if left, err = n.Saver.Finish(ctx); err != nil || n.Saver.Failing() {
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

func (p *poller) poll(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, pollTimeout)
	defer cancel()
	pulse, err := p.db.Pulse(ctx, p.id)
	if err != nil {
		return err
	}
	if pulse.Revision != p.pulse.Revision {
		if err := p.followChanges(ctx, pulse); err != nil {
			return err
		}
		p.pulse.Revision, p.pulse.Retractions = pulse.Revision, pulse.Retractions
	}
	for _, v := range p.Roster.Visitors() {
		if inbox := v.Inbox(); inbox.Stale || inbox.Self.OutOfDate() {
			p.refresh(ctx, v)
		}
	}
	var unannounced error
	now := time.Now()
	if !now.Before(p.nextBulletin) {
		if err := p.updateBulletin(ctx, pulse.Revision); err != nil {
			return err
		}
		p.nextBulletin = now.Add(bulletinInterval)
		// A journal that takes no events must not keep the node from answering.
		unannounced = p.announce(ctx, pulse.Revision)
	}
	if pulse.Probe != p.pulse.Probe {
		if err := p.answerProbe(ctx, pulse.Probe); err != nil {
			return err
		}
		p.pulse.Probe = pulse.Probe
	}
	unregistered := p.replaceLastServer(ctx)
	return errors.Join(unregistered, p.reportSaved(ctx), unannounced)
}

// followChanges acts on what any process has written since the last poll.
func (p *poller) followChanges(ctx context.Context, pulse db.Pulse) error {
	if err := p.db.SyncJournal(ctx); err != nil {
		return err
	}
	if !pulse.Registered {
		p.Keeper.LeaseAgain()
		if err := p.register(ctx); err != nil {
			return err
		}
	}
	if pulse.Retractions != p.pulse.Retractions {
		if err := p.db.FinishErasures(ctx, p.erasuresSeen.Add(-db.ClockSlack)); err != nil {
			return err
		}
	}
	return errors.Join(p.followLog(ctx), p.followErasures(ctx), p.followLeases(ctx))
}

func (p *poller) updateBulletin(ctx context.Context, revision int64) (err error) {
	last := p.Roster.Bulletin()
	records, contests := last.Records, last.Contests
	if revision != last.Revision {
		records, err = p.db.Runs(ctx, db.RunFilter{TookFirst: true, Status: db.StatusRanked, Limit: latestRecords})
		if err == nil {
			now := time.Now()
			contests, err = p.db.ContestResults(ctx, db.ContestFilter{EndsAfter: now.Add(-resultShown)}, now)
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
	now := time.Now()
	var keys []db.Fingerprint
	for _, v := range p.Roster.Visitors() {
		keys = append(keys, v.Actor.Key)
	}
	forgotten, err := p.db.ForgottenAmong(ctx, keys, p.erasuresSeen.Add(-db.ClockSlack))
	if err == nil {
		p.erasuresSeen = now
		p.refreshVisitors(ctx, forgotten...)
	}
	return err
}

func (p *poller) answerProbe(ctx context.Context, call int64) error {
	visitors, err := json.Marshal(p.visitors())
	if err != nil {
		return err
	}
	return p.db.PutNode(ctx, db.Node{ID: p.id, Probe: call, Visitors: string(visitors), SavedUntil: p.savedUntil})
}
