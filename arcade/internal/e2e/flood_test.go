package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

const farm = "203.0.113.7"

// flood has new keys from one address each take a place, as farm-a, farm-b and so on.
func (s *site) flood(players int, address string) {
	for i := range players {
		u := s.stranger(fmt.Sprint(address, i)).at(address)
		u.run("name farm-%c", "acdefghjkmnp"[i]).wants(0)
		u.score("wrap", 2)
	}
}

type queue struct {
	Runs         []listedRun
	Floods, Held []struct {
		Address string
		Players []string
	}
	Appeals []struct{ Player, Against, Text string }
}

func (s *site) queue() queue { return decode[queue](s.local("admin queue --json")) }

func TestAFloodIsOneItemAndASweepOneAction(t *testing.T) {
	withSite(t, "", func(s *site) {
		root, mod := s.admin().at(farm), s.player("mia").at(farm)
		s.player("regular").at(farm).score("wrap", 1)
		must(s.sql().Exec(`UPDATE players SET created_at = created_at - 3 * 86400000; DELETE FROM newcomers`))
		s.player("ann").score("wrap", 1)
		s.flood(4, farm)
		if q := s.queue(); len(q.Floods) != 0 {
			s.Errorf("four players are a flood: %+v", q)
		}
		root.score("classic", 1)
		s.player("newmod").at(farm).score("classic", 1)
		root.run("admin grant mia,newmod").wants(0, "grant mia", "grant newmod")
		if q := s.queue(); len(q.Floods) != 1 || q.Floods[0].Address != farm || len(q.Floods[0].Players) != 6 ||
			len(q.Runs) != 8 {
			s.Fatalf("the queue is %+v", q)
		}
		text := mod.run("admin queue").wants(0, "Flood: 6 new players from "+farm, "ann").out
		if strings.Count(text, "top ten") != 3 {
			s.Errorf("the flood's runs are not folded:\n%s", text)
		}
		mod.run("admin player farm-a").wants(0, "Shared", "farm-c", "regular")
		list := mod.run("admin players --address 203.0.113.0/24 --since 2h").wants(0, "farm-e").out
		if strings.Contains(list, "regular") ||
			strings.Contains(list, "ann") {
			s.Errorf("the list:\n%s", list)
		}

		mod.run("admin restrict farm-a --for forever earlier").wants(0)
		const sweep = "admin sweep --address 203.0.113.0/24 --for forever --since 2h --block key farm"
		mod.run(sweep).wants(0, "farm-e", ": 3.", "Spared, as they moderate: newmod", "add --yes")
		s.wantTop("wrap", "1 farm-c 2, 1 farm-d 2, 1 farm-e 2, 4 regular 1, 4 ann 1")
		mod.run(sweep+" --yes").wants(0, "sweep 203.0.113.0/24 (players: 3, and a block)", "admin undo 4 ")
		s.wantTop("wrap", "1 regular 1, 1 ann 1")
		pass(time.Second)
		s.guest().at(farm).run("top").wants(1, "blocked: key farm")
		log := mod.run("admin log --actor mia").wants(0).out
		if strings.Count(log, "\n") != 3 || len(s.queue().Floods) != 0 {
			s.Errorf("the log:\n%s", log)
		}
		mod.run("admin log --player farm-c").wants(0, "restrict farm-c", "key farm")

		// What has been decided since stands, and so does what was there before.
		mod.run("admin restrict farm-c --for 1d a bot").wants(0)
		mod.run("admin undo 4 a classroom").wants(0, "unsweep 203.0.113.0/24 (players: 2, and a block)")
		s.wantTop("wrap", "1 farm-d 2, 1 farm-e 2, 3 regular 1, 3 ann 1")
		mod.run("admin undo 4 again").wants(1, "already undone")
		mod.run("admin blocks").wants(0, "Nothing is blocked")
		mod.run("admin undo 10 a farm after all").wants(0, "sweep 203.0.113.0/24 (players: 2")
		s.wantTop("wrap", "1 regular 1, 1 ann 1")
		s.local("admin verify").wants(0)
	})
}

