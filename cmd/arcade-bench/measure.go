package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	probes           = 2
	connectingAtOnce = 8
	// warmUp covers the last player's start and a match's countdown.
	warmUp = 4 * time.Second
)

type bench struct {
	options
	scratch  string
	progress io.Writer
}

// result is per player and, where it is a rate, per second.
type result struct {
	cpu                      time.Duration
	memory, bytes, wireBytes float64
	delivered                float64 // the share of ticks that arrived as frames
	lateness, keyToScreen    time.Duration
	dropped                  int
	// inView is how many other snakes a player in the world sees.
	inView float64
	// web is what the browsers got, if there were any.
	web string
}

func (b *bench) measure(ctx context.Context, l load) (result, error) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	s, err := b.start(ctx, l.server)
	if err != nil {
		return result{}, err
	}
	defer s.stop()
	var (
		measuring atomic.Bool
		used      [3]usage // empty, then at the start and the end of measuring
		problems  [5]error
	)
	if l.scenario == pages {
		if err := b.fillBoards(ctx, s.address, l); err != nil {
			return result{}, err
		}
	}
	used[0], problems[0] = s.usage()
	players, err := b.gather(ctx, s.address, l, &measuring)
	if err != nil {
		return result{}, err
	}
	var scouts scouts
	if l.scenario == world {
		if err := scouts.send(ctx, s.address, &measuring); err != nil {
			return result{}, err
		}
	}
	var web webTally
	if beside[l.scenario] != nil {
		beside[l.scenario].send(ctx, s.web, &measuring, &web)
	}
	// A collection in this process would show as the server's lateness.
	runtime.GC()
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	problems[1] = b.wait(ctx, l, "warming up", warmUp)
	used[1], problems[2] = s.usage()
	measuring.Store(true)
	started := time.Now()
	problems[3] = b.wait(ctx, l, "measuring", b.duration)
	measuring.Store(false)
	elapsed := time.Since(started)
	used[2], problems[4] = s.usage()

	r := summarise(players, l, elapsed)
	r.inView, r.web = scouts.inView(), web.perSecond(elapsed)
	r.cpu = time.Duration(float64(used[2].cpu-used[1].cpu) / elapsed.Seconds() / float64(l.players))
	r.memory = float64(used[2].resident-used[0].resident) / float64(l.players)
	return r, errors.Join(problems[:]...)
}

// gather connects the players and then the probes, and sets them all going.
func (b *bench) gather(ctx context.Context, address string, l load, measuring *atomic.Bool) ([]*player, error) {
	players := make([]*player, l.players+probes)
	group, failed := errgroup.WithContext(ctx)
	group.SetLimit(connectingAtOnce)
	for i := 0; i < len(players) && failed.Err() == nil; i++ {
		s := l.scenario
		if i >= l.players {
			s = menu
		} else if i%1000 == 0 {
			fmt.Fprintf(b.progress, "%s: connecting, %d so far\n", l, i)
		}
		group.Go(func() (err error) {
			if players[i], err = connect(ctx, address, s.command(i), "xterm-256color", measuring); err == nil {
				go players[i].watch(s.tick)
			}
			return err
		})
	}
	if err := errors.Join(group.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	for i, p := range players {
		if i >= l.players {
			go p.probe(ctx)
		} else if l.scenario.keys != nil {
			go p.play(ctx, l.scenario)
		}
	}
	return players, nil
}

func (b *bench) wait(ctx context.Context, l load, doing string, total time.Duration) error {
	const step = 5 * time.Second
	for left := total; left > 0; left -= step {
		fmt.Fprintf(b.progress, "%s: %s, %v to go\n", l, doing, left)
		select {
		case <-time.After(min(left, step)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func summarise(players []*player, l load, elapsed time.Duration) (r result) {
	var sum tally
	for i, p := range players {
		p.mu.Lock()
		if i < l.players {
			sum.frames, sum.bytes, sum.wireBytes = sum.frames+p.frames, sum.bytes+p.bytes, sum.wireBytes+p.wireBytes
			if p.dropped.Load() {
				r.dropped++
			}
		}
		sum.lateness, sum.keyToScreen = append(sum.lateness, p.lateness...), append(sum.keyToScreen, p.keyToScreen...)
		p.mu.Unlock()
	}
	playerSeconds := float64(l.players) * elapsed.Seconds()
	r.bytes, r.wireBytes = float64(sum.bytes)/playerSeconds, float64(sum.wireBytes)/playerSeconds
	r.delivered = float64(sum.frames) * l.scenario.tick.Seconds() / playerSeconds
	r.lateness, r.keyToScreen = p99(sum.lateness), p99(sum.keyToScreen)
	return r
}

func p99(samples []time.Duration) time.Duration {
	if len(samples) == 0 {
		return 0
	}
	slices.Sort(samples)
	return samples[(len(samples)-1)*99/100]
}
