// Package client is the Go SDK: a player in a Baize room, with its own replica, that reconnects by
// itself. Its methods are safe to call from several goroutines. See docs/manual/sdk.md.
package client

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/internal/net/routes"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

// Options say who joins, and how.
type Options struct {
	Name string
	// Seat is the first free one if left empty.
	Seat     scene.Seat
	Spectate bool
	Device   scene.Device
	// Token, from an earlier client's Token, resumes that player.
	Token string
	// Knock asks the owners of a closed room to be let in. Join then waits for their answer.
	Knock bool
	// Transport is "webrtc", "websocket", or "auto" (the default): WebRTC if it opens within 3 s.
	Transport string
	// HTTPClient opens the WebSocket and sends imports, for a caller with its own proxy or certificates.
	HTTPClient *http.Client
	// Events makes the client keep events for Next, which must then be called.
	Events bool
}

// ErrClosed is why a client has ended after Leave or Close.
var ErrClosed = errors.New("the client has left the room")

// DismissedError is the host's reason for refusing or ending a connection.
type DismissedError struct {
	// Reason is a code of docs/manual/protocol.md, such as "not-found", "seat" or "kicked".
	Reason  string
	Message string
}

func (e *DismissedError) Error() string { return e.Message }

// Client is a player in a room.
type Client struct {
	// Fixed after joining.
	dial func(context.Context, wire.Hello) (link.Link, error)
	stop context.CancelCauseFunc
	done chan struct{}
	// routes are the room's own.
	routes routes.Under

	mu sync.Mutex
	// changed is closed and replaced whenever something that a caller may wait for has happened.
	changed  chan struct{}
	err      error // why the client has ended
	hello    wire.Hello
	player   string
	link     link.Link // nil between connections
	state    State
	leaving  bool
	replica  *mirror.Replica
	requests requests
	sender   sender
	events   eventQueue
	stats    Stats
	clock    hostClock
	voice    voice
}

// Join connects to the room of a room link or an owner link. It returns once the replica is in sync
// and a seated player has their avatar. ctx governs only the joining.
func Join(ctx context.Context, roomLink string, options Options) (*Client, error) {
	socketURL, ownerToken, err := parseLink(roomLink)
	if err != nil {
		return nil, err
	}
	switch options.Transport {
	case "":
		options.Transport = link.Auto
	case link.Auto, link.WebRTC, link.WebSocket:
	default:
		return nil, fmt.Errorf("the transport %q is not auto, webrtc or websocket", options.Transport)
	}
	c, err := join(ctx, options, ownerToken, func(ctx context.Context, hello wire.Hello) (link.Link, error) {
		return link.Dial(ctx, socketURL, hello, link.DialOptions{Transport: options.Transport, HTTPClient: options.HTTPClient})
	})
	if err == nil {
		c.routes = routes.Under{URL: "http" + strings.TrimSuffix(socketURL[len("ws"):], "/socket"), Client: options.HTTPClient}
	}
	return c, err
}

func join(ctx context.Context, o Options, ownerToken string, dial func(context.Context, wire.Hello) (link.Link, error)) (*Client, error) {
	life, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	c := &Client{
		dial: dial, stop: stop, done: make(chan struct{}), changed: make(chan struct{}),
		hello:   wire.Hello{Name: o.Name, Seat: o.Seat, Spectate: o.Spectate, Device: o.Device, Token: o.Token, OwnerToken: ownerToken, GameEvents: o.Events},
		state:   Connecting,
		replica: mirror.New(),
		sender:  sender{poses: map[streamKey]*outgoing{}},
		events:  eventQueue{wanted: o.Events},
	}
	if o.Knock {
		c.hello.Knock = rand.Text()
	}
	c.replica.Watcher = c.updated
	go c.run(life)

	err := c.wait(ctx, func() bool {
		me := c.replica.Player(c.player)
		return c.state == Connected && (me.Seat == "" || c.replica.Entity(me.Avatar) != nil)
	})
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func parseLink(roomLink string) (socketURL, ownerToken string, err error) {
	// The link is a secret, so the error does not repeat it.
	malformed := errors.New("a room link looks like https://example.org/r/ID")
	u, err := url.Parse(roomLink)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return "", "", malformed
	}
	path := strings.TrimSuffix(u.Path, "/")
	slash := strings.LastIndex(path, "/")
	base, ok := strings.CutSuffix(path[:max(slash, 0)], "/r")
	if !ok {
		return "", "", malformed
	}
	fragment, _ := url.ParseQuery(u.EscapedFragment())
	socket := url.URL{Scheme: "ws" + u.Scheme[len("http"):], Host: u.Host, Path: base + "/api/rooms" + path[slash:] + "/socket"}
	return socket.String(), fragment.Get("owner"), nil
}

// Leave gives up the seat, waits for the host to confirm, and closes the client. Between
// connections it waits for the next, for as long as ctx allows.
func (c *Client) Leave(ctx context.Context) error {
	defer c.Close()
	c.mu.Lock()
	c.leaving = true
	c.transmit(wire.Request{Type: wire.TypeLeave})
	c.mu.Unlock()
	if err := c.wait(ctx, func() bool { return false }); !errors.Is(err, ErrClosed) {
		return err
	}
	return nil
}

// Close disconnects and keeps the seat for ten minutes. Token resumes this player.
func (c *Client) Close() {
	c.stop(ErrClosed)
	<-c.done
}

// Done is closed when the client has ended, and will not reconnect.
func (c *Client) Done() <-chan struct{} { return c.done }

// Err returns why the client has ended, such as ErrClosed or a *DismissedError, or nil.
func (c *Client) Err() error { return locked(c, func() error { return c.err }) }

// Token returns the secret that resumes this player.
func (c *Client) Token() string { return locked(c, func() string { return c.hello.Token }) }

// wait returns once ready, which is called under the lock, holds, or with why it never will.
func (c *Client) wait(ctx context.Context, ready func() bool) error {
	for {
		c.mu.Lock()
		ok, err, changed := ready(), c.err, c.changed
		c.mu.Unlock()
		if ok {
			return nil
		}
		if err != nil {
			return err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			if locked(c, ready) {
				return nil
			}
			return context.Cause(ctx)
		}
	}
}

func (c *Client) notify() {
	close(c.changed)
	c.changed = make(chan struct{})
}

func locked[T any](c *Client, read func() T) T {
	c.mu.Lock()
	defer c.mu.Unlock()
	return read()
}
