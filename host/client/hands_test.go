package client_test

import (
	"fmt"
	"testing"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/host/client/intent"
	"github.com/baize/baize/room/scene"
)

// docs/manual/pieces.md has these measures.
func TestAClientCanWorkOutTheDefaultHandZone(t *testing.T) {
	for _, table := range [][2]float64{{24, 16}, {12, 30}, {30, 9}} {
		t.Run(fmt.Sprint(table), func(t *testing.T) {
			c := owning(t, succeeds(aServer(t).CreateRoom(t.Context(), scene.Scene{Table: scene.Table{Size: table}}))(t))
			var seat scene.Pose
			for _, s := range c.Table().Settings.Seats {
				if s.Seat == c.Me().Seat {
					seat = scene.Pose{Position: s.Position, Rotation: s.Rotation}
				}
			}
			centre := seat.Position.Add(seat.Rotation.Rotate(scene.Vec3{0, 0, -3}))
			centre[1] = 1.2
			half := scene.Vec3{min(6, table[0]/3, table[1]/2) / 2, 1.2, 1}
			for axis := range half {
				for _, share := range []float64{0.98, 1.02} {
					var offset scene.Vec3
					offset[axis] = half[axis] * share
					at := centre.Add(seat.Rotation.Rotate(offset))
					id := succeeds(c.Do(t.Context(), intent.Spawn{Prefab: "card", Position: &scene.Vec3{0, 1, 0}}))(t).ID
					succeeds(c.Do(t.Context(), intent.Grab{ID: id}))(t)
					before := handSize(c)
					succeeds(c.Do(t.Context(), intent.Release{ID: id, Position: &at}))(t)
					if taken := handSize(c) > before; taken != (share < 1) {
						t.Errorf("at %v from the centre, the hand took the card: %v", offset, taken)
					}
				}
			}
		})
	}
}

func handSize(c *client.Client) (cards int) {
	for _, e := range c.Table().Entities {
		if e.Hand == c.Me().Seat {
			cards++
		}
	}
	return cards
}
