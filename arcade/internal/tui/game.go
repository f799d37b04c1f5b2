package tui

import (
	"context"
	"time"

	"arcade.example/snake/arcade/internal/play"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// resultGuard keeps keys that were meant for the snake from dismissing its result.
const resultGuard = 700 * time.Millisecond

// game is the solo playing screen.
type game struct {
	stage
	deal   service.Deal
	run    *play.Run
	stakes service.Stakes
	ghost  *engine.Replay
	// over is nil until the run is.
	over  *finishedRun
	drawn gameState
}

func newGame(a *app, mode engine.Mode) *game {
	g := &game{stage: stage{page: page{a}}}
	g.startAfresh(mode)
	return g
}

func (g *game) startAfresh(mode engine.Mode) {
	yesterday := g.deal.Day
	g.deal, g.over, g.ghost, g.stale = g.Service.Deal(mode), nil, nil, true
	if mode.Daily() && g.deal.Day != yesterday {
		g.stakes = service.Stakes{}
	}
	run, err := play.NewRun(g.deal.Setup)
	if err != nil {
		panic(err) // the service deals only modes and rules that exist
	}
	g.run = run
}

func (g *game) show() {
	g.visit.SetActivity(service.Playing)
	g.Client.MeasureRoundTrip(g.visit.Wake)
	g.loadStakes()
}

func (g *game) loadStakes() {
	deal, allStored := g.deal, len(g.unsaved) == 0 && !g.self.Guest && g.self.Sanctions.String() == ""
	// Without the database the game goes on, and saving says what is wrong.
	attempt(g.app, forPage, func(ctx context.Context) (service.Stakes, error) { return g.Service.Stakes(ctx, g.Actor, deal) },
		func(stakes service.Stakes) {
			if deal != g.deal {
				return
			}
			g.stakes, g.ghost, g.stale = stakes, nil, true
			if allStored && g.over == nil { // a best may have been withdrawn or hidden since
				delete(g.bests, g.homeBoard())
			}
			if stakes.Ghost != nil {
				g.ghost, _ = engine.NewReplay(*stakes.Ghost) // a broken record is simply no ghost
			}
		}, func(string) {})
}

func (g *game) homeBoard() db.Board {
	home := db.HomeBoard(g.deal.Mode, g.deal.Day)
	if home.Period == db.PeriodAll {
		home.Day = 0
	}
	return home
}

// best is the score to beat: the stored one, or one from this visit that is not stored.
func (g *game) best() int { return max(g.stakes.Best, g.bests[g.homeBoard()]) }

func (g *game) key(key term.Key) {
	code, phase := key.Code, g.run.Frame().Phase
	g.followLag()
	switch direction := g.direction(key); {
	case direction != engine.Straight:
		g.redealIfStale()
		if g.run.Steer(direction, key.At); g.run.Frame().Phase == play.Ready {
			g.answer(g.either("Your tail is that way: start with another direction", "Your tail is that way"), theme.Gold)
		} else if phase == play.Ready {
			g.dropAnswer()
		}
	case code == term.MaybeEscape:
		g.run.Hold(key.At)
	case code == 'g' && g.deal.Mode.Daily():
		g.settings.Ghost = !g.settings.Ghost
		g.keepSettings()
	case phase == play.Over:
		if code == term.Enter {
			g.startAfresh(g.deal.Mode)
			g.loadStakes()
		} else if (isBack(code) || code == 'm') && key.At.Sub(g.over.at) > resultGuard {
			g.back()
		}
	case phase == play.Ready:
		if isBack(code) || code == 'm' {
			g.back()
		}
	case phase == play.Paused:
		switch code {
		case 'p', ' ', term.Enter:
			g.run.Resume(g.now)
		case 'x':
			g.run.Stop(engine.EndQuit, g.now)
		}
	case code == 'p' || isBack(code) || code == term.Alt:
		g.run.Pause(key.At)
	}
}

func (g *game) followLag() {
	g.run.SetLag(play.Lag{RoundTrip: g.Client.RoundTrip(), Compensate: g.settings.Compensation})
}

// redealIfStale brings in the new maze if midnight passes before the first key.
func (g *game) redealIfStale() {
	if g.deal.Mode.Daily() && g.run.Frame().Phase == play.Ready && g.deal.Day != db.DayOf(g.now) {
		g.startAfresh(g.deal.Mode)
		g.loadStakes()
	}
}

func (g *game) advance() time.Time {
	g.redealIfStale()
	if !g.fits() {
		g.run.Pause(g.now)
	}
	g.followLag()
	if late, ticked := g.run.Advance(g.now); ticked {
		g.Metrics.TickLateness.Observe(late.Seconds())
		g.Client.MeasureRoundTrip(nil)
	}
	if g.settings.Spectators {
		g.run.Broadcast(&g.visit.Feed)
	}
	switch frame := g.run.Frame(); {
	case frame.Phase == play.Over:
		if g.finish(); g.deal.Mode.Daily() {
			return earliest(g.over.nextFrame(), g.nextMinute())
		}
		return g.over.nextFrame()
	case frame.Phase == play.Ready && g.deal.Mode.Daily():
		return g.nextMinute()
	default:
		return frame.Due
	}
}

// finish saves the run, the first time that it is called.
func (g *game) finish() {
	if g.over != nil {
		return
	}
	result := g.run.Result()
	g.over = &finishedRun{app: g.app, deal: g.deal, score: result.Score, end: result.Record.End, at: g.now,
		oldBest: g.best(), streak: g.stakes.Streak, receipt: g.visit.Save(g.deal, result)}
	g.bests[g.homeBoard()] = max(g.bests[g.homeBoard()], result.Score)
	g.keepTrackOf(g.over)
}

func (g *game) busy() bool {
	phase := g.run.Frame().Phase
	return phase != play.Ready && phase != play.Over
}

func (g *game) close(why engine.End) {
	if g.run.Frame().Phase != play.Ready {
		g.run.Stop(why, g.now)
		g.finish()
	}
	g.visit.Feed.Publish(nil)
}
