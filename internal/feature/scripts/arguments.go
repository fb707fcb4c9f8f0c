package scripts

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/internal/lua"
	"github.com/baize/baize/internal/lua/values"
	"github.com/baize/baize/room/scene"
)

// largestNumber bounds what a script gives, so that no sum or product of such numbers overflows.
const largestNumber = 1e15

var ones = scene.Vec3{1, 1, 1}

// call is one use of a member of the API.
type call struct {
	*runtime
	name string
	args []lua.Value
}

func (c *call) arg(i int) arg {
	if i < len(c.args) {
		return arg{call: c, value: c.args[i], index: i}
	}
	return arg{call: c, index: i}
}

// errorf fails the call. It does not return.
func (c *call) errorf(format string, values ...any) {
	c.lua.Errorf("%s: %s", c.name, fmt.Sprintf(format, values...))
}

func (c *call) must(err error) {
	if err != nil {
		c.errorf("%v", err)
	}
}

// change makes a change to the room, or fails the call and makes none of it. It must run no Lua.
func (c *call) change(change func() *intents.Refusal) {
	if c.onlyReading {
		c.errorf("a handler that is asked whether to allow something may only read")
	}
	c.lua.Charge(changeSteps)
	before, _ := c.room.Uncommitted()
	if no := c.try(change); no != nil {
		c.errorf("%s", no.Message)
	}
	after, _ := c.room.Uncommitted()
	c.lua.Charge((len(after) - len(before)) * changeSteps / 2)
}

// caller returns the script whose code has called the API.
func (rt *runtime) caller() *script {
	if env := rt.lua.Caller().Env; env != nil {
		return env.Host.(*script)
	}
	return rt.current
}

// arg is an argument, or a field of one. Its methods fail the call if it has the wrong type, and those
// that take a default return that for nil.
type arg struct {
	*call
	value lua.Value
	index int
	key   string
}

func (a arg) given() bool { return a.value != nil }

func (a arg) expected(what string) {
	place := "the value"
	if a.key != "" {
		place = "'" + a.key + "'"
	} else if a.index >= 0 {
		place = fmt.Sprint("argument #", a.index+1)
	}
	a.errorf("%s must be %s, and is %s", place, what, lua.TypeName(a.value))
}

func (a arg) table() *lua.Table {
	t, ok := a.value.(*lua.Table)
	if !ok {
		a.expected("a table")
	}
	return t
}

// field reads a table of parameters, which may be left out as a whole.
func (a arg) field(key string) arg {
	if a.given() {
		a.value = a.table().Field(key)
	}
	a.key = key
	return a
}

// items yields the values of a table, whatever their keys.
func (a arg) items() iter.Seq[arg] {
	return func(yield func(arg) bool) {
		if !a.given() {
			return
		}
		for _, v := range a.table().All() {
			a.lua.Charge(callSteps)
			if !yield(arg{a.call, v, a.index, "an item"}) {
				return
			}
		}
	}
}

func (a arg) text() string {
	if truth, ok := a.value.(bool); ok {
		return strconv.FormatBool(truth)
	}
	text, ok := lua.ToString(a.value)
	if !ok {
		a.expected("a string")
	}
	a.lua.Charge(len(text) / 8)
	return clean(text)
}

func (a arg) textOr(otherwise string) string { return or(a, arg.text, otherwise) }

func (a arg) texts() (list []string) {
	for item := range a.items() {
		list = append(list, item.text())
	}
	return list
}

// shown is text for a player to read, which any value can be.
func (a arg) shown(otherwise string) string {
	return or(a, func(a arg) string {
		a.value = a.lua.Describe(a.value)
		return a.text()
	}, otherwise)
}

func tame(n float64) float64 {
	if math.IsNaN(n) {
		return 0
	}
	return min(max(n, -largestNumber), largestNumber)
}

func (a arg) number() float64 {
	n, ok := lua.ToNumber(a.value)
	if !ok {
		a.expected("a number")
	}
	return tame(n)
}

func (a arg) numberOr(otherwise float64) float64 { return or(a, arg.number, otherwise) }

func (a arg) whole() int { return int(min(max(a.number(), math.MinInt32), math.MaxInt32)) }

