//go:build unix

package db

import (
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// access asks whether this process may read and write a path, without opening it.
func access(path string) error {
	return unix.Faccessat(unix.AT_FDCWD, path, unix.R_OK|unix.W_OK, unix.AT_EACCESS)
}

// giveToFoldersOwner keeps a command that is run as root from leaving a file that the arcade's own user cannot open.
func giveToFoldersOwner(path string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	var folder unix.Stat_t
	if err := unix.Stat(filepath.Dir(path), &folder); err != nil {
		return err
	}
	return os.Lchown(path, int(folder.Uid), int(folder.Gid))
}
