// Package store keeps rooms and their named saves in a database. A room is a set of opaque records,
// a journal of opaque entries and a history of opaque chapters.
//
// SQL keeps to what SQLite and PostgreSQL share, but where it opens one, handles a full disk, erases
// what was deleted, makes a backup, or looks for a node's session.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"sync"

	"github.com/pressly/goose/v3"
)

// The errors that callers tell apart, with errors.Is.
var (
	ErrNotFound = errors.New("not found")
	// ErrFull is wrapped by an error that names the cap or the share.
	ErrFull     = errors.New("the server is full")
	ErrDiskFull = errors.New("the server's disk is full")
	ErrClosed   = errors.New("the store is closed")
	// ErrLeaseLost refuses a write whose lease has ended, and a lease that another node has.
	ErrLeaseLost = errors.New("another node may have the room")
	// ErrUnreachable is the one failure after which a write may have been made all the same.
	ErrUnreachable = errors.New("the database did not answer")
)

//go:embed migrations/*.sql
var migrations embed.FS

// Options say where a store is and how much it may hold. A cap of 0 is none.
type Options struct {
	// Database is a PostgreSQL URL. Without one, the store is a SQLite file in Dir.
	Dir, Database string
	MaxRooms      int
	// MaxBytes counts records, journals, histories, saves and assets, not the database's own overhead.
	MaxBytes int64
	// RoomBytes is a room's share, with the assets that it uses. UploaderBytes is the share of the
	// rooms that an uploader has made, and of the assets that they were the first to store.
	RoomBytes, UploaderBytes int64

	measure func(dir string) (free, total int64, err error) // tests stand in for the disk
}

// Store is safe for concurrent use.
type Store struct {
	options Options
	db      *sql.DB
	// renewals is a pool that no other work can fill, where the database is shared. Its one session
	// shows that the node is there.
	renewals *sql.DB
	// own is closed after db: the folder's lock, or renewals.
	own io.Closer
	// now is the database's clock in Unix milliseconds, as SQL.
	now string

	// disk is nil where the database is shared.
	disk *disk

	writes  chan *write
	closing chan struct{}
	writer  sync.WaitGroup
	once    sync.Once

	// erasures has the one pass that the eraser has yet to begin, which is nextErasure.
	erasures    chan chan struct{}
	stopEraser  context.CancelFunc
	erasing     sync.Mutex
	nextErasure chan struct{}
}

// Open creates or upgrades the database. Stores may share PostgreSQL, but not a folder.
func Open(ctx context.Context, options Options) (*Store, error) {
	s := &Store{options: options, closing: make(chan struct{})}
	open := s.openFolder
	if options.Database != "" {
		open = s.openPostgres
	}
	if err := open(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

// Close waits for the writes that have begun, and frees the folder.
func (s *Store) Close() (err error) {
	s.once.Do(func() {
		if s.disk != nil {
			s.stopEraser()
		}
		close(s.closing)
		s.writer.Wait()
		err = errors.Join(s.db.Close(), s.own.Close())
	})
	return err
}

// Check is ErrDiskFull while a data folder has no space for writes. It does not ask a shared database.
func (s *Store) Check(ctx context.Context) error {
	if s.disk == nil || (!s.disk.isFull() && !s.disk.isReserveDue()) {
		return nil
	}
	// The writer may find space, and takes the reserve back.
	return s.write(ctx, func(*sql.Tx) error { return nil })
}

func migrate(ctx context.Context, db *sql.DB, dialect goose.Dialect) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	found, err := provider.GetDBVersion(ctx)
	if err != nil {
		return err
	}
	if err := refuseNewer(found); err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

// refuseNewer is given a database's format, which is the number of migrations that it has had.
func refuseNewer(format int64) error {
	known, err := migrations.ReadDir("migrations")
	if err == nil && format > int64(len(known)) {
		return fmt.Errorf("a newer Baize wrote it (format %d; this one reads up to %d): upgrade Baize, or restore a backup", format, len(known))
	}
	return err
}

// querier is a database or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// collect runs a query and scans each row into a value, through the fields that it names.
func collect[T any](ctx context.Context, db querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var value T
		if err := rows.Scan(fields(&value)...); err != nil {
			return nil, err
		}
		all = append(all, value)
	}
	return all, rows.Err()
}

func orNotFound(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNotFound
	}
	return err
}

// blob keeps an empty value from being stored as NULL.
func blob(data []byte) []byte {
	if data == nil {
		return []byte{}
	}
	return data
}

// placeholders returns "$first, ..." for count arguments.
func placeholders(first, count int) string {
	marks := make([]string, count)
	for i := range marks {
		marks[i] = "$" + strconv.Itoa(first+i)
	}
	return strings.Join(marks, ", ")
}

// valueRows returns "($1, $2), ($3, $4)" for count arguments in rows of a width.
func valueRows(count, width int) string {
	rows := make([]string, count/width)
	for i := range rows {
		rows[i] = "(" + placeholders(1+i*width, width) + ")"
	}
	return strings.Join(rows, ", ")
}
