package feed

import (
	"math"

	"github.com/baize/baize/room/scene"
)

// exactDigits are the significant digits of a pose in an update. They keep the far end of the
// widest assembly within 0.002 units.
const exactDigits = 8

func sent(pose scene.Pose, scale *scene.Vec3) scene.Placement {
	placement := scene.Transform{Pose: rounded(pose), Scale: scene.Identity().Scale}.Placement()
	placement.Scale = scale
	return placement
}

func rounded(pose scene.Pose) scene.Pose {
	for i, x := range pose.Position {
		if x != 0 {
			pose.Position[i] = toPlaces(x, min(exactDigits-1-int(math.Floor(math.Log10(math.Abs(x)))), 12))
		}
	}
	for i, x := range pose.Rotation {
		pose.Rotation[i] = toPlaces(x, exactDigits-1)
	}
	return pose
}

func toPlaces(x float64, places int) float64 {
	scale := math.Pow10(places)
	return math.Round(x*scale)/scale + 0 // adding 0 drops the sign of -0
}
