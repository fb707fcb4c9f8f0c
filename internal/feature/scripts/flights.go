package scripts

import (
	"math"
	"slices"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// pace is how a script moves a piece.
type pace int

const (
	jump pace = iota
	fast
	smooth
)

// flightTimes are how long a piece hangs at its goal, while peers see it go there. Then it is let go.
var flightTimes = [...]float64{jump: 2 * frame, fast: 12 * frame, smooth: 24 * frame}

// motion is what scripts have done to move an object.
type motion struct {
	// flight ends a move, and gliding is whether that is a smooth one.
	flight  *wait
	gliding bool
	// aimed is whether it was sent with setPositionSmooth.
	aimed bool
	// source is the container that a script has just taken it from, and that it does not fall back into.
	source room.Key
	// stirredUntil is the scripts' time up to which it does not count as resting, since the physics has yet to see it.
	stirredUntil float64
	// inHand is the rotation that a card in a hand will have when it leaves.
	inHand     *scene.Vec3
	pickedUpAt tts.Transform
	// drawnFrom marks a deck that scripts have taken from in this frame.
	drawnFrom bool
}

// fly keeps a piece that has been moved out of the physics for a while, as if it were on its way. So
// pieces that are sent to one place do not collide, and arrive one after the other.
func (rt *runtime) fly(o *object, p pace) {
	e, duration := o.piece, flightTimes[p]
	o.stir()
	if p == jump {
		switch {
		case o.gliding || o.locked() || e.Hand != "":
			return
		case rt.isOverABag(e):
			duration = flightTimes[fast] // about as long as it would fall
		case !e.HasFace():
			return
		}
	}
	rt.cancel(o.flight)
	rt.room.Suspend(e, !o.locked())
	o.gliding = p != jump
	o.flight = rt.after(duration, func() { rt.land(o) })
}

// cutFlight lets a piece go at once.
func (rt *runtime) cutFlight(o *object) {
	rt.cancel(o.flight)
	rt.room.Suspend(o.piece, false)
	o.flight, o.gliding, o.aimed, o.source = nil, false, false, 0
	o.stir()
	rt.noteMove(o)
}

// land ends a flight. A piece goes into the bag, and a card on to the cards, that it is let go over.
func (rt *runtime) land(o *object) {
	if !o.alive() {
		return
	}
	e, aimed, source := o.piece, o.aimed, o.source
	if rt.cutFlight(o); o.locked() || e.Hand != "" || e.Holder() != "" || e.Parent() != nil {
		return
	}
	onto := rt.act.DropTarget(e)
	switch {
	case onto == nil || rt.byKey[onto.Key()] == nil || rt.byKey[onto.Key()].flight != nil:
	case onto.Kind() == catalog.Bag && (onto.Key() == source || !isAbove(e, onto)):
	case onto.Kind() != catalog.Bag && onto.Locked:
	case onto.Kind() == catalog.Card && e.Script != "" && !aimed: // a card that was dealt for its script keeps running it
	case onto.Kind() == catalog.Card && !onto.IsPlainCard() && !aimed: // a script that piles tiles up goes on using each
	default:
		rt.try(func() *intents.Refusal { // if they cannot be joined after all, the piece simply falls
			_, no := rt.act.Stack(e, onto, false)
			return no
		})
	}
}

func (rt *runtime) isOverABag(e *room.Entity) bool {
	const reach = 0.01
	at := e.World().Position
	below := rt.room.Near(scene.Vec3{at[0] - reach, 0, at[2] - reach}, at.Add(scene.Vec3{reach, 0, reach}), e, "")
	return slices.ContainsFunc(below, func(other *room.Entity) bool { return other.Kind() == catalog.Bag && isAbove(e, other) })
}

// isAbove reports whether a piece is over the middle of a bag.
func isAbove(e, bag *room.Entity) bool {
	low, high := bag.Bounds()
	offset := e.World().Position.Sub(bag.World().Position)
	return offset[1] > 0 && math.Hypot(offset[0], offset[2]) < 0.3*min(high[0]-low[0], high[2]-low[2])
}
