package web

import (
	"context"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/engine"
)

// followTheWorld gives each frame that a browser would be sent of a player in the world, for a minute.
func followTheWorld(t *testing.T, each func(*game.Frame)) {
	synctest.Test(t, func(t *testing.T) {
		roster := presence.NewRoster(presence.Options{Metrics: metrics.New(), Seeds: rand.NewPCG(1, 2).Uint64})
		var ann identity.Self
		ann.Name = "ann"
		visitor := roster.Add(presence.Arrival{}, ann, nil)
		player := roster.JoinWorld(visitor)
		defer player.Close()
		visitor.SetStatus(presence.Status{Live: player.Member()})

		source := &roamer{viewing: viewing{roster: roster, games: func() gameList { return listGames(roster) }}}
		defer source.Close()
		ctx, stop := context.WithTimeout(t.Context(), time.Minute)
		defer stop()
		for frame := range game.Frames(ctx, source) {
			each(frame)
			player.Respawn()
		}
	})
}

func TestOnlyASnakeWhoseHeadShowsIsNamed(t *testing.T) {
	headless := 0
	followTheWorld(t, func(f *game.Frame) {
		for _, s := range liveFrameOf(f).Snakes {
			if s.Heading == engine.Straight {
				headless++
			}
			if (s.Name != "") != (s.Heading != engine.Straight) {
				t.Errorf("at tick %d: %+v", f.Tick, s)
			}
		}
	})
	if headless == 0 {
		t.Error("every snake's head was in view")
	}
}

func TestLookingForABetterGameLeavesTheViewWhereItIs(t *testing.T) {
	var last *game.Frame
	followTheWorld(t, func(f *game.Frame) {
		// Each source has a frame and a camera of its own.
		if last != nil && f != last {
			t.Errorf("at tick %d the game was opened again", f.Tick)
		}
		last = f
	})
}
