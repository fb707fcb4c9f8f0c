package values

import (
	"encoding/hex"
	"iter"
	"math"
	"strings"

	"github.com/baize/baize/internal/lua"
)

// Color is red, green, blue and alpha, each usually from 0 to 1.
type Color [4]float64

var black = Color{3: 1}

var playerColors = []struct {
	name  string
	color Color
}{
	{"White", Color{1, 1, 1, 1}},
	{"Brown", Color{0.443, 0.231, 0.09, 1}},
	{"Red", Color{0.856, 0.1, 0.094, 1}},
	{"Orange", Color{0.956, 0.392, 0.113, 1}},
	{"Yellow", Color{0.905, 0.898, 0.172, 1}},
	{"Green", Color{0.192, 0.701, 0.168, 1}},
	{"Teal", Color{0.129, 0.694, 0.607, 1}},
	{"Blue", Color{0.118, 0.53, 1, 1}},
	{"Purple", Color{0.627, 0.125, 0.941, 1}},
	{"Pink", Color{0.96, 0.439, 0.807, 1}},
	{"Grey", Color{0.5, 0.5, 0.5, 1}},
	{"Black", Color{0.25, 0.25, 0.25, 1}},
}

// NewColor makes an instance of a script's Color class. The environment may be nil.
func NewColor(s *lua.State, env *lua.Env, color Color) *lua.Table {
	t := s.NewRecord("r", color[0], "g", color[1], "b", color[2], "a", color[3])
	t.SetMetatable(colors.table(s, env))
	return t
}

// ToColor reads {r=, g=, b=, a=} or {1, 0, 0}, whose numbers may be in strings, or a player's
// colour by name in any case, or "#rrggbb" with an optional alpha. A missing alpha is 1, and any
// other component 0. The numbers are not clamped.
func ToColor(value lua.Value) (Color, bool) {
	if name, ok := value.(string); ok {
		for _, known := range playerColors {
			if strings.EqualFold(known.name, name) {
				return known.color, true
			}
		}
		return fromHex(name)
	}
	color := black
	ok := colors.read(value, color[:])
	return color, ok
}

func fromHex(text string) (Color, bool) {
	color := black
	if text = strings.TrimPrefix(text, "#"); len(text) != 6 && len(text) != 8 {
		return color, false
	}
	bytes, err := hex.DecodeString(text)
	for i, b := range bytes {
		color[i] = float64(b) / 255
	}
	return color, err == nil
}

func clamp(f float64) float64 {
	if math.IsNaN(f) {
		return 0
	}
	return max(0, min(f, 1))
}

func (color Color) clamped() Color {
	return Color{clamp(color[0]), clamp(color[1]), clamp(color[2]), clamp(color[3])}
}

const colorTolerance = 0.01

func (color Color) near(other Color, tolerance float64) bool {
	for i := range color {
		tolerance -= math.Abs(color[i] - other[i])
	}
	return tolerance >= 0
}

func colorArg(c *lua.Call, i int) Color {
	color, ok := ToColor(c.Arg(i))
	if !ok {
		c.Expected(i, "color")
	}
	return color
}

func returnColor(c *lua.Call, color Color) []lua.Value {
	return c.Return(NewColor(c.State, c.Caller().Env, color))
}

func colorMethods() map[string]lua.Func {
	equal := func(c *lua.Call) []lua.Value {
		return c.Return(colorArg(c, 0).near(colorArg(c, 1), numberOr(c, 2, colorTolerance)))
	}
	return map[string]lua.Func{
		"new":        newColor,
		"Add":        addColor,
		"fromString": colorFromString,
		"fromHex": func(c *lua.Call) []lua.Value {
			color, ok := fromHex(c.Text(0))
			if !ok {
				c.ArgError(0, "six or eight hexadecimal digits expected")
			}
			return returnColor(c, color)
		},

		"__eq":       equal,
		"__tostring": func(c *lua.Call) []lua.Value { return describeColor(c, "Color") },

		"copy":   func(c *lua.Call) []lua.Value { return returnColor(c, colorArg(c, 0)) },
		"dump":   func(c *lua.Call) []lua.Value { return describeColor(c, c.Arg(1)) },
		"equals": equal,
		"lerp": func(c *lua.Call) []lua.Value {
			color, fraction := colorArg(c, 0), c.Number(2)
			for i, to := range colorArg(c, 1) {
				color[i] += (to - color[i]) * fraction
			}
			return returnColor(c, color)
		},
		"set": func(c *lua.Call) []lua.Value {
			color := colorArg(c, 0)
			readArgs(c, 1, color[:])
			color = color.clamped()
			return colors.update(c, color[:])
		},
		"setAt": func(c *lua.Call) []lua.Value {
			c.Table(0).Set(colors.letter(c.Arg(1)), clamp(c.Number(2)))
			return c.Args[:1]
		},
		"toHex": toHex,
		"toString": func(c *lua.Call) []lua.Value {
			if name := nameOf(c, colorArg(c, 0), numberOr(c, 1, colorTolerance)); name != "" {
				return c.Return(name)
			}
			return c.Return(nil)
		},
	}
}

