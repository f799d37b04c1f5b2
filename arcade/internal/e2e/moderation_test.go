package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"arcade.example/snake/engine"
)

type logEntry struct{ Actor, Action, Target, Reason string }

func (s *site) logEntries() []logEntry {
	return decode[struct{ Entries []logEntry }](s.local("admin log --json")).Entries
}

func TestHidingPromotesTheNextBestAndCanBeUndone(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, root := s.player("ann"), s.admin()
		ann.score("classic", 1)
		best := ann.score("classic", 2)
		root.run("admin hide %d", best).wants(2, "REASON")
		root.run("admin hide 1,99 bot").wants(1, "no run 99")
		root.run("admin hide 1, 2 bot").wants(2, "without spaces")
		root.run("admin hide 1 %s", strings.Repeat("x", 201)).wants(1, "limit is 200")
		s.wantTop("", "1 ann 2")

		const reason = `it's  a "bot" --json -h $(id)`
		root.run("admin hide %d -- %s\x1b\u202e", best, reason).wants(0, "hide run 2 by ann")
		root.run("admin hide 1,2 again").wants(1, "run 2 is already hidden")
		s.wantTop("", "1 ann 1")
		ann.run("runs").wants(0, "hidden: "+reason)
		ann.run("replay 2 --json").wants(0, `"status":"hidden"`)
		s.player("bob").run("replay 2 --json").wants(1, "no run 2")
		if runs := runsIn(root.run("admin runs --player ANN --status hidden --json")); len(runs) != 1 || runs[0].Run != best {
			s.Errorf("filtered to %+v", runs)
		}

		s.local("admin restore 2 my mistake").wants(0)
		s.wantTop("", "1 ann 2")
		if log := s.logEntries(); len(log) != 2 || log[0] != (logEntry{"operator", "restore", "run 2", "my mistake"}) ||
			log[1].Reason != reason {
			s.Errorf("the log is %+v", log)
		}
	})
}

func TestABanReachesLiveGamesAndRunsOut(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		ann.score("classic", 2)
		screen := ann.open("play wrap").press("d")
		s.admin().run("admin ban ann --for soon spam").wants(2, `"soon"`)
		s.admin().run("admin ban nobody1 --for forever spam").wants(1, `"nobody1"`)
		s.local("admin ban %s --for 2m rude name", ann.fingerprint()).wants(0)
		screen.ends(5*time.Second, 1, "banned until 2026-12-23 12:02 UTC: rude name")
		ann.open("").ends(time.Second, 1, "rude name")
		ann.run("name fresh").wants(1, "banned")
		s.wantTop("", "")
		pass(2*time.Minute + 2*time.Second)
		s.wantTop("", "1 ann 2")

		s.admin().run("admin ban ANN --for=1w again").wants(0, "until 2026-12-30")
		s.admin().run("admin ban ann --for forever for good").wants(0, "for good")
		s.admin().run("admin unban ann sorry").wants(0)
		ann.open("").shows("Playing as ann")
	})
}

// impostor offers a key that it cannot sign with.
type impostor struct{ gossh.Signer }

func (impostor) Sign(io.Reader, []byte) (*gossh.Signature, error) {
	return nil, errors.New("no private key")
}

func TestWhatModeratorsMayNotDo(t *testing.T) {
	withSite(t, "", func(s *site) {
		root, mod, other := s.admin(), s.player("mia"), s.player("max")
		root.run("name boss").wants(0)
		for _, u := range []*user{root, mod, other, s.player("ann")} {
			u.score("wrap", 1)
		}
		root.run("admin grant mia").wants(0)
		s.local("admin grant max").wants(0)
		mod.run("whoami --json").wants(0, `"role":"moderator"`)
		for _, line := range []string{"hide 1 x", "hide 2 x", "approve 2", "hide 3,4 x", "ban boss --for forever x",
			"kick max x",
			"rename max abc x",
			"restrict mia --for forever x", "block 0.0.0.0/0 --for 1d --yes x", "block 2001::/16 --for 1d --yes x",
			"grant ann", "revoke max"} {
			mod.run("admin %s", line).wants(1, "permission denied")
		}
		mod.run("admin hide 4 x").wants(0)

		connection, console := mod.connect(), mod.open("").choose("Console").shows("Queue", "max")
		root.run("admin revoke mia").wants(0)
		mod.runIn(must(connection.NewSession()), "admin restore 4 x").wants(1, "permission denied")
		console.shows("no longer a moderator").lacks("max").press("q").lacks("Console")

		s.saveAdmins(lineOf(mod.key))
		root.run("admin log").wants(1, "permission denied")
		mod.run("admin log").wants(0)
	})
}

