package physics

import (
	"math"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

// Steer sends a held or kinematic body towards a pose. It ignores other bodies, and a pose that is
// out of range.
func (w *World) Steer(id rigid.ID, pose scene.Pose) {
	b := w.bodies[id]
	if b == nil || b.kind != rigid.Held && b.kind != rigid.Kinematic || !usablePose(pose) || w.broken() {
		return
	}
	pose = normalized(pose)
	if pose == b.target {
		return
	}
	b.target, b.calm, b.still, b.alone = pose, 0, 0, 0
	b.turned = b.turned || b.held != nil && pose.Rotation.Angle(b.held.Pose.Rotation.Normalize()) > math.Pi/180
	if b.parked && !b.simulated {
		w.moveParked(b)
		return
	}
	if b.parked { // only the engine knows where its joints let it go
		w.unpark(b)
	}
	w.wake(b)
	w.enlist(b)
}

// steer sets the velocities of an awake body and its shell for the coming tick.
func (w *World) steer(b *body) {
	switch {
	case !b.simulated:
		b.next = w.waypoint(b, steerSpeed)
		w.follow(b, &b.part, b.next)
	case b.kind == rigid.Held:
		w.tow(b)
	}
	if b.shell != nil {
		w.follow(b, b.shell, b.pose)
	}
}

// waypoint is where a steered body should be after this tick.
func (w *World) waypoint(b *body, speed float64) scene.Pose {
	to := b.target
	if b.kind == rigid.Held && !b.simulated && to.Position[1]-b.pose.Position[1] > riseFirst {
		// The poses of its lift were late or lost, and a straight line would ram its neighbours.
		to.Position[0], to.Position[2] = b.pose.Position[0], b.pose.Position[2]
	}
	to.Position = b.pose.Position.Add(limited(to.Position.Sub(b.pose.Position), speed*tick))
	if turn := rotationBetween(b.pose.Rotation, to.Rotation); turn.Len() > steerSpin*tick {
		to.Rotation = scene.Turn(turn.Mul(1/turn.Len()), steerSpin*tick).Mul(b.pose.Rotation)
	}
	if depth := b.pose.Position[1] - to.Position[1]; b.kind == rigid.Held && depth > arrived {
		to.Position[1] = b.pose.Position[1]
		free := w.freeFall(b, to, depth)
		if free < depth && free > 4*clearance {
			free *= 0.7 // the engine feels a fast approach before it touches
		}
		to.Position[1] -= free
	}
	return to
}

// freeFall is how far, up to depth, a body can sink from a pose before any member lands. A
// kinematic body that went on would bury what it landed on.
func (w *World) freeFall(b *body, from scene.Pose, depth float64) float64 {
	sweep := func(extent box) box {
		path := extent.at(from).grown(clearance)
		path.low[1] -= depth
		return path
	}
	w.found = w.grid.find(w.found[:0], sweep(b.extent))
	for i := 0; i < len(b.colliders) && len(w.found) > 0; i++ {
		member := &b.colliders[i]
		path, start := sweep(member.extent), member.poseAt(from)
		for _, other := range w.found {
			if other == b || !other.bounds.meets(&path) {
				continue
			}
			for n := range other.colliders {
				below := &other.colliders[n]
				if bounds := below.extent.at(other.pose); !bounds.meets(&path) || !w.collide(member, below) {
					continue
				}
				// What it brushes with its side does not hold it up.
				distance, push, hit := w.engine.drop(member.shape.raw, start, depth, below.shape.raw, below.poseAt(other.pose))
				if hit && push[1] < -0.1 {
					depth = distance
				}
				if depth < arrived {
					return 0
				}
			}
		}
	}
	return depth
}

// retryBlocked lets each held body that rested on something go on, if that has moved away.
func (w *World) retryBlocked() {
	w.retry = false
	kept := w.blocked[:0]
	for _, b := range w.blocked {
		if b.awake {
			continue
		}
		if there(b.pose, w.waypoint(b, steerSpeed)) {
			kept = append(kept, b)
		} else {
			w.enlist(b)
		}
	}
	w.blocked = kept
}

// follow takes a kinematic part of b to a pose in one tick.
func (w *World) follow(b *body, p *part, to scene.Pose) {
	if there(p.pose, to) {
		w.drive(p, scene.Vec3{}, scene.Vec3{})
		if !b.simulated && !there(p.pose, b.target) {
			w.blocked = append(w.blocked, b)
		}
		return
	}
	if !p.driven {
		w.wakeAround(b)
	}
	w.drive(p, to.Position.Sub(p.pose.Position).Mul(1/tick), rotationBetween(p.pose.Rotation, to.Rotation).Mul(1/tick))
}

func (w *World) drive(p *part, velocity, spin scene.Vec3) {
	moves := velocity != scene.Vec3{} || spin != scene.Vec3{}
	if moves || p.driven {
		w.engine.setVelocity(p.handle, velocity, spin, moves)
	}
	p.driven = moves
}

// there allows more away from the origin, as the spacing of float32 grows.
func there(pose, target scene.Pose) bool {
	return target.Position.Sub(pose.Position).Len() < arrived+1e-6*pose.Position.Len() && pose.Rotation.Angle(target.Rotation) < arrived
}

// rotationBetween returns the axis of the shortest turn, as long as its angle.
func rotationBetween(from, to scene.Quat) scene.Vec3 {
	turn := to.Mul(from.Inverse())
	axis := scene.Vec3{turn[0], turn[1], turn[2]}
	sin := axis.Len()
	if sin == 0 {
		return axis
	}
	return axis.Mul(math.Copysign(2*math.Atan2(sin, math.Abs(turn[3]))/sin, turn[3]))
}

func limited(v scene.Vec3, length float64) scene.Vec3 {
	if n := v.Len(); n > length {
		return v.Mul(length / n)
	}
	return v
}
