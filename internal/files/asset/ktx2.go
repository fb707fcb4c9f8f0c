package asset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// A KTX2 texture stays compressed until the page reads it. Its header is little-endian:
//
//	identifier | format, type size, width, height, depth, layers, faces, levels, supercompression, in 32 bits
//	| offset and length of the descriptor, and of the keys and values, in 32 bits | of the global data, in 64
//	| for each level: offset, length, length once inflated, in 64
const (
	ktx2Magic, ktx2Type                         = "\xabKTX 20\xbb\r\n\x1a\n", "image/ktx2"
	ktx2KeysAt, ktx2LevelsAt, ktx2LevelSize int = 56, 80, 24
	ktx2MaxLevels                               = 16
)

func isKTX2(data []byte) bool {
	return len(data) >= ktx2LevelsAt && bytes.HasPrefix(data, []byte(ktx2Magic))
}

// readKTX2 checks the header of a texture, which must be one flat image in Basis Universal.
func readKTX2(data []byte, budget Budget) (Image, error) {
	var h struct{ Format, TypeSize, Width, Height, Depth, Layers, Faces, Levels uint32 }
	_, _ = binary.Decode(data[len(ktx2Magic):], binary.LittleEndian, &h) // isKTX2 has checked the length
	if h.Format != 0 || h.Depth > 0 || h.Layers > 1 || h.Faces != 1 {
		return Image{}, errors.New("the KTX2 texture is not one image in Basis Universal")
	}
	c := coded{size: Image{Width: int(h.Width), Height: int(h.Height)}}
	if err := c.check(budget); err != nil {
		return Image{}, err
	}
	damaged := errors.New("the KTX2 texture is damaged or cut short")
	if h.Levels > ktx2MaxLevels {
		return Image{}, damaged
	}
	levels := make([]struct{ Offset, Length, Inflated uint64 }, max(h.Levels, 1))
	if _, err := binary.Decode(data[ktx2LevelsAt:], binary.LittleEndian, levels); err != nil {
		return Image{}, damaged
	}
	for _, level := range levels {
		blocks := (uint64(h.Width) + 3) * (uint64(h.Height) + 3) // a block of 4 by 4 pixels has 16 bytes
		if size := uint64(len(data)); level.Offset > size || level.Length > size-level.Offset || level.Inflated > blocks {
			return Image{}, damaged
		}
	}
	return c.size, nil
}

// cleanKTX2 blanks the keys and values, which name the tools that made a texture and may say anything else.
func cleanKTX2(data []byte) []byte {
	from := int64(binary.LittleEndian.Uint32(data[ktx2KeysAt:]))
	to := from + int64(binary.LittleEndian.Uint32(data[ktx2KeysAt+4:]))
	if from < int64(ktx2LevelsAt+ktx2LevelSize) || to > int64(len(data)) {
		return data
	}
	data = slices.Clone(data)
	clear(data[from:to])
	clear(data[ktx2KeysAt:][:8])
	return data
}
