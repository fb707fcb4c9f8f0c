package heavy

import (
	"fmt"
	"strings"
)

// many joins n pieces of JSON. A # in the text stands for the number of each, and an @ for a place
// of its own, on a lattice of 100 columns that is 1.2 units apart.
func many(n int, text string) string {
	parts := make([]string, n)
	for i := range parts {
		place := fmt.Sprintf(`"position": [%.1f, 0.5, %.1f]`, 1.2*float64(i%100-50), 1.2*float64(i/100-50))
		parts[i] = strings.ReplaceAll(strings.ReplaceAll(text, "#", fmt.Sprint(i)), "@", place)
	}
	return strings.Join(parts, ",")
}

func batch(n int, text string) string { return `{"type": "batch", "intents": [` + many(n, text) + `]}` }

func blocks(n int) string { return many(n, `{"id": "b#", "prefab": "block", @}`) }

func heap(n int) string { return many(n, `{"id": "b#", "prefab": "block", `+atOnePoint+`}`) }

func deck(cards int) string {
	return `{"id": "deck", "prefab": "deck", "faceUp": false, "position": [0, 60, 70], "locked": true, "contents": [` + many(cards, `{"prefab": "card", "label": "#"}`) + `]}`
}

// assembly is a root with so many children, each placed as the text says.
func assembly(children int, place string) string {
	return `{"id": "root", "prefab": "block", "position": [0, 0.5, 70]},` + many(children, `{"id": "c#", "prefab": "block", "parent": "root", `+place+`}`)
}

const (
	editing    = `{"type": "editMode", "on": true}`
	bag        = `{"id": "bag", "prefab": "bag", "infinite": true, "position": [0, 1, 0], "contents": [{"prefab": "d6"}]}`
	atOnePoint = `"position": [0, 1, 0]`
)

