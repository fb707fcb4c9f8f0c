package scripts

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// do carries out one of the core's intents, inside a change.
func (rt *runtime) do(intent map[string]any) *intents.Refusal {
	data, err := json.Marshal(intent)
	return cmp.Or(intents.NotPossible(err), rt.act.Do(data))
}

func bindDealing(b members[*object]) {
	b.do("deal", deal)
	b.alias("dealToColor", "deal")
	b.alias("dealToAll", "deal")
	b.outdated().do("sendToHand", func(o *object, c *call) { c.toHand(o, c.arg(0).player().seat, c.arg(1).wholeOr(1)) })
	b.fn("dealToColorWithOffset", func(o *object, c *call) any {
		offset, flipped, hand := c.arg(0).vector(), c.arg(1).truthOr(false), c.arg(2).player().hand(1)
		if hand == nil {
			return nil
		}
		card := c.next(o, false)
		if card == nil {
			return nil
		}
		at, from := card.transform(), c.handTransform(hand)
		at.Position = tts.Transform{Position: from.Position, Rotation: from.Rotation, Scale: ones}.ToWorld(offset)
		if at.Rotation[1] = from.Rotation[1] + 180; flipped {
			at.Rotation = turnedOver(at.Rotation)
		}
		c.move(card, at, smooth)
		return card
	})
	b.fn("cut", func(o *object, c *call) any {
		cards := len(c.deckOf(o).Items)
		count := c.arg(0).wholeOr(cards / 2)
		if count < 1 || count >= cards {
			c.errorf("a deck of %d cards cannot be cut at %d", cards, count)
		}
		upper := c.liftOff(o, count)
		return []*object{c.orRemainder(o), upper}
	})
	b.fn("split", func(o *object, c *call) any {
		cards, count := len(c.deckOf(o).Items), c.arg(0).wholeOr(2)
		if count < 1 || count > cards {
			c.errorf("a deck of %d cards cannot be split into %d piles", cards, count)
		}
		piles := make([]*object, count)
		for i := count - 1; i > 0; i-- {
			piles[i] = c.liftOff(o, len(o.items())/(i+1))
		}
		piles[0] = c.orRemainder(o)
		return piles
	})
	b.fn("spread", func(o *object, c *call) any {
		const rise = 0.02
		cards, at := make([]*object, len(c.deckOf(o).Items)), o.transform()
		step := axisOf(scene.Vec3{0, at.Rotation[1] + 180, 0}, 0).Mul(c.arg(0).numberOr(0.6)).Add(scene.Vec3{0, rise, 0})
		for i := range cards {
			cards[i] = c.take(o, 0, false)
			to := cards[i].transform()
			to.Position = at.Position.Add(step.Mul(float64(i)))
			c.move(cards[i], to, jump)
			c.cutFlight(cards[i])
		}
		return cards
	})
}

func (c *call) deckOf(o *object) *room.Entity {
	if !o.is(catalog.Deck) || c.pieceOf(o) == nil {
		c.errorf("only a deck on the table can do that, and this is a %s", o.typeName())
	}
	return o.piece
}

func (c *call) orRemainder(deck *object) *object {
	c.dissolve(deck)
	return cmp.Or(deck.remainder, deck)
}

func (c *call) liftOff(deck *object, count int) *object {
	var pile *room.Entity
	c.lua.Charge(len(deck.items()) * callSteps)
	c.change(func() *intents.Refusal {
		pile = c.act.LiftOff(deck.piece, count)
		c.act.SetBeside(pile, deck.piece)
		return nil
	})
	return c.orRemainder(c.byKey[pile.Key()])
}

// next returns what an object deals next, which for a single piece is itself, or nil if it has nothing left.
func (c *call) next(o *object, fromBottom bool) *object {
	switch {
	case c.pieceOf(o) == nil:
		last := o.remainder
		o.remainder = nil
		return last
	case o.is(catalog.Chip) && o.piece.Count > 1:
		return c.take(o, 0, false)
	case !o.isContainer():
		return o
	case len(o.items()) == 0:
		return nil
	case fromBottom:
		return c.take(o, len(o.items())-1-intents.TopIndex(o.piece), false)
	}
	return c.take(o, intents.TopIndex(o.piece), false)
}

func deal(o *object, c *call) {
	count, color, index, fromBottom := c.arg(0).wholeOr(1), c.arg(1).textOr(""), c.arg(2).wholeOr(1), c.arg(3).truthOr(false)
	var seats []scene.Seat
	for _, seat := range scene.Seats() {
		if (color == "" || color == "Seated") && c.room.Seated(seat) != nil || color == "All" && slices.Contains(c.availableSeats(), seat) {
			seats = append(seats, seat)
		}
	}
	if color != "" && color != "Seated" && color != "All" {
		seats = []scene.Seat{c.arg(1).player().seat}
	}
	for dealt := 0; dealt < count*len(seats); dealt++ {
		seat := seats[dealt%len(seats)]
		if seat == "" {
			c.errorf("%s has no hand", color)
		}
		piece := c.next(o, fromBottom)
		if piece == nil {
			break
		}
		if c.toHand(piece, seat, index); piece == o {
			return
		}
	}
	if o.isContainer() && o.alive() {
		c.room.Emit(room.Dealt{}, o.piece, "")
	}
}

// toHand puts a card into a seat's hand. A hand holds only cards, so any other piece goes on the table before it.
func (c *call) toHand(o *object, seat scene.Seat, index int) {
	hands := c.handsOf(seat)
	if c.pieceOf(o) == nil || len(hands) == 0 {
		return
	}
	e, hand := o.piece, hands[min(max(index, 1), len(hands))-1]
	c.change(func() *intents.Refusal {
		if e.Locked {
			c.room.Edit(e, func(s *room.State) { s.Locked = false })
		}
		if o.inHand = nil; hand.Kind == scene.Hand && e.Kind() == catalog.Card && e.Alone() {
			return c.act.Give(seat, e)
		}
		spot := hand.Position
		if hand.Kind == scene.Hand {
			spot = spot.Sub(c.room.Facing(seat).Rotate(scene.Vec3{0, 0, 3}))
		}
		rotation := e.World().Rotation
		if e.Kind() == catalog.Card && hand.Kind != scene.Hand {
			rotation = c.room.Facing(seat)
		}
		c.room.Release(e)
		c.room.PlaceAt(e, scene.Pose{Position: spot, Rotation: rotation})
		if e.Hand != "" {
			c.act.LeaveHand(e)
		}
		c.act.Lower(e)
		return nil
	})
	c.cutFlight(o)
}

// group makes one deck or stack of each kind that can be one, and returns those.
func group(_ *runtime, c *call) any {
	var groups, formed []*object
	for _, item := range slices.Collect(c.arg(0).items()) {
		o := item.object()
		if o.piece == nil || !o.alive() || o.locked() || o.is(catalog.Bag) || slices.Contains(groups, o) {
			continue
		}
		c.lua.Charge(len(groups) * callSteps)
		at := slices.IndexFunc(groups, func(onto *object) bool { return c.act.CanStack(o.piece, onto.piece) })
		if at < 0 {
			groups = append(groups, o)
			continue
		}
		var whole *room.Entity
		c.change(func() (no *intents.Refusal) {
			if groups[at].piece.Hand != "" {
				c.act.LeaveHand(groups[at].piece)
			}
			whole, no = c.act.Stack(o.piece, groups[at].piece, false)
			return no
		})
		groups[at] = c.byKey[whole.Key()]
		formed = append(formed, groups[at])
	}
	return slices.DeleteFunc(groups, func(o *object) bool { return !slices.Contains(formed, o) })
}
