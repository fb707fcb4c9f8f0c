// Package intent has a type for each intent of docs/manual/intents.md, to pass to a client's Do:
//
//	result, err := c.Do(ctx, intent.Draw{ID: "deck", Count: new(2)})
//
// An optional field that is left at its zero value is not sent, and has the manual's default. Where
// zero would mean something else, the field is a pointer.
package intent

import (
	"bytes"
	"encoding/json"
	"strconv"
)

// Intent is any of this package's intents.
type Intent interface {
	json.Marshaler
	isIntent()
}

// Patch is a field that an intent may leave alone, as the zero Patch does, set with To, or restore
// with Default.
type Patch[T any] struct {
	given bool
	value *T
}

// To sets a field to a value.
func To[T any](value T) Patch[T] { return Patch[T]{true, &value} }

// Default restores a field's default. It is sent as null.
func Default[T any]() Patch[T] { return Patch[T]{given: true} }

// IsZero reports whether the field is left alone.
func (p Patch[T]) IsZero() bool { return !p.given }

// MarshalJSON writes the value, or null.
func (p Patch[T]) MarshalJSON() ([]byte, error) { return encode(p.value) }

// marshal returns a struct's JSON with a "type" in front.
func marshal(kind string, fields any) ([]byte, error) {
	object, err := encode(fields)
	if err != nil {
		return nil, err
	}
	head := `{"type":` + strconv.Quote(kind)
	if len(object) > len("{}") {
		head += ","
	}
	return append([]byte(head), object[1:]...), nil
}

// encode leaves <, > and & alone, whose escapes would count against the limit on an intent's size.
func encode(value any) ([]byte, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(buffer.Bytes()), err
}
