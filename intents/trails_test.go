package intents_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

const (
	longDeck  = "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS"
	knownCard = `{"id": "known", "prefab": "card", "face": "QH", "position": [4, 0.1, 0]}`
)

func (tb *table) handIDs(who string) []string {
	var ids []string
	for _, card := range tb.Hand("red") {
		ids = append(ids, tb.Viewer(tb.players[who]).ID(card))
	}
	return ids
}

func TestAKnownCardCannotBeFollowedThroughAHand(t *testing.T) {
	for name, rearrange := range map[string]func(*table){
		"by arrange": func(tb *table) { tb.does("red", `{"type": "arrange", "ids": ["known"]}`) },
		"by a drag within the hand": func(tb *table) {
			before, to := roomtest.JSON(tb.views("blue")), tb.Hand("red")[0].World().Position.Add(scene.Vec3{0, 0, -0.3})
			stream := tb.does("red", `{"type": "grab", "id": "known"}`).Stream
			tb.Stream(tb.players["red"], stream, scene.Pose{Position: to, Rotation: scene.Identity().Rotation})
			expect(tb, "what blue sees of the drag", string(roomtest.JSON(tb.views("blue"))), string(before))
			tb.does("red", `{"type": "release", "id": "known"}`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, deck("AS 2S 3S")+","+knownCard)
			tb.does("red", `{"type": "draw", "id": "deck", "count": 2}`)
			tb.does("red", `{"type": "draw", "id": "known"}`)
			before := tb.handIDs("blue")
			rearrange(tb)
			expect(t, "the hand", tb.hand("red"), "QH AS 2S")
			after := tb.handIDs("blue")
			if slices.ContainsFunc(after, func(id string) bool { return slices.Contains(before, id) }) {
				t.Fatalf("blue knew the hand as %v, and now as %v", before, after)
			}
			expect(t, "the id that its holder has", tb.handIDs("red")[0], "known")
			tb.refused(intents.NotFound, "blue", `{"type": "grab", "id": "known"}`)
			tb.refused(intents.Restricted, "blue", `{"type": "grab", "id": %q}`, after[0])
			tb.refused(intents.Forbidden, "red", `{"type": "undo"}`) // the draw, since the order is no step
			expect(t, "the id with which it is played", tb.does("red", `{"type": "play", "id": "known"}`).ID, after[0])
		})
	}
}

