package main

import (
	"context"
	"errors"

	"github.com/baize/baize/internal/store"
)

type copyCommand struct {
	dataFlag
	databaseFlag
}

func (c *copyCommand) Validate() error {
	if c.Database == "" {
		return errors.New("--database must name the PostgreSQL database to copy into")
	}
	return nil
}

func (c *copyCommand) Run(ctx context.Context, con *console) error {
	rooms, err := store.Copy(ctx, c.Data, c.Database)
	if err == nil {
		con.log.Info().Int("rooms", rooms).Msg("The rooms are copied, with their saves and assets")
	}
	return err
}
