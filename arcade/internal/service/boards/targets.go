package boards

import (
	"cmp"
	"context"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Targets are what a run is played against.
type Targets struct {
	// Own is the actor's entry, Next the one above it, and Leader the first.
	Own, Next, Leader db.Entry
	// Rival is the run that is raced, if any.
	Rival db.Entry
	// Players is how many are on the board.
	Players int
	// Ghost is the leader's run in a daily mode, or the run that is raced.
	Ghost *engine.Record
	// Splits are those of the actor's entry, in a timed mode.
	Splits solo.Splits
	// Streak and Tries are the actor's, in a daily mode. Tries are the day's scores, oldest first.
	Streak int
	Tries  []int
}

// ToBeat is the rival, or else the leader.
func (t Targets) ToBeat() db.Entry { return cmp.Or(t.Rival, t.Leader) }

// Targets returns the scores to beat, for a run on a board that began on a day, with a seed.
func (s *Service) Targets(
	ctx context.Context, actor identity.Actor, board db.Board, day db.Day, seed uint64,
) (Targets, error) {
	me, err := s.guard.Self(ctx, actor)
	if err != nil {
		return Targets{}, err
	}
	top, err := s.db.Top(ctx, board, 1, me.ID)
	if err != nil {
		return Targets{}, err
	}
	targets := Targets{Own: top.Own, Players: top.Players}
	if len(top.Entries) > 0 {
		targets.Leader = top.Entries[0]
	}
	if top.Own.Rank > 1 {
		if targets.Next, err = s.db.NextAbove(ctx, board, top.Own); err != nil {
			return Targets{}, err
		}
	}
	if board.Mode.Goal() > 0 && top.Own.Run != 0 {
		own, err := s.archive.Recording(ctx, top.Own.Run)
		if err != nil {
			return Targets{}, err
		}
		targets.Splits = solo.SplitsOf(own.Record)
	}
	if !board.Mode.Daily() {
		return targets, nil
	}
	if targets.Leader.Run != 0 {
		leader, err := s.archive.Recording(ctx, targets.Leader.Run)
		if err != nil {
			return Targets{}, err
		}
		// A contest may span several days, and a run on another day's maze is no use as a ghost.
		if leader.Record.Seed == seed {
			targets.Ghost = &leader.Record
		}
	}
	if targets.Tries, err = s.db.Tries(ctx, me.ID, board.Mode, day); err != nil {
		return Targets{}, err
	}
	targets.Streak, err = s.db.Streak(ctx, me.ID, board.Mode, time.Now())
	return targets, err
}

// WithRival adds a run to race, and its ghost. The rival's name is left out once the actor may no longer see their run.
func (s *Service) WithRival(
	ctx context.Context, actor identity.Actor, targets Targets, rival runs.Replay,
) (Targets, error) {
	me, err := s.guard.Self(ctx, actor)
	if err != nil {
		return Targets{}, err
	}
	targets.Ghost = &rival.Record
	targets.Rival = db.Entry{Player: rival.Player, Score: rival.Score, MS: rival.MS, Run: rival.ID}
	if rival.ID != 0 {
		run, _ := s.archive.VisibleRun(ctx, me, rival.ID) // A failure leaves the name empty.
		targets.Rival.Player = cmp.Or(run.Player, "the ghost")
	}
	return targets, nil
}

// Overview is what the menu shows of a player.
type Overview struct {
	Places []db.Place
	// Streak is the player's streak in the daily mode.
	Streak int
}

// Overview tells the actor of what has happened since they last played, or since seen.
func (s *Service) Overview(ctx context.Context, actor identity.Actor, seen time.Time) (Overview, error) {
	me, err := s.guard.Self(ctx, actor)
	if err != nil {
		return Overview{}, err
	}
	today := db.DayOf(time.Now())
	var overview Overview
	if overview.Places, err = s.db.Places(ctx, me.ID, today, seen); err != nil {
		return Overview{}, err
	}
	overview.Streak, err = s.db.Streak(ctx, me.ID, engine.Daily, time.Now())
	return overview, err
}
