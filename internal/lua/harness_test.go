package lua_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/internal/lua"
)

const testMemory = 8 << 20

func newState() *lua.State {
	now := time.Date(2024, time.March, 5, 14, 7, 9, 5e8, time.UTC)
	s := lua.New(lua.Options{Memory: testMemory, Now: func() time.Time { return now }})
	s.SetSteps(10_000_000)
	return s
}

func load(t testing.TB, env *lua.Env, source string) *lua.Function {
	t.Helper()
	chunk, err := lua.Compile("test", source)
	if err != nil {
		t.Fatal(err)
	}
	return env.Load(chunk)
}

// outcome is a script's results with spaces between them, or else its error.
func outcome(s *lua.State, env *lua.Env, source string) string {
	chunk, err := lua.Compile("test", source)
	if err != nil {
		return err.Error()
	}
	results, err := s.Call(env.Load(chunk))
	if err != nil {
		return err.Error()
	}
	words := make([]string, len(results))
	for i, v := range results {
		words[i] = s.Describe(v)
	}
	return strings.Join(words, " ")
}

func kindOf(err error) lua.Kind {
	if e, ok := errors.AsType[*lua.Error](err); ok {
		return e.Kind
	}
	return -1
}

// cases have a name, a source and its outcome.
type cases [][3]string

func (all cases) check(t *testing.T) {
	for _, c := range all {
		t.Run(c[0], func(t *testing.T) {
			s := newState()
			if got := outcome(s, s.NewEnv("test"), c[1]); got != c[2] {
				t.Errorf("got  %s\nwant %s", got, c[2])
			}
		})
	}
}
