package session_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"arcade.example/snake/arcade/internal/game"
	"arcade.example/snake/arcade/internal/game/solo"
	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/journal"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/session"
	"arcade.example/snake/arcade/internal/wake"
	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// withNode runs a test against a started node with a real database, on a fake clock.
func withNode(t *testing.T, test func(*testing.T, *node.Node)) {
	synctest.Test(t, func(t *testing.T) {
		folder := t.TempDir()
		database, err := db.Open(t.Context(), db.Options{Path: filepath.Join(folder, "arcade.db"), Create: true})
		ok(t, err)
		defer database.Close()
		itsJournal, err := database.OpenJournal(t.Context(), folder)
		ok(t, err)
		n := node.New(node.Options{
			DB: database, Journal: itsJournal, Log: slog.New(slog.DiscardHandler), Metrics: metrics.New(),
			Seeds: rand.NewPCG(1, 2).Uint64,
		})
		ok(t, n.Start(t.Context()))
		defer func() {
			_, err := n.Stop(t.Context())
			ok(t, err)
		}()
		test(t, n)
	})
}

// silentLine is a client that answers no ping.
type silentLine struct{}

func (silentLine) RoundTrip() time.Duration         { return 0 }
func (silentLine) MeasureRoundTrip(*wake.Waker)     {}
func (silentLine) Line() (time.Duration, solo.Ping) { return 0, solo.Ping{} }
func (silentLine) Ping(*wake.Waker)                 {}

// driver is all that a session needs in place of a terminal: a loop, and an observer.
type driver struct {
	*session.Session
	t     *testing.T
	woken wake.Signal
	news  []string
}

func open(t *testing.T, n *node.Node, name string) *driver {
	t.Helper()
	actor := identity.Actor{Key: db.Fingerprint("SHA256:" + name), Since: time.Now()}
	s, err := session.Open(t.Context(), n, &session.Ticket{Arrival: presence.Arrival{Actor: actor}}, silentLine{})
	ok(t, err)
	d := &driver{Session: s, t: t, woken: wake.New()}
	s.Visitor().Waker.OnWake(d.woken.Send)
	return d
}

func (d *driver) SelfChanged(*identity.Self) {}
func (d *driver) BoardsChanged()             {}
func (d *driver) Announced(text string)      { d.news = append(d.news, text) }
func (d *driver) Closing()                   { d.news = append(d.news, "closing") }

func (d *driver) SaveChanged(save session.Save, status journal.Status) {
	if status.State == journal.Saved {
		d.news = append(d.news, fmt.Sprint("saved ", save.Kind))
	}
}

// until runs the session's loop until something is so, for a minute at most.
func (d *driver) until(done func() bool) {
	d.t.Helper()
	giveUp := time.Now().Add(time.Minute)
	for time.Now().Before(giveUp) {
		d.Visitor().Waker.Rearm()
		due := d.Advance(time.Now(), d)
		if done() {
			return
		}
		select {
		case <-d.woken:
		case <-time.After(time.Until(wake.Earliest(due, giveUp))):
		}
	}
	d.t.Fatalf("it did not happen; the news was %q", d.news)
}

func (d *driver) hears(news string) {
	d.t.Helper()
	d.until(func() bool { return slices.Contains(d.news, news) })
}

// eat steers a run on a board that wraps: right to the apple's column, and then down to it.
func (d *driver) eat() {
	d.t.Helper()
	run := d.Run()
	run.Steer(engine.Right, time.Now())
	d.until(func() bool {
		played := run.Snapshot().Game
		if apple, _ := played.Apple(); apple.X == played.Snake().Head().X {
			run.Steer(engine.Down, time.Now())
		}
		return run.Score() == 1
	})
}

const wrap engine.Mode = "wrap"

func TestARunIsPlayedAndSavedWithNoTerminal(t *testing.T) {
	withNode(t, func(t *testing.T, n *node.Node) {
		ann := open(t, n, "ann")
		defer ann.Close(engine.EndQuit)
		ann.Play(wrap, nil)
		ann.eat()
		ann.Run().Stop(engine.EndQuit, time.Now())
		ann.hears("saved run")
		top, err := n.Boards.Top(t.Context(), ann.Actor, ann.Run().Query(), db.First(1))
		ok(t, err)
		if top.You.Rank != 1 || top.You.Score != 1 {
			t.Errorf("the board has her as %+v", top.You)
		}
	})
}

