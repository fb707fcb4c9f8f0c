package lua

// The slow halves of the VM's instructions: coercions, metamethods and errors. A metamethod
// starts as a frame whose result goes to the instruction's register, so it may yield.

func metamethod(v Value, event string) Value {
	if t, ok := v.(*Table); ok && t.meta != nil {
		return t.meta.Field(event)
	}
	return nil
}

func eitherMetamethod(x, y Value, event string) Value {
	if handler := metamethod(x, event); handler != nil {
		return handler
	}
	return metamethod(y, event)
}

// origin names an operand of the running instruction.
func (s *State) origin(operand int32) string {
	frames := s.current.frames
	if len(frames) == 0 || frames[len(frames)-1].function.proto == nil {
		return ""
	}
	f := &frames[len(frames)-1]
	return f.function.proto.origin(f.pc-1, operand)
}

func (s *State) originOfSlot(slot int) string {
	frames := s.current.frames
	if len(frames) == 0 {
		return ""
	}
	return s.origin(int32(slot - frames[len(frames)-1].base))
}

// wrongType fails an operation on v, which is the given operand unless that is nil.
func (s *State) wrongType(action string, v Value, operand *int32) {
	origin := ""
	if operand != nil {
		origin = s.origin(*operand)
	}
	s.Errorf("attempt to %s a %s value%s", action, TypeName(v), origin)
}

// lookUp follows __index. It ends at a value, or at a handler that must be called with its owner.
func (s *State) lookUp(from, key Value, operand *int32) (value Value, handler *Function, owner Value) {
	for range maxChase {
		s.Charge(1)
		var via Value
		switch v := from.(type) {
		case *Table:
			if value = v.Get(key); value != nil {
				return value, nil, nil
			}
			via = metamethod(v, "__index")
		case string:
			if env := s.Caller().Env; env != nil {
				via = env.stringMeta.Field("__index")
			}
		case Object:
			s.Charge(4)
			if value = v.Index(s, key); s.fatal != nil {
				panic(s.fatal)
			}
			s.adopt(value)
			return value, nil, nil
		default:
			s.wrongType("index", from, operand)
		}
		if function, ok := via.(*Function); ok || via == nil {
			return nil, function, from
		}
		from, operand = via, nil
	}
	s.Errorf("loop in __index")
	return nil, nil, nil
}

func (s *State) get(co *Coroutine, in *instruction, slot int, from, key Value) {
	value, handler, owner := s.lookUp(from, key, &in.b)
	if handler != nil {
		s.begin(co, destination{slot: slot, want: 1}, handler, owner, key)
		return
	}
	co.stack[slot] = value
}

func (s *State) set(co *Coroutine, in *instruction, into, key, value Value) {
	operand := &in.a
	for range maxChase {
		s.Charge(1)
		switch v := into.(type) {
		case *Table:
			via := metamethod(v, "__newindex")
			if via == nil || v.Get(key) != nil {
				v.set(key, value)
				return
			}
			if _, ok := via.(*Function); ok {
				s.begin(co, destination{slot: co.height()}, via, v, key, value)
				return
			}
			into, operand = via, nil
		case Object:
			s.Charge(4)
			if v.SetIndex(s, key, value); s.fatal != nil {
				panic(s.fatal)
			}
			return
		default:
			s.wrongType("index", into, operand)
		}
	}
	s.Errorf("loop in __newindex")
}

var arithmeticEvents = [...]string{
	opAdd: "__add", opSub: "__sub", opMul: "__mul", opDiv: "__div", opMod: "__mod", opPow: "__pow", opNegate: "__unm",
}

func (s *State) calculate(co *Coroutine, in *instruction, slot int, x, y Value) {
	a, aOK := s.toNumber(x)
	b, bOK := s.toNumber(y)
	switch handler := eitherMetamethod(x, y, arithmeticEvents[in.op]); {
	case aOK && bOK:
		co.stack[slot] = number(s.arithmetic(in.op, a, b))
	case handler != nil:
		s.begin(co, destination{slot: slot, want: 1}, handler, x, y)
	case aOK:
		s.wrongType("perform arithmetic on", y, &in.c)
	default:
		s.wrongType("perform arithmetic on", x, &in.b)
	}
}

