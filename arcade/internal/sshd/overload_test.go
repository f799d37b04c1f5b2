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

	"arcade.example/snake/arcade/internal/keyfile"
	"arcade.example/snake/arcade/internal/metrics"
)

func TestANodeThatStaysBehindIsFullToAllButAdmins(t *testing.T) {
	n := startNode(t, func(s *Server) { s.handshakes.patience = 0 })
	key := must(gossh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))))
	line := string(gossh.MarshalAuthorizedKey(key.PublicKey()))
	n.Node.SetAdmins(t.Context(), must(keyfile.Parse(line, time.Now(), keyfile.Rules{CheckKey: CheckKey})).Grants)
	wants := func(when string, auth gossh.AuthMethod, want string) {
		t.Helper()
		if got := n.run(auth, "whoami"); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", when, got, want)
		}
	}
	// A tick that is counted as of a time to come stays recent while the test runs.
	n.Metrics.ObserveTick(time.Now().Add(time.Hour), time.Second)
	wants("with few players", asGuest, "guest")

	n.gate.mu.Lock()
	n.gate.sessions += minCrowd
	n.gate.mu.Unlock()
	wants("for a guest", asGuest, "arcade: the arcade is full")
	wants("for an admin", gossh.PublicKeys(key), "admin")

	// With ControlMaster, the next try comes over the connection that was turned away.
	shared := must(n.dial(asGuest))
	defer shared.Close()
	n.gate.mu.Lock()
	n.gate.sessions -= minCrowd
	n.gate.mu.Unlock()
	if got, err := must(shared.NewSession()).CombinedOutput("whoami"); err != nil {
		t.Errorf("once there is room: got %q", got)
	}
}

// arrive sends newcomers into the handshake queue all at once. It returns how long each of those that got in waited,
// shortest first.
func arrive(t *testing.T, m *metrics.Metrics, newcomers int) []time.Duration {
	var all sync.WaitGroup
	queue := newHandshakeQueue(&m.Pace, func() int { return minCrowd })
	admitted := make(chan time.Duration, newcomers)
	start := time.Now()
	for range newcomers {
		all.Go(func() {
			newcomer := &connection{queueTimedOut: queue.wait(t.Context())}
			if !queue.turnsAway(newcomer) {
				admitted <- time.Since(start)
			}
		})
	}
	all.Wait()
	var waited []time.Duration
	for range len(admitted) {
		waited = append(waited, <-admitted)
	}
	slices.Sort(waited)
	return waited
}

func TestNewcomersGiveWayToGames(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		// For so long there is a tick every 10 ms, and each is that late.
		lasts, late time.Duration
		want        []time.Duration
	}{
		"on time":         {10 * time.Second, 10 * ms, []time.Duration{0, 0}},
		"a hiccup":        {300 * ms, 50 * ms, []time.Duration{1290 * ms, 1290 * ms}},
		"a long freeze":   {10 * ms, time.Minute, []time.Duration{3 * time.Second, 3 * time.Second}},
		"always too late": {10 * time.Second, 11 * ms, nil},
	} {
		synctest.Test(t, func(t *testing.T) {
			m := metrics.New()
			var games sync.WaitGroup
			games.Go(func() {
				for range c.lasts / (10 * ms) {
					m.ObserveTick(time.Now(), c.late)
					time.Sleep(10 * ms)
				}
			})
			synctest.Wait()
			if waited := arrive(t, m, 2); !slices.Equal(waited, c.want) {
				t.Errorf("%s: those who got in waited %v, want %v", name, waited, c.want)
			}
			games.Wait()
		})
	}
}

func TestAHerdComesInAtASteadyRateAndIsNotTurnedAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		perSecond := handshakesPerCore * runtime.GOMAXPROCS(0)
		herd := 6 * perSecond
		waited := arrive(t, metrics.New(), herd)
		if len(waited) != herd || waited[herd-1] > maxHandshakeWait {
			t.Fatalf("%d of %d got in, the last after %v", len(waited), herd, waited[len(waited)-1])
		}
		if took := waited[handshakeBurst+perSecond-1]; took.Round(10*time.Millisecond) != time.Second {
			t.Errorf("a second's worth took %v", took)
		}
	})
}
