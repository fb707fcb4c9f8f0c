package room

import (
	"slices"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Near returns the entities whose bounds meet a box and that a seat can see, but for skip's subtree.
func (r *Room) Near(low, high scene.Vec3, skip *Entity, seat scene.Seat) []*Entity {
	var found []*Entity
	consider := func(e *Entity) {
		if e.gone || e.Hand != "" || e.Kind() == catalog.Avatar || !e.seenBy.Has(seat) || (skip != nil && e.Within(skip)) {
			return
		}
		if meets(e.world.Position, e.world.Extent(e.Shape()), low, high) {
			found = append(found, e)
		}
	}
	if r.physics != nil {
		for _, id := range r.physics.Near(nil, low.Add(high).Mul(0.5), high.Sub(low).Mul(0.5)) {
			if top := r.entities[Key(id)]; top != nil {
				for e := range top.Subtree() {
					consider(e)
				}
			}
		}
	}
	for _, e := range r.open.stale { // the engine has not heard of these yet
		consider(e)
	}
	slices.SortFunc(found, byKey)
	return slices.Compact(found)
}

// Surface returns the height of what lies in a footprint and begins below ceiling. The table is at 0.
func (r *Room) Surface(low, high scene.Vec3, ceiling float64, skip *Entity, seat scene.Seat) float64 {
	const graze = 0.02 // neighbours that barely touch hold nothing up
	for _, axis := range [2]int{0, 2} {
		margin := min(graze, (high[axis]-low[axis])/2)
		low[axis], high[axis] = low[axis]+margin, high[axis]-margin
	}
	low[1], high[1] = 0, max(ceiling, 0)
	top := 0.0
	for _, e := range r.Near(low, high, skip, seat) {
		if s := r.meshOf(e); s != nil && r.bodyKind(e.Root()) == rigid.Static && e.hold.player == "" {
			top = max(top, s.top(e, low, high))
			continue
		}
		for _, part := range e.prefab.Collider { // a tray's floor is lower than its walls
			centre, extent := e.world.Point(e.Shape().Times(part.Offset)), e.world.Extent(e.Shape().Times(part.Size))
			if e.hold.player == "" && meets(centre, extent, low, high) {
				top = max(top, centre[1]+extent[1])
			}
		}
	}
	return top
}

func meets(centre, extent, low, high scene.Vec3) bool {
	for axis := range 3 {
		if centre[axis]-extent[axis] > high[axis] || centre[axis]+extent[axis] < low[axis] {
			return false
		}
	}
	return true
}
