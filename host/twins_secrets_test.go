package host

import (
	"fmt"
	"slices"
	"strings"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/sheet"
	"github.com/baize/baize/internal/testing/arttest"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

// secret is one way in which twins differ: in the pieces of the scene, or in what red does.
type secret struct {
	name   string
	pieces func(g *twin) string
	play   func(g *twin)
}

// cards lists cards with these faces, which the second twin has in the reverse order.
func (g *twin) cards(faces ...string) string {
	var items []string
	for _, face := range faces {
		items = append(items, fmt.Sprintf(`{"prefab": "card", "face": %q}`, face))
	}
	return g.inOrder(items...)
}

func (g *twin) inOrder(items ...string) string {
	if g.second {
		slices.Reverse(items)
	}
	return `"contents": [` + strings.Join(items, ", ") + `]`
}

// pair is a deck to put inside something. With two cards, one random number decides its shuffle.
func (g *twin) pair() string { return `{"prefab": "deck", ` + g.cards("AS", "KH") + `}` }

// front is all that a card hides.
func (g *twin) front() string {
	return either(g, `"face": "AS"`, `"face": "KH", "label": "King", "text": "Wins", "value": 13, "metadata": {"note": "`+strings.Repeat("y", 2000)+`"},
		"states": [{"prefab": "card", "face": "QH"}, {"prefab": "card", "face": "JH"}]`)
}

// tileFront is all that a tile hides behind a back of its own, or a token that asks to be hidden.
func (g *twin) tileFront() string {
	return either(g, `"label": "Guard"`, `"label": "Assassin", "text": "Wins", "value": 13, "metadata": {"note": "`+strings.Repeat("y", 2000)+`"},
		"image": {"asset": "`+strings.Repeat("f", 64)+`"}, "book": {"pdf": "`+strings.Repeat("e", 64)+`"}, "states": [{"prefab": "tile"}]`)
}

// faceDown is the front of a piece that lies face down, and then goes through a bag.
func faceDown(name, prefab, cover string) secret {
	return secret{name, func(g *twin) string {
		return piece("it", prefab, cover+", "+g.tileFront()) + `, {"id": "pouch", "prefab": "bag", "position": [5, 0.65, 4]}`
	}, func(g *twin) {
		g.tries(g.spy, `{"type": "state", "id": "it"}`)
		g.tries(g.spy, `{"type": "batch", "intents": [{"type": "flip", "id": "it"}, {"type": "state", "id": "it", "state": 99}]}`)
		g.tries(g.spy, `{"type": "duplicate", "ids": ["it"]}`)
		g.tries(g.spy, `{"type": "set", "id": "it", %s}`, bulk)
		g.does(g.red, `{"type": "peek", "id": "it"}`)
		g.does(g.spy, `{"type": "grab", "id": "it"}`)
		g.does(g.spy, `{"type": "release", "id": "it", "position": [3, 1, 2], "land": true}`)
		g.does(g.spy, `{"type": "stack", "id": "it", "onto": "pouch"}`)
		g.does(g.spy, `{"type": "take", "id": "pouch"}`)
	}}
}

func piece(id, prefab, fields string) string {
	return fmt.Sprintf(`{"id": %q, "prefab": %q, "position": [2, %g, 0], "faceUp": %t, %s}`, id, prefab,
		map[string]float64{"bag": 1, "block": 0.5, "deck": 0.1, "card": 0.02, "tile": 0.05, "token": 0.04, "hex-tile": 0.04}[prefab], prefab == "bag" || prefab == "block", fields)
}

// copies has the spy copy a piece, in one of the two ways, and returns the copy.
func (g *twin) copies(id string, asPrefab bool) string {
	if !asPrefab {
		return g.does(g.spy, `{"type": "duplicate", "ids": [%q]}`, id).IDs[0]
	}
	g.does(g.spy, `{"type": "savePrefab", "name": "Copy", "ids": [%q]}`, id)
	return g.does(g.spy, `{"type": "spawn", "prefab": "Copy", "position": [2, 1, 4], "land": true}`).ID
}

// copied is the order of a pair that lies so many bags deep, and that the spy copies and reads.
func copied(name string, bags int, asPrefab bool) secret {
	return secret{name, func(g *twin) string {
		if bags == 0 {
			return piece("it", "deck", g.cards("AS", "KH"))
		}
		inner := g.pair()
		for range bags - 1 {
			inner = `{"prefab": "bag", "contents": [` + inner + `]}`
		}
		return piece("it", "bag", `"contents": [`+inner+`]`)
	}, func(g *twin) {
		var id string
		g.shuffles(func() { id = g.copies("it", asPrefab) })
		for range bags {
			g.does(g.spy, `{"type": "search", "id": %q}`, id)
			id = g.does(g.spy, `{"type": "take", "id": %q}`, id).ID
		}
		g.does(g.spy, `{"type": "draw", "id": %q, "count": 2}`, id)
	}}
}

var knownAndDeck = `{"id": "known", "prefab": "card", "face": "AS", "position": [2, 0.02, 0]}, ` + string(roomtest.JSON(roomtest.Deck("deck", simFaces[:4]...)))

// arranged is where in red's hand a card ends up that everyone has seen. See makes it known.
func arranged(name string, see func(g *twin)) secret {
	return secret{name, func(*twin) string { return knownAndDeck }, func(g *twin) {
		g.does(g.red, `{"type": "draw", "id": "deck", "count": 2}`)
		see(g)
		hand := g.hand()
		order := either(g, []string{hand[2], hand[0], hand[1]}, []string{hand[0], hand[2], hand[1]})
		g.shuffles(func() { g.does(g.red, `{"type": "arrange", "ids": %s}`, roomtest.JSON(order)) })
		g.does(g.red, `{"type": "play", "id": %q, "faceUp": false}`, g.hand()[g.plan.IntN(3)])
		g.does(g.red, `{"type": "stack", "id": %q, "onto": "deck"}`, g.hand()[0])
	}}
}

// revised is which of a sheet's cards red holds, while the owner previews an update and makes it.
func revised(name, rows string, then func(g *twin, owner *simClient)) secret {
	return secret{name, func(*twin) string { return `{"id": "token", "prefab": "token", "position": [6, 0.1, 4]}` }, func(g *twin) {
		owner := g.others[1]
		player := g.table.room.Seated("white").ID
		drop := func(rows string) (result intents.Result) {
			r := importers.NewResult(importers.DefaultLimits())
			if err := sheet.Import(r, "spells.csv", []byte("name,text\n"+strings.ReplaceAll(rows, " ", "\n")), nil); err != nil {
				g.Fatal(err)
			}
			g.step("the owner drops "+rows, 30, func() {
				owner.heard = append(owner.heard, roomtest.JSON(g.table.referee.PreviewSheets(player, r.Scene))...)
				result = g.table.referee.Apply(player, intents.ImportSheets(r.Scene, scene.Vec3{2, 0, 0}, nil))
				g.table.publish()
			})
			if !result.OK {
				g.Fatal(result.Refusal)
			}
			g.truth = append(g.truth, rows...)
			return result
		}
		deck := drop(either(g, "A B C D E", "E D C B A")).IDs[0]
		g.does(g.red, `{"type": "take", "id": %q}`, deck)
		g.does(g.red, `{"type": "draw", "id": %q}`, deck)
		drop(rows)
		then(g, owner)
	}}
}

// designed is which of a sheet's cards red holds and which lies face down, each with values, a tint and a
// picture of its own, while the owner gives the deck a template, changes that and prints what is left.
var designed = secret{"the values, tint and art of a card with a template", func(*twin) string { return knownAndDeck }, func(g *twin) {
	owner := g.others[1]
	rows := []string{"Wolf,2,Beast,wolf.png", "Witch,9,Traitor,witch.png"}
	if g.second {
		slices.Reverse(rows)
	}
	files, r := &importers.Files{}, importers.NewResult(importers.DefaultLimits())
	files.Add("wolf.png", arttest.PNG(5, 7, 1, 255))
	files.Add("witch.png", arttest.PNG(5, 7, 2, 255))
	if err := sheet.Import(r, "roles.csv", []byte("name,cost,kind,portrait\n"+strings.Join(rows, "\n")+"\nCook,1,Folk,"), files); err != nil {
		g.Fatal(err)
	}
	g.truth = append(g.truth, rows[0]...)
	var deck string
	g.step("the owner drops the sheet", 30, func() {
		deck = g.table.referee.Apply(g.table.room.Seated("white").ID, intents.ImportSheets(r.Scene, scene.Vec3{5, 0, 4}, nil)).IDs[0]
		g.table.publish()
	})
	g.does(g.red, `{"type": "take", "id": %q}`, deck)
	g.does(g.red, `{"type": "draw", "id": %q}`, deck)
	g.does(owner, `{"type": "openTemplate", "id": %q}`, deck)
	for _, tint := range []string{"#aa0000", "#00aa00"} {
		g.does(owner, `{"type": "template", "id": %q, "template": {"size": [70, 70], "tintBy": "kind", "tints": {"traitor": %q},
			"layers": [{"box": [0, 0, 70, 70], "picture": "portrait"}, {"box": [0, 0, 9, 9], "text": "[cost]"}]}}`, deck, tint)
	}
	g.does(g.red, `{"type": "play", "id": %q, "faceUp": false}`, g.hand()[0])
	g.tries(owner, `{"type": "undo", "player": %q}`, g.table.room.Seated("white").ID)
	g.tries(g.spy, `{"type": "print", "id": %q}`, deck)
	g.does(owner, `{"type": "print", "id": %q}`, deck)
}}

var secrets = slices.Concat(pieceSecrets, mapSecrets, eventSecrets)

var pieceSecrets = []secret{
	designed,
	revised("where a card is that an update changes", "A,new B,new C D E F", func(g *twin, owner *simClient) {
		g.does(owner, `{"type": "undo"}`)
		g.does(owner, `{"type": "redo"}`)
		g.does(g.red, `{"type": "play", "id": %q, "faceUp": false}`, g.hand()[0])
		g.tries(owner, `{"type": "undo", "player": %q}`, g.table.room.Seated("white").ID)
	}),
	revised("where a card is that an update cuts", "C D E", func(g *twin, owner *simClient) { g.tries(owner, `{"type": "undo"}`) }),
	{"the order of a deck", func(g *twin) string { return piece("it", "deck", g.cards(simFaces...)) }, func(g *twin) {
		g.does(g.spy, `{"type": "search", "id": "it"}`)
		g.does(g.red, `{"type": "peek", "id": "it"}`)
		g.does(g.spy, `{"type": "deal", "id": "it", "count": 2, "seats": ["red"]}`)
		g.does(g.red, `{"type": "play", "id": %q, "faceUp": false}`, g.hand()[0])
		g.does(g.spy, `{"type": "cut", "id": "it"}`)
		g.pry(4)
		g.tries(g.spy, `{"type": "recall", "id": "it"}`)
	}},
	{"the top cards that a player has looked at", func(g *twin) string { return piece("it", "deck", g.cards(simFaces...)) }, func(g *twin) {
		g.does(g.red, `{"type": "scry", "id": "it", "count": 3}`)
		g.tries(g.spy, `{"type": "reorder", "id": "it", "top": [0, 1, 2]}`)
		for _, intent := range []string{"scry", "mill", "turnUp"} {
			g.tries(g.spy, `{"type": "batch", "intents": [{"type": %q, "id": "it", "count": 2}, {"type": "state", "id": "it"}]}`, intent)
		}
		g.does(g.red, `{"type": "reorder", "id": "it", "top": [2, 0], "bottom": [1]}`)
		g.pry(4)
	}},
	{"the order in which top cards were put back", func(*twin) string { return knownAndDeck }, func(g *twin) {
		g.does(g.red, `{"type": "scry", "id": "deck", "count": 3}`)
		g.does(g.red, `{"type": "reorder", "id": "deck", %s}`, either(g, `"top": [0, 1], "bottom": [2]`, `"top": [2, 1], "bottom": [0]`))
		g.tries(g.spy, `{"type": "undo"}`)
		g.pry(4)
	}},
	{"whether the card that was put back is the one that was drawn", func(*twin) string { return knownAndDeck }, func(g *twin) {
		g.does(g.red, `{"type": "draw", "id": "deck"}`)
		g.does(g.spy, `{"type": "scry", "id": "deck"}`)
		g.does(g.red, `{"type": "draw", "id": "deck"}`)
		hand := g.hand()
		g.does(g.red, `{"type": "arrange", "ids": [%q]}`, either(g, hand[0], hand[1]))
		g.does(g.red, `{"type": "stack", "id": %q, "onto": "deck"}`, g.hand()[0])
		g.tries(g.spy, `{"type": "reorder", "id": "deck", "top": [0]}`)
	}},
	{"the cards under the top of a discard pile, and their order after a refill", func(g *twin) string {
		return piece("it", "deck", `"refills": true, `+g.cards("AS", "KH")) + `, {"id": "known", "prefab": "card", "face": "2C", "position": [6, 0.02, 3]}`
	}, func(g *twin) {
		hand := g.does(g.red, `{"type": "draw", "id": "it", "count": 2}`).IDs
		g.does(g.red, `{"type": "tap", "ids": ["known"], "on": true}`)
		g.does(g.red, `{"type": "discard", "ids": [%q, %q, "known"], "deck": "it"}`, hand[0], hand[1])
		g.does(g.red, `{"type": "draw", "id": "it", "count": 2}`)
		g.pry(4)
	}},
	{"the order of a deck that is poured into a bag", func(g *twin) string {
		return piece("it", "deck", g.cards("AS", "KH")) + `, {"id": "pouch", "prefab": "bag", "position": [5, 0.65, 4]}`
	}, func(g *twin) {
		g.shuffles(func() { g.does(g.spy, `{"type": "pour", "id": "it", "into": "pouch"}`) })
		g.does(g.spy, `{"type": "draw", "id": "pouch", "count": 2}`)
	}},
	{"the face of a card that lands on the table's grid, and bears a die that is set", func(g *twin) string {
		return piece("it", "card", g.front())
	}, func(g *twin) {
		owner := g.others[slices.IndexFunc(g.others, func(c *simClient) bool { return c.hello.Name == "owner" })]
		g.does(owner, `{"type": "editMode", "on": true}`)
		g.does(owner, `{"type": "tableGrid", "grid": {"kind": "hex", "cell": 3}}`)
		g.does(owner, `{"type": "editMode", "on": false}`)
		for _, id := range []string{"it", "die"} {
			g.does(g.spy, `{"type": "grab", "id": %q}`, id)
			g.does(g.spy, `{"type": "release", "id": %q, "position": [3.1, 1, 0.1], "land": true}`, id)
		}
		g.does(g.spy, `{"type": "setDie", "id": "die", "face": 4}`)
		g.pry(4)
	}},
	faceDown("the face of a hex tile", "hex-tile", `"color": "#35594a"`),
	{"the order of items that differ only in value or metadata", func(g *twin) string {
		return piece("it", "bag", g.inOrder(
			`{"prefab": "token", "value": 1}`, `{"prefab": "token", "value": 2}`, `{"prefab": "token", "metadata": {"a": 1}}`,
			`{"prefab": "token", "metadata": {"a": 2}}`, `{"prefab": "token", "mass": 2}`, `{"prefab": "token"}`))
	}, func(g *twin) {
		g.does(g.spy, `{"type": "search", "id": "it"}`)
		for range 3 {
			g.does(g.spy, `{"type": "take", "id": "it", "pick": %d}`, g.plan.IntN(4))
		}
	}},
	{"the order of items that a search shows alike", func(g *twin) string {
		return piece("it", "bag", g.inOrder(`{"prefab": "token", "states": [{"prefab": "block"}]}`, `{"prefab": "token"}`))
	}, func(g *twin) {
		g.does(g.spy, `{"type": "search", "id": "it"}`)
		g.shuffles(func() { g.does(g.spy, `{"type": "take", "id": "it", "pick": %d}`, g.plan.IntN(2)) })
	}},
	{"the order of the decks that an endless bag gives", func(g *twin) string {
		return piece("it", "bag", `"infinite": true, "contents": [`+g.pair()+`]`)
	}, func(g *twin) {
		var id string
		g.shuffles(func() { id = g.does(g.spy, `{"type": "take", "id": "it"}`).ID })
		g.does(g.spy, `{"type": "draw", "id": %q, "count": 2}`, id)
	}},
	{"the front of a face-down card", func(g *twin) string { return piece("it", "card", g.front()) }, func(g *twin) {
		g.tries(g.spy, `{"type": "state", "id": "it"}`)
		for _, first := range []string{"flip", "draw"} {
			g.tries(g.spy, `{"type": "batch", "intents": [{"type": %q, "id": "it"}, {"type": "state", "id": "it", "state": 99}]}`, first)
		}
		g.tries(g.spy, `{"type": "duplicate", "ids": ["it"]}`)
		g.tries(g.spy, `{"type": "set", "id": "it", %s}`, bulk)
		g.does(g.spy, `{"type": "grab", "id": "it"}`)
		g.does(g.spy, `{"type": "release", "id": "it", "position": [3, 1, 2], "land": true}`)
	}},
	faceDown("the front of a tile with a back", "tile", `"back": {"asset": "`+strings.Repeat("b", 64)+`"}`),
	faceDown("the front of a token that is hidden face down", "token", `"hideWhenFaceDown": true`),
	{"the card of a one-card deck", func(g *twin) string {
		return piece("it", "deck", `"contents": [{"prefab": "card", `+g.front()+`}]`)
	}, func(g *twin) {
		g.pry(6)
		g.does(g.spy, `{"type": "take", "id": "it"}`)
	}},
	{"the front of a card in a hand", func(g *twin) string { return `{"id": "it", "prefab": "card", "hand": "red", ` + g.front() + `}` }, func(g *twin) {
		g.tries(g.red, `{"type": "state", "id": "it"}`)
		g.pry(4)
		g.does(g.red, `{"type": "play", "id": %q, "faceUp": false}`, g.hand()[0])
	}},
	{"the card that red picks from a search", func(*twin) string { return string(roomtest.JSON(roomtest.Deck("deck", simFaces...))) }, func(g *twin) {
		g.does(g.red, `{"type": "search", "id": "deck"}`)
		g.does(g.red, `{"type": "draw", "id": "deck", "pick": %d}`, either(g, 0, 4))
		g.does(g.red, `{"type": "play", "id": %q, "faceUp": false}`, g.hand()[0])
	}},
	{"what lies in a hidden zone", func(g *twin) string {
		return `{"id": "both", "prefab": "d6", "position": [-8, 0.2, 2]}` + either(g, "", `,
			{"id": "hidden", "prefab": "block", "label": "Gold", "position": [-8, 0.5, -2]},
			{"id": "more", "prefab": "d6", "parent": "hidden", "position": [0, 0.7, 0]}`)
	}, func(g *twin) {
		made := g.does(g.red, `{"type": "spawn", "prefab": %q, "position": [-9, 1, 0], "land": true}`, either(g, "chip", "block")).ID
		g.does(g.red, `{"type": "set", "id": %q, "label": %q}`, made, either(g, "One", "Another"))
		g.tries(g.red, `{"type": "joint", "kind": "rope", "a": %q, "b": "hidden", "length": 9}`, made)
		g.tries(g.spy, `{"type": "spawn", "prefab": "token", "position": [-4.9, 1, -2], "land": true}`)
		g.does(g.spy, `{"type": "duplicate", "ids": ["die"]}`)
		g.does(g.red, `{"type": "delete", "id": %q}`, either(g, made, "both"))
		g.does(g.spy, `{"type": "steps"}`)
	}},
	{"where the cards are that a recall leaves out", func(g *twin) string {
		return piece("deck", "deck", g.cards("AS")) + `,
			{"id": "fast", "prefab": "card", "faceUp": false, "locked": true, "position": [5, 0.01, 4], "home": ` + either(g, `"deck"`, `"other"`) + `}` +
			either(g, "", `, {"id": "hidden", "prefab": "card", "home": "deck", "position": [-8, 0.01, -2]}`)
	}, func(g *twin) { g.does(g.spy, `{"type": "recall", "id": "deck"}`) }},
	{"what is lifted, thrown, rolled and pointed at in a hidden zone", func(*twin) string {
		return `{"id": "hidden", "prefab": "d6", "position": [-8, 0.2, 2]}`
	}, func(g *twin) {
		grab := g.does(g.red, `{"type": "grab", "id": "hidden"}`)
		over := either(g, scene.Vec3{-9, 0.5, 0}, scene.Vec3{-5.5, 3, 1})
		g.step("red lifts the die", 6, func() { g.red.stream(grab.Stream, over, scene.Identity().Rotation) })
		g.does(g.red, `{"type": "release", "id": "hidden", "velocity": [%d, 3, 0]}`, either(g, -2, 20))
		g.step("the die lands", 60, func() {})
		g.does(g.red, `{"type": "ping", "position": %s}`, roomtest.JSON(over))
		g.does(g.red, `{"type": %q, "id": "hidden"}`, either(g, "flip", "roll"))
		g.step("the die lands again", 200, func() {})
	}},
	arranged("the place in a hand of a card that was seen to go in", func(g *twin) { g.does(g.red, `{"type": "draw", "id": "known"}`) }),
	arranged("the place in a hand of a card that was shown", func(g *twin) {
		g.does(g.red, `{"type": "draw", "id": "deck"}`)
		g.does(g.red, `{"type": "show", "id": %q, "on": true}`, g.hand()[2])
		g.does(g.red, `{"type": "show", "id": %q, "on": false}`, g.hand()[2])
	}),
	{"the place in a hand to which a known card is dragged", func(*twin) string { return knownAndDeck }, func(g *twin) {
		g.does(g.red, `{"type": "draw", "id": "deck", "count": 2}`)
		g.does(g.red, `{"type": "draw", "id": "known"}`)
		hand := g.table.room.Hand("red")
		first, next := hand[0].World(), hand[1].World()
		to := first.Position.Add(next.Position.Sub(first.Position).Mul(either(g, -0.5, 0.5)))
		grab := g.does(g.red, `{"type": "grab", "id": %q}`, hand[2].ID)
		g.step("red drags the card", 6, func() { g.red.stream(grab.Stream, to, first.Rotation) })
		g.shuffles(func() { g.does(g.red, `{"type": "release", "id": %q, "position": %s}`, grab.Target, roomtest.JSON(to)) })
	}},
	reopened("the place in a hand of a known card, once a save is opened", func(g *twin) {
		g.step("the owner opens the save", 30, func() { g.table.change(g.table.room.Save(), nil) })
	}),
	reopened("the place in a hand of a known card, after a reset to that hand", func(g *twin) {
		g.does(g.others[1], `{"type": "keepSetup"}`)
		g.does(g.others[1], `{"type": "reset"}`)
	}),
	reopened("the place in a hand of a known card, after a rewind to that hand", func(g *twin) {
		then := g.time()
		g.does(g.red, `{"type": "give", "ids": [%q], "seat": "pink"}`, g.hand()[2])
		g.does(g.others[1], `{"type": "rewind", "to": %d}`, then)
	}),
	{"the order of a deck that is drawn from and rewound", func(g *twin) string { return piece("it", "deck", g.cards("AS", "KH")) }, func(g *twin) {
		then := g.time()
		g.does(g.red, `{"type": "draw", "id": "it"}`)
		g.shuffles(func() { g.does(g.others[1], `{"type": "rewind", "to": %d}`, then) })
		g.does(g.spy, `{"type": "draw", "id": "it", "count": 2}`)
	}},
	{"whether a deck is drawn from in a hidden zone", func(*twin) string { return knownAndDeck }, func(g *twin) {
		g.does(g.red, `{"type": "grab", "id": "deck"}`)
		g.does(g.red, `{"type": "release", "id": "deck", "position": [-8, 1, -2], "land": true}`)
		for range 10 { // which moves the ends of the history's chapters too
			g.tries(g.red, `{"type": %s, "id": "deck"}`, either(g, `"own"`, `"shuffle"`))
			g.does(g.spy, `{"type": "lock", "id": "die", "on": %t}`, g.plan.OneIn(2))
		}
	}},
	{"what a save's picture leaves out", func(g *twin) string {
		return piece("it", "card", g.front()) + `, {"id": "held", "prefab": "card", "hand": "red", ` + g.front() + `},
			{"id": "deck", "prefab": "deck", "position": [5, 0.1, 4], "faceUp": false, ` + g.cards(simFaces...) + `}` +
			either(g, "", `, {"id": "hidden", "prefab": "block", "position": [-8, 0.5, -2]}`)
	}, func(g *twin) {
		g.step("the owner looks at the library", 1, func() {
			g.others[1].heard = append(g.others[1].heard, roomtest.JSON(g.table.room.Snapshot())...)
		})
	}},
	{"a private tab", func(*twin) string { return knownAndDeck }, func(g *twin) {
		g.does(g.spy, `{"type": "saveTab", "title": "Bids", "text": "one"}`)
		tab := g.does(g.red, `{"type": "saveTab", "title": %q, "text": %q, "seats": ["red"]}`, either(g, "A", "Plan"), either(g, "", "attack"))
		g.does(g.red, `{"type": %s, "id": %q}`, either(g, `"deleteTab"`, `"saveTab", "revision": 1, "title": "B", "text": "flee"`), tab.ID)
		g.tries(g.spy, `{"type": "saveTab", "id": %q, "revision": 1, "title": "Mine", "text": ""}`, tab.ID)
		g.tries(g.spy, `{"type": "deleteTab", "id": %q}`, tab.ID)
		g.does(g.spy, `{"type": "wholeLog"}`)
	}},
	{"a whisper, and a line to a team", func(*twin) string { return knownAndDeck }, func(g *twin) {
		red := g.table.room.Seated("red").ID
		g.does(g.others[1], `{"type": "assignTeam", "player": %q, "team": "Sun"}`, red)
		for range either(g, 1, 3) {
			g.red.send(roomtest.Object{"type": "chat", "text": either(g, "yes", "not now"), "to": either(g, "team", red)})
		}
		g.truth = append(g.truth, either(g, "yes", "not now")...)
		g.step("red's lines arrive", 4, func() {})
		g.does(g.spy, `{"type": "chat", "text": "well?"}`)
	}},
	{"a script's text and state, and what it shows and says to red", func(g *twin) string {
		word := either(g, "spy", "loyal "+strings.Repeat("y", 2000))
		return piece("it", "block", fmt.Sprintf(`"scriptState": %q, "gmNotes": %[1]q, "script": %q`, word, `
			function onLoad(saved) word = saved self.UI.setXml('<Button visibility="Red" onClick="tell">' .. word .. '</Button>') end
			function onSave() return word end
			function tell(player) word = word .. "!" player.print(word) player.showInfoDialog(word) end -- `+word))
	}, func(g *twin) {
		g.does(g.red, `{"type": "press", "id": %q}`, g.red.controls()[0].ID)
		g.tries(g.spy, `{"type": "press", "id": %q}`, g.red.controls()[0].ID)
		g.tries(g.spy, `{"type": "duplicate", "ids": ["it"]}`)
	}},
	{"whether red talks to the team", func(*twin) string { return knownAndDeck }, func(g *twin) {
		g.does(g.others[1], `{"type": "assignTeam", "player": %q, "team": "Sun"}`, g.table.room.Seated("red").ID)
		g.does(g.spy, `{"type": "voice", "on": true}`)
		g.does(g.red, `{"type": "voice", "on": true}`)
		g.does(g.red, `{"type": "voice", "on": true, "to": %q}`, either(g, "all", "team"))
		g.truth = append(g.truth, either(g, "all", "team")...)
		g.does(g.red, `{"type": "voice", "on": false}`)
	}},
	{"a secret roll", func(*twin) string { return knownAndDeck }, func(g *twin) {
		g.does(g.red, `{"type": "rollDice", "formula": %q, "secret": true}`, either(g, "d20", "8d6+3"))
		g.does(g.spy, `{"type": "rollDice", "formula": "d20"}`)
	}},
	{"which card red gives away", func(*twin) string { return knownAndDeck }, func(g *twin) {
		g.does(g.red, `{"type": "draw", "id": "deck", "count": 2}`)
		g.does(g.red, `{"type": "draw", "id": "known"}`)
		g.does(g.red, `{"type": "give", "ids": [%q], "seat": "pink"}`, g.hand()[either(g, 0, 2)])
		g.does(g.red, `{"type": "play", "id": %q, "faceUp": false}`, g.hand()[g.plan.IntN(2)])
	}},
	{"what becomes of a piece that is put down in a hidden zone", func(g *twin) string {
		return piece("it", "token", `"label": "Gem"`) + either(g, "", `, {"id": "hidden", "prefab": "bag", "position": [-8, 0.65, -2]}`)
	}, func(g *twin) {
		g.does(g.red, `{"type": "grab", "id": "it"}`)
		g.does(g.red, `{"type": "release", "id": "it", "position": [-8, 1.6, -2], "land": true}`)
	}},
	copied("the order of a copied deck", 0, false),
	copied("the order of a deck in a copied bag", 1, false),
	copied("the order of a deck in a bag that is saved as a prefab", 1, true),
	copied("the order of a deck two bags deep", 2, false),
	{"the order of a deck that is another state of a copied piece", func(g *twin) string {
		return piece("it", "block", `"states": [`+g.pair()+`]`)
	}, func(g *twin) {
		var id string
		g.shuffles(func() { id = g.copies("it", g.plan.OneIn(2)) })
		g.does(g.spy, `{"type": "flip", "id": %q}`, id)
		g.does(g.spy, `{"type": "state", "id": %q}`, id)
		g.does(g.spy, `{"type": "draw", "id": %q, "count": 2}`, id)
	}},
}
