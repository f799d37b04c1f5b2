package console

import (
	"fmt"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/ui/scene"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
)

func (c *console) Draw() {
	var names []string
	for _, t := range tabs {
		names = append(names, t.name)
	}
	x := c.Heading("Console") + 2
	c.Tabs(widget.Rect{X: x, Y: 1, Width: c.Width - x}, names, c.tab)
	place := fmt.Sprint("page ", len(c.pageStarts)+1)
	if c.hasNextPage {
		place += ", more"
	}
	if c.filter != "" {
		place = widget.Dim(c.filter).Clipped(16).Text + " · " + place
	}
	c.PutRight(c.Width-c.Margin(), 1, widget.Dim(place))

	shown := tabs[c.tab]
	list := widget.PageList(c.Sheet, 0, shown.columns, c.rows, func(r row) widget.Row { return r.Row }, shown.ifEmpty)
	list.Height = pageSize
	preview := &game.Frame{Board: game.UsualBoard}
	if c.preview.Recording != nil {
		preview = c.preview.Frame()
	}
	if r, _ := c.selectedRow(); r.game.Run != 0 {
		list.End -= scene.Half.Room(preview.Board).Width + 1
	}
	c.Table.Draw(c.Sheet, list)
	c.Rule(4 + pageSize)
	if c.preview.Recording != nil {
		place := scene.Place{X: list.End + 1, Y: 3, Scale: scene.Half}
		c.previewBoard.Draw(c.Painter, place, preview, scene.Style{})
		caption := fmt.Sprintf(" %gx · score %d ", c.preview.Speed, preview.Score)
		c.PutRight(c.Width-c.Margin()-1, 4+pageSize, widget.Dim(caption))
	}
	c.drawFindings(5 + pageSize)
	c.KeyRow(c.Height-2, c.Width, c.actionHints()...)
	undo := widget.Key("u", "undo")
	if r, _ := c.selectedRow(); r.logged != nil {
		undo.Does = "undo this entry"
	}
	c.KeyBar(widget.Key("←→", "tab"), widget.MoveKeys, widget.Key("n p", "page"), widget.Key("/", "filter"),
		undo, widget.BackKey)
}

const findingsIndent = 11

func (c *console) drawFindings(y int) {
	rows := layOutFindings(c.details.findings, c.Width-findingsIndent-1)
	room := c.Height - 2 - y
	if len(rows) > room {
		rows = append(rows[:room-1], wording.Finding{Text: "... and more: `admin run` and `admin player` print it all"})
	}
	for i, r := range rows {
		tone := widget.Dim
		if r.Warning {
			tone = widget.Gold
		}
		c.Put(c.Margin(), y+i, tone(r.Kind))
		c.Put(findingsIndent, y+i, widget.Normal(r.Text))
	}
}

// layOutFindings wraps long findings, and joins short findings of the same kind into one row.
func layOutFindings(findings []wording.Finding, width int) (rows []wording.Finding) {
	const separator = " · "
	for _, finding := range findings {
		last := len(rows) - 1
		if last >= 0 && rows[last].Kind == finding.Kind && len(rows[last].Text+separator+finding.Text) <= width {
			rows[last].Text += separator + finding.Text
			continue
		}
		for _, part := range widget.Wrap(width, widget.Normal(finding.Text)) {
			finding.Text = part.Text
			rows = append(rows, finding)
			finding.Kind = ""
		}
	}
	return rows
}
