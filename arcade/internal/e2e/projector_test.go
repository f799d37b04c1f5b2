package e2e

import (
	"testing"
	"time"
)

func TestTheContestThatIsShownIsTheOneThatMatters(t *testing.T) {
	withSite(t, "--web :80", func(s *site) {
		b, root := s.browser("203.0.113.1"), s.admin()
		root.run("admin contest january --for 1h --at 2027-01-20T12:00").wants(0)
		pass(2 * time.Second)
		b.reads("/").wants(0).lacks("january")
		s.guest().open("").shows("Classic").lacks("january").press(ctrlC)

		s.playCup("ann")
		root.run("admin contest second --for 20s").wants(0)
		root.run("admin contest tonight --for 1h --at 20:00").wants(0)
		s.player("bob").open("contest second").eat(1, nil).press("p", "x").shows("Saved as run").press(ctrlC)
		b.reads("/screen").wants(0, "cup, won by ann with 2", "second ends in", "contest second", "tonight starts in")

		pass(25 * time.Second)
		b.reads("/screen").wants(0, "second, won by bob with 1", "tonight starts in").lacks("cup", "ssh")
		b.reads("/").wants(0, "second classic, won by bob", "cup classic, won by ann").lacks("tonight")

		s.reopen(time.Hour-time.Minute, "--web :80")
		b = s.successor.browser("203.0.113.1")
		menu := s.guest().open("").shows("second: won by bob")
		pass(time.Minute)
		menu.shows("tonight: starts in").lacks("second")
		b.reads("/screen").wants(0, "classic all time", "play classic", "tonight starts in").lacks("second", "contest")
	})
}

func TestAContestThatCannotBePlayedSaysWhy(t *testing.T) {
	withSite(t, "--web :80", func(s *site) {
		b, root := s.browser("203.0.113.1"), s.admin()
		root.run("admin contest later --for 1h --at 2027-01-23T00:27").wants(0)
		root.run("admin contest cup --for 1h").wants(0)
		s.player("ann").enterCup(1)
		b.page("/contest/cup").wants(0, `class="first"`, "contest cup")
		root.run("admin cancel-contest cup a mistake").wants(0)
		pass(2 * time.Second)

		b.page("/contest/cup").wants(0, "was cancelled", ">ann<").lacks(`class="first"`, "contest cup")
		for _, path := range []string{"/contest/later", "/screen?contest=later"} {
			b.reads("%s", path).wants(0, "starts in 30d 12h", "has not started").lacks("contest later")
		}
		for _, path := range []string{"/screen?contest=cup", "/screen?date=yesterday"} {
			b.reads("%s", path).wants(0).lacks("ssh")
		}
	})
}
