package e2e

import (
	"net/http"
	"testing"
	"time"
)

func TestLiveGamesOnTheWebRespectThePlayer(t *testing.T) {
	withSite(t, "--web :8080", func(s *site) {
		b := s.browser("203.0.113.1")
		ofAnn, ofBob, best := b.follow("/events/Ann"), b.follow("/events/bob"), b.follow("/events")
		hidden := s.player("bob").open("").choose("Settings").choose("Spectators").press("q").choose("Wrap").press("d")
		ofBob().wants(0, "No game just now")
		best().wants(0, "No game just now")
		hidden.press("p", "x")
		b.page("/live/bob").wants(http.StatusNotFound)

		player := s.player("ann").open("play wrap").press("d")
		ofAnn().wants(0, "ann · wrap", `"heading":"R"`)
		best().wants(0, "ann · wrap")
		b.page("/live/ann").wants(0, `data-live="ann"`)
		player.shows("watching").press("p")
		ofAnn().wants(0, `"note":"Paused"`)
		s.admin().run("admin restrict ann --for forever a bot").wants(0)
		player.press("x")
		ofAnn().wants(0, "No game just now").lacks("ann")

		s.player("cat").open("world")
		b.follow("/events/cat")().wants(0, "cat · world")
		s.stranger("bob").open("world").shows("Length").press(ctrlC)
		ofBob().wants(0, "No game just now")

		dan := s.player("dan")
		dan.open("play wrap").eat(2, nil).press("p", "x")
		dan.open("play wrap").press("d")
		pass(10 * time.Second)
		best().wants(0, "dan · wrap")
		b.follow("/events/dan")().wants(0, "dan · wrap").lacks("Game over")
	})
}

func TestARunsEndStaysOnTheWebUntilTheNextMoves(t *testing.T) {
	withSite(t, "--web :8080", func(s *site) {
		b, ann := s.browser("203.0.113.1"), s.player("ann")
		ofAnn, best := b.follow("/events/ann"), b.follow("/events")
		crashed := []string{`"cause":"Hit the wall · Score 1","replay":"/run/1"`, `"crashes":[`}
		screen := ann.open("play classic").eat(1, nil).shows("GAME OVER")
		ofAnn().wants(0, crashed...)
		screen.press(enter).shows("Press a direction")
		ofAnn().wants(0, crashed...)
		best().wants(0, crashed...).wants(0, `"idle":true`)
		b.page("/api/frames/1").wants(0, `"crashes":[`, "Hit the wall · Score 1")

		screen.press(ctrlC)
		ann.open("play wrap").eat(2, nil).drop()
		pass(time.Minute)
		const dropped = "Connection lost · Score 2"
		ofAnn().wants(0, dropped, "/run/2").lacks("crashes")
		b.follow("/events/ann")().wants(0, dropped, "/run/2")
		b.page("/live/ann").wants(0, dropped, "/run/2")
		b.page("/api/frames/2").wants(0, dropped)

		ann.run("forget --confirm ann").wants(0)
		ofAnn().wants(0, "No game just now")
		best().wants(0, "No game just now")
	})
}

func TestTheWebSaysThatTimeIsUpOrThatSomeoneLeftTheWorld(t *testing.T) {
	withSite(t, "--web :8080", func(s *site) {
		ann, ofAnn := s.player("ann"), s.browser("203.0.113.1").follow("/events/ann")
		s.admin().run("admin contest cup --mode wrap --for 20s").wants(0)
		ann.open("contest cup").eat(1, nil)
		pass(20 * time.Second)
		ofAnn().wants(0, "Time is up · Score", "/run/1")

		ann.open("world").shows("Length").press(ctrlC)
		ofAnn().wants(0, "ann left the world · Length").lacks("replay")
	})
}

func TestTheWebFollowsAPlayerThroughARename(t *testing.T) {
	withSite(t, "--web :8080", func(s *site) {
		b, ann := s.browser("203.0.113.1"), s.player("ann")
		ofAnn := b.follow("/events/ann")
		screen, menu := ann.open("play wrap").eat(1, nil), ann.open("")
		ofAnn().wants(0, "ann · wrap")
		menu.press(ctrlC)
		ann.run("name anna").wants(0)
		pass(15 * time.Second)
		ofAnn().wants(0, "anna · wrap", `"follows":"anna"`).lacks("ending")
		screen.press("p", "x")
		ann.run("name annie").wants(0)
		ofAnn().wants(0, "annie · wrap", "Run ended", "/run/1")
		b.page("/live/annie").wants(0, "/run/1")
		b.page("/live/anna").wants(http.StatusNotFound)

		screen.press(ctrlC).ends(time.Second, 0, "")
		laptop := s.stranger("laptop")
		laptop.run("link %s", ann.linkCode()).wants(0)
		laptop.run("name nan").wants(0)
		ofAnn().wants(0, "nan · wrap", `"follows":"nan"`)
		s.player("annie")
		b.page("/live/annie").wants(http.StatusNotFound)
		s.admin().run("admin ban nan --for 1d rude").wants(0)
		ofAnn().wants(0, "No game just now").lacks("nan")
	})
}

