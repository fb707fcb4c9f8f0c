package physics

import (
	"math"
	"slices"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

// The engine's work grows with the square of the number of bodies that lie inside one another, and
// it cannot be interrupted. So a body that is put into a heap is parked: it stays where it is and
// touches nothing, until there is room for it.

// parking is the bodies that wait, and the overlaps that the engine is busy pushing apart.
type parking struct {
	bodies []*body // it may also hold removed and admitted ones, until their turn comes
	grid   grid
	// next is whose turn it is, and untried how many have had none since something last moved.
	next, untried int
	// unannounced are the parked bodies that still owe a resting Motion.
	unannounced []*body
	// overlaps were admitted lately. They drain away with each step.
	overlaps int
}

// busy reports whether a step could admit a body, or has one to announce.
func (p *parking) busy() bool {
	return p.untried > 0 || len(p.unannounced) > 0 || (p.overlaps > 0 && p.grid.total > 0)
}

// overlapsOf estimates the pairs of colliders that a body would bring, from the bodies whose bounds
// hold its middle. Alike says that one of those is not much larger, as a board or a bowl would be.
func (w *World) overlapsOf(b *body) (pairs, bodies int, alike bool) {
	w.found = w.grid.find(w.found[:0], around(b.bounds.centre(), scene.Vec3{}).grown(heapReach))
	for _, other := range w.found {
		if other.layers.touch(b.layers) || other.layers == b.layers { // the engine pairs static bodies too
			pairs, bodies = pairs+min(len(b.colliders), len(other.colliders)), bodies+1
			alike = alike || other.bounds.size().Len() < 2*b.bounds.size().Len()
		}
	}
	return pairs, bodies, alike
}

// makeRoom reports whether the engine can take a body now, and counts it in if so. One that has met
// a full heap waits for its place to clear, or the heap would be topped up for ever.
func (w *World) makeRoom(b *body) bool {
	pairs, bodies, alike := w.overlapsOf(b)
	full := bodies >= heapBodies || pairs > heapOverlaps
	b.metFullHeap = b.metFullHeap || full
	switch {
	case full || b.metFullHeap && alike:
		return false
	case pairs <= freeOverlaps:
		return true
	case w.parked.overlaps+pairs > heapOverlaps:
		return false
	}
	w.parked.overlaps += pairs
	return true
}

// park takes in a body that was created disabled.
func (w *World) park(b *body) {
	w.parked.bodies = append(w.parked.bodies, b)
	w.parked.unannounced = append(w.parked.unannounced, b)
	w.parked.grid.add(b)
	w.retryParked()
}

// retryParked gives every parked body another turn.
func (w *World) retryParked() { w.parked.untried = len(w.parked.bodies) }

func (w *World) unpark(b *body) {
	w.parked.grid.remove(b)
	b.parked = false
	w.grid.add(b)
	w.engine.enableBody(b.handle)
	if b.shell != nil {
		w.engine.enableBody(b.shell.handle)
	}
	if b.kind == rigid.Static {
		w.engine.forgetFixedBodies()
	}
	w.wake(b)
	w.wakeAround(b)
}

// moveParked takes a parked body that is not simulated straight to its target.
func (w *World) moveParked(b *body) {
	b.pose, b.bounds = b.target, b.extent.at(b.target)
	w.engine.teleport(b.handle, b.pose)
	w.parked.grid.update(b)
	if w.makeRoom(b) {
		w.unpark(b)
	}
}

// admitParked gives some of the parked bodies their turn.
func (w *World) admitParked() {
	p := &w.parked
	if p.overlaps > 0 || w.awakeCount > 0 {
		w.retryParked()
	}
	// While many bodies move, the step is long enough as it is.
	if w.awakeCount < crowd {
		p.overlaps = max(p.overlaps-overlapsPerTick, 0)
	}
	for turns := min(p.untried, len(p.bodies), parkedPerTick); turns > 0; turns-- {
		p.untried--
		p.next %= len(p.bodies)
		b := p.bodies[p.next]
		if b.parked && !b.removed && w.makeRoom(b) {
			w.unpark(b)
		}
		if b.parked && !b.removed {
			p.next++
			continue
		}
		last := len(p.bodies) - 1
		p.bodies[p.next] = p.bodies[last]
		p.bodies = slices.Delete(p.bodies, last, last+1)
	}
	p.untried = min(p.untried, len(p.bodies))
}

// announceParked appends a resting Motion for each body that was parked since the last step.
func (w *World) announceParked(motions []rigid.Motion) []rigid.Motion {
	for _, b := range w.parked.unannounced {
		if b.parked && !b.removed {
			motions = append(motions, rigid.Motion{ID: b.id, Pose: b.pose, Resting: true})
		}
	}
	w.parked.unannounced = nil
	return motions
}

// buryHeaped disables the colliders of one body that add nothing to its shape, because many of
// about their size are at about their place. The engine pairs even those that cannot collide.
func (b *body) buryHeaped() {
	if len(b.colliders) <= heapBodies {
		return
	}
	counts := map[[3][2]int]int{}
	for i := range b.colliders {
		c := &b.colliders[i]
		var cell [3][2]int
		for axis, size := range c.extent.size() {
			_, power := math.Frexp(size)
			cell[axis] = [2]int{power, int(math.Floor(math.Ldexp(c.extent.centre()[axis], 1-power)))}
		}
		counts[cell]++
		c.buried = counts[cell] > heapBodies
	}
}
