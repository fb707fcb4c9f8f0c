package physics

import (
	"slices"

	"github.com/baize/baize/room/scene"
)

// maxChain is the most loose bodies in a row through which a push is followed.
const maxChain = 8

// pinch is a loose body that has nowhere to go from a collider that is never pushed. Pressed
// against that collider's own root it would drive the assembly for ever (rule B2), and pressed
// against the table it would be buried. So the collider lets it through, until they have parted.
type pinch struct {
	pusher *collider
	loose  *body
	ticks  int // open from pinchTicks on
	seenAt uint64
}

func (w *World) letsThrough(a, b *collider) bool {
	for i := range w.pinches {
		p := &w.pinches[i]
		if p.ticks >= pinchTicks && (p.pusher == a && p.loose == b.body || p.pusher == b && p.loose == a.body) {
			return true
		}
	}
	return false
}

// releasePinches finds this tick's pinches and forgets those that are over.
func (w *World) releasePinches() {
	for _, b := range w.awake {
		if b.simulated && b.shell == nil {
			continue
		}
		for i := range b.colliders {
			if pusher := &b.colliders[i]; !pusher.yields() {
				w.findPinches(pusher)
			}
		}
	}
	w.pinches = slices.DeleteFunc(w.pinches, w.over)
}

func (w *World) findPinches(pusher *collider) {
	for push, loose := range w.touching(pusher) {
		if !loose.yields() {
			continue
		}
		w.search++
		depth, stuck := w.stuck(pusher.body, loose.body, push, maxChain)
		if !stuck {
			continue
		}
		i := slices.IndexFunc(w.pinches, func(p pinch) bool { return p.pusher == pusher && p.loose == loose.body })
		if i < 0 {
			i, w.pinches = len(w.pinches), append(w.pinches, pinch{pusher: pusher, loose: loose.body})
		}
		if p := &w.pinches[i]; p.seenAt != w.ticks {
			p.ticks, p.seenAt = p.ticks+1, w.ticks
			if depth > crushDepth {
				p.ticks = pinchTicks
			}
		}
	}
}

// press is one collider's push on another.
type press struct {
	direction scene.Vec3
	depth     float64
}

// stuck follows a push from root through b. It reports whether that comes back to a moving root, or
// crushes something against a collider that does not yield, and the depth of the crush.
func (w *World) stuck(root, b *body, push press, chain int) (crush float64, stuck bool) {
	if b == root {
		return 0, root.speed > motorSpeed
	}
	if chain == 0 || b.search == w.search {
		return 0, false
	}
	b.search = w.search
	tied := slices.ContainsFunc(b.joints, func(j *joint) bool { return j.other(b) == root.id })
	if tied && root.simulated && root.speed > motorSpeed {
		return 0, true
	}
	for i := range b.colliders {
		for onward, next := range w.touching(&b.colliders[i]) {
			if onward.direction.Dot(push.direction) < 0.5 {
				continue
			}
			depth := max(push.depth, onward.depth)
			if next.yields() {
				if crush, stuck := w.stuck(root, next.body, press{push.direction, depth}, chain-1); stuck {
					return crush, true
				}
			} else if b.colliders[i].yields() && depth > crushDepth {
				return depth, true
			}
		}
	}
	return 0, false
}

// touching yields what a collider presses on. Loops over it may nest.
func (w *World) touching(c *collider) func(yield func(press, *collider) bool) {
	return func(yield func(press, *collider) bool) {
		start := len(w.nearby)
		for _, h := range w.engine.neighbours(c.handle) {
			if other := w.colliders[h]; other != nil && (c.yields() || other.yields()) && w.collide(c, other) {
				w.nearby = append(w.nearby, other)
			}
		}
		for _, other := range w.nearby[start:] {
			if gap, direction, ok := w.engine.contact(c.handle, other.handle, pinchGap); ok && !yield(press{direction, -gap}, other) {
				break
			}
		}
		w.nearby = w.nearby[:start]
	}
}

func (w *World) over(p pinch) bool {
	switch {
	case p.pusher.body.removed || p.loose.removed:
		return true
	case p.ticks < pinchTicks:
		return p.seenAt != w.ticks
	case !p.pusher.body.awake && !p.loose.awake && p.pusher.body.bounds.meets(&p.loose.bounds):
		return false
	}
	for i := range p.loose.colliders {
		if _, _, near := w.engine.contact(p.pusher.handle, p.loose.colliders[i].handle, 2*pinchGap); near {
			return false
		}
	}
	return true
}
