package link

import (
	"bytes"
	"io"
	"sync/atomic"
	"time"

	"github.com/pion/rtcp"
	"github.com/pion/rtp"
	"github.com/pion/transport/v5/packetio"
	"golang.org/x/time/rate"
)

const (
	// The host passes on this much of a peer's sound in a second, and drops the rest. A browser sends 50
	// packets and about 9 kB.
	soundPackets, soundBytes = 110, 24 << 10
	// maxSound bounds a packet's payload, in bytes.
	maxSound = 1100
	// floodPackets in a second, of any kind, end a call. Twice as many may come at once, as after a stall.
	floodPackets = 500
	// maxStreams bounds the sources that a peer's packets name, since pion keeps something for each.
	maxStreams = 64
	// reportEvery is the number of packets between two reports of loss, which an encoder adapts to.
	reportEvery = 100
	// queuedSounds may wait to be heard. That is over half a second of every lane.
	queuedSounds = 256

	// silence is the level of no sound, and usualLevel that of a packet which names none.
	silence, usualLevel = 127, 30
)

// intake takes a call's packets straight from the goroutine that decrypts them. That one must never wait for
// a call, since pion closes a call under a lock while it waits for that goroutine.
type intake struct {
	call    *Call
	sounds  chan Sound
	streams atomic.Int32
	// flood is nil on a client, which trusts its host.
	flood, packets, bytes *rate.Limiter

	// Owned by the goroutine that decrypts RTP.
	packet   rtp.Packet
	ssrc     uint32 // of the one stream that a peer may send
	started  bool
	reported uint16 // the newest packet at the last report
	received int    // since then
}

func newIntake(c *Call, limited bool) *intake {
	in := &intake{call: c, sounds: make(chan Sound, queuedSounds)}
	if limited {
		in.flood = rate.NewLimiter(floodPackets, 2*floodPackets)
		in.packets, in.bytes = rate.NewLimiter(soundPackets, soundPackets), rate.NewLimiter(soundBytes, soundBytes)
	}
	return in
}

// open is called for each new source of RTP or RTCP.
func (in *intake) open(kind packetio.BufferPacketType, _ uint32) io.ReadWriteCloser {
	if in.streams.Add(1) > maxStreams {
		in.call.ended.set()
	}
	return &inlet{intake: in, sound: kind == packetio.RTPBufferPacket, closed: newOnceEvent()}
}

func (in *intake) take(data []byte, now time.Time) {
	f, p := in.call.format.Load(), &in.packet
	if f == nil || p.Unmarshal(data) != nil || len(p.Payload) == 0 {
		return
	}
	s := Sound{Seq: p.SequenceNumber, Time: p.Timestamp, Level: usualLevel, Payload: p.Payload}
	s.Redundant = f.red != 0 && p.PayloadType == f.red
	if !s.Redundant && p.PayloadType != f.opus {
		return
	}
	if level := p.GetExtension(f.level); f.level != 0 && len(level) > 0 {
		s.Level = level[0] & silence
	}
	if len(p.CSRC) > 0 {
		s.Source = p.CSRC[0]
	}
	if in.flood == nil || in.admit(p, now) {
		s.Payload = bytes.Clone(s.Payload)
		select {
		case in.sounds <- s:
		default:
		}
	}
}

// passOn returns when the call has ended.
func (in *intake) passOn(hear func(Sound)) {
	for {
		select {
		case s := <-in.sounds:
			hear(s)
		case <-in.call.ended.done:
			return
		}
	}
}

func (in *intake) admit(p *rtp.Packet, now time.Time) bool {
	if !in.started {
		in.started, in.ssrc, in.reported = true, p.SSRC, p.SequenceNumber-1
	}
	if p.SSRC != in.ssrc || len(p.Payload) > maxSound || !in.packets.AllowN(now, 1) || !in.bytes.AllowN(now, len(p.Payload)) {
		return false
	}
	in.received++
	if expected := int(int16(p.SequenceNumber - in.reported)); in.received >= reportEvery && expected > 0 {
		lost := max(0, expected-in.received)
		go in.call.report(rtcp.ReceptionReport{SSRC: p.SSRC, FractionLost: uint8(256 * lost / expected), LastSequenceNumber: uint32(p.SequenceNumber)})
		in.reported, in.received = p.SequenceNumber, 0
	}
	return true
}

// inlet stands in for the buffer of one source, and holds nothing.
type inlet struct {
	*intake
	sound  bool
	closed *onceEvent
}

func (i *inlet) Write(data []byte) (int, error) {
	i.arrive(data, time.Now())
	return len(data), nil
}

func (i *inlet) arrive(data []byte, now time.Time) {
	if i.flood != nil && !i.flood.AllowN(now, 1) {
		i.call.ended.set()
	} else if i.sound {
		i.take(data, now)
	}
}

func (i *inlet) Read([]byte) (int, error) {
	select {
	case <-i.closed.done:
	case <-i.call.ended.done:
	}
	return 0, io.EOF
}

func (i *inlet) Close() error {
	i.closed.set()
	return nil
}
