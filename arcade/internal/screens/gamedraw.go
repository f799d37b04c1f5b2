package screens

import (
	"fmt"
	"strconv"

	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/arcade/internal/scene"
	"arcade.example/snake/arcade/internal/widget"
)

// gameState is all that the playing screen shows outside the board. While it
// stays the same, a tick repaints only the board's changed cells.
type gameState struct {
	phase                  play.Phase
	score, count, watchers int
	ping                   ping
	ghost                  bool
}

func (g *game) state() gameState {
	frame := g.visit.Run().Frame()
	return gameState{phase: frame.Phase, score: frame.Score, count: frame.Count, watchers: g.visit.Watchers(),
		ping: g.ping.follow(g.visit.RoundTrip()), ghost: g.visit.Settings().Ghost}
}

func (g *game) Retouch() bool {
	if state := g.state(); state != g.drawn || state.phase != play.Running {
		return false
	}
	g.drawBoard(g.moment())
	return true
}

func (g *game) moment() scene.Moment {
	frame := g.visit.Run().Frame()
	moment := momentOf(frame)
	if g.ghost != nil && g.visit.Settings().Ghost && frame.Game != nil {
		if g.ghost.Seek(frame.Game.Tick()); g.ghost.Game().Tick() == frame.Game.Tick() {
			moment.Ghost = g.ghost.Game()
		}
	}
	if moment.Crashed {
		moment.Wilted = g.result().wilted(frame.Game.Snake().Len())
	}
	return moment
}

func momentOf(frame play.Frame) scene.Moment {
	return scene.Moment{Game: frame.Game, HideApple: frame.HideApple, Crashed: scene.Crashed(frame.End)}
}

func (g *game) Draw() {
	g.drawn = g.state()
	g.drawBoard(g.moment())
	g.drawHUD(g.hud())
	switch frame := g.visit.Run().Frame(); frame.Phase {
	case play.Paused:
		lines, hints := g.pauseCard()
		g.card(nil, lines, hints...)
	case play.Over:
		at, _ := g.layout()
		g.result().drawConfetti(g.Sheet, at)
		g.card(frame.Game, g.result().lines(), widget.Key("Enter", "play again"), widget.Key("m", "menu"))
	default:
	}
}

func (g *game) hud() hud {
	state, run := g.drawn, g.visit.Run()
	h := hud{
		mode: run.Deal.Mode, score: state.score,
		second: widget.Normal(fmt.Sprint("Best ", max(g.best(), state.score))),
		right:  []widget.Line{widget.Strong(g.visit.Self().Name), state.ping.line()},
		hints: []widget.Hint{widget.Key("←↑↓→", "steer"), widget.Key(g.Steering.Name(), "steer"),
			widget.Key("p", "pause")},
	}
	if state.score > g.best() {
		h.second = widget.Gold(h.second.Text)
	}
	if leader := g.targets.Leader; leader.Rank > 0 {
		h.left = []widget.Line{{}, widget.Dim(fmt.Sprint("Record ", leader.Score)), widget.Dim(leader.Player)}
	}
	if state.watchers > 0 {
		h.right = append(h.right, widget.Gold(fmt.Sprint(state.watchers, " watching")))
	}
	h.aside = h.right[len(h.right)-1]
	if g.ghost != nil {
		h.hints = append(h.hints, widget.Key("g", "ghost "+onOff(state.ghost)))
	}
	h.hints = append(h.hints, widget.Key("Ctrl+C", "leave"))
	switch state.phase {
	case play.Ready:
		h.hints[2] = widget.Key("m", "menu")
		h.message = widget.Gold(g.Either("Press a direction key to start", "Press a direction key"))
		if run.Deal.Mode.Daily() {
			h.note = widget.Dim(nextMaze(g.Now))
		}
		if g.visit.KeyIsNew() {
			key := newKeyLine(g.visit).Clipped(len("New key ") + panelWidth)
			advice := widget.Dim("Wrong key? Use ssh -i KEY, or link this one")
			h.left = append(h.left, widget.Wrap(panelWidth, widget.Line{}, key, advice)...)
		}
	case play.Countdown:
		h.message = widget.Gold("Get ready: " + strconv.Itoa(state.count))
	case play.Over:
		h.hints = []widget.Hint{widget.Key("Enter", "again"), widget.Key("m", "menu"), widget.Key("Ctrl+C", "leave")}
		if g.Wide() { // cut short it is of no use, and it is printed on leaving
			h.message = widget.Normal(shareLine(run, g.destination))
		}
	default:
	}
	if _, around := g.layout(); around == betweenBars && g.Narrow() && state.phase != play.Over {
		h.hints = h.hints[2:] // anyone finds the arrows
	}
	return h
}
