package main

import (
	"fmt"
	"time"
)

const up, down, right, left = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"

// scenario is what each player does.
type scenario struct {
	name    string
	command func(player int) string
	// tick is the time between frames, or 0 if none are expected.
	tick time.Duration
	// keys are sent in a loop, one each keyGap.
	keys   []string
	keyGap time.Duration
}

func always(command string) func(int) string { return func(int) string { return command } }

var (
	square = []string{right, down, left, up}

	wrap    = &scenario{"wrap", always("play wrap"), 100 * time.Millisecond, []string{right, down}, time.Second}
	classic = &scenario{"classic", always("play classic"), 200 * time.Millisecond, square, time.Second}
	menu    = &scenario{name: "menu", command: always("")}
	// Driving in small squares keeps all six snakes alive, which is when a frame costs most.
	versus = &scenario{"versus", func(player int) string { return fmt.Sprint("versus room", player/6) },
		120 * time.Millisecond, square, 360 * time.Millisecond}

	// Enter brings a dead snake back, and does nothing to a live one.
	world = &scenario{"world", always("world"), 100 * time.Millisecond,
		[]string{"\r" + right, "\r" + down, "\r" + right, "\r" + up}, time.Second}
	pages   = &scenario{"pages", wrap.command, wrap.tick, wrap.keys, wrap.keyGap}
	streams = &scenario{"streams", wrap.command, wrap.tick, wrap.keys, wrap.keyGap}
	// Only the players are measured, though the server's cost includes the bots beside them.
	bots = &scenario{"bots", wrap.command, wrap.tick, wrap.keys, wrap.keyGap}
	// A rush's players come at a steady rate, as after a restart, and each starts to play at once.
	rush = &scenario{"rush", wrap.command, wrap.tick, wrap.keys, wrap.keyGap}
	// These players are real OpenSSH clients, which send a decoy every 20 ms between keys. All others are Go's client.
	openSSH = &scenario{"openssh", wrap.command, wrap.tick, wrap.keys, wrap.keyGap}
	// webLoads gives the browsers that load the website during a scenario.
	webLoads = map[*scenario]*browsers{pages: {100, "/top/wrap", false}, streams: {500, "/events", true}}

	scenarios = []*scenario{wrap, openSSH, classic, menu, versus, world, pages, streams, bots, rush}
)

const scenarioNames = "wrap, openssh, classic, menu, versus, world, pages, streams, bots, rush"

// load is one measurement to take.
type load struct {
	server   serverKind
	scenario *scenario
	players  int
}

func (l load) String() string {
	return fmt.Sprintf("%s, %d in %s", l.server, l.players, l.scenario.name)
}
