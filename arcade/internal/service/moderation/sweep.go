package moderation

import (
	"context"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/access"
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
	// Block blocks the range too.
	Block bool
	// Until, unless zero, ends the restrictions and the block.
	Until  time.Time
	Reason string
}

// SweepPlan says whom a sweep takes. Anyone who is already restricted is left out.
type SweepPlan struct {
	Range   string          `json:"range"`
	Players []PlayerSummary `json:"players"`
	// Spared are the players in the range who moderate.
	Spared []string `json:"spared"`
}

// PlanSweep lists whom a sweep would take, and changes nothing.
func (s *Service) PlanSweep(ctx context.Context, actor identity.Actor, sweep Sweep) (SweepPlan, error) {
	me, err := s.guard.RequireModerator(ctx, actor)
	if err != nil {
		return SweepPlan{}, err
	}
	return s.planSweep(ctx, me, sweep)
}

func (s *Service) planSweep(ctx context.Context, me identity.Self, sweep Sweep) (SweepPlan, error) {
	within, err := access.ParseRange(sweep.Range)
	if err != nil {
		return SweepPlan{}, err
	}
	if err := s.checkMayActOn(ctx, me, db.Act{Action: db.ActionSweep, Subject: within.String()}); err != nil {
		return SweepPlan{}, err
	}
	players, err := s.db.Players(ctx, db.PlayerFilter{Address: within, Since: sweep.Since, Held: sweep.Held})
	if err != nil {
		return SweepPlan{}, err
	}
	admins, err := s.adminPlayers(ctx)
	if err != nil {
		return SweepPlan{}, err
	}
	plan := SweepPlan{Range: within.String(), Players: []PlayerSummary{}, Spared: []string{}}
	for _, p := range players {
		if p.Moderator || slices.Contains(admins, p.ID) {
			plan.Spared = append(plan.Spared, p.Name)
		} else if !p.Restricted(time.Now()) {
			plan.Players = append(plan.Players, summarise(p))
		}
	}
	if len(plan.Players) > maxSweep {
		return SweepPlan{}, refusal.New(refusal.Invalid,
			"that is %d players, and a sweep takes %d at most", len(plan.Players), maxSweep).
			WithAdvice("start with a narrower range, or a shorter --since")
	}
	return plan, nil
}

// adminPlayers lists the players who have an admin's key.
func (s *Service) adminPlayers(ctx context.Context) ([]db.PlayerID, error) {
	var ids []db.PlayerID
	for _, key := range s.guard.AdminKeys() {
		players, err := s.db.Players(ctx, db.PlayerFilter{Key: key})
		if err != nil {
			return nil, err
		}
		for _, p := range players {
			ids = append(ids, p.ID)
		}
	}
	return ids, nil
}

// Sweep restricts everyone in its plan, in one transaction and as one action of the log.
func (s *Service) Sweep(ctx context.Context, actor identity.Actor, sweep Sweep) (SweepPlan, []LogEntry, error) {
	me, err := s.guard.RequireModerator(ctx, actor)
	if err != nil {
		return SweepPlan{}, nil, err
	}
	plan, err := s.planSweep(ctx, me, sweep)
	if err != nil {
		return SweepPlan{}, nil, err
	}
	acts, err := s.sweepActs(ctx, sweep, plan)
	if err != nil {
		return SweepPlan{}, nil, err
	}
	// Nobody in the plan moderates, so only the first act, which is on the range, needs checking.
	logged, err := s.commit(ctx, me, acts[:1], s.writeActs(ctx, acts))
	return plan, logged, err
}

// sweepActs returns the act on the range, then its block if there is to be one, and then each restriction.
func (s *Service) sweepActs(ctx context.Context, sweep Sweep, plan SweepPlan) ([]db.Act, error) {
	order := Order{Action: db.ActionSweep, Reason: sweep.Reason, Until: sweep.Until}
	act, err := order.act()
	if err != nil {
		return nil, err
	}
	act.Subject = plan.Range
	acts := []db.Act{act}

	blocks, err := s.db.Blocks(ctx)
	if err != nil {
		return nil, err
	}
	// A block that is there already keeps its own reason and end.
	blocked := slices.ContainsFunc(blocks, func(b db.Block) bool { return b.Range == plan.Range })
	if sweep.Block && !blocked {
		act.Action = db.ActionBlock
		acts = append(acts, act)
	}

	act.Action = db.ActionRestrict
	act.Subject = ""
	for _, p := range plan.Players {
		act.Player = p.ID
		acts = append(acts, act)
	}
	if len(acts) == 1 {
		return nil, refusal.New(refusal.NotFound, "nobody from %s is left to sweep, so nothing was changed", plan.Range)
	}
	return acts, nil
}

// Blocks lists the blocked ranges.
func (s *Service) Blocks(ctx context.Context, actor identity.Actor) ([]db.Block, error) {
	if _, err := s.beginListing(ctx, actor, ""); err != nil {
		return nil, err
	}
	return s.db.Blocks(ctx)
}
