package physics

import (
	"errors"
	"math"
	"slices"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

// Awake reports whether a Step would do anything.
func (w *World) Awake() bool {
	if w.broken() {
		return !errors.Is(w.engine.fault, errClosed)
	}
	return w.awakeCount > 0 || w.retry || w.parked.busy()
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
	w.admitParked()
	for i := 0; i < len(w.awake); i++ { // steering wakes more
		w.steer(w.awake[i])
	}
	simulating := slices.ContainsFunc(w.awake, w.needsEngine)
	if simulating {
		w.simulate()
	} else {
		w.glide()
	}
	w.motions = w.motions[:0]
	for _, b := range w.awake {
		w.motions = append(w.motions, w.observe(b))
	}
	if w.broken() {
		return nil, w.engine.fault
	}
	if simulating {
		w.releasePinches()
		w.sleepCalmGroups()
	}
	told := w.motions[:0]
	for i, b := range w.awake {
		motion := w.motions[i]
		if b.simulated && b.activeAt != w.ticks || !b.simulated && !b.driven {
			w.rest(b)
			motion = rigid.Motion{ID: b.id, Pose: b.pose, Resting: true}
		}
		if b.awake || !b.addedAsleep {
			told = append(told, motion)
		}
		b.addedAsleep = false
	}
	w.pruneAwake()
	w.motions = w.announceParked(told)
	return w.motions, w.engine.fault
}

// needsEngine reports whether an awake body is simulated, or may touch one that is in this tick.
func (w *World) needsEngine(b *body) bool {
	if b.simulated || len(b.joints) > 0 {
		return true
	}
	w.found = w.grid.find(w.found[:0], b.bounds.union(b.extent.at(b.next)).grown(prediction))
	return slices.ContainsFunc(w.found, func(other *body) bool { return other.simulated })
}

// stepsNeeded returns how many steps the engine makes in this tick. Pieces that are thin, stacked,
// jointed or pushed need more than one, and so do dice that are settling. Rolling dice do not.
func (w *World) stepsNeeded() int {
	if w.awakeCount >= multitude { // two would keep the room's players waiting for a second
		return 1
	}
	steps := substeps
	for _, b := range w.awake {
		switch {
		case !b.sturdy || len(b.joints) > 0:
			if w.needsEngine(b) {
				return substeps
			}
		case b.speed > rollingSpeed:
			steps = 1
		}
	}
	return steps
}

func (w *World) simulate() {
	steps := w.stepsNeeded()
	w.engine.divideTick(steps)
	for range steps {
		switch {
		case w.awakeCount >= crowd:
			inLane(w.engine.step)
		case w.awakeCount >= handful:
			inTurn(w.engine.step)
		default:
			w.engine.step()
		}
	}
	w.noteActive()
}

// glide moves steered bodies that are clear of all else. That is most of a game, and a step of the
// engine would cost far more, and more still in a large room.
func (w *World) glide() {
	for _, b := range w.awake {
		w.engine.teleport(b.handle, b.next)
	}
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
	if !b.simulated && b.driven && there(pose, b.pose) && !there(pose, b.next) {
		// The engine moves a body's centre of mass, and rounds a small step away if that lies far off.
		w.engine.teleport(b.handle, b.next)
		pose = b.next
	}
	if !b.simulated && there(pose, b.target) {
		pose = b.target // in full precision
	}
	velocity = w.limitLaunch(b, w.steadyLanding(b, velocity))
	b.velocity, b.speed = velocity, pose.Position.Sub(b.pose.Position).Len()/tick
	turn := pose.Rotation.Angle(b.pose.Rotation) / tick
	b.pose, b.bounds = pose, b.extent.at(pose)
	w.grid.update(b)
	w.flagBullet(b, velocity)
	w.countCalm(b, turn)
	if b.shell != nil && b.shell.driven {
		b.shell.pose = w.engine.poseOf(b.shell.handle)
	}
	return rigid.Motion{ID: b.id, Pose: pose, Velocity: velocity}
}

// steadyLanding returns a body's velocity without the kick that the solver gives a piece which
// falls straight down and lands flat. The solver meets the corners of the foot one after another,
// and so sends a sixth of the speed sideways, which is enough to topple a chess king.
func (w *World) steadyLanding(b *body, velocity scene.Vec3) scene.Vec3 {
	sideways := func(v scene.Vec3) float64 { return math.Hypot(v[0], v[2]) }
	fall := -b.velocity[1]
	landed := fall > 1 && velocity[1] > 0.5-fall && sideways(b.velocity) < 0.01*fall
	if b.spinDamping > 0 && landed && sideways(velocity) < 0.3*fall {
		velocity = scene.Vec3{0, velocity[1], 0}
		w.engine.setVelocity(b.handle, velocity, scene.Vec3{}, false)
	}
	return velocity
}

// limitLaunch bounds the upward speed that a blow gives an assembly. Attached children give way to
// nothing, so two assemblies that meet can fling each other far faster than either came.
func (w *World) limitLaunch(b *body, velocity scene.Vec3) scene.Vec3 {
	if limit := max(launchSpeed, b.velocity[1]); b.compound() && velocity[1] > limit {
		velocity[1] = limit
		w.engine.setVelocity(b.handle, velocity, w.engine.spinOf(b.handle), false)
	}
	return velocity
}
