package e2e

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

// Seeds are random, so the bot has eight tries. Were one run in five to get through, all would once in 390,000.
func TestJitterDoesNotHideABot(t *testing.T) {
	skipIfShort(t)
	withSite(t, "", func(s *site) {
		robot, random := s.player("robot"), rand.New(rand.NewPCG(1, 1))
		for range 8 {
			screen := robot.open("play wrap").shows("direction")
			screen.eatOrCrash(25, func() time.Duration { return time.Duration(random.IntN(95)) * ms })
			screen.press(ctrlC).ends(5*time.Second, 0, "saved")
			for _, run := range runsIn(s.admin().run("admin queue --json")) {
				if flags := strings.Join(run.Flags, "; "); strings.Contains(flags, "faster than a person can see") {
					s.admin().run("admin run %d", run.Run).wants(0, "Flag", "luck gives")
					s.guest().run("top --mode wrap").wants(0, "robot")
					return
				}
			}
		}
		s.Error("no run was flagged for its answers")
	})
}
