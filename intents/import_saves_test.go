package intents_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/arttest"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

func ttsObject(name, label string, x, z, size float64, more string) string {
	return fmt.Sprintf(`{"Name": %q, "Nickname": %q, %s
		"Transform": {"posX": %g, "posY": 1.5, "posZ": %g, "rotY": 180, "scaleX": %[6]g, "scaleY": %[6]g, "scaleZ": %[6]g}}`, name, label, more, x, z, size)
}

func TestADroppedSaveKeepsItsSecretsAndItsPieces(t *testing.T) {
	const public = `{"id": "open", "prefab": "block", "label": "Open", "position": [0, 0.5, 0]}, `
	const hidden = `"zones": [{"kind": "hidden", "position": [5, 2, 0], "size": [4, 5, 4], "seats": ["blue"]}]`
	for name, file := range map[string]string{
		"hands": `{"entities": [` + public + `{"id": "a", "prefab": "card", "label": "Secret", "hand": "red"},
			{"id": "b", "prefab": "card", "label": "Secret", "hand": "blue"}, {"id": "c", "prefab": "card", "label": "Secret", "hand": "blue"}]}`,
		"a card that lies in a hand zone": `{"entities": [` + public + `{"id": "a", "prefab": "card", "label": "Secret", "position": [0, 1, 30]}],
			"zones": [{"kind": "hand", "position": [0, 1, 30], "size": [4, 2, 2], "seats": ["red"]}]}`,
		"a hidden assembly with a joint, and a locked piece": `{"entities": [` + public + `
			{"id": "a", "prefab": "block", "label": "Secret", "position": [5, 0.5, 0]}, {"id": "b", "prefab": "token", "label": "Secret", "parent": "a", "position": [-4, 0, 0]},
			{"id": "c", "prefab": "block", "label": "Secret", "position": [6, 0.5, 1]}, {"id": "d", "prefab": "tile", "label": "Secret", "scenery": true, "position": [4, 0.1, 1]}],
			"joints": [{"kind": "rope", "a": "a", "b": "c"}, {"kind": "rope", "a": "a", "b": "open"}], ` + hidden + `}`,
		"a hidden part of an open piece": `{"entities": [` + public + `{"id": "a", "prefab": "token", "label": "Secret", "parent": "open", "position": [5, 0, 0]}], ` + hidden + `}`,
		"Tabletop Simulator's": `{"SaveName": "Game", "ObjectStates": [` + strings.Join([]string{
			ttsObject("BlockSquare", "Open", 0, 0, 1, ""),
			ttsObject("HandTrigger", "", 0, -20, 8, `"FogColor": "Red",`), ttsObject("FogOfWarTrigger", "", 12, 0, 6, `"FogColor": "Blue",`),
			ttsObject("Card", "Secret", 0, -20, 1, `"CardID": 3,`), ttsObject("BlockSquare", "Secret", 2, -20, 1, ""), ttsObject("BlockSquare", "Secret", 12, 0, 1, ""),
		}, ",") + `]}`,
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, "").simulated()
			result := tb.imports("red", filesScene(t, "", "save.json", file), 0)
			if !result.OK {
				t.Fatal(result.Refusal)
			}
			tb.settle()
			for _, who := range []string{"owner", "blue", "watcher"} {
				if seen := string(roomtest.JSON(tb.views(who))) + tb.log(who); strings.Contains(seen, "Secret") || !strings.Contains(seen, "Open") {
					t.Errorf("%s sees %s", who, seen)
				}
			}
			expect(t, "the secret pieces", strings.Count(string(roomtest.JSON(tb.Save().Entities)), `"Secret"`), strings.Count(file, `"Secret"`))
			for _, id := range result.IDs[1:] {
				tb.refused(intents.Owned, "blue", `{"type": "take", "id": %q}`, id)
				if p := tb.at(id); math.Hypot(p[0], p[2]) > 6 {
					t.Errorf("%s is at %v", tb.Entity(id).Name(), p)
				}
			}
			open(t, tb.Save())
			tb.does("red", `{"type": "undo"}`)
			expect(t, "what is left", tb.Count(), room.Counts{})
		})
	}
}

