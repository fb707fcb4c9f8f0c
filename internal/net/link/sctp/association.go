// Package sctp is as much of SCTP as a link's two data channels need: one stream that is reliable and
// ordered, and one of datagrams that are never sent twice. It has no goroutine, lock or clock, so a
// packet costs only the call that handles it. It must run inside DTLS, on which it relies in place of
// checksums, tags and signed cookies.
package sctp

import (
	"errors"
	"fmt"
	"math"
	"time"
)

// Never is the time at which nothing is due. Times count from when the association was made.
const Never = time.Duration(math.MaxInt64)

// ErrEnded means that the other side has closed the association or a channel, or has used a third channel.
var ErrEnded = errors.New("the data channels have ended")

// TooLargeError is the limit in bytes that a message has passed. Nothing more is received after it.
type TooLargeError int

func (e TooLargeError) Error() string { return fmt.Sprintf("a message is over %d bytes", int(e)) }

// Options are fixed for an association's life.
type Options struct {
	// Host says that this side waits for the other to begin, and that its acknowledgements of datagrams
	// wait for a packet to ride with. A client acknowledges every second packet, as browsers do.
	Host bool
	// Seed is random. It gives the tag and the first TSN.
	Seed uint64
	// MaxMessage and MaxDatagram bound what is received, in bytes.
	MaxMessage, MaxDatagram int
	// Send gets each packet, and Datagram each datagram. Neither may keep its bytes or call back.
	Send, Datagram func([]byte)
}

// Message is one of the reliable stream.
type Message struct {
	Data []byte
	Text bool
}

// Association is one end of the two channels. After any other call, call Flush, and again when Due says.
type Association struct {
	setup    setup
	arrivals arrivals
	inbound  inbound
	outbound outbound
	packer   packer
}

// New returns an association that has yet to open.
func New(o Options) *Association {
	a := &Association{
		setup:    setup{tag: uint32(o.Seed>>32) | 1, firstTSN: uint32(o.Seed)},
		arrivals: arrivals{patient: o.Host, ackAt: Never},
		inbound:  inbound{maxMessage: o.MaxMessage, maxDatagram: o.MaxDatagram, deliver: o.Datagram, offered: receiveWindow},
		outbound: outbound{acked: uint32(o.Seed) - 1, window: leastWindow, retryAt: Never},
		packer:   packer{send: o.Send, ports: port<<16 | port},
	}
	if o.Host {
		a.setup.retryAt = hostPatience
	}
	return a
}

// Open reports whether the channels can be used.
func (a *Association) Open() bool { return a.setup.open }

// Handle takes in a packet, and keeps no reference to it. The only error is ErrEnded.
func (a *Association) Handle(packet []byte, now time.Duration) error {
	if len(packet) < packetHeader {
		return nil
	}
	// Only one of each of these counts, which bounds the work that a packet can cause.
	var sack, forward, heartbeat []byte
	var seen sighting
	for head, body := range elements(packet[packetHeader:]) {
		switch kind := byte(head >> 8); kind {
		case typeData:
			if f, ok := readFragment(byte(head), body); ok && a.setup.met {
				if err := a.receive(&f, &seen); err != nil {
					return err
				}
			}
		case typeSack:
			sack = body
		case typeForward:
			forward = body
		case typeHeartbeat:
			heartbeat = body
		case typeInit, typeInitAck:
			a.meet(kind, be.Uint32(packet), body, now)
			return nil
		case typeCookieEcho, typeCookieAck:
			a.finishSetup(kind)
		case typeAbort, typeShutdown, typeReconfig:
			return ErrEnded
		}
	}
	if !a.setup.open {
		return nil
	}
	if heartbeat != nil {
		a.packer.echo(typeHeartbeatAck, heartbeat)
	}
	if len(forward) >= 4 {
		a.arrivals.skipTo(be.Uint32(forward))
		seen.afterGap = true
	}
	a.outbound.readSack(sack, now)
	a.arrivals.schedule(seen, now)
	return nil
}

func (a *Association) receive(f *fragment, seen *sighting) error {
	if !f.belongs() {
		return ErrEnded
	}
	a.setup.open = true // its COOKIE ACK may have been lost
	inTurn := f.tsn == a.arrivals.through+1
	fresh := a.arrivals.wants(f.tsn) && a.inbound.hasRoom(f, inTurn)
	seen.bytes += len(f.payload)
	seen.reliable = seen.reliable || f.stream == reliableStream
	seen.urgent = seen.urgent || !fresh || ahead(f.tsn, a.arrivals.highest) > 1 || f.has(flagAckNow)
	seen.afterGap = seen.afterGap || a.arrivals.hasGap()
	if !fresh {
		return nil
	}
	a.arrivals.note(f.tsn)
	return a.inbound.add(f)
}

// Readable reports whether Read has a message or an error.
func (a *Association) Readable() bool { return len(a.inbound.ready) > 0 || a.inbound.fault != nil }

// Read returns the next message, which is the caller's, or after the last one a TooLargeError. Ask Readable first.
func (a *Association) Read() (Message, error) {
	if len(a.inbound.ready) == 0 {
		return Message{}, a.inbound.fault
	}
	message := a.inbound.pop()
	if a.inbound.hasReopened() {
		a.arrivals.ackAt = 0
	}
	return message, nil
}

// Write queues a message, whose bytes must not change afterwards. The caller keeps its size, which is
// that of a burst, and Backlog in bounds.
func (a *Association) Write(m Message) { a.outbound.queue(m) }

// Backlog returns the bytes of the messages that have been written and not acknowledged.
func (a *Association) Backlog() int { return a.outbound.backlog }

// WriteDatagram reports false if the datagram was skipped: it is empty or too long for a packet, or too
// many are unacknowledged. It keeps no reference to data.
func (a *Association) WriteDatagram(data []byte, now time.Duration) bool {
	if !a.setup.open || len(data) == 0 || len(data) > maxPayload || a.outbound.isCrowded() {
		return false
	}
	a.packControl(now, dataHeader+len(data))
	a.outbound.packDatagram(&a.packer, data, now)
	return true
}

// Flush sends all that is due.
func (a *Association) Flush(now time.Duration) {
	if !a.setup.open {
		a.retrySetup(now)
		return
	}
	a.outbound.expire(now)
	next := a.outbound.nextBody()
	if next > 0 || now >= a.arrivals.ackAt || a.outbound.mustForward {
		a.packControl(now, next)
		a.outbound.packMessages(&a.packer, now)
	}
	a.packer.flush()
	a.outbound.arm(now)
}

// packControl adds the chunks that go before data: those that are due, and those that can ride with a
// chunk whose body has that length.
func (a *Association) packControl(now time.Duration, body int) {
	const riders = 2*chunkHeader + sackHeader + 4
	rides := a.packer.fits(riders + body)
	if a.arrivals.ackAt != Never && (rides || now >= a.arrivals.ackAt) {
		a.arrivals.packSack(&a.packer, a.inbound.offer())
	}
	if rides || a.outbound.mustForward {
		a.outbound.packForward(&a.packer)
	}
}

// Acknowledge sends a SACK that is waiting for its time, as a side does before it goes.
func (a *Association) Acknowledge() {
	if a.arrivals.ackAt != Never {
		a.arrivals.packSack(&a.packer, a.inbound.offer())
		a.packer.flush()
	}
}

// Due returns when Flush next has something to do.
func (a *Association) Due() time.Duration {
	if !a.setup.open {
		return a.setup.retryAt
	}
	return min(a.arrivals.ackAt, a.outbound.retryAt)
}
