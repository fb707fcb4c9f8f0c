package room

import (
	"iter"
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// guardedZone is a restricted or hidden zone, ready for lookups.
type guardedZone struct {
	*scene.Zone
	admits Audience
}

// Zones yields the zones.
func (r *Room) Zones() iter.Seq[*scene.Zone] { return inOrder(r.zones) }

// ZonesAt yields the zones that hold a point, but for fog.
func (r *Room) ZonesAt(point scene.Vec3) iter.Seq[*scene.Zone] {
	return func(yield func(*scene.Zone) bool) {
		for z := range r.zonesOfPlay().over(point) {
			if z.Contains(point) && !yield(z) {
				return
			}
		}
	}
}

// zonesOfPlay returns all zones but fog, as they are now. A later edit leaves them unchanged.
func (r *Room) zonesOfPlay() *zoneMap[*scene.Zone] {
	if r.playZones == nil {
		r.playZones = &zoneMap[*scene.Zone]{zones: slices.DeleteFunc(slices.Collect(r.Zones()), func(z *scene.Zone) bool { return z.Kind == scene.Fog })}
	}
	return r.playZones
}

// Zone returns the zone with an id, or nil.
func (r *Room) Zone(id string) *scene.Zone {
	_, z := find(r.zones, func(z *scene.Zone) bool { return z.ID == id })
	return z
}

// PutZone creates or replaces a zone, or with nil removes it.
func (r *Room) PutZone(id string, z *scene.Zone) {
	key, before := find(r.zones, func(z *scene.Zone) bool { return z.ID == id })
	if z != nil && (before == nil || before.GUID != z.GUID) {
		z = new(*z)
		r.renewGUID(&z.Scripted)
	}
	r.write(Ref{kindZone, r.keyOr(key)}, record(z))
	if before != nil && before.Kind == scene.Fog {
		r.sweepPatches()
	}
}

// OfZone reports whether the diff is a zone's.
func (d *Diff) OfZone() bool { return d.Kind == kindZone }

// installZone spares the room a look at every piece for a change that can hide or restrict nothing.
func (r *Room) installZone(_ Key, before, after *scene.Zone) {
	r.playZones = nil
	if before != nil && r.zoneByGUID[before.GUID] == before {
		delete(r.zoneByGUID, before.GUID)
	}
	if after != nil && after.GUID != "" {
		r.zoneByGUID[after.GUID] = after
	}
	guards := func(z *scene.Zone) bool { return z != nil && z.Kind != scene.Scripting }
	if !guards(before) && !guards(after) {
		return
	}
	r.indexZones()
	if before == nil || after == nil || !onlyScriptedDiffers(before, after) {
		r.deriveAll()
	}
}

func (r *Room) indexZones() {
	fogs := r.fog.zones
	r.sight.chart = nil // no motion is followed while nothing hides
	r.handZones, r.restricted, r.screens = nil, zoneMap[guardedZone]{}, zoneMap[*screen]{}
	r.fog.zones, r.fog.rezoned = nil, true
	for z := range r.Zones() {
		guarded := guardedZone{z, Only(z.Seats...)}
		switch z.Kind {
		case scene.Hand:
			r.handZones = append(r.handZones, z)
		case scene.Restricted:
			r.restricted.zones = append(r.restricted.zones, guarded)
		case scene.Hidden:
			guarded.admits = r.withAllies(guarded.admits)
			r.screens.zones = append(r.screens.zones, newScreen(guarded))
		case scene.Fog:
			r.fog.zones = append(r.fog.zones, newFogZone(z, fogs))
		}
	}
}

// MovableBy returns the seats that no zone or hand keeps from moving the entity (rules A3, V2).
func (r *Room) MovableBy(e *Entity) Audience {
	switch {
	case e.Kind() == catalog.Avatar:
		return Everyone
	case e.Hand != "":
		return Only(e.Hand)
	}
	admitted := r.screenedAt(e.world.Position) & r.ClearOfFog(e)
	for z := range r.restricted.over(e.world.Position) {
		if z.Contains(e.world.Position) {
			admitted &= z.admits
		}
	}
	return admitted
}

// SeenBy returns the seats for which the entity exists (rule V2).
func (e *Entity) SeenBy() Audience { return e.seenBy }

func (r *Room) audienceOf(e *Entity) Audience {
	if e.Kind() == catalog.Avatar || e.Hand != "" {
		return Everyone
	}
	seenBy := r.screenedAt(e.world.Position) & r.ClearOfFog(e) &^ e.veiledFrom
	if e.parent != nil {
		seenBy &= e.parent.seenBy
	}
	return seenBy
}

// Veil hides an entity from some seats wherever it lies, as a hidden zone would, and so from spectators
// too. With no seat it lifts the veil. That is not stored, nor rolled back.
func (r *Room) Veil(e *Entity, from ...scene.Seat) {
	var veiled Audience
	if len(from) > 0 {
		veiled = Only(from...) | Only("")
	}
	if changed := veiled != e.veiledFrom; changed {
		if e.veiledFrom = veiled; !e.gone {
			r.derive(e)
		}
	}
}

// review works out who sees an entity that has changed or moved, and how much of it.
func (r *Room) review(e *Entity) {
	r.indexSight(e)
	r.reviewAudience(e)
	if whole := r.wholeFor(e); whole != e.wholeFor {
		e.wholeFor = whole
		r.markStale(e)
	}
}

func (r *Room) reviewAudience(e *Entity) {
	e.clearFor = r.ClearOfFog(e)
	r.setSeenBy(e, r.audienceOf(e))
	if inFog := e.seenBy != Everyone && e.clearFor != Everyone; inFog != e.inFog {
		e.inFog = inFog
		r.markStale(e)
	}
}

func (r *Room) setSeenBy(e *Entity, seenBy Audience) {
	if seenBy == e.seenBy {
		return
	}
	if e.seenBy != Everyone {
		r.hidden[e.seenBy]--
	}
	e.seenBy = seenBy
	if seenBy != Everyone {
		r.hidden[seenBy]++
	}
	r.markStale(e)
	for _, child := range e.children { // an avatar's link shows only to those who see its parent
		r.markStale(child)
	}
}

// SameZones reports whether two points lie in the same restricted zones, and are hidden from the same seats.
func (r *Room) SameZones(p, q scene.Vec3) bool {
	for _, point := range [2]scene.Vec3{p, q} {
		for z := range r.restricted.over(point) {
			if z.Contains(p) != z.Contains(q) {
				return false
			}
		}
	}
	return r.AudienceAt(p) == r.AudienceAt(q)
}
