package e2e

import (
	"syscall"
	"testing"
	"time"
)

// breaks makes a kind of write fail, such as "INSERT ON runs", until mend is called.
func (s *site) breaks(write string) (mend func()) {
	database := s.sql()
	must(database.Exec(`CREATE TRIGGER broken BEFORE ` + write + ` BEGIN SELECT RAISE(FAIL, 'broken'); END`))
	return func() { must(database.Exec(`DROP TRIGGER broken`)) }
}

// everyWrite is how each of them starts.
const everyWrite = "UPDATE ON arcade"

func (s *site) wantNobodyStored() {
	s.Helper()
	for _, rows := range []string{"players WHERE name IS NOT NULL", "player_keys", "runs", "addresses"} {
		if n := s.count(rows); n != 0 {
			s.Errorf("there are %d %s", n, rows)
		}
	}
}

func TestARunThatWaitsDoesNotBringAForgottenPlayerBack(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, mend := s.player("ann"), s.breaks("INSERT ON runs")
		ann.open("play").eat(1, nil).press(ctrlC).ends(time.Second, 0, "not saved yet")
		ann.run("forget --confirm ann").wants(0)
		mend()
		pass(5 * time.Second)
		s.wantNobodyStored()

		// Coming back is their own choice.
		ann.score("classic", 1)
	})
}

func TestForgettingHoldsOnEveryNode(t *testing.T) {
	withSite(t, "", func(s *site) {
		elsewhere := s.otherNode("").stranger("ann")
		// This visit begins before the player is stored, so it never learns their ID.
		leaving, staying := elsewhere.open("play wrap").eat(1, nil), elsewhere.open("play wrap").eat(1, nil)
		s.player("ann").run("forget --confirm ann").wants(0)
		leaving.send(ctrlC)
		staying.ends(2*time.Second, 1, "you asked to be forgotten")
		pass(5 * time.Second)
		s.wantNobodyStored()
	})
}

type storedSettings struct {
	Theme, Layout     string
	Ghost, Spectators bool
}

func (u *user) wantSettings(want storedSettings) {
	u.Helper()
	if got := decode[struct{ Settings storedSettings }](u.run("export")).Settings; got != want {
		u.Errorf("the settings are %+v, want %+v", got, want)
	}
}

func TestTwoWindowsKeepEachOthersSettings(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		one, other := ann.open("").choose("Settings"), ann.open("").choose("Settings")
		one.choose("Spectators")
		other.choose("Theme")
		ann.wantSettings(storedSettings{"light", "QWERTY", true, false})
	})
}

func TestAVisitThatBeganWithoutTheDatabaseChangesOnlyOneSetting(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, database := s.player("ann"), s.sql()
		ann.open("").choose("Settings").choose("Theme").mark("Keys").press(right, ctrlC)
		must(database.Exec(`ALTER TABLE player_keys RENAME TO lost`))
		screen := ann.open("").choose("Settings").shows("QWERTY").choose("Ghost")
		must(database.Exec(`ALTER TABLE lost RENAME TO player_keys`))
		screen.shows("AZERTY", "light", "< off >")
		pass(2 * time.Second)
		ann.wantSettings(storedSettings{"light", "AZERTY", false, true})
	})
}

// duel starts a private match, and returns at its first countdown.
func duel(one, other *user) (*terminal, *terminal) {
	first, second := one.open("versus duel").press(enter), other.open("versus duel").press(enter)
	return first.shows("Round 1 in"), second
}

func (u *user) wantTally(matches, wins int) {
	u.Helper()
	got := decode[struct{ Matches, Wins int }](u.run("profile --json"))
	if got.Matches != matches || got.Wins != wins {
		u.Errorf("%s has won %d of %d, want %d of %d", u.name(), got.Wins, got.Matches, wins, matches)
	}
}

func TestMatchesAndSettingsWaitOutAFailure(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob := s.player("ann"), s.player("bob")
		mend := s.breaks(everyWrite)
		winner, loser := duel(ann, bob)
		loser.throwRound(1)
		loser.throwRound(2)
		winner.shows("You take the match", "Your match is not saved yet")
		settings := ann.open("").choose("Settings").choose("Theme")
		pass(time.Second)
		settings.press(right).shows("Your setting is not saved yet")
		pass(40 * time.Second)
		mend()
		winner.shows("Your match is saved")
		settings.shows("Your setting is saved")
		pass(time.Second)
		ann.wantTally(1, 1)
		bob.wantTally(1, 0)
		ann.wantSettings(storedSettings{"high-contrast", "QWERTY", true, true})
	})
}

func TestAMatchThatTheServerCutsShortCountsForNobody(t *testing.T) {
	withSite(t, "--drain 10s", func(s *site) {
		first, second := duel(s.player("ann"), s.player("bob"))
		second.throwRound(1)
		first.shows("You take the round")
		s.signals <- syscall.SIGTERM
		s.stop()
		if n := s.count("matches"); n != 0 {
			s.Errorf("%d matches were stored", n)
		}
	})
}

func TestAWinNeedsARivalWithAKeyAndARoundPlayed(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob := s.player("ann"), s.player("bob")
		walkover := func(rival *user, rounds int) {
			stayer, leaver := duel(ann, rival)
			if rounds > 0 {
				leaver.throwRound(1)
				stayer.shows("You take the round")
			}
			leaver.press(ctrlC)
			stayer.shows("You take the match").press(ctrlC)
		}
		walkover(s.guest(), 0)
		walkover(s.guest(), 1)
		walkover(bob, 0)
		ann.wantTally(0, 0)
		walkover(bob, 1)
		ann.wantTally(1, 1)
		bob.wantTally(2, 0)
	})
}

func TestAPlayerWhoseFirstRunWaitsCanBeForgotten(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, mend := s.stranger("ann"), s.breaks("INSERT ON runs")
		ann.open("play").eat(1, nil).press(ctrlC).ends(time.Second, 0, "not saved yet")
		ann.run("forget").wants(1, "nothing is stored", "forget --confirm "+ann.name())
		ann.run("forget --confirm %s", ann.name()).wants(0)
		mend()
		pass(5 * time.Second)
		s.wantNobodyStored()
	})
}

func TestNobodyWinsAgainstThemselvesUnderAnotherName(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.stranger("ann")
		winner := ann.open("versus duel").press(enter)
		ann.run("name annette").wants(0)
		loser := ann.open("versus duel").press(enter)
		loser.throwRound(1)
		loser.throwRound(2)
		winner.shows("You take the match")
		ann.wantTally(0, 0)
	})
}
