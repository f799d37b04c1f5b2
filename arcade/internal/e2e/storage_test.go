package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestReportsInParallelKeepToTheLimit(t *testing.T) {
	withSite(t, "", func(s *site) {
		const runs = 12
		ann, bob := s.player("ann"), s.player("bob")
		for range runs {
			ann.score("turbo", 1)
		}
		var (
			group   sync.WaitGroup
			refused atomic.Int32
		)
		for i := range runs {
			session := must(bob.connect().NewSession())
			group.Go(func() {
				time.Sleep(time.Second) // until all are connected
				if o := bob.runIn(session, fmt.Sprintf("report %d odd", i+1)); strings.Contains(o.errors, "the limit") {
					refused.Add(1)
				}
			})
		}
		group.Wait()
		if s.count("reports") != 5 || refused.Load() != runs-5 {
			s.Errorf("%d reports were stored, and %d refused", s.count("reports"), refused.Load())
		}
	})
}

func TestVerifyChecksEveryPageAndAStartDoesNot(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.player("ann").score("turbo", 1)
		s.stop()
		var page, size int64
		database := s.sql()
		ok(s, database.QueryRow(`SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size
			WHERE name = 'reports_by_reporter'`).Scan(&page, &size))
		ok(s, database.Close())
		path := filepath.Join(s.data, "arcade.db")
		file := must(os.OpenFile(path, os.O_WRONLY, 0))
		must(file.WriteAt(bytes.Repeat([]byte{0xff}, int(size)), (page-1)*size))
		ok(s, file.Close())

		s = serve(s.T, s.data, "")
		s.wantTop("turbo", "1 ann 1")
		s.local("admin verify").wants(1, path, "damaged", "restore a backup")
		s.admin().run("admin verify").wants(1)
		if !strings.Contains(s.log.String(), "damaged") {
			s.Errorf("the log:\n%s", &s.log)
		}
	})
}

func TestNothingUpgradesTheDatabaseUnderAnOlderServer(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		s := &site{T: t, data: t.TempDir()}
		ok(t, os.WriteFile(filepath.Join(s.data, "arcade.db"), must(os.ReadFile(releasedDatabases[0])), 0o600))
		// All that shows of a server is that it answers probes.
		old := s.sql()
		must(old.Exec(`INSERT INTO nodes VALUES ('old', 0, '')`))
		for _, line := range []string{"top", "admin announce hello"} {
			time.AfterFunc(510*ms, func() { must(old.Exec(`UPDATE nodes SET roll_call = (SELECT roll_call FROM arcade)`)) })
			s.local("%s", line).wants(1, "an older version is serving it", "stop")
			must(old.Exec(`SELECT span FROM bests`))
		}
		must(old.Exec(`DELETE FROM nodes`))
		s.local("top").wants(0, "marigold")
	})
}
