package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

// humanly answers at uneven times, so that no run is flagged.
func humanly() func() time.Duration {
	turn := 0
	return func() time.Duration {
		turn++
		return time.Duration(turn*23%60) * ms
	}
}

// enterCup plays a run in the contest of that name to a score, and ends it.
func (u *user) enterCup(apples int) {
	u.Helper()
	u.open("contest cup").eat(apples, humanly()).press("p", "x").shows("Saved as run").press(ctrlC)
}

// flagsRunsOf has each run with that score stored as if it had been flagged.
func (s *site) flagsRunsOf(score int) {
	must(s.sql().Exec(fmt.Sprintf(`CREATE TRIGGER flag AFTER INSERT ON runs WHEN new.score = %d
		BEGIN UPDATE runs SET flags = '["too steady"]', review = 'queued' WHERE id = new.id; END`, score)))
}

func (s *site) wantWinners(want ...string) {
	s.Helper()
	listing := decode[struct{ Contests []struct{ Winners []string } }](s.guest().run("contests --json"))
	if got := listing.Contests[0].Winners; got == nil || !slices.Equal(got, want) {
		s.Errorf("the winners are %q, want %q", got, want)
	}
}

// untilTheEnd is for a contest of two minutes that opened with the test.
func untilTheEnd(less time.Duration) { pass(time.Until(opening.Add(2*time.Minute - less))) }

func TestARunThatIsGoingAtAContestsEndCountsWithItsScoreThen(t *testing.T) {
	withChat(t, func(s *site, c *chat, _ string) {
		ann, bob, cat := s.player("ann"), s.player("bob"), s.player("cat")
		s.admin().run("admin contest cup --mode wrap --for 2m").wants(0)
		paused := bob.open("contest cup").eat(1, nil).press("p")
		idle := cat.open("contest cup")
		moving := ann.open("contest cup").eat(3, humanly()).press("p")
		untilTheEnd(3 * time.Second)
		moving.press("p")
		s.wantWinners()
		untilTheEnd(0)
		pass(50 * ms)
		moving.lacks("PAUSED").shows("GAME OVER", "Time is up", "It counts for the contest", "#1 of 2")
		paused.shows("Time is up", "#2 of 2", "won by ann")
		idle.shows("The contest is over").lacks("GAME OVER")
		s.wantTop("--contest cup", "1 ann 3, 2 bob 1")
		c.hears("contest-result", "[ann]")

		// The run itself is not lost, and goes on for the mode's boards.
		paused.press("m").choose("Resume").goOn(2).press("p", "x").shows("Saved as run 3").lacks("Too late")
		s.wantTop("--contest cup", "1 ann 3, 2 bob 1")
		s.wantTop("wrap", "1 ann 3, 2 bob 2")
		if runs := runsIn(s.admin().run("admin runs --contest CUP --json")); len(runs) != 2 {
			s.Errorf("the contest's runs are %+v", runs)
		}
		s.local("admin verify").wants(0)
	})
}

func TestAnEarlyEndStopsRunsOnEveryNode(t *testing.T) {
	withChat(t, func(s *site, c *chat, flags string) {
		s.local("admin contest cup --for 1h").wants(0)
		screen := s.otherNode(flags).player("ann").open("contest cup").eat(2, nil).press("p")
		s.local("admin end-contest cup").wants(0)
		s.wantWinners("ann")
		screen.shows("Time is up")
		c.hears("contest-result", "[ann]")
	})
}

func TestAResultWaitsForRunsThatFinishedInTime(t *testing.T) {
	withChat(t, func(s *site, c *chat, flags string) {
		other := s.otherNode(flags)
		s.admin().run("admin contest cup --for 2m").wants(0)
		s.player("bob").enterCup(1)
		screen := other.player("ann").open("contest cup").eat(2, nil).press("p")
		untilTheEnd(time.Second)
		mend := s.breaks("INSERT ON runs")
		screen.press("x").shows("Not saved yet")
		pass(time.Minute)
		c.hears("contest-result")
		s.wantWinners()
		s.guest().run("top --contest cup").wants(0, "saving the last runs")
		mend()
		c.hears("contest-result", "[ann]")
		s.wantWinners("ann")
	})
}

func TestAResultDoesNotWaitForGoodForANodeThatCrashed(t *testing.T) {
	withChat(t, func(s *site, c *chat, _ string) {
		must(s.sql().Exec(`INSERT INTO nodes (id, roll_call) VALUES ('crashed', 0)`))
		s.admin().run("admin contest cup --for 2m").wants(0)
		s.player("ann").enterCup(1)
		untilTheEnd(-25 * time.Second)
		c.hears("contest-result", "[ann]")
	})
}

