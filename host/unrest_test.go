package host

import (
	"testing"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// bouncy is an engine in which the last dynamic body that was put is thrown anew twice a second.
type bouncy struct {
	room.Physics
	id    rigid.ID
	body  rigid.Body
	from  scene.Vec3
	steps int
}

func (b *bouncy) Put(id rigid.ID, body rigid.Body) error {
	if body.Kind == rigid.Dynamic {
		b.id, b.body = id, body
	}
	return b.Physics.Put(id, body)
}

func (b *bouncy) Step() ([]rigid.Motion, error) {
	if b.steps%(rigid.TickRate/2) == 0 {
		b.body.Pose.Position, b.body.Velocity, b.body.Asleep = b.from, scene.Vec3{0, 5, 0}, false
		if err := b.Physics.Put(b.id, b.body); err != nil {
			return nil, err
		}
	}
	b.steps++
	return b.Physics.Step()
}

func TestAPieceThatWouldMoveForEverIsHalted(t *testing.T) {
	for name, from := range map[string]scene.Vec3{"on the table": {0, 1, 0}, "beside it and below": {40, -3, 0}} {
		t.Run(name, func(t *testing.T) {
			w := newSim(t, 1, sceneOf(t, `{"entities": [{"id": "it", "prefab": "block", "position": [0, 0.5, 0]}]}`))
			red := w.seat("red")
			world, err := roomtest.NewWorld()
			w.must(err)
			w.table.room.Attach(&bouncy{Physics: world, from: from})
			for range 2 {
				red.does(`{"type": "set", "id": "it", "position": [1, 2, 0]}`)
				w.run(10 * rigid.TickRate)
			}
			if !w.table.room.Busy() {
				t.Fatal("it was halted 10 s after a player had moved it")
			}
			w.run(6 * rigid.TickRate)
			if it := w.table.room.Entity("it"); w.table.room.Busy() || !it.Resting() || it.World().Position[1] < 0 {
				t.Fatalf("after 16 s it is at %v, and the room is busy: %t", it.World().Position, w.table.room.Busy())
			}
			w.settle()
			red.expectInSync()
		})
	}
}
