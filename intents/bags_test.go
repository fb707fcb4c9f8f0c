package intents_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const (
	cartAndHorse = `{"id": "cart", "prefab": "block", "label": "Cart", "position": [0, 0.5, 0]},
		{"id": "load", "prefab": "block", "label": "Load", "parent": "cart", "position": [0, 1, 0]},
		{"id": "horse", "prefab": "block", "label": "Horse", "position": [2, 0.5, 0]}`
	rope = `"joints": [{"kind": "rope", "a": "load", "b": "horse", "length": 3}]`
)

func (tb *table) labelled(label string) (found []*room.Entity) {
	for e := range tb.Entities() {
		if e.Label == label {
			found = append(found, e)
		}
	}
	return found
}

func TestABagHoldsAWholeAssembly(t *testing.T) {
	for name, c := range map[string]struct {
		bag   string
		takes int
	}{"a bag": {`"prefab": "bag"`, 1}, "an endless bag": {`"prefab": "bag", "infinite": true`, 2}} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, cartAndHorse+`, {"id": "bag", "position": [-6, 0.6, 0], `+c.bag+`}`, rope)
			tb.does("red", `{"type": "stack", "id": "cart", "onto": "bag"}`)
			expect(t, "the pieces left on the table", tb.Count().Entities, 1)
			tb.does("red", `{"type": "undo"}`)
			expect(t, "the joints after an undo", len(tb.Save().Joints), 1)
			tb.does("red", `{"type": "redo"}`)

			tb = open(t, tb.Save()).simulated()
			for range c.takes {
				tb.does("red", `{"type": "take", "id": "bag"}`)
			}
			tb.settle()
			expect(t, "the joints", len(tb.Save().Joints), c.takes)
			for i, cart := range tb.labelled("Cart") {
				horse := tb.labelled("Horse")[i]
				if apart := horse.World().Position.Sub(cart.World().Position).Len(); tb.labelled("Load")[i].Parent() != cart || horse.Parent() != nil || math.Abs(apart-2) > 0.05 {
					t.Fatalf("cart %d has lost its load, or its horse is attached or %.2f away", i, apart)
				}
			}
			tb.does("red", `{"type": "stack", "id": %q, "onto": "bag"}`, tb.labelled("Cart")[0].ID)
			expect(t, "the pieces once one is back", tb.Count().Entities, 1+3*(c.takes-1))
		})
	}
}

func TestWhatCannotGoInABag(t *testing.T) {
	for name, c := range map[string]struct{ first, id string }{
		"a part on its own":            {`{"type": "chat", "text": "hi"}`, "load"},
		"what is tied to a locked one": {`{"type": "lock", "id": "horse", "on": true}`, "cart"},
		"what another player holds":    {`{"type": "grab", "id": "horse"}`, "cart"},
		"what the bag is tied to":      {`{"type": "joint", "kind": "rope", "a": "horse", "b": "bag"}`, "cart"},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, cartAndHorse+`, {"id": "bag", "prefab": "bag", "position": [-6, 0.6, 0]}`, rope)
			tb.does("blue", "%s", c.first)
			tb.refused(intents.Invalid, "red", `{"type": "stack", "id": %q, "onto": "bag"}`, c.id)
		})
	}
}

func TestNothingIsLostInAnEndlessBagOrAStack(t *testing.T) {
	endless := func(item string) string { return `"prefab": "bag", "infinite": true, "contents": [{` + item + `}]` }
	for name, c := range map[string]struct {
		piece, onto string
		merges      bool
	}{
		"a stone of the bowl's colour":   {`"prefab": "block", "color": "#000000"`, endless(`"prefab": "block", "color": "#000000"`), true},
		"a stone of another colour":      {`"prefab": "block", "color": "#ffffff"`, endless(`"prefab": "block", "color": "#000000"`), false},
		"a wound":                        {`"prefab": "card", "label": "Wound"`, endless(`"prefab": "card", "label": "Wound"`), true},
		"a unique card":                  {`"prefab": "card", "label": "Crown"`, endless(`"prefab": "card", "label": "Wound"`), false},
		"a wound that lies face down":    {`"prefab": "card", "label": "Wound", "faceUp": false`, endless(`"prefab": "card", "label": "Wound"`), false},
		"a bag with something in it":     {`"prefab": "bag", "contents": [{"prefab": "d6"}]`, endless(`"prefab": "bag"`), false},
		"a piece with a note of its own": {`"prefab": "block", "metadata": {"hp": 3}`, endless(`"prefab": "block"`), false},
		"gold on gold":                   {`"prefab": "chip", "label": "Gold", "count": 2`, `"prefab": "chip", "label": "Gold"`, true},
		"poison on gold":                 {`"prefab": "chip", "label": "Poison"`, `"prefab": "chip", "label": "Gold"`, false},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, `{"id": "piece", "position": [4, 0.5, 0], `+c.piece+`}, {"id": "onto", `+c.onto+`}`).simulated()
			tb.drop("red", "piece", 0, 0)
			expect(t, "whether it is gone", tb.Entity("piece") == nil, c.merges)
		})
	}
}

func TestADeckThatWasInABagStillRecallsItsCards(t *testing.T) {
	tb := parse(t, deck("AS 2S 3S 4S")+`, {"id": "bag", "prefab": "bag", "position": [5, 0.6, 0]}`)
	tb.does("red", `{"type": "draw", "id": "deck", "count": 2}`)
	tb.does("blue", `{"type": "stack", "id": "deck", "onto": "bag"}`)
	id := tb.does("blue", `{"type": "take", "id": "bag"}`).ID
	tb.does("blue", `{"type": "recall", "id": %q}`, id)
	expect(t, "the cards in the deck", len(tb.Entity(id).Items), 4)
}

