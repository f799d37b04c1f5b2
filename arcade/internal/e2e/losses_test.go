package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// wrapTick is how long a tick of that mode takes.
const wrapTick = 100 * ms

func TestACrashCostsARunInPlayThreeSecondsAtMost(t *testing.T) {
	withSite(t, "", func(s *site) {
		began := map[string]time.Time{}
		for _, name := range []string{"ann", "bob", "cat", "dan"} {
			screen := s.stranger(name).open("play wrap").shows("direction")
			began[name] = time.Now()
			screen.keepEating(2, nil)
		}
		s.guest().open("play wrap").eat(1, nil)
		pass(4 * time.Second)
		crashed := time.Now()
		s = serve(s.T, s.crash(), "").logged("runs_cut=4")

		for name, start := range began {
			run := s.stranger(name).latestRun()
			if lost := crashed.Sub(start) - time.Duration(run.LastTick)*wrapTick; lost < 0 || lost > 3*time.Second {
				s.Errorf("%s lost %v", name, lost)
			}
			s.stranger(name).open("resume").goOn(4).press(ctrlC).ends(time.Second, 0, "is saved as run")
		}
		s.local("admin verify").wants(0, "checked: 8")
	})
}

func TestAPausedRunOutlivesCrashesAsItWas(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.player("ann").open("play").eat(2, nil)
		for _, score := range []string{"2", "3"} {
			before := screen.view()
			screen.press("p").shows("m keeps it for 24 hours")
			s = serve(s.T, s.crash(), "")

			screen = s.stranger("ann").open("").shows("> Resume", "your "+score+" in classic").press(enter)
			if !strings.Contains(screen.text(), "PAUSED") {
				s.Fatalf("it did not open at once:\n%s", screen.text())
			}
			if after := screen.press("p").view(); after.head != before.head || after.apple != before.apple {
				s.Errorf("it was paused at %v, and resumed at %v", before, after)
			}
			screen.press("p").goOn(3)
		}
		s.stranger("ann").run("profile --json").wants(0, `"runs":1,"recent":[3]`)
	})
}

func TestACrashOfTheServerDoesNotTakeBackOneOfTheSnake(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.player("ann").open("play").eat(2, nil)
		s.breaks("INSERT ON runs")
		screen.shows("GAME OVER", "It is kept")
		s.crash()
		must(s.sql().Exec(`DROP TRIGGER broken`))
		serve(s.T, s.data, "").stranger("ann").run("resume").wants(1, "by a crash")
	})
}

func TestACrashedServerHoldsUpNoResultOnceItIsBack(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.local("admin contest cup --for 1m").wants(0)
		s.player("ann").open("contest cup").eat(2, nil).press("p")
		data := s.crash()
		pass(time.Minute)
		serve(s.T, data, "").wantWinners("ann")
	})
}

func TestAServerStartsThoughItsDatabaseTakesNoWrites(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.player("bob").open("play wrap").eat(2, nil).press("p").shows("m keeps it")
		s.crash()
		mend := s.breaks(everyWrite)
		s = serve(s.T, s.data, "")
		screen := s.stranger("ann").open("play wrap").eat(3, nil).press("p")
		s.logged("the database is failing")

		// Her lease is stored before the node clears up after the last server, which must spare it.
		mend()
		mend = s.breaks("INSERT ON nodes")
		pass(5 * time.Second)
		mend()
		pass(5 * time.Second)
		screen.press("x").shows("Saved as run")
		s.stranger("bob").open("resume").shows("PAUSED", "Score 2")
		if nodes := s.count("nodes"); nodes != 1 {
			s.Errorf("%d nodes are registered", nodes)
		}
	})
}

// leaveWork breaks the database. Then ann finishes a match, a change of theme and a run, and bob pauses his.
func (s *site) leaveWork() (mend func()) {
	ann, bob := s.player("ann"), s.player("bob")
	mend = s.breaks(everyWrite)
	winner, loser := duel(ann, bob)
	loser.throwRound(1)
	loser.throwRound(2)
	winner.shows("Your match is not saved yet, but is kept")
	ann.open("").choose("Settings").choose("Theme").shows("Your setting is not saved yet, but is kept")
	ann.open("play wrap").eat(3, nil).press("p", "x").shows("Not saved yet", "It is kept")
	bob.open("play wrap").eat(2, nil).press("p")
	return mend
}

// wantWork checks that it all got there.
func (s *site) wantWork() {
	s.Helper()
	s.wantTop("wrap", "1 ann 3, 2 bob 2")
	s.stranger("ann").wantTally(1, 1)
	s.stranger("ann").wantSettings(storedSettings{"light", "QWERTY", true, true})
	s.stranger("ann").run("export").wants(0, `"address":"198.51.100.7"`, `"evidence":{"compensated":false,"turns":[{`)
	s.stranger("bob").open("resume").shows("PAUSED", "Score 2")
	s.local("admin verify").wants(0, fmt.Sprint("checked: ", s.count("runs")))
}

