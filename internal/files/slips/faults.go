package slips

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Fault is one reason why a scene's file is refused.
type Fault struct {
	// Line counts from 1. For a field that is missing, it is where its object starts.
	Line int `json:"line"`
	// Pointer is the JSON Pointer of the field, such as /entities/3/scale.
	Pointer string `json:"pointer"`
	// Entity is the id of the innermost entity that has the field and an id.
	Entity string `json:"entity,omitempty"`
	// Message is a sentence that says all of that too.
	Message string `json:"message"`

	cause error
}

// Refusal lists a file's faults, by their lines.
type Refusal struct {
	Faults []Fault
	// cutShort says that the search ended at scene.MaxFaults.
	cutShort bool
	hints    []string
}

func (r *Refusal) Error() string {
	var lines []string
	switch {
	case r.cutShort:
		lines = append(lines, fmt.Sprintf("it has many faults, and here are %d:", len(r.Faults)))
	case len(r.Faults) > 1:
		lines = append(lines, fmt.Sprintf("it has %d faults:", len(r.Faults)))
	}
	for _, fault := range r.Faults {
		lines = append(lines, fault.Message)
	}
	return strings.Join(append(lines, r.hints...), "\n")
}

// Is matches what every fault's cause matches, so a file is past a limit only if it is otherwise sound.
func (r *Refusal) Is(target error) bool {
	return !slices.ContainsFunc(r.Faults, func(f Fault) bool { return !errors.Is(f.cause, target) })
}

// refuse places and words the faults of a text that has been decoded as s.
func refuse(data []byte, s *scene.Scene, faults scene.Faults) *Refusal {
	r := &Refusal{}
	spots := locate(data, faults)
	for i, fault := range faults {
		line := 1 + bytes.Count(data[:spots[i].offset], []byte("\n"))
		owners, entity, field := describe(s, fault.Path)
		place, text := append([]string{"Line " + strconv.Itoa(line)}, owners...), strings.TrimSuffix(fault.Err.Error(), ".")
		if field != "" {
			place, text = append(place, fmt.Sprintf("field %.60q", field)), withoutField(text, field)
		}
		if field == "prefab" {
			text += likelyPrefab(spots[i].value)
		}
		pointer := ""
		for _, step := range fault.Path {
			pointer += "/" + pointerEscapes.Replace(step)
		}
		r.Faults = append(r.Faults, Fault{line, pointer, entity, strings.Join(place, ", ") + ": " + words.Capital(text) + ".", fault.Err})
	}
	slices.SortStableFunc(r.Faults, func(a, b Fault) int { return cmp.Compare(a.Line, b.Line) })
	return r
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// withoutField keeps a message from starting with the field that has just been named.
func withoutField(text, field string) string {
	for _, name := range append(strings.Split(field, "."), field) {
		for _, form := range [...][2]string{{" must ", "it must "}, {" is ", "it is "}, {": ", ""}, {` "`, `"`}} {
			if rest, found := strings.CutPrefix(text, name+form[0]); found {
				return form[1] + rest
			}
		}
	}
	return text
}

func likelyPrefab(value []byte) string {
	name, err := strconv.Unquote(string(value))
	if _, known := catalog.Lookup(name); known || err != nil {
		return ""
	}
	var all layout
	for _, prefab := range catalog.Prefabs() {
		all = append(all, field{name: prefab.Name})
	}
	if same, found := all.find(name); found {
		return fmt.Sprintf(". You may mean %q", same.name)
	}
	if likely := all.nearest(name); len(letters(likely)) > 1 { // the dice differ only in their digits
		return fmt.Sprintf(". You may mean %q", likely)
	}
	return ". GET /api/catalog lists them"
}

// nouns are what the items of a list are called, where that is not its name without the s.
var nouns = map[string]string{"entities": "entity", "contents": "item", "snaps": "snap point", "spare": "spare picture"}

// describe words a path: the items of lists that it leads through, such as `entity "box"` and "item 2",
// and the field in the last of them.
func describe(s *scene.Scene, path []string) (owners []string, entity, field string) {
	var fields []string
	value := reflect.ValueOf(s)
	for _, step := range path {
		value = reflect.Indirect(value)
		index, err := strconv.Atoi(step)
		if isList := value.Kind() == reflect.Slice || value.Kind() == reflect.Array; !isList || err != nil {
			fields, value = append(fields, step), member(value, step)
			continue
		}
		if index >= value.Len() || value.Type().Elem().Kind() != reflect.Struct {
			break
		}
		value = value.Index(index)
		list := fields[len(fields)-1]
		owner := cmp.Or(nouns[list], strings.TrimSuffix(list, "s"))
		if name := cmp.Or(textIn(value, "id"), textIn(value, "name")); name != "" {
			owner += fmt.Sprintf(" %.40q", name)
		} else {
			owner += fmt.Sprintf(" %d", index+1)
		}
		if value.Type() == entityList.Elem() {
			entity = cmp.Or(textIn(value, "id"), entity)
		}
		owners, fields = append(owners, owner), nil
	}
	return owners, entity, strings.Join(fields, ".")
}

// member returns a struct's field by its name in JSON, or the zero Value.
func member(value reflect.Value, name string) reflect.Value {
	if value.Kind() == reflect.Struct {
		if f, found := layoutOf(value.Type()).find(name); found {
			return value.FieldByIndex(f.index)
		}
	}
	return reflect.Value{}
}

func textIn(value reflect.Value, name string) string {
	if text := member(value, name); text.Kind() == reflect.String {
		return text.String()
	}
	return ""
}
