package host

// eventSecrets are those that only the game's events could give away.
var eventSecrets = []secret{
	{"what is counted, moved and drawn in a hidden zone", func(g *twin) string {
		return `{"id": "hidden", "prefab": "counter", "position": [-8, 0.3, 2]},
			{"id": "deck", "prefab": "deck", "faceUp": false, "position": [-8, 0.1, -2], ` + g.cards("AS", "KH", "2C") + `}`
	}, func(g *twin) {
		g.does(g.red, `{"type": "count", "id": "hidden", "by": %d}`, either(g, 1, 7))
		g.does(g.red, `{"type": "set", "id": "hidden", "position": [%d, 0.3, 0]}`, either(g, -7, -9))
		g.does(g.red, `{"type": %q, "id": "deck"}`, either(g, "shuffle", "own"))
		g.does(g.red, `{"type": "draw", "id": "deck"}`)
		g.does(g.red, `{"type": "play", "id": %q, "position": [%d, 0.3, 3]}`, g.hand()[0], either(g, -7, -9))
	}},
	{"where in a hidden zone a piece lay that is brought out, and what it counted", func(g *twin) string {
		return `{"id": "hidden", "prefab": "counter", "position": ` + either(g, `[-7, 0.3, 2], "value": 3}`, `[-9, 0.3, -2], "value": 8}`)
	}, func(g *twin) {
		g.does(g.red, `{"type": "count", "id": "hidden", "to": 5}`)
		g.does(g.red, `{"type": "grab", "id": "hidden"}`)
		g.does(g.red, `{"type": "release", "id": "hidden", "position": [2, 1, 3], "rotation": [0, 0, 0, 1], "land": true}`)
	}},
	{"the hidden dice that are rolled with an open one", func(g *twin) string {
		return `{"id": "hidden", "prefab": "d6", "position": [-8, 0.2, 2], "values": ` + either(g, "[1, 2, 3, 4, 5, 6]}", "[7, 8, 9, 10, 11, 12]}")
	}, func(g *twin) {
		g.does(g.red, `{"type": "batch", "intents": [{"type": "roll", "id": "die"}, {"type": "roll", "id": "hidden"}]}`)
		g.step("the dice land", 240, func() {})
	}},
	{"the squares of a hidden board under an open piece", func(g *twin) string {
		return `{"id": "it", "prefab": "token", "position": [0, 0.04, 4]}` + either(g, "", `,
			{"id": "hidden", "prefab": "block", "locked": true, "size": [9, 0.02, 4], "position": [-6, 0.01, 0], "grid": {"kind": "square", "cell": 1, "columns": 8, "rows": 4}}`)
	}, func(g *twin) {
		g.does(g.spy, `{"type": "set", "id": "it", "bodyType": "kinematic", "position": [-3, 0.3, 0.5]}`)
	}},
}
