package tts

import (
	"math"

	"github.com/baize/baize/room/scene"
)

const (
	// inch is the game's unit in ours.
	inch = 25.4 / 63.5
	// reach is how far from the centre anything may be: inside rule S4, with room to be moved.
	reach = 480
	// A piece's edges stay within these, and its scale within maxScale either way.
	thinnest, largest = 0.01, 400
	maxScale          = 1e4
)

var (
	xAxis, yAxis, zAxis = scene.Vec3{1, 0, 0}, scene.Vec3{0, 1, 0}, scene.Vec3{0, 0, 1}
	// halfTurn takes an entity's axes to its object's. The game shows an image upright at a yaw of
	// 180°, and mirrors an OBJ's X: with our mirror in Z, each comes to this turn and no mirror.
	halfTurn = scene.Quat{0, 1, 0, 0}
	upturned = scene.Quat{0, 0, 1, 0}
	unturned = scene.Quat{0, 0, 0, 1}
)

// mirrored returns a left-handed vector in right-handed space.
func (v vector) mirrored() scene.Vec3 { return scene.Vec3{v.X.or(0), v.Y.or(0), -v.Z.or(0)} }

// rotation reads a vector of angles in degrees, of which Z applies first and Y last.
func (v vector) rotation() scene.Quat {
	turn := func(axis scene.Vec3, degrees float64) scene.Quat { return scene.Turn(axis, degrees*math.Pi/180) }
	return turn(yAxis, -v.Y.or(0)).Mul(turn(xAxis, -v.X.or(0))).Mul(turn(zAxis, v.Z.or(0)))
}

// frame is an object's place in the world, in our units. Its axes carry its scale and, since the
// game nests matrices, any shear.
type frame struct {
	scene.Pose
	axes [3]scene.Vec3
	// signs are -1 for each axis that points against the rotation's own, and else 1.
	signs scene.Vec3
}

var worldFrame = frame{scene.Identity().Pose, [3]scene.Vec3{xAxis, yAxis, zAxis}, scene.Vec3{1, 1, 1}}

func (f frame) direction(v scene.Vec3) scene.Vec3 {
	return f.axes[0].Mul(v[0]).Add(f.axes[1].Mul(v[1])).Add(f.axes[2].Mul(v[2]))
}

// point returns where one of the object's local points is.
func (f frame) point(local vector) scene.Vec3 {
	return f.Position.Add(f.direction(local.mirrored().Mul(inch)))
}

func (f frame) scale() scene.Vec3 {
	return scene.Vec3{f.axes[0].Len(), f.axes[1].Len(), f.axes[2].Len()}
}

// child returns the frame of a transform that is local to f, and whether that needed repair.
func (f frame) child(t *transform) (child frame, repaired bool) {
	if t == nil {
		t, repaired = &transform{PosY: 1}, true
	}
	for _, n := range [...]number{t.PosX, t.PosY, t.PosZ, t.RotX, t.RotY, t.RotZ} {
		repaired = repaired || !n.finite()
	}
	rotation := vector{t.RotX, t.RotY, t.RotZ}.rotation()
	// In a mirror a rotation has the same angle, about the mirrored axis and the other way round.
	about := scene.Vec3(rotation[:3]).Times(f.signs).Mul(f.signs[0] * f.signs[1] * f.signs[2])
	child.Position, child.Rotation = f.point(vector{t.PosX, t.PosY, t.PosZ}), f.Rotation.Mul(scene.Quat{about[0], about[1], about[2], rotation[3]}).Normalize()
	for i, given := range [3]*number{t.ScaleX, t.ScaleY, t.ScaleZ} {
		scale, sign := 1.0, 1.0
		if given != nil {
			scale = clamp(math.Abs(given.or(1)), 1/maxScale, maxScale)
			repaired = repaired || scale != math.Abs(float64(*given))
			if *given < 0 {
				sign = -1
			}
		}
		child.signs[i] = f.signs[i] * sign
		axis := f.direction(rotation.Rotate(worldFrame.axes[i])).Mul(sign)
		child.axes[i] = axis.Mul(clamp(axis.Len()*scale, 1/maxScale, maxScale) / max(axis.Len(), 1e-12))
	}
	return child, repaired
}

// flattened returns a rotation after the least turn that points one of some local directions up.
func flattened(rotation scene.Quat, ups ...scene.Vec3) scene.Quat {
	best := rotation.Rotate(ups[0])
	for _, up := range ups[1:] {
		if world := rotation.Rotate(up); world[1] > best[1] {
			best = world
		}
	}
	if best[1] < -0.99 { // any axis would do, and this one keeps its heading
		rotation = rotation.Mul(upturned)
		best = rotation.Rotate(ups[0])
		if best[1] < -0.99 {
			rotation, best = upturned.Mul(rotation), upturned.Rotate(best)
		}
	}
	axis := scene.Vec3{-best[2], 0, best[0]}
	if axis.Len() < 1e-12 {
		return rotation
	}
	return scene.Turn(axis.Mul(1/axis.Len()), math.Atan2(axis.Len(), best[1])).Mul(rotation).Normalize()
}

// yawOf returns the heading of a rotation about Y in degrees, whichever way up it is.
func yawOf(rotation scene.Quat) float64 {
	z := rotation.Rotate(zAxis)
	return math.Round(math.Atan2(z[0], z[2])*180/math.Pi*100) / 100
}

// rounded drops the digits that mean nothing, and the sign of zero.
func rounded(x, steps float64) float64 { return math.Round(x*steps)/steps + 0 }

func tidy(v scene.Vec3) scene.Vec3 {
	return scene.Vec3{rounded(v[0], 1e4), rounded(v[1], 1e4), rounded(v[2], 1e4)}
}

func placementOf(pose scene.Pose) scene.Placement {
	for i, x := range pose.Rotation {
		pose.Rotation[i] = rounded(x, 1e6)
	}
	return scene.Transform{Pose: scene.Pose{Position: tidy(pose.Position), Rotation: pose.Rotation}, Scale: scene.Vec3{1, 1, 1}}.Placement()
}

func inReach(v scene.Vec3) scene.Vec3 {
	return scene.Vec3{clamp(v[0], -reach, reach), clamp(v[1], -reach, reach), clamp(v[2], -reach, reach)}
}
