package sshd

import (
	"crypto/ed25519"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"arcade.example/snake/arcade/internal/keyfile"
	"arcade.example/snake/arcade/internal/metrics"
)

func TestANodeThatIsBehindTellsNewcomersThatItIsFull(t *testing.T) {
	n := startNode(t, func(s *Server) { s.overloadLimiter = rate.NewLimiter(0, 2) })
	key := must(gossh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))))
	line := string(gossh.MarshalAuthorizedKey(key.PublicKey()))
	n.Node.SetAdmins(t.Context(), must(keyfile.Parse(line, time.Now(), keyfile.Rules{CheckKey: CheckKey})).Grants)
	wants := func(when string, auth gossh.AuthMethod, want string) {
		t.Helper()
		if got := n.run(auth, "whoami"); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", when, got, want)
		}
	}
	// Ticks that are counted as of a time to come do not fade while the test runs.
	later := time.Now().Add(time.Hour)
	for range 2000 {
		n.Metrics.ObserveTick(later, time.Second)
	}
	n.Metrics.ObserveTick(later.Add(time.Second), 0)
	n.Metrics.ObserveTick(time.Time{}, time.Second) // so that nobody waits an hour for calm
	wants("with few players", asGuest, "guest")

	n.gate.mu.Lock()
	n.gate.sessions += minOverloadSessions
	n.gate.mu.Unlock()
	wants("with a handshake to spare", asGuest, "arcade: the arcade is full")
	wants("for an admin", gossh.PublicKeys(key), "admin")
	wants("with none to spare", asGuest, `ssh: disconnect, reason 12: "the arcade is full`)

	n.Metrics.ObserveTick(later.Add(time.Minute), 0)
	wants("once it has caught up", asGuest, "guest")
}

// waitTimes sends newcomers into the handshake queue all at once, and returns how long each waited, shortest first.
func waitTimes(t *testing.T, m *metrics.Metrics, newcomers int) []time.Duration {
	var all sync.WaitGroup
	queue := newHandshakeQueue(&m.Pace)
	waited := make([]time.Duration, newcomers)
	start := time.Now()
	for i := range waited {
		all.Go(func() {
			queue.wait(t.Context())
			waited[i] = time.Since(start)
		})
	}
	all.Wait()
	slices.Sort(waited)
	return waited
}

func TestNewcomersGiveWayToGamesButAreNeverKeptOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := metrics.New()
		tickLate := func(players int) {
			for range players {
				m.ObserveTick(time.Now(), time.Second)
			}
		}
		stumbleFor := func(length time.Duration) {
			tickLate(2000)
			go func() {
				for range length / (10 * time.Millisecond) {
					time.Sleep(10 * time.Millisecond)
					tickLate(20)
				}
			}()
		}
		tickLate(10) // so few that newcomers cannot be the cause
		aSecondsWorth := handshakeBurst + handshakesPerCore*runtime.GOMAXPROCS(0)
		if waited := waitTimes(t, m, aSecondsWorth); waited[0] != 0 ||
			waited[aSecondsWorth-1].Round(10*time.Millisecond) != time.Second {
			t.Errorf("on a calm node they waited from %v to %v, want 0 to 1s", waited[0], waited[aSecondsWorth-1])
		}
		stumbleFor(300 * time.Millisecond)
		if waited := waitTimes(t, m, 3); waited[0] != 320*time.Millisecond || waited[2] != waited[0] {
			t.Errorf("through a hiccup they waited %v, want 320ms", waited)
		}
		stumbleFor(10 * time.Second)
		if waited := waitTimes(t, m, 3); waited[0] != maxHandshakeWait || waited[2] > maxHandshakeWait+time.Second/10 {
			t.Errorf("with no calm they waited %v, want %v", waited, maxHandshakeWait)
		}
		time.Sleep(10 * time.Second)
	})
}
