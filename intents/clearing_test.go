package intents_test

import (
	"math"
	"testing"
)

func TestAPrefabThatIsKeptClearLandsLevelOnFreeSpace(t *testing.T) {
	tb := parse(t, `{"id": "board", "prefab": "block", "size": [8, 0.2, 8], "position": [0, 0.1, 0]},
		{"id": "man", "prefab": "block", "position": [3, 0.7, 3]}, {"id": "rock", "prefab": "block", "position": [9, 0.5, 0]}`,
		`"table": {"size": [28, 10]}`).simulated()
	tb.does("red", `{"type": "savePrefab", "name": "Set", "ids": ["man", "board"]}`)
	man := tb.at(tb.does("red", `{"type": "spawn", "prefab": "Set", "position": [6, 0, 0], "clear": true, "land": true}`).ID)
	tb.settle()
	if math.Abs(man[1]-0.7) > 0.01 || man[0] > -5 || man[0] < -5.6 {
		t.Fatalf("the copy's man is at %v, and not on a level board just left of the first", man)
	}
	tb.expectAt("rock", vec{9, 0.5, 0}, 0.01)
}

func TestAPieceThatIsKeptClearMayStandOnALockedBoard(t *testing.T) {
	tb := parse(t, `{"id": "board", "prefab": "block", "size": [8, 0.2, 8], "position": [0, 0.1, 0], "locked": true}`).simulated()
	tb.expectAt(tb.does("red", `{"type": "spawn", "prefab": "block", "position": [1, 1, 1], "clear": true, "land": true}`).ID, vec{1, 0.7, 1}, 0.01)
}
