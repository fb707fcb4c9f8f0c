package intents_test

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// expectUncovered fails if a card on the table overlaps any other piece, and returns the cards.
func (tb *table) expectUncovered() []*room.Entity {
	tb.Helper()
	var cards []*room.Entity
	for card := range tb.Entities() {
		if card.Kind() != catalog.Card || card.Hand != "" {
			continue
		}
		cards = append(cards, card)
		low, high := card.Bounds()
		for other := range tb.Entities() {
			from, to := other.Bounds()
			piece := other != card && other.Hand == "" && !other.Scenery && !other.Locked && other.Kind() != catalog.Avatar
			if piece && from[0] < high[0] && low[0] < to[0] && from[2] < high[2] && low[2] < to[2] {
				tb.Fatalf("the card at %v covers the %s at %v", card.World().Position, other.Prefab, other.World().Position)
			}
		}
	}
	return cards
}

func TestPlayedCardsLieSideBySide(t *testing.T) {
	for _, c := range []struct{ name, who, others string }{
		{"on a bare table", "owner", ""},
		{"from a seat at the side", "red", ""},
		{"beside a bet of one chip", "owner", `, {"id": "x", "prefab": "chip", "position": [0, 0.05, 6]}`},
		{"beside a thin token", "owner", `, {"id": "x", "prefab": "token", "size": [1, 0.01, 1], "position": [1, 0.01, 6]}`},
		{"on a map that covers the table", "owner", `, {"id": "x", "prefab": "block", "size": [24, 0.1, 6], "position": [0, 0.05, 5], "locked": true}`},
		{"near a snap point", "owner", `, {"id": "x", "prefab": "mat", "size": [4, 0.02, 4], "position": [0, 0.01, 6], "scenery": true, "snaps": [{"position": [0, 0, 0], "radius": 3}]}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			tb := parse(t, deck("AS 2S 3S 4S 5S")+c.others).simulated()
			var plays []string
			for _, id := range tb.does(c.who, `{"type": "draw", "id": "deck", "count": 3}`).IDs {
				plays = append(plays, fmt.Sprintf(`{"type": "play", "id": %q}`, id))
			}
			tb.does(c.who, `{"type": "batch", "intents": [%s]}`, strings.Join(plays, ","))
			tb.settle()
			cards := tb.expectUncovered()
			expect(t, "the number of cards", len(cards), 3)
			for _, card := range cards {
				gap := tb.Facing(tb.Player(tb.players[c.who]).Seat).Inverse().Rotate(card.World().Position.Sub(cards[0].World().Position))
				expect(t, "whether they are in one row", math.Abs(gap[2]) < 0.05, true)
			}
		})
	}
}

func TestASpreadCoversNothing(t *testing.T) {
	t.Run("a whole deck fits between the chips of poker", func(t *testing.T) {
		tb := game(t, "poker")
		tb.does("owner", `{"type": "spread", "id": "deck"}`)
		expect(t, "the number of cards", len(tb.expectUncovered()), 52)
	})
	t.Run("the rows stay whole where they can", func(t *testing.T) {
		tb := parse(t, deck("AS 2S 3S 4S")+`, {"id": "x", "prefab": "chip", "position": [0.5, 0.05, 1.5]}`).simulated()
		tb.does("owner", `{"type": "spread", "id": "deck"}`)
		cards := tb.expectUncovered()
		for i, card := range cards {
			tb.expectAt(card.ID, cards[0].World().Position.Add(scene.Vec3{1.06 * float64(i), 0, 0}), 0.01)
		}
	})
	t.Run("what finds no room stays in the deck", func(t *testing.T) {
		tb := parse(t, deck(strings.Repeat("AS ", 40)), `"table": {"size": [6, 6]}`).simulated()
		tb.does("owner", `{"type": "spread", "id": "deck"}`)
		left := len(tb.Entity("deck").Items)
		expect(t, "the number of cards", len(tb.expectUncovered())+left, 40)
		tb.expectLog("red", fmt.Sprintf("but for %d cards that found no room", left))
		tb.refused(intents.Limit, "owner", `{"type": "spread", "id": "deck"}`)
	})
}

func TestRecallSaysWhatItLeftOut(t *testing.T) {
	const (
		counted = "left out a card that could not"
		maybe   = "left out any cards"
	)
	card := func(fields string) string {
		return `, {"id": "x", "prefab": "card", "position": [5, 2, 0], ` + fields + `}`
	}
	for _, c := range []struct{ name, others, zones, want string }{
		{"nothing, when all are back", card(`"home": "deck"`), "", ""},
		{"a locked card", card(`"home": "deck", "locked": true`), "", counted},
		{"a card in another seat's zone", card(`"home": "deck"`), zone("restricted", 5), counted},
		{"not a card that is seen to be another deck's", card(`"home": "other", "locked": true`), "", ""},
		{"a face-down card, whatever deck it is from", card(`"home": "other", "locked": true, "faceUp": false`), "", counted},
		{"a hidden zone with a card", card(`"home": "deck"`), zone("hidden", 5), maybe},
		{"a hidden zone with none, alike", "", zone("hidden", 5), maybe},
		{"a bag, whatever it holds", `, {"id": "x", "prefab": "bag", "position": [5, 1, 0], "contents": [{"prefab": "block"}]}`, "", maybe},
	} {
		t.Run(c.name, func(t *testing.T) {
			tb := parse(t, deck("AS 2S")+c.others, cmp.Or(c.zones, `"zones": []`))
			tb.does("blue", `{"type": "recall", "id": "deck"}`)
			for _, line := range []string{counted, maybe} {
				expect(t, "whether the log has "+line, strings.Contains(tb.log("blue"), line), line == c.want)
			}
			expect(t, "whether others are told", strings.Contains(tb.log("watcher"), "left out"), false)
		})
	}
}

func TestAStoneTakesTheNearestFreePoint(t *testing.T) {
	tb := game(t, "go")
	place := func(bowl string, x, z float64) string {
		id := tb.does("red", `{"type": "take", "id": %q}`, bowl).ID
		tb.drop("red", id, x, z)
		tb.settle()
		return id
	}
	black, white := place("black-bowl", 0, 0), place("white-bowl", 0.2, 0.1)
	tb.expectAt(black, scene.Vec3{0, 0.61, 0}, 0.02)
	tb.expectAt(white, scene.Vec3{0.6, 0.61, 0}, 0.02)
}

func TestAMarkerGoesOnAndOffAFigure(t *testing.T) {
	marker := func(id string, x int) string {
		return fmt.Sprintf(`{"id": %q, "prefab": "token", "size": [0.5, 0.06, 0.5], "position": [%d, 0.03, 6], "metadata": {"attachesOnDrop": true}}`, id, x)
	}
	for _, c := range []struct {
		name, release, parent string
	}{
		{"it comes off when it is put down elsewhere", `"position": [3, 2, 0], "land": true`, ""},
		{"or thrown", `"position": [3, 2, 0], "velocity": [3, 0, 0]`, ""},
		{"it goes from one figure to another", `"position": [-2, 2, 0], "land": true`, "orc"},
		{"a click leaves it on", `"land": false`, "hero"},
	} {
		t.Run(c.name, func(t *testing.T) {
			tb := parse(t, `{"id": "map", "prefab": "map", "position": [0, 0.05, 0], "size": [8, 0.1, 8], "locked": true, "grid": {"kind": "square", "cell": 2, "columns": 3, "rows": 3}},
				{"id": "hero", "prefab": "figure", "position": [0.9, 0.85, 0.9], "weld": true}, {"id": "orc", "prefab": "figure", "position": [-2, 0.85, 0]}, `+
				marker("hurt", 0)+", "+marker("stun", 2)).simulated()
			for _, id := range []string{"hurt", "stun"} { // the hero stands between squares, and the second lands on the first
				tb.drop("red", id, 0.9, 0.9)
				expect(t, "the parent of "+id, tb.Entity(id).Parent(), tb.Entity("hero"))
			}
			expect(t, "what a grab takes", tb.does("red", `{"type": "grab", "id": "stun"}`).Target, "stun")
			tb.does("red", `{"type": "release", "id": "stun", %s}`, c.release)
			tb.settle()
			expect(t, "the parent", tb.Entity("stun").Parent(), tb.Entity(c.parent))
			expect(t, "whether it lies on the ground", tb.at("stun")[1] < 0.2, c.parent == "")
			if c.parent != "hero" {
				tb.does("red", `{"type": "undo"}`)
				expect(t, "the parent after an undo", tb.Entity("stun").Parent(), tb.Entity("hero"))
			}
		})
	}
}
