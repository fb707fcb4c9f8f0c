package intents

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// ownDeck returns the deck that an intent names, even an empty or a locked one, but not a pile.
func (a *act) ownDeck(id string) (*room.Entity, *Refusal) {
	deck, no := a.findAllowed(id, evenLocked)
	switch {
	case no != nil:
		return nil, no
	case deck.Kind() != catalog.Deck:
		return nil, refuse(Invalid, words.NotADeck(deck.Name()))
	case deck.Pile:
		return nil, refuse(Invalid, words.PileHasNoDiscards)
	}
	return deck, nil
}

// deckOf returns the deck whose discards a pile holds, or nil.
func (a *act) deckOf(pile *room.Entity) *room.Entity {
	if deck := a.room.Entity(pile.Home); pile.Pile && deck != nil && deck.Kind() == catalog.Deck {
		return deck
	}
	return nil
}

// discardsOf returns a deck's discard pile, or nil if it has none that the actor knows of.
func (a *act) discardsOf(deck *room.Entity) *room.Entity {
	for e := range a.room.CardsAndDecks() {
		if e.Pile && e.Home == deck.ID && a.knows(e) && piles(e, deck) {
			return e
		}
	}
	return nil
}

// openDiscards returns the pile that the actor may discard to. A deck that has none gets one, face up beside it.
func (a *act) openDiscards(deck *room.Entity) (*room.Entity, *Refusal) {
	if pile := a.discardsOf(deck); pile != nil {
		return pile, a.check(pile, evenLocked)
	}
	for e := range a.room.CardsAndDecks() {
		if e.Pile && e.Home == deck.ID { // it is out of sight, and a deck has only one
			a.room.Edit(e, func(s *room.State) { s.Home = "" })
		}
	}
	pile := a.addPile(deck, nil)
	a.room.Move(pile, scene.Pose{Position: pile.World().Position, Rotation: faceUpLike(deck)})
	a.room.Edit(pile, func(s *room.State) {
		s.Label, s.Home, s.Exposed, s.BodyType = "Discards", deck.ID, true, ""
	})
	a.setBeside(pile, deck)
	return pile, nil
}

func faceUpLike(e *room.Entity) scene.Quat {
	return choose(e.FacesUp(), level(e), turnedOver(level(e)))
}

// adopt makes items a deck's own (rule C1). With no deck it does nothing.
func (a *act) adopt(deck *room.Entity, cards []room.Key) {
	for _, key := range cards {
		if item := *a.room.Item(key); deck != nil {
			item.Home = deck.ID
			a.room.PutItem(key, item)
		}
	}
}

// putOnTop adds items to a pile one by one, so that the last is on top.
func (a *act) putOnTop(pile *room.Entity, cards []room.Key) {
	if !pile.FacesUp() {
		cards = slices.Clone(cards)
		slices.Reverse(cards)
	}
	a.setItems(pile, joined(cards, pile.Items, !pile.FacesUp()))
	a.emit(room.Stacked{}, pile)
	a.result.ID = pile.ID
}

// discard puts cards from the actor's hand or from the table on a deck's discard pile.
type discard struct {
	header
	IDs  []string `json:"ids"`
	Deck string   `json:"deck"`
}

func (in *discard) apply(a *act) *Refusal {
	cards, no := a.cards(in.IDs, evenInHand)
	deck, noDeck := a.ownDeck(in.Deck)
	if no = first(no, noDeck); no != nil {
		return no
	}
	pile, no := a.openDiscards(deck)
	if no != nil {
		return no
	}
	keys, name := make([]room.Key, len(cards)), cards[0].Name()
	for i, card := range cards {
		if !piles(card, deck) {
			return refuse(Invalid, words.DoesNotStack(card.Name(), deck.Name()))
		}
		if no := first(a.shed(card), a.askToAdmit(card, pile)); no != nil {
			return no
		}
		a.irreversible = a.irreversible || !card.ShowsFace("") || card.SeenBy() != pile.SeenBy()
		a.emit(room.Entered{Container: pile.Key()}, card)
		keys[i] = a.room.Stow(card)
	}
	if a.actor.Seat != "" {
		a.room.Fan(a.actor.Seat, a.room.Hand(a.actor.Seat))
	}
	a.adopt(deck, keys)
	a.putOnTop(pile, keys)
	if top := a.room.Item(keys[0]); pile.Exposed && cmp.Or(top.Label, top.Face) != "" {
		name = words.Quoted(words.Label(cmp.Or(top.Label, top.Face)))
	} else if !pile.Exposed {
		name = words.SomeCards(countedIn(deck, 1))
	}
	a.narrate(choose(len(keys) == 1, words.Discarded(name, deck.Name()), words.DiscardedMany(countedIn(deck, len(keys)), deck.Name())), deck, pile)
	return nil
}

