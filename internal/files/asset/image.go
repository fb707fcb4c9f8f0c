package asset

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"

	"golang.org/x/image/webp"
)

// Image is an image's size as a browser shows it.
type Image struct {
	Width, Height int
	Opaque        bool
}

// survey is what an image's file says of it, without decoding it.
type survey struct {
	turn orientation
	// showing is the parts of the file that say how its pixels are to be shown. A WebP's is its ICC profile.
	showing []byte
	// bytesPerPixel is the memory that decoding takes.
	bytesPerPixel float64
	scans         int
	animated      bool
}

// A codec's survey is only for a file whose header has been read.
var codecs = map[string]struct {
	header func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
	survey func([]byte) survey
	clean  func([]byte) []byte
}{
	PNG:  {png.DecodeConfig, png.Decode, surveyPNG, cleanPNG},
	JPEG: {jpeg.DecodeConfig, jpeg.Decode, surveyJPEG, cleanJPEG},
	WebP: {webp.DecodeConfig, webp.Decode, surveyWebP, cleanWebP},
}

// coded is an image that has yet to be decoded.
type coded struct {
	survey
	data []byte
	size Image
	// rows is for a PNG that can be read without decoding all of it at once.
	rows *rowPNG
}

var errNoImage = errors.New("it is not a PNG, JPEG, WebP, AVIF or SVG image")

func readHeader(data []byte) (coded, error) {
	codec, ok := codecs[Type(data)]
	if !ok {
		return coded{}, errNoImage
	}
	header, err := codec.header(bytes.NewReader(data))
	if err != nil {
		return coded{}, fmt.Errorf("the image is damaged: %w", err)
	}
	c := coded{codec.survey(data), data, Image{Width: header.Width, Height: header.Height}, nil}
	if Type(data) == PNG {
		c.rows = newRowPNG(data, header.Width, header.Height)
	}
	if c.turn.sideways() {
		c.size.Width, c.size.Height = c.size.Height, c.size.Width
	}
	return c, nil
}

// memory is the bytes that decoding takes, if the pixels are kept or not. Decoders round a size up to
// whole blocks, and work on a few rows.
func (c coded) memory(kept bool) int64 {
	const margin, workRows = 32, 4
	files := 3 * int64(len(c.data)) // as it came, cleaned, and what a decoder copies
	switch {
	case c.rows == nil:
		return files + int64(c.bytesPerPixel*float64(c.size.Width+margin)*float64(c.size.Height+margin))
	case kept:
		return files + int64(c.rows.rowBytes())*int64(workRows+c.rows.height) + bandBytes
	}
	return files + int64(c.rows.rowBytes())*workRows
}

func (c coded) decode() (image.Image, error) {
	return codecs[Type(c.data)].decode(bytes.NewReader(c.data))
}

func (c coded) opaque() (bool, error) {
	if c.rows != nil {
		return c.rows.opaque()
	}
	pixels, err := c.decode()
	solid, knows := pixels.(interface{ Opaque() bool })
	return err == nil && knows && solid.Opaque(), err
}

// ReadImage checks a PNG, JPEG or WebP by decoding it. One past a limit is refused from its header.
func ReadImage(data []byte, budget Budget) (Image, error) {
	if kind := Type(data); kind == "" || kind == GLB {
		return Image{}, errNoImage
	}
	if err := cmp.Or(budget.checkBytes(len(data)), budget.spend(int64(len(data)))); err != nil {
		return Image{}, err
	}
	c, err := readHeader(data)
	if err == nil {
		err = c.check(budget)
	}
	if err != nil {
		return Image{}, err
	}
	if err := budget.spend(int64(c.size.Width) * int64(c.size.Height)); err != nil {
		return Image{}, err
	}
	defer budget.Memory.Keep(budget.Memory.Held())
	if err := budget.Take(c.memory(false)); err != nil {
		return Image{}, fmt.Errorf("at %d by %d, %w", c.size.Width, c.size.Height, err)
	}
	c.size.Opaque, err = c.opaque()
	if err != nil {
		return Image{}, fmt.Errorf("the image is damaged: %w", err)
	}
	return c.size, nil
}

func (c coded) check(budget Budget) error {
	switch i := c.size; {
	case i.Width < 1 || i.Height < 1:
		return errors.New("the image has no pixels")
	case int64(i.Width) > budget.Pixels/int64(i.Height):
		return PastLimit("at %d by %d it is past the limit of %.4g megapixels", i.Width, i.Height, float64(budget.Pixels)/(1<<20))
	case c.animated:
		return errors.New("it is an animated WebP; save one frame of it")
	case c.scans > maxScans:
		return PastLimit("the JPEG is past the limit of %d scans", maxScans)
	}
	return nil
}