func TestAClosingServerWaitsForARunUntilItIsPaused(t *testing.T) {
	withNode(t, func(t *testing.T, n *node.Node) {
		ann := open(t, n, "ann")
		defer ann.Close(engine.EndShutdown)
		ann.Play(wrap, nil)
		ann.eat()
		n.Roster.AnnounceClosing()
		ann.hears("closing")
		if ann.Context().Err() != nil {
			t.Fatal("the session ended in mid-run")
		}
		ann.Run().Pause(time.Now())
		ann.until(func() bool { return errors.Is(context.Cause(ann.Context()), session.ErrClosing) })
	})
}

func TestAFetchedRunIsFreeAgainIfItsSessionEndsFirst(t *testing.T) {
	withNode(t, func(t *testing.T, n *node.Node) {
		first := open(t, n, "ann")
		first.Play(wrap, nil)
		first.eat()
		first.KeepRun()
		first.hears("saved run")
		fetched, err := first.Fetcher(first.Offer().Token)(t.Context())
		ok(t, err)
		first.Close(engine.EndDisconnect)
		if first.Resume(fetched) == nil {
			t.Error("a closed session resumed a run")
		}

		time.Sleep(time.Second)
		second := open(t, n, "ann")
		defer second.Close(engine.EndQuit)
		if offer := second.Offer(); offer == nil || offer.Elsewhere || offer.Score != 1 {
			t.Fatalf("she is offered %+v", offer)
		}
	})
}

// headsSeen is a viewer that knows no kind of game. It notes the cell of each head in a source's first few frames.
func headsSeen(ctx context.Context, source game.Source) map[engine.Point]bool {
	defer source.Close()
	ctx, stop := context.WithTimeout(ctx, 5*time.Second)
	defer stop()
	heads := map[engine.Point]bool{}
	for frame := range game.Frames(ctx, source) {
		for _, snake := range frame.Snakes {
			if len(snake.Body) > 0 && snake.Heading != engine.Straight && frame.Board.Contains(snake.Body[0]) {
				heads[snake.Body[0]] = true
			}
		}
	}
	return heads
}

func TestOneViewerFollowsEveryKindOfGame(t *testing.T) {
	withNode(t, func(t *testing.T, n *node.Node) {
		for kind, start := range map[game.Kind]func(*driver){
			game.Solo: func(d *driver) {
				d.Play(wrap, nil)
				d.Run().Steer(engine.Right, time.Now())
			},
			game.Practice: func(d *driver) {
				d.Practise()
				d.Run().Steer(engine.Right, time.Now())
			},
			game.World: func(d *driver) { d.JoinWorld() },
			game.Versus: func(d *driver) {
				member, err := d.JoinMatch(versus.Request{})
				ok(t, err)
				member.Ready()
			},
		} {
			player := open(t, n, string(kind))
			start(player)
			player.Advance(time.Now(), player)
			live, err := n.Roster.LiveGame(identity.Player, player.Self().Name)
			ok(t, err)
			seen := make(chan map[engine.Point]bool, 1)
			go func() {
				seen <- headsSeen(t.Context(), live.Watch(func() identity.Role { return identity.Player }))
				player.woken.Send()
			}()
			player.until(func() bool { return len(seen) > 0 })
			if heads := <-seen; live.Mode.Kind != kind || len(heads) < 5 {
				t.Errorf("%s is listed as %s, and shows heads at %v", kind, live.Mode, heads)
			}
			player.Close(engine.EndQuit)
		}
	})
}

func TestTheSameViewerFollowsAReplay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const ticks = 12
		record := engine.Record{Setup: engine.Setup{Rules: engine.Rules, Mode: wrap}, LastTick: ticks, End: engine.EndQuit}
		recording, err := solo.NewRecording(record)
		ok(t, err)
		if heads := headsSeen(t.Context(), game.Play(recording)); len(heads) != ticks+1 {
			t.Errorf("it shows heads at %v", heads)
		}
	})
}
