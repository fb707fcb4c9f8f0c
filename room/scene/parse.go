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

// Check reports the first fault that loading cannot repair.
func (s *Scene) Check() error {
	if s.Version < 0 || s.Version > Version {
		return fmt.Errorf("the scene has format version %d, and this Baize reads up to %d; upgrade Baize to open it", s.Version, Version)
	}
	if size := s.Table.Size; size != [2]float64{} && !(min(size[0], size[1]) >= 1 && max(size[0], size[1]) <= 1000) {
		return errors.New("the table's size must be between 1 and 1,000 along each side")
	}
	if len(s.Zones) > MaxZones || len(s.Joints) > MaxJoints || len(s.Prefabs) > MaxPrefabs || len(s.Shapes) > MaxShapes {
		return fmt.Errorf("the scene is past the limit of %d zones, %d joints, %d prefabs or %d shapes", MaxZones, MaxJoints, MaxPrefabs, MaxShapes)
	}
	if len(s.Sheets) > MaxSheets {
		return fmt.Errorf("the scene is past the limit of %d spreadsheets", MaxSheets)
	}
	if len(s.Links) > MaxLinks {
		return fmt.Errorf("the scene is past the limit of %d links", MaxLinks)
	}
	for _, seat := range s.Seats {
		if seat.Seat.Index() < 0 {
			return unknownSeat(seat.Seat)
		}
		if err := checkLength("a seat's label", seat.Label, maxName); err != nil {
			return err
		}
	}
	return first(
		(&Traits{Snaps: s.Snaps}).Check(), s.Table.Grid.Check(), checkColor(s.Table.Color), checkLength("name", s.Name, maxName), checkLength("description", s.Description, maxText),
		checkSitters(s.Sitters), s.checkFogZones(),
		checkList("entity", s.Entities, func(e *Entity) string { return e.ID }, true),
		checkList("zone", s.Zones, func(z *Zone) string { return z.ID }, false),
		checkList("joint", s.Joints, func(j *Joint) string { return j.ID }, false),
		checkList("shape", s.Shapes, func(s *Shape) string { return s.Model }, false),
		checkList("sheet", s.Sheets, func(s *Sheet) string { return s.Key }, true),
		checkList("prefab", s.Prefabs, func(a *Assembly) string { return a.Name }, true),
		checkList("link", s.Links, func(l *Link) string { return l.URL }, true),
		s.Scripted.Check(), s.checkTextBytes())
}

// Check reports the assembly's first fault.
func (a *Assembly) Check() error {
	if len(a.Entities) == 0 {
		return errors.New("it has no entities")
	}
	return (&Scene{Name: a.Name, Entities: a.Entities, Joints: a.Joints}).Check()
}

func checkList[T any, P interface {
	*T
	Check() error
}](what string, list []T, idOf func(P) string, needsID bool) error {
	seen := make(map[string]bool, len(list))
	for i := range list {
		id := idOf(&list[i])
		name := fmt.Sprintf("%s %.40q", what, id)
		switch {
		case id == "" && needsID:
			return fmt.Errorf("%s number %d has no id", what, i+1)
		case id == "":
			name = fmt.Sprintf("%s number %d", what, i+1)
		case seen[id]:
			return fmt.Errorf("%s appears twice; ids must be unique", name)
		}
		seen[id] = true
		if err := P(&list[i]).Check(); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// explain words a decoding error for the person who wrote the file.
func explain(data []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("the scene is not valid JSON: line %d: %w", line(syntax.Offset), err)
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
