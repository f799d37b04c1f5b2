package e2e

import (
	"fmt"
	"image/color"
	"slices"
	"testing"

	uv "github.com/charmbracelet/ultraviolet"

	"arcade.example/snake/engine"
)

var (
	nightGold  = color.RGBA{0xff, 0xd7, 0x5f, 0xff}
	nightFlash = color.RGBA{0xff, 0xff, 0xff, 0xff}
	trueColour = terminalOptions{term: "xterm-direct", width: 80, height: 24}
)

// inked lists the filled cells of the board, frame included, that have a colour.
func (t *terminal) inked(ink color.RGBA) (cells []engine.Point) {
	t.mu.Lock()
	defer t.mu.Unlock()
	const side = engine.Side + 2
	for i := range side * side {
		style := t.emulator.CellAt(18+2*(i%side), 1+i/side).Style
		if style.Attrs&uv.AttrReverse != 0 && color.RGBAModel.Convert(style.Fg) == ink {
			cells = append(cells, at(i%side-1, i/side-1))
		}
	}
	return cells
}

// stepToMeal opens a run's replay, paused on the tick of its first apple.
func (u *user) stepToMeal(run int) (*terminal, *engine.Replay) {
	replay := must(engine.NewReplay(decode[engine.Record](u.run("replay %d --json", run))))
	screen := u.openOn(trueColour, fmt.Sprint("replay ", run)).press(" ")
	for ; replay.Game().Score() == 0; replay.Step() {
		screen.press(right)
	}
	return screen, replay
}

func TestAMealFlashesAndPassesDownTheBody(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		run := ann.score("classic", 6)
		screen, replay := ann.stepToMeal(run)
		meal, _ := replay.Game().Meal(0)
		if flash := screen.shows("Score 1 +1").inked(nightFlash); !slices.Equal(flash, []engine.Point{meal.At}) {
			s.Errorf("the flash is at %v, and the meal at %v", flash, meal.At)
		}
		for segment := 1; segment < 4; segment++ {
			replay.Step()
			if bulges := screen.press(right).inked(nightGold); !slices.Contains(bulges, replay.Game().Snake().At(segment)) {
				s.Errorf("segment %d has no bulge: %v", segment, bulges)
			}
		}

		ann.open("").choose("Settings").choose("Effects").shows("< off >").press(ctrlC)
		screen, _ = ann.stepToMeal(run)
		if len(screen.lacks("+1").inked(nightFlash))+len(screen.press(right).inked(nightGold)) > 0 {
			s.Error("effects are off, and still show")
		}
	})
}

func TestPassingABestAndARecordIsMarked(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		ann.score("turbo", 1)
		s.player("bob").score("turbo", 3)
		screen := ann.openOn(trueColour, "play turbo").shows("Record 3", "Speed 7.1/s").eat(1, nil).lacks("Past")
		screen.keepEating(2, nil).shows("Past your best").keepEating(4, nil).shows("Past the record", "Speed 7.6/s")
		if !slices.Contains(screen.inked(nightGold), at(-1, -1)) {
			s.Error("the frame is not gold")
		}
	})
}

func TestTheGhostHasAColourAndALead(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		ann.score("daily", 2)
		ghost := must(engine.NewReplay(ann.latestRun().Record))
		ghost.Seek(2)

		// In this maze the ghost does not set off upwards, so the rival's snake does not hide its head.
		rival := s.guest().openOn(trueColour, "play daily").shows("ghost on")
		rival.send(up)
		pass(2 * ghost.Game().Interval())
		violet := color.RGBA{0xaf, 0x87, 0xff, 0xff}
		if cells, head := rival.inked(violet), ghost.Game().Snake().Head(); !slices.Contains(cells, head) {
			s.Errorf("the ghost's head is at %v, and its colour at %v", head, cells)
		}

		s.player("bob").open("play daily").shows("ghost on").eat(4, nil).shows("2 ahead")
	})
}

func TestASnakeWearsItsPlayersColours(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.player("ann").openOn(trueColour, "").choose("Settings").choose("Snake").press(right).shows("blue")
		screen.choose("Stripes").press(left, left, left).shows("pink").press("q").choose("Classic")
		blue, pink := color.RGBA{0x5f, 0xaf, 0xff, 0xff}, color.RGBA{0xff, 0x87, 0xaf, 0xff}
		if got := len(screen.inked(blue)) + len(screen.inked(pink)); got != 2 {
			s.Errorf("%d of 2 segments are blue or pink", got)
		}
	})
}

func TestAPauseKeepsTheBoardsOwnEdgeAndSaysHowToGoOn(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.player("ann").open("play wrap").press("w", "p").shows("PAUSED", "p resume", "....").lacks("##")
		s.guest().open("watch ann").shows("PAUSED", "....").lacks("##")
		screen.press("x").shows("Run ended")
	})
}
