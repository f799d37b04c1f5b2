package e2e

import (
	"strings"
	"testing"
	"time"
)

func TestTopTakesAModeAndEverydayPeriods(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.guest().run("top WRAP --period Today --json").wants(0, `"mode":"wrap","period":"day"`)
		s.local("top turbo --period weekly --json").wants(0, `"mode":"turbo","period":"week"`)
		s.guest().run("top warp").wants(2, "choose from classic")
		s.guest().run("top today").wants(2, "--period day")
		s.guest().run("top wrap --mode turbo").wants(2, "one mode")
	})
}

func TestEveryFlagReadsLengthsAlike(t *testing.T) {
	skipIfShort(t)
	for _, flag := range []string{"--idle-timeout", "--drain"} {
		runLocally(t, nil, "serve", flag, "1M").wants(2, "minute or month?")
		runLocally(t, nil, "serve", flag, "-1s").wants(2, "0 or more")
	}
	withSite(t, "--idle-timeout 1d --drain 2W", func(s *site) {
		screen := s.guest().open("")
		pass(16 * time.Minute)
		if screen.over() {
			s.Error("the default applied")
		}
	})
}

func TestSimForgivesCaseAndSeparators(t *testing.T) {
	want := runLocally(t, nil, "sim", "--food", "[[1,1]]", "RDR").wants(0).out
	for _, moves := range [][]string{{"r,d,r"}, {"RDR\r\n"}, {"R\r\nD\r\nR"}, {"R,", "D,", "r"}} {
		if got := runLocally(t, nil, append([]string{"sim", "--food", "[[1,1]]"}, moves...)...).wants(0).out; got != want {
			t.Errorf("%q gave %q, want %q", moves, got, want)
		}
	}
	runLocally(t, nil, "sim", "r,x").wants(2, "move 2")
}

func TestAnUnWordSuggestsTheOpposite(t *testing.T) {
	for word, want := range map[string]string{
		"unhide": "mean restore?", "Un-Hide": "mean restore?", "unhid": "mean restore?", "unapprove": "mean reopen?",
		"disapprove": "mean reopen?", "ungrant": "mean revoke?", "unmod": "mean revoke?", "unbn": "mean unban?",
		"unannounce": `"unannounce" (`, "unline": "mean online?", "hde": "mean hide?",
	} {
		if o := runLocally(t, nil, "admin", word, "17").wants(2); !strings.Contains(o.errors, want) {
			t.Errorf("%s: want %q in %s", word, want, o.errors)
		}
	}
}

func TestInputPipedIntoACommandIsNotBlamedOnTheDatabase(t *testing.T) {
	withSite(t, "", func(s *site) {
		// A node that never answers keeps `admin online` waiting while the input arrives.
		must(s.sql().Exec(`INSERT INTO nodes (id, roll_call) VALUES ('silent', 0)`))
		for _, line := range []string{"admin online", "top", "export"} {
			root := s.admin()
			root.extraRoom = 1000
			session := must(root.connect().NewSession())
			// Through session.Stdin, input left over by a quick answer would hide its status. `ssh` ignores that too.
			input := must(session.StdinPipe())
			go func() { _, _ = input.Write(make([]byte, 170<<10)) }()
			if o := root.runIn(session, line); o.status != 0 {
				o.wants(1, "too much input")
			}
		}
	})
}
