package values

import (
	"math"

	"github.com/baize/baize/internal/lua"
)

// Vector is x, y and z.
type Vector [3]float64

// NewVector makes an instance of a script's Vector class. The environment may be nil.
func NewVector(s *lua.State, env *lua.Env, v Vector) *lua.Table {
	t := s.NewRecord("x", v[0], "y", v[1], "z", v[2])
	t.SetMetatable(vectors.table(s, env))
	return t
}

// ToVector reads {x=, y=, z=} or {1, 2, 3}, whose numbers may be in strings. A missing component
// is 0. The numbers are the script's own, so they may be huge or NaN.
func ToVector(value lua.Value) (v Vector, ok bool) {
	ok = vectors.read(value, v[:])
	return v, ok
}

func vectorArg(c *lua.Call, i int) Vector {
	v, ok := ToVector(c.Arg(i))
	if !ok {
		c.Expected(i, "vector")
	}
	return v
}

// factorArg reads a vector, or one number for all three components.
func factorArg(c *lua.Call, i int) Vector {
	if f, ok := toNumber(c.Arg(i)); ok {
		return Vector{f, f, f}
	}
	return vectorArg(c, i)
}

func axisArg(c *lua.Call, i int) int {
	for axis, letter := range vectors.keys {
		if c.Arg(i) == letter {
			return axis
		}
	}
	c.Expected(i, "'x', 'y' or 'z'")
	return 0
}

// A formula works out a vector from a method's receiver and its other arguments.
type formula func(c *lua.Call, v Vector) Vector

func with(f func(v, w Vector) Vector) formula {
	return func(c *lua.Call, v Vector) Vector { return f(v, vectorArg(c, 1)) }
}

func alone(f func(v Vector) Vector) formula {
	return func(_ *lua.Call, v Vector) Vector { return f(v) }
}

func changing(f formula) lua.Func {
	return func(c *lua.Call) []lua.Value {
		v := f(c, vectorArg(c, 0))
		return vectors.update(c, v[:])
	}
}

func making(f formula) lua.Func {
	return func(c *lua.Call) []lua.Value { return returnVector(c, f(c, vectorArg(c, 0))) }
}

func measuring(f func(v, w Vector) float64) lua.Func {
	return func(c *lua.Call) []lua.Value { return c.Return(f(vectorArg(c, 0), vectorArg(c, 1))) }
}

func returnVector(c *lua.Call, v Vector) []lua.Value {
	return c.Return(NewVector(c.State, c.Caller().Env, v))
}

func vectorMethods() map[string]lua.Func {
	return map[string]lua.Func{
		"new":      newVector,
		"isVector": func(c *lua.Call) []lua.Value { return c.Return(isVector(c.Arg(0))) },
		"between":  making(with(func(v, w Vector) Vector { return w.minus(v) })),
		"max":      making(with(func(v, w Vector) Vector { return v.each(w, math.Max) })),
		"min":      making(with(func(v, w Vector) Vector { return v.each(w, math.Min) })),

		"__add":      making(with(Vector.plus)),
		"__sub":      making(with(Vector.minus)),
		"__mul":      func(c *lua.Call) []lua.Value { return returnVector(c, factorArg(c, 0).scaled(factorArg(c, 1))) },
		"__eq":       vectorsEqual,
		"__tostring": func(c *lua.Call) []lua.Value { return describeVector(c, "Vector") },

		"add":               changing(with(Vector.plus)),
		"clamp":             changing(func(c *lua.Call, v Vector) Vector { return v.clamped(c.Number(1)) }),
		"inverse":           changing(alone(func(v Vector) Vector { return v.times(-1) })),
		"moveTowards":       changing(moveTowards),
		"normalize":         changing(alone(Vector.unit)),
		"project":           changing(with(Vector.along)),
		"projectOnPlane":    changing(with(func(v, normal Vector) Vector { return v.minus(v.along(normal)) })),
		"reciprocal":        changing(alone(func(v Vector) Vector { return Vector{1 / v[0], 1 / v[1], 1 / v[2]} })),
		"reflect":           changing(with(func(v, normal Vector) Vector { return v.minus(v.along(normal).times(2)) })),
		"rotateOver":        changing(rotateOver),
		"rotateOverAxis":    changing(rotateOver),
		"rotateOverVector":  changing(rotateOver),
		"rotateTowards":     changing(rotateTowards),
		"rotateTowardsUnit": changing(rotateTowards),
		"scale":             changing(scale),
		"set":               changing(setVector),
		"setAt":             setVectorAt,
		"sub":               changing(with(Vector.minus)),

		"angle":          measuring(Vector.angle),
		"copy":           making(alone(func(v Vector) Vector { return v })),
		"cross":          making(with(Vector.cross)),
		"distance":       measuring(func(v, w Vector) float64 { return v.minus(w).length() }),
		"dot":            measuring(Vector.dot),
		"equals":         vectorsEqual,
		"heading":        heading,
		"lerp":           making(lerp),
		"magnitude":      func(c *lua.Call) []lua.Value { return c.Return(vectorArg(c, 0).length()) },
		"normalized":     making(alone(Vector.unit)),
		"orthoNormalize": orthoNormalize,
		"sqrDistance":    measuring(func(v, w Vector) float64 { return v.minus(w).squared() }),
		"sqrMagnitude":   func(c *lua.Call) []lua.Value { return c.Return(vectorArg(c, 0).squared()) },
		"string":         func(c *lua.Call) []lua.Value { return describeVector(c, c.Arg(1)) },
	}
}

