package wire

import (
	"bytes"

	fastjson "github.com/goccy/go-json"
)

// Encode returns a value's JSON. It panics on one that JSON cannot hold, such as a NaN, which only a fault
// can put in a room. The room then reloads.
func Encode(value any) []byte {
	data, err := fastjson.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

// TypeOf returns the type of a message from the host. That writes the type first, which spares a pass over the rest.
func TypeOf(message []byte) (string, error) {
	rest, first := bytes.CutPrefix(message, []byte(`{"type":"`))
	if end := bytes.IndexAny(rest, `"\`); first && end >= 0 && rest[end] == '"' {
		return string(rest[:end]), nil
	}
	var head struct{ Type string }
	err := fastjson.Unmarshal(message, &head)
	return head.Type, err
}
