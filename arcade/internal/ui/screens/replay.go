package screens

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/ui/scene"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

var speeds = []float64{0.25, 0.5, 1, 2, 4, 8, 16, 64}

type replayer struct {
	stage
	visit   *presence.Visit
	service interface {
		Report(ctx context.Context, actor identity.Actor, id db.RunID, reason string) error
	}
	run       service.Replay
	projector solo.Projector
	// length is the whole run's game time.
	length time.Duration
	// race is nil for a run that has no board of a mode's.
	race func()
}

func (r *replayer) Activity() presence.Activity { return presence.Watching }
func (r *replayer) Show()                       { r.solo.Follow(solo.OutlineOf(r.projector.Game())) }
func (r *replayer) mine() bool                  { return r.run.Player == r.visit.Self().Name }

func (r *replayer) Advance() time.Time {
	r.followLeaders(presence.Deal{Setup: r.run.Setup, Day: db.DayOf(r.run.At)})
	return r.projector.Advance(r.Now)
}

func (r *replayer) Key(key term.Key) {
	p, code := &r.projector, key.Code
	switch arrow := r.Steering.Arrow(key); {
	case widget.IsBack(code):
		r.Back()
	case code == 'g' && r.race != nil:
		r.race()
	case arrow == 'f' || code == term.End:
		p.Seek(r.run.LastTick)
	case code == term.Home || code == term.Enter || code == ' ' && p.Done():
		p.Seek(0)
		p.Paused = false
	case code == ' ' || code == 'p':
		p.Paused = !p.Paused
	case r.Steering.Sideways(key) != 0:
		p.Seek(max(0, p.Game().Tick()+r.Steering.Sideways(key)))
		p.Paused = true
	case code == 'r' && !r.mine():
		p.Paused = true
		subject := fmt.Sprintf("run %d by %s", r.run.ID, r.run.Player)
		askToReport(r.UI, subject, func(ctx context.Context, reason string) error {
			return r.service.Report(ctx, r.visit.Actor, r.run.ID, reason)
		})
	default:
		p.Speed = speedAfter(arrow, p.Speed)
	}
}

// speedAfter leaves it as it is for most keys.
func speedAfter(arrow term.Code, speed float64) float64 {
	step := map[term.Code]int{term.Up: +1, '+': +1, '=': +1, term.Down: -1, '-': -1}[arrow]
	return speeds[max(0, min(slices.Index(speeds, speed)+step, len(speeds)-1))]
}

func askToReport(ui *tui.UI, subject string, report func(ctx context.Context, reason string) error) {
	ui.Ask(&widget.Prompt{
		Title: "Report " + subject,
		Help:  "What should a moderator look at?",
		Limit: service.MaxReason,
		Submit: func(p *widget.Prompt, reason string) {
			tui.Act(ui, func(ctx context.Context) error { return report(ctx, reason) },
				func() { p.Accept(); ui.Tell("Reported. The outcome will be under My runs.") }, p.Reject)
		},
	})
}

func (r *replayer) Draw() {
	p := &r.projector
	moment, settings := scene.ReplayMoment(p.Replay), r.visit.Settings()
	moment.Effects = settings.Effects && !p.Done()
	if r.mine() {
		moment.Skin = skinOf(settings)
	}
	r.drawBoard(moment)
	h := hud{
		mode: r.run.Mode, score: p.Game().Score(), scored: moment.JustScored(), player: r.run.Player,
		second: widget.Normal("Final " + wording.Points(db.PointsOf(r.run.Score, r.run.MS))),
		left: []widget.Line{
			{}, widget.Normal(widget.Clock(p.Game().Elapsed()) + " of " + widget.Clock(r.length)),
			progressLine(p.Game().Tick(), r.run.LastTick), {}, widget.Dim(fmt.Sprint("Speed ", p.Speed, "x")),
		},
		right: []widget.Line{widget.Strong(r.run.Player), widget.Dim(widget.When(r.run.At))},
		hints: []widget.Hint{
			widget.Key("Space", "pause"), widget.Key("←→", "step"), widget.Key("↑↓", "speed"),
			widget.Key("f", "finish"), widget.Key("Enter", "restart"),
		},
	}
	if r.race != nil {
		h.hints = slices.Insert(h.hints, 1, widget.Key("g", "race it"))
	}
	if !r.mine() {
		h.hints = append(h.hints, widget.Key("r", "report"))
	}
	h.hints = append(h.hints, widget.BackKey)
	if r.run.ID != 0 {
		h.right = append(h.right, widget.Dim(fmt.Sprint("Run ", r.run.ID)))
	}
	if r.run.Continues != 0 {
		h.right = append(h.right, widget.Dim("Resumed"))
	}
	if r.run.Status != db.StatusRanked && r.run.Status != "" {
		h.right = append(h.right, widget.Danger(string(r.run.Status)))
	}
	if p.Done() {
		h.aside = widget.Gold("The end")
	} else if p.Paused {
		h.aside = widget.Gold("Paused")
	}
	h.left = append(h.left, h.aside)
	r.drawHUD(h)
}

func progressLine(done, total int) widget.Line {
	const width = panelWidth - 3
	filled := done * width / max(1, total)
	return widget.Dim(strings.Repeat("▬", filled) + strings.Repeat("∙", width-filled))
}
