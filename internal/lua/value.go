package lua

import (
	"fmt"
	"math"
)

// Value is nil, a bool, a float64, a string, a *Table, a *Function, a *Coroutine or an Object.
// No other Go type may be handed to a script: an int is not a number.
//
// A string is UTF-8, except that half of a surrogate pair is kept in three bytes (WTF-8).
// Pass one through strings.ToValidUTF8 before it leaves the program.
type Value = any

// Object is a value of the host's, which scripts see as userdata. Two are equal when == says so
// in Go, so it should be a pointer. Index and SetIndex may call State.Errorf and State.Call.
type Object interface {
	Index(s *State, key Value) Value
	SetIndex(s *State, key, value Value)
	// String is what tostring returns.
	String() string
}

// Mortal is an Object that may come to equal nil. It still counts as true in a condition.
type Mortal interface {
	Object
	IsNil() bool
}

// Holder is an Object that keeps Lua values alive. Holds names them, so that they are measured.
type Holder interface {
	Object
	Holds(visit func(Value))
}

// Func is a function written in Go. It returns its results, or fails through State.Errorf.
type Func func(c *Call) []Value

// Function is a Lua closure or a Func.
type Function struct {
	// A Go function.
	name    string
	native  Func
	builtin bool    // It counts the memory of its own results.
	keeps   []Value // The values that native has captured.

	// A Lua closure.
	proto    *proto
	upvalues []*cell
	globals  *cell // The variable _ENV.
	env      *Env

	id, mark uint32
}

// A cell holds a local variable that a closure has captured.
type cell struct {
	value Value
	mark  uint32
}

// NewFunction makes a value of f, with a name for error messages. Any number of States may share
// it. The Lua values that f captures are not measured, so the host's roots should name them.
func NewFunction(name string, f Func) *Function {
	return &Function{name: name, native: f}
}

func builtin(name string, f Func, keeps ...Value) *Function {
	return &Function{name: name, native: f, builtin: true, keeps: keeps}
}

// Env is the environment in which the function was defined, or nil for a Go function.
func (f *Function) Env() *Env { return f.env }

// Empty reports whether this is a Lua function with no statement in its body.
func (f *Function) Empty() bool { return f.proto != nil && f.proto.empty }

// Truthy reports whether a condition takes v as true.
func Truthy(v Value) bool {
	b, isBool := v.(bool)
	return b || !isBool && v != nil
}

// TypeName is what Lua's type function returns for v.
func TypeName(v Value) string {
	switch v.(type) {
	case nil:
		return "nil"
	case bool:
		return "boolean"
	case float64:
		return "number"
	case string:
		return "string"
	case *Table:
		return "table"
	case *Function:
		return "function"
	case *Coroutine:
		return "thread"
	}
	return "userdata"
}

// ToNumber reads a number, or a string that spells one.
func ToNumber(v Value) (float64, bool) {
	switch v := v.(type) {
	case float64:
		return v, true
	case string:
		return parseNumber(v)
	}
	return 0, false
}

// toNumber is ToNumber with a charge for reading a string.
func (s *State) toNumber(v Value) (float64, bool) {
	if text, ok := v.(string); ok {
		s.Charge(2 + len(text)/2)
	}
	return ToNumber(v)
}

// ToString reads a string, or spells a number.
func ToString(v Value) (string, bool) {
	switch v := v.(type) {
	case string:
		return v, true
	case float64:
		return formatNumber(v), true
	}
	return "", false
}

// Describe is Lua's tostring. It may run a __tostring, and so fail: see State.Protect.
func (s *State) Describe(v Value) string {
	if handler := metamethod(v, "__tostring"); handler != nil {
		text, ok := ToString(s.callOne(handler, v))
		if !ok {
			s.Errorf("'__tostring' must return a string")
		}
		return text
	}
	if text, ok := ToString(v); ok {
		return text
	}
	s.Charge(8)
	switch v := v.(type) {
	case nil:
		return "nil"
	case *Table:
		return s.serial("table", &v.id)
	case *Coroutine:
		return s.serial("thread", &v.id)
	case *Function:
		if v.proto == nil {
			return "function: " + v.name
		}
		return s.serial("function", &v.id)
	}
	return fmt.Sprint(v)
}

// serial numbers a value when it is first printed, since an address would differ between runs.
func (s *State) serial(kind string, id *uint32) string {
	if *id == 0 {
		s.serials++
		*id = s.serials
	}
	return fmt.Sprintf("%s: %08X", kind, *id)
}

// Go allocates to put a float64 in an interface, so the commonest are made once.
var smallNumbers = func() (boxes [1024]Value) {
	for i := range boxes {
		boxes[i] = float64(i)
	}
	return boxes
}()

func number(f float64) Value {
	if i := int(f); uint(i) < uint(len(smallNumbers)) && math.Float64bits(float64(i)) == math.Float64bits(f) {
		return smallNumbers[i]
	}
	return f
}

func integer(i int) Value {
	if uint(i) < uint(len(smallNumbers)) {
		return smallNumbers[i]
	}
	return float64(i)
}
