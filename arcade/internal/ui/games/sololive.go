package games

import (
	"fmt"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/engine"
)

// liveRunState is all that a spectator of a run is shown outside the board.
type liveRunState struct {
	variant         game.Variant
	phase           game.Phase
	player          string
	score, watchers int
	scored          bool
	clock           time.Duration
}

func (s *soloLayout) liveState() liveRunState {
	f := s.frame
	return liveRunState{f.Variant, f.Phase, f.Player, f.Score, f.Watchers, s.justScored(), clockOf(f)}
}

func (s *soloLayout) drawLiveChanges() bool {
	if s.frame.Phase != game.Running || s.liveState() != s.drawnLive {
		return false
	}
	s.drawBoard(s.style())
	return true
}

func (s *soloLayout) drawLive() {
	f := s.frame
	s.drawnLive = s.liveState()
	s.drawBoard(s.style())
	player := widget.Strong(f.Player)
	h := hud{
		player:      f.Player,
		aside:       player,
		scoreOnCard: f.Phase == game.Over,
		right:       []widget.Line{player, widget.Dim(fmt.Sprint(f.Watchers, " watching"))},
	}
	if f.Phase != game.Away && f.Phase != game.Waiting {
		h.second = widget.Danger("• LIVE")
		if f.RankedTime() > 0 {
			h.second.Text += " " + widget.Clock(clockOf(f))
		}
	}
	card := standstillLines(f)
	if card == nil {
		h.hints = spectatorHints
	}
	s.drawHUD(h)
	if card != nil {
		s.card(card, spectatorHints...)
	}
}

// standstillLines tell a spectator why a run stands still. They are nil while it moves.
func standstillLines(f *game.Frame) []widget.Line {
	switch f.Phase {
	case game.Away:
		return awayLines(f, "board")
	case game.Waiting:
		return []widget.Line{widget.Gold("NOT STARTED"), widget.Normal(f.Player + " is getting ready")}
	case game.Paused:
		return []widget.Line{widget.Gold("PAUSED"), {}}
	case game.Over:
		return endLines(f)
	default:
		return nil
	}
}

func endLines(f *game.Frame) []widget.Line {
	title := verdict(f.End)
	var took time.Duration
	if f.End == engine.EndWin {
		title.Text = f.Player + " wins"
		took = f.RankedTime()
	}
	return []widget.Line{title, widget.Normal(wording.RunEnd(f.End, f.Score, took))}
}
