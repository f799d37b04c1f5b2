package main

import (
	"context"
	"regexp"
	"strings"
	"sync/atomic"

	"github.com/charmbracelet/x/vt"
)

// scouts play in the world in the plain look, and count the other snakes' heads on their screens.
type scouts struct{ heads, looks atomic.Int64 }

func (s *scouts) send(ctx context.Context, address string, measuring *atomic.Bool) error {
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

var otherHead = regexp.MustCompile(`AA|BB|CC|DD|EE|FF`)

func (s *scouts) look(p *player) {
	const framesPerLook = 5
	screen, buffer := vt.NewEmulator(80, 24), make([]byte, 4096)
	for frame := 0; ; frame++ {
		n, err := p.screen.Read(buffer)
		if err != nil {
			return
		}
		if _, _ = screen.Write(buffer[:n]); frame%framesPerLook != 0 || !p.measuring.Load() {
			continue
		}
		if text := screen.String(); !strings.Contains(text, "GAME OVER") { // whose card hides some
			s.heads.Add(int64(len(otherHead.FindAllString(text, -1))))
			s.looks.Add(1)
		}
	}
}

func (s *scouts) inView() float64 { return float64(s.heads.Load()) / float64(max(1, s.looks.Load())) }