func TestWorkThatTheDatabaseDidNotTakeIsSavedAfterTheNextStart(t *testing.T) {
	withSite(t, "", func(s *site) {
		mend := s.leaveWork()
		s.signals <- syscall.SIGTERM
		<-s.exited
		if s.status != 0 {
			s.Errorf("status %d", s.status)
		}
		s.logged("in the journal", "left=4")
		mend()
		s = serve(s.T, s.data, "")
		s.wantWork()
		s.stop()
		if again := serve(s.T, s.data, ""); strings.Contains(again.log.String(), "left in the journal") {
			s.Errorf("the work did not leave the journal:\n%s", &again.log)
		}
	})
}

func TestASettingThatWaitedReplacesOnlyAnOlderChoice(t *testing.T) {
	withSite(t, "", func(s *site) {
		other, ann := s.otherNode(""), s.player("ann")
		mend := s.breaks(everyWrite)
		ann.open("").choose("Settings").choose("Theme").mark("Keys").press(right).shows("is kept")
		s.stop()
		mend()
		other.stranger("ann").open("").choose("Settings").mark("Keys").press(right, right).shows("Dvorak")
		ann = serve(s.T, s.data, "").stranger("ann")
		ann.wantSettings(storedSettings{"light", "Dvorak", true, true})
		ann.run("export").wants(0, `"settings_changed":{"layout":"2026-`)
	})
}

// holds reports whether any file in the data folder has a text in it.
func (s *site) holds(text string) bool {
	for _, path := range must(filepath.Glob(filepath.Join(s.data, "*.db*"))) {
		if bytes.Contains(must(os.ReadFile(path)), []byte(text)) {
			return true
		}
	}
	return false
}

func TestTheJournalBringsNoForgottenPlayerBack(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		screen := ann.open("play wrap").eat(1, nil)
		s.stopsWithUnsaved(func() { screen.press("p") })
		s.local("admin forget ann").wants(0)
		s = serve(s.T, s.data, "").logged("asked to be forgotten")
		s.wantNobodyStored()
		pass(2 * time.Second)
		if s.holds(ann.fingerprint()) {
			s.Error("her key is still in a file")
		}
	})
}

func TestWorkThatIsTooOldToCheckAgainstErasuresIsDropped(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.player("ann").open("play wrap").eat(1, nil)
		s.stopsWithUnsaved(func() { screen.press("p") })
		pass(31 * 24 * time.Hour)
		serve(s.T, s.data, "").logged("too old", "dropped=1").wantTop("wrap", "")
	})
}

func TestAnEventThatTheChatDidNotTakeIsSentAfterTheNextStart(t *testing.T) {
	withChat(t, func(s *site, c *chat, flags string) {
		c.down.Store(true)
		for i, name := range []string{"ann", "bob", "cat"} {
			s.player(name).score("wrap", 1+i)
			c.hears("first-place")
		}
		s.stranger("bob").run("forget --confirm bob").wants(0)
		if s.holds("`bob`") {
			s.Error("an event still names bob")
		}
		s.logged("it answered 503").stop()
		c.down.Store(false)
		s = serve(s.T, s.data, flags)
		c.hears("first-place", "all [ann]", "all [cat]")
		s.stop()
		serve(s.T, s.data, flags)
		c.hears("first-place")
	})
}

func TestAServerFinishesTheWipeOfALocalForget(t *testing.T) {
	skipIfShort(t)
	withSite(t, "", func(s *site) {
		s.player("marigold").score("wrap", 1)
		// A backup is a long read.
		backup := must(s.sql().Begin())
		ok(s, backup.QueryRow(`SELECT COUNT(*) FROM players`).Scan(new(int)))
		s.local("admin forget marigold").wants(0)
		pass(time.Minute)
		ok(s, backup.Rollback())
		pass(16 * time.Second)
		if s.holds("marigold") {
			s.Error("the name is still in a file")
		}
	})
}

func TestAnUpgradeLogsItselfAndItsCopy(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		s := serveCopy(t, "testdata/format8.db", "")
		copies := must(filepath.Glob(filepath.Join(s.data, "*.bak")))
		s.logged("migrated the database", "from_format=8", "copy="+copies[0]).stop()
		if again := serve(t, s.data, ""); strings.Contains(again.log.String(), "format") {
			t.Errorf("the next start logs:\n%s", &again.log)
		}
	})
}
