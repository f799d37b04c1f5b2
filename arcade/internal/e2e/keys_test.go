package e2e

import (
	"io"
	"strings"
	"testing"
	"time"

	"arcade.example/snake/engine"
)

const escape, ctrlD = "\x1b", "\x04"

// atTheWall starts classic, and waits until the next tick is 100 ms away and would be a crash.
func (u *user) atTheWall() *terminal {
	screen := u.open("play")
	screen.send("d")
	pass(1900 * ms)
	screen.wantHead(at(19, 10))
	return screen
}

func TestEscPausesAsOfItsArrival(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.guest().atTheWall().press(escape).shows("PAUSED")
		screen.press("p").shows("Get ready").wantHead(at(19, 10))
		if received, _ := screen.traffic(); strings.Contains(received, "OVER") {
			s.Error("GAME OVER was painted")
		}
	})
}

func TestEscDoesNotSlowTheGame(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.guest().open("play")
		screen.send("d")
		for range 6 {
			screen.send(escape)
			pass(250 * ms)
			screen.send("[C")
		}
		screen.wantHead(at(17, 10))

		late := s.guest().atTheWall()
		late.send(escape)
		pass(200 * ms)
		late.press("[A").shows("GAME OVER").press("p").lacks("PAUSED")
	})
}

func TestEveryKeyboardSteers(t *testing.T) {
	withSite(t, "", func(s *site) {
		for keys, want := range inOrder(map[string]engine.Point{
			"цф": at(9, 9), "ЫФ": at(9, 11), "ςα": at(9, 9), "84": at(9, 9), "\x1bOr\x1bOt": at(9, 11),
			"\x1b[3$w": at(10, 8), left + down: at(10, 12),
		}) {
			screen := s.guest().open("play")
			screen.send(keys)
			pass(450 * ms)
			screen.wantHead(want)
		}
		s.guest().open("").press("\x1bOM", "в", "з").shows("PAUSED").press("ч").shows("GAME OVER")
		azerty := s.guest().open("").choose("Settings").mark("Keys").press(right).shows("AZERTY").press("й").
			choose("Classic").press("ц")
		pass(150 * ms)
		azerty.wantHead(at(10, 9))
	})
}

func TestALateArrowIsNoLetter(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.guest().open("play")
		screen.send("w\x1b[")
		pass(350 * ms)
		screen.press("D").wantHead(at(9, 9))
	})
}

func TestLeftDoesNotStartToTheRight(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.guest().open("play").press(left).shows("Your tail is that way", "Press a direction key")
		pass(time.Second)
		screen.wantHead(at(10, 10))
		screen.press(up).lacks("Your tail")
	})
}

func TestAltWithALetterAtMostPauses(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.guest().open("play wrap").press("d", "\x1bx", "\x1bx", "\x1bp").shows("PAUSED")
		pass(time.Second)
		screen.shows("PAUSED")
		s.guest().open("").press("\x1bq").choose("Help").press("\x1bq").shows("HELP")
	})
}

func TestCtrlDAndTheEndOfInputLeave(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.guest().open("").press(ctrlD).ends(time.Second, 0, "")
		hangUp := func(screen *terminal) *terminal {
			ok(s, screen.keys.(io.Closer).Close())
			return screen
		}
		hangUp(s.guest().open("")).ends(time.Second, 0, "")

		playing := s.player("ann").open("play wrap").eat(1, nil).press(ctrlD).shows("@@")
		projector := hangUp(s.guest().open("watch ann"))
		hangUp(playing).ends(time.Second, 0, "saved as run 1")
		projector.shows("ann left the board")
	})
}

func TestAPromptEditsAndTakesAPaste(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.player("ann").score("classic", 1)
		bob := s.player("bob")
		screen := bob.open("replay 1").press("r", "\x1b[200~too", "\r", "fast\r\x1b[201~").shows("> too fast _")
		screen.press("\x17").shows("> too _").press("good\rto be\r").shows("> too good to be _")
		screen.press("true", "\x1b[H", "\x1b[3~", "T", "\x05", left+left+left+left, "цц ").shows("> Too good to be ?? _true")
		screen.press(enter).shows("Reported")
		bob.run("reports").wants(0, "Too good to be цц true")
		if received, _ := screen.traffic(); strings.Count(received, "\x1b[?2004h") != 1 ||
			strings.Count(received, "\x1b[?2004l") != 1 {
			s.Error("pastes were not marked just while the prompt was open")
		}
	})
}

func TestColemakSteersWithRAndStillReplaysWithIt(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.guest().open("").choose("Settings").mark("Keys").press(left).shows("Colemak: WARS").press("q").
			choose("Classic").press("r")
		screen.awaitHead(at(10, 11))
		screen.shows("GAME OVER").press("r").shows("GAME OVER")
		pass(time.Second)
		screen.press("r").shows("Final 0")
	})
}

func TestAnyLetterOrMarkCanBeBound(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		ann.openOn(colourTerminal, "").choose("Settings").choose("Keys").press("é", "'", "ö", "r", "ñ").shows("É'ÖR, ñ").
			press(enter, "漢").shows("Choose a letter").press(ctrlC)
		screen := ann.open("play").press("w").shows("direction")
		screen.send("É'")
		pass(450 * ms)
		screen.wantHead(at(9, 9))
		screen.press("ñ").shows("PAUSED")

		hebrew := s.guest().open("play").press("'")
		hebrew.awaitHead(at(10, 9))
	})
}

func TestEscAndAQuickXLeaveAMatch(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.guest().open("versus").press(enter).shows("Esc leave")
		screen.send(escape)
		pass(150 * ms)
		screen.press("x").shows("Playing as")

		// tmux holds Esc back, and then sends both keys at once.
		s.guest().open("versus").press(enter).shows("Esc leave").press(escape + "x").shows("Playing as")

		screen = s.guest().open("versus").press(enter).shows("Esc leave").press(escape).shows("no pause")
		if rows := strings.Split(screen.text(), "\n"); !strings.Contains(rows[23], "Press x now") {
			s.Errorf("the question is not where the key was shown:\n%s", screen.text())
		}
		screen.press("x").shows("Playing as")
	})
}
