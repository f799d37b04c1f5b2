package tui

import "arcade.example/snake/arcade/internal/term"

type help struct{ page }

func (h *help) key(key term.Key) {
	if isBack(key.Code) || key.Code == term.Enter {
		h.back()
	}
}

func (h *help) draw() {
	h.heading("Help")
	rows := []hint{
		{"", "Eat apples. Miss the walls and yourself."},
		{},
		{"Steer", "arrows, " + h.steeringName() + " or HJKL"},
		{"Pause", "p or Esc"},
		{"Again", "Enter, after a run"},
		{"Redraw", "Ctrl+L"},
		{"Leave", "Ctrl+C; a run still counts"},
		{},
		{"", "Your SSH key is your account."},
		{"", "Two quick turns are both made."},
		{"", "Up to 250 ms of lag is made up for."},
		{},
		{"", "Add a command after ssh " + h.Destination},
		{"top", "the leaderboard"},
		{"link", "play from a second key"},
		{"export", "all that is stored on you"},
		{"help", "every command"},
	}
	for i, row := range rows {
		if row.key == "" {
			h.Text(margin, 3+i, row.does, normal)
		} else {
			h.Text(margin+2, 3+i, row.key, accent)
			h.Text(margin+11, 3+i, row.does, normal)
		}
	}
	h.keyBar(hintBack)
}
