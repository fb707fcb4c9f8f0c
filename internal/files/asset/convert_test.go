package asset

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/internal/files/memory"
	"github.com/baize/baize/internal/testing/arttest"
)

// sample reads a file that ../decode/samples.mjs has made.
func sample(name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		panic(err)
	}
	return data
}

// halves is 32 by 16, with a red left half and a blue right one, as the samples are.
func halves() *image.NRGBA {
	pixels := image.NewNRGBA(image.Rect(0, 0, 32, 16))
	for i := range 32 * 16 {
		pixels.Set(i%32, i/32, []color.NRGBA{{255, 0, 0, 255}, {0, 0, 255, 255}}[i%32/16])
	}
	return pixels
}

func halvesJPEG() []byte {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, halves(), nil)
	return file.Bytes()
}

func svgOf(body string) []byte {
	return []byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 16"><rect width="16" height="16" fill="red"/>` +
		`<rect x="16" width="16" height="16" fill="blue"/>` + body + `</svg>`)
}

// avifWith puts a property of the same length in the place of the opaque sample's colours.
func avifWith(kind, body string) []byte {
	return bytes.Replace(sample("opaque.avif"), []byte("colrnclx"), []byte((kind + body + "\x00\x00\x00")[:8]), 1)
}

// corners words an image's shape, and the colours near its top left and bottom right.
func corners(t *testing.T, data []byte) string {
	t.Helper()
	pixels, err := Decode(data, budget)
	says(t, err, "")
	size := pixels.Rect.Size()
	words := []string{map[bool]string{true: "wide", false: "tall"}[size.X > size.Y]}
	for _, c := range []color.NRGBA{pixels.NRGBAAt(size.X/8, size.Y/8), pixels.NRGBAAt(size.X*7/8, size.Y*7/8)} {
		switch {
		case c.A < 30:
			words = append(words, "clear")
		case c.R > 200 && c.B < 50:
			words = append(words, "red")
		case c.B > 200 && c.R < 50:
			words = append(words, "blue")
		}
	}
	return strings.Join(words, " ")
}

func damaged(chunk []byte) []byte {
	return append(chunk[:len(chunk)-1:len(chunk)-1], ^chunk[len(chunk)-1])
}

func standardCases() map[string]struct {
	data             []byte
	kind, want, says string
} {
	plain, photo := EncodePNG(halves()), halvesJPEG()
	afterHeader := func(chunk []byte) []byte { return slices.Insert(slices.Clone(plain), pngHeaderSize, chunk...) }
	return map[string]struct {
		data             []byte
		kind, want, says string
	}{
		"a JPEG with no end marker":        {photo[:len(photo)-2], JPEG, "wide red blue", ""},
		"a JPEG that is cut short":         {photo[:len(photo)-30], "", "", "damaged"},
		"a PNG with a bad text chunk":      {afterHeader(damaged(pngChunk("tEXt", []byte("a\x00b")))), PNG, "wide red blue", ""},
		"a PNG with a bad gamma chunk":     {afterHeader(damaged(pngChunk("gAMA", []byte("\x00\x01\x00\x00")))), PNG, "wide red blue", ""},
		"a PNG with no end":                {plain[:len(plain)-12], PNG, "wide red blue", ""},
		"a PNG with bad pixels":            {append(damaged(plain[:len(plain)-12]), plain[len(plain)-12:]...), "", "", "checksum"},
		"a PNG that Exif turns":            {afterHeader(pngChunk("eXIf", []byte(tellingExif))), PNG, "tall red blue", ""},
		"a PNG whose Exif comes last":      {slices.Insert(slices.Clone(plain), len(plain)-12, pngChunk("eXIf", orientation(8).exif())...), PNG, "tall blue red", ""},
		"an AVIF":                          {sample("opaque.avif"), JPEG, "wide red blue", ""},
		"an AVIF that can be seen through": {sample("clear.avif"), PNG, "wide red clear", ""},
		"an AVIF that says where it is":    {append(sample("opaque.avif"), "\x00\x00\x00\x14free"+place...), JPEG, "wide red blue", ""},
		"an AVIF that is cut short":        {sample("opaque.avif")[:300], "", "", "the AVIF cannot be read"},
		"an AVIF that claims gigapixels":   {bytes.Replace(sample("opaque.avif"), []byte("\x00\x00\x00\x20\x00\x00\x00\x10"), []byte("\x00\x00\x75\x30\x00\x00\x75\x30"), 1), "", "", "limit of 1 megapixels"},
		"an SVG":                           {svgOf(`<desc>` + place + `</desc><script>alert(1)</script>`), PNG, "wide red blue", ""},
		"an SVG with a preamble":           {append([]byte("\ufeff<?xml version=\"1.0\"?>\n<!-- made by hand -->\n"), svgOf("")...), PNG, "wide red blue", ""},
		"an SVG with a tag left open":      {svgOf("<g>"), "", "", "expected 'g' tag"},
	}
}

