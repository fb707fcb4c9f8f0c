package lua

import (
	"strings"
	"unicode"
)

var stringLibrary = standard(map[string]Func{
	// MoonSharp's byte gives a question mark for what does not fit one.
	"byte": codes(func(unit rune) rune {
		if unit > 0xFF {
			return '?'
		}
		return unit
	}),
	"char": func(c *Call) []Value {
		b := Builder{State: c.State}
		for i := range c.Args {
			b.AddRune(rune(uint16(c.Int(i))))
		}
		return c.Return(b.String())
	},
	"contains":   relation(func(s *State, whole, part string) bool { return s.indexOf(whole, part) >= 0 }),
	"endsWith":   relation(func(_ *State, whole, part string) bool { return strings.HasSuffix(whole, part) }),
	"find":       find,
	"format":     format,
	"gmatch":     gmatch,
	"gsub":       gsub,
	"len":        stringLen,
	"lower":      recase(unicode.ToLower),
	"match":      match,
	"rep":        repeat,
	"reverse":    reverse,
	"startsWith": relation(func(_ *State, whole, part string) bool { return strings.HasPrefix(whole, part) }),
	"sub": func(c *Call) []Value {
		t := c.text(c.Text(0))
		i, j := span(c.intOr(1, 1), c.intOr(2, -1), t.len())
		return c.Return(c.substring(&t, i, j))
	},
	"unicode": codes(func(unit rune) rune { return unit }),
	"upper":   recase(unicode.ToUpper),
}, nil)

// span turns Lua's first and last positions, which count from the end if negative, into slice bounds.
func span(first, last, length int) (from, to int) {
	if first < 0 {
		first += length + 1
	}
	if last < 0 {
		last += length + 1
	}
	return max(first, 1) - 1, min(last, length)
}

func stringLen(c *Call) []Value {
	t := c.text(c.Text(0))
	return c.Return(integer(t.len()))
}

func codes(filter func(unit rune) rune) Func {
	return func(c *Call) []Value {
		t, start := c.text(c.Text(0)), c.intOr(1, 1)
		from, to := span(start, c.intOr(2, start), t.len())
		results := c.many(to - from)
		for i := range results {
			results[i] = integer(int(filter(t.at(from + i))))
		}
		return results
	}
}

// relation is false if either string is nil.
func relation(holds func(s *State, whole, part string) bool) Func {
	return func(c *Call) []Value {
		if c.Arg(0) == nil || c.Arg(1) == nil {
			return c.Return(false)
		}
		c.chargeBytes(len(c.Text(1)))
		return c.Return(holds(c.State, c.Text(0), c.Text(1)))
	}
}

// indexOf is strings.Index, charged as it goes. Go's own can be made to take quadratic time
// for a long part.
func (s *State) indexOf(whole, part string) int {
	head := part[:min(len(part), 16)]
	for from := 0; ; from++ {
		skipped := strings.Index(whole[from:], head)
		if skipped < 0 {
			s.chargeBytes(len(whole) - from)
			return -1
		}
		s.Charge(1 + (skipped+len(part))/bytesPerStep)
		if from += skipped; strings.HasPrefix(whole[from:], part) {
			return from
		}
	}
}

func recase(change func(rune) rune) Func {
	return func(c *Call) []Value {
		source, b := c.Text(0), Builder{State: c.State}
		c.Charge(len(source) / 2)
		for b.reserve(len(source) + 4); source != ""; {
			r, size := decodeRune(source)
			b.AddRune(change(r))
			source = source[size:]
		}
		return c.Return(b.String())
	}
}

func repeat(c *Call) []Value {
	piece, n, separator := c.Text(0), c.Int(1), c.textOr(2, "")
	if n < 1 || piece == "" && separator == "" {
		return c.Return("")
	}
	b := Builder{State: c.State}
	b.reserve(int(min(float64(n)*float64(len(piece)+len(separator)), float64(c.options.Memory)*2)))
	c.Charge(n / 2)
	for b.Add(piece); n > 1; n-- {
		b.Add(separator)
		b.Add(piece)
	}
	return c.Return(b.String())
}

func reverse(c *Call) []Value {
	t, b := c.text(c.Text(0)), Builder{State: c.State}
	c.Charge(t.len() / 2)
	for i := t.len() - 1; i >= 0; i-- {
		b.AddRune(t.at(i))
	}
	return c.Return(b.String())
}
