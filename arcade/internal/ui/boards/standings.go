package boards

import (
	"context"
	"fmt"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

const leaderboardRows = 100

// standing is a row of any leaderboard.
type standing struct {
	rank           int
	player, points string
	// A run has a time, and a rating a number of matches.
	at      time.Time
	matches int
	// bar is the length of the row's bar, from 0 to 1.
	bar float64
	run db.RunID
}

// standings are a leaderboard as it is shown.
type standings struct {
	loadedFor boards.Query
	rows      []standing
	you       standing
	players   int
}

// firstWithPeople loads boards in turn until one has a row. If none has, it gives the first.
func firstWithPeople(
	ctx context.Context, rankings boards.Rankings, actor identity.Actor, queries []boards.Query,
) (standings, error) {
	for _, query := range queries {
		loaded, err := loadStandings(ctx, rankings, actor, query)
		if err != nil || len(loaded.rows) > 0 {
			return loaded, err
		}
	}
	return standings{loadedFor: queries[0]}, nil
}

// loadStandings takes a nil query for the versus ratings.
func loadStandings(
	ctx context.Context, rankings boards.Rankings, actor identity.Actor, query boards.Query,
) (standings, error) {
	if query == nil {
		top, err := rankings.Ratings(ctx, actor, leaderboardRows)
		return standingsOfRatings(top), err
	}
	top, err := rankings.Top(ctx, actor, query, leaderboardRows)
	loaded := standingsOfRuns(top)
	loaded.loadedFor = query
	return loaded, err
}

func standingsOfRuns(top boards.Leaderboard) standings {
	rowOf := func(e db.Entry) standing {
		row := standing{rank: e.Rank, player: e.Player, points: wording.Points(e.Points()), run: e.Run, at: e.At}
		if e.Rank > 0 && len(top.Entries) > 0 {
			share := float64(e.Points()) / float64(top.Entries[0].Points())
			row.bar = min(share, 1/share) // A slower time has a share above 1, and must get a shorter bar.
		}
		return row
	}
	s := standings{you: rowOf(top.You), players: top.Players}
	for _, e := range top.Entries {
		s.rows = append(s.rows, rowOf(e))
	}
	return s
}

func standingsOfRatings(top boards.Ratings) standings {
	rowOf := func(r db.Rating) standing {
		row := standing{rank: r.Rank, player: r.Player, points: fmt.Sprint(r.Rating), matches: r.Matches}
		if len(top.Entries) > 0 {
			row.bar = float64(r.Rating) / float64(max(1, top.Entries[0].Rating))
		}
		return row
	}
	s := standings{you: rowOf(top.Own), players: top.Players}
	for _, r := range top.Entries {
		s.rows = append(s.rows, rowOf(r))
	}
	return s
}
