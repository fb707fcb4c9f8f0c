package physics

import (
	"math"

	"github.com/baize/baize/room/scene"
)

// box is axis-aligned.
type box struct{ low, high scene.Vec3 }

// nowhere adds nothing to a union.
var nowhere = around(scene.Vec3{}, scene.Vec3{1, 1, 1}.Mul(math.Inf(-1)))

func around(centre, half scene.Vec3) box { return box{centre.Sub(half), centre.Add(half)} }

func (b box) centre() scene.Vec3 { return b.low.Add(b.high).Mul(0.5) }

func (b box) size() scene.Vec3 { return b.high.Sub(b.low) }

func (b box) union(c box) box {
	for i := range 3 {
		b.low[i], b.high[i] = min(b.low[i], c.low[i]), max(b.high[i], c.high[i])
	}
	return b
}

func (b box) grown(by float64) box {
	margin := scene.Vec3{by, by, by}
	return box{b.low.Sub(margin), b.high.Add(margin)}
}

func (b *box) meets(c *box) bool {
	return b.low[0] <= c.high[0] && c.low[0] <= b.high[0] &&
		b.low[2] <= c.high[2] && c.low[2] <= b.high[2] &&
		b.low[1] <= c.high[1] && c.low[1] <= b.high[1]
}

// at returns the box around b once it has been moved to a pose.
func (b box) at(pose scene.Pose) box {
	// The rotation's matrix is spelt out, because a tick does this for every moving body.
	x, y, z, w := pose.Rotation[0], pose.Rotation[1], pose.Rotation[2], pose.Rotation[3]
	rows := [3][3]float64{
		{1 - 2*(y*y+z*z), 2 * (x*y - z*w), 2 * (x*z + y*w)},
		{2 * (x*y + z*w), 1 - 2*(x*x+z*z), 2 * (y*z - x*w)},
		{2 * (x*z - y*w), 2 * (y*z + x*w), 1 - 2*(x*x+y*y)},
	}
	var moved box
	for i := range rows {
		middle, half := pose.Position[i], 0.0
		for axis, share := range &rows[i] {
			middle += share * (b.low[axis] + b.high[axis]) / 2
			half += math.Abs(share) * (b.high[axis] - b.low[axis]) / 2
		}
		moved.low[i], moved.high[i] = middle-half, middle+half
	}
	return moved
}

func placed(pose scene.Pose) scene.Transform {
	return scene.Transform{Pose: pose, Scale: scene.Vec3{1, 1, 1}}
}
