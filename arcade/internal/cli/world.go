package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/presence"
)

func (t *tree) world() *cobra.Command {
	const help = "Join the shared world. Without `ssh -t`, list its top ten"
	return withJSON(t.command("world", help, 0, 0, func(c call) error {
		if t.Terminal && !c.wantsJSON() {
			return c.openErrand(presence.Errand{Goal: presence.ToWorld})
		}
		standings := c.node.Roster.WorldStandings()
		switch {
		case c.wantsJSON():
			return c.printJSON(standings)
		case standings.People == 0:
			return c.say("Nobody is in the world just now. Joining it needs %s.", t.terminalAdvice())
		}
		header := fmt.Sprintf("People: %d. Bots: %d.\nRANK\tPLAYER\tLENGTH", standings.People, standings.Bots)
		return c.table(header, rowsOf(standings.Top, func(l game.Leader) row { return row{l.Rank, l.Player, l.Length} }))
	}))
}
