package lua

import (
	"strings"
)

// prepare reads the subject and the pattern, and returns where the pattern starts after an anchor.
func (m *matcher) prepare(c *Call) (p int) {
	c.Charge(4)
	m.state, m.subject, m.pattern = c.State, c.text(c.Text(0)), c.text(c.Text(1))
	if m.patternAt(0) == '^' {
		return 1
	}
	return 0
}

// search finds the first match from a place on. An anchored pattern is tried there alone.
func (m *matcher) search(from, p int) (start, end int) {
	for ; from <= m.subject.len(); from++ {
		if end = m.try(from, p); end != noMatch || p > 0 {
			return from, end
		}
	}
	return 0, noMatch
}

// searchPlain is search for a pattern in which nothing is special.
func (m *matcher) searchPlain(from int) (start, end int) {
	n := m.pattern.len()
	if m.subject.units == nil && from <= m.subject.len() {
		if i := m.state.indexOf(m.subject.source[from:], m.pattern.source); i >= 0 {
			return from + i, from + i + n
		}
		return 0, noMatch
	}
	for ; from+n <= m.subject.len(); from++ {
		same := 0
		for same < n && m.subject.at(from+same) == m.pattern.at(same) {
			same++
		}
		if m.state.Charge(1 + same/4); same == n {
			return from, from + n
		}
	}
	return 0, noMatch
}

// capture is one capture of the match from start to end. With none, the first is the whole match.
func (m *matcher) capture(i, start, end int) Value {
	if i > 0 && i >= m.captured {
		m.state.Errorf("invalid capture index %%%d", i+1)
	}
	if m.captured > 0 {
		start, end = m.captures[i].start, m.captures[i].end
	}
	switch end {
	case stillOpen:
		m.state.Errorf("unfinished capture")
	case positionOnly:
		return integer(start + 1)
	}
	return m.state.substring(&m.subject, start, end)
}

func (m *matcher) appendCaptures(to []Value, start, end int) []Value {
	for i := range max(m.captured, 1) {
		m.state.Charge(2)
		to = append(to, m.capture(i, start, end))
	}
	return to
}

func find(c *Call) []Value {
	var m matcher
	p := m.prepare(c)
	start, _ := span(c.intOr(2, 1), -1, m.subject.len())
	var end int
	if c.chargeBytes(m.pattern.len()); Truthy(c.Arg(3)) || !strings.ContainsAny(m.pattern.source, "^$*+?.([%-") {
		start, end = m.searchPlain(start)
	} else {
		start, end = m.search(start, p)
	}
	if end == noMatch {
		return c.Return(nil)
	}
	results := c.Return(integer(start+1), integer(end))
	if m.captured == 0 {
		return results
	}
	return m.appendCaptures(results, start, end)
}

func match(c *Call) []Value {
	var m matcher
	p := m.prepare(c)
	from, _ := span(c.intOr(2, 1), -1, m.subject.len())
	start, end := m.search(from, p)
	if end == noMatch {
		return c.Return(nil)
	}
	return m.appendCaptures(c.Return(), start, end)
}

func gmatch(c *Call) []Value {
	// The iterator keeps the strings and not their units, which a measurement would not see.
	subject, pattern, from := c.Text(0), c.Text(1), 0
	c.Alloc(closureBytes + objectBytes + 2*slotBytes)
	return c.Return(builtin("gmatch", func(c *Call) []Value {
		m := matcher{state: c.State, subject: c.text(subject), pattern: c.text(pattern)}
		start, end := m.search(from, 0)
		if end == noMatch {
			from = m.subject.len() + 1
			return c.Return(nil)
		}
		from = max(end, start+1)
		return m.appendCaptures(c.Return(), start, end)
	}, subject, pattern))
}

func gsub(c *Call) []Value {
	var m matcher
	p := m.prepare(c)
	// A replacing function may push the units out of the State's sight while they are still in use.
	c.Alloc(2 * (len(m.subject.units) + len(m.pattern.units)))
	replacement := c.Arg(2)
	if template, ok := ToString(replacement); ok {
		replacement = template
	} else if kind := TypeName(replacement); kind != "table" && kind != "function" {
		c.Expected(2, "string, function or table")
	}
	b, copied, count := Builder{State: c.State}, 0, 0
	for from, most := 0, c.intOr(3, m.subject.len()+1); count < most && (p == 0 || count == 0); count++ {
		start, end := m.search(from, p)
		if end == noMatch {
			break
		}
		b.addUnits(&m.subject, copied, start)
		m.replace(&b, replacement, start, end)
		copied, from = end, max(end, start+1)
	}
	if count == 0 {
		return c.Return(m.subject.source, 0.0)
	}
	b.addUnits(&m.subject, copied, m.subject.len())
	return c.Return(b.String(), integer(count))
}

func (m *matcher) replace(b *Builder, replacement Value, start, end int) {
	// The captures are garbage after each replacement, unlike what the builder holds.
	s, pinned := m.state, m.state.pinned
	var value Value
	switch r := replacement.(type) {
	case string:
		m.expand(b, r, start, end)
		return
	case *Table:
		value = s.Index(r, m.capture(0, start, end))
	default:
		value = s.callOne(r, m.appendCaptures(nil, start, end)...)
	}
	s.pinned = pinned
	if piece, ok := ToString(value); ok {
		b.Add(piece)
	} else if Truthy(value) {
		s.Errorf("invalid replacement value (a %s)", TypeName(value))
	} else {
		b.addUnits(&m.subject, start, end)
	}
}

// expand writes a template, in which %1 is a capture and %0 the match.
func (m *matcher) expand(b *Builder, template string, start, end int) {
	for {
		m.state.Charge(2)
		plain, rest, found := strings.Cut(template, "%")
		switch b.Add(plain); {
		case !found:
			return
		case rest == "" || rest[0] != '%' && !isDigit(rest[0]):
			m.state.Errorf("invalid use of '%%' in replacement string")
		case rest[0] == '%':
			b.Add("%")
		case rest[0] == '0':
			b.addUnits(&m.subject, start, end)
		default:
			pinned := m.state.pinned
			piece, _ := ToString(m.capture(int(rest[0]-'1'), start, end))
			m.state.pinned = pinned
			b.Add(piece)
		}
		template = rest[1:]
	}
}
