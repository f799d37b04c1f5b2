package cli

import (
	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/db"
)

func (t *tree) admin() *cobra.Command {
	admin := t.command("admin", "Moderate. With `ssh -t` and no command, open the console", 0, 0, func(c call) error {
		if _, err := c.node.Access.RequireModerator(c.ctx, c.Actor); err != nil {
			return err
		}
		if !t.Terminal {
			return c.cmd.Help()
		}
		return c.open(Screens.Console)
	})
	if !t.remote {
		admin.Short = "Moderate, as the operator"
		admin.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	commands := t.adminListings()
	for _, a := range action.All() {
		if !a.NoGeneratedCommand {
			commands = append(commands, t.actionCommand(a))
		}
	}
	commands = append(commands, t.undo(), t.sweep(), t.set(), t.stats(), t.openContest(), t.editContest(), t.callFinal(),
		withJSON(t.command("export PLAYER", action.Named(db.ActionExport).Help, 1, 1, exportOf)))
	addByTask(admin, adminTasks, commands)
	return admin
}