func TestOnlyItsAuthorOrAnOwnerReplacesAPrefab(t *testing.T) {
	tb := parse(t, chain("a"), `"prefabs": [{"name": "Given", "entities": [{"id": "x", "prefab": "d6"}]}]`)
	const save, remove = `{"type": "savePrefab", "name": %q, "ids": ["a"]}`, `{"type": "deletePrefab", "name": %q}`
	tb.does("red", save, "Mine")
	for _, intent := range []string{save, remove} {
		tb.refused(intents.Forbidden, "blue", intent, "Mine")
		tb.refused(intents.Forbidden, "red", intent, "Given")
		tb.does("red", intent, "Mine")
		tb.does("owner", intent, "Given")
	}
	expect(t, "whether any prefab is left", slices.Equal(tb.Prefabs(), nil), true)
}

func TestARecallLeavesWhatIsLinkedToACard(t *testing.T) {
	for name, link := range map[string]string{
		"a token on the card": `{"type": "reparent", "id": "token", "parent": %q}`,
		"the card on a token": `{"type": "reparent", "id": %q, "parent": "token"}`,
		"a token tied to it":  `{"type": "joint", "kind": "rope", "a": %q, "b": "token"}`,
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, deck("AS 2S 3S")+`, {"id": "token", "prefab": "token", "position": [4, 0.1, 4]}`)
			tb.does("red", link, tb.does("red", `{"type": "take", "id": "deck"}`).ID)
			tb.does("red", `{"type": "recall", "id": "deck"}`)
			tb.expectAt("token", scene.Vec3{4, 0.1, 4}, 0.001)
			expect(t, "the cards drawn", len(open(t, tb.Save()).does("red", `{"type": "draw", "id": "deck", "count": 3}`).IDs), 3)
		})
	}
}

func TestTheDeepestAssemblyComesOutOfABagWhole(t *testing.T) {
	tb := parse(t, chain(strings.Fields("a b c d e f g h i")...)+`, {"id": "horse", "prefab": "block", "position": [0, 0.5, 3]},
		{"id": "bag", "prefab": "bag", "position": [-6, 0.6, 0]}`, `"joints": [{"kind": "rope", "a": "horse", "b": "a"}]`)
	tb.does("red", `{"type": "stack", "id": "horse", "onto": "bag"}`)
	tb.does("red", `{"type": "take", "id": "bag"}`)
	deepest := 0
	for e := range tb.Entities() {
		deepest = max(deepest, e.Depth())
	}
	expect(t, "the most ancestors", deepest, scene.MaxAncestors)
}

func TestCardsStayWithTheirDeckThroughABag(t *testing.T) {
	const bagTray, takeOut = `{"type": "stack", "id": "tray", "onto": "bag"}`, `{"type": "take", "id": "bag"}`
	for name, c := range map[string]struct {
		endless bool
		steps   []string
		want    int
	}{
		"a deck on a tray":                   {false, []string{`{"type": "reparent", "id": "deck", "parent": "tray"}`, bagTray, takeOut}, 3},
		"a card on a tray":                   {false, []string{`{"type": "reparent", "id": "CARD", "parent": "tray"}`, bagTray, takeOut}, 3},
		"but not copies of a card on a tray": {true, []string{`{"type": "reparent", "id": "CARD", "parent": "tray"}`, bagTray, takeOut, takeOut}, 2},
		"nor copies of a card":               {true, []string{`{"type": "stack", "id": "CARD", "onto": "bag"}`, takeOut, takeOut}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, deck("AS 2S 3S")+fmt.Sprintf(`, {"id": "tray", "prefab": "block", "position": [4, 0.5, 4]},
				{"id": "bag", "prefab": "bag", "infinite": %t, "position": [-6, 0.6, 0]}`, c.endless))
			card := tb.does("red", `{"type": "take", "id": "deck"}`).ID
			tb.does("red", `{"type": "flip", "id": %q}`, card)
			for _, step := range c.steps {
				tb.does("red", "%s", strings.ReplaceAll(step, "CARD", card))
			}
			tb.does("red", `{"type": "recall", "id": "deck"}`)
			expect(t, "the cards in the deck", len(tb.Entity("deck").Items), c.want)
		})
	}
}

func TestAPrefabIsStillItsAuthorsOnTheNextVisit(t *testing.T) {
	tb := parse(t, chain("a"))
	for range 3 {
		tb.does("red", `{"type": "savePrefab", "name": "Mine", "ids": ["a"]}`)
		tb.referee.Leave(tb.players["red"])
		tb.admit(intents.Applicant{Name: "red", Returning: true})
	}
	tb.refused(intents.Forbidden, "blue", `{"type": "deletePrefab", "name": "Mine"}`)
}

func TestAPieceLeavesABagTheWayUpThatItWentIn(t *testing.T) {
	for name, c := range map[string]struct {
		piece string
		up    float64
	}{
		"a tile that lay face down":  {`"prefab": "tile", "faceUp": false`, -1},
		"a token that lay face down": {`"prefab": "token", "faceUp": false`, -1},
		"a tile that lay face up":    {`"prefab": "tile"`, 1},
		"but not a king on its head": {`"prefab": "chess-king", "faceUp": false`, 1},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, `{"id": "it", "label": "It", "position": [0, 1, 0], `+c.piece+`}, {"id": "bag", "prefab": "bag", "position": [-6, 0.6, 0]}`)
			tb.does("red", `{"type": "stack", "id": "it", "onto": "bag"}`)
			tb = open(t, tb.Save())
			tb.does("red", `{"type": "take", "id": "bag"}`)
			expect(t, "its up", math.Round(tb.labelled("It")[0].World().Rotation.Rotate(scene.Vec3{0, 1, 0})[1]), c.up)
		})
	}
}
