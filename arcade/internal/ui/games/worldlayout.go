package games

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strconv"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/world"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/ui/scene"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/engine"
)

const (
	worldPanelWidth = 20
	mapHeight       = 7
	// leastViewHeight is in cells. Below it, the full scale gives way to a smaller one.
	leastViewHeight = 16
)

var wholeView = game.Board{Size: game.Size{Width: world.ViewWidth, Height: world.ViewHeight}, Edge: game.Open}

// ownNameStyle has the colour of the followed snake's head, which no rival has.
var ownNameStyle = term.Style{FG: theme.Gold, Bold: true}

// worldLayout has a row above the field and one below it, and beside it the leaders and a map.
type worldLayout struct {
	tui.Page
	frame *game.Frame
	board scene.Board
	// skin is for the followed snake.
	skin scene.Skin

	drawn     worldState
	drawnTick int
}

// worldState is all that the world shows in words.
type worldState struct {
	phase        game.Phase
	player       string
	length, rank int
	standings    *game.Standings
}

// worldText is the part of the screen that depends on who is looking.
type worldText struct {
	// hints go in the bottom row, and cardHints on a card.
	hints, cardHints []widget.Hint
	// newBest, if set, takes the length's place when the snake has died.
	newBest widget.Line
}

func (w *worldLayout) setFrame(f *game.Frame)  { w.frame = f }
func (w *worldLayout) NoticeArea() widget.Rect { return w.WholeRow(w.Height - 1) }
func (w *worldLayout) own() *game.Snake        { return &w.frame.Snakes[w.frame.Own] }

func (w *worldLayout) scale() scene.Scale {
	return scene.Largest(w.Look(), func(scale scene.Scale) bool {
		size := scale.Room(wholeView)
		if scale == scene.Full {
			size.Height = leastViewHeight
		}
		return w.Window().Holds(term.Size{Width: size.Width + worldPanelWidth, Height: size.Height + 2})
	})
}

func (w *worldLayout) MaxSize() term.Size {
	scale := w.scale()
	size := scale.Room(wholeView)
	if scale == scene.Half { // The panel is taller than the field.
		size.Height = term.DefaultSize.Height - 2
	}
	return term.Size{Width: size.Width + worldPanelWidth, Height: size.Height + 2}
}

func (w *worldLayout) limit() game.Size {
	room := w.Window().Within(w.MaxSize())
	room.Height -= 2
	return w.scale().Cells(room)
}

// places returns the field's and the panel's. The panel has no width in a window too small for it.
func (w *worldLayout) places() (field scene.Place, panel widget.Rect) {
	field.Scale = w.scale()
	size := field.Room(w.frame.Board)
	field.Y = (w.Height - size.Height) / 2
	if w.Width < size.Width+worldPanelWidth {
		field.X = (w.Width - size.Width) / 2
		return field, panel
	}
	return field, widget.Rect{X: size.Width + 2, Y: 1, Width: worldPanelWidth - 2, Height: w.Height - 2}
}

func (w *worldLayout) state() worldState {
	f := w.frame
	state := worldState{phase: f.Phase, player: f.Player, length: f.Score, standings: f.Field.Standings}
	if f.Own != game.Nobody {
		state.rank = w.own().Rank
	}
	return state
}

func (w *worldLayout) drawLiveChanges() bool { return w.drawChanges(spectatorHints) }
func (w *worldLayout) drawLive()             { w.draw(worldText{hints: spectatorHints, cardHints: spectatorHints}) }

// drawChanges redraws the rows and the panel by themselves, as they change every second.
func (w *worldLayout) drawChanges(hints []widget.Hint) bool {
	state, drawn := w.state(), w.drawn
	if state == drawn && (w.frame.Tick == w.drawnTick || state.phase == game.Away) {
		return true
	}
	alive := state.phase == game.Running && drawn.phase == game.Running
	if state != drawn && !alive || w.HasNotice() {
		return false
	}
	w.drawField()
	if state != drawn {
		w.drawTopRow()
	}
	if state.standings != drawn.standings {
		w.drawPanel()
		w.drawBottomRow(hints)
	}
	w.drawn = state
	return true
}

func (w *worldLayout) draw(text worldText) {
	w.drawn = w.state()
	if w.frame.Phase == game.Away {
		w.card(awayLines(w.frame, "world"), text.cardHints)
		return
	}
	w.board.Covered = image.Rectangle{}
	w.drawField()
	w.drawTopRow()
	w.drawBottomRow(text.hints)
	if _, panel := w.places(); panel.Width > 0 {
		divider := widget.Rect{X: panel.X - 2, Y: panel.Y, Width: 1, Height: panel.Height}
		w.FillRect(divider, widget.Inked(theme.Wall, "█"))
		w.drawPanel()
	}
	if w.frame.Phase == game.Over {
		w.drawDeath(text)
	}
}

func (w *worldLayout) drawField() {
	field, _ := w.places()
	w.board.Draw(w.Painter, field, w.frame, scene.Style{Skin: w.skin})
	w.drawnTick = w.frame.Tick
}

func (w *worldLayout) drawDeath(text worldText) {
	fate := w.own().Fate
	cause := wording.Ending(fate.End)
	if fate.End == "" {
		cause = "Killed by " + w.frame.Snakes[fate.Killer].Name
	}
	length := cmp.Or(text.newBest, widget.Normal(fmt.Sprint("Length ", w.frame.Score)))
	w.card([]widget.Line{widget.Danger("GAME OVER"), widget.Normal(cause), length}, text.cardHints)
}

