package values

import "github.com/baize/baize/internal/lua"

// maxJSONDepth is how many arrays and objects may lie inside one another.
const maxJSONDepth = 500

// EncodeJSON is JSON.encode for Go, within the State's budgets. An empty table is "[]".
func EncodeJSON(s *lua.State, v lua.Value) (text string, err error) {
	err = s.Protect(func() { text = encode(s, v, false) })
	return text, err
}

// DecodeJSON is JSON.decode for Go, within the State's budgets. Blank text is nil.
func DecodeJSON(s *lua.State, text string) (v lua.Value, err error) {
	err = s.Protect(func() { v = decode(s, text) })
	return v, err
}

var jsonLibrary = lua.NewLibrary(map[string]lua.Func{
	"decode":        decodeArg,
	"encode":        encodeArg(false),
	"encode_pretty": encodeArg(true),
}, nil)

// MoonSharp has a library of its own, which scripts use for its speed.
var nativeJSONLibrary = lua.NewLibrary(map[string]lua.Func{"parse": decodeArg, "serialize": encodeArg(false)}, nil)

// As in Tabletop Simulator, decoding "" gives nil, and decoding nil is an error.
func decodeArg(c *lua.Call) []lua.Value {
	text, ok := c.Arg(0).(string)
	if !ok {
		c.Expected(0, "string")
	}
	return c.Return(decode(c.State, text))
}

func encodeArg(pretty bool) lua.Func {
	return func(c *lua.Call) []lua.Value { return c.Return(encode(c.State, c.Arg(0), pretty)) }
}
