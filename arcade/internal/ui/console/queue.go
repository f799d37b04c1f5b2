package console

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/service/moderation"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/arcade/internal/zone"
	"arcade.example/snake/db"
)

// aboveRuns is higher than any run's ID. The queue's other rows get IDs that count down from it, so that they
// come before the runs and page in the same way.
const aboveRuns = math.MaxInt64 / 2

const floodReason = "one of a flood of new players"

func loadQueue(ctx context.Context, s *moderation.Service, actor identity.Actor, q query) ([]row, error) {
	runs, err := loadRuns(db.RunFilter{Queued: true, Ungrouped: q.filter == ""})(ctx, s, actor, q)
	if err != nil || q.filter != "" {
		return runs, err
	}
	pending, err := s.Pending(ctx, actor)
	if err != nil {
		return nil, err
	}
	rows := slices.Concat(
		rowsOf(pending.Floods, func(g moderation.Group) row { return groupRow(g, "flood", wording.FloodItem(g), q.zone) }),
		rowsOf(pending.Appeals, appealRow),
		rowsOf(pending.Matches, matchRow),
		rowsOf(pending.Held, func(g moderation.Group) row { return groupRow(g, "held", wording.HeldItem(g), q.zone) }),
	)
	for i := range rows {
		rows[i].id = aboveRuns - int64(i)
		rows[i].Style = term.Style{FG: theme.Gold}
	}
	rows = slices.DeleteFunc(rows, func(r row) bool { return q.before != 0 && r.id >= q.before })
	rows = append(rows, runs...)
	return rows[:min(len(rows), q.limit)], nil
}

func groupRow(g moderation.Group, kind string, item wording.Item, in zone.Zone) row {
	return row{Row: widget.Cells("", g.Address, "", "", fmt.Sprint(kind, " ", len(g.Players))),
		name: g.Address, group: &g, notes: []wording.Finding{
			{Kind: "Group", Text: item.Headline, Warning: true}, {Kind: "Players", Text: item.Detail},
			{Kind: "First", Text: in.Moment(g.Since)},
		}}
}

func appealRow(a db.Appeal) row {
	return row{Row: widget.Cells("", a.Player, "", "", fmt.Sprint("appeal ", a.ID)), appeal: a.ID,
		player: moderation.PlayerRef(a.PlayerID), name: a.Player}
}

func matchRow(m moderation.ReportedMatch) row {
	item := wording.MatchItem(m)
	name := m.ID.Game().String()
	return row{Row: widget.Cells("", name, string(game.Versus), "", "reported"), game: m.ID.Game(),
		name: name, notes: []wording.Finding{
			{Kind: "Report", Text: item.Detail, Warning: true}, {Kind: "Match", Text: item.Headline},
		}}
}

// groupActions accept a group, or sweep it.
func groupActions(g moderation.Group) []action.Action {
	accept := db.ActionAdmit
	if !g.Held {
		accept = db.ActionApprove
	}
	return []action.Action{action.Named(accept), action.Named(db.ActionSweep)}
}

func (c *console) actOnGroup(a action.Action, g moderation.Group) {
	if a.Name == db.ActionSweep {
		sweep := moderation.Sweep{Range: g.Address, Held: g.Held}
		if !g.Held {
			sweep.Since = c.Now.Add(-wording.SweepAge(g))
		}
		c.askToSweep(sweep)
		return
	}
	c.runUndoable(func(ctx context.Context) (logged []moderation.LogEntry, _ error) {
		for _, order := range ordersToAccept(g) {
			entries, err := c.service.Moderate(ctx, c.session.Actor, order)
			if err != nil {
				return nil, err
			}
			logged = append(logged, entries...)
		}
		return logged, nil
	}, func() {}, c.ShowError)
}

// ordersToAccept admit held players, or take a flood's runs and matches out of the queue.
func ordersToAccept(g moderation.Group) (orders []moderation.Order) {
	if g.Held {
		players := strings.Join(batchOf(g.IDs, moderation.PlayerRef), ",")
		return []moderation.Order{{Action: db.ActionAdmit, Target: players}}
	}
	if len(g.Runs) > 0 {
		orders = append(orders, moderation.Order{Action: db.ActionApprove, Games: batchOf(g.Runs, db.RunID.Game)})
	}
	if len(g.Matches) > 0 {
		orders = append(orders, moderation.Order{Action: db.ActionDismiss, Games: batchOf(g.Matches, db.MatchID.Game)})
	}
	return orders
}

// batchOf converts as many IDs as one order takes.
func batchOf[ID, Target any](ids []ID, convert func(ID) Target) []Target {
	targets := make([]Target, min(len(ids), moderation.MaxBatch))
	for i := range targets {
		targets[i] = convert(ids[i])
	}
	return targets
}

// sweepChoices combine the length and the block in one list, because a prompt has only Tab to choose with.
var sweepChoices = []struct {
	sanctionLength
	block bool
}{{forAMonth, false}, {forAMonth, true}, {forGood, false}, {forGood, true}}

// askToSweep opens its prompt before the players are listed, so that a reason typed at once is not taken for commands.
func (c *console) askToSweep(sweep moderation.Sweep) {
	who := "the players"
	chosen := 0
	retitle := func(p *widget.Prompt) {
		p.Title = fmt.Sprintf("Restrict %s from %s %s", who, sweep.Range, sweepChoices[chosen].name)
		if sweepChoices[chosen].block {
			p.Title += ", and block it"
		}
	}
	p := &widget.Prompt{
		Limit: access.MaxReason, TabDoes: "block, length",
		Tab: func(p *widget.Prompt) {
			chosen = widget.Cycle(chosen, 1, len(sweepChoices))
			retitle(p)
		},
		Submit: withReason(func(p *widget.Prompt, reason string) {
			confirmed := sweep
			confirmed.Reason = cmp.Or(reason, floodReason)
			confirmed.Until = sweepChoices[chosen].end(c.Now)
			confirmed.Block = sweepChoices[chosen].block
			c.runUndoable(func(ctx context.Context) ([]moderation.LogEntry, error) {
				_, entries, err := c.service.Sweep(ctx, c.session.Actor, confirmed)
				return entries, err
			}, p.Accept, p.Reject)
		}),
	}
	retitle(p)
	c.Ask(p)
	load := func(ctx context.Context) (moderation.SweepPlan, error) {
		return c.service.PlanSweep(ctx, c.session.Actor, sweep)
	}
	tui.FetchOr(c.UI, tui.ForAction, load, func(plan moderation.SweepPlan) {
		var names []string
		for _, player := range plan.Players {
			names = append(names, player.Player)
		}
		who = widget.Plural(len(names), "player")
		p.Help = fmt.Sprintf("%s. Unless you type another, the reason is %q.", wording.ShortList(names), floodReason)
		retitle(p)
	}, p.Reject)
	c.HoldPaint()
}
