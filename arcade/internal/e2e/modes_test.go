package e2e

import (
	"fmt"
	"testing"
	"time"

	"arcade.example/snake/engine"
)

// sprint wins a sprint, and returns the screen at its end.
func (u *user) sprint() *terminal {
	u.Helper()
	return u.open("play sprint").eat(25, nil).shows("YOU WIN", "Saved as run")
}

func TestASprintIsRankedByItsTimeAndOnlyWhenFinished(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		ann.open("play sprint").eat(2, nil).shows("Time 0:").press("p").lacks("later").press("x").shows("Eat all 25")
		ann.open("play sprint").eat(1, nil).drop()
		ann.run("resume").wants(1, "no run to resume")
		s.wantTop("sprint", "")

		screen := ann.sprint()
		type entry struct{ Run, Score, MS int }
		top := decode[struct{ Entries []entry }](ann.run("top sprint --json")).Entries
		record := decode[engine.Record](ann.run("replay %d --json", top[0].Run))
		if want := (entry{1, 25, 140 * record.LastTick}); top[0] != want {
			s.Errorf("got %+v, want %+v", top[0], want)
		}
		seconds := fmt.Sprintf("%.2f s", float64(top[0].MS)/1000)
		screen.shows("Score 25 in "+seconds, "Best "+seconds).press("t").shows("TIME", seconds)
		ann.run("resume 1").wants(1, "timed")
		s.local("admin verify").wants(0)
	})
}

func TestWallsComeAndPortalsLeadElsewhere(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		v := ann.open("play walls").eat(4, nil).view()
		if walls := len(v.solid) - 6; walls != 2 {
			s.Errorf("four apples left %d walls", walls)
		}
		screen := ann.open("play portal").shows("direction")
		if v := screen.view(); v.apples != 2 {
			s.Errorf("%d apples", v.apples)
		}
		screen.eat(1, nil).press("p", "x").shows("Saved as run", "Rank #1 of 1")
		s.local("admin verify").wants(0)
	})
}

func TestPracticeKeepsItsChoicesAndNothingElse(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		ann.open("").choose("Practice").press(left, down, down, right, right, down, right).shows("400 ms", "< no >").
			press(enter).shows("PRACTICE").press(ctrlC)
		screen := ann.open("play practice").shows("direction")
		if v := screen.view(); v.apples != 3 {
			s.Errorf("%d apples", v.apples)
		}
		screen.eat(1, nil)
		pass(time.Minute)
		screen.lacks("GAME OVER").press("p").lacks("later").press("x").shows("unranked").
			press("r").shows("Final").lacks("race")
		screen.press(ctrlC).ends(time.Second, 0, "in practice is unranked")
		if s.count("runs") != 0 {
			s.Error("a practice run was stored")
		}
	})
}

func TestARaceHasTheRunsApplesAndItsGhost(t *testing.T) {
	withSite(t, "--advertise arcade.example:22", func(s *site) {
		ann, bob := s.player("ann"), s.player("bob")
		run := ann.score("classic", 3)
		first, _ := must(engine.NewGame(decode[engine.Record](bob.run("replay %d --json", run)).Setup)).Apple()
		screen := bob.open("race 1").shows("RACE", "To beat 3", "ann")
		if got := screen.view().apple; got != first {
			s.Errorf("the first apple is at %v, not %v", got, first)
		}
		screen.eat(4, nil).press("p", "x").shows("You beat ann", "unranked", "ssh -t arcade.example race 1")
		screen.press("t", enter).shows("Run 1").press("g").shows("To beat 3", "direction").press("m").shows("Playing as")
		s.wantTop("", "1 ann 3")

		screen = bob.open("race 1").shows("ann")
		s.admin().run("admin restrict ann --for forever rude").wants(0)
		screen.shows("the ghost").lacks("ann")
		bob.run("race 1").wants(1, "no run 1")
	})
}

func TestAnyPastDayOrWeekCanBeOpened(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		s := serve(t, newData(t), "")
		s.player("ann").score("classic", 2)
		s.player("bob").score("classic", 1)
		s.stop()
		pass(15 * 24 * time.Hour)
		s = serve(t, s.data, "")
		guest := s.guest()
		s.wantTop("--date 2026-12-23", "1 ann 2, 2 bob 1")
		s.wantTop("--date 2026-12-27 --period week", "1 ann 2, 2 bob 1")
		s.wantTop("--date 2026-12-24", "")
		guest.run("top --date 2027-02-01").wants(1, "still to come")
		guest.run("top --date 23/12/2026").wants(2, "2026-12-01")
		guest.run("profile ann").wants(0, "Day boards won: 1. Week boards won: 1")
		guest.open("").choose("Leaderboard").press(tab, "b", "b").shows("Week of 2026-12-21", "ann").press("n", "n", "n").
			shows("<This week>").lacks("ann")
	})
}
