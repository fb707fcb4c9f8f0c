package asset

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"slices"

	"github.com/baize/baize/internal/files/decode"
)

// Standard returns a user's image as a clean PNG, JPEG or WebP that every browser shows alike. An SVG is drawn, an
// AVIF is decoded, and a PNG's pixels are turned as its Exif data says. Remarks tell what that changed. What is no
// image comes back as it is.
func Standard(data []byte, budget Budget) (_ []byte, remarks []string, err error) {
	if err := budget.checkBytes(len(data)); err != nil {
		return nil, nil, err
	}
	defer budget.Memory.Keep(budget.Memory.Held())
	switch {
	case isAVIF(data):
		data, err = convertAVIF(data, budget)
	case isSVG(data):
		return convertSVG(data, budget)
	case Type(data) == PNG && pngTurn(data) > 1:
		data, err = turnPNG(cleanPNG(data), pngTurn(data), budget)
	}
	return cleanImage(data), nil, err
}

// IsImage reports whether data starts like an image that Standard takes.
func IsImage(data []byte) bool {
	_, native := codecs[Type(data)]
	return native || isAVIF(data) || isSVG(data)
}

// Turn returns an image that has passed ReadImage, a quarter turn clockwise. Only a lossy WebP loses anything by it.
func Turn(data []byte, budget Budget) ([]byte, error) {
	defer budget.Memory.Keep(budget.Memory.Held())
	c, err := readHeader(data)
	switch {
	case err != nil:
		return nil, err
	case Type(data) == JPEG: // cleaning keeps only the first Exif segment
		return cleanJPEG(slices.Concat([]byte(jpegStart), jpegSegment(exifMarker, []byte(exifPrefix), c.turn.clockwise().exif()), data[len(jpegStart):])), nil
	case Type(data) == PNG:
		return turnPNG(data, c.turn.clockwise(), budget)
	}
	if err := budget.Take(2 * c.memory(true)); err != nil {
		return nil, err
	}
	sheet, err := OpenSheet(data)
	if err != nil {
		return nil, err
	}
	var whole bytes.Buffer
	if err := sheet.Cut(&whole, 1, 1, 0); err != nil {
		return nil, err
	}
	return Turn(slices.Insert(whole.Bytes(), int(HeaderSize(sheet.Type)), sheet.Showing...), budget)
}

// Decode returns the pixels of an image that has passed ReadImage, as it is shown. It takes their memory.
func Decode(data []byte, budget Budget) (*image.NRGBA, error) {
	c, err := readHeader(data)
	if err != nil {
		return nil, err
	}
	return c.shown(c.turn, budget)
}

func (c coded) shown(turn orientation, budget Budget) (*image.NRGBA, error) {
	const copies = 2 // of four bytes a pixel, beside what the decoder makes
	pixels := int64(c.size.Width) * int64(c.size.Height)
	if err := c.check(budget); err != nil {
		return nil, err
	}
	if err := cmp.Or(budget.spend(pixels), budget.Take(int64((c.bytesPerPixel+4*copies)*float64(pixels)))); err != nil {
		return nil, err
	}
	stored, err := c.decode()
	if err != nil {
		return nil, fmt.Errorf("the image is damaged: %w", err)
	}
	if lossy, ok := stored.(*image.YCbCr); ok && Type(c.data) == WebP {
		widenRange(lossy)
	}
	return turn.apply(stored), nil
}

func turnPNG(data []byte, turn orientation, budget Budget) ([]byte, error) {
	c, err := readHeader(data)
	if err != nil {
		return nil, err
	}
	pixels, err := c.shown(turn, budget)
	if err != nil {
		return nil, err
	}
	var colours []byte
	for kind, chunk := range pngChunks(data) {
		if grey := data[pngColourAt]&2 == 0; slices.Contains(pngColourChunks, kind) && (!grey || kind != "iCCP") {
			colours = append(colours, chunk...)
		}
	}
	return slices.Insert(EncodePNG(pixels), pngHeaderSize, colours...), nil
}

// EncodePNG returns the file of an image that has pixels.
func EncodePNG(pixels image.Image) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, pixels) // a buffer takes every write
	return file.Bytes()
}

// encodeLossy returns a JPEG, unless the image can be seen through. The ICC profile may be empty.
func encodeLossy(pixels *image.NRGBA, profile []byte) ([]byte, error) {
	if !pixels.Opaque() && len(profile) == 0 {
		return EncodePNG(pixels), nil
	} else if !pixels.Opaque() {
		return slices.Insert(EncodePNG(pixels), pngHeaderSize, pngProfile(profile)...), nil
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, (*image.RGBA)(pixels), &jpeg.Options{Quality: cellQuality}); err != nil {
		return nil, err
	}
	return slices.Insert(file.Bytes(), len(jpegStart), jpegProfile(profile)...), nil
}

// clockwise returns the orientation that shows the image a quarter turn further, and mirrored the one that swaps
// its left and right.
func (o orientation) clockwise() orientation { return [...]orientation{0, 6, 7, 8, 5, 2, 3, 4, 1}[o] }

func (o orientation) mirrored() orientation { return [...]orientation{0, 2, 1, 4, 3, 6, 5, 8, 7}[o] }

// flips reports whether the shown X and Y run against the stored axes that they follow.
func (o orientation) flips() (x, y bool) {
	return o == 2 || o == 3 || o == 6 || o == 7, o == 3 || o == 4 || o == 7 || o == 8
}

// apply returns stored pixels as they are shown.
func (o orientation) apply(stored image.Image) *image.NRGBA {
	from, ok := stored.(*image.NRGBA)
	if !ok {
		from = image.NewNRGBA(stored.Bounds())
		draw.Draw(from, from.Rect, stored, from.Rect.Min, draw.Src)
	}
	if o == 1 {
		return from
	}
	width, height, across, down := from.Rect.Dx(), from.Rect.Dy(), 4, from.Stride
	if o.sideways() {
		width, height, across, down = height, width, down, across
	}
	start := 0
	flipX, flipY := o.flips()
	if flipX {
		start, across = (width-1)*across, -across
	}
	if flipY {
		start, down = start+(height-1)*down, -down
	}
	to := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			copy(to.Pix[y*to.Stride+4*x:][:4], from.Pix[start+y*down+x*across:])
		}
	}
	return to
}

const (
	// turnsPerPixel is about how many turns of a decoder's loops take as long as a pixel of a PNG.
	turnsPerPixel = 2
	// maxTurns is about half a minute of one decoder's work.
	maxTurns = 4_000_000_000
)

// meter pays for one run of a decoder.
func (b Budget) meter() decode.Meter {
	left := int64(maxTurns)
	return decode.Meter{Take: b.Take, Work: func(turns int64) error {
		left -= turns
		if left < 0 {
			return PastLimit("it is past the limit of work for decoding one file; save it as a PNG or a JPEG, or smaller")
		}
		return b.spend(turns / turnsPerPixel)
	}}
}
