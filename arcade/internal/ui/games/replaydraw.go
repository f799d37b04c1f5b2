package games

import (
	"fmt"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/arcade/internal/ui/settings"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/arcade/internal/zone"
	"arcade.example/snake/db"
)

// recordedRun is what a run's replay says of it.
type recordedRun struct {
	runs.Replay
	// ticks and duration are the whole run's.
	ticks    int
	duration time.Duration
	// own is set if the viewer played it.
	own, canRace bool
}

func (s *soloLayout) drawReplay(run recordedRun, p *game.Playback) {
	style := s.style()
	if run.own {
		style.Skin = settings.Skin(s.session.Settings())
	}
	s.drawBoard(style)
	h := hud{
		player: run.Player,
		second: widget.Normal("Final " + wording.Points(db.PointsOf(run.Score, run.MS))),
		right:  run.facts(s.Zone),
		hints:  run.hints(),
	}
	if p.Done() {
		h.aside = widget.Gold("The end")
	} else if p.Paused {
		h.aside = widget.Gold("Paused")
	}
	h.left = []widget.Line{
		{},
		widget.Normal(widget.Clock(s.frame.Elapsed) + " of " + widget.Clock(run.duration)),
		progressLine(p.Position(), run.ticks),
		{},
		widget.Dim(fmt.Sprint("Speed ", p.Speed, "x")),
		h.aside,
	}
	s.drawHUD(h)
}

func (run recordedRun) facts(in zone.Zone) []widget.Line {
	lines := []widget.Line{widget.Strong(run.Player), widget.Dim(in.Stamp(run.At))}
	if run.ID != 0 {
		lines = append(lines, widget.Dim(fmt.Sprint("Run ", run.ID)))
	}
	if run.Continues != 0 {
		lines = append(lines, widget.Dim("Resumed"))
	}
	if run.Status != db.StatusRanked && run.Status != "" {
		lines = append(lines, widget.Danger(string(run.Status)))
	}
	return lines
}

func (run recordedRun) hints() []widget.Hint {
	hints := []widget.Hint{widget.Key("Space", "pause")}
	if run.canRace {
		hints = append(hints, widget.Key("g", "race it"))
	}
	hints = append(hints, widget.Key("←→", "step"), widget.Key("↑↓", "speed"), widget.Key("f", "finish"),
		widget.Key("Enter", "restart"))
	if !run.own {
		hints = append(hints, widget.Key("r", "report"))
	}
	return append(hints, widget.BackKey)
}

func (m *matchLayout) drawReplay(match db.Match, p *game.Playback) {
	hints := []widget.Hint{widget.Key("Enter", "restart"), widget.Key("r", "report"), widget.BackKey}
	if p.Done() {
		x := m.Heading(fmt.Sprint("match ", match.ID))
		m.Put(x+2, 1, widget.Dim(wording.MatchKind(match)+", "+m.Zone.Stamp(match.At)))
		y := m.CentreLines(4, m.result("the match"))
		m.drawStandings((m.Width-standingsWidth)/2, y+1)
		m.KeyBar(hints...)
		return
	}
	note := fmt.Sprintf("Match %d, at %gx", match.ID, p.Speed)
	if p.Paused {
		note = "Paused"
	}
	controls := []widget.Hint{widget.Key("Space", "pause"), widget.Key("↑↓", "speed"), widget.Key("f", "finish")}
	m.drawRound(roundStatus{note: widget.Gold(note), hints: append(controls, hints...)})
}
