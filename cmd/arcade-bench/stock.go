package main

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"charm.land/ssh"
)

const side = 20

var (
	headStyle  = lipgloss.NewStyle().Foreground(lipgloss.Color("192"))
	bodyStyle  = lipgloss.NewStyle().Foreground(lipgloss.Color("77"))
	appleStyle = lipgloss.NewStyle().Foreground(lipgloss.Color("203"))
	boardStyle = lipgloss.NewStyle().Border(lipgloss.RoundedBorder()).BorderForeground(lipgloss.Color("60"))
	scoreStyle = lipgloss.NewStyle().Bold(true)

	headings = map[string]image.Point{"up": {0, -1}, "down": {0, 1}, "left": {-1, 0}, "right": {1, 0}}
)

// stockModel is the wrap mode as Bubble Tea programs are usually written: with tea.Tick, and a styled string of the
// whole screen for each frame.
type stockModel struct {
	snake           []image.Point
	heading, apple  image.Point
	started, inMenu bool
	selected        int
}

type tickMsg time.Time

func newStockModel(session ssh.Session) (tea.Model, []tea.ProgramOption) {
	return stockModel{snake: []image.Point{{10, 10}, {9, 10}, {8, 10}}, heading: headings["right"], apple: randomCell(),
		inMenu: session.RawCommand() == ""}, nil
}

func randomCell() image.Point { return image.Pt(rand.IntN(side), rand.IntN(side)) }

func tick() tea.Cmd { return tea.Tick(wrap.tick, func(t time.Time) tea.Msg { return tickMsg(t) }) }

func (m stockModel) Init() tea.Cmd { return nil }

func (m stockModel) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		m.selected++
		if heading, steers := headings[msg.String()]; steers && heading.Add(m.heading) != image.Pt(0, 0) {
			m.heading = heading
		}
		if !m.started && !m.inMenu {
			m.started = true
			return m, tick()
		}
	case tickMsg:
		head := m.snake[0].Add(m.heading).Mod(image.Rect(0, 0, side, side))
		if head == m.apple {
			m.apple = randomCell()
		} else {
			m.snake = m.snake[:len(m.snake)-1]
		}
		if slices.Contains(m.snake, head) {
			return m, tea.Quit
		}
		m.snake = append([]image.Point{head}, m.snake...)
		return m, tick()
	}
	return m, nil
}

func (m stockModel) View() tea.View {
	content := scoreStyle.Render(fmt.Sprint("Item ", m.selected))
	if !m.inMenu {
		score := scoreStyle.Render(fmt.Sprint("Score ", len(m.snake)-3))
		content = lipgloss.JoinVertical(lipgloss.Left, score, boardStyle.Render(m.board()))
	}
	view := tea.NewView(lipgloss.Place(80, 24, lipgloss.Center, lipgloss.Center, content))
	view.AltScreen = true
	return view
}

func (m stockModel) board() string {
	rows := make([]string, side)
	for y := range rows {
		var row strings.Builder
		for x := range side {
			switch p := image.Pt(x, y); {
			case p == m.snake[0]:
				row.WriteString(headStyle.Render("██"))
			case slices.Contains(m.snake, p):
				row.WriteString(bodyStyle.Render("██"))
			case p == m.apple:
				row.WriteString(appleStyle.Render("()"))
			default:
				row.WriteString("  ")
			}
		}
		rows[y] = row.String()
	}
	return strings.Join(rows, "\n")
}
