// Package arttest makes the small images, models and archives that the tests of several packages import.
package arttest

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"slices"
)

// PNG returns an image of one colour, which shade chooses.
func PNG(width, height int, shade, alpha byte) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	copy(picture.Pix, bytes.Repeat([]byte{shade, 80, 160, alpha}, width*height))
	var file bytes.Buffer
	must(png.Encode(&file, picture))
	return file.Bytes()
}

// Sheet returns a PNG of cells of 8 by 8 pixels. A cell's red is ten times its number.
func Sheet(columns, rows int) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, 8*columns, 8*rows))
	for i := range len(picture.Pix) / 4 {
		x, y := i%(8*columns), i/(8*columns)
		copy(picture.Pix[4*i:], []byte{byte(10 * (y/8*columns + x/8)), 80, 160, 255})
	}
	var file bytes.Buffer
	must(png.Encode(&file, picture))
	return file.Bytes()
}

// CellOf returns the number of the cell of a Sheet that a file holds, or -1 if it holds anything else.
func CellOf(file []byte) int {
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil || picture.Bounds().Size() != image.Pt(8, 8) || picture.At(0, 0) != picture.At(7, 7) {
		return -1
	}
	red, _, _, _ := picture.At(0, 0).RGBA()
	return int(red>>8) / 10
}

// WithChunk adds a chunk to a PNG, after its header.
func WithChunk(file []byte, kind, body string) []byte {
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), kind+body...)
	return slices.Concat(file[:33], binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:])), file[33:])
}

// Bomb returns a few bytes of PNG that claim 30,000 by 30,000 pixels.
func Bomb() []byte {
	file := PNG(1, 1, 0, 255)
	binary.BigEndian.PutUint32(file[16:], 30_000)
	binary.BigEndian.PutUint32(file[20:], 30_000)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return file
}

// Zip packs names and contents, given in turn.
func Zip(files ...string) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for file := range slices.Chunk(files, 2) {
		entry, err := archive.Create(file[0])
		must(err)
		_, err = entry.Write([]byte(file[1]))
		must(err)
	}
	must(archive.Close())
	return packed.Bytes()
}

// Top is an OBJ of a spinning top, 2 by 4 by 2, which could never stand on its point.
const Top = `v 0 0 0
v -1 4 -1
v 1 4 -1
v 1 4 1
v -1 4 1
f 5 4 3 2
f 1 2 3
f 1 3 4
f 1 4 5
f 1 5 2
`

// Valley is an OBJ of two slopes that meet at the bottom, 4 by 1 by 4.
const Valley = `v -2 1 -2
v -2 1 2
v 0 0 2
v 0 0 -2
v 2 1 2
v 2 1 -2
f 1 2 3 4
f 4 3 5 6
`

func must(err error) {
	if err != nil {
		panic(err)
	}
}