func TestAResultComesWithoutAServer(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.admin().run("admin contest cup --for 2m").wants(0)
		s.player("ann").enterCup(1)
		s.stop()
		must(s.sql().Exec(`INSERT INTO nodes (id, roll_call) VALUES ('crashed', 0)`))
		untilTheEnd(-25 * time.Second)
		s.local("top --contest cup").wants(0, "won by ann")
	})
}

func TestAVerdictOnAResumedRunCoversItsPartInAContest(t *testing.T) {
	withSite(t, "", func(s *site) {
		root := s.admin()
		s.flagsRunsOf(3)
		root.run("admin contest cup --mode wrap --for 2m").wants(0)
		screen := s.player("robot").open("contest cup").eat(3, humanly()).press("p")
		untilTheEnd(-3 * time.Second)
		screen.press("m").choose("Resume").goOn(4).press("p", "x").shows("Saved as run 2")
		if waiting := runsIn(root.run("admin queue --contest cup --json")); len(waiting) != 1 || waiting[0].Run != 2 {
			s.Errorf("the contest's queue has %+v", waiting)
		}
		s.wantWinners()
		root.run("admin approve 2").wants(0, "Log entry 2")
		s.wantWinners("robot")
		root.run("admin undo 2 too hasty").wants(0)
		s.wantWinners()
	})
}

func TestAResultWaitsForAVerdictAndIsCorrected(t *testing.T) {
	withChat(t, func(s *site, c *chat, _ string) {
		root := s.admin()
		s.flagsRunsOf(3)
		root.run("admin contest cup --for 1h").wants(0)
		s.player("robot").enterCup(3)
		s.player("ann").enterCup(2)
		root.run("admin end-contest cup").wants(0)
		c.hears("contest-result")
		s.wantWinners()
		s.browser("203.0.113.1").page("/contest/cup").wants(0, "first place is in review")

		root.run("admin approve 1").wants(0)
		c.hears("contest-result", "[robot]")
		root.run("admin hide 1 a bot after all").wants(0)
		c.hears("contest-result", "[ann] corrects")
		s.wantWinners("ann")
		root.run("admin cancel-contest cup").wants(0)
		c.hears("contest-result", "[] corrects")
		s.wantWinners()
	})
}

func TestAFirstPlaceWaitsForAVerdictAndIsCorrected(t *testing.T) {
	withChat(t, func(s *site, c *chat, _ string) {
		root := s.admin()
		s.flagsRunsOf(3)
		s.player("ann").score("classic", 1)
		c.hears("first-place", "all [ann]")
		s.player("bob").score("classic", 1)
		c.hears("first-place", "all [ann bob]")
		s.player("robot").score("classic", 3)
		c.hears("first-place")
		root.run("admin approve 3").wants(0)
		c.hears("first-place", "all [robot]")
		root.run("admin hide 3 a bot after all").wants(0)
		c.hears("first-place", "all [ann bob] corrects")
	})
}

func TestAllWhoShareFirstPlaceAreNamedEverywhere(t *testing.T) {
	withChat(t, func(s *site, c *chat, _ string) {
		s.admin().run("admin contest cup --for 2m").wants(0)
		s.player("ann").enterCup(2)
		s.player("bob").enterCup(2)
		s.player("cat").enterCup(1)
		s.guest().run("contests").wants(0, "ann, bob")
		menu := s.guest().open("")
		untilTheEnd(0)
		c.hears("contest-result", "[ann bob]")
		s.wantWinners("ann", "bob")

		const outcome = "won by ann and bob"
		menu.shows("cup: "+outcome).choose("cup").shows("LEADERBOARD", outcome)
		s.guest().run("top --contest cup").wants(0, outcome)
		s.guest().run("top --contest cup --json").wants(0, `"winners":["ann","bob"]`)
		b := s.browser("203.0.113.1")
		for _, path := range []string{"/", "/contest/cup", "/contests", "/screen"} {
			b.reads("%s", path).wants(0, outcome)
		}
	})
}

func TestAParkedRunWinsNoLaterDay(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		pass(11*time.Hour + 58*time.Minute)
		s := serve(t, newData(t), "")
		ann := s.player("ann")
		ann.open("play wrap").eat(2, nil).drop()
		pass(3 * time.Minute)
		ann.open("resume").shows("PAUSED").press("m").shows("Resume")
		ann.run("runs --json").wants(0, `"continues":1`)
		s.wantTop("wrap --period day", "")
		s.wantTop("wrap --date yesterday", "1 ann 2")
		s.wantTop("wrap --period week", "1 ann 2")
	})
}

func TestADayIsWonOnlyFromARival(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		pass(11*time.Hour + 58*time.Minute)
		s := serve(t, newData(t), "")
		ann := s.player("ann")
		ann.score("turbo", 1)
		ann.score("wrap", 2)
		s.player("bob").score("wrap", 1)
		pass(3 * time.Minute)
		ann.run("profile --json").wants(0, `"days_won":1`)
		ann.run("profile").wants(0, "Day boards won: 1")
	})
}
