package sctp

import "time"

// A timeout outlasts the other side's delay in acknowledging. It never backs off, since it sends so
// little, and a link that stays silent is soon ended.
const leastTimeout, usualTimeout = ackDelay + 50*time.Millisecond, 500 * time.Millisecond

// roundTrip is the estimate of RFC 6298.
type roundTrip struct{ least, mean, spread time.Duration }

func (r *roundTrip) measure(trip time.Duration) {
	if r.mean == 0 {
		*r = roundTrip{trip, trip, trip / 2}
		return
	}
	r.least = min(r.least, trip)
	r.spread += ((r.mean - trip).Abs() - r.spread) / 4
	r.mean += (trip - r.mean) / 8
}

func (r *roundTrip) timeout() time.Duration {
	if r.mean == 0 {
		return usualTimeout
	}
	return min(max(r.mean+4*r.spread, r.least+leastTimeout), max(usualTimeout, r.least+leastTimeout))
}
