package db

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"arcade.example/snake/engine"
)

// hold begins a concurrent write, and keeps it open after its work until commit is called.
func hold(t *testing.T, d *DB, work func(txn) error) (commit func()) {
	worked, release, done := make(chan struct{}), make(chan struct{}), make(chan error)
	go func() {
		done <- d.writeConcurrently(t.Context(), func(tx txn) error {
			err := work(tx)
			close(worked)
			<-release
			return err
		})
	}()
	<-worked
	return func() {
		close(release)
		ok(t, <-done)
	}
}

// awaitWaiters returns once so many writers wait to run alone.
func awaitWaiters(t *testing.T, d *DB, want int) {
	got := 0
	for limit := time.Now().Add(5 * time.Second); got != want && time.Now().Before(limit); {
		ok(t, d.readRow(t.Context(), []any{&got},
			`SELECT COUNT(*) FROM pg_locks WHERE relation = 'arcade'::regclass AND NOT granted`))
	}
	if got != want {
		t.Errorf("%d writers wait their turn, want %d", got, want)
	}
}

func TestASaveWaitsOnlyForItsOwnPlayerOrAFirstPlace(t *testing.T) {
	options := postgresOptions(t)
	d, other := open(t, options), open(t, options)
	for name, score := range map[string]int{"ann": 50, "bob": 1, "cat": 1} {
		save(t, d, name, score)
	}
	cut := newRun("bob", 9, noon)
	cut.Cut = CutKept
	commit := hold(t, d, func(tx txn) error { _, err := tx.saveRun(cut); return err })

	if saved := save(t, other, "cat", 5); saved.Best.Rank != 2 || saved.Players != 3 {
		t.Errorf("meanwhile, a best was saved as %+v", saved)
	}
	ok(t, other.SaveLongest(t.Context(), keyOf("dan"), 7))
	poll := must(other.Poll(t.Context(), ""))
	var waiting sync.WaitGroup
	for i, run := range []NewRun{newRun("bob", 7, noon), newRun("cat", 51, noon)} {
		run.Address = "192.0.2.2"
		waiting.Go(func() { must(other.SaveRuns(t.Context(), []NewRun{run})) })
		awaitWaiters(t, d, i+1)
	}

	commit()
	waiting.Wait()
	wantBoard(t, other, "1 cat 51, 2 ann 50, 3 bob 9")
	// The write began before that poll, but other nodes must still hear of it.
	if news := must(other.LeasesSince(t.Context(), poll.Revision)).Leases; len(news) != 1 || news[0].Token != cut.Token {
		t.Errorf("the news of leases is %+v", news)
	}
}

func TestABatchCountsItsOwnRunsInTheirRanks(t *testing.T) {
	withBoth(t, func(t *testing.T, d *DB) {
		save(t, d, "ann", 50)
		before, _, err := d.VersionAndEntry(t.Context(), HomeBoard(engine.Classic, 0), "")
		ok(t, err)
		var got []string
		for _, saved := range must(d.SaveRuns(t.Context(), []NewRun{newRun("bob", 9, noon), newRun("cat", 3, noon),
			newRun("bob", 20, noon), newRun("dan", 9, noon), newRun("cat", 2, noon)})) {
			got = append(got, fmt.Sprint(saved.Best.Rank, " of ", saved.Players))
		}
		if want := []string{"2 of 2", "3 of 3", "2 of 3", "3 of 4", "4 of 4"}; !slices.Equal(got, want) {
			t.Errorf("they were told %q, want %q", got, want)
		}
		if after := must(d.Ranking(t.Context(), HomeBoard(engine.Classic, 0), 1)); after.Version == before {
			t.Error("the board's version is the same")
		}
	})
}

func TestRanksMatchARecountAfterNodesSaveAtOnce(t *testing.T) {
	const nodes, batches, players = 4, 25, 120
	options := postgresOptions(t)
	d := open(t, options)
	var (
		group  sync.WaitGroup
		mu     sync.Mutex
		runs   []*modelRun
		firsts []*modelRun
	)
	for node := range nodes {
		own, random := open(t, options), rand.New(rand.NewPCG(1, uint64(node)))
		group.Go(func() {
			for n := range batches {
				batch := make([]NewRun, 1+random.IntN(8))
				for i := range batch {
					player := random.IntN(players/nodes)*nodes + node
					if random.IntN(20) == 0 { // a player who has a window on each node
						player = 0
					}
					batch[i] = newRun(fmt.Sprint("p", player), 1+random.IntN(20+n/2), noon.AddDate(0, 0, random.IntN(2)))
					batch[i].Address = fmt.Sprint("192.0.2.", node)
				}
				for i, saved := range must(own.SaveRuns(t.Context(), batch)) {
					mu.Lock()
					runs = append(runs, &modelRun{NewRun: batch[i], id: saved.Run})
					if saved.TookFirst {
						firsts = append(firsts, runs[len(runs)-1])
					}
					mu.Unlock()
				}
			}
		})
	}
	banned := map[string]bool{}
	for i := range 12 { // a moderator is at work meanwhile
		name := fmt.Sprint("p", i%5)
		banned[name] = !banned[name]
		action := map[bool]Action{true: ActionBan, false: ActionUnban}[banned[name]]
		player := must(d.Enrol(t.Context(), keyOf(name))).ID
		must(d.Moderate(t.Context(), Act{At: noon, Action: action, Player: player, Reason: "x"}))
	}
	group.Wait()

	for _, board := range []Board{{engine.Classic, PeriodAll.Around(0)}, {engine.Classic, PeriodWeek.Around(DayOf(noon))},
		{engine.Classic, PeriodDay.Around(DayOf(noon))}, {engine.Classic, PeriodDay.Around(DayOf(noon) + 1)}} {
		want, got := modelBoard(runs, banned, board), must(d.Ranking(t.Context(), board, players))
		if !slices.Equal(got.Entries, want) || got.Players != len(want) {
			t.Fatalf("%v: got %s of %d, want %s", board, describe(got.Entries), got.Players, describe(want))
		}
		for _, entry := range want {
			if rank := got.RankOf(entry.Score); rank != entry.Rank {
				t.Errorf("%v: the counts put %s at %d, want %d", board, entry.Player, rank, entry.Rank)
			}
		}
	}
	// Those who were ever banned may have left a first place free to be taken again.
	firsts = slices.DeleteFunc(firsts, func(r *modelRun) bool { _, ever := banned[r.Player.Names[0]]; return ever })
	slices.SortFunc(firsts, func(a, b *modelRun) int { return int(a.id - b.id) })
	for i := 1; i < len(firsts); i++ {
		if firsts[i].Score <= firsts[i-1].Score {
			t.Errorf("%d took first place from %d", firsts[i].Score, firsts[i-1].Score)
		}
	}
}

func TestAKeyThatIsStoredTwiceAtOnceHasOnePlayer(t *testing.T) {
	options := postgresOptions(t)
	d, other := open(t, options), open(t, options)
	save(t, d, "ann", 50)
	bob := keyOf("bob")
	saveMeanwhile := sync.OnceFunc(func() { save(t, other, "bob", 5) })
	bob.Fits = func(string) bool { saveMeanwhile(); return true } // after the key is looked up, and before it is stored
	ok(t, d.SaveLongest(t.Context(), bob, 7))
	if players := must(d.Players(t.Context(), PlayerFilter{})); len(players) != 2 || players[0].Longest != 7 {
		t.Errorf("the players are %+v", players)
	}
}
