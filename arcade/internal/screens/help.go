package screens

import (
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/tui"
	"arcade.example/snake/arcade/internal/widget"
)

// help scrolls when the window is too short for it.
type help struct {
	tui.Page
	destination, contact string
	scroll               widget.Table
}

func (h *help) Key(key term.Key) {
	if widget.IsBack(key.Code) || key.Code == term.Enter {
		h.Back()
		return
	}
	h.scroll.Move(h.Steering.Arrow(key), h.hidden(h.rows())+1)
}

// helpRow is a row of the screen. Text that has no key starts at the margin.
type helpRow struct {
	key    string
	indent int
	text   widget.Line
}

func (h *help) rows() (rows []helpRow) {
	type topic struct{ key, does string }
	topics := []topic{
		{"", "Eat apples. Miss the walls and yourself."},
		{},
		{"Steer", "arrows, " + h.Steering.Name() + ", HJKL or keypad"},
		{"Pause", "p or Esc; then m saves it for later"},
		{"Again", "Enter, after a run"},
		{"Redraw", "Ctrl+L"},
		{"Leave", "Ctrl+C; a run still counts"},
		{},
		{"", "Your SSH key is your account. If you have several, ssh -i KEY chooses."},
		{"", "Two quick turns are both made. Up to 250 ms of lag is made up for."},
		{"", "If your line stalls, the run pauses where you last saw it, three times."},
		{},
		{"", "Add a command after ssh " + h.destination},
		{"resume", "go on with a run that was cut"},
		{"top", "the leaderboard"},
		{"link", "play from a second key"},
		{"export", "all that is stored on you"},
		{"help", "every command"},
	}
	if h.contact != "" {
		topics = append(topics, topic{"", "To reach the moderators: " + h.contact})
	}
	for _, entry := range topics {
		indent := h.Margin()
		if entry.key != "" {
			indent = 7 + 3*h.Margin()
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
	h.Heading("Help")
	rows := h.rows()
	hidden := h.hidden(rows)
	h.scroll.Clamp(hidden + 1)
	for i, row := range rows[h.scroll.Selected:][:len(rows)-hidden] {
		h.Put(2*h.Margin(), 3+i, widget.Accent(row.key))
		h.Put(row.indent, 3+i, row.text)
	}
	if hidden > 0 {
		h.KeyBar(widget.Key("↑↓", "scroll"), widget.BackKey)
	} else {
		h.KeyBar(widget.BackKey)
	}
}
