package room

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/fog"
	"github.com/baize/baize/room/scene"
)

// A fog zone hides what a hidden zone would, but for the cells that have been revealed (rule M2). Those are
// in world space, so a zone that is moved or resized keeps what has been explored where it was.

var fogPatches = &Kind[scene.FogPatch]{
	Name: "fog", Field: "fog", Undone: true, installed: (*Room).indexPatch,
	Most: 50_000, Plural: words.Things("patches of revealed fog"), // more than the most fog zones have
	Project: func(_ Viewer, p *scene.FogPatch) (string, any) {
		id := fmt.Sprint(p.Zone, " ", p.X, " ", p.Z)
		return id, scene.FogPatch{ID: id, Zone: p.Zone, X: p.X, Z: p.Z, Bits: p.Bits}
	},
	Check: func(p *scene.FogPatch) error {
		if len(p.Bits) != fog.PatchBytes {
			return errors.New("a patch of fog has 128 bytes of bits")
		}
		return nil
	},
}

// fogZone is a fog zone, ready for lookups.
type fogZone struct {
	guardedZone
	bounds fog.Rect
	inside fog.Plane
}

type patchName struct {
	zone string
	at   fog.At
}

func nameOfPatch(p *scene.FogPatch) patchName { return patchName{p.Zone, fog.At{X: p.X, Z: p.Z}} }

// fogIndex is what a room derives from its fog zones and their patches.
type fogIndex struct {
	zones    []fogZone
	revealed map[string]fog.Plane // by zone
	keys     map[patchName]Key
	// unreviewed are the patches that have changed since the pieces' audiences were worked out, and
	// unpublished those that have since the last commit.
	unreviewed, unpublished fog.Places
	// rezoned is whether a zone that hides anything has changed since the last commit.
	rezoned bool
}

func newFogIndex() fogIndex {
	return fogIndex{revealed: map[string]fog.Plane{}, keys: map[patchName]Key{}, unreviewed: fog.Places{}, unpublished: fog.Places{}}
}

func flat(p scene.Vec3) fog.Point { return fog.Point{X: p[0], Z: p[2]} }

// footprint returns a box of some size as seen from above.
func footprint(t scene.Transform, size scene.Vec3) fog.Box {
	box := fog.Box{Centre: flat(t.Position)}
	for axis := range 3 {
		var half scene.Vec3
		half[axis] = size[axis] * t.Scale[axis] / 2
		box.Halves[axis] = flat(t.Rotation.Rotate(half))
	}
	return box
}

// newFogZone takes over the cells of an earlier one for the same record. Teams do not share fog.
func newFogZone(z *scene.Zone, earlier []fogZone) fogZone {
	if at := slices.IndexFunc(earlier, func(f fogZone) bool { return f.Zone == z }); at >= 0 {
		return earlier[at]
	}
	box := footprint(z.Transform(), z.Size)
	f := fogZone{guardedZone{z, Only(z.Seats...) | Only(scene.Black)}, box.Bounds(), fog.Plane{}}
	f.inside.Fill(box.Cells(f.bounds))
	return f
}

func (r *Room) indexPatch(key Key, before, after *scene.FogPatch) {
	f := &r.fog
	for _, p := range [...]*scene.FogPatch{before, after} {
		if p == nil {
			continue
		}
		name := nameOfPatch(p)
		f.unreviewed[name.at], f.unpublished[name.at] = true, true
		switch {
		case p == after:
			if f.revealed[p.Zone] == nil {
				f.revealed[p.Zone] = fog.Plane{}
			}
			f.keys[name], f.revealed[p.Zone][name.at] = key, new(fog.PatchOf(p.Bits))
		case f.keys[name] == key:
			delete(f.keys, name)
			delete(f.revealed[p.Zone], name.at)
		}
	}
}

// putPatch writes what is revealed in one patch, if that is anything new.
func (r *Room) putPatch(zone string, at fog.At, patch fog.Patch) {
	switch key := r.fog.keys[patchName{zone, at}]; patch {
	case r.fog.revealed[zone].Patch(at):
	case fog.Patch{}:
		fogPatches.Delete(r, key)
	default:
		fogPatches.Put(r, key, &scene.FogPatch{Zone: zone, X: at.X, Z: at.Z, Bits: patch.Bytes()})
	}
}

