package tui

import "arcade.example/snake/arcade/internal/term"

// help scrolls when the window is too short for it.
type help struct {
	page
	scroll table
}

func newHelp(a *app) *help { return &help{page: page{a}} }

func (h *help) key(key term.Key) {
	if isBack(key.Code) || key.Code == term.Enter {
		h.back()
		return
	}
	h.scroll.move(h.app, key, h.hidden(h.rows())+1)
}

// helpRow is a row of the screen. Text that has no key starts at the margin.
type helpRow struct {
	hint
	indent int
}

func (h *help) rows() (rows []helpRow) {
	for _, entry := range []hint{
		{"", "Eat apples. Miss the walls and yourself."},
		{},
		{"Steer", "arrows, " + h.steeringName() + ", HJKL or keypad"},
		{"Pause", "p or Esc"},
		{"Again", "Enter, after a run"},
		{"Redraw", "Ctrl+L"},
		{"Leave", "Ctrl+C; a run still counts"},
		{},
		{"", "Your SSH key is your account. If you have several, ssh -i KEY chooses."},
		{"", "Two quick turns are both made."},
		{"", "Up to 250 ms of lag is made up for."},
		{},
		{"", "Add a command after ssh " + h.Destination},
		{"top", "the leaderboard"},
		{"link", "play from a second key"},
		{"export", "all that is stored on you"},
		{"help", "every command"},
	} {
		indent := h.margin()
		if entry.key != "" {
			indent = 7 + 3*h.margin()
		}
		for _, entry.does = range wrap(entry.does, h.Width-indent-h.margin()) {
			rows = append(rows, helpRow{entry, indent})
			entry.key = ""
		}
	}
	return rows
}

// hidden is how many rows the window has no room for.
func (h *help) hidden(rows []helpRow) int { return max(0, len(rows)-(h.Height-4)) }

func (h *help) draw() {
	h.heading("Help")
	rows := h.rows()
	hidden := h.hidden(rows)
	h.scroll.clamp(hidden + 1)
	for i, row := range rows[h.scroll.selected:][:len(rows)-hidden] {
		h.Text(2*h.margin(), 3+i, row.key, accent)
		h.Text(row.indent, 3+i, row.does, normal)
	}
	if hidden > 0 {
		h.keyBar(hint{"↑↓", "scroll"}, hintBack)
	} else {
		h.keyBar(hintBack)
	}
}
