package room

import (
	"reflect"

	"github.com/baize/baize/room/scene"
)

// Revertible reports whether a write changes the table, as opposed to its people, its log or a hold.
func (w Write) Revertible() bool {
	switch w.Kind {
	case kindEntity:
		before, _ := w.Before.(*State)
		after, _ := w.After.(*State)
		if before == nil || after == nil {
			return true
		}
		same := *after
		same.hold, same.placing, same.Exposed = before.hold, before.placing, before.Exposed
		same.Animation = before.Animation
		return before.hold.player == after.hold.player && !reflect.DeepEqual(&same, before)
	case kindZone, kindJoint, kindPrefab:
		return true
	}
	return false
}

// Inverse returns the write that takes w back and keeps what has happened since to other fields.
// It reports false if a field that w changed has changed again. Motion is no such change.
func (r *Room) Inverse(w Write) (Write, bool) {
	inverse := Write{w.Ref, r.record(w.Ref), w.Before}
	now, exists := inverse.Before.(*State)
	after, existed := w.After.(*State)
	if !exists || !existed {
		return inverse, reflect.DeepEqual(inverse.Before, w.After)
	}
	expected := *after
	expected.Local, expected.Claim, expected.Exposed = now.Local, now.Claim, now.Exposed
	expected.hold, expected.placing, expected.Animation = now.hold, now.placing, now.Animation
	before, ok := w.Before.(*State)
	if !ok {
		return inverse, reflect.DeepEqual(&expected, now)
	}
	next := *now
	if before.Local != after.Local || before.ParentKey != after.ParentKey {
		if now.ParentKey != after.ParentKey {
			return inverse, false
		}
		next.Local, next.placing = before.Local, placing{count: now.placing.count + 1}
	}
	inverse.After = &next
	return inverse, revertFields(reflect.ValueOf(&next).Elem(), reflect.ValueOf(*before), reflect.ValueOf(*after))
}

// revertFields sets to its value in before each field of now that differs between before and after.
func revertFields(now, before, after reflect.Value) bool {
	for i := range now.NumField() {
		switch field := now.Type().Field(i); {
		case field.Anonymous:
			if !revertFields(now.Field(i), before.Field(i), after.Field(i)) {
				return false
			}
		case !field.IsExported() || field.Type == reflect.TypeFor[scene.Transform]():
		case reflect.DeepEqual(before.Field(i).Interface(), after.Field(i).Interface()):
		case reflect.DeepEqual(now.Field(i).Interface(), after.Field(i).Interface()):
			now.Field(i).Set(before.Field(i))
		default:
			return false
		}
	}
	return true
}

// Apply makes a write that Inverse gave. The caller has checked that it leaves the structure sound.
func (r *Room) Apply(w Write) {
	if s, ok := w.After.(*State); ok {
		next := *s
		if next.hold = (hold{}); r.Player(next.Claim.Player) == nil {
			next.Claim = Claim{}
		}
		w.After = &next
	}
	r.write(w.Ref, w.After)
}