func TestRestrictRenameKickAndAnnounce(t *testing.T) {
	withSite(t, "", func(s *site) {
		root, ann := s.admin(), s.player("ann")
		ann.score("classic", 1)
		menu := ann.open("")
		root.run("admin restrict ann --for forever likely a bot").wants(0)
		menu.shows("restricted", "likely a bot").press(enter).eat(2, nil).press("p", "x").shows("off the boards")
		s.wantTop("", "")
		root.run("admin rename ann polite rude name").wants(0, "from ann to polite")
		s.stranger("bob").run("name Ann").wants(1, "removed by a moderator")
		root.run("admin unrestrict polite cleared").wants(0)
		s.wantTop("", "1 polite 2")

		pass(time.Second)
		guest := s.guest().open("play wrap").press("d")
		pass(time.Second)
		newcomer := s.stranger("new").open("")
		s.local("admin announce back\x07 at noon").wants(0)
		s.local("admin announce or at one").wants(0)
		guest.shows("back at noon").lacks("PAUSED")
		newcomer.shows("back at noon", "or at one")
		online := decode[struct {
			Online []struct{ Player, Activity, Address string }
		}](s.local("admin online --json")).Online
		if len(online) != 3 || online[1].Activity != "playing" || online[1].Address != "198.51.100.7" {
			s.Fatalf("online: %+v", online)
		}
		root.run("admin ban %s --for forever x", online[1].Player).wants(1, "no key")
		s.local("admin kick %s too loud", online[1].Player).wants(0)
		guest.ends(5*time.Second, 1, "kicked by a moderator: too loud")
		root.run("admin kick %s take a break", online[2].Player).wants(0)
		newcomer.ends(5*time.Second, 1, "take a break")
		root.run("admin kick %s again", online[2].Player).wants(1, "not online")
		if menu.over() {
			s.Error("a bystander was kicked")
		}
	})
}

func TestABlockKeepsOutAllButAdmins(t *testing.T) {
	withSite(t, "", func(s *site) {
		inside, outside, root := s.guest().at("203.0.113.9"), s.guest().at("2001:db8::1"), s.admin().at("203.0.113.1")
		playing, moderating := inside.open("play wrap").press("d"), root.open("admin")
		root.run("admin block 203.0.113.0/33 --for forever x").wants(1, "203.0.113.0/33")
		root.run("admin unblock 192.0.2.0/24 x").wants(1, "192.0.2.0/24 is not blocked")
		s.local("admin block 203.0.113.77/24 --for forever key farm").wants(0, "203.0.113.0/24")
		playing.ends(5*time.Second, 1, "blocked: key farm")
		inside.run("top").wants(1, "blocked")
		outside.run("top").wants(0)
		root.run("admin blocks").wants(0, "key farm")
		root.run("admin unblock 203.0.113.0/24 over").wants(0)
		pass(time.Second)
		if moderating.over() {
			s.Error("the admin was thrown out")
		}
		inside.run("top").wants(0)
	})
}

