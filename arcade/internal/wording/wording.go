// Package wording puts the service's answers into words, alike for commands and screens.
package wording

import (
	"fmt"

	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/db"
)

// Status is a run's status, with the reason if it is hidden.
func Status(run db.Run) string {
	if run.HiddenFor != "" {
		return string(run.Status) + ": " + run.HiddenFor
	}
	return string(run.Status)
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
	case p.Moderator:
		return "moderator"
	}
	return "-"
}
