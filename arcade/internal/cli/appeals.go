package cli

import (
	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

func (t *tree) appeal() *cobra.Command {
	var run int64
	const help = "Ask the moderators to lift a ban or restriction, unlock your name, or restore a run"
	cmd := t.withText("appeal [--run ID] TEXT", help, 1, func(c call) error {
		text, err := c.freeText(0)
		if err != nil {
			return err
		}
		filed, err := c.node.Accounts.Appeal(c.ctx, c.Actor, db.RunID(run), text.whole)
		if err != nil {
			return err
		}
		return c.say("Your appeal against %s is with the moderators. `appeals` shows their answer.",
			wording.AppealedSanction(filed))
	})
	cmd.Flags().Int64Var(&run, "run", 0, "appeal against the hiding of this run")
	return cmd
}

func appeals(c call) error {
	mine, err := c.node.Accounts.MyAppeals(c.ctx, c.Actor)
	if err != nil {
		return err
	}
	const header = "AT (zone)\tAGAINST\tOUTCOME\tANSWER"
	return list(c, "appeals", mine, "You have made no appeal.", header, func(a db.Appeal) row {
		outcome := "waiting"
		if !a.InForce {
			outcome = "lifted"
		} else if a.Answer != "" {
			outcome = "stands"
		}
		return row{a.At, wording.AppealedSanction(a), outcome, orDash(a.Answer)}
	})
}
