package link

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"runtime"
	"sync"
	"weak"
)

const (
	// maxFrame is the largest message on a data channel, in bytes.
	maxFrame = 16 << 10
	// compressAbove is the size in bytes from which deflating saves enough packets to pay.
	compressAbove = 4 << 10
	// hurryAbove is the size in bytes from which the best compression would keep a peer waiting.
	hurryAbove = 2 << 20
)

// The first byte of a binary frame.
const (
	lastChunk     = 0
	moreChunks    = 1
	datagramFrame = 2
)

// A compressor holds about a megabyte, so peers share them.
var (
	thorough = compressors(flate.BestCompression)
	hurried  = compressors(4)
)

func compressors(level int) *sync.Pool {
	return &sync.Pool{New: func() any {
		w, _ := flate.NewWriter(nil, level) // fails only for a level out of range
		return w
	}}
}

// packings holds, for as long as a message lives, a function that returns its frames. So a message that
// goes to hundreds of peers is compressed once.
var packings sync.Map

type messageKey struct {
	start  weak.Pointer[byte]
	length int
}

// chunks compresses a message and cuts it into binary frames, which must not be changed.
func chunks(message []byte) [][]byte {
	key := messageKey{weak.Make(&message[0]), len(message)}
	frames, known := packings.LoadOrStore(key, sync.OnceValue(func() [][]byte { return pack(message) }))
	if !known {
		runtime.AddCleanup(&message[0], func(key messageKey) { packings.Delete(key) }, key)
	}
	return frames.(func() [][]byte)()
}

func pack(message []byte) [][]byte {
	pool := thorough
	if len(message) > hurryAbove {
		pool = hurried
	}
	var packed bytes.Buffer
	w := pool.Get().(*flate.Writer)
	w.Reset(&packed)
	_, _ = w.Write(message) // a bytes.Buffer takes everything
	_ = w.Close()
	w.Reset(nil)
	pool.Put(w)

	var frames [][]byte
	for packed.Len() > 0 {
		frames = append(frames, append([]byte{moreChunks}, packed.Next(maxFrame-1)...))
	}
	frames[len(frames)-1][0] = lastChunk
	return frames
}

// assembler turns the frames of the reliable channel back into messages.
type assembler struct {
	// limit bounds a message in bytes, both as it travels and once inflated.
	limit  int
	packed []byte
}

// add returns the message that the frame completes, or nil. It keeps no reference to the frame.
func (a *assembler) add(frame []byte, text bool) ([]byte, error) {
	switch {
	case len(frame) == 0 || !text && len(frame) == 1 && frame[0] == moreChunks:
		return nil, malformed("a frame is empty")
	case len(a.packed)+len(frame) > a.limit:
		return nil, tooLarge(a.limit)
	case text && len(a.packed) > 0:
		return nil, malformed("a message came between the chunks of another")
	case text:
		return bytes.Clone(frame), nil
	case frame[0] > moreChunks:
		return nil, malformed("a binary frame starts with the unknown byte %d", frame[0])
	}
	a.packed = append(a.packed, frame[1:]...)
	if frame[0] == moreChunks {
		return nil, nil
	}
	inflater := flate.NewReader(bytes.NewReader(a.packed))
	a.packed = nil
	message, err := io.ReadAll(io.LimitReader(inflater, int64(a.limit)+1))
	switch {
	case len(message) > a.limit:
		return nil, tooLarge(a.limit)
	case err != nil || len(message) == 0:
		return nil, malformed("the chunks are not a message in raw DEFLATE")
	}
	return message, nil
}

// malformedError is ErrMalformed, worded as its cause alone so that it fits into a bye.
type malformedError string

func (e malformedError) Error() string { return string(e) }
func (e malformedError) Unwrap() error { return ErrMalformed }

func malformed(format string, args ...any) error {
	return malformedError(fmt.Sprintf(format, args...))
}

func tooLarge(limit int) error {
	return malformed("it is over the limit of %d bytes", limit)
}
