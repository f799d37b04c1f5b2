package e2e

import (
	"strings"
	"testing"
	"time"
)

func TestARestrictionRunsOut(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, root := s.player("ann"), s.admin()
		ann.score("classic", 1)
		root.run("admin restrict ann bot").wants(0, "restrict ann for good. Reason: bot")
		root.run("admin restrict ann again").wants(1, "already restricted")
		root.run("admin restrict ann --for 2m likely a bot").wants(0, "restrict ann until 2026-12-23 12:02 UTC")
		root.run("admin log --json").wants(0, `"until":"2026-12-23T12:02`)
		ann.run("whoami --json").wants(0, `"restricted_until":"2026-12-23T12:02`)
		ann.score("classic", 2)
		menu := ann.open("").shows("restricted until 2026-12-23 12:02")
		s.wantTop("", "")
		pass(2*time.Minute + time.Second)
		s.wantTop("", "1 ann 2")
		menu.lacks("restricted")
		root.run("admin unrestrict ann over").wants(1, "not restricted")
	})
}

func TestABlockRunsOutOnEveryNode(t *testing.T) {
	withSite(t, "", func(s *site) {
		nodes := []*site{s, serve(s.T, s.data, "")}
		s.admin().run("admin block 203.0.113.9 --for 2m key farm").wants(0, "203.0.113.9/32 until 2026-12-23 12:02")
		s.local("admin blocks").wants(0, "until 2026-12-23 12:02")
		s.local("admin blocks --json").wants(0, `"until":"2026-12-23T12:02:00Z"`)
		s.local("admin log --json").wants(0, `"until":"2026-12-23T12:02:00Z"`)
		pass(2*time.Minute - time.Second)
		for _, node := range nodes {
			node.guest().at("203.0.113.9").run("top").wants(1, "blocked until 2026-12-23 12:02 UTC: key farm")
		}
		pass(time.Second)
		for _, node := range nodes {
			node.guest().at("203.0.113.9").run("top").wants(0)
		}
		s.local("admin blocks").wants(0, "Nothing is blocked")
	})
}

func TestSanctionsRunOutWithNoServer(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.player("ann").score("classic", 1)
		s.stop()
		s.local("admin restrict ann --for 1h bot").wants(0)
		s.local("admin block 203.0.113.9 --for 2h bot").wants(0)
		pass(time.Hour + time.Second)
		s.local("top").wants(0, "ann")
		pass(time.Hour)
		s.local("admin blocks").wants(0, "Nothing is blocked")
	})
}

func TestTheConsoleOffersLengthsAndShowsEnds(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		console := s.admin().open("admin").press(tab, tab, "r").shows("Restrict ann for good")
		console.press(tab).shows("Restrict ann for a day").press("odd", enter).shows("Done: restrict ann until")
		console.shows("restricted until 2026-12-24 12:00", "r unrestrict")
		before := ann.run("whoami --json").out
		console.press("r", "oops", enter).shows("Done: unrestrict").press("u").shows("Done: restrict")
		if after := ann.run("whoami --json").out; after != before {
			s.Errorf("was %s, is %s", before, after)
		}
	})
}

func TestTheConsoleTakesNoLengthForAReason(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.player("ann")
		console := s.admin().open("admin").press(tab, tab, "b", "7d rude", enter).shows(`"7d" looks like a length`)
		console.press("\x15", "-- 7d of spam", enter).shows("Done: ban ann for good. Reason: 7d of spam")
		if log := s.logEntries(); len(log) != 1 {
			s.Errorf("done: %+v", log)
		}
	})
}

func TestTheBlockedMayStillExportAndForget(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		s.local("admin block %s spam", ann.from).wants(0)
		pass(time.Second)
		for _, line := range []string{"", "name export", "top", "link"} {
			ann.run("%s", line).wants(1, "blocked")
		}
		ann.open("play").ends(time.Second, 1, "blocked")
		ann.run("export").wants(0, `"player":"ann"`)
		ann.run("forget --confirm ann").wants(0, "forgotten")
	})
}

func TestALengthOrAFlagIsNeverTakenForAReason(t *testing.T) {
	skipIfShort(t)
	withSite(t, "", func(s *site) {
		s.player("bob").score("turbo", 1)
		for line, advice := range map[string]string{
			"ban bob for 7d rude": "--for 7d", "ban bob 7 days rude": "--for 7d", "ban bob rude 2W": "--for 2w",
			"ban bob for a week, rude": "--for 1w", "ban bob rude (three days) again": "--for 3d",
			"ban bob 1 month rude": "--for 30d", "ban bob until tomorrow rude": "--for", "ban bob 1M rude": "--for",
			"ban bob --duration 7d rude": "--for 7d", "ban bob --dry-run rude": "--dry-run",
			"ban bob rude --dry-run": "--dry-run", "ban bob -n rude": "-n", "ban bob —for 7d rude": "--for",
			"ban bob --for 1M rude": "minute or month?", "ban bob --for 7 days rude": "7d",
			"ban bob --for 1d 12h rude": "12h", "ban bob --for 0 rude": "1s", "ban bob --for 3651d rude": "3650d",
			"ban bob --for 7d": "missing", "ban bob --": "missing", "restrict bob 24hrs bot": "--for 24h",
			"block 192.0.2.1 for 1h spam": "--for 1h", "kick bob 10m calm down": "takes no length",
			"hide 1 --for 7d bot": "--for", "hide 1 bot --json": "--json", "rename bob abc --yes rude": "--yes",
			"unban bob --dry-run sorry": "--dry-run",
		} {
			for _, o := range []outcome{s.admin().run("admin %s", line), s.local("admin %s", line)} {
				if o.status != 2 || !strings.Contains(o.errors, advice) {
					s.Errorf("`%s`: want status 2 and %q; got %d: %s%s", line, advice, o.status, o.out, o.errors)
				}
			}
		}
		runLocally(s, nil, "admin", "--data", s.data, "ban", "bob", "for 7d rude").wants(2, "--for 7d")
		s.admin().run("report 1 --dry-run odd").wants(2, "--dry-run")
		s.admin().run("admin ban bob --for 7d --help rude").wants(0, "Usage")
		if log := s.logEntries(); len(log) != 0 {
			s.Errorf("done: %+v", log)
		}
	})
}

func TestTheAnswerSaysWhoUntilWhenAndWhy(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.player("bob")
		for line, answer := range map[string]string{
			"bob carol spam":                      "for good. Reason: carol spam",
			"bob for cheating":                    "for good. Reason: for cheating",
			"bob 3 strikes - a second account":    "for good. Reason: 3 strikes - a second account",
			"bob -- 7d of --dry-run":              "for good. Reason: 7d of --dry-run",
			"-- bob --help":                       "for good. Reason: --help",
			"bob --for 1H30M -- --for 2d":         "until 2026-12-23 13:30 UTC. Reason: --for 2d",
			"--for 1W bob spam for 3 hours\u202e": "until 2026-12-30 12:00 UTC. Reason: spam for 3 hours",
		} {
			s.admin().run("admin ban %s", line).wants(0, "Done: ban bob "+answer+"\n")
			s.local("admin ban %s", line).wants(0, "Done: ban bob "+answer+"\n")
		}
		s.admin().run("admin announce 5 minutes left: see top --period day").wants(0, "5 minutes left: see top --period")
	})
}
