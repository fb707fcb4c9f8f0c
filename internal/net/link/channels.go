package link

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/baize/baize/internal/net/link/sctp"
	"github.com/baize/baize/internal/net/link/secure"
)

const (
	// reliableBacklog is the number of unacknowledged bytes above which messages wait in our own
	// queue, which has a bound where SCTP's has none.
	reliableBacklog = 256 << 10
	// maxEarly bounds the packets that are kept for the moment at which the handshake ends.
	maxEarly = 4
)

var errWebRTC = errors.New("WebRTC did not connect")

// channels is a WebRTC connection with its two data channels: ICE in route.go, then DTLS, then SCTP. Once
// open it has no goroutine. The port's reader handles what comes, and whoever sends writes to the socket.
type channels struct {
	// Fixed.
	port *Port
	host bool
	own  credentials
	born time.Time
	// inbox takes datagrams, unless it is full.
	inbox                  chan Message
	reached, opened, ended *onceEvent
	readable, drained      chan struct{}
	shaking                sync.WaitGroup

	mu sync.Mutex
	// remote is the zero value until the other side's description has come.
	remote description
	route
	// handshake and early give way to cipher.
	handshake *secure.Handshake
	early     [][]byte
	giveUp    context.CancelFunc
	cipher    *secure.Cipher
	streams   *sctp.Association
	// alarm rings at alarmAt, for streams.
	alarm   *time.Timer
	alarmAt time.Duration
	// drainTo is the backlog for which the writer waits, or -1.
	drainTo int
	// shortcut may be nil.
	shortcut func([]byte) bool
	closed   bool
}

// newChannels returns a connection that must be closed.
func (p *Port) newChannels(host bool) *channels {
	c := &channels{
		port: p, host: host, own: newCredentials(), born: time.Now(), inbox: make(chan Message, inboxSize),
		reached: newOnceEvent(), opened: newOnceEvent(), ended: newOnceEvent(),
		readable: make(chan struct{}, 1), drained: make(chan struct{}, 1), alarmAt: sctp.Never, drainTo: -1,
	}
	c.streams = sctp.New(sctp.Options{
		Host: host, Seed: rand.Uint64(), MaxMessage: maxFrame, MaxDatagram: MaxDatagram, Send: c.seal, Datagram: c.deliverDatagram,
	})
	c.handshake = secure.NewHandshake(func(packet []byte) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.send(packet)
	})
	c.alarm = time.AfterFunc(sctp.Never, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.alarmAt = sctp.Never
		c.flushAt(c.now())
	})
	return c
}

func (c *channels) now() time.Duration { return time.Since(c.born) }

// connect starts to look for the other side, which says whether it waits for us to begin the handshake.
func (c *channels) connect(remote description) {
	c.mu.Lock()
	defer c.mu.Unlock()
	ctx, cancel := context.WithCancel(context.Background())
	c.remote, c.giveUp = remote, cancel
	c.startRouting()
	handshake := c.handshake
	c.shaking.Go(func() {
		select {
		case <-c.reached.done:
		case <-ctx.Done():
			return
		}
		cipher, err := handshake.Run(ctx, c.port.identity, remote.fingerprint, !remote.begins)
		if err != nil {
			c.ended.set()
			return
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.cipher, c.handshake = cipher, nil
		for _, packet := range c.early {
			c.decipher(packet, c.chosen)
		}
		c.early = nil
		c.flushAt(c.now())
	})
}

// receive handles a packet of DTLS, and may overwrite it.
func (c *channels) receive(packet []byte, from *path) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.closed:
	case c.cipher != nil:
		c.decipher(packet, from)
	case !secure.IsData(packet):
		c.follow(from)
		c.handshake.Feed(packet)
	case len(c.early) < maxEarly:
		c.early = append(c.early, bytes.Clone(packet))
	}
}

