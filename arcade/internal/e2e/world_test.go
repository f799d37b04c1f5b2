package e2e

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"arcade.example/snake/arcade/internal/game/world"
	"arcade.example/snake/arcade/internal/ui/theme"
	"arcade.example/snake/engine"
)

// dieInWorld circles until the snake runs into something.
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

// nearestFood returns how many columns and rows lie between the head and the nearest food on the screen.
func (t *terminal) nearestFood() (columns, rows int) {
	var head engine.Point
	var food []engine.Point
	for y, row := range strings.Split(t.text(), "\n") {
		for x := range row {
			switch {
			case strings.HasPrefix(row[x:], "@@"):
				head = at(x, y)
			case strings.HasPrefix(row[x:], "()"):
				food = append(food, at(x, y))
			}
		}
	}
	distance := func(p engine.Point) float64 { return math.Hypot(float64(p.X-head.X)/2, float64(p.Y-head.Y)) }
	nearest := slices.MinFunc(food, func(p, q engine.Point) int { return cmp.Compare(distance(p), distance(q)) })
	return nearest.X - head.X, nearest.Y - head.Y
}

// growInWorld steers at food until the snake has a length.
func (t *terminal) growInWorld(length int) *terminal {
	t.Helper()
	for t.lacks("GAME OVER").number("Length") < length {
		switch columns, rows := t.nearestFood(); {
		case rows < 0:
			t.send(up)
		case rows > 0:
			t.send(down)
		case columns < 0:
			t.send(left)
		default:
			t.send(right)
		}
		pass(world.Interval)
	}
	return t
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
		if longest != 7 {
			s.Errorf("the profile has %d", longest)
		}
		screen.press(enter).shows("Space boost", "@@").lacks("GAME OVER").press("q").shows("Playing as")
		ann.run("export").wants(0, `"longest":`)
	})
}

func TestABoostCostsLength(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.guest().open("world").shows("Length 5")
		if length := screen.press(" ", "").number("Length"); length != 3 {
			s.Errorf("a boost left a length of %d, want 3", length)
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
		if _, after := screen.traffic(); after-before != 15 {
			s.Errorf("%d frames in 15 ticks", after-before)
		}
	})
}

func TestTheWorldFitsEveryWindowAndLook(t *testing.T) {
	withSite(t, "", func(s *site) {
		heads := map[[2]int]int{{26, 14}: 1, {40, 20}: 1, {80, 24}: 2, {200, 55}: 8, {250, 90}: 18}
		for size, head := range inOrder(heads) {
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
		s.guest().open("").shows("bold             in the world", "and 1 more").lacks("shy")
	})
}

func TestAnotherPersonIsOnTheWorldsListAndMapUnderTheirWholeName(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.guest().open("world")
		s.player("sixteen-letters1").open("world")
		screen.shows("#sixteen-letters1").lacks("~")
		if theMap := strings.Join(strings.Split(screen.text(), "\n")[16:23], ""); !strings.Contains(theMap, "P") {
			s.Errorf("the map has no person:\n%s", screen.text())
		}
	})
}
