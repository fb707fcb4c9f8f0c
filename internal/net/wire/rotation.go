package wire

import (
	"math"

	"github.com/baize/baize/room/scene"
)

// Host and client must compute the same bits, since each pose is built on earlier ones. So this
// file and predict.go use only operations that IEEE 754 rounds one way, and none of scene's.

// vec and quat are structs because those stay in registers, and scene's arrays do not.
type (
	vec  struct{ x, y, z float64 }
	quat struct{ x, y, z, w float64 }
)

func quatOf(q scene.Quat) quat { return quat{q[0], q[1], q[2], q[3]} }

func (q quat) array() scene.Quat { return scene.Quat{q.x, q.y, q.z, q.w} }

func (v vec) array() scene.Vec3 { return scene.Vec3{v.x, v.y, v.z} }

// mul rounds a product, which keeps the compiler from fusing it with a sum as it would on arm64.
func mul(a, b float64) float64 { return float64(a * b) }

func round(x float64) int64 { return int64(math.Floor(x + 0.5)) }

func (v vec) square() float64 { return mul(v.x, v.x) + mul(v.y, v.y) + mul(v.z, v.z) }

func (v vec) times(k float64) vec { return vec{mul(v.x, k), mul(v.y, k), mul(v.z, k)} }

func fromSteps(steps [3]int64, scale float64) vec {
	return vec{float64(steps[0]) / scale, float64(steps[1]) / scale, float64(steps[2]) / scale}
}

// unit returns q at unit length, or the identity and false if q has no direction.
func (q quat) unit() (quat, bool) {
	n := math.Sqrt(vec{q.x, q.y, q.z}.square() + mul(q.w, q.w))
	if n > 1e-100 && n < 1e100 {
		return quat{q.x / n, q.y / n, q.z / n, q.w / n}, true
	}
	return quat{w: 1}, false
}

// product returns the rotation that applies r and then q.
func product(q, r quat) quat {
	return quat{
		mul(q.w, r.x) + mul(q.x, r.w) + mul(q.y, r.z) - mul(q.z, r.y),
		mul(q.w, r.y) + mul(q.y, r.w) + mul(q.z, r.x) - mul(q.x, r.z),
		mul(q.w, r.z) + mul(q.z, r.w) + mul(q.x, r.y) - mul(q.y, r.x),
		mul(q.w, r.w) - mul(q.x, r.x) - mul(q.y, r.y) - mul(q.z, r.z),
	}
}

// turnBetween returns the shorter turn from one rotation to another as modified Rodrigues
// parameters: the world axis times the tangent of a quarter of the angle. An error e in them is
// never more than an angle of 4e.
func turnBetween(from, to quat) vec {
	d := product(to, quat{-from.x, -from.y, -from.z, from.w})
	if d.w < 0 {
		return vec{d.x, d.y, d.z}.times(1 / (d.w - 1))
	}
	return vec{d.x, d.y, d.z}.times(1 / (d.w + 1))
}

// turned is the inverse of turnBetween.
func (q quat) turned(turn vec) quat {
	v := turn.times(2)
	q, _ = product(quat{v.x, v.y, v.z, 1 - turn.square()}, q).unit()
	return q
}

// stretched multiplies a turn's angle, up to one revolution, with Padé approximants in place of the
// arctangent and the tangent.
func stretched(turn vec, factor float64) vec {
	s := turn.square()
	k := mul(factor, (15+mul(4, s))/(15+mul(9, s)))
	a := min(mul(s, mul(k, k)), 2.4)
	return turn.times(mul(k, (15-a)/(15-mul(6, a))))
}

// axes returns where a rotation takes x, y and z.
func (q quat) axes() (a, b, c vec) {
	x, y, z, w := q.x, q.y, q.z, q.w
	return vec{1 - mul(2, mul(y, y)+mul(z, z)), mul(2, mul(x, y)+mul(w, z)), mul(2, mul(x, z)-mul(w, y))},
		vec{mul(2, mul(x, y)-mul(w, z)), 1 - mul(2, mul(x, x)+mul(z, z)), mul(2, mul(y, z)+mul(w, x))},
		vec{mul(2, mul(x, z)+mul(w, y)), mul(2, mul(y, z)-mul(w, x)), 1 - mul(2, mul(x, x)+mul(y, y))}
}

// cubeReach returns how far a rotated cube reaches below its centre, in half edges.
func (q quat) cubeReach() float64 {
	a, b, c := q.axes()
	return math.Abs(a.y) + math.Abs(b.y) + math.Abs(c.y)
}

// flattened tips a rotation the shortest way until its steepest axis is vertical.
func (q quat) flattened() quat {
	steepest, b, c := q.axes()
	if math.Abs(b.y) > math.Abs(steepest.y) {
		steepest = b
	}
	if math.Abs(c.y) > math.Abs(steepest.y) {
		steepest = c
	}
	if steepest.y < 0 {
		steepest = steepest.times(-1)
	}
	q, _ = product(quat{-steepest.z, 0, steepest.x, 1 + steepest.y}, q).unit()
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

func fromSmallestThree(largest uint64, parts [3]int64, scale float64) quat {
	var q scene.Quat
	v := fromSteps(parts, scale)
	q[(largest+1)%4], q[(largest+2)%4], q[(largest+3)%4] = v.x, v.y, v.z
	q[largest] = math.Sqrt(max(0, 1-v.square()))
	whole, _ := quatOf(q).unit()
	return whole
}
