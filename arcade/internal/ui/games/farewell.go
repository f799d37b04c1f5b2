package games

import (
	"context"
	"fmt"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

// farewellWait is how long a leaving player is kept to hear that their run was saved.
const farewellWait = 5 * time.Second

// DescribeSave says in a sentence what has become of a piece of work.
func DescribeSave(save session.Save, status journal.Status) string {
	if save.Run != nil {
		return summary(save.Run, status)
	}
	return fmt.Sprint("Your ", save.Kind, saveOutcome(status))
}

// saveOutcome ends a sentence about a piece of work.
func saveOutcome(status journal.Status) string {
	switch status.State {
	case journal.Saved:
		return " is saved."
	case journal.Lost:
		return " was not saved: " + status.Why.Error() + "."
	case journal.Kept:
		return " is not saved yet, but is kept until it can be."
	default:
		return " is not saved yet, and a restart would lose it."
	}
}

// rank is the player's standing after a run that was saved.
func rank(status db.Saved) string {
	best := status.Best
	switch {
	case best.Rank == 0 && status.Held:
		return "Off the boards until approved"
	case best.Rank == 0:
		return "You are off the boards"
	case best.Run == status.Run:
		return fmt.Sprintf("Rank #%d of %d", best.Rank, status.Players)
	}
	return fmt.Sprintf("Rank #%d of %d, with your %s", best.Rank, status.Players, wording.Points(best.Points()))
}

// rankLasts is how long the rank that a run was saved with is worth repeating.
const rankLasts = time.Minute

func outcome(run *session.Run) string {
	if run.Kind == game.Race {
		return wording.Points(run.Points()) + " in a race"
	}
	return fmt.Sprint(wording.Points(run.Points()), " in ", run.Variant)
}

// summary is what became of a run, in a sentence.
func summary(run *session.Run, status journal.Status) string {
	score := "Your " + outcome(run)
	switch {
	case !run.Ranked():
		return score + " is unranked."
	case run.Receipt == nil:
		return score + " is unranked. For a rank, " + identity.GuestAdvice + "."
	// A run that its contest stopped was ranked before the others that stopped with it.
	case status.State == journal.Saved && (time.Since(run.EndedAt) > rankLasts || !run.TimeUpAt.IsZero()):
		return fmt.Sprintf("%s is saved as run %d.", score, status.Run)
	case status.State == journal.Saved:
		return fmt.Sprintf("%s is saved as run %d. %s.", score, status.Run, rank(status.Saved))
	}
	return score + saveOutcome(status)
}

// Farewell is printed on the restored terminal. It waits a little to hear that the last run was saved.
func (a *Area) Farewell() []string {
	s, destination := a.Session, a.Destination
	run := s.LastScored()
	if run == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), farewellWait)
	defer cancel()
	if run.Receipt != nil {
		select {
		case <-run.Receipt.Answered:
		case <-ctx.Done():
		}
	}
	status := run.Receipt.Status()
	lines := []string{summary(run, status)}
	stillKept := s.Offer() != nil && status.State.Safe()
	if run.CutAs == db.CutKept && (stillKept || run.Receipt == nil) {
		return append(lines, resumeAdvice(run, destination))
	}
	if best := s.Highest(); best != nil {
		if best != run {
			lines = append(lines, "Your best of this visit was "+outcome(best)+".")
		}
		if id := best.Receipt.Status().Run; id != 0 {
			lines = append(lines, "To see it again: "+replayCommand(id, destination))
		}
		if link := destination.link(best.Receipt.Status().Saved); link != "" {
			lines = append(lines, "In a browser: "+link)
		}
	}
	if alwaysShared(run.Spec) {
		targets := a.targetsForBoast(ctx, run.Spec, isSettled(run))
		lines = append(lines, newBoast(run, targets, destination).line(marksFor(a.Page.Look())))
	}
	return lines
}
