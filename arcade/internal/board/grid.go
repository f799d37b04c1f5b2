package board

import (
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/engine"
)

type shape uint8

const (
	empty shape = iota
	dot
	wall
	openEdge
	apple
	body
	deadBody
	headUp
	headDown
	headLeft
	headRight
	crashedHead
	ghostBody
	ghostHead
	closing
	aim
	ownBody
	rivalBody // the first of one for each seat
	rivalHead = rivalBody + engine.MaxSnakes
	shapes    = rivalHead + engine.MaxSnakes
)

// glyph is how a cell's two columns look, in colour and plain.
type glyph struct {
	colour, plain [2]rune
	// reverse draws dark marks on the ink, instead of marks in it.
	reverse bool
}

func pair(s string) [2]rune { return [2]rune([]rune(s)) }

var glyphs = [shapes]glyph{
	empty:       {pair("  "), pair("  "), false},
	dot:         {pair("· "), pair("  "), false},
	wall:        {pair("██"), pair("##"), false},
	openEdge:    {pair("░░"), pair(".."), false},
	apple:       {pair("◖◗"), pair("()"), false},
	body:        {pair("██"), pair("[]"), false},
	deadBody:    {pair("▒▒"), pair("[]"), false},
	headUp:      {pair("''"), pair("@@"), true},
	headDown:    {pair(".."), pair("@@"), true},
	headLeft:    {pair(": "), pair("@@"), true},
	headRight:   {pair(" :"), pair("@@"), true},
	crashedHead: {pair("××"), pair("@@"), true},
	ghostBody:   {pair("░░"), pair("::"), false},
	ghostHead:   {pair("▒▒"), pair("oo"), false},
	closing:     {pair(".."), pair(".."), false},
	aim:         {pair("<>"), pair("<>"), false},
	ownBody:     {pair("  "), pair("[]"), true},

	rivalBody:     {pair("=="), pair("aa"), true},
	rivalBody + 1: {pair("//"), pair("bb"), true},
	rivalBody + 2: {pair("oo"), pair("cc"), true},
	rivalBody + 3: {pair("++"), pair("dd"), true},
	rivalBody + 4: {pair("##"), pair("ee"), true},
	rivalBody + 5: {pair("~~"), pair("ff"), true},
	// In colour, a rival's head has eyes like any other.
	rivalHead:     {plain: pair("AA")},
	rivalHead + 1: {plain: pair("BB")},
	rivalHead + 2: {plain: pair("CC")},
	rivalHead + 3: {plain: pair("DD")},
	rivalHead + 4: {plain: pair("EE")},
	rivalHead + 5: {plain: pair("FF")},
}

func headFacing(d engine.Direction) shape {
	switch d {
	case engine.Up:
		return headUp
	case engine.Down:
		return headDown
	case engine.Left:
		return headLeft
	default:
		return headRight
	}
}

type tile struct {
	shape shape
	ink   term.Ink
}

func (t tile) draw(p *term.Painter, x, y int) {
	g := &glyphs[t.shape]
	runes := g.colour
	if p.Palette().Plain() {
		runes = g.plain
	}
	style := term.Style{FG: t.ink, Reverse: g.reverse}
	p.Set(x, y, runes[0], style)
	p.Set(x+1, y, runes[1], style)
}

// grid is a board with its frame: the ground, and pieces laid on it anew for
// each frame. Only cells that have a piece, or just had one, are looked at.
type grid struct {
	width               int // in cells, frame included
	ground, next, drawn []tile
	laid, lifted        []int16
	// whole means that the ground is new, so every cell must be looked at.
	whole bool
	wipes int
}

// layGround sizes the grid for a board, and asks for each cell's tile, the frame's too.
func (g *grid) layGround(width, height int, at func(engine.Point) tile) {
	if g.ground == nil {
		area := (width + 2) * (height + 2)
		g.width, g.ground, g.next, g.drawn = width+2, make([]tile, area), make([]tile, area), make([]tile, area)
	}
	for i := range g.ground {
		g.ground[i] = at(engine.Point{X: i%g.width - 1, Y: i/g.width - 1})
	}
	copy(g.next, g.ground)
	g.whole = true
}

// lift takes the last frame's pieces off.
func (g *grid) lift() {
	for _, i := range g.laid {
		g.next[i] = g.ground[i]
	}
	g.laid, g.lifted = g.lifted[:0], g.laid
}

func (g *grid) set(p engine.Point, t tile) {
	i := (p.Y+1)*g.width + p.X + 1
	g.next[i], g.laid = t, append(g.laid, int16(i))
}

func (g *grid) draw(p *term.Painter, x, y int) {
	wiped := p.Wipes() != g.wipes
	update := func(i int) {
		if wiped || g.next[i] != g.drawn[i] {
			g.drawn[i] = g.next[i]
			g.drawn[i].draw(p, x+i%g.width*2, y+i/g.width)
		}
	}
	if wiped || g.whole {
		for i := range g.next {
			update(i)
		}
	}
	g.wipes, g.whole = p.Wipes(), false
	for _, cells := range [...][]int16{g.lifted, g.laid} {
		for _, i := range cells {
			update(int(i))
		}
	}
}
