package asset

import (
	"bytes"
	"encoding/binary"
	"iter"
	"slices"
)

// A JPEG is segments between two bare markers. The coded pixels follow each scan's segment.
//
//	ff d8 | ff, marker, length with its own two bytes, body | … | ff d9
const (
	jpegStart                                      = "\xff\xd8"
	baselineMarker, progressiveMarker              = 0xc0, 0xc2
	endMarker, scanMarker                          = 0xd9, 0xda
	jfifMarker, exifMarker, iccMarker, adobeMarker = 0xe0, 0xe1, 0xe2, 0xee
	iccPrefix                                      = "ICC_PROFILE\x00"
)

// maxScans is several times what an encoder writes. Each scan of a progressive JPEG costs a pass
// over the whole image and can be a dozen bytes long.
const maxScans = 100

type segment struct {
	marker byte
	// body is what the length covers, and whole has the marker and any coded pixels too.
	body, whole []byte
}

func (s segment) is(marker byte, prefix string) bool {
	return s.marker == marker && bytes.HasPrefix(s.body, []byte(prefix))
}

// jpegSegments yields the segments up to the first image's end. Phones put more images, and films, after that.
func jpegSegments(data []byte) iter.Seq[segment] {
	return func(yield func(segment) bool) {
		for at := nextMarker(data, len(jpegStart)); at < len(data); {
			marker := data[at+1]
			if marker == endMarker {
				yield(segment{marker: marker, whole: data[at : at+2]})
				return
			}
			if at+4 > len(data) {
				return
			}
			end := min(at+2+max(2, int(binary.BigEndian.Uint16(data[at+2:]))), len(data))
			s, next := segment{marker, data[at+4 : end], data[at:end]}, nextMarker(data, end)
			if marker == scanMarker {
				s.whole = data[at:next]
			}
			if !yield(s) {
				return
			}
			at = next
		}
	}
}

// nextMarker passes over coded pixels, padding and restart markers.
func nextMarker(data []byte, from int) int {
	for i := from; i+1 < len(data); i++ {
		if next := data[i+1]; data[i] == 0xff && next != 0 && next != 0xff && (next < 0xd0 || next > 0xd8) {
			return i
		}
	}
	return len(data)
}

func jpegSegment(marker byte, body ...[]byte) []byte {
	all := slices.Concat(body...)
	return append(binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(2+len(all))), all...)
}

func (o orientation) jpegSegment() []byte {
	if o == 1 {
		return nil
	}
	return jpegSegment(exifMarker, []byte(exifPrefix), o.exif())
}

func cleanJPEG(data []byte) []byte {
	const headSize = 12 // of JFIF and Adobe segments, which say how the colours are coded
	out, turned, open := append(make([]byte, 0, len(data)), jpegStart...), false, false
	for s := range jpegSegments(data) {
		switch {
		case s.is(jfifMarker, "JFIF\x00") && len(s.body) >= headSize:
			out = append(out, jpegSegment(s.marker, s.body[:headSize], []byte{0, 0})...) // no thumbnail
		case s.is(adobeMarker, "Adobe") && len(s.body) >= headSize:
			out = append(out, jpegSegment(s.marker, s.body[:headSize])...)
		case s.is(exifMarker, exifPrefix) && !turned:
			out, turned = append(out, orientationOf(s.body).jpegSegment()...), true
		case s.is(iccMarker, iccPrefix), s.marker < jfifMarker:
			out, turned = append(out, s.whole...), turned || s.marker == scanMarker
			open = s.marker == scanMarker
		}
	}
	if open { // a browser needs no end marker, and pixels that are cut short still fail to decode
		out = append(out, 0xff, endMarker)
	}
	return out
}

func surveyJPEG(data []byte) survey {
	s, turned, inks, converted := survey{turn: 1}, false, false, false
	for part := range jpegSegments(data) {
		switch {
		case part.marker == scanMarker:
			s.scans, turned = s.scans+1, true
		case part.is(exifMarker, exifPrefix) && !turned:
			s.turn, turned = orientationOf(part.body), true
		case part.is(iccMarker, iccPrefix):
			s.showing = append(s.showing, part.whole...)
		case part.is(adobeMarker, "Adobe"):
			converted = converted || bytes.HasSuffix(part.body, []byte{0})
		case part.marker >= baselineMarker && part.marker <= progressiveMarker && len(part.body) >= 9 && s.bytesPerPixel == 0:
			components := part.body[6:]
			s.bytesPerPixel, inks = samplesPerPixel(components), len(components) > 9
			converted = converted || inks || components[0] == 'R'
			if part.marker == progressiveMarker {
				s.bytesPerPixel *= 5 // each sample has a coefficient of four bytes
			}
		}
	}
	if converted { // the decoder makes a second image of what is not YCbCr
		s.bytesPerPixel += 4
	}
	if inks { // their profile does not describe what they are decoded to
		s.showing = nil
	}
	s.showing = append(s.turn.jpegSegment(), s.showing...)
	return s
}

// samplesPerPixel reads a frame's components: id, samples across and down in four bits each, table.
func samplesPerPixel(components []byte) float64 {
	all, most, even := 0, 1, true
	for i := 1; i < len(components); i += 3 {
		n := int(components[i]>>4) * int(components[i]&15)
		all, most = all+n, max(most, n)
		even = even && (i == 1 || components[i] == 0x11)
	}
	if !even { // the decoder then keeps every component at full size
		return float64(len(components) / 3)
	}
	return float64(all) / float64(most)
}

// jpegProfile returns the segments that hold an ICC profile.
func jpegProfile(profile []byte) (segments []byte) {
	parts := slices.Collect(slices.Chunk(profile, 65_000))
	for i, part := range parts {
		segments = append(segments, jpegSegment(iccMarker, []byte(iccPrefix), []byte{byte(i + 1), byte(len(parts))}, part)...)
	}
	return segments
}
