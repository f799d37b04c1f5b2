package e2e

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"arcade.example/snake/engine"
)

// mostTicksLost is the three seconds that a crash may cost. It is in ticks, of which a busy machine plays fewer.
const mostTicksLost = int(3 * time.Second / wrapTick)

// ARCADE_TEST_KILLS=100 makes it thorough.
func TestKill9LosesNoRun(t *testing.T) {
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		folder := t.TempDir()
		killAgainAndAgain(t, folder, "")
		database := must(sql.Open("sqlite", filepath.Join(folder, "data", "arcade.db")))
		defer database.Close()
		var verdict string
		ok(t, database.QueryRow(`PRAGMA integrity_check`).Scan(&verdict))
		if verdict != "ok" {
			t.Errorf("the integrity check says %q", verdict)
		}
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		killAgainAndAgain(t, t.TempDir(), urlOf(startPostgres(t).home))
	})
}

// killAgainAndAgain has some players finish run after run, and others play one run on.
func killAgainAndAgain(t *testing.T, folder, url string) {
	told, random := newLedger(), rand.New(rand.NewPCG(1, 1))
	d, resumed, mostLost := startDaemon(t, folder, "--db", url), 0, 0
	for round := range setting("ARCADE_TEST_KILLS", 3) {
		var underWay sync.WaitGroup
		cruisers := make([]*cruiser, 4)
		for i := range cruisers {
			cruisers[i] = startCruiser(d, fmt.Sprint("cruiser", round, "-", i), &underWay)
		}
		// The kill comes just after a run ends, when its transaction is most likely open.
		var armed atomic.Bool
		server, delay := d.Process, time.Duration(random.Int64N(int64(4*ms)))
		for i := range 12 {
			name := fmt.Sprint("player", i)
			told.keepPlaying(d.user(name), name, func() {
				if armed.Swap(false) {
					time.AfterFunc(delay, func() { _ = server.Kill() })
				}
			})
		}
		underWay.Wait()
		armed.Store(true)
		told.players.Wait()
		_ = d.Wait() // it was killed

		d = startDaemon(t, folder, "--db", url)
		for _, c := range cruisers {
			resumed, mostLost = resumed+1, max(mostLost, c.resume(d))
		}
	}
	told.check(t, map[string]string{"ARCADE_DATA": filepath.Join(folder, "data"), "ARCADE_DB": url})
	if mostLost > mostTicksLost || told.count() == 0 {
		t.Fail()
	}
	t.Logf("%d runs were reported as saved, and %d resumed from at most %v before",
		told.count(), resumed, time.Duration(mostLost)*wrapTick)
}

// cruiser scores, and then goes straight on in wrap until its server dies.
type cruiser struct {
	name string
	// ticks counts the moves that it has seen since it scored. It is read once stopped is closed.
	ticks   int
	stopped chan struct{}
}

// startCruiser is under way once it has played more than a crash may cost, or a busy machine has looked like a stall.
func startCruiser(d *daemon, name string, underWay *sync.WaitGroup) *cruiser {
	c, u := &cruiser{name: name, stopped: make(chan struct{})}, d.user(name)
	screen := u.attach(u.connect(), plainTerminal, "play wrap")
	underWay.Add(1)
	go func() {
		defer close(c.stopped)
		ready := sync.OnceFunc(underWay.Done)
		defer ready()
		screen.scoreOnce()
		for last, scoredAt := screen.view().head, time.Now(); !screen.over(); screen.wait(100 * ms) {
			if head := screen.view().head; head != last && head.X >= 0 {
				last = head
				c.ticks++
			}
			paused := strings.Contains(screen.text(), "PAUSED") && time.Since(scoredAt) > 5*time.Second
			if c.ticks > mostTicksLost+5 || paused {
				ready()
			}
		}
	}()
	return c
}

// resume returns how many ticks its run has lost.
func (c *cruiser) resume(d *daemon) (lost int) {
	<-c.stopped
	u := d.user(c.name)
	run := u.latestRun()
	replay := must(engine.NewReplay(run.Record))
	for replay.Game().Score() == 0 && !replay.Done() {
		replay.Step()
	}
	kept := run.LastTick - replay.Game().Tick()
	for _, rescue := range run.Evidence.Rescues {
		kept += rescue.TakenBack
	}
	u.attach(u.connect(), plainTerminal, "resume").shows("PAUSED").send("x" + ctrlC)
	return c.ticks - kept
}
