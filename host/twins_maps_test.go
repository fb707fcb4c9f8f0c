package host

import (
	"strings"

	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

// fogged is what red does inside fog that only red sees through. It covers X from -2 to 10 and Z from 0 to
// 8, and a hero sees the part to the left of a wall with a door at X = 2.
func fogged(name string, play func(g *twin, fog, hero, door string)) secret {
	return secret{name, func(*twin) string {
		return `{"id": "floor", "prefab": "mat", "size": [12, 0.02, 8], "position": [4, 0.01, 4], "locked": true}`
	}, func(g *twin) {
		g.does(g.others[1], `{"type": "promote", "player": %q}`, g.table.room.Seated("red").ID)
		fog := g.does(g.red, `{"type": "fog", "over": "floor"}`).ID
		const wall = `{"type": "spawn", "prefab": %q, "size": [0.3, 0.5, %d], "position": [2, 0.27, %d], "locked": true, "blocksSight": true}`
		g.does(g.red, wall, "partition", 6, 5)
		door := g.does(g.red, wall, "door", 2, 1).ID
		hero := g.does(g.red, `{"type": "spawn", "prefab": "pawn", "position": [0, 0.445, 3], "sight": 4}`).ID
		play(g, fog, hero, door)
		g.tries(g.spy, `{"type": "batch", "intents": [{"type": "door", "id": %q, "open": true}, {"type": "delete", "id": "nobody"}]}`, door)
		g.does(g.spy, `{"type": "steps"}`)
		g.does(g.spy, `{"type": "wholeLog"}`)
		g.step("the owner looks at the library", 1, func() {
			g.others[1].heard = append(g.others[1].heard, roomtest.JSON(g.table.room.Snapshot())...)
		})
	}}
}

// inFog is a place behind the wall.
func (g *twin) inFog() string { return either(g, "[3, 0.5, 2]", "[8, 0.5, 6]") }

var mapSecrets = []secret{
	fogged("the monsters and walls in the fog", func(g *twin, _, hero, _ string) {
		monster := g.does(g.red, `{"type": "spawn", "prefab": %q, "position": %s, "land": true}`, either(g, "orc", "crate"), g.inFog()).ID
		g.does(g.red, `{"type": "spawn", "prefab": "partition", "position": [%d, 0.25, 4], "locked": true, "blocksSight": true}`, either(g, 4, 7))
		g.does(g.red, `{"type": "vitals", "id": %q, "health": {"now": %d, "max": 9}, "marks": ["Hidden"]}`, monster, either(g, 1, 9))
		grab := g.does(g.spy, `{"type": "grab", "id": %q}`, hero)
		for _, x := range []float64{1, 1.9, 2.05, 3} {
			g.step("the hero walks at the wall", 4, func() { g.spy.stream(grab.Stream, scene.Vec3{x, 1, 3}, scene.Identity().Rotation) })
		}
		g.does(g.spy, `{"type": "release", "id": %q, "position": [3, 1, 2], "confirmed": true}`, hero)
		g.tries(g.spy, `{"type": "vitals", "id": %q, "by": 1}`, monster)
	}),
	fogged("what is pointed at, drawn and rolled in the fog", func(g *twin, _, _, _ string) {
		g.red.input.Markers = 1
		g.step("red points", 6, func() {
			g.red.stream(0, either(g, scene.Vec3{3, 0, 2}, scene.Vec3{8, 0, 6}), scene.Identity().Rotation)
		})
		g.does(g.red, `{"type": "ping", "position": %s}`, g.inFog())
		g.does(g.red, `{"type": "trace", "stroke": 1, "points": [%s]}`, g.inFog())
		g.does(g.red, `{"type": "sketch", "points": [[0, 0, 3], %s, [0, 0, 4]]}`, g.inFog())
		text := g.does(g.red, `{"type": "sketch", "parent": "floor", "points": [[1, 0, 0]], "text": %q}`, either(g, "Trap", "Gold")).ID
		g.tries(g.spy, `{"type": "unsketch", "id": %q}`, text)
		g.does(g.red, `{"type": %s}`, either(g, `"undo"`, `"steps"`))
		die := g.does(g.red, `{"type": "spawn", "prefab": "d6", "position": %s, "land": true}`, g.inFog()).ID
		g.does(g.red, `{"type": %q, "id": %q}`, either(g, "flip", "roll"), die)
		g.step("the die lands", 200, func() {})
	}),
	fogged("the initiative of a figure in the fog", func(g *twin, _, hero, _ string) {
		monster := g.does(g.red, `{"type": "spawn", "prefab": "orc", "position": [5, 0.65, 4]}`).ID
		g.does(g.red, `{"type": "initiative", "id": %q, "value": 10}`, hero)
		g.does(g.red, `{"type": "initiative", "id": %q, "value": %s}`, monster, either(g, "20", "null"))
		g.does(g.red, `{"type": "fight", "on": true}`)
		g.does(g.red, `{"type": "endTurn"}`)
	}),
	fogged("the picture of a map that is all in the fog", func(g *twin, _, _, _ string) {
		g.does(g.red, `{"type": "spawn", "prefab": "map", "size": [4, 0.1, 4], "position": [7, 0.07, 4], "image": {"asset": %q}}`, strings.Repeat(either(g, "a", "b"), 64))
	}),
	{"a sketch for one seat", func(*twin) string { return knownAndDeck }, func(g *twin) {
		id := g.does(g.red, `{"type": "sketch", "points": [%s], "seats": ["red"]}`, g.inFog()).ID
		g.does(g.red, `{"type": "trace", "stroke": 1, "points": [%s], "seats": ["red"]}`, g.inFog())
		g.tries(g.spy, `{"type": "unsketch", "id": %q}`, id)
		g.does(g.red, `{"type": %s}`, either(g, `"undo"`, `"steps"`))
		g.does(g.spy, `{"type": "steps"}`)
	}},
	{"the game master's notes", func(g *twin) string { return piece("it", "block", `"gmNotes": `+either(g, `"Mimic"`, `""`)) }, func(g *twin) {
		g.does(g.others[1], `{"type": "assignSeat", "player": %q, "seat": "black"}`, g.table.room.Seated("red").ID)
		g.does(g.red, `{"type": "annotate", "id": "it", "text": %q}`, either(g, "Mimic", "Only a chest"))
		g.tries(g.spy, `{"type": "annotate", "id": "it", "text": ""}`)
	}},
	{"what is done while the others are blindfolded", func(*twin) string { return knownAndDeck }, func(g *twin) {
		for _, c := range g.others {
			g.does(c, `{"type": "blindfold", "on": true}`)
		}
		g.does(g.red, `{"type": "ping", "position": %s}`, g.inFog())
		g.does(g.red, `{"type": "trace", "stroke": 1, "points": [%s]}`, g.inFog())
		g.tries(g.spy, `{"type": "peek", "id": "deck"}`)
		for _, c := range g.others {
			g.does(c, `{"type": "blindfold", "on": false}`)
		}
	}},
}
