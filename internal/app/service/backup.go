package service

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/baize/baize/internal/store"
)

// StreamBackup writes a backup to out. The copy passes through the data folder, which in a
// container is the only place that can be written.
func StreamBackup(ctx context.Context, dataDir string, out io.Writer) error {
	scratch, err := os.MkdirTemp(dataDir, "backup-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	name := filepath.Join(scratch, store.DatabaseFile)
	if err := store.Backup(ctx, dataDir, name); err != nil {
		return err
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(out, file)
	return err
}

// Restore checks a backup and makes it the database of a data folder that has none.
func Restore(ctx context.Context, dataDir string, backup io.Reader) error {
	target := filepath.Join(dataDir, store.DatabaseFile)
	for _, name := range []string{target, target + "-wal"} {
		if _, err := os.Lstat(name); err == nil {
			return fmt.Errorf("%s exists: stop the server and move its data away, or restore into another --data", name)
		}
	}
	if err := os.MkdirAll(dataDir, 0o700); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(dataDir, "restore-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	file, err := os.OpenFile(filepath.Join(scratch, store.DatabaseFile), os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	size, err := io.Copy(file, backup)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if size == 0 {
		return errors.New("the backup is empty")
	}
	db, err := store.Open(ctx, store.Options{Dir: scratch})
	if err == nil {
		err = db.Close()
	}
	if err != nil {
		return fmt.Errorf("the backup cannot be used: %w", err)
	}
	return os.Rename(file.Name(), target)
}
