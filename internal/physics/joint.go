package physics

import (
	"errors"
	"math"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

type joint struct {
	rigid.Joint
	id     rigid.ID
	handle handle
}

// isRigid tells the joints whose bodies may overlap, and so never collide, from ropes and springs.
func isRigid(kind scene.JointKind) bool { return kind == scene.Fixed || kind == scene.Hinge }

func isFixed(kind scene.JointKind) bool { return kind == scene.Fixed }

func (j *joint) other(b *body) rigid.ID {
	if j.A == b.id {
		return j.B
	}
	return j.A
}

// frameOn returns the joint's frame on one of its ends, in the world.
func (j *joint) frameOn(b *body) scene.Pose {
	frame := j.Frames[0]
	if j.B == b.id {
		frame = j.Frames[1]
	}
	return placed(b.pose).Compose(placed(normalized(frame))).Pose
}

// PutJoint creates a joint or replaces it. After an error there is no joint by that id.
func (w *World) PutJoint(id rigid.ID, def rigid.Joint) error {
	w.RemoveJoint(id)
	if w.broken() {
		return nil // no fault of this joint's
	}
	if err := checkJoint(&def); err != nil {
		return err
	}
	a, b := w.bodies[def.A], w.bodies[def.B]
	if a == nil || b == nil {
		return errors.New("one of its ends has no body")
	}
	if def.Limits != nil {
		def.Limits = new(*def.Limits)
	}
	j := &joint{Joint: def, id: id}
	w.joints[id] = j
	a.joints, b.joints = append(a.joints, j), append(b.joints, j)
	w.connect(j)
	w.refit(def.A)
	w.refit(def.B)
	if w.joints[id] == nil {
		return errFlat
	}
	return w.engine.fault
}

// RemoveJoint deletes a joint and wakes its ends.
func (w *World) RemoveJoint(id rigid.ID) {
	j := w.joints[id]
	if j == nil || w.broken() {
		return
	}
	w.engine.removeJoint(j.handle)
	delete(w.joints, id)
	for _, end := range []*body{w.bodies[j.A], w.bodies[j.B]} {
		end.joints = without(end.joints, j)
		w.jointsChanged(end)
	}
	w.refit(j.A)
	w.refit(j.B)
}

// connect makes the engine's joint, and wakes its ends.
func (w *World) connect(j *joint) {
	a, b := w.bodies[j.A], w.bodies[j.B]
	mass := a.mass + b.mass // an end that does not yield has none
	if a.mass > 0 && b.mass > 0 {
		mass = a.mass * b.mass / mass
	}
	j.handle = w.engine.createJoint(j.Joint, a.handle, b.handle, 2*springDampingRatio*math.Sqrt(j.Stiffness*mass))
	w.jointsChanged(a)
	w.jointsChanged(b)
}

// jointsChanged wakes a body, and gives it drag while it has joints: they have no friction.
func (w *World) jointsChanged(b *body) {
	if b.kind == rigid.Dynamic {
		w.engine.setDrag(b.handle, jointDrag*float64(min(1, len(b.joints))))
	}
	w.wake(b)
	b.alone = 0
}

// refit makes a held body again if its joints call for the other way of moving it.
func (w *World) refit(id rigid.ID) {
	b := w.bodies[id]
	if b == nil || b.held == nil || b.simulated == (len(b.joints) > 0) {
		return
	}
	def := *b.held
	def.Pose, def.Asleep = b.pose, false
	// Only a flat mesh fails here: it has no hull to simulate, and goes with its joints.
	if err := w.Put(id, def); err == nil {
		w.Steer(id, b.target)
	}
}
