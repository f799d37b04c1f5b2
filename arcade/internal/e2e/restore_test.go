package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// waysBack each put a backup in the place of a stopped site's database.
var waysBack = map[string]func(s *site, backup string){
	"restore": func(s *site, backup string) { s.local("restore %s", backup).wants(0, "still holds") },
	"a copied file": func(s *site, backup string) {
		for _, path := range must(filepath.Glob(filepath.Join(s.data, "arcade.db*"))) {
			ok(s, os.Remove(path))
		}
		ok(s, os.WriteFile(filepath.Join(s.data, "arcade.db"), must(os.ReadFile(backup)), 0o600))
	},
}

func (s *site) backup() string {
	path := filepath.Join(s.TempDir(), "backup.db")
	s.local("backup %s", path).wants(0)
	return path
}

func onEachWayBack(t *testing.T, test func(s *site, goBack func(s *site, backup string))) {
	skipIfShort(t)
	for name, goBack := range waysBack {
		t.Run(name, func(t *testing.T) { withSite(t, "", func(s *site) { test(s, goBack) }) })
	}
}

func TestRetractionsOutliveARestore(t *testing.T) {
	onEachWayBack(t, func(s *site, goBack func(*site, string)) {
		marigold, bob, stolen := s.player("marigold"), s.player("bob"), s.stranger("stolen")
		marigold.score("wrap", 3)
		bob.score("wrap", 1)
		bob.open("play wrap").eat(2, nil).drop()
		stolen.run("link %s", bob.linkCode()).wants(0)
		for _, name := range []string{"maud", "again"} {
			s.player(name)
			s.local("admin grant %s", name).wants(0)
		}
		s.local("admin revoke again").wants(0)
		s.local("admin grant again").wants(0)
		backup := s.backup()

		bob.open("resume").goOn(4).press("p", "x").shows("Saved as run 4")
		bob.run("withdraw 4").wants(0)
		bob.run("unlink %s", stolen.fingerprint()).wants(0)
		s.admin().run("admin undo 1 a mistake").wants(0)
		marigold.run("forget --confirm marigold").wants(0)
		s.crash()
		pass(29 * 24 * time.Hour)
		goBack(s, backup)

		s = serve(s.T, s.data, "").logged("gone back in time", "retractions=5") // the withdrawn run has two parts
		s.wantTop("wrap", "1 bob 1")
		if s.stranger("stolen").name() == "bob" || s.holds("marigold") {
			s.Error("a key or a name is back")
		}
		s.stranger("maud").run("whoami --json").wants(0, `"role":"player"`)
		s.stranger("again").run("whoami --json").wants(0, `"role":"moderator"`)
		s.local("admin log").wants(0, "done again")
		s.local("admin verify").wants(0)
		s.stop()
		if next := serve(s.T, s.data, ""); strings.Contains(next.log.String(), "gone back") {
			s.Errorf("the next start logs:\n%s", &next.log)
		}
	})
}

func TestLocalCommandsRetractionsOutliveARestore(t *testing.T) {
	onEachWayBack(t, func(s *site, goBack func(*site, string)) {
		s.player("ann").score("wrap", 1)
		s.player("maud")
		s.local("admin grant maud").wants(0)
		s.stop()
		// No server has been here, as after an upgrade.
		ok(s, os.Remove(journalIn(s, s.data)))
		backup := s.backup()
		s.local("admin forget ann").wants(0)
		s.local("admin revoke maud").wants(0)
		goBack(s, backup)
		s.local("admin player ann").wants(1, "gone back in time")
		serve(s.T, s.data, "").stranger("maud").run("whoami --json").wants(0, `"role":"player"`)
	})
}

func TestAForgetReachesAKeyThatWasAnotherPlayersInTheBackup(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, laptop, old := s.player("ann"), s.player("laptop"), s.player("bob")
		backup := s.backup()
		laptop.run("link %s", ann.linkCode()).wants(0)
		ann.run("forget --confirm ann").wants(0)
		// The backup has only the key that bob gives up before he leaves.
		fresh := s.stranger("fresh")
		fresh.run("link %s", old.linkCode()).wants(0)
		fresh.run("unlink %s", old.fingerprint()).wants(0)
		fresh.run("forget --confirm bob").wants(0)
		s.stop()
		s.local("restore %s", backup).wants(0)
		serve(s.T, s.data, "").wantNobodyStored()
	})
}

