package intents_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/sheet"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

func sheetScene(t testing.TB, rows string) *scene.Scene {
	t.Helper()
	r := importers.NewResult(importers.DefaultLimits())
	if err := sheet.Import(r, "spells.csv", []byte("name,count,text,back\n"+strings.ReplaceAll(rows, " ", "\n")), nil); err != nil {
		t.Fatal(err)
	}
	return r.Scene
}

// playtest deals a sheet's first cards: face up on the table, into red's hand, and into a bag.
func playtest(t testing.TB, rows string) *table {
	s := sheetScene(t, rows)
	s.Entities = append(s.Entities, scene.Entity{ID: "bag", Prefab: "bag", Placement: scene.Placement{Position: &scene.Vec3{6, 0.65, 0}}})
	tb := open(t, s)
	tb.does("red", `{"type": "flip", "id": %q}`, tb.does("red", `{"type": "take", "id": "deck-1"}`).ID)
	tb.does("red", `{"type": "draw", "id": "deck-1"}`)
	tb.does("red", `{"type": "stack", "id": %q, "onto": "bag"}`, tb.does("red", `{"type": "take", "id": "deck-1"}`).ID)
	return tb
}

func (tb *table) revises(who, rows string) intents.Result {
	tb.Helper()
	result := tb.referee.Apply(tb.players[who], intents.Import(sheetScene(tb, rows), scene.Vec3{}))
	if err := tb.Validate(); err != nil {
		tb.Fatal(err)
	}
	return result
}

// allCards lists the cards of the room, wherever they are.
func (tb *table) allCards() string {
	var all []string
	for _, e := range tb.Save().Entities {
		for _, card := range append(slices.Clone(e.Contents), e) {
			if card.Prefab == "card" {
				all = append(all, card.Label+card.Text)
			}
		}
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func TestASheetUpdatesItsCardsInPlace(t *testing.T) {
	for name, c := range map[string]struct{ rows, cards, hand string }{
		"new text reaches every card":          {"E,1,5 D,1,4 C,1,3 B,1,2 A,1,1", "A1 B2 C3 D4 E5", "B"},
		"new rows and copies go into the deck": {"A B,2 C D E F", "A B B C D E F", "B"},
		"a cut card leaves the table":          {"B C D E", "B C D E", "B"},
		"a cut card in a hand is replaced":     {"A C D", "A C D", "D"},
	} {
		t.Run(name, func(t *testing.T) {
			tb := playtest(t, "A B C D E")
			held := tb.Hand("red")[0]
			expect(t, "accepted", tb.revises("owner", c.rows).OK, true)
			expect(t, "the cards", tb.allCards(), c.cards)
			expect(t, "red's card", tb.Hand("red")[0], held)
			expect(t, "its name", held.Label, c.hand)
			expect(t, "the bag's count", len(tb.Entity("bag").Items), 1)
			tb.expectLog("blue", "updated the cards")
		})
	}
}

func TestAnUpdateLooksAlikeWhereverTheCutCardWas(t *testing.T) {
	var first string
	for _, order := range []string{"A B C D E", "A C B D E", "A C D B E", "A E D C B"} {
		tb := playtest(t, order)
		expect(t, "accepted", tb.revises("owner", "A C D E").OK, true)
		seen := string(roomtest.JSON(tb.views("blue"))) + tb.log("blue")
		if first == "" {
			first = seen
		}
		expect(t, "what blue sees after dealing "+order, seen, first)
	}
}

func TestAnUpdateIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		who, rows string
		reason    intents.Reason
	}{
		"from a player":                     {"blue", "A B C D E", intents.Forbidden},
		"if new backs would mark the cards": {"owner", "A,1,,#111111 B,1,,#222222 C D E", intents.Invalid},
		"if the deck cannot fill the gaps":  {"owner", "A B", intents.Invalid},
	} {
		t.Run(name, func(t *testing.T) {
			tb := playtest(t, "A B C D E")
			before, result := tb.state(), tb.revises(c.who, c.rows)
			if result.OK || result.Reason != c.reason || tb.state() != before {
				t.Errorf("got %s", roomtest.JSON(result))
			}
		})
	}
}
