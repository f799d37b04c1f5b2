package service

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Finding is one line of a run's or a player's file, for a moderator to read.
type Finding struct {
	Kind, Text string
	// Grave marks what speaks against the run or the player.
	Grave bool
}

// Findings lists what bears on a verdict, the gravest first.
func (f RunFile) Findings() []Finding {
	var all []Finding
	if f.Problem != "" {
		all = append(all, Finding{"Problem", f.Problem, true})
	}
	for _, flag := range f.Flags {
		all = append(all, Finding{"Flag", flag, true})
	}
	for _, report := range f.ReportList {
		all = append(all, Finding{"Report", report.Reporter + ": " + report.Reason, true})
	}
	for _, line := range f.Replay.Evidence.Summary() {
		all = append(all, Finding{Kind: "Timing", Text: line})
	}
	return append(all, f.History.record()...)
}

// Findings lists who a player is and what they have done.
func (f PlayerFile) Findings() []Finding {
	var all []Finding
	for _, key := range f.Keys {
		all = append(all, Finding{Kind: "Key", Text: string(key.Fingerprint)})
	}
	for _, seen := range f.Addresses[:min(len(f.Addresses), 3)] {
		all = append(all, Finding{Kind: "Address", Text: seen.Address + " on " + seen.At.Format(time.DateOnly)})
	}
	return append(all, f.record()...)
}

func (f PlayerFile) record() []Finding {
	var all []Finding
	if status := f.Sanctions.String(); status != "" {
		all = append(all, Finding{"Status", status, true})
	}
	all = append(all, Finding{Kind: "History", Text: fmt.Sprintf("runs: %d, hidden: %d", f.RunCount, f.Hidden)})
	if len(f.Runs) > 0 {
		scores := convert(f.Runs, func(r ReviewedRun) string { return strconv.Itoa(r.Score) })
		all = append(all, Finding{Kind: "Scores", Text: strings.Join(scores, " ")})
	}
	for _, entry := range f.Log {
		all = append(all, Finding{Kind: "Log", Text: strings.TrimSuffix(entry.String()+": "+entry.Reason, ": ")})
	}
	return all
}
