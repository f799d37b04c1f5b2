package screens

import (
	"fmt"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/tui"
	"arcade.example/snake/arcade/internal/widget"
	"arcade.example/snake/db"
)

// dailyLine is for pasting to friends, with the player's best of the day.
func dailyLine(run *presence.Run, best int, destination string) string {
	return fmt.Sprintf("Snake %s: %s. ssh -t %s play %s", run.Deal.Day.Start().Format(time.DateOnly),
		widget.Counted(best, "apple"), destination, run.Deal.Mode)
}

func replayCommand(id db.RunID, destination string) string {
	return fmt.Sprintf("ssh -t %s replay %d", destination, id)
}

// shareLines are captions, each followed by what to paste.
func (r result) shareLines(destination string) []widget.Line {
	boast := fmt.Sprintf("Snake, %s: %s. ssh -t %s play %[1]s", r.run.Deal.Mode, widget.Counted(r.score, "apple"),
		destination)
	if r.run.Deal.Mode.Daily() {
		boast = dailyLine(r.run, r.best(), destination)
	}
	lines := []widget.Line{widget.Dim("To challenge a friend"), widget.Strong(boast)}
	if r.status.Best.Rank > 0 { // nobody else could open it otherwise
		lines = append(lines, widget.Line{}, widget.Dim("To show them this run"),
			widget.Strong(replayCommand(r.status.Run, destination)))
	}
	return lines
}

// sharing shows lines with nothing beside them, so that a mouse can select each whole.
type sharing struct {
	tui.Page
	lines []widget.Line
}

func (s *sharing) Room() term.Size { return term.Size{Width: 120, Height: term.Usual.Height} }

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
			l.Text = strings.Replace(l.Text, ". ssh ", ".\nssh ", 1)
		}
		y = s.Paragraph(s.Margin(), y, l)
	}
	s.Paragraph(s.Margin(), y+1, widget.Dim("Select a line to copy it."))
	s.KeyBar(widget.BackKey)
}
