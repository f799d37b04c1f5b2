package cli

import (
	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/refusal"
	"arcade.example/snake/arcade/internal/service/access"
)

func (t *tree) web() *cobra.Command {
	const help = "Print the website's address, or in a closed arcade your own link to it"
	return withJSON(t.command("web", help, 0, 0, printWebsite))
}

func printWebsite(c call) error {
	if c.Website == "" {
		return refusal.New(refusal.NotFound, "this arcade has no website")
	}
	address := c.Website
	if c.node.Access.Closed() {
		pass, err := c.node.Access.IssuePass(c.ctx, c.Actor)
		if err != nil {
			return err
		}
		address += access.PassPath + string(pass)
	}
	if c.wantsJSON() {
		return c.printJSON(map[string]string{"url": address})
	}
	return c.say("%s", address)
}
