package db

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"slices"

	sqlitecodes "modernc.org/sqlite/lib"
)

// The layouts in this file are those of https://sqlite.org/fileformat.html.
const (
	smallestPage                   = 512
	walHeaderSize, frameHeaderSize = 32, 24
	// The page at lockOffset is never written.
	lockOffset = 1 << 30
)

// checkLength refuses a file that lacks any part of a page that its header
// counts, unless the WAL has that page. SQLite would read zeros in its place.
func (f sqliteFile) checkLength(ctx context.Context) error {
	if size := f.size(""); size == 0 {
		return nil
	} else if size < smallestPage {
		return fmt.Errorf("it is cut short, damaged or not a SQLite database: %w", errWayOut)
	}
	// Another program may be writing. In this order, a page that is on its way from the WAL to the file
	// is seen in one of them.
	header, err := f.header(ctx)
	const writeVersion = 18
	switch {
	case f.size("-journal") > 0: // the header may be from a commit that SQLite is about to undo
		return nil
	case sqliteCode(err) == sqlitecodes.SQLITE_ERROR: // the query is sound, so the header is not
		return errDamaged
	case err != nil:
		return err
	case header[writeVersion] > 2:
		return errDamaged
	}
	// A page of 65,536 bytes is written as 1.
	pageSize, pages := int64(header[16])<<8|int64(header[17])<<16, int64(binary.BigEndian.Uint32(header[28:]))
	if f.size("") >= pages*pageSize { // the WAL can be long, and has nothing to make up for
		return nil
	}
	logged, size := f.pagesInWAL(pageSize), f.size("")
	for page := size/pageSize + 1; page <= pages; page++ {
		if !logged[page] && page != lockOffset/pageSize+1 {
			return fmt.Errorf("it is cut short, at %d of %d bytes: %w", size, pages*pageSize, errWayOut)
		}
	}
	return nil
}

// header asks SQLite for the first page as it is in the file, whatever follows it. Opening
// the file ourselves would drop the locks that the process has on it, as it closed.
func (f sqliteFile) header(ctx context.Context) (page []byte, err error) {
	pool := sqlitePool(string(f), "mode=ro&immutable=1&_pragma=writable_schema(1)")
	defer pool.Close()
	err = pool.QueryRowContext(ctx, `SELECT data FROM sqlite_dbpage WHERE pgno = 1`).Scan(&page)
	return page, err
}

// checkWAL refuses a WAL whose header fails its checksum. SQLite would drop it, with the changes that it holds.
func (f sqliteFile) checkWAL() error {
	wal, err := os.Open(string(f) + "-wal")
	if err != nil {
		return nil // checkAccess has seen that it is only missing
	}
	defer wal.Close()
	header := make([]byte, walHeaderSize+frameHeaderSize)
	if _, err := io.ReadFull(wal, header); err != nil {
		return nil // it holds no change
	}
	const magic = 0x377f0682 // its last bit says in which order the checksum reads bytes
	order := []binary.ByteOrder{binary.LittleEndian, binary.BigEndian}[header[3]&1]
	var first, second uint32
	for words := range slices.Chunk(header[:24], 8) {
		first += order.Uint32(words) + second
		second += order.Uint32(words[4:]) + first
	}
	if stored := binary.BigEndian; stored.Uint32(header)&^1 != magic ||
		stored.Uint64(header[24:]) != uint64(first)<<32|uint64(second) {
		return fmt.Errorf("%s-wal is damaged: restore a backup, or move it away and lose the latest changes", f)
	}
	return nil
}

func (f sqliteFile) pagesInWAL(pageSize int64) map[int64]bool {
	pages := map[int64]bool{}
	wal, err := os.Open(string(f) + "-wal")
	if err != nil {
		return pages
	}
	defer wal.Close()
	header, frame := make([]byte, walHeaderSize), make([]byte, frameHeaderSize+pageSize)
	for _, err := io.ReadFull(wal, header); err == nil; {
		// Frames with another salt are left over from before the last checkpoint.
		if _, err = io.ReadFull(wal, frame); err == nil && bytes.Equal(frame[8:16], header[16:24]) {
			pages[int64(binary.BigEndian.Uint32(frame))] = true
		}
	}
	return pages
}

// gapOf returns what the format calls a b-tree page's unallocated region, between
// its cell pointers and its cells. It is empty if the page makes no sense.
func gapOf(page []byte) []byte {
	const interiorIndex, interiorTable, leafIndex, leafTable = 2, 5, 10, 13
	var headerSize int
	switch page[0] {
	case interiorIndex, interiorTable:
		headerSize = 12
	case leafIndex, leafTable:
		headerSize = 8
	default:
		return nil
	}
	// On an empty page of 65,536 bytes, the end is written as 0.
	end := cmp.Or(int(binary.BigEndian.Uint16(page[5:])), 1<<16)
	start := headerSize + 2*int(binary.BigEndian.Uint16(page[3:]))
	if start > end || end > len(page) {
		return nil
	}
	return page[start:end]
}
