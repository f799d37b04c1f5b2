package main

import (
	"context"
	"strings"
	"sync/atomic"

	"github.com/charmbracelet/x/vt"
)

// observers play in the world in the plain look, and count the other snakes on their screens.
type observers struct{ snakes, looks atomic.Int64 }

func (s *observers) start(ctx context.Context, address string, measuring *atomic.Bool) error {
	const count = 8
	for range count {
		p, err := connect(ctx, address, world.command(0), "vt100", measuring)
		if err != nil {
			return err
		}
		go p.play(ctx, world)
		go s.look(p)
	}
	return nil
}

// countSnakes may count too few: rivals share six letters, so one whose head is out of view may be missed.
func countSnakes(screen string) (snakes int) {
	for _, letter := range "abcdef" {
		cell := strings.Repeat(string(letter), 2)
		if heads := strings.Count(screen, strings.ToUpper(cell)); heads > 0 {
			snakes += heads
		} else if strings.Count(screen, cell) > 2 { // a name may hold a double letter too
			snakes++
		}
	}
	return snakes
}

func (s *observers) look(p *player) {
	const framesPerLook = 5
	screen := vt.NewEmulator(80, 24)
	buffer := make([]byte, 4096)
	for frame := 0; ; frame++ {
		n, err := p.screen.Read(buffer)
		if err != nil {
			return
		}
		_, _ = screen.Write(buffer[:n])
		if frame%framesPerLook != 0 || !p.measuring.Load() {
			continue
		}
		if text := screen.String(); !strings.Contains(text, "GAME OVER") { // that card would hide some snakes
			s.snakes.Add(int64(countSnakes(text)))
			s.looks.Add(1)
		}
	}
}

func (s *observers) inView() float64 {
	return float64(s.snakes.Load()) / float64(max(1, s.looks.Load()))
}
