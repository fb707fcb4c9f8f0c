package slips

import (
	"cmp"
	"fmt"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// findIdle adds the real fields that do nothing on the kind of piece that has them. Packed entities are
// the contents or the states of another.
func findIdle(entities []scene.Entity, packed bool, found *list) {
	for i := range entities {
		e := &entities[i]
		prefab, known := catalog.Lookup(e.Prefab)
		if !known {
			continue
		}
		kind := prefab.Kind
		for _, c := range [...]struct {
			idle          bool
			field, advice string
		}{
			{e.Count > 1 && kind != catalog.Chip, "count", "Only chips stack, so list each piece"},
			{e.Infinite && kind != catalog.Bag && kind != catalog.Deck, "infinite", "Put the piece in a bag that has it"},
			{e.Shuffle && kind != catalog.Bag && kind != catalog.Deck, "shuffle", "It belongs on a deck or a bag"},
			{e.Hand != "" && (kind != catalog.Card || packed), "hand", "Only a loose card can be in a hand"},
			{len(e.Values) > 0 && kind != catalog.Die, "values", "Only a die has them"},
			{e.Value != nil && kind == catalog.Die, "value", `You may mean "values", or "rotation"`},
			{e.Parent != "" && packed, "parent", `List what is attached to an item in its "parts"`},
		} {
			if c.idle {
				found.add(fmt.Sprintf("%q is not used on this %s. %s", c.field, e.Prefab, c.advice), func() string { return nameOf(e) })
			}
		}
		findIdle(e.Contents, true, found)
		findIdle(e.States, true, found)
		findIdle(e.Parts, false, found)
	}
}

func nameOf(e *scene.Entity) string {
	if name := cmp.Or(e.ID, e.Label, e.Face); name != "" {
		return fmt.Sprintf("entity %.40q", name)
	}
	return "an item"
}
