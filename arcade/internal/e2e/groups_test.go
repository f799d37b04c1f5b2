package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"
)

var groupCode = regexp.MustCompile(`[A-Z2-7]{4}-[A-Z2-7]{4}-[A-Z2-7]{4}`)

// makeGroup returns the code, with which the others have joined in order.
func (u *user) makeGroup(name string, others ...*user) string {
	u.Helper()
	code := decode[struct{ Code string }](u.run("group new %s --json", name)).Code
	for _, other := range others {
		other.run("group join %s", code).wants(0, "You are in "+name)
	}
	return code
}

// wantTable compares each row's rank, player, points and days.
func (u *user) wantTable(arguments, want string) {
	u.Helper()
	type row struct {
		Rank, Points, Days int
		Player             string
	}
	var rows []string
	for _, r := range decode[struct{ Table []row }](u.run("group show %s --json", arguments)).Table {
		rows = append(rows, fmt.Sprint(r.Rank, " ", r.Player, " ", r.Points, "/", r.Days))
	}
	if got := strings.Join(rows, ", "); got != want {
		u.Errorf("the table of %s is %q, want %q", arguments, got, want)
	}
}

func TestAGroupRanksItsMembersFromRunsThatAreStored(t *testing.T) {
	skipIfShort(t)
	withSite(t, "", func(s *site) {
		ann, bob, cat, eve := s.player("ann"), s.player("bob"), s.player("cat"), s.player("eve")
		eve.score("daily", 4)
		bob.score("daily", 2)
		ann.score("daily", 1)
		ann.score("daily", 3)
		code := ann.makeGroup("office", bob)
		cat.run("group join %s", strings.ToLower(strings.ReplaceAll(code, "-", " "))).wants(0)
		cat.run("group join %s", code).wants(0)
		bob.wantTable("OFFICE", "1 ann 2/1, 2 bob 1/1, 3 cat 0/0")
		bob.run("top daily --group office --json --limit 1").
			wants(0, `"entries":[{"rank":1,"player":"ann"`, `"players":2,"you":{"rank":2,"player":"bob"`, `"group":"office"`)
		bob.run("top versus --group office --json").wants(0, `"entries":[]`)

		s.reopen(24*time.Hour, "")
		bob.score("daily", 2)
		cat.score("daily", 2)
		bob.wantTable("office", "1 ann 2/1, 1 bob 2/2, 3 cat 1/1")
		bob.run("group show office").wants(0, "week of 2026-12-21", "Owner: ann", "2       -    -    2    2    -")
		bob.wantTable("office --date 2026-12-20", "1 ann 0/0, 1 bob 0/0, 1 cat 0/0")
		bob.run("group show office --date 2026-12-28").wants(1, "still to come")
		cat.open("").shows("office: #3 of 3, 1 point", "Yet to play: ann")
	})
}

func TestOnlyMembersAndModeratorsSeeAGroupAndOnlyItsOwnerTheCode(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob, root := s.player("ann"), s.player("bob"), s.admin()
		code := ann.makeGroup("office", bob)
		for _, outsider := range []*user{s.player("eve"), s.stranger("new"), s.guest()} {
			for _, line := range []string{"group show %s", "top --group %s", "top versus --group %s"} {
				outsider.run(line, "office").wants(1, `you are in no group "office"`)
				outsider.run(line, "nowhere").wants(1, `you are in no group "nowhere"`)
			}
		}
		ann.run("groups --json").wants(0, code)
		for _, o := range []outcome{
			bob.run("groups"), bob.run("group show office --json"), ann.run("export"), root.run("admin export ann"),
			root.run("group show office"), root.run("admin groups --player ann --json"),
		} {
			if strings.Contains(o.wants(0, "office").out, code) {
				s.Errorf("`%s` gives the code away", o.command)
			}
		}
		bob.run("group code office").wants(1, "only the owner")
		bob.run("group remove office ann").wants(1, "only the owner")
		root.run("group code office").wants(1, "only the owner")
		ann.run("top --group=").wants(2, "--group takes a name")
		s.guest().run("group new guests").wants(1, "guests cannot")
		s.guest().run("group join %s", code).wants(1, "guests cannot")
	})
}

func TestAGroupsNameAndCodeAreGuarded(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob := s.player("ann"), s.player("bob")
		first := ann.makeGroup("office", bob)
		for name, why := range map[string]string{"OFF1CE": "is taken", "x": "3 to 16", "admins": "reserved"} {
			bob.run("group new %s", name).wants(1, why)
		}
		second := groupCode.FindString(ann.run("group remove office BOB").wants(0).out)
		bob.run("group show office").wants(1, "in no group")
		bob.run("group join %s", first).wants(1, "no group has that code")
		third := decode[struct{ Code string }](ann.run("group code office --json")).Code
		for range 9 {
			bob.run("group join %s", second).wants(1, "no group has that code")
		}
		bob.run("group join %s", third).wants(1, "too many wrong codes")
		pass(10 * time.Second)
		for i := range 12 {
			s.stranger(fmt.Sprint("colleague", i)).run("group join %s", third).wants(0)
			pass(100 * ms)
		}
	})
}

