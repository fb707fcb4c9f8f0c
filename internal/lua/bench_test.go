package lua_test

import (
	"math"
	"testing"

	"github.com/baize/baize/internal/lua"
)

func BenchmarkScripts(b *testing.B) {
	for _, scene := range [][2]string{
		{"calls", `local function f(n) if n < 2 then return n end return f(n - 1) + f(n - 2) end f(20)`},
		{"tables", `local t = {} for i = 1, 5000 do t[i] = {x = i, y = i / 2} end table.sort(t, |a, b| a.y > b.y) for _, v in pairs(t) do v.x = v.y end`},
		{"strings", `for i = 1, 2000 do (("card %d of %s"):format(i, "hearts") .. i):gsub("%a+", string.upper):find("HEARTS") end`},
	} {
		b.Run(scene[0], func(b *testing.B) {
			s := lua.New(lua.Options{})
			script := load(b, s.NewEnv("bench"), scene[1])
			for b.Loop() {
				if _, err := s.Call(script); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(math.MaxInt-s.Steps()), "ns/step")
		})
	}
}

func BenchmarkNewEnv(b *testing.B) {
	s := lua.New(lua.Options{})
	b.ReportAllocs()
	for b.Loop() {
		s.NewEnv("bench").Close()
	}
}
