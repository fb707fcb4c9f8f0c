package physics

import (
	"cmp"
	"slices"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

// minMass keeps the inverse of a speck's inertia within the range of a float32.
const minMass = 1e-6

type body struct {
	// Fixed when the body is made.
	id          rigid.ID
	kind        rigid.Kind
	simulated   bool // dynamic in the engine: Dynamic, or Held with joints
	rolls       bool
	sturdy      bool // a loose die of one piece, and not a tiny one
	assembly    rigid.ID
	colliders   []collider
	layers      layers
	extent      box // relative to the body
	mass        float64
	moment      scene.Vec3 // the sum of each collider's mass times its place on the body
	spinDamping float64
	// held is kept to make the body again, when it gains its first joint or loses its last.
	held *rigid.Body

	part
	// shell carries the attached colliders of a simulated body. It is kinematic, so that nothing
	// pushes it, and trails the body by one tick. Other bodies carry those colliders themselves.
	shell  *part
	joints []*joint
	bounds box
	entry  gridEntry
	bullet bool

	// target is where it is steered to, and next is how far it gets in this tick.
	target, next scene.Pose
	// turned says that the holder has changed the target's rotation.
	turned bool

	// addedAsleep marks a body that was put asleep and has not met a step.
	awake, addedAsleep, removed bool
	parked, metFullHeap         bool    // see makeRoom
	fallingAsleep               bool    // see putToSleep
	speed                       float64 // in the last tick
	calm                        int     // ticks for which it has been slow
	velocity                    scene.Vec3
	calmHeight                  float64
	still                       int        // ticks for which it has all but stopped
	alone                       int        // ticks since it woke, or was put or steered
	spot                        scene.Vec3 // where it has been about for onSpot ticks
	onSpot                      int
	damping                     float64 // of its spin, now
	slowRolling                 int     // ticks for which it has been under rollingSpeed
	activeAt                    uint64  // the last tick in which the engine had it awake
	search                      uint64
}

// part is a body of the engine.
type part struct {
	handle handle
	pose   scene.Pose
	// driven says that a kinematic part has a velocity, which it keeps until it is given another.
	driven bool
}

type collider struct {
	handle   handle
	body     *body
	shape    *shape
	pose     scene.Pose // relative to the body
	extent   box        // relative to the body
	layers   layers
	attached bool
	buried   bool // see buryHeaped
}

// compound reports whether a body is a loose assembly, welded or attached, that is not a die.
func (b *body) compound() bool { return b.spinDamping > 0 && len(b.colliders) > 1 }

// yields reports whether a push moves the collider.
func (c *collider) yields() bool { return c.body.simulated && !c.attached }

// poseAt is the collider's pose in the world when its body has the given one.
func (c *collider) poseAt(body scene.Pose) scene.Pose {
	return placed(body).Compose(placed(c.pose)).Pose
}

// newBody does all that can fail, and changes nothing if it does.
func (w *World) newBody(id rigid.ID, def *rigid.Body, jointed bool) (*body, error) {
	if err := checkBody(def); err != nil {
		return nil, err
	}
	b := &body{
		id: id, kind: def.Kind, assembly: cmp.Or(def.Assembly, id), extent: nowhere,
		simulated: def.Kind == rigid.Dynamic || def.Kind == rigid.Held && jointed && len(def.Colliders) > 0,
		colliders: make([]collider, 0, len(def.Colliders)+len(def.Attached)),
	}
	for i := range cap(b.colliders) {
		source, attached := colliderOf(def, i)
		s, err := w.acquireShape(source, b.simulated && !attached)
		if err != nil {
			w.releaseShapes(b)
			return nil, err
		}
		c := collider{body: b, shape: s, pose: normalized(source.Pose), attached: attached}
		c.extent, c.layers = s.bounds.at(c.pose), layersOf(source.Hidden, def.Kind == rigid.Static && !attached)
		b.rolls = b.rolls || def.Kind == rigid.Dynamic && !attached && source.Form != rigid.Box
		b.colliders = append(b.colliders, c)
		b.extent, b.layers = b.extent.union(c.extent), b.layers.union(c.layers)
	}
	b.buryHeaped()
	if len(b.colliders) == 0 {
		b.extent = box{}
	}
	if def.Kind == rigid.Dynamic && def.Tumbles && len(def.Colliders) == 1 && len(def.Attached) == 0 {
		b.sturdy = slices.Min(def.Colliders[0].Size[:]) >= sturdySize
	}
	b.pose = normalized(def.Pose)
	b.target, b.bounds = b.pose, b.extent.at(b.pose)
	if def.Kind == rigid.Held {
		held := *def
		held.Colliders, held.Attached = slices.Clone(def.Colliders), slices.Clone(def.Attached)
		b.held = &held
	}
	return b, nil
}

func colliderOf(def *rigid.Body, i int) (c *rigid.Collider, attached bool) {
	if i < len(def.Colliders) {
		return &def.Colliders[i], false
	}
	return &def.Attached[i-len(def.Colliders)], true
}

func normalized(pose scene.Pose) scene.Pose {
	pose.Rotation = pose.Rotation.Normalize()
	return pose
}

// create puts a new body in the engine and, unless it must be parked, in the grid.
func (w *World) create(b *body, def *rigid.Body) {
	b.parked = !w.makeRoom(b)
	still := bodySettings{kind: kinematicBody, pose: b.pose, asleep: def.Asleep, disabled: b.parked}
	settings := still
	switch {
	case b.kind == rigid.Static:
		settings.kind = fixedBody
		w.engine.forgetFixedBodies()
	case b.kind == rigid.Dynamic:
		settings.kind, settings.gravityScale = dynamicBody, 1
		if !def.Asleep {
			settings.velocity, settings.spin = def.Velocity, def.Spin
		}
		if !def.Tumbles {
			settings.spinDamping, b.spinDamping, b.damping = spinDamping, spinDamping, spinDamping
		}
	case b.simulated:
		settings.kind = dynamicBody
	}
	b.handle = w.engine.createBody(settings)
	if b.simulated && len(def.Attached) > 0 {
		b.shell = &part{handle: w.engine.createBody(still), pose: b.pose}
	}
	for i := range b.colliders {
		w.createCollider(&b.colliders[i], def, i)
	}
	b.velocity = settings.velocity
	w.flagBullet(b, b.velocity)
	w.byHandle[b.handle] = b
	if !b.parked {
		w.grid.add(b)
	}
}

func (w *World) createCollider(c *collider, def *rigid.Body, index int) {
	source, _ := colliderOf(def, index)
	b, owner := c.body, c.body.handle
	settings := colliderSettings{
		shape: c.shape.raw, pose: c.pose, friction: source.Friction, bounce: min(source.Bounce, 1), layers: c.layers, disabled: c.buried,
		filtered: def.Assembly != 0 || c.attached || b.kind == rigid.Kinematic || b.kind == rigid.Held,
	}
	// Kinematic parts have no mass, so that they turn about their origins.
	if c.yields() {
		settings.mass = max(minMass, cmp.Or(source.Mass, source.Size[0]*source.Size[1]*source.Size[2]))
		b.mass, b.moment = b.mass+settings.mass, b.moment.Add(c.pose.Position.Mul(settings.mass))
	} else if b.shell != nil {
		owner = b.shell.handle
	}
	c.handle = w.engine.createCollider(owner, settings)
	w.colliders[c.handle] = c
}

// flagBullet sweeps only fast bodies: two swept bodies do not sweep against each other, and slow
// swept chips swap places in a stack. A sweep would stop a body at its own shell.
func (w *World) flagBullet(b *body, velocity scene.Vec3) {
	if fast := b.simulated && b.shell == nil && velocity.Len() > bulletSpeed; fast != b.bullet {
		b.bullet = fast
		w.engine.setBullet(b.handle, fast)
	}
}

// destroy is the reverse of create. The engine's joints go with the body, and ours stay.
func (w *World) destroy(b *body) {
	if b.parked {
		w.parked.grid.remove(b)
	} else {
		w.grid.remove(b)
		w.wakeAround(b)
	}
	w.retryParked()
	w.engine.removeBody(b.handle)
	if b.kind == rigid.Static {
		w.engine.forgetFixedBodies()
	}
	if b.shell != nil {
		w.engine.removeBody(b.shell.handle)
	}
	delete(w.byHandle, b.handle)
	for i := range b.colliders {
		delete(w.colliders, b.colliders[i].handle)
	}
	w.releaseShapes(b)
	w.blocked = without(w.blocked, b)
	w.retry = len(w.blocked) > 0
	b.removed = true
	w.destroyed++
	if b.awake {
		w.awakeCount--
	}
	if len(w.awake) > 2*w.awakeCount+64 {
		w.pruneAwake()
	}
}

func (w *World) releaseShapes(b *body) {
	for i := range b.colliders {
		w.releaseShape(b.colliders[i].shape)
	}
}
