package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/service/moderation"
	"arcade.example/snake/db"
)

func (t *tree) final() *cobra.Command {
	return t.command("final", "Take your seat in a contest's final", 0, 0, func(c call) error {
		me, err := c.node.Access.Self(c.ctx, c.Actor)
		if err != nil {
			return err
		}
		if err := c.node.Roster.CheckFinalSeat(me.ID); err != nil {
			return err
		}
		return c.openErrand(presence.Errand{Goal: presence.ToFinal})
	})
}

func (t *tree) callFinal() *cobra.Command {
	return t.command("final CONTEST", action.Named(db.ActionFinal).Help, 1, 1, func(c call) error {
		order := moderation.Order{Action: db.ActionFinal, Target: c.args[0]}
		if err := c.printReceipts(c.node.Moderation.Moderate(c.ctx, c.Actor, order)); err != nil {
			return err
		}
		finalists, err := c.node.Contests.Finalists(c.ctx, order.Target)
		if err != nil {
			return err
		}
		online, err := c.node.Moderation.Online(c.ctx, c.Actor)
		if err != nil {
			return err
		}
		rows := rowsOf(finalists, func(e db.Entry) row {
			if slices.ContainsFunc(online, func(v moderation.Visitor) bool { return v.Player == e.Player }) {
				return row{e.Rank, e.Player, "now"}
			}
			return row{e.Rank, e.Player, "when they connect"}
		})
		if err := c.table("\nRANK\tFINALIST\tINVITED", rows); err != nil {
			return err
		}
		return c.say("\nIt starts when all are seated. To start it with two or more: admin start-final %s", order.Target)
	})
}
