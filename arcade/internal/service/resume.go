package service

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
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
	keptListed = 50

	errNoRun       = refusal.Error("you have no run to resume: `play` starts one")
	errJustResumed = refusal.Error("your run has just been resumed in another window")
)

// whyNotResumable is nil for a run that its player may go on with, if need be by taking it from another window.
func whyNotResumable(run db.Run, now time.Time) error {
	why, expired := "", !now.Before(presence.Deal{Setup: engine.Setup{Mode: run.Mode}, Day: run.Day}.KeptUntil(run.At))
	switch {
	case run.Mode.Goal() > 0:
		why = "it is timed, and its apples would be known"
	case run.Status == db.StatusHidden:
		why = "a moderator has hidden it"
	case run.Status == db.StatusWithdrawn:
		why = "you have withdrawn it"
	case run.ContinuedBy != 0:
		why = fmt.Sprint("it already was, and went on as run ", run.ContinuedBy)
	case run.Cut == db.CutRemoved:
		why = "it was cut by a kick or a ban"
	case run.Cut == "":
		why = cmp.Or(map[engine.End]string{
			engine.EndWall: "it ended by a crash", engine.EndSelf: "it ended by a crash",
			engine.EndWin: "you won it", engine.EndQuit: "you ended it yourself",
		}[run.End], fmt.Sprintf("it is from an older version, or was resumed %d times", play.MaxResumes))
	case expired && run.Mode.Daily():
		why = "its day is over, and the daily has a new maze"
	case expired:
		why = fmt.Sprintf("it was cut more than %d hours ago", presence.KeptHours)
	default:
		return nil
	}
	return refusal.Errorf("run %d cannot be resumed: %s", run.ID, why)
}

// marked says whether a run waits to be resumed.
func marked(run db.Run) db.Run {
	run.Resumable = run.Cut == db.CutKept && run.Claim == "" && whyNotResumable(run, time.Now()) == nil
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

// latestUnfinished returns what a player would resume: a stored run, or else the lease on one in a window, or neither.
func (s *Service) latestUnfinished(ctx context.Context, id db.PlayerID) (db.Run, db.Lease, error) {
	if id == 0 {
		return db.Run{}, db.Lease{}, nil
	}
	lease, noLease := s.db.LatestLease(ctx, id, time.Now())
	run, noRun := s.latestKept(ctx, id)
	if lease.Token != "" && (run.Claim != "" || lease.At.After(run.At)) {
		return db.Run{}, lease, errors.Join(noLease, noRun)
	}
	return run, db.Lease{}, errors.Join(noLease, noRun)
}

// offer is what a player's menu should put first, if anything.
func (s *Service) offer(ctx context.Context, id db.PlayerID) (*presence.Offer, error) {
	run, lease, err := s.latestUnfinished(ctx, id)
	if run.ID == 0 && lease.Token == "" {
		return nil, err
	}
	return &presence.Offer{Run: run.ID, Mode: run.Mode, Score: run.Score, Elsewhere: lease.Token != ""}, err
}

// CheckResumable says why [Service.Resume] would find nothing, and takes nothing from any window.
func (s *Service) CheckResumable(ctx context.Context, actor identity.Actor, id db.RunID) error {
	me, err := s.resumer(ctx, actor)
	if err != nil {
		return err
	}
	if offer, err := s.offer(ctx, me.ID); err != nil || id == 0 && (offer != nil || s.Roster.Holder(actor.Key) != nil) {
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

// Resume gives a visitor a run of theirs to go on with: the one with that ID, or for 0 the latest.
// If it is open in another window, on any node, that one gives it up.
func (s *Service) Resume(ctx context.Context, v *presence.Visit, id db.RunID) error {
	run, err := s.fetchRun(ctx, v.Actor, id)
	if err == nil {
		err = s.claim(ctx, v, run)
	}
	if err != nil {
		s.check(ctx, v) // their menu may have offered it
	}
	if errors.Is(err, db.ErrJustResumed) {
		return errJustResumed
	}
	return err
}

// fetchRun returns the run as it is once any window that had it has saved it.
func (s *Service) fetchRun(ctx context.Context, actor identity.Actor, id db.RunID) (db.Run, error) {
	me, err := s.resumer(ctx, actor)
	if err == nil && id == 0 {
		me.ID, err = s.recallLatest(ctx, actor, me.ID)
	}
	if err != nil {
		return db.Run{}, err
	}
	run, err := s.keptRun(ctx, me.ID, id)
	if err != nil || run.Claim == "" {
		return run, err
	}
	if err := s.recall(ctx, me.ID, run.Claim, recallWait); err != nil {
		return run, err
	}
	if run, err = s.keptRun(ctx, me.ID, run.ID); run.ContinuedBy != 0 {
		return s.keptRun(ctx, me.ID, run.ContinuedBy)
	}
	return run, err
}

func (s *Service) claim(ctx context.Context, v *presence.Visit, stored db.Run) error {
	result, err := s.recording(ctx, stored.ID)
	if err != nil && !errors.Is(err, errUnreadable) {
		return err
	}
	var game *play.Run
	if err == nil {
		game, err = play.Continue(result, stored.At)
	}
	if err != nil {
		return refusal.Errorf("run %d cannot be resumed: %v", stored.ID, err)
	}
	run := &presence.Run{Run: *game, Deal: presence.Deal{Setup: result.Record.Setup, Day: stored.Day},
		Token: rand.Text(), Continues: stored.ID}
	if stored.Contest != 0 {
		contests, err := s.db.Contests(ctx, db.ContestFilter{ID: stored.Contest})
		if err != nil {
			return err
		}
		if len(contests) > 0 && contests[0].StateAt(time.Now()) == db.Running { // or it goes on as an ordinary run
			run.Deal.Contest = &contests[0]
		}
	}
	if err = s.db.ClaimRun(context.WithoutCancel(ctx), stored, run.Lease(time.Now())); err == nil {
		v.Give(run)
	}
	return err
}
