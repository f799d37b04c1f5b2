package e2e

import (
	"database/sql"
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"arcade.example/snake/db"
)

// seedSource gives every test the same seeds in the same order. Which game gets which seed depends on the order in
// which games start, so a test starts one at a time, and ranges over a map with [inOrder].
type seedSource struct {
	mu     sync.Mutex
	random *rand.PCG
}

func (s *seedSource) next() uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.random.Uint64()
}

// seedSources holds a *seedSource for each running *testing.T.
var seedSources sync.Map

// seedsFor returns the source that all of a test's servers share. With a source each, a second server would repeat the
// first one's apples, and a run that was wrongly dealt afresh would look like one that was resumed.
func seedsFor(t *testing.T) *seedSource {
	source, existed := seedSources.LoadOrStore(t, &seedSource{random: rand.NewPCG(1, 2)})
	if !existed {
		t.Cleanup(func() { seedSources.Delete(t) })
	}
	return source.(*seedSource)
}

const testSecret = "the same 32 bytes for every test"

// newData returns a data folder with an empty arcade whose secret is fixed, so that daily mazes and generated names
// repeat. A server that is given an empty folder makes a random secret instead.
func newData(t *testing.T) string {
	folder := t.TempDir()
	path := filepath.Join(folder, "arcade.db")
	ok(t, must(db.Open(t.Context(), db.Options{Path: path, Create: true})).Close())

	file := must(sql.Open("sqlite", path))
	must(file.Exec(`UPDATE arcade SET secret = $1`, []byte(testSecret)))
	ok(t, file.Close())
	return folder
}

// inOrder ranges over a table of cases in the same order every time, so that each case's game gets the same seed.
func inOrder[K comparable, V any](cases map[K]V) iter.Seq2[K, V] {
	byText := func(a, b K) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) }
	return func(yield func(K, V) bool) {
		for _, key := range slices.SortedFunc(maps.Keys(cases), byText) {
			if !yield(key, cases[key]) {
				return
			}
		}
	}
}
