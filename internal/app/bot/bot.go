// Package bot is a headless player that is driven by JSON lines: one line out for each line in.
package bot

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/rs/zerolog"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/room/scene"
)

const (
	// maxLine is far above any intent that a host takes. The rest of a longer line is skipped.
	maxLine = 16 << 20
	// leaveTimeout has room for one reconnection that falls back to the WebSocket.
	leaveTimeout = 8 * time.Second
)

type ready struct {
	Ready     bool       `json:"ready"`
	Player    string     `json:"player"`
	Avatar    string     `json:"avatar,omitempty"`
	Seat      scene.Seat `json:"seat,omitempty"`
	Transport string     `json:"transport"`
}

// Run joins the room of a link, answers the lines of in on out, and leaves when in or ctx ends.
func Run(ctx context.Context, roomLink string, options client.Options, in io.Reader, out io.Writer, log zerolog.Logger) error {
	options.Events = true
	c, err := client.Join(ctx, roomLink, options)
	if err != nil {
		return fmt.Errorf("cannot join the room: %w", err)
	}
	logged := make(chan struct{})
	go func() {
		defer close(logged)
		logConnection(c, log)
	}()
	defer func() { <-logged }()

	err = answerLines(ctx, c, in, out)
	if ctx.Err() != nil {
		err = nil
	}
	leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaveTimeout)
	defer cancel()
	unconfirmed := c.Leave(leaving)
	if err == nil && unconfirmed != nil {
		return fmt.Errorf("the host did not confirm leaving: %w", unconfirmed)
	}
	return err
}

func answerLines(ctx context.Context, c *client.Client, in io.Reader, out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	me := c.Me()
	if err := encoder.Encode(ready{true, me.ID, me.Avatar, me.Seat, c.Stats().Transport}); err != nil {
		return err
	}
	type input struct {
		line []byte
		err  error
	}
	reader, heard := bufio.NewReader(in), &ears{packets: map[string]int{}}
	for {
		// A read cannot be interrupted, so it must not keep a dismissed bot alive.
		next := make(chan input, 1)
		go func() {
			line, err := readLine(reader)
			next <- input{line, err}
		}()
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-c.Done():
			return c.Err()
		case input := <-next:
			if len(input.line) > 0 {
				if err := encoder.Encode(answer(ctx, c, heard, input.line)); err != nil {
					return err
				}
			}
			if errors.Is(input.err, io.EOF) {
				return nil
			} else if input.err != nil {
				return input.err
			}
		}
	}
}

// readLine returns the next line with its end, cut off a little past maxLine.
func readLine(reader *bufio.Reader) (line []byte, err error) {
	for {
		part, err := reader.ReadSlice('\n')
		if len(line) <= maxLine {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

func logConnection(c *client.Client, log zerolog.Logger) {
	for {
		event, err := c.Next(context.Background())
		if err != nil {
			return
		}
		switch event.State {
		case client.Connected:
			log.Info().Str("transport", c.Stats().Transport).Msg("in sync")
		case client.Reconnecting:
			log.Warn().Err(event.Cause).Msg("reconnecting")
		}
	}
}
