package e2e

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha512"
	"fmt"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

const (
	hostLost   = "has stopped answering"
	outOfReach = "cannot be reached"
)

func (t *terminal) showsWithin(limit time.Duration, text string) *terminal {
	t.Helper()
	return t.until(text, limit, func() bool { return t.has(text) })
}

func TestAVisitorIsBackInTheMenuWhenTheOtherNodeFallsSilent(t *testing.T) {
	withNodes(t, "", func(one, two *site) {
		_, bob := startMatch(one.player("ann"), two.player("bob"), "versus pals")
		one.cutLAN()
		bob.showsWithin(5*time.Second, hostLost).shows("SOLO")
		two.guest().open("versus pals").shows("Connecting").showsWithin(5*time.Second, outOfReach).shows("SOLO")
		two.logged("another node is out of reach", firstAddress)

		one.mendLAN()
		bob.shows("> Rejoin").press(enter).shows("YOU", "ann")
	})
}

func TestWhatADeadNodeHadLapses(t *testing.T) {
	withNodes(t, "", func(one, two *site) {
		one.player("ann").open("versus pals")
		pass(spread)
		mend := one.fallSilent()
		two.guest().run("who").wants(0, "ann")
		pass(5 * time.Second)
		two.guest().run("who").wants(0, "Nobody")
		two.player("bob").open("versus pals").showsWithin(0, "Waiting for a second player")

		// It was only slow, but the code has gone to another room.
		pass(20 * time.Second)
		mend()
		pass(spread)
		two.guest().run("who").wants(0, "ann")
		one.guest().open("versus pals").shows("Room PALS").showsWithin(0, "bob")
	})
}

func TestAFinalIsHeldThoughTheNodeWithTheWebsiteHasJustDied(t *testing.T) {
	withSite(t, "--advertise "+firstAddress, func(one *site) {
		menu := one.playCup("ann", "bob")[0].open("")
		one.addNode(secondAddress, "--web :80").fallSilent()
		one.admin().run("admin final cup").wants(0)
		menu.shows(invitedToFinal).press("y").shows("Final of cup")
	})
}

func TestNobodyIsKeptWaitingForANodeThatIsOutOfReach(t *testing.T) {
	withNodes(t, "", func(one, two *site) {
		first := two.player("ann").open("play wrap").cruise()
		fan := two.guest().open("watch ann").shows("LIVE")
		one.cutLAN()
		first.press(ctrlC)
		one.stranger("ann").open("play wrap").cruise()
		fan.shows(outOfReach)
		pass(5 * time.Second)
		fan.lacks("Connecting").press("n").shows("Connecting").press("q").showsWithin(0, "AWAY")
		fan.press("n", ctrlC).ends(0, 0, "")
	})
}

func TestAVisitorIsCarriedAsThemselvesWhileTheDatabaseIsDown(t *testing.T) {
	withNodes(t, "", func(one, two *site) {
		host := one.player("ann").open("versus pals")
		bob, cheat := two.player("bob").open(""), two.player("cheat").open("")
		two.local("admin restrict cheat --for 1d a bot").wants(0)
		pass(spread)
		must(one.sql().Exec(`ALTER TABLE player_keys RENAME TO unreadable`))
		bob.choose("With friends").press("pals", enter)
		cheat.choose("With friends").press("pals", enter)
		host.shows("bob", "unlisted-")
	})
}

func TestANodeWithoutAnAddressSaysSoOnceItHasCompany(t *testing.T) {
	withSite(t, "", func(one *site) {
		outcome{tb: t, out: one.log.String()}.lacks("--advertise")
		two := one.otherNode("")
		pass(spread)
		one.logged("--advertise").guest().open("versus pals")
		two.guest().open("versus pals").shows(outOfReach)
	})
}

func TestAnyWorldOrPublicRoomWillDoIfTheBusiestIsOutOfReach(t *testing.T) {
	withNodes(t, "", func(one, two *site) {
		one.guest().open("world")
		one.guest().open("versus")
		delete(one.nodes, firstAddress)
		two.guest().open("world").shows("Length", "so you play on this one")
		two.guest().open("versus").shows("Looking for players")
	})
}

