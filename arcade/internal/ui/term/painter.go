package term

import (
	"cmp"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// maxWindow bounds the size that a client claims.
const maxWindow = 1000

// fewChanges is how many changed cells are worth sorting by style.
const fewChanges = 96

// unknown differs from every cell that can be drawn.
const unknown = ^cell(0)

// Painter turns a canvas into the bytes that bring a terminal up to date.
type Painter struct {
	Canvas
	window Size
	room   Size // the most of the window that the canvas takes
	look   Look
	stale  bool  // the terminal must be cleared first
	pen    Style // the style that the terminal is drawing in
	cursor int   // index of the cell that the cursor is on, or -1
	// out is the frame, while it is being made.
	out []byte
}

// NewPainter returns a painter with a blank canvas.
func NewPainter(window Size, look Look) *Painter {
	p := &Painter{look: look, room: DefaultSize}
	p.Resize(window)
	return p
}

// Window returns the terminal's size.
func (p *Painter) Window() Size { return p.window }

// Look returns the look in use.
func (p *Painter) Look() Look { return p.look }

// Resize blanks the canvas for a new window. A side of 0 is taken from [DefaultSize].
func (p *Painter) Resize(window Size) {
	clamp := func(side, usual int) int { return min(cmp.Or(max(side, 0), usual), maxWindow) }
	p.window = Size{clamp(window.Width, DefaultSize.Width), clamp(window.Height, DefaultSize.Height)}
	p.Size = p.window.Within(p.room)
	if area := p.Width * p.Height; area != len(p.cells) {
		p.cells = make([]cell, area)
		p.changes = changes{}
	}
	p.SetLook(p.look)
}

// SetMaxSize says how much of the window to use, in its middle. If that changes the canvas, it is blanked.
func (p *Painter) SetMaxSize(room Size) {
	p.room = room.Within(Size{maxWidth, maxHeight})
	if p.window.Within(p.room) != p.Size {
		p.Resize(p.window)
	}
}

// SetLook blanks the canvas; the next frame repaints everything.
func (p *Painter) SetLook(look Look) {
	p.look = look
	p.stale = true
	p.Clear()
}

// Frame returns the bytes for what changed since the last frame: none, if nothing did.
func (p *Painter) Frame() []byte { return p.appendFrame(nil) }

func (p *Painter) appendFrame(to []byte) []byte {
	p.out = to
	if p.stale {
		p.clearScreen()
	}
	// Changed cells are held back to be sorted by style, unless there are many: those go in reading order.
	var buffer [fewChanges]int16
	held := buffer[:0]
	covered := -1 // a cell to repaint though it may not have changed, or -1
	hold := func(i int) {
		if len(held) == fewChanges {
			for _, early := range held {
				p.paint(int(early))
			}
			held = held[:0]
		}
		held = append(held, int16(i))
	}
	p.takeChanges(func(i int, was cell) {
		if covered >= 0 && covered < i {
			hold(covered)
		}
		hold(i)
		// If the old character was of ambiguous width, the terminal may have drawn it over the next cell too.
		covered = -1
		if (i+1)%p.Width > 0 && ambiguous(p.look.render(was).char()) {
			covered = i + 1
		}
	})
	if covered >= 0 {
		hold(covered)
	}
	p.paintByStyle(held)
	if p.focus >= 0 {
		p.moveTo(p.focus)
	}
	frame := p.out
	p.out = nil
	return frame
}

func (p *Painter) clearScreen() {
	p.stale = false
	p.cursor = -1
	p.pen = Style{}
	p.out = append(p.out, ansi.ResetStyle...)
	// Not every terminal clears to the pen's background, so in colour even blank cells are sent.
	assumed := blank
	if !p.look.Plain() {
		p.out = append(p.out, "\x1b["+p.look.fg[0]+";"+p.look.bg[0]+"m"...)
		assumed = unknown
	}
	p.out = append(p.out, ansi.EraseEntireScreen...)
	shown := p.shown()
	fill(shown, assumed)
	if p.look.depth == Colors16 && p.window == p.Size {
		shown[len(shown)-1] = blank // a few old terminals scroll when their last cell is written
	}
}

// paintByStyle paints all the cells of one style before it changes the pen, because a change
// of colour costs more bytes than a cursor move.
func (p *Painter) paintByStyle(left []int16) {
	for len(left) > 0 {
		waiting := left[:0]
		for _, i := range left {
			if p.penFor(p.rendered(int(i))) == p.pen {
				p.paint(int(i))
			} else {
				waiting = append(waiting, i)
			}
		}
		left = waiting
		if len(left) > 0 {
			// A visible character's pen is preferred, since blanks on the same background can share it.
			next := max(0, slices.IndexFunc(left, func(i int16) bool { return !p.rendered(int(i)).isBlank() }))
			p.usePen(p.penFor(p.rendered(int(left[next]))))
		}
	}
}

func (p *Painter) rendered(i int) cell { return p.look.render(p.cells[i]) }

// penFor returns the style to draw a cell in. A blank shows no foreground, so it keeps the pen's.
func (p *Painter) penFor(c cell) Style {
	style := c.style()
	if c.isBlank() {
		style.FG, style.Bold = p.pen.FG, p.pen.Bold
	}
	return style
}

func (p *Painter) paint(i int) {
	c := p.rendered(i)
	r := c.char()
	if r == rightHalf {
		return
	}
	p.moveTo(i)
	p.usePen(p.penFor(c))
	p.out = utf8.AppendRune(p.out, r)
	// Terminals disagree on where the cursor is after the last column, or a character that may be wide.
	p.cursor++
	if p.cursor%p.Width == 0 || runeWidth(r) == 2 || ambiguous(r) {
		p.cursor = -1
	}
}

func (p *Painter) moveTo(i int) {
	from := p.cursor
	if from == i {
		return
	}
	p.cursor = i
	p.out = append(p.out, "\x1b["...)
	sameRow := from >= 0 && from/p.Width == i/p.Width
	switch {
	case sameRow && i > from:
		p.appendParameter(i-from, 'C')
	case sameRow:
		p.appendParameter(from-i, 'D')
	default:
		p.appendParameter((p.window.Height-p.Height)/2+i/p.Width+1, ';')
		p.appendParameter((p.window.Width-p.Width)/2+i%p.Width+1, 'H')
	}
}

func (p *Painter) appendParameter(n int, then byte) {
	p.out = append(strconv.AppendInt(p.out, int64(n), 10), then)
}

func (p *Painter) usePen(to Style) {
	if to == p.pen {
		return
	}
	p.out = append(p.out, "\x1b["...)
	p.appendAttribute(p.pen.Bold, to.Bold, "1;", "22;")
	p.appendAttribute(p.pen.Reverse, to.Reverse, "7;", "27;")
	if to.FG != p.pen.FG {
		p.out = append(append(p.out, p.look.fg[to.FG]...), ';')
	}
	if to.BG != p.pen.BG {
		p.out = append(append(p.out, p.look.bg[to.BG]...), ';')
	}
	p.out[len(p.out)-1] = 'm'
	p.pen = to
}

func (p *Painter) appendAttribute(was, is bool, on, off string) {
	if is && !was {
		p.out = append(p.out, on...)
	} else if was && !is {
		p.out = append(p.out, off...)
	}
}
