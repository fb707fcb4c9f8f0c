package asset

import (
	"encoding/binary"
	"image"
	"iter"
	"math"
)

// A WebP is a header and then chunks, each padded to an even length:
//
//	"RIFF" | length of the rest | "WEBP" | kind | length of the body | body | …
const (
	webpHeaderSize = 12
	// The flags are the first byte of a VP8X chunk.
	webpFlagsAt                     = webpHeaderSize + 8
	animatedFlag, xmpFlag, exifFlag = 2, 4, 8
)

func webpChunks(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		end := max(webpHeaderSize, min(int64(len(data)), 8+int64(binary.LittleEndian.Uint32(data[4:]))))
		for rest := data[webpHeaderSize:end]; len(rest) >= 8; {
			size := 8 + int64(binary.LittleEndian.Uint32(rest[4:]))
			if size > int64(len(rest)) || !yield(string(rest[:4]), rest[8:size]) {
				return
			}
			rest = rest[min(size+size%2, int64(len(rest))):]
		}
	}
}

func cleanWebP(data []byte) []byte {
	out := append(make([]byte, 0, len(data)), data[:webpHeaderSize]...)
	add := func(kind string, body []byte) {
		out = append(binary.LittleEndian.AppendUint32(append(out, kind...), uint32(len(body))), body...)
		out = append(out, make([]byte, len(body)%2)...)
	}
	turn := orientation(1)
	for kind, body := range webpChunks(data) {
		switch kind {
		case "VP8X", "ICCP", "ALPH", "VP8 ", "VP8L":
			add(kind, body)
		case "EXIF":
			turn = orientationOf(body)
		}
	}
	if isExtendedWebP(out) {
		out[webpFlagsAt] &^= xmpFlag | exifFlag
		if turn > 1 {
			out[webpFlagsAt] |= exifFlag
			add("EXIF", turn.exif())
		}
	}
	binary.LittleEndian.PutUint32(out[4:], uint32(len(out)-8))
	return out
}

func isExtendedWebP(data []byte) bool {
	return len(data) > webpFlagsAt && string(data[webpHeaderSize:][:4]) == "VP8X" && binary.LittleEndian.Uint32(data[webpHeaderSize+4:]) > 0
}

// surveyWebP reports no turn, since most browsers heed none in a WebP.
func surveyWebP(data []byte) survey {
	s := survey{turn: 1, bytesPerPixel: 2, animated: isExtendedWebP(data) && data[webpFlagsAt]&animatedFlag != 0}
	for kind, body := range webpChunks(data) {
		switch kind {
		case "VP8L", "ALPH":
			s.bytesPerPixel = 7
		case "ICCP":
			s.showing = body
		}
	}
	return s
}

// widenRange corrects a lossy WebP's samples, which run from 16 to 235 or 240. Package image takes
// them to run from 0 to 255, as a JPEG's do, and would make black grey.
func widenRange(pixels *image.YCbCr) {
	widen := func(plane []byte, from, to, steps float64) {
		var wide [256]byte
		for i := range wide {
			wide[i] = byte(max(0, min(255, math.Round(to+(float64(i)-from)*255/steps))))
		}
		for i, sample := range plane {
			plane[i] = wide[sample]
		}
	}
	widen(pixels.Y, 16, 0, 219)
	widen(pixels.Cb, 128, 128, 224)
	widen(pixels.Cr, 128, 128, 224)
}
