package console

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/length"
	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/service/moderation"
	"arcade.example/snake/arcade/internal/ui/term"
	"arcade.example/snake/arcade/internal/ui/tui"
	"arcade.example/snake/arcade/internal/ui/widget"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

// sanctionLength is a choice of how long a sanction lasts. A length of 0 means for good.
type sanctionLength struct {
	name  string
	lasts time.Duration
}

var (
	forAMonth = sanctionLength{"for 30 days", 30 * length.Day}
	forGood   = sanctionLength{"for good", 0}
	// The first length is the default, so it must not be permanent.
	sanctionLengths = []sanctionLength{
		{"for a day", length.Day}, {"for 7 days", 7 * length.Day}, forAMonth, forGood, {"for an hour", time.Hour},
	}
)

func (l sanctionLength) end(now time.Time) time.Time {
	if l.lasts == 0 {
		return time.Time{}
	}
	return now.Add(l.lasts)
}

// actions are what can be done to the selected row. While a sanction is in force, its key lifts it.
func (c *console) actions() (offered []action.Action) {
	selected, _ := c.selectedRow()
	if selected.group != nil {
		return groupActions(*selected.group)
	}
	if selected.game.Match != 0 {
		return []action.Action{action.Named(db.ActionDismiss), action.Named(db.ActionVoid)}
	}
	if selected.player == "" {
		return nil
	}
	var known identity.Sanctions
	if c.details.about.player == selected.player {
		known = c.details.sanctions
	}
	changesNothing := map[db.Action]bool{
		db.ActionApprove: !selected.queued, db.ActionHide: selected.hidden,
		db.ActionRestrict: known.IsRestricted(), db.ActionBan: known.IsBanned(),
		db.ActionAdmit: !known.Held, db.ActionAnswer: selected.appeal == 0,
	}
	for _, a := range action.All() {
		lacksTarget := a.On == action.Range || a.On == action.Match || a.On == action.Runs && selected.game.Run == 0
		switch {
		case a.Key == 0 || lacksTarget:
			continue
		case !changesNothing[a.Name]:
			offered = append(offered, a)
		case a.Name.Imposes():
			lift := action.Named(a.Name.Opposite())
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
	if selected, _ := c.selectedRow(); !selected.game.IsZero() {
		hints = append(hints, widget.Key("Enter", "full replay"))
	}
	return hints
}

func (c *console) actOn(r row, code term.Code) {
	if code == term.Enter && !r.game.IsZero() {
		c.openReplay(r.game)
	}
	for _, a := range c.actions() {
		if term.Code(a.Key) != code {
			continue
		}
		if r.group != nil {
			c.actOnGroup(a, *r.group)
			return
		}
		order := moderation.Order{Action: a.Name, Target: r.player, Games: []db.GameID{r.game}}
		if a.On == action.Appeal {
			order.Target = fmt.Sprint(r.appeal)
		}
		target := r.name
		if a.On == action.Runs {
			target = fmt.Sprint(r.game, " by ", r.name)
		}
		switch {
		case a.ReasonOptional:
			c.moderate(order, func() {}, c.ShowError)
		case a.On == action.Appeal:
			c.askAnswer(order, target)
		default:
			c.askReason(a, order, widget.Capitalised(a.Name)+" "+target)
		}
	}
}

// withReason makes a prompt's Submit. It rejects a reason that holds a flag, unless `--` comes first.
func withReason(submit func(p *widget.Prompt, reason string)) func(*widget.Prompt, string) {
	return func(p *widget.Prompt, text string) {
		reason, escaped := strings.CutPrefix(text, "-- ")
		if word, found := action.FlagIn(reason); found && !escaped {
			p.Reject(fmt.Sprintf("%q looks like a flag, and the console takes none: leave it out, or put -- first", word))
			return
		}
		submit(p, reason)
	}
}

func (c *console) askReason(a action.Action, order moderation.Order, title string) {
	chosen := 0
	p := &widget.Prompt{Title: title, Help: "The reason goes in the log, and the player sees it.",
		Limit: access.MaxReason}
	p.Submit = withReason(func(p *widget.Prompt, reason string) {
		order.Reason = reason
		if a.TakesLength {
			order.Until = sanctionLengths[chosen].end(c.Now)
		}
		c.moderate(order, p.Accept, p.Reject)
	})
	if a.TakesLength {
		p.Title = title + " " + sanctionLengths[chosen].name
		p.TabDoes = "length"
		p.Tab = func(p *widget.Prompt) {
			chosen = widget.Cycle(chosen, 1, len(sanctionLengths))
			p.Title = title + " " + sanctionLengths[chosen].name
		}
	}
	c.Ask(p)
}

func (c *console) askAnswer(order moderation.Order, player string) {
	title := "Answer " + player
	c.Ask(&widget.Prompt{
		Title: title, Help: "The player reads this.", Limit: access.MaxReason, TabDoes: "lift the sanction",
		Tab: func(p *widget.Prompt) {
			order.Lift = !order.Lift
			p.Title = title
			if order.Lift {
				p.Title += ", and lift the sanction"
			}
		},
		Submit: func(p *widget.Prompt, text string) {
			order.Reason = text
			c.moderate(order, p.Accept, p.Reject)
		},
	})
}

func (c *console) moderate(order moderation.Order, done func(), failed func(string)) {
	c.runUndoable(func(ctx context.Context) ([]moderation.LogEntry, error) {
		return c.service.Moderate(ctx, c.session.Actor, order)
	}, done, failed)
}

// runUndoable runs an action in the background, and keeps its log entry for the u key to undo.
func (c *console) runUndoable(
	act func(context.Context) ([]moderation.LogEntry, error), done func(), failed func(string),
) {
	job := func(ctx context.Context) ([]moderation.LogEntry, error) {
		entries, err := act(ctx)
		if err != nil {
			return nil, err
		}
		c.undoable = append(c.undoable, entries[0])
		return entries, nil
	}
	tui.FetchOr(c.UI, tui.ForAction, job, func(entries []moderation.LogEntry) {
		done()
		c.showReceipt(entries)
	}, failed)
}

func (c *console) showReceipt(entries []moderation.LogEntry) {
	text := fmt.Sprintf("Entry %d. %s", entries[0].ID, wording.Receipt(entries[0], c.Zone))
	if len(entries) > 1 {
		text += fmt.Sprintf(", and %d more", len(entries)-1)
	}
	c.ShowSuccess(text)
	c.reload()
}

// undo takes back the selected entry of the log, or in another tab the latest action of this visit.
func (c *console) undo() {
	selected, _ := c.selectedRow()
	job := func(ctx context.Context) ([]moderation.LogEntry, error) {
		switch {
		case selected.logged != nil:
			return c.undoEntry(ctx, *selected.logged)
		case len(c.undoable) > 0:
			return c.undoEntry(ctx, c.undoable[len(c.undoable)-1])
		}
		return nil, refusal.New(refusal.NotFound, "nothing to undo in this visit").WithAdvice("choose an entry under Log")
	}
	tui.Fetch(c.UI, tui.ForAction, job, c.showReceipt)
}

// undoEntry forgets an entry whose undo is refused, since it would be refused again. It keeps the entry after
// any other failure, so that the next press of u does not undo something else.
func (c *console) undoEntry(ctx context.Context, entry moderation.LogEntry) ([]moderation.LogEntry, error) {
	entries, err := c.service.Undo(ctx, c.session.Actor, entry.ID, fmt.Sprint("undoing ", entry.Action))
	if _, refused := refusal.In(err); refused || err == nil {
		c.undoable = slices.DeleteFunc(c.undoable, func(e moderation.LogEntry) bool { return e.ID == entry.ID })
	}
	return entries, err
}
