package room

import (
	"cmp"
	"slices"

	"github.com/baize/baize/room/catalog"
)

// install is the one place where a record changes, on the way forward and on the way back. It
// keeps the indexes and all that is derived in step.
func (r *Room) install(ref Ref, item any) {
	s := r.shelves[ref.Kind]
	var before any
	if ref.Kind != kindEntity {
		before = s.get(r, ref.Key)
	} else if e := r.entities[ref.Key]; e != nil {
		before = &e.State // the shelf would copy it
	}
	r.countTexts(ref, before, item)
	if ref.Kind != kindEntity {
		for _, key := range s.pieces(before) {
			r.entities[*key].hanging = without(r.entities[*key].hanging, ref)
		}
		for _, key := range s.pieces(item) {
			e := r.entities[*key]
			at, _ := slices.BinarySearchFunc(e.hanging, ref.Key, func(other Ref, key Key) int { return cmp.Compare(other.Key, key) })
			e.hanging = slices.Insert(e.hanging, at, ref)
		}
	}
	s.put(r, ref.Key, item)
}

func (r *Room) installSettings(_ Key, _, after *Settings) {
	if after == nil {
		return
	}
	wasEditing := r.settings.EditMode
	r.settings = after
	if after.EditMode != wasEditing {
		r.deriveAll()
	}
	r.indexTeams()
}

func (r *Room) installEntity(key Key, next *State) {
	e := r.entities[key]
	if e != nil {
		r.unindex(e)
	} else {
		e = r.open.buried[key]
	}
	if e == nil {
		e = &Entity{key: key, seenBy: Everyone, wholeFor: Everyone}
		e.restTimer.entity = e
	}
	e.gone = next == nil
	if e.gone {
		r.link(e, nil)
		r.indexSight(e)
		r.setSeenBy(e, Everyone)
		r.markStale(e)
		delete(r.entities, key)
		if r.open.buried == nil {
			r.open.buried = map[Key]*Entity{}
		}
		r.open.buried[key] = e
		return
	}
	e.State = *next
	e.prefab, _ = catalog.Lookup(e.Prefab)
	r.entities[key] = e
	r.index(e)
	r.link(e, r.entities[e.ParentKey])
	r.derive(e)
}

func (r *Room) index(e *Entity) {
	r.byID[e.ID] = e
	if e.GUID != "" {
		r.byGUID[e.GUID] = append(r.byGUID[e.GUID], e)
	}
	if e.Cover != "" {
		r.byCover[e.Cover] = e
	}
	if e.Claim.Player != "" {
		r.claimed[e.key] = e
	}
	if e.HasFace() {
		r.faced[e.key] = e
	}
	r.contents += countItems(e.States)
	if e.Kind() == catalog.Avatar {
		r.avatars++
	}
	if e.Hand != "" {
		r.hands[e.Hand] = append(r.hands[e.Hand], e)
	}
	if p := r.presences[e.hold.player]; p != nil {
		p.holds = append(p.holds, e)
	}
}

func (r *Room) unindex(e *Entity) {
	delete(r.byID, e.ID)
	if others := without(r.byGUID[e.GUID], e); len(others) > 0 {
		r.byGUID[e.GUID] = others
	} else {
		delete(r.byGUID, e.GUID)
	}
	delete(r.byCover, e.Cover)
	delete(r.claimed, e.key)
	delete(r.faced, e.key)
	r.contents -= countItems(e.States)
	if e.Kind() == catalog.Avatar {
		r.avatars--
	}
	if e.Hand != "" {
		r.hands[e.Hand] = without(r.hands[e.Hand], e)
	}
	if p := r.presences[e.hold.player]; p != nil {
		p.holds = without(p.holds, e)
	}
}

// link keeps siblings in the order of their keys, so that a rollback restores the same order.
func (r *Room) link(e, parent *Entity) {
	if e.parent == parent {
		return
	}
	if e.parent != nil {
		e.parent.children = without(e.parent.children, e)
	}
	e.parent = parent
	if parent != nil {
		at, _ := slices.BinarySearchFunc(parent.children, e, byKey)
		parent.children = slices.Insert(parent.children, at, e)
	}
}

func byKey(a, b *Entity) int { return int(a.key) - int(b.key) }

// derive works out the world transform and the audience of an entity and its descendants.
func (r *Room) derive(e *Entity) {
	e.world = worldOf(e.parent, e.Local)
	r.review(e)
	r.carrySketches(e)
	if e.Hand != "" {
		e.handSeenBy = r.withAllies(Only(e.Hand))
	}
	r.markStale(e)
	for _, child := range e.children {
		r.derive(child)
	}
}

func (r *Room) deriveAll() {
	for e := range r.Entities() {
		if e.parent == nil {
			r.derive(e)
		}
	}
}
