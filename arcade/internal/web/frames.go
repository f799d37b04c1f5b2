package web

import (
	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/engine"
)

// outline is a game's board as the page's script reads it. Its cells are numbered in reading order.
type outline struct {
	Width  int  `json:"width"`
	Height int  `json:"height"`
	Wraps  bool `json:"wraps"`
}

func outlineOf(b game.Board) outline { return outline{b.Width, b.Height, b.Edge != game.Walled} }

func (b outline) cell(p engine.Point) int { return p.Y*b.Width + p.X }

func (b outline) cells(points []engine.Point) []int {
	cells := make([]int, len(points))
	for i, p := range points {
		cells[i] = b.cell(p)
	}
	return cells
}

// liveFrame is one moment of a live game. The script only draws it, and knows no rules.
type liveFrame struct {
	Board  outline `json:"board"`
	Walls  []int   `json:"walls,omitempty"`
	Apples []int   `json:"apples,omitempty"`
	Snakes []snake `json:"snakes,omitempty"`

	commentary

	Caption string `json:"caption"`
	// Final is set if the game is one. Idle is set while no game is worth watching, and a replay would do better.
	Final bool `json:"final,omitempty"`
	Idle  bool `json:"idle,omitempty"`
	// Follows is the name by now of the player who is followed.
	Follows string `json:"follows,omitempty"`
}

type snake struct {
	// Cells has the head first, if there is a Heading.
	Cells   []int            `json:"cells"`
	Heading engine.Direction `json:"heading,omitzero"`
	// Seat picks a colour.
	Seat int    `json:"seat"`
	Name string `json:"name,omitempty"`
}

func liveFrameOf(f *game.Frame) liveFrame {
	if f.Phase == game.Away {
		return liveFrame{Board: outlineOf(game.UsualBoard), commentary: commentary{Note: "No game just now"}, Idle: true}
	}
	b := outlineOf(f.Board)
	live := liveFrame{
		Board:      b,
		Walls:      b.cells(f.Walls),
		Apples:     b.cells(f.Food),
		commentary: commentaryOf(f),
		Caption:    captionOf(f),
		Final:      f.Room.Final != "",
	}
	for i, s := range f.Snakes {
		if len(s.Body) == 0 {
			continue
		}
		shown := snake{Cells: b.cells(s.Body), Heading: s.Heading, Seat: seatOf(f, i)}
		if s.Heading != engine.Straight { // The name is written over the head.
			shown.Name = labelOf(f, s)
		}
		live.Snakes = append(live.Snakes, shown)
	}
	return live
}

// labelOf is shorter in a match, whose snakes start side by side and whose seats have the whole names.
func labelOf(f *game.Frame, s game.Snake) string {
	const inMatch = 12
	if f.Variant.Kind == game.Versus {
		return names.Shorten(s.Name, inMatch)
	}
	return names.Shorten(s.Name, names.Max)
}

// seatOf gives seat 0 to the snake that is followed. Seat 1's colour is too like that one's to be used beside it.
func seatOf(f *game.Frame, snake int) int {
	switch id := f.Snakes[snake].ID; f.Own {
	case snake:
		return 0
	case game.Nobody:
		return 1 + id%engine.MaxSnakes
	default:
		return 2 + id%(engine.MaxSnakes-1)
	}
}
