package values_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/baize/baize/internal/lua"
	"github.com/baize/baize/internal/lua/values"
)

func newState() *lua.State {
	s := lua.New(lua.Options{Memory: 8 << 20})
	s.SetSteps(20_000_000)
	return s
}

func run(t *testing.T, s *lua.State, source string) ([]lua.Value, error) {
	t.Helper()
	chunk, err := lua.Compile("test", source)
	if err != nil {
		t.Fatal(err)
	}
	env := s.NewEnv("test")
	values.Install(s, env)
	return s.Call(env.Load(chunk))
}

// check runs each source, in which v is (1, 2, 3) and w is (4, 3, 2), and compares its results or its error.
func check(t *testing.T, cases [][3]string) {
	for _, c := range cases {
		t.Run(c[0], func(t *testing.T) {
			s := newState()
			results, err := run(t, s, "local v, w = Vector(1, 2, 3), Vector.new{4, 3, 2} "+c[1])
			var words []string
			for _, v := range results {
				words = append(words, strings.TrimPrefix(s.Describe(v), "Vector: "))
			}
			if e, ok := errors.AsType[*lua.Error](err); ok {
				words = []string{e.Message}
			}
			if got := strings.Join(words, " "); got != c[2] {
				t.Errorf("got  %s\nwant %s", got, c[2])
			}
		})
	}
}

func TestVector(t *testing.T) {
	check(t, [][3]string{
		{"numbers and letters are the same keys", `v[2] = 7 v.z = 8 return v.y, v[3], v[4], next(v)`, "7 8 nil x 1"},
		{"a letter wins, and what is missing is zero", `return Vector{9, "5", x = 1}, Vector()`, "{ 1, 5, 0 } { 0, 0, 0 }"},
		{"operators make new vectors, and take plain tables", `return v + w, {1, 1, 1} - v, 2 * v, v * w, v`, "{ 5, 5, 5 } { 0, -1, -2 } { 2, 4, 6 } { 4, 6, 6 } { 1, 2, 3 }"},
		{"equality has a margin", `return v == Vector(1.01, 2, 3), v == w, v:equals(w, 11)`, "true false true"},
		{"min, max and between", `return Vector.min(v, w), Vector.max(v, w), Vector.between(v, w)`, "{ 1, 2, 2 } { 4, 3, 3 } { 3, 1, -1 }"},
		{"setters chain, and a copy is apart", `return v:copy():set(nil, 5):setAt(1, 9):setAt("z", 0), v:get()`, "{ 9, 5, 0 } 1 2 3"},
		{"methods change the receiver", `v:add(w):sub{1, 1, 1}:scale(2):scale{1, 0.5, 1}:scale(1, 1, 2):inverse():reciprocal() return v`, "{ -0.125, -0.25, -0.0625 }"},
		{"lengths", `local u = Vector(3, 4, 0) return u:magnitude(), Vector.sqrMagnitude(u), u:distance{3, 4, 2}, v:sqrDistance(w), v:dot(w)`, "5 25 2 11 16"},
		{"normalize and clamp", `return Vector(3, 4, 0):normalized(), Vector():normalize(), Vector(3, 4, 0):clamp(2.5), v:clamp(9)`, "{ 0.6, 0.8, 0 } { 0, 0, 0 } { 1.5, 2, 0 } { 1, 2, 3 }"},
		{"projections", `local up = {0, 5, 0} return v:copy():project(up), v:copy():projectOnPlane(up), v:reflect(up)`, "{ 0, 2, 0 } { 1, 0, 3 } { 1, -2, 3 }"},
		{"lerp, cross and moveTowards", `return v:lerp(w, 0.5), v:cross(w), v:moveTowards({1, 2, 9}, 2)`, "{ 2.5, 2.5, 2.5 } { -5, 10, -5 } { 1, 2, 5 }"},
		{"rotateOver", `return v:copy():rotateOver("y", 90), v:copy():rotateOver("x", 90), v:rotateOver{0, 90, 90}`, "{ 3, 2, -1 } { 1, -3, 2 } { 3, 1, 2 }"},
		{"rotateTowards stops at the target", `return Vector(2, 0, 0):rotateTowards({0, 9, 0}, 30), Vector(2, 0, 0):rotateTowardsUnit({0, 1, 0}, 170)`, "{ 1.732051, 1, 0 } { 0, 2, 0 }"},
		{"angles", `return Vector(1, 0, 0):angle{0, 3, 0}, Vector(1, 0, 1):heading("y"), Vector(1, 0, 1):heading()`, "90 45 0 45 90"},
		{"orthoNormalize", `return Vector(0, 0, 2):orthoNormalize{0, 1, 0}`, "{ 0, 0, 1 } { -1, 0, 0 } { 0, -1, 0 }"},
		{"a script adds a method", `function Vector:sum() return self.x + self.y end return (v + w):sum(), getmetatable(v) == Vector, Vector.isVector(v), v:string("At")`, "10 true true At: { 1, 2, 3 }"},
		{"a dot in place of the colon is named", `return v.magnitude()`, "bad argument #1 to 'magnitude' (vector expected, got no value)"},
	})
}

