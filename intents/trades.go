package intents

import (
	"reflect"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// Cards that change hands get new ids, and so do those that stay behind. Nobody can then tell which one
// went, or follow one that they knew (rules N5 and V3).

// give moves cards from the actor's hand to another seat's.
type give struct {
	header
	IDs  []string   `json:"ids"`
	Seat scene.Seat `json:"seat"`
}

func (in *give) apply(a *act) *Refusal {
	var cards []*room.Entity
	for _, id := range in.IDs {
		card, no := a.inHand(id)
		if no != nil {
			return no
		}
		if !slices.Contains(cards, card) {
			cards = append(cards, card)
		}
	}
	if len(cards) == 0 {
		return refuse(Invalid, words.NamesNoCard)
	}
	if no := a.checkOtherSeat(in.Seat); no != nil {
		return no
	}
	a.trade(cards, in.Seat)
	a.announce(words.GaveCards(counted(cards), a.sitter(in.Seat)))
	return nil
}

// steal takes cards that the host picks at random from another seat's hand.
type steal struct {
	header
	Seat  scene.Seat `json:"seat"`
	Count *int       `json:"count,omitzero"`
}

func (in *steal) apply(a *act) *Refusal {
	n, badCount := howMany(in.Count)
	if no := first(badCount, a.checkOtherSeat(in.Seat)); no != nil {
		return no
	}
	hand := a.shuffledHand(in.Seat)
	switch {
	case len(hand) == 0:
		return refuse(Empty, words.HandEmpty(a.sitter(in.Seat)))
	case a.room.Seated(in.Seat) == nil: // they would be read without an owner's consent (rule A8)
		return refuse(Restricted, words.HandUnguarded(a.room.Called(in.Seat)))
	}
	cards := hand[:min(n, len(hand))]
	a.trade(cards, a.actor.Seat)
	for _, card := range cards {
		a.result.IDs = append(a.result.IDs, card.ID)
	}
	a.announce(words.Stole(counted(cards), a.sitter(in.Seat)))
	return nil
}

// passHands gives each seated player's hand to the next, in an order that its last holder does not know.
type passHands struct {
	header
	// Direction is "left" for clockwise.
	Direction string `json:"direction" ts:"oneof=left|right"`
}

func (in *passHands) apply(a *act) *Refusal {
	if in.Direction != "left" && in.Direction != "right" {
		return refuse(Invalid, words.NoDirection(in.Direction))
	}
	var seats []scene.Seat
	var hands [][]*room.Entity
	for _, seat := range scene.Seats() {
		if a.room.Seated(seat) != nil {
			seats, hands = append(seats, seat), append(hands, a.shuffledHand(seat))
		}
	}
	cards := slices.Concat(hands...)
	if len(seats) < 2 || len(cards) == 0 {
		return refuse(Empty, words.NobodyToPass)
	}
	for _, card := range cards {
		a.room.HandOver(card)
	}
	step := choose(in.Direction == "left", 1, len(seats)-1)
	for i, hand := range hands {
		a.giveTo(seats[(i+step)%len(seats)], hand)
	}
	a.announce(words.PassedHands(words.Term(in.Direction)))
	a.room.Signal(room.Everyone, scene.Event{Name: "deal", Player: a.actor.ID})
	return nil
}

func (a *act) checkOtherSeat(seat scene.Seat) *Refusal {
	switch a.actor.Seat {
	case "":
		return refuse(Forbidden, words.NoHand)
	case seat:
		return refuse(Invalid, words.OwnHand)
	}
	return invalid(scene.CheckSeats(seat))
}

func (a *act) shuffledHand(seat scene.Seat) []*room.Entity {
	hand := a.room.Hand(seat)
	a.room.Rand.Shuffle(len(hand), reflect.Swapper(hand))
	return hand
}

// trade moves some cards of one hand to another.
func (a *act) trade(cards []*room.Entity, to scene.Seat) {
	from := cards[0].Hand
	for _, card := range cards {
		a.room.HandOver(card)
	}
	a.room.Arrange(from, a.room.Hand(from))
	a.giveTo(to, cards)
	a.room.Signal(room.Everyone, scene.Event{Name: "deal", Player: a.actor.ID})
}
