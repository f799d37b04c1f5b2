package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/length"
	"arcade.example/snake/arcade/internal/service/moderation"
	"arcade.example/snake/engine"
)

const (
	usualStatsDays = 14
	pageWidth      = 80
)

func (t *tree) stats() *cobra.Command {
	var since time.Duration
	cmd := t.command("stats", "Count players and runs, by day and mode", 0, 0, func(c call) error {
		if since == 0 || since > moderation.MaxStatsDays*length.Day {
			return Usage("give --since a length from 1d to %dd", moderation.MaxStatsDays)
		}
		stats, err := c.node.Moderation.Stats(c.ctx, c.Actor, int((since+length.Day-1)/length.Day))
		if err != nil {
			return err
		} else if c.wantsJSON() {
			return c.printJSON(stats)
		}
		return c.say("%s", statsText(stats, engine.Modes()))
	})
	LengthFlag(cmd, "since", &since, usualStatsDays*length.Day,
		fmt.Sprintf("how many days, with today, up to %dd", moderation.MaxStatsDays))
	cmd.Flag("since").DefValue = fmt.Sprint(usualStatsDays, "d") // help would give it in hours
	return withJSON(cmd)
}

func statsText(s moderation.Stats, modes []engine.Mode) string {
	totals := fmt.Sprintf("From %s until now, in UTC days\nPlayers: %d (%d new), of %d in all\nRuns: %d",
		s.Days[0].Day.Format(time.DateOnly), s.Players, s.New, s.PlayersInAll, s.Runs)
	parts := []string{totals, dayChart(s.Days), modeChart(s.RunCounts, modes)}
	return strings.Join(append(parts, modesByDay(s.Days, modes)...), "\n\n")
}

func dayChart(days []moderation.DayStats) string {
	var players, newcomers, returning, runs []int
	for _, d := range days {
		players, runs = append(players, d.Players), append(runs, d.Runs)
		newcomers, returning = append(newcomers, d.New), append(returning, d.Returning)
	}
	playerBars, most := bars(players), slices.Max(players)
	for i, bar := range playerBars {
		marks := scaled(newcomers[i], most)
		if marks == len(bar) && returning[i] > 0 { // rounding must not make everyone look new
			marks--
		}
		playerBars[i] = strings.Repeat("+", marks) + bar[marks:]
	}
	return sideBySide(dayColumn(days), numbers("PLAYERS", players), numbers("NEW", newcomers),
		numbers("RETURNING", returning), texts("+ IS NEW", playerBars), numbers("RUNS", runs), texts("", bars(runs)))
}

func modeChart(counts moderation.RunCounts, modes []engine.Mode) string {
	names, runs := make([]string, len(modes)), make([]int, len(modes))
	for i, mode := range modes {
		names[i], runs[i] = string(mode), counts.Modes[mode]
	}
	return sideBySide(texts("MODE", names), numbers("RUNS", runs), texts("", bars(runs)))
}

// modesByDay returns as many tables as it takes for the modes to fit the page.
func modesByDay(days []moderation.DayStats, modes []engine.Mode) (tables []string) {
	table := []column{dayColumn(days)}
	for _, mode := range modes {
		runs := make([]int, len(days))
		for i, d := range days {
			runs[i] = d.Modes[mode]
		}
		next := numbers(strings.ToUpper(string(mode)), runs)
		if widthOf(append(table, next)) > pageWidth {
			tables, table = append(tables, sideBySide(table...)), table[:1]
		}
		table = append(table, next)
	}
	return append(tables, sideBySide(table...))
}

func dayColumn(days []moderation.DayStats) column {
	dates := make([]string, len(days))
	for i, d := range days {
		dates[i] = d.Day.Format("2006-01-02 Mon")
	}
	return texts("DAY", dates)
}
