package db

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"
)

// journalFormat is the file's user_version. Package journal encodes the work that the file holds.
const journalFormat = 1

// With synchronous(NORMAL), a commit survives a crash of the program, but only a checkpoint survives a power cut.
var forJournal = readWrite + "&_txlock=immediate&_pragma=synchronous(NORMAL)&_pragma=secure_delete(1)"

// Journal is a node's own small SQLite file. It holds unsaved work, unsent webhook events, and the database's watermark
// and retractions. The file is opened on demand, so a call can succeed after others have failed. It is safe for
// concurrent use.
type Journal struct {
	file sqliteFile
	// arcade is the [arcadeID]. It is in the file's name and contents, so another arcade's journal is never applied.
	arcade string
	log    *slog.Logger
	// ownsFolder is true in the one process that has the folder's lock. Only that process may set the file aside.
	ownsFolder bool

	// lock guards the fields below. Unlike a mutex, a channel lets a test's fake clock run while SQLite is blocked.
	lock    chan struct{}
	pool    *sql.DB
	opened  fs.FileInfo
	failing bool
	closed  bool
}

// arcadeID tells arcades apart, and gives nothing of their secrets away.
func arcadeID(secret []byte) string {
	sum := sha256.Sum256(secret)
	return hex.EncodeToString(sum[:4])
}

func newJournal(folder string, secret []byte, log *slog.Logger) *Journal {
	arcade := arcadeID(secret)
	file := sqliteFile(filepath.Join(folder, "journal-"+arcade+".db"))
	return &Journal{file: file, arcade: arcade, log: log, lock: make(chan struct{}, 1)}
}

func (j *Journal) exists() bool {
	_, err := os.Lstat(string(j.file))
	return err == nil
}

// OpenJournal is for the process that holds the folder's lock. It returns the journal, and repairs the database if that
// has gone back in time.
func (d *DB) OpenJournal(ctx context.Context, folder string) (*Journal, error) {
	d.journal = newJournal(folder, d.secret, d.log)
	d.journal.ownsFolder = true
	files, _ := fs.Glob(os.DirFS(folder), "journal-*.db") // fails only on a malformed pattern
	for _, name := range files {
		if path := filepath.Join(folder, name); path != string(d.journal.file) {
			d.log.Warn("a journal is another arcade's, so it is set aside and not applied. Check --data and --db, "+
				"and delete it if that arcade is gone for good", "file", path)
		}
	}
	return d.journal, d.SyncJournal(ctx)
}

// ShareJournal is OpenJournal for a local command. With PostgreSQL it creates no journal, as the folder may not belong
// to a node.
func (d *DB) ShareJournal(ctx context.Context, folder string) error {
	journal := newJournal(folder, d.secret, d.log)
	exists := journal.exists()
	if exists || d.dialect == sqliteDialect {
		d.journal = journal
	}
	if !exists {
		return nil
	}
	return d.SyncJournal(ctx)
}

// HasJournal reports whether a journal has been opened or shared.
func (d *DB) HasJournal() bool { return d.journal != nil }

// read runs work in a transaction that changes nothing.
func (j *Journal) read(work func(txn) error) error {
	return j.use(func() error { return transact(context.Background(), j.pool, &sqliteDialect.reads, work) })
}

// write runs work in a transaction that a power cut may undo.
func (j *Journal) write(work func(txn) error) error {
	return j.use(func() error { return j.logRecovery(j.commit(work)) })
}

// writeThrough is write with a checkpoint, which puts the change on the disk and leaves no copy of what it deleted.
func (j *Journal) writeThrough(work func(txn) error) error {
	return j.use(func() error {
		if err := j.commit(work); err != nil {
			return err
		}
		_, err := j.pool.ExecContext(context.Background(), `PRAGMA wal_checkpoint(TRUNCATE)`)
		return j.logRecovery(err)
	})
}

func (j *Journal) commit(work func(txn) error) error {
	return transact(context.Background(), j.pool, &sqliteDialect.writes, work)
}

// logRecovery passes on a write's error, and logs the first success after a failure. A read proves no recovery, as
// reads work even on a full disk.
func (j *Journal) logRecovery(err error) error {
	if err == nil && j.failing {
		j.failing = false
		j.log.Info("the journal works again")
	}
	return err
}

