package e2e

import (
	"testing"
	"time"
)

func TestAContestFromItsOpeningToItsResult(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob, root := s.player("ann"), s.player("bob"), s.admin()
		root.run("admin contest Cup --mode TURBO --for 2h --at 2026-12-23 12:05").wants(0, "until 2026-12-23 14:05 UTC")
		ann.run("contest cup").wants(1, "has not started")
		menu := ann.open("").shows("Cup: starts in 5m")
		pass(5 * time.Minute)
		menu.shows("Cup: 2h 0m left").choose("Cup").shows("TURBO", "Cup").eat(2, nil).press("p", "x").shows("Rank #1 of 1")
		bob.score("turbo", 5)
		s.wantTop("--contest CUP", "1 ann 2")

		bob.open("contest cup").eat(3, nil).drop()
		late := bob.open("resume").shows("Cup").goOn(4).press("p")
		s.wantTop("--contest cup", "1 bob 3, 2 ann 2")
		root.run("admin end-contest cup").wants(0)
		late.press("x").shows("Too late for the contest")
		root.run("admin end-contest cup").wants(1, "Cup is not running")
		ann.run("contest cup").wants(1, "is over")
		root.run("admin restrict bob --for forever a bot").wants(0)
		s.guest().run("contests --json").wants(0, `"state":"ended","players":1,"leader":{"rank":1,"player":"ann"`)
		s.guest().open("").shows("Cup: ended").choose("Cup").shows("LEADERBOARD", "ann")
	})
}

func TestAContestIsRefusedForAClearReasonOrCancelled(t *testing.T) {
	withSite(t, "", func(s *site) {
		root := s.admin()
		root.run("admin contest cup --for 1h").wants(0, "classic")
		root.run("admin contest CUP --for 1h").wants(1, "is taken")
		root.run("admin contest old --for 1h --at 11:00").wants(1, "in the past")
		root.run("admin contest new --for 1h --mode chess").wants(2, "choose from classic")
		root.run("admin contest new --for 1h --at teatime").wants(2, "write a time")
		root.run("admin contest office cup --for 1h").wants(2, "office-cup")
		root.run("admin contest new").wants(2, "--for")
		root.run("admin contest <b> --for 1h").wants(1, "letters, digits")
		root.run("admin contest new --for 91d").wants(1, "90d")
		root.run("top --contest nothing").wants(1, "no contest")

		s.player("ann").open("contest cup").eat(1, nil).press(ctrlC)
		root.run("admin cancel-contest cup wrong day").wants(0, "cancel-contest cup")
		root.run("contests").wants(0, "cancelled")
		s.wantTop("--contest cup", "1 ann 1")
	})
}