func TestColor(t *testing.T) {
	check(t, [][3]string{
		{"components are clamped, and alpha is one", `return Color(2, -1, 0.5):get()`, "1 0 0.5 1"},
		{"numbers and letters are the same keys", `local c = Color{g = 0.5} c[1] = 0.25 return c.r, c[2], c:set(nil, nil, 1):setAt("a", 0)`, "0.25 0.5 Color: { r = 0.25, g = 0.5, b = 1, a = 0 }"},
		{"names ignore case", `return Color.blue == Color.fromString("BLUE"), Color.Red:toString(), Color(0, 0, 0):toString(), Color.Mauve`, "true Red nil nil"},
		{"a named colour is a copy", `Color.Red:set(0) return Color.Red:copy():dump("It")`, "It: Red { r = 0.856, g = 0.1, b = 0.094, a = 1 }"},
		{"hexadecimal goes both ways", `return Color.Blue:toHex(), Color.fromHex("#1d2b3c80"):toHex(true)`, "1e87ff 1d2b3c80"},
		{"lerp and equals", `return Color(0, 0, 0):lerp(Color.White, 0.5):equals(Color.Grey), Color.Red:equals(Color.Blue, 4)`, "true true"},
		{"a script adds a colour", `local n = #Color.list Color.Add("moss", Color(0, 0.5, 0)) return n, Color.list[13], Color.MOSS.g`, "12 Moss 0.5"},
		{"a name is not given twice", `Color.Add("red", Color.Blue)`, "the color red is already defined"},
		{"an unknown name is refused", `Color.fromString("Mauve")`, "Mauve is not the name of a color"},
	})
}

func TestJSON(t *testing.T) {
	check(t, [][3]string{
		{"keys keep their order", `return JSON.encode(JSON.decode('{"b": [1, 2.5, {"z": true}], "a": "é"}'))`, `{"b":[1,2.5,{"z":true}],"a":"é"}`},
		{"an empty table is a list, and gaps are null", `return JSON.encode{{}, {[3] = 1}, {[1e9] = 1}}`, `[[],[null,null,1],{"1000000000":1}]`},
		{"mixed keys become names", `return JSON.encode{7, a = v, [true] = 0/0}`, `{"1":7,"a":{"x":1,"y":2,"z":3},"true":null}`},
		{"null leaves a gap", `local t = JSON.decode("[1,null,3]") return t[2], t[3]`, "nil 3"},
		{"escapes are written", `return JSON.encode('"\\\n\1' .. string.char(0xD83D))`, `"\"\\\n\u0001\ud83d"`},
		{"escapes are read", `return JSON.decode([["\u00e9\ud83d\ude00\/\q\""]])`, `é😀/q"`},
		{"math.huge comes back as infinity", `return JSON.decode(JSON.encode(math.huge))`, "Infinity"},
		{"pretty text", `return JSON.encode_pretty{a = {1, 2}, b = {c = 1}}`, "{\n  \"a\": [ 1, 2 ],\n  \"b\": {\n    \"c\": 1\n  }\n}"},
		{"MoonSharp's own names", `return json.serialize(json.parse("[1]"))`, "[1]"},
		{"blank text is nil", `return JSON.decode(""), JSON.decode(" ")`, "nil nil"},
		{"nil is refused", `JSON.decode(nil)`, "bad argument #1 to 'decode' (string expected, got nil)"},
		{"bad text is placed", `JSON.decode('{"a" 1}')`, "invalid JSON: ':' expected at byte 6"},
		{"a function is refused", `JSON.encode{print}`, "JSON cannot hold a function value"},
		{"a cycle is refused", `local t = {} t.t = t JSON.encode(t)`, "JSON cannot hold a table that contains itself"},
		{"depth is limited", `JSON.decode(("["):rep(1e6))`, "invalid JSON: it is more than 500 deep"},
		{"shared tables cannot blow up the text", `local t = {("x"):rep(99)} for i = 1, 60 do t = {t, t} end JSON.encode(t)`, "the scripts need more than their 8 MiB of memory"},
		{"short text cannot blow up the tables", `JSON.decode("[" .. ("[],"):rep(5e5) .. "1]")`, "the scripts need more than their 8 MiB of memory"},
	})
}

func TestGoReadsWhatScriptsWrite(t *testing.T) {
	got, err := run(t, newState(), `return {1, "2", z = 3}, {x = "far"}, "red", {r = 1, 0, 0.5}, "#ff000000", "mauve"`)
	if err != nil {
		t.Fatal(err)
	}
	if v, ok := values.ToVector(got[0]); !ok || v != (values.Vector{1, 2, 3}) {
		t.Errorf("a mixed vector is %v, %v", v, ok)
	}
	if _, ok := values.ToVector(got[1]); ok {
		t.Error("a word passed for a number")
	}
	for i, want := range []values.Color{{0.856, 0.1, 0.094, 1}, {1, 0.5, 0, 1}, {1, 0, 0, 0}} {
		if color, ok := values.ToColor(got[2+i]); !ok || color != want {
			t.Errorf("got %v, %v, want %v", color, ok, want)
		}
	}
	if _, ok := values.ToColor(got[5]); ok {
		t.Error("an unknown name passed for a colour")
	}
}

func TestAScriptsClassesAreItsOwn(t *testing.T) {
	s := newState()
	if _, err := run(t, s, `Vector.dot, JSON.encode = nil Color.Add("Moss", {0, 1, 0})`); err != nil {
		t.Fatal(err)
	}
	if _, err := run(t, s, `assert(Vector.dot and JSON.encode and not Color.Moss)`); err != nil {
		t.Error(err)
	}
}

func FuzzJSON(f *testing.F) {
	f.Add(`{"a": [1, -2.5e3, null, true], "b": "\u00e9\ud83d\n"}`)
	f.Fuzz(func(t *testing.T, text string) {
		s := newState()
		for range 2 {
			v, err := values.DecodeJSON(s, text)
			if err == nil {
				text, err = values.EncodeJSON(s, v)
			}
			if e, ok := errors.AsType[*lua.Error](err); ok && e.Kind == lua.Internal {
				t.Fatal(e.Cause)
			}
		}
	})
}
