package link

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"os"
	"time"

	"github.com/coder/websocket"

	"github.com/baize/baize/internal/net/wire"
)

const (
	// helloTime and startTime are how long a client may take over steps 1, and 3 to 5.
	helloTime = 10 * time.Second
	startTime = 20 * time.Second
	// openTime is how much later than the client's the host's channels may open.
	openTime = 5 * time.Second
	// maxSignals bounds the messages between hello and start, as each offer costs a peer connection.
	maxSignals = 8
)

// AcceptOptions is what the host's side of a handshake needs.
type AcceptOptions struct {
	// Port carries WebRTC.
	Port *Port
	// Addresses gives the addresses by which this client may reach Port, the likeliest first.
	Addresses func() []netip.AddrPort
	// PagePort is another TCP port that leads to Port at those addresses, or 0.
	PagePort uint16
	// MaxMessage bounds a message from the client, in bytes.
	MaxMessage int
	// Admit may refuse a client before any work is spent on it.
	Admit func(wire.Hello) *wire.Bye

	keepAlive time.Duration // tests shorten it
}

// Accepted is a client that has finished the handshake.
type Accepted struct {
	*Conn
	Hello wire.Hello
	// FellBack says that the client tried WebRTC and settled for the WebSocket.
	FellBack bool
}

// Accept upgrades a request, whose origin the caller has checked, and takes the host's steps of
// the handshake. On an error the client has been answered. A refusal is a *wire.Bye.
func Accept(ctx context.Context, w http.ResponseWriter, r *http.Request, options AcceptOptions) (*Accepted, error) {
	hijacker := &hijackRecorder{ResponseWriter: w}
	ws, err := websocket.Accept(hijacker, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil, err
	}
	s := newSocket(ws, hijacker.conn)
	accepted := &Accepted{Conn: &Conn{socket: s, limit: options.MaxMessage, host: true, keepAlive: cmp.Or(options.keepAlive, keepAliveTime)}}
	accepted.port, accepted.addresses, accepted.pagePort = options.Port, options.Addresses, options.PagePort

	_ = s.raw.SetDeadline(time.Now().Add(helloTime))
	stop := context.AfterFunc(ctx, func() { _ = s.raw.SetReadDeadline(time.Now()) })
	err = accepted.greet(options)
	if err == nil {
		_ = s.raw.SetDeadline(time.Now().Add(startTime))
		err = accepted.negotiate(ctx, options)
	}
	interrupted := !stop()
	if interrupted {
		err = wire.NewBye(wire.ByeUnavailable, "The server is restarting.")
	}
	if err == nil {
		accepted.start()
		return accepted, nil
	}

	accepted.channels.close()
	bye := byeFor(err)
	if bye == nil {
		s.cut()
		return nil, err
	}
	s.refuse(bye)
	return nil, bye
}

// byeFor returns what to tell a client whose handshake failed, or nil if it is gone.
func byeFor(err error) *wire.Bye {
	if bye, ok := errors.AsType[*wire.Bye](err); ok {
		return bye
	}
	switch {
	case errors.Is(err, ErrMalformed):
		return MalformedBye(err)
	case errors.Is(err, os.ErrDeadlineExceeded):
		return wire.NewBye(wire.ByeSlow, "Connecting took too long.")
	case errors.Is(err, ErrClosed):
		return nil
	}
	return wire.NewBye(wire.ByeUnavailable, fmt.Sprintf("The connection could not be set up: %v.", err))
}

// MalformedBye tells a client why one of its messages could not be read.
func MalformedBye(cause error) *wire.Bye {
	return wire.NewBye(wire.ByeMalformed, fmt.Sprintf("The host could not read a message: %.200v.", cause))
}

func (a *Accepted) greet(options AcceptOptions) error {
	first, frame, err := a.socket.readSignal()
	switch {
	case err != nil:
		return err
	case first.Type != typeHello:
		return malformed("the first one must be a hello")
	case first.Version != wire.Version:
		advice := "Reload the page or update your client."
		if first.Version > wire.Version {
			advice = "Reload the page, or ask its host to update the server."
		}
		return wire.NewBye(wire.ByeVersion, fmt.Sprintf("This server speaks protocol version %d, not %d. %s", wire.Version, first.Version, advice))
	}
	if err := json.Unmarshal(frame, &a.Hello); err != nil {
		return malformed("the hello cannot be read: %v", err)
	}
	if options.Admit != nil {
		if bye := options.Admit(a.Hello); bye != nil {
			return bye
		}
	}
	return a.socket.writeJSON(signal{Type: typeHello, Version: wire.Version})
}

func (a *Accepted) negotiate(ctx context.Context, options AcceptOptions) error {
	for range maxSignals {
		if err := ctx.Err(); err != nil {
			return err
		}
		message, _, err := a.socket.readSignal()
		if err != nil {
			return err
		}
		switch message.Type {
		case typeOffer:
			if err := a.answer(message.SDP, options); err != nil {
				return err
			}
		case typeStart:
			return a.choose(ctx, message.Transport)
		}
	}
	return malformed("no start came within %d messages", maxSignals)
}

func (a *Accepted) answer(offer string, options AcceptOptions) error {
	a.channels.close()
	a.channels = options.Port.newChannels(true)
	answer, err := a.channels.answer(offer, options.Addresses())
	if err != nil {
		return err
	}
	return a.socket.writeJSON(signal{Type: typeAnswer, SDP: answer})
}

func (a *Accepted) choose(ctx context.Context, transport string) error {
	switch {
	case transport == WebSocket:
		a.FellBack = a.channels != nil
		a.channels.close()
		a.channels = nil
		return nil
	case transport == WebRTC && a.channels != nil:
		return a.channels.await(ctx, a.channels.opened, openTime)
	}
	return malformed(`a start names "websocket", or "webrtc" after an offer`)
}

// hijackRecorder remembers the connection that the WebSocket takes over.
type hijackRecorder struct {
	http.ResponseWriter
	conn net.Conn
}

func (h *hijackRecorder) Hijack() (conn net.Conn, buffers *bufio.ReadWriter, err error) {
	h.conn, buffers, err = http.NewResponseController(h.ResponseWriter).Hijack()
	return h.conn, buffers, err
}
