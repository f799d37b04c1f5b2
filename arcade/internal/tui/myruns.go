package tui

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
	"arcade.example/snake/db"
)

const myRunsListed = 200

var (
	runColumns    = []column{{"RUN", 7, true}, {"MODE", 7, false}, {"SCORE", 5, true}, {"STATUS", 10, false}, {"END", 10, false}, {"WHEN, UTC", 16, false}}
	reportColumns = []column{{"RUN", 7, true}, {"OUTCOME", 8, false}, {"YOUR REASON", 55, false}}
)

// myRuns has two tabs: the visitor's runs and their reports.
type myRuns struct {
	page
	table
	onReports bool
	runs      []db.Run
	reports   []db.Report
}

func newMyRuns(a *app) *myRuns { return &myRuns{page: page{a}} }

func (m *myRuns) refresh() {
	if m.onReports {
		fetch(m.app, forPage, func(ctx context.Context) ([]db.Report, error) { return m.Service.MyReports(ctx, m.Actor) },
			func(reports []db.Report) { m.reports = reports })
		return
	}
	fetch(m.app, forPage, func(ctx context.Context) ([]db.Run, error) { return m.Service.MyRuns(ctx, m.Actor, 0, myRunsListed) },
		func(runs []db.Run) { m.runs = runs })
}

func (m *myRuns) key(key term.Key) {
	switch code := key.Code; {
	case isBack(code):
		m.back()
	case code == term.Tab || m.sideways(key) != 0:
		m.onReports, m.selected = !m.onReports, 0
		m.refresh()
		m.holdPaintForJobs(m.now)
	case m.onReports:
		m.move(m.app, key, len(m.reports))
	case m.move(m.app, key, len(m.runs)) || m.selected >= len(m.runs):
	case code == term.Enter:
		m.openReplay(m.runs[m.selected].ID)
	case code == 'x':
		m.askToWithdraw(m.runs[m.selected].ID)
	}
}

func (m *myRuns) askToWithdraw(id db.RunID) {
	m.ask(&prompt{title: fmt.Sprintf("Withdraw run %d from the boards?", id), help: "This cannot be undone. Type yes to go ahead.", limit: 10,
		submit: func(p *prompt, answer string) {
			if !strings.EqualFold(answer, "yes") {
				p.reject("type yes to withdraw it, or press Esc")
				return
			}
			act(m.app, forAction, func(ctx context.Context) error { return m.Service.Withdraw(ctx, m.Actor, id) },
				func() { p.accept(); m.refresh() }, p.reject)
		}})
}

func (m *myRuns) draw() {
	x, names := m.heading("My runs")+2, []string{"Runs", "Reports"}
	if m.onReports {
		m.tabs(x, 1, names, 1)
		m.table.draw(m.app, m.listArea(0), m.narrowed(reportColumns, 5, 8, m.Width-17), len(m.reports), func(i int) tableRow {
			r := m.reports[i]
			return tableRow{cells: []string{fmt.Sprint(r.Run), string(r.Outcome), r.Reason}}
		}, "You have reported nothing. In a replay, r reports it.")
		m.keyBar(hint{"Tab", "runs"}, hintMove, hintBack)
		return
	}
	m.tabs(x, 1, names, 0)
	none := "No runs yet. One apple is enough to be kept."
	if m.self.Guest {
		none = "A guest's runs are not kept: " + identity.GuestAdvice + "."
	}
	m.table.draw(m.app, m.listArea(2), m.narrowed(runColumns, 5, 7, 3, m.Width-20, 0, 0), len(m.runs), func(i int) tableRow {
		r := m.runs[i]
		return tableRow{[]string{fmt.Sprint(r.ID), string(r.Mode), strconv.Itoa(r.Score), string(r.Status), string(r.End), when(r.At)}, statusStyle(r.Status)}
	}, none)
	if m.selected < len(m.runs) && m.runs[m.selected].HiddenFor != "" {
		m.paragraph(m.margin(), m.Height-4, line{"Hidden: " + m.runs[m.selected].HiddenFor, term.Style{FG: theme.Danger}})
	}
	m.keyBar(hint{"Enter", "replay"}, hint{"x", "withdraw"}, hint{"Tab", "reports"}, hintMove, hintBack)
}

func statusStyle(status db.Status) term.Style {
	if status == db.StatusRanked {
		return normal
	}
	return dim
}
