package feed

import (
	"cmp"
	"math"
	"slices"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/physics/rigid"
)

const (
	// burstTicks is how many ticks of unspent budget a stream saves up.
	burstTicks = 6
	// maxBurst keeps the datagrams of a round trip inside wire.Window.
	maxBurst = 12
	// mostIdleRoom is how many tracks a stream with nothing to send keeps buffers for.
	mostIdleRoom = 16
	// headerCost is the bytes of a snapshot beside its poses.
	headerCost = 9
	// Trust pays after a Flush of at least dearFlush bytes, and dearPose for each pose. It lasts trustTicks.
	dearFlush, dearPose, trustTicks = 128, 2, 4
)

// Stream decides which poses one peer gets next, and encodes them against what that peer has
// acknowledged. Its work follows what moves, and not what exists.
type Stream struct {
	tracks map[uint32]*track
	// active holds the tracks with something unsent or unacknowledged, and some that just had.
	active []*track
	// pending counts the unfinished tracks, and pointers those of them that are pointers.
	pending, pointers int

	// rate is in bytes a tick. The budget is in debt after a datagram that outgrew its estimate.
	rate, budget float64
	flushed      uint32
	started      bool

	// dear says that the last Flush built only on acknowledged snapshots, and cost much.
	dear    bool
	flights flights
	encoder wire.Encoder
	// Scratch space of Flush: the tracks that are due, by falling priority, and one datagram's.
	urgent, ordinary, picked []*track
}

// NewStream returns a stream that sends at most that many bytes a second. 0 sets no limit.
func NewStream(bytesPerSecond int) *Stream {
	s := &Stream{tracks: map[uint32]*track{}, rate: maxBurst * wire.MaxDatagram}
	if bytesPerSecond > 0 {
		s.rate = float64(bytesPerSecond) / rigid.TickRate
	}
	return s
}

// Move gives a handle's newest state. Call it only for what changed.
func (s *Stream) Move(handle uint32, m Motion) {
	t := s.tracks[handle]
	if t == nil {
		t = &track{handle: handle}
		s.tracks[handle] = t
	}
	t.move(m)
	s.review(t)
}

// Forget ends a handle: the peer gets no other byte about it.
func (s *Stream) Forget(handle uint32) {
	if t := s.tracks[handle]; t != nil {
		delete(s.tracks, handle)
		t.forgotten = true
		s.review(t)
	}
}

// Ack takes an acknowledgement that arrived at tick. A false one harms only its sender's view.
func (s *Stream) Ack(a wire.Ack, tick uint32) {
	s.flights.ack(a, tick, func(t *track, b *wire.Baseline) {
		t.acknowledge(b)
		s.review(t)
	})
	if s.pending == 0 && cap(s.active) > mostIdleRoom {
		s.shrink()
	}
}

// shrink gives back the buffers of a burst that is over.
func (s *Stream) shrink() {
	for _, t := range s.active {
		t.listed = false
	}
	s.active, s.urgent, s.ordinary, s.picked, s.flights.spare = nil, nil, nil, nil, nil
}

// Pending reports that something is unsent or unacknowledged, so that Flush has work.
func (s *Stream) Pending() bool { return s.pending > 0 }

// OnlyPointers reports that nothing else is pending, so that a Flush may wait twice as long.
func (s *Stream) OnlyPointers() bool { return s.pending == s.pointers }

// Lossy reports that so many snapshots are being lost that a Flush on every tick is worth its cost.
func (s *Stream) Lossy() bool { return s.flights.lossy }

// review keeps active and pending in step with a track that changed.
func (s *Stream) review(t *track) {
	if pending := t.unfinished(); pending != t.pending {
		change := 1
		if !pending {
			change = -1
		}
		t.pending, s.pending = pending, s.pending+change
		if t.motion.Pointer {
			s.pointers += change
		}
	}
	if t.pending && !t.listed {
		t.listed = true
		s.active = append(s.active, t)
	}
}

