package scripts

import (
	"math"

	"github.com/baize/baize/room/scene"
)

// box is the shape by which zones, casts and collisions know an object, in the room's space. With a
// radius it is rounded, and with only that a sphere.
type box struct {
	centre, half scene.Vec3
	turn         scene.Quat
	radius       float64
}

func (o *object) box() box {
	switch {
	case o.piece != nil:
		world := o.piece.World()
		return box{centre: world.Position, half: o.piece.Shape().Times(world.Scale).Mul(0.5), turn: world.Rotation}
	case o.zone != nil:
		z := o.zone
		return box{centre: z.Position, half: z.Size.Mul(0.5), turn: z.Transform().Rotation}
	}
	size := o.rt.room.Settings().Table.Size
	return box{centre: scene.Vec3{0, -0.5, 0}, half: scene.Vec3{size[0] / 2, 0.5, size[1] / 2}, turn: scene.Identity().Rotation}
}

func (b box) axes() [3]scene.Vec3 {
	return [3]scene.Vec3{b.turn.Rotate(scene.Vec3{1, 0, 0}), b.turn.Rotate(upward), b.turn.Rotate(scene.Vec3{0, 0, 1})}
}

func (b box) reach() float64 { return b.half.Len() + b.radius }

// nearest returns the point of the box that is nearest to another.
func (b box) nearest(point scene.Vec3) scene.Vec3 {
	local := b.turn.Inverse().Rotate(point.Sub(b.centre))
	for axis := range local {
		local[axis] = min(max(local[axis], -b.half[axis]), b.half[axis])
	}
	return b.centre.Add(b.turn.Rotate(local))
}

func (b box) meets(other box) bool {
	_, _, met := b.sweep(scene.Vec3{}, 0, other)
	return met
}

// sweep moves a box along a direction of length 1, and returns how far it gets before it meets another,
// with that one's normal there. They meet while no axis separates them.
func (b box) sweep(direction scene.Vec3, length float64, other box) (distance float64, normal scene.Vec3, met bool) {
	const parallel = 1e-9
	gap := other.centre.Sub(b.centre)
	closest := b.centre.Add(direction.Mul(min(max(gap.Dot(direction), 0), length)))
	if other.centre.Sub(closest).Len() > b.reach()+other.reach() {
		return 0, normal, false
	}
	own, others := b.axes(), other.axes()
	axes := append(append(make([]scene.Vec3, 0, 19), others[:]...), own[:]...)
	for _, edge := range others {
		axes = append(axes, edge.Cross(own[0]), edge.Cross(own[1]), edge.Cross(own[2]), edge.Cross(direction))
	}
	axes = append(axes, other.nearest(closest).Sub(closest))
	leaves := length
	normal = direction.Mul(-1)
	for _, axis := range axes {
		size := axis.Len()
		if size < 1e-6 {
			continue
		}
		axis = axis.Mul(1 / size)
		span := b.radius + other.radius
		for i := range 3 {
			span += b.half[i]*math.Abs(own[i].Dot(axis)) + other.half[i]*math.Abs(others[i].Dot(axis))
		}
		apart, speed := gap.Dot(axis), direction.Dot(axis)
		if speed < 0 {
			axis, apart, speed = axis.Mul(-1), -apart, -speed
		}
		if speed < parallel {
			if math.Abs(apart) > span {
				return 0, normal, false
			}
			continue
		}
		if enters := (apart - span) / speed; enters > distance {
			distance, normal = enters, axis.Mul(-1)
		}
		if leaves = min(leaves, (apart+span)/speed); distance > leaves {
			return 0, normal, false
		}
	}
	return distance, normal, true
}
