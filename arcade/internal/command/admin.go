package command

import (
	"github.com/spf13/cobra"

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
		t.order(db.ActionBan, "PLAYER REASON", "Keep a player out and off the boards"),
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
