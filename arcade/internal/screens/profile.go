package screens

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
	"arcade.example/snake/arcade/internal/tui"
	"arcade.example/snake/arcade/internal/widget"
	"arcade.example/snake/arcade/internal/wording"
)

const chartRows = 6

var profileColumns = []widget.Column{
	modeColumn, widget.Numbers("BEST", 4), widget.Numbers("RUNS", 5),
	widget.Words("RANK", 20), widget.Words("", 20),
}

type profile struct {
	tui.Page
	visit   *presence.Visit
	service interface {
		Profile(context.Context, identity.Actor) (service.Profile, error)
	}

	service.Profile
}

func (p *profile) Refresh() {
	if !p.visit.Self().Guest {
		load := func(ctx context.Context) (service.Profile, error) { return p.service.Profile(ctx, p.visit.Actor) }
		tui.Fetch(p.UI, tui.ForPage, load, func(loaded service.Profile) { p.Profile = loaded })
	}
}

func (p *profile) Key(key term.Key) {
	if widget.IsBack(key.Code) || key.Code == term.Enter {
		p.Back()
	}
}

func (p *profile) Draw() {
	p.Put(p.Heading("Profile")+3, 1, widget.Strong(p.visit.Self().Name))
	p.KeyBar(widget.BackKey)
	if p.visit.Self().Guest {
		p.Paragraph(2*p.Margin(), 5, widget.Dim("A guest has no profile: "+identity.GuestAdvice+"."))
		return
	}
	tallies := fmt.Sprintf("%s · versus: %d won of %d", widget.Counted(p.Runs, "run"), p.Wins, p.Matches)
	p.Paragraph(2*p.Margin(), 3, widget.Normal(tallies))
	if p.Runs == 0 {
		p.Paragraph(2*p.Margin(), 5, widget.Dim("Play a run, and your bests show here."))
		return
	}
	columns := p.Narrowed(profileColumns, modeColumn.Width, 4, 0, p.Width-8-modeColumn.Width, 0)
	p.DrawRow(5, p.Width, columns, widget.Titles(columns))
	for i, best := range p.Bests[:min(len(p.Bests), p.Height-7)] {
		row := widget.Cells(widget.Capitalised(best.Mode), strconv.Itoa(best.Score), strconv.Itoa(best.Runs),
			wording.Place(best), "")
		if best.Streak > 0 {
			row.Cells[4] = "Streak: " + widget.Counted(best.Streak, "day")
		}
		if best.Rank == 1 {
			row = row.In(widget.Gold)
		}
		p.DrawRow(6+i, p.Width, columns, row)
	}
	p.drawChart(7 + len(p.Bests))
}

// drawChart draws recent scores as bars, in half rows.
func (p *profile) drawChart(y int) {
	const left = 9
	scores := p.Recent[max(0, len(p.Recent)-(p.Width-left-p.Margin())/2):]
	if len(scores) == 0 || y+chartRows+2 >= p.Height-1 {
		return
	}
	highest, floor := max(1, slices.Max(scores)), y+chartRows+2
	p.Put(2*p.Margin(), y, widget.Dim("RECENT SCORES"))
	p.PutRight(left-2, y+2, widget.Dim(strconv.Itoa(highest)))
	outline := term.Style{FG: theme.Wall}
	p.Fill(left-1, y+2, term.Size{Width: 1, Height: chartRows}, '│', outline)
	p.Put(left-3, floor, widget.Dim("0 "), widget.Inked(theme.Wall, "└"))
	p.Fill(left, floor, term.Size{Width: 2 * len(scores), Height: 1}, '─', outline)
	for i, score := range scores {
		style, halves := term.Style{FG: theme.Body + 1}, max(1, score*2*chartRows/highest)
		if score == highest {
			style.FG = theme.Gold
		}
		p.Fill(left+2*i, floor-halves/2, term.Size{Width: 1, Height: halves / 2}, '█', style)
		if halves%2 == 1 {
			p.Set(left+2*i, floor-halves/2-1, '▄', style)
		}
	}
}
