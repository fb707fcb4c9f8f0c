package slips

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/baize/baize/room/scene"
)

// reader steps through valid JSON, and knows where in the text it is.
type reader struct {
	data    []byte
	decoder *json.Decoder
}

func newReader(data []byte) reader { return reader{data, json.NewDecoder(bytes.NewReader(data))} }

// ahead returns the text from the start of the next value or key.
func (r reader) ahead() []byte {
	return bytes.TrimLeft(r.data[r.decoder.InputOffset():], " \t\r\n:,")
}

// offset returns where the next value or key starts.
func (r reader) offset() int { return len(r.data) - len(r.ahead()) }

// skip returns the next value's own bytes in the file.
func (r reader) skip() []byte {
	text := r.ahead()
	var raw json.RawMessage
	_ = r.decoder.Decode(&raw) // the text is valid
	return text[:len(raw)]
}

// members enters an object or a list, and visits each member with its key or its index, and where it starts.
func (r reader) members(visit func(step string, offset int)) {
	opens, _ := r.decoder.Token()
	for i := 0; r.decoder.More(); i++ {
		offset := r.offset()
		if opens == json.Delim('[') {
			visit(strconv.Itoa(i), offset)
			continue
		}
		token, _ := r.decoder.Token()
		key, _ := token.(string)
		visit(key, offset)
	}
	_, _ = r.decoder.Token()
}

// spot is where a path ends in the text, or the last place on its way that the text has.
type spot struct {
	offset int
	// value is nil for what is missing, and for an object or a list.
	value []byte
}

func locate(data []byte, faults scene.Faults) []spot {
	r, spots := newReader(data), make([]spot, len(faults))
	var follow func(wanted []int, depth, offset int)
	follow = func(wanted []int, depth, offset int) {
		var value []byte
		for _, i := range wanted {
			spots[i] = spot{offset: offset}
		}
		if opens := r.ahead()[0]; len(wanted) == 0 || (opens != '{' && opens != '[') {
			value = r.skip()
		} else {
			r.members(func(step string, offset int) {
				var further []int
				for _, i := range wanted {
					if path := faults[i].Path; len(path) > depth && strings.EqualFold(path[depth], step) {
						further = append(further, i)
					}
				}
				follow(further, depth+1, offset)
			})
		}
		for _, i := range wanted {
			if len(faults[i].Path) == depth {
				spots[i].value = value
			}
		}
	}
	all := make([]int, len(faults))
	for i := range all {
		all[i] = i
	}
	follow(all, 0, r.offset())
	return spots
}