// card lies above the head, or below it in a short window, so that a crash stays in sight.
func (w *worldLayout) card(lines []widget.Line, hints []widget.Hint) {
	top := func(height int) int {
		if 1+height >= w.Height/2 {
			return w.Height - height
		}
		return 1
	}
	card := w.Card(top, lines, hints...)
	w.board.Covered = image.Rect(card.X, card.Y, card.X+card.Width, card.Y+card.Height)
}

func (w *worldLayout) drawTopRow() {
	own, standings := w.own(), w.frame.Field.Standings
	w.FillRect(w.WholeRow(0), widget.Normal(" "))
	crowd := max(standings.People+standings.Bots, own.Rank)
	x := w.Put(0, 0, widget.Strong("Length "+strconv.Itoa(own.Length)), widget.Normal("  Rank "+strconv.Itoa(own.Rank)))
	x = w.Put(x, 0, widget.Dim(" of "+strconv.Itoa(crowd)))
	_, panel := w.places()
	if w.frame.Player != "" { // Only a spectator is told whose game it is.
		x = w.Put(x+2, 0, widget.Danger("• "))
		w.Put(x, 0, widget.Strong(names.Shorten(w.frame.Player, w.Width-panel.Width-x-1)))
	}
	if panel.Width > 0 {
		w.Put(panel.X, 0, widget.Accent("WORLD "), widget.Dim(strconv.Itoa(standings.People)+" online"))
	}
}

func (w *worldLayout) drawBottomRow(hints []widget.Hint) {
	if len(hints) == 0 {
		return
	}
	w.FillRect(w.WholeRow(w.Height-1), widget.Normal(" "))
	if nearest := w.nearest(); nearest != "" {
		w.Centre(w.Height-1, widget.Dim("Near: "+nearest))
		return
	}
	w.KeyBar(hints...)
}

// nearest names the closest other head in view, unless the field has room for names of its own.
func (w *worldLayout) nearest() (name string) {
	if !w.scale().Small() {
		return ""
	}
	head, least := w.own().Head, math.MaxInt
	for i, snake := range w.frame.Snakes {
		dx, dy := snake.Head.X-head.X, snake.Head.Y-head.Y
		if distance := dx*dx + dy*dy; i != w.frame.Own && snake.Heading != engine.Straight && distance < least {
			name, least = snake.Name, distance
		}
	}
	return name
}

func (w *worldLayout) drawPanel() {
	_, panel := w.places()
	if panel.Width == 0 {
		return
	}
	// The list takes the gap beside the divider too, which the longest names need.
	list := widget.Rect{X: panel.X - 1, Y: panel.Y, Width: panel.Width + 1, Height: panel.Height}
	w.FillRect(list, widget.Normal(" "))
	listed := w.frame.Field.Standings.Listed
	rows := min(len(listed), panel.Height-1)
	for i, leader := range listed[:rows] {
		w.drawLeader(leader, list.X, list.X+list.Width, list.Y+1+i)
	}
	if panel.Height >= rows+2+mapHeight {
		w.drawMap(widget.Rect{X: panel.X, Y: panel.Y + panel.Height - mapHeight, Width: panel.Width, Height: mapHeight})
	}
}

// drawLeader fills a row from column x up to end. A long name takes the place of its rank.
func (w *worldLayout) drawLeader(leader game.Leader, x, end, y int) {
	const rankWidth = 4
	style := scene.NameStyle(leader.ID, leader.Bot)
	if leader.ID == w.own().ID {
		style = ownNameStyle
	}
	length := strconv.Itoa(leader.Length)
	nameEnd := end - len(length) - 1
	if x+rankWidth+len(leader.Player) <= nameEnd {
		x += rankWidth
		w.PutRight(x-1, y, widget.Dim(strconv.Itoa(leader.Rank)))
	}
	w.Text(x, y, abbreviate(leader.Player, nameEnd-x), style)
	w.PutRight(end, y, widget.Line{Text: length, Style: style})
}

// drawMap shows the whole field, with the snakes on the list and the one that is followed.
func (w *worldLayout) drawMap(room widget.Rect) {
	field := w.frame.Field
	ground := widget.Line{Text: " ", Style: term.Style{FG: theme.Dim, BG: theme.Panel}}
	if w.Look().Plain() {
		ground.Text = "."
	}
	w.FillRect(room, ground)
	mark := func(p engine.Point, r rune, style term.Style) {
		x := p.X % field.Size.Width * room.Width / field.Size.Width
		y := p.Y % field.Size.Height * room.Height / field.Size.Height
		style.BG = theme.Panel
		w.Set(room.X+x, room.Y+y, r, style)
	}
	for _, bots := range [...]bool{true, false} { // A bot must not hide a person.
		for _, leader := range field.Standings.Listed {
			if leader.Bot == bots && leader.ID != w.own().ID {
				mark(leader.Head, mapMark(leader), scene.NameStyle(leader.ID, leader.Bot))
			}
		}
	}
	head := w.own().Head
	mark(engine.Point{X: field.Corner.X + head.X, Y: field.Corner.Y + head.Y}, 'X', ownNameStyle)
}

func mapMark(leader game.Leader) rune {
	switch {
	case !leader.Bot:
		return 'P'
	case leader.Rank == 1:
		return '1'
	}
	return 'o'
}
