package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

// Condition is what can be learned of a store without changing it.
type Condition struct {
	// Rooms and Bytes are what counts towards the caps.
	Rooms int
	Bytes int64
	// Outdated says that opening it will migrate it.
	Outdated bool
}

// Inspect reads all of a folder's database, or the totals of a shared one. It is safe beside a server,
// and is ErrNotFound where no server has run yet.
func Inspect(ctx context.Context, options Options) (Condition, error) {
	if options.Database != "" {
		config, err := postgresConfig(options.Database)
		if err != nil {
			return Condition{}, err
		}
		db := stdlib.OpenDB(*config)
		defer db.Close()
		return inspect(ctx, db, `SELECT to_regclass('totals') IS NOT NULL`)
	}
	file := filepath.Join(options.Dir, DatabaseFile)
	if !exists(file) {
		return Condition{}, ErrNotFound
	}
	db, err := connectToPeek(file)
	if err != nil {
		return Condition{}, err
	}
	defer db.Close()
	var verdict string
	if err := db.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&verdict); err != nil {
		return Condition{}, fmt.Errorf("it cannot be read (%w): if it is damaged, restore a backup", err)
	} else if verdict != "ok" {
		return Condition{}, fmt.Errorf("it is damaged (%s): restore a backup", strings.Join(strings.Fields(verdict), " "))
	}
	return inspect(ctx, db, `SELECT count(*) > 0 FROM sqlite_schema WHERE name = 'totals'`)
}

func inspect(ctx context.Context, db *sql.DB, hasTables string) (c Condition, err error) {
	var found bool
	if err := db.QueryRowContext(ctx, hasTables).Scan(&found); err != nil {
		return c, err
	} else if !found {
		return c, ErrNotFound
	}
	var format int64
	if err := db.QueryRowContext(ctx, `SELECT max(version_id) FROM `+goose.DefaultTablename).Scan(&format); err != nil {
		return c, err
	}
	if err := refuseNewer(format); err != nil {
		return c, err
	}
	c.Outdated = refuseNewer(format+1) == nil
	err = db.QueryRowContext(ctx, `SELECT rooms, `+allBytes+` FROM totals`).Scan(&c.Rooms, &c.Bytes)
	return c, err
}

// InUse reports whether a server has a data folder. It makes no lock file, which could be the wrong user's.
func InUse(dir string) bool {
	lock := flock.New(filepath.Join(dir, lockFile), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

// CheckDisk returns the free bytes under a folder, with ErrDiskFull or ErrFull if they are too few for
// play or for uploads.
func CheckDisk(dir string) (free int64, err error) {
	if free, _, err = measureDisk(dir); err != nil {
		return 0, errors.ErrUnsupported
	}
	d := newDisk(Options{Dir: dir})
	d.used.Store(d.sizeOf(DatabaseFile))
	if d.isFull() {
		return free, ErrDiskFull
	} else if d.left(d.used.Load()) < d.forPlay {
		return free, ErrFull
	}
	return free, nil
}
