package asset

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"
)

const (
	// maskedSide is the most pixels along a masked image. A larger one is thinned out.
	maskedSide    = 768
	maskedQuality = 85
)

// MaskMemory returns the bytes that Mask takes.
func MaskMemory(data []byte) (int64, error) {
	c, err := readHeader(data)
	const decoded, copied = 8, 4 // bytes for each pixel
	return 3*int64(len(data)) + (decoded+copied)*int64(c.size.Width)*int64(c.size.Height) + 8*maskedSide*maskedSide, err
}

// Mask divides an image, as it is shown, into a square of parts. It returns a JPEG in which every pixel
// is black that touches a part which is not to be shown. The encoder never sees those pixels.
func Mask(data []byte, parts int, shown func(column, row int) bool) ([]byte, error) {
	c, err := readHeader(data)
	if err != nil {
		return nil, err
	}
	decoded, err := c.decode()
	if err != nil {
		return nil, err
	}
	stored := image.NewRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	draw.Draw(stored, stored.Rect, decoded, decoded.Bounds().Min, draw.Src)

	width, height, t := c.size.Width, c.size.Height, c.turn
	flipX, flipY := t.flips()
	masked := image.NewRGBA(image.Rect(0, 0, min(width, maskedSide), min(height, maskedSide)))
	for y := range masked.Rect.Max.Y {
		for x := range masked.Rect.Max.X {
			u, v := x*width/masked.Rect.Max.X, y*height/masked.Rect.Max.Y
			keep := true
			for row := v * parts / height; row*height < (v+1)*parts; row++ {
				for column := u * parts / width; column*width < (u+1)*parts; column++ {
					keep = keep && shown(column, row)
				}
			}
			if flipX {
				u = width - 1 - u
			}
			if flipY {
				v = height - 1 - v
			}
			if t.sideways() {
				u, v = v, u
			}
			if keep {
				copy(masked.Pix[masked.PixOffset(x, y):][:3], stored.Pix[stored.PixOffset(u, v):])
			}
		}
	}
	var file bytes.Buffer
	err = jpeg.Encode(&file, masked, &jpeg.Options{Quality: maskedQuality})
	return file.Bytes(), err
}
