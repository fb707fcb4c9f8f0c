package intents

import (
	"maps"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// mostTopCards is how many cards one intent looks at or turns up.
const mostTopCards = 60

// look is what a player saw of a deck.
type look struct {
	deck   room.Key
	items  []room.Key
	faceUp bool
	count  int
}

// isCurrent reports whether a deck has not changed since. It asks whether the list is the very same one,
// since two that are merely equal would tell that a card which was put back is the one that was taken.
func (l look) isCurrent(deck *room.Entity) bool {
	return l.deck == deck.Key() && l.faceUp == deck.FacesUp() && len(l.items) == len(deck.Items) && &l.items[0] == &deck.Items[0]
}

func (a *act) keepLook() {
	if a.looked != nil {
		maps.DeleteFunc(a.looks, func(player string, _ look) bool { return a.room.Player(player) == nil })
		a.looks[a.actor.ID] = *a.looked
	}
}

// fromTheTop returns a copy of a deck's items with the top one first. It also takes such a list back to the deck's order.
func fromTheTop(deck *room.Entity, items []room.Key) []room.Key {
	items = slices.Clone(items)
	if deck.FacesUp() {
		slices.Reverse(items)
	}
	return items
}

// topCards names the first cards of a deck. If it has fewer than the count, they are all that it has.
type topCards struct {
	header
	ID    string `json:"id"`
	Count *int   `json:"count,omitzero"`
}

func (in topCards) find(a *act) (deck *room.Entity, n int, no *Refusal) {
	n, no = howMany(in.Count)
	if no != nil {
		return nil, 0, no
	}
	if n > mostTopCards {
		return nil, 0, refuse(Limit, words.TooManyTopCards(mostTopCards))
	}
	a.topUp(in.ID, n)
	if deck, no = a.deck(in.ID, evenLocked); no != nil {
		return nil, 0, no
	}
	return deck, min(n, len(deck.Items)), nil
}

// scry shows the top cards, in order, to the actor alone (rule C3).
type scry topCards

func (in *scry) apply(a *act) *Refusal {
	deck, n, no := topCards(*in).find(a)
	if no != nil {
		return no
	}
	for _, key := range fromTheTop(deck, deck.Items)[:n] {
		a.result.Items = append(a.result.Items, a.viewer().Glimpse(a.unpacked(deck, key)))
	}
	a.looked = &look{deck.Key(), deck.Items, deck.FacesUp(), n}
	a.emit(room.Scried{}, deck)
	a.note(deck, words.Scried(countedIn(deck, n), deck.Name()))
	return nil
}

// reorder puts back the cards of the actor's last scry.
type reorder struct {
	header
	ID string `json:"id"`
	// Top and Bottom are indexes into the scry's items, each list from the top down.
	Top    []int `json:"top,omitzero"`
	Bottom []int `json:"bottom,omitzero"`
}

func (in *reorder) apply(a *act) *Refusal {
	deck, no := a.findAllowed(in.ID, 0)
	if no != nil {
		return no
	}
	seen, looked := a.looks[a.actor.ID]
	if a.looked != nil {
		seen, looked = *a.looked, true
	}
	if !looked || !seen.isCurrent(deck) {
		return refuse(Conflict, words.LookIsStale(deck.Name()))
	}
	named := slices.Sorted(slices.Values(slices.Concat(in.Top, in.Bottom)))
	if len(named) != seen.count || named[0] != 0 || named[len(named)-1] != seen.count-1 || len(slices.Compact(named)) != seen.count {
		return refuse(Invalid, words.BadReorder(seen.count-1))
	}
	items := fromTheTop(deck, deck.Items)
	chosen := func(indexes []int) (keys []room.Key) {
		for _, i := range indexes {
			keys = append(keys, items[i])
		}
		return keys
	}
	order := fromTheTop(deck, slices.Concat(chosen(in.Top), items[seen.count:], chosen(in.Bottom)))
	a.room.Edit(deck, func(s *room.State) { s.Items, s.Edition = order, s.Edition+1 })
	a.irreversible = true
	a.note(deck, words.Reordered(len(in.Top), deck.Name(), len(in.Bottom)))
	return nil
}

// mill puts a deck's top cards on its discard pile.
type mill topCards

func (in *mill) apply(a *act) *Refusal {
	if _, no := a.ownDeck(in.ID); no != nil {
		return no
	}
	deck, n, no := topCards(*in).find(a)
	if no != nil {
		return no
	}
	pile, no := a.openDiscards(deck)
	if no != nil {
		return no
	}
	items := fromTheTop(deck, deck.Items)
	a.leaveDeck(deck, items[:n])
	a.adopt(deck, items[:n])
	a.setItems(deck, fromTheTop(deck, items[n:]))
	a.putOnTop(pile, items[:n])
	a.irreversible = true
	a.note(deck, words.Milled(countedIn(deck, n), deck.Name()))
	return nil
}

// turnUp lays a deck's top cards face up beside it.
type turnUp topCards

func (in *turnUp) apply(a *act) *Refusal {
	deck, n, no := topCards(*in).find(a)
	if no != nil {
		return no
	}
	var names []words.Sentence
	audience := deck.SeenBy()
	for range n {
		card := a.takeOut(deck, topIndex(deck))
		a.room.Move(card, scene.Pose{Position: card.World().Position, Rotation: faceUpLike(deck)})
		a.setBeside(card, deck)
		a.expose(card)
		names, a.result.IDs = append(names, a.shownName(card)), append(a.result.IDs, card.ID)
		audience &= card.SeenBy()
	}
	a.emit(room.Dealt{}, deck)
	a.room.Note(audience, a.actor, words.TurnedUp(words.List(names), deck.Name()))
	a.dissolvePile(deck)
	return nil
}
