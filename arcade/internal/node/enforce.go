package node

import (
	"context"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// followLog makes what moderators have done felt by those online here.
func (p *poller) followLog(ctx context.Context) error {
	entries, err := p.db.Log(ctx, db.LogFilter{After: db.LogID(p.logApplied.Load())})
	if err != nil || len(entries) == 0 {
		return err
	}
	p.enforced.Add(1)
	if err := p.refreshPlayersIn(ctx, entries); err != nil {
		return err
	}
	for _, entry := range slices.Backward(entries) {
		if err := p.enforce(ctx, entry); err != nil {
			return err
		}
		p.logApplied.Store(int64(entry.ID))
	}
	return nil
}

// awaitApplied waits no longer than a probe does.
func (n *Node) awaitApplied(entry db.LogID) {
	deadline := time.Now().Add(probeWait)
	for n.isServer() && db.LogID(n.logApplied.Load()) < entry && time.Now().Before(deadline) {
		time.Sleep(probeCheck)
	}
}

// refreshPlayersIn looks them all up together, as a sweep has thousands.
func (p *poller) refreshPlayersIn(ctx context.Context, entries []db.LogEntry) error {
	names := map[string]bool{}
	var players []db.PlayerID
	for _, entry := range entries {
		names[entry.PlayerName] = true
		names[entry.OldName] = true
		players = append(players, entry.Player)
	}
	keys, err := p.db.FingerprintsOf(ctx, players)
	p.refreshVisitors(ctx, keys...)
	p.Roster.NamesChanged(names)
	return err
}

// enforce does what an entry calls for, beyond a change to its player.
func (p *poller) enforce(ctx context.Context, entry db.LogEntry) error {
	switch action.Named(entry.Action).On {
	case action.Setting:
		return p.loadSettings(ctx)
	case action.Contest:
		p.nextBulletin = time.Time{} // The contest's end may be only a second away.
		return p.followFinal(ctx, entry)
	case action.Match:
		return p.followFinal(ctx, entry)
	case action.Everyone:
		p.Roster.Announce(presence.Announcement{ID: entry.ID, Text: entry.Reason})
	case action.Range:
		return p.enforceBlocks(ctx)
	case action.Visitor:
		return p.kick(ctx, entry)
	default:
	}
	return nil
}

func (n *Node) enforceBlocks(ctx context.Context) error {
	err := n.Access.LoadBlocks(ctx)
	for _, v := range n.Roster.Visitors() {
		if blocked := n.Access.CheckAddress(ctx, v.Actor); blocked != nil {
			v.Remove(blocked)
		}
	}
	return err
}

func (n *Node) kick(ctx context.Context, entry db.LogEntry) error {
	keys, err := n.db.FingerprintsOf(ctx, []db.PlayerID{entry.Player})
	for _, v := range n.Roster.Visitors() {
		if slices.Contains(keys, v.Actor.Key) || v.Self().Name == entry.Subject {
			reason := identity.WithContact(entry.Reason, n.Access.Contact())
			v.Remove(refusal.New(refusal.Denied, "you were kicked by a moderator: %s", reason))
		}
	}
	return err
}
