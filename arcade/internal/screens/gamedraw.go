package screens

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/arcade/internal/scene"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
	"arcade.example/snake/arcade/internal/widget"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// gameState is all that the playing screen shows outside the board. While it
// stays the same, a tick repaints only the board's changed cells.
type gameState struct {
	phase                  play.Phase
	score, count, watchers int
	ping                   ping
	// ghost is set while one runs, and lead is then how far ahead of it the player is.
	ghost, scored bool
	lead          int
	cheer         milestone
}

// milestone is the greatest score that a run has passed.
type milestone uint8

const (
	pastBest milestone = iota + 1
	pastRecord
	// cheerTicks is how long passing one is announced for.
	cheerTicks = 20
)

var milestones = [...]struct {
	edge term.Ink
	news string
}{pastBest: {theme.Accent, "♦ Past your best ♦"}, pastRecord: {theme.Gold, "♦ Past the record ♦"}}

// milestone also reports whether the latest apple reached it.
func (g *game) milestone(score int) (passed milestone, justNow bool) {
	if record := g.targets.Leader.Score; record > 0 && score > record {
		return pastRecord, score == record+1
	} else if score > g.targets.Own.Score && g.best() > 0 && score > g.best() {
		return pastBest, score == g.best()+1
	}
	return 0, false
}

// look returns the board and what stands around it, at this moment.
func (g *game) look() (scene.Moment, gameState) {
	frame, settings := g.visit.Run().Frame(), g.visit.Settings()
	moment := momentOf(frame, settings)
	moment.Skin = skinOf(settings)
	state := gameState{phase: frame.Phase, score: frame.Score, count: frame.Count, watchers: g.visit.Watchers(),
		ping: g.ping.follow(g.visit.RoundTrip()), ghost: g.ghost != nil && settings.Ghost, scored: moment.JustScored()}
	if frame.Game == nil {
		state.lead = g.drawn.lead
		return moment, state
	}
	if state.ghost {
		if g.ghost.Seek(frame.Game.Tick()); g.ghost.Game().Tick() == frame.Game.Tick() {
			moment.Ghost = g.ghost.Game()
		}
		state.lead = frame.Score - g.ghost.Game().Score()
	}
	if passed, justNow := g.milestone(frame.Score); moment.Effects {
		moment.Edge = milestones[passed].edge
		if meal, _ := frame.Game.Meal(0); justNow && frame.Game.Tick()-meal.Tick < cheerTicks {
			state.cheer = passed
		}
	}
	if moment.Crashed {
		moment.Wilted = g.result().wilted(frame.Game.Snake().Len())
	}
	return moment, state
}

func momentOf(frame play.Frame, viewer identity.Settings) scene.Moment {
	return scene.Moment{Game: frame.Game, HideApple: frame.HideApple, Crashed: scene.Crashed(frame.End),
		Effects: viewer.Effects && frame.Phase != play.Over}
}

func (g *game) Retouch() bool {
	moment, state := g.look()
	if state != g.drawn || state.phase != play.Running {
		return false
	}
	g.drawBoard(moment)
	return true
}

func (g *game) Draw() {
	var moment scene.Moment
	moment, g.drawn = g.look()
	g.drawBoard(moment)
	h := g.hud(moment.Game)
	g.drawHUD(h)
	switch g.drawn.phase {
	case play.Paused:
		lines, hints := g.pauseCard()
		g.card(nil, lines, hints...)
	case play.Over:
		at, _ := g.layout()
		result := g.result()
		result.drawConfetti(g.Sheet, at)
		lines := result.lines()
		if at.Small() && h.note.Text != "" { // the card covers it
			lines = append(lines, h.note)
		}
		g.card(moment.Game, lines, widget.Key("Enter", "play again"), widget.Key("m", "menu"),
			widget.Key("r", "replay"), widget.Key("t", "top"), widget.Key("c", "share"))
	default:
	}
}

