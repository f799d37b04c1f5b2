package games

import (
	"fmt"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
)

// liveRunState is all that a spectator of a run is shown outside the board.
type liveRunState struct {
	variant         game.Variant
	phase           game.Phase
	player          string
	score, watchers int
	scored          bool
}

func (s *soloLayout) liveState() liveRunState {
	f := s.frame
	return liveRunState{f.Variant, f.Phase, f.Player, f.Score, f.Watchers, s.justScored()}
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
		player: f.Player,
		aside:  player,
		right:  []widget.Line{player, widget.Dim(fmt.Sprint(f.Watchers, " watching"))},
		hints:  spectatorHints,
	}
	if f.Phase != game.Away && f.Phase != game.Waiting {
		h.second = widget.Danger("• LIVE")
	}
	s.drawHUD(h)
	if lines := standstillLines(f); lines != nil {
		s.card(lines, spectatorHints...)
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
		return []widget.Line{verdict(f.End), widget.Normal(wording.Ending(f.End))}
	default:
		return nil
	}
}
