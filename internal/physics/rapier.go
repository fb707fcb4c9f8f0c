package physics

import (
	"errors"
	"math"

	"github.com/baize/baize/room/scene"
)

type (
	// handle names a body, collider or joint in the engine. It is the bits of an f64, and 0 is valid.
	handle = uint64
	// pointer is the address of an object in the engine's memory.
	pointer = uint64
)

type bodyType uint64

const (
	dynamicBody bodyType = 0
	fixedBody   bodyType = 1
	// kinematicBody is the kind that is moved by its velocity, which spreads a move over the substeps.
	kinematicBody bodyType = 3
)

// rapier is the typed face of the engine's exports, whose arguments rapier_wasm3d.d.ts names.
type rapier struct {
	*instance
	parameters, islands, broad, narrow, bodies, colliders, joints, articulations, ccd, pipeline, events pointer

	// The engine only borrows vectors and rotations, so a few are made once and overwritten in place.
	vectors          [3]cell
	rotations        [2]cell
	zero, noRotation pointer
	// result is where an export puts an optional value.
	result pointer
}

// cell is an object of the engine, and the address of the numbers inside it.
type cell struct {
	object  pointer
	numbers uint32
}

func newRapier(m *instance) *rapier {
	r := &rapier{
		instance: m, parameters: m.object("rawintegrationparameters_new"), islands: m.object("rawislandmanager_new"),
		broad: m.object("rawbroadphase_new"), narrow: m.object("rawnarrowphase_new"),
		bodies: m.object("rawrigidbodyset_new"), colliders: m.object("rawcolliderset_new"),
		joints: m.object("rawimpulsejointset_new"), articulations: m.object("rawmultibodyjointset_new"),
		ccd: m.object("rawccdsolver_new"), pipeline: m.object("rawphysicspipeline_new"), events: m.object("raweventqueue_new", 1),
		zero: m.object("rawvector_new", 0, 0, 0), noRotation: m.object("rawrotation_new", 0, 0, 0, f32(1)),
		result: m.object("__wbindgen_export3", 16, 8),
	}
	const marker = 0.6
	for i := range r.vectors {
		r.vectors[i] = r.locate(m.object("rawvector_new", f32(marker), 0, 0), marker)
	}
	for i := range r.rotations {
		r.rotations[i] = r.locate(m.object("rawrotation_new", f32(marker), 0, 0, f32(0.8)), marker)
	}

	m.call("rawphysicspipeline_set_profiler_enabled", r.pipeline, 0)
	m.call("rawintegrationparameters_set_numSolverIterations", r.parameters, iterations)
	m.call("rawintegrationparameters_set_contact_natural_frequency", r.parameters, f32(contactHz))
	m.call("rawintegrationparameters_set_lengthUnit", r.parameters, f32(lengthUnit))
	m.call("rawintegrationparameters_set_normalizedPredictionDistance", r.parameters, f32(prediction/lengthUnit))
	m.call("rawintegrationparameters_set_normalizedAllowedLinearError", r.parameters, f32(slop/lengthUnit))
	clear(m.functions) // for their stacks
	return r
}

// locate finds an object's numbers by the first one's value: Rust does not promise their offset.
func (r *rapier) locate(object pointer, first float32) cell {
	for at := uint32(object); at < uint32(object)+32; at += 4 {
		if x, _ := r.memory.ReadFloat32Le(at); x == first {
			return cell{object, at}
		}
	}
	r.fail(errors.New("the physics engine's vectors have an unknown layout"))
	return cell{}
}

func (r *rapier) fill(c cell, numbers []float64) pointer {
	if r.fault == nil {
		for i, x := range numbers {
			r.memory.WriteFloat32Le(c.numbers+4*uint32(i), float32(x))
		}
	}
	return c.object
}

// vec lends a vector. The arguments of one call need different slots.
func (r *rapier) vec(slot int, v scene.Vec3) pointer { return r.fill(r.vectors[slot], v[:]) }

func (r *rapier) quat(q scene.Quat) pointer { return r.fill(r.rotations[0], q[:]) }

