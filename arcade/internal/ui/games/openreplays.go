package games

import (
	"context"
	"fmt"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/db"
)

// Replay plays a stored run back.
func (a *Area) Replay(run runs.Replay) error {
	recording, err := run.Recording()
	if err != nil {
		return err
	}
	a.replayRun(run, recording)
	return nil
}

func (a *Area) replayRun(run runs.Replay, recording game.Recording) *replayScreen {
	game.SeekEnd(recording)
	end := recording.Frame()
	shown := recordedRun{
		Replay:   run,
		ticks:    recording.Position(),
		duration: end.Elapsed,
		own:      run.Player == a.Session.Self().Name,
		// A timed run that was not won has no time to beat.
		canRace: end.Variant.Ranked() && (run.Mode.Goal() == 0 || run.MS > 0),
	}
	recording.Seek(0)

	layout := a.soloLayout(func(v game.Variant) session.Spec { return session.Spec{Variant: v, Day: db.DayOf(run.At)} })
	screen := a.newReplayScreen(&layout, recording, fmt.Sprintf("run %d by %s", run.ID, run.Player))
	screen.draw = func(p *game.Playback) { layout.drawReplay(shown, p) }
	if !shown.own {
		screen.report = a.reporterOf(run.ID.Game())
	}
	if shown.canRace {
		screen.race = func() { a.showRefusal(a.Race(run)) }
	}
	a.Page.Push(screen)
	return screen
}

// ReplayMatch plays a stored match back.
func (a *Area) ReplayMatch(match runs.Match) {
	layout := &matchLayout{Page: a.Page}
	screen := a.newReplayScreen(layout, match.Recording(), match.ID.Game().String())
	screen.draw = func(p *game.Playback) { layout.drawReplay(match.Match, p) }
	screen.report = a.reporterOf(match.ID.Game())
	a.Page.Push(screen)
}

func (a *Area) newReplayScreen(l layout, recording game.Recording, subject string) *replayScreen {
	return &replayScreen{
		framed:   framed{Page: a.Page, layout: l},
		playback: game.Play(recording),
		subject:  subject,
	}
}

func (a *Area) reporterOf(id db.GameID) func(ctx context.Context, reason string) error {
	return func(ctx context.Context, reason string) error { return a.Runs.Report(ctx, a.Session.Actor, id, reason) }
}

// FetchReplay loads a run or a match, and then plays it back.
func (a *Area) FetchReplay(id db.GameID) {
	if id.IsRun() {
		load := func(ctx context.Context) (runs.Replay, error) { return a.Runs.Replay(ctx, a.Session.Actor, id.Run) }
		fetchToOpen(a.Page, load, func(run runs.Replay) { a.showRefusal(a.Replay(run)) })
		return
	}
	load := func(ctx context.Context) (runs.Match, error) { return a.Runs.Match(ctx, a.Session.Actor, id.Match) }
	fetchToOpen(a.Page, load, a.ReplayMatch)
}

// fetchToOpen opens something when it has been loaded, unless the visitor has moved on.
func fetchToOpen[T any](page tui.Page, load func(context.Context) (T, error), open func(T)) {
	from := page.Top()
	tui.Fetch(page.UI, tui.ForDetail, load, func(loaded T) {
		if page.Top() == from && !from.Busy() {
			open(loaded)
		}
	})
}
