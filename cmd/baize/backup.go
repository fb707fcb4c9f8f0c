package main

import (
	"context"
	"os"

	"github.com/baize/baize/host"
	"github.com/baize/baize/internal/service"
)

type backupCommand struct {
	File string `arg:"" type:"path" help:"A new file, or - for standard output."`
	dataFlag
}

func (b *backupCommand) Run(ctx context.Context, c *console) error {
	if b.File == "-" {
		return service.StreamBackup(ctx, b.Data, c.out)
	}
	if err := host.Backup(ctx, b.Data, b.File); err != nil {
		return err
	}
	c.log.Info().Str("file", b.File).Msg("The backup is written")
	return nil
}

type restoreCommand struct {
	File string `arg:"" type:"path" help:"A backup, or - for standard input."`
	dataFlag
}

func (r *restoreCommand) Run(ctx context.Context, c *console) error {
	backup := c.in
	if r.File != "-" {
		file, err := os.Open(r.File)
		if err != nil {
			return err
		}
		defer file.Close()
		backup = file
	}
	if err := service.Restore(ctx, r.Data, backup); err != nil {
		return err
	}
	c.log.Info().Str("data", r.Data).Msg("The backup is restored")
	return nil
}
