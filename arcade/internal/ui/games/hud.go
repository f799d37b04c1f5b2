package games

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"arcade.example/snake/arcade/internal/ui/scene"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/db"
)

// messageRow is where a side panel's message starts.
const messageRow = 7

// hud is what stands around the board, beside the mode and the score.
type hud struct {
	// player is whose run it is, for the top ten.
	player string
	// scoreOnCard leaves the score to a result's card.
	scoreOnCard bool
	// second goes beside the score.
	second widget.Line
	// aside is the one line that stands in for left and right, in a window too narrow for panels.
	aside widget.Line
	// left goes under the score, and right above the keys.
	left, right []widget.Line
	hints       []widget.Hint
	// message always shows, and note where there is room.
	message, note widget.Line
}

func (s *soloLayout) titleLine() widget.Line {
	return widget.Accent(strings.ToUpper(s.frame.Variant.String()))
}

func (s *soloLayout) scoreLine(h hud) widget.Line {
	if h.scoreOnCard {
		return widget.Line{}
	}
	if s.justScored() {
		return widget.Gold(fmt.Sprint("Score ", s.frame.Score, " +1"))
	}
	return widget.Strong(fmt.Sprint("Score ", s.frame.Score))
}

func progressLine(done, total int) widget.Line {
	const width = panelWidth - 3
	filled := done * width / max(1, total)
	return widget.Dim(strings.Repeat("▬", filled) + strings.Repeat("∙", width-filled))
}

func (s *soloLayout) drawHUD(h hud) {
	switch at, around := s.arrange(); around {
	case betweenPanels:
		s.drawPanels(h, at)
	case betweenBars:
		s.drawBars(h, at)
	case besidePanel:
		s.drawSidePanel(h, s.sidePanel(at))
	}
}

func (s *soloLayout) drawBars(h hud, at scene.Place) {
	size, y := s.boardSize(at.Scale), max(0, at.Y-1)
	score := s.scoreLine(h)
	if at.Small() { // There is no room for it, so the colour alone marks the point.
		score.Text = strings.TrimSuffix(score.Text, " +1")
	}
	// A time is long, and must not run over the score.
	width := max(size.Width, term.TextWidth(score.Padded().Text+h.second.Padded().Text))
	x := (s.Width - width) / 2
	if !h.scoreOnCard {
		s.Put(x, y, score.Padded())
	}
	s.PutRight(x+width, y, h.second.Padded())
	below := at.Y + size.Height
	if !at.Small() {
		s.Label(y, h.aside)
	} else if h.message.Text == "" {
		s.CentreLines(below, h.aside)
	}
	if h.message.Text != "" {
		parts := widget.Wrap(s.Width, h.message)
		below = min(below, s.Height-len(parts))
		for _, part := range parts {
			s.Label(below, part)
			below++
		}
	}
	s.CentreLines(below, h.note)
	if below < s.Height || h.message.Text == "" {
		s.KeyBar(h.hints...)
	}
}

func (s *soloLayout) drawPanels(h hud, at scene.Place) {
	const compactRows = 16
	size := s.boardSize(at.Scale)
	top := at.Y + at.Zoom()
	rows := size.Height - 2*at.Zoom()
	gap := 0
	if at.Small() || rows < compactRows {
		// The panels are taller than this board, and stand clear of a card if they can.
		rows = min(compactRows, s.Height-2)
		top = (s.Height - rows) / 2
		gap = min(at.X-panelWidth-1, max(0, (widget.CardWidth-size.Width)/2+1))
	}
	panel := widget.Rect{X: at.X - gap - panelWidth, Y: top, Width: panelWidth, Height: rows}
	left := []widget.Line{s.titleLine(), {}, s.scoreLine(h)}
	if h.scoreOnCard {
		left = left[:2]
	} else if s.Look().HalfBlocks() {
		scene.DrawNumber(s.Painter, panel.X, top+len(left), strconv.Itoa(s.frame.Score), theme.Body)
		left = append(left, make([]widget.Line, 4)...)
	}
	s.drawPanel(panel, slices.Concat(left, []widget.Line{h.second}, h.left), nil)
	panel.X = at.X + size.Width + gap + 1
	if s.hasWidePanels() {
		panel.X = at.X + size.Width + widePanelGap
		panel.Width = widePanelWidth
		live := db.Entry{Player: h.player}
		if s.frame.Variant.Mode.Goal() == 0 { // A timed run has no place in the top ten until it is won.
			live.Score = s.frame.Score
		}
		h.right = append(h.right, s.topTenLines(live)...)
	}
	s.drawPanel(panel, h.right, h.hints)
	if at.Y+size.Height == s.Height { // Only the top row is free.
		s.Label(0, h.message)
		return
	}
	s.Label(0, h.note)
	s.Label(s.Height-1, h.message)
}

func (s *soloLayout) drawSidePanel(h hud, room widget.Rect) {
	lines := make([]widget.Line, messageRow)
	copy(lines, []widget.Line{s.titleLine(), {}, s.scoreLine(h), h.second, {}, h.aside})
	s.drawPanel(room, append(lines, widget.Wrap(room.Width, h.message, widget.Line{}, h.note)...), h.hints)
}

// drawPanel puts keys at the bottom of a column, and above them as many lines as fit.
func (s *soloLayout) drawPanel(room widget.Rect, lines []widget.Line, hints []widget.Hint) {
	const keyWidth = 7
	above := room.Height - len(hints)
	for i, l := range lines[:min(len(lines), above)] {
		s.Put(room.X, room.Y+i, l.Clipped(room.Width))
	}
	for i, hint := range hints {
		s.Put(room.X, room.Y+above+i, widget.Strong(hint.Key))
		s.Put(room.X+keyWidth, room.Y+above+i, widget.Dim(hint.Does).Clipped(room.Width-keyWidth))
	}
}
