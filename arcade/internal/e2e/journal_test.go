package e2e

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"arcade.example/snake/arcade"
	"arcade.example/snake/db"
)

// journalIn returns the path of a data folder's only journal.
func journalIn(tb testing.TB, data string) string {
	tb.Helper()
	paths := must(filepath.Glob(filepath.Join(data, "journal-*.db")))
	if len(paths) != 1 {
		tb.Fatalf("the journals are %q", paths)
	}
	return paths[0]
}

// breaksJournal makes a kind of write to it fail, such as "INSERT ON work", until mend is called.
func (s *site) breaksJournal(write string) (mend func()) {
	journal := must(sql.Open("sqlite", journalIn(s, s.data)+"?_pragma=busy_timeout(5000)"))
	s.Cleanup(func() { ok(s, journal.Close()) })
	must(journal.Exec(`CREATE TRIGGER broken BEFORE ` + write + ` BEGIN SELECT RAISE(FAIL, 'broken'); END`))
	return func() { must(journal.Exec(`DROP TRIGGER broken`)) }
}

func TestASecondServerOnAFolderIsRefused(t *testing.T) {
	withSite(t, "", func(s *site) {
		ctx, stop := context.WithTimeout(s.Context(), time.Minute)
		defer stop()
		var complaint strings.Builder
		status := arcade.Run(ctx, arcade.Process{
			Args: []string{"serve", "--data", s.data}, Stderr: &complaint, Listen: listenUnreached,
		})
		outcome{tb: s.T, errors: complaint.String(), status: status}.wants(1, "a server is running", s.data, "--data")
		s.player("ann").score("wrap", 1)
	})
}

func TestADamagedJournalIsSetAsideAndStopsNobody(t *testing.T) {
	skipIfShort(t)
	for name, damage := range map[string]func(path string, size int) error{
		"emptied":   func(path string, _ int) error { return os.Truncate(path, 0) },
		"cut short": func(path string, size int) error { return os.Truncate(path, int64(size/2)) },
		"overwritten": func(path string, size int) error {
			return os.WriteFile(path, bytes.Repeat([]byte{0xaa}, size), 0o600)
		},
		"spoilt inside": func(path string, size int) error {
			return os.WriteFile(path, append(must(os.ReadFile(path))[:4096], make([]byte, size-4096)...), 0o600)
		},
		"a folder": func(path string, _ int) error { return errors.Join(os.Remove(path), os.Mkdir(path, 0o700)) },
	} {
		t.Run(name, func(t *testing.T) {
			withSite(t, "", func(s *site) {
				s.player("ann").score("wrap", 1)
				s.player("bob").open("play").eat(1, nil).press("p")
				path := journalIn(s, s.crash())
				ok(s, os.Remove(path+"-wal")) // or it would make up for some of the damage
				ok(s, damage(path, len(must(os.ReadFile(path)))))
				s.local("top wrap").wants(0, "ann")

				s = serve(s.T, s.data, "").logged("set aside", "damaged", "Lost with it", path+".set-aside-")
				s.stranger("bob").open("").shows("> Classic").lacks("Resume")
				s.stranger("ann").open("play wrap").eat(2, nil).press("p")
				serve(s.T, s.crash(), "").stranger("ann").open("resume").shows("PAUSED", "Score 2")
			})
		})
	}
}

func TestAJournalThatIsDeletedUnderItsServerIsWrittenAgain(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.player("ann").open("play wrap").eat(2, nil).press("p")
		for _, path := range must(filepath.Glob(journalIn(s, s.data) + "*")) {
			ok(s, os.Remove(path))
		}
		pass(2 * time.Second)
		serve(s.T, s.crash(), "").stranger("ann").open("resume").shows("PAUSED", "Score 2")
	})
}

