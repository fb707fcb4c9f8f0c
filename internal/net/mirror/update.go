package mirror

import (
	"fmt"
	"maps"
	"slices"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

// Change is a record that an update gave, and the one that it replaced, if any.
type Change[T any] struct {
	Before, Now T
	Created     bool
}

// Changes is what an update did. After a reset, Entities and Players have all that it gave, changed or not.
type Changes struct {
	Update *wire.Update
	// Entities are in the order of Update.Entities.
	Entities []Change[*Entity]
	Deleted  []*Entity
	Players  []Change[scene.Player]
	Left     []scene.Player
	// Records are those that differ from before, in order of field and id.
	Records []RecordChange
	// Log leaves out the lines that a reset repeats.
	Log []scene.LogLine
}

// Apply takes an update. An error means that the host broke the protocol, and that the replica is
// of no use until a reset.
func (r *Replica) Apply(u *wire.Update) error {
	if err := u.Unpack(); err != nil {
		return err
	}
	c := Changes{Update: u}
	if u.Reset {
		clear(r.poses.slots)
		r.poses.highest = 0
	}
	if err := r.applyEntities(&c); err != nil {
		return err
	}
	r.applyMarkers(u)
	if err := r.applyRecords(&c); err != nil {
		return err
	}
	c.Log = r.applyLog(u)
	r.poses.applyEarly()
	if r.Watcher != nil {
		r.Watcher(&c)
	}
	return nil
}

func (r *Replica) applyEntities(c *Changes) error {
	u := c.Update
	entities := make([]*Entity, len(u.Entities))
	for i, record := range u.Entities {
		e := &Entity{View: record.View, Local: record.Over(scene.Identity()), handle: record.Handle}
		e.Placement = scene.Placement{}
		if u.Reset && e.handle == 0 {
			e.handle = uint32(i + 1)
		}
		if e.handle == 0 {
			before := r.entities[e.ID]
			if before == nil || before.Parent != e.Parent {
				return fmt.Errorf("entity %q is new or has a new parent, but no new handle", e.ID)
			}
			e.handle, e.Local.Pose = before.handle, before.Local.Pose
		}
		entities[i] = e
	}
	c.Entities, c.Deleted = merge(r.entities, u.Reset, u.Removed[wire.Entities], entities, func(e *Entity) string { return e.ID })

	for _, e := range c.Deleted {
		r.countChild(e, -1)
		r.poses.unbind(e.handle, &e.Local.Pose)
	}
	for _, change := range c.Entities {
		r.countChild(change.Now, 1)
		r.poses.bind(change.Now.handle, &change.Now.Local.Pose)
		if before := change.Before; before != nil {
			r.countChild(before, -1)
			r.poses.unbind(before.handle, &before.Local.Pose)
		}
	}
	return r.checkLinks(c)
}

func (r *Replica) countChild(e *Entity, by int) {
	if e.Parent == "" {
		return
	}
	r.children[e.Parent] += by
	if r.children[e.Parent] == 0 {
		delete(r.children, e.Parent)
	}
}

// checkLinks holds the host to rule H4: no child without its parent.
func (r *Replica) checkLinks(c *Changes) error {
	for _, e := range c.Deleted {
		if r.children[e.ID] > 0 {
			return fmt.Errorf("entity %q was removed from under its children", e.ID)
		}
	}
	for _, change := range c.Entities {
		for e, depth := change.Now, 1; e.Parent != ""; e, depth = r.entities[e.Parent], depth+1 {
			if r.entities[e.Parent] == nil {
				return fmt.Errorf("entity %q is under %q, which is unknown", e.ID, e.Parent)
			}
			if depth > scene.MaxAncestors {
				return fmt.Errorf("entity %q is in a cycle, or has more than %d ancestors", change.Now.ID, scene.MaxAncestors)
			}
		}
	}
	return nil
}

func (r *Replica) applyMarkers(u *wire.Update) {
	markers := make([]*marker, len(u.Markers))
	for i, record := range u.Markers {
		markers[i] = &marker{record.Marker, record.Handle}
	}
	changes, gone := merge(r.markers, u.Reset, u.Removed[wire.Markers], markers, func(m *marker) string { return m.ID })
	for _, change := range changes {
		r.poses.bind(change.Now.handle, &change.Now.Pose)
		if !change.Created {
			gone = append(gone, change.Before)
		}
	}
	for _, m := range gone {
		r.poses.unbind(m.handle, &m.Pose)
	}
}

// merge applies one list of an update to its map. What is removed and put back counts as changed.
func merge[T any](into map[string]T, reset bool, removed []string, records []T, idOf func(T) string) (changes []Change[T], gone []T) {
	if reset {
		removed = slices.Sorted(maps.Keys(into))
	}
	taken := map[string]T{}
	for _, id := range removed {
		if item, ok := into[id]; ok {
			taken[id] = item
			delete(into, id)
		}
	}
	for _, now := range records {
		id := idOf(now)
		before, known := into[id]
		if !known {
			before, known = taken[id]
			delete(taken, id)
		}
		into[id] = now
		changes = append(changes, Change[T]{Before: before, Now: now, Created: !known})
	}
	for _, id := range removed {
		if item, ok := taken[id]; ok {
			gone = append(gone, item)
			delete(taken, id)
		}
	}
	return changes, gone
}
