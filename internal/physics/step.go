package physics

import (
	"errors"
	"slices"

	"github.com/baize/baize/internal/rigid"
)

// Awake reports whether a Step would do anything.
func (w *World) Awake() bool {
	if w.broken() {
		return !errors.Is(w.engine.fault, errClosed)
	}
	return w.awakeCount > 0 || w.retry
}

// Step advances one tick, and returns a motion for each body that was awake. The result is valid
// until the next call.
func (w *World) Step() ([]rigid.Motion, error) {
	if w.broken() || !w.Awake() {
		return nil, w.engine.fault
	}
	w.ticks++
	w.pruneAwake()
	w.retryBlocked()
	for i := 0; i < len(w.awake); i++ { // steering wakes more
		w.steer(w.awake[i])
	}
	for range substeps {
		w.engine.step()
	}
	for _, h := range w.engine.activeBodies() {
		if b := w.byHandle[h]; b != nil && b.simulated {
			b.activeAt = w.ticks
			w.enlist(b)
		}
	}
	w.motions = w.motions[:0]
	for _, b := range w.awake {
		w.motions = append(w.motions, w.observe(b))
	}
	if w.broken() {
		return nil, w.engine.fault
	}
	w.releasePinches()
	w.sleepCalmGroups()
	told := w.motions[:0]
	for i, b := range w.awake {
		motion := w.motions[i]
		if b.simulated && b.activeAt != w.ticks || !b.simulated && !b.driven {
			w.rest(b)
			motion = rigid.Motion{ID: b.id, Pose: b.pose, Resting: true}
		}
		if b.awake || !b.dozing {
			told = append(told, motion)
		}
		b.dozing = false
	}
	w.pruneAwake()
	return told, w.engine.fault
}

func (w *World) pruneAwake() {
	w.awake = slices.DeleteFunc(w.awake, func(b *body) bool { return b.removed || !b.awake })
}

// observe reads where the step has left a body.
func (w *World) observe(b *body) rigid.Motion {
	pose, velocity := w.engine.poseOf(b.handle), w.engine.velocityOf(b.handle)
	if !usablePose(pose) || !usable(velocity) {
		w.engine.fail(errors.New("the physics engine moved a body out of range"))
		return rigid.Motion{}
	}
	if !b.simulated && there(pose, b.target) {
		pose = b.target // in full precision
	}
	b.speed = pose.Position.Sub(b.pose.Position).Len() / tick
	if b.calm++; b.speed > calmSpeed {
		b.calm = 0
	}
	b.pose, b.bounds = pose, b.extent.at(pose)
	w.grid.update(b)
	w.flagBullet(b, velocity)
	if b.shell != nil && b.shell.driven {
		b.shell.pose = w.engine.poseOf(b.shell.handle)
	}
	return rigid.Motion{ID: b.id, Pose: pose, Velocity: velocity}
}
