package room

import (
	"reflect"
	"slices"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

const (
	minMass, maxMass = 0.001, 10_000
	maxSpeed         = 60 // units a second
	maxSpin          = 50 // radians a second
	tableDepth       = 10
)

var forms = map[string]rigid.Form{"box": rigid.Box, "cylinder": rigid.Cylinder, "sphere": rigid.Sphere, "hull": rigid.Hull}

// body is what the engine was last given for an entity.
type body struct {
	rigid.Body
	awake   bool // whether the engine is moving it
	fast    bool // whether it is more than settling
	jointed bool
	refused bool // by the engine
}

type throw struct {
	velocity, spin scene.Vec3
	asleep         bool
}

// Throw sets the velocity with which a loose entity leaves the next commit. It comes with an edit.
func (r *Room) Throw(e *Entity, velocity, spin scene.Vec3) {
	r.launch(e, throw{velocity: atMost(velocity, maxSpeed), spin: atMost(spin, maxSpin)})
}

// Velocity returns how a loose entity moves, or will when it leaves the next commit.
func (r *Room) Velocity(e *Entity) (velocity, spin scene.Vec3) {
	if thrown, isThrown := r.open.throws[e]; isThrown {
		return thrown.velocity, thrown.spin
	}
	if r.physics == nil || e.gone || e.body == nil || !e.body.awake {
		return velocity, spin
	}
	return r.physics.Velocity(e.bodyID())
}

// Suspend takes an entity out of the physics, so that it hangs where it is and touches nothing, or puts
// it back. That is not stored, nor rolled back, and whoever grabs the entity holds it as usual.
func (r *Room) Suspend(e *Entity, on bool) {
	if e.suspended != on {
		e.suspended = on
		r.markStale(e)
	}
}

func (r *Room) launch(e *Entity, t throw) {
	if r.open.throws == nil {
		r.open.throws = map[*Entity]throw{}
	}
	r.open.throws[e] = t
	r.markStale(e)
}

func atMost(v scene.Vec3, length float64) scene.Vec3 {
	if n := v.Len(); n > length {
		return v.Mul(length / n)
	}
	return v
}

// Attach builds the room's bodies in an empty engine, in place of any earlier one.
func (r *Room) Attach(physics Physics) {
	for e := range r.Entities() {
		if e.body != nil {
			motion := throw{e.body.Velocity, e.body.Spin, !e.body.awake}
			if r.physics != nil {
				motion.velocity, motion.spin = r.Velocity(e)
			}
			r.launch(e, motion)
		}
		e.body = nil
		r.markStale(e)
	}
	r.Close()
	r.physics = physics
	r.putSurface()
	for _, p := range r.presences {
		for i := range p.markers {
			p.markers[i].solid = false
		}
	}
	r.Commit()
}

// WornOut reports whether it is time to Attach a new engine. That waits for a moment when nothing moves or
// is held, unless there is none for long.
func (r *Room) WornOut() bool {
	const overdue = 4
	if r.physics == nil {
		return false
	}
	wear := r.physics.Wear()
	return wear >= overdue || (wear >= 1 && r.Settled() && len(r.drags) == 0)
}

func (r *Room) putSurface() {
	size := r.settings.Table.Size
	pose := scene.Identity().Pose
	top := rigid.Collider{Size: scene.Vec3{size[0] + 2*rim, tableDepth, size[1] + 2*rim}, Pose: pose, Friction: 0.5, Mass: 1}
	pose.Position[1] = -tableDepth / 2
	if err := r.physics.Put(rigid.ID(settingsKey), rigid.Body{Kind: rigid.Static, Pose: pose, Colliders: []rigid.Collider{top}}); err != nil {
		r.Note(Everyone, nil, words.NoSurface(err.Error()))
	}
	r.surface = size
}

// Close frees the engine.
func (r *Room) Close() {
	if r.physics != nil {
		r.physics.Close()
		r.physics = nil
	}
}

func (e *Entity) bodyID() rigid.ID { return rigid.ID(e.key) }

// movesItself reports whether the entity moves by itself, and so has a body for all that follows it.
func (e *Entity) movesItself() bool {
	return !e.gone && (e.parent == nil || e.hold.player != "" || e.Kind() == catalog.Avatar)
}

// Jointed reports whether a joint acts on the entity or on a descendant.
func (e *Entity) Jointed() bool {
	for member := range e.Subtree() {
		if len(member.joints) > 0 {
			return true
		}
	}
	return false
}

// heldByJoints reports whether a held entity goes only where its joints let it.
func (r *Room) heldByJoints(e *Entity) bool {
	return e.body != nil && e.body.Kind == rigid.Held && e.body.jointed && !e.body.refused && !r.settings.EditMode
}

// steer sends the entity's own body, if it has one, after it.
func (r *Room) steer(e *Entity) {
	if e.body != nil && !e.body.refused && r.physics != nil {
		e.body.Pose = e.world.Pose
		r.physics.Steer(e.bodyID(), e.world.Pose)
		r.unrest.stir()
	}
}

// syncBodies rebuilds the bodies that the transaction has changed, and leaves the others asleep.
func (r *Room) syncBodies() {
	if r.physics == nil {
		return
	}
	if r.surface != r.settings.Table.Size {
		r.putSurface()
	}
	var carriers []*Entity
	for _, e := range r.open.stale {
		if e.carrier != nil {
			carriers = append(carriers, e.carrier)
		}
		for e.carrier = e; !e.gone && !e.carrier.movesItself(); {
			e.carrier = e.carrier.parent
		}
		carriers = append(carriers, e.carrier)
	}
	slices.SortFunc(carriers, byKey)
	// A body that is let go passes its throw on to its partners, so those that were placed come after it.
	var held, others []*Entity
	for _, e := range slices.Compact(carriers) {
		if e.body != nil && e.body.Kind == rigid.Held {
			held = append(held, e)
		} else {
			others = append(others, e)
		}
	}
	var joints []Key
	for _, e := range slices.Concat(held, others) {
		joints = r.syncBody(e, joints)
	}
	r.syncJoints(joints)
}

// syncBody appends the joints that act on the body, if it had to be rebuilt.
func (r *Room) syncBody(e *Entity, joints []Key) []Key {
	next, known := &body{}, len(joints)
	if e.movesItself() && e.Hand == "" && (!e.suspended || e.hold.player != "") {
		frame := scene.Identity()
		frame.Scale = e.world.Scale
		joints = next.gather(r, e, e, frame, joints)
	}
	if len(next.Colliders) == 0 { // an avatar has only what it carries
		next.Colliders, next.Attached = next.Attached, nil
	}
	last := e.body
	if len(next.Colliders) == 0 {
		e.body = nil
		if last != nil {
			r.physics.Remove(e.bodyID())
		}
		return joints
	}
	next.Kind, next.Pose, next.Tumbles = r.bodyKind(e), e.world.Pose, e.Kind() == catalog.Die
	next.jointed = len(joints) > known
	if e.parent != nil {
		next.Assembly = e.Root().bodyID()
	}
	thrown, isThrown := r.open.throws[e]
	if last != nil && !isThrown && samePose(last.Pose, next.Pose) {
		next.Pose = last.Pose
		if last.jointed == next.jointed && reflect.DeepEqual(last.Body, next.Body) {
			return joints[:known]
		}
		if last.Kind == rigid.Dynamic && !last.refused {
			thrown.velocity, thrown.spin = r.physics.Velocity(e.bodyID())
		}
	}
	r.putBody(e, next, thrown)
	return joints
}

func (r *Room) putBody(e *Entity, next *body, thrown throw) {
	spec := next.Body
	if spec.Kind == rigid.Dynamic {
		spec.Velocity, spec.Spin, spec.Asleep = thrown.velocity, thrown.spin, thrown.asleep
	}
	r.unrest.stir()
	err := r.physics.Put(e.bodyID(), spec)
	next.refused, next.fast = err != nil, spec.Velocity.Len() > stillSpeed
	next.awake = spec.Kind == rigid.Dynamic && !spec.Asleep && !next.refused
	if next.refused && (e.body == nil || !e.body.refused) {
		r.Note(e.seenBy, nil, words.PhysicsRefusedPiece(e.Name(), err.Error()))
	}
	e.body = next
	r.touch(e)
}

func (r *Room) bodyKind(e *Entity) rigid.Kind {
	switch effective := r.EffectiveBodyType(e); {
	case e.hold.player != "":
		return rigid.Held
	case effective == scene.Dynamic:
		return rigid.Dynamic
	case effective == scene.Static:
		return rigid.Static
	}
	return rigid.Kinematic
}

// gather adds the colliders of e and of what follows it, and appends their joints. Frame is e's
// transform relative to the carrier's pose.
func (b *body) gather(r *Room, carrier, e *Entity, frame scene.Transform, joints []Key) []Key {
	static := r.bodyKind(carrier) == rigid.Static
	if e == carrier || carrier.Weld {
		b.Colliders = r.appendColliders(b.Colliders, e, frame, static)
	} else {
		b.Attached = r.appendColliders(b.Attached, e, frame, static)
	}
	joints = append(joints, e.joints...)
	for _, child := range e.children {
		if !child.movesItself() {
			joints = b.gather(r, carrier, child, frame.Compose(child.Local), joints)
		}
	}
	return joints
}

func valueOr[T any](given *T, otherwise T) T {
	if given != nil {
		return *given
	}
	return otherwise
}
