package db

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"arcade.example/snake/engine"
)

func wantGone(t *testing.T, path string, texts ...string) {
	t.Helper()
	for suffix, content := range filesAt(path) {
		for _, text := range texts {
			if bytes.Contains(content, []byte(text)) {
				t.Errorf("%q is still in the file%s", text, suffix)
			}
		}
	}
}

func TestWhatIsErasedLeavesTheFiles(t *testing.T) {
	ctx, options := t.Context(), sqliteOptions(t)
	d := open(t, options)
	save(t, d, "marigold", 1)
	ok(t, d.RegisterNode(ctx, "one", noon))
	ok(t, d.Share(ctx, Sharing{Node: "one", Report: []byte("marigold is here")}))
	ok(t, d.Forget(ctx, idOf(t, d, "marigold"), noon))
	wantGone(t, options.Path, "marigold", "192.0.2.1")

	save(t, d, "noodle", 1)
	ok(t, d.Expire(ctx, noon.Add(addressLifetime)))
	wantGone(t, options.Path, "192.0.2.1")
}

// SQLite can leave a stray copy of a row in a page that the row has moved from.
func TestABackupHasNoStrayCopyOfForgottenPlayers(t *testing.T) {
	skipIfShort(t)
	ctx, options, random := t.Context(), sqliteOptions(t), rand.New(rand.NewPCG(1, 1))
	d := open(t, options)
	must(d.writer.Exec(`PRAGMA synchronous = OFF`))
	names, runs := make([]string, 600), []NewRun{}
	for i := range names {
		names[i] = fmt.Sprintf("n%08x", random.Uint32())
		runs = append(runs, newRun(names[i], 1, noon))
	}
	must(d.SaveRuns(ctx, runs))
	// In order of name, so that pages of the index empty and are joined.
	slices.Sort(names)
	for _, name := range names[:400] {
		ok(t, d.Forget(ctx, idOf(t, d, name), noon))
	}
	backup := sqliteOptions(t).Path
	ok(t, d.Backup(ctx, backup))
	wantGone(t, backup, names[:400]...)
	var verdict string
	ok(t, d.readers.QueryRow(`PRAGMA integrity_check`).Scan(&verdict))
	if left := must(d.Top(ctx, HomeBoard(engine.Classic, 0), 1, 0)).Players; verdict != "ok" || left != 200 {
		t.Errorf("the integrity check says %q, and %d players are left", verdict, left)
	}
}

func TestErasingIsFinishedAfterALongRead(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		options := sqliteOptions(t)
		d := open(t, options)
		save(t, d, "marigold", 1)
		backup := must(open(t, options).readers.Begin())
		must(backup.Exec(`SELECT * FROM players`))
		ok(t, d.Forget(t.Context(), idOf(t, d, "marigold"), noon))
		ok(t, backup.Rollback())
		time.Sleep(time.Minute)
		wantGone(t, options.Path, "marigold")
	})
}
