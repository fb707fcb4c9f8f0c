package lua_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/baize/baize/internal/lua"
)

// survive runs a chunk on small budgets, and fails if Go panicked.
func survive(t *testing.T, chunk *lua.Chunk, args ...lua.Value) {
	s := lua.New(lua.Options{Memory: 1 << 18})
	s.SetSteps(50_000)
	if _, err := s.Call(s.NewEnv("fuzz").Load(chunk), args...); kindOf(err) == lua.Internal {
		t.Fatal(errors.Unwrap(err))
	}
}

func FuzzScript(f *testing.F) {
	for _, c := range slices.Concat(language, library) {
		f.Add(c[1])
	}
	f.Add(`return (|é| é != "\u{e9}")()`)
	f.Fuzz(func(t *testing.T, source string) {
		if chunk, err := lua.Compile("fuzz", source); err == nil {
			survive(t, chunk)
		}
	})
}

func FuzzPattern(f *testing.F) {
	f.Add("key = (välue)", "^(%a+)%s*=%s-(%b())()$", "%2%1")
	f.Add("😀 aa", "%f[%w]([^%d-z]?)%1.", "%5.2s%q")
	chunk, err := lua.Compile("fuzz", `local s, p, r = ...
		pcall(s.find, s, p, -3, true) pcall(s.find, s, p) pcall(s.match, s, p, 2) pcall(s.gsub, s, p, r)
		pcall(s.format, r, 1.5, s) pcall(os.date, r)
		for _ in s:gmatch(p) do end`)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, subject, pattern, template string) { survive(t, chunk, subject, pattern, template) })
}