// lift reveals those of some cells that are in a zone.
func (r *Room) lift(f *fogZone, cells fog.Plane) {
	for _, at := range cells.Places() {
		patch, inside := r.fog.revealed[f.ID].Patch(at), f.inside.Patch(at)
		for row := range patch {
			patch[row] |= cells[at][row] & inside[row]
		}
		r.putPatch(f.ID, at, patch)
	}
}

func (r *Room) fogZone(id string) *fogZone {
	if at := slices.IndexFunc(r.fog.zones, func(f fogZone) bool { return f.ID == id }); at >= 0 {
		return &r.fog.zones[at]
	}
	return nil
}

func (f *fogZone) stroke(from, to scene.Vec3, radius float64) fog.Plane {
	cells := fog.Plane{}
	cells.Fill(fog.Stroke(flat(from), flat(to), radius, f.bounds))
	return cells
}

// Reveal lifts a fog zone's fog along the way of a round brush.
func (r *Room) Reveal(zone string, from, to scene.Vec3, radius float64) {
	f := r.fogZone(zone)
	r.lift(f, f.stroke(from, to, radius))
}

// Conceal brings it back there, but for what a piece has in sight.
func (r *Room) Conceal(zone string, from, to scene.Vec3, radius float64) {
	f := r.fogZone(zone)
	cells, lit := f.stroke(from, to, radius), r.inSight(f, r.openEyes())
	for _, at := range cells.Places() {
		patch, kept := r.fog.revealed[zone].Patch(at), lit.Patch(at)
		for row := range patch {
			patch[row] &^= cells[at][row] &^ kept[row]
		}
		r.putPatch(zone, at, patch)
	}
}

// sweepPatches deletes those that lie in no fog zone, and any that a file has given twice.
func (r *Room) sweepPatches() {
	for key, p := range fogPatches.All(r) {
		name := nameOfPatch(p)
		if f := r.fogZone(p.Zone); f == nil || f.inside[name.at] == nil || r.fog.keys[name] != key {
			fogPatches.Delete(r, key)
		}
	}
}

// Hides reports whether the room has a hidden zone or fog.
func (r *Room) Hides() bool { return len(r.screens.zones)+len(r.fog.zones) > 0 }

// clearAt returns the seats from which no fog hides a point.
func (r *Room) clearAt(point scene.Vec3) Audience {
	seenBy := Everyone
	for i := range r.fog.zones {
		if f := &r.fog.zones[i]; f.inside.Has(flat(point)) && !r.fog.revealed[f.ID].Has(flat(point)) {
			seenBy &= f.admits
		}
	}
	return seenBy
}

// ClearOfFog returns the seats from which no fog hides an entity. A map, a wall or a door needs only
// some part of it out of the fog, and any other its origin.
func (r *Room) ClearOfFog(e *Entity) Audience {
	if !e.spans() {
		return r.clearAt(e.world.Position)
	}
	seenBy := Everyone
	for i := range r.fog.zones {
		f := &r.fog.zones[i]
		if !r.fog.revealed[f.ID].Touches(e.outline) && f.inside.Holds(e.outline.Cells(e.outline.Bounds())) {
			seenBy &= f.admits
		}
	}
	return seenBy
}

// reviewFog works out the audiences that the changed patches bear on. That is left until a step is
// resolved, since one stroke of a brush changes many.
func (r *Room) reviewFog() {
	if len(r.fog.unreviewed) == 0 {
		return
	}
	changed := map[Key]*Entity{}
	for e := range r.chart().within(r.fog.unreviewed) {
		if e.clearFor != r.ClearOfFog(e) {
			changed[e.key] = e
		}
	}
	clear(r.fog.unreviewed)
	for _, key := range slices.Sorted(maps.Keys(changed)) {
		for member := range changed[key].Subtree() {
			r.reviewAudience(member)
		}
	}
}

// SeesThrough reports whether a zone is fog that does not hide anything from a seat.
func (r *Room) SeesThrough(zone string, seat scene.Seat) bool {
	f := r.fogZone(zone)
	return f != nil && f.admits.Has(seat)
}