// giveOutIDs makes a player, a run, a match, a log entry, an appeal and a contest, and returns the latest ID of each.
func (s *site) giveOutIDs(name string) map[string]int {
	u := s.player(name)
	u.score("wrap", 1)
	playMatch(u, s.player(name+"-rival"))
	s.local("admin contest %s-cup --for 1h", name).wants(0)
	s.local("admin restrict %s --for 1h odd", name).wants(0)
	u.run("appeal I am no bot").wants(0)
	ids := map[string]int{}
	for _, table := range []string{"players", "runs", "matches", "log", "appeals", "contests"} {
		var last int
		ok(s, s.sql().QueryRow(`SELECT MAX(id) FROM `+table).Scan(&last))
		ids[table] = last
	}
	return ids
}

func TestNoIDIsGivenOutAgainAfterARestore(t *testing.T) {
	onEachWayBack(t, func(s *site, goBack func(*site, string)) {
		backup := s.backup()
		before := s.giveOutIDs("ann")
		s.crash()
		goBack(s, backup)
		// Whoever opens the database first must see to it.
		s.local("admin announce we are back").wants(0)
		s = serve(s.T, s.data, "")
		s.giveOutIDs("bob")
		for table, last := range before {
			if again := s.count(fmt.Sprint(table, " WHERE id <= ", last)); again != 0 || s.count(table) == 0 {
				s.Errorf("%d IDs of %s were given out again", again, table)
			}
		}
	})
}

func TestAResumedRunIsSavedThoughARestoreTookItsFirstPart(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, backup := s.player("ann"), s.backup()
		ann.open("play wrap").eat(1, nil).drop()
		ann.open("resume").goOn(2).press("p")
		s.crash()
		s.local("restore %s", backup).wants(0)
		serve(s.T, s.data, "").stranger("ann").open("resume").shows("PAUSED", "Score 2")
	})
}

func TestAWithdrawalReachesAResumedRunWhoseEarlierPartsARestoreTook(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, backup := s.player("ann"), s.backup()
		ann.open("play wrap").eat(1, nil).drop()
		ann.open("resume").goOn(2).drop()
		pass(5 * time.Second) // for so long after a resume, nothing can take it
		ann.open("resume").goOn(3).press("p")
		ann.run("withdraw 1").wants(0)
		s.crash()
		s.local("restore %s", backup).wants(0)
		s = serve(s.T, s.data, "")
		s.wantTop("wrap", "")
		s.stranger("ann").run("runs").wants(0, "withdrawn")
	})
}

func TestABackupTakenDuringAPauseOffersNothingThatIsGone(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.player("ann").open("play wrap").eat(1, nil).press("p")
		backup := s.backup()
		screen.press("x").shows("Saved as run 1")
		s.stop()
		s.local("restore %s", backup).wants(0)
		serve(s.T, s.data, "").stranger("ann").open("").shows("> Classic").lacks("Resume")
	})
}

func TestRestoreKeepsWhatWasThereAndSaysWhatItDid(t *testing.T) {
	skipIfShort(t)
	inBubble(t, func(t *testing.T) {
		s := serveCopy(t, "testdata/format8.db", "")
		preUpgrade := must(filepath.Glob(filepath.Join(s.data, "*.bak")))[0]
		s.player("latest")
		s.local("restore %s", preUpgrade).wants(1, "a server is running", "Nothing was changed")
		s.stop()
		ok(t, os.Chtimes(preUpgrade, opening, opening))
		pass(3 * 24 * time.Hour)

		said := s.local("restore %s", preUpgrade).
			wants(0, "written 3 days ago, at 2026-12-23T12:00:00Z", "last run was played 3 days ago", "11 players",
				"older than the journal").out
		must(os.Stat(preUpgrade))
		s.local("admin player latest").wants(1)

		// The restore can be taken back with the same command.
		aside := regexp.MustCompile(`\S*before-restore\S*\w`).FindString(said)
		if said := s.local("restore %s/arcade.db", aside).wants(0).out; strings.Contains(said, "older than the journal") {
			t.Errorf("of a present format, it said:\n%s", said)
		}
		s.local("admin player latest").wants(0)

		elsewhere := filepath.Join(t.TempDir(), "new")
		runLocally(t, nil, "restore", "--data", elsewhere, preUpgrade).wants(0, "no sound journal", "no host_key")
		runLocally(t, nil, "top", "--data", elsewhere).wants(0, "Hiss_Majesty")
	})
}

