package lua

import "slices"

// Coroutine is a Lua thread.
type Coroutine struct {
	body    Value // The function, until the first resume.
	status  status
	resumer *Coroutine
	yielded []Value

	stack    []Value
	top      int // The end of the values of the latest call or return.
	frames   []frame
	barriers int // How many Go functions wait for Lua on this stack. No yield can pass one.

	id, mark uint32
}

type status uint8

const (
	suspended status = iota
	running
	normal // It has resumed another.
	dead
)

func (s status) String() string { return [...]string{"suspended", "running", "normal", "dead"}[s] }

// NewCoroutine makes a coroutine that will run a function. While the host keeps it, so should
// Options.Roots.
func (s *State) NewCoroutine(function Value) *Coroutine {
	s.Charge(8)
	s.Alloc(coroutineBytes)
	return &Coroutine{body: function}
}

// Done reports whether the coroutine has returned or failed.
func (co *Coroutine) Done() bool { return co.status == dead }

// Resume runs a coroutine until it yields or returns, and gives the values of that. Errors are as for Call.
func (s *State) Resume(co *Coroutine, args ...Value) ([]Value, error) {
	for _, arg := range args {
		s.adopt(arg)
	}
	results, err := s.resume(co, args)
	if err != nil {
		return nil, err
	}
	return results, nil
}

func (s *State) resume(co *Coroutine, args []Value) ([]Value, *Error) {
	if co.status != suspended {
		message := "cannot resume non-suspended coroutine"
		if co.status == dead {
			message = "cannot resume dead coroutine"
		}
		return nil, &Error{Position: s.Caller(), Message: message, value: message}
	}
	resumer := s.current
	resumer.status, co.status, co.resumer, s.current = normal, running, resumer, co
	err := s.run(co, 0, func() {
		s.Charge(8)
		if body := co.body; len(co.frames) == 0 {
			co.body = nil
			s.begin(co, destination{want: all}, body, args...)
		} else {
			s.finish(co, args)
		}
	})
	resumer.status, co.resumer, s.current = running, nil, resumer

	results := co.yielded
	if co.yielded = nil; err == nil && co.status == suspended {
		return results, nil
	}
	if results = nil; err == nil {
		results = co.stack[:co.top]
	}
	co.status, co.body, co.stack, co.frames, co.top = dead, nil, nil, nil, 0
	return results, err
}

// Yield suspends the running coroutine: return c.Yield(x). The arguments of the next Resume
// become the Go function's results.
func (c *Call) Yield(values ...Value) []Value {
	switch co := c.current; {
	case co == c.main:
		c.Errorf("attempt to yield from outside a coroutine")
	case co.barriers > 0:
		c.Errorf("attempt to yield across a call from the host")
	default:
		co.status, co.yielded = suspended, slices.Clone(values)
	}
	return nil
}

var coroutineLibrary = standard(map[string]Func{
	"create": func(c *Call) []Value { return c.Return(c.NewCoroutine(c.Function(0))) },
	"resume": func(c *Call) []Value {
		results, err := c.resume(argument[*Coroutine](c, 0, "coroutine"), c.Args[1:])
		if err != nil {
			return c.Return(false, err.value)
		}
		return append(c.Return(true), results...)
	},
	"running": func(c *Call) []Value { return c.Return(c.current, c.current == c.main) },
	"status":  func(c *Call) []Value { return c.Return(argument[*Coroutine](c, 0, "coroutine").status.String()) },
	"wrap": func(c *Call) []Value {
		co := c.NewCoroutine(c.Function(0))
		c.Alloc(closureBytes + objectBytes)
		return c.Return(builtin("wrap", func(c *Call) []Value {
			results, err := c.resume(co, c.Args)
			if err != nil {
				c.Raise(err)
			}
			return results
		}, co))
	},
	"yield": func(c *Call) []Value { return c.Yield(c.Args...) },
}, nil)
