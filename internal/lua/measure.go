package lua

import "unsafe"

// sharedString is the length from which a string is counted once, however many hold it.
const sharedString = 64

// A census adds up what is reachable. It keeps a list of work, since a chain of tables may be
// far longer than Go's stack should grow.
type census struct {
	epoch   uint32
	bytes   int
	visited int
	pending []Value
	strings map[*byte]int // The longest that was seen at each address.
	others  map[any]bool  // What has no mark of its own: chunks, environments and holders.
}

func (s *State) measure() (bytes, visited int) {
	s.epoch++
	s.texts = [len(s.texts)]text{}
	c := &census{epoch: s.epoch, strings: map[*byte]int{}, others: map[any]bool{}}
	for co := s.current; co != nil; co = co.resumer {
		c.visit(co)
	}
	for _, env := range s.envs {
		c.visitEnv(env)
	}
	if s.options.Roots != nil {
		s.options.Roots(c.visit)
	}
	for len(c.pending) > 0 {
		last := len(c.pending) - 1
		v := c.pending[last]
		c.pending = c.pending[:last]
		c.open(v)
	}
	return c.bytes, c.visited
}

func (c *census) first(key any) bool {
	seen := c.others[key]
	c.others[key] = true
	return !seen
}

func (c *census) visitEnv(env *Env) {
	if c.first(env) {
		c.visitAll([]Value{env.Globals, env.Registry, env.stringMeta})
	}
}

func (c *census) visitAll(values []Value) {
	for _, v := range values {
		c.visit(v)
	}
}

func (c *census) enqueue(v Value, mark *uint32) {
	if *mark != c.epoch {
		*mark = c.epoch
		c.pending = append(c.pending, v)
	}
}

func (c *census) visit(value Value) {
	c.visited++
	switch v := value.(type) {
	case nil, bool, float64:
	case string:
		if c.bytes += stringBytes; len(v) < sharedString {
			c.bytes += len(v)
		} else if known := c.strings[unsafe.StringData(v)]; known < len(v) {
			c.strings[unsafe.StringData(v)] = len(v)
			c.bytes += len(v) - known
		}
	case *Table:
		if v != nil {
			c.enqueue(v, &v.mark)
		}
	case *cell:
		c.enqueue(v, &v.mark)
	case *Coroutine:
		if v != nil {
			c.enqueue(v, &v.mark)
		}
	case *Function:
		switch {
		case v == nil:
		case v.proto != nil || v.keeps != nil:
			c.enqueue(v, &v.mark)
		case !v.builtin:
			// Other States may have this function, so it cannot be marked.
			c.bytes += closureBytes
		}
	case Holder:
		if c.first(v) {
			c.pending = append(c.pending, v)
		}
	default:
		c.bytes += objectBytes
	}
}

func (c *census) open(value Value) {
	switch v := value.(type) {
	case *Table:
		c.bytes += tableBytes + cap(v.list)*slotBytes
		c.visit(v.meta)
		c.visitAll(v.list)
		if !v.borrowed {
			c.bytes += cap(v.entries)*entryBytes + len(v.index)*4
			for _, e := range v.entries {
				c.visit(e.key)
				c.visit(e.value)
			}
		}
	case *cell:
		c.bytes += cellBytes
		c.visit(v.value)
	case *Function:
		c.bytes += closureBytes + 8*len(v.upvalues) + slotBytes*len(v.keeps)
		c.visitAll(v.keeps)
		for _, upvalue := range v.upvalues {
			c.visit(upvalue)
		}
		if v.proto != nil {
			c.visit(v.globals)
			c.visitEnv(v.env)
			if c.first(v.proto.chunk) {
				c.bytes += v.proto.chunk.bytes
			}
		}
	case *Coroutine:
		c.bytes += coroutineBytes + len(v.stack)*slotBytes + cap(v.frames)*frameBytes
		c.visited += len(v.stack) / 8
		// What lies above the top is not counted, so Go must not keep it either.
		top := min(max(v.height(), v.top), len(v.stack))
		clear(v.stack[top:])
		clear(v.frames[len(v.frames):cap(v.frames)])
		c.visitAll(v.stack[:top])
		c.visit(v.body)
		for _, f := range v.frames {
			c.bytes += len(f.varargs) * slotBytes
			c.visitAll(f.varargs)
			c.visit(f.function)
		}
	case Holder:
		c.bytes += objectBytes
		v.Holds(c.visit)
	}
}
