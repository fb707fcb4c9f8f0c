package host

import (
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

func TestSketchesGoBackWithARewind(t *testing.T) {
	w, owner, red, blue := cardTable(t)
	const text = `{"type": "sketch", "parent": "tally", "points": [[0, 0.5, 0]], "text": %q}`
	early := red.does(text, "Early").ID
	then := w.moment()
	red.does(text, "Late")
	red.does(`{"type": "unsketch", "id": %q}`, early)
	owner.does(`{"type": "rewind", "to": %d}`, then)
	w.settle()
	if got := mirror.Records[scene.Sketch](blue.replica, "sketches"); len(got) != 1 || got[0].Text != "Early" {
		t.Fatalf("the sketches are %+v", got)
	}
}

func TestThePastHasTheFogOfItsTime(t *testing.T) {
	w := newSim(t, 1, sceneOf(t, `{"entities": [{"id": "floor", "prefab": "mat", "size": [12, 0.02, 8], "position": [0, 0.01, 0], "locked": true},
		{"id": "near", "prefab": "block", "label": "Near", "position": [-4, 0.52, 0]}, {"id": "far", "prefab": "block", "label": "Far", "position": [4, 0.52, 0]}]}`))
	master, red := w.seat("white"), w.seat("red")
	fog := master.does(`{"type": "fog", "over": "floor"}`).ID
	const reveal = `{"type": "reveal", "id": %q, "position": [%d, 0, 0], "radius": 2}`
	covered := w.moment()
	master.does(reveal, fog, -4)
	half := w.moment()
	master.does(reveal, fog, 4)
	all := w.moment()
	master.does(`{"type": "openHistory"}`)
	w.restartWithAll()
	for at, want := range map[int64]string{covered: "", half: "Near", all: "Far Near"} {
		for _, eyes := range []string{"", "white", "black", wire.Spectator} {
			if got := secretsIn(red.sees(wire.Seek{At: at, Eyes: eyes})); got != want {
				t.Errorf("the eyes %q show %q, want %q", eyes, got, want)
			}
		}
	}
	master.does(`{"type": "rewind", "to": %d}`, half)
	w.settle()
	if got := secretsIn(red.replica); got != "Near" {
		t.Errorf("after a rewind red sees %q", got)
	}
	if _, last := w.replay(t); len(last.Zones) != 1 {
		t.Errorf("the replay's zones are %+v", last.Zones)
	}
}

func TestABlindfoldCoversThePast(t *testing.T) {
	w, owner, _, blue := cardTable(t)
	before := w.moment()
	blue.does(`{"type": "blindfold", "on": true}`)
	night := w.moment()
	blue.request(wire.Request{Type: wire.TypePast, Seq: 1, Seek: &wire.Seek{At: before}})
	w.until("an answer", func() bool { return blue.past != nil })
	if blue.past.Reason != string(intents.Forbidden) {
		t.Errorf("a look back from under a blindfold gave %+v", blue.past)
	}
	blue.does(`{"type": "blindfold", "on": false}`)
	expectDark := func(eyes string) {
		t.Helper()
		if blue.sees(wire.Seek{At: night, Eyes: eyes}).Entity("tally") != nil || blue.sees(wire.Seek{At: before, Eyes: eyes}).Entity("tally") == nil {
			t.Errorf("through the eyes %q, the table should show before the blindfold and not under it", eyes)
		}
	}
	expectDark("")
	owner.does(`{"type": "openHistory"}`)
	for _, eyes := range []string{"", "red", wire.Spectator} {
		expectDark(eyes)
	}
}

func TestThePastHidesWhatIsDrawnOnACarriedPieceWhereThatWasThen(t *testing.T) {
	w := newSim(t, 1, sceneOf(t, `{"entities": [{"id": "sign", "prefab": "block", "position": [0, 0.5, 0]}],
		"zones": [{"kind": "hidden", "position": [8, 1, 0], "size": [2, 4, 2], "seats": ["red"]}]}`))
	red, blue := w.seat("red"), w.seat("blue")
	red.drag("sign", scene.Vec3{3, 1, 0}, 10)
	w.settle()
	red.does(`{"type": "sketch", "parent": "sign", "points": [[0, 0, 0], [1, 0, 0], [5, 0, 0]]}`)
	drawn := w.moment()
	for when, replica := range map[string]*mirror.Replica{"now": blue.replica, "in the past": blue.sees(wire.Seek{At: drawn})} {
		if sketches := mirror.Records[scene.Sketch](replica, "sketches"); len(sketches) != 1 || len(sketches[0].Points) != 2 {
			t.Errorf("%s blue sees %v, want the two points outside the zone", when, sketches)
		}
	}
}

func TestASketchIsHiddenWhenItsPieceIsCarriedBackToWhereItWasPutFrom(t *testing.T) {
	w := newSim(t, 1, sceneOf(t, `{"entities": [{"id": "sign", "prefab": "block", "position": [2, 0.5, 0], "bodyType": "kinematic"}],
		"zones": [{"id": "screen", "kind": "hidden", "position": [6, 2, 0], "size": [4, 8, 8], "seats": ["red"]}]}`))
	red, blue := w.seat("red"), w.seat("blue")
	expectPoints := func(want int) {
		t.Helper()
		w.run(30)
		if got := mirror.Records[scene.Sketch](blue.replica, "sketches"); len(got) != 1 || len(got[0].Points) != want {
			t.Fatalf("blue sees %+v, want %d points", got, want)
		}
	}
	red.does(`{"type": "sketch", "parent": "sign", "points": [[0, 0.5, 0], [3, 0.5, 0]]}`)
	expectPoints(1)
	red.does(`{"type": "batch", "intents": [{"type": "grab", "id": "sign"}, {"type": "release", "id": "sign", "position": [-4, 0.5, 0]}]}`)
	expectPoints(2)
	red.stream(red.does(`{"type": "grab", "id": "sign"}`).Stream, scene.Vec3{2, 0.5, 0}, scene.Identity().Rotation)
	expectPoints(1)
}

func TestVastPiecesInTheFogAreSearchedOnlyWhereTheFogIs(t *testing.T) {
	w := newSim(t, 1, sceneOf(t, `{"entities": [
		{"id": "map", "prefab": "mat", "size": [12, 0.02, 8], "position": [0, 0.01, 0], "bodyType": "kinematic", "image": {"asset": "`+strings.Repeat("ab", 32)+`"}},
		{"id": "wall", "prefab": "block", "position": [3, 0.5, 0], "bodyType": "kinematic", "blocksSight": true},
		{"id": "hero", "prefab": "pawn", "position": [-3, 2, 0], "bodyType": "kinematic"}]}`))
	master, red := w.seat("white"), w.seat("red")
	fog := master.does(`{"type": "fog", "over": "map"}`).ID
	const scaled = `{"type": "set", "id": %q, "scale": [%[2]d, 1, %[2]d], "rotation": [0, 0.6, 0, 0.8]}`
	for _, change := range []string{`{"type": "set", "id": "hero", "label": "Hero"}`, `{"type": "set", "id": "hero", "sight": 3}`} {
		master.does("%s", change)
		for _, id := range []string{"map", "wall"} {
			master.isRefused(intents.Invalid, scaled, id, 9000) // but only once it has been tried
		}
	}
	master.does(scaled, "map", 80)
	master.does(`{"type": "reveal", "id": %q, "position": [-3, 0, 0], "radius": 2}`, fog)
	w.settle()
	if red.replica.Entity("map") == nil || red.replica.Entity("hero") == nil {
		t.Error("red lacks the map, or the figure on its revealed part")
	}
}
