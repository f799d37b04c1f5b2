package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"arcade.example/snake/engine"
)

func at(x, y int) engine.Point { return engine.Point{X: x, Y: y} }

func (t *terminal) wantHead(want engine.Point) {
	t.Helper()
	if got := t.view().head; got != want {
		t.Fatalf("the head is at %v, want %v:\n%s", got, want, t.text())
	}
}

func TestFromConnectingToTheLeaderboard(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.stranger("ann")
		name := ann.name()
		screen := ann.open("").shows("Playing as " + name).lacks("@@").lacks("jane")
		screen.press(enter).shows("Score 0", "Best 0", "()")
		if s.count("players") != 0 {
			s.Error("connecting stored a player")
		}
		screen.eat(3, nil).shows("GAME OVER", "Score 3", "Hit the wall", "NEW BEST", "Rank #1 of 1", "Saved as run 1")
		screen.press(enter).shows("Score 0", "Best 3").lacks("GAME OVER")
		screen.press("m").choose("Leaderboard").shows(name, "1 player").press("q").choose("My runs").shows("ranked", "wall")
		s.wantTop("", "1 "+name+" 3")
		screen.press("q", "q").ends(time.Second, 0, "saved as run 1")
		ann.open("play").shows("Best 3").eat(1, nil).press("p", "x").shows("with your").lacks("NEW BEST")
	})
}

func TestAGuestPlaysUnranked(t *testing.T) {
	withSite(t, "", func(s *site) {
		guest := s.guest()
		guest.run("whoami --json").wants(0, `{"player":"guest","fingerprint":"","guest":true,"role":"player"}`)
		guest.run("name somebody").wants(1, "ssh-keygen")
		guest.run("runs --json").wants(0, `{"runs":[]}`)
		screen := guest.open("").shows("unranked", "ssh-keygen").press(enter).eat(2, nil).press("p", "x").
			shows("GAME OVER", "ssh-keygen")
		pass(time.Second)
		screen.press("m", enter).shows("Score 0", "Best 2")
		if s.count("runs")+s.count("players") != 0 {
			s.Error("a guest was stored")
		}
	})
}

func TestKeysSteer(t *testing.T) {
	withSite(t, "", func(s *site) {
		for keys, want := range inOrder(map[string]engine.Point{
			"w": at(11, 8), "W": at(11, 8), "\x1bOA": at(11, 8), "j": at(11, 12), "wd": at(12, 9),
			down + left: at(10, 11), left: at(13, 10), strings.Repeat("wasd", 8): at(10, 9),
		}) {
			screen := s.guest().open("play")
			screen.send("d")
			pass(250 * ms)
			screen.send(keys)
			pass(400 * ms)
			screen.wantHead(want)
		}
		screen := s.guest().open("play").press("d", "\x1b")
		pass(130 * ms)
		screen.press("[A")
		pass(100 * ms)
		screen.wantHead(at(11, 9))
	})
}

func TestPausingHidesTheBoardAndNeverEndsTheRun(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		screen := ann.open("play wrap").eat(1, nil)
		for _, key := range []string{"p", "q", "\x1b"} {
			screen.press(key).shows("PAUSED").lacks("@@").lacks("()").press("q", "q", "a")
			pass(time.Minute)
			head := screen.press("p").shows("Get ready: 3").view().head
			screen.shows("Get ready: 1").wantHead(head)
			pass(600 * ms)
		}
		screen.press(ctrlC).ends(time.Second, 0, "saved as run 1")
		record := decode[struct{ Pauses []struct{ MS int } }](ann.run("replay 1 --json"))
		if len(record.Pauses) != 3 || record.Pauses[0].MS < 60_000 {
			s.Errorf("the pauses are %v", record.Pauses)
		}
	})
}

func TestEveryWayOutSavesOnce(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		for _, way := range []struct {
			end   string
			leave func(*terminal)
		}{
			{"quit", func(t *terminal) { t.press(ctrlC).ends(time.Second, 0, "saved") }},
			{"disconnect", func(t *terminal) { _ = t.client.Close() }},
			{"disconnect", func(t *terminal) { _ = t.session.Close() }},
			{"wall", func(t *terminal) { t.shows("GAME OVER").press(enter + enter + ctrlC) }},
			{"wall", func(t *terminal) { _ = t.shows("GAME OVER").client.Close() }},
		} {
			before := s.count("runs")
			way.leave(ann.open("play").eat(1, nil))
			pass(time.Second)
			if runs := runsIn(ann.run("runs --json")); len(runs) != before+1 || runs[0].End != way.end {
				s.Errorf("want one more run that ends in %s: %+v", way.end, runs)
			}
		}
		ann.open("play").press("w", ctrlC).ends(time.Second, 0, "")
		s.local("admin verify").wants(0, "checked: 5")
	})
}

func TestTheResultOutlastsLateKeys(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.guest().open("play").press("w").shows("GAME OVER")
		screen.press("wasd"+up+left+" q", "m")
		pass(5 * time.Second)
		screen.press("wasd").shows("GAME OVER").press("q").shows("Leaderboard")
	})
}

