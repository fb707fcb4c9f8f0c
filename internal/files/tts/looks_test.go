package tts_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// bothWays opens a save with its art, and again without it and supplies that.
func bothWays(t *testing.T, save string, check func(im imported, e *room.Entity)) {
	t.Helper()
	now, later := open(t, save), openWith(t, save)
	later.supply("")
	check(now, now.at(0))
	check(later, later.at(0))
}

func TestANegativeScaleMirrorsAModel(t *testing.T) {
	for signs := range 8 {
		scale := vec{float64(1 - signs&1*2), float64(1 - signs&2), float64(1 - signs&4/2)}
		save := saveOf(thing("Custom_Model", `"Locked": true, `+wedgeMesh+`, "AttachedSnapPoints": [{"Position": {"x": -2, "z": 1}}]`, 0, 5, 0, 0, 0, 0, scale[0], scale[1], scale[2]))
		bothWays(t, save, func(im imported, e *room.Entity) {
			// The thin end of the wedge has a corner at the snap point.
			corner := vec{0.5, -0.5, 0.5}.Times(e.Shape())
			if e.Model.Mirrored {
				corner[0] = -corner[0]
			}
			want := tts.SpaceOf(im.Scene.Scripted).Point(vec{-2 * scale[0], 5, scale[2]})
			im.is(fmt.Sprint("mirrored at ", scale), e.Model.Mirrored, fmt.Sprint(scale[0]*scale[1]*scale[2] < 0))
			im.near(fmt.Sprint("the corner at ", scale), e.World().Point(corner), want)
			im.near(fmt.Sprint("the snap point at ", scale), e.World().Point(e.Snaps[0].Position), want)
		})
	}
}

func TestCardsKeepTheirOutlineAndHowTheyAreRead(t *testing.T) {
	for kind, want := range []scene.Outline{"", "square", "hex", "hex", "round"} {
		sheet := strings.Replace(sheets, `"NumWidth"`, fmt.Sprintf(`"Type": %d, "NumWidth"`, kind), 1)
		bothWays(t, saveOf(thing("Deck", sheet+`, "SidewaysCard": true, "DeckIDs": [300, 301]`, 0, 1, 0, 0, 0, 180)), func(im imported, deck *room.Entity) {
			card := im.room.Viewer("").Glimpse(*im.room.Item(deck.Items[0]))
			if seen := im.room.Viewer("").View(deck); seen.Outline != want || card.Outline != want || !card.Image.Sideways {
				t.Errorf("type %d gives the deck %q, and the card %q with %+v", kind, seen.Outline, card.Outline, card.Image)
			}
		})
	}
}

func TestCustomDiceKeepTheirPictures(t *testing.T) {
	die := func(kind int, fields string) string {
		return saveOf(thing("Custom_Dice", fmt.Sprintf(`"CustomImage": {"ImageURL": "http://art.example/faces.png", "CustomDice": {"Type": %d}}`, kind)+fields))
	}
	for kind, prefab := range []string{"d4", "d6", "d8", "d10", "d12", "d20"} {
		bothWays(t, die(kind, ""), func(im imported, e *room.Entity) {
			im.is("the die", []any{e.Prefab, e.Image != nil, e.Unfolded, e.Values}, `["`+prefab+`",true,true,null]`)
		})
	}
	// The template has 1 to 6 where these are listed fourth, second, sixth, fifth, third and first.
	const listed = `, "RotationValues": [{"Value": "Six", "Rotation": {"x": 90}}, {"Value": "Two", "Rotation": {}}, {"Value": "Five", "Rotation": {"z": 180}},
		{"Value": "One", "Rotation": {"x": -90}}, {"Value": "Four", "Rotation": {"z": 90}}, {"Value": "Three", "Rotation": {"z": -90}}]`
	im := open(t, die(1, listed))
	im.is("its values", im.at(0).Values, `["One","Two","Three","Four","Five","Six"]`)
	im.is("what it shows", im.room.Viewer("").View(im.at(0)).Face, `"Two"`)
}

