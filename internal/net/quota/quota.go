// Package quota shares a server fairly between the addresses that use it.
package quota

import (
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// maxBuckets bounds the addresses that a Rate remembers.
const maxBuckets = 1 << 16

// ClientOf groups IPv6 addresses by their /64, since one machine may use all of it.
func ClientOf(address netip.Addr) netip.Addr {
	address = address.Unmap()
	if address.Is4() {
		return address
	}
	prefix, _ := address.Prefix(64)
	return prefix.Addr()
}

// Rate limits how often each address may do something.
type Rate struct {
	count  int
	period time.Duration

	mu sync.Mutex
	// A bucket that sat out a whole period is full again, so it goes with the old generation.
	current, old map[netip.Addr]*rate.Limiter
	turned       time.Time
}

// NewRate allows count acts in a period, at once or spread out. Zero means no limit.
func NewRate(count int, period time.Duration) *Rate {
	return &Rate{count: count, period: period}
}

// Allow counts an act, unless it is over the limit.
func (r *Rate) Allow(address netip.Addr, now time.Time) bool {
	return r.count == 0 || r.bucket(address, now).AllowN(now, 1)
}

// Spent reports whether an act would be over the limit, and counts none.
func (r *Rate) Spent(address netip.Addr, now time.Time) bool {
	return r.count != 0 && r.bucket(address, now).TokensAt(now) < 1
}

func (r *Rate) bucket(address netip.Addr, now time.Time) *rate.Limiter {
	r.mu.Lock()
	defer r.mu.Unlock()
	if now.Sub(r.turned) > r.period || len(r.current) >= maxBuckets/2 {
		r.current, r.old, r.turned = map[netip.Addr]*rate.Limiter{}, r.current, now
	}
	key := ClientOf(address)
	bucket := r.current[key]
	if bucket == nil {
		bucket = r.old[key]
		if bucket == nil {
			bucket = rate.NewLimiter(rate.Limit(float64(r.count)/r.period.Seconds()), r.count)
		}
		r.current[key] = bucket
	}
	return bucket
}

// Verdict says whether a slot was given, or which limit stood in the way.
type Verdict int

// The verdicts.
const (
	Granted Verdict = iota
	OverTotal
	OverShare
)

// Slots limits how many of something are in use, in all and by each address. Zero means no limit.
type Slots struct {
	Total, Share int

	mu    sync.Mutex
	total int
	held  map[netip.Addr]int
}

// Take asks for a slot, which is given back with Release. The zero address has no share to exceed.
func (s *Slots) Take(address netip.Addr) Verdict { return s.TakeOrYield(address, 0) }

// TakeOrYield is Take for work that has some slots, and fails without one more. A refusal gives those
// back in the same step, or works that grow side by side would all be refused at once.
func (s *Slots) TakeOrYield(address netip.Addr, has int) Verdict {
	s.mu.Lock()
	defer s.mu.Unlock()
	verdict := s.take(ClientOf(address))
	if verdict != Granted {
		s.release(ClientOf(address), has)
	}
	return verdict
}

func (s *Slots) take(key netip.Addr) Verdict {
	switch {
	case s.Total > 0 && s.total >= s.Total:
		return OverTotal
	case s.Share > 0 && key.IsValid() && s.held[key] >= s.Share:
		return OverShare
	case s.held == nil:
		s.held = map[netip.Addr]int{}
	}
	s.total++
	s.held[key]++
	return Granted
}

// Release gives back a slot that was granted to this address.
func (s *Slots) Release(address netip.Addr) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.release(ClientOf(address), 1)
}

func (s *Slots) release(key netip.Addr, n int) {
	s.total -= n
	s.held[key] -= n
	if s.held[key] == 0 {
		delete(s.held, key)
	}
}
