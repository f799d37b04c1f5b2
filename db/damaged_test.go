package db

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

const testPage = 4096

// files is a database's files, by what follows its name.
type files map[string][]byte

func filesAt(path string) files {
	found := files{}
	for _, entry := range must(os.ReadDir(filepath.Dir(path))) {
		suffix := entry.Name()[min(len(entry.Name()), len(filepath.Base(path))):]
		found[suffix] = must(os.ReadFile(filepath.Join(filepath.Dir(path), entry.Name())))
	}
	delete(found, "-shm") // it holds no data
	return found
}

func (f files) place(t *testing.T) Options {
	options := sqliteOptions(t)
	for suffix, content := range f {
		ok(t, os.WriteFile(options.Path+suffix, content, 0o600))
	}
	return options
}

func withByte(content []byte, at int, b byte) []byte {
	return slices.Concat(content[:at], []byte{b}, content[at+1:])
}

// crashAndStop returns an arcade as a crash leaves it, with its last changes only in the WAL, and as a clean stop does.
func crashAndStop(t *testing.T, last func(*DB)) (crashed, stopped files) {
	options := sqliteOptions(t)
	d := open(t, options)
	save(t, d, "ann", 1)
	must(d.writer.Exec(`PRAGMA wal_checkpoint(TRUNCATE)`))
	last(d)
	crashed = filesAt(options.Path)
	ok(t, d.Close())
	return crashed, filesAt(options.Path)
}

func TestBadFilesAreRefusedAndLeftAlone(t *testing.T) {
	crashed, stopped := crashAndStop(t, func(d *DB) { must(d.StartProbe(t.Context())) })
	whole, log := stopped[""], crashed["-wal"]

	foreignPath := filepath.Join(t.TempDir(), "notes.db")
	foreign := must(sql.Open("sqlite", foreignPath))
	must(foreign.Exec(`CREATE TABLE notes (text)`))
	ok(t, foreign.Close())

	type example struct {
		files
		want string
		// Some faults are looked for only by a server.
		serverOnly bool
	}
	examples := map[string]example{
		"text":             {files: files{"": bytes.Repeat([]byte("not a database "), 100)}, want: "not a SQLite database"},
		"a newline":        {files: files{"": []byte("\n")}, want: "not a SQLite database"},
		"zeros and a WAL":  {files: files{"": make([]byte, len(whole)), "-wal": log}, want: "not a SQLite database"},
		"foreign":          {files: filesAt(foreignPath), want: "another program's tables"},
		"a schema format":  {files: files{"": withByte(whole, 47, 9)}, want: "damaged"},
		"empty, and a WAL": {files: files{"": {}, "-wal": log}, want: "is empty"},
		"only a WAL":       {files: files{"-wal": log}, want: "-wal", serverOnly: true},
	}
	size := len(whole)
	for _, lost := range []int{1, 100, 512, testPage, 3*testPage + 7, size - testPage, size - 200, size - 50} {
		examples[fmt.Sprint(lost, " bytes lost")] = example{files: files{"": whole[:size-lost]}, want: "cut short"}
	}
	for _, left := range []int{50, 200, testPage} {
		examples[fmt.Sprint(left, " bytes left, and a WAL")] = example{
			files: files{"": whole[:left], "-wal": log}, want: "cut short"}
	}
	for name, e := range examples {
		t.Run(name, func(t *testing.T) {
			for _, create := range []bool{true, e.serverOnly} {
				options := e.place(t)
				options.Create = create
				_, err := Open(t.Context(), options)
				wantError(t, err, e.want)
				wantError(t, err, options.Path)
				if !maps.EqualFunc(filesAt(options.Path), e.files, bytes.Equal) {
					t.Error("the files changed")
				}
			}
		})
	}
}

func TestCheckingTheFileFindsPagesThatWereLostBesideAWAL(t *testing.T) {
	crashed, _ := crashAndStop(t, func(d *DB) { must(d.StartProbe(t.Context())) })
	crashed[""] = crashed[""][:len(crashed[""])-3*testPage]
	d, err := Open(t.Context(), crashed.place(t))
	if err == nil {
		err = errors.Join(d.CheckFile(t.Context()), d.Close())
	}
	wantError(t, err, "cut short")
}

