package presence

import (
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/resume"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Offer returns the run that the visitor could resume, or nil.
func (v *Visit) Offer() *resume.Offer { return v.offer.Load() }

// SetOffer brings the offer up to date with the database.
func (v *Visit) SetOffer(offer *resume.Offer) { v.offer.Store(offer) }

// Window is the visit as a place where a run is played.
func (v *Visit) Window() resume.Window { return resume.Window{Owner: v.owner(), Eject: v.Eject} }

// Give hands the visitor a run that has been taken for them. If they leave before ResumeRun, it is free again.
func (v *Visit) Give(taken resume.Taken) {
	v.given.Store(&taken)
	if v.left.Load() {
		v.giveBack()
	}
}

func (v *Visit) giveBack() {
	if taken := v.given.Swap(nil); taken != nil {
		taken.Drop()
	}
}

// ResumeRun takes up the run that was given, in place of any other.
func (v *Visit) ResumeRun() {
	taken := v.given.Swap(nil)
	v.SetOffer(nil)
	setup := taken.Game.Setup()
	deal := Deal{Variant: game.SoloIn(setup.Mode), Seed: setup.Seed, Day: taken.Earlier.Day, Contest: taken.Contest}
	v.begin(&Run{Run: *taken.Game, Deal: deal, Token: taken.Token, Continues: taken.Earlier.ID, open: taken.Open})
}

// MayKeep reports whether the visitor has a run under way that would wait for them if it were cut now.
func (v *Visit) MayKeep(now time.Time) bool {
	if v.run == nil || v.Actor.Key == "" {
		return false
	}
	frame := v.run.Snapshot()
	return frame.Phase != game.Over && frame.Score > 0 && v.run.mayContinue() && v.run.inTime(now)
}

// CanKeep is false while no promise to keep a run can be made.
func (v *Visit) CanKeep() bool { return v.roster.options.Saver.CanKeep() }

// inTime reports whether the run could be resumed after being cut now.
func (r *Run) inTime(now time.Time) bool {
	return now.Before(resume.KeptUntil(r.Deal.Mode, r.Deal.Day, now))
}

// noteProgress has a run that is worth saving kept, in case the server dies. A pause is noted once, as it begins.
func (v *Visit) noteProgress(run *Run, frame solo.Snapshot, now time.Time) {
	paused := frame.Phase == game.Paused
	pauseChanged := paused != run.notedPaused
	playedOn := !paused && now.Sub(run.notedAt) >= resume.NoteGap
	if !pauseChanged && !playedOn {
		return
	}
	if frame.Score == 0 || frame.Phase == game.Over {
		return
	}
	run.notedAt, run.notedPaused = now, paused
	if v.Actor.Key == "" || !run.Deal.Ranked() || run.Deal.Mode.Goal() > 0 {
		return
	}
	if run.open == nil {
		run.open = v.roster.options.Keeper.Open(v.Window(), run.Token)
	}
	checkpoint := run.played(now, run.Checkpoint())
	if run.mayContinue() {
		checkpoint.Cut = db.CutKept
	}
	run.open.Note(checkpoint, paused)
}

// ParkRun saves the run for its player to resume later.
func (v *Visit) ParkRun() { v.finish(engine.EndQuit, db.CutKept, time.Now()) }

// Remove is Eject for a kick, a ban or a block, after which a run cannot be resumed.
func (v *Visit) Remove(why error) {
	v.removed.Store(true)
	v.Eject(why)
}

// cutBy is what leaving does to a run. To quit from a pause is to mean to come back.
func (v *Visit) cutBy(why engine.End) db.Cut {
	switch {
	case v.removed.Load():
		return db.CutRemoved
	case why == engine.EndQuit && (v.run == nil || v.run.Phase() != game.Paused):
		return ""
	}
	return db.CutKept
}
