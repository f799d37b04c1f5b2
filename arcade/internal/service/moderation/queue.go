package moderation

import (
	"context"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/db"
)

const maxReportedMatches = 100

// Pending is what waits for a moderator, apart from single runs. Each list has the newest first.
type Pending struct {
	Floods  []Group         `json:"floods"`
	Held    []Group         `json:"held"`
	Appeals []db.Appeal     `json:"appeals"`
	Matches []ReportedMatch `json:"matches"`
}

// Group is new players from one network: a flood in the top tens or in versus, or those who wait to be admitted.
type Group struct {
	Address string   `json:"address"`
	Players []string `json:"players"`
	// Each player was noticed by one of the Runs, or else by one of the Matches.
	Runs    []db.RunID   `json:"runs"`
	Matches []db.MatchID `json:"matches"`
	// Flagged counts the runs with a bot signal.
	Flagged int `json:"flagged"`
	// Since is when the first of the players was stored.
	Since time.Time     `json:"since"`
	Held  bool          `json:"-"`
	IDs   []db.PlayerID `json:"-"`
}

// ReportedMatch is a match in the queue.
type ReportedMatch struct {
	db.Match
	Reports []db.Report `json:"reports"`
}

// Pending returns the queue's groups, appeals and matches.
func (s *Service) Pending(ctx context.Context, actor identity.Actor) (Pending, error) {
	if _, err := s.guard.RequireModerator(ctx, actor); err != nil {
		return Pending{}, err
	}
	newcomers, err := s.db.Newcomers(ctx)
	if err != nil {
		return Pending{}, err
	}
	pending := Pending{Floods: groups(newcomers, false), Held: groups(newcomers, true)}
	if pending.Appeals, err = s.db.Appeals(ctx, db.AppealFilter{Open: true, Limit: access.MaxListing}); err != nil {
		return Pending{}, err
	}
	pending.Matches, err = s.reportedMatches(ctx)
	return pending, err
}

// groups sorts by network the newcomers who are held, or else those who are not.
func groups(newcomers []db.Newcomer, held bool) []Group {
	all := []Group{}
	indexByNetwork := map[string]int{}
	for _, n := range newcomers {
		if n.Held != held {
			continue
		}
		if _, known := indexByNetwork[n.Network]; !known {
			indexByNetwork[n.Network] = len(all)
			all = append(all, Group{Address: n.Network, Held: held, Runs: []db.RunID{}, Matches: []db.MatchID{}})
		}
		all[indexByNetwork[n.Network]].add(n)
	}
	return all[:min(len(all), access.MaxListing)]
}

// add takes a newcomer who was stored before those that the group has so far.
func (g *Group) add(n db.Newcomer) {
	g.Players = append(g.Players, n.Name)
	g.IDs = append(g.IDs, n.ID)
	g.Since = n.CreatedAt
	if n.Run != 0 {
		g.Runs = append(g.Runs, n.Run)
	} else if n.Match != 0 && !slices.Contains(g.Matches, n.Match) {
		g.Matches = append(g.Matches, n.Match)
	}
	if n.Flagged {
		g.Flagged++
	}
}

func (s *Service) reportedMatches(ctx context.Context) ([]ReportedMatch, error) {
	matches, err := s.db.Matches(ctx, db.MatchFilter{Reported: true, Limit: maxReportedMatches})
	if err != nil {
		return nil, err
	}
	reported := []ReportedMatch{}
	for _, match := range matches {
		reports, err := s.db.Reports(ctx, db.ReportFilter{Game: match.ID.Game(), Limit: historyLength})
		if err != nil {
			return nil, err
		}
		reported = append(reported, ReportedMatch{Match: match, Reports: reports})
	}
	return reported, nil
}
