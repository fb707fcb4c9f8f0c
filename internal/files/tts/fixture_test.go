package tts_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/app/features"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// thing returns an object whose transform is given as far as it differs from standing at the origin:
// three positions, three angles, three scales.
func thing(kind, fields string, transform ...float64) string {
	t := []float64{0, 1, 0, 0, 0, 0, 1, 1, 1}
	copy(t, transform)
	if fields != "" {
		fields = ", " + fields
	}
	return fmt.Sprintf(`{"Name": %q, "Transform": {"posX": %g, "posY": %g, "posZ": %g, "rotX": %g, "rotY": %g, "rotZ": %g, "scaleX": %g, "scaleY": %g, "scaleZ": %g}%s}`,
		kind, t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7], t[8], fields)
}

func saveOf(objects ...string) string {
	return `{"SaveName": "Test", "VersionNumber": "v13", "Table": "Table_RPG", "ObjectStates": [` + strings.Join(objects, ",\n") + `]}`
}

// with adds fields to a save.
func with(fields, save string) string { return "{" + fields + ", " + save[1:] }

func picture(width, height int) []byte {
	var out bytes.Buffer
	if err := png.Encode(&out, image.NewGray(image.Rect(0, 0, width, height))); err != nil {
		panic(err)
	}
	return out.Bytes()
}

// wedge stands on y = 0, and reaches from x = 0 to 2. Its thick end is at x = 0.
const wedge = "v 0 0 -1\nv 2 0 -1\nv 2 0 1\nv 0 0 1\nv 0 1 -1\nv 0 1 1\nf 1 2 3 4\nf 1 4 6 5\nf 5 6 3 2\nf 1 5 2\nf 4 3 6\n"

// cache has the art of the made-up saves, under the names that the game gives.
func cache() *importers.Files {
	files := &importers.Files{}
	files.Add("Mods/Images/httpartexamplefacespng.png", picture(120, 80))
	files.Add("Mods/Images Raw/httpartexamplefacespng.rawt", []byte("decoded"))
	files.Add("Mods/Images/httpartexamplebackpng.png", picture(30, 40))
	files.Add("Mods/Images/httpcloud3steamusercontentcomugc7.png", picture(20, 10))
	files.Add("Mods/Images/httpartexamplebrokenpng.png", []byte("<html>"))
	files.Add("Mods/Models/httpartexamplewedgeobj.obj", []byte(wedge))
	files.Add("Mods/PDF/httpartexamplerulespdf.PDF", []byte(rulesPDF))
	files.Add("art/Local.png", picture(10, 10))
	return files
}

// imported is a save that has been imported and opened as a room.
type imported struct {
	testing.TB
	*importers.Result
	room *room.Room
}

func convert(data []byte, options tts.Options) (*importers.Result, error) {
	r := importers.NewResult(importers.DefaultLimits())
	if err := tts.Import(r, data, options); err != nil {
		return nil, err
	}
	return r, nil
}

func open(t testing.TB, save string) imported {
	t.Helper()
	r, err := convert([]byte(save), tts.Options{Files: []*importers.Files{cache()}})
	if err != nil {
		t.Fatal(err)
	}
	return opened(t, r)
}

// opened checks what must hold of any save that was not refused.
func opened(t testing.TB, r *importers.Result) imported {
	t.Helper()
	if err := r.Finish(); err != nil {
		t.Fatal(err)
	}
	s, err := scene.Parse(roomtest.JSON(r.Scene))
	if err != nil {
		t.Fatal(err)
	}
	live, warnings, err := room.New(s, roomtest.Seeded(1).Rand, intents.Kinds(features.All())...)
	if err != nil || len(warnings) > 0 {
		t.Fatalf("the room does not open as it is: %v %q", err, warnings)
	}
	return imported{t, r, live}
}

// at returns the entity that comes at some place in the scene.
func (im imported) at(i int) *room.Entity { return im.room.Entity(im.Scene.Entities[i].ID) }

func (im imported) report() string { return strings.Join(im.Report.Lines(), "\n") }

func (im imported) reports(words ...string) {
	im.Helper()
	for _, want := range words {
		if !strings.Contains(im.report(), want) {
			im.Errorf("the report lacks %q:\n%s", want, im.report())
		}
	}
}

func (im imported) near(what string, got, want scene.Vec3) {
	im.Helper()
	if !(got.Sub(want).Len() < 0.005) {
		im.Errorf("%s is %.3f, want %v", what, got, want)
	}
}

// is compares a value with its JSON.
func (im imported) is(what string, got any, want string) {
	im.Helper()
	if text, _ := json.Marshal(got); string(text) != want {
		im.Errorf("%s is %s, want %s", what, text, want)
	}
}

// rests checks that under the real physics no piece leaves its place.
func (im imported) rests() {
	im.Helper()
	rest, err := roomtest.Rest(im.Scene)
	if err != nil || rest.Slid > 0.1 || rest.Turned > math.Pi/9 {
		im.Errorf("%+v, %v\n%s", rest, err, im.report())
	}
}

func labels(items []scene.Entity) string {
	var all []string
	for _, item := range items {
		all = append(all, item.Label)
	}
	return strings.Join(all, ",")
}
