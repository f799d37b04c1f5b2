package runs

import (
	"context"
	"errors"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Replay is a run with its record.
type Replay struct {
	ID     db.RunID  `json:"run"`
	Player string    `json:"player"`
	Score  int       `json:"score"`
	MS     int       `json:"ms,omitempty"`
	Status db.Status `json:"status"`
	At     time.Time `json:"at"`
	// Continues is the run that this one was resumed from, if any.
	Continues db.RunID `json:"continues,omitempty"`
	engine.Record
	Pauses []solo.Pause `json:"pauses"`
	// Evidence is only for the run's player and moderators, as a round trip hints at where someone lives.
	Evidence *solo.Evidence `json:"evidence,omitempty"`
}

// Recording plays the run back.
func (r Replay) Recording() (game.Recording, error) {
	recording, err := solo.NewRecording(r.Record)
	if err != nil {
		return nil, cannotReplay(r.ID, err)
	}
	return recording, nil
}

// Points are the run's, as a leaderboard would order it.
func (r Replay) Points() db.Points { return db.PointsOf(r.Score, r.MS) }

// Replay reads a run's record in the actor's turn, and returns the run as the viewer sees it.
// If the record cannot be read, it returns the rest of the run along with the error.
func (a *Archive) Replay(ctx context.Context, actor identity.Actor, viewer identity.Self, run db.Run) (Replay, error) {
	done, err := a.takeTurn(ctx, actor)
	if err != nil {
		return Replay{}, err
	}
	defer done()
	result, err := a.Recording(ctx, run.ID)
	replay := Replay{
		ID:        run.ID,
		Player:    run.Player,
		Score:     run.Score,
		MS:        run.MS,
		Status:    run.Status,
		At:        run.At,
		Continues: run.Continues,
		Record:    result.Record,
		Pauses:    result.Evidence.Pauses,
	}
	if seesAllOf(viewer, run) {
		replay.Evidence = &result.Evidence
	}
	if errors.Is(err, solo.ErrUnreadable) {
		return replay, cannotReplay(run.ID, err)
	}
	return replay, err
}

func cannotReplay(id db.RunID, cause error) error {
	return refusal.New(refusal.Internal, "run %d cannot be replayed: %v", id, cause)
}
