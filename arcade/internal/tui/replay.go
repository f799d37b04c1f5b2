package tui

import (
	"context"
	"fmt"
	"time"

	"arcade.example/snake/arcade/internal/scene"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

const shortestFrame = 40 * time.Millisecond

var speeds = []float64{0.25, 0.5, 1, 2, 4, 8, 16, 64}

const normalSpeed = 2

// projector runs a replay against the clock.
type projector struct {
	*engine.Replay
	speed  int
	paused bool
	due    time.Time
}

// advance plays the ticks that one frame covers, and returns when the next frame is due.
func (p *projector) advance(now time.Time) time.Time {
	if p.paused || p.Done() {
		p.due = time.Time{}
		return p.due
	}
	tick := time.Duration(float64(p.Game().Interval()) / speeds[p.speed])
	ticks := int((shortestFrame + tick - 1) / tick)
	if now.Before(p.due) {
		return p.due
	}
	if !p.due.IsZero() {
		p.Seek(p.Game().Tick() + ticks)
	}
	p.due = now.Add(tick * time.Duration(ticks))
	return p.due
}

type replayer struct {
	stage
	run       service.Replay
	projector projector
}

func newReplayer(a *app, run service.Replay, replay *engine.Replay) *replayer {
	return &replayer{stage: stage{page: page{a}}, run: run, projector: projector{Replay: replay, speed: normalSpeed}}
}

func (a *app) openReplay(id db.RunID) {
	from := a.top()
	fetch(a, forDetail, func(ctx context.Context) (service.Replay, error) { return a.Service.Replay(ctx, a.Actor, id) },
		func(run service.Replay) {
			if replay, err := run.Start(); err != nil {
				a.complain(err.Error())
			} else if a.top() == from {
				a.push(newReplayer(a, run, replay))
			}
		})
}

func (r *replayer) show() { r.visit.SetActivity(service.Watching) }

func (r *replayer) advance() time.Time { return r.projector.advance(r.now) }

func (r *replayer) key(key term.Key) {
	p, code := &r.projector, key.Code
	switch direction := r.direction(key); {
	case isBack(code):
		r.back()
	case code == 'f' || code == term.End:
		p.Seek(r.run.LastTick)
	case code == term.Home || code == term.Enter || code == ' ' && p.Done():
		p.Seek(0)
		p.paused = false
	case code == ' ' || code == 'p':
		p.paused = !p.paused
	case r.sideways(key) != 0:
		p.Seek(max(0, p.Game().Tick()+r.sideways(key)))
		p.paused = true
	case direction == engine.Up || code == '+' || code == '=':
		p.speed = min(p.speed+1, len(speeds)-1)
	case direction == engine.Down || code == '-':
		p.speed = max(p.speed-1, 0)
	case code == 'r':
		p.paused = true
		r.askToReport()
	}
}

func (r *replayer) askToReport() {
	r.ask(&prompt{title: fmt.Sprintf("Report run %d by %s", r.run.ID, r.run.Player), help: "What should a moderator look at?", limit: service.MaxReason,
		submit: func(p *prompt, reason string) {
			act(r.app, forAction, func(ctx context.Context) error { return r.Service.Report(ctx, r.Actor, r.run.ID, reason) },
				func() { p.accept(); r.tell("Reported. The outcome will be under My runs.") }, p.reject)
		}})
}

func (r *replayer) draw() {
	p := &r.projector
	r.drawBoard(scene.ReplayMoment(p.Replay))
	b := billing{
		mode: r.run.Mode, score: p.Game().Score(), second: line{fmt.Sprint("Final ", r.run.Score), normal},
		left:  []line{{}, {fmt.Sprint("Tick ", p.Game().Tick()), dim}, {fmt.Sprint("of ", r.run.LastTick), dim}, {}, {fmt.Sprint("Speed ", speeds[p.speed], "x"), dim}},
		right: []line{{r.run.Player, strong}, {fmt.Sprint("Replay of ", r.run.ID), dim}, {when(r.run.At), dim}},
		hints: []hint{{"Space", "pause"}, {"←→", "step"}, {"↑↓", "speed"}, {"f", "finish"}, {"Enter", "restart"}, {"r", "report"}, hintBack},
	}
	if r.run.Status != db.StatusRanked {
		b.right = append(b.right, line{string(r.run.Status), danger})
	}
	if p.Done() {
		b.aside = line{"The end", gold}
	} else if p.paused {
		b.aside = line{"Paused", gold}
	}
	b.right = append(b.right, line{}, b.aside)
	r.drawBilling(b)
}
