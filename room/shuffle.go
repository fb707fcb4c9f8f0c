package room

import (
	"reflect"
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Shuffle puts what a deck or a bag holds in an order that nobody knows.
func (r *Room) Shuffle(e *Entity) {
	keys := slices.Clone(e.Items)
	r.Rand.Shuffle(len(keys), reflect.Swapper(keys))
	r.Edit(e, func(s *State) { s.Items, s.Edition = keys, s.Edition+1 })
}

// ShuffledInside returns entities in the same order, with every deck and bag in them shuffled: among
// their contents at any depth, and among their states and parts. An endless bag keeps the item that it gives.
func (r *Room) ShuffledInside(specs []scene.Entity) []scene.Entity { return r.shuffled(specs, true) }

// shuffled is ShuffledInside for all, or for only those that ask for it. Afterwards none asks, so that a
// save keeps the order of play.
func (r *Room) shuffled(specs []scene.Entity, all bool) []scene.Entity {
	specs = slices.Clone(specs)
	for i := range specs {
		spec := &specs[i]
		spec.Contents, spec.States, spec.Parts = r.shuffled(spec.Contents, all), r.shuffled(spec.States, all), r.shuffled(spec.Parts, all)
		if spec.Shuffle || (all && !spec.Infinite) {
			r.Rand.Shuffle(len(spec.Contents), reflect.Swapper(spec.Contents))
		}
		spec.Shuffle = false
	}
	return specs
}

// upgradeSetup has a reset shuffle the decks of a built-in game in database 1, where no scene could ask.
func (d *decoder) upgradeSetup(ref Ref, setup *scene.Scene) {
	if d.stored[counterRef] != nil {
		return
	}
	for _, info := range catalog.Games() {
		if info.Description != setup.Description {
			continue
		}
		game, _ := catalog.Game(info.ID)
		for i := range setup.Entities {
			old := &setup.Entities[i]
			old.Shuffle = slices.ContainsFunc(game.Entities, func(e scene.Entity) bool { return e.ID == old.ID && e.Shuffle })
		}
		d.upgraded = append(d.upgraded, ref)
	}
}
