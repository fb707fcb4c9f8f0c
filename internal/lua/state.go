// Package lua runs strangers' scripts: Lua 5.2 in the dialect of MoonSharp, within budgets for
// steps and memory. It starts no goroutine, and reaches nothing that the host does not hand it.
//
// Compile makes a Chunk, State.NewEnv a script's globals, Env.Load a function of the two, and
// State.Call runs it. A script's error unwinds Go functions as a panic, which Call, Resume and
// Protect turn into an *Error. So while one of those runs, any method that allocates or charges may
// not return: release what you hold with defer. At other times such methods only count.
package lua

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// Options are what a State takes from its host. Each may be left out.
type Options struct {
	// Memory is the most bytes that may be reachable. The default is 64 MiB.
	Memory int
	// Roots names the values that the host keeps for later, such as callbacks and coroutines.
	// Environments are roots already. It must not use the State.
	Roots func(visit func(Value))
	// Interrupt is asked every few thousand steps. An error from it ends the outer call.
	Interrupt func() error
	// Now is the clock of os.time, os.date and os.clock. The default stands still in 1970.
	Now func() time.Time
	// Random feeds math.random. The default has a fixed seed.
	Random rand.Source
	// Print takes the line of each call to print.
	Print func(env *Env, line string)
}

// State holds the scripts that share a budget, and may share values. It is for one goroutine at a time.
type State struct {
	options Options
	random  *rand.Rand
	started time.Time
	envs    []*Env
	serials uint32
	texts   [4]text // The long strings that were last indexed, the latest first.

	// What is running.
	main    *Coroutine
	current *Coroutine
	depth   int     // How many calls from Go into Lua are open.
	calls   []*Call // One for each depth, used again and again.
	fatal   *Error  // An overrun, which stands until the outer call has ended.

	// Steps.
	fuel    int // The steps until the next poll.
	reserve int // The rest of the budget.

	// Bytes.
	used      int // What was reachable at the last measurement, plus all that was made since.
	threshold int // The value of used at which to measure again.
	pinned    int // What the running Go functions have made, which no root may reach yet.
	epoch     uint32
}

// New makes a State, with no limit on steps until SetSteps is called.
func New(options Options) *State {
	if options.Memory <= 0 {
		options.Memory = 64 << 20
	}
	if options.Now == nil {
		options.Now = func() time.Time { return time.Unix(0, 0) }
	}
	if options.Random == nil {
		options.Random = rand.NewPCG(1, 2)
	}
	s := &State{options: options, random: rand.New(options.Random), started: options.Now(), threshold: options.Memory}
	s.main = &Coroutine{status: running}
	s.current = s.main
	s.SetSteps(math.MaxInt)
	return s
}

// Call runs a function, or a table with __call. The error is an *Error. A Go function may call it
// too, and then hands an error on with Raise. An overrun goes on even if it does not.
func (s *State) Call(function Value, args ...Value) ([]Value, error) {
	for _, arg := range args {
		s.adopt(arg)
	}
	results, err := s.invoke(function, args)
	if err != nil {
		return nil, err
	}
	return slices.Clone(results), nil
}

// Protect runs Go code as if a script had called it: within the budgets, and free to call Errorf.
func (s *State) Protect(work func()) error {
	_, err := s.Call(builtin("?", func(*Call) []Value {
		work()
		return nil
	}))
	return err
}

// Index reads v[key] as a script does, through metatables. It may fail: see Protect.
func (s *State) Index(v, key Value) Value {
	value, handler, owner := s.lookUp(v, key, nil)
	if handler != nil {
		return s.callOne(handler, owner, key)
	}
	return value
}

// Position is a line of a script.
type Position struct {
	Env   *Env
	Chunk string // The name of the environment.
	Line  int
}

// Caller is the line of Lua that is running, or that called the running Go function. It is zero
// if there is none.
func (s *State) Caller() Position { return s.position(1) }

// position is where the innermost Lua function stands for level 1, its caller for 2, and so on.
func (s *State) position(level int) Position {
	for co := s.current; co != nil; co = co.resumer {
		for i := len(co.frames) - 1; i >= 0; i-- {
			if f := &co.frames[i]; f.function.proto != nil {
				if level--; level <= 0 {
					env := f.function.env
					return Position{env, env.name, int(f.function.proto.lines[max(f.pc-1, 0)])}
				}
			}
		}
	}
	return Position{}
}
