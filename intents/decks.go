package intents

import (
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

func (a *act) deck(id string, c checks) (*room.Entity, *Refusal) {
	e, no := a.container(id, c)
	if no == nil && e.Kind() != catalog.Deck {
		no = refuse(Invalid, words.NotADeck(e.Name()))
	}
	return e, no
}

// deal gives cards to each seated player in turn, starting on the dealer's left.
type deal struct {
	header
	ID    string `json:"id"`
	Count *int   `json:"count,omitzero"`
	// Seats, if given, get the cards in place of the seated players.
	Seats []scene.Seat `json:"seats,omitzero"`
}

func (in *deal) apply(a *act) *Refusal {
	n, no := howMany(in.Count)
	if no != nil {
		return no
	}
	all := scene.AllSeats()
	var seats []scene.Seat
	for i := range all {
		seat := all[(a.actor.Seat.Index()+1+i)%len(all)]
		if slices.Contains(in.Seats, seat) || (in.Seats == nil && seat != scene.Black && a.room.Seated(seat) != nil) {
			seats = append(seats, seat)
		}
	}
	a.topUp(in.ID, min(n, scene.MaxCount)*len(seats))
	deck, no := a.cardSource(in.ID)
	switch {
	case no != nil:
		return no
	case len(seats) == 0 || len(seats) < len(in.Seats):
		return refuse(Invalid, words.DealNeedsSeats)
	case n > len(deck.Items)/len(seats):
		return refuse(Empty, words.TooFewToDeal(deck.Name(), countedIn(deck, len(deck.Items)), n))
	}
	hands := make([][]*room.Entity, len(seats))
	cards := a.takeTop(deck, n*len(seats))
	each := words.Cards{Count: n, Noun: counted(cards).Noun}
	for i, card := range cards {
		hands[i%len(seats)] = append(hands[i%len(seats)], card)
	}
	for i, seat := range seats {
		a.giveTo(seat, hands[i])
	}
	a.emit(room.Dealt{}, deck)
	a.note(deck, choose(len(seats) == 1, words.DealtToSeat(each, a.room.Called(seats[0])), words.DealtToSeats(each, len(seats))))
	a.dissolvePile(deck)
	return nil
}

type shuffle search

func (in *shuffle) apply(a *act) *Refusal {
	e, no := a.container(in.ID, 0)
	if no != nil {
		return no
	}
	a.room.Shuffle(e)
	a.irreversible = true
	a.emit(room.Shuffled{}, e)
	a.note(e, words.Shuffled(e.Name()))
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
	cards := deck.Items
	n := len(cards)/3 + a.room.Rand.IntN(len(cards)/3+1)
	n = max(n, 1)
	if in.Count != nil {
		n = *in.Count
	}
	if n < 1 || n >= len(cards) {
		return refuse(Invalid, words.BadCut)
	}
	pile := a.liftOff(deck, n)
	a.setBeside(pile, deck)
	a.irreversible = a.irreversible || deck.Exposed
	a.emit(room.Cut{}, deck)
	a.note(deck, words.Cut(deck.Name()))
	a.dissolvePile(pile)
	a.dissolvePile(deck)
	return nil
}

// liftOff makes a pile, just above a deck, of so many cards from its top.
func (a *act) liftOff(deck *room.Entity, count int) *room.Entity {
	cards := slices.Clone(deck.Items)
	upper, rest := cards[:count:count], cards[count:]
	if deck.FacesUp() {
		upper, rest = cards[len(cards)-count:], slices.Clip(cards[:len(cards)-count])
	}
	a.leaveDeck(deck, upper)
	a.setItems(deck, rest)
	return a.addPile(deck, upper)
}

// recall gathers a deck's cards from the table, from piles and from every hand, and shuffles them
// in. It leaves those that the actor could not pick up from the table, and those in bags.
type recall search

func (in *recall) apply(a *act) *Refusal {
	deck, no := a.findAllowed(in.ID, evenLocked)
	if no != nil {
		return no
	}
	if (deck.Kind() != catalog.Deck && !deck.Deals()) || deck.Pile {
		return refuse(Invalid, words.NotTheirDeck)
	}
	cards := slices.Clone(deck.Items)
	var beyond []*room.Entity
	for e := range a.room.CardsAndDecks() {
		switch {
		case e == deck || (e.Hand == "" && (!a.knows(e) || e.Scenery)):
		case e.Hand == "" && a.check(e, structure) != nil:
			beyond = append(beyond, e)
		case e.Kind() == catalog.Card && e.Home == deck.ID:
			a.emit(room.Entered{Container: deck.Key()}, e)
			cards = append(cards, a.room.Stow(e))
		default:
			cards = append(cards, a.takeCardsOf(deck, e)...)
		}
	}
	for _, seat := range scene.AllSeats() {
		a.room.Fan(seat, a.room.Hand(seat))
	}
	a.note(deck, words.Recalled(countedIn(deck, len(cards)-len(deck.Items)), deck.Name()))
	if !a.trusted {
		a.noteLeftOut(deck, beyond)
	}
	a.setItems(deck, cards)
	a.room.Shuffle(deck)
	a.irreversible, a.recalled = true, true
	a.emit(room.Shuffled{}, deck)
	return nil
}

// noteLeftOut tells the actor what a recall has left, from the cards and decks that were beyond their
// reach. Where a face-down card is from, and what a bag or a hidden zone holds, are secrets. So it
// counts the cards that may be the deck's, and names the places that may have more.
func (a *act) noteLeftOut(deck *room.Entity, beyond []*room.Entity) {
	cards, closed := 0, false
	for _, e := range beyond {
		switch {
		case e.Kind() == catalog.Card && (e.Home == deck.ID || !a.knowsFace(e)):
			cards++
		case e.Pile:
			cards += len(e.Items)
		case len(e.Items) > 0:
			closed = true
		}
	}
	for e := range a.room.Entities() {
		closed = closed || (e.Kind() == catalog.Bag && len(e.Items) > 0 && e != deck && a.knows(e))
	}
	for z := range a.room.Zones() {
		closed = closed || ((z.Kind == scene.Hidden || z.Kind == scene.Fog) && !slices.Contains(z.Seats, a.actor.Seat))
	}
	if cards > 0 {
		a.room.Note(room.Only(a.actor.Seat), a.actor, words.RecallLeft(countedIn(deck, cards)))
	}
	if closed {
		a.room.Note(room.Only(a.actor.Seat), a.actor, words.RecallMayHaveLeft)
	}
}

// takeCardsOf takes a deck's cards out of another deck or a pile.
func (a *act) takeCardsOf(deck, pile *room.Entity) []room.Key {
	var own, others []room.Key
	for _, key := range pile.Items {
		if a.room.Item(key).Home == deck.ID {
			own = append(own, key)
		} else {
			others = append(others, key)
		}
	}
	if len(own) > 0 {
		a.leaveDeck(pile, own)
		a.setItems(pile, others)
		a.dissolvePile(pile)
	}
	return own
}