func TestOnlyChangesAreSent(t *testing.T) {
	withSite(t, "", func(s *site) {
		menu := s.guest().openOn(colourTerminal, "")
		pass(3 * time.Second)
		before, _ := menu.traffic()
		pass(time.Minute)
		if after, _ := menu.traffic(); after != before {
			s.Error("an idle menu sent something")
		}
		screen := s.guest().openOn(colourTerminal, "play wrap").cruise()
		pass(time.Second)
		before, writesBefore := screen.traffic()
		pass(10 * time.Second)
		after, writes := screen.traffic()
		if sent := after[len(before):]; writes-writesBefore != 100 || len(sent) > 6000 || strings.Contains(sent, "\x1b[2J") {
			s.Errorf("100 ticks took %d writes and %d bytes", writes-writesBefore, len(sent))
		}
	})
}

func TestFillingTheBoardWins(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes some 40,000 ticks")
	}
	withSite(t, "", func(s *site) {
		screen, heading := s.player("ann").open("play turbo"), engine.Straight
		for head := at(10, 10); !screen.over(); head = head.Toward(heading) {
			next := engine.Down
			switch {
			case head.X == 0 && head.Y > 0:
				next = engine.Up
			case head.Y%2 == 0 && head.X < engine.Side-1:
				next = engine.Right
			case head.Y%2 == 1 && (head.X > 1 || head.Y == engine.Side-1):
				next = engine.Left
			}
			if next != heading {
				heading = next
				screen.send(arrows[next])
			}
			if !screen.awaitHead(head.Toward(heading)) {
				break
			}
		}
		screen.shows("YOU WIN", "Score 397", "Saved as run 1")
		queue := runsIn(s.admin().run("admin queue --json"))
		if queue[0].End != "win" || !strings.Contains(fmt.Sprint(queue[0].Flags), "same loop of 400 cells") {
			s.Errorf("got %+v", queue)
		}
	})
}

// awaitHead waits for the plain head to reach a cell, and gives up when the screen goes still.
func (t *terminal) awaitHead(p engine.Point) bool {
	for {
		t.mu.Lock()
		arrived := t.emulator.CellAt(20+2*p.X, 2+p.Y).Content == "@"
		t.mu.Unlock()
		if arrived {
			return true
		}
		select {
		case <-t.painted:
		case <-time.After(time.Second):
			return false
		}
	}
}

func TestNames(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.player("viper")
		ann := s.stranger("ann")
		for name, why := range map[string]string{
			"Viper": "taken", "vip\u0435r2": `\u0435`, "ADMIN": "reserved", "guest-12": "reserved",
			"-- --help": "starts with a letter",
			"a\x1b[2Jb": `\x1b`, "ab": "3 to 16", strings.Repeat("a", 17): "3 to 16", "9lives": "starts with a letter",
		} {
			if o := ann.run("name %s", name).wants(1, why); strings.Contains(o.errors, "\x1b") {
				s.Errorf("an escape came back: %q", o.errors)
			}
		}
		screen := ann.open("").choose("Profile").press("n", "--help", enter).shows("starts with a letter")
		screen.press("\x15Ann_9x\x7f", enter).shows("PROFILE  Ann_9").press("q").shows("Playing as Ann_9")
		ann.run("whoami").wants(0, "Ann_9", ann.fingerprint())
	})
}

func TestAGeneratedNameIsStableAndPrivate(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		nameOn := func(data string) string {
			s := serve(t, data, "")
			defer s.stop()
			return s.stranger("ann").name()
		}
		data := t.TempDir()
		if first, again, elsewhere := nameOn(data), nameOn(data), nameOn(t.TempDir()); first != again || first == elsewhere {
			t.Errorf("%s, then %s, and on another arcade %s", first, again, elsewhere)
		}
	})
}

func TestBoardsByPeriodAndMode(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.player("ann").score("classic", 3)
		s.stop()
		pass(5 * 24 * time.Hour) // into the next week
		s = serve(s.T, s.data, "")
		bob, cat := s.player("bob"), s.player("cat")
		watcher := cat.open("").choose("Leaderboard")
		bob.score("classic", 2)
		watcher.shows("bob")
		cat.score("classic", 2)
		cat.score("turbo", 1)
		s.wantTop("", "1 ann 3, 2 bob 2, 2 cat 2")
		s.wantTop("--period WEEK", "1 bob 2, 1 cat 2")
		s.wantTop("--mode Turbo --period day", "1 cat 1")
		cat.run("top --limit 1").wants(0, "ann", "2     cat")
		cat.run("top --mode daily --json").wants(0, `{"mode":"daily","period":"day","entries":[]`)
		cat.run("top --mode chess").wants(2, "classic, turbo, wrap, daily")
		cat.run("play chess").wants(2, "classic, turbo, wrap, daily")
		cat.run("top --limit 0").wants(2, "1 to 1000")
		cat.open("").shows("LATEST RECORDS", "turbo").choose("Profile").shows("2 runs", "#2 of 3", "RECENT SCORES")
	})
}

func TestCommandsWithoutATerminal(t *testing.T) {
	withSite(t, "", func(s *site) {
		guest := s.guest()
		guest.run("").wants(0, "whoami", "ssh -t")
		guest.run("play").wants(2, "ssh -t")
		guest.run("tpo").wants(2, `"tpo"`, "top")
		guest.run("top --fast").wants(2, "--fast")
		guest.run("__complete t").wants(2, "unknown command")
		for _, local := range []string{"serve", "backup x", "top --data /"} {
			guest.run("%s", local).wants(2, "unknown")
		}
	})
}
