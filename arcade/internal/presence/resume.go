package presence

import (
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// KeptHours is how long a cut run waits for its player.
const KeptHours = 24

// ErrTakenOver ends a visit whose run its player has asked for elsewhere.
const ErrTakenOver = refusal.Error("your run has moved to another window")

// KeptUntil is when a run that was cut at a time can no longer be resumed.
func (d Deal) KeptUntil(cut time.Time) time.Time {
	if d.Mode.Daily() {
		return (d.Day + 1).Start()
	}
	return cut.Add(KeptHours * time.Hour)
}

// Lease describes the run to other windows.
func (r *Run) Lease(now time.Time) db.Lease {
	return db.Lease{Token: r.Token, At: now, Until: r.Deal.KeptUntil(now)}
}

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

// Give hands the visitor a run that has been claimed for them. If they leave before ResumeRun, it is saved again.
func (v *Visit) Give(run *Run) {
	if v.given.Store(run); v.left.Load() {
		v.giveBack()
	}
}

func (v *Visit) giveBack() {
	if run := v.given.Swap(nil); run != nil {
		run.Stop(engine.EndDisconnect, time.Now())
		run.CutAs = db.CutKept
		v.save(run, time.Now())
	}
}

// ResumeRun takes up the run that was given, in place of any other.
func (v *Visit) ResumeRun() {
	run := v.given.Swap(nil)
	run.noted.Store(true) // by its claim
	v.SetOffer(nil)
	v.begin(run)
}

// MayKeep reports whether the visitor has a run under way that would wait for them if it were cut now.
func (v *Visit) MayKeep(now time.Time) bool {
	if v.run == nil || v.Actor.Key == "" {
		return false
	}
	frame := v.run.Frame()
	return frame.Phase != play.Over && frame.Score > 0 && v.run.mayContinue() &&
		now.Before(v.run.Deal.KeptUntil(now))
}

// HeldToken is that of the run under way, if it has a score.
func (v *Visit) HeldToken() string {
	if run := v.held.Load(); run != nil {
		return run.Token
	}
	return ""
}

// Holder returns a visit of one of the keys whose run has a score but no lease, or nil.
func (r *Roster) Holder(keys ...db.Fingerprint) *Visit {
	for _, v := range r.Visits() {
		if run := v.held.Load(); run != nil && !run.noted.Load() && slices.Contains(keys, v.Actor.Key) {
			return v
		}
	}
	return nil
}

// followLease tells other windows of a run once it pauses, as its line may hang there for minutes.
func (v *Visit) followLease(run *Run, frame play.Frame, now time.Time) {
	if frame.Score == 0 || frame.Phase == play.Over || !run.Deal.Ranked() || run.Deal.Mode.Goal() > 0 {
		return
	}
	if v.held.Load() != run {
		v.held.Store(run)
	}
	if frame.Phase == play.Paused && !run.noted.Load() && v.MayKeep(now) {
		run.noted.Store(true)
		v.roster.options.Saver.Lease(v.owner(), run.Lease(now))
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
