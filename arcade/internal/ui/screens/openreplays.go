package screens

import (
	"context"
	"fmt"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

func (o opener) replay(run runs.Replay) error {
	recording, err := run.Recording()
	if err == nil {
		o.showReplay(run, recording)
	}
	return err
}

func (o opener) showReplay(run runs.Replay, recording game.Recording) {
	game.SeekEnd(recording)
	end := recording.Frame()
	shown := recordedRun{Replay: run, ticks: recording.Position(), duration: end.Elapsed, own: run.Player == o.session.Self().Name}
	// A timed run that was not won has no time to beat.
	shown.canRace = end.Variant.Ranked() && (run.Mode.Goal() == 0 || run.MS > 0)
	recording.Seek(0)

	layout := new(o.soloLayout(func(mode engine.Mode) session.Spec {
		return session.Spec{Variant: game.SoloIn(mode), Day: db.DayOf(run.At)}
	}))
	screen := &replayScreen{
		framed:   framed{Page: o.page, layout: layout},
		playback: game.Playback{Recording: recording, Speed: 1},
		draw:     func(p *game.Playback) { layout.drawReplay(shown, p) },
		subject:  fmt.Sprintf("run %d by %s", run.ID, run.Player),
	}
	if !shown.own {
		screen.report = func(ctx context.Context, reason string) error {
			return o.Node.Runs.Report(ctx, o.Actor, run.ID, reason)
		}
	}
	if shown.canRace {
		screen.race = func() { o.complainOf(o.race(run)) }
	}
	o.page.Push(screen)
}

func (o opener) replayMatch(match runs.Match) {
	var names []string
	for _, seat := range match.Seats {
		names = append(names, seat.Player)
	}
	layout := &matchLayout{Page: o.page}
	o.page.Push(&replayScreen{
		framed:   framed{Page: o.page, layout: layout},
		playback: game.Playback{Recording: versus.NewRecording(match.Record, names), Speed: 1},
		draw:     func(p *game.Playback) { layout.drawReplay(match.Match, p) },
		subject:  fmt.Sprint("match ", match.ID),
		report: func(ctx context.Context, reason string) error {
			return o.Node.Runs.ReportMatch(ctx, o.Actor, match.ID, reason)
		},
	})
}

func (o opener) fetchReplay(id db.RunID) {
	load := func(ctx context.Context) (runs.Replay, error) { return o.Node.Runs.Replay(ctx, o.Actor, id) }
	fetchToOpen(o, load, o.replay)
}

func (o opener) fetchMatch(id db.MatchID) {
	load := func(ctx context.Context) (runs.Match, error) { return o.Node.Runs.Match(ctx, o.Actor, id) }
	fetchToOpen(o, load, func(match runs.Match) error { o.replayMatch(match); return nil })
}

// fetchToOpen opens something when it has come, unless the visitor has moved on.
func fetchToOpen[T any](o opener, load func(context.Context) (T, error), open func(T) error) {
	from := o.page.Top()
	tui.Fetch(o.page.UI, tui.ForDetail, load, func(loaded T) {
		if o.page.Top() == from && !from.Busy() {
			o.complainOf(open(loaded))
		}
	})
}
