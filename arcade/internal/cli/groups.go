package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

func (t *tree) groupCommands() []*cobra.Command {
	const help = "Make, join or leave a group, or show its table"
	group := t.command("group", help, 0, 0, func(c call) error { return c.cmd.Help() })
	group.AddCommand(
		withJSON(t.command("new NAME", "Make a group, and print the code that joins it", 1, 1, newGroup)),
		withJSON(t.command("join CODE", "Join a group", 1, unlimited, joinGroup)),
		t.command("leave NAME", "Leave a group", 1, 1, leaveGroup),
		t.showGroup(),
		withJSON(t.command("code NAME", "Give your group a new code, and end the old one", 1, 1, renewGroupCode)),
		withJSON(t.command("remove NAME PLAYER", "Take someone out of your group, and renew its code", 2, 2, removeMember)),
	)
	return []*cobra.Command{group, withJSON(t.command("groups", "List your groups", 0, 0, myGroups))}
}

func newGroup(c call) error {
	group, err := c.node.Groups.Create(c.ctx, c.Actor, c.args[0])
	if err != nil {
		return err
	}
	return c.printCode("You have made "+group.Name+".", group)
}

func renewGroupCode(c call) error {
	group, err := c.node.Groups.RenewCode(c.ctx, c.Actor, c.args[0])
	if err != nil {
		return err
	}
	return c.printCode("The old code no longer works.", group)
}

func removeMember(c call) error {
	group, err := c.node.Groups.Remove(c.ctx, c.Actor, c.args[0], c.args[1])
	if err != nil {
		return err
	}
	return c.printCode(fmt.Sprintf("%s is out of %s, and the old code no longer works.", c.args[1], group.Name), group)
}

func (c call) printCode(news string, group db.Group) error {
	if c.wantsJSON() {
		return c.printJSON(struct {
			Group string       `json:"group"`
			Code  db.GroupCode `json:"code"`
		}{group.Name, group.Code})
	}
	return c.say("%s Friends join under Groups in the menu, or with:\n\n  group join %s", news, group.Code)
}

func joinGroup(c call) error {
	group, err := c.node.Groups.Join(c.ctx, c.Actor, strings.Join(c.args, " "))
	switch {
	case err != nil:
		return err
	case c.wantsJSON():
		return c.printJSON(group)
	}
	return c.say("You are in %s. The daily maze scores for its table, which `group show %[1]s` prints.", group.Name)
}

func leaveGroup(c call) error {
	group, err := c.node.Groups.Leave(c.ctx, c.Actor, c.args[0])
	if err != nil {
		return err
	}
	return c.say("%s.", wording.LeftGroup(group))
}

func (t *tree) showGroup() *cobra.Command {
	var day db.Day
	cmd := t.command("show NAME", "Show a group's table of this week's daily mazes", 1, 1, func(c call) error {
		table, err := c.node.Groups.Table(c.ctx, c.Actor, c.args[0], day)
		switch {
		case err != nil:
			return err
		case c.wantsJSON():
			return c.printJSON(table)
		}
		if err := c.say("%s, week of %s. %s", table.Name, table.Week, wording.GroupFacts(table.Group)); err != nil {
			return err
		}
		header := "RANK\tPLAYER\tPOINTS\t" + strings.Join(wording.Weekdays(), "\t")
		return c.table(header, rowsOf(table.Rows, func(member db.TableRow) row {
			cells := row{member.Rank, member.Player, member.Points}
			for _, score := range member.Scores {
				cells = append(cells, wording.DayScore(score))
			}
			return cells
		}))
	})
	dateFlag(cmd, &day, "the table of that day's week, as in 2026-12-01")
	return withJSON(cmd)
}

func myGroups(c call) error {
	mine, err := c.node.Groups.Mine(c.ctx, c.Actor)
	if err != nil {
		return err
	}
	const none = "You are in no group. `group new NAME` makes one, and `group join CODE` joins a friend's."
	return list(c, "groups", mine, none, "GROUP\tMEMBERS\tOWNER\tCODE", func(g db.Group) row {
		return row{g.Name, g.Members, orDash(g.Owner), orDash(string(g.Code)), wording.Closure(g)}
	})
}

func (t *tree) adminGroups() *cobra.Command {
	var (
		page   db.GroupFilter
		player string
	)
	cmd := t.command("groups", "List groups, newest first", 0, 0, func(c call) error {
		groups, err := c.node.Moderation.Groups(c.ctx, c.Actor, player, page)
		if err != nil {
			return err
		}
		return list(c, "groups", groups, "No groups match.", "ID\tGROUP\tMEMBERS\tOWNER", func(g db.Group) row {
			return row{g.ID, g.Name, g.Members, orDash(g.Owner), wording.Closure(g)}
		})
	})
	cmd.Flags().StringVar(&player, "player", "", "only this player's")
	return paged(cmd, &page.Limit, (*int64)(&page.Before))
}
