package rigid

import (
	"math"

	"github.com/baize/baize/room/scene"
)

// HingeAxis is a hinge's axis in each of its frames.
var HingeAxis = scene.Vec3{1, 0, 0}

// HingeAngle returns how far frame b is turned about the axis of frame a, from -π to π.
func HingeAngle(a, b scene.Quat) float64 {
	turn := a.Inverse().Mul(b)
	return math.Remainder(2*math.Atan2(turn[0], turn[3]), 2*math.Pi)
}

// Allowed returns the angle within a hinge's limits that is nearest to one, either way round.
func (j *Joint) Allowed(angle float64) float64 {
	if j.Limits == nil {
		return angle
	}
	low, high := j.Limits[0], j.Limits[1]
	middle := (low + high) / 2
	return min(max(middle+math.Remainder(angle-middle, 2*math.Pi), low), high)
}

// Swings reports whether a part of one mass turns on its hinge and leaves a base of another in place.
func Swings(part, base float64) bool { return part < 0.99*base }
