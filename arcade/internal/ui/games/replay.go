package games

import (
	"context"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
)

var speeds = []float64{0.25, 0.5, 1, 2, 4, 8, 16, 64}

// replayScreen plays a recording of any kind, under one set of controls.
type replayScreen struct {
	framed
	playback *game.Playback
	// draw shows the layout's frame, with what is known of the recording.
	draw func(*game.Playback)

	// subject names the recording in a report. report is nil for one that the viewer cannot report.
	subject string
	report  func(ctx context.Context, reason string) error
	// race is nil for a recording that cannot be raced.
	race func()
	// slowed is set while the speed is not the viewer's choice.
	slowed bool
}

// showEndSlowly starts a few seconds before the end, so that a player can see why they crashed.
func (r *replayScreen) showEndSlowly() {
	const leadUp, speed = 3 * time.Second, 0.5
	p := r.playback
	game.SeekEnd(p)
	p.Seek(max(0, p.Position()-int(leadUp/p.Hold())))
	p.Speed = speed
	r.slowed = true
}

func (r *replayScreen) restart() {
	if r.slowed {
		r.playback.Speed = 1
		r.slowed = false
	}
	r.playback.Restart()
}

func (r *replayScreen) Activity() presence.Activity { return presence.Watching }
func (r *replayScreen) Show()                       { r.show(r.playback) }
func (r *replayScreen) Draw()                       { r.draw(r.playback) }

func (r *replayScreen) Advance() time.Time {
	_, due := r.show(r.playback)
	return due
}

func (r *replayScreen) Key(key term.Key) {
	p := r.playback
	// arrow is the key itself, unless the viewer steers with it. So f finishes only for those who do not steer with f.
	switch code, arrow := key.Code, r.Steering.Arrow(key); {
	case widget.IsBack(code):
		r.Back()
	case code == 'g' && r.race != nil:
		r.race()
	case code == 'r' && r.report != nil:
		p.Paused = true
		r.askToReport()
	case arrow == 'f' || code == term.End:
		game.SeekEnd(p)
	case code == term.Home || code == term.Enter || code == ' ' && p.Done():
		r.restart()
	case code == ' ' || code == 'p':
		p.Paused = !p.Paused
	case r.Steering.Sideways(key) != 0:
		p.Seek(max(0, p.Position()+r.Steering.Sideways(key)))
		p.Paused = true
	case arrow == term.Up || arrow == '+' || arrow == '=':
		r.changeSpeed(+1)
	case arrow == term.Down || arrow == '-':
		r.changeSpeed(-1)
	}
}

func (r *replayScreen) changeSpeed(step int) {
	if next := slices.Index(speeds, r.playback.Speed) + step; next >= 0 && next < len(speeds) {
		r.playback.Speed = speeds[next]
		r.slowed = false
	}
}

func (r *replayScreen) askToReport() {
	r.Ask(&widget.Prompt{
		Title: "Report " + r.subject,
		Help:  "What should a moderator look at?",
		Limit: access.MaxReason,
		Submit: func(p *widget.Prompt, reason string) {
			send := func(ctx context.Context) error { return r.report(ctx, reason) }
			sent := func() {
				p.Accept()
				r.ShowSuccess("Reported. The outcome will be under My runs.")
			}
			tui.Act(r.UI, send, sent, p.Reject)
		},
	})
}
