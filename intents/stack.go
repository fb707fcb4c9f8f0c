package intents

import (
	"math"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// maxNesting is how deep bags may nest, which keeps a save within what a scene file may hold.
const maxNesting = 16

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
	if in.Bottom {
		a.note(onto, words.PutAtBottom(e.Name(), onto.Name()))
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
	case !e.Alone() || (onto.Kind() == catalog.Card && !onto.Alone()):
		return refuse(Invalid, words.StackNotLoose)
	case onto.Infinite && len(onto.Contents) > 0 && onto.Contents[0].Prefab != e.Prefab:
		return refuse(Invalid, words.BagTakesOnlyItsOwn(onto.Name()))
	case onto.Kind() == catalog.Bag && max(nestingDepth(e.Contents), nestingDepth(e.States)) >= maxNesting:
		return refuse(Limit, words.BagsTooDeep(maxNesting))
	case onto.Kind() == catalog.Bag:
	case e.HasFace() && onto.HasFace() && sameFootprint(e, onto):
	case e.Kind() == catalog.Chip && sameChips(e, onto):
	default:
		return refuse(Invalid, words.DoesNotStack(e.Name(), onto.Name()))
	}
	return nil
}

func nestingDepth(items []scene.Entity) int {
	depth := 0
	for i := range items {
		depth = max(depth, 1+nestingDepth(items[i].Contents), 1+nestingDepth(items[i].States))
	}
	return depth
}

func sameFootprint(e, other *room.Entity) bool {
	p, q := e.Shape().Times(e.World().Scale), other.Shape().Times(other.World().Scale)
	return math.Abs(p[0]-q[0]) < 0.05*q[0] && math.Abs(p[2]-q[2]) < 0.05*q[2]
}

func sameChips(e, other *room.Entity) bool {
	sameWorth := e.Value == other.Value || (e.Value != nil && other.Value != nil && *e.Value == *other.Value)
	return e.Prefab == other.Prefab && e.Color == other.Color && sameWorth && sameFootprint(e, other) &&
		chipCount(e)+chipCount(other) <= scene.MaxCount
}

// merge makes one piece of two that checkStack has passed.
func (a *act) merge(e, onto *room.Entity, bottom bool) {
	switch onto.Kind() {
	case catalog.Chip:
		a.resize(onto, func(s *room.State) { s.Count = chipCount(e) + chipCount(onto) })
	case catalog.Bag:
		if !onto.Infinite || len(onto.Contents) == 0 {
			a.setContents(onto, joined([]scene.Entity{packed(e)}, onto.Contents, !bottom))
		}
	default:
		e, onto = a.mergeCards(e, onto, bottom)
	}
	if onto.Kind() != catalog.Chip {
		a.emit(room.Entered{Container: onto.Key()}, e)
	}
	a.discard(e)
	a.emit(room.Stacked{}, onto)
	a.result.ID = onto.ID
}

// mergeCards returns the piece that is used up and the deck that has all the cards. A deck that
// can recall its cards outlives a pile, whichever was dropped on the other.
func (a *act) mergeCards(e, onto *room.Entity, bottom bool) (spent, deck *room.Entity) {
	cards := joined(a.cardsOf(e), a.cardsOf(onto), onto.FacesUp() == bottom)
	switch home := e.Kind() == catalog.Deck && !e.Pile; {
	case home && (onto.Kind() == catalog.Card || onto.Pile) && onto.Alone() && !onto.Locked:
		a.room.Release(e)
		a.setContents(e, nil)
		low, _ := onto.Bounds()
		pose := onto.World().Pose
		pose.Position[1] = low[1] + e.Shape()[1]*e.World().Scale[1]/2
		a.room.PlaceAt(e, pose)
		e, onto = onto, e
	case onto.Kind() == catalog.Card:
		pile := a.addPile(onto, nil)
		a.room.Move(pile, onto.World().Pose)
		a.emit(room.Entered{Container: pile.Key()}, onto)
		a.room.Remove(onto)
		onto = pile
	}
	a.setContents(onto, cards)
	return e, onto
}

// addPile puts a new pile above a card or deck, with the same back.
func (a *act) addPile(like *room.Entity, cards []scene.Entity) *room.Entity {
	pile := scene.Entity{Prefab: "deck", Placement: like.Item().Placement, Traits: room.Back(like.Traits), Contents: cards}
	pile.Pile, pile.Weld = true, false
	return a.addAbove(like, pile, like.World().Rotation)
}

func (a *act) cardsOf(e *room.Entity) []scene.Entity {
	if e.Kind() == catalog.Card {
		return []scene.Entity{packed(e)}
	}
	cards := make([]scene.Entity, len(e.Contents))
	for i, item := range e.Contents {
		cards[i] = a.unpacked(e, item)
	}
	return cards
}

func packed(e *room.Entity) scene.Entity {
	item := e.Item()
	item.Hand, item.Shown = "", false
	return item
}

func joined(added, present []scene.Entity, inFront bool) []scene.Entity {
	if inFront {
		return slices.Concat(added, present)
	}
	return slices.Concat(present, added)
}
