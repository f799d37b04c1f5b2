package games

import (
	"context"
	"fmt"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

// shareWait is how long a line to share waits for the database.
const shareWait = time.Second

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
	return wording.ReplayURL(d.Web, saved.Run.Game())
}

// alwaysShared is true where friends get the same apples, so a boast is shown unasked.
func alwaysShared(spec session.Spec) bool { return spec.Daily() || spec.Rival != nil }

func replayCommand(id db.RunID, destination Destination) string {
	return fmt.Sprintf("ssh -t %s replay %d", destination, id)
}

// targetsForBoast returns zero unless the run is settled, and the database answers.
func (a *Area) targetsForBoast(ctx context.Context, spec session.Spec, settled bool) boards.Targets {
	if !settled {
		return boards.Targets{}
	}
	targets, _ := a.targetsFor(ctx, spec)
	return targets
}

// share reads the player's standing afresh, as it may have changed since the run ended.
func (p *playScreen) share() {
	run := p.session.Run()
	spec, settled := run.Spec, isSettled(run)
	load := func(ctx context.Context) (boards.Targets, error) {
		ctx, cancel := context.WithTimeout(ctx, shareWait)
		defer cancel()
		return p.area.targetsForBoast(ctx, spec, settled), nil
	}
	fetchToOpen(p.Page, load, func(targets boards.Targets) { p.area.openSharing(run, targets) })
}

// openSharing copies a run's boast, and shows it with the other lines to paste, each under its caption.
func (a *Area) openSharing(run *session.Run, targets boards.Targets) {
	boast := newBoast(run, targets, a.Destination)
	a.Page.Copy(boast.line(emojiMarks))
	lines := []widget.Line{
		widget.Dim("To challenge a friend (copied, if your terminal allows that)"),
		widget.Strong(boast.line(marksFor(a.Page.Look()))),
	}
	// Others can open only the runs of a player who is on the boards.
	if saved := run.Receipt.Status().Saved; saved.Best.Rank > 0 {
		lines = append(lines,
			widget.Line{}, widget.Dim("To show them this run"), widget.Strong(replayCommand(saved.Run, a.Destination)),
			widget.Line{}, widget.Dim("To have them race it"),
			widget.Strong(fmt.Sprintf("ssh -t %s race %d", a.Destination, saved.Run)))
	}
	a.Page.Push(&sharing{Page: a.Page, lines: lines})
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
		if term.TextWidth(l.Text) > s.Width-2*s.Margin() {
			l.Text = strings.Replace(l.Text, " ssh ", "\nssh ", 1)
		}
		y = s.Paragraph(s.Margin(), y, l)
	}
	s.Paragraph(s.Margin(), y+1, widget.Dim("Select a line to copy it."))
	s.KeyBar(widget.BackKey)
}
