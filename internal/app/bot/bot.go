// Package bot is a headless player that is driven by JSON lines: one line out for each line in, and
// if it is asked to, one for each event.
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

// Options say who joins, and what the bot does beside answering.
type Options struct {
	client.Options
	// Stream has the kinds of event to print as they happen, or "all".
	Stream []string
	// Stay keeps the seat at the end.
	Stay bool
}

type ready struct {
	Ready     bool       `json:"ready"`
	Player    string     `json:"player"`
	Token     string     `json:"token"`
	Avatar    string     `json:"avatar,omitempty"`
	Seat      scene.Seat `json:"seat,omitempty"`
	Transport string     `json:"transport"`
}

// Run joins the room of a link, answers the lines of in on out, and leaves when in or ctx ends.
func Run(ctx context.Context, roomLink string, options Options, in io.Reader, out io.Writer, log zerolog.Logger) error {
	streamed, err := kindsOf(options.Stream)
	if err != nil {
		return err
	}
	options.Events = true
	c, err := client.Join(ctx, roomLink, options.Options)
	if err != nil {
		return fmt.Errorf("cannot join the room: %w", err)
	}
	if options.Token != "" && options.Token != c.Token() {
		log.Warn().Msg("the room keeps no place for that token, so this is a new player")
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	err = answerLines(ctx, &listener{client: c, out: encoder, log: log, streamed: streamed}, in)
	if ctx.Err() != nil {
		err = nil
	}
	if options.Stay {
		c.Close()
		return err
	}
	leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaveTimeout)
	defer cancel()
	unconfirmed := c.Leave(leaving)
	if err == nil && unconfirmed != nil {
		return fmt.Errorf("the host did not confirm leaving: %w", unconfirmed)
	}
	return err
}

func answerLines(ctx context.Context, l *listener, in io.Reader) error {
	me := l.client.Me()
	if err := l.out.Encode(ready{true, me.ID, l.client.Token(), me.Avatar, me.Seat, l.client.Stats().Transport}); err != nil {
		return err
	}
	reader, heard := bufio.NewReader(in), &ears{packets: map[string]int{}}
	for {
		var line []byte
		var ended error
		if err := l.during(ctx, func() { line, ended = readLine(reader) }); err != nil {
			return err
		}
		if len(line) > 0 {
			if err := l.out.Encode(answer(ctx, l, heard, line)); err != nil {
				return err
			}
		}
		if errors.Is(ended, io.EOF) {
			return nil
		} else if ended != nil {
			return ended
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
