package e2e

import (
	"testing"
	"time"
)

const invitedToFinal = "The final of cup challenges you"

// playCup has each score one apple less than the one before, but at least one, and ends the contest.
func (s *site) playCup(names ...string) (players []*user) {
	s.admin().run("admin contest cup --for 2h").wants(0)
	for i, name := range names {
		players = append(players, s.player(name))
		players[i].enterCup(max(1, 2-i))
	}
	s.admin().run("admin end-contest cup").wants(0)
	return players
}

func (t *terminal) losesTheFinal() {
	t.Helper()
	t.until("the first round", 10*time.Second, func() bool { return t.has("Round 1") })
	t.throwRound(1)
	t.throwRound(2)
}

func TestAFinalFromItsCallToItsWinner(t *testing.T) {
	withSite(t, "--web :80", func(s *site) {
		players := s.playCup("ann", "bob")
		ann, bob, cat, root := players[0], players[1], s.player("cat"), s.admin()
		ann.run("final").wants(1, "no final")
		first, bystander := ann.open(""), cat.open("")
		s.player("dan").open("play wrap").cruise()
		projector := s.browser("203.0.113.9").follow("/events")
		root.run("admin contest next --for 1h").wants(0)

		root.run("admin final CUP").wants(0, "ann       now", "bob       when they connect")
		first.shows(invitedToFinal).press("y").shows("Final of cup", "bob               invited")
		first.lacks("bot").press("b", enter)
		bystander.lacks("final")
		cat.open("final").ends(time.Second, 1, "not in the final")
		s.guest().open("final").ends(time.Second, 1, "not in the final")
		watcher := s.guest().open("watch").shows("Final of cup").press(enter).shows("bob", "when all have come")
		pass(40 * time.Second)
		projector().wants(0, "Waiting for bob")
		s.browser("203.0.113.9").reads("/screen").wants(0, "Final of cup about to start").lacks("To play")

		second := bob.open("").shows(invitedToFinal).press("n").lacks("challenges").shows("> Final").press(enter)
		first.shows("Starting in 5 s")
		second.losesTheFinal()
		first.shows("You take the final", "Saved as match 1").lacks("rematch").press(enter, "q")
		second.press(enter, ctrlC)
		ann.open("play wrap").cruise()
		pass(time.Minute)
		watcher.shows("ann takes the final")
		projector().wants(0, `"winner":"ann","verdict":"wins the final"`, `"replay":"/match/1"`)
		s.browser("203.0.113.9").reads("/match/1").wants(0, "Final of cup", "1. ann 2. bob")
		s.browser("203.0.113.9").page("/").wants(0, `"/live/final"`, "ann wins the final")
		s.browser("203.0.113.9").follow("/events/final")().wants(0, "Final of cup")
		s.guest().open("watch ann").shows("WRAP")
		bob.run("final").wants(1, "is over")
		s.guest().run("match 1 --json").wants(0, `"final":"cup"`, `"player":"ann","place":1,"wins":2,"kills":0,"rated":false`)

		root.run("admin rename ann anna asked for it").wants(0)
		projector().wants(0, `"winner":"anna"`)
		ann.run("forget --confirm anna").wants(0)
		projector().wants(0, `"winner":"unlisted"`)
		root.run("admin end-final cup").wants(0)
		projector().wants(0, "dan · wrap")
	})
}

func TestAModeratorStartsAFinalWithThoseOfTheTopSixWhoCame(t *testing.T) {
	withSite(t, "", func(s *site) {
		players := s.playCup("ann", "bob", "cat", "dan", "eve", "fay", "gus")
		root := s.admin()
		root.run("admin start-final cup").wants(1, "has 0 seated")
		playing := players[5].open("play wrap").cruise()
		s.local("admin final cup").wants(0, "fay")
		players[6].run("final").wants(1, "not in the final")
		playing.lacks("challenges").press("p", "x").shows(invitedToFinal, "y accepts").press("y")
		elsewhere := players[5].open("final").shows("Final of cup")
		playing.ends(time.Second, 1, "another window")
		root.run("admin start-final cup").wants(1, "has 1 seated")

		late, dropped := players[1].open(""), players[0].open("final")
		s.player("hal").open("challenge ann")
		dropped.lacks("challenges")
		s.local("admin start-final cup").wants(0)
		pass(5 * time.Second)
		dropped.shows("Round 1").drop()
		late.loses("challenges", 2*time.Second).lacks("Final")
		players[1].run("final").wants(1, "has started without you")
		root.run("admin final cup").wants(1, "is being played")
		back := players[0].open("final").shows("YOU")
		back.press("q", "x")
		elsewhere.shows("You take the final")
	})
}

