//go:build unix

package arcade

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// lockFolder takes a lock that lasts until unlockFolder, or the end of the process. It locks the folder itself, so it
// makes no file.
func lockFolder(path string) (*os.File, error) {
	folder, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	err = unix.Flock(int(folder.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	if err == nil {
		return folder, nil
	}
	_ = folder.Close()
	if errors.Is(err, unix.EWOULDBLOCK) {
		return nil, errFolderInUse
	}
	return nil, err
}

// unlockFolder unlocks before it closes. A child process that is just starting may share the descriptor, and would keep
// the lock alive.
func unlockFolder(folder *os.File) error {
	return errors.Join(unix.Flock(int(folder.Fd()), unix.LOCK_UN), folder.Close())
}
