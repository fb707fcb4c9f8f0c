package room

import (
	"math"
	"slices"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

const (
	// stillTicks without a new pose make what a player moves count as resting.
	stillTicks = 9
	// A body below fallDepth, or farther than surroundings past the edge, is put back (rule B6).
	fallDepth    = 6
	surroundings = 30
)

// stir tracks an entity or a marker that moves by something other than the engine, and so has
// nothing to announce its rest.
type stir struct {
	entity *Entity
	marker *Marker
	ticks  int // left until it counts as resting
}

func (r *Room) startStir(s *stir) {
	if s.ticks == 0 {
		r.stirring = append(r.stirring, s)
		r.restChanged(s.entity)
	}
	s.ticks = stillTicks
	r.listStir(s)
}

func (r *Room) listStir(s *stir) {
	if s.entity != nil {
		r.markMoved(s.entity)
	} else {
		r.listMarker(s.marker)
	}
}

// restChanged notes that an entity, or with nil a marker, has started or stopped. A die then loses
// or gains its value.
func (r *Room) restChanged(e *Entity) {
	if e != nil && e.Kind() == catalog.Die {
		r.touch(e)
	}
}

func (r *Room) markMoved(e *Entity) {
	if !e.moved && !e.gone {
		e.moved, r.changes.Moved = true, append(r.changes.Moved, e)
	}
}

// Resting reports whether the entity's pose, as peers get it, has stopped changing.
func (e *Entity) Resting() bool { return e.stir.ticks == 0 && (e.body == nil || !e.body.awake) }

// Busy reports whether Step has anything to do.
func (r *Room) Busy() bool { return len(r.stirring) > 0 || r.Simulating() }

// Moved returns how many entities have a new pose since the last Drain.
func (r *Room) Moved() int { return len(r.changes.Moved) }

// Simulating reports whether any body moves.
func (r *Room) Simulating() bool {
	return r.physics != nil && !r.settings.EditMode && r.physics.Awake()
}

// Settled reports whether every piece rests. Pointers and avatars may still move.
func (r *Room) Settled() bool {
	return !r.Simulating() && !slices.ContainsFunc(r.stirring, func(s *stir) bool {
		return s.entity != nil && s.entity.Kind() != catalog.Avatar
	})
}

// Step advances one tick. After an error the engine is broken, and the room needs another.
func (r *Room) Step() error {
	r.stirring = slices.DeleteFunc(r.stirring, func(s *stir) bool {
		if s.ticks--; s.ticks == 0 {
			r.listStir(s)
			r.restChanged(s.entity)
		}
		return s.ticks == 0
	})
	if r.Simulating() {
		motions, err := r.physics.Step()
		if err != nil {
			return err
		}
		for i := range motions {
			r.applyMotion(&motions[i])
		}
	}
	r.readRolls()
	r.Commit()
	return nil
}

func (r *Room) applyMotion(m *rigid.Motion) {
	e := r.entities[Key(m.ID)]
	if e == nil || e.body == nil || (e.body.Kind != rigid.Dynamic && !r.constrained(e)) {
		return
	}
	if r.lost(e, m.Pose) {
		r.putBack(e)
		return
	}
	if e.body.awake == m.Resting {
		r.restChanged(e)
	}
	e.body.awake, e.body.Pose = !m.Resting, m.Pose
	r.move(e, m.Pose)
	r.markMoved(e)
	if m.Resting {
		for member := range e.Subtree() {
			if member.faceIsStale() {
				r.markStale(member)
			}
		}
	}
}

// move is the one way in which motion changes a pose. It leaves no write: motion is not a step
// for undo, and storage reads it from Changes.Moved.
func (r *Room) move(e *Entity, pose scene.Pose) {
	e.Local = e.localAt(pose)
	if e.hold.player != "" {
		e.hold.pose = pose
	}
	r.follow(e)
}

func (r *Room) follow(e *Entity) {
	e.world = worldOf(e.parent, e.Local)
	if len(r.fences) > 0 {
		r.setSeenBy(e, r.audienceOf(e))
	}
	for _, child := range e.children {
		held := child.hold.player != ""
		if held {
			child.Local = child.localAt(child.hold.pose)
		}
		r.follow(child)
		if held || child.parentFor("") == nil {
			r.startStir(&child.stir)
		}
		if !held {
			r.steer(child)
		}
	}
}

func (r *Room) lost(e *Entity, pose scene.Pose) bool {
	p, size := pose.Position, r.settings.Table.Size
	inside := p[1] > -fallDepth && math.Abs(p[0]) < size[0]/2+surroundings && math.Abs(p[2]) < size[1]/2+surroundings
	return !inside || math.IsNaN(pose.Rotation.Len()) || e.fitsAt(scene.Transform{Pose: pose, Scale: e.world.Scale}) != nil
}

// putBack drops a lost body just inside the table's nearest edge.
func (r *Room) putBack(e *Entity) {
	low, high := e.SubtreeBounds()
	var shift scene.Vec3
	for i, axis := range [2]int{0, 2} {
		centre, leeway := (low[axis]+high[axis])/2, max(0, (r.settings.Table.Size[i]-(high[axis]-low[axis]))/2-0.5)
		shift[axis] = min(max(centre, -leeway), leeway) - centre
	}
	shift[1] = r.Surface(low.Add(shift), high.Add(shift), scene.MaxCoordinate, e, "") + 0.2 - low[1]
	world := e.world
	world.Position = world.Position.Add(shift)
	r.Release(e)
	if e.fitsAt(world) != nil { // too sprawling to lie anywhere
		r.Edit(e, func(s *State) { s.BodyType = scene.Kinematic })
		r.Note(e.seenBy, nil, "There is no room for "+e.Name()+" to fall, so it stays where it is.")
		return
	}
	r.place(e, e.parent, Under(e.parent, world), true)
	r.Throw(e, scene.Vec3{}, scene.Vec3{})
}
