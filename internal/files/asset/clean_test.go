package asset

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/internal/testing/arttest"
)

const (
	place = "12 Mill Lane"
	// tellingExif is little-endian, and has a pointer to GPS data and a quarter turn.
	tellingExif = "II\x2a\x00\x08\x00\x00\x00\x02\x00\x25\x88\x04\x00\x01\x00\x00\x00\x26\x00\x00\x00" +
		"\x12\x01\x03\x00\x01\x00\x00\x00\x06\x00\x00\x00\x00\x00\x00\x00" + place
)

func segmentOf(marker byte, body string) string { return string(jpegSegment(marker, []byte(body))) }

func riffChunk(kind, body string) string {
	return string(binary.LittleEndian.AppendUint32([]byte(kind), uint32(len(body)))) + body + strings.Repeat("\x00", len(body)%2)
}

var (
	plainPNG     = arttest.PNG(4, 2, 0, 255)
	tellingPhoto = photo(segmentOf(0xe1, exifPrefix+tellingExif))
	profile      = segmentOf(0xe2, iccPrefix+"\x01\x01wide gamut")
	turned       = string(orientation(6).exif())
)

func extendedWebP(flags, before, after string) []byte {
	return riff(riffChunk("VP8X", flags+"\x00\x00\x00\x02\x00\x00\x01\x00\x00") + before + plainWebP("\x02\x40\x00\x00") + after)
}

var cleanCases = []struct {
	name  string
	data  []byte
	keeps string
}{
	{"a photo's Exif, but for its turn", tellingPhoto, turned},
	{"its XMP, IPTC and comment, but not its profile",
		photo(segmentOf(0xe1, "http://ns.adobe.com/xap/1.0/\x00"+place) + profile + segmentOf(0xed, place) + segmentOf(0xfe, place) + segmentOf(0xe2, "MPF\x00"+place)), profile},
	{"its thumbnail", photo(segmentOf(0xe0, "JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x02\x02"+place)), "JFIF"},
	{"bytes between its segments", photo(profile + place), profile},
	{"a comment after its pixels", slices.Insert(photo(""), len(photo(""))-2, []byte(segmentOf(0xfe, place))...), ""},
	{"a second photo after its end", append(photo(""), tellingPhoto...), ""},
	{"a PNG's text, but not its gamma", arttest.WithChunk(arttest.WithChunk(plainPNG, "iTXt", place), "gAMA", "\x00\x01\x00\x00"), "gAMA"},
	{"its Exif, but for its turn", arttest.WithChunk(plainPNG, "eXIf", tellingExif), turned},
	{"a chunk of some program's own", arttest.WithChunk(plainPNG, "prVt", place), ""},
	{"bytes after its end", append(slices.Clone(plainPNG), place...), ""},
	{"a WebP's Exif, but for its turn", extendedWebP("\x08", "", riffChunk("EXIF", tellingExif)), turned},
	{"its XMP, but not its profile", extendedWebP("\x24", riffChunk("ICCP", "odd"), riffChunk("XMP ", place)), "ICCP"},
	{"bytes after a WebP's end", append(riff(plainWebP("\x02\x40\x00\x00")), place...), ""},
}

func TestCleaningAnImageDrops(t *testing.T) {
	for _, c := range cleanCases {
		t.Run(c.name, func(t *testing.T) {
			cleaned := Clean(c.data)
			if bytes.Contains(cleaned, []byte(place)) || !bytes.Contains(cleaned, []byte(c.keeps)) || !bytes.Equal(Clean(cleaned), cleaned) {
				t.Errorf("it became %q", cleaned)
			}
			want, err := ReadImage(c.data, budget)
			says(t, err, "")
			if got, err := ReadImage(cleaned, budget); got != want {
				t.Errorf("it is now %+v (%v), and was %+v", got, err, want)
			}
		})
	}
}

func TestCleaningAModelDrops(t *testing.T) {
	uri := func(data []byte) string { return `"data:x;base64,` + base64.StdEncoding.EncodeToString(data) + `"` }
	// The texture comes first, so the mesh has to move.
	inBuffer := func(texture []byte, more string) string {
		texture = padded(slices.Clone(texture), 0)
		return gltf(`"buffers": [{"uri": `+uri(slices.Concat(texture, triangle))+`}]`, fmt.Sprintf(
			`"bufferViews": [{"buffer": 0, "byteOffset": %d, "byteLength": 96}, {"buffer": 0, "byteLength": %[1]d}]`, len(texture)), more)
	}
	const shown = `"images": [{"bufferView": 1}]`
	for _, c := range []struct{ name, text, keeps string }{
		{"a texture's place, but not its turn", inBuffer(tellingPhoto, shown), turned},
		{"that of a texture from elsewhere", gltf(`"images": [{"uri": ` + uri(tellingPhoto) + `}]`), turned},
		{"a GIF, which cannot be drawn", inBuffer([]byte("GIF89a"+place), shown), ""},
		{"a texture that nothing shows", inBuffer(tellingPhoto, `"images": []`), ""},
		{"its remarks", gltf(`"extras": {"at": "`+place+`"}`, `"extensions": {"KHR_xmp_json_ld": {"packets": ["`+place+`"]}}`), ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			m, err := ReadModel([]byte(c.text), sideFiles, budget)
			says(t, err, "")
			// This is how a model was stored before it was cleaned.
			p := &packer{files: sideFiles, budget: budget, pixels: budget.Pixels}
			says(t, p.readGLTF([]byte(c.text)), "")
			stored, err := p.encode()
			says(t, err, "")
			if !bytes.Contains(stored, []byte(place)) || !bytes.Equal(Clean(stored), m.GLB) {
				t.Errorf("the stored %q became %q, want %q", stored, Clean(stored), m.GLB)
			}
			if bytes.Contains(m.GLB, []byte(place)) || !bytes.Contains(m.GLB, []byte(c.keeps)) || !bytes.Equal(Clean(m.GLB), m.GLB) {
				t.Errorf("it became %q", m.GLB)
			}
			if again, err := ReadModel(m.GLB, nil, budget); err != nil || again.Size != [3]float64{1, 2, 3} || len(again.Plain) > 0 {
				t.Errorf("it now reads as %+v: %v", again, err)
			}
		})
	}
}

func FuzzClean(f *testing.F) {
	for _, c := range cleanCases {
		f.Add(c.data)
	}
	m, _ := ReadModel([]byte(gltf(`"images": [{"uri": "skin.png"}]`)), sideFiles, budget)
	f.Add(m.GLB)
	f.Fuzz(func(t *testing.T, data []byte) {
		cleaned := Clean(data)
		if _, err := ReadImage(cleaned, budget); err != nil {
			return
		}
		if again := Clean(cleaned); !bytes.Equal(again, cleaned) {
			t.Errorf("%q became %q", cleaned, again)
		}
		sheet, err := OpenSheet(cleaned)
		says(t, err, "")
		says(t, sheet.Cut(new(bytes.Buffer), 3, 2, 5), "")
	})
}
