package engine

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

type pinnedRun struct {
	Record Record `json:"record"`
	Score  int    `json:"score"`
}

// pinnedRuns reads every file of runs. A released file is never added to, so a new ruleset brings its own.
func pinnedRuns(tb testing.TB) (runs []pinnedRun) {
	tb.Helper()
	paths, _ := filepath.Glob("testdata/rules*.jsonl")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		for line := range bytes.Lines(data) {
			var run pinnedRun
			if err := json.Unmarshal(line, &run); err != nil {
				tb.Fatal(path, err)
			}
			runs = append(runs, run)
		}
	}
	return runs
}

// If this fails, stored runs no longer replay. Mend the code, never the file.
func checkPinnedRuns(t *testing.T) (played map[*ruleset]bool) {
	t.Helper()
	played = map[*ruleset]bool{}
	for _, run := range pinnedRuns(t) {
		if score, err := run.Record.Score(); score != run.Score || err != nil {
			t.Errorf("%+v scores %d, %v; want %d", run.Record.Setup, score, err, run.Score)
		}
		played[run.Record.Mode.rulesAt(run.Record.Rules)] = true
	}
	return played
}

func TestEveryRulesetIsPinnedAndNeverChanges(t *testing.T) {
	played := checkPinnedRuns(t)
	for i, rules := range rulesets {
		if !played[&rulesets[i]] {
			setup := Setup{rules.since, rules.mode, 1}
			g, _ := NewGame(setup)
			line, _ := json.Marshal(pinnedRun{record(g, setup, 1000, greedy), g.Score()})
			t.Errorf("testdata/rules%d-%s.jsonl is missing. It could hold:\n%s", rules.since, rules.mode, line)
		}
	}
}

// A record counts ticks, so the pinned runs say nothing of time.
func TestVersion1KeepsItsPace(t *testing.T) {
	for mode, ms := range map[Mode]int64{Classic: 200, "turbo": 140, "wrap": 100, "daily": 160} {
		if g, _ := NewGame(Setup{1, mode, 1}); g.Interval().Milliseconds() != ms {
			t.Errorf("the first tick of %s takes %v", mode, g.Interval())
		}
	}
}

func FuzzRecord(f *testing.F) {
	for _, run := range pinnedRuns(f) {
		line, _ := json.Marshal(run)
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var run, again pinnedRun
		if json.Unmarshal(data, &run) != nil {
			return
		}
		score, err := run.Record.Score()
		if err != nil {
			return
		}
		encoded, _ := json.Marshal(run)
		if err := json.Unmarshal(encoded, &again); err != nil {
			t.Fatal(err)
		}
		if second, err := again.Record.Score(); second != score || err != nil {
			t.Fatalf("scored %d, then %d, %v", score, second, err)
		}
	})
}
