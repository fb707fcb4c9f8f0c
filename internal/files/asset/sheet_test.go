package asset

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"github.com/baize/baize/internal/testing/arttest"
)

// cut returns a cell as it is served.
func cut(t *testing.T, data []byte, columns, rows, cell int) []byte {
	t.Helper()
	sheet, err := OpenSheet(data)
	says(t, err, "")
	var file bytes.Buffer
	says(t, sheet.Cut(&file, columns, rows, cell), "")
	return slices.Insert(file.Bytes(), int(HeaderSize(sheet.Type)), sheet.Showing...)
}

func TestCellsAreCountedAsTheSheetIsShown(t *testing.T) {
	for _, c := range []struct {
		name string
		turn orientation
		want []int // of the stored sheet, which is 3 by 2
	}{
		{"upright", 1, []int{0, 1, 2, 3, 4, 5}},
		{"mirrored", 2, []int{2, 1, 0, 5, 4, 3}},
		{"upside down", 3, []int{5, 4, 3, 2, 1, 0}},
		{"flipped", 4, []int{3, 4, 5, 0, 1, 2}},
		{"transposed", 5, []int{0, 3, 1, 4, 2, 5}},
		{"turned clockwise", 6, []int{3, 0, 4, 1, 5, 2}},
		{"transposed the other way", 7, []int{5, 2, 4, 1, 3, 0}},
		{"turned anticlockwise", 8, []int{2, 5, 1, 4, 0, 3}},
	} {
		t.Run(c.name, func(t *testing.T) {
			sheet, columns := arttest.WithChunk(arttest.Sheet(3, 2), "eXIf", string(c.turn.exif())), 3
			if c.turn.sideways() {
				columns = 2
			}
			for cell, want := range c.want {
				file := cut(t, sheet, columns, 6/columns, cell)
				if got := arttest.CellOf(file); got != want || surveyPNG(file).turn != c.turn {
					t.Errorf("cell %d has the pixels of %d, want %d, with the turn %d", cell, got, want, surveyPNG(file).turn)
				}
			}
		})
	}
}

func TestACellIsShownAsItsSheetIs(t *testing.T) {
	for _, c := range []struct {
		name, keeps string
		sheet       []byte
		want        Image
	}{
		{"a JPEG's has its profile and turn", profile, photo(profile + quarterTurn), Image{1, 4, true}},
		{"a PNG's has its gamma and stays clear", "gAMA", arttest.WithChunk(arttest.PNG(4, 2, 0, 9), "gAMA", "\x00\x01\x00\x00"), Image{2, 2, false}},
		{"a WebP's has its profile, and no pixel that it shares", "iCCP", extendedWebP("\x20", riffChunk("ICCP", "odd"), ""), Image{1, 2, false}},
		{"a sheet of one pixel has it in every cell", "", arttest.PNG(1, 1, 0, 255), Image{1, 1, true}},
	} {
		t.Run(c.name, func(t *testing.T) {
			file := cut(t, c.sheet, 2, 1, 1)
			if got, err := ReadImage(file, budget); got != c.want || !bytes.Contains(file, []byte(c.keeps)) {
				t.Errorf("got %+v (%v): %q", got, err, file)
			}
		})
	}
}

func TestALossyWebPKeepsItsBlackAndWhite(t *testing.T) {
	pixels := &image.YCbCr{Y: []byte{16, 235}, Cb: []byte{128, 240}, Cr: []byte{16, 128}}
	widenRange(pixels)
	if got := slices.Concat(pixels.Y, pixels.Cb, pixels.Cr); !bytes.Equal(got, []byte{0, 255, 128, 255, 1, 128}) {
		t.Errorf("got the samples %v", got)
	}
}
