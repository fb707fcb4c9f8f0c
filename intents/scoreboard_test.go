package intents_test

import (
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/catalog"
)

const scoreboard = `{"id": "board", "prefab": "board", "locked": true},
	{"id": "note", "prefab": "note", "parent": "board", "locked": true, "position": [0, 0.2, 0]},
	{"id": "points", "prefab": "counter", "label": "Points", "locked": true, "position": [9, 0.1, 0]}`

func TestOnlyItsRefereeChangesAScoreboard(t *testing.T) {
	tb := parse(t, scoreboard)
	tb.refused(intents.Locked, "red", `{"type": "own", "id": "points", "withLock": true}`)
	tb.refused(intents.Locked, "red", `{"type": "set", "id": "note", "text": "I win"}`)
	for _, id := range []string{"note", "points"} {
		tb.does("owner", `{"type": "own", "id": %q, "withLock": true}`, id)
	}
	tb.does("owner", `{"type": "set", "id": "note", "text": "Red 1"}`)
	tb.does("owner", `{"type": "count", "id": "points", "by": 1}`)
	tb.refused(intents.Locked, "owner", `{"type": "set", "id": "note", "text": "Moved", "position": [1, 0.2, 0]}`)

	before := string(roomtest.JSON(tb.Save()))
	for _, id := range []string{"note", "points"} {
		for _, try := range []string{
			`"count", "by": 100`, `"set", "value": 100`, `"set", "text": "I win"`, `"lock", "on": false`, `"own"`, `"disown"`,
			`"delete"`, `"flip"`, `"grab", "escalate": false`, `"reparent", "parent": null`,
		} {
			in := intents.Parse([]byte(`{"id": "`+id+`", "type": `+try+`}`), limits)
			if result := tb.referee.Apply(tb.players["red"], in); result.OK || (result.Reason != intents.Owned && result.Reason != intents.Locked) {
				t.Errorf("%s on %s: %s", try, id, roomtest.JSON(result))
			}
		}
	}
	expect(t, "the table", string(roomtest.JSON(tb.Save())), before)
	expect(t, "the note", tb.Entity("note").Text, "Red 1")
}

func TestNobodyElseDrawsOnAScoreboardOrIsToldToUnlockIt(t *testing.T) {
	const stroke = `"parent": "note", "points": [[0, 0, 0], [1, 0, 0]]`
	tb := parse(t, scoreboard)
	tb.does("red", `{"type": "sketch", `+stroke+`}`)
	tb.does("owner", `{"type": "own", "id": "note", "withLock": true}`)
	tb.does("owner", `{"type": "sketch", `+stroke+`}`)
	for _, try := range []string{`"sketch", ` + stroke, `"trace", "stroke": 1, ` + stroke, `"set", "id": "note", "text": "I win"`, `"delete", "id": "note"`} {
		result := tb.referee.Apply(tb.players["red"], intents.Parse([]byte(`{"type": `+try+`}`), limits))
		if answer := string(roomtest.JSON(result)); result.OK || !strings.Contains(answer, "The note belongs to") {
			t.Errorf("%s: %s", try, answer)
		}
	}
}

func TestAPlayerKeepsAScoreboardThatNoOwnerWritesOn(t *testing.T) {
	tb := parse(t, `{"id": "note", "prefab": "note"}`)
	tb.does("red", `{"type": "own", "id": "note", "withLock": true}`)
	tb.does("red", `{"type": "lock", "id": "note", "on": true}`)
	tb.does("red", `{"type": "set", "id": "note", "text": "Red 1"}`)
	tb.refused(intents.Owned, "owner", `{"type": "set", "id": "note", "text": "Red 0"}`)
}

func TestEachChangeOfACounterIsLoggedWithItsNumbers(t *testing.T) {
	for _, c := range []struct {
		who, change string
		editing     bool
	}{{"red", `"count", "by": 100`, false}, {"owner", `"set", "value": 100`, false}, {"owner", `"set", "value": 100`, true}} {
		tb := parse(t, scoreboard)
		tb.does("owner", `{"type": "editMode", "on": %t}`, c.editing)
		tb.does(c.who, `{"id": "points", "type": %s}`, c.change)
		if log := tb.linesSince("blue", 0); !strings.Contains(log, "changed “Points” from 0 to 100.") || strings.Contains(log, "edited") {
			t.Errorf("after %s the log is %s", c.change, log)
		}
	}
}

func TestASetThatIsAcceptedShows(t *testing.T) {
	for _, prefab := range catalog.Prefabs() {
		if prefab.Kind == catalog.Avatar {
			continue
		}
		tb := parse(t, `{"id": "p", "prefab": "`+prefab.Name+`", "position": [0, 2, 0]}`)
		shape := tb.Entity("p").Shape()
		shape[1] *= 2
		for _, field := range []string{
			`"confirmed": true`, `"size": ` + string(roomtest.JSON(shape)), `"size": [3, 3, 3]`, `"label": "L"`, `"text": "T"`, `"color": "#123456"`,
			`"value": 3`, `"values": [6, 5, 4, 3, 2, 1]`, `"bodyType": "static"`, `"mass": 3`, `"friction": 3`, `"bounce": 0.9`,
			`"snaps": [{"position": [0, 0, 0]}]`, `"grid": {"kind": "hex", "cell": 1, "columns": 1, "rows": 1}`,
			`"metadata": {"a": 1}`, `"metadata": null`, `"scale": [2, 2, 2]`, `"scale": null`,
			`"rotation": [0, 1, 0, 0]`, `"rotation": null`, `"position": [1, 2, 3]`, `"position": null`,
		} {
			before := string(roomtest.JSON(tb.views("red")))
			result := tb.referee.Apply(tb.players["red"], intents.Parse([]byte(`{"type": "set", "id": "p", `+field+`}`), limits))
			if result.OK == (string(roomtest.JSON(tb.views("red"))) == before) || (!result.OK && result.Reason != intents.Invalid) {
				t.Errorf("%s on a %s: %s", field, prefab.Name, roomtest.JSON(result))
			}
		}
	}
}
