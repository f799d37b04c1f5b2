package journal

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"arcade.example/snake/arcade/internal/game/versus"
	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/db"
)

var ann = db.Identity{Key: "SHA256:ann", Names: []string{"ann"}, Now: time.Unix(1e9, 0)}

// newSaver calls before each time that an owner is first let in, which stands for a failure if it returns one.
func newSaver(t testing.TB, before func() error) *Saver {
	folder := t.TempDir()
	database, err := db.Open(t.Context(), db.Options{Path: filepath.Join(folder, "arcade.db"), Create: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = database.Close() })
	journal, err := database.OpenJournal(t.Context(), folder)
	if err != nil {
		t.Fatal(err)
	}
	return New(Options{DB: database, Journal: journal, Log: slog.New(slog.DiscardHandler), Metrics: metrics.New(),
		Identify: func(context.Context, identity.Actor) (db.Identity, error) { return ann, before() }})
}

func stored(t *testing.T, s *Saver) db.Player {
	player, err := s.DB.Identify(t.Context(), ann)
	if err != nil {
		t.Fatal(err)
	}
	return player
}

func storedSetting(t *testing.T, s *Saver, name string) string {
	var settings map[string]json.RawMessage
	if err := json.Unmarshal([]byte(stored(t, s).Settings), &settings); err != nil {
		t.Fatal(err)
	}
	return string(settings[name])
}

func TestASettingThatIsTriedAgainNeverUndoesANewerValue(t *testing.T) {
	var s *Saver
	tries := 0
	s = newSaver(t, func() error {
		tries++
		if tries > 1 {
			return nil
		}
		s.Setting(Owner{}, "theme", json.RawMessage(`"new"`))
		return errors.New("the database failed while the player chose again")
	})
	s.Setting(Owner{}, "theme", json.RawMessage(`"old"`))
	if first, second := s.flush(), s.flush(); first == nil || second != nil {
		t.Fatal(first, second)
	}
	if got := storedSetting(t, s, "theme"); got != `"new"` {
		t.Errorf("stored %s", got)
	}
}

func TestAHeldKeyMakesNoBacklog(t *testing.T) {
	s := newSaver(t, func() error { return nil })
	for range 1000 {
		s.Setting(Owner{}, "ghost", json.RawMessage(`true`))
		s.Setting(Owner{}, "ghost", json.RawMessage(`false`))
	}
	waiting := len(s.queue)
	err := s.flush()
	if got := storedSetting(t, s, "ghost"); waiting != 1 || err != nil || got != `false` {
		t.Errorf("%d waited, with %v, and stored %s", waiting, err, got)
	}
}

func TestAMatchThatIsStoredTwiceCountsOnce(t *testing.T) {
	s := newSaver(t, nil)
	s.Identify = func(_ context.Context, actor identity.Actor) (db.Identity, error) {
		return db.Identity{Key: actor.Key, Names: []string{strings.TrimPrefix(string(actor.Key), "SHA256:")}}, nil
	}
	var receipt *Receipt
	rooms := versus.Rooms{Seeds: rand.NewPCG(1, 2).Uint64}
	rooms.OnStart = func(seats versus.Seats) func(versus.Result) versus.SavedAs {
		seating := s.Seat(seats)
		return func(result versus.Result) versus.SavedAs {
			receipt = s.Match(seating, result)
			return nil
		}
	}
	name := func() string { return "someone" }
	winner, _ := rooms.Join(versus.Request{}, versus.Entrant{Name: name, Actor: identity.Actor{Key: ann.Key}})
	leaver, _ := rooms.Join(versus.Request{}, versus.Entrant{Name: name, Actor: identity.Actor{Key: "SHA256:bob"}})
	winner.Ready()
	leaver.Ready()
	leaver.Close()
	s.enqueue(newReceipt(Owner{}, receipt.entry.Work)) // as after a commit whose answer was lost
	if err := s.flush(); err != nil {
		t.Fatal(err)
	}
	if matches, err := s.DB.Matches(t.Context(), db.MatchFilter{}); err != nil || len(matches) != 1 {
		t.Errorf("got %v and %+v", err, matches)
	}
}
