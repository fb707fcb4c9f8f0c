package asset

import (
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
)

// cellQuality is that of a cell from a lossy sheet. A lossless sheet's cells lose nothing.
const cellQuality = 92

// Sheet is a decoded image, from which any number of goroutines may cut cells.
type Sheet struct {
	// Type is the media type of the cells.
	Type string
	// Showing gives a cell the sheet's colour space and orientation, and goes after its HeaderSize. It
	// is kept apart, since a profile can be larger than a cell.
	Showing []byte

	cut  cutter
	turn orientation
	size Image
}

// cutter writes a part of the stored pixels as a file.
type cutter func(to io.Writer, part image.Rectangle) error

// SheetMemory returns the bytes that OpenSheet takes.
func SheetMemory(data []byte) (int64, error) {
	c, err := readHeader(data)
	return c.memory(true), err
}

// OpenSheet decodes an image that has passed ReadImage.
func OpenSheet(data []byte) (*Sheet, error) {
	c, err := readHeader(data)
	if err != nil {
		return nil, err
	}
	s := &Sheet{Type: Type(data), Showing: c.showing, turn: c.turn, size: c.size}
	if c.rows != nil {
		s.cut, err = c.rows.cutter()
		return s, err
	}
	pixels, err := c.decode()
	if err != nil {
		return nil, err
	}
	if s.Type == WebP {
		s.Type = PNG
		switch lossy := pixels.(type) {
		case *image.YCbCr:
			s.Type = JPEG
			widenRange(lossy)
		case *image.NYCbCrA:
			widenRange(&lossy.YCbCr)
		}
		if s.Type == JPEG {
			s.Showing = jpegProfile(c.showing)
		} else if len(c.showing) > 0 {
			s.Showing = pngProfile(c.showing)
		}
	}
	whole, ok := pixels.(interface {
		SubImage(image.Rectangle) image.Image
	})
	if !ok {
		return nil, errors.New("the image cannot be cut")
	}
	s.cut = func(to io.Writer, part image.Rectangle) error { return s.encode(to, whole.SubImage(part)) }
	return s, nil
}

// Cut writes the file of one cell, without Showing. Cells run along rows from the top left of the sheet as it is shown.
func (s *Sheet) Cut(to io.Writer, columns, rows, cell int) error {
	return s.cut(to, s.bounds(columns, rows, cell))
}

func (s *Sheet) encode(to io.Writer, part image.Image) error {
	if s.Type == JPEG {
		return jpeg.Encode(to, part, &jpeg.Options{Quality: cellQuality})
	}
	if lossy, ok := part.(*image.NYCbCrA); ok {
		part = eightBits{lossy}
	}
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(to, part)
}

// eightBits keeps the PNG encoder from giving sixteen to a model that it does not know.
type eightBits struct{ *image.NYCbCrA }

func (eightBits) ColorModel() color.Model { return color.NRGBAModel }

// bounds returns a cell's stored pixels. It leaves out those that it shares with a neighbour, if it has any others.
func (s *Sheet) bounds(columns, rows, cell int) image.Rectangle {
	along := func(pixels, cells, i int, mirrored bool) (from, to int) {
		from = min((i*pixels+cells-1)/cells, pixels-1)
		to = max((i+1)*pixels/cells, from+1)
		if mirrored {
			return pixels - to, pixels - from
		}
		return from, to
	}
	flipX, flipY := s.turn.flips()
	x0, x1 := along(s.size.Width, columns, cell%columns, flipX)
	y0, y1 := along(s.size.Height, rows, cell/columns, flipY)
	if s.turn.sideways() {
		return image.Rect(y0, x0, y1, x1)
	}
	return image.Rect(x0, y0, x1, y1)
}

// HeaderSize returns where in a cell of a type its sheet's Showing goes.
func HeaderSize(mediaType string) int64 {
	if mediaType == JPEG {
		return int64(len(jpegStart))
	}
	return int64(pngHeaderSize)
}
