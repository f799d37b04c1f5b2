package screens

import (
	"context"
	"time"

	"arcade.example/snake/arcade/internal/game"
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
	openReplay      func(service.Replay, game.Recording)
	openLeaderboard func(presence.Deal)
	askName         func()
}

// playScreen shows and steers the visit's solo run.
type playScreen struct {
	soloLayout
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
	// ownFrame is what the layout draws.
	ownFrame game.Frame
	drawn    playState
}

func (p *playScreen) Activity() presence.Activity { return presence.Playing }
func (p *playScreen) Close()                      { p.visit.LeaveRun() }

func (p *playScreen) Show() {
	p.takeFrame()
	p.loadTargets()
}

func (p *playScreen) takeFrame() {
	p.visit.Run().Snapshot().Fill(&p.ownFrame)
	p.setFrame(&p.ownFrame)
}

func (p *playScreen) Busy() bool {
	phase := p.visit.Run().Phase()
	return phase != game.Waiting && phase != game.Over
}

func (p *playScreen) playAgain() {
	before := p.visit.Run().Deal
	p.visit.PlayAgain(p.Now)
	if p.visit.Run().Deal.Key() != before.Key() {
		p.targets = service.Targets{}
	}
	p.ghost = nil
	p.Redraw()
	p.loadTargets()
}

// fetchTargets drops an error. Without the database the game goes on, and saving says what is wrong.
func (p *playScreen) fetchTargets(use func(service.Targets)) {
	run := p.visit.Run()
	load := func(ctx context.Context) (service.Targets, error) {
		return p.service.Targets(ctx, p.visit.Actor, run.Deal)
	}
	tui.Attempt(p.UI, tui.ForPage, load, func(targets service.Targets) {
		if run == p.visit.Run() {
			use(targets)
			p.Redraw()
		}
	}, tui.IgnoreFailure)
}

func (p *playScreen) loadTargets() {
	allRanked := p.visit.AllRanked()
	contest, _ := p.visit.Contest(p.visit.Run().Deal)
	p.self = p.visit.Self()
	p.fetchTargets(func(targets service.Targets) {
		p.targets, p.finalStanding = targets, contest.HasAllRuns()
		p.visit.SetRival(targets.Leader.Player)
		run := p.visit.Run()
		if !run.EndedAt.IsZero() { // the leader may be this very run
			return
		}
		p.ghost = nil
		if allRanked && run.Deal.Ranked() { // a best may have been withdrawn or hidden since
			p.visit.DropBest(run.Deal)
		}
		if targets.Ghost != nil {
			p.ghost, _ = engine.NewReplay(*targets.Ghost) // a broken record is simply no ghost
		}
	})
}

// best is the score to beat: the stored one, or one from this visit that is not stored.
func (p *playScreen) best() db.Points {
	return p.targets.Own.Points().Or(p.visit.Best(p.visit.Run().Deal))
}

func (p *playScreen) Key(key term.Key) {
	p.redealIfStale()
	run, code := p.visit.Run(), key.Code
	switch phase, toward := run.Phase(), direction(p.Steering, key); {
	case run.Stuck(key.At):
	case toward != engine.Straight:
		run.Steer(toward, key.At)
		if run.Phase() == game.Waiting {
			p.Answer(widget.Gold(p.Either("Your tail is that way: start with another direction", "Your tail is that way")))
		} else if phase == game.Waiting {
			p.DropAnswer()
		}
	case code == term.MaybeEscape:
		run.Hold(key.At)
	case code == 'g' && run.Deal.Daily():
		p.visit.ChangeSettings(func(s *identity.Settings) { s.Ghost = !s.Ghost })
	case phase == game.Over && code == term.Enter:
		p.playAgain()
	case phase == game.Over || phase == game.Waiting:
		if (widget.IsBack(code) || code == 'm') && key.At.Sub(run.EndedAt) > resultGuard {
			p.Back()
		} else if phase == game.Over {
			p.followUp(code)
		}
	case phase == game.Paused:
		switch code {
		case 'p', ' ', term.Enter, p.Steering.Pause():
			run.Resume(p.Now)
			p.unpaused = true
		case 'm':
			if p.visit.MayKeep(p.Now) {
				p.visit.ParkRun()
				p.Back()
			}
		case 'x':
			run.Stop(engine.EndQuit, p.Now)
		}
	case code == 'p' || code == p.Steering.Pause() || widget.IsBack(code) || code == term.Alt:
		run.Pause(key.At)
	}
}

// followUp takes the keys that lead on from a result. None steers, so none is pressed for the snake by mistake.
func (p *playScreen) followUp(code term.Code) {
	switch result := p.result(); {
	case code == 'r':
		if recording, err := result.run.Recording(); err == nil {
			p.openReplay(result.replay(), recording)
		}
	case code == 't':
		p.openLeaderboard(result.run.Deal)
	case code == 'c':
		p.Push(&sharing{Page: p.Page, lines: result.shareLines(p.destination)})
	case code == 'n' && result.offersName():
		p.askName()
	}
}

// redealIfStale brings in the new maze if midnight passes before the first key.
func (p *playScreen) redealIfStale() {
	if run := p.visit.Run(); run.Phase() == game.Waiting && run.Deal.Daily() && run.Deal.Day != db.DayOf(p.Now) {
		p.playAgain()
	}
}

// Advance keeps time only for what is drawn. The visit keeps the run's.
func (p *playScreen) Advance() (due time.Time) {
	p.redealIfStale()
	if p.visit.RivalInDoubt() || p.self != p.visit.Self() && !p.Busy() {
		p.loadTargets()
	}
	run := p.visit.Run()
	p.takeFrame()
	p.ping.follow(p.visit.RoundTrip())
	if !p.Fits() {
		run.Pause(p.Now)
	}
	if p.Busy() {
		return due
	}
	if !run.EndedAt.IsZero() {
		due = p.result().nextFrame()
	}
	contest, inContest := p.visit.Contest(run.Deal)
	// The end of a contest stops many runs at once, so a standing is worth asking for only when all are saved.
	standingKnown := run.Receipt.Status().State == journal.Saved && (run.TimeUpAt.IsZero() || contest.HasAllRuns())
	if standingKnown && p.standingFor != run {
		p.standingFor = run
		p.loadTargets()
	}
	if inContest {
		_, changes := contestClock(contest, p.Now)
		due = tui.Earliest(due, changes)
	}
	if p.roomy() { // no bulletin wakes a game, and this one has no tick to show the top ten's changes
		due = tui.Earliest(due, p.Now.Truncate(listingInterval).Add(listingInterval))
	}
	if run.Deal.Daily() {
		return tui.Earliest(due, nextMinute(p.Now))
	}
	return due
}
