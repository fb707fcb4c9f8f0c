package lua

var tableLibrary = standard(map[string]Func{
	"concat": tableConcat,
	"insert": tableInsert,
	"pack":   pack,
	"remove": tableRemove,
	"sort":   tableSort,
	"unpack": unpack,
}, nil)

// list reads the first argument, and its length as the operator # gives it.
func (c *Call) list() (*Table, int) {
	t := c.Table(0)
	handler := metamethod(t, "__len")
	if handler == nil {
		return t, t.Len()
	}
	n, ok := c.toNumber(c.callOne(handler, t))
	if !ok {
		c.Errorf("object length is not a number")
	}
	return t, max(truncate(n), 0)
}

func tableConcat(c *Call) []Value {
	t, n := c.list()
	separator, b := c.textOr(1, ""), Builder{State: c.State}
	for i, last := c.intOr(2, 1), c.intOr(3, n); i <= last; i++ {
		c.Charge(4)
		piece, ok := ToString(t.At(i))
		if !ok {
			c.Errorf("invalid value (%s) at index %d in table for 'concat'", TypeName(t.At(i)), i)
		}
		if b.Add(piece); i < last {
			b.Add(separator)
		}
	}
	return c.Return(b.String())
}

// As in MoonSharp, a third argument of nil counts as none, and the table is returned.
func tableInsert(c *Call) []Value {
	t, n := c.list()
	switch {
	case len(c.Args) > 3:
		c.Errorf("wrong number of arguments to 'insert'")
	case c.Arg(2) == nil:
		t.setInt(n+1, c.Arg(1))
	default:
		at := c.Int(1)
		if at < 1 || at > n+1 {
			c.ArgError(1, "position out of bounds")
		}
		if at <= n {
			t.setInt(n+1, t.At(n))
			t.move(at+1, at, n-at)
		}
		t.setInt(at, c.Args[2])
	}
	return c.Args[:1]
}

func tableRemove(c *Call) []Value {
	t, n := c.list()
	at := c.intOr(1, n)
	if at == n+1 || n == 0 && at <= 0 {
		return c.Return(nil)
	}
	if at < 1 || at > n {
		c.ArgError(1, "position out of bounds")
	}
	removed := t.At(at)
	t.move(at, at+1, n-at)
	t.setInt(n, nil)
	return c.Return(removed)
}

// move copies the values of count keys in a row to the keys one above or below.
func (t *Table) move(to, from, count int) {
	if end := max(to, from) + count - 1; end <= len(t.list) && end <= int(t.border) {
		t.state.Charge(count / 8)
		copy(t.list[to-1:], t.list[from-1:from-1+count])
		return
	}
	for i := range count {
		if t.state.Charge(2); to > from {
			i = count - 1 - i
		}
		t.setInt(to+i, t.At(from+i))
	}
}

func pack(c *Call) []Value {
	t := c.NewList(c.Args...)
	t.set("n", integer(len(c.Args)))
	return c.Return(t)
}

func unpack(c *Call) []Value {
	t, n := c.list()
	start := c.intOr(1, 1)
	results := c.many(c.intOr(2, n) - start + 1)
	for i := range results {
		results[i] = t.At(start + i)
	}
	return results
}

// tableSort is a merge sort: it is stable, and ends whatever the order function answers.
func tableSort(c *Call) []Value {
	t, n := c.list()
	less := c.less
	if c.Arg(1) != nil {
		order := c.Function(1)
		less = func(x, y Value) bool { return Truthy(c.callOne(order, x, y)) }
	}
	c.Charge(n)
	c.Alloc(2 * n * slotBytes)
	items := make([]Value, 2*n)
	for i := range n {
		items[i] = t.At(i + 1)
	}
	// The order function may empty the table, and the items must still be measured.
	c.current.frames[len(c.current.frames)-1].varargs = items
	mergeSort(items[:n], items[n:], less)
	for i, item := range items[:n] {
		t.setInt(i+1, item)
	}
	return c.Args[:1]
}

func mergeSort(items, spare []Value, less func(x, y Value) bool) {
	if len(items) < 2 {
		return
	}
	half := len(items) / 2
	mergeSort(items[:half], spare, less)
	mergeSort(items[half:], spare, less)
	left, right := spare[:copy(spare, items[:half])], items[half:]
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && less(right[0], left[0]) {
			items[i], right = right[0], right[1:]
		} else {
			items[i], left = left[0], left[1:]
		}
	}
}

func (s *State) less(x, y Value) bool {
	s.Charge(2)
	switch a := x.(type) {
	case float64:
		if b, ok := y.(float64); ok {
			return a < b
		}
	case string:
		if b, ok := y.(string); ok {
			return s.collate(a, b) < 0
		}
	}
	handler := eitherMetamethod(x, y, "__lt")
	if handler == nil {
		s.Errorf("attempt to compare %s with %s", TypeName(x), TypeName(y))
	}
	return Truthy(s.callOne(handler, x, y))
}
