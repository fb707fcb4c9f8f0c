package tts_test

import (
	"strings"
	"testing"

	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

func TestDrawingsLieWhereTheSaveHasThem(t *testing.T) {
	const line = `[{"points3": [{"x": 0, "y": 1, "z": 0}, {"x": 5, "y": 1, "z": 0}, {"x": 5, "y": 1, "z": 5}], "color": {"r": 1}, "thickness": 0.5, "loop": true}]`
	const decal = `[{"Transform": {"posY": 1, "rotX": 90, "scaleX": 5, "scaleY": 10}, "CustomDecal": {"Name": "Crest", "ImageURL": "http://art.example/crest.png"}}]`
	for name, c := range map[string]struct {
		save   string
		points int
		second vec
	}{
		"a line on the table, which is closed": {with(`"VectorLines": `+line, saveOf(thing("BlockSquare", ""))), 4, vec{2, 0, 0}},
		"a line on a piece":                    {saveOf(thing("BlockSquare", `"AttachedVectorLines": `+line, 10, 1.5, 0, 0, 90, 0)), 4, vec{4, 0, 2}},
		"a decal, from its top left":           {with(`"Decals": `+decal, saveOf(thing("BlockSquare", ""))), 3, vec{1, 0, -2}},
	} {
		t.Run(name, func(t *testing.T) {
			im := open(t, c.save)
			_, s := room.Sketches.One(im.room)
			if s == nil || len(s.Points) != c.points {
				t.Fatalf("the sketch is %+v", s)
			}
			second := s.Points[1]
			for _, key := range s.On {
				second = im.room.At(key).World().Point(second)
			}
			im.near("its second point, from above", second.Times(vec{1, 0, 1}), c.second)
			if lacks := strings.Join(im.lacking().URLs(), ""); s.IsDecal() != strings.HasSuffix(lacks, "crest.png") {
				t.Errorf("the room lacks %q", lacks)
			}
			found := tts.Links(func(string) *scene.Link { return &scene.Link{Asset: strings.Repeat("a", 64)} })
			if supplied := found.SupplyDecals(im.room.Save().Records); s.IsDecal() != (len(supplied[0].Assets) == 1) {
				t.Errorf("once its art is found, the record is %+v", supplied[0])
			}
		})
	}
}

func TestFogOfWarHidesWhatNoRevealerSees(t *testing.T) {
	im := open(t, saveOf(thing("FogOfWar", "", 0, 3, 0, 0, 0, 0, 40, 5, 40),
		thing("BlockSquare", `"FogOfWarRevealer": {"Active": true, "Range": 5, "Color": "All"}`, 0, 1.5, 0),
		thing("BlockSquare", "", 3, 1.5, 0), thing("BlockSquare", "", 9, 1.5, 0)))
	for i, want := range []bool{true, true, false} {
		if seenBy := im.at(i).SeenBy(); seenBy.Has("red") != want || !seenBy.Has(scene.Black) {
			t.Errorf("piece %d is seen by %b", i, seenBy)
		}
	}
}
