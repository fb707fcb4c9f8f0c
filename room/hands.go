package room

import (
	"cmp"
	"math"
	"slices"

	"github.com/baize/baize/room/scene"
)

// Hand returns a seat's cards from its player's left to their right.
func (r *Room) Hand(seat scene.Seat) []*Entity {
	right := r.Facing(seat).Rotate(scene.Vec3{1, 0, 0})
	return slices.SortedFunc(slices.Values(r.hands[seat]), func(a, b *Entity) int {
		return cmp.Or(cmp.Compare(a.world.Position.Dot(right), b.world.Position.Dot(right)), byKey(a, b))
	})
}

// Fan stands cards side by side in a seat's hand zone, facing its player. Shown cards face the table.
// Undo does not take this back: it fans the hands again.
func (r *Room) Fan(seat scene.Seat, cards []*Entity) {
	const lean, widest = 70 * math.Pi / 180, 0.7
	zone, facing := r.HandZone(seat), r.Facing(seat)
	width := 2 * math.Abs(zone.Transform().Extent(zone.Size).Dot(facing.Rotate(scene.Vec3{1, 0, 0})))
	step := min(widest, max(width-1, 0.5)/float64(len(cards)))
	first := len(r.open.writes)
	for i, card := range cards {
		along := float64(i) - float64(len(cards)-1)/2
		pose := scene.Pose{
			Position: inBounds(zone.Position.Add(facing.Rotate(scene.Vec3{along * step, 0, along * step * 0.04}))),
			Rotation: facing.Mul(scene.Turn(scene.Vec3{1, 0, 0}, lean)),
		}
		if card.Shown {
			pose.Rotation = scene.Turn(scene.Vec3{0, 1, 0}, math.Pi).Mul(pose.Rotation)
		}
		if card.hold.player == "" && pose != card.world.Pose {
			r.PlaceAt(card, pose)
		}
	}
	r.setAside(first)
}

// Arrange puts a seat's hand in a new order. The other seats get new ids for all its cards, so they
// cannot follow one that they knew (rule V3). Undo leaves the order alone, since it would tell them that
// the cards are where they were.
func (r *Room) Arrange(seat scene.Seat, cards []*Entity) {
	for _, card := range cards {
		cover := r.NewID()
		r.Edit(card, func(s *State) { s.Cover = cover })
	}
	r.Fan(seat, cards)
	for i := range r.open.writes {
		w := &r.open.writes[i]
		before, _ := w.Before.(*State)
		after, _ := w.After.(*State)
		if before != nil && after != nil && before.Hand == seat && after.Hand == seat && (before.Local != after.Local || before.Cover != after.Cover) {
			w.aside = true
		}
	}
}

// LeaveHand takes a card out of its hand, where it is. Face down it gets a new id. Face up it keeps the
// one by which the other seats know it, since an earlier one would tell where it had been.
func (r *Room) LeaveHand(card *Entity, newID bool) {
	id := cmp.Or(card.Cover, card.ID)
	if newID {
		id = r.NewID()
	}
	r.Edit(card, func(s *State) {
		s.was = formerID{s.ID, s.Hand}
		s.ID, s.Cover, s.Hand, s.Shown = id, "", "", false
	})
}

// HandOver takes a card out of its hand for another, under a new id that nobody is told to be the same card.
func (r *Room) HandOver(card *Entity) {
	r.Release(card)
	r.LeaveHand(card, true)
	r.Edit(card, func(s *State) { s.was = formerID{} })
}

// sortedInHand reports whether a card is being moved within its own hand.
func (r *Room) sortedInHand(e *Entity) bool {
	if e.Hand == "" || e.hold.player == "" {
		return false
	}
	zone := r.HandZone(e.Hand)
	return zone.Contains(e.world.Position)
}
