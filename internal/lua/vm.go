package lua

// execute runs frames until no more than floor are left, or the coroutine yields.
func (s *State) execute(co *Coroutine, floor int) {
	for len(co.frames) > floor && co.status != suspended {
		f := &co.frames[len(co.frames)-1]
		if f.function.proto != nil {
			s.interpret(co, f)
			continue
		}
		// The function of a pcall has returned, and its results follow the frame's own slots.
		status := f.base + f.count - 1
		co.stack[status] = true
		s.finish(co, co.stack[status:co.top])
	}
}

// interpret runs one frame's instructions. It returns after any that may have moved the stack or
// changed the frames, and execute comes back with fresh pointers.
func (s *State) interpret(co *Coroutine, f *frame) {
	function, base := f.function, f.base
	code, constants, r := function.proto.code, function.proto.constants, co.stack[base:]
	v := func(operand int32) Value {
		if operand < 0 {
			return constants[^operand]
		}
		return r[operand]
	}
	for {
		in := &code[f.pc]
		f.pc++
		if s.fuel--; s.fuel < 0 {
			s.poll()
		}
		switch in.op {
		case opMove:
			r[in.a] = v(in.b)
		case opClear:
			s.Charge(int(in.b) / 4)
			clear(r[in.a : in.a+in.b])
		case opNewCell:
			s.Alloc(cellBytes)
			r[in.a] = &cell{value: v(in.b)}
		case opGetCell:
			r[in.a] = r[in.b].(*cell).value
		case opSetCell:
			r[in.a].(*cell).value = v(in.b)
		case opGetUpvalue:
			r[in.a] = function.upvalues[in.b].value
		case opSetUpvalue:
			function.upvalues[in.a].value = v(in.b)
		case opGetGlobals:
			r[in.a] = function.globals.value
		case opSetGlobals:
			function.globals.value = v(in.b)

		case opGet, opGetGlobal:
			from := function.globals.value
			if in.op == opGet {
				from = v(in.b)
			}
			if t, ok := from.(*Table); ok {
				if value := t.Get(v(in.c)); value != nil || t.meta == nil {
					r[in.a] = value
					continue
				}
			}
			s.get(co, in, base+int(in.a), from, v(in.c))
			return
		case opSet, opSetGlobal:
			into := function.globals.value
			if in.op == opSet {
				into = v(in.a)
			}
			if t, ok := into.(*Table); ok && t.meta == nil {
				t.set(v(in.b), v(in.c))
				continue
			}
			s.set(co, in, into, v(in.b), v(in.c))
			return
		case opNewTable:
			r[in.a] = s.newTable(int(in.b), int(in.c))
		case opSetItem:
			r[in.a].(*Table).setInt(int(in.b), v(in.c))
		case opSetItems:
			for i, item := range co.stack[base+int(in.c) : co.top] {
				s.Charge(1)
				r[in.a].(*Table).setInt(int(in.b)+i, item)
			}

		case opAdd, opSub, opMul, opDiv, opMod, opPow, opNegate:
			x, xOK := v(in.b).(float64)
			y, yOK := v(in.c).(float64)
			switch {
			case !xOK || !yOK:
				s.calculate(co, in, base+int(in.a), v(in.b), v(in.c))
				return
			case in.op == opAdd:
				r[in.a] = number(x + y)
			default:
				r[in.a] = number(s.arithmetic(in.op, x, y))
			}
		case opEqual, opUnequal:
			x, y := v(in.b), v(in.c)
			equal := s.rawEqual(x, y)
			if !equal {
				if handler := equalityHandler(x, y); handler != nil {
					s.begin(co, truthTo(base+int(in.a), in.op == opEqual), handler, x, y)
					return
				}
				equal = y == nil && isGone(x) || x == nil && isGone(y)
			}
			r[in.a] = equal == (in.op == opEqual)
		case opLess, opAtMost, opGreater, opAtLeast:
			x, xOK := v(in.b).(float64)
			y, yOK := v(in.c).(float64)
			if !xOK || !yOK {
				s.compare(co, in, base+int(in.a), v(in.b), v(in.c))
				return
			}
			r[in.a] = ordered(in.op, x, y)
		case opNot:
			r[in.a] = !Truthy(v(in.b))
		case opLength:
			if t, ok := v(in.b).(*Table); ok && t.meta == nil {
				r[in.a] = integer(t.Len())
				continue
			}
			s.length(co, in, base+int(in.a), v(in.b))
			return
		case opConcat:
			s.concatenate(co, f, in)
			return

		case opJump:
			f.pc = int(in.c)
		case opJumpIf, opJumpUnless:
			if Truthy(v(in.a)) == (in.op == opJumpIf) {
				f.pc = int(in.c)
			}
		case opCall, opTailCall:
			at, count := base+int(in.a), int(in.b)
			if count == all {
				count = co.top - at - 1
			}
			to := destination{slot: at, want: int(in.c)}
			if callee, ok := r[in.a].(*Function); ok && in.op == opTailCall && callee.proto != nil {
				s.Charge(count / 4)
				copy(co.stack[base-1:], co.stack[at:at+1+count])
				at, to, co.frames = base-1, f.to, co.frames[:len(co.frames)-1]
			}
			s.call(co, at, count, to)
			return
		case opReturn:
			end := base + int(in.a+in.b)
			if in.b == all {
				end = co.top
			}
			s.finish(co, co.stack[base+int(in.a):end])
			return
		case opVarargs:
			at, count := base+int(in.a), int(in.c)
			if count == all {
				count = len(f.varargs)
			}
			s.Charge(count / 4)
			s.extend(co, at+count)
			r, co.top = co.stack[base:], at+count
			clear(co.stack[at+copy(co.stack[at:co.top], f.varargs) : co.top])
		case opClosure:
			r[in.a] = s.closure(function, function.proto.children[in.b], r)

		case opCountStart:
			if s.startCount(r[in.a:]) {
				r[in.a+3] = r[in.a]
			} else {
				f.pc = int(in.c)
			}
		case opCountNext:
			step := r[in.a+2].(float64)
			if i := r[in.a].(float64) + step; within(i, r[in.a+1].(float64), step) {
				r[in.a] = number(i)
				r[in.a+3], f.pc = r[in.a], int(in.c)
			}
		case opIterateFrom:
			if t, ok := r[in.a].(*Table); ok {
				s.iterateTable(co, base+int(in.a), t)
				return
			}
		case opIterate:
			if loop := r[in.a:]; in.c > 2 || !iterateInPlace(loop) {
				copy(loop[3:6], loop)
				s.call(co, base+int(in.a)+3, 2, destination{slot: base + int(in.a) + 3, want: int(in.c)})
				return
			}
		case opIterateNext:
			if key := r[in.a+3]; key != nil {
				r[in.a+2], f.pc = key, int(in.c)
			}
		}
	}
}

func (s *State) closure(outer *Function, p *proto, registers []Value) *Function {
	s.Charge(4 + len(p.captures)/2)
	s.Alloc(closureBytes + 8*len(p.captures))
	f := &Function{proto: p, upvalues: make([]*cell, len(p.captures)), globals: outer.globals, env: outer.env}
	for i, from := range p.captures {
		if from < 0 {
			f.upvalues[i] = outer.upvalues[^from]
		} else {
			f.upvalues[i] = registers[from].(*cell)
		}
	}
	return f
}
