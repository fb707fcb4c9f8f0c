package physics

import (
	"cmp"
	"slices"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

// World is the bodies of one room, for one goroutine at a time. After a fault inside the engine
// every call is harmless, Awake is true, and Step returns the fault.
type World struct {
	engine *rapier

	bodies    map[rigid.ID]*body
	joints    map[rigid.ID]*joint
	shapes    map[shapeKey]*shape
	byHandle  map[handle]*body
	colliders map[handle]*collider
	grid      grid

	// awake are the bodies that owe a Motion. It may also hold removed ones, until the next step.
	awake      []*body
	awakeCount int
	// fallingAsleep are the bodies that were put to sleep, and that the engine may not yet have let go.
	fallingAsleep []*body
	// blocked are the held bodies that rest on something above their target, and retry says that
	// what is under them may have gone.
	blocked []*body
	retry   bool
	pinches []pinch
	parked  parking

	ticks, nextSleep uint64
	// destroyed counts the bodies that have been replaced or removed.
	destroyed int
	// search numbers a walk over bodies, which marks those that it has seen.
	search uint64

	// Kept between steps, so that a step allocates nothing.
	motions      []rigid.Motion
	found, group []*body
	nearby       []*collider
}

// NewWorld returns an empty world, which has no table yet.
func (e *Engine) NewWorld() (*World, error) {
	m, err := e.instantiate()
	if err != nil {
		return nil, err
	}
	w := &World{
		engine: newRapier(m), bodies: map[rigid.ID]*body{}, joints: map[rigid.ID]*joint{}, shapes: map[shapeKey]*shape{},
		byHandle: map[handle]*body{}, colliders: map[handle]*collider{},
	}
	m.collide = func(a, b handle) bool { return w.collide(w.colliders[a], w.colliders[b]) }
	if err := m.fault; err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// Close frees the world's memory.
func (w *World) Close() { w.engine.close() }

// Wear reaches 1 when a new world would be worth building. The engine keeps some bytes of each body that it
// has had, as one is replaced at every grab, and never gives memory back.
func (w *World) Wear() float64 { return float64(w.destroyed) / float64(wornBodies+2*len(w.bodies)) }

func (w *World) broken() bool { return w.engine.fault != nil }

// Put creates a body or replaces it, keeps its joints, and wakes what touches it where it was and,
// unless it starts asleep, where it is. After an error there is no body by that id. The world keeps
// the points and triangles of a held body's colliders, which must not change.
func (w *World) Put(id rigid.ID, def rigid.Body) error {
	if w.broken() {
		return nil // no fault of this body's
	}
	old := w.bodies[id]
	b, err := w.newBody(id, &def, old != nil && len(old.joints) > 0)
	if err != nil {
		err = cmp.Or(w.engine.fault, err)
		w.Remove(id)
		return err
	}
	if old != nil {
		if old.kind == rigid.Held && old.simulated && def.Kind != rigid.Held {
			w.letGo(old, def.Velocity, def.Spin)
		}
		w.destroy(old)
		b.joints = old.joints
	}
	w.bodies[id] = b
	w.create(b, &def)
	for _, j := range b.joints {
		w.connect(j)
	}
	if b.parked {
		w.park(b)
	} else if !def.Asleep {
		w.wake(b)
		w.wakeAround(b)
	} else if b.simulated {
		w.addAsleep(b)
	}
	return w.engine.fault
}

// Remove deletes a body with its joints, and wakes what touched it.
func (w *World) Remove(id rigid.ID) {
	b := w.bodies[id]
	if b == nil || w.broken() {
		return
	}
	b.held = nil // losing its last joint need not rebuild it
	for len(b.joints) > 0 {
		w.RemoveJoint(b.joints[0].id)
	}
	w.destroy(b)
	delete(w.bodies, id)
}

// Velocity returns the velocity of a body's centre of mass, and its spin in radians a second.
func (w *World) Velocity(id rigid.ID) (velocity, spin scene.Vec3) {
	b := w.bodies[id]
	if b == nil || !b.awake || w.broken() {
		return velocity, spin
	}
	return w.engine.velocityOf(b.handle), w.engine.spinOf(b.handle)
}

// Near appends the bodies whose bounds, with what is attached to them, meet an axis-aligned box.
func (w *World) Near(into []rigid.ID, centre, halfSize scene.Vec3) []rigid.ID {
	w.found = w.parked.grid.find(w.grid.find(w.found[:0], around(centre, halfSize)), around(centre, halfSize))
	for _, b := range w.found {
		into = append(into, b.id)
	}
	return into
}

func without[T comparable](list []T, unwanted T) []T {
	return slices.DeleteFunc(list, func(item T) bool { return item == unwanted })
}
