package scene

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"
)

// Vec3 is a point or a direction: Y is up, and one unit is 63.5 mm.
type Vec3 [3]float64

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{v[0] + w[0], v[1] + w[1], v[2] + w[2]} }

// Sub returns v - w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{v[0] - w[0], v[1] - w[1], v[2] - w[2]} }

// Mul returns v times a number.
func (v Vec3) Mul(k float64) Vec3 { return Vec3{v[0] * k, v[1] * k, v[2] * k} }

// Times multiplies axis by axis.
func (v Vec3) Times(w Vec3) Vec3 { return Vec3{v[0] * w[0], v[1] * w[1], v[2] * w[2]} }

// Over divides axis by axis.
func (v Vec3) Over(w Vec3) Vec3 { return Vec3{v[0] / w[0], v[1] / w[1], v[2] / w[2]} }

// Dot returns the dot product.
func (v Vec3) Dot(w Vec3) float64 { return v[0]*w[0] + v[1]*w[1] + v[2]*w[2] }

// Cross returns the cross product.
func (v Vec3) Cross(w Vec3) Vec3 { return Vec3(mgl64.Vec3(v).Cross(mgl64.Vec3(w))) }

// Len returns the length.
func (v Vec3) Len() float64 { return math.Sqrt(v.Dot(v)) }

// UnmarshalJSON takes exactly three numbers; a plain array would pad or cut others in silence.
func (v *Vec3) UnmarshalJSON(data []byte) error { return unmarshalNumbers(data, v[:]) }

// Quat is a rotation as [x, y, z, w].
type Quat [4]float64

// Turn returns the rotation by an angle in radians about a unit axis.
func Turn(axis Vec3, angle float64) Quat { return quatOf(mgl64.QuatRotate(angle, mgl64.Vec3(axis))) }

// Between returns the shortest rotation that takes one direction to another.
func Between(from, to Vec3) Quat {
	return quatOf(mgl64.QuatBetweenVectors(mgl64.Vec3(from), mgl64.Vec3(to))).Normalize()
}

// Mul returns the rotation that applies r and then q.
func (q Quat) Mul(r Quat) Quat { return quatOf(q.mgl().Mul(r.mgl())) }

// Inverse returns the opposite of a unit rotation.
func (q Quat) Inverse() Quat { return Quat{-q[0], -q[1], -q[2], q[3]} }

// Rotate turns a vector.
func (q Quat) Rotate(v Vec3) Vec3 {
	// Spelt out, because a tick does this for every moving body and arrays do not stay in registers.
	x, y, z, w := q[0], q[1], q[2], q[3]
	cx, cy, cz := y*v[2]-z*v[1], z*v[0]-x*v[2], x*v[1]-y*v[0]
	return Vec3{v[0] + 2*w*cx + 2*(y*cz-z*cy), v[1] + 2*w*cy + 2*(z*cx-x*cz), v[2] + 2*w*cz + 2*(x*cy-y*cx)}
}

// Len returns the length, which is 1 for a rotation.
func (q Quat) Len() float64 { return math.Sqrt(q.mgl().Dot(q.mgl())) }

// Normalize returns q at unit length. It leaves alone a q that is there within rounding, so that
// saving and loading changes no digit.
func (q Quat) Normalize() Quat {
	n := q.Len()
	if math.Abs(n-1) < 1e-12 {
		return q
	}
	return Quat{q[0] / n, q[1] / n, q[2] / n, q[3] / n}
}

// Angle returns the angle in radians between two unit rotations.
func (q Quat) Angle(r Quat) float64 {
	d := q.Inverse().Mul(r)
	return 2 * math.Atan2(Vec3{d[0], d[1], d[2]}.Len(), math.Abs(d[3]))
}

// UnmarshalJSON takes exactly four numbers.
func (q *Quat) UnmarshalJSON(data []byte) error { return unmarshalNumbers(data, q[:]) }

func (q Quat) mgl() mgl64.Quat { return mgl64.Quat{W: q[3], V: mgl64.Vec3{q[0], q[1], q[2]}} }

func quatOf(q mgl64.Quat) Quat { return Quat{q.V[0], q.V[1], q.V[2], q.W} }

// unmarshalNumbers is given valid JSON, in which only a number reads as one. Poses are most of what is
// stored and sent, and package json would go over each twice more.
func unmarshalNumbers(data []byte, into []float64) error {
	if string(data) == "null" {
		return nil
	}
	rest, ok := bytes.CutPrefix(bytes.TrimSpace(data), []byte("["))
	for i := 0; ok && i < len(into); i++ {
		end := ","
		if i == len(into)-1 {
			end = "]"
		}
		var number []byte
		number, rest, ok = bytes.Cut(rest, []byte(end))
		x, err := strconv.ParseFloat(string(bytes.TrimSpace(number)), 64)
		into[i], ok = x, ok && err == nil
	}
	if !ok {
		return fmt.Errorf("%.40s is not a list of %d numbers", bytes.Join(bytes.Fields(data), []byte(" ")), len(into))
	}
	return nil
}
