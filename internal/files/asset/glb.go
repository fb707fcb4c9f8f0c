package asset

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/baize/baize/internal/files/plaintext"
)

// A GLB, in little-endian 32-bit words:
//
//	"glTF" | version | length of the whole | length | "JSON" | … | length | "BIN\0" | …
const (
	glbMagic  = "glTF"
	jsonChunk = "JSON"
	binChunk  = "BIN\x00"
	// maxValues bounds the memory that decoding the JSON takes.
	maxValues = 1_000_000
)

// object is a JSON object of a glTF. It keeps what we do not know, and unlike a struct it matches
// keys exactly, as the browser that reads it next does.
type object map[string]any

func (o object) object(key string) object {
	inner, _ := o[key].(map[string]any)
	return inner
}

// objects returns a list's members, with an empty object for any that is none.
func (o object) objects(key string) []object {
	list, _ := o[key].([]any)
	all := make([]object, len(list))
	for i := range list {
		all[i], _ = list[i].(map[string]any)
		if all[i] == nil {
			all[i] = object{}
		}
	}
	return all
}

func (o object) numbers(key string) []float64 {
	list, _ := o[key].([]any)
	all := make([]float64, len(list))
	for i := range list {
		all[i], _ = list[i].(float64)
	}
	return all
}

// count returns a whole number, otherwise if it is absent, and -1 if it is anything else.
func (o object) count(key string, otherwise int) int {
	value, given := o[key]
	if !given {
		return otherwise
	}
	if n, ok := value.(float64); ok && n >= 0 && n <= math.MaxInt32 && n == math.Trunc(n) {
		return int(n)
	}
	return -1
}

func (o object) text(key string) string {
	s, _ := o[key].(string)
	return s
}

func (o object) add(key string, member object) (index float64) {
	list, _ := o[key].([]any)
	o[key] = append(list, map[string]any(member))
	return float64(len(list))
}

// at returns a list's member, or nil.
func at(list []object, index int) object {
	if index < 0 || index >= len(list) {
		return nil
	}
	return list[index]
}

// walk visits every object within a JSON value.
func walk(value any, visit func(object)) {
	switch v := value.(type) {
	case map[string]any:
		visit(v)
		for _, inner := range v {
			walk(inner, visit)
		}
	case []any:
		for _, inner := range v {
			walk(inner, visit)
		}
	}
}

// document is a glTF with one buffer.
type document struct {
	root object
	bin  []byte
}

var errCutShort = errors.New("the GLB is damaged or cut short")

func parseGLTF(data []byte) (*document, error) {
	var d document
	var text []byte
	if Type(data) != GLB {
		text = plaintext.UTF8(data)
	} else if len(data) < 12 {
		return nil, errCutShort
	} else if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, fmt.Errorf("it is glTF %d, and Baize reads glTF 2", version)
	} else {
		var rest []byte
		text, rest = chunk(data[12:], jsonChunk)
		if text == nil {
			return nil, errCutShort
		}
		d.bin, rest = chunk(rest, binChunk)
		if len(rest) >= 8 { // a browser would take a later chunk's word
			return nil, errCutShort
		}
	}
	if bytes.Count(text, []byte(","))+bytes.Count(text, []byte("{"))+bytes.Count(text, []byte("[")) > maxValues {
		return nil, PastLimit("the model's JSON is past the limit of %d values", maxValues)
	}
	if err := json.Unmarshal(bytes.TrimRight(text, "\x00"), &d.root); err != nil {
		return nil, fmt.Errorf("the glTF is not valid JSON: %w", err)
	}
	if version := d.root.object("asset").text("version"); !strings.HasPrefix(version, "2.") {
		return nil, fmt.Errorf("its glTF version is %.10q, and Baize reads glTF 2", version)
	}
	return &d, nil
}

func chunk(data []byte, kind string) (body, rest []byte) {
	if len(data) < 8 || string(data[4:8]) != kind || int64(binary.LittleEndian.Uint32(data)) > int64(len(data)-8) {
		return nil, data
	}
	end := 8 + int(binary.LittleEndian.Uint32(data))
	return data[8:end:end], data[end:]
}

// store appends bytes to the buffer, and returns their offset.
func (d *document) store(data []byte) int {
	offset := len(d.bin)
	d.bin = padded(append(d.bin, data...), 0)
	return offset
}

// addView stores bytes and returns the index of a view of them.
func (d *document) addView(data []byte) float64 {
	return d.root.add("bufferViews", object{"buffer": 0.0, "byteOffset": float64(d.store(data)), "byteLength": float64(len(data))})
}

func (d *document) encode() ([]byte, error) {
	d.root["buffers"] = []any{map[string]any{"byteLength": float64(len(d.bin))}}
	text, err := json.Marshal(d.root)
	if err != nil {
		return nil, err
	}
	text = padded(text, ' ')
	word := func(to []byte, n int) []byte { return binary.LittleEndian.AppendUint32(to, uint32(n)) }
	length := 28 + len(text) + len(d.bin)
	out := word(word(append(make([]byte, 0, length), glbMagic...), 2), length)
	out = append(append(word(out, len(text)), jsonChunk...), text...)
	return append(append(word(out, len(d.bin)), binChunk...), d.bin...), nil
}

func padded(data []byte, with byte) []byte {
	for len(data)%4 != 0 {
		data = append(data, with)
	}
	return data
}

// span returns the part of a buffer that a view names.
func span(buffer []byte, view object) ([]byte, error) {
	offset, length := view.count("byteOffset", 0), view.count("byteLength", -1)
	if offset < 0 || length < 0 || length > len(buffer)-offset {
		return nil, errors.New("the model is damaged: it names data that lies outside its buffer")
	}
	return buffer[offset : offset+length], nil
}
