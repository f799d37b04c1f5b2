package games

import (
	"context"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// resultGuard keeps keys that were meant for the snake from dismissing its result.
const resultGuard = 700 * time.Millisecond

// playScreen shows and steers the session's solo run.
type playScreen struct {
	soloLayout

	targets boards.Targets
	// self and rivalChanges are the session's when the targets were loaded. Once either changes, a name may be old.
	self         *identity.Self
	rivalChanges int
	ghost        *engine.Replay
	// bestSplits are those of the best run before this one.
	bestSplits solo.Splits
	// standingFor is the last run after whose saving the targets were loaded again, to show the player's new standing.
	standingFor *session.Run
	// targetsReadAfter is the last run that was saved before the targets were asked for, so that they include it.
	targetsReadAfter *session.Run
	// finalStanding is set once the targets hold all the runs of a contest that is over.
	finalStanding bool
	ping          ping
	// unpaused is set once the player has ended a pause on this screen.
	unpaused bool
	// ownFrame is what the layout draws.
	ownFrame game.Frame
	drawn    playState
}

func (p *playScreen) Activity() presence.Activity { return presence.Playing }
func (p *playScreen) Close()                      { p.session.LeaveRun() }

func (p *playScreen) Show() {
	p.takeFrame()
	p.loadTargets()
}

func (p *playScreen) takeFrame() {
	p.session.Run().Snapshot().Fill(&p.ownFrame)
	p.setFrame(&p.ownFrame)
}

func (p *playScreen) Busy() bool {
	phase := p.session.Run().Phase()
	return phase.InProgress() || phase == game.Paused
}

func (p *playScreen) playAgain() {
	before := p.session.Run().Spec
	p.session.PlayAgain(p.Now)
	if p.session.Run().BestKey() != before.BestKey() {
		p.targets = boards.Targets{}
	}
	p.ghost = nil
	p.Redraw()
	p.loadTargets()
}

// targetsFor asks what a run is played against. It is for another goroutine than the screen's.
func (a *Area) targetsFor(ctx context.Context, spec session.Spec) (targets boards.Targets, err error) {
	actor := a.Session.Actor
	switch {
	case spec.Ranked():
		targets, err = a.Boards.Targets(ctx, actor, spec.Board(), spec.Day, spec.Seed)
	case spec.PastMaze():
		targets, err = a.Boards.Targets(ctx, actor, db.HomeBoard(spec.Mode, spec.Day), spec.Day, spec.Seed)
		// Nothing of the player's own is at stake.
		targets = boards.Targets{Leader: targets.Leader, Ghost: targets.Ghost}
	}
	if err != nil || spec.Rival == nil {
		return targets, err
	}
	return a.Boards.WithRival(ctx, actor, targets, *spec.Rival)
}

// fetchTargets drops an error. Without the database the game goes on, and saving says what is wrong.
func (p *playScreen) fetchTargets(use func(boards.Targets)) {
	run := p.session.Run()
	spec := run.Spec
	load := func(ctx context.Context) (boards.Targets, error) { return p.area.targetsFor(ctx, spec) }
	tui.FetchOr(p.UI, tui.ForPage, load, func(targets boards.Targets) {
		if run == p.session.Run() {
			use(targets)
			p.Redraw()
		}
	}, tui.IgnoreFailure)
}

func (p *playScreen) loadTargets() {
	allRanked := p.session.AllRanked()
	saved := p.session.Run().Receipt.Status().State == journal.Saved
	contest, _ := p.session.Contest(p.session.Run().Spec)
	p.self = p.session.Self()
	p.rivalChanges = p.session.RivalChanges()
	p.fetchTargets(func(targets boards.Targets) {
		p.targets = targets
		p.finalStanding = contest.HasAllRuns()
		p.session.SetRival(targets.ToBeat().Player)
		run := p.session.Run()
		if saved {
			p.targetsReadAfter = run
		}
		if !run.EndedAt.IsZero() { // Its ghost must stay, as the new leader may be this very run.
			return
		}
		p.ghost = nil
		if allRanked && run.Ranked() { // The session's best may have been withdrawn or hidden since.
			p.session.DropBest(run.Spec)
		}
		p.bestSplits = targets.Splits
		if p.session.Best(run.Spec).Beats(targets.Own.Points()) {
			p.bestSplits = p.session.BestSplits(run.Spec)
		}
		if targets.Ghost != nil {
			p.ghost, _ = engine.NewReplay(*targets.Ghost) // A damaged record is simply no ghost.
		}
	})
}

// best is the score to beat: the stored one, or one from this session that is not stored.
func (p *playScreen) best() db.Points {
	return p.targets.Own.Points().Or(p.session.Best(p.session.Run().Spec))
}

func (p *playScreen) Key(key term.Key) {
	p.renewStaleMaze()
	run, code := p.session.Run(), key.Code
	switch phase, toward := run.Phase(), direction(p.Steering, key); {
	case run.Stuck(key.At): // The key waited in a stalled line, and was meant for a board that is gone.
	case toward != engine.Straight && phase == game.Over && key.At.Sub(run.EndedAt) > resultGuard:
		p.followUp(code) // On Colemak, r both steers and asks for the replay.
	case toward != engine.Straight:
		run.Steer(toward, key.At)
		if run.Phase() == game.Waiting {
			p.Answer(widget.Gold(p.ByWidth("Your tail is that way: start with another direction", "Your tail is that way")))
		} else if phase == game.Waiting {
			p.DropAnswer()
		}
	case code == term.MaybeEscape:
		run.Hold(key.At)
	case code == 'g' && run.Mode.Daily() && run.Rival == nil:
		p.session.ChangeSettings(func(s *identity.Settings) { s.Ghost = !s.Ghost })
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
			if p.session.MayKeep(p.Now) {
				p.session.KeepRun()
				p.Back()
			}
		case 'x':
			run.Stop(engine.EndQuit, p.Now)
		}
	case code == 'p' || code == p.Steering.Pause() || widget.IsBack(code) || code == term.Alt:
		run.Pause(key.At)
	}
}

