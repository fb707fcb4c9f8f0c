package room

import (
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Item is the record of a piece inside a deck or a bag. It has the key that it has on the table.
type Item struct {
	// Entity has no Contents: what the item holds in turn is in Items.
	scene.Entity
	Items []Key `json:"items,omitempty"`
}

// Item returns the item with a key, or nil.
func (r *Room) Item(key Key) *Item { return r.items[key] }

// PutItem replaces an item's record.
func (r *Room) PutItem(key Key, item Item) { r.write(Ref{kindItem, key}, &item) }

// Pack makes items of what a scene lists as contents. The caller gives their keys to one container.
func (r *Room) Pack(specs []scene.Entity) []Key {
	var keys []Key
	for _, spec := range specs {
		item := Item{spec, r.Pack(spec.Contents)}
		item.Contents = nil
		key := r.keyOr(0)
		r.PutItem(key, item)
		keys = append(keys, key)
	}
	return keys
}

// Unpack returns items as a scene lists them.
func (r *Room) Unpack(keys []Key) []scene.Entity {
	specs := slices.Grow([]scene.Entity(nil), len(keys))
	for _, key := range keys {
		spec := r.items[key].Entity
		spec.Contents = r.Unpack(r.items[key].Items)
		specs = append(specs, spec)
	}
	return specs
}

// Discard deletes items, with all that they hold. The caller takes them out of their container.
func (r *Room) Discard(keys []Key) {
	for _, key := range keys {
		r.Discard(r.items[key].Items)
		r.write(Ref{kindItem, key}, nil)
	}
}

// AsItem returns the entity as a deck or a bag would hold it: with its scale, and no id or place.
func (e *Entity) AsItem() Item {
	item := Item{scene.Entity{Prefab: e.Prefab, Traits: e.Traits, Scripted: e.Scripted, States: e.States}, e.Items}
	item.Scale = e.world.Placement().Scale
	return item
}

// Stow takes an entity off the table and makes it an item. What is attached or jointed to it stays, as when
// it is deleted. The caller gives its key to one container.
func (r *Room) Stow(e *Entity) Key { return r.stowAs(e, e.AsItem()) }

// StowWhole is Stow for a root that goes into a bag, with all that is attached or jointed to it.
func (r *Room) StowWhole(root *Entity) Key {
	item := root.AsItem()
	if upturned := root.world.Rotation.Rotate(scene.Vec3{0, 1, 0})[1] < -0.5; upturned && !root.TwoSided() && root.prefab.LiesEitherWay() {
		item.FaceUp = new(false)
	}
	if !root.Alone() {
		r.packParts(root, &item)
	}
	return r.stowAs(root, item)
}

func (r *Room) stowAs(e *Entity, item Item) Key {
	item.Hand, item.Shown, item.Tapped, item.PlayedBy = "", false, false, ""
	if e.Kind() == catalog.Deck { // its cards name it as their home
		item.ID, item.Home = e.ID, ""
	}
	r.takeOff(e)
	r.PutItem(e.key, item)
	return e.key
}

// Bring puts an item on the table with a state that has a new id, or with the key 0 makes a new piece.
// The caller takes the key out of its container.
func (r *Room) Bring(key Key, s State) *Entity {
	if key == 0 {
		return r.Add(s)
	}
	r.renewGUID(&s.Scripted)
	r.write(Ref{kindItem, key}, nil)
	r.write(Ref{kindEntity, key}, &s)
	return r.entities[key]
}

func (r *Room) indexItem(_ Key, before, after *Item) {
	if before != nil {
		r.contents -= before.count()
	}
	if after != nil {
		r.contents += after.count()
	}
}

func (item *Item) count() int { return 1 + countItems(item.States) + countItems(item.Parts) }

func countItems(items []scene.Entity) int {
	n := len(items)
	for i := range items {
		for _, inner := range items[i].Inner() {
			n += countItems(inner)
		}
	}
	return n
}
