package link

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/coder/websocket"

	"github.com/baize/baize/internal/net/wire"
)

// maxSignal bounds a message of the handshake, in bytes. An offer takes about 500.
const maxSignal = 16 << 10

// The types of message in the handshake.
const (
	typeHello  = "hello"
	typeOffer  = "offer"
	typeAnswer = "answer"
	typeStart  = "start"
)

// signal is any message of the handshake but the client's hello and a bye.
type signal struct {
	Type      string `json:"type"`
	Version   int    `json:"version,omitempty"`
	SDP       string `json:"sdp,omitempty"`
	Transport string `json:"transport,omitempty"`
}

// socket is a WebSocket with the connection under it. Deadlines on that connection stand in for
// contexts, which would cost allocations for each frame and could not end a stalled close.
type socket struct {
	ws  *websocket.Conn
	raw net.Conn

	// Owned by whoever reads.
	buffer bytes.Buffer
	unread io.Reader
}

func newSocket(ws *websocket.Conn, raw net.Conn) *socket {
	// The library's own limit closes the socket before the peer can be told why.
	ws.SetReadLimit(-1)
	return &socket{ws: ws, raw: raw}
}

// read returns the next frame, which is valid until the next call.
func (s *socket) read(limit int) (frame []byte, text bool, err error) {
	kind, r, err := s.ws.Reader(context.Background())
	if err != nil {
		return nil, false, closed(err)
	}
	if s.buffer.Cap() > 2*maxFrame {
		s.buffer = bytes.Buffer{}
	}
	s.buffer.Reset()
	if _, err := s.buffer.ReadFrom(io.LimitReader(r, int64(limit)+1)); err != nil {
		return nil, false, closed(err)
	}
	if s.buffer.Len() > limit {
		s.unread = r
		return nil, false, tooLarge(limit)
	}
	return s.buffer.Bytes(), kind == websocket.MessageText, nil
}

// discard reads until the socket ends. Closing with unread bytes would reset the connection, which
// can destroy a bye that is still on its way.
func (s *socket) discard() {
	for r := s.unread; ; {
		var err error
		if r != nil {
			_, err = io.Copy(io.Discard, r)
		}
		if err == nil {
			_, r, err = s.ws.Reader(context.Background())
		}
		if err != nil {
			return
		}
	}
}

func (s *socket) write(frame []byte, text bool) error {
	kind := websocket.MessageBinary
	if text {
		kind = websocket.MessageText
	}
	if err := s.ws.Write(context.Background(), kind, frame); err != nil {
		return closed(err)
	}
	return nil
}

// readSignal returns the next message of the handshake, and its bytes until the next read.
func (s *socket) readSignal() (signal, []byte, error) {
	frame, text, err := s.read(maxSignal)
	if err != nil {
		return signal{}, nil, err
	}
	var message signal
	if !text {
		return signal{}, nil, malformed("the handshake takes only text frames")
	}
	if err := json.Unmarshal(frame, &message); err != nil {
		return signal{}, nil, malformed("the handshake cannot be read: %v", err)
	}
	return message, frame, nil
}

func (s *socket) writeJSON(message any) error {
	data, err := json.Marshal(message)
	if err != nil {
		return err
	}
	return s.write(data, true)
}

// ping shows whatever lies between that the socket is in use. The answer does not matter.
func (s *socket) ping() {
	ctx, cancel := context.WithTimeout(context.Background(), keepAliveTime)
	defer cancel()
	_ = s.ws.Ping(ctx)
}

// refuse ends a socket that nobody is reading, with a reason.
func (s *socket) refuse(bye *wire.Bye) {
	_ = s.raw.SetDeadline(time.Now().Add(flushTime))
	if s.writeJSON(bye) != nil {
		s.cut()
		return
	}
	s.close()
}

// close says goodbye in the WebSocket's own way, if the other side answers in time.
func (s *socket) close() {
	timer := time.AfterFunc(flushTime, s.cut)
	defer timer.Stop()
	_ = s.ws.Close(websocket.StatusNormalClosure, "")
	s.cut()
}

// cut ends the connection at once, and with it every blocked read and write.
func (s *socket) cut() {
	conn := s.raw
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	_ = conn.Close()
	_ = s.ws.CloseNow()
}

func closed(cause error) error {
	return fmt.Errorf("%w: %w", ErrClosed, cause)
}
