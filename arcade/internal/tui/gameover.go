package tui

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/scene"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

const (
	animationStep = 80 * time.Millisecond
	wiltTime      = 8 * animationStep
	confettiTime  = 20 * animationStep
	// farewellWait is how long a leaving player is kept to hear that their run was saved.
	farewellWait = 5 * time.Second
)

// finishedRun is a run's result, and what becomes of it.
type finishedRun struct {
	*app
	deal           service.Deal
	score, oldBest int
	end            engine.End
	at             time.Time
	streak         int
	// receipt is nil for a run that is not kept.
	receipt *service.Receipt
	status  service.SaveStatus
}

func (a *app) keepTrackOf(f *finishedRun) {
	if f.score > 0 {
		a.lastRun = f
	}
	if f.receipt != nil {
		a.unsaved = append(a.unsaved, f)
	}
}

// follow takes in news of the save, and reports whether that was the last of it.
func (f *finishedRun) follow() (final bool) {
	before := f.status.State
	if f.status = f.receipt.Status(); f.status.State == before {
		return false
	}
	if g, playing := f.top().(*game); !playing || g.over != f {
		// They have moved on, so only trouble, and its end, are worth a word.
		if f.status.State != service.Saved {
			f.complain(f.summary())
		} else if before == service.Delayed {
			f.tell(f.summary())
		}
	}
	if f.status.State == service.Saved && f.deal.Mode.Daily() {
		fetch(f.app, forDetail, func(ctx context.Context) (service.Stakes, error) { return f.Service.Stakes(ctx, f.Actor, f.deal) },
			func(stakes service.Stakes) { f.streak = stakes.Streak })
	}
	return f.status.State != service.Delayed
}

// newBest trusts the database once it has answered.
func (f *finishedRun) newBest() bool {
	if f.status.Best.Rank > 0 {
		return f.status.Best.Run == f.status.Run
	}
	return f.score > f.oldBest
}

func (f *finishedRun) lines() []line {
	lines := []line{verdict(f.end), {endings[f.end] + " · Score " + fmt.Sprint(f.score), normal}, {}}
	if f.status.TookFirst {
		lines[2] = line{"♦ NEW BEST, AND THE RECORD ♦", gold}
	} else if f.newBest() {
		lines[2] = line{"♦ NEW BEST ♦", gold}
	}
	lines = append(lines, f.saveLines()...)
	if f.deal.Mode.Daily() && f.streak > 0 {
		lines = append(lines, line{"Streak: " + counted(f.streak, "day"), normal})
	}
	if f.deal.Mode.Daily() && f.deal.Day == db.DayOf(f.now) {
		lines = append(lines, line{f.nextMaze(), dim})
	}
	return lines
}

func (f *finishedRun) saveLines() []line {
	switch status := f.status; {
	case f.self.Guest:
		return []line{{"Guests are unranked. For a rank:", dim}, {"ssh-keygen, then reconnect", dim}}
	case f.receipt == nil:
		return []line{{"Eat an apple to be ranked", dim}, {}}
	case status.State == service.Saving:
		return []line{{"Saving...", dim}, {}}
	case status.State == service.Delayed:
		return []line{{"Not saved yet: database trouble", danger}, {"The arcade keeps trying", dim}}
	case status.State == service.Lost:
		return []line{{"Not saved", danger}, {status.Why, dim}}
	default:
		return []line{{f.rank(), strong}, {fmt.Sprint("Saved as run ", status.Run), dim}}
	}
}

func (f *finishedRun) rank() string {
	best := f.status.Best
	switch {
	case best.Rank == 0:
		return "You are off the boards"
	case f.newBest():
		return fmt.Sprintf("Rank #%d of %d", best.Rank, f.status.Players)
	}
	return fmt.Sprintf("Rank #%d of %d, with your %d", best.Rank, f.status.Players, best.Score)
}

// summary is the result in a sentence.
func (f *finishedRun) summary() string {
	score := fmt.Sprintf("Your %d in %s", f.score, f.deal.Mode)
	switch {
	case f.receipt == nil:
		return score + " is unranked. For a rank, " + identity.GuestAdvice + "."
	case f.status.State == service.Saved:
		return fmt.Sprintf("%s is saved as run %d. %s.", score, f.status.Run, f.rank())
	case f.status.State == service.Lost:
		return score + " was not saved: " + f.status.Why + "."
	}
	return score + " is not saved yet. The arcade keeps trying."
}

// shareLine is for pasting to friends, after a daily run.
func (f *finishedRun) shareLine() string {
	if !f.deal.Mode.Daily() {
		return ""
	}
	return fmt.Sprintf("Snake %s: %s. ssh -t %s play %s",
		f.deal.Day.Start().Format(time.DateOnly), counted(f.score, "apple"), f.Destination, f.deal.Mode)
}

// farewell is printed on the restored terminal.
func (f *finishedRun) farewell() []string {
	if f.receipt != nil {
		wait := time.NewTimer(farewellWait)
		defer wait.Stop()
		select {
		case <-f.receipt.Answered:
		case <-wait.C:
		}
		f.status = f.receipt.Status()
	}
	if share := f.shareLine(); share != "" {
		return []string{f.summary(), share}
	}
	return []string{f.summary()}
}

func (f *finishedRun) elapsed() time.Duration { return f.now.Sub(f.at) }

func (f *finishedRun) celebrates() bool {
	return (f.newBest() || f.end == engine.EndWin) && f.elapsed() < confettiTime && !f.Look().Plain()
}

func (f *finishedRun) nextFrame() time.Time {
	if f.elapsed() >= wiltTime && !f.celebrates() {
		return time.Time{}
	}
	return f.at.Add(f.elapsed().Truncate(animationStep) + animationStep)
}

// wilted is how many of a crashed snake's segments have faded by now.
func (f *finishedRun) wilted(length int) int {
	return length * int(f.elapsed()/animationStep) / int(wiltTime/animationStep)
}

// drawConfetti rains over a board.
func (f *finishedRun) drawConfetti(at scene.Place) {
	if !f.celebrates() {
		return
	}
	flakes, marks := 20, []rune("*+∙♦")
	if f.status.TookFirst {
		flakes = 60
	}
	// The same seed in every frame keeps each flake in its column.
	random, step := rand.New(rand.NewPCG(f.deal.Seed, 0)), int(f.elapsed()/animationStep)
	for i := range flakes {
		cell := engine.Point{X: random.IntN(engine.Side), Y: step*(3+i%2)/2 - random.IntN(10)}
		if x, y := at.Cell(cell); cell.Y >= 0 && cell.Y < engine.Side {
			f.Set(x, y, marks[i%len(marks)], term.Style{FG: theme.Seat + term.Ink(i%6), Bold: true})
		}
	}
}