// use calls an operation with the file open and locked. A server sets a damaged file aside, and starts a new one.
func (j *Journal) use(operation func() error) error {
	j.lock <- struct{}{}
	defer func() { <-j.lock }()
	if j.closed {
		return fmt.Errorf("%w: %w", errJournal, fs.ErrClosed)
	}
	try := func() error {
		if err := j.open(); err != nil {
			return err
		}
		return operation()
	}
	err := try()
	if j.ownsFolder && (isDamage(err) || errors.Is(err, errNotOurJournal)) {
		err = j.setAside(err)
		if err == nil {
			err = try()
		}
	}
	if err == nil {
		return nil
	}
	if isDamage(err) {
		err = errJournalDamaged
	}
	if !j.failing {
		j.failing = true
		j.log.Error("the journal cannot be used. Until it can, a crash loses runs in progress and work that waits, "+
			"a restore undoes new retractions, and the webhook waits", "file", j.file, "error", err)
	}
	return fmt.Errorf("%w %s: %w", errJournal, j.file, err)
}

var (
	errJournal        = errors.New("cannot use the journal")
	errJournalDamaged = errors.New("it is damaged")
	errNotOurJournal  = errors.New("it is another arcade's, or from a newer version")
)

// open opens the file, and creates it if need be. It does nothing if the open file is still the one at the path.
func (j *Journal) open() error {
	info, err := os.Stat(string(j.file))
	if j.pool != nil && err == nil && os.SameFile(info, j.opened) {
		return nil
	}
	j.closeFile()
	if errors.Is(err, fs.ErrNotExist) {
		info, err = j.create()
	}
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || info.Size() == 0 {
		return errDamaged
	}
	if err := j.file.checkAccess(); err != nil {
		return err
	}
	j.pool = sqlitePool(string(j.file), forJournal, 1)
	j.opened = info
	if err := j.commit(j.prepare); err != nil {
		j.closeFile()
		return err
	}
	return nil
}

func (j *Journal) create() (fs.FileInfo, error) {
	if err := j.file.create(context.Background()); err != nil {
		return nil, err
	}
	// Some file systems do not let even root change an owner. The journal still works for this process.
	_ = giveToFoldersOwner(string(j.file))
	if j.ownsFolder {
		j.log.Info("there was no journal, so a new one was begun", "file", j.file)
	}
	return os.Stat(string(j.file))
}

const journalSchema = `
	CREATE TABLE journal (arcade TEXT NOT NULL, revision INTEGER NOT NULL DEFAULT 0,
		retractions INTEGER NOT NULL DEFAULT 0, last_ids TEXT NOT NULL DEFAULT '[]');
	CREATE TABLE retractions (at INTEGER, kind TEXT, player_id INTEGER, run_id INTEGER, key_digest TEXT,
		PRIMARY KEY (at, kind, player_id, run_id, key_digest)) WITHOUT ROWID;
	CREATE TABLE work (id INTEGER PRIMARY KEY, body BLOB NOT NULL);
	CREATE TABLE events (id INTEGER PRIMARY KEY AUTOINCREMENT, at INTEGER NOT NULL, runs TEXT NOT NULL,
		body BLOB NOT NULL);`

// prepare creates the tables of a new file, or checks that an existing file is sound and this arcade's.
func (j *Journal) prepare(t txn) error {
	if err := t.checkPages(); err != nil {
		return err
	}
	tables, err := all(t, single[string], sqliteDialect.listTables)
	if err != nil {
		return err
	}
	if len(tables) == 0 {
		if err := t.exec(journalSchema + fmt.Sprint(`PRAGMA user_version = `, journalFormat)); err != nil {
			return err
		}
		return t.exec(`INSERT INTO journal (arcade) VALUES ($1)`, j.arcade)
	}
	format, err := one(t, single[int], `PRAGMA user_version`)
	if err != nil {
		return err
	}
	if format != journalFormat {
		return errNotOurJournal
	}
	_, err = one(t, single[string], `SELECT arcade FROM journal WHERE arcade = $1`, j.arcade)
	if errors.Is(err, ErrNotFound) {
		return errNotOurJournal
	}
	return err
}

func (j *Journal) setAside(why error) error {
	j.closeFile()
	aside := fmt.Sprintf("%s.set-aside-%s", j.file, fileTime(time.Now()))
	if _, err := j.file.moveTo(aside); err != nil {
		return err
	}
	if isDamage(why) {
		why = errJournalDamaged
	}
	j.log.Error("the journal was set aside, and a new one begun. Lost with it are any runs that a crash had cut, "+
		"work and webhook events that waited, and its check that the database has not gone back in time",
		"why", why, "file", aside)
	return nil
}

func (j *Journal) closeFile() {
	if j.pool != nil {
		_ = j.pool.Close() // every change has been committed
		j.pool = nil
	}
}

func (j *Journal) close() {
	j.lock <- struct{}{}
	defer func() { <-j.lock }()
	j.closeFile()
	j.closed = true
}
