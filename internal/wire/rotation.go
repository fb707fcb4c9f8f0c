package wire

import (
	"math"

	"github.com/baize/baize/room/scene"
)

// Host and client must compute the same bits, since each pose is built on earlier ones. So this
// file and predict.go use only operations that IEEE 754 rounds one way, and none of scene's.

// mul rounds a product, which keeps the compiler from fusing it with a sum as it would on arm64.
func mul(a, b float64) float64 { return float64(a * b) }

func round(x float64) int64 { return int64(math.Floor(x + 0.5)) }

func square(v scene.Vec3) float64 { return mul(v[0], v[0]) + mul(v[1], v[1]) + mul(v[2], v[2]) }

func scaled(v scene.Vec3, k float64) scene.Vec3 {
	return scene.Vec3{mul(v[0], k), mul(v[1], k), mul(v[2], k)}
}

// unit returns q at unit length, or the identity and false if q has no direction.
func unit(q scene.Quat) (scene.Quat, bool) {
	n := math.Sqrt(square(scene.Vec3(q[:3])) + mul(q[3], q[3]))
	if !(n > 1e-100 && n < 1e100) {
		return scene.Quat{0, 0, 0, 1}, false
	}
	return scene.Quat{q[0] / n, q[1] / n, q[2] / n, q[3] / n}, true
}

// product returns the rotation that applies r and then q.
func product(q, r scene.Quat) scene.Quat {
	return scene.Quat{
		mul(q[3], r[0]) + mul(q[0], r[3]) + mul(q[1], r[2]) - mul(q[2], r[1]),
		mul(q[3], r[1]) + mul(q[1], r[3]) + mul(q[2], r[0]) - mul(q[0], r[2]),
		mul(q[3], r[2]) + mul(q[2], r[3]) + mul(q[0], r[1]) - mul(q[1], r[0]),
		mul(q[3], r[3]) - mul(q[0], r[0]) - mul(q[1], r[1]) - mul(q[2], r[2]),
	}
}

// turnBetween returns the shorter turn from one rotation to another as modified Rodrigues
// parameters: the world axis times the tangent of a quarter of the angle. An error e in them is
// never more than an angle of 4e.
func turnBetween(from, to scene.Quat) scene.Vec3 {
	d := product(to, from.Inverse())
	if d[3] < 0 {
		return scaled(scene.Vec3(d[:3]), 1/(d[3]-1))
	}
	return scaled(scene.Vec3(d[:3]), 1/(d[3]+1))
}

// turned is the inverse of turnBetween.
func turned(from scene.Quat, turn scene.Vec3) scene.Quat {
	v := scaled(turn, 2)
	q, _ := unit(product(scene.Quat{v[0], v[1], v[2], 1 - square(turn)}, from))
	return q
}

// stretched multiplies a turn's angle, up to one revolution, with Padé approximants in place of the
// arctangent and the tangent.
func stretched(turn scene.Vec3, factor float64) scene.Vec3 {
	s := square(turn)
	k := mul(factor, (15+mul(4, s))/(15+mul(9, s)))
	a := min(mul(s, mul(k, k)), 2.4)
	return scaled(turn, mul(k, (15-a)/(15-mul(6, a))))
}

// axes returns where a rotation takes x, y and z.
func axes(q scene.Quat) [3]scene.Vec3 {
	x, y, z, w := q[0], q[1], q[2], q[3]
	return [3]scene.Vec3{
		{1 - mul(2, mul(y, y)+mul(z, z)), mul(2, mul(x, y)+mul(w, z)), mul(2, mul(x, z)-mul(w, y))},
		{mul(2, mul(x, y)-mul(w, z)), 1 - mul(2, mul(x, x)+mul(z, z)), mul(2, mul(y, z)+mul(w, x))},
		{mul(2, mul(x, z)+mul(w, y)), mul(2, mul(y, z)-mul(w, x)), 1 - mul(2, mul(x, x)+mul(y, y))},
	}
}

// cubeReach returns how far a rotated cube reaches below its centre, in half edges.
func cubeReach(q scene.Quat) float64 {
	a := axes(q)
	return math.Abs(a[0][1]) + math.Abs(a[1][1]) + math.Abs(a[2][1])
}

// flattened tips a rotation the shortest way until its steepest axis is vertical.
func flattened(q scene.Quat) scene.Quat {
	var steepest scene.Vec3
	for _, axis := range axes(q) {
		if math.Abs(axis[1]) > math.Abs(steepest[1]) {
			steepest = axis
		}
	}
	if steepest[1] < 0 {
		steepest = scaled(steepest, -1)
	}
	q, _ = unit(product(scene.Quat{-steepest[2], 0, steepest[0], 1 + steepest[1]}, q))
	return q
}

// smallestThree returns the index of a unit rotation's largest part, and the other three in steps
// of 1/scale, with the signs that make the largest positive.
func smallestThree(q scene.Quat, scale float64) (largest uint64, parts [3]int64) {
	for i := range uint64(4) {
		if math.Abs(q[i]) > math.Abs(q[largest]) {
			largest = i
		}
	}
	scale = math.Copysign(scale, q[largest])
	for i := range uint64(3) {
		parts[i] = round(mul(q[(largest+1+i)%4], scale))
	}
	return largest, parts
}

func fromSmallestThree(largest uint64, parts [3]int64, scale float64) scene.Quat {
	var q scene.Quat
	v := fromSteps(parts, scale)
	for i := range uint64(3) {
		q[(largest+1+i)%4] = v[i]
	}
	q[largest] = math.Sqrt(max(0, 1-square(v)))
	q, _ = unit(q)
	return q
}

func fromSteps(steps [3]int64, scale float64) scene.Vec3 {
	return scene.Vec3{float64(steps[0]) / scale, float64(steps[1]) / scale, float64(steps[2]) / scale}
}
