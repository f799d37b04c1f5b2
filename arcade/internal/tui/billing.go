package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"arcade.example/snake/arcade/internal/scene"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
	"arcade.example/snake/engine"
)

// messageRow is where a side panel's message starts.
const messageRow = 7

// billing is what stands around the board.
type billing struct {
	mode  engine.Mode
	score int
	// second goes beside the score, and aside stands in for the panels in a window too narrow for them.
	second, aside line
	// left goes under the score, and right above the keys.
	left, right []line
	hints       []hint
	// message always shows, and note where there is room.
	message, note line
}

func (b billing) scoreLine() line { return line{fmt.Sprint("Score ", b.score), strong} }

func (s *stage) drawBilling(b billing) {
	switch at, around := s.layout(); around {
	case betweenPanels:
		s.drawPanels(b, at)
	case betweenBars:
		s.drawBars(b, at)
	case besidePanel:
		s.drawSidePanel(b, s.sidePanel(at))
	}
}

// label centres a line, with a blank on each side in case it lies on the frame.
func (a *app) label(y int, l line) {
	if l.text != "" && term.TextWidth(l.text)+2 <= a.Width {
		a.centre(y, " "+l.text+" ", l.style)
	} else {
		a.centre(y, l.text, l.style)
	}
}

func (s *stage) drawBars(b billing, at scene.Place) {
	size, y := at.Solo(), max(0, at.Y-1)
	s.Text(at.X, y, " "+b.scoreLine().text+" ", strong)
	s.rightAligned(at.X+size.Width, y, " "+b.second.text+" ", b.second.style)
	below := at.Y + size.Height
	if at.Scale == scene.Full {
		s.label(y, b.aside)
	} else if b.message.text == "" {
		s.centreLines(below, b.aside)
	}
	if b.message.text != "" {
		parts := b.message.wrapped(s.Width)
		below = min(below, s.Height-len(parts))
		for _, part := range parts {
			s.label(below, part)
			below++
		}
	}
	if s.centreLines(below, b.note); below < s.Height || b.message.text == "" {
		s.keyBar(b.hints...)
	}
}

func (s *stage) drawPanels(b billing, at scene.Place) {
	const compactRows = 16
	size := at.Solo()
	top, rows, gap := at.Y+1, size.Height-2, 0
	if at.Scale != scene.Full { // the panels are taller than the board, and stand clear of a card if they can
		rows = min(compactRows, s.Height-2)
		top, gap = (s.Height-rows)/2, min(at.X-panelWidth-1, (cardWidth-size.Width)/2+1)
	}
	x, panel := at.X-gap-panelWidth, term.Size{Width: panelWidth, Height: rows}
	left := []line{{strings.ToUpper(string(b.mode)), accent}, {}, b.scoreLine()}
	if s.Look().HalfBlocks() {
		scene.DrawNumber(s.Painter, x, top+len(left), strconv.Itoa(b.score), theme.Body)
		left = append(left, make([]line, 4)...)
	}
	s.drawPanel(rect{x, top, panel}, slices.Concat(left, []line{b.second}, b.left), nil)
	s.drawPanel(rect{at.X + size.Width + gap + 1, top, panel}, b.right, b.hints)
	if at.Y+size.Height == s.Height { // only the top row is free
		s.label(0, b.message)
		return
	}
	s.label(0, b.note)
	s.label(s.Height-1, b.message)
}

func (s *stage) drawSidePanel(b billing, room rect) {
	lines := make([]line, messageRow)
	copy(lines, []line{{strings.ToUpper(string(b.mode)), accent}, {}, b.scoreLine(), b.second, {}, b.aside})
	s.drawPanel(room, append(lines, wrapAll([]line{b.message, {}, b.note}, room.Width)...), b.hints)
}

// drawPanel puts keys at the bottom of a column, and above them as many lines as fit.
func (s *stage) drawPanel(room rect, lines []line, hints []hint) {
	const keyWidth = 7
	above := room.Height - len(hints)
	for i, l := range lines[:min(len(lines), above)] {
		s.Text(room.x, room.y+i, clip(l.text, room.Width), l.style)
	}
	for i, h := range hints {
		s.Text(room.x, room.y+above+i, h.key, strong)
		s.Text(room.x+keyWidth, room.y+above+i, clip(h.does, room.Width-keyWidth), dim)
	}
}
