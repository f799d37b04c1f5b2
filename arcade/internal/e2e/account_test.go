package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func (u *user) linkCode() string { return decode[struct{ Code string }](u.run("link --json")).Code }

func TestLinkingASecondKey(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, laptop, thief := s.player("ann"), s.player("laptop"), s.stranger("thief").at("203.0.113.5")
		ann.score("classic", 1)
		laptop.score("classic", 2)
		expired := ann.linkCode()
		pass(10 * time.Minute)
		laptop.run("link %s", expired).wants(1, "expired")
		code := ann.linkCode()
		laptop.run("link %s", strings.ToLower(code)).wants(0, "plays as ann")
		thief.run("link %s", code).wants(1, "used")
		s.wantTop("", "1 ann 2")
		ann.run("keys").wants(0, ann.fingerprint(), laptop.fingerprint())

		for range 9 {
			thief.run("link AAAA-AAAA-AAAA").wants(1, "wrong")
		}
		thief.run("link %s", ann.linkCode()).wants(1, "too many codes")

		s.admin().run("admin restrict ann --for forever bot").wants(0)
		ann.run("link").wants(1, "restricted")
		ann.run("unlink %s", laptop.fingerprint()).wants(1, "restricted")
		s.admin().run("admin unrestrict ann cleared").wants(0)
		ann.run("unlink %s", thief.fingerprint()).wants(1, "no key")
		ann.run("unlink %s", laptop.fingerprint()).wants(0)
		ann.run("unlink %s", ann.fingerprint()).wants(1, "last key")
		laptop.run("runs --json").wants(0, `{"runs":[]}`)
	})
}

func TestLinkingNeverMakesAnAdmin(t *testing.T) {
	withSite(t, "", func(s *site) {
		root, phone := s.admin(), s.stranger("phone")
		phone.run("link %s", root.linkCode()).wants(0)
		phone.run("admin log").wants(1, "permission denied")
		root.run("admin log").wants(0)
		root.run("link %s", s.player("sock").linkCode()).wants(1, "cannot join another player")
	})
}

func TestWithdrawExportAndForget(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("annabel")
		ann.score("classic", 1)
		ann.score("classic", 2)
		ann.score("classic", 3)
		s.player("bob").run("withdraw 3").wants(1, "no run 3")
		ann.run("withdraw 3").wants(0)
		ann.open("").choose("My runs").press(down, "x", "yes", enter).shows("2  classic        2  withdrawn")
		s.wantTop("", "1 annabel 1")

		s.admin().run("admin rename annabel annette taste").wants(0)
		s.admin().run("admin ban annette --for forever rude").wants(0)
		export := decode[struct {
			Player, Banned string
			Addresses      []struct{ Address string }
			Moderation     []logEntry
			Runs           []struct{ Seed string }
		}](ann.run("export"))
		if export.Banned != "rude" || len(export.Runs) != 3 || export.Runs[0].Seed == "" || len(export.Addresses) != 1 ||
			len(export.Moderation) != 2 {
			s.Errorf("exported %+v", export)
		}
		s.stranger("new").run("export").wants(0, `"runs":[`)

		ann.run("forget").wants(1, "forget --confirm annette")
		ann.run("forget --confirm annette").wants(0)
		ann.open("").ends(time.Second, 1, "banned for good: rude")
		if log := s.local("admin log").wants(0, "ban id:1", "rude").out; strings.Contains(log, "annette") ||
			strings.Contains(log, "annabel") {
			s.Errorf("the log keeps the name:\n%s", log)
		}
		s.local("admin unban id:1 time served").wants(0)
		s.stop()
		file := string(must(os.ReadFile(filepath.Join(s.data, "arcade.db"))))
		for _, trace := range []string{"annette", "annabel", ann.fingerprint(), "198.51.100.7"} {
			if strings.Contains(file, trace) {
				s.Errorf("%s is still in the file", trace)
			}
		}
	})
}

func TestAnOpenGameDoesNotUndoForgetting(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		screen := ann.open("play wrap").eat(1, nil)
		ann.run("forget --confirm ANN").wants(0)
		screen.ends(time.Second, 1, "not saved: you asked to be forgotten")
		if s.count("runs")+s.count("player_keys") != 0 {
			s.Error("the player is stored again")
		}
	})
}

func TestAWithdrawnScoreIsNoLongerTheBest(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		screen := ann.open("play").eat(1, nil).press("p", "x").shows("Saved as run 1")
		ann.run("withdraw 1").wants(0)
		screen.press(enter).shows("Best 0")
	})
}