func TestAnImportedPrefabKeepsBothOfOneName(t *testing.T) {
	prefab := func(name, of string) scene.Assembly {
		return scene.Assembly{Name: name, Entities: []scene.Entity{{ID: "a", Prefab: of}}}
	}
	tb := open(t, &scene.Scene{Prefabs: []scene.Assembly{prefab("Hero", "pawn"), prefab("Same", "pawn")}})
	file := &scene.Scene{Prefabs: []scene.Assembly{prefab("Hero", "orc"), prefab("Hero (2)", "ball"), prefab("Same", "pawn"), prefab("block", "ball")}}
	for range 2 {
		expect(t, "the warnings", len(tb.imports("red", file, 0).Warnings), 2)
		var all []string
		for _, name := range tb.Prefabs() {
			all = append(all, name+": "+tb.Prefab(name).Entities[0].Prefab)
		}
		expect(t, "the prefabs", strings.Join(all, ", "), "Hero: pawn, Hero (2): ball, Hero (3): orc, Same: pawn, block (2): ball")
	}
}

func TestABoardGoesUnderWhatWasThere(t *testing.T) {
	picture := string(arttest.PNG(8, 8, 1, 255))
	save := func(board string) []string {
		return []string{"save.json", `{"entities": [{"id": "b", ` + board + `}, {"id": "p", "prefab": "pawn", "position": [-1.5, 1, -1.5]}]}`}
	}
	for name, c := range map[string]struct {
		as    string
		files []string
	}{
		"an image as a board":       {"board", []string{"board.png", picture}},
		"an image as a map":         {"map", []string{"map.png", string(arttest.PNG(16, 8, 1, 255))}},
		"a loose mat":               {"", []string{"mat.json", `{"entities": [{"id": "m", "prefab": "mat"}]}`}},
		"a save's locked board":     {"", save(`"prefab": "board", "locked": true, "position": [0, 0.1, 0]`)},
		"a save's loose chessboard": {"", save(`"prefab": "chessboard", "position": [0, 0.15, 0]`)},
		"a save's scenery":          {"", save(`"prefab": "block", "scenery": true, "size": [6, 0.6, 6], "position": [0, 0.3, 0]`)},
	} {
		for under, floor := range map[string]string{"": "", " on a larger map": `, {"id": "floor", "prefab": "mat", "locked": true, "size": [24, 0.02, 16], "position": [0, 0.01, 0]}`} {
			t.Run(name+under, func(t *testing.T) {
				tb := parse(t, `{"id": "deck", "prefab": "deck", "faceUp": false, "position": [0, 0.05, 0], "contents": [{"prefab": "card"}, {"prefab": "card"}]},
					{"id": "base", "prefab": "block", "locked": true, "position": [1.5, 0.52, 0]}, {"id": "top", "prefab": "block", "position": [1.5, 1.53, 0]},
					{"id": "hidden", "prefab": "tile", "locked": true, "position": [0, 0.07, 1.5]}`+floor,
					`"zones": [{"kind": "hidden", "position": [0, 2, 1.5], "size": [1, 5, 1], "seats": ["blue"]}]`).simulated()
				before := map[string]scene.Vec3{"deck": tb.at("deck"), "base": tb.at("base"), "top": tb.at("top")}
				result := tb.imports("red", filesScene(t, c.as, c.files...), 0)
				if !result.OK {
					t.Fatal(result.Refusal)
				}
				tb.settle()
				low, high := tb.Entity(result.IDs[0]).Bounds()
				if floor != "" && low[1] < 0.015 || low[1] > 0.03 {
					t.Errorf("the board's underside is at %v", low[1])
				}
				for _, id := range []string{"deck", "base", "hidden"} {
					if under, _ := tb.Entity(id).Bounds(); math.Abs(under[1]-high[1]) > 0.01 {
						t.Errorf("%s stands at %v, and the board's top is at %v", id, under[1], high[1])
					}
				}
				tb.expectAt("top", tb.at("base").Add(scene.Vec3{0, 1, 0}), 0.02)
				tb.does("red", `{"type": "undo"}`)
				expect(t, "the board after one undo", tb.Entity(result.IDs[0]), nil)
				for id, at := range before {
					tb.expectAt(id, at, 0.01)
				}
			})
		}
	}
}
