package main

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	probes           = 2
	connectingAtOnce = 8
	// rushGap brings 2,000 players in ten seconds.
	rushGap = 5 * time.Millisecond
)

// crowd is the players of one load who got in. Its probes are extra clients, which time key presses in the menu.
type crowd struct {
	mu              sync.Mutex
	players, probes []*player
	refused         int
	// worst is the greatest lateness of a frame while players were connecting.
	worst time.Duration
	// longestWait is the longest that a player waited for a first screen.
	longestWait time.Duration
}

// connectCrowd connects the probes and the players, and sets them all going.
func (b *bench) connectCrowd(ctx context.Context, address string, l load, measuring *atomic.Bool) (*crowd, error) {
	c := &crowd{}
	join := func(s *scenario, i int) (p *player, err error) {
		if s == openSSH {
			p, err = b.connectOpenSSH(ctx, address, s.command(i), measuring)
		} else {
			p, err = connect(ctx, address, s.command(i), colourTerminal, measuring)
		}
		if err != nil {
			return nil, err
		}
		go p.watch(s.tick)
		return p, nil
	}
	for i := range probes {
		p, err := join(menu, i)
		if err != nil {
			return nil, err
		}
		c.probes = append(c.probes, p)
		go p.probe(ctx)
	}
	group, failed := errgroup.WithContext(ctx)
	var gap time.Duration
	if l.scenario == rush {
		gap = rushGap
		// A garbage collection in this process would show as the server's lateness.
		previous := debug.SetGCPercent(-1)
		defer debug.SetGCPercent(previous)
	} else {
		group.SetLimit(connectingAtOnce)
	}
	began := time.Now()
	for i := 0; i < l.players && failed.Err() == nil; i++ {
		time.Sleep(time.Until(began.Add(time.Duration(i) * gap)))
		if i%1000 == 0 {
			fmt.Fprintf(b.progress, "%s: connecting, %d so far\n", l, i)
		}
		group.Go(func() error {
			asked := time.Now()
			p, err := join(l.scenario, i)
			if err == nil && l.scenario == rush {
				go p.play(ctx, rush)
			}
			return c.add(p, time.Since(asked), err)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(c.players) == 0 {
		return nil, errors.New("nobody got in")
	}
	for _, p := range c.players {
		p.mu.Lock()
		c.worst = max(c.worst, p.worst)
		p.mu.Unlock()
		if l.scenario != rush && l.scenario.keys != nil {
			go p.play(ctx, l.scenario)
		}
	}
	return c, nil
}

func (c *crowd) add(p *player, waited time.Duration, err error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil && strings.Contains(err.Error(), "is full") {
		c.refused++
		return nil
	}
	if err != nil {
		return err
	}
	c.players = append(c.players, p)
	c.longestWait = max(c.longestWait, waited)
	return nil
}
