// Package history keeps what a room's journal says for long, and reads the past from it: for a player who
// looks back, for a rewind and for a replay file. docs/dev/history.md explains the design.
package history

import (
	"bytes"
	"compress/gzip"
	"io"
	"maps"
	"slices"
	"sync"

	fastjson "github.com/goccy/go-json"

	"github.com/baize/baize/room"
)

// A chapter's text is a line of JSON for each room.Moment, of which the first is its checkpoint. The store
// has the checkpoint and the other moments as two gzip streams.

// notes are what is known of a chapter without unpacking it.
type notes struct {
	// After is the number of the last entry in the journal that the checkpoint holds.
	After uint64 `json:"after,omitempty"`
	// Bytes is the length of the checkpoint's text.
	Bytes int `json:"bytes,omitempty"`
	// Ended marks a chapter that has its moments.
	Ended bool `json:"ended,omitempty"`
	// Art is all that the chapter's records name.
	Art []string `json:"art,omitempty"`
	// Disturbed has the last time at which someone may have learnt of each deck's or bag's order.
	Disturbed map[room.Key]int64 `json:"disturbed,omitempty"`
}

func (n notes) clone() notes {
	n.Art, n.Disturbed = slices.Compact(slices.Sorted(slices.Values(n.Art))), maps.Clone(n.Disturbed)
	return n
}

func line(value any) []byte {
	data, err := fastjson.Marshal(value)
	if err != nil {
		panic(err) // its parts are JSON already, or plain
	}
	return append(data, '\n')
}

// packers are kept for a while, since each is ten times the size of a chapter.
var packers = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func pack(text []byte) []byte {
	var packed bytes.Buffer
	w := packers.Get().(*gzip.Writer)
	defer packers.Put(w)
	w.Reset(&packed)
	_, _ = w.Write(text) // a buffer takes every write
	_ = w.Close()
	return packed.Bytes()
}

var unpackers = sync.Pool{New: func() any { return new(gzip.Reader) }}

func unpack(packed []byte) ([]byte, error) {
	if len(packed) == 0 {
		return nil, nil
	}
	r := unpackers.Get().(*gzip.Reader)
	defer unpackers.Put(r)
	source := bytes.NewReader(packed)
	defer source.Reset(nil) // or the pool would keep the chapter
	if err := r.Reset(source); err != nil {
		return nil, err
	}
	const usualRatio = 6
	text := bytes.NewBuffer(make([]byte, 0, usualRatio*len(packed)))
	_, err := text.ReadFrom(r)
	return text.Bytes(), err
}

// chapter is one that is ready to be read. Its text was written by line.
type chapter struct {
	began               int64
	checkpoint, moments []byte
}

// next takes the first moment off the chapter, or returns io.EOF.
func (c *chapter) next(moment any) error {
	text := c.checkpoint
	c.checkpoint = nil
	if text == nil {
		text, c.moments, _ = bytes.Cut(c.moments, []byte("\n"))
	}
	if len(text) == 0 {
		return io.EOF
	}
	return fastjson.Unmarshal(text, moment)
}
