package e2e

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

// act gives an admin command, and returns the log entry that its receipt names.
func (u *user) act(format string, args ...any) int {
	u.Helper()
	o := u.run("admin "+format, args...).wants(0, "Log entry ")
	return must(strconv.Atoi(regexp.MustCompile(`Log entry (\d+)`).FindStringSubmatch(o.out)[1]))
}

// moderated is all that moderators can change.
func (s *site) moderated() string {
	var all strings.Builder
	for _, listing := range []string{"admin runs", "admin players", "admin blocks", "top --mode turbo"} {
		all.WriteString(s.local("%s --json", listing).wants(0).out)
	}
	return all.String() + s.stranger("bob").run("reports").out
}

func (s *site) wantModerated(want, after string) {
	s.Helper()
	if got := s.moderated(); got != want {
		s.Fatalf("after %s:\n%s\nwant:\n%s", after, got, want)
	}
}

// wantNoUndo checks that an undo is refused, and changes nothing.
func (s *site) wantNoUndo(entry int, why string) {
	s.Helper()
	before, entries := s.moderated(), s.count("log")
	s.local("admin undo %d oops", entry).wants(1, why)
	s.wantModerated(before, "a refusal")
	if s.count("log") != entries {
		s.Error("a refusal was logged")
	}
}

func TestUndoWalksBackThroughEveryAction(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs hundreds of commands")
	}
	withSite(t, "", func(s *site) {
		ann, root := s.player("ann"), s.admin()
		root.run("name boss").wants(0)
		for apples := range 3 {
			ann.score("turbo", 3-apples)
		}
		s.player("bob").run("report 1 odd").wants(0)
		var states []string
		var entries []int
		lines := []string{
			"approve 1,2", "reopen 1,3", "hide 1 first", "hide 2,3 second", "restore 1,2,3 sorry",
			"ban ann --for 7d rude", "ban ann --for forever worse", "unban ann sorry", "restrict ann --for forever bot",
			"restrict ann --for 2d less", "unrestrict ann sorry", "rename ann abc rude", "rename abc def ruder",
			"grant def", "revoke def", "block 192.0.2.0/24 --for 1d farm",
			"block 192.0.2.0/24 --for forever more", "unblock 192.0.2.0/24 sorry",
		}
		for _, line := range lines {
			states, entries = append(states, s.moderated()), append(entries, root.act("%s", line))
			pass(time.Second)
		}
		for i := len(lines) - 1; i >= 0; i-- {
			done := s.moderated()
			undo := root.act("undo %d a slip", entries[i])
			s.wantModerated(states[i], "undoing "+lines[i])
			s.wantNoUndo(entries[i], fmt.Sprint("already undone by entry ", undo))
			redo := root.act("undo %d no slip", undo)
			s.wantModerated(done, "redoing "+lines[i])
			s.local("admin undo %d a slip after all", redo).wants(0, "Reason: a slip after all")
			s.wantModerated(states[i], "undoing again "+lines[i])
		}
		root.run("admin log").wants(0, "reopen run 1 by ann, undoing entry 1 ")
		root.run("admin log --json --limit 200").wants(0, `"undoes":1}`)
	})
}

func TestUndoTakesAnyEntryOfABatchAndNoNeighbour(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob := s.player("ann"), s.player("bob")
		for _, u := range []*user{ann, ann, ann, bob} {
			u.score("turbo", 1)
		}
		s.local("admin hide 1 bot").wants(0, "admin undo 1 REASON")
		s.local("admin hide 2,3,4 bot").wants(0, "admin undo 2 REASON")
		bob.run("forget --confirm bob").wants(0)
		s.local("admin undo #3 oops").wants(0, "restore run 2", "restore run 3")
		if hidden := runsIn(s.local("admin runs --status hidden --json")); len(hidden) != 1 || hidden[0].Run != 1 {
			s.Errorf("hidden: %+v", hidden)
		}
	})
}

