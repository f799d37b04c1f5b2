package boards

import (
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"reflect"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/service/access"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// audience is players on the classic board, who view it on one node while another node writes.
type audience struct {
	testing.TB
	players   int
	here      *Service
	elsewhere *db.DB
}

func newAudience(tb testing.TB, players int) audience {
	options := db.Options{Path: filepath.Join(tb.TempDir(), "arcade.db"), Create: true}
	a := audience{TB: tb, players: players}
	open := func() *db.DB {
		database, err := db.Open(tb.Context(), options)
		a.ok(err)
		tb.Cleanup(func() { a.ok(database.Close()) })
		return database
	}
	here := open()
	settle := func(context.Context, identity.Actor) error { return nil }
	a.here = New(here, access.New(access.Options{DB: here}), nil, nil, nil, settle)
	a.elsewhere = open()
	runs := make([]db.NewRun, players)
	for i := range runs {
		runs[i] = a.run(i+1, engine.Classic, 2+i%300/2)
	}
	a.save(runs...)
	return a
}

func (a audience) ok(err error) {
	a.Helper()
	if err != nil {
		a.Fatal(err)
	}
}

// who is the player with that ID.
func (audience) who(id int) db.Identity {
	return db.Identity{Key: db.Fingerprint(fmt.Sprint("key", id)), Names: []string{fmt.Sprint("p", id)}, Now: time.Now()}
}

func (a audience) run(id int, mode engine.Mode, score int) db.NewRun {
	now := time.Now()
	return db.NewRun{Token: db.RunToken(rand.Text()), Player: a.who(id), Mode: mode, Score: score,
		Day: db.DayOf(now), At: now}
}

func (a audience) save(runs ...db.NewRun) {
	_, err := a.elsewhere.SaveRuns(a.Context(), runs)
	a.ok(err)
}

// look has everyone, and one who has never played, ask at once. It returns how often the entries were read.
func (a audience) look(period db.Period, limit int, check func(id int, top Leaderboard)) int64 {
	shared := a.here.rankings.of(db.Board{Mode: engine.Classic, Scope: period.Around(0)})
	before := shared.reads.Load()
	var group sync.WaitGroup
	for id := 1; id <= a.players+1; id++ {
		group.Go(func() {
			query := OfMode{Mode: engine.Classic, Period: period}
			top, err := a.here.Top(a.Context(), identity.Actor{Key: a.who(id).Key}, query, db.First(limit))
			if err != nil {
				a.Error(err)
			}
			check(id, top)
		})
	}
	group.Wait()
	return shared.reads.Load() - before
}

func TestViewersShareOneReadOfABoardAndOnlyIfItChanged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, a := t.Context(), newAudience(t, 110)
		wantReads := func(after string, period db.Period, limit int, want int64) {
			t.Helper()
			board := db.Board{Mode: engine.Classic, Scope: period.Around(db.DayOf(time.Now()))}
			reads := a.look(period, limit, func(id int, got Leaderboard) {
				direct, err := a.elsewhere.Top(ctx, board, limit, db.PlayerID(id))
				shared := db.Standings{Entries: got.Entries, Own: got.You, Players: got.Players}
				if err != nil || !reflect.DeepEqual(shared, direct) {
					t.Errorf("after %s, player %d sees %+v, want %+v (%v)", after, id, got, direct, err)
				}
			})
			if reads != want {
				t.Errorf("after %s, the entries were read %d times, want %d", after, reads, want)
			}
		}
		moderate := func(action db.Action, id int) func() {
			return func() {
				_, err := a.elsewhere.Moderate(ctx, db.Act{At: time.Now(), Action: action, Player: db.PlayerID(id),
					Run: db.RunID(id), Reason: "x", NewName: "polite"})
				a.ok(err)
			}
		}
		for _, step := range []struct {
			name  string
			do    func()
			reads int64
		}{
			{"the start", func() {}, 1},
			{"nothing", func() {}, 0},
			{"a new best", func() { a.save(a.run(1, engine.Classic, 99)) }, 1},
			{"a new best off the page", func() { a.save(a.run(2, engine.Classic, 3)) }, 1},
			{"a poor run", func() { a.save(a.run(3, engine.Classic, 1)) }, 0},
			{"a best in another mode", func() { a.save(a.run(3, "turbo", 99)) }, 0},
			{"an approval", moderate(db.ActionApprove, 100), 0},
			{"a hide", moderate(db.ActionHide, 100), 1},
			{"a ban", moderate(db.ActionBan, 101), 1},
			{"a moderator's rename", moderate(db.ActionRename, 102), 1},
			{"a rename", func() { a.ok(a.elsewhere.Rename(ctx, a.who(103), "other")) }, 1},
			{"a withdrawal", func() { a.ok(a.elsewhere.Withdraw(ctx, 104, 104, time.Now())) }, 1},
			{"an erasure", func() { a.ok(a.elsewhere.Forget(ctx, 105, time.Now())) }, 1},
		} {
			step.do()
			wantReads(step.name, db.PeriodAll, 100, step.reads)
		}
		wantReads("a shorter page", db.PeriodAll, 10, 0)
		wantReads("a longer page", db.PeriodAll, access.MaxListing, 0)
		wantReads("a look at today", db.PeriodDay, 100, 1)
		time.Sleep(24 * time.Hour)
		wantReads("midnight", db.PeriodDay, 100, 1)
	})
}

// BenchmarkViewers times a save, and then 1,000 players who each ask for the board.
func BenchmarkViewers(b *testing.B) {
	a, score := newAudience(b, 1000), 1000
	for _, mode := range []engine.Mode{engine.Classic, "turbo"} {
		b.Run("a best in "+string(mode), func(b *testing.B) {
			var reads int64
			for b.Loop() {
				score++
				a.save(a.run(1, mode, score))
				reads += a.look(db.PeriodAll, 100, func(int, Leaderboard) {})
			}
			b.ReportMetric(float64(reads)/float64(b.N), "reads/op")
		})
	}
}
