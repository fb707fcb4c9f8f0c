package intents_test

import (
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/room/scene"
)

const hingedBox = `{"id": "box", "prefab": "block", "position": [0, 0.5, 0]},
	{"id": "lid", "prefab": "block", "position": [0, 1.05, 0], "size": [1, 0.1, 1]}`

func TestAGestureIsOneStep(t *testing.T) {
	const slide = `{"type": "batch", "gesture": %q, "intents": [{"type": "set", "id": "box", "position": [%d, 0.5, 0], "scale": [2, 1, 1]}]}`
	t.Run("however long it is, and whoever acts meanwhile", func(t *testing.T) {
		tb := parse(t, hingedBox)
		for x := range 150 {
			tb.does("red", slide, "drag", x)
			if x == 100 {
				tb.does("blue", `{"type": "set", "id": "box", "label": "kept"}`)
			}
		}
		tb.does("red", `{"type": "undo"}`)
		tb.expectAt("box", scene.Vec3{0, 0.5, 0}, 0)
		expect(t, "the scale", tb.Entity("box").Local.Scale, scene.Vec3{1, 1, 1})
		expect(t, "the label", tb.Entity("box").Label, "kept")
		tb.refused(intents.Empty, "red", `{"type": "undo"}`)
		tb.does("red", `{"type": "redo"}`)
		tb.expectAt("box", scene.Vec3{149, 0.5, 0}, 0)
	})
	for name, gestures := range map[string][2]string{"another name is another step": {"a", "b"}, "so is no name": {"", ""}} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, hingedBox)
			tb.does("red", slide, gestures[0], 1)
			tb.does("red", slide, gestures[1], 2)
			tb.does("red", `{"type": "undo"}`)
			tb.expectAt("box", scene.Vec3{1, 0.5, 0}, 0)
		})
	}
	t.Run("one that ends where it began is none", func(t *testing.T) {
		tb := parse(t, hingedBox)
		tb.does("red", slide, "drag", 3)
		tb.does("red", `{"type": "batch", "gesture": "drag", "intents": [{"type": "set", "id": "box", "position": [0, 0.5, 0], "scale": [1, 1, 1]}]}`)
		tb.refused(intents.Empty, "red", `{"type": "undo"}`)
	})
	t.Run("a long name is refused", func(t *testing.T) {
		parse(t, hingedBox).refused(intents.Invalid, "red", slide, strings.Repeat("x", 65), 1)
	})
}

func TestCopiesOfJointedPiecesLandTogether(t *testing.T) {
	for name, intent := range map[string]string{
		"a prefab":    `{"type": "spawn", "prefab": "Chest", "position": [5, 3, 0], "land": true}`,
		"a duplicate": `{"type": "duplicate", "ids": ["lid", "box"], "position": [5, 3, 0]}`,
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, hingedBox, `"joints": [{"id": "j", "kind": "hinge", "a": "box", "b": "lid"}]`)
			tb.does("red", `{"type": "savePrefab", "name": "Chest", "ids": ["lid", "box"]}`)
			tb.does("red", "%s", intent)
			ids := tb.ids()
			tb.expectAt(ids[3], scene.Vec3{5, 0.5, 0}, 0.01)
			tb.expectAt(ids[2], scene.Vec3{5, 1.05, 0}, 0.01)
		})
	}
}

func TestADieTakesAWordForEachFace(t *testing.T) {
	tb := parse(t, `{"id": "die", "prefab": "d4", "position": [0, 1, 0]}`)
	tb.does("red", `{"type": "set", "id": "die", "values": ["Hit", 2, "", "Miss"]}`)
	expect(t, "its first face", string(tb.Entity("die").Values[0]), "Hit")
	tb.refused(intents.Invalid, "red", `{"type": "set", "id": "die", "values": ["Hit"]}`)
	tb.does("red", `{"type": "set", "id": "die", "values": null}`)
	expect(t, "its own values", len(tb.Entity("die").Values), 0)
}
