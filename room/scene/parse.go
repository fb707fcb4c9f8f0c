package scene

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// Parse reads a scene in strict UTF-8 JSON, and checks it. It bounds neither time nor memory, so a
// stranger's file needs limits of its own first.
func Parse(data []byte) (*Scene, error) {
	var s Scene
	err := json.Unmarshal(data, &s)
	switch {
	case s.Version > Version: // whatever else failed, this is the cause
		return nil, s.Check()
	case err != nil:
		return nil, explain(data, err)
	case s.Entities == nil:
		return nil, errors.New(`this is not a scene: it has no "entities" list`)
	}
	if err := s.Check(); err != nil {
		return nil, err
	}
	return &s, nil
}

// Check reports the faults that loading cannot repair, as Faults.
func (s *Scene) Check() error {
	if s.Version < 0 || s.Version > Version {
		return fmt.Errorf("the scene has format version %d, and this Baize reads up to %d; upgrade Baize to open it", s.Version, Version)
	}
	var f Faults
	f.Add("table", s.Table.check())
	for _, list := range [...]struct {
		field, plural string
		length, limit int
	}{
		{"zones", "zones", len(s.Zones), MaxZones}, {"joints", "joints", len(s.Joints), MaxJoints},
		{"prefabs", "prefabs", len(s.Prefabs), MaxPrefabs}, {"shapes", "shapes", len(s.Shapes), MaxShapes},
		{"sheets", "spreadsheets", len(s.Sheets), MaxSheets}, {"links", "links", len(s.Links), MaxLinks},
	} {
		f.Want(list.length <= list.limit, list.field, "the scene is past the limit of %d %s", list.limit, list.plural)
	}
	for i, seat := range s.Seats {
		f.AddItem("seats", i, "", seat.check())
	}
	f.Add("", (&Traits{Snaps: s.Snaps}).Check())
	f.wantLength("name", s.Name, maxName)
	f.wantLength("description", s.Description, maxText)
	for i, sitter := range s.Sitters[:min(len(s.Sitters), MaxFaults)] { // all but eleven are faults
		f.AddItem("sitters", i, "sitters", sitter.check(s.Sitters[:i]))
	}
	f.Add("zones", s.checkFogZones())
	checkList(&f, "entities", "entity", "id", s.Entities, func(e *Entity) string { return e.ID }, true)
	checkList(&f, "zones", "zone", "id", s.Zones, func(z *Zone) string { return z.ID }, false)
	checkList(&f, "joints", "joint", "id", s.Joints, func(j *Joint) string { return j.ID }, false)
	checkList(&f, "shapes", "shape", "model", s.Shapes, func(s *Shape) string { return s.Model }, false)
	checkList(&f, "sheets", "sheet", "key", s.Sheets, func(s *Sheet) string { return s.Key }, true)
	checkList(&f, "prefabs", "prefab", "name", s.Prefabs, func(a *Assembly) string { return a.Name }, true)
	checkList(&f, "links", "link", "url", s.Links, func(l *Link) string { return l.URL }, true)
	f.Add("", s.Scripted.Check())
	f.Add("", s.checkTextBytes())
	return f.Err()
}

func (t *Table) check() error {
	var f Faults
	f.Want(t.Size == [2]float64{} || within(1, 1000, t.Size[:]...), "size", "the table's size must be between 1 and 1,000 along each side")
	f.Add("grid", t.Grid.Check())
	f.Add("color", checkColor(t.Color))
	return f.Err()
}

// Check reports the assembly's faults.
func (a *Assembly) Check() error {
	var f Faults
	f.Want(len(a.Entities) > 0, "entities", "it has no entities")
	f.Add("", (&Scene{Name: a.Name, Entities: a.Entities, Joints: a.Joints}).Check())
	return f.Err()
}

// checkList checks each item of a list, and that no two have the same key.
func checkList[T any, P interface {
	*T
	Check() error
}](f *Faults, field, noun, key string, list []T, keyOf func(P) string, needsKey bool) {
	seen := make(map[string]bool, len(list))
	for i := 0; i < len(list) && len(*f) < MaxFaults; i++ {
		var item Faults
		id := keyOf(&list[i])
		item.Want(id != "" || !needsKey, key, "it has no %s", key)
		if id != "" && seen[id] {
			item.Add("", repeated(key, id))
		}
		seen[id] = true
		item.Add("", P(&list[i]).Check())
		switch {
		case len(item) == 0:
		case id == "":
			f.AddItem(field, i, fmt.Sprintf("%s number %d", noun, i+1), item.Err())
		default:
			f.AddItem(field, i, fmt.Sprintf("%s %.40q", noun, id), item.Err())
		}
	}
}

func repeated(key, id string) error {
	var f Faults
	f.Add(key, fmt.Errorf("%s %.40q appears twice, and must be unique", key, id))
	return f.Err()
}

// plainSyntax rewords the decoder's commonest complaints.
var plainSyntax = strings.NewReplacer(
	"invalid character", "there is a",
	"after object key:value pair", "where a comma or a } belongs",
	"after object key", "where a colon belongs",
	"after array element", "where a comma or a ] belongs",
	"after top-level value", "after the scene's last }",
	"looking for beginning of object key string", "where a field's name belongs, in double quotes",
	"looking for beginning of value", "where a value belongs; a text goes in double quotes",
	"unexpected end of JSON input", "the file ends too soon",
)

// explain words a decoding error for the person who wrote the file.
func explain(data []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("the scene is not valid JSON: line %d: %s", line(syntax.Offset), plainSyntax.Replace(err.Error()))
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return fmt.Errorf("a scene is a JSON object, and this is a JSON %s", mismatch.Value)
		}
		if number, isNumber := strings.CutPrefix(mismatch.Value, "number "); isNumber && mismatch.Type.Kind() == reflect.Int {
			return fmt.Errorf("line %d of the scene: %s must be a whole number in digits, and is %.40s", line(mismatch.Offset), mismatch.Field, number)
		}
		return fmt.Errorf("line %d of the scene: %s cannot be a JSON %s", line(mismatch.Offset), mismatch.Field, mismatch.Value)
	}
	return fmt.Errorf("in the scene, %w", err)
}
