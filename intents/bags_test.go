package intents_test

import (
	"math"
	"slices"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/room"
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
