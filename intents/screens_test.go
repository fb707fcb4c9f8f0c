package intents_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// redScreen is a zone as the editor draws it. It reaches 2 units each way from the middle of the table.
const redScreen = `{"id": "z", "kind": "hidden", "position": [0, 0.9, 0], "size": [4, 2, 4], "seats": ["red"]}`

func zones(all ...string) string { return `"zones": [` + strings.Join(all, ",") + `]` }

func (tb *table) sees(who, id string) bool {
	tb.Helper()
	return tb.Viewer(tb.players[who]).Sees(tb.Entity(id))
}

// settleUnseen runs the engine until all is still, and fails if someone sees a piece at any tick.
func (tb *table) settleUnseen(who, id string) {
	tb.Helper()
	for ticks := 0; tb.Busy(); ticks++ {
		if err := tb.Step(); err != nil || ticks > 20*60 || tb.sees(who, id) {
			tb.Fatalf("after %d ticks %s is at %v, seen by %s: %t (%v)", ticks, id, tb.at(id), who, tb.sees(who, id), err)
		}
	}
}

func (tb *table) hover(who string, stream uint32, to scene.Vec3) {
	tb.Stream(tb.players[who], stream, scene.Pose{Position: to, Rotation: scene.Identity().Rotation})
}

func TestAHiddenZoneHidesAllWithinItsOutline(t *testing.T) {
	const blueStorey = `{"kind": "hidden", "position": [0, 5, 0], "size": [2, 2, 2], "seats": ["blue"]}`
	for name, c := range map[string]struct {
		zones  string
		at     scene.Vec3
		seenBy string
	}{
		"far above its top":                       {redScreen, scene.Vec3{1.9, 40, 0}, "red"},
		"but not beside it":                       {redScreen, scene.Vec3{2.1, 1, 0}, "red blue"},
		"under one that floats":                   {blueStorey, scene.Vec3{0, 0.1, 0}, "blue"},
		"over the corner of one that is turned":   {strings.Replace(redScreen, `"size"`, `"rotation": [0, 0.3827, 0, 0.9239], "size"`, 1), scene.Vec3{2.7, 9, 0}, "red"},
		"straight above one that is tilted":       {strings.Replace(redScreen, `"size"`, `"rotation": [0, 0, 0.3827, 0.9239], "size"`, 1), scene.Vec3{2.1, 9, 0}, "red"},
		"up to the storey above":                  {redScreen + "," + blueStorey, scene.Vec3{0, 3.9, 0}, "red"},
		"which has its own seats":                 {redScreen + "," + blueStorey, scene.Vec3{0, 9, 0}, "blue"},
		"and past that storey's side":             {redScreen + "," + blueStorey, scene.Vec3{1.5, 5, 0}, "red"},
		"also inside a taller zone":               {redScreen + `, {"kind": "hidden", "position": [0, 3, 0], "size": [9, 6, 9], "seats": ["red", "blue"]}`, scene.Vec3{0, 4, 0}, "red"},
		"one under the table hides nothing on it": {strings.Replace(redScreen, "0.9", "-3", 1), scene.Vec3{0, 0.5, 0}, "red blue"},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, fmt.Sprintf(`{"id": "it", "prefab": "block", "position": %s}`, roomtest.JSON(c.at)), zones(c.zones))
			seers := slices.DeleteFunc([]string{"red", "blue"}, func(who string) bool { return !tb.sees(who, "it") })
			expect(t, "seen by", strings.Join(seers, " "), c.seenBy)
		})
	}
}

func TestNoBounceCrossesAHiddenZonesOutline(t *testing.T) {
	chance := roomtest.Seeded(3)
	tb := parse(t, `{"id": "in", "prefab": "d6", "position": [1.8, 0.2, 1.8]}, {"id": "out", "prefab": "ball", "position": [5, 0.5, 0]}`, zones(redScreen)).simulated()
	for range 6 {
		tb.does("red", `{"type": "set", "id": "in", "position": [1.9, 0.3, 1.9]}`)
		tb.does("red", `{"type": "roll", "id": "in"}`)
		tb.settleUnseen("blue", "in")
		x, z := math.Sincos(7 * chance.Float64())
		tb.does("red", `{"type": "grab", "id": "in"}`)
		tb.does("red", `{"type": "release", "id": "in", "position": [0, 3, 0], "velocity": [%g, 3, %g]}`, 25*x, 25*z)
		tb.settleUnseen("blue", "in")
	}
	expect(t, "blue's log has a roll", strings.Contains(tb.log("blue"), "rolled"), false)
	tb.expectLog("red", "rolled")

	tb.does("blue", `{"type": "grab", "id": "out"}`)
	tb.does("blue", `{"type": "release", "id": "out", "position": [3, 1, 0], "velocity": [-4, 0, 0]}`)
	tb.settle()
	expect(t, "blue sees what they threw at the zone", tb.sees("blue", "out"), true)
}

