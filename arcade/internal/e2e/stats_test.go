package e2e

import (
	"strings"
	"testing"
	"time"

	"arcade.example/snake/engine"
)

type countedPlay struct {
	Players, New, Returning, Runs int
	Modes                         map[engine.Mode]int
}

type stats struct {
	countedPlay
	PlayersInAll int `json:"players_in_all"`
	Days         []struct {
		Day time.Time
		countedPlay
	}
}

func TestStatsCountPlayersAndRunsByDay(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.player("ann").score("classic", 1)
		s.player("idle")
		s.stop()
		pass(48 * time.Hour)

		s = serve(s.T, s.data, "")
		s.stranger("ann").score("wrap", 1)
		bob := s.player("bob")
		bob.score("classic", 1)
		bob.open("play").eat(1, nil).drop()
		bob.open("resume").goOn(2).press("p", "x").shows("Saved as run 5")
		s.guest().open("play").eat(1, nil).press("p", "x")

		text := s.admin().run("admin stats --since 3d").wants(0, `From 2026-12-23 until now, in UTC days
Players: 2 (2 new), of 3 in all
Runs: 4

DAY             PLAYERS  NEW  RETURNING  + IS NEW      RUNS
2026-12-23 Wed        1    1          0  ++++++           1  ####
2026-12-24 Thu        0    0          0                   0
2026-12-25 Fri        2    1          1  ++++++######     3  ############
`).out
		// These grow wider with each new mode.
		words := strings.Join(strings.Fields(text), " ")
		for _, want := range []string{"MODE RUNS classic 3 ############ turbo 0 wrap 1 #### daily 0",
			"DAY CLASSIC TURBO WRAP DAILY", "2026-12-25 Fri 2 0 1 0"} {
			if !strings.Contains(words, want) {
				s.Errorf("want %q in:\n%s", want, text)
			}
		}
		s.local("admin stats --since 3d").wants(0, text)

		got := decode[stats](s.admin().run("admin stats --json"))
		if len(got.Days) != 14 || got.PlayersInAll != 3 || got.Players != 2 || got.New != 2 || got.Runs != 4 ||
			got.Modes[engine.Classic] != 3 || len(got.Days[0].Modes) != len(engine.Modes()) {
			s.Fatalf("got %+v", got)
		}
		if today := got.Days[13]; today.Day.Format(time.RFC3339) != "2026-12-25T00:00:00Z" || today.Players != 2 ||
			today.New != 1 || today.Returning != 1 || today.Runs != 3 || today.Modes["wrap"] != 1 {
			s.Errorf("today is %+v", today)
		}
	})
}

func TestStatsCoverWholeDaysUpToALimit(t *testing.T) {
	withSite(t, "", func(s *site) {
		root := s.admin()
		for since, want := range map[string]int{"2h": 1, "1d": 1, "25h": 2, "1W": 7, "90d": 90} {
			if got := len(decode[stats](root.run("admin stats --json --since %s", since)).Days); got != want {
				s.Errorf("--since %s gave %d days, want %d", since, got, want)
			}
		}
		root.run("admin stats --since 0").wants(2, "1d to 90d")
		root.run("admin stats --since 90d1s").wants(2, "1d to 90d")
		root.run("admin stats --help").wants(0, "up to 90d (default 14d)")
		root.run("admin stats").wants(0, "Players: 0 (0 new), of 0 in all")
	})
}
