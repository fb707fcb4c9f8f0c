package asset

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"sync"

	"golang.org/x/image/webp"
)

// maxScans is several times what an encoder writes. Each scan of a progressive JPEG costs a pass
// over the whole image and can be a dozen bytes long.
const maxScans = 100

// Image is an image's size as a browser shows it.
type Image struct {
	Width, Height int
	Opaque        bool
}

var codecs = map[string]struct {
	header func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
}{PNG: {png.DecodeConfig, png.Decode}, JPEG: {jpeg.DecodeConfig, jpeg.Decode}, WebP: {webp.DecodeConfig, webp.Decode}}

// decoding lets one image at a time take its four to eight bytes a pixel.
var decoding sync.Mutex

// ReadImage checks a PNG, JPEG or WebP by decoding it. One past a limit is refused from its header.
func ReadImage(data []byte, budget Budget) (Image, error) {
	kind := Type(data)
	codec, ok := codecs[kind]
	if !ok {
		return Image{}, errors.New("it is not a PNG, JPEG or WebP image")
	}
	if err := cmp.Or(budget.checkBytes(len(data)), budget.spend(int64(len(data)))); err != nil {
		return Image{}, err
	}
	header, err := codec.header(bytes.NewReader(data))
	if err != nil {
		return Image{}, fmt.Errorf("the image is damaged: %w", err)
	}
	size := Image{Width: header.Width, Height: header.Height}
	if err := size.check(budget); err != nil {
		return Image{}, err
	}
	switch kind {
	case WebP:
		const flagsAt, animated = 20, 2
		if string(data[12:16]) == "VP8X" && data[flagsAt]&animated != 0 {
			err = errors.New("it is an animated WebP; save one frame of it")
		}
	case JPEG:
		scans, sideways := surveyJPEG(data)
		if scans > maxScans {
			err = PastLimit("the JPEG is past the limit of %d scans", maxScans)
		} else if sideways {
			size.Width, size.Height = size.Height, size.Width
		}
	}
	if err := cmp.Or(err, budget.spend(int64(size.Width)*int64(size.Height))); err != nil {
		return Image{}, err
	}
	decoding.Lock()
	defer decoding.Unlock()
	pixels, err := codec.decode(bytes.NewReader(data))
	if err != nil {
		return Image{}, fmt.Errorf("the image is damaged: %w", err)
	}
	solid, knows := pixels.(interface{ Opaque() bool })
	size.Opaque = knows && solid.Opaque()
	return size, nil
}

func (i Image) check(budget Budget) error {
	switch {
	case i.Width < 1 || i.Height < 1:
		return errors.New("the image has no pixels")
	case int64(i.Width) > budget.Pixels/int64(i.Height):
		return PastLimit("at %d by %d it is past the limit of %.4g megapixels", i.Width, i.Height, float64(budget.Pixels)/(1<<20))
	}
	return nil
}

// surveyJPEG counts the scans, and reports whether the Exif data asks for a quarter turn.
func surveyJPEG(data []byte) (scans int, sideways bool) {
	for i := 2; i+4 <= len(data); i++ {
		marker := data[i+1]
		if data[i] != 0xff || marker == 0 || marker == 0xff || (marker >= 0xd0 && marker <= 0xd8) {
			continue
		}
		if marker == 0xd9 {
			break
		}
		end := min(i+2+max(2, int(binary.BigEndian.Uint16(data[i+2:]))), len(data))
		if marker == 0xda {
			scans++
		} else if exif, ok := bytes.CutPrefix(data[i+4:end], []byte("Exif\x00\x00")); ok && marker == 0xe1 {
			sideways = orientation(exif) >= 5
		}
		i = end - 1
	}
	return scans, sideways
}

func orientation(exif []byte) uint16 {
	const tag, entrySize = 0x0112, 12
	if len(exif) < 8 {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	first := int64(order.Uint32(exif[4:])) + 2
	if first > int64(len(exif)) {
		return 0
	}
	entries := exif[first:]
	for n := order.Uint16(exif[first-2:]); n > 0 && len(entries) >= entrySize; n, entries = n-1, entries[entrySize:] {
		if order.Uint16(entries) == tag {
			return order.Uint16(entries[8:])
		}
	}
	return 0
}