func TestWhatPressesAgainstAHiddenZoneComesToRestOnItsSide(t *testing.T) {
	for name, c := range map[string]struct{ pieces, rest string }{
		"a ball on a slope": {`{"id": "it", "prefab": "ball", "position": [4, 2, 0]},
			{"id": "ramp", "prefab": "block", "size": [8, 0.2, 3], "position": [3, 1, 0], "rotation": [0, 0, 0.1, 1], "locked": true}`, ""},
		"a block on a spring": {`{"id": "it", "prefab": "block", "position": [4, 0.5, 0]}, {"id": "post", "prefab": "block", "position": [-4, 0.5, 0], "locked": true}`,
			`, "joints": [{"kind": "spring", "a": "it", "b": "post", "length": 1}]`},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, c.pieces, zones(redScreen)+c.rest).simulated()
			expect(t, "seen by blue", tb.sees("blue", "it"), true)
		})
	}
}

func TestALoadThatAStillHandPushesAgainstAHiddenZoneComesToRest(t *testing.T) {
	for _, kind := range []string{"fixed", "hinge"} {
		t.Run(kind, func(t *testing.T) {
			tb := parse(t, `{"id": "held", "prefab": "d6", "position": [6, 0.3, 0]}, {"id": "load", "prefab": "block", "position": [3.5, 0.5, 0]}`,
				zones(strings.Replace(redScreen, "red", "blue", 1))+`, "joints": [{"kind": "`+kind+`", "a": "held", "b": "load"}]`).simulated()
			tb.pull("held", vec{3.5, 1, 0}, 20)
			tb.settle()
			expect(t, "seen by red", tb.sees("red", "load"), true)
		})
	}
}

func TestAFallenPieceIsPutBackOnItsSideOfAZone(t *testing.T) {
	for name, c := range map[string]struct {
		zone     string
		blueSees bool
	}{
		"a public one beside a zone at the edge": {`"position": [0, 1, -7], "size": [6, 2, 3]`, true},
		"a hidden one in a zone off the table":   {`"position": [0, 1, -12], "size": [6, 2, 3]`, false},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, `{"id": "it", "prefab": "block", "position": [0, 1, -12]}`, zones(`{"kind": "hidden", "seats": ["red"], `+c.zone+`}`)).simulated()
			expect(t, "seen by blue", tb.sees("blue", "it"), c.blueSees)
			expect(t, "above the table", tb.at("it")[1] > 0, true)
		})
	}
}

func TestNoSlipPutsAPieceOutOfItsPlayersSight(t *testing.T) {
	const pieces = `{"id": "it", "prefab": "pawn", "position": [5, 0.43, 0]}, {"id": "card", "prefab": "card", "face": "AS", "hand": "blue"},
		{"id": "long", "prefab": "block", "position": [3, 0.5, 1]}, {"id": "arm", "prefab": "block", "parent": "long", "position": [2, 0, 0]}`
	open := func(t *testing.T) *table {
		return parse(t, pieces, zones(redScreen), `"snaps": [{"position": [1.9, 0, -1]}]`).simulated()
	}
	for name, fields := range map[string]string{
		"a drop":                    `"position": [0, 1, 0], "land": true`,
		"a throw":                   `"position": [0, 1, 0], "velocity": [-9, 0, 0]`,
		"an unconfirmed exact drop": `"position": [0, 1, 0], "confirmed": false`,
	} {
		t.Run(name+" stays where the hand last had it", func(t *testing.T) {
			tb := open(t)
			stream := tb.does("blue", `{"type": "grab", "id": "it"}`).Stream
			tb.hover("blue", stream, scene.Vec3{2.5, 1, 0})
			tb.hover("blue", stream, scene.Vec3{0, 1, 0})
			tb.does("blue", `{"type": "release", "id": "it", %s}`, fields)
			tb.settle()
			expect(t, "seen", tb.sees("blue", "it"), true)
			tb.expectLog("blue", "That zone is hidden from you")
			tb.does("blue", `{"type": "undo"}`)
			tb.expectAt("it", scene.Vec3{5, 0.43, 0}, 0.02)
		})
	}
	t.Run("a snap point takes no piece across the outline", func(t *testing.T) {
		tb := open(t)
		tb.drop("blue", "it", 2.1, -1)
		tb.expectAt("it", scene.Vec3{2.1, 0.43, -1}, 0.02)
	})
	for name, intent := range map[string]string{
		"adding":               `"spawn", "prefab": "pawn", "position": [0, 1, 0], "land": true`,
		"pasting":              `"duplicate", "ids": ["it"], "position": [0, 1, 0]`,
		"playing a card":       `"play", "id": "card", "position": [0, 0, 0]`,
		"flipping an assembly": `"flip", "id": "long"`,
	} {
		t.Run(name+" is refused until it is confirmed", func(t *testing.T) {
			tb := open(t)
			tb.refused(intents.Unconfirmed, "blue", `{"type": %s}`, intent)
			tb.does("blue", `{"type": "batch", "confirmed": true, "intents": [{"type": %s}]}`, intent)
		})
	}
	for name, intent := range map[string]string{
		"an exact spawn": `"spawn", "prefab": "pawn", "position": [0, 1, 0]`,
		"a set":          `"set", "id": "it", "position": [0, 1, 0]`,
	} {
		t.Run(name+" is refused only if it asks to be", func(t *testing.T) {
			tb := open(t)
			tb.refused(intents.Unconfirmed, "blue", `{"type": %s, "confirmed": false}`, intent)
			tb.does("blue", `{"type": %s}`, intent)
		})
	}
}

