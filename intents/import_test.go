package intents_test

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/intake"
	"github.com/baize/baize/internal/testing/arttest"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

func (tb *table) imports(who string, s *scene.Scene, x float64) intents.Result {
	tb.Helper()
	before := tb.state()
	result := tb.referee.Apply(tb.players[who], intents.Import(s, scene.Vec3{x, 0, 0}))
	if err := tb.Validate(); err != nil || (!result.OK && tb.state() != before) {
		tb.Fatalf("after an import that gave %s: %v", roomtest.JSON(result), err)
	}
	tb.Drain(func(*room.Changes) {})
	return result
}

func modelScene(t *testing.T, obj, as string) *scene.Scene {
	t.Helper()
	files := &importers.Files{}
	files.Add("model.obj", []byte(obj))
	r, err := intake.Import(files, intake.Options{Limits: importers.DefaultLimits(), As: as})
	if err != nil {
		t.Fatal(err)
	}
	return r.Scene
}

func TestAnImportIsOneStep(t *testing.T) {
	for _, id := range []string{"chess", "workshop", "poker"} {
		t.Run(id, func(t *testing.T) {
			tb := parse(t, "", `"table": {"size": [60, 40]}`).simulated()
			s, _ := catalog.Game(id)
			if result := tb.imports("red", s, 100); !result.OK {
				t.Fatal(result.Refusal)
			}
			tb.settle()
			expect(t, "the entities", tb.Count().Entities, len(s.Entities))
			for e := range tb.Entities() {
				if p := e.World().Position; p[0] < 0 || p[0] > 30 || p[1] < 0 {
					t.Errorf("%s is at %v, not at the table's right edge", e.Name(), p)
				}
			}
			tb.does("red", `{"type": "undo"}`)
			expect(t, "what is left", tb.Count(), room.Counts{})
		})
	}
}

func TestAnImportIsRefusedWhole(t *testing.T) {
	block := scene.Entity{ID: "a", Prefab: "block"}
	far := scene.Entity{ID: "b", Prefab: "block", Placement: scene.Placement{Position: &scene.Vec3{40, 1, 0}}}
	for _, c := range []struct {
		name, who, first string
		entities         []scene.Entity
		want             intents.Reason
	}{
		{"from a spectator", "watcher", "", []scene.Entity{block}, intents.Forbidden},
		{"where adding is turned off", "red", `{"type": "configure", "denied": ["spawn"]}`, []scene.Entity{block}, intents.Forbidden},
		{"if it is wider than the table", "red", "", []scene.Entity{block, far}, intents.Limit},
		{"if it has too many pieces", "red", "", roomtest.Seeded(1).Scene(limits.Entities + 1).Entities, intents.Limit},
		{"if a prefab is unknown", "red", "", []scene.Entity{block, {ID: "b", Prefab: "hat"}}, intents.UnknownPrefab},
	} {
		t.Run(c.name, func(t *testing.T) {
			tb := parse(t, "")
			if c.first != "" {
				tb.does("owner", "%s", c.first)
			}
			if got := tb.imports(c.who, &scene.Scene{Entities: c.entities}, 0); got.OK || got.Reason != c.want {
				t.Errorf("got %s", roomtest.JSON(got))
			}
		})
	}
}

