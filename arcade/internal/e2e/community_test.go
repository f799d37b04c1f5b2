package e2e

import (
	"strings"
	"testing"
	"time"
)

func TestEveryNodeShowsTheWelcomeAndEverySanctionTheContact(t *testing.T) {
	withSite(t, "", func(s *site) {
		other, root := s.otherNode(""), s.admin()
		menu, small := other.guest().open(""), other.player("ann").openOn(asciiPane, "")
		root.run("admin set welcome Hello,  it's \x1b[31mpizza night").wants(0)
		root.run("admin set contact mods@example.org").wants(0)
		menu.shows("Hello,  it's [31mpizza night").press("?", "\x1b[F").shows("mods@example.org")
		small.shows("pizza night")
		root.run("admin set welcome %s", strings.Repeat("é", 77)).wants(1, "limit is 76")
		root.run("admin set colour red").wants(2, "choose from contact")
		root.run("admin set welcome none").wants(0)
		root.run("admin settings --json").wants(0,
			`{"contact":"mods@example.org","welcome":"","new_players":"open","blocked_words":[],`)
		root.run("admin undo 3 keep it").wants(0)
		root.run("admin settings").wants(0, "pizza night")
		root.run("admin grant ann").wants(0)
		s.stranger("ann").run("admin set contact me").wants(1, "only admins")
		s.stranger("ann").run("admin undo 2 x").wants(1, "only admins")

		const contact = "Contact: mods@example.org"
		bob := other.player("bob").at(farm)
		bob.score("wrap", 1)
		root.run("admin hide 1 x").wants(0)
		bob.run("runs").wants(0, contact)
		screen := bob.open("")
		root.run("admin kick bob x").wants(0)
		screen.ends(time.Second, 1, contact)
		root.run("admin rename bob rob x").wants(0)
		bob.run("name bobby").wants(1, contact)
		root.run("admin restrict rob --for forever x").wants(0)
		bob.run("whoami").wants(0, "restricted", contact)
		root.run("admin ban rob --for forever x").wants(0)
		bob.open("").ends(time.Second, 1, contact)
		root.run("admin block %s --for forever x", farm).wants(0)
		pass(time.Second)
		bob.run("top").wants(1, contact)
		bob.run("appeal from a blocked address").wants(0, "a ban")
	})
}

func TestOneOpenAppealForEachSanction(t *testing.T) {
	withSite(t, "", func(s *site) {
		root, bob := s.admin(), s.player("bob")
		bob.score("wrap", 1)
		bob.run("appeal why").wants(1, "nothing to appeal")
		s.guest().run("appeal why").wants(1, "guests")
		root.run("admin ban bob --for forever spam").wants(0)
		bob.run("appeal %s", strings.Repeat("x", 301)).wants(1, "limit is 300")
		bob.run("appeal it's my \x1b[2Jbrother's doing").wants(0, "against a ban")
		bob.run("appeal please").wants(1, "already waiting")
		bob.open("").ends(time.Second, 1, "Your appeal is waiting")
		root.run("admin queue").wants(0, "Appeal 1 by bob against a ban", "it's my [2Jbrother's doing")

		root.open("admin").shows("appeal", "brother's", "w answer").
			press("w", "ask again in 7 days", enter).shows("Nothing waits")
		bob.open("").ends(time.Second, 1, "ask again in 7 days")
		root.run("admin answer bob twice").wants(1, "no appeal to answer")
		for range 2 {
			bob.run("appeal again").wants(0)
			root.run("admin answer bob no, wait 2 weeks").wants(0, "Text: no, wait 2 weeks")
		}
		bob.run("appeal again").wants(1, "3 times")

		root.run("admin hide 1 a bot").wants(0)
		root.run("admin restrict bob --for 5s odd").wants(0)
		bob.run("appeal --run 1 I played it").wants(0, "the hiding of run 1")
		bob.run("appeal --run 9 x").wants(1, "no hidden run 9")
		bob.run("appeal not odd").wants(0, "a restriction")
		root.run("admin answer bob which").wants(1, "2 open appeals")
		pass(6 * time.Second)
		if q := s.queue(); len(q.Appeals) != 1 || q.Appeals[0].Against != "hide" {
			s.Errorf("the queue is %+v", q)
		}
		root.act("undo %d a slip", root.act("restore 1 sorry"))
		root.run("admin answer 4 it was a bot").wants(0, "answer appeal 4 by bob")
		root.run("admin restore 1 sorry").wants(0)
		root.run("admin unban bob sorry").wants(0)
		bob.run("appeals").wants(0, "lifted", "ask again in 7 days")
		root.run("admin ban bob --for forever more spam").wants(0)
		status := bob.run("whoami").wants(0, "To appeal").out
		if strings.Contains(status, "Answer") || len(s.queue().Appeals) > 0 {
			s.Errorf("an old appeal is back: %s", status)
		}
		bob.run("appeal spam?").wants(0)
		root.act("undo %d a slip", root.act("unban bob sorry"))
		if len(s.queue().Appeals) != 1 {
			s.Error("the ban is back without its appeal")
		}
		bob.run("export").wants(0, "brother's")
		bob.run("forget --confirm bob").wants(0)
		if left := s.count("appeals") + s.count("newcomers"); left != 0 {
			s.Errorf("%d rows outlast their player", left)
		}
	})
}

func TestAdminsExportAndForgetForOthers(t *testing.T) {
	withSite(t, "", func(s *site) {
		root, mod, bob := s.admin(), s.player("mia"), s.player("bob")
		root.run("name keeper").wants(0)
		s.local("admin grant mia").wants(0)
		bob.score("wrap", 1)
		mod.run("admin export bob").wants(1, "only admins")
		mod.run("admin forget bob").wants(1, "only admins")
		root.run("admin forget bob,mia").wants(1, "one player at a time")
		if theirs, own := root.run("admin export bob").wants(0, `"turns"`).out, bob.run("export").out; theirs != own {
			s.Errorf("an admin gets\n%s\nand the player\n%s", theirs, own)
		}
		screen := bob.open("")
		root.run("admin forget bob asked by mail").wants(0, "forget id:2")
		screen.ends(time.Second, 1, "forgotten")
		s.wantTop("wrap", "")
		root.run("admin undo 3 oops").wants(1, "cannot be undone")
		log := mod.run("admin log --actor keeper").wants(0, "export id:2", "asked by mail").out
		if strings.Contains(log, "grant") {
			s.Error(log)
		}
		log = mod.run("admin log --actor Operator").wants(0, "grant mia").out
		if strings.Contains(log, "forget") {
			s.Error(log)
		}
		mod.run("admin log --actor nobody").wants(1, "no player")
	})
}

func TestAnAnswerCanLiftItsSanctionInOneAction(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, root := s.player("ann"), s.admin()
		ann.score("classic", 1)
		for i, sanction := range []string{"ban ann --for 1d x", "restrict ann --for 1d x", "hide 1 x", "lock ann x"} {
			root.act("%s", sanction)
			ann.run("appeal not so").wants(0)
			entry := root.act("answer %d --lift you are right", i+1)
			ann.run("appeals").wants(0, "lifted", "you are right")
			ann.run("appeal again").wants(1, "nothing to appeal")
			s.wantTop("", "1 ann 1")

			again := root.act("undo %d a mistake", entry)
			ann.run("appeals").wants(0, "stands")
			root.act("undo %d no mistake", again)
		}
		root.act("ban ann --for 1d x")
		ann.run("appeal once more").wants(0)
		root.open("admin").shows("appeal 5").press("w", tab).shows("and lift").press("fine", enter).shows("Done: unban ann")
	})
}