func TestABotIsFlaggedAndAModeratorDecides(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.player("ann").score("classic", 2)
		s.player("robot").open("play turbo").eat(12, nil).press(ctrlC)
		s.wantTop("--mode turbo", "1 robot 12")
		o := s.admin().run("admin queue --json").wants(0, `"flags":[]`)
		if queue := runsIn(o); len(queue) != 2 || !strings.Contains(queue[0].Flags[0], "of each other's phase") {
			s.Fatalf("the queue is %+v", queue)
		}
		s.admin().run("admin run 2").wants(0, "Flag", "rewound", "runs: 1")
		s.admin().run("admin player robot").wants(0, "198.51.100.7", "SHA256:")

		console := s.admin().open("admin").shows("flagged", "each other's phase", "score 12")
		console.press("h", enter).shows("reason is empty").press("a bot", enter).shows("Done: hide run 2")
		s.wantTop("--mode turbo", "")
		console.press("a").shows("Nothing waits").press("u", "u").shows("Done: restore run 2", "flagged", "top ten")
		s.wantTop("--mode turbo", "1 robot 12")
		console.press(up, "b").shows("Ban robot for a day").press("botting", enter).
			shows("Done: ban robot until 2026-12-24")
		console.press(right, "/", "robot turbo", enter).shows("banned", "b unban").lacks("ann ")
		console.press("u").shows("Done: unban robot").press(enter).shows("Run 2").press("q", left, left).
			shows("undoing ban")
	})
}

func TestTheConsolePages(t *testing.T) {
	withSite(t, "", func(s *site) {
		for i := range 12 {
			s.player(fmt.Sprintf("name%02d", i))
		}
		console := s.admin().open("admin").press(tab, tab).shows("name11", "name02", "page 1, more").lacks("name01")
		console.press("n").shows("name01", "name00", "page 2").lacks("name02").press("r", "odd", enter).
			shows("Done: restrict name01")
		console.press("p").shows("name11").press(tab).shows("console", "198.51.100.7")
	})
}

func TestReports(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob := s.player("ann"), s.player("bob")
		for range 7 {
			ann.score("turbo", 1)
		}
		s.guest().run("report 1 odd").wants(1, "ssh-keygen")
		ann.run("report 1 odd").wants(1, "withdraw 1")
		bob.run("report 99 odd").wants(1, "no run 99")
		bob.open("replay 2").press("r", "too smooth", enter).shows("Reported")
		bob.run("report 2 again").wants(1, "already reported")
		for id := 3; id <= 6; id++ {
			bob.run("report %d it's odd", id).wants(0)
		}
		bob.run("report 7 odd").wants(1, "5 reports")
		s.admin().run("admin run 2").wants(0, "bob: too smooth")
		s.admin().run("admin approve 2").wants(0)
		s.admin().run("admin hide 3 agreed").wants(0)
		bob.open("").choose("My runs").press(tab).shows("2  kept", "3  removed", "4  pending")
	})
}

func TestReplays(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		ann.score("classic", 2)
		viewer := s.guest().open("").choose("Leaderboard").press(enter).shows("Run 1").press(" ", enter, " ").
			shows("0:00 of")
		viewer.press(right, right, right, right, right).shows("0:01 of").press(left).shows("0:00 of", "Paused")
		viewer.press("f").shows("Score 2", "The end")
		viewer.press(up, up).shows("Speed 4x").send(enter)
		viewer.shows("Score 0", "The end")

		record := decode[engine.Record](s.guest().run("replay 1 --json"))
		if score, err := record.Score(); score != 2 || err != nil {
			s.Errorf("the printed record scores %d, %v", score, err)
		}
		if strings.Contains(s.guest().run("replay 1 --json").out, "round_trip") {
			s.Error("a stranger sees the round trip")
		}
		ann.run("replay 1 --json").wants(0, "round_trip_ms")
		ann.run("replay one").wants(2, `"one"`)

		header, events, _ := strings.Cut(ann.run("replay 1 --cast").wants(0).out, "\n")
		player := newTerminal(s, 80, 24)
		for line := range strings.Lines(events) {
			var event [3]json.RawMessage
			var output string
			ok(s, errors.Join(json.Unmarshal([]byte(line), &event), json.Unmarshal(event[2], &output)))
			_, _ = player.Write([]byte(output))
		}
		player.shows("Score 2")
		if !strings.HasPrefix(header, `{"version":2,"width":80,"height":24`) {
			s.Error(header)
		}
	})
}

