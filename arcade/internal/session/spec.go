package session

import (
	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// Spec says what a run is: all that is settled before its first key.
type Spec struct {
	game.Variant
	Seed uint64
	// Day is the one on which the run began, or that of a past maze.
	Day db.Day
	// Contest is set for a run that was begun through one.
	Contest *db.Contest
	// Rival is the run that a race is against, which on today's maze is a ranked run. Its ID is 0 if it is not stored.
	Rival *runs.Replay
}

// Daily reports whether the run is on the maze that everyone shares that day.
func (s Spec) Daily() bool { return s.Ranked() && s.Mode.Daily() }

// PastMaze reports whether the run is practice on the maze of an earlier day.
func (s Spec) PastMaze() bool { return s.Kind == game.Practice && s.Mode.Daily() }

func (s Spec) setup() engine.Setup {
	return engine.Setup{Rules: engine.Rules, Mode: s.Mode, Seed: s.Seed}
}

// Timed reports whether the run is won at a goal, and measured by how long that took.
func (s Spec) Timed() bool { return s.Mode.Goal() > 0 }

// Board is the leaderboard that the run is played for. An unranked run has none.
func (s Spec) Board() db.Board {
	switch {
	case s.Contest != nil:
		return s.Contest.Board()
	case !s.Ranked():
		return db.Board{}
	}
	return db.HomeBoard(s.Mode, s.Day)
}

// BestKey is the same for all runs that are compared for one best: those of a board, or unranked ones on the
// same apples. All other practice runs share the zero key.
type BestKey struct {
	board  db.Board
	apples engine.Setup
}

// BestKey says which runs this one is compared with.
func (s Spec) BestKey() BestKey {
	switch {
	case s.Kind == game.Race:
		return BestKey{apples: s.Rival.Setup}
	case s.PastMaze():
		return BestKey{apples: s.setup()}
	}
	return BestKey{board: s.Board()}
}

// Query asks for the leaderboard of the run's contest, or else of its mode on its day.
func (s Spec) Query() boards.Query {
	if s.Contest != nil {
		return boards.OfContest(s.Contest.Name)
	}
	return boards.OfMode{Mode: s.Mode, Day: s.Day}
}
