package web

import (
	"fmt"
	"strings"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/wording"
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

	Player string       `json:"player"`
	Mode   game.Variant `json:"mode"`
	Score  int          `json:"score"`
	// Note is shown over the board. Idle is set while there is no game.
	Note string `json:"note,omitempty"`
	Idle bool   `json:"idle,omitempty"`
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
		return liveFrame{Board: outlineOf(game.UsualBoard), Note: "No game just now", Idle: true}
	}
	b := outlineOf(f.Board)
	live := liveFrame{
		Board:  b,
		Walls:  b.cells(f.Walls),
		Apples: b.cells(f.Food),
		Player: f.Title(),
		Mode:   f.Variant,
		Score:  f.Score,
		Note:   noteOn(f),
	}
	for i, s := range f.Snakes {
		if len(s.Body) == 0 {
			continue
		}
		shown := snake{Cells: b.cells(s.Body), Heading: s.Heading, Seat: seatOf(f, i)}
		if s.Heading != engine.Straight { // The name is written over the head.
			shown.Name = names.Shorten(s.Name, names.Max) + strings.Repeat(" ●", s.Wins)
		}
		live.Snakes = append(live.Snakes, shown)
	}
	return live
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

// noteOn says why a board stands still, if it does.
func noteOn(f *game.Frame) string {
	inRounds := f.Round > 0
	awaited := f.Room.Awaited()
	switch {
	case f.Room.CalledOff:
		return "Called off"
	case len(awaited) > 0 && f.Room.StartsAt.IsZero():
		return "Waiting for " + wording.ShortList(awaited)
	case f.Phase == game.Waiting:
		return "Getting ready"
	case f.Phase == game.Paused:
		return "Paused"
	case f.Phase == game.Countdown && inRounds:
		return fmt.Sprint("Round ", f.Round)
	case f.Phase == game.Countdown || f.Phase == game.Running:
		return ""
	case f.Winner != game.Nobody && f.Phase == game.Over && f.Room.Final != "":
		return f.Snakes[f.Winner].Name + " wins the final"
	case f.Winner != game.Nobody:
		return f.Snakes[f.Winner].Name + " wins"
	case inRounds:
		return "A draw"
	case f.End == engine.EndWin:
		return "A win"
	}
	return "Game over"
}
