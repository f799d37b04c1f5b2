package home

import (
	"cmp"

	"arcade.example/snake/arcade/internal/ui/games"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
)

// help has a tab for each subject, and scrolls when the window is too short for one.
type help struct {
	tui.Page
	destination games.Destination
	contact     string
	tab         int
	scroll      widget.Table
}

func (h *help) Key(key term.Key) {
	switch step := h.Steering.Sideways(key); {
	case widget.IsBack(key.Code) || key.Code == term.Enter:
		h.Back()
	case step != 0 || key.Code == term.Tab:
		h.tab = widget.Cycle(h.tab, cmp.Or(step, 1), len(helpTabs))
		h.scroll.Selected = 0
	default:
		h.scroll.Move(h.Steering.Arrow(key), h.hidden(h.rows())+1)
	}
}

// helpRow is a row of the screen. Text that has no key starts at the margin.
type helpRow struct {
	key    string
	indent int
	text   widget.Line
}

func (h *help) rows() (rows []helpRow) {
	for _, entry := range helpTabs[h.tab].topics(h) {
		indent := h.Margin()
		if entry.key != "" {
			indent = 9 + 3*h.Margin()
		}
		for _, text := range widget.Wrap(h.Width-indent-h.Margin(), widget.Normal(entry.does)) {
			rows = append(rows, helpRow{entry.key, indent, text})
			entry.key = ""
		}
	}
	return rows
}

// hidden is how many rows the window has no room for.
func (h *help) hidden(rows []helpRow) int { return max(0, len(rows)-(h.Height-4)) }

func (h *help) Draw() {
	var names []string
	for _, tab := range helpTabs {
		names = append(names, tab.name)
	}
	x := h.Heading("Help") + 2
	h.Tabs(widget.Rect{X: x, Y: 1, Width: h.Width - x}, names, h.tab)
	rows := h.rows()
	hidden := h.hidden(rows)
	h.scroll.Clamp(hidden + 1)
	for i, row := range rows[h.scroll.Selected:][:len(rows)-hidden] {
		h.Put(2*h.Margin(), 3+i, widget.Accent(row.key))
		h.Put(row.indent, 3+i, row.text)
	}
	if hidden > 0 {
		h.KeyBar(widget.Key("←→", "more"), widget.Key("↑↓", "scroll"), widget.BackKey)
	} else {
		h.KeyBar(widget.Key("←→", "more"), widget.BackKey)
	}
}
