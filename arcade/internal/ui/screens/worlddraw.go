package screens

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"arcade.example/snake/arcade/internal/game/world"
	"arcade.example/snake/arcade/internal/ui/scene"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/engine"
)

const (
	worldPanelWidth = 20
	mapHeight       = 7
	// leastViewHeight is in cells, and below it the full scale gives way to a smaller one.
	leastViewHeight = 16
)

// worldLayout has a row above the field and one below it.
type worldLayout struct {
	scene.Place
	// panel has no width in a window too small for one.
	panel widget.Rect
}

func (w *worldScreen) scale() scene.Scale {
	return scene.Largest(w.Look(), func(scale scene.Scale) bool {
		size := scale.View(world.ViewWidth, world.ViewHeight)
		if scale == scene.Full {
			size.Height = leastViewHeight
		}
		return w.Window().Holds(term.Size{Width: size.Width + worldPanelWidth, Height: size.Height + 2})
	})
}

func (w *worldScreen) Room() term.Size {
	size := w.scale().View(world.ViewWidth, world.ViewHeight)
	if w.scale() == scene.Half { // the panel is taller
		size.Height = term.Usual.Height - 2
	}
	return term.Size{Width: size.Width + worldPanelWidth, Height: size.Height + 2}
}

func (w *worldScreen) layOut() {
	room := w.Window().Within(w.Room())
	w.layout = worldLayout{Place: scene.Place{Y: 1, Scale: w.scale()}}
	w.view.Width, w.view.Height = world.ViewWidth, world.ViewHeight
	for w.view.Width > 1 && w.layout.View(w.view.Width, 0).Width > room.Width {
		w.view.Width--
	}
	for w.view.Height > 1 && w.layout.View(0, w.view.Height).Height > room.Height-2 {
		w.view.Height--
	}
	size := w.layout.View(w.view.Width, w.view.Height)
	w.layout.Y = (room.Height - size.Height) / 2
	if room.Width >= size.Width+worldPanelWidth {
		w.layout.panel = widget.Rect{X: size.Width + 2, Y: 1, Width: worldPanelWidth - 2, Height: room.Height - 2}
	} else {
		w.layout.X = (room.Width - size.Width) / 2
	}
}

func (w *worldScreen) NoticeRoom() widget.Rect { return w.WholeRow(w.Height - 1) }

// Retouch draws the words again by themselves, as they change every second.
func (w *worldScreen) Retouch() bool {
	status := w.view.Status
	switch {
	case !w.fresh:
		return true
	case (!status.Alive || !w.drawn.Alive) && status != w.drawn ||
		w.watched != nil && (w.name == "" || status.Left) || w.HasNotice():
		return false
	}
	w.drawField()
	if status.Length != w.drawn.Length || status.Rank != w.drawn.Rank || status.Standings != w.drawn.Standings {
		w.drawTopRow()
	}
	if status.Standings != w.drawn.Standings {
		w.drawPanel()
		w.drawBottomRow()
	}
	w.drawn = status
	return true
}

func (w *worldScreen) drawField() {
	var skin scene.Skin
	w.fresh = false
	if w.watched == nil {
		skin = skinOf(w.visit.Settings())
	}
	w.field.Draw(w.Painter, w.layout.Place, &w.view, skin, w.member.NameOf)
}

func (w *worldScreen) Draw() {
	before := [2]int{w.view.Width, w.view.Height}
	w.layOut()
	if before != [2]int{w.view.Width, w.view.Height} {
		w.look()
	}
	w.drawn = w.view.Status
	if w.watched != nil && (w.name == "" || w.view.Left) {
		w.card(widget.Gold("AWAY"), widget.Normal(cmp.Or(w.name, "The player")+" left the world"))
		return
	}
	w.field.Covered = image.Rectangle{}
	w.drawField()
	w.drawTopRow()
	w.drawBottomRow()
	if panel := w.layout.panel; panel.Width > 0 {
		w.Cover(widget.Rect{X: panel.X - 2, Y: panel.Y, Width: 1, Height: panel.Height}, widget.Inked(theme.Wall, "█"))
		w.drawPanel()
	}
	if !w.view.Alive {
		w.drawDeath()
	}
}

func (w *worldScreen) drawDeath() {
	cause, length := "Bit its own tail", widget.Normal(fmt.Sprint("Length ", w.view.Length))
	if w.view.Killer != "" {
		cause = "Killed by " + w.view.Killer
	}
	if longest := w.member.Longest(); w.watched == nil && longest > w.before {
		length = widget.Gold(fmt.Sprintf("♦ Your longest: %d ♦", longest))
	}
	w.card(widget.Danger("GAME OVER"), widget.Normal(cause), length)
}

