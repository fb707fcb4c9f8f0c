package room

import (
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Linked returns the roots of the assemblies that joints tie to an entity's, at any remove, after its own
// root. It goes no further than one for which stop is true, and leaves that one out.
func (r *Room) Linked(e *Entity, stop func(root *Entity) bool) []*Entity {
	roots, seen := []*Entity{e.Root()}, map[*Entity]bool{e.Root(): true}
	for i := 0; i < len(roots); i++ {
		for member := range roots[i].Subtree() {
			for _, key := range member.joints {
				for _, end := range r.joints[key].Ends {
					if other := r.entities[end].Root(); !seen[other] && (stop == nil || !stop(other)) {
						roots, seen[other] = append(roots, other), true
					}
				}
			}
		}
	}
	return roots
}

// packParts takes all that is attached or jointed to a root off the table, and lists it in the root's item.
func (r *Room) packParts(root *Entity, item *Item) {
	roots := r.Linked(root, nil)
	whole := r.Copy(roots)
	item.ID, item.Parts, item.Joints = root.ID, whole.Entities[1:], whole.Joints
	for i := range item.Parts {
		if part := &item.Parts[i]; part.Parent == "" {
			part.Placement = root.world.Localize(r.byID[part.ID].world).Placement()
		}
	}
	for i := range item.Joints {
		item.Joints[i].Anchor, item.Joints[i].Axis = nil, nil // they are in world space, and the frames say it all
	}
	for _, top := range roots {
		for _, member := range slices.Backward(slices.Collect(top.Subtree())) {
			if member != root {
				r.Remove(member)
			}
		}
	}
}

// PackState takes the children that belong to an entity's present state off the table, and lists them in that state.
func (r *Room) PackState(e *Entity, state *scene.Entity) {
	children := slices.DeleteFunc(slices.Clone(e.children), func(child *Entity) bool { return string(child.Metadata[scene.OfStateKey]) != "true" })
	if len(children) == 0 {
		return
	}
	whole := r.Copy(children)
	state.ID, state.Parts, state.Joints = e.ID, whole.Entities, whole.Joints
	for i := range state.Parts {
		if part := &state.Parts[i]; part.Parent == "" {
			part.Parent, part.Placement = e.ID, r.byID[part.ID].Local.Placement()
		}
	}
	for i := range state.Joints {
		state.Joints[i].Anchor, state.Joints[i].Axis = nil, nil // they are in world space, and the frames say it all
	}
	for _, part := range slices.Backward(state.Parts) {
		r.Remove(r.byID[part.ID])
	}
}

// BringParts adds an item's parts to the entity that it has become, under new ids. Until loosen is called
// they are all attached, so that the whole can be put somewhere. That frees the jointed ones.
//
// Cards stay with their decks, and a deck keeps its id if isRecalledTo says so. That is nil for a copy,
// whose cards belong to no deck outside it.
func (r *Room) BringParts(root *Entity, item *Item, isRecalledTo func(id string) bool) (loosen func(), err error) {
	b := builder{room: r, specs: map[string]*scene.Entity{item.ID: &item.Entity}, built: map[string]*Entity{item.ID: root}}
	b.newIDs, b.keepHomes = map[string]string{}, isRecalledTo != nil
	parts := slices.Clone(item.Parts)
	for i := range parts {
		part := &parts[i]
		if part.Parent == "" {
			part.Placement, part.FaceUp = root.world.Compose(StateOf(part).Local).Placement(), nil
		}
		if b.keepHomes && catalog.IsDeck(part.Prefab) && isRecalledTo(part.ID) {
			b.newIDs[part.ID] = part.ID
		}
	}
	err = b.build(parts, nil)
	// The builder would cut a chain that this passing link makes too deep.
	for _, loose := range b.roots {
		r.Place(loose, root, Under(root, loose.world))
	}
	return func() {
		for _, loose := range b.roots {
			r.Place(loose, nil, loose.world)
		}
		for _, j := range item.Joints {
			if j.Anchor != nil {
				j.Anchor = new(root.world.Point(*j.Anchor))
			}
			j.Axis = new(root.world.Rotation.Rotate(valueOr(j.Axis, scene.Vec3{0, 1, 0})))
			b.connect(j)
		}
	}, err
}
