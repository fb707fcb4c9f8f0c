package tts

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"
)

var errDamagedBSON = errors.New("the save is BSON, and is damaged or cut short")

// isBSON recognises a Workshop upload: a document that begins with its own length.
func isBSON(data []byte) bool {
	return len(data) > 5 && int(binary.LittleEndian.Uint32(data)) == len(data) && data[len(data)-1] == 0
}

// appendBSON appends a document or an array as JSON.
func appendBSON(out, document []byte, array bool, depth int) ([]byte, error) {
	if depth > maxNesting {
		return nil, errTooDeep
	}
	if len(document) < 5 {
		return nil, errDamagedBSON
	}
	brackets := "{}"
	if array {
		brackets = "[]"
	}
	out = append(out, brackets[0])
	for rest := document[4 : len(document)-1]; len(rest) > 0; {
		element, after, ok := bsoncore.ReadElement(rest)
		if !ok {
			return nil, errDamagedBSON
		}
		value, err := element.ValueErr()
		if err != nil {
			return nil, errDamagedBSON
		}
		if !array {
			out = append(appendQuoted(out, element.Key()), ':')
		}
		out, err = appendValue(out, value, depth)
		if err != nil {
			return nil, err
		}
		rest = after
		if len(rest) > 0 {
			out = append(out, ',')
		}
	}
	return append(out, brackets[1]), nil
}

func appendValue(out []byte, value bsoncore.Value, depth int) ([]byte, error) {
	if value.Type == bsoncore.TypeEmbeddedDocument || value.Type == bsoncore.TypeArray {
		return appendBSON(out, value.Data, value.Type == bsoncore.TypeArray, depth+1)
	}
	if x, ok := value.DoubleOK(); ok { // quoted, since it may be NaN
		return fmt.Appendf(out, `"%g"`, x), nil
	}
	if n, ok := value.AsInt64OK(); ok {
		return strconv.AppendInt(out, n, 10), nil
	}
	if s, ok := value.StringValueOK(); ok {
		return appendQuoted(out, s), nil
	}
	if b, ok := value.BooleanOK(); ok {
		return strconv.AppendBool(out, b), nil
	}
	return append(out, "null"...), nil
}

func appendQuoted(out []byte, s string) []byte {
	quoted, _ := json.Marshal(s)
	return append(out, quoted...)
}
