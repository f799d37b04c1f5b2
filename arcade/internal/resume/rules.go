package resume

import (
	"fmt"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// KeptHours is how long a cut run waits for its player.
const KeptHours = 24

// KeptUntil returns when a run that was cut at the given time stops being resumable. A daily run lasts until its day
// ends.
func KeptUntil(mode engine.Mode, day db.Day, cut time.Time) time.Time {
	if mode.Daily() {
		return (day + 1).Start()
	}
	return cut.Add(KeptHours * time.Hour)
}

// Resumable reports whether a stored run is there to be resumed, and no window has it.
func Resumable(run db.Run, now time.Time) bool {
	return run.Claim == "" && checkResumable(run, now) == nil
}

// checkResumable says why a run cannot be resumed, or returns nil. A run that is open in another window can be.
func checkResumable(run db.Run, now time.Time) error {
	expired := !now.Before(KeptUntil(run.Mode, run.Day, run.At))
	var why string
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
		why = howItEnded(run.End)
	case run.EndedAs != 0:
		why = fmt.Sprint("it went on in another window, and ended as run ", run.EndedAs)
	case expired && run.Mode.Daily():
		why = "its day is over, and the daily has a new maze"
	case expired:
		why = fmt.Sprintf("it was cut more than %d hours ago", KeptHours)
	default:
		return nil
	}
	return refusal.New(refusal.Conflict, "run %d cannot be resumed: %s", run.ID, why)
}

func howItEnded(end engine.End) string {
	switch end {
	case engine.EndWall, engine.EndSelf:
		return "it ended by a crash"
	case engine.EndWin:
		return "you won it"
	case engine.EndQuit:
		return "you ended it yourself"
	default:
		return fmt.Sprintf("it is from an older version, or was resumed %d times", solo.MaxResumes)
	}
}
