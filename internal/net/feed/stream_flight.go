package feed

import (
	"math"
	"slices"

	"github.com/baize/baize/internal/net/wire"
)

const (
	// reorderSlack is how many later snapshots are acknowledged before one is given up for lost.
	reorderSlack = 16
	// A pose is sent again after firstRetryTicks until the round trip is known, and then after a
	// round trip and a margin.
	firstRetryTicks = 12
	maxRetryTicks   = 60
	// maxSpare bounds the buffers that outlast a burst.
	maxSpare = 16
	// A link counts as lossy from the first share of lost snapshots until it is below the second.
	lossyAbove, lossyBelow = 0.06, 0.025
)

// flight is a snapshot that has left and is not yet acknowledged.
type flight struct {
	seq, tick uint32
	model     wire.Model
	poses     []carried
}

type carried struct {
	track *track
	wire.Baseline
}

// flights numbers a peer's snapshots and keeps at most wire.Window of them, the oldest first.
type flights struct {
	open, spare []*flight
	next        uint32

	// model is what the newest acknowledged snapshot ended with, once heard is set.
	model  wire.Model
	newest uint32
	heard  bool
	// roundTrip and jitter are smoothed, in ticks.
	roundTrip, jitter float64
	// loss is the share of about the last 64 snapshots that were missing when a later one arrived.
	loss  float64
	lossy bool

	// waiting is set from the first snapshot after an acknowledgement, which left at waitTick.
	waiting            bool
	waitTick, lastTick uint32
}

// allowance returns how many datagrams may leave now.
func (fs *flights) allowance(tick uint32) int {
	switch {
	case !fs.waiting || tick-fs.waitTick < stallTicks:
		return maxBurst
	case tick-fs.lastTick >= probeTicks:
		return 1
	default:
		return 0
	}
}

// begin starts the next snapshot, which is then launched or recycled.
func (fs *flights) begin(e *wire.Encoder, tick uint32) *flight {
	var f *flight
	if last := len(fs.spare) - 1; last >= 0 {
		f, fs.spare = fs.spare[last], fs.spare[:last]
	} else {
		f = new(flight)
	}
	f.seq, f.tick, f.model = fs.next, tick, fs.model
	base := f.seq - fs.newest
	if !fs.heard || base >= wire.Window {
		base, f.model = 0, wire.Model{}
	}
	e.Begin(f.seq, tick, base, &f.model)
	return f
}

func (fs *flights) launch(f *flight) {
	if len(fs.open) == wire.Window {
		fs.recycle(fs.open[0])
		fs.open = slices.Delete(fs.open, 0, 1)
	}
	fs.open = append(fs.open, f)
	fs.next++
	fs.lastTick = f.tick
	if !fs.waiting {
		fs.waiting, fs.waitTick = true, f.tick
	}
}

func (fs *flights) recycle(f *flight) {
	if len(fs.spare) < maxSpare {
		f.poses = f.poses[:0]
		fs.spare = append(fs.spare, f)
	}
}

// ack calls arrived for each pose of the snapshots that a lists for the first time.
func (fs *flights) ack(a wire.Ack, tick uint32, arrived func(*track, *wire.Baseline)) {
	var newest *flight
	for _, f := range fs.open {
		if !a.Has(uint16(f.seq)) {
			continue
		}
		newest, fs.waiting = f, false
		for i := range f.poses {
			arrived(f.poses[i].track, &f.poses[i].Baseline)
		}
	}
	if newest == nil {
		return
	}
	if !fs.heard || wire.Newer(newest.seq, fs.newest) {
		fs.measure(float64(min(tick-newest.tick, maxRetryTicks)))
		fs.countLosses(a, newest.seq)
		fs.model, fs.newest, fs.heard = newest.model, newest.seq, true
	}
	fs.open = slices.DeleteFunc(fs.open, func(f *flight) bool {
		done := a.Has(uint16(f.seq)) || wire.Newer(fs.newest, f.seq+reorderSlack)
		if done {
			fs.recycle(f)
		}
		return done
	})
}

// measure smooths the round trip with the weights of RFC 6298.
func (fs *flights) measure(ticks float64) {
	if !fs.heard {
		fs.roundTrip = ticks
	}
	fs.jitter += (math.Abs(ticks-fs.roundTrip) - fs.jitter) / 4
	fs.roundTrip += (ticks - fs.roundTrip) / 8
}

func (fs *flights) countLosses(a wire.Ack, newest uint32) {
	for _, f := range fs.open {
		// An acknowledgement tells of only 64 snapshots.
		if newest-f.seq < 64 && (!fs.heard || wire.Newer(f.seq, fs.newest)) {
			fs.loss -= fs.loss / 64
			if !a.Has(uint16(f.seq)) {
				fs.loss += 1.0 / 64
			}
		}
	}
	fs.lossy = fs.loss > lossyAbove || fs.lossy && fs.loss > lossyBelow
}

// overtaken reports that a later snapshot than this one has been acknowledged.
func (fs *flights) overtaken(seq uint32) bool { return fs.heard && wire.Newer(fs.newest, seq) }

// patience returns the ticks after which an unacknowledged snapshot is probably lost.
func (fs *flights) patience() uint32 {
	if !fs.heard {
		return firstRetryTicks
	}
	return uint32(min(fs.roundTrip+3+4*fs.jitter, maxRetryTicks))
}
