package lua

const (
	concatPriority = 5
	unaryPriority  = 8
	powerPriority  = 9
)

// binaryOperator returns a priority of 0 for a token that is no such operator.
func binaryOperator(kind string) (op opcode, priority int) {
	switch kind {
	case "or":
		return opJumpIf, 1
	case "and":
		return opJumpUnless, 2
	case "==":
		return opEqual, 3
	case "~=", "!=":
		return opUnequal, 3
	case "<":
		return opLess, 3
	case "<=":
		return opAtMost, 3
	case ">":
		return opGreater, 3
	case ">=":
		return opAtLeast, 3
	case "..":
		return opConcat, concatPriority
	case "+":
		return opAdd, 6
	case "-":
		return opSub, 6
	case "*":
		return opMul, 7
	case "/":
		return opDiv, 7
	case "%":
		return opMod, 7
	case "^":
		return opPow, powerPriority
	}
	return 0, 0
}

var unaryOperators = map[string]opcode{"not": opNot, "-": opNegate, "#": opLength}

func (p *parser) expression() *expr { return p.operation(0) }

func (p *parser) expressions() []*expr {
	list := []*expr{p.expression()}
	for p.accept(",") {
		list = append(list, p.expression())
	}
	return list
}

// operation reads operands for as long as the operators between them bind tighter than floor.
func (p *parser) operation(floor int) *expr {
	p.descend()
	e := p.operand()
	for {
		op, priority := binaryOperator(p.token.kind)
		if priority <= floor {
			p.depth--
			return e
		}
		line := p.token.line
		if op == opConcat {
			// A list, since scripts join hundreds of pieces in one expression.
			e = &expr{kind: exprConcat, line: line, list: []*expr{e}}
			for p.accept("..") {
				e.list = append(e.list, p.operation(concatPriority))
			}
			continue
		}
		if p.advance(); op == opPow {
			priority--
		}
		e = &expr{kind: exprBinary, op: op, line: line, left: e, right: p.operation(priority)}
		if op == opJumpIf || op == opJumpUnless {
			e.kind = exprLogical
		}
	}
}

func (p *parser) operand() *expr {
	t := p.token
	switch t.kind {
	case "not", "-", "#":
		p.advance()
		e := p.operation(unaryPriority)
		if f, ok := e.value.(float64); ok && t.kind == "-" && f != 0 {
			e.value = -f
			return e
		}
		return &expr{kind: exprUnary, op: unaryOperators[t.kind], line: t.line, left: e}
	case tokenNumber:
		return p.constant(number(t.number))
	case tokenString:
		return p.constant(t.text)
	case "nil":
		return p.constant(nil)
	case "true", "false":
		return p.constant(t.kind == "true")
	case "...":
		if !p.function.vararg {
			p.fail("cannot use '...' outside a vararg function")
		}
		p.advance()
		return &expr{kind: exprVarargs, line: t.line}
	case "{":
		return p.table()
	case "function":
		p.advance()
		return p.functionLiteral(t.line, nil)
	case "|":
		return p.closure(t.line, nil, "|", "|", func() []*stmt {
			return []*stmt{{kind: stmtReturn, line: t.line, values: []*expr{p.expression()}}}
		})
	}
	return p.suffixed()
}

// constant stands for the current token, and moves past it.
func (p *parser) constant(v Value) *expr {
	e := &expr{kind: exprConstant, line: p.token.line, value: v}
	p.advance()
	return e
}

func (p *parser) nameConstant() *expr {
	return &expr{kind: exprConstant, line: p.token.line, value: p.name()}
}

func (p *parser) field(of *expr) *expr {
	key := p.nameConstant()
	return &expr{kind: exprIndex, line: key.line, left: of, right: key}
}

func (p *parser) reference() *expr {
	line := p.token.line
	use := func(v *variable) *expr {
		v.captured = v.captured || v.owner != p.function
		return &expr{kind: exprVariable, line: line, variable: v}
	}
	name := p.name()
	switch v, env := p.visible[name], p.visible["_ENV"]; {
	case v != nil:
		return use(v)
	case name == "_ENV":
		return &expr{kind: exprGlobals, line: line}
	case env != nil:
		return &expr{kind: exprIndex, line: line, left: use(env), right: &expr{kind: exprConstant, line: line, value: name}}
	}
	return &expr{kind: exprGlobal, line: line, value: name}
}

func (p *parser) suffixed() *expr {
	var e *expr
	switch line := p.token.line; {
	case p.token.kind == tokenName:
		e = p.reference()
	case p.accept("("):
		e = &expr{kind: exprParens, line: line, left: p.expression()}
		p.close(")", "(", line)
	default:
		p.fail("unexpected symbol")
	}
	for {
		switch line, kind := p.token.line, p.token.kind; {
		case p.accept("."):
			e = p.field(e)
		case p.accept("["):
			e = &expr{kind: exprIndex, line: line, left: e, right: p.expression()}
			p.close("]", "[", line)
		case p.accept(":"):
			e = &expr{kind: exprMethod, line: line, left: e, right: p.nameConstant(), list: p.arguments()}
		case kind == "(" || kind == "{" || kind == tokenString:
			e = &expr{kind: exprCall, line: line, left: e, list: p.arguments()}
		default:
			return e
		}
	}
}

func (p *parser) arguments() (list []*expr) {
	line := p.token.line
	switch p.token.kind {
	case "{":
		return []*expr{p.table()}
	case tokenString:
		return []*expr{p.constant(p.token.text)}
	}
	if p.expect("("); p.token.kind != ")" {
		list = p.expressions()
	}
	p.close(")", "(", line)
	return list
}

func (p *parser) table() *expr {
	e := &expr{kind: exprTable, line: p.token.line}
	for p.advance(); p.token.kind != "}"; {
		var key *expr
		if p.accept("[") {
			key = p.expression()
			p.expect("]")
			p.expect("=")
		} else if ahead := p.lexer; p.token.kind == tokenName && ahead.scan().kind == "=" {
			key = p.nameConstant()
			p.advance()
		}
		if e.list = append(e.list, key, p.expression()); !p.accept(",") && !p.accept(";") {
			break
		}
	}
	p.close("}", "{", e.line)
	return e
}

func (p *parser) functionLiteral(line int32, implicit []string) *expr {
	return p.closure(line, implicit, "(", ")", func() []*stmt {
		body := p.statements()
		p.close("end", "function", line)
		return body
	})
}

// closure reads the parameters between two tokens, and then the body.
func (p *parser) closure(line int32, params []string, opener, closer string, body func() []*stmt) *expr {
	f, outer, scope := &funcBody{line: line}, p.function, len(p.declared)
	for p.expect(opener); p.token.kind != closer; {
		if f.vararg = p.accept("..."); f.vararg {
			break
		}
		if params = append(params, p.name()); !p.accept(",") {
			break
		}
	}
	p.expect(closer)
	p.function = f
	f.params = p.declare(params...)
	f.body = body()
	p.function = outer
	p.forget(scope)
	return &expr{kind: exprFunction, line: line, function: f}
}
