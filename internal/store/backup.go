package store

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	// scratchPrefix names the folders, in a data folder, through which backups pass.
	scratchPrefix = ".baize-scratch-"
	// scratchLife is how long such a folder can lie unchanged while its command is still at work.
	scratchLife = time.Hour
)

// Backup writes a consistent copy of the database in dir to a new file, and is safe beside a live server.
func Backup(ctx context.Context, dir, file string) error {
	source := filepath.Join(dir, DatabaseFile)
	if _, err := os.Stat(source); err != nil {
		return fmt.Errorf("no database to back up in %s: %w", dir, err)
	}
	if exists(file) {
		return fmt.Errorf("%s already exists: choose another name for the backup", file)
	}
	if isOwnFile(dir, file) {
		return fmt.Errorf("the server needs the name %s: choose another for the backup", file)
	}
	db, err := connect(source, url.Values{"mode": {"ro"}, "_pragma": {busyTimeout, "temp_store(MEMORY)"}})
	if err != nil {
		return err
	}
	defer db.Close()
	partial, err := os.CreateTemp(filepath.Dir(file), filepath.Base(file)+".partial-")
	if err != nil {
		return fmt.Errorf("writing %s: %w", file, err)
	}
	defer os.Remove(partial.Name())
	_, err = db.ExecContext(ctx, `VACUUM INTO $1`, partial.Name())
	if err == nil {
		err = seal(partial)
	}
	if err := errors.Join(explain(err), partial.Sync(), partial.Close()); err != nil {
		return fmt.Errorf("writing %s: %w", file, err)
	}
	return os.Rename(partial.Name(), file)
}

// isOwnFile reports whether a server on dir would take a file for one of its own.
func isOwnFile(dir, file string) bool {
	data, _ := os.Stat(dir)
	parent, _ := os.Stat(filepath.Dir(file))
	name := strings.ToLower(filepath.Base(file))
	return os.SameFile(data, parent) && (strings.HasPrefix(name, DatabaseFile+"-") || name == reserveFile || name == lockFile)
}

// StreamBackup writes a backup to out. The copy passes through the data folder, which in a
// container is the only place that can be written.
func StreamBackup(ctx context.Context, dir string, out io.Writer) error {
	scratch, err := os.MkdirTemp(dir, scratchPrefix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	name := filepath.Join(scratch, DatabaseFile)
	if err := Backup(ctx, dir, name); err != nil {
		return err
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_ = os.RemoveAll(scratch) // a closed pipe ends the process, and nothing deferred then runs
	_, err = io.Copy(out, file)
	return err
}

// removeScratch deletes the copies that a backup or a restore left when it was killed.
func removeScratch(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		scratch := filepath.Join(dir, entry.Name())
		if info, err := entry.Info(); err == nil && strings.HasPrefix(entry.Name(), scratchPrefix) && time.Since(info.ModTime()) > scratchLife {
			_ = os.RemoveAll(scratch)
		}
	}
}

// Checks say whether the opaque contents of a backup are whole.
type Checks struct {
	// Data is asked of each record, and with no kind of each journal entry and save.
	Data  func(kind string, data []byte) bool
	Asset func(name string, data []byte) bool
}

// Restore checks all of a backup, and then makes it the database of a data folder that has none.
func Restore(ctx context.Context, dir string, backup io.Reader, checks Checks) error {
	target := filepath.Join(dir, DatabaseFile)
	if err := refuseToReplace(target); err != nil {
		return err
	}
	if !exists(dir) {
		defer os.Remove(dir) // which fails once it has the database
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(dir, scratchPrefix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	file, err := os.OpenFile(filepath.Join(scratch, DatabaseFile), os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := io.Copy(file, backup); err != nil {
		return err
	}
	err = errors.Join(unseal(file), file.Sync(), file.Close())
	if err == nil {
		err = checkDatabase(ctx, file.Name(), checks)
	}
	if err == nil {
		err = tryToOpen(ctx, scratch)
	}
	if err != nil {
		return fmt.Errorf("the backup cannot be used, and nothing is restored: %w", err)
	}
	if err := refuseToReplace(target); err != nil { // a server may have started meanwhile
		return err
	}
	return os.Rename(file.Name(), target)
}

func refuseToReplace(database string) error {
	for _, name := range []string{database, database + "-wal"} {
		if exists(name) {
			return fmt.Errorf("%s exists: stop the server and move its data away, or restore into another --data", name)
		}
	}
	return nil
}

func tryToOpen(ctx context.Context, dir string) error {
	s, err := Open(ctx, Options{Dir: dir})
	if err != nil {
		return err
	}
	return s.Close()
}

// checkDatabase reads all of a database. It is all the proof there is of a file with no seal.
func checkDatabase(ctx context.Context, file string, checks Checks) error {
	db, err := connect(file, url.Values{"mode": {"ro"}, "immutable": {"1"}, "_pragma": {"temp_store(MEMORY)"}})
	if err != nil {
		return err
	}
	defer db.Close()
	var verdict string
	if err := db.QueryRowContext(ctx, `PRAGMA integrity_check(1)`).Scan(&verdict); err != nil {
		return fmt.Errorf("it is damaged: %w", err)
	} else if verdict != "ok" {
		return fmt.Errorf("it is damaged: %s", strings.Join(strings.Fields(verdict), " "))
	}
	format := peekFormat(ctx, file)
	if format == 0 {
		return errors.New("it is not a database of Baize's")
	} else if err := refuseNewer(format); err != nil {
		return err
	}
	var table string
	if err := db.QueryRowContext(ctx, `SELECT "table" FROM pragma_foreign_key_check`).Scan(&table); err == nil {
		return fmt.Errorf("it is damaged: its %s refer to something that is missing", table)
	} else if !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	tables := []string{"records", "saves"}
	if format > 1 {
		tables = append(tables, "journal")
	}
	for _, table := range tables {
		if err := checkData(ctx, db, table, checks.Data); err != nil {
			return err
		}
	}
	return checkAssets(ctx, &Store{db: db}, checks.Asset)
}

func checkData(ctx context.Context, db *sql.DB, table string, isWhole func(string, []byte) bool) error {
	kind := `''`
	if table == "records" {
		kind = "kind"
	}
	rows, err := db.QueryContext(ctx, `SELECT `+kind+`, data FROM `+table)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var data sql.RawBytes
		if err := rows.Scan(&kind, &data); err != nil {
			return err
		}
		if !isWhole(kind, data) {
			return fmt.Errorf("it is damaged: a part of a room's %s cannot be read", table)
		}
	}
	return rows.Err()
}

func checkAssets(ctx context.Context, s *Store, isWhole func(string, []byte) bool) error {
	assets, err := collect(ctx, s.db, func(a *Asset) []any { return []any{&a.Name, &a.Bytes} }, `SELECT name, bytes FROM assets`)
	if err != nil {
		return err
	}
	var data bytes.Buffer
	for _, a := range assets {
		data.Reset()
		if err := s.CopyAsset(ctx, a, &data); err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
		if int64(data.Len()) != a.Bytes || !isWhole(a.Name, data.Bytes()) {
			return fmt.Errorf("it is damaged: the image or model %.12s is not whole", a.Name)
		}
	}
	return nil
}
