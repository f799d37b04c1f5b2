//go:build unix

package arcade

import (
	"testing"

	"golang.org/x/sys/unix"
)

// A process that has forked and not yet started its program has a copy of every open file.
func TestAFolderIsFreeOnceLetGoOfThoughItsFileHasACopy(t *testing.T) {
	folder := t.TempDir()
	p := &program{storage: storage{folder: folder}}
	if err := p.lockDataFolder(); err != nil {
		t.Fatal(err)
	}
	copied, err := unix.Dup(int(p.folderLock.Fd()))
	if err != nil {
		t.Fatal(err)
	}
	defer unix.Close(copied)
	p.close()

	next := &program{storage: storage{folder: folder}}
	defer next.close()
	if err := next.lockDataFolder(); err != nil {
		t.Error(err)
	}
}
