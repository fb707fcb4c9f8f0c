package intake_test

import (
	"errors"
	"image"
	"image/jpeg"
	"strings"
	"testing"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/intake"
	"github.com/baize/baize/internal/files/memory"
	"github.com/baize/baize/internal/testing/arttest"
)

func TestAnImportKeepsWithinItsMemory(t *testing.T) {
	picture := func(side int, shade byte) string {
		var file strings.Builder
		pixels := image.NewGray(image.Rect(0, 0, 2*side, 2*side))
		pixels.Pix[0] = 60 * shade
		_ = jpeg.Encode(&file, pixels, nil)
		return file.String()
	}
	heavy := func(shade byte) string {
		return string(arttest.WithChunk(arttest.PNG(1, 1, shade, 255), "iCCP", strings.Repeat("x", 250_000)))
	}
	const tile = `{"ObjectStates": [{"Name": "Custom_Tile", "Transform": {}, "CustomImage": {"ImageURL": "a.png"}}]}`
	for _, c := range []struct {
		name  string
		files []string
		want  error
	}{
		{"images that fit one at a time", []string{"a.png", picture(400, 1), "b.png", picture(400, 2), "c.png", picture(400, 3)}, nil},
		{"a PNG, which is read a row at a time", []string{"a.png", string(arttest.PNG(600, 600, 1, 255))}, nil},
		{"an image that is too large to decode", []string{"a.png", picture(600, 1)}, memory.ErrTooMuch},
		{"the same in a save, which must not lose it", []string{"game.json", tile, "a.png", picture(600, 1)}, memory.ErrTooMuch},
		{"the same in a model", []string{"top.obj", "mtllib m\nusemtl a\n" + arttest.Top, "m", "newmtl a\nmap_Kd a.png", "a.png", picture(600, 1)}, memory.ErrTooMuch},
		{"images that are too large to keep", []string{"a.png", heavy(1), "b.png", heavy(2), "c.png", heavy(3), "d.png", heavy(4)}, memory.ErrTooMuch},
		{"a scene of many small records", []string{"a.json", `{"entities": [` + strings.Repeat("{},", 2000) + "{}]}"}, memory.ErrTooMuch},
		{"a spreadsheet of many cells", []string{"a.csv", "name\n" + strings.Repeat("a\n", 20_000)}, memory.ErrTooMuch},
	} {
		t.Run(c.name, func(t *testing.T) {
			share := memory.NewBudget(1 << 20).Open(t.Context())
			defer share.Close()
			files := &importers.Files{}
			for i := 0; i < len(c.files); i += 2 {
				files.Add(c.files[i], []byte(c.files[i+1]))
			}
			r, err := intake.Import(files, intake.Options{Limits: importers.DefaultLimits(), Memory: share})
			if !errors.Is(err, c.want) || (err == nil && share.Held() != r.Kept()) {
				t.Errorf("got %v, want %v, with %d bytes held", err, c.want, share.Held())
			}
		})
	}
}

func TestARoomsDownloadMayHaveMoreArtThanAnImportHasMemory(t *testing.T) {
	files := &importers.Files{}
	var pieces []string
	for shade := range byte(20) {
		file := arttest.WithChunk(arttest.PNG(1, 1, shade, 255), "iCCP", strings.Repeat("x", 100_000))
		name := asset.Name(file)
		files.Add("assets/"+name+".png", file)
		pieces = append(pieces, `{"id": "`+name[:8]+`", "prefab": "token", "image": {"asset": "`+name+`"}}`)
	}
	files.Add("scene.json", []byte(`{"entities": [`+strings.Join(pieces, ",")+`]}`))
	share := memory.NewBudget(1 << 20).Open(t.Context())
	defer share.Close()
	r, err := intake.Import(files, intake.Options{Limits: importers.DefaultLimits(), Memory: share})
	if err != nil || r.Report.Counts.Images != len(pieces) {
		t.Fatalf("got %+v and %v", r, err)
	}
	for _, name := range r.Scene.Assets() {
		if data, err := r.Asset(name); err != nil || asset.Name(data) != name {
			t.Errorf("%s is read again as %d other bytes, with %v", name, len(data), err)
		}
	}
}
