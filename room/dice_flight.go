package room

import (
	"math"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

// A thrown die flies and bounces as it was thrown. As it runs out of speed, the host shapes its last
// bounce so that it lands on the face that was drawn.
const (
	// leastTumble is the spin, in radians a second, below which a die would slide and not look rolled.
	leastTumble = 9
	// A die is running out once no part of it is faster than this, in units a second.
	lastBounceSpeed = 5
	// The shares of its speed along the table that a die keeps through that bounce, and then on landing.
	keptInBounce, keptOnLanding = 0.7, 0.25
	shortestBounce              = 0.14 // seconds
	// landingGap is the height at which a bounce stops turning.
	landingGap = 0.03
	// A die that is wedged, or never still, is set down after this many bounces or ticks.
	mostBounces = 10
	longestRoll = 12 * rigid.TickRate
)

// flight is how far a roll has got. It is not stored: a die can be led from any state.
type flight struct {
	ticks, bounces int
	airborne       int     // ticks until the shaped bounce lands
	rising         float64 // the upward speed a tick ago
	setDown        bool
	landed         bool
}

// lead takes a loose die one tick towards showing a face, and reports whether it has landed.
func (r *Room) lead(e *Entity, face int, f *flight) bool {
	top, flat := e.topFace()
	switch resting := e.Resting() && !e.stale; {
	case f.setDown || (resting && top == face && flat):
		return true
	case r.physics == nil || e.body == nil || e.body.refused || f.ticks >= longestRoll || (resting && f.bounces >= mostBounces):
		r.setDown(e, face)
		f.setDown = true
		return true
	case resting:
		push := r.jitter(2) // off whatever it leans on
		r.bounce(e, face, f, push)
		return false
	}
	velocity, spin := r.physics.Velocity(e.bodyID())
	touching := f.ticks > 1 && velocity[1]-f.rising > -rigid.Gravity/2.0/rigid.TickRate
	f.rising = velocity[1]
	if f.airborne > 0 {
		f.airborne--
		if f.airborne == 0 && top == face {
			r.Throw(e, velocity.Times(scene.Vec3{keptOnLanding, 1, keptOnLanding}), scene.Vec3{0, spin[1], 0})
		}
	} else if top != face && touching && f.bounces < mostBounces && velocity.Len()+spin.Len()*e.hull().reach < lastBounceSpeed {
		r.bounce(e, face, f, velocity.Mul(keptInBounce).Add(r.jitter(0.3*float64(f.bounces))))
	}
	return false
}

// bounce throws a die just high enough to turn a face up before it is down again.
func (r *Room) bounce(e *Entity, face int, f *flight, velocity scene.Vec3) {
	from, hull := e.world.Rotation, e.hull()
	up := from.Rotate(e.prefab.Faces[face].Up)
	angle, axis := math.Acos(min(max(up[1], -1), 1)), scene.Vec3{-up[2], 0, up[0]}
	if axis.Len() < 1e-3 {
		axis = scene.Vec3{1, 0, 0}
	}
	axis = axis.Mul(1 / axis.Len())
	// It has to rise faster than its corners swing down.
	seconds := max(shortestBounce, math.Sqrt(2.4*hull.reach*angle/rigid.Gravity))
	f.airborne = int(math.Ceil(seconds * rigid.TickRate))
	seconds = float64(f.airborne) / rigid.TickRate
	climb := hull.depth(scene.Turn(axis, angle).Mul(from)) + landingGap - hull.depth(from)
	velocity[1] = climb/seconds + rigid.Gravity*seconds/2
	f.bounces++
	r.Throw(e, velocity, axis.Mul(angle/seconds))
}

// setDown turns a face up where the die is. One that was at rest stays so, even on a slope.
func (r *Room) setDown(e *Entity, face int) {
	if top, flat := e.topFace(); top == face && flat {
		return
	}
	world, hull := e.world, e.hull()
	world.Rotation = scene.Between(world.Rotation.Rotate(e.prefab.Faces[face].Up), scene.Vec3{0, 1, 0}).Mul(world.Rotation).Normalize()
	world.Position = world.Position.Add(e.world.Rotation.Rotate(hull.centre)).Sub(world.Rotation.Rotate(hull.centre))
	world.Position[1] += hull.depth(world.Rotation) - hull.depth(e.world.Rotation)
	if r.Crosses(e, world.Pose) {
		world.Position = e.world.Position
	}
	if e.fitsAt(world) == nil {
		asleep := e.Resting()
		r.PlaceAt(e, world.Pose)
		r.launch(e, throw{asleep: asleep})
	}
}

// dieHull is a die's shape at its size. Its corners are measured from its centre of mass.
type dieHull struct {
	centre  scene.Vec3
	corners []scene.Vec3
	reach   float64 // to the furthest corner
}

func (e *Entity) hull() dieHull {
	var h dieHull
	size := e.Shape().Times(e.world.Scale)
	for _, point := range e.prefab.Collider[0].Points {
		h.corners = append(h.corners, point.Times(size))
	}
	if h.corners == nil {
		for i := range 8 {
			h.corners = append(h.corners, scene.Vec3{float64(i&1) - 0.5, float64(i>>1&1) - 0.5, float64(i>>2) - 0.5}.Times(size))
		}
	}
	for _, corner := range h.corners {
		h.centre = h.centre.Add(corner.Mul(1 / float64(len(h.corners))))
	}
	for i := range h.corners {
		h.corners[i] = h.corners[i].Sub(h.centre)
		h.reach = max(h.reach, h.corners[i].Len())
	}
	return h
}

// depth returns how far below the centre the lowest corner is.
func (h dieHull) depth(rotation scene.Quat) float64 {
	depth := 0.0
	for _, corner := range h.corners {
		depth = max(depth, -rotation.Rotate(corner)[1])
	}
	return depth
}
