package console

import (
	"context"
	"fmt"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/length"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/term"
	"arcade.example/snake/arcade/internal/tui"
	"arcade.example/snake/arcade/internal/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

var sanctionLengths = []struct {
	name  string
	lasts time.Duration
}{
	{"for good", 0}, {"for a day", length.Day}, {"for 7 days", 7 * length.Day}, {"for 30 days", 30 * length.Day},
	{"for an hour", time.Hour},
}

// actions are what can be done to the selected row. A key that imposes something also lifts it.
func (c *console) actions() (offered []action.Action) {
	selected, _ := c.current()
	if selected.group != nil {
		return groupActions(*selected.group)
	} else if selected.match != 0 {
		return []action.Action{action.Named(db.ActionDismiss), action.Named(db.ActionVoid)}
	}
	var known identity.Sanctions
	if c.file.about.player == selected.player {
		known = c.file.sanctions
	}
	alreadySo := map[db.Action]bool{
		db.ActionApprove: !selected.queued, db.ActionHide: selected.hidden,
		db.ActionRestrict: known.IsRestricted(), db.ActionBan: known.IsBanned(),
		db.ActionAdmit: !known.Held, db.ActionAnswer: selected.appeal == 0,
	}
	for _, a := range action.All() {
		switch {
		case a.Key == 0, a.On == action.Range, a.On == action.Match, selected.player == "",
			a.On == action.Runs && selected.run == 0:
		case !alreadySo[a.Name]:
			offered = append(offered, a)
		case a.Imposes:
			lift := action.Named(a.Opposite)
			lift.Key = a.Key
			offered = append(offered, lift)
		}
	}
	return offered
}

func (c *console) actionHints() []widget.Hint {
	var hints []widget.Hint
	for _, a := range c.actions() {
		hints = append(hints, widget.Key(string(a.Key), string(a.Name)))
	}
	if selected, _ := c.current(); selected.run != 0 || selected.match != 0 {
		hints = append(hints, widget.Key("Enter", "full replay"))
	}
	return hints
}

func (c *console) actOn(r row, code term.Code) {
	if code == term.Enter && r.run != 0 {
		c.openReplay(r.run)
	} else if code == term.Enter && r.match != 0 {
		c.openMatch(r.match)
	}
	for _, a := range c.actions() {
		if term.Code(a.Key) != code {
			continue
		} else if r.group != nil {
			c.actOnGroup(a, *r.group)
			return
		}
		order, target := service.Order{Action: a.Name, Target: r.player}, r.name
		switch a.On {
		case action.Runs:
			order.Runs, target = []db.RunID{r.run}, fmt.Sprintf("run %d by %s", r.run, r.name)
		case action.Match:
			order.Target = fmt.Sprint(r.match)
		case action.Appeal:
			order.Target = fmt.Sprint(r.appeal)
		default:
		}
		if a.ReasonOptional {
			c.carryOut(order, func() {}, c.Complain)
		} else {
			c.askReason(a, order, widget.Capitalised(a.Name)+" "+target)
		}
	}
}

var slipAdvice = map[action.Mistake]string{
	action.Flag:           "looks like a flag, and the console takes none: leave it out",
	action.LostLength:     "looks like a length: choose one with Tab",
	action.SecondLength:   "looks like a second length: leave it out",
	action.UnwantedLength: "looks like a length, and this takes no length: leave it out",
}

func checkReason(a action.Action, text string, hasLength bool) (reason, problem string) {
	reason, verbatim := strings.CutPrefix(text, "-- ")
	if slip, found := a.FindSlip(reason, hasLength); found && !verbatim && !a.Speaks {
		return "", fmt.Sprintf("%q %s, or put -- first", slip.Text, slipAdvice[slip.Mistake])
	}
	return reason, ""
}

func (c *console) askReason(a action.Action, order service.Order, title string) {
	chosen := 0
	p := &widget.Prompt{Title: title, Help: "The reason goes in the log, and the player sees it."}
	if a.Speaks {
		p.Help = "The player reads this. It lifts nothing by itself."
	}
	p.Limit, p.Submit = service.MaxReason, func(p *widget.Prompt, text string) {
		reason, problem := checkReason(a, text, chosen > 0)
		if problem != "" {
			p.Reject(problem)
			return
		}
		if order.Reason, order.Until = reason, (time.Time{}); chosen > 0 {
			order.Until = c.Now.Add(sanctionLengths[chosen].lasts)
		}
		c.carryOut(order, p.Accept, p.Reject)
	}
	if a.TakesLength {
		p.Title, p.TabDoes = title+" "+sanctionLengths[chosen].name, "length"
		p.Tab = func(p *widget.Prompt) {
			chosen = widget.Cycle(chosen, 1, len(sanctionLengths))
			p.Title = title + " " + sanctionLengths[chosen].name
		}
	}
	c.Ask(p)
}

func (c *console) carryOut(order service.Order, done func(), failed func(string)) {
	c.record(func(ctx context.Context) ([]service.LogEntry, error) {
		return c.service.Moderate(ctx, c.visit.Actor, order)
	}, done, failed)
}

// record does something that u can then undo.
func (c *console) record(act func(context.Context) ([]service.LogEntry, error), done func(), failed func(string)) {
	moderate := func(ctx context.Context) ([]service.LogEntry, error) {
		entries, err := act(ctx)
		if err == nil {
			c.undoable = append(c.undoable, entries[0])
		}
		return entries, err
	}
	tui.Attempt(c.UI, tui.ForAction, moderate, func(entries []service.LogEntry) { done(); c.confirm(entries) }, failed)
}

func (c *console) confirm(entries []service.LogEntry) {
	text := fmt.Sprintf("Entry %d. %s", entries[0].ID, wording.Receipt(entries[0]))
	if len(entries) > 1 {
		text += fmt.Sprintf(", and %d more", len(entries)-1)
	}
	c.Tell(text)
	c.reload()
}

// undoLatest drops an entry that is refused, as it would be again. After a failure it stays, or the next
// press would undo something else.
func (c *console) undoLatest(ctx context.Context) ([]service.LogEntry, error) {
	last := len(c.undoable) - 1
	if last < 0 {
		return nil, refusal.Error("nothing to undo in this visit")
	}
	entry := c.undoable[last]
	entries, err := c.service.Undo(ctx, c.visit.Actor, entry.ID, fmt.Sprint("undoing ", entry.Action))
	if _, refused := refusal.In(err); refused || err == nil {
		c.undoable = c.undoable[:last]
	}
	return entries, err
}
