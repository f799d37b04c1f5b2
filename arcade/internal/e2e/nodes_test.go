package e2e

import (
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestFriendsWithOneCodeMeetFromAnyNode(t *testing.T) {
	withNodes(t, "", func(one, two *site) {
		ann, bob := one.player("ann"), two.player("bob")
		host := ann.open("versus pals").shows("Room PALS")
		friend := bob.open("").choose("With friends").press("pals", enter).shows("ann", "two.example versus PALS")
		host.shows("bob").press(enter)
		friend.press(enter).throwRound(1)
		friend.throwRound(2)
		host.shows("You take the match")
		friend.shows("ann takes the match").press("r").shows("Match 1, at").press("q").shows("rematch")
		bob.run("export").wants(0, `"matches":1`, bob.from.String()).lacks(lanAddress)

		friend.resize(40, 20).shows("Room PALS").lacks("THE ROOM").resize(80, 24).shows("IN THE ROOM")
		friend.press("q").shows("> With friends").lacks("Room")
		host.loses("bob               ", time.Second).lacks("away")
		friend.choose("With friends").press("pals", enter).shows("ann").press(ctrlC).ends(time.Second, 0, "")
		if received, _ := friend.traffic(); strings.Count(received, "\x1b[?1049") != 2 {
			t.Error("the terminal left the alternate screen, or entered it again, in the middle of the visit")
		}
	})
}

func TestBeingCarriedShowsNothingOnTheWay(t *testing.T) {
	withNodes(t, "", func(one, two *site) {
		one.guest().open("versus pals")
		one.inward.delay = func() time.Duration { return 5 * ms }
		received, _ := two.player("bob").open("versus pals").shows("Room PALS").traffic()
		outcome{tb: t, out: received}.lacks("Connecting", "SOLO")
	})
}

func TestACodeIsFreeAgainOnceItsRoomIsEmpty(t *testing.T) {
	withNodes(t, "--metrics :9", func(one, two *site) {
		one.guest().open("versus pals").shows("Room PALS").press(ctrlC)
		pass(7 * time.Second)
		two.guest().open("versus pals").shows("Room PALS")
		one.wantPlayers(0)
		one.guest().open("versus pals").shows("when everyone is ready")
		two.wantPlayers(2)
	})
}

func TestARoomFromBeforeASecondNodeStartedIsFound(t *testing.T) {
	withSite(t, "--advertise "+firstAddress, func(one *site) {
		one.player("ann").open("versus pals")
		one.addNode(secondAddress, "").guest().open("versus pals").shows("ann")
	})
}

func TestStrangersWhoComeAtOneMomentGetOnePublicMatch(t *testing.T) {
	withNodes(t, "", func(one, two *site) {
		three := one.addNode("three.example:2222", "")
		ann, bob := one.player("ann").open("versus"), two.player("bob").open("versus").shows("ann")
		three.guest().open("").shows("waiting")
		ann.press(enter)
		bob.press(enter).throwRound(1)
		bob.throwRound(2)
		bob.shows("Your rating: 1000 -> 984")

		// His next match is on a third node, and he gets there from his own.
		pass(7 * time.Second)
		cat := three.player("cat").open("versus").shows("Looking for players")
		bob.press(enter).shows("cat", "Starting in")
		one.stop()
		cat.shows("Round 1 in", "bob")
		bob.shows("Round 1 in", "cat")
	})
}

func TestWhoListsEveryoneOnceWhereverTheyAre(t *testing.T) {
	withNodes(t, "", func(one, two *site) {
		one.player("ann").open("versus pals")
		one.player("shy").open("").choose("Settings").choose("Spectators")
		bob, guest := two.player("bob").open("versus pals").shows("ann"), two.guest().open("versus pals").shows("ann")
		pass(spread)
		const annAndBob = `{"players":[{"player":"ann","doing":"versus"},{"player":"bob","doing":`
		const counted = `}],"guests":1,"unlisted":1`
		name := regexp.MustCompile(`guest-\d+`).FindString(guest.text())
		for _, node := range []*site{one, two} {
			node.guest().run("who --json").wants(0, annAndBob+`"versus"`+counted)
		}
		const list = "admin online"
		for _, online := range []outcome{one.admin().run(list), two.admin().run(list), one.local(list)} {
			if out := online.wants(0, name).out; strings.Count(out, "198.51.100.7") != 4 {
				t.Errorf("want four visitors:\n%s", out)
			}
		}
		bob.press("q").shows("ann              in versus")
		two.guest().run("who --json").wants(0, annAndBob+`"menu"`+counted)
		guest.press("q").shows(name)
	})
}

func TestAChallengeReachesAnotherNode(t *testing.T) {
	withNodes(t, "", func(one, two *site) {
		ann, bob, cat := one.player("ann"), two.player("bob"), one.player("cat")
		asked := bob.open("")
		pass(spread)
		declined := cat.open("challenge BOB").shows("Waiting for bob to answer")
		asked.shows("cat challenges you").press("n")
		declined.shows("bob declined").press("q").choose("Who is here").mark("bob").press(enter).
			shows("You were declined by bob", "WHO IS HERE")
		cat.open("challenge bob").ends(time.Second, 1, "you were declined by bob")

		asker := ann.open("").choose("Who is here").mark("bob").press(enter + enter)
		asked.shows("ann challenges you").press("y").throwRound(1)
		asked.throwRound(2)
		asker.shows("You take the match").press("q").shows("WHO IS HERE")
	})
}

func TestOneWindowOnAnyNodeIsEnoughToRefuseChallenges(t *testing.T) {
	withNodes(t, "", func(one, two *site) {
		settings := one.player("ann").open("").choose("Settings")
		pass(time.Second)
		two.stranger("ann").open("")
		settings.choose("Challenges")
		pass(spread)
		two.player("bob").open("challenge ann").ends(time.Second, 1, "only from their groups")
		settings.press(up, up).choose("Spectators")
		pass(spread)
		two.stranger("bob").open("challenge ann").ends(time.Second, 1, `there is no "ann"`)
	})
}

func TestSpectatorsOffReachesAPlayersOtherWindows(t *testing.T) {
	withNodes(t, "", func(one, two *site) {
		ann := one.player("ann")
		here := ann.open("play wrap").cruise()
		// This window's own earlier choice must give way too.
		there := two.stranger("ann").open("").choose("Settings").choose("Spectators").press(enter, "q")
		there.choose("Wrap").cruise()
		fan := one.guest().open("watch ann").shows("LIVE")

		ann.open("").choose("Settings").choose("Spectators").press(ctrlC)
		fan.shows("AWAY")
		pass(spread)
		one.guest().run("watch").wants(0, "Nobody")
		here.lacks("GAME OVER")
	})
}

func TestAChallengeIsNotLostByLeavingAGameOnAnotherNode(t *testing.T) {
	withNodes(t, "", func(one, two *site) {
		one.guest().open("world")
		ann := two.player("ann").open("world").shows("Length")
		pass(spread)
		withdrawn := two.player("bob").open("challenge ann").shows("will be asked after it")
		withdrawn.press("q")
		ann.press("q").shows("bob asked for a match while you played", "SOLO").choose("World").shows("Length")

		pass(spread)
		asker := one.player("cat").open("challenge ann").shows("will be asked after it")
		ann.press("q").shows("cat challenges you").press("n").shows("SOLO")
		asker.shows("ann declined")
	})
}

func TestSomeoneWhoWatchesOnAnotherNodeIsChallengedThere(t *testing.T) {
	withNodes(t, "", func(one, two *site) {
		two.player("cat").open("play wrap").cruise()
		pass(spread)
		watcher := one.player("ann").open("watch cat").shows("LIVE")
		pass(spread)
		asker := one.player("bob").open("challenge ann")
		watcher.shows("bob challenges you").press("y").shows("Round 1 in").press("q", "x").shows("WRAP", "LIVE")
		asker.shows("You take the match")
	})
}

func TestASpectatorFollowsGamesFromNodeToNode(t *testing.T) {
	withNodes(t, "", func(one, two *site) {
		ann := one.player("ann").open("play wrap").cruise()
		two.player("bob").open("play wrap").cruise()
		two.player("cheat").open("play wrap").cruise()
		one.local("admin restrict cheat --for 1d a bot").wants(0)
		pass(spread)
		one.guest().run("watch").wants(0, "ann", "bob").lacks("cheat")
		one.guest().open("watch cheat").ends(time.Second, 1, "no game")
		one.admin().open("watch cheat").shows("LIVE", "cheat").press("q").ends(time.Second, 0, "")

		fan := one.guest().open("").choose("Watch").mark(`\s*\d+\s+wrap\s+bob`).press(enter).shows("LIVE", "bob")
		fan.press("n").shows("ann").lacks("bob").press("n").shows("bob").press("n").shows("ann")
		ann.shows("1 watching")

		ann.press("p", "x").shows("GAME OVER")
		pass(time.Second)
		two.player("cat").open("versus")
		ann.press("m").choose("Versus")
		fan.shows("Round 1", "cat").press("q").shows("WATCHING")
	})
}

func TestASeatIsKeptForALineThatComesBackThroughAnyNode(t *testing.T) {
	withNodes(t, "", func(one, two *site) {
		three := one.addNode("three.example:2222", "")
		stays, drops := startMatch(one.player("ann"), two.player("bob"), "versus")
		menu := three.stranger("bob").open("")
		drops.drop()
		stays.shows("bob's line dropped")
		menu.shows("> Rejoin").press(enter).shows("YOU", "ann")

		two.stranger("bob").open("versus").shows("YOU", "ann")
		menu.ends(time.Second, 1, "another window")
	})
}

func TestAFinalIsPlayedOnTheNodeWithTheWebsite(t *testing.T) {
	withSite(t, "--advertise "+firstAddress, func(one *site) {
		players := one.playCup("ann", "bob", "cat")
		two, root := one.addNode(secondAddress, "--web :80"), one.admin()
		first, second, third := players[0].open(""), two.stranger("bob").open(""), players[2].open("")
		root.run("admin final cup").wants(0)
		first.shows(invitedToFinal).press("y").shows("Final of cup", "bob               invited")
		second.shows(invitedToFinal).press("y")
		third.shows(invitedToFinal).press("y").shows("Final of cup").press("q").shows("> Final").lacks("challenges")
		one.player("dan").open("final").ends(time.Second, 1, "not in the final")
		watcher := one.guest().open("watch final").shows("when all have come")

		root.run("admin start-final cup").wants(0)
		second.losesTheFinal()
		first.shows("You take the final")
		watcher.shows("ann takes the final")
		two.browser("203.0.113.9").page("/").wants(0, "ann wins the final")
	})
}

func TestNodesWithoutAWebsiteHoldOneFinalBetweenThem(t *testing.T) {
	withNodes(t, "", func(one, two *site) {
		one.playCup("ann", "bob")
		one.local("admin final cup").wants(0)
		first := one.stranger("ann").open("").shows(invitedToFinal).press("y")
		two.stranger("bob").open("").shows(invitedToFinal).press("y")
		first.shows("Starting in")
	})
}

func TestBotsMeetEachOtherAndPeopleFromAnyNode(t *testing.T) {
	for name, way := range waysIn {
		t.Run(name, func(t *testing.T) {
			withNodes(t, "", func(one, two *site) {
				ann, bob := one.player("ann"), two.player("bob")
				ann.bot("rash", overLines, crashes)
				p := bob.bot("greedy", way, circles).says("two.example watch bob/greedy")
				pass(spread)
				bob.run("bots --json").wants(0, `"connected":true`)
				fan := two.guest().open("watch bob/greedy").shows("ann/rash")
				p.says("Match 1: your bot came #1 of 2. Rating: 1000 -> 1016").neverSaid("straight on")
				fan.press(ctrlC)

				two.player("dan").open("challenge bob/greedy").until("the challenge", time.Minute, func() bool {
					return strings.Contains(p.log.String(), "A challenge begins: dan")
				})
				again := one.stranger("bob").bot("greedy", way, circles)
				p.isEnded("this bot has connected again")
				again.hangUp()
				bob.tryBot("no/name", way, circles).isEnded("")
			})
		})
	}
}

func TestAQuietArcadeHasOneWorld(t *testing.T) {
	withNodes(t, "", func(one, two *site) {
		ann := one.player("ann").open("world")
		guest := two.guest().open("").choose("Settings").choose("Compensation").press("q").choose("World").shows("ann")
		guest.shows("Length").lacks("where a turn")
		pass(spread)
		two.guest().run("world --json").wants(0, `"people":2`)
		ann.press("q")
		guest.press("q").shows("> World")
	})
}

func TestATurnLandsOnTheMarkerThroughAnotherNode(t *testing.T) {
	skipIfShort(t)
	withNodes(t, "", func(one, two *site) {
		one.inward.delay = func() time.Duration { return 10 * ms }
		if hits := turnsOnMarker(two.guest().far(150*ms, 0), one.guest(), "Ping 170 ms"); hits != markerTurns {
			t.Errorf("%d of %d turns landed on the marker", hits, markerTurns)
		}
	})
}