func TestModelsStandOnAFootAndBesideEachOther(t *testing.T) {
	tb := parse(t, "").simulated()
	s := modelScene(t, arttest.Top, "piece")
	one, other := tb.imports("red", s, 3).IDs[0], tb.imports("red", s, 3).IDs[0]
	tb.does("red", `{"type": "set", "id": %q, "position": [3, 1, 0], "rotation": [0.05, 0, 0, 1]}`, one)
	tb.settle()
	for _, id := range []string{one, other} {
		if world := tb.Entity(id).World(); math.Abs(world.Position[1]-0.8) > 0.01 || world.Rotation.Rotate(scene.Vec3{0, 1, 0})[1] < 0.9999 {
			t.Errorf("it rests at %+v", world)
		}
	}
	if front := tb.Entity(tb.imports("blue", s, -3).IDs[0]).World().Rotation.Rotate(scene.Vec3{0, 0, 1}); front.Dot(tb.HeadPose("blue").Position) <= 0 {
		t.Errorf("it faces %v, away from its importer", front)
	}
	expect(t, "the shapes of a save", len(tb.Save().Shapes), 1)
	if views := roomtest.JSON(tb.views("blue")); len(views) > 1500 {
		t.Errorf("three models take %d bytes to show", len(views))
	}
}

func TestAModelIsItsMeshWhileItIsStatic(t *testing.T) {
	for locked, want := range map[bool]float64{true: 0.56, false: 2.5} {
		t.Run(fmt.Sprint("locked ", locked), func(t *testing.T) {
			tb := open(t, open(t, modelScene(t, arttest.Valley, "terrain")).Save()).simulated()
			tb.does("red", `{"type": "lock", "id": "piece-1", "on": %v}`, locked)
			ball := tb.does("red", `{"type": "spawn", "prefab": "ball", "position": [0, 2.6, 0]}`).ID
			tb.settle()
			tb.expectAt(ball, scene.Vec3{0, want, 0}, 0.05)
		})
	}
}

func TestAPieceIsPutDownOnTerrainAndNotOnItsBounds(t *testing.T) {
	tb := open(t, modelScene(t, arttest.Valley, "terrain")).simulated()
	for x, ground := range map[float64]float64{0: 0.25, -2: 1.25, 3: 1.75} { // under the block's outer edge
		block := tb.does("red", `{"type": "spawn", "prefab": "block", "position": [%g, 5, 0], "land": true}`, x).ID
		tb.expectAt(block, scene.Vec3{x, ground + 0.5, 0}, 0.02)
	}
}

func TestACardsImageIsAsSecretAsItsFace(t *testing.T) {
	top, bottom, back := strings.Repeat("a", 64), strings.Repeat("b", 64), strings.Repeat("c", 64)
	tb := parse(t, fmt.Sprintf(`{"id": "deck", "prefab": "deck", "faceUp": false, "position": [0, 0.1, 0], "image": {"asset": %[1]q}, "contents": [
		{"prefab": "card", "image": {"asset": %[1]q}, "back": {"asset": %[3]q}, "model": {"asset": %[1]q}},
		{"prefab": "card", "image": {"asset": %[2]q, "columns": 2, "rows": 1, "cell": 1}, "back": {"asset": %[3]q}}]}`, top, bottom, back))
	anyName := regexp.MustCompile(`[0-9a-f]{64}`)
	sees := func(who, want string) {
		t.Helper()
		shown, got := string(roomtest.JSON(tb.views(who)))+tb.log(who), ""
		if strings.Contains(shown, bottom) {
			t.Errorf("%s is told the name of a whole sheet", who)
		}
		for _, name := range anyName.FindAllString(shown, -1) {
			if cell, _, ok := tb.Cells.Open(name); ok && strings.HasPrefix(bottom, cell.Asset) && cell.Cell == 1 {
				shown += bottom
			}
		}
		for _, asset := range []string{top, bottom, back} {
			if strings.Contains(shown, asset) {
				got += asset[:1]
			}
		}
		expect(t, "what "+who+" is told of", got, want)
	}
	sees("owner", "c")
	tb.does("red", `{"type": "draw", "id": "deck"}`)
	sees("red", "ac")
	sees("owner", "c")
	tb.does("red", `{"type": "play", "id": %q, "faceUp": false, "position": [5, 1, 0]}`, tb.Hand("red")[0].ID)
	sees("watcher", "c")
	tb.does("red", `{"type": "flip", "id": "deck"}`)
	sees("watcher", "bc")
}
