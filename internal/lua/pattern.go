package lua

import "unicode"

const (
	maxCaptures     = 32
	maxPatternDepth = 200
)

// These stand in for a capture's end.
const (
	stillOpen    = -1
	positionOnly = -2
)

const noMatch = -1

// A matcher tries a pattern on a subject by backtracking, and is charged for each try.
type matcher struct {
	state            *State
	subject, pattern text
	depth            int
	captured         int
	captures         [maxCaptures]struct{ start, end int }
}

// try matches the pattern from p on at one place, and returns where the match ends.
func (m *matcher) try(at, p int) int {
	m.captured, m.depth = 0, 0
	return m.match(at, p)
}

// patternAt is -1 past the end.
func (m *matcher) patternAt(p int) rune {
	if p < m.pattern.len() {
		return m.pattern.at(p)
	}
	return -1
}

func (m *matcher) match(at, p int) int {
	if m.depth++; m.depth > maxPatternDepth {
		m.state.Errorf("pattern too complex")
	}
	end := m.sequence(at, p)
	m.depth--
	return end
}

func (m *matcher) sequence(at, p int) int {
	for at != noMatch {
		m.state.Charge(1)
		switch this, following := m.patternAt(p), m.patternAt(p+1); {
		case this < 0:
			return at
		case this == '(' && following == ')':
			return m.openCapture(at, p+2, positionOnly)
		case this == '(':
			return m.openCapture(at, p+1, stillOpen)
		case this == ')':
			return m.closeCapture(at, p+1)
		case this == '$' && following < 0:
			if at != m.subject.len() {
				return noMatch
			}
			return at
		case this == '%' && following == 'b':
			at, p = m.balanced(at, p+2), p+4
		case this == '%' && following == 'f':
			at, p = m.frontier(at, p+2)
		case this == '%' && '0' <= following && following <= '9':
			at, p = m.again(at, int(following-'1')), p+2
		default:
			end := m.classEnd(p)
			switch m.patternAt(end) {
			case '*':
				return m.longest(at, at, p, end)
			case '+':
				return m.longest(at, at+1, p, end)
			case '-':
				return m.shortest(at, p, end)
			case '?':
				if m.accepts(at, p, end) {
					if result := m.match(at+1, end+1); result != noMatch {
						return result
					}
				}
				p = end + 1
			default:
				if !m.accepts(at, p, end) {
					return noMatch
				}
				at, p = at+1, end
			}
		}
	}
	return noMatch
}

// longest repeats a class as far as it can, and then gives back down to least.
func (m *matcher) longest(at, least, p, end int) int {
	for m.accepts(at, p, end) {
		at++
	}
	for ; at >= least; at-- {
		if result := m.match(at, end+1); result != noMatch {
			return result
		}
	}
	return noMatch
}

func (m *matcher) shortest(at, p, end int) int {
	for ; ; at++ {
		if result := m.match(at, end+1); result != noMatch || !m.accepts(at, p, end) {
			return result
		}
	}
}

func (m *matcher) openCapture(at, p, end int) int {
	if m.captured == maxCaptures {
		m.state.Errorf("too many captures")
	}
	m.captures[m.captured].start, m.captures[m.captured].end = at, end
	m.captured++
	result := m.match(at, p)
	if result == noMatch {
		m.captured--
	}
	return result
}

func (m *matcher) closeCapture(at, p int) int {
	i := m.captured - 1
	for i >= 0 && m.captures[i].end != stillOpen {
		i--
	}
	if i < 0 {
		m.state.Errorf("invalid pattern capture")
	}
	m.captures[i].end = at
	result := m.match(at, p)
	if result == noMatch {
		m.captures[i].end = stillOpen
	}
	return result
}

func (m *matcher) balanced(at, p int) int {
	opener, closer := m.patternAt(p), m.patternAt(p+1)
	if closer < 0 {
		m.state.Errorf("malformed pattern (missing arguments to '%%b')")
	}
	if at == m.subject.len() || m.subject.at(at) != opener {
		return noMatch
	}
	for open := 1; at+1 < m.subject.len(); at++ {
		m.state.Charge(1)
		switch m.subject.at(at + 1) {
		case closer:
			if open--; open == 0 {
				return at + 2
			}
		case opener:
			open++
		}
	}
	return noMatch
}

