package physics

import "github.com/baize/baize/room/scene"

// sleepEvery is the ticks between searches for calm groups.
const sleepEvery = 10

// enlist notes that a body is awake.
func (w *World) enlist(b *body) {
	if !b.awake {
		b.awake, b.calm = true, 0
		w.awake = append(w.awake, b)
		w.awakeCount++
	}
}

// wake lets a simulated body move again.
func (w *World) wake(b *body) {
	if b.simulated && (!b.awake || b.dozing) {
		w.engine.wakeBody(b.handle)
		w.enlist(b)
		b.calm, b.dozing = 0, false
	}
}

// doze takes in a body that starts asleep. The engine wakes it when it first finds its contacts, so
// it counts as awake and calm for one step, and then sleeps again with no motion.
func (w *World) doze(b *body) {
	if !b.awake {
		w.enlist(b)
		b.calm, b.dozing = calmTicks, true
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
	b.awake, b.speed = false, 0
	w.awakeCount--
	w.flagBullet(b, scene.Vec3{})
	if b.shell != nil {
		w.drive(b.shell, scene.Vec3{}, scene.Vec3{})
	}
}

// sleepCalmGroups stops each group of touching bodies in which all have been slow for a while. The
// engine has no rolling resistance, and by itself never stops a lying cylinder or a tied held body.
func (w *World) sleepCalmGroups() {
	if w.ticks < w.nextSleep {
		return
	}
	w.nextSleep = w.ticks + sleepEvery
	w.search++
	for _, b := range w.awake {
		if !b.simulated || b.calm < calmTicks || b.search == w.search || !w.gatherGroup(b) {
			continue
		}
		for _, member := range w.group {
			if member.shell != nil {
				w.drive(member.shell, scene.Vec3{}, scene.Vec3{})
				w.engine.sleepBody(member.shell.handle)
			}
			w.engine.sleepBody(member.handle)
			member.activeAt = 0
		}
	}
}

// gatherGroup fills w.group with the awake bodies that are linked to one by joints or nearness, and
// reports whether they are all calm.
func (w *World) gatherGroup(first *body) (calm bool) {
	calm = true
	first.search = w.search
	w.group = append(w.group[:0], first)
	for i := 0; i < len(w.group); i++ {
		b := w.group[i]
		calm = calm && b.calm >= calmTicks
		w.found = w.grid.find(w.found[:0], b.bounds.grown(prediction))
		touching := len(w.found)
		for _, j := range b.joints {
			w.found = append(w.found, w.bodies[j.other(b)])
		}
		for n, other := range w.found {
			switch {
			case !other.awake || n < touching && !other.layers.touch(b.layers):
			case !other.simulated:
				calm = calm && !other.driven
			case other.search != w.search:
				other.search = w.search
				w.group = append(w.group, other)
			}
		}
	}
	return calm
}
