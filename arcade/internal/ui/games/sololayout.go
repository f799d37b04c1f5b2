package games

import (
	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/scene"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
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

// soloLayout puts a lone snake's board between panels, between bars or beside a panel, as the window allows.
type soloLayout struct {
	tui.Page
	area    *Area
	session *session.Session
	frame   *game.Frame
	board   scene.Board
	topTen
	drawnLive liveRunState
}

// soloLayout makes one. specOf describes the run on show, and so decides which leaderboard stands beside it.
func (a *Area) soloLayout(specOf func(game.Variant) session.Spec) soloLayout {
	return soloLayout{Page: a.Page, area: a, session: a.Session, topTen: topTen{specOf: specOf}}
}

func (s *soloLayout) limit() game.Size { return game.Size{} }

func (s *soloLayout) setFrame(f *game.Frame) {
	s.frame = f
	s.followLeaders()
}

func (s *soloLayout) boardSize(scale scene.Scale) term.Size { return scale.Room(s.frame.Board) }

// style is what the viewer's settings add to anyone's run.
func (s *soloLayout) style() scene.Style { return scene.Style{Effects: s.session.Settings().Effects} }

func (s *soloLayout) justScored() bool { return s.style().Effects && scene.JustScored(s.frame) }

func (s *soloLayout) MinSize() term.Size {
	least, board := widget.MinWindow, s.boardSize(scene.Compact(s.Look()))
	// A narrow board may have the window's edges for its top and bottom walls, and the score beside it.
	withPanel := term.Size{Width: board.Width + 1 + leastPanelWidth, Height: max(least.Height, board.Height-2)}
	if s.Look().HalfBlocks() {
		board.Height += 2
	} else if s.Height < board.Height && s.Width >= withPanel.Width {
		return withPanel
	}
	return term.Size{Width: max(least.Width, board.Width), Height: max(least.Height, board.Height)}
}

// scale is the largest that the window holds. A scale above the usual also needs a row above and below.
func (s *soloLayout) scale() scene.Scale {
	return scene.Largest(s.Look(), func(scale scene.Scale) bool {
		size := s.boardSize(scale)
		if scale != scene.Full {
			size.Height += 2
		}
		return s.Window().Holds(size)
	})
}

// MaxSize takes wide panels only if there is room for both, so that the board stays in the middle.
func (s *soloLayout) MaxSize() term.Size {
	board := s.boardSize(s.scale())
	width := board.Width + 2*(widePanelWidth+widePanelGap)
	if width > s.Window().Width {
		width = board.Width + 2*(panelWidth+2)
	}
	return term.Size{Width: max(width, term.DefaultSize.Width), Height: max(board.Height+2, term.DefaultSize.Height)}
}

// hasWidePanels reports whether the window has room for the top ten.
func (s *soloLayout) hasWidePanels() bool {
	scale := s.scale()
	return !scale.Small() && s.Window().Width >= s.boardSize(scale).Width+2*(widePanelWidth+widePanelGap)
}

// arrange says where the board goes in this window, and where the rest.
func (s *soloLayout) arrange() (scene.Place, surround) {
	at := scene.Place{Scale: s.scale()}
	size := s.boardSize(at.Scale)
	if s.Height < size.Height {
		at.X = max(0, s.Width-2*size.Width-2) / 2
		at.Y = s.Height - size.Height + 1
		return at, besidePanel
	}
	// The top row is left free if there is one to spare.
	at.X = (s.Width - size.Width) / 2
	at.Y = (s.Height - size.Height + 1) / 2
	if at.Scale == scene.Half {
		at.Y = (s.Height - size.Height) / 2
	}
	if at.X > panelWidth {
		return at, betweenPanels
	}
	return at, betweenBars
}

// sidePanel is the room beside a board that takes every row.
func (s *soloLayout) sidePanel(at scene.Place) widget.Rect {
	width := s.boardSize(at.Scale).Width + 1
	return widget.Rect{X: at.X + width, Width: min(s.Width-at.X-width, width), Height: s.Height}
}

func (s *soloLayout) NoticeArea() widget.Rect {
	at, around := s.arrange()
	if around != besidePanel {
		return s.Page.NoticeArea()
	}
	room := s.sidePanel(at)
	room.Y = messageRow
	room.Height -= messageRow
	return room
}

func (s *soloLayout) drawBoard(style scene.Style) {
	at, _ := s.arrange()
	s.board.Draw(s.Painter, at, s.frame, style)
}

// card lays lines and a row of keys over the half of the board that the head is not in.
func (s *soloLayout) card(lines []widget.Line, hints ...widget.Hint) {
	at, _ := s.arrange()
	top, bottom := at.Y+at.Zoom(), at.Y+s.boardSize(at.Scale).Height-at.Zoom()
	if at.Scale == scene.Half { // A card is as tall as the whole of that board.
		top, bottom = 1, s.Height-1
	}
	s.Card(func(height int) int {
		if s.frame.Hidden() {
			return (top + bottom - height) / 2
		}
		// A tall card goes over the border rather than the head.
		head := s.frame.Snakes[s.frame.Own].Head
		_, row := at.Cell(head)
		if head.Y < s.frame.Board.Height/2 {
			return max(bottom-height, min(row+1, bottom-height+1))
		}
		return min(top, max(row-height, top-1))
	}, lines, hints...)
}
