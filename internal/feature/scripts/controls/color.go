package controls

import (
	"encoding/hex"
	"math"
	"strconv"
	"strings"
)

// Color is red, green, blue and alpha, each from 0 to 1.
type Color [4]float64

// Hex is a colour as "#rrggbbaa".
type Hex string

func (c Color) hex() Hex {
	var bytes [4]byte
	for i, part := range c {
		bytes[i] = byte(math.Round(min(max(tame(part), 0), 1) * 255))
	}
	return Hex("#" + hex.EncodeToString(bytes[:]))
}

// namedColors has the players' colours, and Unity's other names.
var namedColors = map[string]string{
	"white": "ffffff", "brown": "713b17", "red": "da1918", "orange": "f4641d", "yellow": "e7e52c", "green": "31b32b",
	"teal": "21b19b", "blue": "1e87ff", "purple": "a020f0", "pink": "f570ce", "grey": "808080", "gray": "808080", "black": "000000",
	"clear": "00000000", "transparent": "00000000", "cyan": "00ffff", "aqua": "00ffff", "magenta": "ff00ff", "fuchsia": "ff00ff",
	"lime": "00ff00", "maroon": "800000", "navy": "000080", "olive": "808000", "silver": "c0c0c0", "darkblue": "0000a0", "lightblue": "add8e6",
}

// parseColor reads a name, three to eight hexadecimal digits, or rgb(…) and rgba(…).
func parseColor(text string) (Color, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	if named := namedColors[text]; named != "" {
		text = named
	}
	c := Color{3: 1}
	if strings.HasPrefix(text, "rgb") {
		parts := parseNumbers(strings.Trim(text, "rgba ()"))
		copy(c[:], parts)
		return c, len(parts) >= 3
	}
	digits := strings.TrimPrefix(text, "#")
	width := map[int]int{3: 1, 4: 1, 6: 2, 8: 2}[len(digits)]
	if width == 0 {
		return c, false
	}
	for i := range len(digits) / width {
		part, err := strconv.ParseUint(digits[i*width:(i+1)*width], 16, 8)
		if err != nil {
			return c, false
		}
		c[i] = float64(part) / float64(int(1)<<(4*width)-1)
	}
	return c, true
}

// parseHex returns "" for what is no colour.
func parseHex(text string) Hex {
	if c, ok := parseColor(text); ok {
		return c.hex()
	}
	return ""
}
