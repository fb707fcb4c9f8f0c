package lua

// A scope is a block that is being compiled.
type scope struct {
	outer   *scope
	first   int32 // The first register of its variables.
	labels  map[string]int32
	forward map[string][]jump // The gotos in it whose label is yet to come.
}

type jump struct {
	pc, line int32
	free     int32 // The variables below this register have values at the jump.
}

// breakLabel is the label after each loop. No script can spell it, since it is a keyword.
const breakLabel = "break"

func (c *compiler) open() { c.scope = &scope{outer: c.scope, first: c.free} }

// aim points a goto at a label that the scope has passed, or else leaves it to wait there.
func (c *compiler) aim(label string, j jump) {
	s := c.scope
	if target, ok := s.labels[label]; ok {
		c.code[j.pc].c = target
		return
	}
	if s.forward == nil {
		s.forward = map[string][]jump{}
	}
	s.forward[label] = append(s.forward[label], j)
}

func (c *compiler) shut() {
	s := c.scope
	c.scope, c.free = s.outer, s.first
	stray, strayLabel := jump{pc: c.here()}, ""
	for label, jumps := range s.forward {
		for _, j := range jumps {
			if j.free = s.first; s.outer != nil {
				c.aim(label, j)
			} else if j.pc < stray.pc {
				stray, strayLabel = j, label
			}
		}
	}
	if strayLabel == breakLabel {
		syntaxError(stray.line, "'break' is not inside a loop")
	} else if strayLabel != "" {
		syntaxError(stray.line, "no visible label '%s' for goto", excerpt(strayLabel))
	}
}

// label lands the gotos that wait for it. The variables below free are in scope there.
func (c *compiler) label(name string, free int32) {
	for _, j := range c.scope.forward[name] {
		if j.free < free {
			syntaxError(j.line, "goto %s jumps into the scope of a local", excerpt(name))
		}
		c.land(j.pc)
	}
	delete(c.scope.forward, name)
}

func (c *compiler) goTo(label string, line int32) {
	c.aim(label, jump{c.emit(line, opJump, 0, 0, 0), line, c.free})
}

func (c *compiler) block(body []*stmt) {
	c.open()
	// The block's variables have ended at the labels that close it.
	end := len(body)
	for end > 0 && body[end-1].kind == stmtLabel {
		end--
	}
	for i, s := range body {
		if i == end {
			c.free = c.scope.first
		}
		c.statement(s)
	}
	c.shut()
}

func (c *compiler) statement(s *stmt) {
	first := c.free
	switch s.kind {
	case stmtLocal:
		c.push(s.values, len(s.variables), s.line)
		c.bind(s.variables, first, s.line)
		return
	case stmtLocalFunction:
		c.emit(s.line, opClear, c.take(1), 1, 0)
		c.bind(s.variables, first, s.line)
		c.assign([]*expr{{kind: exprVariable, line: s.line, variable: s.variables[0]}}, s.values, s.line)
		c.free = first + 1
		return
	case stmtCall:
		c.pushMultiple(s.values[0], 0)
	case stmtAssign:
		c.assign(s.targets, s.values, s.line)
	case stmtDo:
		c.block(s.blocks[0])
	case stmtIf:
		c.branches(s)
	case stmtWhile, stmtRepeat, stmtCount, stmtIterate:
		c.open()
		c.loop(s)
		c.label(breakLabel, first)
		c.shut()
	case stmtReturn:
		count := c.push(s.values, all, s.line)
		if len(s.values) == 1 && count == all && s.values[0].kind != exprVarargs {
			c.code[c.here()-1].op = opTailCall
		}
		c.emit(s.line, opReturn, first, count, 0)
	case stmtBreak:
		c.goTo(breakLabel, s.line)
	case stmtGoto:
		c.goTo(s.label, s.line)
	case stmtLabel:
		if _, taken := c.scope.labels[s.label]; taken {
			syntaxError(s.line, "label '%s' is already defined", excerpt(s.label))
		}
		if c.scope.labels == nil {
			c.scope.labels = map[string]int32{}
		}
		c.scope.labels[s.label] = c.here()
		c.label(s.label, c.free)
	}
	c.free = first
}

