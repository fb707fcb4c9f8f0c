package values

import (
	"errors"
	"strconv"
	"strings"

	"github.com/baize/baize/internal/lua"
)

// The characters that have a short escape, and their letters.
const (
	escaped = "\"\\\b\f\n\r\t"
	escapes = `"\bfnrt`
)

// A decoder forgives what Tabletop Simulator's does: control characters and unknown escapes in a
// string, and any text after the value.
type decoder struct {
	state *lua.State
	text  string
	at    int
	depth int
}

func decode(s *lua.State, text string) lua.Value {
	s.Charge(len(text) / 4)
	if strings.TrimSpace(text) == "" {
		return nil
	}
	d := decoder{state: s, text: text}
	return d.value()
}

func (d *decoder) expected(what string) {
	d.state.Errorf("invalid JSON: %s expected at byte %d", what, d.at+1)
}

// accept skips blanks, and then the word if it is there.
func (d *decoder) accept(word string) bool {
	for d.at < len(d.text) && d.text[d.at] <= ' ' {
		d.at++
	}
	if !strings.HasPrefix(d.text[d.at:], word) {
		return false
	}
	d.at += len(word)
	return true
}

func (d *decoder) value() lua.Value {
	d.state.Charge(6)
	switch {
	case d.accept(`"`):
		return d.quoted()
	case d.accept("{"):
		return d.table("}", d.key)
	case d.accept("["):
		count := 0.0
		return d.table("]", func() lua.Value {
			count++
			return count
		})
	case d.accept("true"):
		return true
	case d.accept("false"):
		return false
	case d.accept("null"):
		return nil
	}
	end := len(d.text) - len(strings.TrimLeft(d.text[d.at:], "0123456789+-.eE"))
	f, ok := lua.ToNumber(d.text[d.at:end])
	if !ok {
		// A number that is too large is infinite, which strconv is slow to find.
		d.state.Charge(2000)
		var err error
		if f, err = strconv.ParseFloat(d.text[d.at:end], 64); err != nil && !errors.Is(err, strconv.ErrRange) {
			d.expected("a value")
		}
	}
	d.at = end
	return f
}

func (d *decoder) key() lua.Value {
	if !d.accept(`"`) {
		d.expected("a name in quotes")
	}
	name := d.quoted()
	if !d.accept(":") {
		d.expected("':'")
	}
	return name
}

func (d *decoder) table(closer string, key func() lua.Value) *lua.Table {
	if d.depth++; d.depth > maxJSONDepth {
		d.state.Errorf("invalid JSON: it is more than %d deep", maxJSONDepth)
	}
	t := d.state.NewTable()
	for first := true; !d.accept(closer); first = false {
		if !first && !d.accept(",") {
			d.expected("',' or '" + closer + "'")
		}
		t.Set(key(), d.value())
	}
	d.depth--
	return t
}

func (d *decoder) quoted() string {
	b := lua.Builder{State: d.state}
	for {
		d.state.Charge(2)
		rest := d.text[d.at:]
		stop := strings.IndexAny(rest, `"\`)
		if stop < 0 || rest[stop:] == `\` {
			d.at = len(d.text)
			d.expected("a closing quote")
		}
		b.Add(rest[:stop])
		if d.at += stop + 1; rest[stop] == '"' {
			return b.String()
		}
		d.escape(&b, rest[stop+1:])
	}
}

func (d *decoder) escape(b *lua.Builder, rest string) {
	if short := strings.IndexByte(escapes, rest[0]); short >= 0 {
		b.Add(escaped[short : short+1])
		d.at++
	} else if rest[0] == 'u' && len(rest) > 4 {
		if unit, err := strconv.ParseUint(rest[1:5], 16, 16); err == nil {
			b.AddRune(rune(unit))
			d.at += 5
		}
	}
}
