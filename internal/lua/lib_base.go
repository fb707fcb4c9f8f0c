package lua

import (
	"slices"
	"strings"
)

var baseLibrary = standard(map[string]Func{
	"assert": func(c *Call) []Value {
		if !Truthy(c.Arg(0)) {
			if c.Arg(1) == nil {
				c.Errorf("assertion failed!")
			}
			c.raiseValue(c.Arg(1))
		}
		return c.Args
	},
	// Memory is measured when it runs short, so a script has nothing to ask for.
	"collectgarbage": func(*Call) []Value { return nil },
	"error": func(c *Call) []Value {
		if message, ok := c.Arg(0).(string); ok && c.intOr(1, 1) > 0 {
			level := c.intOr(1, 1)
			c.Charge(min(level, maxFrames*maxDepth) / 4)
			if at := c.position(level); at.Line > 0 {
				c.raiseAt(at, message)
			}
		}
		c.raiseValue(c.Arg(0))
		return nil
	},
	"getmetatable": getMetatable,
	"ipairs":       iteration("__ipairs", nextItemFunction, 0.0),
	"pack":         pack,
	"pairs":        iteration("__pairs", nextFunction, nil),
	"print":        printLine,
	"rawequal":     func(c *Call) []Value { return c.Return(c.rawEqual(c.Arg(0), c.Arg(1))) },
	"rawget":       func(c *Call) []Value { return c.Return(c.Table(0).Get(c.Arg(1))) },
	"rawlen": func(c *Call) []Value {
		if _, ok := c.Arg(0).(string); ok {
			return stringLen(c)
		}
		return c.Return(integer(c.Table(0).Len()))
	},
	"rawset": func(c *Call) []Value {
		c.Table(0).set(c.Arg(1), c.Arg(2))
		return c.Args[:1]
	},
	"select":       selectArgs,
	"setmetatable": setMetatable,
	"tonumber":     toNumber,
	"tostring": func(c *Call) []Value {
		described := c.Describe(c.Arg(0))
		c.count(stringBytes + min(len(described), sharedString))
		return c.Return(described)
	},
	"type":   func(c *Call) []Value { return c.Return(TypeName(c.Arg(0))) },
	"unpack": unpack,
}, map[string]Value{"next": nextFunction, "pcall": pcallFunction, "xpcall": xpcallFunction})

func iteration(event string, iterator *Function, start Value) Func {
	return func(c *Call) []Value {
		handler := metamethod(c.Arg(0), event)
		if handler == nil {
			return c.Return(iterator, c.Table(0), start)
		}
		results, err := c.invoke(handler, c.Args[:1])
		if err != nil {
			c.Raise(err)
		}
		return slices.Clone(results)
	}
}

func getMetatable(c *Call) []Value {
	var meta *Table
	switch v := c.Arg(0).(type) {
	case *Table:
		meta = v.meta
	case string:
		if env := c.Caller().Env; env != nil {
			meta = env.stringMeta
		}
	}
	if meta == nil {
		return c.Return(nil)
	}
	if mask := meta.Field("__metatable"); mask != nil {
		return c.Return(mask)
	}
	return c.Return(meta)
}

func setMetatable(c *Call) []Value {
	t := c.Table(0)
	switch {
	case metamethod(t, "__metatable") != nil:
		c.Errorf("cannot change a protected metatable")
	case c.Arg(1) == nil:
		t.meta = nil
	default:
		t.meta = c.Table(1)
	}
	return c.Args[:1]
}

func printLine(c *Call) []Value {
	b := Builder{State: c.State}
	for i, arg := range c.Args {
		if i > 0 {
			b.Add("\t")
		}
		b.Add(c.Describe(arg))
	}
	if c.options.Print != nil {
		c.options.Print(c.Caller().Env, b.String())
	}
	return nil
}

func selectArgs(c *Call) []Value {
	if c.Arg(0) == "#" {
		return c.Return(integer(len(c.Args) - 1))
	}
	n := c.Int(0)
	if n < 0 {
		n += len(c.Args)
	}
	if n < 1 {
		c.ArgError(0, "index out of range")
	}
	return c.Args[min(n, len(c.Args)):]
}

func toNumber(c *Call) []Value {
	if c.Arg(1) == nil {
		if f, ok := c.toNumber(c.Arg(0)); ok {
			return c.Return(number(f))
		}
		return c.Return(nil)
	}
	base := c.Int(1)
	if base < 2 || base > 36 {
		c.ArgError(1, "base out of range")
	}
	c.Charge(len(c.Text(0)) / 4)
	digits, negative := strings.CutPrefix(strings.TrimSpace(c.Text(0)), "-")
	if base == 16 && isHexPrefix(digits) {
		digits = digits[2:]
	}
	if digits == "" {
		return c.Return(nil)
	}
	f := 0.0
	for i := range len(digits) {
		if digitValue(digits[i]) >= base {
			return c.Return(nil)
		}
		f = float64(f*float64(base)) + float64(digitValue(digits[i]))
	}
	if negative {
		f = -f
	}
	return c.Return(number(f))
}

const tracebackLines = 20

var debugLibrary = standard(map[string]Func{
	"traceback": func(c *Call) []Value {
		message, ok := ToString(c.Arg(0))
		if !ok && c.Arg(0) != nil {
			return c.Args[:1]
		}
		b := Builder{State: c.State}
		if ok {
			b.Add(message)
			b.Add("\n")
		}
		b.Add("stack traceback:")
		for level := 1; level <= tracebackLines; level++ {
			c.Charge(20)
			if at := c.position(level); at.Line > 0 {
				b.Add("\n\t" + strings.TrimSuffix(at.prefix(), ": "))
			}
		}
		return c.Return(b.String())
	},
}, nil)

// What the compiler may need for each byte of source.
const (
	compileSteps = 16
	compileBytes = 200
)

// MoonSharp's dynamic.eval takes an expression, which sees the caller's globals.
var dynamicLibrary = standard(map[string]Func{
	"prepare": func(c *Call) []Value { return c.Return(prepare(c)) },
	"eval": func(c *Call) []Value {
		if prepared, ok := c.Arg(0).(*Function); ok {
			return c.Return(c.callOne(prepared))
		}
		return c.Return(c.callOne(prepare(c)))
	},
}, nil)

func prepare(c *Call) *Function {
	source, env := c.Text(0), c.Caller().Env
	if env == nil {
		c.Errorf("only a script can evaluate an expression")
	}
	c.Charge((len(source) + 20) * compileSteps)
	c.Alloc(len(source) * compileBytes)
	chunk, err := Compile("expression", "return "+source)
	if err != nil {
		c.Raise(err)
	}
	return env.Load(chunk)
}
