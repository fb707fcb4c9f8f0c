// Package relay forwards a room's speech as it comes, on the goroutine of the speaker's call (rule T3).
// It decodes nothing, and decides no rule: the room gives it each player's permit.
package relay

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/wire"
)

// Call is the half of a link.Call that takes sound. None of it blocks.
type Call interface {
	Lanes() int
	Redundancy() (opus uint8, takes bool)
	Send(lane int, s link.Sound)
}

// Relay is one room's voice. The zero value has nobody in it. It is safe for concurrent use, and no
// method waits for a packet.
type Relay struct {
	mu      sync.Mutex
	permits map[string]wire.Permit
	lines   []*Line
}

// Line is one player's call. It hears and is heard from Connect until it is dropped.
type Line struct {
	player  string
	dropped chan struct{}
	route   atomic.Pointer[route]

	speaker
	listener
}

// route is where a line's speech goes. It is replaced as a whole.
type route struct {
	source uint32
	to     []*Line
}

// NewLine returns a line that is not connected yet.
func NewLine(player string) *Line { return &Line{player: player, dropped: make(chan struct{})} }

// Dropped is closed once the line's player has left voice, or connected another line.
func (l *Line) Dropped() <-chan struct{} { return l.dropped }

// Allow replaces the permits, and drops the lines of players who have none. It keeps the map.
func (r *Relay) Allow(permits map[string]wire.Permit) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !maps.Equal(permits, r.permits) {
		r.permits = permits
		r.reroute(func(*Line) bool { return false })
	}
}

// Allows reports whether a player has a permit.
func (r *Relay) Allows(player string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, ok := r.permits[player]
	return ok
}

// Connect puts a line in the place of its player's earlier one.
func (r *Relay) Connect(l *Line, call Call) {
	l.call, l.lanes = call, make([]lane, call.Lanes())
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lines = append(r.lines, l)
	r.reroute(func(other *Line) bool { return other != l && other.player == l.player })
}

// Drop ends a line, unless it has been dropped.
func (r *Relay) Drop(l *Line) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.reroute(func(other *Line) bool { return other == l })
}

func (r *Relay) reroute(drop func(*Line) bool) {
	r.lines = slices.DeleteFunc(r.lines, func(l *Line) bool {
		if _, allowed := r.permits[l.player]; allowed && !drop(l) {
			return false
		}
		l.route.Store(nil)
		close(l.dropped)
		return true
	})
	for _, l := range r.lines {
		permit := r.permits[l.player]
		next := &route{source: permit.Source}
		for _, other := range r.lines {
			if other != l && permit.Reaches(r.permits[other.player]) {
				next.to = append(next.to, other)
			}
		}
		if now := l.route.Load(); now == nil || !slices.Equal(now.to, next.to) {
			l.route.Store(next)
		}
	}
}
