package service

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

const (
	// ResumeHours is how long a cut run waits for its player.
	ResumeHours = 24
	keptListed  = 50

	// A node hands a run over within a poll. One that is known to hold it gets longer, in case it is busy.
	recallWait     = 2*pollInterval + 200*time.Millisecond
	heldRecallWait = 5 * time.Second

	errNoRun       = refusal.Error("you have no run to resume: `play` starts one")
	errJustResumed = refusal.Error("your run has just been resumed in another window")
)

// whyNotResumable is nil for a run that its player may go on with, if need be by taking it from another window.
func whyNotResumable(run db.Run, now time.Time) error {
	why := ""
	switch {
	case run.Status == db.StatusHidden:
		why = "a moderator has hidden it"
	case run.Status == db.StatusWithdrawn:
		why = "you have withdrawn it"
	case run.ContinuedBy != 0:
		return refusal.Errorf("run %d cannot be resumed: it already was, and went on as run %d", run.ID, run.ContinuedBy)
	case run.Cut == db.CutRemoved:
		why = "it was cut by a kick or a ban"
	case run.Cut == "":
		why = cmp.Or(map[engine.End]string{
			engine.EndWall: "it ended by a crash", engine.EndSelf: "it ended by a crash",
			engine.EndWin: "you won it", engine.EndQuit: "you ended it yourself",
		}[run.End], "it is from before runs could be")
	case run.Mode.Daily() && run.Day != db.DayOf(now):
		why = "its day is over, and the daily has a new maze"
	case now.Sub(run.At) > ResumeHours*time.Hour:
		return refusal.Errorf("run %d cannot be resumed: it was cut more than %d hours ago", run.ID, ResumeHours)
	default:
		return nil
	}
	return refusal.Errorf("run %d cannot be resumed: %s", run.ID, why)
}

// marked says whether a run waits to be resumed.
func marked(run db.Run) db.Run {
	run.Resumable = run.Cut == db.CutKept && run.ResumedAt.IsZero() && whyNotResumable(run, time.Now()) == nil
	return run
}

// latestKept returns a player's latest resumable run, or one without an ID.
func (s *Service) latestKept(ctx context.Context, id db.PlayerID) (db.Run, error) {
	if id == 0 {
		return db.Run{}, nil
	}
	now := time.Now()
	runs, err := s.db.Runs(ctx, db.RunFilter{Player: id, KeptSince: db.DayOf(now) - 1, Limit: keptListed})
	if i := slices.IndexFunc(runs, func(run db.Run) bool { return whyNotResumable(run, now) == nil }); i >= 0 {
		return runs[i], err
	}
	return db.Run{}, err
}

// offer is what a player's menu should put first, if anything.
func (s *Service) offer(ctx context.Context, id db.PlayerID) (*presence.Offer, error) {
	if id == 0 {
		return nil, nil
	}
	state, noState := s.db.Handover(ctx, id)
	run, noRun := s.latestKept(ctx, id)
	switch err := errors.Join(noState, noRun); {
	case err != nil:
		return nil, err
	case state != db.HandoverStored:
		return &presence.Offer{Elsewhere: true}, nil
	case run.ID != 0:
		return &presence.Offer{Run: run.ID, Mode: run.Mode, Score: run.Score}, nil
	}
	return nil, nil
}

// CheckResumable says why [Service.Resume] would find nothing, and takes nothing from any window.
func (s *Service) CheckResumable(ctx context.Context, actor identity.Actor, id db.RunID) error {
	me, err := s.resumer(ctx, actor)
	if err != nil {
		return err
	}
	if offer, err := s.offer(ctx, me.ID); err != nil || id == 0 && (offer != nil || s.Roster.HoldsRunOf(actor.Key)) {
		return err
	}
	_, err = s.keptRun(ctx, me.ID, id)
	return err
}

func (s *Service) resumer(ctx context.Context, actor identity.Actor) (identity.Self, error) {
	if actor.Key == "" {
		return identity.Self{}, refusal.Errorf("a guest's run is not kept: %s", identity.GuestAdvice)
	}
	s.saver.AwaitRuns(ctx) // theirs may have been cut a moment ago
	me, err := s.Self(ctx, actor)
	return me, cmp.Or(err, checkNotBanned(me))
}

// keptRun returns the run with that ID, or for 0 the latest, unless it cannot be resumed.
func (s *Service) keptRun(ctx context.Context, player db.PlayerID, id db.RunID) (db.Run, error) {
	if id == 0 {
		if run, err := s.latestKept(ctx, player); err != nil || run.ID != 0 {
			return run, err
		}
	}
	runs, err := s.db.Runs(ctx, db.RunFilter{ID: id, Player: player, Limit: 1})
	switch {
	case err != nil:
		return db.Run{}, err
	case len(runs) > 0 && runs[0].PlayerID == player:
		return runs[0], whyNotResumable(runs[0], time.Now())
	case id != 0:
		return db.Run{}, noRunOfYours(id)
	}
	return db.Run{}, errNoRun
}