// card keeps to the half of the window that the head is not in.
func (w *worldScreen) card(lines ...widget.Line) {
	hints := []widget.Hint{widget.Key("Enter", "play again"), widget.Key("m", "menu")}
	if w.watched != nil {
		hints = []widget.Hint{nextGameKey, widget.BackKey}
	}
	card := w.Card(func(height int) int {
		if w.view.Head.Y < w.view.Height/2 {
			return w.Height - 1 - height
		}
		return 1
	}, lines, hints...)
	w.field.Covered = image.Rect(card.X, card.Y, card.X+card.Width, card.Y+card.Height)
}

func (w *worldScreen) drawTopRow() {
	status := w.view.Status
	w.Cover(w.WholeRow(0), widget.Normal(" "))
	x := w.Put(0, 0, widget.Strong("Length "+strconv.Itoa(status.Length)),
		widget.Normal("  Rank "+strconv.Itoa(status.Rank)))
	crowd := status.Standings.People + status.Standings.Bots
	x = w.Put(x, 0, widget.Dim(" of "+strconv.Itoa(max(crowd, status.Rank))))
	if w.watched != nil {
		w.Put(x+2, 0, widget.Danger("• "), widget.Strong(w.name))
	}
	if panel := w.layout.panel; panel.Width > 0 {
		w.Put(panel.X, 0, widget.Accent("WORLD "), widget.Dim(strconv.Itoa(status.Standings.People)+" online"))
	}
}

func (w *worldScreen) drawBottomRow() {
	hints := []widget.Hint{widget.Key("Space", "boost"), widget.Key("q", "leave")}
	switch {
	case w.watched != nil:
		hints = []widget.Hint{nextGameKey, widget.BackKey}
	case !w.view.Alive:
		return
	case w.Steering.Arrow(term.Key{Code: 'q'}) != 'q':
		hints[1].Key = "Esc"
	}
	if w.view.HasMarker {
		hints = slices.Insert(hints, 1, widget.Key("<>", "where a turn will land"))
	}
	w.Cover(w.WholeRow(w.Height-1), widget.Normal(" "))
	if nearest := w.nearest(); nearest != "" {
		w.Centre(w.Height-1, widget.Dim("Near: "+nearest))
		return
	}
	w.KeyBar(hints...)
}

// nearest names the closest other head in view, unless the field has room for names of its own.
func (w *worldScreen) nearest() string {
	if !w.layout.Small() {
		return ""
	}
	nearest, least := engine.SnakeID(0), math.MaxInt
	for i := range w.view.Width * w.view.Height {
		cell, dx, dy := w.view.Cells[i], i%w.view.Width-w.view.Head.X, i/w.view.Width-w.view.Head.Y
		if cell.Heading() != engine.Straight && cell.Snake() != w.view.ID && dx*dx+dy*dy < least {
			nearest, least = cell.Snake(), dx*dx+dy*dy
		}
	}
	return w.member.NameOf(nearest)
}

func (w *worldScreen) drawPanel() {
	room, top := w.layout.panel, w.view.Standings.Top
	if room.Width == 0 {
		return
	}
	w.Cover(room, widget.Normal(" "))
	rows := min(len(top), room.Height-1)
	for i, leader := range top[:rows] {
		tone, length := widget.Normal, strconv.Itoa(leader.Length)
		if leader.ID == w.view.ID {
			tone = widget.Accent
		} else if leader.Bot {
			tone = widget.Dim
		}
		w.PutRight(room.X+2, room.Y+1+i, widget.Dim(strconv.Itoa(leader.Rank)))
		w.Put(room.X+3, room.Y+1+i, tone(abbreviate(leader.Player, room.Width-4-len(length))))
		w.PutRight(room.X+room.Width, room.Y+1+i, tone(length))
	}
	if room.Height >= rows+2+mapHeight {
		w.drawMap(widget.Rect{X: room.X, Y: room.Y + room.Height - mapHeight, Width: room.Width, Height: mapHeight})
	}
}

// drawMap shows the whole field, with the leaders and the one that is followed.
func (w *worldScreen) drawMap(room widget.Rect) {
	ground, size := term.Style{FG: theme.Dim, BG: theme.Panel}, w.view.Field
	w.Cover(room, widget.Line{Text: map[bool]string{true: ".", false: " "}[w.Look().Plain()], Style: ground})
	mark := func(p engine.Point, r rune, ink term.Ink) {
		ground.FG = ink
		w.Set(room.X+p.X%size.X*room.Width/size.X, room.Y+p.Y%size.Y*room.Height/size.Y, r, ground)
	}
	for i, leader := range slices.Backward(w.view.Standings.Top) {
		if i == 0 {
			mark(leader.Head, '1', theme.Gold)
		} else {
			mark(leader.Head, 'o', theme.Dim)
		}
	}
	mark(engine.Point{X: w.view.Corner.X + w.view.Head.X, Y: w.view.Corner.Y + w.view.Head.Y}, 'X', theme.Accent)
}
