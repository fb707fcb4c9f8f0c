package intents

import (
	"fmt"
	"slices"

	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

const (
	spreadRow  = 13
	spreadMost = 156
)

func (a *act) deck(id string, c checks) (*room.Entity, *Refusal) {
	e, no := a.container(id, c)
	if no == nil && e.Kind() != catalog.Deck {
		no = refuse(Invalid, "%s is not a deck.", e.Name())
	}
	return e, no
}

func cardCount(n int) string { return choose(n == 1, "a card", fmt.Sprintf("%d cards", n)) }

// deal gives cards to each seated player in turn, starting on the dealer's left.
type deal struct {
	header
	ID    string `json:"id"`
	Count *int   `json:"count,omitzero"`
	// Seats, if given, get the cards in place of the seated players.
	Seats []scene.Seat `json:"seats,omitzero"`
}

func (in *deal) apply(a *act) *Refusal {
	deck, no := a.deck(in.ID, evenLocked)
	n, badCount := howMany(in.Count)
	if no = first(badCount, no); no != nil {
		return no
	}
	all := scene.Seats()
	var seats []scene.Seat
	for i := range all {
		seat := all[(a.actor.Seat.Index()+1+i)%len(all)]
		if slices.Contains(in.Seats, seat) || (in.Seats == nil && a.room.Seated(seat) != nil) {
			seats = append(seats, seat)
		}
	}
	switch {
	case len(seats) == 0 || len(seats) < len(in.Seats):
		return refuse(Invalid, "A deal needs one or more different seats.")
	case n > len(deck.Contents)/len(seats):
		return refuse(Empty, "%s has %s, too few to deal %d to each seat.", deck.Name(), cardCount(len(deck.Contents)), n)
	}
	hands := make([][]*room.Entity, len(seats))
	for i := range n * len(seats) {
		hands[i%len(seats)] = append(hands[i%len(seats)], a.pull(deck, top(deck)))
	}
	for i, seat := range seats {
		a.giveTo(seat, hands[i])
	}
	a.signal("deal", deck)
	a.note(deck, "dealt "+cardCount(n)+" to "+choose(len(seats) == 1, "the "+string(seats[0])+" seat", fmt.Sprintf("each of %d seats", len(seats))))
	a.tidy(deck)
	return nil
}

// cut lifts the upper part of a deck off, and puts it beside the rest.
type cut struct {
	header
	ID    string `json:"id"`
	Count *int   `json:"count,omitzero"`
}

func (in *cut) apply(a *act) *Refusal {
	deck, no := a.deck(in.ID, 0)
	if no != nil {
		return no
	}
	cards := a.cardsOf(deck)
	n := len(cards)/3 + a.room.Rand.IntN(len(cards)/3+1)
	if n = max(n, 1); in.Count != nil {
		n = *in.Count
	}
	if n < 1 || n >= len(cards) {
		return refuse(Invalid, "A cut leaves at least one card in each part.")
	}
	upper, rest := cards[:n], cards[n:]
	if deck.FacesUp() {
		upper, rest = cards[len(cards)-n:], cards[:len(cards)-n]
	}
	a.refill(deck, rest)
	pile := a.addPile(deck, upper)
	a.setBeside(pile, deck)
	a.final = a.final || deck.Exposed
	a.signal("stack", deck)
	a.note(deck, "cut "+deck.Name())
	a.tidy(pile)
	a.tidy(deck)
	return nil
}

// spread lays a deck's cards out in rows, from its top, the way up that it lies.
type spread search

func (in *spread) apply(a *act) *Refusal {
	deck, no := a.deck(in.ID, 0)
	if no != nil {
		return no
	}
	n := len(deck.Contents)
	if n > spreadMost {
		return refuse(Limit, "That is past the limit of %d cards for a spread. Cut the deck first.", spreadMost)
	}
	facing, size := a.room.Facing(a.actor.Seat), deck.Shape().Times(deck.World().Scale).Mul(1.06)
	table := a.room.Settings().Table.Size
	reach := scene.Transform{Pose: scene.Pose{Rotation: facing}, Scale: scene.Vec3{1, 1, 1}}.Extent(scene.Vec3{table[0], 0, table[1]})
	columns := min(n, spreadRow, max(1, int(2*reach[0]/size[0])))
	half := scene.Vec3{float64(columns) * size[0] / 2, 0, float64((n+columns-1)/columns) * size[2] / 2}
	// In the actor's frame, the rows start just in front of the deck and are pushed onto the table.
	centre := facing.Inverse().Rotate(deck.World().Position).Add(scene.Vec3{0, 0, half[2] + size[2]/2})
	for _, axis := range [2]int{0, 2} {
		leeway := max(0, reach[axis]-half[axis])
		centre[axis] = min(max(centre[axis], -leeway), leeway)
	}
	rotation := choose(deck.FacesUp(), facing, turnedOver(facing))
	for i := range n {
		card := a.pull(deck, top(deck))
		cell := scene.Vec3{float64(i%columns) + 0.5, 0, float64(i/columns) + 0.5}.Times(size)
		a.room.Move(card, scene.Pose{Position: facing.Rotate(centre.Sub(half).Add(cell)), Rotation: rotation})
		a.lower(card)
	}
	a.final = a.final || deck.Exposed
	a.signal("deal", deck)
	a.note(deck, "spread "+deck.Name())
	a.tidy(deck)
	return nil
}

// recall gathers a deck's cards from the table, from piles and from every hand, and shuffles them
// in. It leaves those that the actor could not pick up from the table, and those in bags.
type recall search

func (in *recall) apply(a *act) *Refusal {
	deck, no := a.claim(in.ID, evenLocked)
	if no != nil {
		return no
	}
	if deck.Kind() != catalog.Deck || deck.Pile {
		return refuse(Invalid, "Cards go back only to the deck that they came from.")
	}
	cards := slices.Clone(deck.Contents)
	for e := range a.room.CardsAndDecks() {
		if e == deck || (e.Hand == "" && first(a.checkVisible(e), a.check(e, structure)) != nil) {
			continue
		}
		if e.Kind() == catalog.Card && e.Home == deck.ID {
			cards = append(cards, packed(e))
			a.room.Remove(e)
		}
		if others := slices.DeleteFunc(slices.Clone(e.Contents), func(item scene.Entity) bool {
			if item.Home == deck.ID {
				cards = append(cards, a.unpacked(e, item))
			}
			return item.Home == deck.ID
		}); len(others) < len(e.Contents) {
			a.refill(e, others)
			a.tidy(e)
		}
	}
	for _, seat := range scene.Seats() {
		a.room.Fan(seat, a.room.Hand(seat))
	}
	a.note(deck, "recalled "+cardCount(len(cards)-len(deck.Contents))+" and shuffled "+deck.Name())
	a.refill(deck, a.shuffled(cards))
	a.final = true
	a.signal("shuffle", deck)
	return nil
}

func (a *act) checkVisible(e *room.Entity) *Refusal {
	_, no := a.find(e.ID)
	return no
}
