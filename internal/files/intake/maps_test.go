package intake_test

import (
	"encoding/base64"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/baize/baize/internal/files/intake"
	"github.com/baize/baize/internal/testing/arttest"
	"github.com/baize/baize/room/scene"
)

var mapPNG = arttest.PNG(80, 40, 90, 255)

// crypt is a map of 8 by 4 cells, with a wall down its middle that stops short at a door.
var crypt = `{"format": 0.3,
	"resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 8, "y": 4}, "pixels_per_grid": 10},
	"line_of_sight": [[{"x": 4, "y": 0}, {"x": 4, "y": 3}]],
	"portals": [{"position": {"x": 4, "y": 3.5}, "bounds": [{"x": 4, "y": 3}, {"x": 4, "y": 4}], "rotation": 1.57, "closed": true}],
	"image": "` + base64.StdEncoding.EncodeToString(mapPNG) + `"}`

// plan words each piece by where its ends are, as X and Z.
func plan(options intake.Options, named ...string) string {
	r, err := dropped(options, named...)
	if err != nil {
		return "error: " + err.Error()
	}
	var all []string
	for _, e := range r.Scene.Entities {
		text := e.Prefab
		if e.Grid != nil {
			text += fmt.Sprintf(" %d×%d", e.Grid.Columns, e.Grid.Rows)
		}
		for _, side := range []float64{-0.5, 0.5} {
			if end := e.Over(scene.Identity()).Point(scene.Vec3{side * e.Size[0], 0, 0}); e.Grid == nil {
				text += fmt.Sprintf(" %g,%g", math.Round(end[0]*100)/100+0, math.Round(end[2]*100)/100+0)
			}
		}
		all = append(all, text)
	}
	for _, z := range r.Scene.Zones {
		all = append(all, fmt.Sprintf("%s %g×%g", z.Kind, z.Size[0], z.Size[2]))
	}
	return strings.Join(all, "; ")
}

func TestUniversalVTTMaps(t *testing.T) {
	const whole = "map 8×4; door 0,1 0,2; partition 0,-2 0,1; fog 8×4"
	image := base64.StdEncoding.EncodeToString(mapPNG)
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(crypt) }
	for name, c := range map[string]struct{ file, text, want string }{
		"as Dungeondraft writes one":       {"a.dd2vtt", crypt, whole},
		"under another name":               {"a.json", crypt, whole},
		"saved again on Windows":           {"A.UVTT", "\ufeff" + with("\n", "\r\n"), whole},
		"with its image as a data URL":     {"a.df2vtt", with(`"image": "`, `"image": "data:image/png;base64,`), whole},
		"with its image in lines":          {"a.uvtt", with(image, image[:9]+`\r\n`+strings.TrimRight(image[9:], "=")), whole},
		"with numbers as text":             {"a.uvtt", with(`"x": 4`, `"x": "4"`), whole},
		"with no size":                     {"a.uvtt", with(`"map_size"`, `"other"`), whole},
		"with a wall through its door":     {"a.uvtt", with(`"y": 3}]]`, `"y": 4}]]`), whole},
		"with a wall of many points":       {"a.uvtt", with(`{"x": 4, "y": 0}, `, `{"x": 4, "y": 0}, {"x": 4.01, "y": 1}, {"x": 4, "y": 2}, {"x": 4, "y": 2}, `), whole},
		"with the walls of objects":        {"a.uvtt", with(`"line_of_sight"`, `"line_of_sight": null, "objects_line_of_sight"`), whole},
		"with walls outside its picture":   {"a.uvtt", with(`[[{"x": 4, "y": 0}`, `[[], [{"x": 30, "y": 1}, {"x": 31, "y": 9}], [{"x": 4, "y": -7}`), whole},
		"cut from a larger map":            {"a.uvtt", with(`"map_origin": {"x": 0`, `"map_origin": {"x": 2`), "map 8×4; door -2,1 -2,2; partition -2,-2 -2,1; fog 8×4"},
		"with an open door":                {"a.uvtt", with("true", "false"), strings.Replace(whole, "door", "doorway", 1)},
		"with a long wall, which is split": {"a.uvtt", with(`{"x": 4, "y": 0}, {"x": 4, "y": 3}`, `{"x": 0, "y": 1}, {"x": 6, "y": 1}`), "map 8×4; door 0,1 0,2; partition -4,-1 -1,-1; partition -1,-1 2,-1; fog 8×4"},
		"with no image":                    {"a.uvtt", with(image, ""), "error: a.uvtt: it has no image. Export it again with one, or add the image as a file of the same name"},
		"cut short":                        {"a.uvtt", crypt[:200], "error: a.uvtt: it is not a Universal VTT map, or is cut short: unexpected end of JSON input"},
		"that is no map":                   {"a.uvtt", `{"walls": []}`, `error: a.uvtt: it is not a Universal VTT map: it has no "resolution"`},
		"with too many cells":              {"a.uvtt", with(`"x": 8`, `"x": 1001`), "error: a.uvtt: the map is past the limit of 1000 cells along a side"},
		"with too many walls":              {"a.uvtt", with(`[[`, `[`+strings.Repeat(`[{"x": 1}, {"x": 2}], `, 4000)+`[`), "error: a.uvtt: the map is past the limit of 4000 walls, even with its curves straightened"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := plan(intake.Options{}, c.file, c.text); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
	for name, c := range map[string]struct{ got, want string }{
		"its image may lie beside it": {plan(intake.Options{}, "a.dd2vtt", with(image, ""), "a.png", string(mapPNG)), whole},
		"it may come without fog":     {plan(intake.Options{Fog: new(false)}, "a.dd2vtt", crypt), strings.TrimSuffix(whole, "; fog 8×4")},
		"an image may come with fog":  {plan(intake.Options{As: "map", Fog: new(true)}, "a.png", string(mapPNG)), "map 20×10; fog 20×10"},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %s, want %s", name, c.got, c.want)
		}
	}
}

// A map that is read is a scene that passes its checks, and any other is refused in the reader's own words.
func FuzzUniversalVTT(f *testing.F) {
	f.Add(crypt)
	f.Add(strings.ReplaceAll(crypt, "4", "1e6"))
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := dropped(intake.Options{}, "a.uvtt", text); err != nil && strings.Contains(err.Error(), "cannot be opened") && !strings.Contains(text, "ObjectStates") {
			t.Fatal(err)
		}
	})
}
