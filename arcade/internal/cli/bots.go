package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/service/bots"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

const botHelp = `Connect a program of yours, and have it play versus on the bots' ladder until you stop it.

For a Battlesnake server on your port 8000:

  ssh -R 8000:localhost:8000 HOST bot NAME

Without -R, each of Battlesnake's requests is a line of JSON on standard output, with a "type" of start, move or end.
Answer each move with a line such as {"move":"up"}. Standard error tells you what happens.`

func (t *tree) bot() *cobra.Command {
	cmd := t.command("bot NAME", "Connect a program of yours, to play other programs", 1, 1, func(c call) error {
		if c.Terminal || c.DumbTerminal { // A terminal would take Ctrl-C from the author, and pass it on as a move.
			return Usage("a bot has no use for a terminal: connect without -t, or with -T")
		}
		return c.RunBot(c.args[0])
	})
	cmd.Long = botHelp
	return cmd
}

func (t *tree) bots() *cobra.Command {
	cmd := withJSON(t.command("bots", "List your bots", 0, 0, listBots))
	cmd.AddCommand(t.command("remove NAME", "Give a bot up for good, with its rating", 1, 1, removeBot))
	return cmd
}

func listBots(c call) error {
	mine, err := c.node.Bots.Mine(c.ctx, c.Actor)
	if err != nil {
		return err
	}
	return list(c, "bots", mine, "You have no bot yet. `help bot` says how to connect one.", "BOT\tSTATE\tTODAY\tRATING",
		func(b bots.Bot) row {
			rating := "-"
			if b.Rating.Matches > 0 {
				rating = wording.Rating(b.Rating)
			}
			return row{b.Player, botState(b), fmt.Sprint(b.Today, " of ", db.BotMatchesPerDay), rating}
		})
}

func botState(b bots.Bot) string {
	switch {
	case !b.Connected:
		return "not connected"
	case b.Resting:
		return "resting"
	}
	return "connected"
}

func removeBot(c call) error {
	removed, err := c.node.Bots.Remove(c.ctx, c.Actor, c.args[0])
	if err != nil {
		return err
	}
	return c.say("%s is removed. Its matches still count for its opponents.", removed.Name)
}
