package tui

import (
	"context"
	"fmt"
	"time"

	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/db"
)

var banLengths = []struct {
	name string
	days time.Duration
}{{"for good", 0}, {"for a day", 1}, {"for 7 days", 7}, {"for 30 days", 30}}

type consoleAction struct {
	key    term.Code
	action db.Action
}

// actions are what can be done to the selected row. A key that imposes something also lifts it.
func (c *console) actions() []consoleAction {
	row, _ := c.current()
	either := func(key term.Code, imposed bool, impose, lift db.Action) consoleAction {
		if imposed {
			return consoleAction{key, lift}
		}
		return consoleAction{key, impose}
	}
	var actions []consoleAction
	if row.run != 0 {
		actions = append(actions, consoleAction{'a', db.ActionApprove}, either('h', row.status == db.StatusHidden, db.ActionHide, db.ActionRestore))
	}
	if row.player == "" {
		return actions
	}
	var known service.Sanctions
	if c.file.about.player == row.player {
		known = c.file.sanctions
	}
	return append(actions, either('r', known.Restricted != "", db.ActionRestrict, db.ActionUnrestrict),
		either('b', known.Banned != "", db.ActionBan, db.ActionUnban), consoleAction{'x', db.ActionKick})
}

func (c *console) actionHints() []hint {
	var hints []hint
	for _, a := range c.actions() {
		hints = append(hints, hint{string(rune(a.key)), string(a.action)})
	}
	if row, _ := c.current(); row.run != 0 {
		hints = append(hints, hint{"Enter", "full replay"})
	}
	return hints
}

func (c *console) actOn(row consoleRow, code term.Code) {
	if code == term.Enter && row.run != 0 {
		c.openReplay(row.run)
	}
	for _, a := range c.actions() {
		if a.key != code {
			continue
		}
		order, target := service.Order{Action: a.action, Target: row.player}, row.name
		if code == 'a' || code == 'h' {
			order.Runs, target = []db.RunID{row.run}, fmt.Sprintf("run %d by %s", row.run, row.name)
		}
		if service.NeedsReason(a.action) {
			c.askReason(order, capitalised(a.action)+" "+target)
		} else {
			c.carryOut(order, func() { c.done = append(c.done, order) }, c.complain)
		}
	}
}

func (c *console) askReason(order service.Order, title string) {
	p := &prompt{title: title, help: "The reason goes in the log, and the player sees it.", limit: service.MaxReason,
		submit: func(p *prompt, reason string) {
			order.Reason = reason
			c.carryOut(order, func() { p.accept(); c.done = append(c.done, order) }, p.reject)
		}}
	if order.Action == db.ActionBan {
		length := -1
		p.tabDoes, p.tab = "length", func(p *prompt) {
			length = cycle(length, 1, len(banLengths))
			order.For, p.title = banLengths[length].days*24*time.Hour, title+" "+banLengths[length].name
		}
		p.tab(p)
	}
	c.ask(p)
}

func (c *console) carryOut(order service.Order, done func(), failed func(string)) {
	attempt(c.app, forAction, func(ctx context.Context) ([]service.LogEntry, error) { return c.Service.Moderate(ctx, c.Actor, order) },
		func(entries []service.LogEntry) {
			done()
			c.tell("Done: " + entries[0].String())
			c.reload()
		}, failed)
}

// undo reverses this console's actions, the latest first.
func (c *console) undo() {
	if len(c.done) == 0 {
		c.complain("nothing to undo in this visit")
		return
	}
	last := c.done[len(c.done)-1]
	c.done = c.done[:len(c.done)-1]
	if reverse, possible := last.Undo(); possible {
		c.carryOut(reverse, func() {}, c.complain)
	} else {
		c.complain(fmt.Sprintf("a %s cannot be undone", last.Action))
	}
}
