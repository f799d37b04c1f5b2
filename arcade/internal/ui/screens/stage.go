package screens

import (
	"arcade.example/snake/arcade/internal/ui/scene"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/engine"
)

const (
	panelWidth      = 16
	leastPanelWidth = 13
	// widePanelWidth holds the top ten.
	widePanelWidth = 24
	widePanelGap   = 2
)

// surround is where the score and the keys go.
type surround uint8

const (
	betweenPanels surround = iota
	betweenBars
	besidePanel
)

// stage is a solo board with its surroundings, for playing, watching and replays.
type stage struct {
	tui.Page
	solo scene.Solo
	topTen
}

func (s *stage) Needs() term.Size {
	least, board := widget.LeastWindow, s.solo.Room(scene.Compact(s.Look()))
	// A narrow board may have the window's edges for its top and bottom walls, and the score beside it.
	beside := term.Size{Width: board.Width + 1 + leastPanelWidth, Height: max(least.Height, board.Height-2)}
	if s.Look().HalfBlocks() {
		board.Height += 2
	} else if s.Height < board.Height && s.Width >= beside.Width {
		return beside
	}
	return term.Size{Width: max(least.Width, board.Width), Height: max(least.Height, board.Height)}
}

// scale is the largest that the window holds. Beyond the usual one, that is with a row above and below.
func (s *stage) scale() scene.Scale {
	return scene.Largest(s.Look(), func(scale scene.Scale) bool {
		size := s.solo.Room(scale)
		if scale != scene.Full {
			size.Height += 2
		}
		return s.Window().Holds(size)
	})
}

// Room takes wide panels only if there is room for both, so that the board stays in the middle.
func (s *stage) Room() term.Size {
	board := s.solo.Room(s.scale())
	width := board.Width + 2*(widePanelWidth+widePanelGap)
	if width > s.Window().Width {
		width = board.Width + 2*(panelWidth+2)
	}
	return term.Size{Width: max(width, term.Usual.Width), Height: max(board.Height+2, term.Usual.Height)}
}

// roomy reports whether the panels are wide.
func (s *stage) roomy() bool {
	scale := s.scale()
	return !scale.Small() && s.Window().Width >= s.solo.Room(scale).Width+2*(widePanelWidth+widePanelGap)
}

func (s *stage) layout() (scene.Place, surround) {
	at := scene.Place{Scale: s.scale()}
	size := s.solo.Room(at.Scale)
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
func (s *stage) sidePanel(at scene.Place) widget.Rect {
	width := s.solo.Room(at.Scale).Width + 1
	return widget.Rect{X: at.X + width, Width: min(s.Width-at.X-width, width), Height: s.Height}
}

func (s *stage) NoticeRoom() widget.Rect {
	at, around := s.layout()
	if around != besidePanel {
		return s.Page.NoticeRoom()
	}
	room := s.sidePanel(at)
	room.Y, room.Height = messageRow, room.Height-messageRow
	return room
}

func (s *stage) drawBoard(moment scene.Moment) {
	at, _ := s.layout()
	s.solo.Draw(s.Painter, at, moment)
}

// card lays lines and a row of keys over the half of the board that the head is not in.
func (s *stage) card(game *engine.Game, lines []widget.Line, hints ...widget.Hint) {
	at, _ := s.layout()
	top, bottom := at.Y+at.Zoom(), at.Y+s.solo.Room(at.Scale).Height-at.Zoom()
	if at.Scale == scene.Half { // a card is as tall as that board
		top, bottom = 1, s.Height-1
	}
	s.Card(func(height int) int {
		if game == nil {
			return (top + bottom - height) / 2
		}
		// A tall card goes over the frame rather than the head.
		_, head := at.Cell(game.Snake().Head())
		if _, rows := game.Size(); game.Snake().Head().Y < rows/2 {
			return max(bottom-height, min(head+1, bottom-height+1))
		}
		return min(top, max(head-height, top-1))
	}, lines, hints...)
}

var endings = map[engine.End]string{
	engine.EndWall: "Hit the wall", engine.EndSelf: "Bit its own tail", engine.EndWin: "Ate every apple",
	engine.EndQuit: "Run ended", engine.EndDisconnect: "Connection lost",
	engine.EndShutdown: "The arcade closed",
}

func verdict(end engine.End) widget.Line {
	if end == engine.EndWin {
		return widget.Gold("YOU WIN")
	}
	return widget.Danger("GAME OVER")
}
