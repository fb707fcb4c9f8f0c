package intents_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

func (tb *table) order(id string) string {
	var faces []string
	for _, item := range tb.Unpack(tb.Entity(id).Items) {
		faces = append(faces, item.Face)
	}
	return strings.Join(faces, " ")
}

func (tb *table) hand(seat scene.Seat) string {
	var faces []string
	for _, card := range tb.Hand(seat) {
		faces = append(faces, card.Face)
	}
	return strings.Join(faces, " ")
}

func (tb *table) expectNoSecret(who string) {
	tb.Helper()
	if known := string(roomtest.JSON(tb.views(who))) + tb.log(who); strings.Contains(known, "secret-") || tb.faces(who) != "" {
		tb.Fatalf("%s knows a secret: %s", who, known)
	}
}

func TestDealingGoesRoundFromTheDealersLeft(t *testing.T) {
	tb := parse(t, deck("AS 2S 3S 4S 5S 6S 7S"))
	tb.refused(intents.Empty, "owner", `{"type": "deal", "id": "deck", "count": 3}`)
	tb.does("owner", `{"type": "deal", "id": "deck", "count": 2}`)
	expect(t, "the hands", tb.hand("red")+", "+tb.hand("blue")+", "+tb.hand("white"), "AS 4S, 2S 5S, 3S 6S")
	expect(t, "what red sees", tb.faces("red"), "4S AS")
	tb.expectNoSecret("watcher")
	tb.refused(intents.Forbidden, "owner", `{"type": "undo"}`)
}

func TestAHand(t *testing.T) {
	tb := parse(t, deck("AS 2S 3S"))
	ids := tb.does("red", `{"type": "draw", "id": "deck", "count": 9}`).IDs
	tb.refused(intents.Empty, "red", `{"type": "draw", "id": "deck"}`)
	tb.does("red", `{"type": "arrange", "ids": [%q]}`, ids[2])
	expect(t, "the hand", tb.hand("red"), "3S AS 2S")
	expect(t, "the hand in a save", open(t, tb.Save()).hand("red"), "3S AS 2S")
	for _, verb := range []string{"grab", "play", "peek", "draw", "delete"} {
		tb.refused(intents.Restricted, "blue", `{"type": %q, "id": %q}`, verb, tb.handIDs("blue")[1])
	}

	played := tb.does("red", `{"type": "play", "id": %q, "faceUp": false}`, ids[0]).ID
	if played == ids[0] || tb.Entity(ids[0]) != nil {
		t.Fatal("a card that left the hand face down kept its id")
	}
	tb.expectNoSecret("blue")
	tb.refused(intents.Restricted, "owner", `{"type": "undo"}`)
	tb.does("red", `{"type": "show", "id": %q, "on": true}`, ids[1])
	tb.does("red", `{"type": "play", "id": %q, "position": [-5, 0, 0]}`, ids[2])
	expect(t, "what blue sees", tb.faces("blue"), "2S 3S")
	tb.expectLog("blue", "red played “secret-3S”")
}

func TestAFaceDownCardKeepsItsSecret(t *testing.T) {
	tb := parse(t, deck("AS 2S"))
	taken := tb.does("red", `{"type": "take", "id": "deck", "grab": true}`)
	tb.Stream(tb.players["red"], taken.Stream, scene.Pose{Position: scene.Vec3{0, 3, 0}, Rotation: scene.Identity().Rotation})
	tb.expectNoSecret("red")
	tb.does("red", `{"type": "release", "id": %q, "rotation": [0, 0, 1, 0]}`, taken.ID)
	tb.refused(intents.Forbidden, "red", `{"type": "duplicate", "ids": [%q]}`, taken.ID)
	trick := tb.refused(intents.Invalid, "red", `{"type": "batch", "intents": [{"type": "flip", "id": %q}, {"type": "shuffle", "id": %[1]q}]}`, taken.ID)
	expect(t, "the refusal of a batch that flipped it", trick, "A card is not a deck or a bag.")

	expect(t, "a peek", tb.does("red", `{"type": "peek", "id": %q}`, taken.ID).Items[0].Face, "AS")
	tb.expectLog("blue", "red peeked at a card")
	tb.expectNoSecret("blue")
}