func TestSweepsAndListsRefuseSlips(t *testing.T) {
	withSite(t, "", func(s *site) {
		root, mod := s.admin(), s.player("mia")
		s.flood(2, "2001:db8:0:7::9")
		root.run("admin grant mia").wants(0)
		for line, want := range map[string]struct {
			status int
			text   string
		}{
			"sweep farm": {2, "something is missing"},
			"sweep --address 2001:db8::/48 --for forever --yes":        {2, "something is missing"},
			"sweep --address 2001:db8::/48 --yes for 7d x":             {2, "--for 7d"},
			"sweep --address 2001:db8::/48 --for forever --since 1M x": {2, "month"},
			"sweep --address ::/0 --for forever --yes x":               {1, "only admins"},
			"sweep --address nowhere --for forever x":                  {1, "not an address range"},
			"sweep --address 2001:db8:0:8::/64 --for forever --yes x":  {1, "nobody from"},
			"sweep --address 2001:db8:0:7::/64 --for forever --json x": {0, `"player":"farm-a"`},
			"ban farm-a, farm-c --for forever spam":                    {2, "stray comma"},
			"ban farm-a,nobody --for forever spam":                     {1, `no player "nobody"`},
			"ban farm-a,mia --for forever spam":                        {1, "themselves"},
			"rename farm-a,farm-c other rude":                          {1, "one player at a time"},
			"ban " + strings.Repeat("a,", 500) + "a --for 1d x":        {1, "1 to 500"},
		} {
			mod.run("admin %s", line).wants(want.status, want.text)
		}
		s.player("ann").run("admin sweep --address 2001:db8::/48 --for forever x").wants(1, "permission denied")
		s.wantTop("wrap", "1 farm-a 2, 1 farm-c 2")
		mod.run("admin ban farm-a,FARM-C,farm-a --for 1h spam").wants(0, "ban farm-a until", "ban farm-c until")
		s.wantTop("wrap", "")
		mod.run("admin undo 2 no").wants(0)
		s.wantTop("wrap", "1 farm-a 2, 1 farm-c 2")
	})
}

func TestTheConsoleSweepsOrApprovesAFlood(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.flood(12, farm)
		console := s.admin().open("admin").shows(farm, "flood", "12 new players", "s sweep").lacks("top ten  ")
		console.press("s").shows("Restrict 12 players from", "farm-p").press(enter).shows("Nothing waits")
		s.wantTop("wrap", "")
		console.press("u").shows("12 new players").press("sa farm\t\r").shows("and a block")
		s.local("admin log").wants(0, "a farm")
		console.press("u").shows("12 new players").press("a").shows("Nothing waits")
		if top := runsIn(s.local("top wrap --json")); len(top) != 10 {
			s.Errorf("the classroom has %d places", len(top))
		}
	})
}

func TestHeldPlayersPlayOutOfSightUntilApproved(t *testing.T) {
	withSite(t, "", func(s *site) {
		root, old := s.admin(), s.player("old")
		s.local("admin set new-players HOLD").wants(0, "Value: hold")
		s.local("admin set new-players shut").wants(1, "open or hold")
		ann := s.stranger("ann")
		ann.open("").shows("held as a new player")
		ann.run("name ann").wants(0)
		screen := ann.open("play wrap").eat(2, nil)
		old.run("watch").wants(0, "Nobody is playing")
		screen.press("p", "x").shows("Off the boards until approved")
		s.player("bob").score("wrap", 3)
		s.player("cat").at(farm).score("wrap", 4)
		old.score("wrap", 1)
		root.score("classic", 1)
		s.wantTop("wrap", "1 old 1")
		ann.run("runs").wants(0, "held")
		old.run("replay 1 --json").wants(1, "no run 1")
		root.run("whoami --json").wants(0, `"role":"admin"}`)
		root.run("admin queue").wants(0, "wait to be admitted: 2", "admin admit bob,ann")
		root.run("admin runs --status held").wants(0, "ann", "cat")

		root.run("admin approve ann").wants(0, "admit ann")
		screen.shows("You are approved")
		root.run("admin approve 2").wants(0, "admit bob")
		s.wantTop("wrap", "1 bob 3, 2 ann 2, 3 old 1")
		root.run("admin undo 3 too soon").wants(0, "hold bob")
		root.open("admin").shows("held", "a admit").press("a").shows("admit cat")
		s.wantTop("wrap", "1 cat 4, 2 ann 2, 3 old 1")

		root.run("admin undo 1 over").wants(0)
		s.player("dan").score("wrap", 5)
		s.wantTop("wrap --limit 1", "1 dan 5")
		root.run("admin players --held").wants(0, "bob")
	})
}

func TestNeitherLinkingNorBeingForgottenEndsAHold(t *testing.T) {
	withSite(t, "", func(s *site) {
		old := s.player("old")
		s.local("admin set new-players hold").wants(0)
		vandal := s.player("vandal")
		vandal.score("wrap", 1)
		vandal.run("link %s", old.linkCode()).wants(1, "waits to be approved")
		s.stranger("laptop").run("link %s", old.linkCode()).wants(0)
		old.score("wrap", 1)
		s.local("admin sweep --address 198.51.100.7 --held --for 20s --yes farm").wants(0, "(players: 1)")
		vandal.run("forget --confirm vandal").wants(0)
		pass(time.Second)
		vandal.run("name back").wants(0)
		pass(20 * time.Second)
		vandal.run("whoami").wants(0, "held")
	})
}

func TestALaterFlaggedRunIsNotFoldedIntoItsFlood(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.flood(5, farm)
		s.stranger(farm+"0").open("play wrap").eat(14, nil).press(ctrlC)
		s.local("admin queue").wants(0, "Flood: 5", "flagged")
	})
}
