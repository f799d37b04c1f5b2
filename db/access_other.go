//go:build !unix

package db

import (
	"io/fs"
	"os"
)

// access checks only the read-only attribute, which means nothing on a folder.
func access(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.IsDir() && info.Mode()&0o200 == 0 {
		return fs.ErrPermission
	}
	return nil
}

// giveToFoldersOwner has nothing to do where a file inherits its folder's rights.
func giveToFoldersOwner(string) error { return nil }