// followUp takes the keys that lead on from a result.
func (p *playScreen) followUp(code term.Code) {
	switch result := p.result(); {
	case code == 'r':
		if recording, err := result.run.Recording(); err == nil {
			replay := p.area.replayRun(result.replay(), recording)
			if game.IsCrash(result.end) {
				replay.showEndSlowly()
			}
		}
	case code == 't':
		p.area.OpenLeaderboard(result.run.Query())
	case code == 'c':
		p.share()
	case code == 'n' && result.offersName():
		p.area.AskName()
	}
}

// renewStaleMaze brings in the new maze if midnight passes before the first key.
func (p *playScreen) renewStaleMaze() {
	if run := p.session.Run(); run.Phase() == game.Waiting && run.Daily() && run.Day != db.DayOf(p.Now) {
		p.playAgain()
	}
}

// Advance keeps time only for what is drawn. The session plays the run's ticks.
func (p *playScreen) Advance() (due time.Time) {
	p.renewStaleMaze()
	if p.rivalChanges != p.session.RivalChanges() || p.self != p.session.Self() && !p.Busy() {
		p.loadTargets()
	}
	run := p.session.Run()
	p.takeFrame()
	p.ping.follow(p.session.RoundTrip())
	if !p.Fits() {
		run.Pause(p.Now)
	}
	if p.Busy() {
		return due
	}
	if !run.EndedAt.IsZero() {
		due = p.result().nextFrame()
	}
	contest, inContest := p.session.Contest(run.Spec)
	// The end of a contest stops many runs at once, so a standing is worth asking for only when all are saved.
	standingKnown := run.Receipt.Status().State == journal.Saved && (run.TimeUpAt.IsZero() || contest.HasAllRuns())
	if standingKnown && p.standingFor != run {
		p.standingFor = run
		p.loadTargets()
	}
	if inContest {
		_, changes := wording.ContestClock(contest, p.Now)
		due = wake.Earliest(due, changes)
	}
	if p.hasWidePanels() { // The top ten may change, and neither a bulletin nor a tick would wake this screen.
		due = wake.Earliest(due, p.Now.Truncate(listingInterval).Add(listingInterval))
	}
	if run.Daily() {
		return wake.Earliest(due, wording.NextMinute(p.Now))
	}
	return due
}
