package cli

import (
	"bytes"
	"context"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"arcade.example/snake/arcade/internal/identity"
	"arcade.example/snake/arcade/internal/keyfile"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/db"
)

// FuzzCommandLines runs any line as an admin, on a real database.
func FuzzCommandLines(f *testing.F) {
	for _, seed := range []string{
		"", "top --limit=3 --mode \x1b[2J", "admin ban fuzz --for", "admin ban fuzz --for=1d -x",
		"admin hide 1,,2 it's", "admin announce \u202e\x07hi \xff", "help \x1b", "name fuzz", "admin player \x00",
		"admin runs --before -9 --min-score 9999999999", "admin block ::/0 --for forever all", "replay 99999999999999999999",
		"-h __complete", "admin log", "admin rename id:1 abc \u00a0 x", "admin undo 2 x", "admin undo 3 x",
	} {
		f.Add(seed)
	}
	database, err := db.Open(f.Context(), db.Options{Path: filepath.Join(f.TempDir(), "arcade.db"), Create: true})
	if err != nil {
		f.Fatal(err)
	}
	defer database.Close()
	actor := identity.Actor{Key: "SHA256:fuzz"}
	f.Fuzz(func(t *testing.T, line string) {
		var out, complaints, log bytes.Buffer
		logger := slog.New(slog.NewTextHandler(&log, nil))
		n := node.New(node.Options{DB: database, Metrics: metrics.New(), Log: logger})
		n.SetAdmins(t.Context(), keyfile.List{{Fingerprint: string(actor.Key)}})
		status := Remote(t.Context(), &Env{Out: &out, Err: &complaints, Actor: actor, Explain: n.Explain,
			Node: func(context.Context) (*node.Node, error) { return n, nil }}, line, nil)
		if status != exitDone && complaints.Len() == 0 || log.Len() > 0 {
			t.Errorf("status %d, with %q, logging %q", status, &complaints, &log)
		}
		unprintable := func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }
		if text := out.String() + complaints.String(); strings.ContainsFunc(text, unprintable) {
			t.Errorf("printed %q", text)
		}
	})
}
