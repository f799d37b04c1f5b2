//go:build unix

package db

import "golang.org/x/sys/unix"

// access asks whether this process may read and write a path, without opening it.
func access(path string) error {
	return unix.Faccessat(unix.AT_FDCWD, path, unix.R_OK|unix.W_OK, unix.AT_EACCESS)
}
