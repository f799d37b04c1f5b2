// Package wording puts the service's answers into words, alike for commands and screens.
package wording

import (
	"fmt"

	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/db"
)

// Status is a run's status, with the reason if it is hidden, or else its [Part].
func Status(run db.Run) string {
	if run.HiddenFor != "" {
		return string(run.Status) + ": " + run.HiddenFor
	} else if part := Part(run); part != "" {
		return string(run.Status) + ", " + part
	}
	return string(run.Status)
}

// Part says how a run stands to the others that it is one game with, if any.
func Part(run db.Run) string {
	switch {
	case run.Resumable:
		return "resumable"
	case run.ContinuedBy != 0:
		return fmt.Sprint("went on as ", run.ContinuedBy)
	case run.Continues != 0:
		return fmt.Sprint("continues ", run.Continues)
	}
	return ""
}

// Place is a player's rank in a mode.
func Place(b service.ModeBest) string {
	if b.Rank == 0 {
		return "-"
	}
	return fmt.Sprintf("#%d of %d", b.Rank, b.Players)
}

// Concern says in a word or two why a run deserves a look.
func Concern(r service.ReviewedRun) string {
	switch {
	case len(r.Flags) > 0 && r.Reports > 0:
		return "flagged, reported"
	case len(r.Flags) > 0:
		return "flagged"
	case r.Reports > 0:
		return "reported"
	case r.Queued:
		return "top ten"
	}
	return ""
}

// Standing is a word for the list of players.
func Standing(p service.PlayerSummary) string {
	switch {
	case p.IsBanned():
		return "banned"
	case p.IsRestricted():
		return "restricted"
	case p.Held:
		return "held"
	case p.Moderator:
		return "moderator"
	}
	return "-"
}
