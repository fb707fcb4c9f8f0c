// Package values gives scripts Tabletop Simulator's Vector, Color and JSON, and lets Go make and
// read those values.
package values

import (
	"strconv"
	"strings"

	"github.com/baize/baize/internal/lua"
)

// Install adds Vector, Color, JSON and MoonSharp's json to a script's globals.
func Install(s *lua.State, env *lua.Env) {
	env.Globals.Set("Vector", vectors.table(s, env))
	env.Globals.Set("Color", colors.table(s, env))
	env.Globals.Set("JSON", s.Open(jsonLibrary))
	env.Globals.Set("json", s.Open(nativeJSONLibrary))
}

// A class is Vector or Color. Each script has its own table of it, which holds the methods and is
// the metatable of its instances.
type class struct {
	name          string
	keys          []lua.Value // The components' letters.
	members, meta *lua.Library
}

var (
	vectors = &class{name: "Vector", keys: []lua.Value{"x", "y", "z"}}
	colors  = &class{name: "Color", keys: []lua.Value{"r", "g", "b", "a"}}
)

// The methods refer to their classes, so they cannot be in the classes' initialisers.
func init() {
	vectors.define(vectorMethods(), map[string]lua.Func{})
	colors.define(colorMethods(), map[string]lua.Func{"__index": colorByKey})
}

func (k *class) define(methods, meta map[string]lua.Func) {
	methods["__index"] = k.index
	methods["__newindex"] = func(c *lua.Call) []lua.Value {
		c.Table(0).Set(k.letter(c.Arg(1)), c.Arg(2))
		return nil
	}
	methods["get"] = func(c *lua.Call) []lua.Value {
		results := c.Return()
		for i := range k.keys {
			results = append(results, k.component(c.Table(0), i))
		}
		return results
	}
	construct := methods["new"]
	meta["__call"] = func(c *lua.Call) []lua.Value {
		c.Args = c.Args[min(1, len(c.Args)):]
		return construct(c)
	}
	k.members = lua.NewLibrary(methods, map[string]lua.Value{"__is" + k.name: true})
	k.meta = lua.NewLibrary(meta, nil)
}

// table is a script's copy of the class, or a new copy if there is no script.
func (k *class) table(s *lua.State, env *lua.Env) *lua.Table {
	if env != nil {
		if t, ok := env.Registry.Field(k.name).(*lua.Table); ok {
			return t
		}
	}
	t := s.Open(k.members)
	t.SetMetatable(s.Open(k.meta))
	if env != nil {
		env.Registry.Set(k.name, t)
	}
	return t
}

// letter turns a component's number into its letter, and leaves any other key alone.
func (k *class) letter(key lua.Value) lua.Value {
	if f, ok := key.(float64); ok {
		for i, letter := range k.keys {
			if f == float64(i+1) {
				return letter
			}
		}
	}
	return key
}

func (k *class) index(c *lua.Call) []lua.Value {
	t, key := c.Table(0), k.letter(c.Arg(1))
	v := t.Get(key)
	if v == nil && t.Metatable() != nil {
		v = t.Metatable().Get(key)
	}
	if v == nil {
		v = k.table(c.State, c.Caller().Env).Get(key)
	}
	return c.Return(v)
}

// component prefers the letter to the number.
func (k *class) component(t *lua.Table, i int) lua.Value {
	if v := t.Get(k.keys[i]); v != nil {
		return v
	}
	return t.At(i + 1)
}

// maxSpelling is the longest string that is read as a number or a colour. Reading is not charged for.
const maxSpelling = 100

func toNumber(v lua.Value) (float64, bool) {
	if text, ok := v.(string); ok && len(text) > maxSpelling {
		return 0, false
	}
	return lua.ToNumber(v)
}

// read overwrites the components that a table has.
func (k *class) read(v lua.Value, into []float64) bool {
	t, ok := v.(*lua.Table)
	for i := 0; ok && i < len(into); i++ {
		if component := k.component(t, i); component != nil {
			into[i], ok = toNumber(component)
		}
	}
	return ok
}

// readArgs overwrites the components for which there is an argument, from the given one on.
func readArgs(c *lua.Call, first int, into []float64) {
	for i := range into {
		into[i] = numberOr(c, first+i, into[i])
	}
}

func numberOr(c *lua.Call, i int, otherwise float64) float64 {
	if c.Arg(i) == nil {
		return otherwise
	}
	return c.Number(i)
}

// update writes the components to a method's receiver, and returns it.
func (k *class) update(c *lua.Call, components []float64) []lua.Value {
	for i, f := range components {
		c.Table(0).Set(k.keys[i], f)
	}
	return c.Args[:1]
}

// describe is like "prefix: name { x, y }", with at most six decimals. Each number follows its label.
func describe(c *lua.Call, prefix lua.Value, name string, labels []string, components []float64) []lua.Value {
	b := lua.Builder{State: c.State}
	if text, ok := lua.ToString(prefix); ok {
		b.Add(text)
		b.Add(": ")
	}
	if name != "" {
		b.Add(name + " ")
	}
	for i, f := range components {
		digits := strconv.FormatFloat(f, 'f', 6, 64)
		c.Charge(4 * len(digits))
		if digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), "."); digits == "-0" {
			digits = "0"
		}
		b.Add(labels[i] + digits)
	}
	b.Add(" }")
	return c.Return(b.String())
}
