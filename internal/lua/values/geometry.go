package values

import "math"

const degree = math.Pi / 180

var axes = [3]Vector{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

func (v Vector) each(w Vector, f func(a, b float64) float64) Vector {
	return Vector{f(v[0], w[0]), f(v[1], w[1]), f(v[2], w[2])}
}

func (v Vector) plus(w Vector) Vector   { return Vector{v[0] + w[0], v[1] + w[1], v[2] + w[2]} }
func (v Vector) minus(w Vector) Vector  { return v.plus(w.times(-1)) }
func (v Vector) scaled(w Vector) Vector { return Vector{v[0] * w[0], v[1] * w[1], v[2] * w[2]} }
func (v Vector) times(f float64) Vector { return v.scaled(Vector{f, f, f}) }
func (v Vector) dot(w Vector) float64   { return v[0]*w[0] + v[1]*w[1] + v[2]*w[2] }
func (v Vector) squared() float64       { return v.dot(v) }
func (v Vector) length() float64        { return math.Sqrt(v.squared()) }

func (v Vector) cross(w Vector) Vector {
	return Vector{v[1]*w[2] - v[2]*w[1], v[2]*w[0] - v[0]*w[2], v[0]*w[1] - v[1]*w[0]}
}

// unit leaves the zero vector as it is.
func (v Vector) unit() Vector {
	if v.squared() == 0 {
		return v
	}
	return v.times(1 / v.length())
}

func (v Vector) clamped(length float64) Vector {
	if v.length() <= length {
		return v
	}
	return v.unit().times(length)
}

// along is the projection on w.
func (v Vector) along(w Vector) Vector { return w.unit().times(v.dot(w.unit())) }

// angle is in degrees.
func (v Vector) angle(w Vector) float64 { return math.Atan2(v.cross(w).length(), v.dot(w)) / degree }

// askew is an axis that is far from parallel to v.
func (v Vector) askew() Vector {
	if math.Abs(v.unit()[0]) > math.Cos(10*degree) {
		return axes[2]
	}
	return axes[0]
}

// turned rotates about a unit axis, by Rodrigues' formula.
func (v Vector) turned(axis Vector, degrees float64) Vector {
	sin, cos := math.Sincos(degrees * degree)
	fixed := axis.times(axis.dot(v))
	return fixed.plus(v.minus(fixed).times(cos)).plus(axis.cross(v).times(sin))
}
