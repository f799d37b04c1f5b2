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
	defaultStatsDays = 14
	pageWidth        = 80
)

func (t *tree) stats() *cobra.Command {
	var since time.Duration
	cmd := t.command("stats", "Count players and runs, by day and mode", 0, 0, func(c call) error {
		if since == 0 || since > moderation.MaxStatsDays*length.Day {
			return Usage("give --since a length from 1d to %dd", moderation.MaxStatsDays)
		}
		days := int((since + length.Day - 1) / length.Day)
		stats, err := c.node.Moderation.Stats(c.ctx, c.Actor, days)
		if err != nil {
			return err
		}
		if c.wantsJSON() {
			return c.printJSON(stats)
		}
		return c.say("%s", statsText(stats, engine.Modes()))
	})
	LengthFlag(cmd, "since", &since, defaultStatsDays*length.Day,
		fmt.Sprintf("how many days, with today, up to %dd", moderation.MaxStatsDays))
	cmd.Flag("since").DefValue = fmt.Sprint(defaultStatsDays, "d") // The help would otherwise give it in hours.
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
		players = append(players, d.Players)
		newcomers = append(newcomers, d.New)
		returning = append(returning, d.Returning)
		runs = append(runs, d.Runs)
	}
	playerBars := bars(players)
	for i, bar := range playerBars {
		marks := barLength(newcomers[i], slices.Max(players))
		if marks == len(bar) && returning[i] > 0 { // Rounding must not make everyone look new.
			marks--
		}
		playerBars[i] = strings.Repeat("+", marks) + bar[marks:]
	}
	return sideBySide(dayColumn(days), numberColumn("PLAYERS", players), numberColumn("NEW", newcomers),
		numberColumn("RETURNING", returning), textColumn("+ IS NEW", playerBars),
		numberColumn("RUNS", runs), textColumn("", bars(runs)))
}

func modeChart(counts moderation.RunCounts, modes []engine.Mode) string {
	var names []string
	var runs []int
	for _, mode := range modes {
		names = append(names, string(mode))
		runs = append(runs, counts.Modes[mode])
	}
	return sideBySide(textColumn("MODE", names), numberColumn("RUNS", runs), textColumn("", bars(runs)))
}

// modesByDay returns as many tables as it takes for the modes to fit the page.
func modesByDay(days []moderation.DayStats, modes []engine.Mode) (tables []string) {
	table := []column{dayColumn(days)}
	for _, mode := range modes {
		runs := make([]int, len(days))
		for i, d := range days {
			runs[i] = d.Modes[mode]
		}
		next := numberColumn(strings.ToUpper(string(mode)), runs)
		if widthOf(append(table, next)) > pageWidth {
			tables = append(tables, sideBySide(table...))
			table = []column{dayColumn(days)}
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
	return textColumn("DAY", dates)
}
