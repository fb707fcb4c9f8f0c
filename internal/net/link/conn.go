package link

import (
	"context"
	"encoding/json"
	"errors"
	"net/netip"
	"sync"
	"time"

	"github.com/baize/baize/internal/net/wire"
)

const (
	// flushTime is how long a closing link keeps trying to deliver.
	flushTime = time.Second
	// keepAliveTime is well within the minute for which many proxies let a socket be silent.
	keepAliveTime = 25 * time.Second
	// inboxSize is the number of messages that may wait for Receive.
	inboxSize = 64
)

// Conn is the Link over a real network.
type Conn struct {
	// Fixed after the handshake.
	socket   *socket
	channels *channels // nil over WebSocket
	ownPort  *Port     // nil on the host, whose links share one
	limit    int       // bytes in a received message
	host     bool      // which side this is
	// port, addresses and pagePort are where a host answers calls.
	port      *Port
	addresses func() []netip.AddrPort
	pagePort  uint16
	// keepAlive is how often a host pings a socket that carries no messages.
	keepAlive time.Duration

	queue   queue
	inbox   chan Message
	readers sync.WaitGroup

	// failure is written once, before failed is set.
	failure  error
	failOnce sync.Once
	failed   *onceEvent

	closeOnce sync.Once
	closing   *onceEvent
	done      *onceEvent
}

func (c *Conn) start() *Conn {
	_ = c.socket.raw.SetDeadline(time.Time{})
	c.queue.wake = make(chan struct{}, 1)
	c.failed, c.closing, c.done = newOnceEvent(), newOnceEvent(), newOnceEvent()
	if c.channels == nil {
		c.inbox = make(chan Message, inboxSize)
		c.readers.Go(c.readSocket)
	} else {
		c.inbox = c.channels.inbox
		c.readers.Go(c.readChannels)
	}
	go c.run()
	return c
}

// Send implements Link. After ErrBackedUp the link closes itself, and a host tells its peer why.
func (c *Conn) Send(message []byte) error {
	err := c.queue.push(message)
	if errors.Is(err, ErrBackedUp) {
		c.fail(closed(err))
		c.Close()
	}
	return err
}

// SendDatagram implements Link.
func (c *Conn) SendDatagram(data []byte) bool {
	switch {
	case len(data) == 0 || len(data) > MaxDatagram:
		return false
	case c.channels != nil:
		return c.channels.sendDatagram(data)
	}
	return c.queue.pushDatagram(data)
}

// Receive implements Link.
func (c *Conn) Receive(ctx context.Context) (Message, error) {
	select {
	case message := <-c.inbox:
		return message, nil
	case <-ctx.Done():
		return Message{}, ctx.Err()
	case <-c.failed.done:
	}
	select {
	case message := <-c.inbox:
		return message, nil
	default:
		return Message{}, c.failure
	}
}

// Transport implements Link.
func (c *Conn) Transport() string {
	if c.channels != nil {
		return WebRTC
	}
	return WebSocket
}

// Close implements Link.
func (c *Conn) Close() {
	c.closeOnce.Do(func() {
		c.fail(ErrClosed)
		c.closing.set()
		c.queue.close()
		go func() {
			giveUp := c.socket.cut
			if c.channels != nil {
				giveUp = c.channels.ended.set
			}
			select {
			case <-c.done.done:
			case <-time.After(flushTime):
				giveUp()
			}
		}()
	})
}

// CloseWith implements HostSide.
func (c *Conn) CloseWith(bye []byte) {
	if bye != nil {
		c.queue.pushBye(bye)
	}
	c.Close()
}

// Shortcut implements HostSide.
func (c *Conn) Shortcut(take func(datagram []byte) bool) {
	if c.channels != nil {
		c.channels.mu.Lock()
		defer c.channels.mu.Unlock()
		c.channels.shortcut = take
	}
}

// Done is closed once the link holds no socket and runs no goroutine.
func (c *Conn) Done() <-chan struct{} { return c.done.done }

func (c *Conn) fail(err error) {
	c.failOnce.Do(func() {
		c.failure = err
		c.failed.set()
	})
}

// run sends what is queued, and takes the link apart when either side has ended it.
func (c *Conn) run() {
	delivered := c.writeQueue() && (c.channels == nil || c.channels.drain(0))
	c.queue.close()
	bye, refusal := c.queue.outcome()
	if errors.Is(refusal, ErrBackedUp) {
		c.fail(closed(refusal)) // before the socket's end can be taken for the cause
	}
	if errors.Is(refusal, ErrBackedUp) && c.host {
		bye, _ = json.Marshal(wire.NewBye(wire.ByeSlow, "Your connection fell too far behind the table."))
		delivered = false
	}
	if bye != nil && !delivered {
		_ = c.socket.raw.SetWriteDeadline(time.Now().Add(flushTime))
		_ = c.socket.write(bye, true)
	}
	// The socket goes first, so that a bye on it is read before the channels are seen to end.
	c.socket.close()
	c.closeChannels()
	c.readers.Wait()
	c.done.set()
}

func (c *Conn) closeChannels() {
	c.channels.close()
	if c.ownPort != nil {
		_ = c.ownPort.Close()
	}
}

// writeQueue reports whether the queue closed with everything written.
func (c *Conn) writeQueue() bool {
	var ended <-chan struct{}
	var keepAlive <-chan time.Time
	if c.channels != nil {
		ended, keepAlive = c.channels.ended.done, time.Tick(c.keepAlive)
	}
	for {
		item, open := c.queue.pop()
		switch {
		case !open:
			return true
		case item.Data != nil:
			if c.write(item) != nil {
				return false
			}
			continue
		}
		c.channels.flush()
		select {
		case <-c.queue.wake:
		case <-keepAlive:
			c.readers.Go(c.socket.ping)
		case <-ended:
			return false
		}
	}
}

func (c *Conn) write(item Message) error {
	if item.Datagram || len(item.Data) <= compressAbove {
		return c.writeFrame(item.Data, !item.Datagram)
	}
	c.channels.flush() // compressing takes a while
	for _, chunk := range chunks(item.Data) {
		// Heartbeats must not wait for the end of a long download.
		for _, frame := range append(c.queue.popDatagrams(), chunk) {
			if err := c.writeFrame(frame, false); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *Conn) writeFrame(frame []byte, text bool) error {
	if c.channels != nil {
		return c.channels.write(frame, text)
	}
	return c.socket.write(frame, text)
}