func TestAFinalIsCalledAgainOrCalledOff(t *testing.T) {
	withSite(t, "", func(s *site) {
		players, root := s.playCup("ann", "bob", "cat"), s.admin()
		root.run("admin end-final cup").wants(1, "no final")
		root.run("admin final cup").wants(0)
		ann, watcher := players[0].open("final"), s.guest().open("watch final").shows("ann")
		root.run("admin restrict cat --for 1d a bot").wants(0)
		root.run("admin final cup").wants(0)
		ann.shows("called off", invitedToFinal).press("y").lacks("cat")
		watcher.loses("called off", 2*time.Second).shows("ann               * ready")

		players[1].open("final")
		pass(5 * time.Second)
		watcher.shows("Round 1")
		root.run("admin cancel-contest cup").wants(0)
		pass(time.Second)
		ann.shows("called off")
		s.guest().run("watch --json").wants(0, `"games":[]`)
		players[0].run("matches --json").wants(0, `"matches":[]`)
	})
}

func TestAFinalsWinnerGivesWayToARunningContest(t *testing.T) {
	withSite(t, "--web :80", func(s *site) {
		players, b := s.playCup("ann", "bob"), s.browser("203.0.113.9")
		s.admin().run("admin final cup").wants(0)
		players[0].open("final")
		players[1].open("final").losesTheFinal()
		pass(10 * time.Minute)
		b.reads("/screen").wants(0, "Final of cup ann wins the final")
		s.admin().run("admin contest next --for 1h").wants(0)
		pass(2 * time.Second)
		b.reads("/screen").wants(0, "contest next").lacks("Final")
	})
}

func TestALaterResultReplacesAFinalsWinner(t *testing.T) {
	withSite(t, "--web :80", func(s *site) {
		players, b, root := s.playCup("ann", "bob"), s.browser("203.0.113.9"), s.admin()
		root.run("admin contest next --for 1h").wants(0)
		players[1].open("contest next").eat(1, nil).press("p", "x").shows("Saved as run").press(ctrlC)
		root.run("admin final cup").wants(0)
		players[0].open("final")
		players[1].open("final").losesTheFinal()
		pass(time.Minute)
		b.page("/api/frames/match/1").wants(0, "wins the final")
		b.reads("/screen").wants(0, "ann wins the final")
		root.run("admin end-contest next").wants(0)
		pass(2 * time.Second)
		b.reads("/screen").wants(0, "next, won by bob")
		b.reads("/live/final").wants(404, "No final has been called")
	})
}

func TestAFinalIsTakenDownAfterHalfAnHour(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.playCup("ann", "bob")
		s.admin().run("admin final cup").wants(0)
		pass(30*time.Minute - time.Second)
		s.guest().run("watch --json").wants(0, `"final":"cup"`)
		pass(2 * time.Second)
		s.guest().run("watch --json").wants(0, `"games":[]`)
	})
}

func TestOnlyAContestThatHasEndedWithTwoPlayersHasAFinal(t *testing.T) {
	withSite(t, "", func(s *site) {
		root := s.admin()
		s.playCup("ann")
		root.run("admin contest now --for 1h").wants(0)
		root.run("admin contest later --for 1h --at 23:00").wants(0)
		for contest, why := range map[string]string{
			"cup": "takes two players", "now": "still running", "later": "is upcoming", "none": "no contest",
		} {
			root.run("admin final %s", contest).wants(1, why)
		}
	})
}

func TestAFinalistWhoWaitsIsNotIdleAndOneWhoStepsOutStopsTheStart(t *testing.T) {
	withSite(t, "--idle-timeout 20s", func(s *site) {
		players, root := s.playCup("ann", "bob", "cat"), s.admin()
		root.run("admin final cup").wants(0)
		ann := players[0].open("final")
		pass(time.Minute)
		bob := players[1].open("final")
		root.run("admin start-final cup").wants(0)
		ann.shows("Starting in")
		bob.press("q")
		cat := players[2].open("final")
		pass(10 * time.Second)
		ann.shows("when all have come")

		root.run("admin start-final cup").wants(0)
		cat.losesTheFinal()
		ann.shows("Saved as match 1")
		root.run("admin void 1 a bot").wants(0)
		pass(time.Second)
		s.guest().run("watch --json").wants(0, `"games":[]`)
		s.stop()
		s.local("admin final cup").wants(1, "no server")
	})
}
