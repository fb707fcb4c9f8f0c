package lua

import "strings"

type parser struct {
	lexer
	token    token
	depth    int
	function *funcBody
	visible  map[string]*variable
	declared []*variable
}

func parse(source string) *funcBody {
	main := &funcBody{vararg: true, line: 1}
	p := &parser{lexer: lexer{source: source, line: 1}, function: main, visible: map[string]*variable{}}
	if strings.HasPrefix(source, "#!") {
		p.skipLine()
	}
	p.advance()
	main.body = p.block()
	p.expect(tokenEnd)
	return main
}

func (p *parser) advance() { p.token = p.scan() }

func (p *parser) fail(problem string) {
	near := excerpt(p.source[p.token.start:p.at])
	if p.token.kind == tokenEnd {
		near = tokenEnd
	}
	syntaxError(p.token.line, "%s near '%s'", problem, near)
}

func (p *parser) accept(kind string) bool {
	if p.token.kind != kind {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(kind string) {
	if !p.accept(kind) {
		p.fail("'" + kind + "' expected")
	}
}

// close expects the token that ends what began on the given line.
func (p *parser) close(kind, opener string, line int32) {
	if p.token.kind != kind && p.token.line != line {
		p.fail("'" + kind + "' expected (to close '" + opener + "' at line " + formatNumber(float64(line)) + ")")
	}
	p.expect(kind)
}

func (p *parser) name() string {
	name := p.token.text
	p.expect(tokenName)
	return name
}

func (p *parser) descend() {
	if p.depth++; p.depth > maxNesting {
		p.fail("the script is nested too deeply")
	}
}

func (p *parser) declare(names ...string) []*variable {
	variables := make([]*variable, len(names))
	for i, name := range names {
		v := &variable{name: name, owner: p.function, shadows: p.visible[name]}
		variables[i], p.visible[name], p.declared = v, v, append(p.declared, v)
	}
	return variables
}

// forget ends the scope of all but the first n variables.
func (p *parser) forget(n int) {
	for i := len(p.declared) - 1; i >= n; i-- {
		p.visible[p.declared[i].name] = p.declared[i].shadows
	}
	p.declared = p.declared[:n]
}

func (p *parser) block() []*stmt {
	scope := len(p.declared)
	body := p.statements()
	p.forget(scope)
	return body
}

func (p *parser) blockEnds() bool {
	switch p.token.kind {
	case "end", "else", "elseif", "until", tokenEnd:
		return true
	}
	return false
}

func (p *parser) statements() (body []*stmt) {
	p.descend()
	for !p.blockEnds() {
		if p.accept(";") {
			continue
		}
		s := p.statement()
		if body = append(body, s); s.kind == stmtReturn {
			for p.token.kind == ";" {
				p.advance()
			}
			break
		}
	}
	p.depth--
	return body
}

func (p *parser) statement() *stmt {
	s := &stmt{line: p.token.line}
	switch {
	case p.accept("if"):
		s.kind = stmtIf
		for more := true; more; more = p.accept("elseif") {
			s.values = append(s.values, p.expression())
			p.expect("then")
			s.blocks = append(s.blocks, p.block())
		}
		if p.accept("else") {
			s.blocks = append(s.blocks, p.block())
		}
		p.close("end", "if", s.line)
	case p.accept("while"):
		s.kind, s.values = stmtWhile, []*expr{p.expression()}
		p.doBlock(s, "while")
	case p.token.kind == "do":
		s.kind = stmtDo
		p.doBlock(s, "do")
	case p.accept("for"):
		p.forLoop(s)
	case p.accept("repeat"):
		scope := len(p.declared)
		s.kind, s.blocks = stmtRepeat, [][]*stmt{p.statements()}
		p.close("until", "repeat", s.line)
		s.values = []*expr{p.expression()}
		p.forget(scope)
	case p.accept("function"):
		p.functionStatement(s)
	case p.accept("local"):
		p.local(s)
	case p.accept("return"):
		if s.kind = stmtReturn; !p.blockEnds() && p.token.kind != ";" {
			s.values = p.expressions()
		}
	case p.accept("break"):
		s.kind = stmtBreak
	case p.accept("goto"):
		s.kind, s.label = stmtGoto, p.name()
	case p.accept("::"):
		s.kind, s.label = stmtLabel, p.name()
		p.expect("::")
	default:
		p.callOrAssignment(s)
	}
	return s
}

func (p *parser) doBlock(s *stmt, opener string) {
	p.expect("do")
	s.blocks = [][]*stmt{p.block()}
	p.close("end", opener, s.line)
}

func (p *parser) names() []string {
	names := []string{p.name()}
	for p.accept(",") {
		names = append(names, p.name())
	}
	return names
}

func (p *parser) forLoop(s *stmt) {
	names := p.names()
	if len(names) == 1 && p.accept("=") {
		if s.kind, s.values = stmtCount, p.expressions(); len(s.values) < 2 || len(s.values) > 3 {
			p.fail("a start, a limit and at most a step expected")
		}
	} else {
		p.expect("in")
		s.kind, s.values = stmtIterate, p.expressions()
	}
	scope := len(p.declared)
	s.variables = p.declare(names...)
	p.doBlock(s, "for")
	p.forget(scope)
}

func (p *parser) functionStatement(s *stmt) {
	target := p.reference()
	for p.accept(".") {
		target = p.field(target)
	}
	var implicit []string
	if p.accept(":") {
		target, implicit = p.field(target), []string{"self"}
	}
	s.kind, s.targets, s.values = stmtAssign, []*expr{target}, []*expr{p.functionLiteral(s.line, implicit)}
}

func (p *parser) local(s *stmt) {
	if p.accept("function") {
		s.kind, s.variables = stmtLocalFunction, p.declare(p.name())
		s.values = []*expr{p.functionLiteral(s.line, nil)}
		return
	}
	names := p.names()
	if p.accept("=") {
		s.values = p.expressions()
	}
	s.kind, s.variables = stmtLocal, p.declare(names...)
}

func (p *parser) callOrAssignment(s *stmt) {
	e := p.suffixed()
	if e.multiple() && p.token.kind != "=" && p.token.kind != "," {
		s.kind, s.values = stmtCall, []*expr{e}
		return
	}
	for ; ; e = p.suffixed() {
		if e.multiple() || e.kind == exprParens {
			p.fail("syntax error")
		}
		if s.targets = append(s.targets, e); !p.accept(",") {
			break
		}
	}
	p.expect("=")
	s.kind, s.values = stmtAssign, p.expressions()
}
