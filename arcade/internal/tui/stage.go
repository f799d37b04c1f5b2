package tui

import (
	"fmt"
	"strconv"
	"strings"

	"arcade.example/snake/arcade/internal/board"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/engine"
)

const (
	// wideStage has room for a panel on each side of the board.
	wideStage  = 78
	panelWidth = 16
)

// stage is a solo board with its surroundings, for playing, watching and replays.
type stage struct {
	page
	solo board.Solo
}

// billing is what stands around the board.
type billing struct {
	mode  engine.Mode
	score int
	// second goes beside the score, and aside between the two in a window too narrow for panels.
	second, aside line
	// left goes under the score, and right above the keys.
	left, right []line
	hints       []hint
	message     line
}

// origin is the board's top left corner. The top row is left free if there is one to spare.
func (s *stage) origin() (x, y int) {
	return (s.Width - board.SoloSize.Width) / 2, min(1, s.Height-board.SoloSize.Height)
}

func (s *stage) drawBoard(scene board.Scene) {
	x, y := s.origin()
	s.solo.Draw(s.Painter, x, y, scene)
}

func (s *stage) drawBilling(b billing) {
	x, y := s.origin()
	score, messageRow := fmt.Sprint("Score ", b.score), s.Height-1
	if s.Width < wideStage {
		s.Text(x, 0, " "+score+" ", strong)
		s.rightAligned(x+board.SoloSize.Width, 0, " "+b.second.text+" ", b.second.style)
		if b.aside.text != "" {
			s.centre(0, " "+b.aside.text+" ", b.aside.style)
		}
		if b.message.text == "" {
			s.keyBar(b.hints...)
		}
	} else {
		s.drawPanels(b, score, x, y)
		if s.Height < term.MaxHeight {
			messageRow = 0
		}
	}
	if b.message.text != "" {
		s.centre(messageRow, " "+b.message.text+" ", b.message.style)
	}
}

func (s *stage) drawPanels(b billing, score string, x, y int) {
	left, right := x-panelWidth, x+board.SoloSize.Width+1
	s.Text(left, y+1, strings.ToUpper(string(b.mode)), accent)
	s.Text(left, y+3, score, strong)
	row := y + 4
	if !s.Palette().Plain() {
		board.DrawNumber(s.Painter, left, y+4, strconv.Itoa(b.score), board.Body)
		row = y + 8
	}
	for i, l := range append([]line{b.second}, b.left...) {
		s.Text(left, row+i, clip(l.text, panelWidth), l.style)
	}
	for i, l := range b.right {
		s.Text(right, y+1+i, clip(l.text, panelWidth), l.style)
	}
	for i, h := range b.hints {
		row := y + board.SoloSize.Height - 1 - len(b.hints) + i
		s.Text(right, row, h.key, strong)
		s.Text(right+7, row, h.does, dim)
	}
}

// cardRow places a card in the half of the board that the head is not in.
func (s *stage) cardRow(game *engine.Game, lines int) int {
	_, y := s.origin()
	height := lines + 3
	switch {
	case game == nil:
		return y + (board.SoloSize.Height-height)/2
	case game.Snake().Head().Y < engine.Side/2:
		return y + board.SoloSize.Height - 1 - height
	}
	return y + 1
}

var endings = map[engine.End]string{
	engine.EndWall: "Hit the wall", engine.EndSelf: "Bit its own tail", engine.EndWin: "Filled the whole board",
	engine.EndQuit: "Left the game", engine.EndDisconnect: "Lost the connection", engine.EndShutdown: "The arcade shut down",
}

func verdict(end engine.End) line {
	if end == engine.EndWin {
		return line{"YOU WIN", gold}
	}
	return line{"GAME OVER", danger}
}
