package intents_test

import (
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

const moon = `{"id": "moon", "prefab": "tile", "label": "Half", "position": [0, 0.05, 0], "locked": true, "state": 1,
	"states": [{"prefab": "token", "label": "Crescent"}, {"prefab": "block", "label": "Whole"}]}`

func TestStatesSwitchInPlace(t *testing.T) {
	tb := parse(t, moon)
	for _, step := range []struct {
		intent, label string
		height        float64
	}{
		{`{"type": "state", "id": "moon"}`, "Whole", 0.5},
		{`{"type": "state", "id": "moon"}`, "Crescent", 0.04},
		{`{"type": "undo"}`, "Whole", 0.5},
		{`{"type": "state", "id": "moon", "state": 1}`, "Half", 0.05},
	} {
		tb.does("red", "%s", step.intent)
		expect(t, "label", tb.Entity("moon").Label, step.label)
		expect(t, "locked", tb.Entity("moon").Locked, true)
		tb.expectAt("moon", scene.Vec3{0, step.height, 0}, 1e-9)
	}
	expect(t, "the save", string(roomtest.JSON(tb.Save().Entities[0].States)), string(roomtest.JSON(parse(t, moon).Save().Entities[0].States)))
	tb.refused(intents.Invalid, "red", `{"type": "state", "id": "moon", "state": 3}`)
}

func TestInactiveStatesStayOnTheHost(t *testing.T) {
	tb := parse(t, moon+`, {"id": "bag", "prefab": "bag", "position": [4, 0.65, 0], "contents": [`+moon+`]},
		{"id": "down", "prefab": "card", "faceUp": false, "state": 1, "states": [{"prefab": "card", "label": "Whole"}]},
		{"id": "plain", "prefab": "card", "faceUp": false}`)
	seen := string(roomtest.JSON([]any{tb.views("red"), tb.does("red", `{"type": "search", "id": "bag"}`)}))
	if strings.Contains(seen, "Whole") || strings.Count(seen, `"stateCount":3`) != 1 || strings.Count(seen, `"stateCount"`) != 1 {
		t.Errorf("a peer sees %s", seen)
	}
	expect(t, "the refusal for a face-down card with states",
		tb.refused(intents.Invalid, "red", `{"type": "state", "id": "down"}`), tb.refused(intents.Invalid, "red", `{"type": "state", "id": "plain"}`))
	taken := tb.does("red", `{"type": "take", "id": "bag"}`).ID
	tb.does("red", `{"type": "state", "id": %q}`, taken)
	expect(t, "the state of what came out of a bag", tb.Entity(taken).Label, "Whole")
}

func TestTheTableHasSnapPointsOfItsOwn(t *testing.T) {
	tb := parse(t, `{"id": "tile", "prefab": "tile"}`, `"snaps": [{"position": [3, 0, 2], "yaw": 90}]`).simulated()
	tb.drop("red", "tile", 3.3, 2.1)
	tb.expectAt("tile", scene.Vec3{3, 0.05, 2}, 0.02)
	expect(t, "turned", tb.Entity("tile").World().Rotation.Rotate(scene.Vec3{0, 0, 1})[0] > 0.99, true)
	expect(t, "saved", len(tb.Save().Snaps), 1)
	expect(t, "shown to peers", len(tb.Viewer("").Settings().Snaps), 1)
}

func TestAStateTakesOnlyItsOwnChildrenAway(t *testing.T) {
	tb := parse(t, moon+`, {"id": "flag", "prefab": "block", "label": "Flag", "parent": "moon", "position": [1, 1, 0], "metadata": {"ofState": true}},
		{"id": "guest", "prefab": "block", "parent": "moon", "position": [-1, 1, 0]}`)
	for _, step := range []struct {
		intent string
		flags  int
	}{{`{"type": "state", "id": "moon"}`, 0}, {`{"type": "undo"}`, 1}, {`{"type": "redo"}`, 0}, {`{"type": "state", "id": "moon", "state": 1}`, 1}} {
		tb.does("red", "%s", step.intent)
		expect(t, "the flags after "+step.intent, len(tb.labelled("Flag")), step.flags)
		expect(t, "the guest's parent", tb.Entity("guest").Parent(), tb.Entity("moon"))
	}
}
