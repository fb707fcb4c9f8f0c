package asset

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"iter"
	"slices"

	"github.com/baize/baize/internal/files/decode"
)

// An AVIF is boxes within boxes. The decoder reads the pixels, and these say how to show them:
//
//	box  = length with its own eight bytes | kind | body
//	meta = version and flags | pitm: the image's id | iprp: ipco, the properties | ipma, those of each id
func boxes(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for len(data) >= 8 {
			size := int64(binary.BigEndian.Uint32(data))
			if size < 8 || size > int64(len(data)) || !yield(string(data[4:8]), data[8:size]) {
				return
			}
			data = data[size:]
		}
	}
}

// box returns the body of the first box of a kind, or nil.
func box(data []byte, kind string) []byte {
	for other, body := range boxes(data) {
		if other == kind {
			return body
		}
	}
	return nil
}

func isAVIF(data []byte) bool {
	if len(data) < 8 || string(data[4:8]) != "ftyp" {
		return false
	}
	brands := box(data, "ftyp")
	return bytes.Contains(brands, []byte("avif")) || bytes.Contains(brands, []byte("avis"))
}

// fields reads big-endian numbers from a box, and gives 0 past its end.
type fields []byte

func (f *fields) next(size int) (n int) {
	size = min(size, len(*f))
	for _, b := range (*f)[:size] {
		n = n<<8 | int(b)
	}
	*f = (*f)[size:]
	return n
}

// avifProperties yields the kind and the body of the main image's properties, in order.
func avifProperties(data []byte) iter.Seq2[string, []byte] {
	const maxProperties = 1 << 15
	meta := fields(box(data, "meta"))
	meta.next(4)
	primary, links := fields(box(meta, "pitm")), fields(box(box(meta, "iprp"), "ipma"))
	idSize := func(header int) int { return 2 + 2*min(header>>24, 1) }
	id, header := primary.next(idSize(primary.next(4))), links.next(4)
	var kinds []string
	var bodies [][]byte
	for kind, body := range boxes(box(box(meta, "iprp"), "ipco")) {
		if len(kinds) < maxProperties {
			kinds, bodies = append(kinds, kind), append(bodies, body)
		}
	}
	return func(yield func(string, []byte) bool) {
		size := 1 + header&1
		for links.next(4); len(links) > 0; {
			owner := links.next(idSize(header))
			for range links.next(1) {
				i := links.next(size)&(1<<(8*size-1)-1) - 1 // the top bit marks a property as essential
				if owner == id && i >= 0 && i < len(kinds) && !yield(kinds[i], bodies[i]) {
					return
				}
			}
		}
	}
}

// convertAVIF keeps the pixels, the ICC profile and the orientation.
func convertAVIF(data []byte, budget Budget) ([]byte, error) {
	c, turn := coded{size: Image{Width: 1, Height: 1}}, orientation(1)
	var profile []byte
	for kind, body := range avifProperties(data) {
		f := fields(body)
		switch {
		case kind == "ispe":
			f.next(4)
			c.size.Width, c.size.Height = f.next(4), f.next(4)
		case kind == "irot": // anticlockwise
			for range -f.next(1) & 3 {
				turn = turn.clockwise()
			}
		case kind == "imir":
			turn = turn.mirrored()
			if f.next(1)&1 == 0 { // top and bottom change places
				turn = turn.clockwise().clockwise()
			}
		case kind == "colr" && len(body) > 4 && slices.Contains([]string{"prof", "rICC"}, string(body[:4])):
			profile = body[4:]
		}
	}
	if err := c.check(budget); err != nil {
		return nil, err
	}
	pixels, err := decode.AVIF(data, budget.meter())
	if err != nil {
		return nil, fmt.Errorf("the AVIF cannot be read: %w", err)
	}
	c.size.Width, c.size.Height = pixels.Rect.Dx(), pixels.Rect.Dy()
	if err := cmp.Or(c.check(budget), budget.Take(int64(len(pixels.Pix)))); err != nil {
		return nil, err
	}
	return encodeLossy(turn.apply(pixels), profile)
}
