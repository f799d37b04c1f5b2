package db

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"
)

const firstFormatWithJournal = 10

// Restoration is a backup that has been checked and copied, and is ready to take a SQLite database's place.
type Restoration struct {
	// Written is the time on the backup's file. LatestRun is zero if the backup has no runs.
	Written, LatestRun time.Time
	Players, Runs      int
	// PredatesJournal is true of a backup from a version that kept no journal.
	PredatesJournal bool

	target  sqliteFile
	journal *Journal
	// partial is the path of the checked copy, in the target's folder.
	partial string
}

// PrepareRestoration checks and copies a backup. It changes neither the backup nor the database at path. The caller
// must call [Restoration.Discard].
func PrepareRestoration(ctx context.Context, backup, path string) (*Restoration, error) {
	r := &Restoration{target: sqliteFile(path)}
	// A database that is a link stays where the link points.
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		r.target = sqliteFile(linked)
	}
	if err := r.copy(ctx, backup); err != nil {
		return nil, cannotRestore(backup, err)
	}
	if err := r.examine(ctx, filepath.Dir(path)); err != nil {
		r.Discard()
		return nil, cannotRestore(backup, err)
	}
	return r, nil
}

func cannotRestore(backup string, err error) error {
	switch {
	case isDamage(err):
		err = errors.New("it is damaged, cut short or not a SQLite database: try an earlier backup")
	case errors.Is(err, errNoArcade):
		err = errors.New("it holds no arcade")
	}
	return fmt.Errorf("cannot restore %s, and nothing was changed: %w", backup, err)
}

func (r *Restoration) copy(ctx context.Context, backup string) error {
	info, err := os.Stat(backup)
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("there is no such file")
	}
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New("it is a folder or a device: name one backup's file")
	}
	if present, err := os.Stat(string(r.target)); err == nil && os.SameFile(info, present) {
		return errors.New("it is the database itself")
	}
	r.Written = info.ModTime()
	source := sqliteFile(backup).openToInspect()
	defer source.Close()
	err = transact(ctx, source, &sqliteDialect.reads, func(t txn) error {
		if err := sqliteFile(backup).checkSize(t); err != nil {
			return err
		}
		return t.checkPages()
	})
	if err != nil {
		return err
	}
	r.partial, err = copyToTempFile(ctx, source, string(r.target))
	return err
}

// examine reads the copy's figures. It uses only columns that every format has, as the backup may be old.
func (r *Restoration) examine(ctx context.Context, folder string) error {
	pool := sqlitePool(r.partial, readOnly, 1)
	defer pool.Close()
	return transact(ctx, pool, &sqliteDialect.reads, func(t txn) error {
		format, err := sqliteDialect.checkFormat(t)
		if err != nil {
			return err
		}
		r.PredatesJournal = format < firstFormatWithJournal
		var secret []byte
		err = scanRow(t.tx.QueryRowContext(ctx, `SELECT secret, (SELECT COUNT(name) FROM players),
			(SELECT COUNT(*) FROM runs), COALESCE((SELECT at FROM runs ORDER BY id DESC LIMIT 1), 0) FROM arcade`),
			[]any{&secret, &r.Players, &r.Runs, instant{&r.LatestRun}})
		r.journal = newJournal(folder, secret, slog.New(slog.DiscardHandler))
		return err
	})
}

// HasJournal reports whether the data folder has a sound journal of the backup's arcade.
func (r *Restoration) HasJournal() bool {
	if !r.journal.exists() {
		return false
	}
	known, err := r.journal.watermark()
	return err == nil && known != watermark{}
}

// Apply puts the backup in place. If a database was there, it returns the new folder that it has moved that to.
func (r *Restoration) Apply(now time.Time) (aside string, err error) {
	aside, err = os.MkdirTemp(filepath.Dir(string(r.target)), "before-restore-"+fileTime(now)+"-")
	if err != nil {
		return "", err
	}
	// If the owner cannot be changed, the server's error later names the file that it cannot open.
	_ = giveToFoldersOwner(aside)
	_ = giveToFoldersOwner(r.partial)
	moved, err := r.target.moveTo(filepath.Join(aside, filepath.Base(string(r.target))))
	if !moved {
		_ = os.Remove(aside) // it is empty
		aside = ""
	}
	if err != nil {
		return aside, err
	}
	return aside, os.Rename(r.partial, string(r.target))
}

// Discard removes the copy, unless it was applied.
func (r *Restoration) Discard() {
	_ = os.Remove(r.partial)
	if r.journal != nil {
		r.journal.close()
	}
}