func (c *channels) decipher(packet []byte, from *path) {
	now := c.now()
	reply, err := c.cipher.Open(packet, func(data []byte, newest bool) error {
		c.silentBeats = 0
		if newest {
			c.follow(from)
		}
		return c.streams.Handle(data, now)
	})
	if reply != nil {
		c.send(reply)
	}
	c.flushAt(now)
	if c.streams.Open() {
		c.opened.set()
	}
	if c.streams.Readable() {
		notify(c.readable)
	}
	if c.streams.Backlog() <= c.drainTo {
		notify(c.drained)
	}
	if err != nil {
		c.ended.set()
	}
}

// deliverDatagram cannot wait, since the port's reader serves every link.
func (c *channels) deliverDatagram(data []byte) {
	if c.shortcut != nil && c.shortcut(data) {
		return
	}
	select {
	case c.inbox <- Message{Data: bytes.Clone(data), Datagram: true}:
	default:
	}
}

func (c *channels) seal(data []byte) {
	packet, err := c.cipher.Seal(data)
	if err != nil {
		c.ended.set()
		return
	}
	c.send(packet)
}

// flushAt sends what is due, and sets the alarm for the rest. One that rings early does no harm.
func (c *channels) flushAt(now time.Duration) {
	if c.closed || c.cipher == nil {
		return
	}
	c.streams.Flush(now)
	switch due := c.streams.Due(); {
	case due < c.alarmAt:
		c.alarm.Reset(due - now)
		c.alarmAt = due
	case due == sctp.Never && c.alarmAt != sctp.Never:
		c.alarm.Stop()
		c.alarmAt = sctp.Never
	}
}

// await waits for an event of this connection.
func (c *channels) await(ctx context.Context, event *onceEvent, timeout time.Duration) error {
	select {
	case <-event.done:
		return nil
	case <-c.ended.done:
	case <-ctx.Done():
	case <-time.After(timeout):
	}
	return errWebRTC
}

// read waits for the next frame of the reliable channel.
func (c *channels) read() (frame []byte, text bool, err error) {
	for ended := false; ; {
		message, ok, err := c.tryRead()
		if limit, over := errors.AsType[sctp.TooLargeError](err); over {
			return nil, false, tooLarge(int(limit))
		}
		switch {
		case ok:
			return message.Data, message.Text, err
		case ended:
			return nil, false, fmt.Errorf("%w: %w", ErrClosed, sctp.ErrEnded)
		}
		select {
		case <-c.readable:
		case <-c.ended.done:
			ended = true
		}
	}
}

func (c *channels) tryRead() (message sctp.Message, ok bool, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.streams.Readable() {
		return message, false, nil
	}
	message, err = c.streams.Read()
	c.flushAt(c.now())
	return message, true, err
}

// write queues a frame on the reliable channel, once there is room. It may wait for flush, so that
// frames share packets.
func (c *channels) write(frame []byte, text bool) error {
	if !c.drain(reliableBacklog) {
		return ErrClosed
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.streams.Write(sctp.Message{Data: frame, Text: text})
	return nil
}

// flush does nothing on nil.
func (c *channels) flush() {
	if c != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.flushAt(c.now())
	}
}

// drain waits until at most backlog bytes are unacknowledged. It reports false if the end came first.
func (c *channels) drain(backlog int) bool {
	for !c.hasDrained(backlog) {
		select {
		case <-c.drained:
		case <-c.ended.done:
			return false
		}
	}
	return true
}

func (c *channels) hasDrained(backlog int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.streams.Backlog() <= backlog {
		c.drainTo = -1
		return true
	}
	c.drainTo = backlog
	c.flushAt(c.now())
	return false
}

func (c *channels) sendDatagram(data []byte) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.now()
	sent := !c.closed && c.streams.WriteDatagram(data, now)
	c.flushAt(now)
	return sent
}

// close does nothing on nil.
func (c *channels) close() {
	if c == nil {
		return
	}
	defer c.shaking.Wait()
	c.ended.set()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return
	}
	if c.cipher != nil {
		c.streams.Acknowledge()
		if goodbye, err := c.cipher.Goodbye(); err == nil {
			c.send(goodbye)
		}
	}
	c.closed = true
	c.alarm.Stop()
	if c.giveUp != nil {
		c.giveUp()
		c.stopRouting()
	}
}
