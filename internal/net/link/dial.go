package link

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"time"

	"github.com/coder/websocket"

	"github.com/baize/baize/internal/net/wire"
)

const (
	// fallbackTime is how long Auto tries WebRTC, and webRTCOnlyTime how long WebRTC does.
	fallbackTime   = 3 * time.Second
	webRTCOnlyTime = 15 * time.Second
	// attempts is the most connections that one Dial tries, each from a new port, in case one is blocked.
	attempts = 3
	// maxHostMessage bounds a message from the host, in bytes: the whole state of the largest room.
	maxHostMessage = 256 << 20
)

// DialOptions says how to connect. The zero value is right for most.
type DialOptions struct {
	// Transport is Auto, WebRTC or WebSocket. Empty means Auto.
	Transport string
	// HTTPClient opens the socket. Nil means http.DefaultClient.
	HTTPClient *http.Client
}

// Dial takes the client's steps of the handshake, which is all that ctx governs. It fills in the
// type of hello, and its version if that is zero. A refusal is a *wire.Bye.
func Dial(ctx context.Context, socketURL string, hello wire.Hello, options DialOptions) (Link, error) {
	transport := cmp.Or(options.Transport, Auto)
	if transport != Auto && transport != WebRTC && transport != WebSocket {
		return nil, fmt.Errorf("unknown transport %q: use auto, webrtc or websocket", transport)
	}
	ctx, cancel := context.WithTimeout(ctx, helloTime+startTime)
	defer cancel()
	s, err := dialSocket(ctx, socketURL, options.HTTPClient)
	if err != nil {
		return nil, err
	}
	c := &Conn{socket: s, limit: maxHostMessage}
	stop := context.AfterFunc(ctx, s.cut)
	err = c.introduce(ctx, hello, transport)
	interrupted := !stop()
	if interrupted {
		err = ctx.Err()
	}
	if err != nil {
		c.dropChannels()
		s.cut()
		return nil, err
	}
	return c.start(), nil
}

func dialSocket(ctx context.Context, socketURL string, client *http.Client) (*socket, error) {
	// A proxy may have chosen a server that is frozen, and will choose another for the next try.
	ctx, cancel := context.WithTimeout(ctx, helloTime)
	defer cancel()
	var raw net.Conn
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(info httptrace.GotConnInfo) { raw = info.Conn }})
	ws, response, err := websocket.Dial(ctx, socketURL, &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // Dial does.
	if err != nil {
		return nil, dialError(response, err)
	}
	if raw == nil {
		_ = ws.CloseNow()
		return nil, errors.New("the HTTP client must make its connections with an http.Transport")
	}
	return newSocket(ws, raw), nil
}

// dialError keeps the URL, which holds the room's secret id, out of what may be logged.
func dialError(response *http.Response, err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	var body struct{ Error string }
	if response != nil && response.Body != nil && json.NewDecoder(response.Body).Decode(&body) == nil && body.Error != "" {
		err = fmt.Errorf("%s: %s", response.Status, body.Error)
	}
	return fmt.Errorf("reach the server: %w", err)
}

func (c *Conn) introduce(ctx context.Context, hello wire.Hello, transport string) error {
	hello.Type, hello.Version = typeHello, cmp.Or(hello.Version, wire.Version)
	if _, err := c.ask(hello, typeHello); err != nil {
		return err
	}
	if transport != WebSocket {
		timeout := fallbackTime
		if transport == WebRTC {
			timeout = webRTCOnlyTime
		}
		err := c.tryWebRTC(ctx, timeout)
		if err != nil && (transport == WebRTC || !errors.Is(err, errWebRTC)) {
			return err
		}
	}
	return c.socket.writeJSON(signal{Type: typeStart, Transport: c.Transport()})
}

// ask sends a message of the handshake and waits for the host's reply.
func (c *Conn) ask(message any, replyType string) (signal, error) {
	// A host that has hung up may have said why, so a failed write is left to the read to report.
	_ = c.socket.writeJSON(message)
	for {
		reply, frame, err := c.socket.readSignal()
		if err != nil || reply.Type == replyType {
			return reply, err
		}
		if bye := new(wire.Bye); reply.Type == wire.TypeBye && json.Unmarshal(frame, bye) == nil {
			return reply, bye
		}
	}
}

func (c *Conn) tryWebRTC(ctx context.Context, timeout time.Duration) (err error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	for range attempts {
		err = c.attempt(ctx, timeout)
		if err == nil {
			return nil
		}
		c.dropChannels()
		if ctx.Err() != nil || !errors.Is(err, errWebRTC) {
			break
		}
	}
	return err
}

func (c *Conn) attempt(ctx context.Context, timeout time.Duration) error {
	offer, err := c.prepareOffer()
	if err != nil {
		return fmt.Errorf("%w: %w", errWebRTC, err)
	}
	answer, err := c.ask(signal{Type: typeOffer, SDP: offer}, typeAnswer)
	if err != nil {
		return err
	}
	remote, err := readDescription(answer.SDP)
	if err != nil {
		return fmt.Errorf("%w: %w", errWebRTC, err)
	}
	c.channels.connect(remote)
	if err := c.channels.await(ctx, c.channels.reached, timeout/attempts); err != nil {
		return fmt.Errorf("%w: the server's UDP port does not answer", err)
	}
	return c.channels.await(ctx, c.channels.opened, timeout)
}

func (c *Conn) prepareOffer() (string, error) {
	udp, err := net.ListenUDP("udp", nil)
	if err != nil {
		return "", err
	}
	c.ownPort, err = NewPort(udp)
	if err != nil {
		return "", err
	}
	c.channels = c.ownPort.newChannels(false)
	return c.channels.offer()
}

func (c *Conn) dropChannels() {
	c.closeChannels()
	c.channels, c.ownPort = nil, nil
}