// Cases returns the costly intents, with 200 blocks at one point first.
func Cases() []Case {
	spawn := func(n int, fields string) string { return batch(n, `{"type": "spawn", `+fields+`}`) }
	all := `[` + many(1000, `"b#"`) + `]`
	savePrefab := `{"type": "savePrefab", "name": "Many", "ids": ` + all + `}`
	return []Case{
		{Name: "200 blocks at one point", Intent: spawn(200, `"prefab": "block", `+atOnePoint)},
		{Name: "1,000 blocks at one point", Intent: spawn(1000, `"prefab": "block", `+atOnePoint)},
		{Name: "1,000 d20 at one point", Intent: spawn(1000, `"prefab": "d20", `+atOnePoint)},
		{Name: "1,000 cards at one point", Intent: spawn(1000, `"prefab": "card", `+atOnePoint)},
		{Name: "1,000 locked blocks at one point", Pieces: blocks(1), Intent: spawn(1000, `"prefab": "block", "locked": true, `+atOnePoint)},
		{Name: "400 blocks landed at one point", Intent: spawn(400, `"prefab": "block", "land": true, `+atOnePoint)},
		{Name: "1,000 children at one point", Pieces: blocks(1), Intent: spawn(1000, `"prefab": "block", "parent": "b0", `+atOnePoint)},
		{Name: "1,000 blocks moved to one point", Pieces: blocks(1000), Intent: batch(1000, `{"type": "set", "id": "b#", `+atOnePoint+`}`)},
		{Name: "400 copies of a block", Pieces: blocks(1), Intent: batch(400, `{"type": "duplicate", "ids": ["b0"]}`)},
		{Name: "a copy of 1,000 blocks", Pieces: blocks(1000), Intent: `{"type": "duplicate", "ids": ` + all + `, ` + atOnePoint + `}`},
		{Name: "9 prefabs of 1,000 blocks at one point", Pieces: blocks(1000), Before: []string{savePrefab}, Intent: spawn(9, `"prefab": "Many", `+atOnePoint)},
		{Name: "8 copies of an assembly of 1,000 at one point", Pieces: assembly(999, "@"), Before: []string{`{"type": "savePrefab", "name": "Many", "ids": ["root"]}`}, Intent: spawn(8, `"prefab": "Many", `+atOnePoint)},
		{Name: "500 takes from a bag", Pieces: bag, Intent: batch(500, `{"type": "take", "id": "bag"}`)},
		{Name: "12 spreads of 156 cards", Pieces: many(12, `{"id": "d#", "prefab": "deck", "position": [#, 1.6, 0], "scale": [0.5, 1, 0.5], "contents": [`+many(156, `{"prefab": "card"}`)+`]}`), Intent: batch(12, `{"type": "spread", "id": "d#"}`)},
		{Name: "1,000 rolls", Pieces: many(1000, `{"id": "b#", "prefab": "d6", @}`), Intent: batch(1000, `{"type": "roll", "id": "b#"}`)},
		{Name: "1,000 flips among 10,000", Pieces: blocks(10_000), Intent: batch(1000, `{"type": "flip", "id": "b#"}`)},
		{Name: "1,000 deletions", Pieces: blocks(1000), Intent: batch(1000, `{"type": "delete", "id": "b#"}`)},
		{Name: "undoing 1,000 deletions", Pieces: blocks(1000), Before: []string{batch(1000, `{"type": "delete", "id": "b#"}`)}, Intent: `{"type": "undo"}`},
		{Name: "a reset of 10,000", Pieces: blocks(10_000), Intent: `{"type": "reset"}`},
		{Name: "a scene with 10,000 blocks at one point", Pieces: heap(10_000), Intent: `{"type": "reset"}`},
		{Name: "a scene with 300 heaps of 30", Pieces: many(30, strings.ReplaceAll(many(300, `{"id": "b#-N", "prefab": "block", @}`), "N", "#")), Intent: `{"type": "reset"}`},
		{Name: "a scene with 5,000 children at one point", Pieces: assembly(5000, atOnePoint), Intent: `{"type": "reset"}`},
		{Name: "an import of 10,000", Import: blocks(10_000)},
		{Name: "an import of 5,000 at one point on to as many", Pieces: heap(5000), Import: heap(5000)},
		{Name: "a deal of 5,000 cards", Pieces: deck(5000), Intent: `{"type": "deal", "id": "deck", "count": 5000}`},

		{Name: "1,000 blocks landed at one point", MayRefuse: true, Intent: spawn(1000, `"prefab": "block", "land": true, `+atOnePoint)},
		{Name: "1,000 copies of a block", MayRefuse: true, Pieces: blocks(1), Intent: batch(1000, `{"type": "duplicate", "ids": ["b0"]}`)},
		{Name: "1,000 takes from a bag", MayRefuse: true, Pieces: bag, Intent: batch(1000, `{"type": "take", "id": "bag"}`)},
		{Name: "1,000 draws", MayRefuse: true, Pieces: deck(5000), Intent: batch(1000, `{"type": "draw", "id": "deck"}`)},
		{Name: "1,000 shuffles of 5,000 cards", MayRefuse: true, Pieces: deck(5000), Before: []string{editing}, Intent: batch(1000, `{"type": "shuffle", "id": "deck"}`)},
		{Name: "1,000 searches of 5,000 cards", MayRefuse: true, Pieces: deck(5000), Intent: batch(1000, `{"type": "search", "id": "deck"}`)},
		{Name: "1,000 recalls among 10,000", MayRefuse: true, Pieces: deck(52) + "," + many(9999, `{"id": "b#", "prefab": "card", "bodyType": "static", @}`), Intent: batch(1000, `{"type": "recall", "id": "deck"}`)},
		{Name: "1,000 moves of an assembly of 5,000", MayRefuse: true, Pieces: assembly(5000, "@"), Intent: batch(1000, `{"type": "set", "id": "root", @}`)},
		{Name: "1,000 saves of an assembly of 5,000", MayRefuse: true, Pieces: assembly(5000, "@"), Intent: batch(1000, `{"type": "savePrefab", "name": "Many", "ids": ["root"]}`)},
		{Name: "1,000 changes of a zone among 10,000", MayRefuse: true, Pieces: blocks(10_000), Before: []string{editing}, Intent: batch(1000, `{"type": "zone", "id": "zone", "kind": "hidden", "size": [9, 9, 9], "seats": ["white"], @}`)},
	}
}
