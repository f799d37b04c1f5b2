package cli

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/plaintext"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/service/moderation"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

// targetWords name the first argument of an action in its usage.
var targetWords = map[action.Target]string{
	action.Player: "PLAYER", action.Visitor: "PLAYER", action.Runs: "IDS", action.Range: "CIDR", action.Everyone: "TEXT",
	action.Appeal: "APPEAL", action.Contest: "CONTEST", action.Match: "MATCHES", action.Group: "GROUP",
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
	switch {
	case a.TakesText && a.On != action.Everyone:
		names = append(names, "TEXT")
	case !a.TakesText && !a.ReasonOptional:
		names = append(names, "REASON")
	}
	return names
}

// actionCommand generates the command for a row of the table of actions.
func (t *tree) actionCommand(a action.Action) *cobra.Command {
	var (
		lasts           sanctionTerm
		confirmed, lift bool
	)
	form := string(a.Name) + " " + strings.Join(parameters(a), " ")
	if a.TakesLength {
		form = strings.Replace(form, "REASON", "--for 7d|forever REASON", 1)
	}
	if a.Name == db.ActionAnswer {
		form = strings.Replace(form, "TEXT", "[--lift] TEXT", 1)
	}
	help := a.Help
	if a.OnlyAdmins != "" {
		help += " (admins only)"
	}
	cmd := t.withText(form, help, len(parameters(a)), func(c call) error {
		order, err := c.readOrder(a)
		if err != nil {
			return err
		}
		if a.TakesLength {
			if order.Until, err = lasts.end(); err != nil {
				return err
			}
		}
		if a.Name == db.ActionBlock && !confirmed && access.IsWideRange(order.Target) {
			return Usage("%s is wider than /16, or /32 in IPv6, and may keep out many people: to go ahead, add --yes",
				order.Target)
		}
		order.Lift = lift
		return c.printReceipts(c.node.Moderation.Moderate(c.ctx, c.Actor, order))
	})
	cmd.SuggestFor = a.Synonyms
	if a.TakesLength {
		termFlag(cmd, &lasts)
	}
	if a.Name == db.ActionBlock {
		cmd.Flags().BoolVar(&confirmed, "yes", false, "block even a range that is wider than /16, or /32 in IPv6")
	}
	if a.Name == db.ActionAnswer {
		cmd.Flags().BoolVar(&lift, "lift", false, "end the sanction too")
	}
	return cmd
}

func (c call) readOrder(a action.Action) (moderation.Order, error) {
	first, _ := utf8.DecodeRuneInString(c.args[0])
	if a.Name == db.ActionApprove && unicode.IsLetter(first) {
		// Held players are told that a moderator approves them, so `approve NAME` means `admit NAME`.
		a = action.Named(db.ActionAdmit)
	}
	if a.On == action.Everyone {
		text, err := c.freeText(0)
		return moderation.Order{Action: a.Name, Reason: text.whole}, err
	}
	order, err := parseTargets(a, c.args[0])
	if err != nil {
		return order, err
	}
	reasonAt := 1
	if a.TakesName {
		order.NewName = c.args[1]
		reasonAt = 2
	}
	if len(c.args) == reasonAt {
		return order, nil
	}
	text, err := c.freeText(reasonAt)
	if err != nil {
		return order, err
	}
	order.Reason = text.whole
	if a.TakesText {
		return order, nil
	}
	// An action on runs that needs no reason takes any further word for a stray ID.
	strayID := opensWithIDs(text.unescaped) || a.ReasonOptional && len(text.unescaped) > 0
	if a.On == action.Runs && strayID {
		return order, Usage("%q looks like another run: write run IDs without spaces, as in 17,18,19", c.args[reasonAt])
	}
	return order, c.refuseFlagAmong(text.unescaped)
}

// parseTargets returns an order with only its action and its targets.
func parseTargets(a action.Action, targets string) (order moderation.Order, err error) {
	order.Action = a.Name
	switch {
	case a.On == action.Runs:
		order.Games, err = parseRunIDs(targets)
	case slices.Contains(strings.Split(targets, ","), ""):
		err = Usage("%q has a stray comma: write several without spaces, as in ann,bob", targets)
	case a.On == action.Match:
		order.Games, err = parseMatchIDs(targets)
	default:
		order.Target = targets
	}
	return order, err
}

// opensWithIDs spots "hide 17 18 19 bots", which would hide one run with a strange reason.
// A reason may open with one number if a word follows it.
func opensWithIDs(reason []string) bool {
	firstTwo := reason[:min(len(reason), 2)]
	_, err := parseRunIDs(strings.Join(firstTwo, ","))
	return err == nil
}

const undoName = "undo"

func (t *tree) undo() *cobra.Command {
	cmd := t.withText(undoName+" ID REASON", "Take back the whole action of a log entry", 2, func(c call) error {
		id, isID := parseID[db.LogID](c.args[0])
		if !isID {
			return Usage("%q is not a log entry's ID, which is one number such as 17: `admin log` shows them", c.args[0])
		}
		reason, err := c.freeText(1)
		if err != nil {
			return err
		}
		if opensWithIDs(reason.unescaped) {
			return Usage("%q looks like another entry: undo one at a time, with a reason", c.args[1])
		}
		if err := c.refuseFlagAmong(reason.unescaped); err != nil {
			return err
		}
		return c.printReceipts(c.node.Moderation.Undo(c.ctx, c.Actor, id, reason.whole))
	})
	cmd.SuggestFor = []string{"revert", "rollback"}
	return cmd
}

// printReceipts takes both results of a moderation call, and says what was done.
func (c call) printReceipts(done []moderation.LogEntry, err error) error {
	if err != nil {
		return err
	}
	for _, entry := range done {
		if err := c.say("%s", plaintext.Clean(wording.Receipt(entry, c.zone()))); err != nil {
			return err
		}
	}
	if done[0].Action.Opposite() == "" {
		return c.say("Log entry %d.", done[0].ID)
	}
	return c.say("Log entry %d. To take it back: admin undo %[1]d REASON", done[0].ID)
}