func TestUndoFollowsNoCardIntoAHandOrADeck(t *testing.T) {
	for name, hide := range map[string][]string{
		"a rearranged hand": {`{"type": "draw", "id": "known"}`, `{"type": "arrange", "ids": ["known"]}`},
		"a deck that is spread": {
			`{"type": "stack", "id": "known", "onto": "deck"}`, `{"type": "shuffle", "id": "deck"}`, `{"type": "spread", "id": "deck"}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, deck("AS 2S")+","+knownCard)
			tb.drop("blue", "known", 6, 3)
			for _, intent := range hide {
				tb.does("red", "%s", intent)
			}
			tb.refused(intents.NotFound, "blue", `{"type": "undo"}`)
		})
	}
}

func TestUndoDoesNotTellWhetherASecretChanged(t *testing.T) {
	t.Run("a shuffle that keeps the order", func(t *testing.T) {
		tb := parse(t, deck("AS")+","+knownCard)
		tb.does("blue", `{"type": "stack", "id": "known", "onto": "deck"}`)
		order := tb.order("deck")
		tb.does("red", `{"type": "shuffle", "id": "deck"}`)
		for tb.order("deck") != order {
			tb.does("red", `{"type": "shuffle", "id": "deck"}`)
		}
		tb.refused(intents.NotFound, "blue", `{"type": "undo"}`)
	})
	t.Run("a label that a face-down card had already", func(t *testing.T) {
		tb := parse(t, `{"id": "c", "prefab": "card", "label": "Assassin", "faceUp": false}`)
		tb.does("blue", `{"type": "set", "id": "c", "label": "Assassin"}`)
		tb.does("blue", `{"type": "undo"}`)
	})
}

func TestACopyTellsNoOrder(t *testing.T) {
	inner := deck(longDeck)
	for name, c := range map[string]struct{ entity, copy string }{
		"of a deck in a bag":        {`"prefab": "bag", "contents": [` + inner + `]`, `{"type": "duplicate", "ids": ["it"]}`},
		"of a deck two bags deep":   {`"prefab": "bag", "contents": [{"prefab": "bag", "contents": [` + inner + `]}]`, `{"type": "duplicate", "ids": ["it"]}`},
		"in a prefab":               {`"prefab": "bag", "contents": [` + inner + `]`, `{"type": "savePrefab", "name": "Kit", "ids": ["it"]}`},
		"of a deck that is a state": {`"prefab": "block", "states": [` + inner + `]`, `{"type": "duplicate", "ids": ["it"]}`},
		"from an endless bag":       {`"prefab": "bag", "infinite": true, "contents": [` + inner + `]`, `{"type": "take", "id": "it"}`},
		"of an endless bag":         {`"prefab": "bag", "infinite": true, "contents": [` + inner + `]`, `{"type": "duplicate", "ids": ["it"]}`},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, `{"id": "it", `+c.entity+`}`)
			tb.does("red", "%s", c.copy)
			saved := tb.Save()
			for _, prefab := range saved.Prefabs {
				saved.Entities = append(saved.Entities, prefab.Entities...)
			}
			orders := deckOrders(saved.Entities)
			if len(orders) != 2 || orders[0] != longDeck || orders[1] == longDeck || len(orders[1]) != len(longDeck) {
				t.Fatalf("the original and its copy have the orders %q", orders)
			}
		})
	}
}

func deckOrders(entities []scene.Entity) (orders []string) {
	for _, e := range entities {
		if e.Prefab == "deck" {
			var faces []string
			for _, card := range e.Contents {
				faces = append(faces, card.Face)
			}
			orders = append(orders, strings.Join(faces, " "))
		}
		orders = slices.Concat(orders, deckOrders(e.Contents), deckOrders(e.States))
	}
	return orders
}

func TestACopyIsNoWayRoundALook(t *testing.T) {
	tb := parse(t, deck("AS")+`, {"id": "c", "prefab": "card", "faceUp": false, "position": [3, 0.1, 0]},
		{"id": "bowl", "prefab": "bag", "infinite": true, "position": [6, 0.5, 0]}`)
	tb.refused(intents.Forbidden, "red", `{"type": "stack", "id": "c", "onto": "bowl"}`)
	tb.does("owner", `{"type": "configure", "denied": ["peek"]}`)
	tb.refused(intents.Forbidden, "red", `{"type": "duplicate", "ids": ["deck"]}`)
	tb.refused(intents.Forbidden, "red", `{"type": "stack", "id": "deck", "onto": "bowl"}`)
}

func TestARefusedBatchTellsNothingOfAFace(t *testing.T) {
	for _, probe := range []string{
		`{"type": "state", "id": "c", "state": 99}`,
		`{"type": "state", "id": "c", "state": 1}`,
		`{"type": "set", "id": "c", "metadata": {"more": "` + strings.Repeat("x", 2500) + `"}}`,
		`{"type": "duplicate", "ids": ["c"]}`,
	} {
		var answers []string
		for _, secret := range []string{`"label": "A"`, `"metadata": {"a": "` + strings.Repeat("x", 2500) + `"}, "states": [{"prefab": "card"}]`} {
			tb := parse(t, `{"id": "c", "prefab": "card", "faceUp": false, `+secret+`}`)
			batch := fmt.Sprintf(`{"type": "batch", "intents": [{"type": "flip", "id": "c"}, %s, {"type": "flip", "id": "none"}]}`, probe)
			answers = append(answers, string(roomtest.JSON(tb.send("red", batch))))
		}
		expect(t, "the answer for another card", answers[1], answers[0])
	}
}

func TestASearchTellsNoOrder(t *testing.T) {
	for _, items := range [][2]string{
		{`{"prefab": "counter", "value": 1}`, `{"prefab": "counter", "value": 2}`},
		{`{"prefab": "block", "metadata": {"a": 1}}`, `{"prefab": "block", "metadata": {"a": 2}}`},
		{`{"prefab": "bag"}`, `{"prefab": "bag", "contents": [{"prefab": "block"}]}`},
	} {
		found := func(first, second string) string {
			tb := parse(t, `{"id": "bag", "prefab": "bag", "contents": [`+first+","+second+`]}`)
			return string(roomtest.JSON(tb.does("red", `{"type": "search", "id": "bag"}`)))
		}
		expect(t, "the search of the other order", found(items[1], items[0]), found(items[0], items[1]))
	}
}

func TestANewcomerGetsNoLineOfTheSeatsLastPlayer(t *testing.T) {
	tb := parse(t, chain("a"), zone("hidden", 0))
	tb.does("red", `{"type": "delete", "id": "a"}`)
	tb.expectLog("red", "deleted")
	tb.does("owner", `{"type": "kick", "player": "@red"}`)
	tb.admit(intents.Applicant{Name: "newcomer", Seat: "red", Owner: true})
	if strings.Contains(tb.log("newcomer"), "deleted") {
		t.Fatalf("the newcomer reads:\n%s", tb.log("newcomer"))
	}
}