func TestRestoreReplacesADamagedDatabase(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, backup := s.player("ann"), s.backup()
		ann.run("forget --confirm ann").wants(0)
		s.stop()
		ok(s, os.Truncate(filepath.Join(s.data, "arcade.db"), 5000))
		s.local("restore %s", backup).wants(0, "before-restore", "still holds")
		serve(s.T, s.data, "").wantNobodyStored()
	})
}

func TestRestoreRefusesWhatIsNoSoundBackup(t *testing.T) {
	skipIfShort(t)
	withSite(t, "", func(s *site) {
		s.player("ann").score("wrap", 1)
		sound := must(os.ReadFile(s.backup()))
		s.stop()
		file := func(content ...[]byte) string {
			path := filepath.Join(s.TempDir(), "bad.db")
			ok(s, os.WriteFile(path, slices.Concat(content...), 0o600))
			return path
		}
		newer := &site{T: s.T, data: s.TempDir()}
		ok(s, os.Rename(file(sound), filepath.Join(newer.data, "arcade.db")))
		must(newer.sql().Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, TRUE)`))
		half := len(sound) / 8192 * 4096
		before := must(os.ReadFile(filepath.Join(s.data, "arcade.db")))
		for path, cause := range map[string]string{
			filepath.Join(s.data, "none.db"):       "no such file",
			filepath.Join(s.data, "arcade.db"):     "the database itself",
			filepath.Join(s.data, hostKeyFile):     "not a SQLite database",
			filepath.Join(newer.data, "arcade.db"): "newer version",
			journalIn(s, s.data):                   "another program's tables",
			s.data:                                 "a folder",
			file():                                 "holds no arcade",
			file(sound[:len(sound)-1]):             "cut short",
			file(sound[:half], make([]byte, 4096), sound[half+4096:]): "damaged",
		} {
			s.local("restore %s", path).wants(1, path, cause, "nothing was changed")
		}
		s.local("restore --db postgres:///none %s", file(sound)).wants(1, "pg_restore")
		if left := must(os.ReadDir(s.data)); len(left) != 3 ||
			!bytes.Equal(before, must(os.ReadFile(filepath.Join(s.data, "arcade.db")))) {
			s.Errorf("the folder has changed, and has %v", left)
		}
	})
}

func TestRetractionsReachAPlayerWhoHadNotYetJoinedAnother(t *testing.T) {
	skipIfShort(t)
	for _, forgets := range []bool{false, true} {
		t.Run(fmt.Sprint("forgets ", forgets), func(t *testing.T) {
			withSite(t, "", func(s *site) {
				old, fresh := s.player("marigold"), s.player("noodle")
				old.score("wrap", 1)
				backup := s.backup()
				old.run("link %s", fresh.linkCode()).wants(0)
				fresh.run("unlink %s", old.fingerprint()).wants(0)
				if forgets {
					fresh.run("forget --confirm noodle").wants(0)
				}
				s.stop()
				s.local("restore %s", backup).wants(0)
				s = serve(s.T, s.data, "")
				if s.stranger("marigold").name() == "marigold" {
					s.Error("the key is back")
				}
				// An unlink has left her with no key to be forgotten by.
				if !forgets {
					s.local("admin forget marigold").wants(0)
					s.stop()
					s.local("restore %s", backup).wants(0)
				}
				s.local("admin player marigold").wants(1)
			})
		})
	}
}

func TestRestoreRebuildsADamagedJournalOrSaysThatItCannot(t *testing.T) {
	skipIfShort(t)
	for says, damaged := range map[string][]string{"still holds": {"journal-*"}, "is undone": {"journal-*", "arcade.db"}} {
		t.Run(says, func(t *testing.T) {
			withSite(t, "", func(s *site) {
				ann, backup := s.player("ann"), s.backup()
				ann.run("forget --confirm ann").wants(0)
				s.stop()
				for _, pattern := range damaged {
					path := must(filepath.Glob(filepath.Join(s.data, pattern)))[0]
					ok(s, os.WriteFile(path, bytes.Repeat([]byte{0xaa}, 8192), 0o600))
				}
				s.local("restore %s", backup).wants(0, says)
				if back := s.local("admin player ann").status == 0; back != (says == "is undone") {
					s.Errorf("it said %q, and ann is back: %v", says, back)
				}
			})
		})
	}
}
