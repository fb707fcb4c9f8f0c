package lua

import "slices"

const (
	maxFrames = 20_000    // Open calls in one coroutine.
	maxStack  = 1_000_000 // Values on one coroutine's stack.
	maxDepth  = 200       // Calls from Go into Lua that are open at once, which bounds Go's stack.
	maxChase  = 100       // Metatables that one operation follows.
)

// A frame is an open call. Its function lies on the stack just below base.
type frame struct {
	function *Function
	varargs  []Value
	base     int
	pc       int // The next instruction.
	// For Lua, how many operands of a concatenation are left while its metamethod runs.
	// For Go, the number of arguments.
	count  int
	pinned int // For pcall, the State's pinned bytes when it began.
	to     destination
}

// A destination says what becomes of a call's results.
type destination struct {
	slot int // Where the first goes on the stack.
	want int // How many, or all.
	as   conversion
}

type conversion uint8

const (
	asIs conversion = iota
	asBoolean
	asOpposite
)

// The VM runs these two itself, so that a coroutine can yield inside them.
var (
	pcallFunction  = builtin("pcall", nil)
	xpcallFunction = builtin("xpcall", nil)
)

// height is the first slot of the stack that the innermost call does not use.
func (co *Coroutine) height() int {
	if len(co.frames) == 0 {
		return 0
	}
	f := &co.frames[len(co.frames)-1]
	if p := f.function.proto; p != nil {
		return f.base + p.registers
	}
	return f.base + f.count
}

// extend makes the stack at least this long.
func (s *State) extend(co *Coroutine, size int) {
	if size <= len(co.stack) {
		return
	}
	if size > maxStack {
		s.Errorf("stack overflow")
	}
	co.stack = grow(s, co.stack, max(size+8, len(co.stack)*2), slotBytes)
	co.stack = co.stack[:cap(co.stack)]
}

func (s *State) pushFrame(co *Coroutine, f frame) {
	if len(co.frames) >= maxFrames {
		s.Errorf("stack overflow")
	}
	if len(co.frames) == cap(co.frames) {
		co.frames = grow(s, co.frames, max(4, 2*len(co.frames)), frameBytes)
	}
	co.frames = append(co.frames, f)
}

// begin calls a function with arguments that are not on the stack yet.
func (s *State) begin(co *Coroutine, to destination, function Value, args ...Value) {
	at := co.height()
	s.extend(co, at+1+len(args))
	co.stack[at] = function
	copy(co.stack[at+1:], args)
	s.call(co, at, len(args), to)
}

// call starts the function at a slot of the stack, whose arguments follow it. A Lua function
// gets a frame, which the VM takes up next. A Go function runs at once.
func (s *State) call(co *Coroutine, at, count int, to destination) {
	co.top = at + 1 + count
	function, ok := co.stack[at].(*Function)
	for chased := 0; !ok; chased++ {
		handler := metamethod(co.stack[at], "__call")
		if handler == nil || chased == maxChase {
			s.Errorf("attempt to call a %s value%s", TypeName(co.stack[at]), s.originOfSlot(at))
		}
		s.Charge(2 + count/4)
		s.extend(co, co.top+1)
		copy(co.stack[at+1:], co.stack[at:co.top])
		co.stack[at], co.top, count = handler, co.top+1, count+1
		function, ok = handler.(*Function)
	}
	s.Charge(2)
	f := frame{function: function, base: at + 1, to: to}
	switch p := function.proto; {
	case p != nil:
		s.extend(co, f.base+p.registers)
		if count < p.params {
			s.Charge((p.params - count) / 4)
			clear(co.stack[co.top : f.base+p.params])
		} else if extra := count - p.params; p.vararg && extra > 0 {
			s.Charge(2 + extra/4)
			s.Alloc(extra * slotBytes)
			f.varargs = slices.Clone(co.stack[f.base+p.params : co.top])
		}
		s.pushFrame(co, f)
	case function.native != nil:
		f.count = count
		s.pushFrame(co, f)
		s.callGo(co, function, co.stack[f.base:co.top:co.top])
	default:
		// The handler of xpcall stays in the frame's first slot, below the function.
		if function == xpcallFunction {
			f.count = 1
		}
		if count <= f.count {
			s.Errorf("bad argument #%d to '%s' (value expected)", count+1, function.name)
		}
		callee := f.base + f.count
		co.stack[f.base], co.stack[callee] = co.stack[callee], co.stack[f.base]
		f.pinned = s.pinned
		s.pushFrame(co, f)
		s.call(co, callee, count-1-f.count, destination{slot: callee, want: all})
	}
}

