package quota

import (
	"net/netip"
	"testing"
	"time"
)

func TestRateIsKeptForEachClient(t *testing.T) {
	r, start := NewRate(2, time.Minute), time.Now()
	for _, step := range []struct {
		name, address string
		second        int
		allowed       bool
	}{
		{"the first", "192.0.2.1", 0, true},
		{"the same address in IPv6 form", "::ffff:192.0.2.1", 0, true},
		{"one too many", "192.0.2.1", 0, false},
		{"a neighbour", "192.0.2.2", 0, true},
		{"after half a period", "192.0.2.1", 31, true},
		{"the first of a /64", "2001:db8::1", 59, true},
		{"the second of that /64", "2001:db8::2", 59, true},
		{"the third, in a new generation", "2001:db8::3", 61, false},
		{"another /64", "2001:db8:0:1::1", 61, true},
	} {
		if got := r.Allow(netip.MustParseAddr(step.address), start.Add(time.Duration(step.second)*time.Second)); got != step.allowed {
			t.Errorf("%s: allowed is %t", step.name, got)
		}
	}
}

func TestRateRemembersABoundedNumberOfAddresses(t *testing.T) {
	r, address, now := NewRate(1, time.Hour), netip.MustParseAddr("10.0.0.0"), time.Now()
	for range 2 * maxBuckets {
		address = address.Next()
		r.Allow(address, now)
	}
	if kept := len(r.current) + len(r.old); kept > maxBuckets {
		t.Fatalf("%d buckets", kept)
	}
}

func TestSlotsAreCappedAndGivenBack(t *testing.T) {
	s, a, exempt := Slots{Total: 3, Share: 1}, netip.MustParseAddr("192.0.2.1"), netip.Addr{}
	for n, step := range []struct {
		address netip.Addr
		want    Verdict
	}{{a, Granted}, {a, OverShare}, {exempt, Granted}, {exempt, Granted}, {a.Next(), OverTotal}} {
		if got := s.Take(step.address); got != step.want {
			t.Errorf("step %d: verdict %d, want %d", n, got, step.want)
		}
	}
	s.Release(a)
	if _, kept := s.held[a]; kept || s.Take(a) != Granted {
		t.Error("a released slot is still held")
	}
}

func TestWorksThatGrowSideBySideAreNotAllRefused(t *testing.T) {
	const works, each = 8, 64
	s, a, refused := Slots{Share: 4 * each}, netip.MustParseAddr("192.0.2.1"), map[int]bool{}
	for has := range each {
		for work := range works {
			if !refused[work] && s.TakeOrYield(a, has) != Granted {
				refused[work] = true
			}
		}
	}
	if len(refused) != 4 || s.total != 4*each {
		t.Errorf("%d works were refused, and %d slots are held", len(refused), s.total)
	}
}
