package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/arcade/internal/service/moderation"
	"arcade.example/snake/db"
)

// sweep reads its flags anywhere in the line, so that a moderator can confirm by repeating it with --yes at the end.
func (t *tree) sweep() *cobra.Command {
	var (
		sweep     moderation.Sweep
		since     singleLength
		lasts     sanctionTerm
		confirmed bool
	)
	const form = "sweep --address CIDR [--since 2h] [--held] --for 7d|forever [--block] [--yes] REASON"
	cmd := t.command(form, action.Named(db.ActionSweep).Help, 0, unlimited, func(c call) (err error) {
		unescaped := c.args
		if dash := c.cmd.ArgsLenAtDash(); dash >= 0 {
			unescaped = c.args[:dash]
		}
		if sweep.Range == "" || confirmed && len(c.args) == 0 {
			return missingArgument(form)
		}
		if err := c.refuseFlagAmong(unescaped); err != nil {
			return err
		}
		if sweep.Until, err = lasts.end(); err != nil {
			return err
		}
		sweep.Since = since.ago()
		sweep.Reason = strings.Join(c.args, " ")
		if confirmed {
			return c.carryOutSweep(sweep)
		}
		return c.planSweep(sweep)
	})
	addressFlags(cmd, &sweep.Range, &since, &sweep.Held)
	termFlag(cmd, &lasts)
	cmd.Flags().BoolVar(&sweep.Block, "block", false, "block the range too")
	cmd.Flags().BoolVar(&confirmed, "yes", false, "do it, rather than list who it would take")
	return withJSON(cmd)
}

func addressFlags(cmd *cobra.Command, address *string, since *singleLength, held *bool) {
	cmd.Flags().BoolVar(held, "held", false, "only those who wait to be admitted")
	cmd.Flags().StringVar(address, "address", "", "only those who played from this address or `range`")
	cmd.Flags().Var(since, "since", "only those who were first stored within this time, as in 2h")
}

func (c call) planSweep(sweep moderation.Sweep) error {
	plan, err := c.node.Moderation.PlanSweep(c.ctx, c.Actor, sweep)
	switch {
	case err != nil:
		return err
	case c.wantsJSON():
		return c.printJSON(plan)
	case len(plan.Players) == 0:
		return c.say("Nobody from %s would be restricted.%s", plan.Range, spared(plan))
	}
	if err := c.table(playersHeader, rowsOf(plan.Players, playerRow)); err != nil {
		return err
	}
	also := ""
	if sweep.Block {
		also = ", and the range blocked"
		if access.IsWideRange(sweep.Range) {
			also += ", which is wide and may keep out many people"
		}
	}
	return c.say("\nPlayers from %s who would be restricted%s: %d.%s\nNothing is changed yet. To go ahead, add --yes.",
		plan.Range, also, len(plan.Players), spared(plan))
}

func (c call) carryOutSweep(sweep moderation.Sweep) error {
	plan, done, err := c.node.Moderation.Sweep(c.ctx, c.Actor, sweep)
	if err != nil {
		return err
	}
	if c.wantsJSON() {
		return c.printJSON(struct {
			moderation.SweepPlan
			Entry db.LogID `json:"entry"`
		}{plan, done[0].ID})
	}
	if len(plan.Spared) > 0 {
		if err := c.say("%s", strings.TrimSpace(spared(plan))); err != nil {
			return err
		}
	}
	return c.printReceipts(done, nil)
}

func spared(plan moderation.SweepPlan) string {
	if len(plan.Spared) == 0 {
		return ""
	}
	return " Spared, as they moderate: " + strings.Join(plan.Spared, ", ") + "."
}