func TestASpreadDoesNotSpillOutOfAHiddenZone(t *testing.T) {
	tb := parse(t, `{"id": "deck", "prefab": "deck", "position": [0, 0.1, 0], "contents": [`+
		strings.Repeat(`{"prefab": "card", "face": "AS"}, `, 19)+`{"prefab": "card", "face": "AS"}]}`, zones(redScreen)).simulated()
	tb.send("red", `{"type": "spread", "id": "deck"}`)
	expect(t, "the faces that blue sees", tb.faces("blue"), "")
}

func TestNothingPointsIntoAHiddenZone(t *testing.T) {
	tb := parse(t, `{"id": "card", "prefab": "card", "hand": "red"}`, zones(redScreen))
	inside, red, blue := scene.Vec3{1, 6, 1}, tb.players["red"], tb.Viewer(tb.players["blue"])
	tb.ShowMarkers(red, 0b111)
	for stream := range uint32(3) {
		tb.hover("red", stream, inside)
	}
	for m := range tb.Markers() {
		marker, _, shown := blue.Marker(m)
		expect(t, "red's "+string(marker.Kind)+" is shown", shown, false)
	}
	tb.hover("red", tb.does("red", `{"type": "grab", "id": "card"}`).Stream, inside)
	expect(t, "a card from the hand is seen there", blue.Motion(tb.Entity("card")).Position == inside, false)
	tb.referee.Apply(red, intents.Parse([]byte(`{"type": "ping", "position": [1, 0, 1]}`), limits))
	tb.Drain(func(c *room.Changes) {
		expect(t, "the pings for red and for blue", [2]int{len(tb.Viewer(red).Events(c)), len(blue.Events(c))}, [2]int{1, 0})
	})
}

const gold = `{"id": "gold", "prefab": "block", "position": [-1.5, 0.5, 0]}`

func editedZone(old, changed string) string {
	return `"type": "zone", ` + strings.Trim(strings.Replace(redScreen, old, changed, 1), "{}")
}

func TestAnEditThatMayRevealIsAskedAboutWhateverTheZoneHolds(t *testing.T) {
	for name, c := range map[string]struct {
		edit string
		asks bool
	}{
		"removing":               {`"type": "unzone", "id": "z"`, true},
		"adding a seat":          {editedZone(`["red"]`, `["red", "blue"]`), true},
		"changing the kind":      {editedZone("hidden", "restricted"), true},
		"moving":                 {editedZone("[0, 0.9", "[1, 0.9"), true},
		"shrinking":              {editedZone("[4, 2", "[2, 2"), true},
		"turning":                {editedZone(`"size"`, `"rotation": [0, 0.3, 0, 1], "size"`), true},
		"sinking it":             {editedZone("0.9", "-9"), true},
		"adding a storey":        {`"type": "zone", "kind": "hidden", "position": [0, 4, 0], "size": [4, 2, 4], "seats": ["blue"]`, true},
		"but not renaming":       {editedZone(`"size"`, `"label": "Screen", "size"`), false},
		"nor growing":            {editedZone("[4, 2", "[6, 1.9"), false},
		"nor taking a seat away": {editedZone(`["red"]`, `[]`), false},
		"nor drawing another":    {`"type": "zone", "kind": "hidden", "position": [1, 0.9, 0], "size": [4, 2, 4], "seats": ["blue"]`, false},
	} {
		t.Run(name, func(t *testing.T) {
			for _, pieces := range []string{"", gold} {
				tb := parse(t, pieces, zones(redScreen))
				tb.does("owner", `{"type": "editMode", "on": true}`)
				if !c.asks {
					tb.does("owner", `{%s, "confirmed": false}`, c.edit)
					continue
				}
				tb.refused(intents.Unconfirmed, "owner", `{%s, "confirmed": false}`, c.edit)
				tb.does("owner", `{%s%s}`, c.edit, map[string]string{gold: `, "confirmed": true`}[pieces])
			}
		})
	}
}

