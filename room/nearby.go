package room

import (
	"iter"
	"slices"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Near returns the entities whose bounds meet a box and that a seat can see, but for skip's subtree.
func (r *Room) Near(low, high scene.Vec3, skip *Entity, seat scene.Seat) []*Entity {
	return slices.Compact(slices.SortedFunc(r.near(low, high, skip, seat), byKey))
}

// near is Near in no order. It may yield a held child twice, and loops over it must not nest.
func (r *Room) near(low, high scene.Vec3, skip *Entity, seat scene.Seat) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		visit := func(e *Entity) bool { return !e.inTheWay(seat) || (skip != nil && e.Within(skip)) || yield(e) }
		if r.eachChangedNear(low, high, visit) {
			r.eachCommittedNear(low, high, func(e *Entity) bool { return e.stale || visit(e) })
		}
	}
}

// inTheWay reports whether a seat must take the entity into account when it puts a piece down.
func (e *Entity) inTheWay(seat scene.Seat) bool {
	return !e.gone && e.Hand == "" && e.Kind() != catalog.Avatar && e.seenBy.Has(seat)
}

// eachCommittedNear visits each entity that meets a box, and whose body did at the last commit,
// until visit returns false.
func (r *Room) eachCommittedNear(low, high scene.Vec3, visit func(*Entity) bool) {
	if r.physics == nil {
		return
	}
	for _, id := range r.physics.Near(nil, low.Add(high).Mul(0.5), high.Sub(low).Mul(0.5)) {
		top := r.entities[Key(id)]
		if top != nil && !top.walk(func(e *Entity) bool { return !e.meets(low, high) || visit(e) }) {
			return
		}
	}
}

// TopBefore returns the highest top, up to a limit, in a footprint. It leaves out all that has come
// there since the last commit.
func (r *Room) TopBefore(low, high scene.Vec3, limit float64, seat scene.Seat) float64 {
	top := 0.0
	low[1], high[1] = 0, scene.MaxCoordinate
	r.eachCommittedNear(low, high, func(e *Entity) bool {
		if _, to := e.Bounds(); e.inTheWay(seat) && to[1] <= limit {
			top = max(top, to[1])
		}
		return true
	})
	return top
}

// column returns the space over a footprint, from the table up to ceiling.
func column(low, high scene.Vec3, ceiling float64) (scene.Vec3, scene.Vec3) {
	const graze = 0.02 // neighbours that barely touch hold nothing up
	for _, axis := range [2]int{0, 2} {
		margin := min(graze, (high[axis]-low[axis])/2)
		low[axis], high[axis] = low[axis]+margin, high[axis]-margin
	}
	low[1], high[1] = 0, max(ceiling, 0)
	return low, high
}

// Surface returns the height of what lies in a footprint and begins below ceiling. The table is at 0.
func (r *Room) Surface(low, high scene.Vec3, ceiling float64, skip *Entity, seat scene.Seat) float64 {
	low, high = column(low, high, ceiling)
	top := 0.0
	for e := range r.near(low, high, skip, seat) {
		top = max(top, r.topOf(e, low, high))
	}
	return top
}

// Clear reports whether a footprint has nothing in it but ground, and none that is higher than floor.
func (r *Room) Clear(low, high scene.Vec3, floor float64, skip *Entity, seat scene.Seat) bool {
	low, high = column(low, high, scene.MaxCoordinate)
	for e := range r.near(low, high, skip, seat) {
		if top := r.topOf(e, low, high); top > floor || (top > 0 && !e.isGround()) {
			return false
		}
	}
	return true
}

// boardArea is the square units from which a piece counts as a board.
const boardArea = 9

// isGround reports whether the entity is there for others to lie on. A card or a chip never is,
// however thin.
func (e *Entity) isGround() bool {
	size := e.Shape().Times(e.world.Scale)
	return e.Scenery || (e.Kind() == "" && (e.Locked || e.Grid != nil || len(e.Snaps) > 0 || size[0]*size[2] >= boardArea))
}

// Surfaces is Surface for one footprint and many ceilings, while the room does not change.
func (r *Room) Surfaces(low, high scene.Vec3, skip *Entity, seat scene.Seat) func(ceiling float64) float64 {
	type span struct {
		entity   *Entity
		from, to float64
	}
	var spans []span
	low, high = column(low, high, scene.MaxCoordinate)
	for e := range r.near(low, high, skip, seat) {
		from, to := e.Bounds()
		spans = append(spans, span{e, from[1], to[1]})
	}
	return func(ceiling float64) float64 {
		high[1] = max(ceiling, 0)
		top := 0.0
		for _, s := range slices.Backward(spans) { // the newest tend to be on top, which rules out the rest
			if s.from <= high[1] && s.to > top {
				top = max(top, r.topOf(s.entity, low, high))
			}
		}
		return top
	}
}

// topOf returns the height of the parts of an entity that meet a box, or 0. What is held holds nothing up.
func (r *Room) topOf(e *Entity, low, high scene.Vec3) float64 {
	if e.hold.player != "" {
		return 0
	}
	if s := r.meshOf(e); s != nil && r.bodyKind(e.Root()) == rigid.Static {
		return s.top(e, low, high)
	}
	top := 0.0
	for _, part := range e.prefab.Collider { // a tray's floor is lower than its walls
		centre, extent := e.world.Point(e.Shape().Times(part.Offset)), e.world.Extent(e.Shape().Times(part.Size))
		if meets(centre, extent, low, high) {
			top = max(top, centre[1]+extent[1])
		}
	}
	return top
}

func (e *Entity) meets(low, high scene.Vec3) bool {
	return meets(e.world.Position, e.world.Extent(e.Shape()), low, high)
}

func meets(centre, extent, low, high scene.Vec3) bool {
	for axis := range 3 {
		if centre[axis]-extent[axis] > high[axis] || centre[axis]+extent[axis] < low[axis] {
			return false
		}
	}
	return true
}
