package room

import (
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// install is the one place where a record changes, on the way forward and on the way back. It
// keeps the indexes and all that is derived in step.
func (r *Room) install(ref Ref, item any) {
	switch ref.Kind {
	case kindEntity:
		state, _ := item.(*State)
		r.installEntity(ref.Key, state)
	case kindSettings:
		wasEditing := r.settings.EditMode
		if r.settings = item.(*Settings); r.settings.EditMode != wasEditing {
			r.deriveAll()
		}
	case kindSetup:
		r.setup, _ = item.(*scene.Scene)
	case kindPlayer:
		before, after := put(r.players, ref.Key, item)
		r.indexPlayer(ref.Key, before, after)
	case kindZone:
		put(r.zones, ref.Key, item)
		r.indexZones()
		r.deriveAll()
	case kindJoint:
		before, after := put(r.joints, ref.Key, item)
		r.indexJoint(ref.Key, before, after)
	case kindPrefab:
		put(r.prefabs, ref.Key, item)
	case KindShape:
		r.installShape(ref.Key, item)
	case kindLine:
		r.lineKeys = without(r.lineKeys, ref.Key)
		if _, line := put(r.lines, ref.Key, item); line != nil {
			at, _ := slices.BinarySearch(r.lineKeys, ref.Key)
			r.lineKeys = slices.Insert(r.lineKeys, at, ref.Key)
		}
	}
}

func put[T any](records map[Key]*T, key Key, item any) (before, after *T) {
	before = records[key]
	if after, _ = item.(*T); after == nil {
		delete(records, key)
	} else {
		records[key] = after
	}
	return before, after
}

func (r *Room) installEntity(key Key, next *State) {
	e := r.entities[key]
	if e != nil {
		r.unindex(e)
	} else if e = r.open.buried[key]; e == nil {
		e = &Entity{key: key, seenBy: Everyone}
		e.restTimer.entity = e
	}
	if e.gone = next == nil; e.gone {
		r.link(e, nil)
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
	if e.Claim.Player != "" {
		r.claimed[e.key] = e
	}
	if e.HasFace() {
		r.faced[e.key] = e
	}
	r.contents += countItems(e.Contents) + countItems(e.States)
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
	delete(r.claimed, e.key)
	delete(r.faced, e.key)
	r.contents -= countItems(e.Contents) + countItems(e.States)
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
	if e.parent = parent; parent != nil {
		at, _ := slices.BinarySearchFunc(parent.children, e, byKey)
		parent.children = slices.Insert(parent.children, at, e)
	}
}

func byKey(a, b *Entity) int { return int(a.key) - int(b.key) }

// derive works out the world transform and the audience of an entity and its descendants.
func (r *Room) derive(e *Entity) {
	e.world = worldOf(e.parent, e.Local)
	r.setSeenBy(e, r.audienceOf(e))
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

func countItems(items []scene.Entity) int {
	n := len(items)
	for i := range items {
		n += countItems(items[i].Contents) + countItems(items[i].States)
	}
	return n
}
