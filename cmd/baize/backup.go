package main

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime"

	"github.com/baize/baize/host"
	"github.com/baize/baize/internal/store"
)

const passwordAdvice = "Give the password in PGPASSWORD, since other users can read a URL in the process list"

type backupCommand struct {
	File string `arg:"" type:"path" help:"A new file, or - for standard output."`
	dataFlag
	databaseFlag
}

func (b *backupCommand) Run(ctx context.Context, c *console) error {
	if b.Database != "" {
		return errors.New("the rooms are in PostgreSQL, which has its own backup. It is safe while the nodes run:\n" +
			"  (umask 077; pg_dump --format=custom --exclude-table-data=nodes --file=baize.dump DATABASE_URL)\n" +
			passwordAdvice)
	}
	if b.File == "-" {
		if err := makePrivate(c.out); err != nil {
			c.log.Warn().Err(err).Msg("Other users can read the backup, which holds every secret of every room")
		}
		return store.StreamBackup(ctx, b.Data, c.out)
	}
	if err := store.Backup(ctx, b.Data, b.File); err != nil {
		return err
	}
	c.log.Info().Str("file", b.File).Msg("The backup is written")
	return nil
}

// makePrivate closes a file that the shell has opened to other users. A pipe's far end is out of reach.
func makePrivate(out io.Writer) error {
	file, isFile := out.(*os.File)
	if !isFile || runtime.GOOS == "windows" {
		return nil
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() || info.Mode().Perm()&0o077 == 0 {
		return err
	}
	return file.Chmod(0o600)
}

type restoreCommand struct {
	File string `arg:"" type:"path" help:"A backup, or - for standard input."`
	dataFlag
	databaseFlag
}

func (r *restoreCommand) Run(ctx context.Context, c *console) error {
	if r.Database != "" {
		return errors.New("the rooms are in PostgreSQL. Stop the nodes, and restore into an empty database:\n" +
			"  pg_restore --no-owner --dbname=DATABASE_URL baize.dump\n" + passwordAdvice + ".\n" +
			"For a file from baize backup, restore it without --database, and then run baize copy")
	}
	backup := c.in
	if r.File != "-" {
		file, err := os.Open(r.File)
		if err != nil {
			return err
		}
		defer file.Close()
		backup = file
	}
	if err := host.Restore(ctx, r.Data, backup); err != nil {
		return err
	}
	c.log.Info().Str("data", r.Data).Msg("The backup is restored")
	return nil
}