func newVector(c *lua.Call) []lua.Value {
	var v Vector
	if _, ok := c.Arg(0).(*lua.Table); ok {
		v = vectorArg(c, 0)
	} else {
		readArgs(c, 0, v[:])
	}
	return returnVector(c, v)
}

func isVector(v lua.Value) bool {
	t, ok := v.(*lua.Table)
	return ok && t.Metatable() != nil && lua.Truthy(t.Metatable().Field("__isVector"))
}

// The margin is of the squared distance.
func vectorsEqual(c *lua.Call) []lua.Value {
	return c.Return(vectorArg(c, 0).minus(vectorArg(c, 1)).squared() <= numberOr(c, 2, 0.001))
}

func describeVector(c *lua.Call, prefix lua.Value) []lua.Value {
	v := vectorArg(c, 0)
	return describe(c, prefix, "", []string{"{ ", ", ", ", "}, v[:])
}

func setVector(c *lua.Call, v Vector) Vector {
	readArgs(c, 1, v[:])
	return v
}

func setVectorAt(c *lua.Call) []lua.Value {
	c.Table(0).Set(vectors.letter(c.Arg(1)), c.Arg(2))
	return c.Args[:1]
}

func scale(c *lua.Call, v Vector) Vector {
	if len(c.Args) > 3 {
		return v.scaled(setVector(c, Vector{1, 1, 1}))
	}
	return v.scaled(factorArg(c, 1))
}

func lerp(c *lua.Call, v Vector) Vector { return v.plus(vectorArg(c, 1).minus(v).times(c.Number(2))) }

func moveTowards(c *lua.Call, v Vector) Vector {
	return v.plus(vectorArg(c, 1).minus(v).clamped(c.Number(2)))
}

// rotateOver takes an axis and an angle, or Euler angles, which turn about z, x and then y.
func rotateOver(c *lua.Call, v Vector) Vector {
	if angles, ok := ToVector(c.Arg(1)); ok {
		return v.turned(axes[2], angles[2]).turned(axes[0], angles[0]).turned(axes[1], angles[1])
	}
	return v.turned(axes[axisArg(c, 1)], c.Number(2))
}

func rotateTowards(c *lua.Call, v Vector) Vector {
	target := vectorArg(c, 1)
	if v.squared() == 0 || target.squared() == 0 {
		return v
	}
	axis, angle := v.cross(target), v.angle(target)
	if axis.squared() == 0 {
		axis = v.cross(v.askew())
	}
	return v.turned(axis.unit(), max(min(angle, numberOr(c, 2, angle)), angle-180))
}

func orthoNormalize(c *lua.Call) []lua.Value {
	base, env := vectorArg(c, 0).unit(), c.Caller().Env
	planar := base.askew()
	if c.Arg(1) != nil {
		planar = vectorArg(c, 1)
	}
	normal := base.cross(planar).unit()
	return c.Return(NewVector(c.State, env, base), NewVector(c.State, env, normal), NewVector(c.State, env, base.cross(normal)))
}

func heading(c *lua.Call) []lua.Value {
	v := vectorArg(c, 0)
	all := c.Return(math.Atan2(v[1], v[2])/degree, math.Atan2(v[0], v[2])/degree, math.Atan2(v[0], v[1])/degree)
	if c.Arg(1) == nil {
		return all
	}
	return all[axisArg(c, 1):][:1]
}
