package tui

import (
	"fmt"

	"arcade.example/snake/arcade/internal/scene"
	"arcade.example/snake/arcade/internal/service"
)

func (c *console) draw() {
	tab, names := consoleTabs[c.tab], []string{}
	for _, t := range consoleTabs {
		names = append(names, t.name)
	}
	c.tabs(c.heading("Console")+2, 1, names, c.tab)
	place := fmt.Sprint("page ", len(c.starts)+1)
	if c.more {
		place += ", more"
	}
	if c.filter != "" {
		place = clip(c.filter, 16) + " · " + place
	}
	c.rightAligned(c.Width-c.margin(), 1, place, dim)

	list := area{3, c.Width - c.margin(), consolePage}
	if row, _ := c.current(); row.run != 0 {
		list.width -= scene.Half.Solo().Width + 1
	}
	c.table.draw(c.app, list, tab.columns, len(c.rows), func(i int) tableRow { return c.rows[i].tableRow }, tab.ifEmpty)
	c.rule(4 + consolePage)
	if c.preview.Replay != nil {
		c.mini.Draw(c.Painter, scene.Place{X: list.width + 1, Y: 3, Scale: scene.Half}, scene.ReplayMoment(c.preview.Replay))
		c.rightAligned(c.Width-c.margin()-1, 4+consolePage, fmt.Sprintf(" %gx · score %d ", speeds[previewSpeed], c.preview.Game().Score()), dim)
	}
	c.drawFindings(5 + consolePage)
	c.keyRow(c.Height-2, c.Width, c.actionHints()...)
	c.keyBar(hint{"←→", "tab"}, hintMove, hint{"n p", "page"}, hint{"/", "filter"}, hint{"u", "undo"}, hintBack)
}

const findingsIndent = 11

func (c *console) drawFindings(y int) {
	rows, room := layFindings(c.file.findings, c.Width-findingsIndent-1), c.Height-2-y
	if len(rows) > room {
		rows = append(rows[:room-1], service.Finding{Text: "... and more: `admin run` and `admin player` print it all"})
	}
	for i, row := range rows {
		style := dim
		if row.Grave {
			style = gold
		}
		c.Text(c.margin(), y+i, row.Kind, style)
		c.Text(findingsIndent, y+i, row.Text, normal)
	}
}

// layFindings wraps long findings, and joins short ones of a kind into a row.
func layFindings(findings []service.Finding, width int) (rows []service.Finding) {
	const separator = " · "
	for _, finding := range findings {
		if last := len(rows) - 1; last >= 0 && rows[last].Kind == finding.Kind && len(rows[last].Text+separator+finding.Text) <= width {
			rows[last].Text += separator + finding.Text
			continue
		}
		for _, finding.Text = range wrap(finding.Text, width) {
			rows = append(rows, finding)
			finding.Kind = ""
		}
	}
	return rows
}
