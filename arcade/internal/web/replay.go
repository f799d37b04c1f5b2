package web

import (
	"reflect"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

// replay is a whole game. A frame does not list a snake's cells, but points into its trail.
type replay struct {
	Board outline `json:"board"`
	// Player is empty for a match.
	Player string `json:"player"`
	// Trails has every cell that each snake has covered, in order. Labels has what is written over each.
	Trails [][]int       `json:"trails"`
	Labels []string      `json:"labels"`
	Frames []replayFrame `json:"frames"`
}

// replayFrame leaves Apples, Walls and Commentary out while they stay the same. Its names in JSON are short, as
// there are thousands.
type replayFrame struct {
	MS         int64         `json:"t"`
	Score      int           `json:"s"`
	Snakes     []replaySnake `json:"k"`
	Apples     []int         `json:"a,omitzero"`
	Walls      []int         `json:"w,omitzero"`
	Commentary *commentary   `json:"x,omitzero"`
}

// replaySnake lies on its trail, just before End.
type replaySnake struct {
	End     int              `json:"e"`
	Length  int              `json:"n"`
	Heading engine.Direction `json:"h"`
	Seat    int              `json:"c,omitzero"`
}

// replayOf takes what a recording does not know: a run's player, or the contest that a match was the final of.
func replayOf(recording game.Recording, player, final string) replay {
	first := recording.Frame()
	r := replay{Board: outlineOf(first.Board), Player: player}
	r.Trails = make([][]int, len(first.Snakes))
	for _, s := range first.Snakes {
		r.Labels = append(r.Labels, labelOf(first, s))
	}
	var elapsed time.Duration
	var food, walls []engine.Point
	var said commentary
	for f := range game.EveryFrame(recording) {
		f.Player = player
		f.Room.Final = final
		frame := replayFrame{MS: elapsed.Milliseconds(), Score: f.Score}
		for i, s := range f.Snakes {
			r.Trails[i] = r.Board.extend(r.Trails[i], s.Body)
			frame.Snakes = append(frame.Snakes, replaySnake{len(r.Trails[i]), len(s.Body), s.Heading, seatOf(f, i)})
		}
		if r.Frames == nil || !slices.Equal(f.Food, food) || !slices.Equal(f.Walls, walls) {
			food, walls = slices.Clone(f.Food), slices.Clone(f.Walls)
			frame.Apples, frame.Walls = r.Board.cells(food), r.Board.cells(walls)
		}
		if now := commentaryOf(f); !reflect.DeepEqual(now, said) {
			said = now
			frame.Commentary = &now
		}
		r.Frames = append(r.Frames, frame)
		elapsed += recording.Hold()
	}
	return r
}

// extend makes a trail end in a body. That takes no cell for a snake that has waited, one for a snake that has moved,
// and all of them for one that has just been placed.
func (b outline) extend(trail []int, body []engine.Point) []int {
	missing := 0
	for missing < len(body) && !b.endsIn(trail, body[missing:]) {
		missing++
	}
	for _, p := range slices.Backward(body[:missing]) {
		trail = append(trail, b.cell(p))
	}
	return trail
}

func (b outline) endsIn(trail []int, body []engine.Point) bool {
	if len(trail) < len(body) {
		return false
	}
	for i, p := range body {
		if trail[len(trail)-1-i] != b.cell(p) {
			return false
		}
	}
	return true
}
