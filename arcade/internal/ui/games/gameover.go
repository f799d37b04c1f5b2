package games

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/service/runs"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/scene"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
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
	run    *session.Run
	status journal.Status
	score  int
	points db.Points
	end    engine.End
	// targets are from before the run, until it is saved.
	targets       boards.Targets
	finalStanding bool
	self          *identity.Self
	confettiOff   bool
	now           time.Time
}

func (p *playScreen) result() result {
	run := p.session.Run()
	return result{
		run:           run,
		status:        run.Receipt.Status(),
		score:         run.Score(),
		points:        run.Points(),
		end:           run.Snapshot().End,
		targets:       p.targets,
		finalStanding: p.finalStanding,
		self:          p.session.Self(),
		confettiOff:   p.Look().Plain() || !p.session.Settings().Effects,
		now:           p.Now,
	}
}

// newBest goes by the database once that has answered, and until then by what the screen knows.
func (r result) newBest() bool {
	if r.status.Best.Rank > 0 {
		return r.status.Best.Run == r.status.Run
	}
	if r.run.Kind == game.Race {
		return r.points.Beats(r.run.Rival.Points())
	}
	return r.points.Beats(r.targets.Own.Points().Or(r.run.PreviousBest))
}

// standing is the player's after the run. A run that was not kept leaves it as it was.
func (r result) standing() db.Saved {
	if r.run.Receipt == nil {
		return db.Saved{Best: r.targets.Own, Players: r.targets.Players}
	}
	saved := r.status.Saved
	if r.finalStanding && saved.InContest {
		saved.Best, saved.Players = r.targets.Own, r.targets.Players
	}
	return saved
}

func (r result) offersName() bool {
	rank := r.standing().Best.Rank
	return rank > 0 && rank <= topTenRows && names.Generated(r.self.Name) && r.self.ChoosesName()
}

// lines are the card's. They are shorter if brief, for the smallest windows.
func (r result) lines(brief bool) []widget.Line {
	how := wording.RunEnd(r.end, r.score, r.points.Time())
	if r.run.StoppedByTime() {
		how = wording.TimeUp(r.score)
	}
	lines := []widget.Line{verdict(r.end), widget.Normal(how)}
	if late := r.run.LateBy(); late > 0 {
		lines = append(lines, widget.Dim(fmt.Sprintf("Your key was %d ms late", late.Milliseconds())))
	}
	lines = append(lines, r.headline())
	lines = append(lines, r.saveLines(brief)...)
	switch {
	case !r.offersName():
		return lines
	case brief:
		return append(lines, widget.Accent("Top ten! n to sign it"))
	}
	return append(lines, widget.Accent("Top ten! Press n to sign it"))
}

func verdict(end engine.End) widget.Line {
	if end == engine.EndWin {
		return widget.Gold("YOU WIN")
	}
	return widget.Danger("GAME OVER")
}

func (r result) headline() widget.Line {
	switch {
	case r.run.Rival != nil && !r.status.TookFirst:
		return r.raceHeadline()
	case r.run.Contest != nil && r.status.State == journal.Saved && !r.status.InContest:
		return widget.Danger("Too late for the contest")
	case !r.run.TimeUpAt.IsZero() && r.status.Best.Rank > 0:
		return widget.Gold("It counts for the contest")
	case r.status.TookFirst:
		return widget.Gold("♦ NEW BEST, AND THE RECORD ♦")
	case r.newBest():
		return widget.Gold("♦ NEW BEST ♦")
	}
	return widget.Line{}
}

func (r result) raceHeadline() widget.Line {
	switch rival, toBeat := r.targets.Rival.Player, r.run.Rival.Points(); {
	case r.points.Beats(toBeat):
		return widget.Gold("♦ You beat " + rival + " ♦")
	case r.points == toBeat:
		return widget.Gold("A dead heat")
	default:
		return widget.Inked(theme.Ghost, fmt.Sprint(rival, " wins, with ", wording.Points(toBeat)))
	}
}

