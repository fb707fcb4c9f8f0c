package intents

import (
	"bytes"
	"math"
	"reflect"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// stack puts cards on cards, chips on chips, or anything into a bag.
type stack struct {
	header
	ID     string `json:"id"`
	Onto   string `json:"onto"`
	Bottom bool   `json:"bottom,omitzero"`
}

func (in *stack) apply(a *act) *Refusal {
	e, no := a.findAllowed(in.ID, evenInHand)
	if no != nil {
		return no
	}
	onto, no := a.find(in.Onto)
	if no != nil {
		return no
	}
	if no := a.checkStack(e, onto); no != nil {
		return no
	}
	a.merge(e, onto, in.Bottom)
	return nil
}

func (a *act) checkStack(e, onto *room.Entity) *Refusal {
	container := onto.Kind() == catalog.Deck || onto.Kind() == catalog.Bag
	if no := a.check(onto, choose(container, evenLocked, 0)); no != nil {
		return no
	}
	switch {
	case e == onto:
		return refuse(Invalid, words.StackOnItself)
	case onto.Kind() == catalog.Bag:
		if no := a.checkBagging(e, onto); no != nil {
			return no
		}
	case !a.sheds(e) || (onto.Kind() == catalog.Card && !onto.Alone()):
		return refuse(Invalid, words.StackNotLoose)
	case piles(e, onto):
	case e.Kind() == catalog.Chip && sameChips(e, onto):
	default:
		return refuse(Invalid, words.DoesNotStack(e.Name(), onto.Name()))
	}
	return a.askToAdmit(e, onto)
}

// piles reports whether two cards, tiles or decks are alike enough to make one pile.
func piles(e, onto *room.Entity) bool {
	return e.HasFace() && onto.HasFace() && !e.Single() && !onto.Single() && e.PilePrefab() == onto.PilePrefab() && sameFootprint(e, onto)
}

func sameFootprint(e, other *room.Entity) bool {
	p, q := e.Shape().Times(e.World().Scale), other.Shape().Times(other.World().Scale)
	return math.Abs(p[0]-q[0]) < 0.05*q[0] && math.Abs(p[2]-q[2]) < 0.05*q[2]
}

func sameChips(e, other *room.Entity) bool {
	return e.Prefab == other.Prefab && e.Script == other.Script && sameFootprint(e, other) && bytes.Equal(chipIdentity(e), chipIdentity(other)) &&
		chipCount(e)+chipCount(other) <= scene.MaxCount
}

// chipIdentity leaves out the size, which sameFootprint compares with some leeway.
func chipIdentity(e *room.Entity) []byte {
	chip := e.AsItem().Entity
	chip.Size = nil
	return identity(chip)
}

// merge makes one piece of two that checkStack has passed.
func (a *act) merge(e, onto *room.Entity, bottom bool) {
	a.narrateMerge(e, onto, bottom)
	hand := e.Hand
	switch {
	case onto.Kind() == catalog.Chip:
		a.resize(onto, func(s *room.State) { s.Count = chipCount(e) + chipCount(onto) })
		a.room.Remove(e)
	case onto.Kind() != catalog.Bag:
		onto = a.mergeCards(e, onto, bottom)
	case onto.Infinite && len(onto.Items) > 0:
		a.emit(room.Entered{Container: onto.Key()}, e)
		a.room.Discard([]room.Key{a.room.StowWhole(e)})
	default:
		a.emit(room.Entered{Container: onto.Key()}, e)
		a.setItems(onto, joined([]room.Key{a.room.StowWhole(e)}, onto.Items, !bottom))
	}
	if hand != "" {
		a.room.Fan(hand, a.room.Hand(hand))
	}
	a.emit(room.Stacked{}, onto)
	a.result.ID = onto.ID
}

func (a *act) narrateMerge(e, onto *room.Entity, bottom bool) {
	switch {
	case onto.Kind() == catalog.Chip:
		a.narrate(words.PutChips(chipCount(e), onto.Name(), chipCount(e)+chipCount(onto)), e, onto)
	case bottom:
		a.narrate(words.PutAtBottom(e.Name(), onto.Name()), e, onto)
	default:
		a.narrate(choose(onto.Kind() == catalog.Bag, words.PutIn, words.PutOn)(e.Name(), onto.Name()), e, onto)
	}
}

// mergeCards returns the deck that has all the cards. A deck that can recall its cards outlives a
// pile, whichever was dropped on the other.
func (a *act) mergeCards(e, onto *room.Entity, bottom bool) (deck *room.Entity) {
	inFront := onto.FacesUp() == bottom
	switch home := e.Kind() == catalog.Deck && !e.Pile; {
	case home && (onto.Kind() == catalog.Card || onto.Pile) && onto.Alone() && !onto.Locked:
		a.room.Release(e)
		low, _ := onto.Bounds()
		pose := onto.World().Pose
		pose.Position[1] = low[1] + e.Shape()[1]*e.World().Scale[1]/2
		a.room.PlaceAt(e, pose)
		e, onto, inFront = onto, e, !inFront
	case onto.Kind() == catalog.Card:
		pile := a.addPile(onto, nil)
		a.room.Move(pile, onto.World().Pose)
		a.setItems(pile, a.takeCards(onto, pile))
		onto = pile
	}
	cards := a.takeCards(e, onto)
	a.adopt(a.deckOf(onto), cards)
	a.setItems(onto, joined(cards, onto.Items, inFront))
	return onto
}

// addPile puts a new pile above a card or deck, with the same back.
func (a *act) addPile(like *room.Entity, cards []room.Key) *room.Entity {
	pile := room.Item{Entity: scene.Entity{Prefab: like.PilePrefab(), Placement: like.AsItem().Placement, Traits: room.Back(like.Traits)}, Items: cards}
	pile.Pile, pile.Weld, pile.Tapped, pile.PlayedBy = true, false, false, ""
	return a.addAbove(like, 0, pile, like.World().Rotation)
}

// takeCards takes a card or a deck off the table, and returns its cards for another deck.
func (a *act) takeCards(e, into *room.Entity) []room.Key {
	a.emit(room.Entered{Container: into.Key()}, e)
	if e.Kind() == catalog.Card {
		return []room.Key{a.room.Stow(e)}
	}
	cards := e.Items
	a.leaveDeck(e, cards)
	a.room.Edit(e, func(s *room.State) { s.Items = nil })
	a.room.Remove(e)
	return cards
}

// leaveDeck writes into cards what they took from their deck, before they go into another.
func (a *act) leaveDeck(deck *room.Entity, cards []room.Key) {
	for _, key := range cards {
		if item := a.unpacked(deck, key); !reflect.DeepEqual(&item, a.room.Item(key)) {
			a.room.PutItem(key, item)
		}
	}
}

func joined(added, present []room.Key, inFront bool) []room.Key {
	if inFront {
		return slices.Concat(added, present)
	}
	return slices.Concat(present, added)
}
