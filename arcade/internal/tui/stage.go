package tui

import (
	"slices"

	"arcade.example/snake/arcade/internal/scene"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/engine"
)

const (
	panelWidth = 16
	// wideStage has room for a panel on each side of the full board.
	wideStage = 78
	cardWidth = 36
)

// leastBesidePanel holds a narrow board whose top and bottom walls are the window's edges.
var leastBesidePanel = term.Size{Width: 36, Height: engine.Side}

// surround is where the score and the keys go.
type surround uint8

const (
	betweenPanels surround = iota
	betweenBars
	besidePanel
)

// stage is a solo board with its surroundings, for playing, watching and replays.
type stage struct {
	page
	solo scene.Solo
}

func (s *stage) needs() term.Size {
	tall := scene.Narrow.Solo().Height
	switch {
	case s.Look().HalfBlocks():
		return leastWindow
	case s.Height < tall && s.Width >= leastBesidePanel.Width:
		return leastBesidePanel
	}
	return term.Size{Width: leastWindow.Width, Height: tall}
}

// layout gives the board the largest scale that the window holds.
func (s *stage) layout() (scene.Place, surround) {
	at := scene.Place{}
	if !s.Holds(scene.Full.Solo()) {
		at.Scale = scene.Compact(s.Look())
	}
	size := at.Solo()
	if s.Height < size.Height {
		at.X, at.Y = max(0, s.Width-2*size.Width-2)/2, s.Height-size.Height+1
		return at, besidePanel
	}
	// The top row is left free if there is one to spare.
	at.X, at.Y = (s.Width-size.Width)/2, (s.Height-size.Height+1)/2
	if at.Scale == scene.Half {
		at.Y = (s.Height - size.Height) / 2
	}
	if at.X > panelWidth {
		return at, betweenPanels
	}
	return at, betweenBars
}

// sidePanel is the room beside a board that takes every row.
func (s *stage) sidePanel(at scene.Place) rect {
	x := at.X + at.Solo().Width + 1
	return rect{x, 0, term.Size{Width: min(s.Width-x, at.Solo().Width+1), Height: s.Height}}
}

func (s *stage) noticeRoom() rect {
	at, around := s.layout()
	if around != besidePanel {
		return s.page.noticeRoom()
	}
	room := s.sidePanel(at)
	room.y, room.Height = messageRow, room.Height-messageRow
	return room
}

func (s *stage) drawBoard(moment scene.Moment) {
	at, _ := s.layout()
	s.solo.Draw(s.Painter, at, moment)
}

// card lays lines and a row of keys over the half of the board that the head is not in.
func (s *stage) card(game *engine.Game, lines []line, hints ...hint) {
	const otherRows = 3
	width := min(cardWidth, s.Width)
	if lines = wrapAll(lines, width-2); len(lines)+otherRows >= s.Height {
		lines = slices.DeleteFunc(lines, func(l line) bool { return l.text == "" })
		lines = lines[:min(len(lines), s.Height-otherRows)]
	}
	at, _ := s.layout()
	height, top, bottom := len(lines)+otherRows, at.Y+1, at.Y+at.Solo().Height-1
	if at.Scale == scene.Half { // a card is as tall as that board
		top, bottom = 1, s.Height-1
	}
	y := top
	if game == nil {
		y = (top + bottom - height) / 2
	} else if game.Snake().Head().Y < engine.Side/2 {
		y = bottom - height
	}
	y = max(0, min(y, s.Height-height))
	s.box(y, term.Size{Width: width, Height: height}, term.Style{FG: lines[0].style.FG})
	for i, l := range lines {
		s.centre(y+1+i, l.text, l.style)
	}
	s.keyRow(y+1+len(lines), width-2, hints...)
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
