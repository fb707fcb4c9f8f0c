package asset

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"testing"
)

// Two images that differ only where they are not shown give the same file, so nothing can be read out of it.
func TestMaskLeavesNothingOfWhatItHides(t *testing.T) {
	shown := func(column, row int) bool { return column < 11 && row >= 5 }
	for _, side := range []int{7, 100, maskedSide + 50} {
		var files [2][]byte
		for twin := range files {
			picture := image.NewGray(image.Rect(0, 0, side, side))
			for y := range side {
				for x := range side {
					wholly := shown(((x+1)*32-1)/side, y*32/side)
					picture.SetGray(x, y, color.Gray{map[bool]uint8{true: 200, false: uint8(255 * twin)}[wholly]})
				}
			}
			var file bytes.Buffer
			err := png.Encode(&file, picture)
			if err == nil {
				files[twin], err = Mask(file.Bytes(), 32, shown)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		masked, err := jpeg.Decode(bytes.NewReader(files[0]))
		if err != nil || !bytes.Equal(files[0], files[1]) {
			t.Fatalf("at %d pixels, what is hidden changes the file: %v", side, err)
		}
		if red, _, _, _ := masked.At(0, masked.Bounds().Dy()-1).RGBA(); red>>8 < 185 {
			t.Errorf("at %d pixels, what is shown has the shade %d", side, red>>8)
		}
	}
}
