package intents

import (
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// marketGap is left between the cards of a market, and between it and its deck.
const marketGap = 0.2

// restockMarkets fills the markets that the intent has taken a card from, or from which it has put one down.
// It goes only by cards that lay face up, since a card's home is as secret as its face.
func (a *act) restockMarkets() {
	writes, _ := a.room.Resolve()
	var decks []*room.Entity
	for _, w := range writes[a.checked:] {
		if before, _ := w.Before.(*room.State); before != nil && before.Exposed && before.Home != "" && !before.Pile {
			if deck := a.room.Entity(before.Home); deck != nil && deck.Market > 0 && !slices.Contains(decks, deck) {
				decks = append(decks, deck)
			}
		}
	}
	for _, deck := range decks {
		if a.knows(deck) && !deck.Scenery && a.check(deck, evenLocked) == nil {
			a.restock(deck)
		}
	}
}

// restock turns a card up on to each free place in the row to a deck's right.
func (a *act) restock(deck *room.Entity) {
	if deck.Market == 0 || deck.Kind() != catalog.Deck || deck.Holder() != "" {
		return
	}
	rotation, size := faceUpLike(deck), deck.Shape().Times(deck.World().Scale)
	step := rotation.Rotate(scene.Vec3{size[0] + marketGap, 0, 0})
	for i := range deck.Market {
		place := deck.World().Position.Add(step.Mul(float64(i + 1)))
		if !a.isVacant(deck, place, size[0]/2) {
			continue
		}
		a.topUp(deck.ID, 1)
		if len(deck.Items) == 0 {
			return
		}
		card := a.takeOut(deck, topIndex(deck))
		a.room.Move(card, scene.Pose{Position: scene.Vec3{place[0], card.World().Position[1], place[2]}, Rotation: rotation})
		a.lower(card)
		a.expose(card)
		a.narrate(words.TurnedUp(a.shownName(card), deck.Name()), card, deck)
	}
}

// isVacant reports whether a place in a deck's market is on the table, in the deck's own zones, and has no
// card. One that is being carried keeps its place, since it may be put back.
func (a *act) isVacant(deck *room.Entity, place scene.Vec3, reach float64) bool {
	table := a.room.Settings().Table.Size
	if max(place[0], -place[0])+reach > table[0]/2 || max(place[2], -place[2])+reach > table[1]/2 || !a.room.SameZones(place, deck.World().Position) {
		return false
	}
	for e := range a.room.CardsAndDecks() {
		at, sawIt := e.World().Position, e.SeenBy()
		if e.Holder() != "" {
			at, sawIt = e.PickedUpAt()
		}
		if e.Hand == "" && sawIt.Has(a.actor.Seat) && flatDistance(at, place) < reach {
			return false
		}
	}
	return true
}

// expose shows the face of a card that has just come out of a deck face up.
func (a *act) expose(card *room.Entity) {
	a.room.Edit(card, func(s *room.State) { s.Exposed = true })
	a.irreversible = true
}
