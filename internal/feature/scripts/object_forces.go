package scripts

import (
	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// mirrored converts a spin between the two spaces, of which one is the other's mirror image.
func mirrored(spin scene.Vec3) scene.Vec3 { return scene.Vec3{0 - spin[0], 0 - spin[1], spin[2]} }

// velocity returns how an object moves, in the scripts' space.
func (o *object) velocity() (velocity, spin scene.Vec3) {
	if o.piece != nil && o.alive() {
		velocity, spin = o.rt.room.Velocity(o.piece)
	}
	return tts.GameVector(velocity), mirrored(spin)
}

// throw ends any flight. As in Tabletop Simulator, what is not loose stays where it is.
func (c *call) throw(o *object, velocity, spin scene.Vec3) {
	if o.piece == nil || c.pieceOf(o) == nil || c.room.EffectiveBodyType(o.piece) != scene.Dynamic {
		return
	}
	c.change(func() *intents.Refusal {
		c.room.Throw(o.piece, tts.Vector(velocity), mirrored(spin))
		return nil
	})
	if velocity != (scene.Vec3{}) || spin != (scene.Vec3{}) {
		c.cutFlight(o)
	}
}

// push returns the change of velocity that a force of one of the manual's four types makes.
func (c *call) push(o *object) scene.Vec3 {
	const force, acceleration, impulse = 1, 2, 3
	push, kind := c.arg(0).vector(), c.arg(1).wholeOr(impulse)
	if kind == force || kind == acceleration {
		push = push.Mul(frame / 1000)
	}
	if kind == force || kind == impulse {
		push = push.Mul(1 / o.mass())
	}
	return push
}

func bindForces(b members[*object]) {
	b.fn("getVelocity", func(o *object, _ *call) any {
		velocity, _ := o.velocity()
		return velocity
	})
	b.fn("getAngularVelocity", func(o *object, _ *call) any {
		_, spin := o.velocity()
		return spin
	})
	b.do("setVelocity", func(o *object, c *call) {
		_, spin := o.velocity()
		c.throw(o, c.arg(0).vector(), spin)
	})
	b.do("setAngularVelocity", func(o *object, c *call) {
		velocity, _ := o.velocity()
		c.throw(o, velocity, c.arg(0).vector())
	})
	b.do("addForce", func(o *object, c *call) {
		velocity, spin := o.velocity()
		c.throw(o, velocity.Add(c.push(o)), spin)
	})
	b.do("addTorque", func(o *object, c *call) {
		velocity, spin := o.velocity()
		c.throw(o, velocity, spin.Add(c.push(o)))
	})
	b.do("roll", roll)
	b.do("randomize", func(o *object, c *call) {
		if o.isContainer() {
			shuffle(o, c)
		} else {
			roll(o, c)
		}
		if color := c.arg(0).textOr(""); color != "" {
			c.later(func() { c.tell(o, onRandomize, []any{color}, onObjectRandomize, o, color) })
		}
	})
}

// roll throws a loose piece up. A die's face is drawn and logged as for a player's roll.
func roll(o *object, c *call) {
	if o.piece == nil || c.pieceOf(o) == nil || c.room.EffectiveBodyType(o.piece) != scene.Dynamic {
		return
	}
	e := o.piece
	c.change(func() *intents.Refusal {
		if e.Kind() == catalog.Card {
			c.room.Throw(e, scene.Vec3{0, 3, 0}, scene.Vec3{})
			return nil
		}
		c.room.Toss(e)
		c.room.StartRoll(e, "")
		return nil
	})
	c.cutFlight(o)
}
