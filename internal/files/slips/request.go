package slips

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// patch is a field that is written as another type is, and knows whether it was given.
type patch interface{ PatchOf() reflect.Type }

// Decode reads a request, such as an intent, into a struct. It refuses an unknown field, which would otherwise
// be accepted and do nothing. Its error names the first slip's field, in the words that a scene's gets.
func Decode(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if err == nil {
		return nil
	}
	if !json.Valid(data) {
		return errors.New("it is not valid JSON")
	}
	if slip := newReader(data).firstSlip(reflect.TypeOf(into), nil); slip != nil {
		return slip
	}
	return errors.New(strings.TrimPrefix(err.Error(), "json: "))
}

// firstSlip reads the next value, which is at the end of a path.
func (r reader) firstSlip(t reflect.Type, path []string) (slip error) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if p, isPatch := reflect.New(t).Interface().(patch); isPatch {
		return r.firstSlip(p.PatchOf(), path)
	}
	opens, kind := r.ahead()[0], t.Kind()
	isObject := opens == '{' && (kind == reflect.Struct || kind == reflect.Map)
	isList := opens == '[' && kind == reflect.Slice && t.Elem().Kind() != reflect.Uint8
	if reflect.PointerTo(t).Implements(unmarshaler) || (!isObject && !isList) {
		if text := r.skip(); json.Unmarshal(text, reflect.New(t).Interface()) != nil {
			return inField(path, mismatch(t, text, false))
		}
		return nil
	}
	var fields layout
	if kind == reflect.Struct {
		fields = layoutOf(t)
	}
	r.members(func(step string, _ int) {
		switch f, known := fields.find(step); {
		case slip != nil:
			r.skip()
		case kind != reflect.Struct:
			slip = r.firstSlip(t.Elem(), append(path, step))
		case known:
			slip = r.firstSlip(f.of, append(path, f.name))
		default:
			r.skip()
			slip = inField(path, fmt.Errorf("unknown field %.40q%s", step, adviceFor(t, step, fields.likely(step))))
		}
	})
	return slip
}

func inField(path []string, err error) error {
	if len(path) == 0 {
		return err
	}
	return fmt.Errorf("in %.60q, %w", strings.Join(path, "."), err)
}