func (s *State) callGo(co *Coroutine, function *Function, args []Value) {
	c, pinned := s.calls[s.depth-1], s.pinned
	c.Args, c.function = args, function
	s.Charge(2 + len(args)/4)
	results := function.native(c)
	if s.fatal != nil {
		panic(s.fatal)
	}
	if !function.builtin {
		for _, v := range results {
			s.adopt(v)
		}
	}
	if co.status != suspended {
		s.finish(co, results)
	}
	s.pinned, c.Args, c.results = pinned, nil, [len(c.results)]Value{}
}

// finish ends the innermost call with its results, which may lie on the stack.
func (s *State) finish(co *Coroutine, results []Value) {
	last := len(co.frames) - 1
	to := co.frames[last].to
	if to.want == all {
		to.want = len(results)
		s.extend(co, to.slot+to.want)
	}
	s.Charge(to.want / 4)
	co.frames, co.top = co.frames[:last], to.slot+to.want
	slots := co.stack[to.slot:co.top]
	if to.want == 1 && len(results) > 0 {
		slots[0] = results[0]
	} else {
		clear(slots[copy(slots, results):])
	}
	if to.as != asIs {
		slots[0] = Truthy(slots[0]) == (to.as == asBoolean)
	}
}

// run does start, and then executes until no more than floor frames are left, or the coroutine
// yields. After an error, floor frames are left.
func (s *State) run(co *Coroutine, floor int, start func()) *Error {
	if s.depth >= maxDepth {
		at := s.Caller()
		return &Error{Position: at, Message: "stack overflow", value: at.prefix() + "stack overflow"}
	}
	if s.depth++; s.depth > len(s.calls) {
		s.calls = append(s.calls, &Call{State: s})
	}
	pinned := s.pinned
	err := s.attempt(co, floor, start)
	for err != nil {
		catcher := len(co.frames) - 1
		for catcher >= floor && !co.frames[catcher].protects() {
			catcher--
		}
		if catcher < floor || s.fatal != nil {
			co.frames = co.frames[:floor]
			break
		}
		caught := err
		err = s.attempt(co, floor, func() { s.catch(co, catcher, caught) })
	}
	*s.calls[s.depth-1] = Call{State: s}
	s.pinned = pinned
	if s.depth--; s.depth == 0 {
		s.fatal = nil
	}
	return err
}

func (f *frame) protects() bool { return f.function == pcallFunction || f.function == xpcallFunction }

func (s *State) attempt(co *Coroutine, floor int, start func()) (err *Error) {
	defer func() {
		if r := recover(); r != nil {
			err = s.recovered(r)
		}
	}()
	if s.fatal != nil {
		return s.fatal
	}
	start()
	s.execute(co, floor)
	return nil
}

// catch makes the pcall or xpcall at a frame return an error.
func (s *State) catch(co *Coroutine, catcher int, err *Error) {
	f, value := co.frames[catcher], err.value
	s.pinned = f.pinned
	if f.function == xpcallFunction && co.stack[f.base] != nil {
		// The frames stay for the handler's traceback, unless they leave it no room.
		if len(co.frames) > maxFrames-100 || co.height() > maxStack/2 {
			co.frames = co.frames[:catcher+1]
		}
		results, failure := s.invoke(co.stack[f.base], []Value{value})
		if s.fatal != nil {
			panic(s.fatal)
		}
		if value = first(results); failure != nil {
			value = failure.value
		}
	}
	co.frames = co.frames[:catcher+1]
	s.finish(co, []Value{false, value})
}

// invoke calls from Go into Lua. The results lie on the stack, so they last until the State is next used.
func (s *State) invoke(function Value, args []Value) ([]Value, *Error) {
	co := s.current
	at, top := co.height(), co.top
	co.barriers++
	err := s.run(co, len(co.frames), func() {
		s.Charge(4)
		s.begin(co, destination{slot: at, want: all}, function, args...)
	})
	co.barriers--
	var results []Value
	if err == nil {
		results = co.stack[at:co.top]
	}
	if co.top = top; s.depth == 0 && (err != nil || len(co.stack) > 4096) {
		co.stack, co.frames = nil, nil
	}
	return results, err
}

// callOne calls from a Go function into Lua for one result, and hands an error on.
func (s *State) callOne(function Value, args ...Value) Value {
	results, err := s.invoke(function, args)
	if err != nil {
		s.Raise(err)
	}
	return first(results)
}

func first(values []Value) Value {
	if len(values) == 0 {
		return nil
	}
	return values[0]
}
