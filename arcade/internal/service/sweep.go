package service

import (
	"context"
	"errors"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
)

// maxSweep keeps the transaction that logs a sweep, or its undo, well under a second.
const maxSweep = 2000

// Sweep asks for every player from an address range to be restricted.
type Sweep struct {
	Range string
	// Since, unless zero, leaves out those who were first stored before it.
	Since time.Time
	// Held leaves out all but those who wait to be admitted.
	Held bool
	// Block blocks the range too. Until ends both, unless zero.
	Block  bool
	Until  time.Time
	Reason string
}

// Catch is who a sweep takes.
type Catch struct {
	Range   string          `json:"range"`
	Players []PlayerSummary `json:"players"`
	// Spared are those there who moderate. Anyone who is already restricted is in neither list.
	Spared []string `json:"spared"`
}

// PlanSweep lists who a sweep would take, and changes nothing.
func (s *Service) PlanSweep(ctx context.Context, actor identity.Actor, sweep Sweep) (Catch, error) {
	_, catch, err := s.planSweep(ctx, actor, sweep)
	return catch, err
}

func (s *Service) planSweep(ctx context.Context, actor identity.Actor, sweep Sweep) (identity.Self, Catch, error) {
	catch := Catch{Players: []PlayerSummary{}, Spared: []string{}}
	me, err := s.staff(ctx, actor)
	if err != nil {
		return me, catch, err
	}
	within, err := ParseRange(sweep.Range)
	catch.Range = within.String()
	if err == nil {
		err = s.checkMayTouch(ctx, me, db.Act{Action: db.ActionSweep, Subject: catch.Range})
	}
	if err != nil {
		return me, catch, err
	}
	players, noPlayers := s.db.Players(ctx, db.PlayerFilter{Address: within, Since: sweep.Since, Held: sweep.Held})
	admins, noAdmins := s.adminPlayers(ctx)
	for _, p := range players {
		if p.Moderator || slices.Contains(admins, p.ID) {
			catch.Spared = append(catch.Spared, p.Name)
		} else if !p.Restricted(time.Now()) {
			catch.Players = append(catch.Players, summarise(p))
		}
	}
	if len(catch.Players) > maxSweep {
		return me, Catch{}, refusal.New(refusal.Invalid,
			"that is %d players, and a sweep takes %d at most", len(catch.Players), maxSweep).
			WithAdvice("start with a narrower range, or a shorter --since")
	}
	return me, catch, errors.Join(noPlayers, noAdmins)
}

func (s *Service) adminPlayers(ctx context.Context) (ids []db.PlayerID, err error) {
	for _, key := range s.admins.Load().Fingerprints() {
		players, err := s.db.Players(ctx, db.PlayerFilter{Key: db.Fingerprint(key)})
		if err != nil {
			return nil, err
		}
		ids = append(ids, convert(players, func(p db.Player) db.PlayerID { return p.ID })...)
	}
	return ids, nil
}

// Sweep restricts them all, in one transaction and as one action of the log.
func (s *Service) Sweep(ctx context.Context, actor identity.Actor, sweep Sweep) (Catch, []LogEntry, error) {
	me, catch, err := s.planSweep(ctx, actor, sweep)
	if err != nil {
		return catch, nil, err
	}
	act, err := Order{Reason: sweep.Reason, Until: sweep.Until}.check(action.Named(db.ActionSweep))
	act.Subject = catch.Range
	if err != nil {
		return catch, nil, err
	}
	acts := []db.Act{act}
	blocks, err := s.db.Blocks(ctx)
	if err != nil {
		return catch, nil, err
	}
	// A block that is there already keeps its own reason and end.
	if sweep.Block && !slices.ContainsFunc(blocks, func(b db.Block) bool { return b.Range == catch.Range }) {
		act.Action = db.ActionBlock
		acts = append(acts, act)
	}
	act.Action, act.Subject = db.ActionRestrict, ""
	for _, p := range catch.Players {
		act.Player = p.ID
		acts = append(acts, act)
	}
	if len(acts) == 1 {
		return catch, nil, refusal.New(refusal.NotFound,
			"nobody from %s is left to sweep, so nothing was changed", catch.Range)
	}
	// Nobody in the catch moderates, so the range is all that there is to check.
	logged, err := s.carryOut(ctx, me, acts[:1], s.enacting(ctx, acts))
	return catch, logged, err
}
