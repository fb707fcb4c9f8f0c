package room

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc64"
	"reflect"
	"slices"
	"strings"
	"sync"

	fastjson "github.com/goccy/go-json"
)

// Diff is what one write changed, as the journal and undo keep it. It costs what changed: a record
// is there whole only when it was made or deleted.
type Diff struct {
	Ref
	Made    json.RawMessage `json:"made,omitempty"`
	Deleted json.RawMessage `json:"deleted,omitempty"`
	// Fields has each changed field before and after, by its name in JSON.
	Fields map[string][2]json.RawMessage `json:"fields,omitempty"`
	// Items takes the place of that field, since a deck may hold thousands.
	Items *Splice `json:"items,omitempty"`
	// Of is what the piece was known as afterwards. Once that has changed, nobody may follow it by undo.
	Of string `json:"of,omitempty"`
	// Undone marks a change to the table, as opposed to its people, its log or its motion.
	Undone bool `json:"undone,omitempty"`
	// Knocked marks the move of a piece that a drag only carried or bumped. It never stands in an undo's way.
	Knocked bool `json:"knocked,omitempty"`
}

// Splice is a change to a list of keys: from At on, In took the place of Out.
type Splice struct {
	At  int   `json:"at,omitempty"`
	Out []Key `json:"out,omitempty"`
	In  []Key `json:"in,omitempty"`
	// Sum stands for the whole list afterwards, and for how often it had been shuffled.
	Sum uint64 `json:"sum,string"`
}

const (
	localField = "local"
	itemsField = "items"
)

// Size returns about how many bytes the diff takes in memory.
func (d *Diff) Size() int {
	size := 128 + len(d.Made) + len(d.Deleted)
	for _, values := range d.Fields {
		size += 96 + len(values[0]) + len(values[1])
	}
	if d.Items != nil {
		size += 8 * (len(d.Items.Out) + len(d.Items.In))
	}
	return size
}

// isMove reports whether the diff changes a piece's transform and nothing else.
func (d *Diff) isMove() bool {
	_, moved := d.Fields[localField]
	return d.Kind == kindEntity && moved && len(d.Fields) == 1 && d.Items == nil
}

// LeadsTo reports whether d and a later diff are moves, of which the second starts where the first ends.
func (d *Diff) LeadsTo(later *Diff) bool {
	return d.isMove() && later.isMove() && d.Of == later.Of && bytes.Equal(d.Fields[localField][1], later.Fields[localField][0])
}

// Extend makes one move of d and the later one that it leads to.
func (d *Diff) Extend(later *Diff) {
	d.Fields = map[string][2]json.RawMessage{localField: {d.Fields[localField][0], later.Fields[localField][1]}}
}

// GoesNowhere reports whether the diff is a move that ends where it began.
func (d *Diff) GoesNowhere() bool {
	return d.isMove() && bytes.Equal(d.Fields[localField][0], d.Fields[localField][1])
}

// diffOf returns the difference between two records, and false if they have none.
func diffOf(ref Ref, before, after any) (Diff, bool) {
	d := Diff{Ref: ref}
	switch {
	case before == nil && after == nil:
		return d, false
	case before == nil:
		d.Made = encoded(after)
		return d, true
	case after == nil:
		d.Deleted = encoded(before)
		return d, true
	}
	if s, ok := after.(*State); ok {
		d.Of, d.Items = s.knownAs(), spliceOf(before.(*State).Items, s)
	}
	from, to := reflect.ValueOf(before).Elem(), reflect.ValueOf(after).Elem()
	for name, index := range fieldsOf(from.Type()) {
		old, now := from.FieldByIndex(index), to.FieldByIndex(index)
		if (ref.Kind == kindEntity && name == itemsField) || sameValue(old, now) {
			continue
		}
		if d.Fields == nil {
			d.Fields = map[string][2]json.RawMessage{}
		}
		d.Fields[name] = [2]json.RawMessage{encoded(old.Interface()), encoded(now.Interface())}
	}
	return d, d.Fields != nil || d.Items != nil
}

// sameValue is reflect.DeepEqual, which is slow, with a short cut for the fields that most records leave empty.
func sameValue(a, b reflect.Value) bool {
	return (a.IsZero() && b.IsZero()) || reflect.DeepEqual(a.Addr().Interface(), b.Addr().Interface())
}

func spliceOf(before []Key, s *State) *Splice {
	after, at := s.Items, 0
	for len(before) > 0 && len(after) > 0 && before[0] == after[0] {
		before, after, at = before[1:], after[1:], at+1
	}
	for len(before) > 0 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	if len(before)+len(after) == 0 {
		return nil
	}
	return &Splice{at, slices.Clone(before), slices.Clone(after), s.itemsSum()}
}

func (s *State) itemsSum() uint64 {
	data := binary.AppendUvarint(nil, uint64(s.Edition))
	for _, key := range s.Items {
		data = binary.AppendUvarint(data, uint64(key))
	}
	return crc64.Checksum(data, crc64.MakeTable(crc64.ECMA))
}

func encoded(value any) json.RawMessage {
	data, err := fastjson.Marshal(value)
	if err != nil {
		panic(fmt.Errorf("a record cannot be stored: %w", err)) // its numbers were checked on the way in
	}
	return data
}

var fieldsByType sync.Map

// fieldsOf returns where a record's stored fields are, by their names in JSON.
func fieldsOf(t reflect.Type) map[string][]int {
	if known, ok := fieldsByType.Load(t); ok {
		return known.(map[string][]int)
	}
	fields := map[string][]int{}
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.IsExported() && !field.Anonymous && name != "-" {
			fields[cmp.Or(name, field.Name)] = field.Index
		}
	}
	fieldsByType.Store(t, fields)
	return fields
}
