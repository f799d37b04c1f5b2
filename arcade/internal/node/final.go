package node

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/contests"
	"arcade.example/snake/db"
)

// callPatience is long enough for a node that should hold a final, but has died, to lapse.
const callPatience = 3 * lapseTime

// followFinal does what an entry about a contest or a match means for the final.
func (p *poller) followFinal(ctx context.Context, entry db.LogEntry) error {
	if entry.Action == db.ActionFinal {
		p.unheld = versus.Call{Contest: entry.Subject, Entry: entry.ID}
		p.unheldUntil = time.Now().Add(callPatience)
		return p.holdFinalIfFree(ctx)
	}
	endsContestsFinal := entry.Action == db.ActionEndFinal || entry.Action == db.ActionCancelContest
	if endsContestsFinal && entry.Subject == p.unheld.Contest {
		p.unheld = versus.Call{}
	}
	final := p.Roster.Bulletin().Final
	if final == nil {
		return nil
	}
	ofItsContest := entry.Subject == final.Contest
	voidsItsMatch := entry.Action == db.ActionVoid && entry.Match == final.SavedMatch()
	switch {
	case ofItsContest && entry.Action == db.ActionStartFinal:
		final.Hurry()
	case ofItsContest && endsContestsFinal, voidsItsMatch:
		p.Roster.EndFinal()
	}
	return nil
}

// holdFinalIfFree is tried at each poll from a final's call, until some node is seen to hold it.
func (p *poller) holdFinalIfFree(ctx context.Context) error {
	call := p.unheld
	if call == (versus.Call{}) || time.Now().After(p.unheldUntil) {
		return nil
	}
	isOurs, err := p.claimFinal(ctx, call)
	if err != nil {
		return err
	}
	if isOurs {
		if err := p.callFinal(ctx, call); err != nil {
			return err
		}
	} else if p.Roster.Bulletin().Final != nil { // This node's is an earlier one.
		p.Roster.EndFinal()
	}
	if isOurs || p.Roster.Final().Call == call {
		p.unheld = versus.Call{}
	}
	return nil
}

// claimFinal reports whether this is the node that a final is played on.
func (p *poller) claimFinal(ctx context.Context, call versus.Call) (bool, error) {
	peers := p.Roster.Peers()
	if len(peers) == 0 {
		return true, nil
	}
	// A website shows only its own node's games, and a final is what a projector is for.
	hasWebsite := func(peer *presence.Peer) bool { return peer.HasWebsite && !peer.Closing }
	anotherSuitsBetter := !p.endpoint.HasWebsite && slices.ContainsFunc(peers, hasWebsite)
	if anotherSuitsBetter || p.Roster.Bulletin().Closing {
		return false, nil
	}
	holder, err := p.claim(ctx, presence.FinalVenue(call))
	return holder == p.id, err
}

func (p *poller) callFinal(ctx context.Context, call versus.Call) error {
	entries, err := p.Contests.Finalists(ctx, call.Contest)
	if why, refused := refusal.In(err); refused { // The contest has changed since the moderator was told otherwise.
		p.log.Warn("a final cannot be called", "cause", why.Message)
		return nil
	}
	if err != nil {
		return err
	}
	var finalists []versus.Finalist
	for _, entry := range entries {
		found, err := p.db.Players(ctx, db.PlayerFilter{Name: entry.Player})
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return errors.New("a finalist's name has just changed") // The next poll tries again.
		}
		finalists = append(finalists, versus.Finalist{ID: found[0].ID, Name: found[0].Name})
	}
	p.Roster.CallFinal(call, finalists)
	return nil
}

// renameFinalists keeps a name off the final once it is changed, erased or off the boards.
func (p *poller) renameFinalists(ctx context.Context) error {
	final := p.Roster.Bulletin().Final
	if final == nil {
		return nil
	}
	finalists := slices.Clone(final.Finalists())
	for i, finalist := range finalists {
		name, err := p.publicName(ctx, db.PlayerFilter{ID: finalist.ID})
		if err != nil {
			return err
		}
		finalists[i].Name = cmp.Or(name, db.UnlistedName)
	}
	final.Rename(finalists)
	return nil
}

func (p *poller) takeDownLapsedFinal() {
	bulletin, now := p.Roster.Bulletin(), time.Now()
	if bulletin.Final == nil {
		return
	}
	endedAt := bulletin.Final.EndedAt()
	isOldNews := !endedAt.IsZero() && contests.IsSuperseded(endedAt, bulletin.Contests, now)
	if isOldNews || bulletin.Final.HasWaitedEnough(now) {
		p.Roster.EndFinal()
	}
}
