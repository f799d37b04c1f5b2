package db

import "fmt"

// GameID identifies a run or a match, which is what a report or a verdict is about. Only one of the two is set.
type GameID struct {
	Run   RunID   `json:"run"`
	Match MatchID `json:"match,omitempty"`
}

// IsRun reports whether it identifies a run.
func (g GameID) IsRun() bool { return g.Run != 0 }

// IsZero reports whether it identifies nothing.
func (g GameID) IsZero() bool { return g == GameID{} }

// String names the game as players do, as in "run 17" or "match 17".
func (g GameID) String() string {
	if g.IsRun() {
		return fmt.Sprint("run ", g.Run)
	}
	return fmt.Sprint("match ", g.Match)
}

// Game returns the run's ID as a game's.
func (id RunID) Game() GameID { return GameID{Run: id} }

// Game returns the match's ID as a game's.
func (id MatchID) Game() GameID { return GameID{Match: id} }
