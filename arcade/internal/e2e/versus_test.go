package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"arcade.example/snake/arcade/internal/game/versus"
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
	t.shows(fmt.Sprintf("Round %d in 2", round)).turnBack()
}

func (t *terminal) turnBack() {
	head := t.find("@@")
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
		bob.run("profile --json").wants(0, `"matches":1,"wins":0,"longest"`)
		bob.run("match 1 --json").wants(0, `"public":false`)
		s.player("cat").run("match 1 --json").wants(1, "no match 1")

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
		s.admin().run("admin ban banned --for forever rude").wants(0)
		_ = screens[4].client.Close()
		ann.shows("dropper's line dropped", "leaver left the game", "shrinker hit the wall", "Round 2")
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

const markerTurns = 20

// turnsOnMarker has the far player turn at moments spread evenly over the tick, and counts the turns that are made
// where the marker was shown. The near one opens each room.
func turnsOnMarker(far, near *user, ping string) (hits int) {
	for i := range markerTurns {
		room := fmt.Sprint("versus room", i)
		opponent := near.open(room).shows("IN THE ROOM")
		screen := far.open(room).shows("IN THE ROOM").press(enter)
		opponent.press(enter)
		start := screen.shows("Round 1 in 1", "where a turn will land", ping).find("@@")
		for head := start; head == start; head = screen.find("@@") {
			<-screen.painted
		}
		pass(time.Duration(2*i+1) * versus.Interval / (2 * markerTurns))
		marker := screen.find("<>")
		screen.send(left)
		pass(800 * ms)
		if head := screen.find("@@"); head.Y == marker.Y && head.X < marker.X {
			hits++
		}
		screen.press(ctrlC)
		opponent.press(ctrlC)
	}
	return hits
}

func TestInVersusATurnLandsOnTheMarker(t *testing.T) {
	skipIfShort(t)
	for _, roundTrip := range []time.Duration{50 * ms, 150 * ms, 240 * ms} {
		t.Run(roundTrip.String(), func(t *testing.T) {
			withSite(t, "", func(s *site) {
				ping := fmt.Sprintf("Ping %d ms", roundTrip.Milliseconds())
				if hits := turnsOnMarker(s.guest().far(roundTrip, 0), s.guest(), ping); hits != markerTurns {
					s.Errorf("%d of %d turns landed on the marker", hits, markerTurns)
				}
			})
		})
	}
}

// playMatch plays a public match that the loser throws.
func playMatch(winner, loser *user) *terminal {
	won, lost := winner.open("versus"), loser.open("versus").press(enter)
	won.press(enter)
	lost.throwRound(1)
	lost.throwRound(2)
	return won.shows("You take the match", "Saved as match")
}

func TestAPublicMatchIsStoredRatedAndReplayed(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob, guest := s.player("ann"), s.player("bob"), s.guest()
		screen := playMatch(ann, bob)
		screen.shows("Your rating: 1000 -> 1016 (listed after 4 more)").press("r").
			shows("Match 1, at 1x", "bob hit the wall").press("f").shows("ann takes the match").press("q").shows("rematch")
		guest.run("top versus").wants(0, "Nobody is listed")
		guest.run("match 1 --json").wants(0, `"player":"ann","place":1,"wins":2`, `"seed":"`, `"turns":[[`)
		for range 4 {
			playMatch(ann, bob)
		}
		guest.run("top --mode versus --json").wants(0, `"rank":1,"player":"ann","rating":`, `"matches":5`, `"players":2`)
		guest.open("").choose("Leaderboard").shows("RATING", "bob").press(enter).shows("rating", "(#1)")
		bob.open("").choose("My runs").press(left).shows("5  rated    1. ann 2. bob").press(enter).shows("Match 5")
		bob.run("export").wants(0, `"rating":{"rank":2`, `"match_list":[{"match":5`)

		s.local("admin matches --player bob").wants(0, "1. ann 2. bob")
		s.local("admin void 4,5 a farm").wants(0)
		guest.run("top versus").wants(0, "Nobody is listed")
		s.local("admin verify --json").wants(0, `"matches_checked":5`)
		must(s.sql().Exec(`UPDATE seats SET place = 1 WHERE match_id = 2`))
		s.local("admin verify").wants(1, "1 of 5")
		s.admin().run("admin restrict ann --for forever a bot").wants(0)
		if o := guest.run("match 1 --json").wants(0, `"unlisted"`); strings.Contains(o.out, "ann") {
			s.Error("a name that is off the boards is shown")
		}
	})
}

func TestLeavingAfterADrawnRoundIsNobodysWin(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob := s.player("ann"), s.player("bob")
		stays, leaves := ann.open("versus"), bob.open("versus").press(enter)
		stays.press(enter).shows("Nobody takes the round")
		leaves.press(ctrlC)
		stays.shows("Saved as match").lacks("rating")
		bob.run("profile --json").wants(0, `"matches":1,"wins":0,"rating":{"rank":0,"player":"bob","rating":984,`)
	})
}

func TestAMatchCanBeReportedAndVoided(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob, root := s.player("ann"), s.player("bob"), s.admin()
		playMatch(ann, bob)
		replay := bob.open("match 1").press(right).shows("Paused")
		afterOneTick := replay.text()
		if replay.press(right).text() == afterOneTick || replay.press(left).text() != afterOneTick {
			s.Errorf("a step on and a step back led from\n%s\nto\n%s", afterOneTick, replay.text())
		}
		replay.press("r").shows("Report match 1").press("too sharp", enter).shows("Reported")
		bob.run("report match 1 again").wants(1, "already reported match 1")
		root.run("admin queue").wants(0, "Match 1, rated: 1. ann 2. bob", "bob: too sharp")
		console := root.open("admin").shows("too sharp", "h void").press(enter).shows("Match 1, at").press("q")
		console.press("h", "a script", enter).shows("Done: void match 1")
		bob.run("reports").wants(0, "match 1", "removed")
		s.guest().run("match 1 --json").wants(1, "no match 1")
		console.press("u").shows("unvoid match 1", "a dismiss").press("a").shows("Nothing waits")
		bob.run("reports").wants(0, "kept")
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
