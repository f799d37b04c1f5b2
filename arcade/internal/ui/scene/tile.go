package scene

import (
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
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
	point
	solidBody
	rivalBody // Each seat has its own, from this one on.
	rivalHead = rivalBody + engine.MaxSnakes
	shapes    = rivalHead + engine.MaxSnakes
)

func (s shape) isHead() bool { return s >= headUp && s <= crashedHead }

// glyph is how a cell looks, in colour and plain: its two columns, then its one at the narrow scale.
// None is of ambiguous width, so no terminal shears the board.
type glyph struct {
	colour, plain [3]rune
	// reverse draws dark marks on the ink, instead of marks in it.
	reverse bool
}

func marks(s string) [3]rune { return [3]rune([]rune(s)) }

var glyphs = [shapes]glyph{
	empty:       {marks("   "), marks("   "), false},
	dot:         {marks("∙ ∙"), marks("   "), false},
	wall:        {marks("███"), marks("###"), false},
	openEdge:    {marks("░░░"), marks("..."), false},
	apple:       {marks("()*"), marks("()*"), true},
	body:        {marks("███"), marks("[]o"), false},
	deadBody:    {marks("░░░"), marks("[]o"), true},
	headUp:      {marks("''@"), marks("@@@"), true},
	headDown:    {marks("..@"), marks("@@@"), true},
	headLeft:    {marks(": @"), marks("@@@"), true},
	headRight:   {marks(" :@"), marks("@@@"), true},
	crashedHead: {marks("xxx"), marks("@@@"), true},
	ghostBody:   {marks("░░░"), marks(":::"), false},
	ghostHead:   {marks("oo%"), marks("oo%"), true},
	closing:     {marks("..."), marks("..."), false},
	aim:         {marks("<>+"), marks("<>+"), false},
	point:       {marks("+1 "), marks("+1 "), false},
	solidBody:   {marks("   "), marks("[]o"), true},

	rivalBody:     {marks("==="), marks("aaa"), true},
	rivalBody + 1: {marks("///"), marks("bbb"), true},
	rivalBody + 2: {marks("ooo"), marks("ccc"), true},
	rivalBody + 3: {marks("+++"), marks("ddd"), true},
	rivalBody + 4: {marks("###"), marks("eee"), true},
	rivalBody + 5: {marks("~~~"), marks("fff"), true},
	// In colour, a rival's head has eyes like any other.
	rivalHead:     {plain: marks("AAA")},
	rivalHead + 1: {plain: marks("BBB")},
	rivalHead + 2: {plain: marks("CCC")},
	rivalHead + 3: {plain: marks("DDD")},
	rivalHead + 4: {plain: marks("EEE")},
	rivalHead + 5: {plain: marks("FFF")},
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

// pixel is the one colour that stands for a tile, if it shows at all. Shapes
// that differ from others only by their pattern get an ink of their own.
func (t tile) pixel() (ink term.Ink, shows bool) {
	switch t.shape {
	case openEdge:
		return theme.Floor, true
	case closing:
		return theme.Gold, true
	case aim:
		return theme.Faded, true
	case point:
		return 0, false
	}
	return t.ink, t.shape > dot
}
