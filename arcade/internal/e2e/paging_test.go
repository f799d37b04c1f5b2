package e2e

import (
	"fmt"
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"arcade.example/snake/db"
	"arcade.example/snake/engine"
)

// fillBoard stores a classic run of today for so many players. Row N has pN, and each even row ties with the next.
func fillBoard(t *testing.T, data string, players int) {
	database := must(db.Open(t.Context(), db.Options{Path: filepath.Join(data, "arcade.db"), Create: true}))
	now := time.Now()
	var runs []db.NewRun
	for row := 1; row <= players; row++ {
		name := fmt.Sprint("p", row)
		runs = append(runs, db.NewRun{
			Token: db.RunToken(name), Player: db.Identity{Key: db.Fingerprint(name), Names: []string{name}, Now: now},
			Mode: engine.Classic, Score: 200 - row/2, End: engine.EndWall, Day: db.DayOf(now), At: now,
			Recording: db.Recording{Record: []byte("{}"), Evidence: []byte("{}")},
		})
	}
	must(database.SaveRuns(t.Context(), runs))
	ok(t, database.Close())
}

// withLongBoard has ann as player 252 of 252.
func withLongBoard(t *testing.T, test func(s *site, ann *user)) {
	inBubble(t, func(t *testing.T) {
		data := newData(t)
		fillBoard(t, data, 251)
		s := serve(t, data, "--web :8080")
		ann := s.player("ann")
		ann.score("classic", 1)
		test(s, ann)
	})
}

func TestTheLastPlayerFindsTheirRowOnTheWebsite(t *testing.T) {
	withLongBoard(t, func(s *site, _ *user) {
		b := s.browser("203.0.113.1")
		b.reads("/top/classic").wants(0, "Rows 1 to 100 of 252", "Page 1 2 3").lacks("p101")
		b.reads("/top/classic?page=2").wants(0, "100 p101 150", "Rows 101 to 200").lacks("p100 ")
		b.page("/top/classic?period=day&page=2").wants(0, `href="/top/classic?page=3&amp;period=day"`)
		b.reads("/top/classic?page=3").wants(0, "252 ann 1")
		b.reads("/top/classic?page=4").wants(http.StatusNotFound, "ends before page 4", "Rows 1 to 100")

		b.page("/player/ann").wants(0, "All-time rank", `href="/top/classic?period=all&amp;around=ann#found">#252 of 252`)
		b.page("/top/classic?period=all&around=+ANN+").wants(0, `id="found"`, "Rows 242 to 252")
		b.reads("/top/classic?around=p150").wants(0, "Rows 145 to 155")
		b.reads("/top/wrap?around=ann").wants(http.StatusNotFound, `"ann" is not on this board`, "Find")
		b.page("/api/top?around=ann&limit=3").wants(0, `"offset":249`, `{"rank":252,"player":"ann"`)
		b.page("/api/top?page=27").wants(0, `"entries":[]`, `"players":252`)
		b.page("/api/top?around=nobody").wants(http.StatusNotFound, "not on this board")
	})
}

func TestTheLastPlayerFindsTheirRowOverSSH(t *testing.T) {
	withLongBoard(t, func(s *site, ann *user) {
		s.wantTop("--around P150 --limit 3", "148 p149 126, 150 p150 125, 150 p151 125")
		s.wantTop("--page 126 --limit 2", "250 p251 75, 252 ann 1")
		ann.run("top --around p150 --limit 3").wants(0, "p151", "ann")
		ann.run("top --page 27").wants(0, "ends before that page, at row 252")
		ann.run("top --around nobody").wants(1, "not on this board")
		ann.run("top --around ann --page 2").wants(2, "not both")

		screen := ann.open("").choose("Leaderboard").shows("p1 ", "t to my row").lacks("p251")
		screen.press("t").shows("p251", "p240").press("p").shows("PROFILE", "#252 of 252").press("q")
		for range 15 {
			screen.press("\x1b[5~") // Page Up
		}
		screen.shows("p102").press("p").shows("PROFILE", "p102").press("q")
		screen.press("\x1b[H").shows("p1 ").press("\x1b[F").shows("p251") // Home, End

		must(s.sql().Exec(`DELETE FROM bests WHERE score < 190; DELETE FROM score_counts WHERE score < 190;
			UPDATE boards SET version = 1`))
		s.player("bob") // Any write has the screen load the board again.
		screen.shows("21 players", "p21 ")
	})
}

func TestAnAddressIsReadAsTopReadsItsFlags(t *testing.T) {
	withSite(t, "--web :8080", func(s *site) {
		b := s.browser("203.0.113.1")
		for _, c := range []struct{ query, flags, want string }{
			{"date=yesterday", "--date yesterday", `"date":"2026-12-22"`},
			{"date=2026-12-2&period=Weekly", "--date 2026-12-2 --period Weekly", `"date":"2026-11-30"`},
		} {
			b.page("/api/top?%s", c.query).wants(0, c.want)
			s.guest().run("top --json %s", c.flags).wants(0, c.want)
		}
		for _, c := range []struct{ query, flags, want string }{
			{"period=all&date=2026-12-01", "--period all --date 2026-12-01", "date goes with the period day or week"},
			{"mode=versus&period=day", "versus --period day", "have no periods"},
			{"contest=cup&mode=wrap", "wrap --contest cup", "contest goes without a mode"},
			{"date=soon", "--date soon", "as in 2026-12-01"},
			{"page=0", "--page 0", "from 1 to"},
		} {
			b.page("/api/top?%s", c.query).wants(http.StatusBadRequest, c.want)
			s.guest().run("top %s", c.flags).wants(2, c.want)
		}
		b.reads("/contests/").wants(0, "There has been none yet")
		b.page("/top/classic/?date=yesterday").wants(0, `href="/top/wrap?date=2026-12-22"`,
			`href="/top/classic?date=2026-12-22&amp;period=week"`, `href="/top/versus"`, `type="date"`)
		b.page("/top/classic?period=week").wants(0, `href="/top/daily?period=week"`)
	})
}