func (g *game) hud(game *engine.Game) hud {
	state, run := g.drawn, g.visit.Run()
	h := hud{
		mode: run.Deal.Mode, score: state.score, scored: state.scored, player: g.visit.Self().Name,
		second: widget.Normal(fmt.Sprint("Best ", max(g.best(), state.score))),
		right:  []widget.Line{widget.Strong(g.visit.Self().Name), state.ping.line()},
		hints:  g.hints(),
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
	if state.ghost && state.phase != play.Ready {
		h.aside = leadLine(state.lead)
		h.left = append(h.left, h.aside)
	}
	if game != nil && run.Deal.Mode.SpeedsUp() {
		speed := speedLines(game.Interval())
		h.left, h.aside = append(h.left, speed...), speed[1]
	}
	g.addMessage(&h)
	return h
}

func leadLine(lead int) widget.Line {
	switch {
	case lead > 0:
		return widget.Accent(fmt.Sprint(lead, " ahead"))
	case lead < 0:
		return widget.Inked(theme.Ghost, fmt.Sprint(-lead, " behind"))
	}
	return widget.Inked(theme.Ghost, "Neck and neck")
}

// speedLines give cells a second, and a bar with a mark for each.
func speedLines(interval time.Duration) []widget.Line {
	speed := 1 / interval.Seconds()
	return []widget.Line{{}, widget.Normal(fmt.Sprintf("Speed %.1f/s", speed)),
		widget.Inked(theme.Gold, strings.Repeat("▬", int(speed)))}
}

func (g *game) hints() []widget.Hint {
	hints := []widget.Hint{widget.Key("←↑↓→", "steer"), widget.Key(g.Steering.Name(), "steer"),
		widget.Key(keyName(g.Steering.Pause()), "pause")}
	leave := widget.Key("Ctrl+C", "leave")
	switch g.drawn.phase {
	case play.Over:
		return []widget.Hint{widget.Key("Enter", "again"), widget.Key("m", "menu"), leave}
	case play.Paused:
		return []widget.Hint{widget.Key(keyName(g.Steering.Pause()), "resume"), widget.Key("x", "end"), leave}
	case play.Ready:
		hints[2] = widget.Key("m", "menu")
	default:
	}
	if _, around := g.layout(); around == betweenBars && g.Narrow() {
		hints = hints[2:] // anyone finds the arrows
	}
	if g.ghost != nil {
		hints = append(hints, widget.Key("g", "ghost "+onOff(g.drawn.ghost)))
	}
	return append(hints, leave)
}

func (g *game) addMessage(h *hud) {
	state, run := g.drawn, g.visit.Run()
	if run.Deal.Mode.Daily() && run.Deal.Day == db.DayOf(g.Now) && !g.Busy() {
		h.note = widget.Dim(nextMaze(g.Now))
	}
	switch state.phase {
	case play.Ready:
		h.message = widget.Gold(g.Either("Press a direction key to start", "Press a direction key"))
		if g.visit.KeyIsNew() {
			key := newKeyLine(g.visit).Clipped(len("New key ") + panelWidth)
			advice := widget.Dim("Wrong key? Use ssh -i KEY, or link this one")
			h.left = append(h.left, widget.Wrap(panelWidth, widget.Line{}, key, advice)...)
		}
	case play.Countdown:
		h.message = widget.Gold("Get ready: " + strconv.Itoa(state.count))
	case play.Running:
		// In the least windows a message would lie over the board's last row.
		if at, around := g.layout(); around != betweenBars || at.Y+g.solo.Room(at.Scale).Height < g.Height {
			h.message = widget.Gold(milestones[state.cheer].news)
		}
	case play.Over:
		if g.Wide() && run.Deal.Mode.Daily() { // cut short it is of no use, and it is printed on leaving
			h.message = widget.Normal(dailyLine(run, g.result().best(), g.destination))
		}
	default:
	}
}
