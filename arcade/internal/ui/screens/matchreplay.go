package screens

import (
	"context"
	"fmt"
	"slices"
	"time"

	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
)

// matchReplay feeds a stored match to the screen that showed it live.
type matchReplay struct {
	matchScreen
	match  service.Match
	report func(ctx context.Context, reason string) error

	replay *versus.Replay
	speed  float64
	paused bool
	due    time.Time
}

func (r *matchReplay) Passive() bool { return false }
func (r *matchReplay) Close()        {}

func (r *matchReplay) restart() {
	var names []string
	for _, seat := range r.match.Seats {
		names = append(names, seat.Player)
	}
	r.replay, r.paused, r.due = versus.NewReplay(r.match.Record, names), false, r.Now.Add(time.Second)
	r.feed.Publish(r.replay.Frame())
}

func (r *matchReplay) Key(key term.Key) {
	switch code := r.Steering.Arrow(key); {
	case widget.IsBack(key.Code):
		r.Back()
	case code == term.Enter || code == term.Home:
		r.restart()
	case code == ' ' || code == 'p':
		r.paused = !r.paused
	case code == 'f' || code == term.End:
		for !r.replay.Done() {
			r.replay.Step()
		}
		r.feed.Publish(r.replay.Frame())
	case code == 'r':
		r.paused = true
		askToReport(r.UI, r.match.ID.Subject(), r.report)
	default:
		r.speed = speedAfter(code, r.speed)
	}
	r.Redraw()
}

func (r *matchReplay) Advance() time.Time {
	if r.paused || r.replay.Done() {
		r.frame = r.feed.Latest()
		return time.Time{}
	}
	if !r.Now.Before(r.due) {
		for r.due = r.Now; r.due.Sub(r.Now) < solo.ShortestFrame && !r.replay.Done(); {
			r.due = r.due.Add(time.Duration(float64(r.replay.Step()) / r.speed))
		}
		r.feed.Publish(r.replay.Frame())
	}
	r.frame = r.feed.Latest()
	return r.due
}

func (r *matchReplay) Draw() {
	hints := []widget.Hint{widget.Key("Enter", "restart"), widget.Key("r", "report"), widget.BackKey}
	if r.frame.Phase.InMatch() {
		state := fmt.Sprintf("Match %d, at %gx", r.match.ID, r.speed)
		if r.paused {
			state = "Paused"
		}
		r.drawFight(widget.Gold(state), slices.Concat([]widget.Hint{widget.Key("Space", "pause"), widget.Key("↑↓", "speed"),
			widget.Key("f", "finish")}, hints))
		return
	}
	r.Put(r.Heading(r.match.ID.Subject())+2, 1, widget.Dim(wording.Kind(r.match.Match)+", "+widget.When(r.match.At)))
	r.drawStandings((r.Width-standingsWidth)/2, r.CentreLines(4, r.result("the match"))+1)
	r.KeyBar(hints...)
}
