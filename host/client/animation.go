package client

import (
	"maps"
	"slices"
	"time"

	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/room/scene"
)

// mostMissed bounds the firings of one trigger that are made up for after a reconnection.
const mostMissed = 64

// Time returns the host's clock in Unix milliseconds, as scene.Layer.TimeAt takes it. It does not
// depend on how this machine's clock is set.
func (c *Client) Time() int64 {
	roundTrip := c.Stats().RoundTrip
	return locked(c, func() int64 { return c.clock.host + (time.Since(c.clock.heard) + roundTrip/2).Milliseconds() })
}

// hostClock is one reading of the host's clock, and when it came.
type hostClock struct {
	host  int64
	heard time.Time
}

// emitMissedTriggers fires what the host fired between two connections.
func (c *Client) emitMissedTriggers(changes *mirror.Changes) {
	for _, change := range changes.Entities {
		now := change.Now.Animation
		if change.Created || now == nil {
			continue
		}
		var before map[string]uint32
		if change.Before.Animation != nil {
			before = change.Before.Animation.Triggers
		}
		for _, name := range slices.Sorted(maps.Keys(now.Triggers)) {
			for range min(int64(now.Triggers[name])-int64(before[name]), mostMissed) {
				c.emit(Event{Kind: RoomEvent, Room: new(scene.TriggerEvent(change.Now.ID, name))})
			}
		}
	}
}
