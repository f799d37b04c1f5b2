package e2e

import (
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestAFirstVisitNamesTheKeyOnlyInTheProfileAndHelp(t *testing.T) {
	withSite(t, "", func(s *site) {
		ann := s.stranger("ann")
		screen := ann.open("").shows("Playing as").lacks("key").lacks("SHA256")
		screen.press(enter).shows("CLASSIC", "direction").lacks("SHA256").lacks("ssh -i").press("m")
		screen.choose("Profile").shows(ann.fingerprint(), "ssh -i", "link", "n rename")
		screen.press("q", "?").shows("ssh -i", "link")
	})
}

func TestTheMenuIsInSectionsAndTheCursorRestsOnItsItem(t *testing.T) {
	withSite(t, "", func(s *site) {
		screen := s.admin().open("").shows("TODAY", "SOLO", "TOGETHER", "ME", "Console").lacks("Rename")
		wantAtCursor := func(text string) {
			s.Helper()
			if got := screen.atCursor(); !strings.HasPrefix(got, text) {
				s.Errorf("the cursor is on %q, not %q:\n%s", got, text, screen.text())
			}
		}
		const items = "Classic,Turbo,Wrap,Sprint,Walls,Portal,Practice,Leaderboard,World,Versus,With friends," +
			"Who is here,Groups,Watch,Profile,My runs,Settings,Help,Console,Daily"
		for item := range strings.SplitSeq(items, ",") {
			wantAtCursor(item)
			screen.press(down)
		}
		screen.press(right)
		wantAtCursor("Who is here")
		screen.choose("Settings").press(down)
		wantAtCursor("Look")
	})
}

func TestAContestMayHaveTheNameOfAMode(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.local("admin contest Classic --mode turbo --for 1h").wants(0)
		pass(time.Second)
		screen := s.player("ann").open("")
		for range 2 {
			screen.press(enter).shows("CLASSIC").press("m")
		}
		screen.press(up).shows("A contest in turbo").press(enter).shows("TURBO").press("m", enter).shows("TURBO")
	})
}

func TestTheLeaderboardOpensOnPeopleOrSaysHowToBeFirst(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		s := serve(t, newData(t), "")
		ann := s.player("ann")
		ann.run("top sprint").wants(0, "`play sprint`, and eat all 25 apples to be first")
		s.guest().open("").choose("Leaderboard").shows("Enter plays classic.", "Guests are unranked")
		screen := ann.open("").choose("Leaderboard").shows("<Classic>", "Enter plays classic: eat one apple to be first")
		screen.press(right, right, right, enter).eat(1, nil).press("p", "x").shows("Saved as run")
		s.guest().open("").choose("Leaderboard").shows("<Daily>", "<Today>", "ann")
		screen.press("t", left, enter).shows("WRAP", "direction").press("m").shows("Playing as")

		s.reopen(24*time.Hour, "")
		s.guest().open("").choose("Leaderboard").shows("<Daily>", "<All time>", "ann").press(right).shows("Nobody yet")
		s.player("bob").score("walls", 1)
		s.guest().open("").choose("Leaderboard").shows("<Walls>", "bob")
	})
}

func TestHelpListsEveryCommandUnderATask(t *testing.T) {
	withSite(t, "", func(s *site) {
		for command, want := range inOrder(map[string]string{
			"help":         `(?s)^[^:]*Usage:[^:]*Play:\n  play .*Additional Commands:\n  help [^\n]*\n\nFlags`,
			"admin --help": `(?s)Judge runs:\n  runs .*  hide .*  verify [^\n]*\n\nFlags`,
		}) {
			if out := s.admin().run("%s", command).wants(0).out; !regexp.MustCompile(want).MatchString(out) {
				s.Errorf("%s:\n%s", command, out)
			}
		}
	})
}
