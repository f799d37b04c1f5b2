package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// acceptedBreak is a promise that a release gave up on purpose. Released files never change, so they are read with
// each of its pairs of texts replaced: what was promised, and what holds in its place.
type acceptedBreak struct {
	// heading is the changelog's, under which users are told what to do.
	heading  string
	replaced map[string]string
}

var acceptedBreaks = []acceptedBreak{
	{"Sanctions need `--for`", map[string]string{
		"admin restrict slinky-7 a farm":  "admin restrict slinky-7 --for forever a farm",
		"admin block 192.0.2.0/28 a farm": "admin block 192.0.2.0/28 --for forever a farm",
		"198.51.100.7 --json a farm":      "198.51.100.7 --for forever --json a farm",
		"local: admin ban slinky a bot":   "local: ARCADE_FOR=forever admin ban slinky a bot",
	}},
	// The player of the stored match is restricted. TestAStoredMatchCountsOnceItsPlayerIsBack lifts that.
	{"Ratings start at 1000, and follow from the matches", map[string]string{
		`"marigold","place":1,"wins":2,"kills":0,"rated":true`: `"marigold","place":1,"wins":2,"kills":0,"rated":false`,
		`"noodle","place":2,"wins":0,"kills":0,"rated":true`:   `"noodle","place":2,"wins":0,"kills":0,"rated":false`,

		`1,"wins":1,"rating":{"rank":0,"player":"marigold","rating":3.437685252509457,"matches":1}`: `0,"wins":0`,
	}},
}

func withAcceptedBreaks(released string) string {
	for _, accepted := range acceptedBreaks {
		for was, is := range accepted.replaced {
			released = strings.ReplaceAll(released, was, is)
		}
	}
	return released
}

func TestEveryAcceptedBreakIsInTheChangelogAndOfSomethingReleased(t *testing.T) {
	changelog := string(must(os.ReadFile("../../../docs/changelog.md")))
	var released strings.Builder
	for _, pattern := range []string{"testdata/format*.txt", "testdata/releases/*.txt"} {
		for _, path := range must(filepath.Glob(pattern)) {
			released.Write(must(os.ReadFile(path)))
		}
	}
	for _, accepted := range acceptedBreaks {
		if !strings.Contains(changelog, "\n### "+accepted.heading+"\n") {
			t.Errorf("the changelog has no heading %q", accepted.heading)
		}
		for was := range accepted.replaced {
			if !strings.Contains(released.String(), was) {
				t.Errorf("no release has %q", was)
			}
		}
	}
}
