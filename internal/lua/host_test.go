package lua_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/baize/baize/internal/lua"
)

type piece struct {
	name lua.Value
	gone bool
}

func (p *piece) String() string { return "piece" }
func (p *piece) IsNil() bool    { return p.gone }

func (p *piece) Index(s *lua.State, key lua.Value) lua.Value {
	if key != "name" {
		s.Errorf("a piece has no %v", key)
	}
	return p.name
}

func (p *piece) SetIndex(_ *lua.State, _, value lua.Value) { p.name = value }

func TestHostValues(t *testing.T) {
	for _, c := range (cases{
		{"an object is indexed", `a.name = "Ace" return a.name, a, type(a)`, "Ace piece userdata"},
		{"an object refuses at the script's line", "\nreturn a.size", "test:2: a piece has no size"},
		{"an object is a key, and equals only itself", `return ({[a] = 1})[a], a == a, a == gone`, "1 true false"},
		{"a destroyed object equals nil", `return gone == nil, nil ~= gone, a == nil, not gone`, "true false false false"},
		{"a Go function learns its caller", "\nreturn select(2, pcall(where))", "test 2"},
		{"a Go function calls back", `return twice(|x| x * 3, 2)`, "18"},
		{"a callback's error keeps its line", "twice(function()\nerror('x') end)", "test:2: x"},
		{"a Go panic is not the script's to catch", `pcall(crash)`, "test:1: internal error: oops"},
	}) {
		t.Run(c[0], func(t *testing.T) {
			s := newState()
			env := s.NewEnv("test")
			env.Globals.Set("a", &piece{})
			env.Globals.Set("gone", &piece{gone: true})
			for name, f := range s.Open(hostLibrary).All() {
				env.Globals.Set(name, f)
			}
			if got := outcome(s, env, c[1]); got != c[2] {
				t.Errorf("got  %s\nwant %s", got, c[2])
			}
		})
	}
}

var hostLibrary = lua.NewLibrary(map[string]lua.Func{
	"crash": func(*lua.Call) []lua.Value { panic("oops") },
	"where": func(c *lua.Call) []lua.Value { return c.Return(c.Caller().Chunk, float64(c.Caller().Line)) },
	"twice": func(c *lua.Call) []lua.Value {
		results := c.Args[1:]
		for range 2 {
			var err error
			if results, err = c.Call(c.Function(0), results...); err != nil {
				c.Raise(err)
			}
		}
		return results
	},
}, nil)

func TestEachScriptHasItsOwnLibrary(t *testing.T) {
	s := newState()
	a, b := s.NewEnv("a"), s.NewEnv("b")
	outcome(s, a, `function string:shout() return self .. "!" end table.insert, type = nil function greet() return ("hi"):shout() end`)
	b.Globals.Set("greet", a.Globals.Field("greet"))
	if got := outcome(s, b, `return greet(), ("").shout, type(table.insert)`); got != "hi! nil function" {
		t.Errorf("got %s", got)
	}
}

func TestTheHostDrivesACoroutine(t *testing.T) {
	var printed string
	s := lua.New(lua.Options{Print: func(_ *lua.Env, line string) { printed += line }})
	co := s.NewCoroutine(load(t, s.NewEnv("test"), `print(coroutine.yield(... + 1), nil) return "end"`))
	first, _ := s.Resume(co, 1.0)
	waited := !co.Done()
	last, err := s.Resume(co, "go")
	if got := fmt.Sprintln(first, waited, printed, last, co.Done(), err); got != "[2] true go\tnil [end] true <nil>\n" {
		t.Errorf("got %s", got)
	}
}

func TestAFunctionKnowsThatItIsEmpty(t *testing.T) {
	env := newState().NewEnv("test")
	if !load(t, env, "-- Nothing.").Empty() || load(t, env, "x = 1").Empty() {
		t.Error("Empty is wrong")
	}
}

func TestATableAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		table, model, span := newState().NewTable(), map[lua.Value]lua.Value{}, 1+random.IntN(40)
		for step := range 300 {
			keys := []lua.Value{float64(random.IntN(span)), fmt.Sprint(random.IntN(span)), float64(table.Len() + 1)}
			key := keys[random.IntN(len(keys))]
			if model[key] = step%2 == 0; random.IntN(3) == 0 {
				delete(model, key)
			}
			table.Set(key, model[key])
		}
		var seen []lua.Value
		for key, value := range table.All() {
			if slices.Contains(seen, key) || value != model[key] || table.Get(key) != value {
				t.Fatalf("%v is %v after %v, want %v", key, value, seen, model[key])
			}
			seen = append(seen, key)
		}
		length := 0
		for model[float64(length+1)] != nil {
			length++
		}
		if len(seen) != len(model) || table.Len() != length {
			t.Fatalf("%d keys and length %d, want %d and %d", len(seen), table.Len(), len(model), length)
		}
	}
}