func TestTheWebFollowsAPlayerOutOfAMatch(t *testing.T) {
	withSite(t, "--web :8080 --web-url https://arcade.example", func(s *site) {
		b, ivy, jon := s.browser("203.0.113.1"), s.player("ivy"), s.player("jon")
		ofJon := b.follow("/events/jon")
		stays, goes := ivy.open("versus"), jon.open("versus").press(enter)
		stays.press(enter)
		goes.throwRound(1)
		goes.throwRound(2)
		stays.shows("You take the match", "https://arcade.example/match/1")
		result := []string{`"winner":"ivy","verdict":"wins the match"`, `"place":2,"out":"hit the wall"`}
		ofJon().wants(0, result...).wants(0, `"replay":"/match/1"`)
		b.page("/api/frames/match/1").wants(0, result...)

		goes.press(ctrlC)
		stays.press(enter)
		pass(15 * time.Second)
		b.follow("/events/ivy")().wants(0, "bot-asp")
		ofJon().wants(0, result...)
		jon.open("play wrap").press("d")
		ofJon().wants(0, "jon · wrap")

		s.admin().run("admin restrict ivy --for 1d a bot").wants(0)
		pass(time.Second)
		b.page("/api/frames/match/1").wants(0, `"winner":"unlisted"`).lacks("ivy")
		s.admin().run("admin void 1 a farm").wants(0)
		pass(time.Second)
		b.page("/match/1").wants(http.StatusNotFound)
		b.page("/api/frames/match/1").wants(http.StatusNotFound)
	})
}

func TestAPrivateMatchNeverReachesTheWeb(t *testing.T) {
	withSite(t, "--web :8080 --web-url https://arcade.example", func(s *site) {
		b := s.browser("203.0.113.1")
		ofJon := b.follow("/events/jon")
		won, lost := s.player("ivy").open("versus pals").press(enter), s.player("jon").open("versus pals").press(enter)
		lost.throwRound(1)
		lost.throwRound(2)
		won.shows("You take the match").lacks("https")
		ofJon().wants(0, "No game just now")
		for _, path := range []string{"/live/jon", "/match/1", "/api/frames/match/1"} {
			b.page("%s", path).wants(http.StatusNotFound)
		}
	})
}

func TestThoseWhoLeftAMatchCanStillGoOutOfSight(t *testing.T) {
	withSite(t, "--web :8080", func(s *site) {
		b, screens := s.browser("203.0.113.1"), map[string]*terminal{}
		names := []string{"ann", "bob", "cat", "dan", "eve"}
		for _, name := range names {
			screens[name] = s.player(name).open("versus")
		}
		for _, name := range names {
			screens[name].press(enter)
		}
		ofAnn, ofEve := b.follow("/events/ann"), b.follow("/events/eve")
		for _, name := range names[2:] {
			screens[name].shows("Round 1").press(ctrlC)
		}
		s.admin().run("admin ban cat --for 1d rude").wants(0)
		s.local("admin forget dan asked to").wants(0)
		s.stranger("eve").score("wrap", 1)
		ofAnn().wants(0, "Versus · Round").lacks(`"cat"`, `"dan"`)

		screens["bob"].press(ctrlC)
		ofAnn().wants(0, "/match/1", `"eve"`).lacks(`"cat"`, `"dan"`)
		ofEve().wants(0, "/run/1")
		b.page("/live/cat").wants(http.StatusNotFound)
		b.page("/live/dan").wants(http.StatusNotFound)
		s.stranger("bob").run("forget --confirm bob").wants(0)
		ofAnn().wants(0, "/match/1").lacks(`"bob"`)
		s.stranger("bob").run("name robert").wants(0)
		ofAnn().wants(0, "/match/1").lacks("robert")
	})
}

func TestAnEndingGoesWithItsGameOrItsSpectatorsOrTheHour(t *testing.T) {
	for way, takeDown := range map[string]func(*site, *user){
		"void":       func(s *site, _ *user) { s.admin().run("admin void 1 a farm").wants(0) },
		"spectators": func(_ *site, ann *user) { ann.open("").choose("Settings").choose("Spectators") },
		"withdraw":   func(_ *site, ann *user) { ann.run("withdraw %d", ann.score("wrap", 1)).wants(0) },
		"hour":       func(*site, *user) { pass(time.Hour) },
	} {
		t.Run(way, func(t *testing.T) {
			if way == "hour" {
				skipIfShort(t)
			}
			withSite(t, "--web :8080", func(s *site) {
				b, ann := s.browser("203.0.113.1"), s.player("ann")
				playMatch(ann, s.player("bob")).press(ctrlC)
				b.page("/live/ann").wants(0, "/match/1")
				takeDown(s, ann)
				b.follow("/events/ann")().wants(0, "No game just now")
				b.page("/live/ann").wants(http.StatusNotFound)
			})
		})
	}
}
