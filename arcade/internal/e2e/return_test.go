package e2e

import (
	"testing"
	"time"

	"arcade.example/snake/engine"
)

func TestTheEndOfARunLeadsOn(t *testing.T) {
	withSite(t, "--advertise arcade.example:22", func(s *site) {
		s.player("Alice").score("classic", 5)
		s.player("zed").score("classic", 9)
		screen := s.stranger("ann").open("play").eat(3, nil).press("p", "x")
		screen.shows("Rank #3 of 3", "3 more to pass Alice", "Press n to sign it")
		screen.press("r").shows("Run 3", "Final 3").lacks("report").press("r").lacks("Report run").press("q")
		screen.press("t").shows("LEADERBOARD", "Alice").press("q")
		screen.press("c").shows("classic: 3 apples", "ssh -t arcade.example replay 3").press("q")
		screen.press("n").shows("A new name").press("ann", enter).shows("You are now ann").lacks("sign it")
		screen.press(enter).eat(1, nil).press(ctrlC).
			ends(time.Second, 0, "Your best of this visit was 3 in classic.To see it again: ssh -t arcade.example replay 3")

		s.guest().open("play").eat(1, nil).press("p", "x", "r").shows("Final 1").lacks("Run 0")
	})
}

func TestTheDailysLeaderWhoScoresNothingSeesTheirStanding(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		ann.score("daily", 2)
		ann.open("play daily").shows("Best 2").press("wp", "x").
			shows("Rank #1 of 1, with your 2", ": 2 apples, rank 1 of 1, 1 try").lacks("Eat an apple")
	})
}

func TestTheMenuGivesReasonsToPlay(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob, cat := s.player("ann"), s.player("bob"), s.player("cat")
		cat.score("turbo", 3)
		ann.score("turbo", 2)
		ann.open("").shows("Turbo          2", "Today's maze: unplayed").lacks("beat").press(ctrlC)
		ann.score("daily", 1)
		bob.score("turbo", 4)
		cat.score("turbo", 5) // who was ahead already
		menu := ann.open("").shows("bob beat your turbo", "Today's maze: 1 apple", "Streak: 1 day")
		menu.choose("Help").press("q").shows("bob beat your turbo")
		pass(time.Second)
		ann.open("").shows("Streak").lacks("beat")

		rival := bob.open("versus")
		menu.shows("Someone is waiting in Versus")
		rival.press(ctrlC)
		pass(3 * time.Second)
		menu.lacks("waiting")
	})
}

func TestAnyNameOnALeaderboardOpensAPublicProfile(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, guest := s.player("ann"), s.guest()
		ann.score("classic", 2)
		ann.score("wrap", 1)
		s.admin().run("admin hide %d a bot", ann.score("classic", 3)).wants(0)
		guest.open("").choose("Leaderboard").press("p").shows("PROFILE  ann", "2 runs", "CLASSIC: RECENT").
			press(down).shows("WRAP: RECENT").press(enter).shows("Run 2")
		guest.run("profile ANN --json").wants(0, `"runs":2,"recent":[2,1]`)
		ann.run("profile ann --json").wants(0, `"runs":3,"recent":[2,1,3]`)
		guest.run("profile %s", ann.fingerprint()).wants(1, "no player")

		s.admin().run("admin restrict ann --for forever rude").wants(0)
		guest.run("profile ann").wants(1, `there is no player "ann"`)
		s.admin().run("profile ann").wants(0)
	})
}

func TestKeysCanBeChosenAndConflictsAreRefused(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		screen := ann.open("").choose("Settings").choose("Keys").press("i", "i").shows("i is already up")
		screen.press("x").shows("x is for ending a run").press(up).shows("arrows always steer").press("p").shows("for pause")
		screen.press("j", "k", "l", " ").shows("IJKL, Space").press(ctrlC)

		screen = ann.open("play").shows("IJKL", "direction").press("w", "h").shows("direction").press("k")
		screen.awaitHead(at(10, 11))
		screen.press(" ").shows("PAUSED", "Space resume").press(ctrlC)
		ann.open("").choose("Settings").mark("Keys").press(right).shows("Give up", "IJKL").press("y").
			shows("QWERTY: WASD").press(right).shows("AZERTY: ZQSD")
	})
}

func TestASpectatorIsToldOfARunNotStartedAndCanMoveOn(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.player("ann").open("play")
		fan := s.guest().open("watch ann").shows("ann is getting ready").lacks("LIVE").press("n").shows("no other game")
		s.player("bob").open("play wrap").press("w")
		fan.press("n").shows("LIVE", "WRAP").press("n").shows("ann is getting ready").press("q").ends(time.Second, 0, "")
	})
}

func TestHelpCoversEveryModeVersusAndSharing(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.guest().open("").press("?", right)
		for _, mode := range engine.Modes() {
			screen.shows(mode.Summary())
		}
		screen.press(right).shows("the longer snake lives").press(right).shows("paste to a friend")
	})
}
