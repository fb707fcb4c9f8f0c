package client

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	fastjson "github.com/goccy/go-json"

	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/wire"
)

const (
	firstPause   = 200 * time.Millisecond
	longestPause = 5 * time.Second
	knockPause   = 2 * time.Second
	// Only a client that has never been in the room gives up.
	firstTries  = 3
	dialTimeout = 30 * time.Second
)

// State is how a client stands with its room.
type State string

// The states. Connected means in sync.
const (
	Connecting   State = "connecting"
	Connected    State = "connected"
	Reconnecting State = "reconnecting"
	Closed       State = "closed"
)

// Stats describe the connection.
type Stats struct {
	State State
	// Transport is "webrtc" or "websocket".
	Transport string
	RoundTrip time.Duration
	// Loss is the share of this connection's snapshots that never came, from 0 to 1.
	Loss float64
	// BytesIn and BytesOut count unpacked payload since Join.
	BytesIn, BytesOut int64
}

// Stats returns the connection's current figures.
func (c *Client) Stats() Stats {
	c.mu.Lock()
	defer c.mu.Unlock()
	stats := c.stats
	stats.State = c.state
	if received, lost := c.replica.Snapshots(); lost > 0 {
		stats.Loss = float64(lost) / float64(received+lost)
	}
	return stats
}

// run connects again and again, until the client ends.
func (c *Client) run(life context.Context) {
	defer close(c.done)
	for failures := 0; ; failures++ {
		cause := c.connect(life)
		if life.Err() != nil {
			cause = context.Cause(life)
		}
		c.mu.Lock()
		if c.state == Connected {
			failures = 0
		}
		again, cause := c.shouldReconnect(cause, failures)
		switch {
		case !again || life.Err() != nil:
			c.err = cause
			c.enter(Closed, cause)
			c.mu.Unlock()
			c.stop(cause)
			return
		case c.state == Connected:
			c.enter(Reconnecting, cause)
		}
		c.mu.Unlock()

		// Jitter keeps a room's players from all returning in the same instant.
		pause := min(longestPause, firstPause<<min(failures, 8))
		if refusal, ok := errors.AsType[*DismissedError](cause); ok && refusal.Reason == wire.ByeKnocking {
			pause, failures = knockPause, -1
		}
		select {
		case <-time.After(pause/2 + rand.N(pause/2)):
		case <-life.Done():
		}
	}
}

// shouldReconnect says whether to try another connection, and puts the end of this one in the SDK's terms.
func (c *Client) shouldReconnect(cause error, failures int) (again bool, reason error) {
	mayRetry := c.state != Connecting || failures+1 < firstTries
	var bye *wire.Bye
	if !errors.As(cause, &bye) {
		return mayRetry, cause
	}
	dismissed := &DismissedError{Reason: bye.Reason, Message: bye.Message}
	switch {
	case bye.Reason == wire.ByeLeft, bye.Reason == wire.ByeExpired && c.leaving:
		return false, ErrClosed
	case bye.Reason == wire.ByeExpired && c.hello.Token != "":
		c.hello.Previous, c.hello.Token = c.hello.Token, ""
		return true, dismissed
	case bye.Reason == wire.ByeKnocking:
		return true, dismissed
	}
	return bye.Retry && mayRetry, dismissed
}

// connect serves one connection, and returns why it ended.
func (c *Client) connect(life context.Context) error {
	if err := life.Err(); err != nil {
		return err
	}
	dialing, cancel := context.WithTimeout(life, dialTimeout)
	l, err := c.dial(dialing, locked(c, func() wire.Hello { return c.hello }))
	cancel()
	if err != nil {
		return err
	}
	ctx, end := context.WithCancelCause(life)
	defer end(nil)

	c.mu.Lock()
	c.link = l
	c.stats.Transport = l.Transport()
	c.replica.Restart()
	c.startSending(end)
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		c.link = nil
		c.requests.open = false
		c.stopSending()
		c.notify()
		c.mu.Unlock()
		l.Close()
		c.hangUp()
	}()

	for {
		message, err := l.Receive(ctx)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err == nil {
			err = c.receive(message)
		}
		if err != nil {
			return err
		}
	}
}

func (c *Client) receive(m link.Message) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stats.BytesIn += int64(len(m.Data))
	c.sender.unanswered = 0
	if m.Datagram {
		return c.receiveDatagram(m.Data)
	}
	kind, err := wire.TypeOf(m.Data)
	if err != nil {
		return fmt.Errorf("the host sent something unreadable: %w", err)
	}
	defer c.notify()
	switch kind {
	case wire.TypeWelcome:
		return handle(m.Data, c.welcomed)
	case wire.TypeUpdate:
		return handle(m.Data, c.update)
	case wire.TypeResult:
		return handle(m.Data, c.requests.answerIntent)
	case wire.TypeBarrier:
		return handle(m.Data, c.requests.answerBarrier)
	case wire.TypeCall:
		return handle(m.Data, c.callAnswered)
	case wire.TypePast:
		return handle(m.Data, c.requests.answerPast)
	case wire.TypeBye:
		return handle(m.Data, func(bye *wire.Bye) error { return bye })
	}
	return nil
}

func handle[T any](data []byte, handler func(*T) error) error {
	var message T
	if err := fastjson.Unmarshal(data, &message); err != nil {
		return fmt.Errorf("the host sent something unreadable: %w", err)
	}
	return handler(&message)
}

func (c *Client) welcomed(w *wire.Welcome) error {
	c.requests.welcomed(w, w.Player == c.player)
	c.player, c.hello.Token, c.hello.Knock = w.Player, w.Token, ""
	return nil
}

func (c *Client) update(u *wire.Update) error {
	if err := c.replica.Apply(u); err != nil {
		return fmt.Errorf("the host sent a bad update: %w", err)
	}
	if c.requests.open {
		return nil
	}
	c.requests.open = true
	c.transmit(wire.Request{Type: wire.TypeReady})
	for _, r := range c.requests.waiting {
		c.submit(r)
	}
	if c.leaving {
		c.transmit(wire.Request{Type: wire.TypeLeave})
	}
	c.enter(Connected, nil)
	return nil
}

func (c *Client) enter(state State, cause error) {
	c.state = state
	c.emit(Event{Kind: StateChanged, State: state, Cause: cause})
	c.notify()
}
