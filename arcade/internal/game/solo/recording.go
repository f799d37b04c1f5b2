package solo

import (
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

// recording is a finished run as a [game.Recording]. Its positions are ticks.
type recording struct {
	*engine.Replay
	variant game.Variant
	// end is the record's. The rules know nothing of a run that was quit or cut off.
	end   engine.End
	frame game.Frame
}

// NewRecording plays a stored run back.
func NewRecording(record engine.Record) (game.Recording, error) {
	replay, err := engine.NewReplay(record)
	if err != nil {
		return nil, err
	}
	return &recording{Replay: replay, variant: game.SoloIn(record.Mode), end: record.End}, nil
}

// Recording plays the run back, once it is over. Unlike NewRecording, it works for a practice run and a race too.
func (r *Run) Recording() (game.Recording, error) {
	replay, err := r.newGame().Replay(r.Result().Record)
	if err != nil {
		return nil, err
	}
	return &recording{Replay: replay, variant: r.variant, end: r.end}, nil
}

func (r *recording) Position() int       { return r.Game().Tick() }
func (r *recording) Hold() time.Duration { return r.Game().Interval() }

func (r *recording) Frame() *game.Frame {
	played := r.Game()
	snapshot := Snapshot{Variant: r.variant, Phase: game.Running, Game: played, Score: played.Score()}
	if r.Done() {
		snapshot.Phase = game.Over
		snapshot.End = r.end
	}
	snapshot.Fill(&r.frame)
	return &r.frame
}

// RankedMS is a run's game time if its mode is ranked by that, and otherwise 0.
func RankedMS(record engine.Record) int {
	if record.Mode.Goal() == 0 {
		return 0
	}
	replay, err := engine.NewReplay(record)
	if err != nil {
		return 0
	}
	replay.Seek(engine.MaxTicks)
	return int(replay.Game().Elapsed().Milliseconds())
}