// refill shuffles a deck's discards and puts them under it.
type refill search

func (in *refill) apply(a *act) *Refusal {
	deck, no := a.ownDeck(in.ID)
	if no != nil {
		return no
	}
	return a.refillFromDiscards(deck)
}

func (a *act) refillFromDiscards(deck *room.Entity) *Refusal {
	pile := a.discardsOf(deck)
	if pile == nil || len(pile.Items) == 0 {
		return refuse(Empty, words.NoDiscards(deck.Name()))
	}
	if no := a.check(pile, evenLocked); no != nil {
		return no
	}
	cards := slices.Clone(pile.Items)
	a.leaveDeck(pile, cards)
	a.room.Rand.Shuffle(len(cards), reflect.Swapper(cards))
	a.setItems(pile, nil)
	a.setItems(deck, joined(cards, deck.Items, deck.FacesUp()))
	a.room.Edit(deck, func(s *room.State) { s.Edition++ })
	a.irreversible = true
	a.emit(room.Shuffled{}, deck)
	a.narrate(words.Refilled(len(cards), deck.Name()), deck, pile)
	return nil
}

// topUp refills a deck that does so by itself, if it has fewer cards than are wanted (rule C2).
func (a *act) topUp(id string, wanted int) {
	if deck, no := a.ownDeck(id); no == nil && deck.Refills && len(deck.Items) < wanted {
		_ = a.refillFromDiscards(deck) // the draw gets what there is
	}
}

// setDeck changes how a deck is played. A field that is left out stays as it was.
type setDeck struct {
	header
	ID       string            `json:"id"`
	Refills  patch[bool]       `json:"refills"`
	Market   patch[int]        `json:"market"`
	HandSize patch[int]        `json:"handSize"`
	PlayedBy patch[scene.Seat] `json:"playedBy"`
}

func (in *setDeck) apply(a *act) *Refusal {
	deck, no := a.ownDeck(in.ID)
	if no != nil {
		return no
	}
	t := deck.Traits
	in.Refills.into(&t.Refills)
	in.Market.into(&t.Market)
	in.HandSize.into(&t.HandSize)
	in.PlayedBy.into(&t.PlayedBy)
	if no := invalid(t.Check()); no != nil {
		return no
	}
	a.room.Edit(deck, func(s *room.State) { s.Traits = t })
	a.narrateRun(deck, "deck", func(*room.Run, bool) words.Sentence { return words.SetDeck(deck.Name()) })
	a.restock(deck)
	return nil
}

// pour puts each item of a deck, a stack or a bag into a bag, and shuffles that (rule C4).
type pour struct {
	header
	ID   string `json:"id"`
	Into string `json:"into"`
}

func (in *pour) apply(a *act) *Refusal {
	source, no := a.container(in.ID, evenLocked)
	bag, noBag := a.findAllowed(in.Into, evenLocked)
	switch no = first(no, noBag); {
	case no != nil:
		return no
	case source == bag:
		return refuse(Invalid, words.StackOnItself)
	case bag.Kind() != catalog.Bag || bag.Infinite:
		return refuse(Invalid, words.NotABag(bag.Name()))
	case source.Infinite:
		return refuse(Invalid, words.NotPourable(source.Name()))
	}
	if no := a.askToAdmit(source, bag); no != nil {
		return no
	}
	a.narrate(words.Poured(source.Name(), bag.Name()), source, bag)
	items := source.Items
	a.leaveDeck(source, items)
	if source.Kind() == catalog.Deck && (len(bag.Items) == 0 || bag.Deals()) {
		a.dealFrom(bag, items)
	}
	a.setItems(source, nil)
	a.setItems(bag, slices.Concat(items, bag.Items))
	a.room.Shuffle(bag)
	a.irreversible = true
	a.emit(room.Shuffled{}, bag)
	a.dissolvePile(source)
	return nil
}

// dealFrom has a bag take a deck's place, so that some cards are drawn and dealt from it, and recalled to it.
func (a *act) dealFrom(bag *room.Entity, cards []room.Key) {
	traits := bag.Traits
	traits.Metadata = map[string]json.RawMessage{}
	maps.Copy(traits.Metadata, bag.Metadata)
	traits.Metadata["deals"] = json.RawMessage("true")
	if traits.Check() == nil { // its metadata may be full
		a.room.Edit(bag, func(s *room.State) { s.Metadata = traits.Metadata })
		a.adopt(bag, cards)
	}
}