func TestASearchTellsNothingOfTheOrder(t *testing.T) {
	var seen []string
	for _, order := range []string{"AS KH 2C", "2C AS KH"} {
		tb := parse(t, deck(order))
		seen = append(seen, string(roomtest.JSON(tb.does("red", `{"type": "search", "id": "deck"}`))))
		tb.does("red", `{"type": "draw", "id": "deck", "pick": 1}`)
		expect(t, "the picked card", tb.hand("red"), "AS")
		tb.expectLog("blue", "red searched the deck")
	}
	expect(t, "a search", seen[0], seen[1])
}

func TestStackingCuttingAndRecalling(t *testing.T) {
	tb := parse(t, deck("AS 2S 3S 4S 5S")).simulated()
	first := tb.does("red", `{"type": "take", "id": "deck"}`).ID
	second := tb.does("red", `{"type": "take", "id": "deck"}`).ID
	tb.drop("red", first, -4, 0)
	pile := tb.drop("red", second, -4.2, 0.1).ID
	expect(t, "the pile", tb.order(pile), "2S AS")

	third := tb.does("red", `{"type": "draw", "id": "deck"}`).IDs[0]
	tb.does("red", `{"type": "stack", "id": %q, "onto": %q, "bottom": true}`, third, pile)
	expect(t, "the deck dropped on the pile", tb.drop("red", "deck", -4, 0).ID, "deck")
	expect(t, "its order", tb.order("deck"), "4S 5S 2S AS 3S")

	tb.does("red", `{"type": "flip", "id": "deck"}`)
	expect(t, "the face of a face-up deck", tb.faces("blue"), "3S")
	tb.does("red", `{"type": "cut", "id": "deck", "count": 2}`)
	expect(t, "the faces after a cut", tb.faces("blue"), "2S 3S")
	tb.does("blue", `{"type": "draw", "id": "deck"}`)
	tb.does("red", `{"type": "spread", "id": "deck"}`)
	tb.settle()
	expect(t, "the faces after a spread", tb.faces("red"), "3S 4S 5S")

	tb.does("red", `{"type": "recall", "id": "deck"}`)
	expect(t, "the entities and items", fmt.Sprint(tb.Count().Entities, tb.Count().Contents), "1 5")
}

func TestACardThatFallsFaceUpBecomesPublicAtRest(t *testing.T) {
	// It leans past its balance, with its face not yet up.
	tb := parse(t, `{"id": "c", "prefab": "card", "face": "QH", "position": [0, 0.7, 0], "rotation": [0.57, 0, 0, 0.82]}`)
	expect(t, "the faces before", tb.faces("blue"), "")
	expect(t, "the faces after", tb.simulated().faces("blue"), "QH")
}

func TestChipsAndBags(t *testing.T) {
	tb := parse(t, `{"id": "stack", "prefab": "chip", "value": 5, "count": 10, "position": [0, 0.3, 0]},
		{"id": "other", "prefab": "chip", "value": 25, "position": [-3, 0.03, 0]},
		{"id": "bag", "prefab": "bag", "locked": true, "position": [6, 1, 0]},
		{"id": "bowl", "prefab": "bowl", "infinite": true, "position": [6, 1, 5], "contents": [{"prefab": "stone"}]}`).simulated()
	three := tb.does("red", `{"type": "take", "id": "stack", "count": 3}`).ID
	expect(t, "the chips left", tb.Entity("stack").Count, 7)
	tb.expectAt("stack", scene.Vec3{0, 0.21, 0}, 0.01)
	tb.refused(intents.Invalid, "red", `{"type": "stack", "id": "other", "onto": "stack"}`)
	tb.drop("red", three, 0.1, 0)
	expect(t, "the chips together", tb.Entity("stack").Count, 10)

	tb.drop("red", "stack", 6, 0)
	expect(t, "the stack out of the bag", tb.Entity(tb.does("blue", `{"type": "take", "id": "bag"}`).ID).Count, 10)
	for range 3 {
		tb.does("red", `{"type": "stack", "id": %q, "onto": "bowl"}`, tb.does("red", `{"type": "take", "id": "bowl"}`).ID)
	}
	expect(t, "the infinite bowl's items", len(tb.Entity("bowl").Items), 1)
}