func TestAnAddressThatLeadsToTheWrongNodeIsNoticed(t *testing.T) {
	withNodes(t, "", func(one, two *site) {
		one.guest().open("versus pals")
		one.nodes[firstAddress] = two
		two.guest().open("versus pals").shows(outOfReach)
		two.logged("check that its --advertise")
	})
}

func TestNodesMeetWhileTheDatabaseTakesNoWrites(t *testing.T) {
	withNodes(t, "", func(one, two *site) {
		one.player("ann").open("versus pals")
		pass(spread)
		one.breaks("INSERT ON claims")
		two.guest().open("versus pals").shows("ann")
		two.guest().open("versus other").shows("Room OTHER")
	})
}

func TestANodeThatDrainsFinishesItsMatchesAndTakesNoRooms(t *testing.T) {
	withNodes(t, "--drain 1m", func(one, two *site) {
		_, bob := startMatch(one.player("ann"), two.player("bob"), "versus pals")
		one.guest().open("versus lobby")
		waiting := two.guest().open("versus lobby").shows("Room LOBBY")
		one.beginToStop()
		waiting.shows("The server that your game was on is shutting down", "SOLO")
		bob.shows("Finish this game").throwRound(1)
		waiting.choose("With friends").press("lobby", enter).shows("Waiting for a second player")
		two.guest().run("watch").wants(0, "Nobody")

		bob.throwRound(2)
		bob.shows("SOLO")
		two.stranger("bob").run("matches").wants(0, "1. ann 2. bob")
	})
}

func TestANodeThatDrainsLetsThoseItCarriesFinish(t *testing.T) {
	withNodes(t, "--drain 1m", func(one, two *site) {
		ann, bob := startMatch(one.player("ann"), two.player("bob"), "versus pals")
		one.guest().open("world")
		idle := two.guest().open("world").shows("Length")
		one.player("cat").bot("first", overLines, circles)
		p := two.player("dan").bot("second", overLines, circles)
		two.beginToStop()
		bob.throwRound(1)
		idle.ends(spread, 1, "the arcade is shutting down")
		p.isEnded("the arcade is shutting down")
		bob.shows("Finish this game").throwRound(2)
		ann.shows("You take the match")
		bob.ends(time.Second, 1, "the arcade is shutting down")
	})
}

func TestACarriedVisitorIsIdleOnlyWithoutKeys(t *testing.T) {
	withNodes(t, "--idle-timeout 10s", func(one, two *site) {
		one.guest().open("versus pals")
		screen := two.guest().open("versus pals")
		for range 3 {
			pass(7 * time.Second)
			screen.press("1").shows("gg")
		}
		screen.press("q").shows("SOLO").choose("With friends").press("pals", enter).shows("Room PALS")
		screen.ends(11*time.Second, 1, "idle for 10s")
	})
}

func TestSanctionsReachACarriedVisitor(t *testing.T) {
	for command, told := range map[string]string{
		"kick bob rude":                        "kicked",
		"ban bob --for 1d rude":                "banned",
		"block " + farm + " --for 1d flooding": "blocked",
	} {
		t.Run(told, func(t *testing.T) {
			withSite(t, "--advertise "+firstAddress, func(one *site) {
				pass(250 * ms) // The nodes poll in turn, so his own hears first.
				two := one.addNode(secondAddress, "")
				ann, bob := startMatch(one.player("ann"), two.player("bob").at(farm), "versus pals")
				pass(spread)
				two.admin().run("admin %s", command).wants(0)
				bob.ends(time.Second, 1, told)
				ann.showsWithin(time.Second, "the match").lacks("seat is kept")
			})
		})
	}
}

func TestLimitsGoByTheVisitorsAddressAndNotTheNodes(t *testing.T) {
	withNodes(t, "--max-per-address 2 --connect-rate 3", func(one, two *site) {
		one.guest().at(farm).open("versus pals")
		one.guest().at(farm).open("")
		two.guest().at(farm).open("versus pals").ends(time.Second, 1, "where the limit is 2")
		two.guest().at(farm).open("versus pals").ends(time.Second, 1, "wait a minute")
		one.local("admin block %s --for 1d a mistake", lanAddress).wants(0)
		pass(time.Second)
		for i := range 5 {
			two.guest().at(fmt.Sprint("203.0.113.10", i)).open("versus pals").shows("Room PALS")
		}
		two.guest().open("versus pals").ends(time.Second, 1, "room PALS is full")
	})
}