func TestAnEditorWhoSeesIntoAZoneIsAskedOnlyIfItHoldsSomething(t *testing.T) {
	for pieces, asks := range map[string]bool{"": false, gold: true} {
		tb := parse(t, pieces, zones(strings.Replace(redScreen, "red", "white", 1)))
		tb.does("owner", `{"type": "editMode", "on": true}`)
		expect(t, "asked", !tb.send("owner", `{"type": "unzone", "id": "z", "confirmed": false}`).OK, asks)
	}
}

func TestUndoingAndRedoingAZoneAskFirst(t *testing.T) {
	for _, pieces := range []string{"", gold} {
		tb := parse(t, pieces, zones(strings.Replace(redScreen, "hidden", "restricted", 1)))
		tb.does("owner", `{"type": "editMode", "on": true}`)
		tb.does("owner", `{%s, "confirmed": false}`, editedZone("", ""))
		tb.refused(intents.Unconfirmed, "owner", `{"type": "undo", "confirmed": false}`)
		tb.does("owner", `{"type": "undo", "confirmed": true}`)
		expect(t, "the log tells of a reveal", strings.Contains(tb.log("blue"), "revealed hidden pieces"), pieces != "")
	}
	tb := parse(t, "", zones(redScreen))
	tb.does("owner", `{"type": "editMode", "on": true}`)
	tb.does("owner", `{"type": "unzone", "id": "z"}`)
	tb.does("owner", `{"type": "undo", "confirmed": false}`)
	tb.refused(intents.Unconfirmed, "owner", `{"type": "redo", "confirmed": false}`)
}

func TestAnEditOfAPieceThatWouldShowItIsAskedAbout(t *testing.T) {
	const pieces = gold + `, {"id": "tail", "prefab": "pawn", "parent": "gold", "position": [-2, 0, 0]},
		{"id": "tray", "prefab": "block", "position": [3, 0.5, 0]}, {"id": "arm", "prefab": "pawn", "parent": "tray", "position": [-2, 0, 0]},
		{"id": "card", "prefab": "card", "face": "AS", "faceUp": false, "position": [6, 0.01, 4]}`
	for name, c := range map[string]struct {
		edit string
		asks bool
	}{
		"moving it out of the zone":               {`"set", "id": "gold", "position": [-5, 0.5, 0]`, true},
		"moving what it hangs on":                 {`"set", "id": "tray", "position": [6, 0.5, 0]`, true},
		"flipping what it hangs on":               {`"flip", "id": "tray"`, true},
		"detaching a part that sticks out":        {`"reparent", "id": "tail", "parent": null`, true},
		"deleting what hid such a part":           {`"delete", "id": "gold"`, true},
		"turning a face-down card up":             {`"set", "id": "card", "rotation": [0, 0, 0, 1]`, true},
		"but not flipping it, which is the point": {`"flip", "id": "card"`, false},
		"nor moving it face down":                 {`"set", "id": "card", "position": [7, 0.01, 4]`, false},
		"nor a move within the zone":              {`"set", "id": "gold", "position": [0, 0.5, 1]`, false},
		"nor deleting it whole":                   {`"delete", "id": "gold", "children": "delete"`, false},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, pieces, zones(redScreen))
			if c.asks {
				tb.refused(intents.Unconfirmed, "red", `{"type": "batch", "confirmed": false, "intents": [{"type": %s}]}`, c.edit)
			}
			tb.does("red", `{"type": %s, "confirmed": %t}`, c.edit, c.asks)
		})
	}
	t.Run("a card on a table with no zone", func(t *testing.T) {
		tb := parse(t, pieces)
		tb.refused(intents.Unconfirmed, "red", `{"type": "set", "id": "card", "rotation": [0, 0, 0, 1], "confirmed": false}`)
		tb.does("red", `{"type": "set", "id": "card", "rotation": [0, 0, 0, 1]}`)
	})
}

func TestADropJoinsNothingAcrossAHiddenZonesOutline(t *testing.T) {
	for name, outside := range map[string]string{
		"a card": `"prefab": "card", "face": "2C", "position": [2.1, 0.01, 0]`,
		"a bag":  `"prefab": "bag", "position": [2.1, 0.65, 0]`,
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, `{"id": "it", "prefab": "card", "face": "AS", "position": [0, 0.01, 0]}, {"id": "open", `+outside+`}`, zones(redScreen))
			before := string(roomtest.JSON(tb.views("blue")))
			tb.drop("red", "it", 1.9, 0)
			expect(t, "blue's table is as it was", string(roomtest.JSON(tb.views("blue"))) == before, true)
		})
	}
}
