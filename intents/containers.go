package intents

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// container returns the deck or bag that an intent names, if it has something in it.
func (a *act) container(id string, c checks) (*room.Entity, *Refusal) {
	e, no := a.claim(id, c)
	switch {
	case no != nil:
		return nil, no
	case e.Kind() != catalog.Deck && e.Kind() != catalog.Bag:
		return nil, refuse(Invalid, "%s is not a deck or a bag.", e.Name())
	case len(e.Contents) == 0:
		return nil, refuse(Empty, "%s is empty.", e.Name())
	}
	return e, nil
}

// top returns the index of the item that comes out next.
func top(container *room.Entity) int {
	if container.Kind() == catalog.Deck && container.FacesUp() {
		return len(container.Contents) - 1
	}
	return 0
}

// resize changes what a deck, bag or stack holds, and keeps its underside where it was.
func (a *act) resize(e *room.Entity, change func(*room.State)) {
	before, _ := e.Bounds()
	a.room.Edit(e, change)
	if after, _ := e.Bounds(); after != before && e.Holder() == "" {
		pose := e.World().Pose
		pose.Position[1] += before[1] - after[1]
		a.room.Move(e, pose)
	}
}

func (a *act) refill(container *room.Entity, contents []scene.Entity) {
	a.resize(container, func(s *room.State) { s.Contents = choose(len(contents) > 0, contents, nil) })
}

// unpacked returns an item as it is outside its container: a card takes from its deck what it
// does not say itself.
func (a *act) unpacked(container *room.Entity, item scene.Entity) scene.Entity {
	if container.Kind() != catalog.Deck {
		return item
	}
	if !container.Pile && a.room.Entity(item.Home) == nil {
		item.Home = container.ID
	}
	if card, _ := catalog.Lookup(item.Prefab); item.Size == nil && container.Size != nil {
		item.Size = &scene.Vec3{container.Size[0], card.Size[1], container.Size[2]}
	}
	item.Color, item.Scale = cmp.Or(item.Color, container.Color), cmp.Or(item.Scale, container.Item().Scale)
	return item
}

// pull takes an item out of a container and puts it just above, under a new id (rule V3).
func (a *act) pull(container *room.Entity, index int) *room.Entity {
	item := a.unpacked(container, container.Contents[index])
	if !container.Infinite {
		a.refill(container, slices.Delete(slices.Clone(container.Contents), index, index+1))
	}
	rotation := container.World().Rotation
	if container.Kind() == catalog.Bag {
		rotation = a.room.Facing(a.actor.Seat)
		if prefab, _ := catalog.Lookup(item.Prefab); prefab.Kind == catalog.Card || prefab.Kind == catalog.Deck {
			rotation = turnedOver(rotation)
		}
	}
	return a.addAbove(container, item, rotation)
}

func (a *act) addAbove(base *room.Entity, item scene.Entity, rotation scene.Quat) *room.Entity {
	item.ID, item.FaceUp, item.Hand, item.Locked, item.Scenery = a.room.NewID(), nil, "", false, false
	item.Position, item.Rotation = new(base.World().Position), &rotation
	state, _ := room.StateOf(&item) // its prefab was checked on the way in
	e := a.room.Add(state)
	low, _ := e.Bounds()
	_, high := base.Bounds()
	a.room.Move(e, scene.Pose{Position: e.World().Position.Add(up.Mul(high[1] - low[1] + clearance)), Rotation: rotation})
	a.room.Edit(e, func(s *room.State) { s.Exposed = e.HasFace() && e.FacesUp() && base.Exposed })
	return e
}

// tidy turns a pile of one card back into that card, and clears away a pile of none.
func (a *act) tidy(pile *room.Entity) {
	if !pile.Pile || len(pile.Contents) > 1 || !pile.Alone() || pile.Locked || pile.Holder() != "" {
		return
	}
	if pose := pile.World().Pose; len(pile.Contents) == 1 {
		a.room.Move(a.pull(pile, 0), pose)
	}
	a.room.Remove(pile)
}

// take lifts the next item out of a deck or a bag, or some chips off a stack.
type take struct {
	header
	ID    string `json:"id"`
	Count *int   `json:"count,omitzero"`
	// Pick is an index into the items that search gave.
	Pick *int `json:"pick,omitzero"`
	// Grab starts a hold on what was taken. Without it, that is put down beside its source.
	Grab bool `json:"grab,omitzero"`
}

