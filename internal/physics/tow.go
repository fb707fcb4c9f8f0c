package physics

import (
	"math"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

// twist is a rigid motion: a spin, and the velocity of the point at the world's origin.
type twist struct{ velocity, spin scene.Vec3 }

func twistAt(point, velocity, spin scene.Vec3) twist {
	return twist{velocity.Sub(spin.Cross(point)), spin}
}

func (t twist) at(point scene.Vec3) scene.Vec3 { return t.velocity.Add(t.spin.Cross(point)) }

// centre is a simulated body's centre of mass, in the world.
func (b *body) centre() scene.Vec3 { return placed(b.pose).Point(b.moment.Mul(1 / b.mass)) }

func (w *World) twistOf(b *body) twist {
	if !b.simulated {
		return twist{}
	}
	return twistAt(b.centre(), w.engine.velocityOf(b.handle), w.engine.spinOf(b.handle))
}

// tow steers a held body that has joints. It stays dynamic, so the joints have the last word.
func (w *World) tow(b *body) {
	if hinge, part, base := w.hingeOf(b); hinge != nil {
		w.swing(b, hinge, part, base)
		return
	}
	velocity := w.waypoint(b, towSpeed).Position.Sub(b.pose.Position).Mul(1 / tick)
	// Against a joint that stops it, a body eases off, or it would chatter.
	velocity = limited(velocity, 2*b.speed+towStart)
	w.startWalk()
	_, free := w.walk(b, isRigid)
	var spin scene.Vec3
	// An arm that is dragged and not turned must be free to bend.
	if b.turned || free || w.sharesHold() {
		spin = limited(rotationBetween(b.pose.Rotation, b.target.Rotation).Mul(0.5/tick), towSpin)
	}
	if free {
		w.moveGroup(b, twistAt(b.pose.Position, velocity, spin))
	} else {
		w.engine.setVelocity(b.handle, velocity, spin, true)
	}
	w.rein(velocity)
}

// sharesHold reports whether another held body is jointed to w.group. The hands then agree on a turn.
func (w *World) sharesHold() bool {
	for _, member := range w.group {
		for _, j := range member.joints {
			if other := w.bodies[j.other(member)]; other.kind == rigid.Held && other.search != w.search {
				return true
			}
		}
	}
	return false
}

// letGo passes the throw of a held body on to what it carries and tows.
func (w *World) letGo(b *body, velocity, spin scene.Vec3) {
	if hinge, _, _ := w.hingeOf(b); hinge != nil {
		return
	}
	w.startWalk()
	if _, free := w.walk(b, isRigid); free {
		w.moveGroup(b, twistAt(b.centre(), velocity, spin))
	}
	w.rein(velocity)
}

// moveGroup gives a body a motion, and changes that of the others in w.group by as much. By its own
// momentum alone, a light body could not lift a heavy partner.
func (w *World) moveGroup(b *body, wanted twist) {
	now := w.twistOf(b)
	change := twist{wanted.velocity.Sub(now.velocity), wanted.spin.Sub(now.spin)}
	for _, member := range w.group {
		velocity, spin := w.engine.velocityOf(member.handle), w.engine.spinOf(member.handle)
		w.engine.setVelocity(member.handle, velocity.Add(change.at(member.centre())), spin.Add(change.spin), true)
	}
}

// rein keeps what hangs on the ropes and springs of w.group from running on when the hand slows down.
func (w *World) rein(hand scene.Vec3) {
	carried := len(w.group)
	w.spread(0, func(scene.JointKind) bool { return true })
	for _, towed := range w.group[carried:] {
		velocity := w.engine.velocityOf(towed.handle)
		run := scene.Vec3{velocity[0], max(velocity[1], 0), velocity[2]} // it may fall
		speed := run.Len()
		if speed <= coastSpeed {
			continue
		}
		if kept := (max(hand.Dot(run)/speed, 0) + coastSpeed) / speed; kept < 1 {
			w.engine.setVelocity(towed.handle, velocity.Sub(run.Mul(1-kept)), w.engine.spinOf(towed.handle).Mul(kept), true)
		}
	}
}

// hingeOf returns the hinge on which a held body swings, or nil if it is carried with its partners. It
// swings on a base that is fixed in place, or is heavier than all on the body's own side. Part is the
// hinge's end on that side.
func (w *World) hingeOf(b *body) (hinge *joint, part, base *body) {
	w.startWalk()
	if _, free := w.walk(b, isFixed); !free {
		return nil, nil, nil
	}
	w.found = append(w.found[:0], w.group...)
	for _, part := range w.found {
		for _, j := range part.joints {
			base := w.bodies[j.other(part)]
			if j.Kind != scene.Hinge || base.kind == rigid.Held {
				continue
			}
			if base.kind != rigid.Dynamic {
				return j, part, base
			}
			w.startWalk()
			baseMass, baseFree := w.walk(base, isFixed)
			if b.search == w.search || part.search == w.search {
				continue
			}
			if mass, free := w.walk(b, isRigid); free && (!baseFree || rigid.Swings(mass, baseMass)) {
				return j, part, base
			}
		}
	}
	return nil, nil, nil
}

// swing turns a held body about a hinge, as near to its target as that allows. The motion is one that
// the hinge permits, so the base is not pulled along.
func (w *World) swing(b *body, j *joint, part, base *body) {
	onA, onB, sense := j.frameOn(base), j.frameOn(part), 1.0
	pivot, axis := onA.Position, onA.Rotation.Rotate(rigid.HingeAxis)
	if j.A == part.id {
		onA, onB, sense = onB, onA, -1
	}
	across := func(point scene.Vec3) scene.Vec3 {
		arm := point.Sub(pivot)
		return arm.Sub(axis.Mul(arm.Dot(axis)))
	}
	from, to := across(b.pose.Position), across(b.target.Position)
	turn := math.Atan2(from.Cross(to).Dot(axis), from.Dot(to))
	if from.Len() < axleShare*b.extent.high.Sub(b.extent.low).Len() { // a dial has no arm to pull by
		turn = rotationBetween(b.pose.Rotation, b.target.Rotation).Dot(axis)
	}
	if j.Limits != nil {
		now := rigid.HingeAngle(onA.Rotation, onB.Rotation)
		turn = sense * (j.Allowed(now+sense*turn) - now)
	}
	most := min(swingSpin, towSpeed/from.Len())
	motion, under := twistAt(pivot, scene.Vec3{}, axis.Mul(min(max(turn*0.3/tick, -most), most))), w.twistOf(base)
	w.startWalk()
	base.search = w.search
	w.walk(b, isFixed)
	w.moveGroup(b, twist{motion.velocity.Add(under.velocity), motion.spin.Add(under.spin)})
}

func (w *World) startWalk() {
	w.search++
	w.group = w.group[:0]
}

// walk adds a body to w.group, with the dynamic bodies that joints of some kinds lead to. It returns
// their mass, and whether no such joint ends on a body that does not yield.
func (w *World) walk(first *body, follows func(scene.JointKind) bool) (mass float64, free bool) {
	first.search = w.search
	w.group = append(w.group, first)
	return w.spread(len(w.group)-1, follows)
}

// spread is walk from the bodies that w.group has from an index on.
func (w *World) spread(from int, follows func(scene.JointKind) bool) (mass float64, free bool) {
	free = true
	for i := from; i < len(w.group); i++ {
		mass += w.group[i].mass
		for _, j := range w.group[i].joints {
			switch next := w.bodies[j.other(w.group[i])]; {
			case !follows(j.Kind) || next.search == w.search:
			case next.kind != rigid.Dynamic:
				free = false
			default:
				next.search = w.search
				w.group = append(w.group, next)
			}
		}
	}
	return mass, free
}
