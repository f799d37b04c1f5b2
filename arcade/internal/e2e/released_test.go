package e2e

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var update = flag.Bool("update", false, "write golden files, and the database of a new format")

// releasedDatabases has one arcade for each format that was ever released. None is ever rewritten.
var releasedDatabases = []string{"testdata/format1.db", "testdata/format2.db", "testdata/format3.db",
	"testdata/format4.db"}

// serveCopy serves a released database, an hour after it was made.
func serveCopy(t *testing.T, path, flags string) *site {
	data := t.TempDir()
	ok(t, os.WriteFile(filepath.Join(data, "arcade.db"), must(os.ReadFile(path)), 0o600))
	time.Sleep(time.Until(opening.Add(time.Hour)))
	return serve(t, data, flags)
}

// wantGolden compares text with a file, line by line. What a released database holds is written only once.
func wantGolden(t *testing.T, path, got string) {
	t.Helper()
	released := slices.Contains(releasedDatabases, strings.TrimSuffix(path, ".txt")+".db")
	if _, err := os.Stat(path); *update && (!released || err != nil) {
		ok(t, os.WriteFile(path, []byte(got), 0o644))
	}
	want := strings.Split(string(must(os.ReadFile(path))), "\n")
	for i, line := range strings.Split(got+"\n(the end)", "\n") {
		if wanted := append(want, "(the end)")[min(i, len(want))]; line != wanted {
			t.Fatalf("%s, line %d (-update rewrites a screen):\n got %q\nwant %q", path, i+1, line, wanted)
		}
	}
}

func TestEveryFormatHasAReleasedDatabase(t *testing.T) {
	for _, dialect := range []string{"sqlite", "postgres"} {
		if files := must(filepath.Glob("../../../migrations/" + dialect + "/*.sql")); len(files) != len(releasedDatabases) {
			t.Errorf("%s has %d migrations, and there are %d released databases", dialect, len(files), len(releasedDatabases))
		}
	}
	latest := releasedDatabases[len(releasedDatabases)-1]
	if _, err := os.Stat(latest); err != nil && *update {
		withSite(t, "", func(s *site) {
			populate(s)
			s.stop()
			s.local("backup %s", latest).wants(0)
		})
	}
}

// populate gives an arcade some of everything.
func populate(s *site) {
	root := s.admin()
	root.run("name keeper").wants(0)
	for i, name := range []string{"marigold", "Hiss_Majesty", "noodle", "slinky-7", "boa_vista", "quietfang"} {
		player := s.player(name)
		player.score("classic", 21-3*i)
		player.score([]string{"turbo", "wrap", "daily"}[i%3], 9-i)
	}
	marigold := s.stranger("marigold")
	for _, apples := range []int{4, 7, 5, 11, 8} {
		marigold.score("classic", apples)
	}
	s.player("speedy").open("play turbo").eat(14, nil).press(ctrlC)
	marigold.run("report 18 it's too smooth").wants(0)
	marigold.run("withdraw 13").wants(0)
	s.stranger("laptop").run("link %s", marigold.linkCode()).wants(0)
	s.stranger("quietfang").open("").choose("Settings").choose("Keyboard").press(ctrlC)
	s.player("Rudeword").score("wrap", 1)
	s.player("leaver").score("wrap", 2)
	for _, line := range []string{"grant noodle", "approve 1,3", "hide 7 a bot", "restore 7 my mistake", "hide 9 played by a script",
		"rename Rudeword renamed-1 offensive", "ban renamed-1 --for 3650d offensive", "restrict leaver key farm", "block 203.0.113.0/24 key farm", "announce welcome",
		"restrict marigold --for 2w likely a bot", "block 2001:db8::/48 --for 7d key farm"} {
		root.run("admin %s", line).wants(0)
	}
	s.stranger("leaver").run("forget --confirm leaver").wants(0)
}

func TestReleasedDatabasesOpenWhole(t *testing.T) {
	for _, path := range releasedDatabases {
		t.Run(filepath.Base(path), func(t *testing.T) {
			inBubble(t, func(t *testing.T) {
				s := serveCopy(t, path, "")
				s.local("admin verify").wants(0, "checked: 19")
				var contents strings.Builder
				for _, line := range []string{"admin runs", "admin queue", "admin log", "admin players", "admin blocks", "admin run 18",
					"top", "top --mode turbo --period week", "top --mode wrap --period day", "top --mode daily"} {
					fmt.Fprintf(&contents, "$ %s\n%s", line, s.local("%s", line).wants(0).out)
				}
				for _, line := range []string{"whoami --json", "keys --json", "reports --json", "profile --json", "runs --json", "replay 14 --json"} {
					fmt.Fprintf(&contents, "$ %s\n%s", line, s.stranger("laptop").run("%s", line).wants(0).out)
				}
				wantGolden(t, strings.TrimSuffix(path, ".db")+".txt", contents.String())
				s.stranger("quietfang").open("play").shows("ZQSD")
			})
		})
	}
}
