package cli

import (
	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/plaintext"
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

// queue opens with groups and appeals, unless it is filtered. JSON also keeps a flood's runs, for scripts.
func (t *tree) queue() *cobra.Command {
	const help = "List what waits for a verdict: floods, held players, appeals, matches and runs"
	return t.runListing("queue", help, db.RunFilter{Queued: true}, func(c call, q service.RunQuery) error {
		whole := q.PlayerName == "" && q.ContestName == "" && q.Mode == "" && q.MinScore == 0
		matters := service.Matters{Floods: []service.Group{}, Held: []service.Group{}, Appeals: []db.Appeal{},
			Matches: []service.ReportedMatch{}}
		q.Ungrouped = whole && !c.wantsJSON()
		runs, err := c.svc.Runs(c.ctx, t.Actor, q)
		if err == nil && whole && q.Before == 0 {
			matters, err = c.svc.Matters(c.ctx, t.Actor)
		}
		if err != nil {
			return err
		} else if c.wantsJSON() {
			return c.printJSON(struct {
				Runs []service.ReviewedRun `json:"runs"`
				service.Matters
			}{runs, matters})
		}
		items := wording.Items(matters)
		for _, item := range items {
			if err := c.printItem(item); err != nil {
				return err
			}
		}
		if len(items) > 0 && len(runs) == 0 {
			return nil
		}
		return list(c, "runs", runs, "The queue is empty.", runsHeader, runRow)
	})
}

func (c call) printItem(item wording.Item) error {
	lines := []string{item.Headline, "  " + item.Detail}
	for _, step := range item.Steps {
		lines = append(lines, "  "+step)
	}
	for _, line := range append(lines, "") {
		if err := c.say("%s", plaintext.Clean(line)); err != nil {
			return err
		}
	}
	return nil
}
