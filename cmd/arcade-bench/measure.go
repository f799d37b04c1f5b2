package main

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"
)

// warmUp covers the last player's start and a match's countdown.
const warmUp = 4 * time.Second

type bench struct {
	options
	scratch  string
	progress io.Writer
}

func (b *bench) measure(ctx context.Context, l load) (result, error) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	s, err := b.start(ctx, l.server)
	if err != nil {
		return result{}, err
	}
	defer s.stop()
	if l.scenario == pages {
		if err := b.fillBoards(ctx, s.address, l); err != nil {
			return result{}, err
		}
	}
	idle, err := s.usage()
	if err != nil {
		return result{}, err
	}

	var measuring atomic.Bool
	var observers observers
	if l.scenario == world {
		if err := observers.start(ctx, s.address, &measuring); err != nil {
			return result{}, err
		}
	}
	crowd, err := b.connectCrowd(ctx, s.address, l, &measuring)
	if err != nil {
		return result{}, err
	}
	var web webTally
	if webLoads[l.scenario] != nil {
		webLoads[l.scenario].start(ctx, s.web, &measuring, &web)
	}
	programs := botCrowd{measuring: &measuring}
	if l.scenario == bots {
		if err := programs.start(ctx, s.address); err != nil {
			return result{}, err
		}
	}

	taken, err := b.sample(ctx, l, s, &measuring)
	if err != nil {
		return result{}, err
	}
	players := float64(len(crowd.players))
	r := crowd.summarise(l.scenario, taken.elapsed)
	r.inView = observers.inView()
	r.web = web.perSecond(taken.elapsed)
	r.bots = programs.summary(taken.elapsed)
	r.cpu = time.Duration(float64(taken.after.cpu-taken.before.cpu) / taken.elapsed.Seconds() / players)
	r.writes = float64(taken.after.writes-taken.before.writes) / taken.elapsed.Seconds() / players
	r.memory = float64(taken.after.resident-idle.resident) / players
	return r, nil
}

// sample is the server's usage at each end of the measured time.
type sample struct {
	before, after usage
	elapsed       time.Duration
}

// sample lets the load warm up, and then sets measuring for the length of --duration.
func (b *bench) sample(ctx context.Context, l load, s server, measuring *atomic.Bool) (sample, error) {
	// A garbage collection in this process would show as the server's lateness.
	runtime.GC()
	previous := debug.SetGCPercent(400)
	defer debug.SetGCPercent(previous)

	if err := b.wait(ctx, l, "warming up", warmUp); err != nil {
		return sample{}, err
	}
	before, err := s.usage()
	if err != nil {
		return sample{}, err
	}
	measuring.Store(true)
	started := time.Now()
	if err := b.wait(ctx, l, "measuring", b.duration); err != nil {
		return sample{}, err
	}
	measuring.Store(false)
	elapsed := time.Since(started)
	after, err := s.usage()
	return sample{before, after, elapsed}, err
}

// wait lets time pass, and prints its progress.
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
