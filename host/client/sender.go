package client

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/baize/baize/internal/net/wire"
)

const (
	frame = time.Second / 60
	// The last pose goes this many times in all, so that it arrives even under heavy loss.
	sends       = 6
	repeatAfter = 40 * time.Millisecond
	// ackAfter is how long an acknowledgement waits for a pose to ride with.
	ackAfter = 30 * time.Millisecond
	// That of a few moving poses waits longer: it would cost more than it saves, and the host repeats
	// only resting ones.
	lazyAckAfter, fewPoses = 250 * time.Millisecond, 8

	pingInterval = time.Second
	// An unanswered ping is repeated sooner, so that a lossy link is not taken for a dead one.
	pingAgain = pingInterval / 2
	// Five seconds' worth. Counting pings and not time spares a process that was suspended.
	maxUnanswered = 10
)

var errSilent = errors.New("the host has gone silent")

// sender paces a client's datagrams: poses, acknowledgements and pings.
type sender struct {
	poses       map[streamKey]*outgoing
	input       wire.Input
	markerSends int // how many more datagrams must tell of a hidden marker
	buffer      []byte

	// Set for each connection.
	flusher    *time.Timer
	due        time.Time // when the flusher fires; zero if it is idle
	nextSlot   time.Time // no pose goes before this
	pinger     *time.Timer
	unanswered int
}

func (c *Client) startSending(end context.CancelCauseFunc) {
	s, l := &c.sender, c.link
	whileCurrent := func(action func()) func() {
		return func() {
			c.mu.Lock()
			defer c.mu.Unlock()
			if c.link == l {
				action()
			}
		}
	}
	s.unanswered, s.due = 0, time.Time{}
	s.flusher = time.AfterFunc(time.Hour, whileCurrent(c.flush))
	s.flusher.Stop()
	s.pinger = time.AfterFunc(0, whileCurrent(func() {
		s.unanswered++
		// Until it is in sync, a connection may be busy with one large message.
		if s.unanswered > maxUnanswered && (c.requests.open || s.unanswered > 6*maxUnanswered) {
			end(errSilent)
			return
		}
		s.pinger.Reset(pingAgain)
		c.sendInput(true)
	}))
}

func (c *Client) stopSending() {
	c.sender.flusher.Stop()
	c.sender.pinger.Stop()
}

func (c *Client) receiveDatagram(data []byte) error {
	datagram, err := c.replica.Decode(data)
	if err != nil {
		return fmt.Errorf("the host sent an unreadable datagram: %w", err)
	}
	if !datagram.Pong {
		wait := lazyAckAfter
		if len(datagram.Poses) > fewPoses || slices.ContainsFunc(datagram.Poses, func(p wire.Pose) bool { return p.Resting }) {
			wait = ackAfter
		}
		c.sendBy(time.Now().Add(wait))
		return nil
	}
	trip := time.Duration(milliseconds()-datagram.Sent) * time.Millisecond
	c.sender.pinger.Reset(max(pingAgain, pingInterval-trip))
	switch {
	case trip > maxUnanswered*pingAgain: // measures a stall, and not the link
	case c.stats.RoundTrip == 0:
		c.stats.RoundTrip = trip
	default:
		c.stats.RoundTrip += (trip - c.stats.RoundTrip) / 4
	}
	return nil
}

// sendBy makes sure that a datagram goes by a time, or at once if that has passed.
func (c *Client) sendBy(when time.Time) {
	s, now := &c.sender, time.Now()
	if when.Before(now) {
		when = now
	}
	if c.link != nil && (s.due.IsZero() || when.Before(s.due)) {
		s.due = when
		s.flusher.Reset(when.Sub(now))
	}
}

func (c *Client) flush() {
	s, now := &c.sender, time.Now()
	s.due = time.Time{}
	s.markerSends = max(0, s.markerSends-1)
	more, posed := s.markerSends > 0, false
	for key, out := range s.poses {
		stream, ok := c.streamOf(key)
		if !ok || out.sendsLeft == 0 {
			continue
		}
		if len(s.input.Poses) == wire.MaxInputPoses {
			c.sendInput(false)
		}
		s.input.Poses = append(s.input.Poses, wire.StreamPose{Stream: stream, Pose: out.pose})
		out.sendsLeft--
		more, posed = more || out.sendsLeft > 0, true
	}
	c.sendInput(false)
	if posed {
		// Half a frame of slack lets a caller at 60 Hz, whose timer is uneven, send each pose at once.
		if earliest := now.Add(-frame / 2); s.nextSlot.Before(earliest) {
			s.nextSlot = earliest
		}
		s.nextSlot = s.nextSlot.Add(frame)
	}
	if more {
		c.sendBy(now.Add(repeatAfter))
	}
}

func (c *Client) sendInput(ping bool) {
	s := &c.sender
	s.input.Seq++
	s.input.Ack = c.replica.Ack()
	s.input.Ping, s.input.Sent = ping, milliseconds()
	s.buffer = wire.AppendInput(s.buffer[:0], &s.input)
	s.input.Poses = s.input.Poses[:0]
	if c.link.SendDatagram(s.buffer) {
		c.stats.BytesOut += int64(len(s.buffer))
	}
}

// milliseconds is the clock of pings, which wraps.
func milliseconds() uint32 { return uint32(time.Now().UnixMilli()) }