func TestPagesThatAreOnlyInTheWALAreNotMissing(t *testing.T) {
	crashed, stopped := crashAndStop(t, func(d *DB) {
		run := newRun("bob", 2, noon)
		run.Recording.Evidence = bytes.Repeat([]byte("1"), 10*testPage)
		must(d.SaveRuns(t.Context(), []NewRun{run}))
	})
	wantBoard(t, open(t, crashed.place(t)), "1 bob 2, 2 ann 1")
	// A checkpoint that the disk had no room for has written the new header, but not every new page.
	crashed[""] = stopped[""][:len(crashed[""])+testPage+100]
	wantBoard(t, open(t, crashed.place(t)), "1 bob 2, 2 ann 1")
}

func TestACommitThatWasCutOffIsRolledBack(t *testing.T) {
	_, stopped := crashAndStop(t, func(*DB) {})
	path := stopped.place(t).Path
	pool := sqlitePool(path, readWrite+"&_pragma=journal_mode(DELETE)&_pragma=synchronous(OFF)", 1)
	defer pool.Close()
	tx := must(pool.Begin())
	must(tx.Exec(`UPDATE runs SET evidence = zeroblob(100000)`))
	crashed := filesAt(path)
	ok(t, tx.Commit())
	crashed[""] = filesAt(path)[""][:len(stopped[""])+100]
	wantBoard(t, open(t, crashed.place(t)), "1 ann 1")
}

func TestDamageThatIsFoundLaterIsNamed(t *testing.T) {
	_, stopped := crashAndStop(t, func(*DB) {})
	var root int
	ok(t, open(t, stopped.place(t)).readers.QueryRow(`SELECT rootpage FROM sqlite_schema WHERE name = 'runs'`).Scan(&root))
	clear(stopped[""][(root-1)*testPage:][:testPage])
	options := stopped.place(t)
	options.Create = false
	d := open(t, options)
	_, listErr := d.Runs(t.Context(), RunFilter{})
	for _, err := range []error{listErr, d.Backup(t.Context(), filepath.Join(t.TempDir(), "copy"))} {
		wantError(t, err, options.Path)
		wantError(t, err, "restore a backup")
	}
}

func TestCheckingTheFileFindsAHoleInAnyPage(t *testing.T) {
	skipIfShort(t)
	_, stopped := crashAndStop(t, func(*DB) {})
	sound := open(t, stopped.place(t))
	ok(t, sound.CheckFile(t.Context()))
	// A free page holds nothing that could be lost.
	used := must(read(t.Context(), sound, func(t txn) ([]int, error) {
		return all(t, single[int], `SELECT pageno FROM dbstat`)
	}))
	for _, page := range used {
		start := (page - 1) * testPage
		holed := files{"": slices.Clone(stopped[""])}
		copy(holed[""][start:], bytes.Repeat([]byte{0xff}, testPage))
		options := holed.place(t)
		d, err := Open(t.Context(), options)
		if err == nil {
			err = errors.Join(d.CheckFile(t.Context()), d.Close())
		}
		wantError(t, err, "damaged")
		wantError(t, err, options.Path)
		if !maps.EqualFunc(filesAt(options.Path), holed, bytes.Equal) {
			t.Error("the files changed")
		}
	}
}

func TestWhatIsInTheDatabasesPlaceIsNamed(t *testing.T) {
	for _, suffix := range []string{"", "-wal", "-shm", "-journal"} {
		options := sqliteOptions(t)
		ok(t, os.Mkdir(options.Path+suffix, 0o700))
		_, err := Open(t.Context(), options)
		wantError(t, err, options.Path+suffix+" is a folder")
		if left := must(os.ReadDir(filepath.Dir(options.Path))); len(left) != 1 {
			t.Errorf("left %v", left)
		}
	}
	options := sqliteOptions(t)
	ok(t, os.Symlink("elsewhere", options.Path))
	_, err := Open(t.Context(), options)
	wantError(t, err, "a link to nothing")
}

func TestForgettingLeavesTheWriterItsPatience(t *testing.T) {
	d, err := Open(t.Context(), Options{Path: filepath.Join(t.TempDir(), "arcade.db"), Create: true})
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	for range 2 { // the second time, the statements come from the cache
		var ms int64
		err := errors.Join(d.Forget(t.Context(), 1, time.Now()), d.writer.QueryRow(`PRAGMA busy_timeout`).Scan(&ms))
		if err != nil || ms != 2000 {
			t.Errorf("it waits %d ms: %v", ms, err)
		}
	}
}
