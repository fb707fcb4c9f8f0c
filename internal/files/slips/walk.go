package slips

import (
	"bytes"
	"cmp"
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
	reader
	// path leads to the next value.
	path   []string
	found  *list
	faults scene.Faults
	// unreadable are the starts and ends of the values that the decoder would fail on.
	unreadable [][2]int
	// layouts and advice are kept for the slips that repeat.
	layouts map[reflect.Type]layout
	advice  map[unknown]string
}

// unreadableError is the fault of a value that is read as null.
type unreadableError struct{ error }

type unknown struct {
	in  reflect.Type
	key string
}

// walk adds the slips in a scene's valid JSON to a list. Its faults are the values of a wrong type, and the
// slips that would lose something. Readable is the text with null for those values.
func walk(data []byte, found *list) (readable []byte, faults scene.Faults) {
	w := walker{reader: newReader(data), found: found, layouts: map[reflect.Type]layout{}, advice: map[unknown]string{}}
	w.value(reflect.TypeFor[scene.Scene](), false)
	if len(w.unreadable) == 0 {
		return data, w.faults
	}
	end := 0
	for _, span := range w.unreadable {
		readable, end = append(append(readable, data[end:span[0]]...), "null"...), span[1]
	}
	return append(readable, data[end:]...), w.faults
}

// line returns a function that words the line of an offset.
func (w *walker) line(offset int) func() string {
	return func() string { return fmt.Sprint("line ", 1+bytes.Count(w.data[:offset], []byte("\n"))) }
}

// fail asks for a fault's words only if there is space for them.
func (w *walker) fail(word func() error, field ...string) {
	if len(w.faults) < scene.MaxFaults {
		w.faults = append(w.faults, scene.Fault{Path: slices.Concat(w.path, field), Err: word()})
	}
}

func (w *walker) member(step string, t reflect.Type, inList bool) {
	w.path = append(w.path, step)
	w.value(t, inList)
	w.path = w.path[:len(w.path)-1]
}

func (w *walker) value(t reflect.Type, inList bool) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch opens := w.ahead()[0]; {
	case reflect.PointerTo(t).Implements(unmarshaler):
	case opens == '{' && t.Kind() == reflect.Struct:
		w.object(t)
		return
	case opens == '{' && t.Kind() == reflect.Map:
		w.members(func(key string, _ int) { w.member(key, t.Elem(), false) })
		return
	case opens == '[' && t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Uint8:
		w.members(func(index string, _ int) { w.member(index, t.Elem(), true) })
		return
	case opens == '[' && t.Kind() == reflect.Array:
		n := 0
		w.members(func(index string, _ int) { n++; w.member(index, t.Elem(), true) })
		if n != t.Len() {
			w.fail(func() error { return fmt.Errorf("it has a list of %d where %d belong", n, t.Len()) })
		}
		return
	}
	w.leaf(t, inList)
}

func (w *walker) leaf(t reflect.Type, inList bool) {
	start, text := w.offset(), w.skip()
	if t.Kind() == reflect.Int {
		mendWhole(text)
	}
	if (t.Kind() == reflect.String && text[0] == '"') || json.Unmarshal(text, reflect.New(t).Interface()) == nil {
		return
	}
	w.unreadable = append(w.unreadable, [2]int{start, start + len(text)})
	w.fail(func() error { return unreadableError{mismatch(t, text, inList)} })
}

func (w *walker) object(t reflect.Type) {
	if w.layouts[t] == nil {
		w.layouts[t] = layoutOf(t)
	}
	var seen []string
	w.members(func(key string, offset int) {
		f, known := w.layouts[t].find(key)
		switch {
		case key == "$schema" && len(w.path) == 0: // for editors
			w.skip()
			return
		case !known:
			w.unknown(t, key, w.line(offset))
			return
		case !slices.Contains(seen, f.name):
			seen = append(seen, f.name)
		case f.of.Kind() == reflect.Slice || f.name == "prefab":
			w.fail(func() error {
				return fmt.Errorf("this gives %q a second time, so the first would be lost. %s", f.name, mend(f))
			}, f.name)
		default:
			w.found.add(fmt.Sprintf("%q is given twice, and the last one counts", f.name), w.line(offset))
		}
		switch opens := w.ahead()[0]; {
		case f.name == "metadata" && opens == '{':
			w.members(w.metadata)
		case f.name == "size" && t == reflect.TypeFor[scene.Table]():
			w.tableSize(w.line(offset))
		default:
			w.member(f.name, f.of, false)
		}
	})
}

