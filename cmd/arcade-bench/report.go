package main

import (
	"fmt"
	"io"
	"text/tabwriter"
	"time"
)

var targetLoads = []load{
	{stock, wrap, 80}, {floor, wrap, 80}, {arcade, wrap, 80},
	{arcade, wrap, 200}, {arcade, wrap, 600}, {arcade, versus, 600},
	{floor, wrap, 2000}, {arcade, wrap, 2000}, {arcade, menu, 2000},
	{floor, wrap, 2500}, {arcade, wrap, 2500}, {floor, openSSH, 300}, {arcade, openSSH, 300},
	{floor, rush, 2000}, {arcade, rush, 2000},
	{arcade, world, 200}, {floor, wrap, 1500}, {arcade, world, 1500},
	{arcade, pages, 500}, {arcade, streams, 500}, {arcade, bots, 500},
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func printResults(w io.Writer, loads []load, results map[load]result) {
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprint(out, "server\tscenario\tplayers\t")
	fmt.Fprint(out, "CPU ms/s\tKB\twrites/s\tB/s\twire B/s\t")
	fmt.Fprintln(out, "frames\tp99 late ms\tp99 key ms\tdropped\t")
	for _, l := range loads {
		r := results[l]
		fmt.Fprintf(out, "%s\t%s\t%d\t", l.server, l.scenario.name, l.players)
		fmt.Fprintf(out, "%.3f\t%.0f\t%.1f\t%.0f\t", milliseconds(r.cpu), r.memory/1000, r.writes, r.bytes)
		if l.scenario == openSSH {
			fmt.Fprint(out, "-\t")
		} else {
			fmt.Fprintf(out, "%.0f\t", r.wireBytes)
		}
		fmt.Fprintf(out, "%.2f%%\t%.1f\t%.1f\t%d\t\n",
			100*r.delivered, milliseconds(r.lateness), milliseconds(r.keyToScreen), r.dropped)
	}
	_ = out.Flush() // there is nowhere else to report it
	for _, l := range loads {
		r := results[l]
		if r.refused > 0 {
			fmt.Fprintf(w, "%s: %d were told that it is full\n", l, r.refused)
		}
		switch {
		case l.scenario == rush:
			fmt.Fprintf(w, "%s: the longest wait was %.1f s, and the latest frame %.0f ms late as they came, %.0f in all\n",
				l, r.longestWait.Seconds(), milliseconds(r.worst), milliseconds(r.worstEver))
		case l.scenario == world:
			fmt.Fprintf(w, "%s: %.1f other snakes in view\n", l, r.inView)
		case l.scenario == bots:
			fmt.Fprintf(w, "%s: %s\n", l, r.bots)
		case webLoads[l.scenario] != nil:
			fmt.Fprintf(w, "%s: %s\n", l, r.web)
		}
	}
}

func printTargets(w io.Writer, results map[load]result) {
	playing := func(server serverKind, players int) result { return results[load{server, wrap, players}] }
	ratio := func(a, b result) float64 { return float64(a.cpu) / float64(b.cpu) }
	few := playing(arcade, 80)
	many := playing(arcade, 2000)
	most := playing(arcade, 2500)
	realClients := results[load{arcade, openSSH, 300}]
	fighting := results[load{arcade, versus, 600}]
	rushing := results[load{arcade, rush, 2000}]
	crowd := results[load{arcade, world, 1500}]
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, "\ntarget\tat most\tmeasured")
	for _, t := range []struct {
		name        string
		most, value float64
	}{
		{"80 players: CPU over the floor's", 1.6, ratio(few, playing(floor, 80))},
		{"80 players: B/s each", 600, few.bytes},
		{"2,000 players: CPU over the floor's", 1.6, ratio(many, playing(floor, 2000))},
		{"2,000 players: CPU over stock's at 80", 0.05, ratio(many, playing(stock, 80))},
		{"2,000 players: KB each", 200, many.memory / 1000},
		{"2,000 players: p99 lateness past the floor's, ms", 20, milliseconds(many.lateness - playing(floor, 2000).lateness)},
		{"2,500 players: CPU over the floor's", 1.35, ratio(most, playing(floor, 2500))},
		{"2,500 players: KB each", 135, most.memory / 1000},
		{"2,500 players: p99 lateness past the floor's, ms", 20, milliseconds(most.lateness - playing(floor, 2500).lateness)},
		{"300 of OpenSSH: CPU over the floor's", 1, ratio(realClients, results[load{floor, openSSH, 300}])},
		{"300 of OpenSSH: writes a second each", 16, realClients.writes},
		{"2,000 in ten seconds: the latest frame as they come, ms", 50, milliseconds(rushing.worst)},
		{"2,000 in ten seconds: the latest frame in all, ms", 50, milliseconds(rushing.worstEver)},
		{"2,000 in ten seconds: told that it is full", 0, float64(rushing.refused)},
		{"2,000 in the menu: % of a core", 10, results[load{arcade, menu, 2000}].cpu.Seconds() * 2000 * 100},
		{"CPU at 2,000 over CPU at 200", 1, ratio(many, playing(arcade, 200))},
		{"100 rooms of six: CPU over solo's", 2, ratio(fighting, playing(arcade, 600))},
		{"100 rooms of six: B/s each", 2000, fighting.bytes},
		{"1,500 in the world: CPU over the floor's", 3, ratio(crowd, playing(floor, 1500))},
		{"1,500 in the world: B/s each", 8000, crowd.bytes},
		{"1,500 in the world: % of frames lost", 1, 100 * max(0, 1-crowd.delivered)},
		{"The world: CPU at 1,500 over CPU at 200", 1, ratio(crowd, results[load{arcade, world, 200}])},
		{"500 beside 100 bots: % of frames lost", 0.1, 100 * max(0, 1-results[load{arcade, bots, 500}].delivered)},
	} {
		verdict := "MISSED"
		if t.value <= t.most {
			verdict = "met"
		}
		fmt.Fprintf(out, "%s\t%g\t%.4g\t%s\n", t.name, t.most, t.value, verdict)
	}
	_ = out.Flush()
}
