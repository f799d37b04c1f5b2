package e2e

import (
	"fmt"
	"testing"
	"time"
)

func (u *user) wantRating(want int) {
	u.Helper()
	got := decode[struct{ Rating struct{ Rating float64 } }](u.run("profile --json")).Rating.Rating
	if got != float64(want) {
		u.Errorf("%s is rated %v, want %d", u.name(), got, want)
	}
}

func TestAVoidMatchCountsForNothingAndIsInEachEntrantsLog(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob := s.player("ann"), s.player("bob")
		s.player("cat")
		playMatch(ann, bob)
		s.local("admin void 1 arranged").wants(0)
		ann.wantTally(0, 0)
		for name, want := range map[string]string{"ann": "void match 1", "bob": "void match 1", "cat": "no such entries"} {
			s.local("admin log --player %s", name).wants(0, want)
		}
		playMatch(bob, ann)
		ann.wantRating(984) // in full, as it is no rematch
		bob.wantTally(1, 1)
	})
}

func TestKeysThatEachLoseOnceAreAFloodAndASweepTakesTheGainsBack(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, root := s.player("ann"), s.admin()
		for i := range 5 {
			playMatch(ann, s.player(fmt.Sprint("farm", "acdef"[i:i+1])).at(farm)).press(ctrlC)
		}
		s.guest().run("top versus").wants(0, "ann")
		root.run("admin queue").wants(0, "Flood: 5 new players from "+farm+" played a public match", "dismiss 5,4,3,2,1")
		root.run("admin player ann").wants(0, "Rating", "1073 (#1)", "Won from", "farma (1), farmc (1)")

		entry := root.act("sweep --address %s --for forever --yes a farm", farm)
		s.guest().run("top versus").wants(0, "Nobody is listed")
		ann.wantTally(0, 0)
		root.act("undo %d a classroom", entry)
		ann.wantRating(1073)
		root.open("admin").shows("flood 5").press("a").shows("Nothing waits")
	})
}

func TestASeatBelongsToThePlayerWhoSatDown(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob, laptop := s.player("ann"), s.player("bob"), s.stranger("laptop")
		laptop.run("link %s", bob.linkCode()).wants(0)
		won, lost := ann.open("versus"), bob.open("versus").press(enter)
		won.press(enter)
		lost.throwRound(1)
		laptop.run("unlink %s", bob.fingerprint()).wants(0)
		lost.throwRound(2)
		won.shows("Saved as match")
		laptop.wantTally(1, 0)
		laptop.wantRating(984)
		bob.wantTally(0, 0)
	})
}

func TestBeingForgottenTakesNothingFromAnOpponent(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob, cat := s.player("ann"), s.player("bob"), s.player("cat")
		playMatch(ann, bob).press(ctrlC)
		bob.run("forget --confirm bob").wants(0)
		ann.wantRating(1016)

		won, lost := ann.open("versus"), cat.open("versus").press(enter)
		won.press(enter)
		lost.throwRound(1)
		won.shows("Round 2")
		cat.run("forget --confirm cat").wants(0)
		won.shows("1016 -> 1031")
		pass(time.Second)
		s.local("admin player ann").wants(0, "id:2 (1) and id:3 (1)")
		s.guest().run("match 2 --json").wants(0, `"player":"unlisted"`)
	})
}