func (r result) saveLines(brief bool) []widget.Line {
	switch status, goal := r.status, r.run.Mode.Goal(); {
	case !r.run.Ranked():
		return []widget.Line{widget.Dim(widget.Capitalised(r.run.Kind) + " runs are unranked"), {}}
	case r.self.Guest:
		return []widget.Line{widget.Dim("Guests are unranked. For a rank:"), widget.Dim("ssh-keygen, then reconnect")}
	case r.run.Receipt == nil && r.targets.Own.Rank == 0 && goal > 0:
		return []widget.Line{widget.Dim(fmt.Sprintf("Eat all %d to be ranked", goal)), {}}
	case r.run.Receipt == nil && r.targets.Own.Rank == 0:
		return []widget.Line{widget.Dim("Eat an apple to be ranked"), {}}
	case status.InContest && !r.run.TimeUpAt.IsZero() && !r.finalStanding:
		return []widget.Line{widget.Dim("Waiting for the last runs..."), widget.Dim(fmt.Sprint("Saved as run ", status.Run))}
	case r.run.Receipt == nil || status.State == journal.Saved:
		return r.standingLines(brief)
	case status.State == journal.Saving:
		return []widget.Line{widget.Dim("Saving..."), {}}
	case status.State == journal.Kept:
		return []widget.Line{widget.Danger("Not saved yet: database trouble"), widget.Dim("It is kept, and will be saved")}
	case status.State == journal.AtRisk:
		return []widget.Line{widget.Danger("Not saved yet: database trouble"), widget.Dim("A restart would lose it")}
	default:
		return []widget.Line{widget.Danger("Not saved"), widget.Dim(status.Why.Error())}
	}
}

func (r result) standingLines(brief bool) []widget.Line {
	standing := r.standing()
	lines := []widget.Line{widget.Strong(rank(standing))}
	if brief {
		lines[0].Text = strings.NewReplacer("Rank ", "", "with your", "best").Replace(lines[0].Text)
	}
	// Until the targets have come again, their next player may be one that this run passed.
	if next := r.targets.Next; next.Run != 0 && r.targets.Own.Run == standing.Best.Run {
		if next.MS == 0 {
			lines = append(lines, widget.Normal(fmt.Sprintf("%d more to pass %s", next.Score+1-r.score, next.Player)))
		} else if r.points != 0 {
			lines = append(lines, widget.Normal(wording.Points(r.points-next.Points())+" behind "+next.Player))
		}
	}
	var notes []string
	if standing.Run != 0 {
		notes = append(notes, fmt.Sprint("Saved as run ", standing.Run))
	}
	if r.targets.Streak > 0 {
		notes = append(notes, "Streak: "+widget.Plural(r.targets.Streak, "day"))
	}
	return append(lines, widget.Dim(strings.Join(notes, " · ")))
}

// replay describes the run without the database, so a guest has a replay too. Its ID is 0 unless the run is saved.
func (r result) replay() runs.Replay {
	return runs.Replay{ID: r.status.Run, Player: r.self.Name, Score: r.score, MS: int(r.points.Time().Milliseconds()),
		At: r.run.EndedAt, Continues: r.run.Continues, Record: r.run.Result().Record}
}

func (r result) elapsed() time.Duration { return r.now.Sub(r.run.EndedAt) }

func (r result) celebrates() bool {
	return (r.newBest() || r.end == engine.EndWin) && r.elapsed() < confettiTime && !r.confettiOff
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
func (r result) drawConfetti(sheet widget.Sheet, at scene.Place, board game.Size) {
	if !r.celebrates() {
		return
	}
	flakes, marks := 20, []rune("*+∙♦")
	if r.status.TookFirst {
		flakes = 60
	}
	// The same seed in every frame keeps each flake in its column.
	random := rand.New(rand.NewPCG(r.run.Seed, 0))
	step := int(r.elapsed() / animationStep)
	for i := range flakes {
		cell := engine.Point{X: random.IntN(board.Width), Y: step*(3+i%2)/2 - random.IntN(10)}
		if x, y := at.Cell(cell); board.Contains(cell) {
			sheet.Set(x, y, marks[i%len(marks)], term.Style{FG: theme.Seat + term.Ink(i%theme.Seats), Bold: true})
		}
	}
}
