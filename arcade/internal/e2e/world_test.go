package e2e

import (
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	"arcade.example/snake/arcade/internal/ui/theme"
)

// dieInWorld steers at whatever is near until that kills the snake.
func (t *terminal) dieInWorld() *terminal {
	t.Helper()
	turn := 0
	return t.until("a death", time.Hour, func() bool {
		turn++
		t.send([]string{up, right, down, left}[turn%4])
		pass(75 * ms)
		return strings.Contains(t.text(), "GAME OVER")
	})
}

// growInWorld sweeps the field until the snake has a length, however many lives that takes.
func (t *terminal) growInWorld(length int) *terminal {
	t.Helper()
	turn := 0
	return t.until("a meal", time.Hour, func() bool {
		if t.number("Length") >= length && !strings.Contains(t.text(), "GAME OVER") {
			return true
		}
		turn++
		t.send(enter + map[bool]string{true: down, false: right}[turn%30 == 0])
		pass(75 * ms)
		return false
	})
}

func TestTheWorldFromJoiningToADeathAndBack(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, guest := s.player("ann"), s.guest()
		guest.run("world --json").wants(0, `{"people":0,"bots":0,"top":[]}`)
		screen := ann.open("").choose("World").shows("Length ", "Rank ", "@@", "[]", "bot-", "1 online")
		guest.open("world").shows("2 online")
		guest.run("world --json").wants(0, `"people":2`, `"bot":true`)
		guest.run("world").wants(0, "People: 2")

		screen.growInWorld(7).dieInWorld().shows("Enter play again")
		longest := decode[struct{ Longest int }](guest.run("profile ann --json")).Longest
		if longest < 7 {
			s.Errorf("the profile has %d", longest)
		}
		screen.press(enter).shows("Space boost", "@@").lacks("GAME OVER").press("q").shows("Playing as")
		ann.run("export").wants(0, `"longest":`)
	})
}

func TestABoostCostsLength(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.guest().open("world")
		// It pays two, but may eat in the same ticks.
		for lives := 1; screen.press(" ", "").number("Length") != 3; lives++ {
			screen.dieInWorld().press(enter).shows("Space boost")
			if lives == 10 {
				s.Fatalf("no boost was paid for:\n%s", screen.text())
			}
		}
	})
}

func TestAnyoneInTheWorldCanBeWatchedAndSanctionsReachIt(t *testing.T) {
	withSite(t, "--idle-timeout 1m", func(s *site) {
		root, fan := s.admin(), s.guest()
		rude, kicked, idle := s.player("Rudeword").open("world"), s.player("bob").open("world"), s.guest().open("world")
		watcher := fan.open("watch rudeword").shows("Rudeword", "Length", "@@")
		fan.run("watch --json").wants(0, `"player":"bob","mode":"world"`)
		root.run("admin online").wants(0, "world")
		root.run("admin restrict Rudeword --for forever rude").wants(0)
		watcher.shows("The player left the world")
		pass(2 * time.Second)
		for range 40 {
			pass(250 * ms)
			rude.send(enter)
			if strings.Contains(kicked.text()+fan.run("world").out, "Rude") {
				s.Fatal("a name that is off the boards is shown")
			}
		}
		root.run("admin kick bob enough").wants(0)
		kicked.ends(time.Second, 1, "kicked")
		pass(40 * time.Second)
		rude.send(enter)
		idle.ends(time.Minute, 1, "idle")
		s.signals <- syscall.SIGTERM
		rude.ends(time.Second, 1, "shutting down")
	})
}

func TestAStalledClientDelaysNobodyInTheWorld(t *testing.T) {
	withSite(t, "", func(s *site) {
		stalled := s.guest().onTrain()
		stalled.open("world")
		screen := s.guest().open("world")
		stalled.freeze()
		_, before := screen.traffic()
		pass(1500 * ms) // while its snake is new, and cannot die
		if _, after := screen.traffic(); after-before < 14 {
			s.Errorf("%d frames in 15 ticks", after-before)
		}
	})
}

func TestTheWorldFitsEveryWindowAndLook(t *testing.T) {
	withSite(t, "", func(s *site) {
		for size, head := range map[[2]int]int{{26, 14}: 1, {40, 20}: 1, {80, 24}: 2, {200, 55}: 8, {250, 90}: 18} {
			screen := s.guest().openOn(terminalOptions{term: "vt100", width: size[0], height: size[1]}, "world").shows("Rank")
			if got := strings.Count(screen.text(), "@"); got != head {
				s.Errorf("at %v the head has %d characters:\n%s", size, got, screen.text())
			}
			screen.press(ctrlC)
		}
		for i := range theme.All() {
			u := s.player(fmt.Sprint("player", "abcde"[i:i+1]))
			u.open("").choose("Settings").press(strings.Repeat(right, i), ctrlC)
			for _, look := range []terminalOptions{trueColour, leastTerminal, asciiPane} {
				screen := u.openOn(look, "world").shows("Length")
				pass(time.Second)
				screen.wantReadable().wantCommonGlyphs(look.environment["LANG"] != "")
				screen.press(ctrlC)
			}
		}
	})
}

func TestSpectatorsOffCoversTheWorld(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.player("shy").open("").choose("Settings").choose("Spectators").press("q").choose("World").shows("Length")
		s.player("bold").open("world").shows("Length")
		s.guest().open("watch shy").ends(time.Second, 1, "choose from bold")
		s.guest().open("").shows("2 players: bold").lacks("shy")
	})
}
