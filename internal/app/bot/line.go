package bot

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/files/slips"
	"github.com/baize/baize/room/scene"
)

const maxSeconds = 3600

// command is one line of input: one of the bot's own, or else an intent.
type command struct {
	move   *move
	view   *view
	voice  *voice
	speak  *speak
	wait   *wait
	heard  bool
	intent json.RawMessage
}

// header is the field that every line has.
type header struct {
	Type string `json:"type"`
}

type move struct {
	header
	ID       string      `json:"id"`
	Position *scene.Vec3 `json:"position"`
	Rotation *scene.Quat `json:"rotation"`
	Seconds  float64     `json:"seconds"`
}

type view struct {
	header
	Settle bool `json:"settle"`
	// At asks for the past, in Unix milliseconds. Step and Eyes are as in a client.Seek.
	At   *int64 `json:"at"`
	Step int    `json:"step"`
	Eyes string `json:"eyes"`
}

func parse(line []byte) (c command, err error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(line, &fields); err != nil || fields == nil {
		return c, errors.New("it is not a JSON object")
	}
	var kind string
	_ = json.Unmarshal(fields["type"], &kind) // the host judges every other type
	switch kind {
	case "view":
		c.view = &view{}
		return c, c.view.read(line)
	case "move":
		c.move = &move{Seconds: 0.3}
		return c, c.move.read(line)
	case "voice":
		c.voice = &voice{}
		return c, c.voice.read(line)
	case "speak":
		c.speak = &speak{}
		return c, c.speak.read(line)
	case "wait":
		c.wait = &wait{Seconds: defaultWait}
		return c, c.wait.read(line)
	case "heard":
		return command{heard: true}, slips.Decode(line, &header{})
	}
	return command{intent: line}, nil
}

func (m *move) read(line []byte) error {
	switch err := slips.Decode(line, m); {
	case err != nil:
		return err
	case m.ID == "" || m.Position == nil:
		return errors.New("a move needs an id and a position")
	case m.Seconds < 0 || m.Seconds > maxSeconds:
		return fmt.Errorf("a move takes from 0 to %d seconds", maxSeconds)
	}
	return nil
}

func (v *view) read(line []byte) error {
	err := slips.Decode(line, v)
	if err == nil && v.At == nil && (v.Step != 0 || v.Eyes != "") {
		return errors.New(`"step" and "eyes" are for the past, so give its time as "at"`)
	}
	return err
}

// answer does what a line asks, and returns the line to print.
func answer(ctx context.Context, l *listener, e *ears, line []byte) any {
	if len(line) > maxLine {
		return client.Result{Reason: "limit", Message: fmt.Sprintf("The line is longer than %d bytes.", maxLine)}
	}
	command, err := parse(line)
	switch {
	case err != nil:
		return client.Result{Reason: "invalid", Message: fmt.Sprintf("The line cannot be read: %v.", err)}
	case command.wait != nil:
		return command.wait.run(ctx, l)
	}
	reply := make(chan any, 1)
	// The command ends with the client or with ctx, and its answer says so.
	_ = l.during(ctx, func() { reply <- command.run(ctx, l.client, e) })
	return <-reply
}

func (command command) run(ctx context.Context, c *client.Client, e *ears) any {
	switch {
	case command.move != nil:
		return outcome(command.move.run(ctx, c))
	case command.view != nil:
		return command.view.run(ctx, c)
	case command.voice != nil:
		return outcome(command.voice.run(ctx, c, e))
	case command.speak != nil:
		return outcome(command.speak.run(ctx, c))
	case command.heard:
		return e.heard()
	}
	result, err := c.Do(ctx, command.intent)
	if result.JSON == nil {
		return outcome(err)
	}
	return result.JSON
}

func (m *move) run(ctx context.Context, c *client.Client) error {
	entity, ok := c.Entity(m.ID)
	if !ok {
		return client.ErrNotHeld
	}
	to := scene.Pose{Position: *m.Position, Rotation: entity.World.Rotation}
	if m.Rotation != nil {
		to.Rotation = *m.Rotation
	}
	return c.Move(ctx, m.ID, to, time.Duration(m.Seconds*float64(time.Second)))
}

func (v *view) run(ctx context.Context, c *client.Client) any {
	roundTrip := c.Sync
	if v.Settle {
		roundTrip = c.Settle
	}
	result := outcome(roundTrip(ctx))
	table, at := c.Table(), int64(0)
	if v.At != nil {
		past, err := c.Past(ctx, client.Seek{At: time.UnixMilli(*v.At), Step: v.Step, Eyes: v.Eyes})
		if refusal, refused := errors.AsType[*client.RefusedError](err); refused {
			return refusal.Result
		} else if err != nil {
			return outcome(err)
		}
		result, table, at = outcome(nil), past.Table, past.At.UnixMilli()
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(struct { // plain data
		client.Result
		At int64 `json:"at,omitempty"`
		client.Table
	}{result, at, table})
	line := bytes.TrimSpace(text.Bytes())
	for _, field := range slices.Sorted(maps.Keys(table.Others)) {
		line = fmt.Appendf(line[:len(line)-1], ",%q:%s}", field, table.Others[field])
	}
	return json.RawMessage(line)
}

func outcome(err error) client.Result {
	if refusal, ok := errors.AsType[*client.RefusedError](err); ok {
		return refusal.Result
	}
	reason := "unavailable"
	switch {
	case err == nil:
		return client.Result{OK: true}
	case errors.Is(err, client.ErrNotHeld):
		reason = "not-held"
	case errors.Is(err, client.ErrBadPose):
		reason = "invalid"
	}
	return client.Result{Reason: reason, Message: fmt.Sprintf("That did not work: %v.", err)}
}