func (s *State) rawEqual(x, y Value) bool {
	if a, ok := x.(string); ok {
		b, ok := y.(string)
		if len(a) == len(b) {
			s.Charge(len(a) / (4 * bytesPerStep))
		}
		return ok && a == b
	}
	return x == y
}

// equalityHandler is the __eq that two tables share.
func equalityHandler(x, y Value) *Function {
	if handler, ok := metamethod(x, "__eq").(*Function); ok && metamethod(y, "__eq") == Value(handler) {
		return handler
	}
	return nil
}

func isGone(v Value) bool {
	m, ok := v.(Mortal)
	return ok && m.IsNil()
}

// truthTo stores whether a result's truth is the expected one.
func truthTo(slot int, expected bool) destination {
	if expected {
		return destination{slot, 1, asBoolean}
	}
	return destination{slot, 1, asOpposite}
}

func ordered(op opcode, x, y float64) bool {
	switch op {
	case opLess:
		return x < y
	case opAtMost:
		return x <= y
	case opGreater:
		return x > y
	}
	return x >= y
}

func (s *State) compare(co *Coroutine, in *instruction, slot int, left, right Value) {
	a, aOK := left.(string)
	if b, bOK := right.(string); aOK && bOK {
		co.stack[slot] = ordered(in.op, float64(s.collate(a, b)), 0)
		return
	}
	x, y := left, right
	if in.op == opGreater || in.op == opAtLeast {
		x, y = y, x
	}
	strict := in.op == opLess || in.op == opGreater
	switch less, atMost := eitherMetamethod(x, y, "__lt"), eitherMetamethod(x, y, "__le"); {
	case strict && less != nil:
		s.begin(co, truthTo(slot, true), less, x, y)
	case !strict && atMost != nil:
		s.begin(co, truthTo(slot, true), atMost, x, y)
	case !strict && less != nil:
		s.begin(co, truthTo(slot, false), less, y, x)
	default:
		s.Errorf("attempt to compare %s%s with %s%s", TypeName(left), s.origin(in.b), TypeName(right), s.origin(in.c))
	}
}

func (s *State) length(co *Coroutine, in *instruction, slot int, of Value) {
	if handler := metamethod(of, "__len"); handler != nil {
		s.begin(co, destination{slot: slot, want: 1}, handler, of)
		return
	}
	switch v := of.(type) {
	case *Table:
		co.stack[slot] = integer(v.Len())
	case string:
		t := s.text(v)
		co.stack[slot] = integer(t.len())
	default:
		s.wrongType("get length of", of, &in.b)
	}
}

func joinable(v Value) bool {
	switch v.(type) {
	case string, float64:
		return true
	}
	return false
}

// concatenate joins from the right. The instruction runs again after each metamethod.
func (s *State) concatenate(co *Coroutine, f *frame, in *instruction) {
	slot := f.base + int(in.a)
	pieces := co.stack[slot : slot+int(in.b)]
	if f.count > 0 {
		pieces, f.count = pieces[:f.count], 0
	}
	run := len(pieces)
	for run > 0 && joinable(pieces[run-1]) {
		run--
	}
	if len(pieces)-run > 1 {
		pieces[run] = s.join(pieces[run:])
		pieces = pieces[:run+1]
	}
	if len(pieces) == 1 {
		return
	}
	last := len(pieces) - 1
	handler := eitherMetamethod(pieces[last-1], pieces[last], "__concat")
	if handler == nil {
		if !joinable(pieces[last-1]) {
			last--
		}
		s.wrongType("concatenate", pieces[last], new(in.a+int32(last)))
	}
	if last > 1 {
		f.count = last
		f.pc--
	}
	s.begin(co, destination{slot: slot + last - 1, want: 1}, handler, pieces[last-1], pieces[last])
}

// join concatenates strings and numbers, and overwrites the numbers with their spelling.
func (s *State) join(pieces []Value) string {
	size := 0
	for i, piece := range pieces {
		if f, ok := piece.(float64); ok {
			s.Charge(6)
			pieces[i] = formatNumber(f)
		}
		size += len(pieces[i].(string))
	}
	s.Charge(2 + len(pieces))
	b := Builder{State: s}
	b.reserve(size)
	for _, piece := range pieces {
		b.Add(piece.(string))
	}
	return b.String()
}
