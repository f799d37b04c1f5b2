package e2e

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"
)

func TestTheDailyMaze(t *testing.T) {
	withSite(t, "--advertise arcade.example:2222 --idle-timeout 0", func(s *site) {
		ann, bob := s.player("ann"), s.player("bob")
		board := func(u *user) string { return fmt.Sprint(u.open("play daily").shows("Score 0").view()) }
		today, elsewhere := board(ann), serve(s.T, s.TempDir(), "")
		if board(bob) != today || board(elsewhere.guest()) == today {
			s.Error("the maze differs between players, or follows from the date alone")
		}
		elsewhere.stop()
		ann.score("daily", 3)

		chaser := bob.open("play daily").shows("Record 3", "ghost on")
		chaser.press(up).shows("oo")
		chaser.press("g").shows("ghost off").lacks("oo").press(ctrlC)

		s.stop()
		pass(time.Until(opening.Add(12*time.Hour - 5*time.Second)))
		s = serve(s.T, s.data, "--advertise arcade.example:2222")
		waiting, late := s.stranger("bob").open("play daily"), s.stranger("ann").open("play daily")
		late.eat(6, nil).press("p", "x").
			shows("Snake #357: 6 apples, rank 1 of 1, 2 tries, streak 1", "Streak: 1 day")
		s.wantTop("--mode daily", "")
		s.wantTop("--mode daily --period all", "1 ann 6")
		if fmt.Sprint(waiting.view()) == today {
			s.Error("yesterday's maze is still on offer")
		}
		late.press(enter).shows("Best 0").eat(1, nil).press("p", "x").shows("Snake #358", "Streak: 2 days")
	})
}

func TestSpectators(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob, fan := s.player("ann"), s.player("bob"), s.guest()
		fan.run("watch --json").wants(0, `{"games":[]}`)
		shy := bob.open("").choose("Settings").choose("Spectators").press("q").choose("Wrap").press("d")
		s.player("cat").open("play")
		player := ann.open("play wrap").eat(2, nil).press("p")
		games := decode[struct{ Games []listedRun }](fan.run("watch --json")).Games
		if len(games) != 2 || games[0].Player != "ann" {
			s.Errorf("the list is %+v", games)
		}
		fan.run("watch bob").wants(1, "choose from ann, cat")
		fan.open("").shows("ann              playing wrap", "cat", "and 1 more")

		watcher := fan.open("watch").shows("ann").press(enter).shows("PAUSED", "LIVE").lacks("@@")
		player.press("p").shows("1 watching")
		pass(2*time.Second + 50*ms)
		watcher.wantHead(player.view().head)
		player.press(ctrlC)
		watcher.shows("ann left the board")
		ann.open("play turbo").shows("1 watching")
		watcher.shows("TURBO", "@@")
		shy.lacks("watching")
	})
}

func TestASpectatorFollowsAPlayerIntoAnotherKindOfGame(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		player := ann.open("play wrap")
		watcher := s.guest().open("watch ann").shows("NOT STARTED")
		player.press(ctrlC)
		watcher.shows("ann left the board")
		player = ann.open("world")
		watcher.shows("WORLD", "* ann").lacks("AWAY")
		player.press(ctrlC)
		watcher.shows("ann left the world")
		player = ann.open("versus").press(enter)
		watcher.shows("Round 1", "LIVE", "bot-asp")
		player.press(ctrlC)
		watcher.shows("LAST MATCH")
		ann.open("play turbo")
		watcher.shows("TURBO", "NOT STARTED")
	})
}

func TestACrowdWithOneStalledCostsThePlayerNoFrame(t *testing.T) {
	withSite(t, "--metrics :9222", func(s *site) {
		player := s.player("ann").open("play wrap")
		crowd := map[bool]int{false: 200, true: 10}[testing.Short()]
		watching := fmt.Sprint(crowd, " watching")
		for range crowd - 1 {
			session := must(s.guest().connect().NewSession())
			ok(s, errors.Join(session.RequestPty("vt100", 24, 80, nil), session.Start("watch ANN")))
		}
		stalled := must(s.guest().connect().NewSession())
		keys, _ := must(stalled.StdinPipe()), must(stalled.StdoutPipe())
		ok(s, errors.Join(stalled.RequestPty("xterm-direct", 24, 80, nil), stalled.Start("watch ANN")))
		// Not reading is not enough: a write waits only once redraws have used up the client's 2 MB window.
		for range 1000 {
			_, _ = io.WriteString(keys, "\x0c")
			pass(10 * ms)
		}

		player.cruise().shows(watching)
		_, before := player.traffic()
		pass(2 * time.Second)
		if _, after := player.traffic(); after-before != 20 {
			s.Errorf("%d frames in 20 ticks", after-before)
		}

		// A stuck write is given 20 seconds, so a drop by then shows that it was stuck for all of those ticks.
		player.shows(watching).press("p")
		pass(17 * time.Second)
		outcome{tb: s.T, out: s.get("/metrics")}.wants(0, `{cause="slow_reader"} 1`)
	})
}

func TestSettingsAreKeptForPlayersAndLastAGuestsVisit(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.stranger("ann")
		ann.openOn(colourTerminal, "").choose("Settings").choose("Look").mark("Keys").press(right).
			shows("AZERTY").press(ctrlC)
		screen := ann.openOn(colourTerminal, "play").shows("@@", "ZQSD").press("zq")
		pass(350 * ms)
		screen.wantHead(at(9, 9))
		ann.open("").press("q", "q").shows("Ctrl+C leave").choose("Versus").press("q").shows("Leaderboard")

		guest := s.guest().open("").choose("Settings").mark("Keys").press(right, right).shows("Dvorak")
		guest.press("q").choose("Classic").press("o" + right)
		pass(350 * ms)
		guest.wantHead(at(11, 11))
		if text := s.guest().open("play").text(); !strings.Contains(text, "WASD") || s.count("players") != 1 {
			s.Error("a guest's settings were kept")
		}
	})
}
