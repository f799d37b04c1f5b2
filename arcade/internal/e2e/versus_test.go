package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"arcade.example/snake/arcade/internal/versus"
	"arcade.example/snake/engine"
)

// find returns the cell of the versus board that holds a plain glyph.
func (t *terminal) find(glyph string) engine.Point {
	for y, row := range strings.Split(t.text(), "\n")[2 : 2+engine.ArenaHeight] {
		if x := strings.Index(row, glyph); x >= 0 {
			return at((x-3)/2, y)
		}
	}
	return engine.Point{}
}

// throwRound turns back to the wall that the snake starts from.
func (t *terminal) throwRound(round int) {
	t.Helper()
	head := t.shows(fmt.Sprintf("Round %d in 2", round)).find("@@")
	t.press(left + map[bool]string{true: up, false: down}[head.Y < engine.ArenaHeight/2])
}

func TestAPrivateMatchFromInvitationToRematch(t *testing.T) {
	withSite(t, "--advertise one.example:2200", func(s *site) {
		ann, bob := s.player("ann"), s.player("bob")
		host := ann.open("versus Pals1").shows("ssh -t -p 2200 one.example versus PALS1").press(enter).
			shows("Waiting for a second")
		friend := bob.open("").choose("With friends").press("pals1", enter).shows("ann", "* ready", "bob").press(enter)
		host.shows("Round 1 in", "<YOU", "BB")
		late := s.guest().open("versus PALS1").shows("You join the next match", "AA", "BB").lacks("@@")
		s.guest().run("watch --json").wants(0, `"games":[]`)

		friend.throwRound(1)
		host.shows("You take the round", "bob hit the wall", "YOU *.")
		friend.throwRound(2)
		host.shows("You take the match", "rematch")
		friend.shows("ann takes the match").press(enter)
		ann.run("profile --json").wants(0, `"matches":1,"wins":1`)
		bob.run("profile --json").wants(0, `"matches":1,"wins":0`)

		host.shows("with those who are ready").press(enter)
		late.shows("Round 1 in", "AA", "BB", "@@")
	})
}

func TestNobodyHoldsAMatchUp(t *testing.T) {
	withSite(t, "", func(s *site) {
		var screens []*terminal
		for _, name := range []string{"ann", "leaver", "shrinker", "banned", "dropper", "sleeper"} {
			screens = append(screens, s.player(name).open("versus abc"))
		}
		s.guest().open("versus ABC").ends(time.Second, 1, "room ABC is full")
		s.guest().open("versus a\x1b[2J").ends(time.Second, 2, "3 to 16 letters or digits")
		s.guest().openOn(terminalOptions{term: "vt100", width: 80, height: 19}, "versus").
			ends(time.Second, 1, "39x20, and yours is 80x19")
		for _, screen := range screens[:5] {
			screen.press(enter)
		}
		pass(30 * time.Second)
		ann := screens[0].shows("Round 1 in")
		screens[5].shows("Enter join the next match").press(enter).shows("You join the next match")
		screens[1].press("x", "qqq").shows("There is no pause", "@@").press("x")
		ok(s, screens[2].session.WindowChange(10, 10))
		s.admin().run("admin ban banned rude").wants(0)
		_ = screens[4].client.Close()
		ann.shows("leaver left the game", "dropper left the game", "shrinker hit the wall", "Round 2")
		screens[2].press(ctrlC)
		ann.shows("You take the match", "shrinker left")
	})
}

func TestTheFirstVisitorGetsAMatchAgainstBots(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		screen := ann.open("").choose("Versus").shows("Bots fill in after 10 s", "after 1 s", "bot-asp", "bot-boa")
		fan := s.guest().open("watch").shows("versus", "ann, bot-asp").press(enter).shows("LIVE", "AA")
		screen.shows("You are out").until("the match's end", 10*time.Minute, func() bool {
			return strings.Contains(screen.text(), "the match")
		})
		fan.shows("takes the match")
		ann.run("profile --json").wants(0, `"matches":0`)

		screen.press(enter).shows("Looking for players")
		s.guest().open("versus").shows("ann", "Starting in", "Round 1 in").lacks("bot-")
	})
}

// Run with -v for the figures in docs/playing.md.
func TestInVersusALateTurnLandsOnTheMarker(t *testing.T) {
	skipIfShort(t)
	const turns = 20
	withSite(t, "", func(s *site) {
		cellsLate := map[int]int{}
		for i := range turns {
			room := fmt.Sprint("versus room", i)
			far, near := s.guest().far(150*ms, 0).open(room).shows("IN THE ROOM").press(enter), s.guest().open(room).press(enter)
			start := far.shows("Round 1 in 1", "where a turn will land").find("@@")
			for head := start; head == start; head = far.find("@@") {
				<-far.painted
			}
			pass(time.Duration(2*i+1) * versus.Interval / (2 * turns))
			shown := far.find("@@")
			if marker := far.find("<>"); max(marker.Y-shown.Y, shown.Y-marker.Y) != 1 {
				s.Fatalf("the marker is at %v, the head at %v", marker, shown)
			}
			far.send(right)
			pass(600 * ms)
			turned := far.find("@@")
			cellsLate[max(turned.Y-shown.Y, shown.Y-turned.Y)]++
			far.press(ctrlC)
			near.press(ctrlC)
		}
		if s.Logf("turns by how many cells past the head they landed: %v", cellsLate); cellsLate[1] != 15 ||
			cellsLate[2] != 5 {
			s.Error("want 15 on the marker and 5 one past it")
		}
	})
}

func TestAPrivateRoomCanAddBotsAndTheirRoundCanBeSkipped(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.player("ann").open("versus solo").press("bbbbb").shows("and 5 bots", "no bots").press("b").
			lacks("and 5 bots").press("bbbbb")
		s.guest().open("versus solo").shows("and 4 bots").press(ctrlC)
		screen.press(enter).shows("YOU .. 3")
		for round := 1; !strings.Contains(screen.text(), "the match"); round++ {
			screen.throwRound(round)
			screen.shows("You are out", "Enter skip").lacks("steer").press(enter)
			screen.until("the round's result", 0, func() bool { return strings.Contains(screen.text(), "the round") })
			pass(2600 * ms)
		}
		first := regexp.MustCompile(`LAST MATCH.*\n.*\*\* .. (\S+) \d+ kill`).FindStringSubmatch(screen.text())
		if first == nil || !strings.Contains(screen.text(), first[1]+" takes the match") {
			s.Errorf("the winner is not first:\n%s", screen.text())
		}
	})
}
