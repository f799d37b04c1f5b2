package e2e

import (
	"testing"
	"time"
)

func TestARestrictionRunsOut(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, root := s.player("ann"), s.admin()
		ann.score("classic", 1)
		root.run("admin restrict ann --for forever bot").wants(0, "restrict ann for good. Reason: bot")
		root.run("admin restrict ann --for forever again").wants(1, "already restricted")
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
		nodes := []*site{s, s.otherNode("")}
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
		console := s.admin().open("admin").press(tab, tab, "r").shows("Restrict ann for a day")
		console.press(tab, tab, tab).shows("Restrict ann for good").press(tab, tab).shows("Restrict ann for a day")
		console.press("odd", enter).shows("Done: restrict ann until")
		console.shows("restricted until 2026-12-24 12:00", "r unrestrict")
		before := ann.run("whoami --json").out
		console.press("r", "oops", enter).shows("Done: unrestrict").press("u").shows("Done: restrict")
		if after := ann.run("whoami --json").out; after != before {
			s.Errorf("was %s, is %s", before, after)
		}
	})
}

func TestTheBlockedMayStillExportAndForget(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		s.local("admin block %s --for forever spam", ann.from).wants(0)
		pass(time.Second)
		for _, line := range []string{"", "name export", "top", "link"} {
			ann.run("%s", line).wants(1, "blocked")
		}
		ann.open("play").ends(time.Second, 1, "blocked")
		ann.run("export").wants(0, `"player":"ann"`)
		ann.run("forget --confirm ann").wants(0, "forgotten")
	})
}
