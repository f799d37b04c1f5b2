package boards

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/names"
	"arcade.example/snake/arcade/internal/service/boards"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

const maxChartRows = 6

var profileColumns = []widget.Column{
	modeColumn, widget.NumberColumn("BEST", 8), widget.NumberColumn("RUNS", 5),
	widget.TextColumn("ALL-TIME RANK", 20), widget.TextColumn("", 20),
}

// profile lists a player's modes, and charts the one that is selected.
type profile struct {
	tui.Page
	widget.Table
	area *Area
	// name is empty for the visitor's own profile.
	name string

	boards.Profile
}

func (p *profile) MaxSize() term.Size { return term.Size{Width: term.DefaultSize.Width, Height: 28} }

func (p *profile) isOwn() bool   { return p.name == "" }
func (p *profile) ofGuest() bool { return p.isOwn() && p.area.Session.Self().Guest }

func (p *profile) Refresh() {
	if p.ofGuest() {
		return
	}
	load := func(ctx context.Context) (boards.Profile, error) {
		return p.area.Boards.Profile(ctx, p.area.Session.Actor, p.name)
	}
	tui.FetchOr(p.UI, tui.ForPage, load, func(loaded boards.Profile) {
		loaded.Bests = slices.DeleteFunc(loaded.Bests, func(b boards.ModeBest) bool { return b.Runs == 0 })
		p.Profile = loaded
	}, func(why string) { // The player may have been banned or erased since the last refresh.
		p.Profile = boards.Profile{}
		p.ShowError(why)
	})
}

func (p *profile) Key(key term.Key) {
	switch {
	case widget.IsBack(key.Code):
		p.Back()
	case p.Move(p.Steering.Arrow(key), len(p.Bests)):
		// Move has changed the selection.
	case key.Code == 'n' && p.isOwn():
		p.area.AskName()
	case key.Code == term.Enter && p.Selected < len(p.Bests) && p.Bests[p.Selected].Run != 0:
		p.area.OpenReplay(p.Bests[p.Selected].Run.Game())
	}
}

func (p *profile) Draw() {
	x := p.Heading("Profile") + 2
	p.Put(x, 1, widget.Strong(names.Shorten(p.Player, p.Width-x)))
	if p.ofGuest() {
		p.Paragraph(2*p.Margin(), 5, widget.Dim("A guest has no profile: "+identity.GuestAdvice+"."))
		p.KeyBar(widget.BackKey)
		return
	}
	y := p.drawTallies(3)
	columns := p.Narrowed(profileColumns, modeColumn.Width, 7, 0, p.Width-11-modeColumn.Width, 0)
	list := widget.PageList(p.Sheet, 0, columns, p.Bests, bestRow, p.ifEmpty())
	list.Y = y + p.Margin()/2
	list.Height = min(len(p.Bests), p.Height-list.Y-2)
	p.Table.Draw(p.Sheet, list)
	var hints []widget.Hint
	if p.isOwn() && !p.area.Session.Self().Member {
		hints = append(hints, widget.Key("n", "rename"))
	}
	if len(p.Bests) > 0 {
		p.drawChart(list.Y+list.Height+2, p.Bests[p.Selected])
		hints = append(hints, widget.Key("Enter", "replay the best"), widget.Key("↑↓", "mode"))
	}
	p.KeyBar(append(hints, widget.BackKey)...)
}

// drawTallies returns the next free row. It spares a newcomer two rows of zeros.
func (p *profile) drawTallies(y int) int {
	if p.Runs+p.Longest+p.Matches == 0 {
		return y
	}
	runs := fmt.Sprintf("%s · %s and %s won", widget.Plural(p.Runs, "run"), widget.Plural(p.DaysWon, "day board"),
		widget.Plural(p.WeeksWon, "week board"))
	if p.Longest > 0 {
		runs += fmt.Sprint(" · longest in the world: ", p.Longest)
	}
	matches := fmt.Sprintf("Versus: %d won of %d", p.Wins, p.Matches)
	if p.Rating.Matches > 0 {
		matches += " · rating " + wording.Rating(p.Rating)
	}
	y = p.Paragraph(2*p.Margin(), y, widget.Normal(runs))
	return p.Paragraph(2*p.Margin(), y, widget.Normal(matches))
}

// ifEmpty names the visitor's key, since an agent may have offered one that they did not mean.
func (p *profile) ifEmpty() string {
	if !p.isOwn() {
		return "No runs yet."
	}
	const advice = "Played before? Choose that key with ssh -i KEY, or link this one."
	return fmt.Sprintf("No runs yet with the key %s\n\n%s", p.area.Session.Actor.Key, advice)
}

func bestRow(best boards.ModeBest) widget.Row {
	streak := ""
	if best.Streak > 0 {
		streak = "Streak: " + widget.Plural(best.Streak, "day")
	}
	row := widget.Cells(widget.Capitalised(best.Mode), wording.Points(db.PointsOf(best.Score, best.MS)),
		strconv.Itoa(best.Runs), wording.Rank(best), streak)
	if best.Rank == 1 {
		return row.In(widget.Gold)
	}
	return row
}

// drawChart draws a mode's recent scores as bars, in half rows.
func (p *profile) drawChart(y int, of boards.ModeBest) {
	const left = 9
	barsThatFit := (p.Width - left - p.Margin()) / 2
	scores := of.Recent[max(0, len(of.Recent)-barsThatFit):]
	chartRows := min(maxChartRows, p.Height-y-3)
	if len(scores) == 0 || chartRows < 2 {
		return
	}
	floor := y + chartRows + 1
	highest := max(1, slices.Max(scores))
	measure := "scores"
	axisLabel := strconv.Itoa(highest)
	best := highest
	if of.Mode.Goal() > 0 { // The scores are times in milliseconds.
		measure = "times"
		axisLabel = fmt.Sprint((highest+500)/1000, " s")
		best = slices.Min(scores)
	}
	title := fmt.Sprint(of.Mode, ": recent ", measure, p.ByWidth(", oldest first", ""))
	p.Put(2*p.Margin(), y, widget.Dim(strings.ToUpper(title)))
	p.PutRight(left-2, y+1, widget.Dim(axisLabel))
	outline := term.Style{FG: theme.Wall}
	p.Fill(left-1, y+1, term.Size{Width: 1, Height: chartRows}, '│', outline)
	p.Put(left-3, floor, widget.Dim("0 "), widget.Inked(theme.Wall, "└"))
	p.Fill(left, floor, term.Size{Width: 2 * len(scores), Height: 1}, '─', outline)
	for i, score := range scores {
		halves := max(1, score*2*chartRows/highest)
		style := term.Style{FG: theme.Body + 1}
		if score == best {
			style.FG = theme.Gold
		}
		p.Fill(left+2*i, floor-halves/2, term.Size{Width: 1, Height: halves / 2}, '█', style)
		if halves%2 == 1 {
			p.Set(left+2*i, floor-halves/2-1, '▄', style)
		}
	}
}
