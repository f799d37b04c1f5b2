package presence

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// ErrTakenOver ends a visit whose run its player has asked for elsewhere.
const ErrTakenOver = refusal.Error("your run has moved to another window")

// Offer is a run that a visitor could resume.
type Offer struct {
	// Run is 0 if it has no ID yet.
	Run   db.RunID
	Mode  engine.Mode
	Score int
	// Elsewhere is set, and nothing else, for a run that another window still holds.
	Elsewhere bool
}

// Offer returns the run to offer, or nil.
func (v *Visit) Offer() *Offer { return v.offer.Load() }

// SetOffer brings the offer up to date with the database.
func (v *Visit) SetOffer(offer *Offer) { v.offer.Store(offer) }

// ResumeRun takes up a run that was cut, in place of any other.
func (v *Visit) ResumeRun(run *Run) {
	v.SetOffer(nil)
	run.noted = true // by its claim
	v.begin(run)
}

// HoldsRun reports whether the visitor has a run under way that would be kept for them if it were cut.
func (v *Visit) HoldsRun() bool { return v.holds.Load() }

// HoldsRunOf is [Visit.HoldsRun] for every visit of some keys.
func (r *Roster) HoldsRunOf(keys ...db.Fingerprint) bool {
	return slices.ContainsFunc(r.Visits(), func(v *Visit) bool {
		return v.HoldsRun() && slices.Contains(keys, v.Actor.Key)
	})
}

// followHold tells other windows of a run once it pauses, as its line may hang there for minutes.
func (v *Visit) followHold(run *Run, frame play.Frame) {
	holds := frame.Phase != play.Over && frame.Score > 0 && v.Actor.Key != "" && run.Resumes() < play.MaxResumes
	if holds != v.holds.Load() {
		v.holds.Store(holds)
	}
	if holds && frame.Phase == play.Paused && !run.noted {
		run.noted = true
		v.roster.options.Saver.Hold(v.owner())
	}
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
	case why == engine.EndQuit && (v.run == nil || v.run.Frame().Phase != play.Paused):
		return ""
	}
	return db.CutKept
}
