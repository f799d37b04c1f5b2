package web

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/game/world"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/engine"
)

// outline is a board. Its cells are numbered in reading order.
type outline struct {
	Width  int  `json:"width"`
	Height int  `json:"height"`
	Wraps  bool `json:"wraps"`
}

func (o outline) cell(p engine.Point) int { return p.Y*o.Width + p.X }

func (o outline) cells(points iter.Seq[engine.Point]) []int {
	cells := []int{}
	for p := range points {
		cells = append(cells, o.cell(p))
	}
	return cells
}

func (o outline) where(is func(engine.Point) bool) []int {
	cells := []int{}
	for i := range o.Width * o.Height {
		if is(engine.Point{X: i % o.Width, Y: i / o.Width}) {
			cells = append(cells, i)
		}
	}
	return cells
}

func (o outline) body(s *engine.Snake) []int {
	cells := make([]int, s.Len())
	for i := range cells {
		cells[i] = o.cell(s.At(i))
	}
	return cells
}

// still is one moment of a live game. The script only draws it, and knows no rules.
type still struct {
	Board  outline `json:"board"`
	Walls  []int   `json:"walls,omitempty"`
	Apples []int   `json:"apples,omitempty"`
	Snakes []snake `json:"snakes,omitempty"`
	// Note is shown over the board. Idle is set while there is no game.
	Player string      `json:"player"`
	Mode   engine.Mode `json:"mode"`
	Score  int         `json:"score"`
	Note   string      `json:"note,omitempty"`
	Idle   bool        `json:"idle,omitempty"`
}

type snake struct {
	// Cells has the head first, if there is a Heading. Seat picks a colour, and is 0 for the player's own.
	Cells   []int  `json:"cells"`
	Heading string `json:"heading,omitempty"`
	Seat    int    `json:"seat"`
	Name    string `json:"name,omitempty"`
}

func soloStill(frame *solo.Frame) still {
	s := still{Board: outline(frame.Outline), Mode: frame.Mode, Score: frame.Score, Note: map[solo.Phase]string{
		solo.Ready: "Getting ready", solo.Paused: "Paused", solo.Over: "Game over",
	}[frame.Phase]}
	if frame.End == engine.EndWin {
		s.Note = "A win"
	}
	if game := frame.Game; game != nil {
		s.Walls = s.Board.where(game.Wall)
		s.Snakes = []snake{{s.Board.body(game.Snake()), game.Snake().Heading().String(), 0, ""}}
		if !frame.HideApple {
			s.Apples = s.Board.cells(game.Apples)
		}
	}
	return s
}

func matchStill(frame *versus.Frame) still {
	arena := frame.Arena
	s := still{Board: outline{Width: engine.ArenaWidth, Height: engine.ArenaHeight}, Mode: service.Versus}
	s.Walls, s.Apples = s.Board.where(arena.Wall), s.Board.cells(slices.Values(arena.Food()))
	var names []string
	for i, seat := range frame.Seats {
		names, s.Score = append(names, seat.Name()), max(s.Score, seat.Wins)
		if arena.Alive(i) {
			its, label := arena.Snake(i), seat.Name()+strings.Repeat(" ●", seat.Wins)
			s.Snakes = append(s.Snakes, snake{s.Board.body(its), its.Heading().String(), i + 1, label})
		}
	}
	s.Player = strings.Join(names, ", ")
	if frame.Phase == versus.Countdown {
		s.Note = fmt.Sprint("Round ", frame.Round)
	} else if frame.Phase != versus.Fighting && frame.Winner != versus.Nobody {
		s.Note = names[frame.Winner] + " wins"
	} else if frame.Phase > versus.Fighting {
		s.Note = "A draw"
	}
	return s
}

func worldStill(view *world.View, nameOf func(engine.SnakeID) string) still {
	s := still{Board: outline{view.Width, view.Height, true}, Mode: presence.World, Score: view.Length}
	if !view.Alive {
		s.Note = "Game over"
	}
	places := map[engine.SnakeID]int{}
	for i, cell := range view.Cells {
		id := cell.Snake()
		if id == 0 {
			if cell.Food() {
				s.Apples = append(s.Apples, i)
			}
			continue
		}
		if _, seen := places[id]; !seen {
			places[id], s.Snakes = len(s.Snakes), append(s.Snakes, snake{Seat: 2 + int(id)%(engine.MaxSnakes-1)})
		}
		its := &s.Snakes[places[id]]
		its.Cells = append(its.Cells, i)
		if cell.Heading() != engine.Straight {
			its.Cells[0], its.Cells[len(its.Cells)-1], its.Heading = i, its.Cells[0], cell.Heading().String()
			its.Name = nameOf(id)
		}
		if id == view.ID {
			its.Seat = 0
		}
	}
	return s
}

// reel is a whole run. Trail is every cell that the snake has covered, in order, so a frame need only point into it.
type reel struct {
	Board  outline     `json:"board"`
	Player string      `json:"player"`
	Mode   engine.Mode `json:"mode"`
	Trail  []int       `json:"trail"`
	Frames []reelFrame `json:"frames"`
}

// reelFrame has the snake on the trail, just before End. Apples and Walls are left out while they stay the same.
type reelFrame struct {
	MS      int64            `json:"t"`
	End     int              `json:"e"`
	Length  int              `json:"n"`
	Heading engine.Direction `json:"h"`
	Score   int              `json:"s"`
	Apples  []int            `json:"a,omitzero"`
	Walls   []int            `json:"w,omitzero"`
}

func reelOf(run service.Replay, replay *engine.Replay) reel {
	game := replay.Game()
	r := reel{Board: outline(solo.OutlineOf(game)), Player: run.Player, Mode: run.Mode}
	r.Trail = r.Board.body(game.Snake())
	slices.Reverse(r.Trail)
	for length := 0; ; replay.Step() {
		if head := r.Board.cell(game.Snake().Head()); head != r.Trail[len(r.Trail)-1] {
			r.Trail = append(r.Trail, head)
		}
		frame := reelFrame{MS: game.Elapsed().Milliseconds(), End: len(r.Trail), Length: game.Snake().Len(),
			Heading: game.Snake().Heading(), Score: game.Score()}
		if frame.Length != length {
			length, frame.Apples, frame.Walls = frame.Length, r.Board.cells(game.Apples), r.Board.where(game.Wall)
		}
		r.Frames = append(r.Frames, frame)
		if replay.Done() {
			return r
		}
	}
}
