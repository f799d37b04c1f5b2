package engine

import (
	"fmt"
	"slices"
)

// Limits of a run. Filling the classic board along a fixed cycle, the slowest
// way to win, takes about 40,000 ticks and 4,000 turns.
const (
	MaxTicks = 200_000
	MaxTurns = 30_000
)

// Turn is a change of heading, made by the step with that number. The first
// step is tick 1.
type Turn struct {
	Tick      int       `json:"tick"`
	Direction Direction `json:"direction"`
}

// Record is a whole run as data. Its score is what [Record.Score] computes.
type Record struct {
	Setup
	Turns    []Turn `json:"turns"`
	LastTick int    `json:"last_tick"`
	End      End    `json:"end"`
}

// Score replays the record. It fails if the run could not have happened as recorded.
func (r Record) Score() (int, error) {
	replay, err := NewReplay(r)
	if err != nil {
		return 0, err
	}
	replay.Seek(r.LastTick)
	game := replay.Game()
	cutShort := slices.Contains([]End{EndQuit, EndDisconnect, EndShutdown}, r.End)
	switch {
	case game.end == "" && !cutShort:
		return 0, fmt.Errorf("the record ends with %q at tick %d, but the snake is still going", r.End, r.LastTick)
	case game.end != "" && (game.end != r.End || game.tick != r.LastTick):
		return 0, fmt.Errorf("the record ends with %q at tick %d, but its turns end with %q at tick %d",
			r.End, r.LastTick, game.end, game.tick)
	}
	return game.Score(), nil
}

func (r Record) check(heading Direction) error {
	if r.LastTick < 0 || r.LastTick > MaxTicks || len(r.Turns) > MaxTurns {
		return fmt.Errorf("the record has %d ticks and %d turns: the limits are %d and %d",
			r.LastTick, len(r.Turns), MaxTicks, MaxTurns)
	}
	previous := Turn{Direction: heading}
	for _, turn := range r.Turns {
		if turn.Tick <= previous.Tick || turn.Tick > r.LastTick {
			return fmt.Errorf("the turn at tick %d is out of order", turn.Tick)
		}
		if !turn.Direction.Crosses(previous.Direction) {
			return fmt.Errorf("%q at tick %d is no turn from %q", turn.Direction, turn.Tick, previous.Direction)
		}
		previous = turn
	}
	return nil
}

// Replay plays a record back.
type Replay struct {
	record Record
	start  *Game
	game   *Game
	next   int // index of the first turn not yet made
}

// NewReplay returns a replay at tick 0.
func NewReplay(record Record) (*Replay, error) {
	game, err := NewGame(record.Setup)
	if err != nil {
		return nil, err
	}
	return game.Replay(record)
}

// Replay plays a record's turns on a copy of g, which must be at tick 0. It is for a game that no [Setup] describes.
func (g *Game) Replay(record Record) (*Replay, error) {
	if err := record.check(g.snake.heading); err != nil {
		return nil, err
	}
	return &Replay{record: record, start: g.Clone(), game: g.Clone()}, nil
}

// Game returns the state at the current tick. Ask again after [Replay.Seek].
func (r *Replay) Game() *Game { return r.game }

// Done reports whether the last tick has been played.
func (r *Replay) Done() bool { return r.game.tick >= r.record.LastTick || r.game.end != "" }

// Step plays one tick, unless the replay is done.
func (r *Replay) Step() {
	if r.Done() {
		return
	}
	direction := Straight
	if turns := r.record.Turns; r.next < len(turns) && turns[r.next].Tick == r.game.tick+1 {
		direction = turns[r.next].Direction
		r.next++
	}
	r.game.Step(direction)
}

// Seek moves to a tick, or as near to it as the run goes.
func (r *Replay) Seek(tick int) {
	if tick < r.game.tick {
		r.game = r.start.Clone()
		r.next = 0
	}
	for r.game.tick < tick && !r.Done() {
		r.Step()
	}
}
