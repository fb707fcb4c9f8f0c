package room

import (
	"iter"
	"slices"
)

// Assets yields the images and models that the room names, some of them more than once.
func (r *Room) Assets() iter.Seq[string] {
	names := r.Save().Assets()
	for e := range r.Entities() { // a save leaves out avatars
		if e.Model != nil {
			names = append(names, e.Model.Asset, e.Model.Texture)
		}
		if e.Image != nil {
			names = append(names, e.Image.Asset)
		}
	}
	if r.setup != nil {
		names = append(names, r.setup.Assets()...)
	}
	return slices.Values(names)
}
