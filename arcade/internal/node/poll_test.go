package node

import (
	"database/sql"
	"errors"
	"log/slog"
	"path/filepath"
	"testing"

	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/db"
)

func TestAServerDoesNotStartIfANewerOneHasJustUpgradedItsDatabase(t *testing.T) {
	ok := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	folder := t.TempDir()
	path := filepath.Join(folder, "arcade.db")
	database, err := db.Open(t.Context(), db.Options{Path: path, Create: true})
	ok(err)
	defer database.Close()
	journal, err := database.OpenJournal(t.Context(), folder)
	ok(err)

	newer, err := sql.Open("sqlite", path)
	ok(err)
	defer newer.Close()
	_, err = newer.ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, TRUE)`)
	ok(err)

	n := New(Options{DB: database, Journal: journal, Log: slog.New(slog.DiscardHandler), Metrics: metrics.New()})
	if err := n.Start(t.Context()); !errors.Is(err, db.ErrNewerFormat) {
		t.Errorf("Start returned %v", err)
	}
}
