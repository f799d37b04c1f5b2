package games

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

// mostMarks keeps a boast to one line in a chat.
const mostMarks = 10

// boast is for pasting to friends.
type boast struct {
	// facts have the player's best, and invitation the command that tries the same.
	facts, invitation string
	// tries are the scores of the day's runs, for a daily maze.
	tries []int
}

// isSettled reports whether the database has all that it will have of a run that is over.
func isSettled(run *session.Run) bool {
	return run.Receipt == nil || run.Receipt.Status().State == journal.Saved
}

// newBoast is about a run that is over. The targets must have been read once it was settled, or else be zero, which
// leaves the boast with what the session knows.
func newBoast(run *session.Run, targets boards.Targets, destination Destination) boast {
	var b boast
	facts := bestFacts(run.Points().Or(run.PreviousBest).Or(targets.Own.Points()))
	name := cmp.Or(string(run.Mode), run.Variant.String()) // A race of a run that is not stored is shared as its mode.
	title, command := "Snake, "+name, "play "+name
	switch {
	case run.Contest != nil:
		title, command = "Snake, "+run.Contest.Name, "contest "+run.Contest.Name
	case run.Daily():
		b.tries = targets.Tries
		if len(b.tries) == 0 {
			b.tries = run.Tries
		}
		title, facts = wording.MazeTitle(run.Day), dailyFacts(b.tries, targets)
	case run.PastMaze():
		title, command = "Snake "+run.Day.Date()+", unranked", "play daily --date "+run.Day.Date()
	case run.Rival != nil && run.Rival.ID != 0:
		title, command = fmt.Sprint("Snake, racing run ", run.Rival.ID), fmt.Sprint("race ", run.Rival.ID)
	}
	b.facts = title
	if len(facts) > 0 {
		b.facts += ": " + strings.Join(facts, ", ")
	}
	link := destination.link(run.Receipt.Status().Saved)
	b.invitation = strings.TrimSpace(fmt.Sprintf("%s ssh -t %s %s", link, destination, command))
	return b
}

func bestFacts(best db.Points) []string {
	switch {
	case best < 0: // Negative points are a time.
		return []string{wording.Points(best)}
	case best > 0:
		return []string{widget.Plural(int(best), "apple")}
	}
	return nil
}

// dailyFacts leave out what the player does not have, as a guest has no rank.
func dailyFacts(tries []int, targets boards.Targets) []string {
	if len(tries) == 0 {
		return nil
	}
	facts := bestFacts(db.Points(slices.Max(tries)))
	if targets.Own.Rank > 0 {
		facts = append(facts, fmt.Sprintf("rank %d of %d", targets.Own.Rank, targets.Players))
	}
	if len(tries) == 1 {
		facts = append(facts, "1 try")
	} else {
		facts = append(facts, fmt.Sprint(len(tries), " tries"))
	}
	if targets.Streak > 0 {
		facts = append(facts, fmt.Sprint("streak ", targets.Streak))
	}
	return facts
}

// result is the boast without its invitation.
func (b boast) result(m marks) string {
	if len(b.tries) == 0 {
		return b.facts + "."
	}
	return b.facts + " " + m.row(b.tries)
}

func (b boast) line(m marks) string { return b.result(m) + " " + b.invitation }

// marks picture a day's tries, which tells nothing of the maze. A try is a new best, reaches half of the best so far,
// or falls short of that.
type marks struct{ snake, best, near, short string }

var (
	emojiMarks = marks{"🐍", "🟩", "🟨", "⬛"}
	asciiMarks = marks{"~", "#", "+", "."}
)

func marksFor(look term.Look) marks {
	if look.Plain() || look.Charset == term.ASCII {
		return asciiMarks
	}
	return emojiMarks
}

// row has the latest tries, if there are too many for all.
func (m marks) row(tries []int) string {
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