func mend(f field) string {
	if f.name == "prefab" {
		return "Give each piece its own braces"
	}
	return "Make one list of the two"
}

func (w *walker) unknown(t reflect.Type, key string, where func() string) {
	value := w.skip()
	likely, worked := w.advice[unknown{t, key}]
	if !worked && len(w.advice) < 20*mostNamed {
		likely = w.layouts[t].likely(key)
		w.advice[unknown{t, key}] = likely
	}
	meant, _ := w.layouts[t].find(likely)
	isList := value[0] == '[' && len(bytes.TrimSpace(value[1:len(value)-1])) > 0
	if prefabKey.Match(value) || (meant.of == entityList && isList) {
		w.fail(func() error {
			advice := cmp.Or(adviceFor(t, key, likely), `. List them in "entities"`)
			return fmt.Errorf("there are pieces in %.40q, which is not a field, so they would be lost%s", key, advice)
		}, key)
		return
	}
	w.found.add(fmt.Sprintf("%.40q is not used%s", key, adviceFor(t, key, likely)), where)
}

// metadata checks one key. Any is allowed, but for what is nearly one of those that the host reads.
func (w *walker) metadata(key string, offset int) {
	value := string(w.skip())
	switch likely := hostSwitches.nearest(key); {
	case likely == "":
	case likely != key:
		w.found.add(fmt.Sprintf("%.40q in metadata is not used by the host. You may mean %q", key, likely), w.line(offset))
	case value != "true" && value != "false":
		w.found.add(fmt.Sprintf("%q counts as false, because it is %.40s. Write true, with no quotes", key, value), w.line(offset))
	}
}

// tableSize mends a size of three numbers in the text itself. The smallest can only be a thickness.
func (w *walker) tableSize(where func() string) {
	start, text := w.offset(), w.skip()
	var size []float64
	switch err := json.Unmarshal(text, &size); {
	case err == nil && (size == nil || len(size) == 2):
		return
	case err != nil || len(size) != 3:
		w.unreadable = append(w.unreadable, [2]int{start, start + len(text)})
		w.fail(func() error {
			return fmt.Errorf("the table's size is two numbers, along X and Z, and not %s", excerpt(text))
		}, "size")
		return
	}
	thinnest := slices.Index(size, slices.Min(size))
	size = slices.Delete(size, thinnest, thinnest+1)
	w.found.add(fmt.Sprintf(`the table's "size" is two numbers, along X and Z, so it is taken as [%g, %g]`, size[0], size[1]), where)
	numbers := bytes.Split(text[1:len(text)-1], []byte(","))
	mended := bytes.Join(slices.Delete(numbers, thinnest, thinnest+1), []byte(","))
	lost := bytes.Repeat([]byte("\n"), bytes.Count(text, []byte("\n"))-bytes.Count(mended, []byte("\n"))) // later lines keep their numbers
	copy(text[1:len(text)-1], slices.Concat(mended, lost, bytes.Repeat([]byte(" "), len(text))))
}

// mendWhole rewrites a whole number such as 1.0 or 2e1 in the text itself, as Go wants it.
func mendWhole(text []byte) {
	number, err := strconv.ParseFloat(string(text), 64)
	if digits := strconv.FormatFloat(number+0, 'f', -1, 64); err == nil && number == math.Trunc(number) && len(digits) <= min(len(text), 15) {
		copy(text, fmt.Sprintf("%-*s", len(text), digits))
	}
}
