package values

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/baize/baize/internal/lua"
)

// maxHoles is how many nulls may pad a list with gaps. One with more is written as an object.
const maxHoles = 100_000

type encoder struct {
	lua.Builder
	pretty bool
	open   []*lua.Table
	indent int
}

func encode(s *lua.State, v lua.Value, pretty bool) string {
	e := encoder{Builder: lua.Builder{State: s}, pretty: pretty}
	e.value(v)
	return e.String()
}

func (e *encoder) value(value lua.Value) {
	e.State.Charge(4)
	switch v := value.(type) {
	case nil:
		e.Add("null")
	case bool:
		e.Add(fmt.Sprint(v))
	case float64:
		e.number(v)
	case string:
		e.quote(v)
	case *lua.Table:
		e.table(v)
	default:
		if object, ok := v.(lua.Mortal); !ok || !object.IsNil() {
			e.State.Errorf("JSON cannot hold a %s value", lua.TypeName(v))
		}
		e.Add("null")
	}
}

func (e *encoder) number(f float64) {
	e.State.Charge(4)
	// To a script, math.huge is infinity, and its 15 digits would round to past it.
	switch digits, _ := lua.ToString(f); {
	case math.IsNaN(f):
		e.Add("null")
	case f >= math.MaxFloat64:
		e.Add("1e+9999")
	case f <= -math.MaxFloat64:
		e.Add("-1e+9999")
	default:
		e.Add(digits)
	}
}

func (e *encoder) quote(text string) {
	e.State.Charge(len(text) / 8)
	e.Add(`"`)
	plain := 0
	for i := 0; i < len(text); i++ {
		c := text[i]
		halfPair := c == 0xED && i+2 < len(text) && text[i+1] >= 0xA0
		if c >= ' ' && c != '"' && c != '\\' && !halfPair {
			continue
		}
		e.State.Charge(4)
		e.Add(text[plain:i])
		if short := strings.IndexByte(escaped, c); short >= 0 {
			e.Add(`\`)
			e.Add(escapes[short : short+1])
		} else if halfPair {
			e.Add(fmt.Sprintf(`\u%04x`, 0xD000|int(text[i+1]&0x3F)<<6|int(text[i+2]&0x3F)))
			i += 2
		} else {
			e.Add(fmt.Sprintf(`\u%04x`, c))
		}
		plain = i + 1
	}
	e.Add(text[plain:])
	e.Add(`"`)
}

func (e *encoder) table(t *lua.Table) {
	e.State.Charge(len(e.open) / 8)
	if slices.Contains(e.open, t) {
		e.State.Errorf("JSON cannot hold a table that contains itself")
	}
	if e.open = append(e.open, t); len(e.open) > maxJSONDepth {
		e.State.Errorf("JSON cannot hold tables more than %d deep", maxJSONDepth)
	}
	if length, ok := listLength(t); ok {
		e.list(t, length)
	} else {
		e.object(t)
	}
	e.open = e.open[:len(e.open)-1]
}

// listLength is the highest key of a table whose keys are all whole numbers from 1 up.
func listLength(t *lua.Table) (int, bool) {
	var highest, count float64
	for key := range t.All() {
		f, _ := key.(float64)
		if f < 1 || f != math.Trunc(f) {
			return 0, false
		}
		highest, count = max(highest, f), count+1
	}
	return int(highest), highest-count <= maxHoles
}

func (e *encoder) list(t *lua.Table, length int) {
	e.Add("[")
	for i := 1; i <= length; i++ {
		if i > 1 {
			e.Add(",")
		}
		e.space()
		e.value(t.At(i))
	}
	if length > 0 {
		e.space()
	}
	e.Add("]")
}

func (e *encoder) object(t *lua.Table) {
	separator := "{"
	e.indent++
	for key, value := range t.All() {
		name, ok := lua.ToString(key)
		if b, isBool := key.(bool); isBool {
			name = fmt.Sprint(b)
		} else if !ok {
			e.State.Errorf("JSON cannot have a %s value as a key", lua.TypeName(key))
		}
		e.Add(separator)
		e.newLine()
		e.quote(name)
		e.Add(":")
		e.space()
		e.value(value)
		separator = ","
	}
	e.indent--
	e.newLine()
	e.Add("}")
}

func (e *encoder) space() {
	if e.pretty {
		e.Add(" ")
	}
}

func (e *encoder) newLine() {
	if e.pretty {
		e.Add("\n" + strings.Repeat("  ", e.indent))
	}
}
