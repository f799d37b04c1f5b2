package screens

import (
	"fmt"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
)

func TestTheMenuTakesAnyNumberOfItems(t *testing.T) {
	roster := presence.NewRoster(presence.Options{Metrics: metrics.New()})
	visit := roster.Add(identity.Actor{}, identity.Self{}, presence.Connection{})
	items := func(prefix string, n int) (items []menuItem) {
		for i := range n {
			items = append(items, menuItem{name: fmt.Sprintf("%s%d.", prefix, i)})
		}
		return items
	}
	for _, window := range []term.Size{{Width: 80, Height: 24}, widget.LeastWindow} {
		for _, games := range []int{1, 8, 20} {
			look := lookFor(term.Abilities{Depth: term.Colors16}, identity.Settings{})
			sheet := widget.Sheet{Painter: term.NewPainter(window, look)}
			m := &menu{Page: tui.Page{UI: &tui.UI{Sheet: sheet}}, visit: visit,
				list: func() ([]menuItem, []menuItem) { return items("game", games), items("more", 7) }}
			terminal := vt.NewEmulator(window.Width, window.Height)
			m.Refresh()
			for _, item := range append(items("game", games), items("more", 7)...) {
				for _, code := range []term.Code{term.Down, term.Right, term.Left} {
					before := *m
					m.Clear()
					m.Draw()
					_, _ = terminal.Write(m.Frame())
					m.Key(term.Key{Code: code})
					m.Draw()
					*m = before
				}
				if text := terminal.String(); !strings.Contains(text, "► "+item.name) || !strings.Contains(text, "q leave") {
					t.Fatalf("%s is not shown as chosen:\n%s", item.name, text)
				}
				m.Key(term.Key{Code: term.Down})
			}
		}
	}
}
