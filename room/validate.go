package room

import (
	"errors"
	"fmt"
	"slices"

	"github.com/baize/baize/room/scene"
)

// Validate checks the whole structure against its records, and returns the first fault. It takes
// time in proportion to the room, and is meant for tests.
func (r *Room) Validate() error {
	held, inHands, contents := 0, 0, 0
	for e := range r.Entities() {
		if err := r.validateEntity(e); err != nil {
			return fmt.Errorf("entity %q: %w", e.ID, err)
		}
		if e.hold.player != "" {
			held++
		}
		if e.Hand != "" {
			inHands++
		}
		contents += countItems(e.States)
	}
	for _, item := range r.items {
		contents += item.count()
	}
	for _, p := range r.presences {
		held -= len(p.holds)
	}
	for _, hand := range r.hands {
		inHands -= len(hand)
	}
	if held != 0 || inHands != 0 || contents != r.contents || len(r.byID) != len(r.entities) {
		return errors.New("an index is out of step with the entities")
	}
	for key, j := range r.joints {
		a, b := r.entities[j.Ends[0]], r.entities[j.Ends[1]]
		if a == nil || b == nil || !slices.Contains(a.joints, key) || !slices.Contains(b.joints, key) || a.Root() == b.Root() {
			return fmt.Errorf("joint %q does not connect two assemblies", j.ID)
		}
	}
	for p := range r.Players() {
		if p.Seat != "" && r.Seated(p.Seat) != p {
			return fmt.Errorf("seat %s has two players", p.Seat)
		}
	}
	return r.validateItems()
}

// validateItems checks that each item is in exactly one container, which is on the table or in another.
func (r *Room) validateItems() error {
	held := make(map[Key]bool, len(r.items))
	var visit func(keys []Key) error
	visit = func(keys []Key) error {
		for _, key := range keys {
			if r.items[key] == nil || r.entities[key] != nil || held[key] {
				return fmt.Errorf("item %d is missing, or is in two places", key)
			}
			held[key] = true
			if err := visit(r.items[key].Items); err != nil {
				return err
			}
		}
		return nil
	}
	for _, e := range r.entities {
		if err := visit(e.Items); err != nil {
			return err
		}
	}
	if len(held) != len(r.items) {
		return fmt.Errorf("%d items are in no container", len(r.items)-len(held))
	}
	return nil
}

func (r *Room) validateEntity(e *Entity) error {
	depth := 0
	for a := range e.Ancestors() {
		depth++
		if depth > scene.MaxAncestors {
			return errors.New("it is in a cycle or too deep")
		}
		if a.hold.player != "" && e.hold.player != "" && a.hold.player != e.hold.player {
			return errors.New("it and an ancestor have different holders")
		}
	}
	holder := r.presences[e.hold.player]
	switch {
	case r.byID[e.ID] != e || e.gone:
		return errors.New("its id names another")
	case e.parent != r.entities[e.ParentKey] || (e.parent == nil) != (e.ParentKey == 0):
		return errors.New("its parent is missing")
	case e.parent != nil && !slices.Contains(e.parent.children, e):
		return errors.New("its parent does not list it")
	case e.world != worldOf(e.parent, e.Local):
		return errors.New("its world transform is stale")
	case e.seenBy != r.audienceOf(e):
		return errors.New("its audience is stale")
	case e.hold.player != "" && (holder == nil || !slices.Contains(holder.holds, e)):
		return errors.New("its holder does not have it")
	case e.hold.player != "" && (e.WeldTop() != nil || !e.seenBy.Has(r.players[holder.key].Seat)):
		return errors.New("it is held though welded or hidden")
	case e.Claim.Player != "" && r.Player(e.Claim.Player) == nil:
		return errors.New("its owner has left")
	case e.Cover != "" && (e.Hand == "" || r.byCover[e.Cover] != e):
		return errors.New("it has a cover outside a hand, or one that names another")
	case e.Hand != "" && (!e.Alone() || (e.body != nil && r.physics != nil)):
		return errors.New("it is in a hand with a body, a link or a joint")
	}
	return e.world.Fits(e.Shape())
}
