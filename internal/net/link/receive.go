package link

import (
	"bytes"
	"errors"

	"github.com/baize/baize/internal/net/wire"
)

// deliver waits for room in the inbox, which slows a sender down to its reader's pace.
func (c *Conn) deliver(message Message) {
	select {
	case c.inbox <- message:
	case <-c.closing.done:
	}
}

// readMessages delivers what arrives on a reliable, ordered stream of frames, until that fails.
func (c *Conn) readMessages(next func() (frame []byte, text bool, err error)) error {
	parts := assembler{limit: c.limit}
	for {
		frame, text, err := next()
		if err != nil {
			return err
		}
		if c.channels == nil && !text && len(frame) > 0 && frame[0] == datagramFrame {
			if len(frame)-1 > MaxDatagram {
				return tooLarge(MaxDatagram)
			}
			c.deliver(Message{Data: bytes.Clone(frame[1:]), Datagram: true})
			continue
		}
		message, err := parts.add(frame, text)
		if err != nil {
			return err
		}
		if message != nil {
			c.deliver(Message{Data: message})
		}
	}
}

func (c *Conn) readSocket() {
	err := c.readMessages(func() ([]byte, bool, error) { return c.socket.read(c.limit) })
	c.fail(err)
	if errors.Is(err, ErrMalformed) {
		c.socket.discard()
	}
	c.queue.close()
}

// readChannels reads the reliable channel, and has the socket beside it watched.
func (c *Conn) readChannels() {
	lastBye := make(chan []byte, 1)
	c.readers.Go(func() {
		lastBye <- c.watchSocket()
		c.channels.ended.set()
	})
	err := c.readMessages(c.channels.read)
	if !errors.Is(err, ErrMalformed) {
		c.channels.ended.set()
		if bye := <-lastBye; bye != nil {
			c.deliver(Message{Data: bye})
		}
	}
	c.fail(err)
}

// watchSocket waits for the end of a socket that carries no messages, and returns a host's bye.
func (c *Conn) watchSocket() (bye []byte) {
	for strays := 0; ; strays++ {
		message, frame, err := c.socket.readSignal()
		if err == nil && c.host && strays == maxSignals {
			err = malformed("after a start with WebRTC, messages belong on its channels")
		}
		switch {
		case errors.Is(err, ErrMalformed):
			c.fail(err)
			c.socket.discard()
			return nil
		case err != nil:
			return bye
		case message.Type == wire.TypeBye && !c.host:
			bye = bytes.Clone(frame)
		}
	}
}
