package asset

import (
	"bytes"
	"encoding/binary"
)

// Clean returns an image or a model with only what drawing it needs: its pixels, its colour space and
// its orientation. Nothing else stays, so neither does where, when or with what a photo was taken.
// What is clean already comes back equal, and what is damaged comes back damaged, unless it only lacks
// its end or has a fault in a part that can go.
func Clean(data []byte) []byte {
	if Type(data) == GLB {
		return cleanGLB(data)
	}
	return cleanImage(data)
}

// CleanMemory returns the bytes that Clean takes, beside the data itself.
func CleanMemory(data []byte) int64 {
	if Type(data) == GLB {
		return modelMemory(data)
	}
	if Type(data) == PDF { // it is kept as it is
		return 0
	}
	return int64(len(data))
}

func cleanImage(data []byte) []byte {
	if codec, ok := codecs[Type(data)]; ok {
		return codec.clean(data)
	}
	if isKTX2(data) {
		return cleanKTX2(data)
	}
	return data
}

// Exif data is a TIFF file, of which only one tag of the first directory matters here:
//
//	"II" or "MM" | 42 | offset of the directory | … | entries | tag, type, count, value | …
const (
	exifPrefix     = "Exif\x00\x00"
	orientationTag = 0x0112
)

// orientation is how the stored pixels are turned and mirrored to show them, from 1 (not at all) to 8.
type orientation uint8

func (o orientation) sideways() bool { return o >= 5 }

func orientationOf(exif []byte) orientation {
	const entrySize = 12
	exif = bytes.TrimPrefix(exif, []byte(exifPrefix))
	if len(exif) < 8 {
		return 1
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	first := int64(order.Uint32(exif[4:])) + 2
	if first > int64(len(exif)) {
		return 1
	}
	entries := exif[first:]
	for n := order.Uint16(exif[first-2:]); n > 0 && len(entries) >= entrySize; n, entries = n-1, entries[entrySize:] {
		if value := order.Uint16(entries[8:]); order.Uint16(entries) == orientationTag && value >= 1 && value <= 8 {
			return orientation(value)
		}
	}
	return 1
}

// exif returns Exif data that says nothing else.
func (o orientation) exif() []byte {
	return []byte{'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1, orientationTag >> 8, orientationTag & 0xff, 0, 3, 0, 0, 0, 1, 0, byte(o), 0, 0, 0, 0, 0, 0}
}
