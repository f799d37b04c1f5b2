package command

import (
	"cmp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/length"
	"arcade.example/snake/arcade/internal/plaintext"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/db"
)

const maxSanctionDays = 3650

// order makes the command for an action, whose form names its arguments.
func (t *tree) order(action db.Action, form, short string) *cobra.Command {
	var lasts time.Duration
	parameters := strings.Fields(form)
	if service.CanEnd(action) {
		form = strings.Replace(form, "REASON", "[--for 7d] REASON", 1)
	}
	cmd := t.withText(string(action)+" "+form, short, len(parameters), func(c call) error {
		order, err := c.readOrder(action, parameters)
		if err != nil {
			return err
		}
		if c.cmd.Flags().Changed("for") {
			if lasts < time.Second || lasts > maxSanctionDays*length.Day {
				return Usage("--for takes 1s to %dd: leave it out to %s for good", maxSanctionDays, action)
			}
			order.Until = time.Now().Add(lasts)
		}
		done, err := c.svc.Moderate(c.ctx, c.Actor, order)
		for _, entry := range done {
			err = c.say("%s", plaintext.Clean(entry.Receipt()))
		}
		return err
	})
	if cmd.SuggestFor = otherWords[action]; service.CanEnd(action) {
		LengthFlag(cmd, "for", &lasts, 0, "how long, as in 30m, 12h, 7d or 2w (default for good)")
	}
	return cmd
}

func (c call) readOrder(action db.Action, parameters []string) (order service.Order, err error) {
	order.Action = action
	named := 0
	for _, parameter := range parameters {
		switch parameter {
		case "IDS":
			order.Runs, err = parseRunIDs(c.args[named])
		case "PLAYER", "CIDR":
			order.Target = c.args[named]
		case "NEW":
			order.NewName = c.args[named]
		default:
			continue
		}
		named++
	}
	rest := c.args[named:]
	if err != nil || len(rest) == 0 {
		return order, err
	}
	text, err := c.freeText(named)
	switch order.Reason = text.whole; {
	case err != nil || action == db.ActionAnnounce:
		return order, err
	case len(order.Runs) > 0 && moreRunIDs(action, text.doubtful):
		return order, Usage("%q looks like another run: write run IDs without spaces, as in 17,18,19", rest[0])
	}
	return order, cmp.Or(c.refuseLength(action, text.doubtful), c.refuseFlags(text.doubtful))
}

// moreRunIDs spots "hide 17 18 19 bots", which would hide one run with a strange
// reason. A reason may still open with one number.
func moreRunIDs(action db.Action, reason []string) bool {
	if len(reason) == 0 || !service.NeedsReason(action) {
		return len(reason) > 0
	}
	_, err := parseRunIDs(strings.Join(reason[:min(len(reason), 2)], ","))
	return err == nil
}

// refuseLength spots a length that would be stored as words, and do nothing. Where
// none is expected, or one was given, a reason may still mention one in passing.
func (c call) refuseLength(action db.Action, reason []string) error {
	stray, found := length.Find(strings.Join(reason, " "))
	given := c.cmd.Flags().Changed("for")
	expected := !given && (service.CanEnd(action) || action == db.ActionKick)
	const wayOut = "If it belongs to the reason, put `--` before the reason"
	switch {
	case !found || !expected && !stray.Apart:
		return nil
	case !service.CanEnd(action):
		return Usage("%q looks like a length, and %s takes no length. %s", stray.Text, action, wayOut)
	case given:
		return Usage("%q looks like a second length: give --for one word, as in 1d12h. %s", stray.Text, wayOut)
	}
	return Usage("%q looks like a length, but this would %s for good: put `--for %s` before the reason. %s",
		stray.Text, action, cmp.Or(stray.Spelling, "LENGTH"), wayOut)
}
