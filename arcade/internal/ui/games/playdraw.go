package games

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/scene"
	"arcade.example/snake/arcade/internal/ui/settings"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

// playState is all that the playing screen shows outside the board. While it
// stays the same, a tick repaints only the board's changed cells.
type playState struct {
	phase                      game.Phase
	score, countdown, watchers int
	ping                       ping
	// scored is set while "+1" shows, and cheer while the passing of a milestone does.
	scored bool
	cheer  milestone
	// freshSplit is set just after each fifth apple of a timed run.
	freshSplit bool
	// ghost is set while a ghost is on show, and lead is then how many apples ahead of it the player is.
	ghost bool
	lead  int
	// seconds is a timed run's clock, and contest a contest's.
	seconds time.Duration
	contest string
}

// milestone is a score worth passing.
type milestone uint8

const (
	pastBest milestone = iota + 1
	pastRecord
	// cheerTicks is how long passing a milestone is announced for.
	cheerTicks = 20
)

var milestones = [...]struct {
	edge term.Ink
	news string
}{pastBest: {theme.Accent, "♦ Past your best ♦"}, pastRecord: {theme.Gold, "♦ Past the record ♦"}}

// milestone returns the greatest that a score has passed, and whether its latest apple did that. A timed run passes
// none, since times are negative points.
func (p *playScreen) milestone(score int) (passed milestone, justNow bool) {
	points := db.Points(score)
	if record := p.targets.ToBeat().Points(); record > 0 && points > record {
		return pastRecord, points == record+1
	}
	if best := p.best(); best > 0 && points > best {
		return pastBest, points == best+1
	}
	return 0, false
}

// look returns the board's style and what stands around it, at this moment.
func (p *playScreen) look() (scene.Style, playState) {
	f := p.frame
	spec := &p.session.Run().Spec
	chosen := p.session.Settings()
	style := scene.Style{Skin: settings.Skin(chosen), Effects: chosen.Effects}
	state := playState{
		phase:     f.Phase,
		score:     f.Score,
		countdown: f.Countdown,
		watchers:  p.session.Watchers(),
		ping:      p.ping,
		ghost:     p.ghost != nil && (chosen.Ghost || spec.Rival != nil),
		scored:    p.justScored(),
		seconds:   clockOf(f),
	}
	if contest, found := p.session.Contest(*spec); found {
		state.contest, _ = wording.ContestClock(contest, p.Now)
	}
	if state.ghost {
		p.ghost.Seek(f.Tick)
		ghost := p.ghost.Game()
		state.lead = f.Score - ghost.Score()
		if ghost.Tick() == f.Tick { // Otherwise its run is over.
			style.Ghost = ghost.Snake()
		}
	}
	if f.Hidden() {
		return style, state
	}
	passed, justNow := p.milestone(f.Score)
	justAte := len(f.Meals) > 0 && f.Tick-f.Meals[0].Tick < cheerTicks
	if justNow && justAte {
		state.cheer = passed
	}
	state.freshSplit = spec.Timed() && f.Phase == game.Running && justAte && f.Score%solo.SplitApples == 0
	if style.Effects && f.Phase != game.Over {
		style.Edge = milestones[passed].edge
	}
	if game.IsCrash(f.End) {
		style.Wilted = p.result().wilted(f.Snakes[f.Own].Length)
	}
	return style, state
}

func (p *playScreen) DrawChanges() bool {
	style, state := p.look()
	if state != p.drawn || state.phase != game.Running {
		return false
	}
	p.drawBoard(style)
	return true
}

func (p *playScreen) Draw() {
	var style scene.Style
	style, p.drawn = p.look()
	p.drawBoard(style)
	h := p.hud()
	p.drawHUD(h)
	switch p.frame.Phase {
	case game.Paused:
		lines, hints := p.pauseCard()
		p.card(lines, hints...)
	case game.Over:
		p.drawResult(h.note)
	default:
	}
}

func (p *playScreen) drawResult(note widget.Line) {
	at, _ := p.arrange()
	result := p.result()
	result.drawConfetti(p.Sheet, at, p.frame.Board.Size)
	lines := result.lines(p.Width < widget.CardWidth)
	if at.Small() && note.Text != "" { // The card covers the note's own place.
		lines = append(lines, note)
	}
	p.card(lines, widget.Key("Enter", "play again"), widget.Key("m", "menu"),
		widget.Key("r", "replay"), widget.Key("t", "top"), widget.Key("c", "share"))
}

