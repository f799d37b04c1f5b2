package cli

import (
	"fmt"
	"strings"
	"testing"

	"arcade.example/snake/arcade/internal/service/moderation"
	"arcade.example/snake/engine"
)

func TestStatsOfACrowdInManyModesFitThePage(t *testing.T) {
	var modes []engine.Mode
	counts := moderation.RunCounts{Runs: 9_000_000, Modes: map[engine.Mode]int{}}
	for i := range 20 {
		modes = append(modes, engine.Mode(fmt.Sprint("mode-", 10+i)))
		counts.Modes[modes[i]] = 450_000
	}
	text := statsText(moderation.Stats{RunCounts: counts, Days: []moderation.DayStats{
		{Players: 999_999, New: 999_998, Returning: 1, RunCounts: counts}, {Players: 1, New: 1},
	}}, modes)
	for line := range strings.SplitSeq(text, "\n") {
		if len(line) > 80 {
			t.Errorf("too wide: %s", line)
		}
	}
	for _, mode := range modes {
		if title := strings.ToUpper(string(mode)); strings.Count(text, title) != 1 {
			t.Errorf("want one column of %s:\n%s", title, text)
		}
	}
	if !strings.Contains(text, " +++++++++++# ") || !strings.Contains(text, "0  + ") {
		t.Errorf("a lone player has no mark:\n%s", text)
	}
}
