package asset

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/internal/testing/arttest"
)

var budget = Budget{Bytes: 1 << 20, Pixels: 1 << 20}

// plainWebP is a lossless image of one colour, whose 14-bit sides are given less one.
func plainWebP(sides string) string { return "VP8L\x08\x00\x00\x00\x2f" + sides + "\x88\x88\x08" }

func riff(chunks string) []byte {
	return []byte("RIFF" + string([]byte{byte(len(chunks) + 4), 0, 0, 0}) + "WEBP" + chunks)
}

// photo is a JPEG of 4 by 2, with segments of the caller's after its first marker.
func photo(segments string) []byte {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, image.NewGray(image.Rect(0, 0, 4, 2)), nil)
	return slices.Insert(file.Bytes(), 2, []byte(segments)...)
}

const (
	quarterTurn = "\xff\xe1\x00\x1eExif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00"
	onePixel    = "VP8X\x0a\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"
)

var imageCases = []struct {
	name string
	data []byte
	want Image
	says string
}{
	{"a PNG is measured", arttest.PNG(3, 5, 0, 255), Image{3, 5, true}, ""},
	{"a clear PNG is not opaque", arttest.PNG(3, 5, 0, 9), Image{3, 5, false}, ""},
	{"a JPEG is measured", photo(""), Image{4, 2, true}, ""},
	{"a photo is measured as it is turned", photo(quarterTurn), Image{2, 4, true}, ""},
	{"a WebP is measured", riff(plainWebP("\x02\x40\x00\x00")), Image{3, 2, false}, ""},
	{"a PNG that is cut short is damaged", arttest.PNG(30, 50, 0, 255)[:60], Image{}, "damaged"},
	{"SVG, which can run scripts, is no image", []byte(`<svg xmlns="x"/>`), Image{}, "not a PNG"},
	{"a page behind a PNG's first bytes is damaged", []byte("\x89PNG\r\n\x1a\n<html>"), Image{}, "damaged"},
	{"a large frame in a small WebP is damaged", riff(onePixel + plainWebP("\xff\xff\xff\x0f")), Image{}, "damaged"},
	{"an animated WebP is named", riff(strings.Replace(onePixel, "\x0a\x00\x00\x00\x00", "\x0a\x00\x00\x00\x02", 1)), Image{}, "animated"},
	{"too many pixels are past the limit", arttest.Bomb(), Image{}, "limit of 1 megapixels"},
	{"endless scans are past the limit", slices.Concat(photo("")[:len(photo(""))-2], bytes.Repeat([]byte("\xff\xda\x00\x02"), 200)), Image{}, "limit of 100 scans"},
	{"too many bytes are past the limit", append(photo(""), make([]byte, 1<<20)...), Image{}, "limit of 1.0 MiB"},
}

func TestReadImage(t *testing.T) {
	for _, c := range imageCases {
		t.Run(c.name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			got, err := ReadImage(c.data, budget)
			runtime.ReadMemStats(&after)
			says(t, err, c.says)
			if got != c.want {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
			if spent := after.TotalAlloc - before.TotalAlloc; spent > 1<<20 {
				t.Errorf("it allocated %d bytes", spent)
			}
		})
	}
}

func TestDecodingStopsWhenTheAllowanceIsSpent(t *testing.T) {
	few := budget
	few.Allowance = new(int64(4000))
	whole := arttest.PNG(30, 50, 0, 255)
	says(t, Check(whole, few), "")
	says(t, Check(whole[:60], few), "damaged")
	_, err := ReadModel([]byte(arttest.Top), sideFiles, few)
	says(t, err, "")
	says(t, Check(whole, few), "limit of pixels and vertices")
}

// says wants no error for "", and ErrLimit exactly where a limit is named.
func says(t *testing.T, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || (err != nil && !strings.Contains(err.Error(), want)) || errors.Is(err, ErrLimit) != strings.Contains(want, "limit") {
		t.Fatalf("got the error %v, want one with %q", err, want)
	}
}

func FuzzImage(f *testing.F) {
	for _, c := range imageCases[:len(imageCases)-1] {
		f.Add(c.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if got, err := ReadImage(data, budget); err == nil && (got.Width < 1 || int64(got.Width*got.Height) > budget.Pixels) {
			t.Errorf("it took %+v", got)
		}
	})
}