func (p *playScreen) hud() hud {
	state, run := p.drawn, p.session.Run()
	h := hud{
		player:      p.session.Self().Name,
		second:      widget.Normal("Best " + wording.Points(p.best().Or(run.Points()))),
		right:       []widget.Line{widget.Strong(p.session.Self().Name), state.ping.line()},
		hints:       p.hints(),
		scoreOnCard: state.phase == game.Over,
	}
	if run.Points().Beats(p.best()) {
		h.second = widget.Gold(h.second.Text)
	}
	if leader := p.targets.ToBeat(); leader.Points() != 0 {
		title := "Record "
		if run.Rival != nil {
			title = "To beat "
		}
		h.left = []widget.Line{{}, widget.Dim(title + wording.Points(leader.Points())), widget.Dim(leader.Player)}
	}
	if run.Contest != nil {
		h.right = append(h.right, widget.Line{}, widget.Gold(run.Contest.Name))
		h.right = append(h.right, widget.Wrap(panelWidth, widget.Normal(state.contest))...)
	}
	if state.watchers > 0 {
		h.right = append(h.right, widget.Gold(fmt.Sprint(state.watchers, " watching")))
	}
	h.aside = h.right[len(h.right)-1]
	if state.ghost && p.Busy() {
		h.aside = leadLine(state.lead)
		h.left = append(h.left, h.aside)
	}
	if !p.frame.Hidden() && run.Mode.SpeedsUp() {
		speed := speedLines(p.frame.Interval)
		h.left = append(h.left, speed...)
		h.aside = speed[1]
	}
	if run.Timed() {
		h.addClock(p.frame)
		h.addSplits(run.Splits(), p.bestSplits, state.freshSplit)
	}
	p.addMessage(&h)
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

func (p *playScreen) hints() []widget.Hint {
	hints := []widget.Hint{widget.Key("←↑↓→", "steer"), widget.Key(p.Steering.Name(), "steer"),
		widget.Key(widget.KeyName(p.Steering.Pause()), "pause")}
	switch p.drawn.phase {
	case game.Over, game.Paused:
		return nil // The card has the keys.
	case game.Waiting:
		hints[2] = widget.Key("m", "menu")
	default:
	}
	if _, around := p.arrange(); around == betweenBars && p.Narrow() {
		hints = hints[2:] // There is little room, and nobody needs telling of the arrows.
	}
	if p.ghost != nil && p.session.Run().Rival == nil {
		hints = append(hints, widget.Key("g", "ghost "+settings.OnOff(p.drawn.ghost)))
	}
	return append(hints, widget.Key("Ctrl+C", "leave"))
}

func (p *playScreen) addMessage(h *hud) {
	state, run := p.drawn, p.session.Run()
	if run.Daily() && run.Day == db.DayOf(p.Now) && !p.Busy() {
		h.note = widget.Dim(wording.NextMaze(p.Now))
	}
	switch state.phase {
	case game.Waiting:
		h.message = widget.Gold(p.startMessage(run.Spec))
		if contest, found := p.session.Contest(run.Spec); found && contest.StateAt(p.Now) != db.Running {
			h.message = widget.Danger("The contest is over")
		}
	case game.Countdown:
		h.message = widget.Gold("Get ready: " + strconv.Itoa(state.countdown))
	case game.Running:
		// In the least windows a message would lie over the board's last row.
		if at, around := p.arrange(); around != betweenBars || at.Y+p.boardSize(at.Scale).Height < p.Height {
			h.message = widget.Gold(milestones[state.cheer].news)
		}
		if state.cheer == pastRecord && run.Rival != nil && h.message.Text != "" {
			h.message.Text = "♦ Past the ghost's score ♦"
		}
	case game.Over:
		h.message = widget.Normal(p.lineToShare())
	default:
	}
}

// startMessage says of a race or a past maze whether it counts, before it starts.
func (p *playScreen) startMessage(spec session.Spec) string {
	start := p.ByWidth("Press a direction key to start", "Press a direction key")
	var stakes string
	switch {
	case spec.PastMaze():
		stakes = p.ByWidth("The maze of "+spec.Day.Date()+" is unranked", "Past maze, unranked")
	case spec.Rival == nil:
		return start
	case spec.Ranked():
		stakes = p.ByWidth("This is today's maze, so it counts", "Ranked: beat "+wording.Points(spec.Rival.Points()))
	default:
		stakes = p.ByWidth("This race is unranked", "Unranked: beat "+wording.Points(spec.Rival.Points()))
	}
	return stakes + " · " + start
}

// lineToShare is the longest that fits on a row, since one that is wrapped could not be selected.
func (p *playScreen) lineToShare() string {
	run := p.session.Run()
	var lines []string
	if alwaysShared(run.Spec) && (run.Receipt == nil || p.targetsReadAfter == run) {
		boast, marks := newBoast(run, p.targets, p.area.Destination), marksFor(p.Look())
		lines = append(lines, boast.line(marks), boast.result(marks))
	}
	for _, line := range append(lines, p.area.Destination.link(run.Receipt.Status().Saved)) {
		if term.TextWidth(line) <= p.Width {
			return line
		}
	}
	return ""
}