func TestAModelOfADieKeepsItsLook(t *testing.T) {
	askew := scene.Turn(vec{0.6, 0, 0.8}, 1)
	for _, name := range []string{"d4", "d6", "d8", "d10", "d12", "d20"} {
		prefab, _ := catalog.Lookup(name)
		var listed []map[string]any
		for _, face := range prefab.Faces {
			angles := tts.Angles(scene.Between(askew.Rotate(face.Up), vec{0, 1, 0}))
			listed = append(listed, map[string]any{"Value": fmt.Sprint("side ", face.Value), "Rotation": map[string]float64{"x": angles[0], "y": angles[1], "z": angles[2]}})
		}
		values, _ := json.Marshal(listed)
		shown := listed[2]["Rotation"].(map[string]float64)
		im := open(t, saveOf(thing("Custom_Model", `"CustomMesh": {"MeshURL": "http://art.example/wedge.obj", "TypeIndex": 2}, "RotationValues": `+string(values),
			0, 1, 0, shown["x"], shown["y"], shown["z"])))
		e := im.at(0)
		if e.Prefab != name || e.Model == nil || e.Model.Rotation == nil {
			t.Fatalf("a %s became a %s with the model %+v", name, e.Prefab, e.Model)
		}
		im.is("what the "+name+" shows", im.room.Viewer("").View(e).Face, fmt.Sprintf("%q", listed[2]["Value"]))
		// The game draws the model after a half turn.
		im.near("the model's own X", e.World().Rotation.Mul(*e.Model.Rotation).Rotate(vec{1, 0, 0}), tts.Rotation(vec{shown["x"], shown["y"], shown["z"]}).Rotate(vec{-1, 0, 0}))
	}
}

func TestJointedPiecesStartAtRest(t *testing.T) {
	floor := thing("Custom_Tile", `"Locked": true`, 20, 0.96)
	for name, c := range map[string]struct {
		joint, other string
		hangs        bool
	}{
		"two that are fixed together": {"JointFixed", "", false},
		"two on a hinge":              {"JointHinge", "", false},
		"two on a spring":             {"JointSpring", "", false},
		"one that a locked one holds": {"JointFixed", `, "Locked": true`, true},
	} {
		t.Run(name, func(t *testing.T) {
			im := open(t, saveOf(thing("BlockSquare", `"`+c.joint+`": {"ConnectedBodyGUID": "b", "Axis": {"y": 1}}`, 0, 4), thing("BlockSquare", `"GUID": "b"`+c.other, 1.2, 4), floor))
			rest, err := roomtest.Rest(im.Scene)
			if low, _ := im.at(0).Bounds(); err != nil || rest.Sank > 0.03 || (math.Abs(low[1]) > 0.5) != c.hangs {
				t.Errorf("it starts at %.2f: %+v, %v", low[1], rest, err)
			}
		})
	}
}

func TestEachStateHasItsOwnAttachments(t *testing.T) {
	child := func(name string, x float64) string {
		return `"ChildObjects": [` + thing("BlockSquare", `"Nickname": "`+name+`"`, x, 1) + `]`
	}
	im := open(t, saveOf(thing("BlockSquare", child("Sail", 2)+`, "States": {"2": `+thing("BlockSquare", child("Oar", -3))+`, "3": `+thing("BlockSquare", "")+`}`)))
	limits := intents.Limits{Peers: 1, Entities: 99, Contents: 99, IntentBytes: 999, MetadataBytes: 999}
	referee, ship := intents.NewReferee(im.room, limits), im.at(0)
	player, _ := referee.Admit(intents.Applicant{Name: "Ann", TokenHash: "ann", Owner: true})
	for _, want := range []string{"Oar -1.2", "", "Sail 0.8", "Oar -1.2"} {
		if result := referee.Apply(player, intents.Parse(fmt.Appendf(nil, `{"type": "state", "id": %q}`, ship.ID), limits)); !result.OK {
			t.Fatal(result.Refusal)
		}
		got := ""
		for e := range im.room.Entities() {
			if e.Parent() == ship {
				got += fmt.Sprintf("%s %.1f", e.Label, e.World().Position[0]-ship.World().Position[0])
			}
		}
		if _, err := scene.Parse(roomtest.JSON(im.room.Save())); got != want || err != nil || im.room.Validate() != nil {
			t.Errorf("the ship has %q, want %q: %v, %v", got, want, err, im.room.Validate())
		}
	}
}
