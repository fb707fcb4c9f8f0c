package room

import (
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/fog"
	"github.com/baize/baize/room/scene"
)

// Pieces with sight lift the fog as they move (rule M3). They look only as a step is committed, so a
// batch that is refused in the end has seen nothing, and what they reveal is no part of any undo.

// sightIndex has the pieces that bear on sight.
type sightIndex struct {
	eyes, walls, maps map[Key]*Entity
	// opaque has the walls' cells as far as any sight into the fog can reach, or is nil once one has changed.
	opaque fog.Plane
	// chart is nil until it is wanted.
	chart *chart
	// due is whether any of the pieces has moved or changed since the last commit.
	due bool
}

func newSightIndex() sightIndex {
	return sightIndex{eyes: map[Key]*Entity{}, walls: map[Key]*Entity{}, maps: map[Key]*Entity{}}
}

// viewpoint is all that decides what an eye sees, beside the walls.
type viewpoint struct {
	x, z     int
	distance float64
	holder   string
}

// blocks reports whether the entity stops sight. One that has sight itself would be blind.
func (e *Entity) blocks() bool { return e.BlocksSight && e.Sight == 0 && e.Hand == "" && !e.gone }

// spans reports whether the entity is a map, a wall or a door.
func (e *Entity) spans() bool {
	if e.Prefab == "tile" && !e.BlocksSight {
		size := e.Shape().Times(e.world.Scale)
		return size[0]*size[2] >= boardArea
	}
	return e.blocks() || e.prefab.Spans
}

// indexSight follows a change to an entity's record or to its place in the world.
func (r *Room) indexSight(e *Entity) {
	r.rechart(e)
	s, before := &r.sight, e.outline
	if spans := !e.gone && e.spans(); spans {
		e.outline = footprint(e.world, e.Shape())
		e.extent = e.outline.Bounds()
	} else if e.extent = fog.Around(flat(e.world.Position), 0); !e.inSightIndex && e.Sight == 0 {
		return
	}
	if wall := e.blocks(); wall != (s.walls[e.key] != nil) || (wall && before != e.outline) {
		s.opaque = nil
	}
	list := func(index map[Key]*Entity, belongs bool) {
		if belongs {
			index[e.key], e.inSightIndex = e, true
		} else {
			delete(index, e.key)
		}
	}
	list(s.eyes, !e.gone && e.Sight > 0)
	list(s.walls, e.blocks())
	list(s.maps, !e.gone && (e.isMap() || e.tiling != nil))
	s.due = s.due || len(r.fog.zones) > 0
}

// openEyes returns the pieces with sight whose place and face are no secret but for the fog.
func (r *Room) openEyes() (eyes []*Entity) {
	for _, e := range r.sight.eyes {
		open := e.Hand == "" && e.Kind() != catalog.Avatar && e.faceSeenBy() == Everyone
		for a := e; a != nil && open; a = a.parent {
			open = a.veiledFrom == 0 && r.screenedAt(a.world.Position) == Everyone
		}
		if open {
			eyes = append(eyes, e)
		} else {
			e.lookedFrom = viewpoint{}
		}
	}
	return eyes
}

// opaqueCells also has every eye look again if the walls have changed.
func (r *Room) opaqueCells() fog.Plane {
	if r.sight.opaque != nil {
		return r.sight.opaque
	}
	r.sight.opaque = fog.Plane{}
	for _, f := range r.fog.zones {
		for _, wall := range r.sight.walls {
			r.sight.opaque.Fill(wall.outline.Cells(f.bounds.Grown(scene.MaxSight)))
		}
	}
	r.lookAgain()
	return r.sight.opaque
}

func (r *Room) lookAgain() {
	for _, e := range r.sight.eyes {
		e.lookedFrom = viewpoint{}
	}
}

// inSight returns what some eyes see of a zone. One that is held by a player who sees through the fog
// sees nothing until it is put down, or a game master could not carry a figure across the map.
func (r *Room) inSight(f *fogZone, eyes []*Entity) fog.Plane {
	lit := fog.Plane{}
	for _, e := range eyes {
		at, holder := flat(e.world.Position), r.Player(e.carriedBy())
		if f.bounds.Meets(fog.Around(at, e.Sight)) && (holder == nil || !f.admits.Has(holder.Seat)) {
			lit.Look(at, e.Sight, r.opaqueCells())
		}
	}
	return lit
}

// carriedBy returns the id of the player who holds the entity or an ancestor, or "".
func (e *Entity) carriedBy() string {
	for e.hold.player == "" && e.parent != nil {
		e = e.parent
	}
	return e.hold.player
}

// fogIsDue reports whether anything that bears on sight or on the maps' tiles has changed since the last commit.
func (r *Room) fogIsDue() bool { return r.sight.due || r.fog.rezoned || len(r.fog.unpublished) > 0 }

// look reveals what the eyes have not yet seen from where they are.
func (r *Room) look() {
	defer r.setAside(len(r.open.writes))
	if r.fog.rezoned {
		r.sight.opaque = nil
		r.sweepPatches()
	}
	if len(r.fog.zones) == 0 || len(r.sight.eyes) == 0 {
		return
	}
	if len(r.fog.unpublished) > 0 { // an undo may have covered what they see
		r.lookAgain()
	}
	r.opaqueCells()
	var moved []*Entity
	for _, e := range r.openEyes() {
		now := viewpoint{distance: e.Sight, holder: e.carriedBy()}
		now.x, now.z = flat(e.world.Position).Cell()
		if now != e.lookedFrom {
			e.lookedFrom, moved = now, append(moved, e)
		}
	}
	for i := range r.fog.zones {
		r.lift(&r.fog.zones[i], r.inSight(&r.fog.zones[i], moved))
	}
}
