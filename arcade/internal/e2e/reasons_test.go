package e2e

import (
	"strings"
	"testing"
	"time"
)

func TestAMistypedLengthNeverBansForGood(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.player("bob")
		for reason, advice := range map[string]string{
			"for 7 rude": "--for 7d", "7 rude": "--for 7d", "for 1h30 rude": "--for 1h30m", "for 7dd rude": "--for 7d",
			"for 7 dyas rude": "--for 7d", "for a wk rude": "--for 1w", "for one hr rude": "--for 1h",
			"until Jan 5 rude": "--for", "until March rude": "--for", "2027-01-05 rude": "--for",
			"rude, expires in 7 days": "--for 7d", "rude, unban in 7d": "--for 7d", "rude, lift after 7d": "--for 7d",
			"rude, should last 7 days": "--for 7d", "--for 7d --for 1h rude": "once",
		} {
			for _, o := range []outcome{s.admin().run("admin ban bob %s", reason), s.local("admin ban bob %s", reason)} {
				if o.status != 2 || !strings.Contains(o.errors, advice) {
					s.Errorf("`%s`: want status 2 and %q; got %d: %s%s", reason, advice, o.status, o.out, o.errors)
				}
			}
		}
		s.admin().run("admin ban --for 7d bob --for 1h rude").wants(2, "once")
		if log := s.logEntries(); len(log) != 0 {
			s.Errorf("done: %+v", log)
		}
		for _, reason := range []string{"-- 7 rude", "for cheating", "3rd offence", "--for 7d 2 fake accounts"} {
			s.admin().run("admin ban bob %s", reason).wants(0)
		}
	})
}

func TestTheConsoleChecksAReasonAsCommandsDo(t *testing.T) {
	withSite(t, "", func(s *site) {
		const ctrlU = "\x15"
		s.player("ann").score("turbo", 1)
		console := s.admin().open("admin").shows("top ten").press("b")
		console.press("--for 7 rude --dry-run", enter).shows(`"--for" looks like a flag`)
		console.press(ctrlU, "rude --dry-run", enter).shows(`"--dry-run" looks like a flag`)
		console.press(ctrlU, "7\u200bd rude", enter).shows(`"7d" looks like a length`)
		console.press(ctrlU, tab, "12h rude", enter).shows(`"12h" looks like a second length`)
		console.press("\x1b").wait(time.Second)
		console.press("h", "7d bot", enter).shows("takes no length")
		if log := s.logEntries(); len(log) != 0 {
			s.Errorf("done: %+v", log)
		}
		console.press(ctrlU, "-- -n 7d", enter).shows("Reason: -n 7d")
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