// unless returns a jump that is taken if the condition fails.
func (c *compiler) unless(condition *expr) int32 {
	first, op := c.free, opJumpUnless
	if condition.kind == exprUnary && condition.op == opNot {
		condition, op = condition.left, opJumpIf
	}
	jump := c.emit(condition.line, op, c.operand(condition), 0, 0)
	c.free = first
	return jump
}

func (c *compiler) branches(s *stmt) {
	var exits []int32
	for i, condition := range s.values {
		skip := c.unless(condition)
		if c.block(s.blocks[i]); i+1 < len(s.blocks) {
			exits = append(exits, c.emit(s.line, opJump, 0, 0, 0))
		}
		c.land(skip)
	}
	if len(s.blocks) > len(s.values) {
		c.block(s.blocks[len(s.values)])
	}
	c.land(exits...)
}

func (c *compiler) loop(s *stmt) {
	first, start, body := c.free, c.here(), s.blocks[0]
	switch s.kind {
	case stmtWhile:
		exit := c.unless(s.values[0])
		c.block(body)
		c.emit(s.line, opJump, 0, 0, start)
		c.land(exit)
	case stmtRepeat:
		for _, inner := range body {
			c.statement(inner)
		}
		again := c.unless(s.values[0])
		c.code[again].c = start
	case stmtCount:
		for _, e := range s.values {
			c.compute(e, c.take(1))
		}
		if len(s.values) == 2 {
			c.emit(s.line, opMove, c.take(1), c.constant(1.0), 0)
		}
		enter := c.emit(s.line, opCountStart, first, 0, 0)
		c.bind(s.variables, c.take(1), s.line)
		c.block(body)
		c.emit(s.line, opCountNext, first, 0, enter+1)
		c.land(enter)
	case stmtIterate:
		c.push(s.values, 3, s.line)
		c.emit(s.line, opIterateFrom, first, 0, 0)
		enter := c.emit(s.line, opJump, 0, 0, 0)
		// The call of the iterator takes three registers.
		c.bind(s.variables, c.take(max(3, len(s.variables))), s.line)
		c.block(body)
		c.land(enter)
		c.emit(s.line, opIterate, first, 0, int32(len(s.variables)))
		c.hint(first+3, s.values[0])
		c.emit(s.line, opIterateNext, first, 0, enter+1)
	}
}

func (c *compiler) assign(targets, values []*expr, line int32) {
	if len(targets) == 1 && len(values) == 1 {
		target, value := targets[0], values[0]
		var table, key int32
		switch {
		case target.kind == exprIndex:
			table, key = c.operand(target.left), c.operand(target.right)
		case c.inRegister(target) && (value.kind == exprBinary || value.kind == exprIndex):
			// These write their result only once they have read everything.
			c.compute(value, target.variable.register)
			return
		}
		c.store(target, table, key, c.operand(value))
		return
	}
	// Tables and keys are copied, since one assignment may change a variable that the next uses.
	places := make([]int32, len(targets))
	for i, target := range targets {
		if places[i] = c.free; target.kind == exprIndex {
			c.compute(target.left, c.take(1))
			c.compute(target.right, c.take(1))
		}
	}
	first := c.free
	c.push(values, len(targets), line)
	for i, target := range targets {
		c.store(target, places[i], places[i]+1, first+int32(i))
	}
}

// store writes a value to a target. The table and key matter only for an index.
func (c *compiler) store(target *expr, table, key, value int32) {
	switch v, line := target.variable, target.line; {
	case target.kind == exprIndex:
		c.emit(line, opSet, table, key, value)
		c.hint(table, target.left)
	case target.kind == exprGlobal:
		c.emit(line, opSetGlobal, 0, c.constant(target.value), value)
	case target.kind == exprGlobals:
		c.emit(line, opSetGlobals, 0, value, 0)
	case v.owner != c.source:
		c.emit(line, opSetUpvalue, c.upvalue(v), value, 0)
	case v.captured:
		c.emit(line, opSetCell, v.register, value, 0)
	default:
		c.emit(line, opMove, v.register, value, 0)
	}
}