// give copies words into the engine. The export that gets them frees them.
func (r *rapier) give(words []uint32) pointer {
	at := r.object("__wbindgen_export3", 4*uint64(len(words)), 4)
	for i := 0; i < len(words) && r.fault == nil; i++ {
		r.memory.WriteUint32Le(uint32(at)+4*uint32(i), words[i])
	}
	return at
}

func (r *rapier) givePoints(points []scene.Vec3, size scene.Vec3) (at pointer, length uint64) {
	words := make([]uint32, 0, 3*len(points))
	for _, point := range points {
		for _, x := range point.Times(size) {
			words = append(words, math.Float32bits(float32(x)))
		}
	}
	return r.give(words), uint64(len(words))
}

func (r *rapier) floatsAt(i int) scene.Vec3 {
	return scene.Vec3{float64(r.floats[i]), float64(r.floats[i+1]), float64(r.floats[i+2])}
}

// divideTick makes that many steps last one tick.
func (r *rapier) divideTick(steps int) {
	r.call("rawintegrationparameters_set_dt", r.parameters, f32(tick/float64(steps)))
}

func (r *rapier) step() {
	r.call("rawphysicspipeline_stepWithEvents", r.pipeline, r.vec(0, scene.Vec3{0, -gravity, 0}), r.parameters, r.islands,
		r.broad, r.narrow, r.bodies, r.colliders, r.joints, r.articulations, r.ccd, r.events, jsUndefined, jsUndefined, jsUndefined)
}

// forgetFixedBodies must follow each change to one. Sweeps keep a list of them that the engine renews
// only if something is fast in the step after the change, and it traps on a stale entry.
func (r *rapier) forgetFixedBodies() {
	r.call("__wbg_rawccdsolver_free", r.ccd, 0)
	r.ccd = r.object("rawccdsolver_new")
}

func (r *rapier) activeBodies() []handle {
	return r.list("rawislandmanager_forEachActiveRigidBodyHandle", r.islands, jsObject)
}

type bodySettings struct {
	kind                      bodyType
	pose                      scene.Pose
	velocity, spin            scene.Vec3
	gravityScale, spinDamping float64
	asleep, disabled          bool
}

func (r *rapier) createBody(s bodySettings) handle {
	const free, canSleep = 1, 1
	return r.call("rawrigidbodyset_createRigidBody", r.bodies, bit(!s.disabled), r.vec(0, s.pose.Position), r.quat(s.pose.Rotation),
		f32(s.gravityScale), 0, 0, r.zero, r.vec(1, s.velocity), r.vec(2, s.spin), r.zero, r.noRotation,
		free, free, free, free, free, free, 0, f32(s.spinDamping), uint64(s.kind), canSleep, bit(s.asleep), 0, 0, 0, 0)
}

// removeBody takes the body's colliders and joints with it.
func (r *rapier) removeBody(h handle) {
	r.call("rawrigidbodyset_remove", r.bodies, h, r.islands, r.colliders, r.joints, r.articulations)
}

// teleport leaves the body's colliders behind, until the next step.
func (r *rapier) teleport(h handle, pose scene.Pose) {
	p, q := pose.Position, pose.Rotation
	r.call("rawrigidbodyset_rbSetTranslation", r.bodies, h, f32(p[0]), f32(p[1]), f32(p[2]), 0)
	r.call("rawrigidbodyset_rbSetRotation", r.bodies, h, f32(q[0]), f32(q[1]), f32(q[2]), f32(q[3]), 0)
}

func (r *rapier) setVelocity(h handle, velocity, spin scene.Vec3, wake bool) {
	r.call("rawrigidbodyset_rbSetLinvel", r.bodies, h, r.vec(0, velocity), bit(wake))
	r.call("rawrigidbodyset_rbSetAngvel", r.bodies, h, r.vec(0, spin), bit(wake))
}

func (r *rapier) setBullet(h handle, on bool) {
	r.call("rawrigidbodyset_rbEnableCcd", r.bodies, h, bit(on))
}