func TestAStaleEntryIsRefusedWithTheCause(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob, root := s.player("ann"), s.player("bob"), s.admin()
		ann.score("turbo", 1)
		ann.score("turbo", 2)
		s.wantNoUndo(99, "no log entry 99")
		s.wantNoUndo(root.act("announce hello"), "cannot be undone")
		bob.open("")
		s.wantNoUndo(root.act("kick bob out"), "cannot be undone")

		hide := root.act("hide 1,2 bot")
		s.wantNoUndo(hide, fmt.Sprint("overtaken by entry ", root.act("restore 2 sound")))
		root.act("restore 1 sound")
		approve := root.act("approve 1")
		bob.run("report 1 odd").wants(0)
		s.wantNoUndo(approve, "reported since")
		root.act("approve 2")
		reopen := root.act("reopen 2")
		pass(time.Second)
		bob.run("report 2 odd").wants(0)
		s.wantNoUndo(reopen, "reported since")

		ban, restrict := root.act("ban ann --for 5s rude"), root.act("restrict ann --for 5s bot")
		unban := root.act("unban ann sorry")
		s.wantNoUndo(ban, fmt.Sprint("overtaken by entry ", unban))
		pass(7 * time.Second)
		s.wantNoUndo(unban, "would have run out")
		s.wantNoUndo(restrict, "has run out")

		rename := root.act("rename ann abc rude")
		root.act("unlock abc")
		ann.run("name def").wants(0)
		s.wantNoUndo(rename, "another name since")
		rename = root.act("rename def ghi rude")
		root.act("rename bob def swap")
		s.wantNoUndo(rename, "the name def is taken")

		root.act("grant ghi")
		revoke, hide := root.act("revoke ghi"), root.act("hide 1 bot")
		ann.run("forget --confirm ghi").wants(0)
		for _, entry := range []int{rename, revoke, hide, unban} {
			s.wantNoUndo(entry, "forgotten")
		}
		for _, line := range []string{"undo", "undo 1", "undo one x", "undo 1,2 x", "undo 1 2", "undo 1 x --dry-run"} {
			root.run("admin %s", line).wants(2)
		}
	})
}

func TestUndoNeedsTheRightToDoIt(t *testing.T) {
	withSite(t, "", func(s *site) {
		root, mia := s.admin(), s.player("mia")
		for _, u := range []*user{mia, s.player("max"), s.player("ann")} {
			u.score("turbo", 1)
		}
		root.act("grant mia")
		for _, line := range []string{"grant max", "hide 1 x", "hide 2,3 x", "restrict mia --for forever x",
			"block 10.0.0.0/8 --for forever --yes x"} {
			mia.run("admin undo %d mine", root.act("%s", line)).wants(1, "permission denied")
		}
		mia.act("undo %d too harsh", root.act("ban ann --for forever rude"))
	})
}

func TestAnUndoIsFeltAtOnceAndFreesTheName(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, root := s.player("ann"), s.admin()
		undo := root.act("undo %d oops", root.act("rename ann abc rude"))
		redo := root.act("undo %d it was rude", undo)
		ann.run("name other").wants(1, "name lock", "rude")
		s.stranger("bob").run("name ann").wants(1, "removed by a moderator")
		root.act("undo %d oops", redo)
		ann.run("name abc").wants(0)
		ann.run("name ann").wants(0)

		root.act("ban ann --for 1d rude")
		unban := root.act("unban ann sorry")
		screen := ann.open("").shows("Playing as ann")
		s.local("admin undo %d wrong player", unban).wants(0, "ban ann until 2026-12-24")
		screen.ends(5*time.Second, 1, "UTC: rude")
	})
}

func TestEntriesOfFormat1CanBeUndone(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		s := serveCopy(t, "testdata/format1.db", "")
		s.local("admin undo 3 oops").wants(0, "reopen run 1", "reopen run 3")
		s.wantNoUndo(4, "overtaken by entry 5")
		s.local("admin undo 5 oops").wants(0, "hide run 7")
		s.stranger("slinky-7").run("runs").wants(0, "hidden: a bot")
		s.local("admin undo 7 oops").wants(0, "to Rudeword")
		for _, entry := range []int{1, 4, 6, 8, 9, 10} {
			s.local("admin undo %d oops", entry).wants(0)
		}
	})
}

func TestAStaleEntryDoesNotJamTheConsole(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, database := s.player("ann"), s.sql()
		console := s.admin().open("admin").press(tab, tab, "r", "bot", enter).shows("Entry 1. Done: restrict")
		console.press("b", "rude", enter).shows("Done: ban")
		s.local("admin unban ann sorry").wants(0)
		console.press("u").shows("overtaken by entry 3")

		// A failure is no refusal: the next press must not undo something else.
		must(database.Exec(`ALTER TABLE renames RENAME TO lost`))
		console.press("u").shows("cannot use its database")
		must(database.Exec(`ALTER TABLE lost RENAME TO renames`))
		console.press("u").shows("Done: unrestrict").press("u").shows("Nothing to undo")
		if me := ann.run("whoami").out; strings.Contains(me, "Status") {
			s.Error(me)
		}
	})
}

func TestTheConsolesLogUndoesAnEntry(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		s.local("admin ban ann --for 1d rude").wants(0)
		s.local("admin announce hello").wants(0)
		console := s.admin().open("admin").press(tab, tab)
		console.press(tab + tab).shows("<Log>")
		console.shows("ban ann", "u undo this entry").press(down, "u").shows("Done: unban ann")
		if me := ann.run("whoami").out; strings.Contains(me, "Status") {
			s.Error(me)
		}
	})
}
