package tui

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
)

const chartRows = 6

var profileColumns = []column{{"MODE", 7, false}, {"BEST", 4, true}, {"RUNS", 5, true}, {"RANK", 20, false}, {"", 20, false}}

type profile struct {
	page
	service.Profile
}

func newProfile(a *app) *profile { return &profile{page: page{a}} }

func (p *profile) refresh() {
	if !p.self.Guest {
		fetch(p.app, forPage, func(ctx context.Context) (service.Profile, error) { return p.Service.Profile(ctx, p.Actor) },
			func(loaded service.Profile) { p.Profile = loaded })
	}
}

func (p *profile) key(key term.Key) {
	if isBack(key.Code) || key.Code == term.Enter {
		p.back()
	}
}

func (p *profile) draw() {
	p.Text(p.heading("Profile")+3, 1, p.self.Name, strong)
	p.keyBar(hintBack)
	if p.self.Guest {
		p.paragraph(2*p.margin(), 5, line{"A guest has no profile: " + identity.GuestAdvice + ".", dim})
		return
	}
	p.paragraph(2*p.margin(), 3, line{fmt.Sprintf("%s · versus: %d won of %d", counted(p.Runs, "run"), p.Wins, p.Matches), normal})
	if p.Runs == 0 {
		p.paragraph(2*p.margin(), 5, line{"Play a run, and your bests show here.", dim})
		return
	}
	columns := p.narrowed(profileColumns, 7, 4, 0, p.Width-15, 0)
	p.drawRow(5, p.Width, columns, tableRow{[]string{"MODE", "BEST", "RUNS", "RANK", ""}, dim})
	for i, best := range p.Bests {
		row := tableRow{cells: []string{capitalised(best.Mode), strconv.Itoa(best.Score), strconv.Itoa(best.Runs), best.Place(), ""}}
		if best.Streak > 0 {
			row.cells[4] = "Streak: " + counted(best.Streak, "day")
		}
		if best.Rank == 1 {
			row.style = gold
		}
		p.drawRow(6+i, p.Width, columns, row)
	}
	p.drawChart(7 + len(p.Bests))
}

// drawChart draws recent scores as bars, in half rows.
func (p *profile) drawChart(y int) {
	const left = 9
	scores := p.Recent[max(0, len(p.Recent)-(p.Width-left-p.margin())/2):]
	if len(scores) == 0 || y+chartRows+2 >= p.Height-1 {
		return
	}
	highest, floor := max(1, slices.Max(scores)), y+chartRows+2
	p.Text(2*p.margin(), y, "RECENT SCORES", dim)
	p.rightAligned(left-2, y+2, strconv.Itoa(highest), dim)
	p.Fill(left-1, y+2, term.Size{Width: 1, Height: chartRows}, '│', outline)
	p.Text(p.Text(left-3, floor, "0 ", dim), floor, "└", outline)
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
