package physics

import (
	"slices"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

// sleepEvery is the ticks between searches for calm groups.
const sleepEvery = 5

// enlist notes that a body is awake.
func (w *World) enlist(b *body) {
	if !b.awake {
		b.awake, b.calm, b.still, b.alone, b.calmHeight = true, 0, 0, 0, b.pose.Position[1]
		w.awake = append(w.awake, b)
		w.awakeCount++
	}
}

// wake lets a simulated body move again, with its partners: the engine skips a joint to a sleeping body.
func (w *World) wake(b *body) {
	if b.simulated && !b.parked && (!b.awake || b.addedAsleep) {
		w.endFallingAsleep(b)
		w.engine.wakeBody(b.handle)
		w.enlist(b)
		b.calm, b.addedAsleep = 0, false
		for _, j := range b.joints {
			w.wake(w.bodies[j.other(b)])
		}
	}
}

// addAsleep takes in a body that starts asleep. The engine wakes it when it first finds its contacts, so
// it counts as awake and calm for one step, and then sleeps again with no motion.
func (w *World) addAsleep(b *body) {
	if !b.awake {
		w.enlist(b)
		b.calm, b.addedAsleep = calmTicks, true
		w.nextSleep = w.ticks
	}
}

// wakeAround wakes what may touch a body or hang from it.
func (w *World) wakeAround(b *body) {
	w.found = w.grid.find(w.found[:0], b.bounds.grown(pinchGap))
	for _, other := range w.found {
		if other.layers.touch(b.layers) {
			w.wake(other)
		}
	}
	for _, j := range b.joints {
		w.wake(w.bodies[j.other(b)])
	}
}

// rest notes that a body has stopped.
func (w *World) rest(b *body) {
	b.awake, b.speed, b.velocity = false, 0, scene.Vec3{}
	w.awakeCount--
	w.flagBullet(b, scene.Vec3{})
	b.slowRolling = 0
	if b.shell != nil {
		w.drive(b.shell, scene.Vec3{}, scene.Vec3{})
	}
}

// countCalm notes for how long a body has been slow. One that sinks is not calm: it may be
// starting to topple. One that has all but stopped is calm sooner, and so is an assembly that still
// teeters long after a throw. turn is in radians a second.
func (w *World) countCalm(b *body, turn float64) {
	b.alone++
	b.calm++
	if b.speed > calmSpeed || b.pose.Position[1] < b.calmHeight-calmSink {
		b.calm, b.calmHeight = 0, b.pose.Position[1]
	}
	still := stillSpeed
	if b.compound() && b.alone > teeterTicks {
		still = teeterSpeed
	}
	b.still++
	if b.speed > still || turn > still {
		b.still = 0
	} else if b.still >= stillTicks {
		b.calm = max(b.calm, calmTicks)
	}
	// A piece that rattles on a much lighter one would do so for ever.
	b.onSpot++
	if b.alone == 1 || b.pose.Position.Sub(b.spot).Len() > rattleReach {
		b.spot, b.onSpot = b.pose.Position, 0
	} else if b.onSpot >= rattleTicks {
		b.calm = max(b.calm, calmTicks)
	}
	// A large table that is set as it lay would otherwise be simulated whole for all those ticks.
	if b.alone == 1 && w.awakeCount >= crowd && b.kind == rigid.Dynamic && len(b.joints) == 0 && max(b.speed, b.velocity.Len(), turn) < laidSpeed {
		b.calm, w.nextSleep = calmTicks, w.ticks
	}
	b.slowRolling++
	if b.speed > rollingSpeed {
		b.slowRolling = 0
	}
	if damping := b.wantedDamping(); damping != b.damping {
		b.damping = damping
		w.engine.setSpinDamping(b.handle, damping)
	}
}

// wantedDamping stands in for the losses that the engine lacks, which stop rolling and rocking.
func (b *body) wantedDamping() float64 {
	rocks := b.compound() && b.speed < rockSpeed
	switch {
	case rocks && b.velocity[1] > 0:
		return rockDamping // it does not climb to a balance, where it would teeter
	case rocks && b.velocity[1] < -rollSink*b.speed:
		return 0 // and it falls over at once
	case b.rolls && b.slowRolling >= rollingTicks:
		return rollingDamping
	}
	return b.spinDamping
}

// sleepCalmGroups stops each group of touching bodies in which all have been slow for a while. By
// itself the engine never stops a lying cylinder or a held body with joints.
func (w *World) sleepCalmGroups() {
	if w.ticks < w.nextSleep {
		return
	}
	w.nextSleep = w.ticks + sleepEvery
	w.search++
	for _, b := range w.awake {
		if !b.simulated || b.calm < calmTicks && len(b.joints) == 0 || b.search == w.search || !w.gatherGroup(b) {
			continue
		}
		for _, member := range w.group {
			w.stop(member)
		}
	}
}

// Halt stops each body that is awake where it is, even in the air, and returns a motion for each.
// No step follows, in which they could wake each other. The result is valid until the next call.
func (w *World) Halt() []rigid.Motion {
	w.motions = w.motions[:0]
	w.pruneAwake()
	for _, b := range w.awake {
		if b.simulated {
			w.stop(b)
		} else {
			w.drive(&b.part, scene.Vec3{}, scene.Vec3{})
		}
		w.rest(b)
		b.addedAsleep = false
		w.motions = append(w.motions, rigid.Motion{ID: b.id, Pose: b.pose, Resting: true})
	}
	w.pruneAwake()
	return w.motions
}

// stop puts a body to sleep with its shell.
func (w *World) stop(b *body) {
	if b.shell != nil {
		w.drive(b.shell, scene.Vec3{}, scene.Vec3{})
		w.engine.sleepBody(b.shell.handle)
	}
	w.putToSleep(b)
}

// putToSleep puts a body to sleep. The engine drops its contacts at once, but goes on moving it until its
// island has been split, which may take many steps. So it is weightless until then, or it would sink.
func (w *World) putToSleep(b *body) {
	w.engine.sleepBody(b.handle)
	b.activeAt = 0
	if !b.fallingAsleep && b.kind == rigid.Dynamic {
		b.fallingAsleep = true
		w.engine.setGravityScale(b.handle, 0)
		w.fallingAsleep = append(w.fallingAsleep, b)
	}
}

func (w *World) endFallingAsleep(b *body) {
	if b.fallingAsleep {
		b.fallingAsleep = false
		w.engine.setGravityScale(b.handle, 1)
	}
}

// noteActive takes in the bodies that the engine has moved in this tick.
func (w *World) noteActive() {
	for _, h := range w.engine.activeBodies() {
		b := w.byHandle[h]
		if b == nil || !b.simulated || b.parked {
			continue
		}
		b.activeAt = w.ticks
		if b.fallingAsleep && (!w.engine.sleeps(h) || w.engine.velocityOf(h) != scene.Vec3{}) {
			w.wake(b)
		} else if !b.fallingAsleep {
			w.enlist(b)
		}
	}
	w.fallingAsleep = slices.DeleteFunc(w.fallingAsleep, func(b *body) bool {
		if !b.removed && b.activeAt != w.ticks {
			w.endFallingAsleep(b)
		}
		return b.removed || !b.fallingAsleep
	})
}

// gatherGroup fills w.group with the awake bodies that are linked to one by joints or nearness, and
// reports whether they should sleep: when all are calm, or when some have joints and all have been
// left alone for long. A joint that cannot be satisfied would struggle for ever.
func (w *World) gatherGroup(first *body) bool {
	calm, jointed, alone := true, false, first.alone
	first.search = w.search
	w.group = append(w.group[:0], first)
	for i := 0; i < len(w.group); i++ {
		b := w.group[i]
		calm, jointed, alone = calm && b.calm >= calmTicks, jointed || len(b.joints) > 0, min(alone, b.alone)
		w.found = w.grid.find(w.found[:0], b.bounds.grown(prediction))
		touching := len(w.found)
		for _, j := range b.joints {
			w.found = append(w.found, w.bodies[j.other(b)])
		}
		for n, other := range w.found {
			switch {
			case !other.awake || n < touching && !other.layers.touch(b.layers):
			case !other.simulated:
				if other.driven {
					calm, alone = false, 0
				}
			case other.search != w.search:
				other.search = w.search
				w.group = append(w.group, other)
			}
		}
	}
	for _, b := range w.group {
		if len(b.joints) > 0 {
			b.alone = alone
		}
	}
	return calm || jointed && alone >= jointRestTicks
}
