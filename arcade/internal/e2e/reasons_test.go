package e2e

import (
	"strings"
	"testing"
)

func TestASanctionMustSayHowLongAndTakesNoUnknownFlag(t *testing.T) {
	skipIfShort(t)
	withSite(t, "", func(s *site) {
		s.player("bob").score("turbo", 1)
		const spelling = "`--for 7d`, or `--for forever`"
		for line, advice := range map[string]string{
			"ban bob für 7 Tage": spelling, "ban bob botted for 3 hours": spelling, "restrict bob a bot": spelling,
			"block 192.0.2.1 spam": spelling, "sweep --address 198.51.100.7 --yes farm": spelling,
			"sweep --address 198.51.100.7 farm": spelling, "ban bob -- rude --for 7d": spelling,
			"ban bob --duration 7d rude": "--for 7d", "ban bob --for 7d --dry-run rude": "--dry-run",
			"ban bob --for 7d rude --dry-run": "--dry-run", "ban bob --for 7d -n rude": "-n",
			"ban bob —for 7d rude": "—for", "ban bob --for 1M rude": "minute or month?",
			"ban bob --for 7 days rude": "7d", "ban bob --for 0 rude": "1s", "ban bob --for 3651d rude": "3650d",
			"ban bob --for 7d --for forever rude": "once", "ban --for forever bob rude --for 1h": "once",
			"ban bob --for 7d": "missing", "ban bob --": "missing", "hide 1 --for 7d bot": "--for",
			"hide 1 bot --json": "--json", "rename bob abc --yes rude": "--yes", "unban bob --dry-run sorry": "--dry-run",
			"block 0.0.0.0/0 --for 1h x": "--yes", "block 10.0.0.0/15 --for 1h x": "--yes",
			"block 2001:db8::/31 --for 1h x": "--yes", "block ::ffff:0:0/96 --for 1h x": "--yes",
		} {
			for _, o := range []outcome{s.admin().run("admin %s", line), s.local("admin %s", line)} {
				if o.status != 2 || !strings.Contains(o.errors, advice) {
					s.Errorf("`%s`: want status 2 and %q; got %d: %s%s", line, advice, o.status, o.out, o.errors)
				}
			}
		}
		s.admin().run("report 1 --dry-run odd").wants(2, "--dry-run")
		s.admin().run("admin ban bob --for 7d --help rude").wants(0, "Usage")
		if log := s.logEntries(); len(log) != 0 {
			s.Errorf("done: %+v", log)
		}
		for _, line := range []string{"10.0.0.0/16 --for 1h x", "2001:db8::/32 --for 1h x", "0.0.0.0/0 --for 1h x --yes"} {
			s.admin().run("admin block %s", line).wants(0, "Reason: x\n")
		}
	})
}

func TestAReasonIsTakenAsTyped(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.player("bob")
		for line, answer := range map[string]string{
			"bob --for 7d für 7 Tage":                "until 2026-12-30 12:00 UTC. Reason: für 7 Tage",
			"bob --for FOREVER botted for 3 hours":   "for good. Reason: botted for 3 hours",
			"bob --for forever 7d - a second strike": "for good. Reason: 7d - a second strike",
			"bob --for forever -- 7d of --dry-run":   "for good. Reason: 7d of --dry-run",
			"--for forever -- bob --help":            "for good. Reason: --help",
			"bob --for 1H30M -- --for 2d":            "until 2026-12-23 13:30 UTC. Reason: --for 2d",
			"bob very rude --for 1W":                 "until 2026-12-30 12:00 UTC. Reason: very rude",
			"bob --for=1w until March\u202e":         "until 2026-12-30 12:00 UTC. Reason: until March",
		} {
			s.admin().run("admin ban %s", line).wants(0, "Done: ban bob "+answer+"\n")
			s.local("admin ban %s", line).wants(0, "Done: ban bob "+answer+"\n")
		}
		s.admin().run("admin announce 5 minutes left: see top --period day").wants(0, "5 minutes left: see top --period")
	})
}

func TestTheConsoleChecksAReasonAsCommandsDo(t *testing.T) {
	withSite(t, "", func(s *site) {
		const ctrlU = "\x15"
		s.player("ann").score("turbo", 1)
		console := s.admin().open("admin").shows("top ten").press("b")
		console.press("--for 7 rude --dry-run", enter).shows(`"--for" looks like a flag`)
		console.press(ctrlU, "rude --dry-run", enter).shows(`"--dry-run" looks like a flag`)
		if log := s.logEntries(); len(log) != 0 {
			s.Errorf("done: %+v", log)
		}
		console.press(ctrlU, "-- -n 7d", enter).shows("until 2026-12-24", "Reason: -n 7d")
	})
}

func TestAPasteInTheConsoleDoesNothing(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.player("ann").score("turbo", 1)
		console := s.admin().open("admin").shows("top ten")
		if sent, _ := console.traffic(); !strings.Contains(sent, "\x1b[?2004h") {
			s.Error("the terminal was not asked to mark pastes")
		}
		console.press("\x1b[200~a bob\rq\x1b[201~").shows("A paste does nothing here", "top ten").lacks("Ban ann")
		if log := s.logEntries(); len(log) != 0 || console.over() {
			s.Errorf("done: %+v", log)
		}
	})
}
