package e2e

import (
	"fmt"
	"image/color"
	"regexp"
	"strings"
	"testing"
	"time"

	"arcade.example/snake/engine"
)

func TestTheEndSaysHowLateAKeyWasAndHasTheScoreAndKeysOnce(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.guest().atTheWall()
		pass(140 * ms)
		screen.press(up).shows("GAME OVER", "Hit the wall", "Your key was 41 ms late")
		for _, once := range []string{"Score", "Enter", "menu"} {
			if strings.Count(screen.text(), once) != 1 {
				s.Errorf("%q is not there once:\n%s", once, screen.text())
			}
		}
		screen.press(enter, "d").shows("GAME OVER").lacks("late")
	})
}

func TestAfterACrashTheReplayShowsItsLastThreeSecondsSlowly(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.guest().open("play").press("w")
		screen.awaitHead(at(10, 0))
		screen.press("a").awaitHead(at(0, 0))
		screen.shows("GAME OVER").press("r").shows("Speed 0.5x").wantHead(at(10, 4))
		pass(5400 * ms)
		screen.lacks("The end")
		pass(600 * ms)
		screen.wantHead(at(0, 0))
		screen.shows("The end").press(enter).shows("Speed 1x").wantHead(at(10, 10))

		s.guest().open("play wrap").eat(3, nil).press("p", "x", "r").shows("Speed 1x").wantHead(at(10, 10))
	})
}

func TestACrashedSnakeKeepsItsColour(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.guest().openOn(trueColour, "play daily").press("d").shows("GAME OVER")
		pass(2 * time.Second)
		faded := 0
		for i := range 80 * 24 {
			cell := screen.emulator.CellAt(i%80, i/80)
			if cell.Content != "░" {
				continue
			}
			faded++
			if ink := color.RGBAModel.Convert(cell.Style.Fg).(color.RGBA); ink.G <= max(ink.R, ink.B) {
				s.Errorf("the body is %v, which is not green", ink)
			}
		}
		if faded != 4 {
			s.Errorf("%d characters have faded:\n%s", faded, screen.text())
		}
	})
}

// splits reads the two columns of a sprint's panel.
func (t *terminal) splits() (now, best string) {
	for _, row := range regexp.MustCompile(`(?m)^ +\d+ +([\d.-]+) +([\d.-]+) `).FindAllStringSubmatch(t.text(), -1) {
		now, best = now+" "+row[1], best+" "+row[2]
	}
	return now, best
}

func TestASprintShowsItsSplitsBesideTheBestAndItsSpectatorTheTime(t *testing.T) {
	skipIfShort(t)
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		screen := ann.open("play sprint")
		fan := s.guest().open("watch ann")
		screen.eat(5, nil)
		fan.shows("LIVE 0:")
		screen.keepEating(25, nil).shows("YOU WIN", "Saved as run 1")

		replay := must(engine.NewReplay(decode[engine.Record](ann.run("replay 1 --json"))))
		want := ""
		for apples := 5; apples <= 25; apples += 5 {
			for replay.Game().Score() < apples {
				replay.Step()
			}
			want += fmt.Sprintf(" %.1f", replay.Game().Elapsed().Seconds())
		}
		fan.shows("ann wins", fmt.Sprintf("Score 25 in %.2f s", replay.Game().Elapsed().Seconds())).lacks("YOU WIN")
		if now, best := screen.splits(); now != want || best != " - - - - -" {
			s.Errorf("the splits are%s beside%s, want%s", now, best, want)
		}
		now, best := ann.open("play sprint").eat(5, nil).splits()
		if strings.Count(now, "-") != 4 || best != want {
			s.Errorf("the next run has%s beside%s, want it beside%s", now, best, want)
		}

		small := ann.openOn(leastTerminal, "play sprint").eat(10, nil).shows("Score 10 ", "Best ")
		small.shows(" vs " + strings.Fields(want)[1])

		guest := s.guest().open("play sprint").eat(25, nil).shows("YOU WIN")
		want, _ = guest.splits()
		if _, best := guest.press(enter).shows("direction").splits(); best != want || best == "" {
			s.Errorf("a guest's best is%s, want%s", best, want)
		}
	})
}