func (r *rapier) setSpinDamping(h handle, damping float64) {
	r.call("rawrigidbodyset_rbSetAngularDamping", r.bodies, h, f32(damping))
}

func (r *rapier) setDrag(h handle, drag float64) {
	r.call("rawrigidbodyset_rbSetLinearDamping", r.bodies, h, f32(drag))
}

func (r *rapier) setGravityScale(h handle, scale float64) {
	r.call("rawrigidbodyset_rbSetGravityScale", r.bodies, h, f32(scale), 0)
}

func (r *rapier) sleeps(h handle) bool {
	return r.object("rawrigidbodyset_rbIsSleeping", r.bodies, h) != 0
}

func (r *rapier) enableBody(h handle) { r.call("rawrigidbodyset_rbSetEnabled", r.bodies, h, 1) }

func (r *rapier) wakeBody(h handle) { r.call("rawrigidbodyset_rbWakeUp", r.bodies, h) }

func (r *rapier) sleepBody(h handle) { r.call("rawrigidbodyset_rbSleep", r.bodies, h) }

type colliderSettings struct {
	shape                  pointer
	pose                   scene.Pose
	mass, friction, bounce float64
	layers                 layers
	filtered, disabled     bool
}

func (r *rapier) createCollider(body handle, s colliderSettings) handle {
	const byMass, average, greater, allGroups, withDynamic, hasParent = 1, 0, 3, math.MaxUint32, 15, 1
	r.call("rawcolliderset_createCollider", r.result, r.colliders, bit(!s.disabled), s.shape, r.vec(0, s.pose.Position), r.quat(s.pose.Rotation),
		byMass, f32(s.mass), r.zero, r.zero, r.noRotation, 0, f32(s.friction), f32(s.bounce), average, greater, 0,
		uint64(s.layers.in)<<16|uint64(s.layers.meets), allGroups, withDynamic, bit(s.filtered), 0, 0, 0, hasParent, body, r.bodies)
	if r.fault != nil {
		return 0
	}
	h, _ := r.memory.ReadUint64Le(uint32(r.result) + 8)
	return h
}

// neighbours lists the colliders that the last step found near one.
func (r *rapier) neighbours(collider handle) []handle {
	return r.list("rawnarrowphase_contact_pairs_with", r.narrow, collider, jsObject)
}

// contact returns the gap between two colliders, negative if they overlap, and the direction in
// which a pushes b. It is not ok if they are further apart than within.
func (r *rapier) contact(a, b handle, within float64) (gap float64, push scene.Vec3, ok bool) {
	found := r.object("rawcolliderset_coContactCollider", r.colliders, a, b, f32(within))
	if found == 0 {
		return 0, scene.Vec3{}, false
	}
	r.call("rawshapecontact_getComponents", found, jsObject)
	r.call("__wbg_rawshapecontact_free", found, 0)
	return float64(r.floats[0]), r.floatsAt(7), true
}

// drop lowers a shape from a pose until it is within clearance of another. It returns how far
// it went, and the direction in which it would push.
func (r *rapier) drop(shape pointer, from scene.Pose, depth float64, onto pointer, at scene.Pose) (distance float64, push scene.Vec3, ok bool) {
	const runUp = 0.05 // a cast that starts in touch has no direction
	from.Position[1] += runUp
	hit := r.object("rawshape_castShape", onto, r.vec(2, at.Position), r.fill(r.rotations[1], at.Rotation[:]), r.zero,
		shape, r.vec(0, from.Position), r.quat(from.Rotation), r.vec(1, scene.Vec3{0, -1, 0}), f32(clearance), f32(depth+runUp), 0)
	if hit == 0 {
		return 0, scene.Vec3{}, false
	}
	r.call("rawshapecasthit_getComponents", hit, jsObject)
	r.call("__wbg_rawshapecasthit_free", hit, 0)
	return max(0, float64(r.floats[0])-runUp), from.Rotation.Rotate(r.floatsAt(10)), true
}
