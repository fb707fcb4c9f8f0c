package asset

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"iter"
	"slices"
)

// A PNG is a signature and then chunks, the first of which is IHDR:
//
//	length of the body | kind | body | CRC of the kind and the body
const (
	pngMagic      = "\x89PNG\r\n\x1a\n"
	pngHeaderSize = len(pngMagic) + 12 + 13
	// These are places in the file, within IHDR.
	pngDepthAt, pngColourAt, pngInterlaceAt = 24, 25, 28
)

var (
	pngPixelChunks  = []string{"IHDR", "PLTE", "IDAT"}
	pngColourChunks = []string{"gAMA", "cHRM", "sRGB", "iCCP", "cICP", "mDCV", "cLLI"}
)

// pngChunks yields the kind and the whole of each chunk, up to IEND.
func pngChunks(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for rest := data[len(pngMagic):]; len(rest) >= 12; {
			size, kind := 12+int64(binary.BigEndian.Uint32(rest)), string(rest[4:8])
			if size > int64(len(rest)) || !yield(kind, rest[:size]) || kind == "IEND" {
				return
			}
			rest = rest[size:]
		}
	}
}

func pngChunk(kind string, body []byte) []byte {
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(body))), []byte(kind), body)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

func hasChecksum(chunk []byte) bool {
	end := len(chunk) - 4
	return crc32.ChecksumIEEE(chunk[4:end]) == binary.BigEndian.Uint32(chunk[end:])
}

// cleanPNG passes over an optional chunk whose checksum is wrong, as a browser does, and always writes the end.
func cleanPNG(data []byte) []byte {
	out := append(make([]byte, 0, len(data)), pngMagic...)
	for kind, chunk := range pngChunks(data) {
		if slices.Contains(pngPixelChunks, kind) || ((kind == "tRNS" || slices.Contains(pngColourChunks, kind)) && hasChecksum(chunk)) {
			out = append(out, chunk...)
		} else if turn := orientationOf(chunk[8 : len(chunk)-4]); kind == "eXIf" && turn > 1 {
			out = append(out, pngChunk(kind, turn.exif())...)
		}
	}
	return append(out, pngChunk("IEND", nil)...)
}

// pngTurn returns the orientation that a PNG gives, wherever in the file that is.
func pngTurn(data []byte) orientation {
	for kind, chunk := range pngChunks(data) {
		if kind == "eXIf" {
			return orientationOf(chunk[8 : len(chunk)-4])
		}
	}
	return 1
}

func surveyPNG(data []byte) survey {
	const grey, palette = 0, 3
	s, channels := survey{turn: 1}, 4.0
	if data[pngColourAt] == grey || data[pngColourAt] == palette {
		channels = 1
	}
	begun := false // a browser heeds nothing that follows the pixels
	for kind, chunk := range pngChunks(data) {
		switch {
		case kind == "tRNS" && data[pngColourAt] == grey:
			channels = 4
		case kind == "IDAT" || begun:
			begun = true
		case kind == "eXIf" && s.turn == 1:
			s.turn = orientationOf(chunk[8 : len(chunk)-4])
			s.showing = append(s.showing, pngChunk(kind, s.turn.exif())...)
		case slices.Contains(pngColourChunks, kind):
			s.showing = append(s.showing, chunk...)
		}
	}
	s.bytesPerPixel = channels * float64(max(1, data[pngDepthAt]/8))
	if data[pngInterlaceAt] != 0 {
		s.bytesPerPixel *= 2
	}
	return s
}

// pngProfile returns the chunk that holds an ICC profile.
func pngProfile(profile []byte) []byte {
	body := bytes.NewBufferString("ICC\x00\x00")
	packer := zlib.NewWriter(body)
	_, _ = packer.Write(profile) // a buffer takes every write
	_ = packer.Close()
	return pngChunk("iCCP", body.Bytes())
}
