// Package https serves TLS beside plain HTTP on one TCP port, and finds the certificates for it.
package https

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"sync"
	"time"

	"github.com/baize/baize/internal/net/link"
)

const (
	// firstByteTime is how long a connection may stay silent before it has shown what it speaks.
	firstByteTime = 10 * time.Second
	// handshakeRecord starts every TLS connection, and no HTTP request.
	handshakeRecord = 0x16
	// acceptPause lets the system recover, as from a lack of file descriptors.
	acceptPause = 50 * time.Millisecond
)

type listener struct {
	net.Listener
	config *tls.Config
	sorted chan net.Conn
	ice    func(net.Conn)

	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
}

// Listen returns a listener whose connections are TLS or plain, as each client chooses. Those
// that speak ICE go to ice instead.
func Listen(inner net.Listener, config *tls.Config, ice func(net.Conn)) net.Listener {
	l := &listener{Listener: inner, config: config, ice: ice, sorted: make(chan net.Conn)}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	l.running.Go(func() {
		for {
			conn, err := inner.Accept()
			switch {
			case errors.Is(err, net.ErrClosed):
				l.cancel()
				return
			case err != nil:
				time.Sleep(acceptPause)
			default:
				l.running.Go(func() { l.sort(conn) })
			}
		}
	})
	return l
}

// sort runs apart from Accept, so that a silent client holds up nobody.
func (l *listener) sort(raw net.Conn) {
	stop := context.AfterFunc(l.ctx, func() { _ = raw.Close() })
	_ = raw.SetReadDeadline(time.Now().Add(firstByteTime))
	first := make([]byte, 1)
	_, err := io.ReadFull(raw, first)
	interrupted := !stop()
	if interrupted || err != nil {
		_ = raw.Close()
		return
	}
	_ = raw.SetReadDeadline(time.Time{})
	var conn net.Conn = &peeked{Conn: raw, unread: first}
	if link.StartsICE(first[0]) {
		l.ice(conn)
		return
	}
	if first[0] == handshakeRecord {
		conn = tls.Server(conn, l.config)
	}
	select {
	case l.sorted <- conn:
	case <-l.ctx.Done():
		_ = raw.Close()
	}
}

func (l *listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.sorted:
		return conn, nil
	case <-l.ctx.Done():
		return nil, net.ErrClosed
	}
}

func (l *listener) Close() error {
	err := l.Listener.Close()
	l.running.Wait()
	return err
}

// peeked is a connection with its first byte put back.
type peeked struct {
	net.Conn
	unread []byte
}

func (p *peeked) Read(buffer []byte) (int, error) {
	if len(p.unread) == 0 {
		return p.Conn.Read(buffer)
	}
	n := copy(buffer, p.unread)
	p.unread = p.unread[n:]
	return n, nil
}
