package games

import (
	"cmp"
	"fmt"
	"strings"

	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

// Destination is how friends reach this node. It prints as what follows `ssh`.
type Destination struct {
	SSH string
	// Web is the website's public address, if it has one.
	Web string
}

func (d Destination) String() string { return d.SSH }

// link is empty without a website, or for a run that the public cannot see.
func (d Destination) link(saved db.Saved) string {
	if d.Web == "" || saved.Run == 0 || saved.Best.Rank == 0 {
		return ""
	}
	return wording.RunURL(d.Web, saved.Run)
}

// challenge is for pasting to friends, with the player's best and the command that tries the same.
func challenge(run *session.Run, best db.Points, destination Destination) string {
	spec, result := run.Spec, widget.Plural(int(best), "apple")
	if best < 0 { // Negative points are a time.
		result = wording.Points(best)
	}
	name := cmp.Or(string(spec.Mode), spec.String()) // A race of a run that is not stored is shared as its mode.
	title, command := "Snake, "+name, "play "+name
	switch {
	case spec.Rival != nil && spec.Rival.ID != 0:
		title, command = fmt.Sprint("Snake, racing run ", spec.Rival.ID), fmt.Sprint("race ", spec.Rival.ID)
	case spec.Contest != nil:
		title, command = "Snake, "+spec.Contest.Name, "contest "+spec.Contest.Name
	case spec.Daily():
		title = "Snake " + spec.Day.Date()
	}
	if best != 0 {
		title += ": " + result
	}
	title = strings.TrimSpace(title + ". " + destination.link(run.Receipt.Status().Saved))
	return fmt.Sprintf("%s ssh -t %s %s", title, destination, command)
}

// alwaysShared is true where friends get the same apples, so the challenge is shown unasked.
func alwaysShared(spec session.Spec) bool { return spec.Daily() || spec.Rival != nil }

func replayCommand(id db.RunID, destination Destination) string {
	return fmt.Sprintf("ssh -t %s replay %d", destination, id)
}

// shareLines are captions, each followed by what to paste.
func (r result) shareLines(destination Destination) []widget.Line {
	lines := []widget.Line{widget.Dim("To challenge a friend"), widget.Strong(challenge(r.run, r.best(), destination))}
	if r.status.Best.Rank > 0 { // Others can open only the runs of a player who is on the boards.
		lines = append(lines, widget.Line{}, widget.Dim("To show them this run"),
			widget.Strong(replayCommand(r.status.Run, destination)), widget.Line{}, widget.Dim("To have them race it"),
			widget.Strong(fmt.Sprintf("ssh -t %s race %d", destination, r.status.Run)))
	}
	return lines
}

// sharing shows lines with nothing beside them, so that a mouse can select each whole.
type sharing struct {
	tui.Page
	lines []widget.Line
}

func (s *sharing) MaxSize() term.Size { return term.Size{Width: 120, Height: term.DefaultSize.Height} }

func (s *sharing) Key(key term.Key) {
	if widget.IsBack(key.Code) || key.Code == term.Enter || key.Code == 'c' {
		s.Back()
	}
}

func (s *sharing) Draw() {
	s.Heading("Share")
	y := 3 + s.Margin()/2
	for _, l := range s.lines {
		// A command that has to be wrapped starts a row of its own.
		if len(l.Text) > s.Width-2*s.Margin() {
			l.Text = strings.Replace(l.Text, " ssh ", "\nssh ", 1)
		}
		y = s.Paragraph(s.Margin(), y, l)
	}
	s.Paragraph(s.Margin(), y+1, widget.Dim("Select a line to copy it."))
	s.KeyBar(widget.BackKey)
}
