package rigid

import "github.com/baize/baize/room/scene"

// Flat reports whether points lie within about that distance of one plane, and so enclose no volume.
func Flat(points []scene.Vec3, within float64) bool {
	var axes []scene.Vec3
	for range 3 {
		var furthest scene.Vec3
		for _, point := range points {
			offset := point.Sub(points[0])
			for _, axis := range axes {
				offset = offset.Sub(axis.Mul(offset.Dot(axis)))
			}
			if offset.Dot(offset) > furthest.Dot(furthest) {
				furthest = offset
			}
		}
		if furthest.Len() < within {
			return true
		}
		axes = append(axes, furthest.Mul(1/furthest.Len()))
	}
	return false
}