// Resume gives the actor a run of theirs to go on with: the one with that ID, or for 0 the latest.
// If it is open in another window, on any node, that one gives it up.
func (s *Service) Resume(ctx context.Context, actor identity.Actor, id db.RunID) (*presence.Run, error) {
	me, err := s.resumer(ctx, actor)
	if err != nil {
		return nil, err
	}
	if id != 0 {
		run, err := s.keptRun(ctx, me.ID, id)
		if err != nil {
			return nil, err
		} else if run.ResumedAt.IsZero() {
			return s.claim(ctx, run)
		}
	}
	if me.ID, err = s.recall(ctx, actor, me.ID); err != nil {
		return nil, explainResumed(err)
	}
	run, err := s.keptRun(ctx, me.ID, 0)
	if err != nil {
		s.refreshVisits(ctx, actor.Key) // a menu may have offered it
		return nil, err
	}
	return s.claim(ctx, run)
}

func (s *Service) claim(ctx context.Context, run db.Run) (*presence.Run, error) {
	result, err := s.recording(ctx, run.ID)
	if err != nil && !errors.Is(err, errUnreadable) {
		return nil, err
	}
	var game *play.Run
	if err == nil {
		game, err = play.Continue(result, run.At)
	}
	if err != nil {
		return nil, refusal.Errorf("run %d cannot be resumed: %v", run.ID, err)
	}
	if err := s.db.ClaimRun(ctx, run, time.Now()); err != nil {
		return nil, explainResumed(err)
	}
	return &presence.Run{Run: *game, Deal: presence.Deal{Setup: result.Record.Setup, Day: run.Day}, Continues: run.ID}, nil
}

func explainResumed(err error) error {
	if errors.Is(err, db.ErrJustResumed) {
		return errJustResumed
	}
	return err
}

// recall has any window that holds a run of the player's save it. It returns their ID, which a new key has by then.
// If nobody answers for a run that was resumed before, that window is gone with its node, and the run is free again.
func (s *Service) recall(ctx context.Context, actor identity.Actor, id db.PlayerID) (db.PlayerID, error) {
	wait, err := s.recallWait(ctx, actor, id)
	if err != nil || wait == 0 {
		return id, err
	}
	who, err := s.enrolling(ctx, actor)
	if err == nil {
		id, err = s.db.RecallRun(ctx, who)
	}
	ctx = context.WithoutCancel(ctx) // a request must not be left standing
	s.pollNow.Send()
	for deadline := time.Now().Add(wait); err == nil && time.Now().Before(deadline); {
		time.Sleep(rollCallCheck)
		var state db.Handover
		if state, err = s.db.Handover(ctx, id); state == db.HandoverHeld { // by a window that asked with this one
			return id, db.ErrJustResumed
		} else if err == nil && state == db.HandoverStored {
			return id, nil
		}
	}
	if err != nil {
		return id, err
	}
	return id, s.db.DropRecall(ctx, id)
}

// recallWait is 0 if no window can hold a run of the player's.
func (s *Service) recallWait(ctx context.Context, actor identity.Actor, id db.PlayerID) (time.Duration, error) {
	state, noState := s.db.Handover(ctx, id)
	run, noRun := s.latestKept(ctx, id)
	keys, noKeys := s.db.Keys(ctx, id)
	others, noNodes := s.otherNodes(ctx)
	switch err := errors.Join(noState, noRun, noKeys, noNodes); {
	case err != nil:
		return 0, err
	case state != db.HandoverStored || !run.ResumedAt.IsZero(),
		s.Roster.HoldsRunOf(append(fingerprints(keys), actor.Key)...):
		return heldRecallWait, nil
	case len(others) > 0:
		return recallWait, nil
	}
	return 0, nil
}

// followHandovers gives up the runs that are wanted elsewhere, and renews the offers in menus.
func (p *poller) followHandovers(ctx context.Context) error {
	states, err := p.db.HandoversSince(ctx, p.pulse.Revision)
	if len(states) == 0 {
		return err
	}
	for _, v := range p.Roster.Visits() {
		if states[v.Actor.Key] == db.HandoverWanted && v.HoldsRun() {
			v.Eject(presence.ErrTakenOver)
		}
	}
	p.refreshVisits(ctx, slices.Collect(maps.Keys(states))...)
	return nil
}
