// Package heavy times the costliest intents that a room accepts, for a benchmark and a deadline test.
package heavy

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/net/feed"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// ticksAfter is how long a case goes on after its intent, if something still moves.
const ticksAfter = 30

// The limits are a server's defaults, but for an intent's size, which an operator can raise.
var limits = intents.Limits{Peers: 2, Entities: 10_000, Contents: 50_000, IntentBytes: 256 << 10, MetadataBytes: 4 << 10}

// Case is an owner's intent, on a large table with some pieces and after some other intents.
type Case struct {
	Name, Pieces string
	Before       []string
	// Intent is JSON, unless Import has pieces to import in its place.
	Intent, Import string
	// MayRefuse says that the intent is more work than a room must take on at once.
	MayRefuse bool
}

// Timing is how long a case held its room.
type Timing struct {
	// Intent includes the update and the result, and Tick is the longest of those that followed.
	Intent, Tick time.Duration
	Refused      bool
}

// Run plays the case with the real engine and one peer, and times it by the clock.
func (c Case) Run(clock func() time.Duration) (Timing, error) {
	var timing Timing
	s, err := scene.Parse([]byte(`{"table": {"size": [200, 200]}, "entities": [` + c.Pieces + `],
		"zones": [{"id": "zone", "kind": "restricted", "position": [95, 1, 95], "size": [1, 1, 1], "seats": ["white"]}]}`))
	if err != nil {
		return timing, err
	}
	r, _, err := room.New(s, roomtest.Seeded(1).Rand)
	if err != nil {
		return timing, err
	}
	world, err := roomtest.NewWorld()
	if err != nil {
		return timing, err
	}
	r.Attach(world)
	defer r.Close()
	referee := intents.NewReferee(r, limits)
	referee.Stopwatch = clock
	player, _ := referee.Admit(intents.Applicant{Name: "Owner", Seat: "white", Owner: true, TokenHash: "owner"})
	if err := r.Step(); err != nil {
		return timing, err
	}
	r.Drain(func(*room.Changes) {})
	peer, _ := feed.NewPeer(r, player, 0)
	publish := func(changes *room.Changes) { _, err = json.Marshal(peer.Update(changes)) }

	for i, text := range append(c.Before[:len(c.Before):len(c.Before)], c.Intent) {
		in := intents.Parse([]byte(text), limits)
		if text == "" {
			imported, err := scene.Parse([]byte(`{"entities": [` + c.Import + `]}`))
			if err != nil {
				return timing, err
			}
			in = intents.Import(imported, scene.Vec3{})
		}
		began := clock()
		result := referee.Apply(player, in)
		r.Drain(publish)
		answer := roomtest.JSON(result)
		timing.Intent, timing.Refused = clock()-began, !result.OK
		if timing.Refused && (i < len(c.Before) || !c.MayRefuse || result.Reason != intents.Limit) {
			return timing, fmt.Errorf("%.60s was answered %s", text, answer)
		}
	}
	for n := 0; n < ticksAfter && r.Busy() && err == nil; n++ {
		began := clock()
		if err := r.Step(); err != nil {
			return timing, err
		}
		r.Drain(publish)
		timing.Tick = max(timing.Tick, clock()-began)
	}
	return timing, err
}