func TestAClosedNodeTakesOnlyItsMembersFromAnother(t *testing.T) {
	lines := []string{memberLine("ann", "ann"), authorityLine("")}
	withMembers(t, "--advertise "+firstAddress, lines, func(one *site) {
		two, ajar := one.addNode(secondAddress, "--members "+one.members), one.addNode("ajar.example:2222", "")
		host := one.stranger("ann").open("versus pals")
		bob := two.guest()
		bob.key = issued("bob", "bob")
		friend := bob.open("versus pals").shows("ann")
		host.shows("bob")
		ajar.stranger("eve").open("versus pals").ends(time.Second, 1, closedToThem)

		one.saveMembers(lines[0])
		friend.ends(time.Second, 1, closedToThem)
	})
}

func TestNodesWriteOnlyInCompanyAndOnlyWhatHasChanged(t *testing.T) {
	withSite(t, "--advertise "+firstAddress, func(one *site) {
		const unshared = "nodes WHERE report IS NULL"
		one.player("ann").open("versus pals")
		pass(time.Minute)
		if one.count(unshared+" AND beat = 0") != 1 || one.count("claims") != 0 {
			t.Error("a node that is alone has shared something")
		}

		two := one.addNode(secondAddress, "")
		mend := one.breaks("UPDATE OF report ON nodes")
		pass(10 * time.Second)
		if strings.Contains(one.log.String()+two.log.String(), "failing") {
			t.Error("a report was written again, though nothing had changed")
		}
		mend()

		two.stop()
		pass(spread)
		if one.count(unshared) != 1 || one.count("claims") != 0 {
			t.Error("a node that is alone again has left its report")
		}
		one.local("admin online").wants(0, "ann")
		pass(10 * time.Second)
		if one.count(unshared) != 1 {
			t.Error("the answer to a local command was kept")
		}
	})
}

// nodeKey is what the tests' fixed secret gives.
func nodeKey() gossh.Signer {
	mac := hmac.New(sha512.New, []byte(testSecret))
	mac.Write([]byte("node key\x00"))
	return must(gossh.NewSignerFromKey(ed25519.NewKeyFromSeed(mac.Sum(nil)[:ed25519.SeedSize])))
}

// unsigned offers a key whose private part it does not have.
type unsigned struct {
	gossh.Signer
	offered gossh.PublicKey
}

func (u unsigned) PublicKey() gossh.PublicKey { return u.offered }

func TestOnlyANodeMaySayWhoAVisitorIs(t *testing.T) {
	withSite(t, "--advertise "+firstAddress, func(one *site) {
		ann := one.player("ann")
		var id string
		ok(t, one.sql().QueryRow(`SELECT id FROM nodes`).Scan(&id))
		passesForAnn := func(key gossh.Signer, login string) bool {
			u := one.guest()
			u.key, u.login = key, login
			client, err := u.tryConnect()
			if err != nil {
				return false
			}
			defer client.Close()
			session := must(client.NewSession())
			must(session.StdinPipe())
			const command = `{"Ticket":{"Actor":{"Key":%q,"Address":"192.0.2.1"},"Errand":{"Goal":"room"}}}`
			ok(t, session.Start(fmt.Sprintf(command, ann.fingerprint())))
			pass(time.Second)
			return strings.Contains(one.guest().run("who").out, "ann")
		}
		if passesForAnn(nodeKey(), id) {
			t.Error("a node that is alone took another's word")
		}
		one.addNode(secondAddress, "")
		if passesForAnn(one.admin().key, id) || passesForAnn(nodeKey(), "an earlier ID") ||
			passesForAnn(unsigned{keyNamed("eve"), nodeKey().PublicKey()}, id) {
			t.Error("someone passed for a node")
		}
		if !passesForAnn(nodeKey(), id) {
			t.Error("a node's word was not taken")
		}
	})
}
