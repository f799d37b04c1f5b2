package command

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/length"
	"arcade.example/snake/arcade/internal/plaintext"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

const maxSanctionDays = 3650

var targetWords = map[action.Target]string{
	action.Player: "PLAYER", action.Visitor: "PLAYER", action.Runs: "IDS", action.Range: "CIDR", action.Everyone: "TEXT",
	action.Appeal: "APPEAL", action.Contest: "CONTEST", action.Match: "MATCHES",
}

// parameters names the arguments that an action must have.
func parameters(a action.Action) []string {
	names := []string{targetWords[a.On]}
	if names[0] == "PLAYER" && a.TakesSeveral() {
		names[0] = "PLAYERS"
	}
	if a.TakesName {
		names = append(names, "NEW")
	}
	if a.Speaks && a.On != action.Everyone {
		names = append(names, "TEXT")
	} else if !a.ReasonOptional && !a.Speaks {
		names = append(names, "REASON")
	}
	return names
}

// order makes the command for an action.
func (t *tree) order(a action.Action) *cobra.Command {
	var lasts singleLength
	form, help := string(a.Name)+" "+strings.Join(parameters(a), " "), a.Help
	if a.TakesLength {
		form = strings.Replace(form, "REASON", "[--for 7d] REASON", 1)
	}
	if a.OnlyAdmins != "" {
		help += " (admins only)"
	}
	cmd := t.withText(form, help, len(parameters(a)), func(c call) error {
		order, err := c.readOrder(a)
		if err != nil {
			return err
		}
		if order.Until, err = lasts.until(a); err != nil {
			return err
		}
		return c.printReceipts(c.svc.Moderate(c.ctx, c.Actor, order))
	})
	if cmd.SuggestFor = a.OtherWords; a.TakesLength {
		forFlag(cmd, &lasts)
	}
	return cmd
}

func forFlag(cmd *cobra.Command, lasts *singleLength) {
	cmd.Flags().Var(lasts, "for", "how long, as in 30m, 12h, 7d or 2w (default for good)")
}

// until is when a sanction of that length ends, or zero if none was given.
func (l *singleLength) until(a action.Action) (time.Time, error) {
	switch d := time.Duration(l.lengthValue); {
	case !l.given:
		return time.Time{}, nil
	case d < time.Second || d > maxSanctionDays*length.Day:
		return time.Time{}, Usage("--for takes 1s to %dd: leave it out to %s for good", maxSanctionDays, a.Name)
	default:
		return time.Now().Add(d), nil
	}
}

func (c call) readOrder(a action.Action) (order service.Order, err error) {
	if first, _ := utf8.DecodeRuneInString(c.args[0]); a.Name == db.ActionApprove && unicode.IsLetter(first) {
		a = action.Named(db.ActionAdmit) // held players are told that they wait to be approved
	}
	order.Action = a.Name
	named := 1
	switch a.On {
	case action.Everyone:
		text, err := c.freeText(0)
		order.Reason = text.whole
		return order, err
	case action.Runs:
		order.Runs, err = parseRunIDs(c.args[0])
	default:
		if order.Target = c.args[0]; slices.Contains(strings.Split(order.Target, ","), "") {
			err = Usage("%q has a stray comma: write several without spaces, as in ann,bob", order.Target)
		}
	}
	if a.TakesName {
		order.NewName, named = c.args[1], 2
	}
	if err != nil || len(c.args) == named {
		return order, err
	}
	text, err := c.freeText(named)
	switch order.Reason = text.whole; {
	case err != nil || a.Speaks:
		return order, err
	case a.On == action.Runs && moreIDs(a, text.doubtful):
		return order, Usage("%q looks like another run: write run IDs without spaces, as in 17,18,19", c.args[named])
	}
	return order, c.refuseSlip(a, text.doubtful)
}

// moreIDs spots "hide 17 18 19 bots", which would hide one run with a strange
// reason. A reason may still open with one number.
func moreIDs(a action.Action, reason []string) bool {
	if len(reason) == 0 || a.ReasonOptional {
		return len(reason) > 0
	}
	_, err := parseRunIDs(strings.Join(reason[:min(len(reason), 2)], ","))
	return err == nil
}

func (c call) refuseSlip(a action.Action, reason []string) error {
	const wayOut = "If it belongs to the reason, put `--` before the reason"
	switch slip, _ := a.FindSlip(strings.Join(reason, " "), c.cmd.Flags().Changed("for")); slip.Mistake {
	case action.Flag:
		return c.refuseFlag(slip.Text)
	case action.UnwantedLength:
		return Usage("%q looks like a length, and %s takes no length. %s", slip.Text, a.Name, wayOut)
	case action.SecondLength:
		return Usage("%q looks like a second length: give --for one word, as in 1d12h. %s", slip.Text, wayOut)
	case action.LostLength:
		return Usage("%q looks like a length, but this would %s for good: put `--for %s` before the reason. %s",
			slip.Text, a.Name, cmp.Or(slip.Spelling, "LENGTH"), wayOut)
	}
	return nil
}

const undoName = "undo"

func (t *tree) undo() *cobra.Command {
	undo := action.Action{Name: undoName} // its reason is checked like any other
	cmd := t.withText(undoName+" ID REASON", "Take back the whole action of a log entry", 2, func(c call) error {
		id, isID := parseID[db.LogID](c.args[0])
		if !isID {
			return Usage("%q is not a log entry's ID, which is one number such as 17: `admin log` shows them", c.args[0])
		}
		reason, err := c.freeText(1)
		if err != nil {
			return err
		} else if moreIDs(undo, reason.doubtful) {
			return Usage("%q looks like another entry: undo one at a time, with a reason", c.args[1])
		} else if err := c.refuseSlip(undo, reason.doubtful); err != nil {
			return err
		}
		return c.printReceipts(c.svc.Undo(c.ctx, c.Actor, id, reason.whole))
	})
	cmd.SuggestFor = []string{"revert", "rollback"}
	return cmd
}

func (c call) printReceipts(done []service.LogEntry, err error) error {
	if err != nil {
		return err
	}
	for _, entry := range done {
		if err := c.say("%s", plaintext.Clean(wording.Receipt(entry))); err != nil {
			return err
		}
	}
	if action.Named(done[0].Action).Opposite == "" {
		return c.say("Log entry %d.", done[0].ID)
	}
	return c.say("Log entry %d. To take it back: admin undo %[1]d REASON", done[0].ID)
}
