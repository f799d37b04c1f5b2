package games

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

const topTenRows = 10

// topTen is the leaderboard beside the board, in a window that has room for it.
type topTen struct {
	// specOf describes the run on show, which says whose leaders those are.
	specOf     func(game.Variant) session.Spec
	leaders    []db.Entry
	hasLeaders bool
	// leadersOf is the board that was last asked for, and is nil when they may have changed.
	leadersOf boards.Query
}

func (s *soloLayout) Refresh() { s.leadersOf = nil }

// followLeaders loads them when the board is new or may have changed. If that fails, the game goes on without them.
func (s *soloLayout) followLeaders() {
	if !s.hasWidePanels() {
		return
	}
	s.hasLeaders = s.frame.Variant.Ranked()
	if !s.hasLeaders {
		return
	}
	query := s.specOf(s.frame.Variant).Query()
	if query == s.leadersOf {
		return
	}
	s.leadersOf = query
	load := func(ctx context.Context) (boards.Leaderboard, error) {
		return s.area.Boards.Top(ctx, s.session.Actor, query, db.First(topTenRows))
	}
	tui.FetchOr(s.UI, tui.ForAside, load, func(top boards.Leaderboard) {
		if !slices.Equal(s.leaders, top.Entries) {
			s.leaders = top.Entries
			s.Redraw()
		}
	}, tui.IgnoreFailure)
}

// topTenLines lists the leaders. The run on show climbs among them as it scores, once it is its player's best.
func (t topTen) topTenLines(live db.Entry) []widget.Line {
	if !t.hasLeaders {
		return nil
	}
	entries := slices.Clone(t.leaders)
	if live.Score > 0 {
		entries = append(entries, live)
	}
	slices.SortStableFunc(entries, func(a, b db.Entry) int { return int(b.Points() - a.Points()) })
	lines, listed := []widget.Line{{}, widget.Dim("TOP TEN")}, map[string]bool{}
	rank, last := 0, db.Points(0)
	for _, e := range entries {
		if listed[e.Player] || len(listed) == topTenRows {
			continue
		}
		listed[e.Player] = true
		if e.Points() != last {
			rank, last = len(listed), e.Points()
		}
		tone := widget.Normal
		if e.Player == live.Player {
			tone = widget.Accent
		}
		points := strings.TrimSuffix(wording.Points(e.Points()), " s")
		name := names.Shorten(e.Player, widePanelWidth-4-len(points))
		lines = append(lines, tone(fmt.Sprintf("%2d %s%*s", rank, name, widePanelWidth-3-len(name), points)))
	}
	if len(listed) == 0 {
		lines = append(lines, widget.Normal("Nobody yet"))
	}
	return lines
}
