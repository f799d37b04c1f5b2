package service

import (
	"context"
	"errors"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/db"
)

// Group is new players from one network: a flood in the top tens or in versus, or those who wait to be admitted.
type Group struct {
	Address string   `json:"address"`
	Players []string `json:"players"`
	// Each player was noticed by one of the Runs, or else by one of the Matches. Flagged counts runs with a bot signal.
	Runs    []db.RunID   `json:"runs"`
	Matches []db.MatchID `json:"matches"`
	Flagged int          `json:"flagged"`
	// Since is when the first of them was stored.
	Since time.Time     `json:"since"`
	Held  bool          `json:"-"`
	IDs   []db.PlayerID `json:"-"`
}

// Matters are what waits for a moderator, beside single runs. Each list has the newest first.
type Matters struct {
	Floods  []Group         `json:"floods"`
	Held    []Group         `json:"held"`
	Appeals []db.Appeal     `json:"appeals"`
	Matches []ReportedMatch `json:"matches"`
}

// Matters returns the queue's groups and appeals.
func (s *Service) Matters(ctx context.Context, actor identity.Actor) (Matters, error) {
	if _, err := s.staff(ctx, actor); err != nil {
		return Matters{}, err
	}
	newcomers, noNewcomers := s.db.Newcomers(ctx)
	appeals, noAppeals := s.db.Appeals(ctx, db.AppealFilter{Open: true, Limit: MaxListing})
	matches, noMatches := s.reportedMatches(ctx)
	return Matters{Floods: groups(newcomers, false), Held: groups(newcomers, true), Appeals: appeals, Matches: matches},
		errors.Join(noNewcomers, noAppeals, noMatches)
}

func groups(newcomers []db.Newcomer, held bool) []Group {
	all, places := []Group{}, map[string]int{}
	for _, n := range newcomers {
		if n.Held != held {
			continue
		}
		if _, known := places[n.Network]; !known {
			places[n.Network] = len(all)
			all = append(all, Group{Address: n.Network, Held: held, Runs: []db.RunID{}, Matches: []db.MatchID{}})
		}
		g := &all[places[n.Network]]
		g.Players, g.IDs, g.Since = append(g.Players, n.Name), append(g.IDs, n.ID), n.CreatedAt
		if n.Run != 0 {
			g.Runs = append(g.Runs, n.Run)
		} else if n.Match != 0 && !slices.Contains(g.Matches, n.Match) {
			g.Matches = append(g.Matches, n.Match)
		}
		if n.Flagged {
			g.Flagged++
		}
	}
	return all[:min(len(all), MaxListing)]
}
