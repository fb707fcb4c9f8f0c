package roomtest

import (
	"errors"
	"fmt"
	"math"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// Resting says how long a table took to come to rest, and the most that any piece moved until then.
type Resting struct {
	Seconds float64
	// Slid is across the table, Sank up or down, and Turned in radians. Worst is the id of what slid most.
	Slid, Sank, Turned float64
	Worst              string
}

// Rest opens a scene, which must need no repair, and runs the real engine until nothing moves.
func Rest(s *scene.Scene) (Resting, error) {
	var rest Resting
	pieces := *s
	pieces.Records = nil // they are the features'
	r, warnings, err := room.New(&pieces, Seeded(1).Rand)
	if err != nil || len(warnings) > 0 {
		return rest, errors.Join(err, fmt.Errorf("the scene does not open as it is: %q", warnings))
	}
	world, err := NewWorld()
	if err != nil {
		return rest, err
	}
	start := map[*room.Entity]scene.Pose{}
	for e := range r.Entities() {
		start[e] = e.World().Pose
	}
	r.Attach(world)
	defer r.Close()
	for ; r.Busy(); rest.Seconds += 1.0 / rigid.TickRate {
		if err := r.Step(); err != nil || rest.Seconds > 15 {
			return rest, errors.Join(err, errors.New("the table does not come to rest"))
		}
	}
	for e, before := range start {
		moved := e.World().Position.Sub(before.Position)
		if slid := math.Hypot(moved[0], moved[2]); slid > rest.Slid {
			rest.Slid, rest.Worst = slid, e.ID
		}
		rest.Sank, rest.Turned = max(rest.Sank, math.Abs(moved[1])), max(rest.Turned, e.World().Rotation.Angle(before.Rotation))
	}
	return rest, nil
}
