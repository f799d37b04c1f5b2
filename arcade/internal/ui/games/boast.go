package games

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

// mostMarks keeps a boast to one line in a chat.
const mostMarks = 10

// boast is for pasting to friends.
type boast struct {
	// result has the player's best, and invitation the command that tries the same.
	result, invitation string
	// tries are the scores of the day's runs, for a daily maze.
	tries []int
}

// marks picture a day's tries, which tells nothing of the maze. A try is a new best, reaches half of the best so far,
// or falls short of that.
type marks struct{ snake, best, near, short string }

var (
	emojiMarks = marks{"🐍", "🟩", "🟨", "⬛"}
	asciiMarks = marks{"~", "#", "+", "."}
	noMarks    = marks{}
)

func marksFor(look term.Look) marks {
	if look.Plain() || look.Charset == term.ASCII {
		return asciiMarks
	}
	return emojiMarks
}

// row has the latest tries, if there are too many for all.
func (m marks) row(tries []int) string {
	if len(tries) == 0 {
		return ""
	}
	var row []string
	best := 0
	for _, score := range tries {
		switch {
		case score > best:
			best = score
			row = append(row, m.best)
		case 2*score >= best:
			row = append(row, m.near)
		default:
			row = append(row, m.short)
		}
	}
	return m.snake + strings.Join(row[max(0, len(row)-mostMarks):], "")
}

func (b boast) line(m marks) string {
	if row := m.row(b.tries); row != "" {
		return b.result + " " + row + " " + b.invitation
	}
	return b.result + ". " + b.invitation
}

func (r result) boast(destination Destination) boast {
	var b boast
	var facts []string
	if best := r.best(); best < 0 { // Negative points are a time.
		facts = append(facts, wording.Points(best))
	} else if best > 0 {
		facts = append(facts, widget.Plural(int(best), "apple"))
	}
	spec := r.run.Spec
	name := cmp.Or(string(spec.Mode), spec.String()) // A race of a run that is not stored is shared as its mode.
	title, command := "Snake, "+name, "play "+name
	switch {
	case spec.Contest != nil:
		title, command = "Snake, "+spec.Contest.Name, "contest "+spec.Contest.Name
	case spec.Daily():
		title = wording.MazeTitle(spec.Day)
		b.tries = r.tries()
		facts = append(facts, r.dailyFacts(len(b.tries))...)
	case spec.PastMaze():
		title, command = "Snake "+spec.Day.Date()+", unranked", "play daily --date "+spec.Day.Date()
	case spec.Rival != nil && spec.Rival.ID != 0:
		title, command = fmt.Sprint("Snake, racing run ", spec.Rival.ID), fmt.Sprint("race ", spec.Rival.ID)
	}
	b.result = title
	if len(facts) > 0 {
		b.result += ": " + strings.Join(facts, ", ")
	}
	link := destination.link(r.status.Saved)
	b.invitation = strings.TrimSpace(fmt.Sprintf("%s ssh -t %s %s", link, destination, command))
	return b
}

// dailyFacts leave out what the player does not have, as a guest has no rank.
func (r result) dailyFacts(tries int) (facts []string) {
	own, players := r.targets.Own, r.targets.Players
	if own.Points() != r.best() { // The targets are from before the run was saved.
		own, players = r.status.Best, r.status.Players
	}
	if own.Rank > 0 {
		facts = append(facts, fmt.Sprintf("rank %d of %d", own.Rank, players))
	}
	if tries == 1 {
		facts = append(facts, "1 try")
	} else if tries > 1 {
		facts = append(facts, fmt.Sprint(tries, " tries"))
	}
	if r.targets.Streak > 0 {
		facts = append(facts, fmt.Sprint("streak ", r.targets.Streak))
	}
	return facts
}

// tries are the stored ones, with this run if they were read before it was saved.
func (r result) tries() (scores []int) {
	if len(r.targets.Tries) == 0 {
		return r.run.Tries
	}
	for _, try := range r.targets.Tries {
		if try.Run != r.run.Continues {
			scores = append(scores, try.Score)
		}
	}
	isThisRun := func(try db.Try) bool { return try.Run == r.status.Run }
	if r.score > 0 && !slices.ContainsFunc(r.targets.Tries, isThisRun) {
		scores = append(scores, r.score)
	}
	return scores
}
