package intents_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const besideDeck = `{"id": "loose", "prefab": "card", "face": "KH", "position": [5, 0.01, 0]}, {"id": "held", "prefab": "card", "face": "QH", "hand": "red"},
	{"id": "hex", "prefab": "hex-tile", "face": "A", "position": [8, 0.04, 0]}, {"id": "die", "prefab": "d6", "position": [5, 0.2, 4]},
	{"id": "bag", "prefab": "bag", "position": [-6, 0.65, 0]}, {"id": "endless", "prefab": "bag", "infinite": true, "position": [-9, 0.65, 0], "contents": [{"prefab": "token"}]}, `

func TestDeckPlayThatIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		who, intent string
		reason      intents.Reason
	}{
		"tapping a card in the hand":      {"red", `"tap", "ids": ["held"], "on": true`, intents.Invalid},
		"tapping a die":                   {"red", `"tap", "ids": ["die"], "on": true`, intents.Invalid},
		"discarding another's card":       {"blue", `"discard", "ids": ["held"], "deck": "deck"`, intents.Restricted},
		"discarding nothing":              {"red", `"discard", "ids": [], "deck": "deck"`, intents.Invalid},
		"discarding a tile to cards":      {"red", `"discard", "ids": ["loose", "hex"], "deck": "deck"`, intents.Invalid},
		"discarding to a bag":             {"red", `"discard", "ids": ["loose"], "deck": "bag"`, intents.Invalid},
		"refilling with no discards":      {"red", `"refill", "id": "deck"`, intents.Empty},
		"reordering with no look":         {"red", `"reorder", "id": "deck", "top": [0]`, intents.Conflict},
		"leaving a card out of a reorder": {"red", `"batch", "intents": [{"type": "scry", "id": "deck", "count": 2}, {"type": "reorder", "id": "deck", "top": [0, 0]}]`, intents.Invalid},
		"looking at too many":             {"red", `"scry", "id": "deck", "count": 61`, intents.Limit},
		"a market past the limit":         {"red", `"setDeck", "id": "deck", "market": 13`, intents.Invalid},
		"pouring an endless bag":          {"red", `"pour", "id": "endless", "into": "bag"`, intents.Invalid},
		"pouring into an endless bag":     {"red", `"pour", "id": "deck", "into": "endless"`, intents.Invalid},
		"setting a face that is not had":  {"red", `"setDie", "id": "die", "face": 7`, intents.Invalid},
		"setting a die that rolls":        {"red", `"batch", "intents": [{"type": "roll", "id": "die"}, {"type": "setDie", "id": "die", "face": 1}]`, intents.Conflict},
		"a grid outside edit mode":        {"owner", `"tableGrid", "grid": {"kind": "hex", "cell": 1}`, intents.Forbidden},
	} {
		t.Run(name, func(t *testing.T) {
			parse(t, besideDeck+deck("AS 2S 3S")).refused(c.reason, c.who, `{"type": %s}`, c.intent)
		})
	}
}

func TestDiscardsKeepTheirPlaceAndComeRoundUnderTheDeck(t *testing.T) {
	tb := parse(t, besideDeck+deck("AS 2S 3S")).simulated()
	pile := tb.does("red", `{"type": "mill", "id": "deck"}`).ID
	expect(t, "the pile of a discard", tb.does("red", `{"type": "discard", "ids": ["held"], "deck": "deck"}`).ID, pile)
	tb.expectLog("blue", "put “QH” in the discards of the deck.")
	tb.drop("red", "loose", tb.at(pile)[0], tb.at(pile)[2])
	expect(t, "the discards", tb.order(pile), "AS QH KH")
	tb.does("red", `{"type": "refill", "id": "deck"}`)
	expect(t, "the top of the deck", tb.order("deck")[:5], "2S 3S")
	expect(t, "what is left on the pile", tb.order(pile), "")
	tb.does("red", `{"type": "draw", "id": "deck", "count": 5}`)
	tb.does("red", `{"type": "recall", "id": "deck"}`)
	expect(t, "how many the deck recalls", len(tb.Entity("deck").Items), 5)
}

func TestADiscardFromTheTableCanBeUndone(t *testing.T) {
	tb := parse(t, besideDeck+deck("AS")).simulated()
	tb.does("red", `{"type": "discard", "ids": ["loose"], "deck": "deck"}`)
	tb.does("red", `{"type": "undo"}`)
	tb.expectAt("loose", scene.Vec3{5, 0.01, 0}, 0.01)
}

