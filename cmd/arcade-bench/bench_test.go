package main

import (
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func TestLatenessIsCountedFromASteadySchedule(t *testing.T) {
	const ms = time.Millisecond
	start := time.Unix(1, 0)
	p := &player{measuring: new(atomic.Bool), due: start}
	p.measuring.Store(true)
	// On time, late, later, a stray write, on time, a stall and a new schedule, a stall and the old one.
	for _, at := range []int{0, 105, 220, 225, 300, 700, 800, 960, 1000, 1100} {
		p.recordFrame(10, 100*ms, start.Add(time.Duration(at)*ms))
	}
	want := []time.Duration{0, 5 * ms, 20 * ms, 0, 300 * ms, 0, 60 * ms, 0, 0}
	if !slices.Equal(p.lateness, want) || p.bytes != 100 {
		t.Errorf("lateness %v and %d bytes, want %v and 100", p.lateness, p.bytes, want)
	}
}

func TestItIsBoundedAndStaysOnLoopback(t *testing.T) {
	for line, want := range map[string]string{
		"--players 1 --address example.invalid:22": "loopback", "--players 99999": "15000", "--duration 24h": "10m",
		"--players 1 --scenario chess": "choose from", "--players 1 --scenario versus": "only wrap", "--runs 0": "from 1 to",
		"--players 1 --scenario openssh --ssh false": "needs OpenSSH 9.5", "--scenario menu": "needs --players",
	} {
		cmd := newCommand()
		cmd.SetArgs(strings.Fields(line))
		cmd.SetErr(io.Discard)
		if err := cmd.Execute(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func TestEachFigureHasItsOwnMedian(t *testing.T) {
	got := medians([]result{{cpu: 9, memory: 1, refused: 5}, {cpu: 1, memory: 2}, {cpu: 4, memory: 7, refused: 6}})
	if want := (result{cpu: 4, memory: 2, refused: 5}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
