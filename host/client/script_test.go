package client

import (
	"context"
	"encoding/json"
	"errors"
	"testing"
	"testing/synctest"

	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/wire"
)

const (
	welcome = `{"type": "welcome", "player": "me", "token": "secret", "maxIntentBytes": 100}`
	state   = `{"type": "update", "reset": true, "players": [{"id": "me"}], "entities": [{"id": "pawn", "stream": 7}, {"id": "box"}]}`
)

// scriptedLink is a connection whose host a test plays, on synctest's clock.
type scriptedLink struct {
	hello    wire.Hello
	down     chan link.Message
	requests chan wire.Request
	inputs   chan wire.Input
	mute     bool // leaves pings unanswered
	life     context.Context
	end      context.CancelFunc
}

func (l *scriptedLink) Transport() string { return link.WebSocket }
func (l *scriptedLink) Close()            { l.end() }

func (l *scriptedLink) Send(message []byte) error {
	var r wire.Request
	err := json.Unmarshal(message, &r)
	l.requests <- r
	return err
}

func (l *scriptedLink) SendDatagram(data []byte) bool {
	var in wire.Input
	if err := wire.DecodeInput(data, &in); err != nil {
		panic(err)
	}
	l.inputs <- in
	if in.Ping && !l.mute {
		l.down <- link.Message{Data: wire.AppendPong(nil, in.Sent, 1), Datagram: true}
	}
	return true
}

func (l *scriptedLink) Receive(ctx context.Context) (link.Message, error) {
	select {
	case m := <-l.down:
		return m, nil
	case <-l.life.Done():
		return link.Message{}, link.ErrClosed
	case <-ctx.Done():
		return link.Message{}, ctx.Err()
	}
}

// say returns once the client has dealt with the messages.
func (l *scriptedLink) say(messages ...string) *scriptedLink {
	for _, m := range messages {
		l.down <- link.Message{Data: []byte(m)}
	}
	synctest.Wait()
	return l
}

// script is a client that has joined, and the host's side of its connections.
type script struct {
	*Client
	first *scriptedLink
	dials chan *scriptedLink
}

func scripted(t *testing.T, play func(t *testing.T, s script)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		s := script{dials: make(chan *scriptedLink)}
		dial := func(ctx context.Context, hello wire.Hello) (link.Link, error) {
			l := &scriptedLink{hello: hello, down: make(chan link.Message, 99), requests: make(chan wire.Request, 99), inputs: make(chan wire.Input, 999)}
			l.life, l.end = context.WithCancel(context.Background())
			select {
			case s.dials <- l:
				return l, nil
			case <-ctx.Done():
				return nil, errors.New("nobody answers")
			}
		}
		joined := later(func() (err error) {
			s.Client, err = join(t.Context(), Options{Events: true}, "", dial)
			return err
		})
		s.first = (<-s.dials).say(welcome, state)
		if err := <-joined; err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		play(t, s)
	})
}

// later starts an action, and returns once it has finished or waits.
func later(action func() error) <-chan error {
	done := make(chan error, 1)
	go func() { done <- action() }()
	synctest.Wait()
	return done
}

func (s script) roll(id string) <-chan error {
	return later(func() error {
		_, err := s.Do(context.Background(), Intent{"type": "roll", "id": id})
		return err
	})
}

func drain[T any](from chan T) (items []T) {
	for len(from) > 0 {
		items = append(items, <-from)
	}
	return items
}
