package node

import (
	"context"
	"errors"
	"time"

	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/db"
)

const (
	pollInterval = 500 * time.Millisecond
	pollTimeout  = 10 * time.Second
)

// poller follows the database, which is how a server learns what the local
// program and other nodes have done.
type poller struct {
	*Node
	seen         db.PollState
	erasuresSeen time.Time
	nextBulletin time.Time
	// savedUntil is what this node last gave [db.DB.ReportSaved].
	savedUntil time.Time
	// announced is the revision at which it last looked for announcements.
	announced int64
	// hasReplacedLastServer is set once this node is registered in the place of the last server on its folder.
	hasReplacedLastServer bool
	// unheld is a final that has been called, but that no node is known to hold. It is given up at unheldUntil.
	unheld      versus.Call
	unheldUntil time.Time
}

func (p *poller) loadState(ctx context.Context) error {
	latest, err := p.db.Log(ctx, db.LogFilter{Limit: 1})
	if len(latest) > 0 {
		p.logApplied.Store(int64(latest[0].ID))
	}
	if err := errors.Join(err, p.Access.LoadBlocks(ctx), p.loadSettings(ctx)); err != nil {
		return err
	}
	p.Saver.Recover()
	p.seen, err = p.db.Poll(ctx, p.id)
	p.polled.Store(new(p.seen))
	return err
}

// loadSettings gives the arcade's settings to the guard and to the visitors.
func (p *poller) loadSettings(ctx context.Context) error {
	settings, err := p.Access.LoadSettings(ctx)
	if err != nil {
		return err
	}
	p.Roster.PostSettings(settings.Welcome, settings.Contact, settings.Zone)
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
	return p.db.RegisterNode(ctx, p.id, p.savedUntil)
}

func (p *poller) poll(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, pollTimeout)
	defer cancel()
	state, err := p.db.Poll(ctx, p.id)
	if err != nil {
		return err
	}
	if last := p.polled.Swap(&state); state.Probe != last.Probe || state.HasCompany != last.HasCompany {
		p.exchangeNow.Send()
	}
	if state.Revision != p.seen.Revision {
		if err := p.followChanges(ctx, state); err != nil {
			return err
		}
		p.seen.Revision = state.Revision
		p.seen.Retractions = state.Retractions
	}
	for _, v := range p.Roster.Visitors() {
		if inbox := v.Inbox(); inbox.Stale || inbox.Self.OutOfDate() {
			p.refresh(ctx, v)
		}
	}
	if err := p.holdFinalIfFree(ctx); err != nil {
		return err
	}
	p.takeDownLapsedFinal()
	var unannounced error
	now := time.Now()
	if !now.Before(p.nextBulletin) {
		if err := p.updateBulletin(ctx, state.Revision); err != nil {
			return err
		}
		p.nextBulletin = now.Add(bulletinInterval)
		// A journal that takes no events must not keep the node from the rest.
		unannounced = p.announce(ctx, state.Revision)
	}
	unregistered := p.replaceLastServer(ctx)
	return errors.Join(unregistered, p.reportSaved(ctx), unannounced)
}

// followChanges acts on what any process has written since the last poll.
func (p *poller) followChanges(ctx context.Context, state db.PollState) error {
	if err := p.db.SyncJournal(ctx); err != nil {
		return err
	}
	if !state.Registered {
		p.Keeper.RewriteLeases()
		if err := p.register(ctx); err != nil {
			return err
		}
	}
	if state.Retractions != p.seen.Retractions {
		if err := p.db.FinishErasures(ctx, p.erasuresSeen.Add(-db.ClockSlack)); err != nil {
			return err
		}
	}
	return errors.Join(
		p.renameFinalists(ctx), p.followLog(ctx), p.followErasures(ctx), p.followLeases(ctx), p.followSettings(ctx),
	)
}

// followSettings brings a change to all of a player's windows, so that none stays in sight once they have opted out.
func (p *poller) followSettings(ctx context.Context) error {
	keys, err := p.db.KeysWithNewSettings(ctx, p.seen.Revision)
	p.refreshVisitors(ctx, keys...)
	return err
}

// followErasures ends the visits of those who asked to be forgotten, on whichever node they asked.
func (p *poller) followErasures(ctx context.Context) error {
	now := time.Now()
	var keys []db.Fingerprint
	for _, v := range p.Roster.Visitors() {
		keys = append(keys, v.Actor.Key)
	}
	for _, departed := range p.Roster.Departed() {
		keys = append(keys, departed.Key)
	}
	forgotten, err := p.db.ForgottenAmong(ctx, keys, p.erasuresSeen.Add(-db.ClockSlack))
	if err != nil {
		return err
	}
	p.erasuresSeen = now
	p.refreshVisitors(ctx, forgotten...)
	return nil
}
