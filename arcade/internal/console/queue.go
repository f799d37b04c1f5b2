package console

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/theme"
	"arcade.example/snake/arcade/internal/tui"
	"arcade.example/snake/arcade/internal/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

// aboveRuns is where the IDs of the queue's other rows count down from, so that they page as runs do.
const aboveRuns = math.MaxInt64 / 2

const floodReason = "one of a flood of new players"

func loadQueue(ctx context.Context, s Service, actor identity.Actor, q query) ([]row, error) {
	runs, err := loadRuns(db.RunFilter{Queued: true, Ungrouped: q.filter == ""})(ctx, s, actor, q)
	if err != nil || q.filter != "" {
		return runs, err
	}
	matters, err := s.Matters(ctx, actor)
	rows := slices.Concat(
		rowsOf(matters.Floods, func(g service.Group) row { return groupRow(g, "flood", wording.FloodItem(g)) }),
		rowsOf(matters.Appeals, appealRow),
		rowsOf(matters.Held, func(g service.Group) row { return groupRow(g, "held", wording.HeldItem(g)) }),
	)
	for i := range rows {
		rows[i].id, rows[i].Style = aboveRuns-int64(i), term.Style{FG: theme.Gold}
	}
	rows = append(slices.DeleteFunc(rows, func(r row) bool { return q.before != 0 && r.id >= q.before }), runs...)
	return rows[:min(len(rows), q.limit)], err
}

func groupRow(g service.Group, kind string, item wording.Item) row {
	return row{Row: widget.Cells("", g.Address, "players", strconv.Itoa(len(g.Players)), kind),
		name: g.Address, group: &g, notes: []wording.Finding{
			{Kind: "Group", Text: item.Headline, Grave: true}, {Kind: "Players", Text: item.Detail},
			{Kind: "First", Text: widget.When(g.Since) + " UTC"},
		}}
}

func appealRow(a db.Appeal) row {
	return row{Row: widget.Cells("", a.Player, "", "", fmt.Sprint("appeal ", a.ID)), appeal: a.ID,
		player: service.PlayerRef(a.PlayerID), name: a.Player}
}

// groupActions accept a group, or sweep it.
func groupActions(g service.Group) []action.Action {
	accept := db.ActionAdmit
	if !g.Held {
		accept = db.ActionApprove
	}
	return []action.Action{action.Named(accept), action.Named(db.ActionSweep)}
}

func (c *console) actOnGroup(a action.Action, g service.Group) {
	if a.Name == db.ActionSweep {
		sweep := service.Sweep{Range: g.Address, Held: g.Held}
		if !g.Held {
			sweep.Since = c.Now.Add(-wording.SweepAge(g))
		}
		c.planSweep(sweep)
		return
	}
	n, refs := min(len(g.IDs), service.MaxBatch), []string{}
	for _, id := range g.IDs[:n] {
		refs = append(refs, service.PlayerRef(id))
	}
	c.carryOut(service.Order{Action: a.Name, Runs: g.Runs[:n], Target: strings.Join(refs, ",")}, func() {}, c.Complain)
}

// planSweep shows who it would take before it asks.
func (c *console) planSweep(sweep service.Sweep) {
	plan := func(ctx context.Context) (service.Catch, error) {
		return c.service.PlanSweep(ctx, c.visit.Actor, sweep)
	}
	tui.Fetch(c.UI, tui.ForAction, plan, func(catch service.Catch) { c.askToSweep(sweep, catch) })
}

func (c *console) askToSweep(sweep service.Sweep, catch service.Catch) {
	var names []string
	for _, p := range catch.Players {
		names = append(names, p.Player)
	}
	title := fmt.Sprintf("Restrict %s from %s", widget.Counted(len(names), "player"), catch.Range)
	c.Ask(&widget.Prompt{
		Title: title, Limit: service.MaxReason, TabDoes: "block too",
		Help: fmt.Sprintf("%s. Unless you type another, the reason is %q.", wording.Names(names), floodReason),
		Tab: func(p *widget.Prompt) {
			if p.Title, sweep.Block = title, !sweep.Block; sweep.Block {
				p.Title += ", and block it"
			}
		},
		Submit: func(p *widget.Prompt, text string) {
			reason, problem := checkReason(action.Action{Name: db.ActionSweep}, text, false)
			if problem != "" {
				p.Reject(problem)
				return
			}
			if sweep.Reason = reason; reason == "" {
				sweep.Reason = floodReason
			}
			c.record(func(ctx context.Context) ([]service.LogEntry, error) {
				_, entries, err := c.service.Sweep(ctx, c.visit.Actor, sweep)
				return entries, err
			}, p.Accept, p.Reject)
		},
	})
}
