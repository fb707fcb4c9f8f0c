package feed

import (
	"math"

	"github.com/baize/baize/internal/net/wire"
)

const (
	// A pose is sent again after firstRetryTicks until the round trip is known, and then after a
	// round trip and a margin.
	firstRetryTicks = 12
	maxRetryTicks   = 60
	// A peer that has acknowledged nothing for stallTicks gets one datagram every probeTicks.
	stallTicks = 120
	probeTicks = 15
)

// pace numbers a peer's snapshots, and knows how soon it acknowledges them.
type pace struct {
	next uint32
	// newest is the newest acknowledged snapshot, once heard is set.
	newest uint32
	heard  bool
	// roundTrip and jitter are smoothed, in ticks.
	roundTrip, jitter float64

	// waiting is set from the first snapshot after an acknowledgement, which left at waitTick.
	waiting            bool
	waitTick, lastTick uint32
}

// allowance returns how many datagrams may leave now.
func (p *pace) allowance(tick uint32) int {
	switch {
	case !p.waiting || tick-p.waitTick < stallTicks:
		return maxBurst
	case tick-p.lastTick >= probeTicks:
		return 1
	default:
		return 0
	}
}

// left notes that the snapshot numbered next has left.
func (p *pace) left(tick uint32) {
	p.next++
	p.lastTick = tick
	if !p.waiting {
		p.waiting, p.waitTick = true, tick
	}
}

// isNews reports that no snapshot as new as this one has been acknowledged.
func (p *pace) isNews(seq uint32) bool { return !p.heard || wire.Newer(seq, p.newest) }

// measure takes a snapshot that is news, and smooths the round trip with the weights of RFC 6298.
func (p *pace) measure(seq, age uint32) {
	ticks := float64(min(age, maxRetryTicks))
	if !p.heard {
		p.roundTrip = ticks
	}
	p.jitter += (math.Abs(ticks-p.roundTrip) - p.jitter) / 4
	p.roundTrip += (ticks - p.roundTrip) / 8
	p.newest, p.heard = seq, true
}

// overtaken reports that a later snapshot than this one has been acknowledged.
func (p *pace) overtaken(seq uint32) bool { return p.heard && wire.Newer(p.newest, seq) }

// patience returns the ticks after which an unacknowledged snapshot is probably lost.
func (p *pace) patience() uint32 {
	if !p.heard {
		return firstRetryTicks
	}
	return uint32(min(p.roundTrip+3+4*p.jitter, maxRetryTicks))
}
