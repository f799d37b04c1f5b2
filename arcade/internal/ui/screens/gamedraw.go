package screens

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/ui/scene"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// gameState is all that the playing screen shows outside the board. While it
// stays the same, a tick repaints only the board's changed cells.
type gameState struct {
	phase                  solo.Phase
	score, count, watchers int
	ping                   ping
	// ghost is set while one runs, and lead is then how far ahead of it the player is.
	ghost, scored bool
	lead          int
	cheer         milestone
	// seconds are those of a timed run, and contest is the clock of one.
	seconds time.Duration
	contest string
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

// milestone also reports whether the latest apple reached it. A time passes nothing until the run is over.
func (g *game) milestone(score int) (passed milestone, justNow bool) {
	points := db.Points(score)
	if record := g.targets.Leader.Points(); record > 0 && points > record {
		return pastRecord, points == record+1
	} else if points > g.targets.Own.Points() && g.best() > 0 && points > g.best() {
		return pastBest, points == g.best()+1
	}
	return 0, false
}

// look returns the board and what stands around it, at this moment.
func (g *game) look() (scene.Moment, gameState) {
	deal, frame, settings := &g.visit.Run().Deal, g.visit.Run().Frame(), g.visit.Settings()
	moment := momentOf(frame, settings)
	moment.Skin = skinOf(settings)
	state := gameState{phase: frame.Phase, score: frame.Score, count: frame.Count, watchers: g.visit.Watchers(),
		ping: g.ping.follow(g.visit.RoundTrip()), ghost: g.ghost != nil && (settings.Ghost || deal.Race != nil),
		scored: moment.JustScored()}
	if contest, found := g.visit.Contest(*deal); found {
		state.contest, _ = contestClock(contest, g.Now)
	}
	if frame.Game == nil {
		state.lead, state.seconds = g.drawn.lead, g.drawn.seconds
		return moment, state
	}
	if g.timed {
		state.seconds = frame.Game.Elapsed().Truncate(time.Second)
	}
	if state.ghost {
		g.ghost.Seek(frame.Game.Tick())
		if g.ghost.Game().Tick() == frame.Game.Tick() {
			moment.Ghost = g.ghost.Game()
		}
		state.lead = frame.Score - g.ghost.Game().Score()
	}
	passed, justNow := g.milestone(frame.Score)
	if meal, _ := frame.Game.Meal(0); justNow && frame.Game.Tick()-meal.Tick < cheerTicks {
		state.cheer = passed
	}
	if moment.Effects {
		moment.Edge = milestones[passed].edge
	}
	if moment.Crashed {
		moment.Wilted = g.result().wilted(frame.Game.Snake().Len())
	}
	return moment, state
}

func momentOf(frame solo.Frame, viewer identity.Settings) scene.Moment {
	return scene.Moment{Game: frame.Game, HideApple: frame.HideApple, Crashed: scene.Crashed(frame.End),
		KeepApples: frame.Mode == presence.Practice, Effects: viewer.Effects && frame.Phase != solo.Over}
}

func (g *game) Retouch() bool {
	moment, state := g.look()
	if state != g.drawn || state.phase != solo.Running {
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
	case solo.Paused:
		lines, hints := g.pauseCard()
		g.card(nil, lines, hints...)
	case solo.Over:
		at, _ := g.layout()
		result := g.result()
		result.drawConfetti(g.Sheet, at)
		lines := result.lines(g.Width < widget.CardWidth)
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
		second: widget.Normal("Best " + wording.Points(g.best().Or(run.Points()))),
		right:  []widget.Line{widget.Strong(g.visit.Self().Name), state.ping.line()},
		hints:  g.hints(),
	}
	if run.Points().Beats(g.best()) {
		h.second = widget.Gold(h.second.Text)
	}
	if leader := g.targets.Leader; leader.Rank > 0 {
		title := map[bool]string{false: "Record ", true: "To beat "}[run.Deal.Race != nil]
		h.left = []widget.Line{{}, widget.Dim(title + wording.Points(leader.Points())), widget.Dim(leader.Player)}
	}
	if run.Deal.Contest != nil {
		h.right = append(h.right, widget.Line{}, widget.Gold(run.Deal.Contest.Name))
		h.right = append(h.right, widget.Wrap(panelWidth, widget.Normal(state.contest))...)
	}
	if state.watchers > 0 {
		h.right = append(h.right, widget.Gold(fmt.Sprint(state.watchers, " watching")))
	}
	h.aside = h.right[len(h.right)-1]
	if state.ghost && g.Busy() {
		h.aside = leadLine(state.lead)
		h.left = append(h.left, h.aside)
	}
	if game != nil && run.Deal.Played().SpeedsUp() {
		speed := speedLines(game.Interval())
		h.left, h.aside = append(h.left, speed...), speed[1]
	}
	if g.timed {
		h.aside = widget.Strong("Time " + widget.Clock(state.seconds))
		h.left = append(h.left, widget.Line{}, h.aside, progressLine(state.score, run.Deal.Played().Goal()))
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
	case solo.Over:
		return []widget.Hint{widget.Key("Enter", "again"), widget.Key("m", "menu"), leave}
	case solo.Paused:
		return []widget.Hint{widget.Key(keyName(g.Steering.Pause()), "resume"), widget.Key("x", "end"), leave}
	case solo.Ready:
		hints[2] = widget.Key("m", "menu")
	default:
	}
	if _, around := g.layout(); around == betweenBars && g.Narrow() {
		hints = hints[2:] // anyone finds the arrows
	}
	if g.ghost != nil && g.visit.Run().Deal.Race == nil {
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
	case solo.Ready:
		h.message = widget.Gold(g.Either("Press a direction key to start", "Press a direction key"))
		if race := run.Deal.Race; race != nil && g.Narrow() {
			h.message.Text = "Beat " + wording.Points(race.Points()) + ": pick a direction"
		} else if contest, found := g.visit.Contest(run.Deal); found && contest.StateAt(g.Now) != db.Running {
			h.message = widget.Danger("The contest is over")
		}
		if g.visit.KeyIsNew() {
			key := newKeyLine(g.visit).Clipped(len("New key ") + panelWidth)
			advice := widget.Dim("Wrong key? Use ssh -i KEY, or link this one")
			h.left = append(h.left, widget.Wrap(panelWidth, widget.Line{}, key, advice)...)
		}
	case solo.Countdown:
		h.message = widget.Gold("Get ready: " + strconv.Itoa(state.count))
	case solo.Running:
		// In the least windows a message would lie over the board's last row.
		if at, around := g.layout(); around != betweenBars || at.Y+g.solo.Room(at.Scale).Height < g.Height {
			h.message = widget.Gold(milestones[state.cheer].news)
		}
		if state.cheer == pastRecord && run.Deal.Race != nil && h.message.Text != "" {
			h.message.Text = "♦ Past the ghost's score ♦"
		}
	case solo.Over:
		// Cut short it is of no use, and it is printed on leaving.
		if line := challenge(run, g.result().best(), g.destination); len(line) <= g.Width && alwaysShared(run.Deal) {
			h.message = widget.Normal(line)
		} else if link := g.destination.link(run.Receipt.Status().Saved); len(link) <= g.Width {
			h.message = widget.Normal(link)
		}
	default:
	}
}
