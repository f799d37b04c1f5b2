package e2e

import (
	"testing"
	"time"
)

func TestWhoeverComesWhileSomeonePlaysBotsGetsTheNextMatch(t *testing.T) {
	withSite(t, "", func(s *site) {
		first := s.player("ann").open("versus")
		pass(13 * time.Second)
		second := s.player("bob").open("versus").shows("You join the next match", "Someone is playing bots", "bot-asp")
		first.shows("bob joins the next match")

		impatient := s.guest().openOn(asciiPane, "versus").shows("You join the next match", "b don't wait")
		impatient.press("b").shows("Looking for players")
		impatient.press(ctrlC)
		first.waitsOutTheMatch().shows("The next match starts in", "* ready").press(enter)
		second.shows("Round 1 in", "<YOU", "ann").lacks("bot-")
	})
}

func (t *terminal) waitsOutTheMatch() *terminal {
	t.Helper()
	return t.until("the match's end", 10*time.Minute, func() bool { return t.has("LAST MATCH") })
}

func TestNobodyIsDraftedIntoARematchAndNobodyIsKeptWaiting(t *testing.T) {
	skipIfShort(t)
	withSite(t, "", func(s *site) {
		ann, bob := s.player("ann"), s.player("bob")
		idle := ann.open("versus").press(enter)
		second := bob.open("versus").waitsOutTheMatch()
		pass(30 * time.Second)
		second.shows("<YOU", "bot-asp")
		idle.shows("Enter join the next match").press(enter)

		// Someone who leaves the bots to play the person finds them waiting.
		second.press("q", "x")
		idle.shows("Looking for players")
		second.choose("Versus").shows("ann", "Starting in")
	})
}

func TestPhrasesAreSaidInALobbyAndBetweenRounds(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob := s.player("ann").open("versus pals"), s.player("bob").open("versus pals")
		ann.shows("1 gg", "2 again?").press("3", "9", "0")
		bob.shows("ann: nice").press(enter)
		ann.press(enter)
		bob.shows("Round 1 in", "ann: nice").throwRound(1)
		ann.shows("Round 1 in 1").loses("Round 1 in", time.Second).lacks("nice").press("1", "6")
		bob.shows("the round").lacks("ann: ")
		ann.press("4") // She has just steered by the keypad.
		bob.lacks("ann: ").press("4")
		ann.shows("bob: wait").press("1")
		bob.shows("ann: gg")
	})
}

func startMatch(a, b *user, command string) (*terminal, *terminal) {
	first, second := a.open(command), b.open(command).press(enter)
	return first.press(enter).shows("Round 1 in"), second
}

func TestADroppedLineKeepsItsSeat(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob := s.player("ann"), s.player("bob")
		stays, drops := startMatch(ann, bob, "versus")
		drops.throwRound(1)
		drops.drop()
		stays.shows("bob's line dropped")
		pass(14 * time.Second)
		stays.shows("You take the round").lacks("Round 2")
		back := bob.open("").shows("> Rejoin").press(enter)
		stays.loses("dropped", 5*time.Second)
		back.throwRound(2)
		back.shows("ann takes the match", "Your rating: 1000 -> 984").press("q").lacks("Rejoin")
		bob.run("match 1 --json").wants(0, `"player":"bob","place":2`)
		if s.count("seats") != 2 {
			s.Errorf("%d seats are stored", s.count("seats"))
		}
	})
}

func TestASeatIsNotKeptForLongNorForAGuestNorAfterAKick(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob := s.player("ann"), s.player("bob")
		stays, drops := startMatch(ann, bob, "versus one")
		menu := bob.open("").lacks("Rejoin")
		drops.drop()
		menu.shows("> Rejoin")
		pass(14 * time.Second)
		stays.lacks("LAST MATCH").until("the forfeit", time.Second, func() bool { return stays.has("bob left") })
		menu.loses("Rejoin", 2*time.Second).shows("> Classic").press(ctrlC)

		stays, drops = startMatch(ann, s.guest(), "versus two")
		drops.drop()
		stays.until("the forfeit", 0, func() bool { return stays.has("You take the match") })

		stays, _ = startMatch(ann, bob, "versus three")
		s.admin().run("admin kick bob rude").wants(0)
		stays.until("the forfeit", time.Second, func() bool { return stays.has("You take the match") })
	})
}

func TestTheNextRoundWaitsForALineThatIsSilent(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob := s.player("ann"), s.player("bob").onTrain()
		stays, silent := startMatch(ann, bob, "versus")
		silent.throwRound(1)
		bob.freeze()
		stays.shows("You take the round", "bob's line dropped")
		pass(10 * time.Second)
		stays.lacks("Round 2")
		bob.thaw()
		stays.loses("dropped", 5*time.Second)
		silent.throwRound(2)

		bob.freeze()
		stays.shows("You take the match")
		s.stranger("bob").open("").shows("> Rejoin").press(enter).shows("Saved as match 1", "1000 -> 984", "r replay")
	})
}

func TestVersusTakesASeatOverFromALineThatHangs(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob := s.player("ann"), s.player("bob")
		stays, hung := startMatch(ann, bob, "versus pals")
		bob.open("versus other").shows("Room OTHER")
		back := bob.open("versus").shows("Round 1 in", "<YOU")
		hung.ends(time.Second, 1, "goes on in another window")
		stays.throwRound(1)
		stays.lacks("dropped").throwRound(2)
		back.shows("You take the match")
	})
}
