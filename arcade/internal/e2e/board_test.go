package e2e

import (
	"cmp"
	"image/color"
	"strings"
	"time"

	uv "github.com/charmbracelet/ultraviolet"

	"arcade.example/snake/engine"
)

// view is a solo board as read off the screen.
type view struct {
	head, apple engine.Point
	apples      int
	hasApple    bool
	body, solid map[engine.Point]bool
}

func (t *terminal) view() view {
	t.mu.Lock()
	defer t.mu.Unlock()
	v := view{head: engine.Point{X: -1}, body: map[engine.Point]bool{}, solid: map[engine.Point]bool{}}
	for i := range engine.Side * engine.Side {
		p := engine.Point{X: i % engine.Side, Y: i / engine.Side}
		switch cell := t.cellOfBoard(p); cell {
		case "@@", "''", "..", ": ", " :", "@":
			v.head = p
		case "()", "*":
			v.apple, v.hasApple, v.apples = p, true, v.apples+1
		case "[]", "##", "o", "#":
			v.solid[p], v.body[p] = true, cell == "[]"
		}
	}
	return v
}

// cellOfBoard reads a cell at 80×24, or in one of the other named terminals. It gives "#" for one filled with colour.
func (t *terminal) cellOfBoard(p engine.Point) string {
	var cell *uv.Cell
	var text string
	switch t.emulator.Width() {
	case leastTerminal.width:
		return nightPixel(t.emulator.CellAt(3+p.X, 1+(p.Y+1)/2), p.Y%2 == 1)
	case largeTerminal.width:
		return nightPixel(t.emulator.CellAt(61+4*p.X, 7+2*p.Y), true)
	case asciiPane.width:
		cell = t.emulator.CellAt(1+p.X, p.Y)
		text = cell.Content
	default:
		cell = t.emulator.CellAt(20+2*p.X, 2+p.Y)
		text = cell.Content + t.emulator.CellAt(21+2*p.X, 2+p.Y).Content
	}
	if strings.TrimSpace(text) == "" && cell.Style.Attrs&uv.AttrReverse != 0 {
		return "#"
	}
	return text
}

// nightPixel tells what is in half a character by its colour in the default theme.
func nightPixel(cell *uv.Cell, upper bool) string {
	ink := cell.Style.Bg
	if cell.Style.Attrs&uv.AttrReverse != 0 || cell.Content == map[bool]string{true: "▀", false: "▄"}[upper] {
		ink = cell.Style.Fg
	}
	known := map[color.Color]string{
		color.RGBA{0x12, 0x12, 0x16, 0xff}: " ", color.RGBA{0xd7, 0xff, 0x87, 0xff}: "@",
		nightFlash: "@", color.RGBA{0xff, 0x5f, 0x5f, 0xff}: "*",
	}
	return cmp.Or(known[color.RGBAModel.Convert(ink)], "#")
}

var (
	directions = []engine.Direction{engine.Right, engine.Down, engine.Left, engine.Up}
	arrows     = map[engine.Direction]string{engine.Up: up, engine.Down: down, engine.Left: left, engine.Right: right}
)

// explore returns the first step toward every cell that the head can reach.
func (v view) explore(from engine.Point) map[engine.Point]engine.Direction {
	first := map[engine.Point]engine.Direction{}
	for queue := []engine.Point{from}; len(queue) > 0; queue = queue[1:] {
		for _, d := range directions {
			p := queue[0].Toward(d)
			if _, seen := first[p]; !seen && p != v.head && !v.solid[p] && min(p.X, p.Y) >= 0 && max(p.X, p.Y) < engine.Side {
				first[p], queue = cmp.Or(first[queue[0]], d), append(queue, p)
			}
		}
	}
	return first
}

// towardApple takes the shortest path, unless that leads into a pocket.
func (v view) towardApple() engine.Direction {
	paths, room := v.explore(v.head), map[engine.Direction]int{}
	best := paths[v.apple]
	for _, d := range directions {
		if next := v.head.Toward(d); paths[next] == d {
			room[d] = 1 + len(v.explore(next))
		}
	}
	for _, d := range directions {
		if room[d] > 2*room[best] {
			best = d
		}
	}
	return best
}

// cruise starts a run of wrap along a row that has no apple, so that nothing but the snake changes.
func (t *terminal) cruise() *terminal {
	t.Helper()
	if v := t.view(); v.apple.Y == v.head.Y {
		t.Fatalf("this test's seed puts the apple in the snake's row:\n%s", t.text())
	}
	return t.press("d")
}

// eat plays like a program until the score is reached: it reads each frame and answers after think.
func (t *terminal) eat(apples int, think func() time.Duration) *terminal {
	t.Helper()
	return t.shows("direction").keepEating(apples, think)
}

func (t *terminal) keepEating(apples int, think func() time.Duration) *terminal {
	t.Helper()
	last, deadline := engine.Point{X: -1}, time.Now().Add(5*time.Minute)
	for t.number("Score") < apples {
		if strings.Contains(t.text(), "GAME OVER") || time.Now().After(deadline) {
			t.Fatalf("the score did not reach %d:\n%s", apples, t.text())
		}
		if v := t.view(); v.head != last && v.head.X >= 0 {
			last = v.head
			if think != nil {
				time.Sleep(think())
			}
			t.send(arrows[v.towardApple()])
		}
		select {
		case <-t.painted:
		case <-time.After(time.Second):
		}
	}
	return t
}

// score plays a run to exactly that score and ends it. It returns the run's ID.
func (u *user) score(mode string, apples int) int {
	u.Helper()
	t := u.open("play "+mode).eat(apples, humanly())
	id := t.press("p", "x").shows("Saved as run").number("Saved as run")
	t.press(ctrlC).ends(time.Second, 0, "is saved as run")
	return id
}
