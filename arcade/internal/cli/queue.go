package cli

import (
	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/plaintext"
	"arcade.example/snake/arcade/internal/service/moderation"
	"arcade.example/snake/arcade/internal/wording"
	"arcade.example/snake/db"
)

func (t *tree) queue() *cobra.Command {
	const help = "List what waits for a verdict: floods, held players, appeals, matches and runs"
	return t.runListing("queue", help, db.RunFilter{Queued: true}, listQueue)
}

// listQueue prints floods, appeals, matches and held players before the runs, on the first page of an unfiltered queue.
func listQueue(c call, q moderation.RunQuery) error {
	unfiltered := q.PlayerName == "" && q.ContestName == "" && q.Mode == "" && q.MinScore == 0
	// The text shows a flood in place of its runs. JSON keeps those runs too, for scripts.
	q.Ungrouped = unfiltered && !c.wantsJSON()
	runs, err := c.node.Moderation.Runs(c.ctx, c.Actor, q)
	if err != nil {
		return err
	}
	// The lists are empty rather than nil, which JSON would print as null.
	pending := moderation.Pending{Floods: []moderation.Group{}, Held: []moderation.Group{}, Appeals: []db.Appeal{},
		Matches: []moderation.ReportedMatch{}}
	if unfiltered && q.Before == 0 {
		if pending, err = c.node.Moderation.Pending(c.ctx, c.Actor); err != nil {
			return err
		}
	}
	if c.wantsJSON() {
		return c.printJSON(struct {
			Runs []moderation.ReviewedRun `json:"runs"`
			moderation.Pending
		}{runs, pending})
	}
	items := wording.Items(pending)
	for _, item := range items {
		if err := c.printItem(item); err != nil {
			return err
		}
	}
	if len(items) > 0 && len(runs) == 0 {
		return nil
	}
	return list(c, "runs", runs, "The queue is empty.", runsHeader, runRow)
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
