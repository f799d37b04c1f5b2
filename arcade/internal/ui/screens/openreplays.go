package screens

import (
	"context"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

func (o opener) replay(run service.Replay) error {
	replay, err := run.Start()
	if err == nil {
		o.showReplay(run, replay)
	}
	return err
}

func (o opener) showReplay(run service.Replay, replay *engine.Replay) {
	screen := &replayer{stage: o.stage(), visit: o.visit, service: o.Service, run: run, length: solo.Length(replay),
		projector: solo.Projector{Replay: replay, Speed: 1}}
	if (presence.Deal{Setup: run.Setup}).Ranked() && (run.Mode.Goal() == 0 || run.MS > 0) { // or it has no time to beat
		screen.race = func() { o.complainOf(o.race(run)) }
	}
	o.page.Push(screen)
}

func (o opener) replayMatch(match service.Match) {
	screen := &matchReplay{matchScreen: matchScreen{Page: o.page, visit: o.visit, feed: new(solo.Feed[versus.Frame])},
		match: match, speed: 1, report: func(ctx context.Context, reason string) error {
			return o.Service.ReportMatch(ctx, o.Actor, match.ID, reason)
		}}
	screen.restart()
	o.page.Push(screen)
}

func (o opener) fetchReplay(id db.RunID) {
	load := func(ctx context.Context) (service.Replay, error) { return o.Service.Replay(ctx, o.Actor, id) }
	fetchToOpen(o, load, o.replay)
}

func (o opener) fetchMatch(id db.MatchID) {
	load := func(ctx context.Context) (service.Match, error) { return o.Service.Match(ctx, o.Actor, id) }
	fetchToOpen(o, load, func(match service.Match) error { o.replayMatch(match); return nil })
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
