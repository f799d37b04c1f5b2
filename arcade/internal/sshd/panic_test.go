package sshd

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	gossh "golang.org/x/crypto/ssh"
)

// trap panics on any game's first tick.
type trap struct{ prometheus.Histogram }

func (trap) Observe(float64) { panic("boom") }

func TestAPanicEndsOnlyItsOwnSession(t *testing.T) {
	n := startNode(t, func(s *Server) { s.Metrics.TickLateness = trap{} })
	bystander, bystanderKeys, _ := n.open(t, "")
	victim, victimKeys, output := n.open(t, "play turbo")
	must(io.WriteString(victimKeys, "d"))
	exit, _ := errors.AsType[*gossh.ExitError](victim.Wait())
	_, afterRestoring, _ := strings.Cut(output.String(), "\x1b[?1049l")
	if exit == nil || exit.ExitStatus() != 1 || !strings.Contains(afterRestoring, "on our side") {
		t.Errorf("it ended with %v, saying %q", exit, afterRestoring)
	}
	must(io.WriteString(bystanderKeys, "q"))
	if err := bystander.Wait(); err != nil {
		t.Errorf("the bystander ended with %v", err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	n.Drain(stopped)
	if !strings.Contains(n.log.String(), "boom") {
		t.Errorf("the log is %q", n.log)
	}
}
