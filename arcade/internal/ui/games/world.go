package games

import (
	"fmt"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/world"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/engine"
)

// worldScreen is a player's view of the shared world, and their controls.
type worldScreen struct {
	worldLayout
	session *session.Session
	player  *world.Player
	// bestBefore is their longest from before this snake.
	bestBefore int
}

func (w *worldScreen) Activity() presence.Activity { return presence.InWorld }
func (w *worldScreen) Busy() bool                  { return w.frame.Phase == game.Running }
func (w *worldScreen) Close()                      { w.session.LeaveWorld() }

func (w *worldScreen) Show() {
	w.bestBefore = w.session.Longest()
	w.Advance()
}

func (w *worldScreen) Key(key term.Key) {
	switch code, toward := key.Code, direction(w.Steering, key); {
	case toward != engine.Straight:
		w.player.Steer(toward)
	case widget.IsBack(code) || code == 'm' && !w.Busy():
		w.Back()
	case code == ' ':
		w.player.Boost()
	case code == term.Enter && !w.Busy():
		w.bestBefore = w.session.Longest()
		w.player.Respawn()
	}
}

func (w *worldScreen) Advance() (due time.Time) {
	w.player.Marker = w.session.Marker(world.Interval)
	w.frame, due = w.player.Next(w.Now, w.limit())
	return due
}

func (w *worldScreen) DrawChanges() bool {
	var buffer [3]widget.Hint
	return w.drawChanges(w.appendHints(buffer[:0]))
}

func (w *worldScreen) Draw() {
	text := worldText{
		hints:     w.appendHints(nil),
		cardHints: []widget.Hint{widget.Key("Enter", "play again"), widget.Key("m", "menu")},
	}
	if longest := w.player.Member().Longest(); longest > w.bestBefore {
		text.newBest = widget.Gold(fmt.Sprintf("♦ Your longest: %d ♦", longest))
	}
	w.draw(text)
}

// appendHints adds none while the snake is dead, as the card has the keys then.
func (w *worldScreen) appendHints(hints []widget.Hint) []widget.Hint {
	if !w.Busy() {
		return hints
	}
	hints = append(hints, widget.Key("Space", "boost"))
	if w.frame.HasMarker {
		hints = append(hints, markerKey)
	}
	leave := widget.Key("q", "leave")
	if w.Steering.Arrow(term.Key{Code: 'q'}) != 'q' { // On their keyboard, q steers.
		leave.Key = "Esc"
	}
	return append(hints, leave)
}
