package e2e

import (
	"strings"
	"testing"
	"time"
)

func TestANameMustNotLookTakenOfficialOrRude(t *testing.T) {
	withSite(t, "", func(s *site) {
		alice, bob := s.player("alice"), s.player("bob")
		s.player("modern-50")
		must(s.sql().Exec(`INSERT INTO players (name, created_at) VALUES ('a1ice', 1), ('Admin_', 1)`))
		s.local("admin set blocked-words Acme, rivalcorp").wants(0)
		for name, why := range map[string]string{
			"aIice": "looks like", "AL1CE": "looks like", "alice_": "looks like", "rnodem_SO": "looks like",
			"Admin_": "reserved", "moderator1": "reserved",
			"sh1thead": "offen", "snake-1488148888": "offen",
			"xRivalC0rpx": "not allow", "ACME-1": "not allow",
		} {
			bob.run("name %s", name).wants(1, why)
			if why == "looks like" || why == "reserved" {
				s.local("admin rename bob %s x", name).wants(1, why)
			}
		}
		bob.run("name badminton").wants(0)
		alice.run("name Alice").wants(0)
		s.local("admin players").wants(0, "a1ice", "Admin_")

		fresh := s.stranger("fresh")
		adjective, _, _ := strings.Cut(fresh.name(), "-")
		s.local("admin set blocked-words %s", adjective).wants(0)
		pass(time.Second)
		if strings.HasPrefix(fresh.name(), adjective+"-") {
			s.Errorf("%s was generated", fresh.name())
		}
	})
}

func TestAModeratorsRenameOverrulesTheWordLists(t *testing.T) {
	withSite(t, "", func(s *site) {
		richard := s.player("richard")
		s.local("admin set blocked-words acme").wants(0)
		for _, name := range []string{"Dick", "acme"} {
			old := richard.name()
			s.stranger("other").run("name %s", name).wants(1, "choose another")
			s.local("admin rename %s %s it is his name", old, name).wants(0)
			richard.run("whoami").wants(0, name)
		}
	})
}

func TestAModeratorsRenameHoldsUntilItIsUnlocked(t *testing.T) {
	withSite(t, "", func(s *site) {
		bob := s.player("Rudeword")
		menu := bob.open("")
		s.local("admin rename Rudeword renamed-1 it offends").wants(0)
		menu.shows("renamed-1", "it offends")
		bob.run("name Rudeword2").wants(1, "name lock", "it offends")
		bob.run("link %s", s.player("Rudeword2").linkCode()).wants(1, "locked")
		s.local("admin unlock renamed-1").wants(0)
		s.local("admin undo 2 too soon").wants(0)
		bob.run("name kind").wants(1, "it offends")
		s.local("admin unlock renamed-1").wants(0)
		bob.run("name Rudew0rd").wants(1, "removed")
		bob.run("name kind").wants(0)

		s.local("admin rename kind other a slip").wants(0)
		s.local("admin undo 5 sorry").wants(0)
		bob.run("name kinder").wants(0)

		s.local("admin lock kinder too many names").wants(0)
		s.local("admin rename kinder other a slip").wants(0)
		s.local("admin undo 8 sorry").wants(0)
		bob.run("name kindest").wants(1, "too many names")
	})
}

func TestANameOffTheBoardsIsShownOnlyToModerators(t *testing.T) {
	withSite(t, "", func(s *site) {
		rude, ann := s.player("Rudeword"), s.player("ann")
		rude.score("daily", 2)
		rude.open("play wrap").press("d")
		rude.open("versus").press(enter)
		rude.open("versus pals")
		pass(3 * time.Second)
		screens := []*terminal{
			ann.open(""), ann.open("watch"), ann.open("watch Rudeword"), ann.open("play daily").shows("ghost"),
			ann.open("versus pals"), ann.open("watch").press(down, enter),
		}
		for _, screen := range screens {
			screen.shows("Rudeword")
		}
		s.local("admin restrict Rudeword --for forever a rude name").wants(0)
		pass(3 * time.Second)
		for _, screen := range screens {
			screen.lacks("Rudeword")
		}
		screens[3].lacks("ghost")
		screens[4].shows("unlisted-")
		refusal := ann.run("watch nobody").wants(1).errors + ann.run("watch --json").out
		if strings.Contains(refusal, "Rudeword") {
			s.Error(refusal)
		}
		ann.run("watch Rudeword").wants(1, "no game to watch")
		s.admin().open("watch Rudeword").shows("Rudeword", "LIVE")
	})
}
