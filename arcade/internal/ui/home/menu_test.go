package home

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/ui/settings"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// unmeasuredLine has only the method that a menu calls.
type unmeasuredLine struct{ session.Pinger }

func (unmeasuredLine) MeasureRoundTrip(*wake.Waker) {}

func guestSession(t *testing.T) *session.Session {
	database, err := db.Open(t.Context(), db.Options{Path: filepath.Join(t.TempDir(), "arcade.db"), Create: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = database.Close() })
	n := node.New(node.Options{DB: database, Metrics: metrics.New()})
	guest, err := session.Open(t.Context(), n, &session.Ticket{}, unmeasuredLine{})
	if err != nil {
		t.Fatal(err)
	}
	return guest
}

func TestTheMenuTakesAnyNumberOfItems(t *testing.T) {
	guest := guestSession(t)
	items := func(prefix string, n int) (items []menuItem) {
		for i := range n {
			items = append(items, menuItem{name: fmt.Sprintf("%s%d.", prefix, i), mode: engine.Classic, open: func() {}})
		}
		return items
	}
	for _, window := range []term.Size{{Width: 80, Height: 24}, widget.MinWindow} {
		for _, games := range []int{1, 8, 20} {
			look := settings.Look(term.Capabilities{Depth: term.Colors16}, identity.Settings{})
			sheet := widget.Sheet{Painter: term.NewPainter(window, look)}
			title, gap := []menuItem{heading("TITLE")}, []menuItem{{}}
			list := func() [2][]menuItem {
				more := items("more", 7)
				return [2][]menuItem{slices.Concat(title, items("game", games)), slices.Concat(more[:3], gap, title, more[3:])}
			}
			m := &menu{Page: tui.Page{UI: &tui.UI{Sheet: sheet}}, session: guest, list: list}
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
