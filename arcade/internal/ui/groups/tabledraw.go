package groups

import (
	"strconv"

	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

// footerRows are between the table and the key bar.
const footerRows = 3

func (t *table) Draw() {
	end := t.Heading(t.name)
	week := "This week"
	if t.weeksAgo > 0 {
		week = t.ByWidth("Week of ", "") + t.shown.Week
	}
	weekRow := 1
	if end+len(week) >= t.Width {
		weekRow = 0
	}
	t.PutRight(t.Width-t.Margin(), weekRow, widget.Strong(week))
	t.Table.Draw(t.Sheet, widget.PageList(t.Sheet, footerRows, t.columns(), t.shown.Rows, t.row, ""))
	y := t.Height - footerRows - 1
	t.Rule(y - 1)
	for _, line := range t.footer() {
		y = t.Paragraph(t.Margin(), y, line)
	}
	t.KeyBar(t.hints()...)
}

// columns have every day in a wide window, and otherwise only today.
func (t *table) columns() []widget.Column {
	columns := []widget.Column{
		widget.NumberColumn("RANK", 4), widget.NameColumn("PLAYER", 16), widget.NumberColumn("POINTS", 6),
	}
	if t.Narrow() {
		columns = t.Narrowed(columns, 3, min(16, t.Width-11), 4)
		columns[0].Title, columns[2].Title = "#", "PTS"
	}
	for weekday, title := range wording.Weekdays() {
		column := widget.NumberColumn(title, 4)
		isToday := t.weeksAgo == 0 && weekday == db.DayOf(t.Now).Weekday()
		if !t.Wide() && !isToday {
			column.Width = 0
		}
		columns = append(columns, column)
	}
	return columns
}

func (t *table) row(member db.TableRow) widget.Row {
	row := widget.Cells(strconv.Itoa(member.Rank), member.Player, strconv.Itoa(member.Points))
	for _, score := range member.Scores {
		row.Cells = append(row.Cells, wording.DayScore(score))
	}
	if member.Player == t.area.Session.Self().Name {
		return row.In(widget.Accent)
	}
	return row
}

func (t *table) footer() []widget.Line {
	rule := widget.Dim(t.ByWidth("Each daily maze gives a point for scoring, and one for each member beaten.",
		"A day gives 1, +1 for each beaten."))
	switch {
	case t.isOwner() && t.Wide():
		howToJoin := widget.Dim("Friends join under Groups in the menu, or with:")
		return []widget.Line{rule, howToJoin, widget.Strong(t.invitation())}
	case t.isOwner():
		return []widget.Line{widget.Strong("Code: " + string(t.shown.Code)), rule}
	case t.shown.Owner != "":
		return []widget.Line{rule, widget.Dim(t.shown.Owner + " has the code.")}
	}
	return nil
}

func (t *table) hints() (hints []widget.Hint) {
	if t.isOwner() {
		hints = append(hints, widget.Key("c", "copy"), widget.Key("n", "new code"))
	}
	if t.mayRemoveChosen() {
		hints = append(hints, widget.Key("x", "remove"))
	}
	return append(hints,
		widget.Key("t", "boards"), widget.Key("←→", "week"), widget.Key("Enter", "profile"), widget.BackKey)
}
