package feed

import (
	"cmp"
	"slices"

	"github.com/baize/baize/internal/net/wire"
)

// wholeCost is about the bytes of a pose that builds on nothing.
const wholeCost = 12

// bulletin is a snapshot of whole poses. It builds on no other, so any peer can read it under any number.
type bulletin struct {
	data  []byte
	poses []told
}

// told is one sending of a track of a broadcast.
type told struct {
	*track
	seq uint32
}

func (t told) outdated() bool { return t.forgotten || t.sentSeq != t.seq }

// broadcast is a Stream for many peers. It waits for no acknowledgement: each follower makes up for
// what its own peer has lost.
type broadcast struct {
	*Stream
	// bulletins are those of the last flush.
	bulletins []bulletin
	// mostRepeats is how many lost poses a follower may send again at a time.
	mostRepeats int
}

// newBroadcast leaves a quarter of each peer's bytes for repeats.
func newBroadcast(bytesPerSecond int) *broadcast {
	b := &broadcast{Stream: NewStream(bytesPerSecond)}
	b.mostRepeats = max(int(min(b.rate/2, wire.MaxDatagram))/wholeCost, 1) // of two ticks
	b.rate *= 0.75
	return b
}

func (b *broadcast) flush(tick uint32) {
	b.bulletins = b.bulletins[:0]
	b.Flush(tick, func(datagram []byte) bool {
		b.bulletins = append(b.bulletins, bulletin{data: slices.Clone(datagram)})
		return true
	})
	for i, f := range b.flights.open {
		poses := make([]told, len(f.poses))
		for n, pose := range f.poses {
			poses[n], pose.track.unconfirmed = told{pose.track, f.seq}, false
			b.review(pose.track)
		}
		b.bulletins[i].poses = poses
		b.flights.recycle(f)
	}
	// With nothing acknowledged and nothing trusted, the next poses are whole too.
	b.flights.open, b.flights.waiting, b.dear = b.flights.open[:0], false, false
}

// repeat encodes some poses again, and returns those that did not fit.
func (b *broadcast) repeat(poses []told, tick uint32) (again bulletin, left []told) {
	slices.SortFunc(poses, func(a, b told) int { return cmp.Compare(a.handle, b.handle) })
	b.encoder.Begin(0, tick, 0, new(wire.Model))
	n := 0
	for ; n < len(poses) && !b.encoder.Full(); n++ {
		t := poses[n]
		b.encoder.Add(wire.Pose{Handle: t.handle, Pose: t.sent, Resting: t.rested}, t.encodedWith, nil, nil)
	}
	return bulletin{b.encoder.Finish(), poses[:n]}, poses[n:]
}

// follower is what one peer has of a broadcast.
type follower struct {
	pace
	// open holds the snapshots that are not acknowledged, the oldest first.
	open []relayed
	// owed are the poses that the peer has probably missed, the oldest first.
	owed []told
}

// relayed is a bulletin that has left.
type relayed struct {
	seq, tick uint32
	poses     []told
	// Its poses are owed after wait ticks, and then it is givenUp.
	wait    uint32
	givenUp bool
}

func (f *follower) ack(a wire.Ack, tick uint32) {
	for _, r := range slices.Backward(f.open) {
		if a.Has(uint16(r.seq)) {
			f.waiting = false
			if f.isNews(r.seq) {
				f.measure(r.seq, tick-r.tick)
			}
			break
		}
	}
	var late []told
	f.open = slices.DeleteFunc(f.open, func(r relayed) bool {
		arrived := a.Has(uint16(r.seq))
		if arrived && r.givenUp {
			late = append(late, r.poses...)
		}
		return arrived
	})
	if late = slices.DeleteFunc(late, told.outdated); len(late) > 0 {
		f.forgive(late)
	}
}

// forgive stops repeating poses that have arrived after all.
func (f *follower) forgive(poses []told) {
	arrived := map[told]bool{}
	for _, t := range poses {
		arrived[t] = true
	}
	done := func(t told) bool { return arrived[t] }
	f.owed = slices.DeleteFunc(f.owed, done)
	for i, r := range f.open {
		if !r.givenUp && slices.ContainsFunc(r.poses, done) {
			f.open[i].poses = slices.DeleteFunc(slices.Clone(r.poses), done) // other followers share the list
		}
	}
}

func (f *follower) pending() bool {
	return len(f.owed) > 0 || slices.ContainsFunc(f.open, func(r relayed) bool { return !r.givenUp && len(r.poses) > 0 })
}

// flush sends a broadcast's newest bulletins, and then some of what the peer has missed.
func (f *follower) flush(from *broadcast, tick uint32, send func([]byte) bool) {
	ended := func(r relayed) bool { return f.overtaken(r.seq) || f.next-r.seq >= wire.Window }
	for i, r := range f.open {
		if !r.givenUp && (ended(r) || tick-r.tick >= r.wait) {
			f.owe(r.poses)
			f.open[i].givenUp = true
		}
	}
	f.open = slices.DeleteFunc(f.open, ended)
	f.owed = slices.DeleteFunc(f.owed, told.outdated)

	allowed := f.allowance(tick)
	relay := func(b bulletin, wait uint32) {
		wire.Renumber(b.data, f.next)
		if allowed == 0 || !send(b.data) {
			f.owe(b.poses)
			return
		}
		allowed--
		f.open = append(f.open, relayed{seq: f.next, tick: tick, poses: b.poses, wait: wait})
		f.left(tick)
	}
	for _, b := range from.bulletins {
		relay(b, 2*f.patience()) // or a hiccup of the host would have it encode a repeat for each peer
	}
	if n := min(len(f.owed), from.mostRepeats); n > 0 && allowed > 0 {
		again, left := from.repeat(slices.Clone(f.owed[:n]), tick)
		f.owed = slices.Replace(f.owed, 0, n, left...)
		relay(again, f.patience())
	}
}

func (f *follower) owe(poses []told) {
	for _, t := range poses {
		if !t.outdated() {
			f.owed = append(f.owed, t)
		}
	}
}

// handOver has a stream of the peer's own go on from here, with all that the peer may lack.
func (f *follower) handOver(from *broadcast, to *Stream) {
	to.flights.next = f.next
	for _, r := range f.open {
		f.owe(r.poses)
	}
	unfinished := slices.Clone(from.active)
	for _, t := range f.owed {
		unfinished = append(unfinished, t.track)
	}
	for _, t := range unfinished {
		if !t.forgotten {
			to.Move(t.handle, t.motion)
		}
	}
}