func TestImagesComeAsBrowsersShowThem(t *testing.T) {
	for name, c := range standardCases() {
		t.Run(name, func(t *testing.T) {
			data, _, err := Standard(c.data, budget)
			if err == nil {
				_, err = ReadImage(data, budget)
			}
			says(t, err, c.says)
			if err == nil && (Type(data) != c.kind || corners(t, data) != c.want || bytes.Contains(data, []byte(place)) || bytes.Contains(data, []byte("eXIf"))) {
				t.Errorf("it became a %s, %s: %.200q", Type(data), corners(t, data), data)
			}
		})
	}
}

func TestAnAVIFIsTurnedAndMirrored(t *testing.T) {
	for want, property := range map[string][2]string{"tall blue red": {"irot", "\x01"}, "tall red blue": {"irot", "\x03"}, "wide blue red": {"imir", "\x01"}, "wide red blue": {"imir", "\x00"}} {
		file := bytes.Replace(avifWith(property[0], property[1]), []byte("\x83\x04"), []byte("\x83\x84"), 1) // it must be marked as essential
		data, _, err := Standard(file, budget)
		says(t, err, "")
		if got := corners(t, data); got != want {
			t.Errorf("%q gives %s, want %s", property, got, want)
		}
	}
}

func TestWhatAnSVGLosesIsSaid(t *testing.T) {
	for body, want := range map[string]string{
		`<text x="2" y="9">Hi</text>`: "own font", `<image width="1" height="1" href="/etc/art.png"/>`: "only links to",
		`<image href="data:image/png;base64,"/>`: "", `<foreignObject/>`: "HTML",
	} {
		_, remarks, err := Standard(svgOf(body), budget)
		if got := strings.Join(remarks, "|"); err != nil || !strings.Contains(got, want) || (want == "") != (got == "") {
			t.Errorf("%s gives %q and %v, want %q", body, got, err, want)
		}
	}
	if _, err := ReadImage(svgOf(""), budget); err == nil {
		t.Error("an SVG passes as an asset that can be served")
	}
}

func TestDecodersPayForTheirWork(t *testing.T) {
	hurried, small := budget, budget
	hurried.Allowance = new(int64(2_000_000))
	small.Memory = memory.NewBudget(1 << 20).Open(context.Background())
	slow := svgOf(`<filter id="f"><feMorphology radius="900"/></filter><rect width="32" height="16" filter="url(#f)"/>`)
	if _, _, err := Standard(slow, hurried); !errors.Is(err, ErrLimit) {
		t.Errorf("an SVG that would take hours gives %v", err)
	}
	if _, _, err := Standard(sample("opaque.avif"), small); !errors.Is(err, memory.ErrTooMuch) || small.Memory.Held() != 0 {
		t.Errorf("with little memory an AVIF gives %v, and holds %d bytes", err, small.Memory.Held())
	}
}

func TestAnImageIsTurnedClockwise(t *testing.T) {
	for _, data := range [][]byte{EncodePNG(halves()), halvesJPEG()} {
		for _, want := range []string{"tall red blue", "wide blue red", "tall blue red", "wide red blue"} {
			var err error
			data, err = Turn(data, budget)
			if says(t, err, ""); corners(t, data) != want {
				t.Errorf("a %s is now %s, want %s", Type(data), corners(t, data), want)
			}
		}
	}
	data, err := Turn(riff(plainWebP("\x02\x40\x00\x00")), budget)
	if size, _ := ReadImage(data, budget); err != nil || size.Width != 2 || size.Height != 3 {
		t.Errorf("a WebP of 3 by 2 is now %+v: %v", size, err)
	}
}

func FuzzStandard(f *testing.F) {
	f.Add(sample("clear.avif"))
	f.Add(svgOf(""))
	f.Add(arttest.WithChunk(plainPNG, "eXIf", tellingExif))
	f.Fuzz(func(t *testing.T, data []byte) {
		brief := Budget{Bytes: 1 << 20, Pixels: 1 << 12, Allowance: new(int64(10_000_000))}
		if out, _, err := Standard(data, brief); err == nil && IsImage(data) && Type(out) == "" {
			t.Errorf("%q stays as it is", data)
		}
	})
}
