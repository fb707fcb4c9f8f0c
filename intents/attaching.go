package intents

import (
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// largestRider is how many times a card's area a piece may cover and still ride on it. Saves make whole boards of tokens.
const largestRider = 4

// marksFigure reports whether a marker is over a standing piece, from which no snap point may pull it.
func (a *act) marksFigure(e *room.Entity) bool {
	return e.AttachesOnDrop() && slices.ContainsFunc(a.below(e, 0), func(other *room.Entity) bool { return other.Upright() && other.Holder() == "" })
}

// takeOffMarker frees a marker that is let go, if the actor may, and returns what bore it.
func (a *act) takeOffMarker(e *room.Entity) *room.Entity {
	bearer := e.Parent()
	if bearer == nil || !e.AttachesOnDrop() || a.editing() || a.check(e, structure) != nil {
		return nil
	}
	a.room.Place(e, nil, e.World())
	return bearer
}

// attachBelow puts a marker under the loose piece that it was dropped on, also if other markers lie
// between them. It came off former, or nil.
func (a *act) attachBelow(e, former *room.Entity) {
	bearer := a.beneath(e)
	for bearer != nil && bearer.AttachesOnDrop() {
		bearer = bearer.Parent()
	}
	if bearer != nil && !bearer.Scenery && first(a.check(bearer, structure), a.checkLink(e, bearer)) == nil {
		a.room.Place(e, bearer, room.Under(bearer, e.World()))
	}
	a.noteBearer(e, former)
}

func (a *act) noteBearer(e, former *room.Entity) {
	switch parent := e.Parent(); parent {
	case former:
	case nil:
		a.note(e, words.Detached(e.Name()))
	default:
		a.note(e, words.Attached(e.Name(), parent.Name()))
	}
}

// cardBelow returns the card that a counter, a die or a token is over, also if other riders lie between
// them, or nil.
func (a *act) cardBelow(e *room.Entity) *room.Entity {
	if !e.Rides() || !e.Alone() || a.editing() {
		return nil
	}
	card := a.beneath(e)
	if card != nil && card.Riding {
		card = card.Parent()
	}
	if card == nil || !card.IsPlainCard() || card.Scenery || footprint(e) > largestRider*footprint(card) {
		return nil
	}
	return card
}

func footprint(e *room.Entity) float64 {
	size := e.Shape().Times(e.World().Scale)
	return size[0] * size[2]
}

// rideBelow makes a piece go with the card that it was dropped on. It came off former, or nil.
func (a *act) rideBelow(e, former *room.Entity) {
	if card := a.cardBelow(e); card != nil && first(a.check(card, structure), a.checkLink(e, card)) == nil {
		a.room.Place(e, card, room.Under(card, e.World()))
		a.room.Edit(e, func(s *room.State) { s.Riding = true })
	}
	a.noteBearer(e, former)
}

// sheds reports whether a piece would be loose without its riders, and the actor may leave those behind.
func (a *act) sheds(e *room.Entity) bool {
	riders, only := e.Riders()
	return only && !slices.ContainsFunc(riders, func(rider *room.Entity) bool { return !a.knows(rider) || a.check(rider, 0) != nil })
}

// shed leaves a card's riders where they are, so that it can leave the table.
func (a *act) shed(card *room.Entity) *Refusal {
	if !a.sheds(card) {
		return refuse(Invalid, words.CardAttached)
	}
	riders, _ := card.Riders()
	for _, rider := range riders {
		a.room.Place(rider, nil, rider.World())
	}
	return nil
}

// keepRiders lifts the riders off a card that is about to be turned over. Its result sets them back on top.
func (a *act) keepRiders(card *room.Entity) (restore func()) {
	riders, _ := card.Riders()
	places := make([]scene.Transform, len(riders))
	for i, rider := range riders {
		places[i] = rider.World()
		a.room.Place(rider, nil, places[i])
	}
	return func() {
		for i, rider := range riders {
			a.room.Place(rider, card, room.Under(card, places[i]))
			a.room.Edit(rider, func(s *room.State) { s.Riding = true })
		}
	}
}