func TestAMarketRestocksOnlyOnceACardHasGone(t *testing.T) {
	tb := parse(t, deck("AS 2S 3S 4S")).simulated()
	tb.does("red", `{"type": "setDeck", "id": "deck", "market": 2}`)
	expect(t, "the market", tb.faces("blue"), "2S AS")
	ace := slices.Collect(tb.CardsAndDecks())[slices.IndexFunc(slices.Collect(tb.CardsAndDecks()), func(e *room.Entity) bool { return e.Face == "AS" })].ID
	tb.expectAt(ace, scene.Vec3{tb.at("deck")[0] + 1.2, 0.01, tb.at("deck")[2]}, 0.01)
	tb.does("red", `{"type": "grab", "id": %q}`, ace)
	tb.does("red", `{"type": "release", "id": %q, "cancel": true}`, ace)
	expect(t, "the market after a change of mind", tb.faces("blue"), "2S AS")
	tb.does("red", `{"type": "draw", "id": %q}`, ace)
	expect(t, "the market after a purchase", tb.faces("blue"), "2S 3S")
	tb.expectLog("blue", "turned up “secret-3S” from the deck.")
}

func TestTapsInARowMakeOneLine(t *testing.T) {
	tb := parse(t, deck("AS 2S 3S")).simulated()
	ids := tb.does("red", `{"type": "turnUp", "id": "deck", "count": 2}`).IDs
	tb.expectLog("blue", "turned up “secret-AS”, “secret-2S” from the deck.")
	for _, id := range ids {
		tb.does("red", `{"type": "tap", "ids": [%q], "on": true}`, id)
	}
	expect(t, "the lines about tapping", strings.Count(tb.log("blue"), "tapped"), 1)
	tb.expectLog("blue", "tapped 2 cards.")
	tb.does("red", `{"type": "draw", "id": %q}`, ids[0])
	expect(t, "whether a card in the hand is tapped", tb.Entity(ids[0]).Tapped, false)
}

func TestADieRidesOnACard(t *testing.T) {
	for name, c := range map[string]struct {
		intent string
		rides  bool
	}{
		"and goes round with it":       {`"tap", "ids": ["loose"], "on": true`, true},
		"and stays on top in a flip":   {`"flip", "id": "loose"`, true},
		"and can be set there":         {`"setDie", "id": "die", "face": 2`, true},
		"until the card is drawn":      {`"draw", "id": "loose"`, false},
		"until the card is discarded":  {`"discard", "ids": ["loose"], "deck": "deck"`, false},
		"until the die is rolled away": {`"roll", "id": "die"`, false},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, besideDeck+deck("AS")).simulated()
			tb.drop("red", "die", 5.1, 0.2)
			tb.does("red", `{"type": %s}`, c.intent)
			tb.settle()
			die := tb.Entity("die")
			expect(t, "whether it rides", fmt.Sprint(die.Parent() != nil, die.Riding), fmt.Sprint(c.rides, c.rides))
			expect(t, "whether it is above the felt", tb.at("die")[1] > 0.19, true)
			expect(t, "whether it shows a value", tb.Viewer("").View(die).Value != nil, true)
		})
	}
}

func TestADecklistTakesFacesOnlyFromWhatItsPlayerCouldSearch(t *testing.T) {
	const pool = `{"id": "pool", "prefab": "deck", "faceUp": false, "position": [-6, 0.01, 0], %s "contents": [{"prefab": "card", "label": "Æther Bolt", "text": "Deal 3."}]}`
	for name, c := range map[string]struct{ fields, denied, text string }{
		"a deck in reach":             {text: "Deal 3."},
		"but not another seat's deck": {fields: `"playedBy": "blue",`},
		"and not without peeking":     {denied: `"peek"`},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, fmt.Sprintf(pool, c.fields))
			tb.does("owner", `{"type": "configure", "denied": [%s]}`, c.denied)
			list := &scene.Scene{Entities: []scene.Entity{{ID: "list", Prefab: "deck", FaceUp: new(false), Contents: []scene.Entity{{Prefab: "card", Traits: scene.Traits{Label: "æther-bolt"}}}}}}
			result := tb.referee.Apply(tb.players["red"], intents.ImportDecklist(list, scene.Vec3{}))
			deck := tb.Entity(result.IDs[0])
			expect(t, "the card's text", tb.Item(deck.Items[0]).Text, c.text)
			expect(t, "whether it is reported", len(result.Unmatched) == 1, c.text == "")
			expect(t, "whether the log tells of a look", strings.Contains(tb.log("blue"), "matched a decklist"), c.text != "")
			expect(t, "whose deck it is", deck.PlayedBy, "red")
		})
	}
}
