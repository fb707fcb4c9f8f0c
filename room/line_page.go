package room

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"slices"
	"sync"

	fastjson "github.com/goccy/go-json"
)

const pageLines = 64

// linePage is some log lines, compressed.
type linePage struct {
	keys [pageLines]Key
	gone [pageLines]bool
	// readers are those of its lines, each once.
	readers []Readers
	packed  []byte
}

var linePackers = sync.Pool{New: func() any {
	packer, _ := flate.NewWriter(nil, flate.DefaultCompression) // the level is valid
	return packer
}}

// packLines panics on a line that JSON cannot hold, which could not have been stored or sent either.
func packLines(keys [pageLines]Key, byKey map[Key]*Line) *linePage {
	page, lines := &linePage{keys: keys}, make([]*Line, pageLines)
	for at, key := range keys {
		lines[at] = byKey[key]
		if readers := lines[at].Readers; !slices.ContainsFunc(page.readers, func(r Readers) bool { return reflect.DeepEqual(r, readers) }) {
			page.readers = append(page.readers, readers)
		}
	}
	var packed bytes.Buffer
	packer := linePackers.Get().(*flate.Writer)
	defer linePackers.Put(packer)
	packer.Reset(&packed)
	if err := errors.Join(fastjson.NewEncoder(packer).Encode(lines), packer.Close()); err != nil {
		panic(err)
	}
	page.packed = bytes.Clone(packed.Bytes())
	return page
}

// unpack keeps the bytes of each value. Otherwise a reader could tell which lines were packed, and so how
// many others they may not read.
func (p *linePage) unpack() []*Line {
	var lines []*Line
	var exact []struct{ Values map[string]json.RawMessage }
	text, err := io.ReadAll(flate.NewReader(bytes.NewReader(p.packed)))
	if err := errors.Join(err, fastjson.Unmarshal(text, &lines), fastjson.Unmarshal(text, &exact)); err != nil {
		panic(err) // packLines wrote it
	}
	for at, line := range lines {
		for name, value := range exact[at].Values {
			if value[0] == '[' || value[0] == '{' {
				line.Values[name] = value
			}
		}
	}
	return lines
}

func (p *linePage) count() (lines int) {
	for _, gone := range p.gone {
		if !gone {
			lines++
		}
	}
	return lines
}
