package lua

import (
	"slices"
	"unsafe"
)

// The limits on a script's source. They bound the compiler's time, its memory and Go's stack.
const (
	maxSource  = 32 << 20
	maxTokens  = 1_000_000
	maxNesting = 400    // Blocks and brackets inside one another.
	maxChain   = 20_000 // Operators or suffixes in a row.
)

// Chunk is a compiled script. It never changes, so any number of environments and States may share it.
type Chunk struct {
	main  *proto
	bytes int
}

// Compile reads a script. The name is only for its error, which is an *Error of the kind Syntax.
func Compile(name, source string) (chunk *Chunk, err error) {
	defer func() {
		if r := recover(); r != nil {
			e, ok := r.(*Error)
			if !ok {
				panic(r)
			}
			e.Chunk = name
			chunk, err = nil, e
		}
	}()
	if len(source) > maxSource {
		syntaxError(1, "the script is longer than %d MiB", maxSource>>20)
	}
	// Names are slices of the source, and so keep it alive.
	u := &unit{chunk: &Chunk{bytes: len(source)}, capturesLeft: min(len(source), maxTokens)}
	u.chunk.main = u.compile(parse(source), nil)
	return u.chunk, nil
}

// A unit is what the compilers of one chunk's functions share.
type unit struct {
	chunk        *Chunk
	depth        int
	capturesLeft int // A variable is captured anew at each level between it and its use.
}

// A compiler writes the code of one function.
type compiler struct {
	*unit
	*proto
	outer    *compiler
	source   *funcBody
	free     int32 // The first register that is not in use.
	scope    *scope
	known    map[Value]int32
	upvalues map[*variable]int32
}

func (u *unit) compile(f *funcBody, outer *compiler) *proto {
	p := &proto{chunk: u.chunk, params: len(f.params), vararg: f.vararg, empty: len(f.body) == 0}
	c := &compiler{unit: u, proto: p, outer: outer, source: f, known: map[Value]int32{}, upvalues: map[*variable]int32{}}
	c.bind(f.params, c.take(len(f.params)), f.line)
	c.block(f.body)
	c.emit(f.line, opReturn, 0, 0, 0)

	p.code, p.lines, p.hints = slices.Clone(p.code), slices.Clone(p.lines), slices.Clone(p.hints)
	u.chunk.bytes += int(unsafe.Sizeof(*p)) + len(p.code)*int(unsafe.Sizeof(instruction{})+4) +
		len(p.hints)*int(unsafe.Sizeof(hint{})) + cap(p.constants)*(slotBytes+stringBytes) + 4*cap(p.captures)
	return p
}

func (c *compiler) here() int32 { return int32(len(c.code)) }

func (c *compiler) emit(line int32, op opcode, a, b, third int32) int32 {
	c.code, c.lines = append(c.code, instruction{op, a, b, third}), append(c.lines, line)
	return c.here() - 1
}

// land points jumps at the next instruction.
func (c *compiler) land(jumps ...int32) {
	for _, jump := range jumps {
		c.code[jump].c = c.here()
	}
}

// take reserves n registers, and returns the first.
func (c *compiler) take(n int) int32 {
	first := c.free
	c.free += int32(n)
	c.registers = max(c.registers, int(c.free))
	return first
}

// bind gives variables the registers that hold their first values.
func (c *compiler) bind(variables []*variable, first, line int32) {
	for i, v := range variables {
		if v.register = first + int32(i); v.captured {
			c.emit(line, opNewCell, v.register, v.register, 0)
		}
	}
}

func (c *compiler) constant(v Value) int32 {
	operand, ok := c.known[v]
	if !ok {
		operand = ^int32(len(c.constants))
		c.known[v], c.constants = operand, append(c.constants, v)
		if text, isString := v.(string); isString {
			c.unit.chunk.bytes += len(text)
		}
	}
	return operand
}

func (c *compiler) upvalue(v *variable) int32 {
	index, ok := c.upvalues[v]
	if !ok {
		if c.capturesLeft--; c.capturesLeft < 0 {
			syntaxError(c.source.line, "the script's functions capture too many variables")
		}
		from := v.register
		if v.owner != c.outer.source {
			from = ^c.outer.upvalue(v)
		}
		index = int32(len(c.captures))
		c.upvalues[v], c.captures = index, append(c.captures, from)
	}
	return index
}

// hint notes that an operand of the last instruction is the value of e.
func (c *compiler) hint(operand int32, e *expr) {
	h := hint{pc: c.here() - 1, operand: operand}
	switch e.kind {
	case exprGlobal:
		h.kind, h.name = "global", e.value.(string)
	case exprVariable:
		if h.kind, h.name = "local", e.variable.name; e.variable.owner != c.source {
			h.kind = "upvalue"
		}
	case exprMethod, exprCall:
		if h.kind, h.name = "result of", lastName(e.left); e.kind == exprMethod {
			h.name = lastName(e.right)
		}
	case exprIndex:
		if h.kind = "field"; e.right.kind == exprConstant {
			h.name = lastName(e.right)
		} else {
			h.kind, h.name = "an element of", lastName(e.left)
		}
	}
	if h.name != "" {
		c.hints = append(c.hints, h)
	}
}

// lastName is the word by which a reader knows an expression, if it has one.
func lastName(e *expr) string {
	if e.kind == exprIndex && e.right.kind == exprConstant {
		e = e.right
	}
	if e.kind == exprVariable {
		return e.variable.name
	}
	name, _ := ToString(e.value)
	return name
}