func newColor(c *lua.Call) []lua.Value {
	color := black
	if len(c.Args) == 1 {
		color = colorArg(c, 0)
	} else {
		readArgs(c, 0, color[:])
	}
	return returnColor(c, color.clamped())
}

// toHex leaves the alpha out unless asked. So does Tabletop Simulator, though its manual says otherwise.
func toHex(c *lua.Call) []lua.Value {
	var bytes []byte
	for _, f := range colorArg(c, 0).clamped() {
		bytes = append(bytes, byte(f*255+1e-9))
	}
	if !lua.Truthy(c.Arg(1)) {
		bytes = bytes[:3]
	}
	return c.Return(hex.EncodeToString(bytes))
}

func describeColor(c *lua.Call, prefix lua.Value) []lua.Value {
	color := colorArg(c, 0)
	return describe(c, prefix, nameOf(c, color, colorTolerance), []string{"{ r = ", ", g = ", ", b = ", ", a = "}, color[:])
}

// addedColors is the key in a script's registry of the colours that it has named.
const addedColors = "Color.Add"

// namedColors lists the players' colours, and then the calling script's own.
func namedColors(c *lua.Call) iter.Seq2[string, Color] {
	return func(yield func(string, Color) bool) {
		c.Charge(len(playerColors))
		for _, known := range playerColors {
			if !yield(known.name, known.color) {
				return
			}
		}
		env := c.Caller().Env
		if env == nil || env.Registry.Field(addedColors) == nil {
			return
		}
		for name, value := range env.Registry.Field(addedColors).(*lua.Table).All() {
			c.Charge(8)
			if color, _ := ToColor(value); !yield(name.(string), color) {
				return
			}
		}
	}
}

func colorNamed(c *lua.Call, wanted string) (Color, bool) {
	for name, color := range namedColors(c) {
		if strings.EqualFold(name, wanted) {
			return color, true
		}
	}
	return black, false
}

func nameOf(c *lua.Call, color Color, tolerance float64) string {
	for name, known := range namedColors(c) {
		if color.near(known, tolerance) {
			return name
		}
	}
	return ""
}

func colorFromString(c *lua.Call) []lua.Value {
	color, ok := colorNamed(c, c.Text(0))
	if !ok {
		c.Errorf("%.60s is not the name of a color", c.Text(0))
	}
	return returnColor(c, color)
}

// colorByKey serves Color.Red and Color.list.
func colorByKey(c *lua.Call) []lua.Value {
	key, _ := c.Arg(1).(string)
	if key == "list" {
		list := c.NewTable()
		for name := range namedColors(c) {
			list.Append(name)
		}
		c.Table(0).Set(key, list)
		return c.Return(list)
	}
	if color, ok := colorNamed(c, key); ok {
		return returnColor(c, color)
	}
	return c.Return(nil)
}

func addColor(c *lua.Call) []lua.Value {
	name, color, env := c.Text(0), colorArg(c, 1), c.Caller().Env
	if name == "" || len(name) > maxSpelling || env == nil {
		c.ArgError(0, "a short name expected")
	}
	if _, taken := colorNamed(c, name); taken {
		c.Errorf("the color %s is already defined", name)
	}
	added, ok := env.Registry.Field(addedColors).(*lua.Table)
	if !ok {
		added = c.NewTable()
		env.Registry.Set(addedColors, added)
	}
	letters := []rune(strings.ToLower(name))
	name = strings.ToUpper(string(letters[:1])) + string(letters[1:])
	added.Set(name, NewColor(c.State, env, color))
	if list, ok := colors.table(c.State, env).Field("list").(*lua.Table); ok {
		list.Append(name)
	}
	return nil
}
