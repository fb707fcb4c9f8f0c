package lua

func (c *compiler) inRegister(e *expr) bool { return e.kind == exprVariable && !e.variable.captured }

// operand returns a constant or a register that has the value of e, taking a new one if it must.
func (c *compiler) operand(e *expr) int32 {
	switch {
	case e.kind == exprConstant:
		return c.constant(e.value)
	case c.inRegister(e):
		return e.variable.register
	}
	register := c.take(1)
	c.compute(e, register)
	return register
}

// push puts the values of a list in new registers, cut or padded to the count that is wanted.
// For all, it returns how many there are, which is all again if the last may have any number.
func (c *compiler) push(list []*expr, want int, line int32) int32 {
	first := c.free
	for i, e := range list {
		switch last := i == len(list)-1; {
		case last && e.multiple() && want == all:
			c.pushMultiple(e, all)
			return all
		case last && e.multiple():
			c.pushMultiple(e, max(want-i, 0))
		default:
			c.compute(e, c.take(1))
		}
	}
	if want == all {
		return int32(len(list))
	}
	if missing := want - int(c.free-first); missing > 0 {
		c.emit(line, opClear, c.take(missing), int32(missing), 0)
	}
	c.free = first + int32(want)
	return int32(want)
}

// pushMultiple puts the values of a call, or of "...", in new registers.
func (c *compiler) pushMultiple(e *expr, want int) {
	first := c.take(1)
	switch e.kind {
	case exprVarargs:
		c.emit(e.line, opVarargs, first, 0, int32(want))
	case exprCall:
		c.compute(e.left, first)
		c.emit(e.line, opCall, first, c.push(e.list, all, e.line), int32(want))
		c.hint(first, e.left)
	default:
		self := c.take(1)
		c.compute(e.left, self)
		c.emit(e.line, opGet, first, self, c.constant(e.right.value))
		c.hint(self, e.left)
		count := c.push(e.list, all, e.line)
		if count != all {
			count++
		}
		call := c.emit(e.line, opCall, first, count, int32(want))
		c.hints = append(c.hints, hint{call, first, "method", lastName(e.right)})
	}
	c.free = first
	c.take(max(want, 0))
}

// compute puts one value in a register. Unless e is an index or a binary operation, the register
// must be the last that was taken.
func (c *compiler) compute(e *expr, to int32) {
	if c.depth++; c.depth > maxChain {
		syntaxError(e.line, "the expression is too long")
	}
	free := c.free
	switch e.kind {
	case exprConstant:
		c.emit(e.line, opMove, to, c.constant(e.value), 0)
	case exprVariable:
		switch v := e.variable; {
		case v.owner != c.source:
			c.emit(e.line, opGetUpvalue, to, c.upvalue(v), 0)
		case v.captured:
			c.emit(e.line, opGetCell, to, v.register, 0)
		default:
			c.emit(e.line, opMove, to, v.register, 0)
		}
	case exprGlobal:
		c.emit(e.line, opGetGlobal, to, 0, c.constant(e.value))
	case exprGlobals:
		c.emit(e.line, opGetGlobals, to, 0, 0)
	case exprIndex:
		table := c.operand(e.left)
		c.emit(e.line, opGet, to, table, c.operand(e.right))
		c.hint(table, e.left)
	case exprCall, exprMethod, exprVarargs:
		c.free = to
		c.pushMultiple(e, 1)
	case exprFunction:
		c.children = append(c.children, c.compile(e.function, c))
		c.emit(e.line, opClosure, to, int32(len(c.children)-1), 0)
	case exprTable:
		c.table(e, to)
	case exprParens:
		c.compute(e.left, to)
	case exprUnary:
		operand := c.operand(e.left)
		if c.emit(e.line, e.op, to, operand, operand); e.op != opNot {
			c.hint(operand, e.left)
		}
	case exprBinary:
		left, right := c.operand(e.left), c.operand(e.right)
		if c.emit(e.line, e.op, to, left, right); e.op != opEqual && e.op != opUnequal {
			c.hint(left, e.left)
			c.hint(right, e.right)
		}
	case exprLogical:
		c.compute(e.left, to)
		skip := c.emit(e.line, e.op, to, 0, 0)
		c.compute(e.right, to)
		c.land(skip)
	case exprConcat:
		c.free = to
		c.push(e.list, len(e.list), e.line)
		c.emit(e.line, opConcat, to, int32(len(e.list)), 0)
		for i, piece := range e.list {
			c.hint(to+int32(i), piece)
		}
	}
	c.free = free
	c.depth--
}

func (c *compiler) table(e *expr, to int32) {
	create, free := c.emit(e.line, opNewTable, to, 0, 0), c.free
	var items, fields int32
	for i := 0; i < len(e.list); i += 2 {
		switch key, value := e.list[i], e.list[i+1]; {
		case key != nil:
			fields++
			c.emit(key.line, opSet, to, c.operand(key), c.operand(value))
		case value.multiple() && i+2 == len(e.list):
			c.pushMultiple(value, all)
			c.emit(value.line, opSetItems, to, items+1, free)
		default:
			items++
			c.emit(value.line, opSetItem, to, items, c.operand(value))
		}
		c.free = free
	}
	c.code[create].b, c.code[create].c = items, fields
}
