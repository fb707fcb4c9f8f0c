package lua

import (
	"math"
	"math/bits"
)

// MoonSharp differs from Lua in huge, which is finite, in fmod, which rounds the quotient to the
// nearest, and in modf, which rounds down.
var mathLibrary = standard(map[string]Func{
	"abs":   unary(math.Abs),
	"acos":  unary(math.Acos),
	"asin":  unary(math.Asin),
	"atan":  unary(math.Atan),
	"atan2": binary(math.Atan2),
	"ceil":  unary(math.Ceil),
	"cos":   unary(math.Cos),
	"cosh":  unary(math.Cosh),
	"deg":   unary(func(x float64) float64 { return x * 180 / math.Pi }),
	"exp":   unary(math.Exp),
	"floor": unary(math.Floor),
	"fmod": func(c *Call) []Value {
		// Taking out even multiples first changes nothing, and is charged for.
		x, y := c.Number(0), c.Number(1)
		return c.Return(number(math.Remainder(c.remainder(x, 2*y), y)))
	},
	"frexp": func(c *Call) []Value {
		fraction, exponent := math.Frexp(c.Number(0))
		return c.Return(fraction, integer(exponent))
	},
	"ldexp": binary(func(x, exponent float64) float64 { return math.Ldexp(x, truncate(exponent)) }),
	"log": func(c *Call) []Value {
		if c.Arg(1) == nil {
			return c.Return(math.Log(c.Number(0)))
		}
		return c.Return(logarithm(c.Number(0), c.Number(1)))
	},
	"log10": unary(func(x float64) float64 { return logarithm(x, 10) }),
	"max":   fold(math.Max),
	"min":   fold(math.Min),
	"modf": func(c *Call) []Value {
		x := c.Number(0)
		return c.Return(number(math.Floor(x)), number(x-math.Floor(x)))
	},
	"pow":    binary(math.Pow),
	"rad":    unary(func(x float64) float64 { return x * math.Pi / 180 }),
	"random": random,
	// Scripts seed with the time, which would let a player work out the deal.
	"randomseed": func(c *Call) []Value {
		c.Number(0)
		return nil
	},
	"sin":  unary(math.Sin),
	"sinh": unary(math.Sinh),
	"sqrt": unary(math.Sqrt),
	"tan":  unary(math.Tan),
	"tanh": unary(math.Tanh),
}, map[string]Value{"pi": math.Pi, "huge": math.MaxFloat64})

func unary(f func(float64) float64) Func {
	return func(c *Call) []Value { return c.Return(number(f(c.Number(0)))) }
}

func binary(f func(x, y float64) float64) Func {
	return func(c *Call) []Value { return c.Return(number(f(c.Number(0), c.Number(1)))) }
}

func fold(f func(x, y float64) float64) Func {
	return func(c *Call) []Value {
		result := c.Number(0)
		for i := 1; i < len(c.Args); i++ {
			result = f(result, c.Number(i))
		}
		return c.Return(number(result))
	}
}

// logarithm is exact for a power of the base, since scripts count digits with it.
func logarithm(x, base float64) float64 {
	result := math.Log(x) / math.Log(base)
	if whole := math.Round(result); math.Pow(base, whole) == x {
		return whole
	}
	return result
}

// random takes its bounds in either order, as MoonSharp does.
func random(c *Call) []Value {
	if c.Arg(0) == nil && c.Arg(1) == nil {
		return c.Return(c.random.Float64())
	}
	a, b := int64(c.Int(0)), int64(c.intOr(1, 1))
	return c.Return(number(float64(min(a, b) + c.random.Int64N(max(a, b)-min(a, b)+1))))
}

var bitLibrary = standard(map[string]Func{
	"arshift": shifting(func(x uint32, by int) uint32 {
		if by < 0 {
			return x << -by
		}
		return uint32(int32(x) >> by)
	}),
	"band":  func(c *Call) []Value { return c.word(conjunction(c)) },
	"bnot":  func(c *Call) []Value { return c.word(^c.bits(0)) },
	"bor":   func(c *Call) []Value { return c.word(foldBits(c, 0, func(x, y uint32) uint32 { return x | y })) },
	"btest": func(c *Call) []Value { return c.Return(conjunction(c) != 0) },
	"bxor":  func(c *Call) []Value { return c.word(foldBits(c, 0, func(x, y uint32) uint32 { return x ^ y })) },
	"extract": func(c *Call) []Value {
		at, mask := bitField(c, 1)
		return c.word(c.bits(0) >> at & mask)
	},
	"lrotate": shifting(bits.RotateLeft32),
	"lshift":  shifting(shiftLeft),
	"replace": func(c *Call) []Value {
		at, mask := bitField(c, 2)
		return c.word(c.bits(0)&^(mask<<at) | c.bits(1)&mask<<at)
	},
	"rrotate": shifting(func(x uint32, by int) uint32 { return bits.RotateLeft32(x, -by) }),
	"rshift":  shifting(func(x uint32, by int) uint32 { return shiftLeft(x, -by) }),
}, nil)

// bits reads an argument modulo 2³².
func (c *Call) bits(i int) uint32 {
	f := c.remainder(math.Floor(c.Number(i)), 1<<32)
	if math.IsNaN(f) {
		return 0
	}
	return uint32(int64(f))
}

func (c *Call) word(x uint32) []Value { return c.Return(number(float64(x))) }

func foldBits(c *Call, result uint32, f func(x, y uint32) uint32) uint32 {
	for i := range c.Args {
		result = f(result, c.bits(i))
	}
	return result
}

func conjunction(c *Call) uint32 {
	return foldBits(c, math.MaxUint32, func(x, y uint32) uint32 { return x & y })
}

func shifting(f func(x uint32, by int) uint32) Func {
	return func(c *Call) []Value { return c.word(f(c.bits(0), c.Int(1))) }
}

func shiftLeft(x uint32, by int) uint32 {
	if by < 0 {
		return x >> -by
	}
	return x << by
}

// bitField reads a position and an optional width.
func bitField(c *Call, i int) (at int, mask uint32) {
	at, width := c.Int(i), c.intOr(i+1, 1)
	if at < 0 || width < 1 || at > 32-width {
		c.ArgError(i, "trying to access non-existent bits")
	}
	return at, math.MaxUint32 >> (32 - width)
}
