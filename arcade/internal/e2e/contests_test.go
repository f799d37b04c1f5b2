package e2e

import (
	"fmt"
	"sync"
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
		menu.shows("Cup: 2h 0m left").choose("Cup").shows("TURBO", "Cup").
			eat(2, humanly()).press("p", "x").shows("Rank #1 of 1")
		bob.score("turbo", 5)
		s.wantTop("--contest CUP", "1 ann 2")

		bob.open("contest cup").eat(3, nil).drop()
		late := bob.open("resume").shows("Cup").goOn(4).press("p")
		s.wantTop("--contest cup", "1 bob 3, 2 ann 2")
		unstarted := ann.open("contest cup")
		root.run("admin end-contest cup").wants(0)
		late.shows("Time is up")
		s.wantTop("--contest cup", "1 bob 4, 2 ann 2")
		unstarted.shows("The contest is over").send(arrows[unstarted.view().towardApple()])
		unstarted.keepEating(1, nil).press("p", "x").shows("Too late for the contest")
		root.run("admin end-contest cup").wants(1, "Cup is not running")
		ann.run("contest cup").wants(1, "is over")
		root.run("admin restrict bob --for forever a bot").wants(0)
		s.guest().run("contests --json").wants(0, `"state":"ended","players":1,"leader":{"rank":1,"player":"ann"`)
		s.guest().open("").shows("Cup: won by ann").choose("Cup").shows("LEADERBOARD", "ann")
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

func TestAStartIsReadInItsOwnZoneOrBlamed(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		pass(17*time.Hour + 33*time.Minute) // which is 21:33 on the 23rd, at -08:00
		root, n := serve(t, newData(t), "").admin(), 0
		for at, want := range map[string]string{
			"22:00-08:00": "24 06:00", "18:00+0530": "24 12:30", "18:00 +05:30": "24 12:30", "18:00+05": "24 13:00",
			"now":  "24 05:33",
			"6:30": "24 06:30", "18:00 UTC": "24 18:00", "18:00z": "24 18:00", "2026-12-25": "25 00:00",
			"2026-12-25 9:00": "25 09:00", "2026-12-25T09:00:00.000+01:00": "25 08:00", "20:00+14:00": "24 06:00",
		} {
			n++
			root.run("admin contest cup%d --for 1h --at %s", n, at).wants(0, "from 2026-12-"+want+" UTC")
		}
		root.run("admin contest --at 2026-12-25 10:00 last --for 1h").wants(0, "contest last", "from 2026-12-25 10:00")
		for _, at := range []string{
			"18:00 CET", "6:30 pm", "18:00 -08:00", "25:00", "18:00+99", "18:00+05:60", "tomorrow at noon", `""`,
		} {
			root.run("admin contest cup --for 1h --at %s", at).wants(2, "--at: ", "18:00+01:00")
		}
		root.run("admin contest cup --for 1h --at 18:00 --at 19:00").wants(2, "give it once")
		root.run("admin contest cup --at 18:00 --for 1h 30m").wants(2, `"18:00 30m"`)
		root.run("admin contest office cup --for 1h --at 18:00").wants(2, "office-cup")
	})
}

func TestAContestThatIsCancelledBeforeItsStartIsGone(t *testing.T) {
	withSite(t, "", func(s *site) {
		root := s.admin()
		root.run("admin contest cup --for 1h --at 18:00").wants(0)
		menu := s.guest().open("").shows("cup: starts in")
		root.run("admin cancel-contest cup").wants(0)
		root.run("contests --json").wants(0, `{"contests":[]}`)
		pass(time.Second)
		menu.lacks("cup")
		root.run("admin contest cup --for 1h").wants(0)
	})
}

func TestAContestCanBeEdited(t *testing.T) {
	withSite(t, "", func(s *site) {
		root := s.admin()
		root.run("admin contest cup --for 1h --at 18:00").wants(0)
		root.run("admin edit-contest cup").wants(2, "say what to change")
		root.run("admin edit-contest cup --for 1h").wants(1, "nothing was changed")
		root.run("admin edit-contest cup --at 11:00").wants(1, "in the past")
		root.run("admin edit-contest cup --for 0").wants(2, "end-contest")
		root.run("admin edit-contest CUP --at 12:01 --mode wrap").
			wants(0, "edit-contest cup, wrap, from 2026-12-23 12:01 UTC until 2026-12-23 13:01 UTC")
		pass(2 * time.Minute)

		screen := s.player("ann").open("contest cup").shows("WRAP", "59m left").eat(1, nil).press("p")
		root.run("admin edit-contest cup --mode turbo").wants(1, "only --for")
		root.run("admin edit-contest cup --at 18:00").wants(1, "only --for")
		root.run("admin edit-contest cup --for 30s").wants(1, "counts from the start")
		root.run("admin edit-contest cup --for 2m").wants(0, "until 2026-12-23 12:03 UTC")
		pass(time.Minute)
		screen.shows("Time is up")
		root.run("admin edit-contest cup --for 2h").wants(1, "is over")
		root.run("admin undo 2 no").wants(1, "cannot be undone")
	})
}

func TestContestsOpenedAtOnceKeepToTheLimit(t *testing.T) {
	withSite(t, "", func(s *site) {
		var organisers sync.WaitGroup
		root, connected := s.admin(), make(chan struct{})
		for i := range 60 {
			client := root.connect()
			session := must(client.NewSession())
			organisers.Go(func() {
				defer client.Close()
				<-connected
				root.runIn(session, fmt.Sprintf("admin contest cup%d --for 1h", i))
			})
		}
		close(connected)
		organisers.Wait()
		if opened := s.count("contests"); opened != 20 {
			s.Errorf("%d contests were opened", opened)
		}
	})
}