func TestVerifyNamesTamperedRuns(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		for range 4 {
			ann.score("turbo", 1)
		}
		s.admin().open("admin verify").shows("Runs checked: 4")
		must(s.sql().Exec(`UPDATE runs SET score = 300 WHERE id = 1; UPDATE runs SET record = '{' WHERE id = 2;
			UPDATE runs SET mode = 'classic' WHERE id = 3`))
		o := s.local("admin verify").wants(1, "3 of 4 runs")
		for _, want := range []string{"run 1: its score is 300, but its record replays to 1",
			"run 2: its record cannot be read", "run 3: it is listed as"} {
			if !strings.Contains(o.out, want) {
				s.Errorf("no %q in:\n%s", want, o.out)
			}
		}
		var report struct{ Failed []struct{ Run int } }
		ok(s, json.Unmarshal([]byte(s.local("admin verify 1,2,4 --json").wants(1).out),
			&report))
		if len(report.Failed) != 2 {
			s.Errorf("got %+v", report)
		}
		s.local("admin verify 4 --json").wants(0, `{"failed":[],"checked":1}`)
		must(s.sql().Exec(`UPDATE bests SET score = 77, run_id = 4`))
		s.local("admin verify 4").wants(1, "1 of 1")
		s.local("admin verify 99").wants(1, "no run 99")
		s.admin().open("admin").press(right, down, down).shows("cannot be read").press(enter).shows("cannot be replayed")
	})
}

func TestSlipsDoNothing(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.player("ann").score("turbo", 1)
		for line, status := range map[string]int{
			"ban ann --help": 0, "hide 1 -h": 0, "rename ann --help": 0, "unban ann --json": 2, "hide 1 2": 2,
			"hide 1 2 3 bots": 2,
			"approve 1 2":     2, "ban ann 7d spam": 2, "ban ann spam --for 7d please": 2,
		} {
			s.admin().run("admin %s", line).wants(status)
		}
		if log := s.logEntries(); len(log) != 0 {
			s.Errorf("done: %+v", log)
		}
		s.admin().run("admin hide 1 100 apples a minute").wants(0)
	})
}

func TestUndoBringsBackTheReasonAndTheEnd(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		ann.score("turbo", 1)
		s.local("admin ban ann --for 1d short ban").wants(0)
		s.local("admin hide 1 too smooth").wants(0)
		before := ann.run("whoami").out + ann.run("runs").out
		console := s.admin().open("admin").press(right).shows("b unban").press("b", "oops", enter, "h", "oops", enter).
			shows("Done: restore")
		console.press("u", "u").shows("Done: ban")
		if after := ann.run("whoami").out + ann.run("runs").out; after != before {
			s.Errorf("was:\n%s\nis:\n%s", before, after)
		}
	})
}

func TestActionsTypedJustBeforeLeavingAreCarriedOut(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		ann.score("turbo", 1)
		ann.score("wrap", 1)
		s.admin().open("admin").shows("top ten").press("ajaq").ends(time.Second, 0, "")
		s.local("admin queue").wants(0, "The queue is empty")
	})
}

func TestNewRowsDoNotMoveTheSelection(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.player("first")
		console := s.admin().open("admin").press(tab, tab).shows("> first")
		for i := range 15 {
			s.player(fmt.Sprint("later", i))
		}
		console.shows("page 2", "> first")
	})
}

func TestThoseWhoSlipPastAreCheckedAgain(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, mia, database := s.player("ann"), s.player("mia").at("203.0.113.1"), s.sql()
		for _, line := range []string{"ban ann --for forever rude", "grant mia", "block 203.0.113.1 --for forever spam"} {
			s.local("admin %s", line).wants(0)
		}
		pass(time.Second)
		console := mia.open("admin").shows("Queue")
		s.local("admin revoke mia").wants(0)
		console.ends(5*time.Second, 1, "blocked")

		must(database.Exec(`ALTER TABLE player_keys RENAME TO lost`))
		screen := ann.open("play").shows("Score")
		must(database.Exec(`ALTER TABLE lost RENAME TO player_keys`))
		screen.ends(5*time.Second, 1, "banned")
	})
}
