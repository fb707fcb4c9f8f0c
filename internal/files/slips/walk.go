package slips

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"

	"github.com/baize/baize/room/scene"
)

var (
	unmarshaler = reflect.TypeFor[json.Unmarshaler]()
	entityList  = reflect.TypeFor[[]scene.Entity]()
	// A key stands after a bracket or a comma, and a quote inside a string would have a backslash before it.
	prefabKey = regexp.MustCompile(`(?i)[{,]\s*"prefab"\s*:`)
)

// walker reads JSON beside the Go types that it is decoded into.
type walker struct {
	data    []byte
	decoder *json.Decoder
	found   *list
	// layouts and advice are kept for the slips that repeat.
	layouts map[reflect.Type]layout
	advice  map[unknown]string
}

type unknown struct {
	in  reflect.Type
	key string
}

// walk adds the slips in a scene's text to a list, and returns the first that would lose something.
// Broken JSON and values of the wrong type are left for scene.Parse to explain.
func walk(data []byte, found *list) error {
	if !json.Valid(data) {
		return nil
	}
	w := walker{data, json.NewDecoder(bytes.NewReader(data)), found, map[reflect.Type]layout{}, map[unknown]string{}}
	return w.value(reflect.TypeFor[scene.Scene]())
}

func isNewer(data []byte) bool {
	var s struct{ Version int }
	return json.Unmarshal(data, &s) == nil && s.Version > scene.Version
}

// ahead returns the text from the start of the next value or key.
func (w *walker) ahead() []byte {
	return bytes.TrimLeft(w.data[w.decoder.InputOffset():], " \t\r\n:,")
}

// here returns a function that words the line of the next value or key.
func (w *walker) here() func() string {
	offset := len(w.data) - len(w.ahead())
	return func() string { return fmt.Sprint("line ", 1+bytes.Count(w.data[:offset], []byte("\n"))) }
}

// skip returns the next value's own bytes in the file.
func (w *walker) skip() []byte {
	text := w.ahead()
	var raw json.RawMessage
	_ = w.decoder.Decode(&raw) // the text is valid
	return text[:len(raw)]
}

// members enters an object or a list, and visits each member until one fails.
func (w *walker) members(visit func() error) error {
	_, err := w.decoder.Token()
	for err == nil && w.decoder.More() {
		err = visit()
	}
	if err == nil {
		_, err = w.decoder.Token()
	}
	return err
}

func (w *walker) key() string {
	token, _ := w.decoder.Token()
	key, _ := token.(string)
	return key
}

func (w *walker) value(t reflect.Type) error {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch opens := w.ahead()[0]; {
	case reflect.PointerTo(t).Implements(unmarshaler):
	case t.Kind() == reflect.Int:
		mendWhole(w.skip())
		return nil
	case opens == '{' && t.Kind() == reflect.Struct:
		return w.object(t)
	case opens == '[' && (t.Kind() == reflect.Slice || t.Kind() == reflect.Array):
		where, n := w.here(), 0
		err := w.members(func() error { n++; return w.value(t.Elem()) })
		if err == nil && t.Kind() == reflect.Array && n != t.Len() {
			return fmt.Errorf("%s has a list of %d where %d belong", where(), n, t.Len())
		}
		return err
	}
	w.skip()
	return nil
}

func (w *walker) object(t reflect.Type) error {
	if w.layouts[t] == nil {
		w.layouts[t] = layoutOf(t)
	}
	var seen []string
	return w.members(func() error {
		where, key := w.here(), w.key()
		f, known := w.layouts[t].find(key)
		switch {
		case !known:
			return w.unknown(t, key, where)
		case !slices.Contains(seen, f.name):
			seen = append(seen, f.name)
		case f.of.Kind() == reflect.Slice || f.name == "prefab":
			return fmt.Errorf("%s gives %q a second time, so the first would be lost. %s", where(), f.name, mend(f))
		default:
			w.found.add(fmt.Sprintf("%q is given twice, and the last one counts", f.name), where)
		}
		switch {
		case f.name == "metadata" && w.ahead()[0] == '{':
			return w.members(w.metadata)
		case f.name == "size" && t == reflect.TypeFor[scene.Table]():
			return w.tableSize(where)
		}
		return w.value(f.of)
	})
}

func mend(f field) string {
	if f.name == "prefab" {
		return "Give each piece its own braces"
	}
	return "Make one list of the two"
}

func (w *walker) unknown(t reflect.Type, key string, where func() string) error {
	value := w.skip()
	likely, worked := w.advice[unknown{t, key}]
	if !worked && len(w.advice) < 20*mostNamed {
		likely = w.layouts[t].likely(key)
		w.advice[unknown{t, key}] = likely
	}
	meant, _ := w.layouts[t].find(likely)
	isList := value[0] == '[' && len(bytes.TrimSpace(value[1:len(value)-1])) > 0
	if prefabKey.Match(value) || (meant.of == entityList && isList) {
		advice := adviceFor(t, key, likely)
		if advice == "" {
			advice = `. List them in "entities"`
		}
		return fmt.Errorf("%s has pieces in %.40q, which is not a field, so they would be lost%s", where(), key, advice)
	}
	w.found.add(fmt.Sprintf("%.40q is not used%s", key, adviceFor(t, key, likely)), where)
	return nil
}

// metadata checks one key. Any is allowed, but for what is nearly one of those that the host reads.
func (w *walker) metadata() error {
	where, key := w.here(), w.key()
	value := string(w.skip())
	switch likely := hostSwitches.nearest(key); {
	case likely == "":
	case likely != key:
		w.found.add(fmt.Sprintf("%.40q in metadata is not used by the host. You may mean %q", key, likely), where)
	case value != "true" && value != "false":
		w.found.add(fmt.Sprintf("%q counts as false, because it is %.40s. Write true, with no quotes", key, value), where)
	}
	return nil
}

// tableSize mends a size of three numbers in the text itself. The smallest can only be a thickness.
func (w *walker) tableSize(where func() string) error {
	text := w.skip()
	var size []float64
	if json.Unmarshal(text, &size) != nil || size == nil || len(size) == 2 {
		return nil //nolint:nilerr // scene.Parse names a value of the wrong type
	}
	if len(size) != 3 {
		return fmt.Errorf("%s: the table's size is two numbers, along X and Z", where())
	}
	thinnest := slices.Index(size, slices.Min(size))
	size = slices.Delete(size, thinnest, thinnest+1)
	w.found.add(fmt.Sprintf(`the table's "size" is two numbers, along X and Z, so it is taken as [%g, %g]`, size[0], size[1]), where)
	numbers := bytes.Split(text[1:len(text)-1], []byte(","))
	mended := bytes.Join(slices.Delete(numbers, thinnest, thinnest+1), []byte(","))
	copy(text[1:len(text)-1], append(mended, bytes.Repeat([]byte(" "), len(text))...))
	return nil
}

// mendWhole rewrites a whole number such as 1.0 or 2e1 in the text itself, as Go wants it.
func mendWhole(text []byte) {
	number, err := strconv.ParseFloat(string(text), 64)
	if digits := strconv.FormatFloat(number+0, 'f', -1, 64); err == nil && number == math.Trunc(number) && len(digits) <= min(len(text), 15) {
		copy(text, fmt.Sprintf("%-*s", len(text), digits))
	}
}
