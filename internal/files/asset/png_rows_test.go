package asset

import (
	"bytes"
	"compress/zlib"
	"image"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"
)

// noisyPNG is 9 by 10, with every filter. Of 100 samples, solid are 255.
func noisyPNG(depth, colour byte, channels int, keyed []byte, solid int) []byte {
	random := rand.New(rand.NewPCG(uint64(depth), uint64(colour)))
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	for y := range 10 {
		row := bytes.Repeat([]byte{0xff}, 1+9*channels*int(depth/8))
		for i := range row {
			if random.IntN(100) >= solid {
				row[i] = byte(random.Uint32())
			}
		}
		row[0] = byte(y % 5 * min(1, 100-solid))
		_, _ = packer.Write(row)
	}
	_ = packer.Close()
	if keyed != nil {
		keyed = pngChunk("tRNS", keyed)
	}
	return slices.Concat([]byte(pngMagic), pngChunk("IHDR", []byte{0, 0, 0, 9, 0, 0, 0, 10, depth, colour, 0, 0, 0}), keyed,
		pngChunk("IDAT", packed.Bytes()[:9]), pngChunk("IDAT", packed.Bytes()[9:]), pngChunk("IEND", nil))
}

var rowCases = map[string][]byte{
	"grey":                         noisyPNG(8, 0, 1, nil, 0),
	"deep grey that is clear":      noisyPNG(16, 0, 1, []byte{255, 255}, 100),
	"colour":                       noisyPNG(8, 2, 3, nil, 0),
	"colour that is clear":         noisyPNG(8, 2, 3, []byte{0, 255, 0, 255, 0, 255}, 100),
	"colour that is not":           noisyPNG(8, 2, 3, []byte{0, 255, 0, 255, 0, 1}, 100),
	"grey with alpha":              noisyPNG(8, 4, 2, nil, 0),
	"deep colour with alpha":       noisyPNG(16, 6, 4, nil, 50),
	"alpha that is solid all over": noisyPNG(16, 6, 4, nil, 100),
}

func TestRowsAreReadAndCutAsPackagePNGWould(t *testing.T) {
	for name, data := range rowCases {
		t.Run(name, func(t *testing.T) {
			whole, err := png.Decode(bytes.NewReader(data))
			says(t, err, "")
			if got, err := ReadImage(data, budget); got != (Image{9, 10, whole.(interface{ Opaque() bool }).Opaque()}) {
				t.Errorf("it is read as %+v: %v", got, err)
			}
			cell, err := png.Decode(bytes.NewReader(cut(t, data, 3, 2, 4)))
			says(t, err, "")
			for i := range 15 {
				if x, y := i%3, i/3; cell.At(x, y) != whole.At(3+x, 5+y) || cell.Bounds().Size() != image.Pt(3, 5) {
					t.Fatalf("the cell has %v at %d, %d, want %v", cell.At(x, y), x, y, whole.At(3+x, 5+y))
				}
			}
			for i := len(pngMagic); i < len(data); i += 7 {
				damaged := slices.Clone(data)
				damaged[i] ^= 0x10
				if _, err := ReadImage(damaged, budget); err == nil {
					t.Errorf("damage at byte %d passes", i)
				}
			}
		})
	}
}
