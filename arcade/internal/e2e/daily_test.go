package e2e

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"testing"
	"time"
)

// wantCopied checks the latest text that the terminal was asked to put on its clipboard.
func (t *terminal) wantCopied(want string) {
	t.Helper()
	received, _ := t.traffic()
	var got []byte
	for _, request := range regexp.MustCompile("\x1b]52;c;(.*?)\a").FindAllStringSubmatch(received, -1) {
		got = must(base64.StdEncoding.DecodeString(request[1]))
	}
	if string(got) != want {
		t.Errorf("the clipboard holds %q, want %q", got, want)
	}
}

func TestTheDailyHasALineToShare(t *testing.T) {
	skipIfShort(t)
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		ann.score("daily", 1)
		s.reopen(24*time.Hour, "--advertise arcade.example:22")
		s.player("bob").score("daily", 6)
		for _, apples := range []int{2, 5, 1} {
			ann.score("daily", apples)
		}
		const result, command = "Snake #358: 5 apples, rank 2 of 2, 4 tries, streak 2", "ssh -t arcade.example play daily"
		screen := ann.open("play daily").eat(3, nil).press("p", "x").shows(result + " ~##.+").press("c")
		screen.shows(result+" ~##.+", command).wantCopied(result + " 🐍🟩🟩⬛🟨 " + command)
		screen.press(ctrlC).ends(time.Second, 0, result+" ~##.+ ssh")

		guest := s.guest().openOn(colourTerminal, "play daily").eat(1, nil).press("p", "x", enter).eat(2, nil)
		guest.press("p", "x", "c").shows("Snake #358: 2 apples, 2 tries 🐍🟩🟩 " + command)
	})
}

func TestTheLineToShareFollowsTheDatabase(t *testing.T) {
	withSite(t, "--advertise arcade.example:22", func(s *site) {
		ann := s.player("ann")
		ann.run("withdraw %d", ann.score("daily", 5)).wants(0)
		ann.score("daily", 3)
		screen := ann.open("play daily").eat(1, nil).press("p", "x").shows("3 apples, rank 1 of 1, 2 tries, streak 1 ~#.")
		s.player("bob").score("daily", 4)
		screen.press("c").shows("3 apples, rank 2 of 2").press(ctrlC)
		s.admin().run("admin restrict ann --for 1d a bot").wants(0)
		ann.open("play daily").eat(2, nil).press("p", "x").shows("3 apples, 3 tries, streak 1 ~#.+")
	})
}

func TestTheNextDaysMenuHasThePodium(t *testing.T) {
	withSite(t, "", func(s *site) {
		for i, name := range []string{"ann", "bob", "cat", "dan"} {
			s.player(name).score("daily", []int{3, 2, 2, 1}[i])
		}
		s.reopen(time.Until(opening.Add(12*time.Hour-10*time.Second)), "")
		winner := s.stranger("ann").open("").lacks("esterday")
		winner.shows("You won yesterday's maze", "Yesterday: #1 ann, #2 bob, #2 cat")
		s.stranger("cat").openOn(asciiPane, "").shows("Yesterday you came #2").press(up).shows("#1 ann")
		s.stranger("dan").open("").shows("#2 cat").lacks("you came")
		s.stranger("newcomer").open("").shows("#2 cat")
		s.admin().run("admin restrict ann --for forever a bot").wants(0)
		s.guest().open("").shows("Yesterday: #1 bob, #1 cat, #3 dan")
	})
}

func TestOnlyARaceOnTodaysMazeCounts(t *testing.T) {
	skipIfShort(t)
	withSite(t, "", func(s *site) {
		ann, bob := s.player("ann"), s.player("bob")
		raced := ann.score("daily", 2)
		s.player("cat").score("daily", 5)
		race := bob.open(fmt.Sprint("race ", raced)).shows("today's maze, so it counts", "To beat 2")
		race.eat(3, nil).press("p", "x").shows("You beat ann", "Rank #2 of 3").press(enter).shows("To beat 2", "Best 3")
		s.wantTop("daily", "1 cat 5, 2 bob 3, 3 ann 2")
		race.press(ctrlC)

		s.reopen(24*time.Hour, "")
		bob.openOn(asciiPane, fmt.Sprint("race ", raced)).shows("Unranked")
		race = bob.open(fmt.Sprint("race ", raced)).shows("This race is unranked")
		race.eat(1, nil).press("p", "x").shows("Race runs are unranked")
		s.wantTop("daily", "")
	})
}

func TestAPastMazeIsUnrankedAndAFutureOneIsRefused(t *testing.T) {
	skipIfShort(t)
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		maze := fmt.Sprint(ann.open("play daily --date today").shows("DAILY").view())
		ann.score("daily", 2)
		ann.open("play daily --date 2026-12-24").ends(time.Second, 1, "2026-12-24 is still to come")
		ann.open("play wrap --date yesterday").ends(time.Second, 2, "--date goes with")

		s.reopen(24*time.Hour, "")
		for _, past := range []*terminal{
			ann.open("play daily --date 2026-12-23"),
			ann.open("").choose("Leaderboard").shows("<Daily>").press("b").shows("m play this maze").press("m"),
		} {
			past.shows("The maze of 2026-12-23 is unranked", "Record 2").press("g")
			past.eat(3, nil).press("p", "x").shows("unranked").press("c").shows("play daily --date 2026-12-23")
			past.press("q", enter, "g")
			if fmt.Sprint(past.shows("is unranked").view()) != maze {
				s.Errorf("that is not the day's maze:\n%s", past.text())
			}
		}
		if s.count("runs") != 1 {
			s.Error("a run on a past maze was stored")
		}
	})
}
