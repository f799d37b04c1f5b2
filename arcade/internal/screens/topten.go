package screens

import (
	"context"
	"fmt"
	"slices"

	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/tui"
	"arcade.example/snake/arcade/internal/widget"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

const topTenRows = 10

// topTen is the leaderboard beside the board, in a window that has room for it.
type topTen struct {
	loadTop func(context.Context, engine.Mode) (service.Leaderboard, error)
	leaders []db.Entry
	// leadersOf is the mode that was last asked for, and is empty when they may have changed.
	leadersOf engine.Mode
}

func (s *stage) Refresh() { s.leadersOf = "" }

// followLeaders drops an error, as the game goes on without them.
func (s *stage) followLeaders(mode engine.Mode) {
	if s.leadersOf == mode || !s.roomy() {
		return
	}
	s.leadersOf = mode
	load := func(ctx context.Context) (service.Leaderboard, error) { return s.loadTop(ctx, mode) }
	tui.Attempt(s.UI, tui.ForDetail, load, func(top service.Leaderboard) {
		if !slices.Equal(s.leaders, top.Entries) {
			s.leaders = top.Entries
			s.Redraw()
		}
	}, func(string) {})
}

// topTenLines has the run on show climb as it scores, once it is its player's best.
func (t topTen) topTenLines(live db.Entry) []widget.Line {
	entries := slices.Clone(t.leaders)
	if live.Score > 0 {
		entries = append(entries, live)
	}
	slices.SortStableFunc(entries, func(a, b db.Entry) int { return b.Score - a.Score })
	lines, listed := []widget.Line{{}, widget.Dim("TOP TEN")}, map[string]bool{}
	rank, last := 0, 0
	for _, e := range entries {
		if listed[e.Player] || len(listed) == topTenRows {
			continue
		}
		if listed[e.Player] = true; e.Score != last {
			rank, last = len(listed), e.Score
		}
		tone := widget.Normal
		if e.Player == live.Player {
			tone = widget.Accent
		}
		lines = append(lines, tone(fmt.Sprintf("%2d %-16s %4d", rank, e.Player, e.Score)))
	}
	if len(listed) == 0 {
		lines = append(lines, widget.Normal("Nobody yet"))
	}
	return lines
}
