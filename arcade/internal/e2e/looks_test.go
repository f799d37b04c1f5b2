package e2e

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/width"
)

func TestColourAndCharactersFollowTheClient(t *testing.T) {
	withSite(t, "", func(s *site) {
		for client, want := range inOrder(map[string]string{
			"xterm-256color": "256 Unicode", "xterm": "16 Unicode", "vte-256color": "256 Unicode", "nsterm": "256 Unicode",
			"tmux-256color COLORTERM=truecolor": "true Unicode", "xterm-256color LANG=de_DE.ISO-8859-1": "256",
			"vt100": "", "xterm-256color NO_COLOR=1": "",
		}) {
			term, variable, _ := strings.Cut(client, " ")
			options := terminalOptions{term, 80, 24, map[string]string{}}
			if name, value, found := strings.Cut(variable, "="); found {
				options.environment[name] = value
			}
			received, _ := s.guest().openOn(options, "play").shows("Score").traffic()
			var got []string
			for _, sign := range [][2]string{{"true", `38;2;`}, {"256", `38;5;`}, {"16", `\[97;40m`},
				{"Unicode", `[^\x00-\x7f]`}} {
				if regexp.MustCompile(sign[1]).MatchString(received) {
					got = append(got, sign[0])
				}
			}
			if strings.Join(got, " ") != want {
				s.Errorf("%s got %v, want %q", client, got, want)
			}
			if strings.Contains(received, "\x1b[?7l") {
				s.Errorf("%s had line wrapping turned off", client)
			}
		}
	})
}

func TestAPlayerCanOverruleTheirLocale(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, posix := s.player("ann"), terminalOptions{"xterm", 80, 24, map[string]string{"LANG": "C"}}
		ann.openOn(posix, "").choose("Settings").lacks("─").mark("Look").press(left).shows("◄ Unicode ►").press(ctrlC)
		ann.openOn(posix, "").choose("Settings").shows("─").mark("Look").press(left).shows("< ASCII >")
	})
}

func TestADumbTerminalGetsHelpAndTheCause(t *testing.T) {
	withSite(t, "", func(s *site) {
		for command, status := range map[string]int{"": 0, "play": 2, "versus": 2, "admin": 0} {
			screen := s.admin().openOn(terminalOptions{term: "dumb", width: 200, height: 100}, command)
			screen.until("the session to end", time.Second, screen.over)
			received, _ := screen.traffic()
			if screen.status != status || strings.Contains(received, "\x1b") || command != "admin" &&
				!strings.Contains(received, "names a dumb one") {
				s.Errorf("%q: status %d, and %q", command, screen.status, received)
			}
		}
	})
}

func TestNoCharacterOfAmbiguousWidthShearsTheBoard(t *testing.T) {
	withSite(t, "", func(s *site) {
		ambiguous := func(r rune) bool { return width.LookupRune(r).Kind() == width.EastAsianAmbiguous }
		screen := s.guest().openOn(colourTerminal, "play wrap").eat(2, nil)
		for _, row := range strings.Split(screen.text(), "\n")[1:23] {
			if board := string([]rune(row)[18:62]); strings.ContainsFunc(board, ambiguous) {
				s.Errorf("the board has the row %q", board)
			}
		}
		japanese := terminalOptions{"xterm-256color", 80, 24, map[string]string{"LANG": "ja_JP.UTF-8"}}
		screen = s.guest().openOn(japanese, "").choose("Help").press("q").choose("Classic").eat(1, nil).shows("GAME OVER")
		if received, _ := screen.traffic(); strings.ContainsFunc(received, ambiguous) {
			s.Errorf("a Japanese locale got %q", received)
		}
	})
}

func TestAnOnlookerStaysWhileThereIsRoom(t *testing.T) {
	withSite(t, "--max-sessions 5 --idle-timeout 1m", func(s *site) {
		deaf := s.guest()
		deaf.deaf = true
		leaders, list := s.guest().open("").choose("Leaderboard"), s.guest().open("watch")
		silent, menu := deaf.open("watch"), s.guest().open("")
		pass(4 * time.Minute)
		silent.ends(0, 1, "idle for 1m")
		menu.ends(0, 1, "idle for 1m")
		if leaders.over() || list.over() {
			s.Fatal("an onlooker was closed")
		}
		for range 3 {
			s.guest().open("")
		}
		pass(11 * time.Second)
		if leaders.over() == list.over() {
			s.Error("want one onlooker, and only one, to make room")
		}
	})
}

func TestTheDailySaysWhenItChanges(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		pass(6*time.Hour + 47*time.Minute)
		s := serve(t, newData(t), "")
		screen := s.player("ann").open("play daily").shows("Next maze in 5h 13m")
		menu := s.guest().openOn(leastTerminal, "").press(up).shows("Next maze in 5h 13m")
		pass(time.Minute)
		menu.shows("Next maze in 5h 12m")
		screen.shows("Next maze in 5h 12m").press("w").shows("GAME OVER", "Next maze in 5h 12m")
		pass(time.Minute)
		screen.shows("Next maze in 5h 11m")
	})
}
