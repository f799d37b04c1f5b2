package screens

import (
	"context"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// resultGuard keeps keys that were meant for the snake from dismissing its result.
const resultGuard = 700 * time.Millisecond

// afterRun is where the end of a run leads.
type afterRun struct {
	openReplay      func(service.Replay, *engine.Replay)
	openLeaderboard func(presence.Deal)
	askName         func()
}

// game shows and steers the visit's solo run.
type game struct {
	stage
	visit   *presence.Visit
	service interface {
		Targets(context.Context, identity.Actor, presence.Deal) (service.Targets, error)
	}
	destination Destination
	afterRun

	targets service.Targets
	// self is who the targets were loaded for, as they may hold an old name.
	self  *identity.Self
	ghost *engine.Replay
	// standingFor is the saved run that the player's standing has been asked for again after.
	standingFor *presence.Run
	// finalStanding is set once the targets hold all the runs of a contest that is over.
	finalStanding bool
	ping          ping
	// unpaused is set once a pause has been ended here.
	unpaused bool
	// timed is set for a mode that is won at a goal.
	timed bool
	drawn gameState
}

func (g *game) Activity() presence.Activity { return presence.Playing }
func (g *game) Show()                       { g.loadTargets() }
func (g *game) Close()                      { g.visit.LeaveRun() }

func (g *game) Busy() bool {
	phase := g.visit.Run().Frame().Phase
	return phase != solo.Ready && phase != solo.Over
}

func (g *game) playAgain() {
	before := g.visit.Run().Deal
	g.visit.PlayAgain(g.Now)
	if g.visit.Run().Deal.Board() != before.Board() {
		g.targets = service.Targets{}
	}
	g.ghost = nil
	g.Redraw()
	g.loadTargets()
}

// fetchTargets drops an error. Without the database the game goes on, and saving says what is wrong.
func (g *game) fetchTargets(use func(service.Targets)) {
	run := g.visit.Run()
	load := func(ctx context.Context) (service.Targets, error) {
		return g.service.Targets(ctx, g.visit.Actor, run.Deal)
	}
	tui.Attempt(g.UI, tui.ForPage, load, func(targets service.Targets) {
		if run == g.visit.Run() {
			use(targets)
			g.Redraw()
		}
	}, func(string) {})
}

func (g *game) loadTargets() {
	allRanked := g.visit.AllRanked()
	contest, _ := g.visit.Contest(g.visit.Run().Deal)
	g.self = g.visit.Self()
	g.fetchTargets(func(targets service.Targets) {
		g.targets, g.finalStanding = targets, contest.HasAllRuns()
		g.visit.SetRival(targets.Leader.Player)
		run := g.visit.Run()
		if !run.EndedAt.IsZero() { // the leader may be this very run
			return
		}
		g.ghost = nil
		if allRanked && run.Deal.Ranked() { // a best may have been withdrawn or hidden since
			g.visit.DropBest(run.Deal)
		}
		if targets.Ghost != nil {
			g.ghost, _ = engine.NewReplay(*targets.Ghost) // a broken record is simply no ghost
		}
	})
}

// best is the score to beat: the stored one, or one from this visit that is not stored.
func (g *game) best() db.Points { return g.targets.Own.Points().Or(g.visit.Best(g.visit.Run().Deal)) }

// direction returns Straight for a key that does not steer.
func direction(steering widget.Steering, key term.Key) engine.Direction {
	return map[term.Code]engine.Direction{
		term.Up: engine.Up, term.Down: engine.Down, term.Left: engine.Left, term.Right: engine.Right,
	}[steering.Arrow(key)]
}

func (g *game) Key(key term.Key) {
	g.redealIfStale()
	run, code := g.visit.Run(), key.Code
	switch phase, toward := run.Frame().Phase, direction(g.Steering, key); {
	case run.Stuck(key.At):
	case toward != engine.Straight:
		run.Steer(toward, key.At)
		if run.Frame().Phase == solo.Ready {
			g.Answer(widget.Gold(g.Either("Your tail is that way: start with another direction", "Your tail is that way")))
		} else if phase == solo.Ready {
			g.DropAnswer()
		}
	case code == term.MaybeEscape:
		run.Hold(key.At)
	case code == 'g' && run.Deal.Mode.Daily():
		g.visit.ChangeSettings(func(s *identity.Settings) { s.Ghost = !s.Ghost })
	case phase == solo.Over && code == term.Enter:
		g.playAgain()
	case phase == solo.Over || phase == solo.Ready:
		if (widget.IsBack(code) || code == 'm') && key.At.Sub(run.EndedAt) > resultGuard {
			g.Back()
		} else if phase == solo.Over {
			g.followUp(code)
		}
	case phase == solo.Paused:
		switch code {
		case 'p', ' ', term.Enter, g.Steering.Pause():
			run.Resume(g.Now)
			g.unpaused = true
		case 'm':
			if g.visit.MayKeep(g.Now) {
				g.visit.ParkRun()
				g.Back()
			}
		case 'x':
			run.Stop(engine.EndQuit, g.Now)
		}
	case code == 'p' || code == g.Steering.Pause() || widget.IsBack(code) || code == term.Alt:
		run.Pause(key.At)
	}
}

// followUp takes the keys that lead on from a result. None steers, so none is pressed for the snake by mistake.
func (g *game) followUp(code term.Code) {
	switch result := g.result(); {
	case code == 'r':
		if replay, err := result.run.Replay(); err == nil {
			g.openReplay(result.replay(), replay)
		}
	case code == 't':
		g.openLeaderboard(result.run.Deal)
	case code == 'c':
		g.Push(&sharing{Page: g.Page, lines: result.shareLines(g.destination)})
	case code == 'n' && result.offersName():
		g.askName()
	}
}

// redealIfStale brings in the new maze if midnight passes before the first key.
func (g *game) redealIfStale() {
	if run := g.visit.Run(); run.Frame().Phase == solo.Ready && run.Deal.Mode.Daily() && run.Deal.Day != db.DayOf(g.Now) {
		g.playAgain()
	}
}

// Advance keeps time only for what is drawn. The visit keeps the run's.
func (g *game) Advance() (due time.Time) {
	g.redealIfStale()
	if g.visit.RivalInDoubt() || g.self != g.visit.Self() && !g.Busy() {
		g.loadTargets()
	}
	run := g.visit.Run()
	g.solo.Follow(run.Frame().Outline)
	if !g.Fits() {
		run.Pause(g.Now)
	}
	g.followLeaders(run.Deal)
	if g.Busy() {
		return due
	}
	if !run.EndedAt.IsZero() {
		due = g.result().nextFrame()
	}
	contest, inContest := g.visit.Contest(run.Deal)
	// The end of a contest stops many runs at once, so a standing is worth asking for only when all are saved.
	standingKnown := run.Receipt.Status().State == journal.Saved && (run.TimeUpAt.IsZero() || contest.HasAllRuns())
	if standingKnown && g.standingFor != run {
		g.standingFor = run
		g.loadTargets()
	}
	if inContest {
		_, changes := contestClock(contest, g.Now)
		due = tui.Earliest(due, changes)
	}
	if g.roomy() { // no bulletin wakes a game, and this one has no tick to show the top ten's changes
		due = tui.Earliest(due, g.Now.Truncate(listingInterval).Add(listingInterval))
	}
	if run.Deal.Mode.Daily() {
		return tui.Earliest(due, nextMinute(g.Now))
	}
	return due
}
