package feed

import (
	"slices"

	"github.com/baize/baize/internal/net/wire"
)

const (
	// reorderSlack is how many later snapshots are acknowledged before one is given up for lost.
	reorderSlack = 16
	// maxSpare bounds the buffers that outlast a burst.
	maxSpare = 16
	// A link counts as lossy from the first share of lost snapshots until it is below the second.
	lossyAbove, lossyBelow = 0.06, 0.025
	// flawlessBelow is the share of lost snapshots again about 300 after a single loss.
	flawlessBelow = 0.00015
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

// flights keeps at most wire.Window of a peer's snapshots, the oldest first.
type flights struct {
	pace
	open, spare []*flight

	// model is what the newest acknowledged snapshot ended with, once heard is set.
	model wire.Model
	// loss is the share of about the last 64 snapshots that were missing when a later one arrived.
	loss  float64
	lossy bool
	// trustFrom is the first snapshot of the newest Flush that built only on acknowledged ones.
	trustFrom uint32
}

// flawless reports that no snapshot has been lost for a long time.
func (fs *flights) flawless() bool { return fs.loss < flawlessBelow }

// trusts reports whether a trusting snapshot may build on this one, though it is not acknowledged.
func (fs *flights) trusts(seq uint32) bool { return !wire.Newer(fs.trustFrom, seq) }

// begin starts the next snapshot, which is then launched or recycled.
func (fs *flights) begin(e *wire.Encoder, tick uint32, trusting bool) *flight {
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
	if n := len(fs.open); trusting && n > 0 && fs.open[n-1].seq == f.seq-1 {
		base, f.model = 1, fs.open[n-1].model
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
	fs.left(f.tick)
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
	if fs.isNews(newest.seq) {
		fs.countLosses(a, newest.seq)
		fs.measure(newest.seq, tick-newest.tick)
		fs.model = newest.model
	}
	fs.open = slices.DeleteFunc(fs.open, func(f *flight) bool {
		done := a.Has(uint16(f.seq)) || wire.Newer(fs.newest, f.seq+reorderSlack)
		if done {
			fs.recycle(f)
		}
		return done
	})
}

func (fs *flights) countLosses(a wire.Ack, newest uint32) {
	for _, f := range fs.open {
		// An acknowledgement tells of only 64 snapshots.
		if newest-f.seq < 64 && fs.isNews(f.seq) {
			fs.loss -= fs.loss / 64
			if !a.Has(uint16(f.seq)) {
				fs.loss += 1.0 / 64
			}
		}
	}
	fs.lossy = fs.loss > lossyAbove || fs.lossy && fs.loss > lossyBelow
}
