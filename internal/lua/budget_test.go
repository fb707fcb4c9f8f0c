package lua_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/baize/baize/internal/lua"
)

var runaways = []struct {
	name, source string
	want         lua.Kind
}{
	{"a loop", `while true do end`, lua.OutOfSteps},
	{"a loop under pcall", `while true do pcall(function() while true do end end) end`, lua.OutOfSteps},
	{"a loop in a handler", `xpcall(error, function() while true do end end)`, lua.OutOfSteps},
	{"a loop in a coroutine", `coroutine.resume(coroutine.create(function() while true do end end))`, lua.OutOfSteps},
	{"endless errors", `while true do pcall(error) end`, lua.OutOfSteps},
	{"backtracking", `string.find(("a"):rep(200), ("a-"):rep(8) .. "b")`, lua.OutOfSteps},
	{"a plain search", `("a"):rep(2e6):find(("a"):rep(1e6) .. "b", 1, true)`, lua.OutOfSteps},
	{"long keys", `local s, t = ("a"):rep(1e6), {} for i = 1, 1e4 do t[s] = i end`, lua.OutOfSteps},
	{"long comparisons", `local a, b = ("a"):rep(1e6), ("a"):rep(1e6) for i = 1, 1e4 do local _ = a == b end`, lua.OutOfSteps},
	{"long numbers", `local s = ("1"):rep(1e6) for i = 1, 1e4 do tonumber(s) end`, lua.OutOfSteps},
	{"inserts at the front", `local t = {} for i = 1, 1e5 do table.insert(t, 1, i) end`, lua.OutOfSteps},
	{"recounting", `local t = {} for i = 1, 1e5 do t[i] = i end for i = 1, 1e4 do t[1] = nil t[1] = 1 local _ = #t end`, lua.OutOfSteps},
	{"a lying length", `table.remove(setmetatable({}, {__len = || 2e9}), 1)`, lua.OutOfSteps},
	{"doubling", `local s = "x" while true do s = s .. s end`, lua.OutOfMemory},
	{"rep", `pcall(string.rep, "x", 2e9)`, lua.OutOfMemory},
	{"tables", `local t = {} for i = 1, 1e9 do t[i] = {i} end`, lua.OutOfMemory},
	{"a chain", `local t while true do t = {next = t} end`, lua.OutOfMemory},
	{"short strings", `local t = {} for i = 1, 1e9 do t["k" .. i] = i + 0.5 end`, lua.OutOfMemory},
	{"closures", `local f while true do local g = f f = || g end`, lua.OutOfMemory},
	{"coroutines", `local t = {} while true do local c = coroutine.wrap(function(s) coroutine.yield() end) c(("x"):rep(999)) t[#t + 1] = c end`, lua.OutOfMemory},
	{"varargs", `local function f(...) f(1, ...) end f()`, lua.OutOfMemory},
	{"iterators", `local t = {} while true do t[#t + 1] = ("x"):rep(999):gmatch(".") end`, lua.OutOfMemory},
	{"concat", `local s, t = ("x"):rep(1e6), {} for i = 1, 999 do t[i] = s end table.concat(t)`, lua.OutOfMemory},
	{"nested replacements", `local big = ("x"):rep(1e6) local function f() ("ab"):gsub(".", |c| c == "a" and big or f()) end f()`, lua.OutOfMemory},
}

func heap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestARunawayIsStoppedAndTheStateGoesOn(t *testing.T) {
	for _, c := range runaways {
		t.Run(c.name, func(t *testing.T) {
			before, peak := heap(), 0
			s := lua.New(lua.Options{Memory: testMemory, Roots: func(func(lua.Value)) { peak = max(peak, heap()) }})
			s.SetSteps(10_000_000)
			env := s.NewEnv("test")
			if _, err := s.Call(load(t, env, c.source)); kindOf(err) != c.want {
				t.Errorf("got %v, want kind %d", err, c.want)
			}
			if peak-before > testMemory*3/2 {
				t.Errorf("Go's heap grew by %d bytes", peak-before)
			}
			s.SetSteps(1_000_000)
			if got := outcome(s, env, `return #("x"):rep(1e6)`); got != "1000000" {
				t.Errorf("the next call gave %s", got)
			}
		})
	}
}

func TestThriftyScriptsFit(t *testing.T) {
	cases{
		{"garbage does not count", `for i = 1, 3e5 do local t = {i, i} end return "done"`, "done"},
		{"a far key takes no room", `local t = {} t[3e7] = 1 return t[3e7]`, "1"},
		{"a shared string counts once", `local s, t = ("x"):rep(1e6), {} for i = 1, 1e5 do t[i] = s local _ = {} end return #t`, "100000"},
		{"a long string is scanned once", `local n = 0 for _, s in ipairs{("x"):rep(5e4), ("é"):rep(5e4)} do for i = 1, #s do n = n + #s:sub(i, i) end end return n`, "100000"},
		{"a stack overflow can be caught", `local function f() f() end return xpcall(f, |e| e)`, "false test:1: stack overflow"},
	}.check(t)
}

func TestStepsAreTheSameEachTime(t *testing.T) {
	left := func() int {
		s := newState()
		outcome(s, s.NewEnv("test"), `local t = {} for i = 1, 5e4 do t["k" .. math.random(999)] = {i} t[{}] = nil end for k in pairs(t) do t[k] = nil end`)
		return s.Steps()
	}
	if a, b := left(), left(); a != b || a <= 0 {
		t.Errorf("%d steps were left, and then %d", a, b)
	}
}

func TestTheHostInterrupts(t *testing.T) {
	closing := errors.New("the room is closing")
	s := lua.New(lua.Options{Interrupt: func() error { return closing }})
	if _, err := s.Call(load(t, s.NewEnv("test"), `while true do pcall(type, 1) end`)); !errors.Is(err, closing) {
		t.Errorf("got %v", err)
	}
}

func TestAGoFunctionCannotSwallowAnOverrun(t *testing.T) {
	s := newState()
	env := s.NewEnv("test")
	env.Globals.Set("try", lua.NewFunction("try", func(c *lua.Call) []lua.Value {
		_, err := c.Call(c.Arg(0))
		return c.Return(err == nil)
	}))
	if _, err := s.Call(load(t, env, `try(error) try(|| ("x"):rep(2e9))`)); kindOf(err) != lua.OutOfMemory {
		t.Errorf("got %v", err)
	}
}

func TestWhatTheHostGivesAndKeepsIsCounted(t *testing.T) {
	var kept []lua.Value
	s := lua.New(lua.Options{Memory: testMemory, Roots: func(visit func(lua.Value)) {
		for _, v := range kept {
			visit(v)
		}
	}})
	env := s.NewEnv("test")
	env.Globals.Set("notes", lua.NewFunction("notes", func(c *lua.Call) []lua.Value { return c.Return(strings.Repeat("x", 1e5)) }))
	env.Globals.Set("later", lua.NewFunction("later", func(c *lua.Call) []lua.Value {
		kept = append(kept, c.Arg(0))
		return nil
	}))
	if _, err := s.Call(load(t, env, `for i = 1, 999 do local s = notes() later(|| s) end`)); kindOf(err) != lua.OutOfMemory {
		t.Errorf("got %v", err)
	}
	kept = nil
	if env.Close(); s.Memory() > 1e5 {
		t.Errorf("%d bytes are still reachable", s.Memory())
	}
}
