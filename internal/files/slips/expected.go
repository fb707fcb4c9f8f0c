package slips

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode"

	"github.com/baize/baize/room/scene"
)

const longestExcerpt = 40

// examples are for the values that people write in another way.
var examples = map[reflect.Type]string{
	reflect.TypeFor[scene.Vec3]():     "a list of 3 numbers, [x, y, z]",
	reflect.TypeFor[scene.Quat]():     "a quaternion, which is a list of 4 numbers, [x, y, z, w]",
	reflect.TypeFor[scene.DieValue](): "a number or a word",
	reflect.TypeFor[scene.Image]():    `an object such as {"asset": "…"}, with the SHA-256 of an imported picture`,
	reflect.TypeFor[scene.Model]():    `an object such as {"asset": "…"}, with the SHA-256 of an imported model`,
	reflect.TypeFor[scene.Entity]():   `an object such as {"prefab": "card"}`,
	reflect.TypeFor[[]byte]():         "a text in base64",
}

// mismatch says what a value should have been.
func mismatch(t reflect.Type, value []byte, inList bool) error {
	subject := "it"
	if inList && t.Kind() != reflect.Struct {
		subject = "each of them"
	}
	shown := excerpt(value)
	_, err := strconv.ParseFloat(string(value), 64)
	switch isNumber := value[0] == '-' || unicode.IsDigit(rune(value[0])); {
	case isNumber && (t.Kind() == reflect.Float64 || (t.Kind() == reflect.Int && (err != nil || !bytes.ContainsAny(value, ".eE")))):
		return fmt.Errorf("%s is too large", shown)
	case err == nil && t == reflect.TypeFor[scene.Vec3]():
		return fmt.Errorf("%s must be a list of 3 numbers, such as [%[2]s, %[2]s, %[2]s], and not %[2]s", subject, shown)
	}
	return fmt.Errorf("%s must be %s, and not %s", subject, expected(t), shown)
}

func expected(t reflect.Type) string {
	if example, found := examples[t]; found {
		return example
	}
	switch t.Kind() {
	case reflect.Bool:
		return "true or false, with no quotes"
	case reflect.Int, reflect.Int32, reflect.Int64:
		return "a whole number"
	case reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return fmt.Sprintf("a whole number from 0 to %d", uint64(math.MaxUint64)>>(64-t.Bits()))
	case reflect.Float32, reflect.Float64:
		return "a number"
	case reflect.String:
		return "a text in double quotes"
	case reflect.Slice:
		return "a list in square brackets"
	case reflect.Array:
		if t.Elem().Kind() == reflect.Float64 {
			return fmt.Sprintf("a list of %d numbers", t.Len())
		}
		return fmt.Sprintf("a list of %d", t.Len())
	case reflect.Struct:
		if fields := layoutOf(t); len(fields) > 0 {
			return fmt.Sprintf("an object such as {%q: …}", fields[0].name)
		}
	}
	return "an object in braces"
}

// excerpt returns the start of a value on one line, with nothing in it that could steer a terminal.
func excerpt(value []byte) string {
	words := strings.FieldsFunc(string(value[:min(len(value), 20*longestExcerpt)]), func(r rune) bool { return r == ' ' || !unicode.IsGraphic(r) })
	text := []rune(strings.Join(words, " "))
	if len(text) > longestExcerpt {
		return string(text[:longestExcerpt]) + "…"
	}
	return string(text)
}
