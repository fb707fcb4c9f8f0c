package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"io"
	"math"
	"os"
	"path/filepath"
	"sync/atomic"
)

const (
	reserveFile = "baize.reserve"
	// maxReserve is the size of the reserve, but on a small disk, which gives a quarter of itself.
	maxReserve = 32 << 20
	// maxForPlay is the space that uploads leave beside the reserve, or an eighth of a small disk.
	maxForPlay = 128 << 20
	// maxMargin is the space below which a disk counts as full. Without one, small writes would
	// succeed between larger ones that fail, and a room would not know whether it can be written.
	maxMargin = 256 << 10
	// pageBytes is SQLite's default, which Baize has never changed.
	pageBytes = 4 << 10
)

// disk keeps a SQLite store able to start and to delete when the disk is full. Both need space,
// which a file of filler holds against other programs, and which ordinary writes must leave alone.
//
// Deleting frees pages inside the database and nothing on the disk. Writes can use those pages
// only through the write-ahead log, so the log may then borrow from the reserve.
type disk struct {
	// Fixed.
	dir     string
	measure func(dir string) (free, total int64, err error)
	// reserve is the whole size of the reserve, and forPlay what uploads leave beside it, in bytes.
	reserve, forPlay int64

	// used is the bytes in the database's pages that are not free. Only the writer sets it.
	used atomic.Int64
}

func newDisk(options Options) *disk {
	d := &disk{dir: options.Dir, measure: options.measure, reserve: maxReserve, forPlay: maxForPlay}
	if d.measure == nil {
		d.measure = measureDisk
	}
	if _, total, err := d.measure(d.dir); err == nil && total > 0 {
		d.reserve, d.forPlay = min(maxReserve, total/4), min(maxForPlay, total/8)
	}
	return d
}

// logBytes is the size at which the write-ahead log is moved into the database, and what it may
// borrow. The reserve is larger, so that this move can always be made.
func (d *disk) logBytes() int64 { return d.reserve / 8 }

// free returns what the system has left. A disk that cannot be measured shows in a failed write.
func (d *disk) free() int64 {
	free, total, err := d.measure(d.dir)
	if err != nil || total == 0 {
		return math.MaxInt64 / 2
	}
	return free
}

func (d *disk) sizeOf(name string) int64 {
	info, err := os.Stat(filepath.Join(d.dir, name))
	if err != nil {
		return 0
	}
	return info.Size()
}

// left returns how many more bytes the database could take, beside a whole reserve, if it used so many.
func (d *disk) left(used int64) int64 {
	return d.free() + (d.sizeOf(DatabaseFile) - used) - (d.reserve - d.sizeOf(reserveFile))
}

func (d *disk) isFull() bool { return d.left(d.used.Load()) < min(maxMargin, d.reserve/16) }

// isReserveDue reports whether the reserve is short, though the disk has room for it again.
func (d *disk) isReserveDue() bool {
	missing := d.reserve - d.sizeOf(reserveFile)
	return missing > 0 && d.free() > missing+2*d.logBytes()
}

// usedBytes measures a database, or what a transaction would make of it.
func usedBytes(ctx context.Context, db interface {
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}) (int64, error) {
	var pages, unused int64
	if err := db.QueryRowContext(ctx, `PRAGMA page_count`).Scan(&pages); err != nil {
		return 0, err
	}
	err := db.QueryRowContext(ctx, `PRAGMA freelist_count`).Scan(&unused)
	return (pages - unused) * pageBytes, err
}

// reclaim empties the write-ahead log, and gives the reserve the size that it should now have.
func (d *disk) reclaim(db *sql.DB) {
	const emptyLog = `PRAGMA wal_checkpoint(TRUNCATE)`
	if d.sizeOf(DatabaseFile+"-wal") > 0 {
		if _, err := db.Exec(emptyLog); err != nil {
			// The log then frees at least as much as the database has grown by.
			d.resizeReserve(0)
			_, _ = db.Exec(emptyLog) // a fault shows in the next write
		}
	}
	size := d.reserve
	if !d.isFull() {
		spare := d.free() + d.sizeOf(reserveFile) - d.logBytes()
		size = min(d.reserve, max(spare, d.reserve/2))
	}
	d.resizeReserve(size)
}

// resizeReserve goes as far as the disk lets it. What is missing counts against the space left.
func (d *disk) resizeReserve(size int64) {
	now := d.sizeOf(reserveFile)
	if size == now {
		return
	}
	file, err := os.OpenFile(filepath.Join(d.dir, reserveFile), os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return
	}
	defer file.Close()
	if size < now {
		_ = file.Truncate(size)
		_ = file.Sync() // some file systems free the space only then
	} else if allocate(file, size) != nil {
		// Random bytes, since zeros take no space on a disk that compresses.
		now = d.sizeOf(reserveFile)
		_, _ = io.CopyN(io.NewOffsetWriter(file, now), rand.Reader, size-now)
	}
}
