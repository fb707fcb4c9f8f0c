package room

import (
	"bytes"
	"reflect"
	"slices"

	fastjson "github.com/goccy/go-json"

	"github.com/baize/baize/room/scene"
)

// Revertible reports whether a write changes the table, as opposed to its people, its log, a claim,
// a hold or what is there for scripts.
func (w Write) Revertible() bool {
	if w.aside {
		return false
	}
	before, _ := w.Before.(*State)
	after, _ := w.After.(*State)
	if before == nil || after == nil {
		return w.shelf.facts().undone && (w.Before == nil || !onlyScriptedDiffers(w.Before, w.After))
	}
	same := *after
	same.hold, same.placing, same.Exposed, same.Animation = before.hold, before.placing, before.Exposed, before.Animation
	same.Scripted = before.Scripted
	if before.Hand == after.Hand {
		same.Claim = before.Claim
	}
	return before.hold.player == after.hold.player && !reflect.DeepEqual(&same, before)
}

// Inverse returns the write that takes a diff back and keeps what has happened since to other fields.
// It reports false if a field that the diff changed has changed again, or if another record has taken the
// place of a deleted one. Motion is no such change.
func (r *Room) Inverse(d *Diff) (Write, bool) {
	s := r.shelves[d.Kind]
	if s == nil {
		return Write{}, false
	}
	now := s.get(r, d.Key)
	w, ok := inverse(Write{Ref: d.Ref, Before: r.abridged(now), shelf: s}, d)
	if !ok {
		return Write{}, false
	}
	after, err := r.unabridged(w.After)
	w.Before, w.After = now, after
	return w, err == nil && (now != nil || !r.hasNamesake(after))
}

// hasNamesake is for the kinds whose records are found by a name that a later one can be given again.
func (r *Room) hasNamesake(record any) bool {
	switch record := record.(type) {
	case *Prefab:
		return r.Prefab(record.Name) != nil
	case *Score:
		return r.Score(record.Seat) != nil
	case *scene.Zone:
		return r.Zone(record.ID) != nil
	case *scene.Sheet:
		return r.sheetNamed(record.Key) != 0
	case *scene.FogPatch:
		return r.fog.keys[nameOfPatch(record)] != 0
	}
	return false
}

// inverse completes a write whose record is abridged, as a diff's are.
func inverse(w Write, d *Diff) (Write, bool) {
	s := w.shelf
	switch {
	case d.Deleted != nil:
		deleted, err := s.decode(d.Deleted, fastjson.Unmarshal)
		w.After = deleted
		return w, err == nil && w.Before == nil
	case w.Before == nil:
		return w, false
	case d.Made != nil:
		made, err := s.decode(d.Made, fastjson.Unmarshal)
		return w, err == nil && unchanged(made, w.Before)
	}
	next := reflect.New(reflect.TypeOf(w.Before).Elem())
	next.Elem().Set(reflect.ValueOf(w.Before).Elem())
	w.After = next.Interface()
	if state, ok := w.After.(*State); ok && !revertPiece(state, d) {
		return w, false
	}
	return w, revertFields(next.Elem(), d)
}

// unchanged reports whether a record is as it was made, but for how a piece lies, who has it and what
// is there for scripts.
func unchanged(made, now any) bool {
	switch made := made.(type) {
	case *State:
		now := now.(*State)
		made.Local, made.Claim, made.Exposed, made.Animation, made.Scripted = now.Local, now.Claim, now.Exposed, now.Animation, now.Scripted
	case *Item:
		made.Scripted = now.(*Item).Scripted
	case *scene.Zone:
		made.Scripted = now.(*scene.Zone).Scripted
	}
	return bytes.Equal(encoded(made), encoded(now))
}

// revertPiece takes back what a diff says of a piece beside its fields.
func revertPiece(s *State, d *Diff) bool {
	if s.knownAs() != d.Of {
		return false
	}
	if _, moved := d.Fields[localField]; moved {
		s.placing = placing{count: s.placing.count + 1}
	}
	if splice := d.Items; splice != nil {
		if s.itemsSum() != splice.Sum {
			return false
		}
		s.Items = slices.Concat(s.Items[:splice.At], splice.Out, s.Items[splice.At+len(splice.In):])
	}
	return true
}

// revertFields gives each field in a diff the value that it had before.
func revertFields(next reflect.Value, d *Diff) bool {
	fields := fieldsOf(next.Type())
	hasScripted := d.Kind == kindEntity || d.Kind == kindItem || d.Kind == kindZone
	for name, values := range d.Fields {
		index, known := fields[name]
		if !known {
			return false
		}
		field := next.FieldByIndex(index)
		mayDiffer := (d.Kind == kindEntity && name == localField) || (hasScripted && isScriptedField(name))
		if !mayDiffer && !bytes.Equal(encoded(field.Interface()), values[1]) {
			return false
		}
		field.SetZero()
		if fastjson.Unmarshal(values[0], field.Addr().Interface()) != nil {
			return false
		}
	}
	return true
}

// Apply makes a write that Inverse gave. The caller has checked that it leaves the structure sound.
func (r *Room) Apply(w Write) {
	if s, ok := w.After.(*State); ok {
		next := *s
		next.hold = hold{}
		if r.Player(next.Claim.Player) == nil {
			next.Claim = Claim{}
		}
		w.After = &next
	} else if w.Kind == kindEntity {
		r.strip(r.entities[w.Key])
	}
	r.write(w.Ref, w.After)
}

// Pieces returns the keys of the pieces that a write's record hangs on, before or after.
func (w Write) Pieces() []Key {
	var keys []Key
	for _, key := range slices.Concat(w.shelf.pieces(w.Before), w.shelf.pieces(w.After)) {
		keys = append(keys, *key)
	}
	return keys
}
