package scripts

import (
	"slices"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/room/scene"
)

// handSeat returns whose hand a zone is, or "". A seat's further hands are hidden zones here.
func (o *object) handSeat() scene.Seat {
	if z := o.zone; z != nil && len(z.Seats) == 1 && (z.Kind == scene.Hand || z.TTS != nil && z.TTS.Name == "HandTrigger") {
		return z.Seats[0]
	}
	return ""
}

// handsOf returns a seat's hand zones. Every seat has at least the one that the room gives it.
func (rt *runtime) handsOf(seat scene.Seat) []*scene.Zone {
	if seat == "" {
		return nil
	}
	rt.lua.Charge(10 * len(rt.byZone))
	hands := []*scene.Zone{new(rt.room.HandZone(seat))}
	hands[0].Seats = []scene.Seat{seat}
	for z := range rt.room.Zones() {
		if o := rt.byZone[z.ID]; o != nil && o.handSeat() == seat && z.ID != hands[0].ID {
			hands = append(hands, z)
		}
	}
	return hands
}

// handAt returns the seat whose hand holds a point of the scripts' space, or "". A hand counts as its
// save had it, as well as where it is now. A game that has hands of its own has no others.
func (rt *runtime) handAt(point scene.Vec3) scene.Seat {
	hasOwn := false
	for z := range rt.room.Zones() {
		if z.Kind != scene.Hand {
			continue
		}
		hasOwn = true
		local := rt.space.ReadZone(z).ToLocal(point)
		if max(local[0], -local[0], local[1], -local[1], local[2], -local[2]) <= 0.5 || z.Contains(rt.space.Point(point)) {
			return z.Seats[0]
		}
	}
	if hasOwn {
		return ""
	}
	return rt.room.HandAt(rt.space.Point(point))
}

// availableSeats returns those that the game has a place for, and any other that is taken.
func (rt *runtime) availableSeats() (seats []scene.Seat) {
	listed := rt.room.Settings().Suggested
	for _, seat := range scene.Seats() {
		if len(listed) == 0 || rt.room.Seated(seat) != nil || slices.ContainsFunc(listed, func(s scene.SeatLabel) bool { return s.Seat == seat }) {
			seats = append(seats, seat)
		}
	}
	return seats
}

// hand returns one of a player's hands, counted from 1, or nil.
func (p *player) hand(index int) *scene.Zone {
	if hands := p.rt.handsOf(p.seat); index >= 1 && index <= len(hands) {
		return hands[index-1]
	}
	return nil
}

// handTransform has the hand's forward axis towards the table.
func (rt *runtime) handTransform(z *scene.Zone) tts.Transform {
	at := rt.space.ReadZone(z)
	if z.Kind == scene.Hand && (z.TTS == nil || z.TTS.Name == "") {
		at.Rotation = tts.Angles(rt.room.Facing(z.Seats[0]))
	}
	return at
}

func bindHand(b members[*player]) {
	b.fn("getHandCount", func(p *player, c *call) any {
		if !slices.Contains(c.availableSeats(), p.seat) {
			return 0
		}
		return len(c.handsOf(p.seat))
	})
	b.fn("getHandObjects", func(p *player, c *call) any {
		var held []*object
		switch z := p.hand(c.arg(0).wholeOr(1)); {
		case z == nil:
		case z.Kind != scene.Hand:
			held = c.occupants(c.byZone[z.ID], true)
		default:
			for _, card := range c.room.Hand(p.seat) {
				held = append(held, c.byKey[card.Key()])
			}
		}
		return held
	})
	b.fn("getHandTransform", func(p *player, c *call) any {
		z := p.hand(c.arg(0).wholeOr(1))
		if z == nil {
			return nil
		}
		at := c.handTransform(z)
		return record{
			"position", at.Position, "rotation", at.Rotation, "scale", at.Scale,
			"right", axisOf(at.Rotation, 0), "up", axisOf(at.Rotation, 1), "forward", axisOf(at.Rotation, 2),
		}
	})
	b.fn("setHandTransform", setHandTransform)
	b.outdated().fn("getPlayerHand", func(p *player, c *call) any {
		if p.hand(1) == nil {
			return nil
		}
		at := c.handTransform(p.hand(1))
		var fields record
		for i, axis := range [...]string{"x", "y", "z"} {
			fields = append(fields, "pos_"+axis, at.Position[i], "rot_"+axis, at.Rotation[i], "trigger_right_"+axis, axisOf(at.Rotation, 0)[i],
				"trigger_up_"+axis, axisOf(at.Rotation, 1)[i], "trigger_forward_"+axis, axisOf(at.Rotation, 2)[i])
		}
		return fields
	})
}

func setHandTransform(p *player, c *call) any {
	hand, given := p.hand(c.arg(1).wholeOr(1)), c.arg(0)
	if hand == nil {
		return false
	}
	at := c.handTransform(hand)
	at = tts.Transform{Position: given.field("position").vectorOr(at.Position), Rotation: given.field("rotation").vectorOr(at.Rotation), Scale: given.field("scale").vectorOr(at.Scale)}
	z := c.placeZone(hand, at)
	if z.ID == "" {
		z.ID = c.room.NewID()
	}
	c.change(func() *intents.Refusal { return c.putZone(z) })
	return true
}

// placeZone returns a zone as it is at another transform, within the room's space.
func (rt *runtime) placeZone(from *scene.Zone, to tts.Transform) *scene.Zone {
	z := rt.space.PlaceZone(*from, to)
	fitted := within(scene.Transform{Pose: scene.Pose{Position: z.Position}, Scale: z.Size}, ones)
	z.Position, z.Size = fitted.Position, fitted.Scale
	return &z
}

// putZone writes a zone. The cards of a hand follow it.
func (rt *runtime) putZone(z *scene.Zone) *intents.Refusal {
	if no := intents.NotPossible(z.Check()); no != nil {
		return no
	}
	if rt.room.PutZone(z.ID, z); z.Kind == scene.Hand {
		rt.room.Fan(z.Seats[0], rt.room.Hand(z.Seats[0]))
	}
	return nil
}

func bindHands(b members[*runtime]) {
	b.fn("getHands", func(rt *runtime, _ *call) any {
		return rt.objectsWhere(func(o *object) bool { return o.handSeat() != "" })
	})
	remember(b, record{"enable", true, "disable_unused", false, "hiding", 1})
}
