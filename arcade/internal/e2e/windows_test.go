package e2e

import (
	"strings"
	"testing"
	"time"
)

func TestARunFromMenuToLeaderboardInASmallWindow(t *testing.T) {
	withSite(t, "", func(s *site) {
		for _, window := range []terminalOptions{leastTerminal, asciiPane} {
			name := map[int]string{26: "sixteen-letters1", 40: "sixteen-letters2"}[window.width]
			screen := s.player(name).openOn(window, "").shows(name, "TOGETHER").press(enter).eat(3, nil)
			screen.shows("GAME OVER", "Saved as run", "Enter play again")
			pass(time.Second)
			screen.press("m").choose("Leaderboard").shows(name, "You are #")
		}
	})
}

func TestTheBoardFollowsTheWindowInMidRun(t *testing.T) {
	withSite(t, "", func(s *site) {
		for _, small := range []terminalOptions{leastTerminal, asciiPane} {
			large := small
			large.width, large.height = 80, 24
			screen := s.guest().openOn(large, "play")
			screen.send("d")
			pass(400 * ms)
			screen.resize(small.width, small.height).lacks("PAUSED").wantHead(at(12, 10))
			pass(330 * ms)
			screen.resize(80, 24).lacks("PAUSED").wantHead(at(14, 10))
		}
	})
}

func TestEveryWindowThatIsLargeEnoughPlays(t *testing.T) {
	withSite(t, "", func(s *site) {
		for term, sizes := range inOrder(map[string][][2]int{
			"xterm-256color": {{26, 14}, {40, 30}, {90, 18}, {56, 14}, {43, 22}},
			"vt100":          {{26, 22}, {40, 30}, {36, 20}, {80, 21}, {80, 23}, {44, 22}, {0, 0}},
		}) {
			for _, size := range sizes {
				screen := s.guest().openOn(terminalOptions{term: term, width: size[0], height: size[1]}, "play").
					shows("Score 0", "Best 0", "direction")
				screen.press("w", "p").shows("PAUSED", "x end the run").press("p").shows("Get ready", "GAME OVER", "m menu")
			}
		}
		received, _ := s.guest().openOn(terminalOptions{term: "vt100", width: 2_000_000_000, height: 30}, "play").traffic()
		if !strings.Contains(received, "@@") || len(received) > 4000 {
			s.Errorf("an endless window got %d bytes", len(received))
		}
	})
}

func TestATooSmallWindowPausesUntilItGrows(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.guest().openOn(terminalOptions{term: "xterm", width: 25, height: 14}, "play").shows("need 26x14", "have 25x14")
		screen := s.guest().openOn(terminalOptions{term: "vt100", width: 40, height: 12}, "play")
		screen.shows("need 36x20", "have 40x12").press("d").resize(80, 24).shows("Press a direction key").press("d")
		screen.resize(30, 21).shows("need 26x22")
		pass(time.Minute)
		screen.resize(80, 24).shows("PAUSED").press("p").wantHead(at(10, 10))
	})
}

func TestAMatchInSmallWindows(t *testing.T) {
	withSite(t, "--advertise arcade.example:22", func(s *site) {
		half := s.player("ann").openOn(terminalOptions{term: "xterm-256color", width: 39, height: 14}, "versus pals").
			press(enter)
		half.shows("ssh -t arcade.example versus PALS", "Waiting for a second player")
		narrow := s.player("bob").openOn(terminalOptions{term: "vt100", width: 40, height: 20}, "versus pals").
			shows("ann", "ready")
		large := s.player("cat").open("versus pals").press(enter)
		narrow.press(enter).shows("Round 1 in", "YOU ..", "@<YOU", "A")
		half.shows("Round 1 in", "YOU ○○", "◄YOU", "▀")
		large.resize(50, 22).shows("@<YOU").resize(80, 24).shows("@@<YOU")
		for _, screen := range []*terminal{half, narrow} {
			screen.until("the match's end", 5*time.Minute,
				func() bool { return strings.Contains(screen.text(), "Enter rematch") }).shows("the match")
		}
	})
}

func TestALargeWindowGetsLargeCellsAndALiveTopTen(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob := s.player("ann"), s.player("bob")
		ann.score("classic", 1)
		for size, head := range inOrder(map[[2]int]string{{100, 30}: "@@", {200, 55}: "@@@@", {250, 90}: "@@@@@@"}) {
			for _, command := range []string{"play", "replay 1", "versus"} {
				screen := s.guest().openOn(terminalOptions{term: "vt100", width: size[0], height: size[1]}, command)
				if command == "versus" {
					screen.press(enter).shows("Round 1 in")
				} else {
					screen.shows("TOP TEN", " 1 ann ")
				}
				if got := strings.Count(screen.text(), "@"); got != len(head)*len(head)/2 {
					s.Errorf("%s at %v has a head of %d characters:\n%s", command, size, got, screen.text())
				}
				screen.press(ctrlC)
			}
		}
		screen := bob.openOn(largeTerminal, "play").shows("TOP TEN")
		s.player("cat").score("classic", 3)
		screen.shows(" 1 cat ", " 2 ann ").eat(2, nil).shows(" 2 bob ", " 3 ann ")
		screen.resize(80, 24).lacks("TOP TEN").shows("Score")
	})
}
