package room

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Check holds the records that have changed since it was last called to a scene's limits, as those of a
// file must be before a peer is sent them. It also returns how much the room holds.
func (p *Earlier) Check() (counts Counts, err error) {
	r := p.room
	p.Drain(func(c *Changes) {
		for _, w := range c.Writes {
			if fault := r.checkRecord(w.shelf, w.Key); fault != nil && err == nil {
				err = fmt.Errorf("%s %d: %w", w.Kind, w.Key, fault)
			}
		}
	})
	return r.Count(), err
}

func (r *Room) checkRecord(s shelf, key Key) error {
	record, err := r.unabridged(s.get(r, key))
	if record == nil || err != nil {
		return err
	}
	if facts := s.facts(); facts.most > 0 && s.count() > facts.most {
		return fmt.Errorf("it is past the limit of %d %s", facts.most, facts.plural)
	}
	switch record := record.(type) {
	case *State:
		return r.checkPiece(r.entities[key], record)
	case *Item:
		item := &scene.Entity{Prefab: "bag", Contents: []scene.Entity{record.Entity}}
		return cmp.Or(item.Check(), checkPrefabs(item))
	case *scene.Zone:
		return record.Check()
	case *Joint:
		return new(r.describe(record)).Check()
	case *Settings:
		return (&scene.Scene{Name: record.Name, Table: record.Table, Seats: record.Suggested, Snaps: record.Snaps}).Check()
	case *Player:
		if record.Seat != "" {
			err = scene.CheckSeats(record.Seat)
		}
		return cmp.Or(err, (&scene.Traits{Label: record.Name}).Check())
	}
	return s.check(record)
}

func (r *Room) checkPiece(e *Entity, s *State) error {
	spec := &scene.Entity{ID: s.ID, Prefab: s.Prefab, Placement: s.Local.Placement(), Traits: s.Traits, Scripted: s.Scripted, States: s.States}
	switch {
	case s.ID == "" || r.byID[s.ID] != e:
		return errors.New("it needs an id of its own")
	case e.Depth()+e.Height() > scene.MaxAncestors:
		return fmt.Errorf("its assembly is more than %d deep", scene.MaxAncestors)
	case slices.ContainsFunc(s.Items, func(key Key) bool { return r.items[key] == nil }):
		return errors.New("it holds an item that is missing")
	case e.Kind() == catalog.Avatar:
		return spec.Check()
	}
	return cmp.Or(spec.Check(), checkPrefabs(spec))
}
