package intents

import (
	"cmp"
	"errors"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// container returns the deck or bag that an intent names, if it has something in it.
func (a *act) container(id string, c checks) (*room.Entity, *Refusal) {
	e, no := a.findAllowed(id, c)
	switch {
	case no != nil:
		return nil, no
	case e.Kind() != catalog.Deck && e.Kind() != catalog.Bag:
		return nil, refuse(Invalid, words.NotAContainer(e.Name()))
	case len(e.Items) == 0:
		return nil, refuse(Empty, words.IsEmpty(e.Name()))
	}
	return e, nil
}

// topIndex returns the index of the item that comes out next.
func topIndex(container *room.Entity) int {
	if container.Kind() == catalog.Deck && container.FacesUp() {
		return len(container.Items) - 1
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

func (a *act) setItems(container *room.Entity, items []room.Key) {
	a.resize(container, func(s *room.State) { s.Items = choose(len(items) > 0, items, nil) })
}

// unpacked returns an item as it is outside its container: a card takes from its deck what it
// does not say itself.
func (a *act) unpacked(container *room.Entity, key room.Key) room.Item {
	item := *a.room.Item(key)
	if container.Kind() != catalog.Deck {
		return item
	}
	if !container.Pile && a.room.Entity(item.Home) == nil {
		item.Home = container.ID
	}
	if card, _ := catalog.Lookup(item.Prefab); item.Size == nil && container.Size != nil {
		item.Size = &scene.Vec3{container.Size[0], card.Size[1], container.Size[2]}
	}
	item.Color, item.Scale = cmp.Or(item.Color, container.Color), cmp.Or(item.Scale, container.AsItem().Scale)
	return item
}

// takeOut takes an item out of a container and puts it just above, under a new id (rule V3).
func (a *act) takeOut(container *room.Entity, index int) *room.Entity {
	key := container.Items[index]
	if !container.Infinite {
		a.setItems(container, slices.Concat(container.Items[:index], container.Items[index+1:]))
	}
	return a.bringOut(container, key)
}

// takeTop is takeOut for the next n items, with one write to the container.
func (a *act) takeTop(container *room.Entity, n int) []*room.Entity {
	var keys []room.Key
	switch items := container.Items; {
	case container.Infinite:
		keys = slices.Repeat([]room.Key{items[topIndex(container)]}, n)
	case topIndex(container) == 0:
		keys = items[:n]
		a.setItems(container, items[n:])
	default:
		keys = slices.Clone(items[len(items)-n:])
		slices.Reverse(keys)
		a.setItems(container, items[:len(items)-n])
	}
	taken := make([]*room.Entity, n)
	for i, key := range keys {
		taken[i] = a.bringOut(container, key)
	}
	return taken
}

// bringOut puts an item that has left a container's list just above it. An endless one gives a copy.
func (a *act) bringOut(container *room.Entity, key room.Key) *room.Entity {
	item := a.unpacked(container, key)
	if container.Infinite {
		key, item = 0, a.copyItem(item)
		item.Home = choose(container.Kind() == catalog.Bag, "", item.Home) // or a recall would add copies to the deck
	}
	rotation := container.World().Rotation
	if container.Kind() == catalog.Bag {
		rotation = a.room.Facing(a.actor.Seat)
		if prefab, _ := catalog.Lookup(item.Prefab); item.TwoSided() || prefab.Kind == catalog.Deck || (item.FaceUp != nil && !*item.FaceUp) {
			rotation = turnedOver(rotation)
		}
	}
	e := a.addAbove(container, key, item, rotation)
	a.emit(room.Left{Container: container.Key()}, e)
	return e
}

// addAbove puts the item with a key on the table, or with 0 a new piece, just above another.
func (a *act) addAbove(base *room.Entity, key room.Key, item room.Item, rotation scene.Quat) *room.Entity {
	if key == 0 || base.Kind() != catalog.Bag || !catalog.IsDeck(item.Prefab) || !a.isRecalledTo(item.ID) {
		item.ID = a.room.NewID()
	}
	item.FaceUp, item.Hand, item.Locked, item.Scenery = nil, "", false, false
	item.Position, item.Rotation = new(base.World().Position), &rotation
	state := room.StateOf(&item.Entity)
	state.Items = item.Items
	e := a.room.Bring(key, state)
	a.liftAbove(base, e)
	if e.HasFace() && e.FacesUp() && base.Exposed {
		a.room.Edit(e, func(s *room.State) { s.Exposed = true })
	}
	return e
}

// isRecalledTo reports whether an id is that of a deck in a bag whose cards are still out. It keeps the id,
// so that it can recall them.
func (a *act) isRecalledTo(id string) bool {
	if id == "" || a.room.Entity(id) != nil {
		return false
	}
	for e := range a.room.CardsAndDecks() {
		if e.Home == id || slices.ContainsFunc(e.Items, func(key room.Key) bool { return a.room.Item(key).Home == id }) {
			return true
		}
	}
	return false
}

func (a *act) liftAbove(base, e *room.Entity) {
	low, _ := e.SubtreeBounds()
	_, high := base.Bounds()
	pose := e.World().Pose
	pose.Position[1] += high[1] - low[1] + clearance
	a.room.Move(e, pose)
}

// dissolvePile turns a pile of one card back into that card, and clears away a pile of none. A deck's
// discards keep their place.
func (a *act) dissolvePile(pile *room.Entity) {
	if !pile.Pile || len(pile.Items) > 1 || !pile.Alone() || pile.Locked || pile.Holder() != "" || a.deckOf(pile) != nil {
		return
	}
	if pose := pile.World().Pose; len(pile.Items) == 1 {
		a.room.Move(a.takeOut(pile, 0), pose)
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
	loosen := func() {}
	if source.Kind() == catalog.Chip {
		taken, no = a.takeChips(source, in.Count)
	} else {
		taken, loosen, no = a.takeItem(in)
	}
	if no != nil {
		return no
	}
	a.result.ID = taken.ID
	a.narrate(choose(source.Kind() == catalog.Chip, words.TookChips(chipCount(taken), source.Name()), words.TookOut(taken.Name(), source.Name())), source, taken)
	if !in.Grab {
		a.setBeside(taken, source)
	}
	loosen()
	if in.Grab {
		a.result.Target, a.result.Stream = taken.ID, a.room.Grab(taken, a.actor.ID)
		a.drags = append(a.drags, taken.Drag())
	}
	a.dissolvePile(source)
	return nil
}

// takeItem returns an assembly as one piece, until loosen frees the parts that are only jointed.
func (a *act) takeItem(in *take) (taken *room.Entity, loosen func(), no *Refusal) {
	a.topUp(in.ID, choose(in.Pick == nil, 1, 0))
	source, no := a.container(in.ID, evenLocked)
	if no != nil {
		return nil, nil, no
	}
	if in.Count != nil && *in.Count != 1 {
		return nil, nil, refuse(Invalid, words.OneAtATime(source.Name()))
	}
	index, no := a.pick(source, in.Pick)
	if no != nil {
		return nil, nil, no
	}
	showsFace := slices.ContainsFunc(source.Items, func(key room.Key) bool { return !a.room.Item(key).TwoSided() })
	tellsOrder := source.Exposed || (source.Kind() == catalog.Bag && showsFace && !a.allAlike(source))
	a.irreversible = a.irreversible || (tellsOrder && !source.Infinite)
	item := *a.room.Item(source.Items[index])
	if source.Infinite {
		item.Parts = a.room.ShuffledInside(item.Parts)
	}
	taken = a.takeOut(source, index)
	loosen, err := a.room.BringParts(taken, &item, choose(source.Infinite, nil, a.isRecalledTo))
	a.liftAbove(source, taken)
	return taken, loosen, invalid(errors.Unwrap(err))
}

func (a *act) takeChips(source *room.Entity, count *int) (*room.Entity, *Refusal) {
	n, no := howMany(count)
	no = first(no, a.check(source, 0))
	if no != nil {
		return nil, no
	}
	if n >= chipCount(source) {
		return nil, refuse(Invalid, words.TooFewChips(chipCount(source)))
	}
	item := source.AsItem()
	item.Count, item.States = n, a.room.ShuffledInside(item.States)
	a.resize(source, func(s *room.State) { s.Count -= n })
	return a.addAbove(source, 0, item, source.World().Rotation), nil
}

func chipCount(stack *room.Entity) int { return max(stack.Count, 1) }

func howMany(count *int) (int, *Refusal) {
	if count == nil {
		return 1, nil
	}
	if *count < 1 {
		return 0, refuse(Invalid, words.CountTooLow)
	}
	return *count, nil
}