func (a arg) wholeOr(otherwise int) int { return or(a, arg.whole, otherwise) }

func (a arg) truthOr(otherwise bool) bool {
	if text, ok := a.value.(string); ok {
		return !strings.EqualFold(text, "false")
	}
	return or(a, func(a arg) bool { return lua.Truthy(a.value) }, otherwise)
}

func (a arg) vector() scene.Vec3 {
	v, ok := values.ToVector(a.value)
	if !ok {
		a.expected("a vector")
	}
	return scene.Vec3{tame(v[0]), tame(v[1]), tame(v[2])}
}

func (a arg) vectorOr(otherwise scene.Vec3) scene.Vec3 { return or(a, arg.vector, otherwise) }

func (a arg) color() controls.Color {
	color := a.fontColor()
	color[3] = min(color[3], 1)
	return color
}

// fontColor keeps an alpha above 1, with which a label shows on a clear button.
func (a arg) fontColor() (color controls.Color) {
	given, ok := values.ToColor(a.value)
	if !ok {
		a.expected("a colour")
	}
	for i, part := range given {
		color[i] = min(max(tame(part), 0), 1)
	}
	color[3] = max(tame(given[3]), 0)
	return color
}

func (a arg) colorOr(otherwise controls.Color) controls.Color { return or(a, arg.color, otherwise) }

func (a arg) colorOrNil(otherwise *controls.Color) *controls.Color {
	return or(a, func(a arg) *controls.Color { return new(a.color()) }, otherwise)
}

func (a arg) function() lua.Value {
	if _, ok := a.value.(*lua.Function); !ok {
		a.expected("a function")
	}
	return a.value
}

func (a arg) functionOrNil() lua.Value { return or(a, arg.function, nil) }

func (a arg) object() *object {
	o, ok := a.value.(*object)
	if !ok {
		a.expected("an object")
	}
	return o
}

// owner is the object whose script has a function. Old scripts name the table's with a string.
func (a arg) owner(otherwise *object) *object {
	if a.value == "Global" {
		return a.global
	}
	return or(a, arg.object, otherwise)
}

func or[T any](a arg, read func(arg) T, otherwise T) T {
	if !a.given() {
		return otherwise
	}
	return read(a)
}

// record is a table's keys and values, which alternate.
type record []any

// result is toLua for the script that has called.
func (rt *runtime) result(v any) lua.Value {
	switch v.(type) {
	case nil, bool, float64, string:
		return v
	}
	return rt.toLua(rt.caller().env, v)
}

// toLua converts what the API's functions return. A Lua value stays as it is.
func (rt *runtime) toLua(env *lua.Env, v any) lua.Value {
	switch v := v.(type) {
	case int:
		return float64(v)
	case scene.Vec3:
		return values.NewVector(rt.lua, env, values.Vector(v))
	case controls.Color:
		return values.NewColor(rt.lua, env, values.Color(v))
	case *object:
		if v == nil {
			return nil
		}
	case *player:
		if v == nil {
			return nil
		}
	case record:
		t := rt.lua.NewTable()
		for i := 0; i < len(v); i += 2 {
			t.Set(rt.toLua(env, v[i]), rt.toLua(env, v[i+1]))
		}
		return t
	case map[string]any:
		t := rt.lua.NewTable()
		for _, key := range slices.Sorted(maps.Keys(v)) {
			t.Set(key, rt.toLua(env, v[key]))
		}
		return t
	case []any:
		return listOf(rt, env, v)
	case []record:
		return listOf(rt, env, v)
	case []string:
		return listOf(rt, env, v)
	case []*object:
		return listOf(rt, env, v)
	case []*player:
		return listOf(rt, env, v)
	}
	return v
}

func listOf[T any](rt *runtime, env *lua.Env, items []T) *lua.Table {
	t := rt.lua.NewTable()
	rt.lua.Charge(len(items))
	for i, item := range items {
		t.Set(float64(i+1), rt.toLua(env, item))
	}
	return t
}

// orNil is for text that is nil while it is empty.
func orNil(text string) any {
	if text == "" {
		return nil
	}
	return text
}
