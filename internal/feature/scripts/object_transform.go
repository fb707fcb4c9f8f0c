package scripts

import (
	"math"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// transform returns an object's place as scripts know it. A card in a hand stands, but reads as lying face up.
func (o *object) transform() tts.Transform {
	rt := o.rt
	if o.zone != nil {
		return rt.space.ReadZone(o.zone)
	}
	if o.piece == nil {
		return tts.Transform{Scale: ones}
	}
	world := o.piece.World()
	if o.piece.Hand != "" {
		world.Rotation = rt.room.Facing(o.piece.Hand)
	}
	at := rt.space.Read(tts.FitOf(o.spec()), world)
	if o.piece.Hand != "" && o.inHand != nil {
		at.Rotation = *o.inHand
	}
	return at
}

// axis returns the direction of one of an object's own axes.
func (o *object) axis(i int) scene.Vec3 { return axisOf(o.transform().Rotation, i) }

func axisOf(angles scene.Vec3, i int) (axis scene.Vec3) {
	axis[i] = 1
	return tts.Transform{Rotation: angles, Scale: ones}.ToWorld(axis)
}

func (o *object) stir() { o.stirredUntil = o.rt.clock + 1.5*frame }

func (o *object) resting() bool {
	if o.piece == nil || o.dead {
		return true
	}
	return o.flight == nil && (o.locked() || o.piece.Hand != "" || o.piece.Holder() == "" && o.rt.clock >= o.stirredUntil && o.piece.Resting())
}

// within keeps a transform inside the room's space, since scripts park pieces far away and shrink them to nothing.
func within(t scene.Transform, size scene.Vec3) scene.Transform {
	for axis := range 3 {
		t.Position[axis] = min(max(t.Position[axis], -scene.MaxCoordinate), scene.MaxCoordinate)
		t.Scale[axis] = min(max(t.Scale[axis], scene.MinSize/size[axis]), scene.MaxSize/size[axis])
	}
	return t
}

// move puts an object somewhere at once, so that the table is stored as the script believes it to be.
func (c *call) move(o *object, to tts.Transform, p pace) {
	if o.zone == nil && c.pieceOf(o) == nil || !c.changeable(o) || p == jump && o.piece != nil && !o.spawning && to == o.transform() {
		return
	}
	c.change(func() *intents.Refusal {
		if o.piece != nil {
			return c.put(o, to)
		}
		return c.putZone(c.placeZone(o.zone, to))
	})
	if o.piece != nil {
		c.fly(o, p)
	}
}

// put places a piece. A card goes into the hand that it is put in, and out of one that it is put outside.
func (rt *runtime) put(o *object, to tts.Transform) *intents.Refusal {
	e := o.piece
	world := within(rt.space.Place(tts.FitOf(o.spec()), to), e.Shape())
	rt.room.Release(e)
	var seat scene.Seat
	if e.Hand != "" && to.Position == o.transform().Position {
		seat = e.Hand
	} else if (e.IsPlainCard() || e.Single() || e.Hand != "") && e.Alone() && !e.Locked { // a tile stays on the table
		seat = rt.handAt(to.Position)
	}
	if seat != "" {
		if o.inHand = nil; e.Hand == seat {
			o.inHand = &to.Rotation
		}
		if world.Scale != e.Local.Scale {
			rt.room.Edit(e, func(s *room.State) { s.Local.Scale = world.Scale })
		}
		return rt.act.Give(seat, e)
	}
	rt.room.Place(e, e.Parent(), room.Under(e.Parent(), world))
	if o.inHand = nil; e.Hand != "" {
		rt.act.LeaveHand(e)
	}
	return nil
}

func (c *call) pace() pace {
	if c.arg(2).truthOr(false) {
		return fast
	}
	return smooth
}

func bindTransform(b members[*object]) {
	changes := func(name string, p func(*call) pace, change func(at *tts.Transform, given arg)) {
		b.do(name, func(o *object, c *call) {
			at := o.transform()
			change(&at, c.arg(0))
			c.move(o, at, p(c))
			if name == "setPositionSmooth" && o.flight != nil {
				o.aimed, o.source = true, 0
			}
		})
	}
	atOnce, smoothly := func(*call) pace { return jump }, (*call).pace
	position := func(at *tts.Transform, given arg) { at.Position = given.vector() }
	rotation := func(at *tts.Transform, given arg) { at.Rotation = given.vector() }
	changes("setPosition", atOnce, position)
	changes("setPositionSmooth", smoothly, position)
	changes("setRotation", atOnce, rotation)
	changes("setRotationSmooth", smoothly, rotation)
	changes("setScale", atOnce, func(at *tts.Transform, given arg) { at.Scale = given.vector() })
	changes("translate", smoothly, func(at *tts.Transform, given arg) { at.Position = at.Position.Add(given.vector()) })
	changes("rotate", smoothly, func(at *tts.Transform, given arg) { at.Rotation = at.Rotation.Add(given.vector()) })
	changes("scale", atOnce, func(at *tts.Transform, given arg) {
		if _, even := given.value.(float64); even {
			at.Scale = at.Scale.Mul(given.number())
		} else {
			at.Scale = at.Scale.Times(given.vector())
		}
	})
	b.do("flip", flip)

	b.fn("getPosition", func(o *object, _ *call) any { return o.transform().Position })
	b.fn("getRotation", func(o *object, _ *call) any { return o.transform().Rotation })
	b.fn("getScale", func(o *object, _ *call) any { return o.transform().Scale })
	b.fn("isSmoothMoving", func(o *object, _ *call) any { return o.gliding && !o.dead })
	b.fn("getPositionSmooth", func(o *object, _ *call) any { return o.ifGliding(o.transform().Position) })
	b.fn("getRotationSmooth", func(o *object, _ *call) any { return o.ifGliding(o.transform().Rotation) })
	for i, name := range [...]string{"getTransformRight", "getTransformUp", "getTransformForward"} {
		b.fn(name, func(o *object, _ *call) any { return o.axis(i) })
	}
	b.fn("positionToWorld", func(o *object, c *call) any { return o.transform().ToWorld(c.arg(0).vector()) })
	b.fn("positionToLocal", func(o *object, c *call) any { return o.transform().ToLocal(c.arg(0).vector()) })
	b.fn("getBounds", func(o *object, _ *call) any { return o.bounds(false) })
	b.fn("getBoundsNormalized", func(o *object, _ *call) any { return o.bounds(true) })
	b.fn("getVisualBoundsNormalized", func(o *object, _ *call) any { return o.bounds(true) })
}

func (o *object) ifGliding(goal scene.Vec3) any {
	if !o.gliding {
		return nil
	}
	return goal
}

func turnedOver(angles scene.Vec3) scene.Vec3 { return angles.Add(scene.Vec3{0, 0, 180}) }

// flip turns a piece about its middle, so that it stays on what it lay on.
func flip(o *object, c *call) {
	e := c.pieceOf(o)
	if e == nil {
		return
	}
	at := o.transform()
	at.Rotation = turnedOver(at.Rotation)
	if e.Hand == "" {
		turned := c.space.Place(tts.FitOf(o.spec()), at)
		at.Position = at.Position.Add(tts.GameVector(e.World().Position.Sub(turned.Position)))
	}
	c.move(o, at, fast)
}

// bounds returns the box around an object, or around it as it would be with no rotation.
func (o *object) bounds(unturned bool) record {
	at, shape := o.transform(), o.box()
	turn := shape.turn
	if unturned {
		turn = tts.Rotation(at.Rotation).Inverse().Mul(turn)
	}
	size := tts.GameVector(scene.Transform{Pose: scene.Pose{Rotation: turn}, Scale: ones}.Extent(shape.half.Mul(4)))
	size[2] = math.Abs(size[2])
	centre := o.rt.space.GamePoint(shape.centre)
	return record{"center", centre, "size", size, "offset", at.Position.Sub(centre)}
}