func (in *take) apply(a *act) *Refusal {
	source, no := a.find(in.ID)
	if no != nil {
		return no
	}
	var taken *room.Entity
	if source.Kind() == catalog.Chip {
		taken, no = a.takeChips(source, in.Count)
	} else {
		taken, no = a.takeItem(in)
	}
	if no != nil {
		return no
	}
	if a.result.ID = taken.ID; in.Grab {
		a.result.Target, a.result.Stream = taken.ID, a.room.Grab(taken, a.actor.ID)
	} else {
		a.setBeside(taken, source)
	}
	a.tidy(source)
	return nil
}

func (a *act) takeItem(in *take) (*room.Entity, *Refusal) {
	source, no := a.container(in.ID, evenLocked)
	if no != nil {
		return nil, no
	}
	if in.Count != nil && *in.Count != 1 {
		return nil, refuse(Invalid, "Things come out of %s one at a time.", source.Name())
	}
	index, no := a.pick(source, in.Pick)
	if no != nil {
		return nil, no
	}
	a.final = a.final || (source.Exposed || source.Kind() == catalog.Bag) && !source.Infinite
	return a.pull(source, index), nil
}

func (a *act) takeChips(source *room.Entity, count *int) (*room.Entity, *Refusal) {
	n, no := howMany(count)
	if no = first(no, a.check(source, 0)); no != nil {
		return nil, no
	}
	if n >= chips(source) {
		return nil, refuse(Invalid, "That stack has only %d. Pick it up whole.", chips(source))
	}
	item := source.Item()
	item.Count = n
	a.resize(source, func(s *room.State) { s.Count -= n })
	return a.addAbove(source, item, source.World().Rotation), nil
}

func chips(stack *room.Entity) int { return max(stack.Count, 1) }

func howMany(count *int) (int, *Refusal) {
	if count == nil {
		return 1, nil
	}
	if *count < 1 {
		return 0, refuse(Invalid, "The count must be at least 1.")
	}
	return *count, nil
}

// sorted returns the indexes of a container's items in an order that tells nothing of theirs.
func sorted(container *room.Entity) []int {
	keys := make([]string, len(container.Contents))
	order := make([]int, len(keys))
	for i, item := range container.Contents {
		order[i], keys[i] = i, fmt.Sprint(item.Prefab, "\x00", item.Label, "\x00", item.Face, "\x00", item.Text, "\x00", item.Color, item.Image, item.Back, item.Model)
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(keys[i], keys[j]) })
	return order
}

// pick returns the index of the item that the actor chose from a search, or else of the top one.
func (a *act) pick(container *room.Entity, chosen *int) (int, *Refusal) {
	if chosen == nil {
		return top(container), nil
	}
	if no := a.permit(kind{permission: "peek"}); no != nil {
		return 0, no
	}
	if *chosen < 0 || *chosen >= len(container.Contents) {
		return 0, refuse(Invalid, "%s has no item %d.", container.Name(), *chosen)
	}
	a.note(container, "picked an item out of "+container.Name())
	return sorted(container)[*chosen], nil
}

type search struct {
	header
	ID string `json:"id"`
}

func (in *search) apply(a *act) *Refusal {
	e, no := a.container(in.ID, evenLocked)
	if no != nil {
		return no
	}
	for _, i := range sorted(e) {
		a.result.Items = append(a.result.Items, glimpse(a.unpacked(e, e.Contents[i])))
	}
	a.note(e, "searched "+e.Name())
	return nil
}

// glimpse returns an item as a look at it shows it: with no id, no place and no inner contents.
func glimpse(item scene.Entity) scene.Entity {
	item.Count = cmp.Or(len(item.Contents), item.Count)
	return scene.Entity{Prefab: item.Prefab, Traits: item.Traits}
}

type shuffle search

func (in *shuffle) apply(a *act) *Refusal {
	e, no := a.container(in.ID, 0)
	if no != nil {
		return no
	}
	a.refill(e, a.shuffled(e.Contents))
	a.final = true
	a.signal("shuffle", e)
	a.note(e, "shuffled "+e.Name())
	return nil
}

func (a *act) shuffled(items []scene.Entity) []scene.Entity {
	items = slices.Clone(items)
	a.room.Rand.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}
