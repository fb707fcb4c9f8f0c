// Package doctor checks what a server needs of its machine, and says what to change. It changes nothing,
// and may run beside the server.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/baize/baize/internal/app/service"
)

// The verdicts. Only a problem keeps a server from working.
const (
	fine    = "ok"
	warning = "warning"
	problem = "PROBLEM"
)

type checkup struct {
	service.Options
	now      time.Time
	problems int
}

// Run prints a line for each finding about a server with the options, and fails if any is a problem.
func Run(ctx context.Context, options service.Options) error {
	c := &checkup{Options: options, now: time.Now()}
	for _, part := range []struct {
		title string
		check func(context.Context)
	}{{"Data", c.data}, {"Ports", c.ports}, {"Certificate", c.certificate}} {
		fmt.Fprintln(c.Out, part.title)
		part.check(ctx)
	}
	if c.problems > 0 {
		return errors.New("change what is marked " + problem + ", and run baize doctor again")
	}
	_, err := io.WriteString(c.Out, "\nNothing here keeps the server from working. Only a friend elsewhere can tell whether a firewall is in the way.\n")
	return err
}

func (c *checkup) say(verdict, format string, values ...any) {
	if verdict == problem {
		c.problems++
	}
	fmt.Fprintf(c.Out, "  %-8s %s\n", verdict, strings.Join(strings.Fields(fmt.Sprintf(format, values...)), " "))
}
