package console

import (
	"context"
	"fmt"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/length"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/tui"
	"arcade.example/snake/arcade/internal/widget"
	"arcade.example/snake/db"
)

var sanctionLengths = []struct {
	name  string
	lasts time.Duration
}{
	{"for good", 0}, {"for a day", length.Day}, {"for 7 days", 7 * length.Day}, {"for 30 days", 30 * length.Day},
	{"for an hour", time.Hour},
}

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
	if row.queued {
		actions = append(actions, consoleAction{'a', db.ActionApprove})
	}
	if row.run != 0 {
		actions = append(actions, either('h', row.hiddenFor != "", db.ActionHide, db.ActionRestore))
	}
	if row.player == "" {
		return actions
	}
	var known identity.Sanctions
	if c.file.about.player == row.player {
		known = c.file.sanctions
	}
	return append(actions, either('r', known.Restricted != "", db.ActionRestrict, db.ActionUnrestrict),
		either('b', known.Banned != "", db.ActionBan, db.ActionUnban), consoleAction{'x', db.ActionKick})
}

func (c *console) actionHints() []widget.Hint {
	var hints []widget.Hint
	for _, a := range c.actions() {
		hints = append(hints, widget.Key(string(rune(a.key)), string(a.action)))
	}
	if row, _ := c.current(); row.run != 0 {
		hints = append(hints, widget.Key("Enter", "full replay"))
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
		reversal := c.reversal(order, row)
		remember := func() { c.reversals = append(c.reversals, reversal) }
		if service.NeedsReason(a.action) {
			c.askReason(order, widget.Capitalised(a.action)+" "+target, remember)
		} else {
			c.carryOut(order, remember, c.Complain)
		}
	}
}

// reversal is the order that puts things back as they are now, reasons and all. A kick has none.
func (c *console) reversal(order service.Order, row consoleRow) service.Order {
	now, mistake := c.file.sanctions, fmt.Sprint("undoing ", order.Action)
	reversal := map[db.Action]service.Order{
		db.ActionApprove:    {Action: db.ActionReopen, Reason: mistake},
		db.ActionHide:       {Action: db.ActionRestore, Reason: mistake},
		db.ActionRestrict:   {Action: db.ActionUnrestrict, Reason: mistake},
		db.ActionBan:        {Action: db.ActionUnban, Reason: mistake},
		db.ActionRestore:    {Action: db.ActionHide, Reason: row.hiddenFor},
		db.ActionUnrestrict: {Action: db.ActionRestrict, Reason: now.Restricted, Until: now.RestrictedUntil},
		db.ActionUnban:      {Action: db.ActionBan, Reason: now.Banned, Until: now.BannedUntil},
	}[order.Action]
	reversal.Runs, reversal.Target = order.Runs, order.Target
	return reversal
}

func (c *console) askReason(order service.Order, title string, done func()) {
	chosen := 0
	p := &widget.Prompt{Title: title, Help: "The reason goes in the log, and the player sees it.", Limit: service.MaxReason,
		Submit: func(p *widget.Prompt, text string) {
			reason, verbatim := strings.CutPrefix(text, "-- ")
			if stray, found := length.Find(reason); found && !verbatim && chosen == 0 && service.CanEnd(order.Action) {
				p.Reject(fmt.Sprintf("%q looks like a length: choose one with Tab, or put -- first", stray.Text))
				return
			}
			if order.Reason, order.Until = reason, (time.Time{}); chosen > 0 {
				order.Until = c.Now.Add(sanctionLengths[chosen].lasts)
			}
			c.carryOut(order, func() { p.Accept(); done() }, p.Reject)
		}}
	if service.CanEnd(order.Action) {
		p.Title, p.TabDoes = title+" "+sanctionLengths[chosen].name, "length"
		p.Tab = func(p *widget.Prompt) {
			chosen = widget.Cycle(chosen, 1, len(sanctionLengths))
			p.Title = title + " " + sanctionLengths[chosen].name
		}
	}
	c.Ask(p)
}

func (c *console) carryOut(order service.Order, done func(), failed func(string)) {
	tui.Attempt(c.UI, tui.ForAction, func(ctx context.Context) ([]service.LogEntry, error) {
		return c.service.Moderate(ctx, c.visit.Actor, order)
	},
		func(entries []service.LogEntry) {
			done()
			c.Tell(entries[0].Receipt())
			c.reload()
		}, failed)
}

func (c *console) undo() {
	if len(c.reversals) == 0 {
		c.Complain("nothing to undo in this visit")
		return
	}
	last := c.reversals[len(c.reversals)-1]
	if c.reversals = c.reversals[:len(c.reversals)-1]; last.Action == "" {
		c.Complain("a kick cannot be undone")
		return
	}
	c.carryOut(last, func() {}, func(why string) {
		// Otherwise the next press would undo something else.
		c.reversals = append(c.reversals, last)
		c.Complain(why)
	})
}
