package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"arcade.example/snake/engine"
)

// lengthen makes every run one in wrap that goes straight on for so many ticks.
func (s *site) lengthen(ticks int) {
	record := engine.Record{Setup: engine.Setup{Rules: engine.Rules, Mode: "wrap"}, LastTick: ticks, End: engine.EndQuit}
	must(s.sql().Exec(`UPDATE runs SET record = $1`, string(must(json.Marshal(record)))))
}

func TestTheWebSharesAnAnswerHoweverItIsAskedFor(t *testing.T) {
	withSite(t, "--web :8080", func(s *site) {
		b := s.browser("203.0.113.1")
		s.player("ann").score("wrap", 1)
		record := b.page("/api/run/1").wants(0).out
		b.page("/run/1.gif").wants(0)
		b.page("/top/wrap?period=day").wants(0, "ann")
		// From here on, whatever reads the record or the board again shows that it has.
		must(s.sql().Exec(`UPDATE runs SET record = 'unreadable';
			UPDATE players SET name = 'changed'; UPDATE boards SET version = 1`))
		for _, path := range []string{"/api/run/1?2", "/api/run/01", "/api/run/+1?a=b"} {
			b.page("%s", path).wants(0, record)
		}
		b.page("/top/WRAP?x&period=today").wants(0, "ann")
		b.page("/top/wrap?period=week").wants(0, "changed")
		b.page("/run/1?7").wants(0, "race 1")
	})
}

func TestNewGIFsWaitTheirTurnAndNoAddressTakesAnothers(t *testing.T) {
	skipIfShort(t)
	withSite(t, "--web :8080", func(s *site) {
		const runs = 14
		screen := s.player("ann").open("play wrap")
		for range runs {
			screen.eat(1, nil).press("p", "x").shows("Saved as run").press(enter)
		}
		s.lengthen(40_000) // so that they overlap
		var asking sync.WaitGroup
		for run := 1; run <= runs; run++ {
			b := s.browser(fmt.Sprint("203.0.113.", max(runs/2, run))) // Half of them share an address.
			asking.Go(func() {
				if o := b.page("/run/%d.gif", run); o.status != 0 {
					s.Errorf("%s answered %d", o.command, o.status)
				}
			})
		}
		asking.Wait()
	})
}

func TestAStalledCastHoldsUpNoOtherAtItsAddress(t *testing.T) {
	skipIfShort(t)
	withSite(t, "", func(s *site) {
		ann := s.player("ann")
		ann.score("wrap", 1)
		s.lengthen(40_000)
		stalled := must(ann.connect().NewSession())
		cast := must(stalled.StdoutPipe())
		ok(s, stalled.Start("replay 1 --cast"))
		pass(time.Second)

		began := time.Now()
		whole := ann.run("replay 1 --cast").wants(0).out
		const clientWindow = 2 << 20
		if len(whole) < clientWindow || strings.Count(whole, "\n") < 40_000 || time.Since(began) > time.Second {
			s.Errorf("the second had %d bytes, after %v", len(whole), time.Since(began))
		}
		if late := string(must(io.ReadAll(cast))); late != whole {
			s.Errorf("the first has %d bytes of %d", len(late), len(whole))
		}
	})
}
