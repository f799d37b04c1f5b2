package session

import (
	"context"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Offer returns the run that the visitor could resume, or nil.
func (s *Session) Offer() *resume.Offer { return s.visitor.Inbox().Offer }

// updateOffer follows a run that has just finished, without waiting for the database to.
func (s *Session) updateOffer(run *Run, now time.Time) {
	s.visitor.UpdateInbox(func(inbox *presence.Inbox) {
		if run.CutAs == db.CutKept && run.wouldWait(now) {
			inbox.Offer = &resume.Offer{Token: run.token, Mode: run.Mode, Score: run.Score()}
		} else if inbox.Offer != nil && inbox.Offer.Token == run.token {
			inbox.Offer = nil
		}
	})
}

// Fetched is a run that has been taken for a session. The run is freed if the session ends without resuming it.
type Fetched struct {
	taken resume.Taken
	// keep reports false if the run has been freed already.
	keep func() bool
}

// Fetcher returns the call that takes a run for [Session.Resume]. That call waits for the database, and for any other
// window that has the run, so it is meant for another goroutine.
func (s *Session) Fetcher(token db.RunToken) func(context.Context) (Fetched, error) {
	// The call is given only what any goroutine may use, and not the session itself.
	n := s.node
	visitor := s.visitor
	life := s.ctx
	return func(ctx context.Context) (Fetched, error) {
		taken, err := n.TakeRun(ctx, visitor, token)
		if err != nil {
			return Fetched{}, err
		}
		return Fetched{taken: taken, keep: context.AfterFunc(life, taken.Drop)}, nil
	}
}

// Resume goes on with a run, paused, in place of any other. It fails only if the session has ended.
func (s *Session) Resume(fetched Fetched) error {
	if !fetched.keep() {
		return context.Cause(s.ctx)
	}
	s.visitor.UpdateInbox(func(inbox *presence.Inbox) { inbox.Offer = nil })
	taken := fetched.taken
	setup := taken.Game.Setup()
	s.begin(&Run{
		Run:       *taken.Game,
		Spec:      Spec{Variant: game.SoloIn(setup.Mode), Seed: setup.Seed, Day: taken.Earlier.Day, Contest: taken.Contest},
		Continues: taken.Earlier.ID,
		token:     taken.Token,
		open:      taken.OpenRun,
	})
	return nil
}

// MayKeep reports whether the visitor has a run under way that would wait for them if it were cut now.
func (s *Session) MayKeep(now time.Time) bool {
	run := s.run
	return run != nil && s.hasKey() && run.Phase() != game.Over && run.Score() > 0 && run.resumable() && run.wouldWait(now)
}

// SavingWorks is false while neither the database nor the journal can be relied on to keep a run.
func (s *Session) SavingWorks() bool { return s.node.Saver.JournalWorks() }

// KeepRun stops the run, and saves it for its player to resume later.
func (s *Session) KeepRun() { s.finish(engine.EndQuit, db.CutKept, time.Now()) }

// cutOnLeaving is what the end of the session does to its run. Whoever quits from a pause means to come back.
func (s *Session) cutOnLeaving(why engine.End) db.Cut {
	switch {
	case s.visitor.Inbox().Removed:
		return db.CutRemoved
	case why == engine.EndQuit && (s.run == nil || s.run.Phase() != game.Paused):
		return ""
	}
	return db.CutKept
}

// checkpoint has a run that is worth saving kept, in case the server dies. A pause needs only one, as it begins.
func (s *Session) checkpoint(now time.Time) {
	run := s.run
	worthSaving := s.hasKey() && run.Ranked() && run.Score() > 0 && run.Phase() != game.Over && !run.Timed()
	if !worthSaving {
		return
	}
	paused := run.Phase() == game.Paused
	playedOn := !paused && now.Sub(run.checkpointAt) >= resume.CheckpointGap
	if paused == run.checkpointPaused && !playedOn {
		return
	}
	run.checkpointAt = now
	run.checkpointPaused = paused
	if run.open == nil {
		run.open = s.node.Keeper.Open(s.visitor.Window(), run.token)
	}
	played := run.played(now, run.Checkpoint())
	if run.resumable() {
		played.Cut = db.CutKept
	}
	run.open.Checkpoint(played, paused)
}
