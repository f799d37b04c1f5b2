package solo

import (
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/engine"
)

// Snapshot is a run at one moment.
type Snapshot struct {
	Variant game.Variant
	Phase   game.Phase
	Game    *engine.Game
	// Score leaves out an apple that a late turn could still miss. MealPending is set while there is one.
	Score       int
	MealPending bool
	Countdown   int
	End         engine.End
	// Due is when the run next changes by itself, or zero if it will not.
	Due time.Time
}

// Snapshot returns the present moment. Its Game is the run's own, and moves on with it.
func (r *Run) Snapshot() Snapshot {
	return Snapshot{
		Variant:     r.variant,
		Phase:       r.phase,
		Game:        r.game,
		Score:       r.settled.score,
		MealPending: r.pending.score != r.settled.score,
		Countdown:   r.countdown,
		End:         r.end,
		Due:         r.Due(),
	}
}

// Summary is for the list of live games.
func (s Snapshot) Summary() game.Summary {
	return game.Summary{Variant: s.Variant, Phase: s.Phase, Score: s.Score}
}

// NextChange is Due.
func (s Snapshot) NextChange() time.Time { return s.Due }

// Fill draws the moment on a frame.
func (s Snapshot) Fill(f *game.Frame) {
	f.Reset(s.Variant, boardOf(s.Game))
	f.Phase = s.Phase
	f.Score = s.Score
	f.Countdown = s.Countdown
	f.End = s.End
	f.Elapsed = s.Game.Elapsed()
	f.Interval = s.Game.Interval()
	f.Tick = s.Game.Tick()
	if game.IsCrash(s.Game.End()) {
		f.Tick-- // A fatal step leaves the snake where it was.
	}
	if f.Hidden() {
		return
	}

	f.Own = 0
	f.AddSnake(0).Lay(s.Game.Snake())
	for wall := range s.Game.Walls {
		f.AddWall(wall)
	}
	// A new apple could be taken back with the meal before it. In practice most apples are old ones, and all stay.
	f.MealPending = s.MealPending
	if !s.MealPending || s.Variant.Kind == game.Practice {
		for apple := range s.Game.Apples {
			f.Food = append(f.Food, apple)
		}
	}
	for ago := 0; ; ago++ {
		meal, ate := s.Game.Meal(ago)
		if !ate {
			return
		}
		f.Meals = append(f.Meals, meal)
	}
}

func boardOf(g *engine.Game) (board game.Board) {
	board.Width, board.Height = g.Size()
	if g.Wraps() {
		board.Edge = game.Wrapping
	}
	return board
}

// Feed carries a player's runs to their spectators.
type Feed = game.Feed[Snapshot]

// Broadcast publishes the run. While nobody watches, it does so only when the list of live games would change.
func (r *Run) Broadcast(feed *Feed) {
	last := feed.Latest()
	if feed.Watchers() == 0 && last != nil && last.Phase == r.phase && last.Score == r.Score() {
		return
	}
	snapshot := r.Snapshot()
	snapshot.Game = r.game.Clone()
	feed.Publish(&snapshot)
}
