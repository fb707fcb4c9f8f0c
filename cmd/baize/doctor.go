package main

import (
	"context"

	"github.com/baize/baize/internal/app/doctor"
)

// doctorCommand has the server's flags, so that it can be given the same line.
type doctorCommand struct{ serveCommand }

func (d *doctorCommand) Run(ctx context.Context, c *console) error {
	return doctor.Run(ctx, d.options(c))
}
