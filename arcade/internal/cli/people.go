package cli

import (
	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/wording"
)

func (t *tree) who() *cobra.Command {
	return withJSON(t.command("who", "List who is online, and what they are doing", 0, 0, func(c call) error {
		mates, _ := c.node.Groups.Mates(c.ctx, c.Actor) // If the database fails, nobody comes first.
		everyone := c.node.Roster.Crowd()
		crowd := everyone.SeenBy(presence.Viewer{Mates: mates}, everyone.Size())
		switch {
		case c.wantsJSON():
			return c.printJSON(crowd)
		case crowd.Size() == 0 && len(crowd.Bots) == 0:
			return c.say("Nobody is online just now.")
		}
		rows := rowsOf(crowd.PeopleAndBots(), func(person presence.Person) row {
			if person.Groupmate {
				return row{person.Player, wording.Doing(person), "in your groups"}
			}
			return row{person.Player, wording.Doing(person)}
		})
		if counted := wording.OnlyCounted(crowd); counted != "" {
			rows = append(rows, row{counted})
		}
		return c.table("PLAYER\tDOING", rows)
	}))
}

func (t *tree) challenge() *cobra.Command {
	const help = "Ask someone who is online to a match, or a bot such as ann/greedy"
	return t.command("challenge NAME", help, 1, 1, func(c call) error {
		mates, _ := c.node.Groups.Mates(c.ctx, c.Actor) // If the database fails, the actor has a stranger's rights.
		return c.openErrand(presence.Errand{Goal: presence.ToChallenge, Name: c.args[0], Mates: mates})
	})
}
