package intents

import (
	"cmp"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// shownName words a piece whose face the same intent makes public. It is for the log alone, which
// a refusal rolls back.
func (a *act) shownName(e *room.Entity) words.Sentence {
	if name := cmp.Or(e.Label, e.Face); name != "" && e.TwoSided() && e.ShowsFace("") {
		return words.Quoted(words.Label(name))
	}
	return e.Name()
}

// giveTo puts loose cards at the right of a seat's hand.
func (a *act) giveTo(seat scene.Seat, cards []*room.Entity) {
	hand := a.room.Hand(seat)
	for _, card := range cards {
		a.room.Release(card)
		if card.Hand != "" {
			a.room.LeaveHand(card, false)
		}
		a.room.Edit(card, func(s *room.State) {
			s.Hand, s.Shown, s.Exposed, s.Claim = seat, false, false, room.Claim{}
			s.Tapped, s.PlayedBy = false, ""
		})
		a.emit(room.Drawn{Seat: seat}, card)
	}
	a.room.Fan(seat, append(hand, cards...))
	a.irreversible = true
}

// leaveHand makes a card part of the table where it is. One that leaves face down gets a new id (rule V3).
func (a *act) leaveHand(card *room.Entity) {
	seat, faceUp := card.Hand, card.FacesUp()
	a.room.LeaveHand(card, !faceUp)
	a.room.Edit(card, func(s *room.State) { s.Exposed, s.PlayedBy = faceUp, seat })
	a.room.Fan(seat, a.room.Hand(seat))
	a.result.ID = card.ID
	a.emit(choose(faceUp, room.Played{Seat: seat, Face: card.Face, Label: card.Label}, room.Played{Seat: seat}), card)
	a.note(card, choose(faceUp, words.Played, words.PlayedFaceDown)(a.shownName(card)))
}

// changeHands moves a card that was let go into or out of a hand.
func (a *act) changeHands(card *room.Entity) {
	seat := a.room.HandAt(card.World().Position)
	switch from := card.Hand; {
	case seat == "" && from != "":
		a.leaveHand(card)
	case seat != "" && seat == from:
		a.room.Arrange(seat, a.room.Hand(seat))
	case seat != "" && card.Alone():
		a.note(card, choose(seat == a.actor.Seat, words.TookInHand(card.Name()), words.GaveCard(card.Name(), a.room.Called(seat))))
		a.giveTo(seat, []*room.Entity{card})
		if from != "" {
			a.room.Fan(from, a.room.Hand(from))
		}
	}
}

// draw takes cards from a deck or a bag, or one from the table, into the actor's hand.
type draw struct {
	header
	ID    string `json:"id"`
	Count *int   `json:"count,omitzero"`
	// Pick is an index into the items that search gave.
	Pick *int `json:"pick,omitzero"`
}

func (in *draw) apply(a *act) *Refusal {
	source, no := a.find(in.ID)
	n, badCount := howMany(in.Count)
	no = first(badCount, no)
	if no != nil {
		return no
	}
	if a.actor.Seat == "" {
		return refuse(Forbidden, words.NoHand)
	}
	cards := []*room.Entity{source}
	if source.Kind() == catalog.Card {
		no = a.check(source, 0)
		if no == nil {
			no = a.shed(source)
		}
		a.note(source, words.TookInHand(source.Name()))
	} else {
		cards, no = a.drawFrom(in, n)
	}
	if no != nil {
		return no
	}
	a.emit(room.Dealt{}, source)
	a.giveTo(a.actor.Seat, cards)
	for _, card := range cards {
		a.result.IDs = append(a.result.IDs, card.ID)
	}
	a.dissolvePile(source)
	return nil
}

// cardSource returns a deck, or a bag that holds cards alone.
func (a *act) cardSource(id string) (*room.Entity, *Refusal) {
	source, no := a.container(id, evenLocked)
	// A refusal must not depend on which item is next.
	if no == nil && slices.ContainsFunc(source.Items, func(key room.Key) bool {
		prefab, _ := catalog.Lookup(a.room.Item(key).Prefab)
		return prefab.Kind != catalog.Card || len(a.room.Item(key).Parts) > 0
	}) {
		no = refuse(Invalid, words.OnlyCardsInHand(source.Name()))
	}
	return source, no
}

func (a *act) drawFrom(in *draw, n int) ([]*room.Entity, *Refusal) {
	a.topUp(in.ID, choose(in.Pick == nil, n, 0))
	source, no := a.cardSource(in.ID)
	if no != nil {
		return nil, no
	}
	index, no := a.pick(source, in.Pick)
	if no != nil {
		return nil, no
	}
	var cards []*room.Entity
	if in.Pick != nil {
		cards = append(cards, a.takeOut(source, index))
	} else {
		cards = a.takeTop(source, min(n, choose(source.Infinite, spreadMost, len(source.Items))))
	}
	noun := counted(cards).Noun
	a.narrateRun(source, "draw "+noun, func(run *room.Run, _ bool) words.Sentence {
		run.Count += len(cards)
		return words.Drew(words.Cards{Count: run.Count, Noun: noun}, source.Name())
	})
	return cards, nil
}

func (a *act) inHand(id string) (*room.Entity, *Refusal) {
	card, no := a.findAllowed(id, evenInHand)
	if no == nil && card.Hand == "" {
		no = refuse(Invalid, words.NotInYourHand)
	}
	return card, no
}

// playHeight is how far over the place that it is played to a card is let go.
const playHeight = 1

// playCard lays a card from the actor's hand on the table.
type playCard struct {
	header
	ID string `json:"id"`
	// Position is where, seen from above. Without it the card goes in front of the actor.
	Position *scene.Vec3 `json:"position,omitzero"`
	FaceUp   *bool       `json:"faceUp,omitzero"`
}

func (in *playCard) apply(a *act) *Refusal {
	card, no := a.inHand(in.ID)
	no = first(no, invalid(scene.Placement{Position: in.Position}.Check()))
	if no != nil {
		return no
	}
	a.room.Release(card)
	facing := a.room.Facing(a.actor.Seat)
	pose := scene.Pose{Rotation: choose(in.FaceUp == nil || *in.FaceUp, facing, turnedOver(facing))}
	if in.Position != nil {
		pose.Position = in.Position.Add(up.Mul(playHeight))
	} else {
		table, head := a.room.Settings().Table.Size, a.room.HeadPose(a.actor.Seat).Position
		front := scene.Vec3{min(max(head[0], 2-table[0]/2), table[0]/2-2), 1, min(max(head[2], 2-table[1]/2), table[1]/2-2)}
		a.room.Move(card, scene.Pose{Position: front, Rotation: pose.Rotation})
		pose.Position = a.nextInRow(card, facing)
	}
	a.room.PlaceAt(card, pose)
	if no := invalid(card.Fits()); no != nil {
		return no
	}
	a.leaveHand(card)
	if in.Position != nil {
		a.land(card)
	} else { // a snap point could pull it off its free place
		a.room.Throw(card, scene.Vec3{}, scene.Vec3{})
		a.lower(card)
	}
	return nil
}

// nextInRow returns the first free place in the rows that begin where a card is: to the actor's right,
// to the left, and then a row further in.
func (a *act) nextInRow(card *room.Entity, facing scene.Quat) scene.Vec3 {
	const rows = 3
	start, pitch := card.World().Position, card.World().Extent(card.Shape()).Mul(2.2)
	floor := a.floorAt(start)
	for row := range rows {
		for _, column := range [...]float64{0, 1, 2, 3, -1, -2, -3} {
			spot := start.Add(facing.Rotate(scene.Vec3{column, 0, -float64(row)}).Times(pitch))
			if a.isFree(card, spot, pitch, floor) {
				return spot
			}
		}
	}
	return a.freeSpot(card, start, pitch, floor)
}

type show struct {
	header
	ID string `json:"id"`
	On *bool  `json:"on"`
}

func (in *show) apply(a *act) *Refusal {
	card, no := a.inHand(in.ID)
	no = first(needsOn(in.On), no)
	if no != nil {
		return no
	}
	a.room.Edit(card, func(s *room.State) { s.Shown = *in.On })
	a.room.Fan(card.Hand, a.room.Hand(card.Hand))
	if *in.On {
		a.note(card, words.Showed(a.shownName(card)))
	}
	return nil
}

// arrange reorders the actor's hand. Cards that it does not name keep their order, on the right.
type arrange struct {
	header
	IDs []string `json:"ids"`
}

func (in *arrange) apply(a *act) *Refusal {
	var order []*room.Entity
	named := map[*room.Entity]bool{}
	for _, id := range in.IDs {
		card, no := a.inHand(id)
		if no != nil {
			return no
		}
		if !named[card] {
			order, named[card] = append(order, card), true
		}
	}
	if len(order) > 0 {
		rest := slices.DeleteFunc(a.room.Hand(a.actor.Seat), func(card *room.Entity) bool { return named[card] })
		a.room.Arrange(a.actor.Seat, append(order, rest...))
	}
	return nil
}
