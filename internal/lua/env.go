package lua

import (
	"maps"
	"slices"
)

// Env is one script's world: its global variables, and its own copy of the standard library.
type Env struct {
	// Globals is the script's _G.
	Globals *Table
	// Registry is a table for Go code, which the script cannot reach.
	Registry *Table
	// Host is for the host's own use.
	Host any

	name       string
	stringMeta *Table
}

// NewEnv makes an environment, which counts as reachable until Close. Errors in the code that is
// loaded into it carry the name.
func (s *State) NewEnv(name string) *Env {
	e := &Env{Globals: s.Open(baseLibrary), Registry: s.NewTable(), name: name}
	e.Globals.set("_G", e.Globals)
	e.Globals.set("_VERSION", "MoonSharp 2.0.0.0")
	for _, library := range standardLibraries {
		e.Globals.set(library.name, s.Open(library.members))
	}
	e.stringMeta = s.NewRecord("__index", e.Globals.Field("string"))
	s.envs = append(s.envs, e)
	return e
}

// Close stops counting the environment as a root. Its functions still work for whoever has them.
func (e *Env) Close() {
	s := e.Globals.state
	s.envs = slices.DeleteFunc(s.envs, func(other *Env) bool { return other == e })
}

// Load returns the function that runs a chunk with these globals.
func (e *Env) Load(chunk *Chunk) *Function {
	e.Globals.state.count(closureBytes + chunk.bytes)
	return &Function{proto: chunk.main, globals: &cell{value: e.Globals}, env: e}
}

// Library is a set of Go functions that many scripts get a table of. It never changes, so any
// number of States may share it.
type Library struct{ table *Table }

// NewLibrary makes a library of functions and of constants, which are numbers, strings or booleans.
func NewLibrary(functions map[string]Func, constants map[string]Value) *Library {
	members := map[string]Value{}
	maps.Copy(members, constants)
	for name, f := range functions {
		members[name] = NewFunction(name, f)
	}
	return libraryOf(members)
}

// standard is NewLibrary for functions that count their own results. More members may be of any type.
func standard(functions map[string]Func, more map[string]Value) *Library {
	members := map[string]Value{}
	maps.Copy(members, more)
	for name, f := range functions {
		members[name] = builtin(name, f)
	}
	return libraryOf(members)
}

func libraryOf(members map[string]Value) *Library {
	t := New(Options{}).NewTable()
	for _, name := range slices.Sorted(maps.Keys(members)) {
		t.set(name, members[name])
	}
	return &Library{t}
}

// Open makes a table of a library's members. It costs as little as an empty one until it is changed.
func (s *State) Open(library *Library) *Table {
	t, from := s.NewTable(), library.table
	t.entries, t.index, t.inserts, t.borrowed = from.entries, from.index, from.inserts, true
	return t
}

var standardLibraries = []struct {
	name    string
	members *Library
}{
	{"bit32", bitLibrary},
	{"coroutine", coroutineLibrary},
	{"debug", debugLibrary},
	{"dynamic", dynamicLibrary},
	{"math", mathLibrary},
	{"os", osLibrary},
	{"string", stringLibrary},
	{"table", tableLibrary},
}
