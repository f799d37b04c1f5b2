package screens

import (
	"fmt"
	"math/rand/v2"
	"time"

	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/saver"
	"arcade.example/snake/arcade/internal/scene"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
	"arcade.example/snake/arcade/internal/widget"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

const (
	animationStep = 80 * time.Millisecond
	wiltTime      = 8 * animationStep
	confettiTime  = 20 * animationStep
)

// result is the end of a run, as it is shown at one moment.
type result struct {
	run    *presence.Run
	status saver.Status
	score  int
	end    engine.End
	// oldBest is the score that there was to beat.
	oldBest, streak int
	guest, plain    bool
	now             time.Time
}

func (g *game) result() result {
	run := g.visit.Run()
	frame := run.Frame()
	return result{run: run, status: run.Receipt.Status(), score: frame.Score, end: frame.End,
		oldBest: max(g.targets.Best, run.PreviousBest), streak: g.targets.Streak,
		guest: g.visit.Self().Guest, plain: g.Look().Plain(), now: g.Now}
}

// newBest trusts the database once it has answered.
func (r result) newBest() bool {
	if r.status.Best.Rank > 0 {
		return r.status.Best.Run == r.status.Run
	}
	return r.score > r.oldBest
}

func (r result) lines() []widget.Line {
	lines := []widget.Line{verdict(r.end), widget.Normal(endings[r.end] + " · Score " + fmt.Sprint(r.score)), {}}
	if r.status.TookFirst {
		lines[2] = widget.Gold("♦ NEW BEST, AND THE RECORD ♦")
	} else if r.newBest() {
		lines[2] = widget.Gold("♦ NEW BEST ♦")
	}
	lines = append(lines, r.saveLines()...)
	if r.run.Deal.Mode.Daily() && r.streak > 0 {
		lines = append(lines, widget.Normal("Streak: "+widget.Counted(r.streak, "day")))
	}
	if r.run.Deal.Mode.Daily() && r.run.Deal.Day == db.DayOf(r.now) {
		lines = append(lines, widget.Dim(nextMaze(r.now)))
	}
	return lines
}

func (r result) saveLines() []widget.Line {
	switch status := r.status; {
	case r.guest:
		return []widget.Line{widget.Dim("Guests are unranked. For a rank:"), widget.Dim("ssh-keygen, then reconnect")}
	case r.run.Receipt == nil:
		return []widget.Line{widget.Dim("Eat an apple to be ranked"), {}}
	case status.State == saver.Saving:
		return []widget.Line{widget.Dim("Saving..."), {}}
	case status.State == saver.Delayed:
		return []widget.Line{widget.Danger("Not saved yet: database trouble"), widget.Dim("The arcade keeps trying")}
	case status.State == saver.Lost:
		return []widget.Line{widget.Danger("Not saved"), widget.Dim(string(status.Why))}
	default:
		return []widget.Line{widget.Strong(rank(status)), widget.Dim(fmt.Sprint("Saved as run ", status.Run))}
	}
}

func (r result) elapsed() time.Duration { return r.now.Sub(r.run.EndedAt) }

func (r result) celebrates() bool {
	return (r.newBest() || r.end == engine.EndWin) && r.elapsed() < confettiTime && !r.plain
}

func (r result) nextFrame() time.Time {
	if r.elapsed() >= wiltTime && !r.celebrates() {
		return time.Time{}
	}
	return r.run.EndedAt.Add(r.elapsed().Truncate(animationStep) + animationStep)
}

// wilted is how many of a crashed snake's segments have faded by now.
func (r result) wilted(length int) int {
	return length * int(r.elapsed()/animationStep) / int(wiltTime/animationStep)
}

// drawConfetti rains over a board.
func (r result) drawConfetti(sheet widget.Sheet, at scene.Place) {
	if !r.celebrates() {
		return
	}
	flakes, marks := 20, []rune("*+∙♦")
	if r.status.TookFirst {
		flakes = 60
	}
	// The same seed in every frame keeps each flake in its column.
	random, step := rand.New(rand.NewPCG(r.run.Deal.Seed, 0)), int(r.elapsed()/animationStep)
	width, height := r.run.Frame().Game.Size()
	for i := range flakes {
		cell := engine.Point{X: random.IntN(width), Y: step*(3+i%2)/2 - random.IntN(10)}
		if x, y := at.Cell(cell); cell.Y >= 0 && cell.Y < height {
			sheet.Set(x, y, marks[i%len(marks)], term.Style{FG: theme.Seat + term.Ink(i%6), Bold: true})
		}
	}
}
