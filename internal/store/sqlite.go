package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// DatabaseFile is the name of the database in a data folder.
const DatabaseFile = "baize.db"

const (
	lockFile = "baize.lock"
	// connections is one for the writer and a few for readers, whom a write-ahead log never blocks.
	connections = 4

	busyTimeout  = "busy_timeout(5000)"
	secureDelete = "secure_delete(1)"
)

func (s *Store) openFolder(ctx context.Context) (err error) {
	dir := s.options.Dir
	s.own, err = lockFolder(dir)
	if err != nil {
		return err
	}
	if err := refuseNewer(peekFormat(ctx, filepath.Join(dir, DatabaseFile))); err != nil {
		return errors.Join(fmt.Errorf("opening the database in %s: %w", dir, err), s.own.Close())
	}
	removeScratch(dir)
	s.disk = newDisk(s.options)
	if s.disk.free() < s.disk.logBytes() {
		s.disk.resizeReserve(0)
	}
	s.db, err = openSQLite(dir, s.disk.logBytes())
	if err != nil {
		return errors.Join(err, s.own.Close())
	}
	var used int64
	err = migrate(ctx, s.db, goose.DialectSQLite3)
	if err == nil {
		used, err = usedBytes(ctx, s.db)
	}
	if err != nil {
		err = fmt.Errorf("opening the database in %s: %w", dir, explain(err))
		return errors.Join(err, s.db.Close(), s.own.Close())
	}
	s.disk.used.Store(used)
	s.disk.reclaim(s.db)
	s.renewals, s.now, s.writes = s.db, `CAST(unixepoch('subsec') * 1000 AS BIGINT)`, make(chan *write)
	s.writer.Go(s.writeGroups)
	erasing, stop := context.WithCancel(context.WithoutCancel(ctx))
	s.erasures, s.stopEraser = make(chan chan struct{}, 1), stop
	s.writer.Go(func() { s.runEraser(erasing) })
	s.finishDeletions(ctx)
	s.awaitEraser()
	return nil
}

// connectToPeek changes no byte. An ordinary connection would set the database's journal mode, and
// move its write-ahead log into it.
func connectToPeek(file string) (*sql.DB, error) {
	settings := url.Values{"mode": {"ro"}, "_pragma": {busyTimeout, "temp_store(MEMORY)"}}
	if !exists(file + "-wal") {
		settings.Set("immutable", "1") // or SQLite would create the log
	} else if exists(file + "-shm") {
		settings.Set("readonly_shm", "1")
	}
	return connect(file, settings)
}

// peekFormat reads a database's format. After a fault it returns 0, and leaves it to the ordinary
// connection to repair the database or to report the fault.
func peekFormat(ctx context.Context, file string) (format int64) {
	db, err := connectToPeek(file)
	if err != nil {
		return 0
	}
	defer db.Close()
	_ = db.QueryRowContext(ctx, `SELECT max(version_id) FROM `+goose.DefaultTablename).Scan(&format)
	return format
}

func exists(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}

// lockFolder takes a lock that the system drops when the process dies.
func lockFolder(dir string) (io.Closer, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("creating the data folder: %w", err)
	}
	lock := flock.New(filepath.Join(dir, lockFile))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("the data folder %s is not writable: %w", dir, err)
	}
	if !locked {
		return nil, fmt.Errorf("another Baize server is using the data folder %s: stop it, or choose another folder", dir)
	}
	return lock, nil
}

func openSQLite(dir string, logBytes int64) (*sql.DB, error) {
	// The database holds every secret of every table, and SQLite would let all users read it.
	name := filepath.Join(dir, DatabaseFile)
	if _, err := os.Stat(name); errors.Is(err, os.ErrNotExist) {
		if err := os.WriteFile(name, nil, 0o600); err != nil {
			return nil, err
		}
	}
	for _, file := range []string{name, name + "-wal", name + "-shm"} {
		keepPrivate(file) // it may have been copied here
	}
	return connect(name, url.Values{"_txlock": {"immediate"}, "_pragma": {
		busyTimeout, secureDelete, "journal_mode(WAL)", "synchronous(FULL)", "fullfsync(1)", "foreign_keys(1)",
		"journal_size_limit(16777216)", fmt.Sprintf("wal_autocheckpoint(%d)", max(logBytes/pageBytes, 1)),
		"temp_store(MEMORY)", // the container has no temporary folder
	}})
}

// keepPrivate does what it can: some file systems have no modes, and a file may be another user's.
func keepPrivate(file string) {
	if info, err := os.Stat(file); err == nil && info.Mode().Perm()&0o007 != 0 {
		_ = os.Chmod(file, info.Mode().Perm()&0o700)
	}
}

func connect(file string, settings url.Values) (*sql.DB, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/"), RawQuery: settings.Encode()}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

// explain turns SQLite's two ways of running out of space into ErrDiskFull.
func explain(err error) error {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		if code := cause.Code(); code == codes.SQLITE_FULL || code == codes.SQLITE_IOERR_SHMSIZE {
			return ErrDiskFull
		}
	}
	return err
}
