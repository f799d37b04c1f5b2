package main

import (
	"context"
	"errors"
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
	var scouts scouts
	if l.scenario == world {
		if err := scouts.send(ctx, s.address, &measuring); err != nil {
			return result{}, err
		}
	}
	crowd, err := b.gather(ctx, s.address, l, &measuring)
	if err != nil {
		return result{}, err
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

	r := crowd.summarise(l.scenario, elapsed)
	r.inView, r.web = scouts.inView(), web.perSecond(elapsed)
	r.cpu = time.Duration(float64(used[2].cpu-used[1].cpu) / elapsed.Seconds() / float64(len(crowd.players)))
	r.memory = float64(used[2].resident-used[0].resident) / float64(len(crowd.players))
	return r, errors.Join(problems[:]...)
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