func (m *matcher) frontier(at, p int) (after, end int) {
	if m.patternAt(p) != '[' {
		m.state.Errorf("missing '[' after '%%f' in pattern")
	}
	var before, here rune
	if at > 0 {
		before = m.subject.at(at - 1)
	}
	if at < m.subject.len() {
		here = m.subject.at(at)
	}
	if end = m.classEnd(p); m.inSet(before, p, end) || !m.inSet(here, p, end) {
		return noMatch, end
	}
	return at, end
}

// again matches the text of an earlier capture.
func (m *matcher) again(at, i int) int {
	if i < 0 || i >= m.captured || m.captures[i].end == stillOpen {
		m.state.Errorf("invalid capture index %%%d", i+1)
	}
	for from := m.captures[i].start; from < m.captures[i].end; from, at = from+1, at+1 {
		if m.state.Charge(1); at == m.subject.len() || m.subject.at(at) != m.subject.at(from) {
			return noMatch
		}
	}
	return at
}

// classEnd returns the position after the character, class or set at p.
func (m *matcher) classEnd(p int) int {
	switch m.pattern.at(p) {
	case '%':
		if p+1 == m.pattern.len() {
			m.state.Errorf("malformed pattern (ends with '%%')")
		}
		return p + 2
	case '[':
		end := p + 1
		if m.patternAt(end) == '^' {
			end++
		}
		for start := end; end == start || m.patternAt(end) != ']'; end++ {
			if end >= m.pattern.len() {
				m.state.Errorf("malformed pattern (missing ']')")
			}
			if m.pattern.at(end) == '%' {
				end++
			}
		}
		m.state.Charge((end - p) / 4)
		return end + 1
	}
	return p + 1
}

// accepts reports whether the subject's unit at a place is in the class from p to end.
func (m *matcher) accepts(at, p, end int) bool {
	if m.state.Charge(1); at >= m.subject.len() {
		return false
	}
	switch unit, class := m.subject.at(at), m.pattern.at(p); class {
	case '.':
		return true
	case '%':
		return inClass(unit, m.pattern.at(p+1))
	case '[':
		return m.inSet(unit, p, end)
	default:
		return unit == class
	}
}

func (m *matcher) inSet(unit rune, p, end int) bool {
	m.state.Charge((end - p) / 4)
	wanted := m.pattern.at(p+1) != '^'
	if p++; !wanted {
		p++
	}
	for end--; p < end; p++ {
		this := m.pattern.at(p)
		found := this == unit
		if this == '%' {
			p++
			found = inClass(unit, m.pattern.at(p))
		} else if p+2 < end && m.pattern.at(p+1) == '-' {
			p += 2
			found = this <= unit && unit <= m.pattern.at(p)
		}
		if found {
			return wanted
		}
	}
	return !wanted
}

// inClass knows the letters of every alphabet, as .NET does.
func inClass(unit, class rune) bool {
	var in bool
	switch class | 0x20 {
	case 'a':
		in = unicode.IsLetter(unit)
	case 'c':
		in = unicode.IsControl(unit)
	case 'd':
		in = '0' <= unit && unit <= '9'
	case 'g':
		in = !unicode.IsControl(unit) && !unicode.IsSpace(unit)
	case 'l':
		in = unicode.IsLower(unit)
	case 'p':
		in = unicode.IsPunct(unit) || unit < unicode.MaxASCII && unicode.IsSymbol(unit)
	case 's':
		in = unicode.IsSpace(unit)
	case 'u':
		in = unicode.IsUpper(unit)
	case 'w':
		in = unicode.IsLetter(unit) || unicode.IsDigit(unit)
	case 'x':
		in = unit < unicode.MaxASCII && digitValue(byte(unit)) < 16
	case 'z':
		in = unit == 0
	default:
		return unit == class
	}
	return in == (class >= 'a')
}
