package command

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/plaintext"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/db"
)

func (t *tree) admin() *cobra.Command {
	admin := t.command("admin", "Moderate. With `ssh -t` and no command, open the console", 0, 0, func(c call) error {
		if err := c.svc.CheckModerator(c.ctx, t.Actor); err != nil {
			return err
		} else if !t.Terminal {
			return c.cmd.Help()
		}
		return t.open(Screens.Console)
	})
	if !t.remote {
		admin.Short, admin.RunE = "Moderate, as the operator", func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	admin.AddCommand(t.adminListings()...)
	admin.AddCommand(
		t.order(db.ActionHide, "IDS REASON", "Take runs off the boards"),
		t.order(db.ActionRestore, "IDS REASON", "Put hidden runs back"),
		t.order(db.ActionApprove, "IDS", "Take runs out of the queue as sound"),
		t.order(db.ActionReopen, "IDS", "Put runs back in the queue"),
		t.ban(),
		t.order(db.ActionUnban, "PLAYER REASON", "End a ban"),
		t.order(db.ActionRestrict, "PLAYER REASON", "Let a player play, but off the boards"),
		t.order(db.ActionUnrestrict, "PLAYER REASON", "End a restriction"),
		t.order(db.ActionRename, "PLAYER NEW REASON", "Replace a player's name"),
		t.order(db.ActionKick, "PLAYER REASON", "End a player's or guest's visit"),
		t.order(db.ActionBlock, "CIDR REASON", "Keep an address range out"),
		t.order(db.ActionUnblock, "CIDR REASON", "Let an address range back in"),
		t.order(db.ActionGrant, "PLAYER", "Make a player a moderator (admins only)"),
		t.order(db.ActionRevoke, "PLAYER", "Make a moderator a player (admins only)"),
		t.order(db.ActionAnnounce, "TEXT", "Show a line to everyone online"),
	)
	return admin
}

// order makes the command for an action, whose form names its arguments.
func (t *tree) order(action db.Action, form, short string) *cobra.Command {
	parameters := strings.Fields(form)
	return t.withText(string(action)+" "+form, short, len(parameters), func(c call) (err error) {
		order, args := service.Order{Action: action}, c.args
		for _, parameter := range parameters {
			switch parameter {
			case "IDS":
				order.Runs, err = parseRunIDs(args[0])
			case "PLAYER", "CIDR":
				order.Target = args[0]
			case "NEW":
				order.NewName = args[0]
			default:
				continue
			}
			args = args[1:]
		}
		if err != nil {
			return err
		}
		if len(order.Runs) > 0 && moreRunIDs(action, args) {
			return Usage("%q looks like another run: write run IDs without spaces, as in 17,18,19", args[0])
		}
		return c.moderate(order, args)
	})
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

func (c call) moderate(order service.Order, reason []string) error {
	order.Reason = c.rest(reason)
	done, err := c.svc.Moderate(c.ctx, c.Actor, order)
	for _, entry := range done {
		err = c.say("Done: %s", plaintext.Clean(entry.String()))
	}
	return err
}

func (t *tree) ban() *cobra.Command {
	var length string
	cmd := t.withText("ban PLAYER [--for 7d] REASON", "Keep a player out and off the boards", 2, func(c call) error {
		order, reason := service.Order{Action: db.ActionBan, Target: c.args[0]}, c.args[1:]
		if strings.HasPrefix(reason[0], "--for") {
			if err := c.cmd.Flags().Parse(reason); err != nil {
				return usageError{err}
			}
			reason = c.cmd.Flags().Args()
		}
		if len(reason) == 0 {
			return Usage("the reason is missing: the form is `%s`", c.cmd.Use)
		}
		if c.cmd.Flags().Changed("for") {
			lasts, err := service.ParseBanLength(length)
			if err != nil {
				return usageError{err}
			}
			order.Until = time.Now().Add(lasts)
		} else if stray, found := strayLength(reason); found {
			return Usage("this would be a ban for good: put `--for %s` before the reason", stray)
		}
		return c.moderate(order, reason)
	})
	cmd.Flags().StringVar(&length, "for", "", "how long, as in 30m, 12h, 7d or 2w (default for good)")
	return cmd
}

// strayLength finds a length that opens a reason, or follows a --for inside it.
func strayLength(reason []string) (string, bool) {
	for i, word := range reason {
		length, flagged := strings.CutPrefix(word, "--for=")
		if _, err := service.ParseBanLength(length); err == nil && (flagged || i == 0 || reason[i-1] == "--for") {
			return length, true
		}
	}
	return "", false
}
