package lua

// startCount makes numbers of a loop's start, limit and step, and reports whether it runs at all.
func (s *State) startCount(loop []Value) bool {
	var bounds [3]float64
	for i, role := range [...]string{"initial value", "limit", "step"} {
		f, ok := s.toNumber(loop[i])
		if !ok {
			s.Errorf("'for' %s must be a number", role)
		}
		bounds[i], loop[i] = f, number(f)
	}
	return within(bounds[0], bounds[1], bounds[2])
}

func within(i, limit, step float64) bool {
	if step > 0 {
		return i <= limit
	}
	return i >= limit
}

// iterateTable prepares "for ... in t". MoonSharp asks __iterator, then __call, and otherwise
// lists the table's values.
func (s *State) iterateTable(co *Coroutine, slot int, t *Table) {
	if handler := metamethod(t, "__iterator"); handler != nil {
		s.begin(co, destination{slot: slot, want: 3}, handler, t, co.stack[slot+1], co.stack[slot+2])
	} else if metamethod(t, "__call") == nil {
		s.Alloc(closureBytes + objectBytes)
		place := 0
		co.stack[slot] = builtin("iterator", func(c *Call) []Value {
			_, value, at := t.from(place)
			place = at + 1
			return c.Return(value)
		}, t)
	}
}

// The iterators of pairs and ipairs.
var nextFunction, nextItemFunction = builtin("next", next), builtin("ipairs", nextItem)

func next(c *Call) []Value {
	key, value := c.Table(0).next(c.Arg(1))
	if key == nil {
		return c.Return(nil)
	}
	return c.Return(key, value)
}

func nextItem(c *Call) []Value {
	i := c.Int(1) + 1
	if value := c.Table(0).At(i); value != nil {
		return c.Return(integer(i), value)
	}
	return c.Return(nil)
}

// iterateInPlace takes a step of pairs or ipairs without a call, and reports false for any other loop.
func iterateInPlace(loop []Value) bool {
	iterator, _ := loop[0].(*Function)
	t, isTable := loop[1].(*Table)
	switch last, isNumber := loop[2].(float64); {
	case isTable && iterator == nextFunction:
		loop[3], loop[4] = t.next(loop[2])
	case isTable && iterator == nextItemFunction && isNumber:
		i := truncate(last) + 1
		if loop[3], loop[4] = nil, t.At(i); loop[4] != nil {
			loop[3] = integer(i)
		}
	default:
		return false
	}
	return true
}
