package room

import (
	"fmt"
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Faults returns, as scene.Faults, all that New refuses in a scene beyond its Check, which the scene
// need not have passed. It builds nothing. Kinds are those of the features.
func Faults(s *scene.Scene, kinds ...AnyKind) error {
	var f scene.Faults
	index := make(map[string]int, len(s.Entities))
	for i := range s.Entities {
		if id := s.Entities[i].ID; id != "" {
			index[id] = i
		}
	}
	for i, err := range misfits(s.Entities, index) {
		var own scene.Faults
		own.Add("", checkPrefabs(&s.Entities[i]))
		own.Add("", err)
		if len(own) > 0 {
			f.AddItem("entities", i, fmt.Sprintf("entity %.40q", s.Entities[i].ID), own.Err())
		}
	}
	r := newRoom(nil, kinds)
	for i, record := range s.Records {
		_, err := r.readRecord(record, func(id string) (Key, bool) {
			at, found := index[id]
			return firstKey + Key(at), found
		})
		f.AddItem("records", i, recordName(i, record), err)
	}
	return f.Err()
}

// misfits returns for each entity why it cannot stand where its parents put it. A child is not blamed for
// its parent's fault.
func misfits(entities []scene.Entity, index map[string]int) []error {
	errs, worlds, seen := make([]error, len(entities)), make([]*scene.Transform, len(entities)), make([]bool, len(entities))
	for i := range entities {
		var chain []int
		at, found := i, true
		for found && !seen[at] {
			seen[at], chain = true, append(chain, at)
			at, found = index[entities[at].Parent]
		}
		parent := new(scene.Identity())
		if found && !slices.Contains(chain, at) { // or else the link is cut
			parent = worlds[at]
		}
		for _, at := range slices.Backward(chain) {
			if parent != nil {
				worlds[at], errs[at] = standUnder(*parent, &entities[at])
			}
			parent = worlds[at]
		}
	}
	return errs
}

// standUnder returns an entity's world transform, or nil if it can have none.
func standUnder(parent scene.Transform, spec *scene.Entity) (*scene.Transform, error) {
	prefab, known := catalog.Lookup(spec.Prefab)
	if !known || spec.Placement.Check() != nil {
		return nil, nil
	}
	world := parent.Compose(StateOf(spec).Local)
	var f scene.Faults
	f.Add("", world.Fits(shapeOf(prefab, &spec.Traits, len(spec.Contents))))
	for i := range f {
		if f[i].Path[0] == "size" && spec.Size == nil {
			f[i].Path[0] = "scale"
		}
	}
	if len(f) > 0 {
		return nil, f.Err()
	}
	return &world, nil
}