// Flush sends what is due and fits the budget, as the poses of this tick. A datagram is valid until
// send returns, which reports whether the link took it. A second Flush in a tick does nothing.
func (s *Stream) Flush(tick uint32, send func(datagram []byte) bool) {
	elapsed := uint32(burstTicks)
	if s.started {
		elapsed = tick - s.flushed
	}
	if elapsed == 0 {
		return
	}
	s.flushed, s.started = tick, true
	// A late Flush may spend all that it waited for, up to a quarter of a second's worth.
	saved := s.rate * float64(min(max(elapsed, burstTicks), rigid.TickRate/4))
	s.budget = min(s.budget+s.rate*float64(elapsed), saved)

	s.rank(tick)
	urgent, ordinary := s.urgent, s.ordinary
	// A pose is far cheaper to predict from the last one than from one that is a round trip old. So every
	// second Flush trusts that the one before has arrived, and one loss can then cost two snapshots. That
	// is risked only on a link that loses nothing, and never for what a person steers.
	trusting := s.dear && elapsed <= trustTicks && len(urgent) == 0 && s.flights.flawless()
	if !trusting {
		s.flights.trustFrom = s.flights.next
	}
	budget := s.budget
	for range s.flights.allowance(tick) {
		if s.budget <= 0 || len(urgent)+len(ordinary) == 0 {
			break
		}
		// The urgent go first, but leave a quarter to the others, so that nothing starves.
		room := math.Min(s.budget, wire.MaxDatagram) - headerCost
		s.picked = s.picked[:0]
		spare := s.pick(&urgent, room*3/4, true)
		spare = s.pick(&ordinary, room/4+spare, true)
		s.pick(&urgent, spare, false)
		if !s.transmit(tick, trusting, send) {
			break
		}
	}
	poses := len(s.urgent) + len(s.ordinary) - len(urgent) - len(ordinary)
	s.dear = !trusting && budget-s.budget >= float64(max(dearFlush, dearPose*poses))
}

// rank drops the finished tracks from active, and sorts those that are due. A track's priority is
// how long it has been due, so it grows until the track is sent.
func (s *Stream) rank(tick uint32) {
	s.urgent, s.ordinary = s.urgent[:0], s.ordinary[:0]
	s.active = slices.DeleteFunc(s.active, func(t *track) bool {
		t.listed = t.pending
		return !t.listed
	})
	for _, t := range s.active {
		switch {
		case !t.due(tick, &s.flights):
			t.priority = 0
		case t.motion.Urgent:
			t.priority++
			s.urgent = append(s.urgent, t)
		default:
			t.priority++
			s.ordinary = append(s.ordinary, t)
		}
	}
	byPriority := func(a, b *track) int {
		return cmp.Or(cmp.Compare(b.priority, a.priority), cmp.Compare(a.handle, b.handle))
	}
	slices.SortFunc(s.urgent, byPriority)
	slices.SortFunc(s.ordinary, byPriority)
}

// pick moves tracks from the front of a queue to picked, and returns the room that they leave.
func (s *Stream) pick(queue *[]*track, room float64, atLeastOne bool) float64 {
	for len(*queue) > 0 {
		t := (*queue)[0]
		cost := t.estimate()
		if cost > room && !atLeastOne {
			break
		}
		room -= cost
		s.picked, *queue, atLeastOne = append(s.picked, t), (*queue)[1:], false
	}
	return room
}

// transmit sends the picked tracks: in one datagram, unless their estimates were too low.
func (s *Stream) transmit(tick uint32, trusting bool, send func([]byte) bool) bool {
	slices.SortFunc(s.picked, func(a, b *track) int { return cmp.Compare(a.handle, b.handle) })
	for left := s.picked; len(left) > 0; {
		f := s.flights.begin(&s.encoder, tick, trusting)
		for ; len(left) > 0 && !s.encoder.Full(); left = left[1:] {
			f.poses = append(f.poses, carried{left[0], left[0].encode(&s.encoder, trusting && s.flights.trusts(left[0].last.Seq))})
		}
		datagram := s.encoder.Finish()
		if !send(datagram) {
			s.flights.recycle(f)
			return false
		}
		s.budget -= float64(len(datagram))
		s.flights.launch(f)
		for i := range f.poses {
			f.poses[i].track.sentAs(&f.poses[i].Baseline)
		}
		if s.budget <= 0 {
			break
		}
	}
	return true
}