func TestAnotherArcadesJournalIsNotApplied(t *testing.T) {
	skipIfShort(t)
	withSite(t, "", func(s *site) {
		s.player("ann").run("forget --confirm ann").wants(0)
		s.player("bob").open("play wrap").eat(2, nil).press("p")
		theirs := journalIn(s, s.crash())

		ours := serve(s.T, s.TempDir(), "")
		ours.player("ann")
		ours.stop()
		own := journalIn(s, ours.data)
		beside := filepath.Join(ours.data, filepath.Base(theirs))
		for path, warning := range map[string]string{beside: "not applied", own: "a new one begun"} {
			ok(s, os.WriteFile(path, must(os.ReadFile(theirs)), 0o600))
			ours = serve(s.T, ours.data, "").logged("set aside", "another arcade's", warning)
			ours.local("admin players").wants(0, "ann")
			ours.wantTop("wrap", "")
			ours.stop()
		}
	})
}

func TestNobodyIsToldThatARunIsKeptWhileNothingCanBeWritten(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob := s.player("ann"), s.player("bob")
		mendJournal := s.breaksJournal("INSERT ON work")
		// On a full disk the journal finds out first.
		s.player("cat").open("play wrap").eat(1, nil).press("p").shows("Saving has trouble").press("x", ctrlC)
		s.breaks(everyWrite)
		waiting := ann.open("play wrap").eat(1, nil).press("p", "x").shows("Not saved yet", "A restart would lose it")
		paused := bob.open("play wrap").eat(1, nil).press("p").shows("Saving has trouble").lacks("keeps it")
		paused.press(ctrlC).ends(time.Second, 0, "a restart would lose it")
		paused.lacks("It is kept")
		s.logged("the journal cannot be used")

		mendJournal()
		waiting.shows("It is kept")
		s.logged("the journal works again")

		s.breaksJournal("INSERT ON work")
		bob.open("play wrap").eat(1, nil).press("p")
		s.signals <- syscall.SIGTERM
		<-s.exited
		if s.status != 1 {
			s.Errorf("status %d", s.status)
		}
		s.logged("1 runs were not saved")
	})
}

func TestAJournalThatTakesNoEventsOnlyDelaysThem(t *testing.T) {
	withChat(t, func(s *site, c *chat, _ string) {
		mend := s.breaksJournal("INSERT ON events")
		s.player("ann").score("wrap", 1)
		c.hears("first-place")
		s.stranger("ann").open("")
		s.local("admin online").wants(0, "ann")
		mend()
		c.hears("first-place", "all [ann]")
	})
}

// releasedJournal is a data folder with a journal of the first format, and its database from before all that it holds.
// It is never rewritten.
const releasedJournal = "testdata/journal1"

func makeReleasedJournal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(opening))
		c, flags := newChat(t)
		c.down.Store(true)
		s := serve(t, newData(t), flags)
		s.player("ann")
		s.player("bob")
		s.player("cat")
		s.player("dan").score("turbo", 1)
		c.hears("first-place")
		ok(t, os.Mkdir(releasedJournal, 0o755))
		s.local("backup %s/arcade.db", releasedJournal).wants(0)
		s.stranger("cat").run("forget --confirm cat").wants(0)
		s.leaveWork()
		journal := journalIn(t, s.crash())
		file := must(sql.Open("sqlite", journal))
		must(file.Exec(`VACUUM INTO $1`, filepath.Join(releasedJournal, filepath.Base(journal))))
		ok(t, file.Close())
	})
}

func TestAReleasedJournalOpensWhole(t *testing.T) {
	if _, err := os.Stat(releasedJournal); *update && errors.Is(err, fs.ErrNotExist) {
		makeReleasedJournal(t)
	}
	inBubble(t, func(t *testing.T) {
		data := t.TempDir()
		ok(t, os.CopyFS(data, os.DirFS(releasedJournal)))
		// The backup is of a running server, so its upgrade waits five seconds, which serve does not allow for.
		// Opening the database leaves the journal alone.
		ok(t, must(db.Open(t.Context(), db.Options{Path: filepath.Join(data, "arcade.db")})).Close())
		pass(time.Hour)
		c, flags := newChat(t)
		s := serve(t, data, flags).logged("gone back in time", "retractions=1", "runs_cut=1 finished=3")
		c.hears("first-place", "all [dan]", "all [ann]")
		s.wantWork()
		s.local("admin player cat").wants(1)
	})
}