func TestAGroupFollowsItsMembersAccounts(t *testing.T) {
	skipIfShort(t)
	withSite(t, "", func(s *site) {
		ann, bob, cat, dan, root := s.player("ann"), s.player("bob"), s.player("cat"), s.player("dan"), s.admin()
		ann.makeGroup("office", bob, cat, dan)
		ann.score("daily", 2)
		bob.score("daily", 1)
		wantOwner := func(name string) {
			s.Helper()
			root.run("admin groups --json").wants(0, `"owner":"`+name+`"`)
		}

		root.run("admin restrict ann --for 1m a bot").wants(0)
		wantOwner("bob")
		bob.wantTable("office", "1 bob 1/1, 2 cat 0/0, 2 dan 0/0")
		bob.run("group remove office ann").wants(1, "who joined after you")
		ann.run("group new another").wants(1, "off the boards")
		ann.open("").shows("office: unlisted").press(ctrlC)
		pass(time.Minute + 2*time.Second)
		wantOwner("ann")

		ann.run("export").wants(0, `"groups":[{"id":1,"group":"office","owner":"ann","members":4}]`)
		ann.run("forget --confirm ann").wants(0)
		wantOwner("bob")
		bob.run("link %s", dan.linkCode()).wants(0)
		wantOwner("dan")
		cat.wantTable("office", "1 dan 1/1, 2 cat 0/0")
		root.run("admin ban dan --for forever rude").wants(0)
		dan.run("group show office").wants(1, "banned")
		dan.run("group leave office").wants(0, "You have left office")
		cat.run("forget --confirm cat").wants(0)
		if s.count("player_groups")+s.count("memberships") != 0 {
			s.Error("the group outlived its members")
		}
	})
}

func TestAModeratorRenamesAndClosesAGroup(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob, root := s.player("ann"), s.player("bob"), s.admin()
		code := ann.makeGroup("rudeword")
		bob.makeGroup("other")
		root.run("admin rename-group rudeword other_ offensive").wants(1, "is taken")
		root.run("admin rename-group RUDEWORD office offensive").wants(0, "rename-group rudeword to office")
		bob.run("group new rudeword").wants(1, "removed by a moderator")
		root.run("admin close-group nowhere spam").wants(1, "there is no group")

		s.local("admin close-group office spam").wants(0, "admin undo 2")
		ann.run("group show office").wants(1, "a moderator has closed office: spam")
		ann.run("groups").wants(0, "closed by a moderator: spam")
		ann.open("").lacks("office").choose("Groups").shows("Closed by a moderator: spam")
		bob.run("group join %s", code).wants(1, "no group has that code")
		root.run("admin undo 2 my mistake").wants(0, "reopen-group office")
		bob.run("group join %s", code).wants(0)
		root.run("admin reopen-group office").wants(1, "office is not closed")
	})
}

func TestAnUndoFindsItsGroupWhateverItIsCalled(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann, bob, root := s.player("ann"), s.player("bob"), s.admin()
		ann.makeGroup("alpha")
		bob.makeGroup("beta")
		table := ann.open("").choose("Groups").press(enter).shows("ALPHA")
		for _, line := range []string{
			"rename-group alpha gamma x", "close-group gamma spam", "reopen-group gamma",
			"rename-group gamma delta x", "rename-group beta gamma x",
		} {
			root.run("admin %s", line).wants(0)
		}
		table.shows("GROUPS", "delta")
		root.run("admin undo 3 oops").wants(0, "close-group delta")
		ann.run("group show delta").wants(1, "closed delta: spam")
		bob.run("group show gamma").wants(0)

		root.run("admin reopen-group delta").wants(0)
		ann.run("group leave delta").wants(0, "it is gone")
		ann.run("group new delta").wants(0)
	})
}

func TestGroupsWorkFromTheMenu(t *testing.T) {
	withSite(t, "--advertise arcade.example:22", func(s *site) {
		ann, bob := s.player("ann"), s.player("bob")
		s.player("eve").score("daily", 3)
		s.guest().open("").choose("Groups").shows("needs a key")
		owner := ann.open("").choose("Groups").choose("Make a group").press("office", enter).shows("OFFICE", "POINTS")
		code := groupCode.FindString(owner.text())
		owner.press("c").wantCopied("ssh arcade.example group join " + code)

		member := bob.open("").choose("Groups").choose("Join a group").press("nonsense", enter).shows("No group has")
		member.press("\x15", "`ssh arcade.example group join "+code+"`.", enter).shows("ann has the code")
		member.press("q", "q").shows("Yet to play: ann")
		ann.score("daily", 2)
		member.shows("The others have played today")
		member.choose("Leaderboard").shows("eve").press("g").shows("office", "ann").lacks("  eve")
		member.press("g").shows("  eve").press("q")

		owner.shows("bob").press(down, "x").shows("Remove bob?").press("q").shows("bob", "POINTS").lacks("Remove")
		owner.press("x", "y").shows("bob is out").lacks(code)
		member.loses("office", 20*time.Second)
		owner.press("q", "x").shows("and so end it?").press("y").shows("so it is gone", "> Make a group")
	})
}
