package intents_test

import (
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/room/scene"
)

func (tb *table) held(seat scene.Seat) string {
	var faces []string
	for _, card := range tb.Hand(seat) {
		faces = append(faces, card.Face)
	}
	return strings.Join(faces, " ")
}

const dealtHands = `{"id": "r1", "prefab": "card", "face": "AS", "hand": "red"}, {"id": "r2", "prefab": "card", "face": "2S", "hand": "red"},
	{"id": "b1", "prefab": "card", "face": "3S", "hand": "blue"}, {"id": "t1", "prefab": "card", "face": "4S", "hand": "teal"},
	{"id": "loose", "prefab": "card", "face": "5S"}`

func TestTradesThatAreRefused(t *testing.T) {
	for name, c := range map[string]struct {
		who, intent string
		reason      intents.Reason
	}{
		"giving another's card":              {"blue", `"give", "ids": ["r1"], "seat": "white"`, intents.Restricted},
		"giving a card from the table":       {"red", `"give", "ids": ["loose"], "seat": "blue"`, intents.Invalid},
		"giving nothing":                     {"red", `"give", "ids": [], "seat": "blue"`, intents.Invalid},
		"giving to oneself":                  {"red", `"give", "ids": ["r1"], "seat": "red"`, intents.Invalid},
		"giving to no seat":                  {"red", `"give", "ids": ["r1"], "seat": "mauve"`, intents.Invalid},
		"stealing from an empty hand":        {"red", `"steal", "seat": "white"`, intents.Empty},
		"stealing from a seat with nobody":   {"red", `"steal", "seat": "teal"`, intents.Restricted},
		"stealing no card":                   {"red", `"steal", "seat": "blue", "count": 0`, intents.Invalid},
		"stealing as a spectator":            {"watcher", `"steal", "seat": "blue"`, intents.Forbidden},
		"passing across":                     {"red", `"passHands", "direction": "across"`, intents.Invalid},
		"whispering to nobody":               {"red", `"chat", "text": "psst", "to": "nobody"`, intents.NotFound},
		"speaking to a team that is not had": {"red", `"chat", "text": "psst", "to": "team"`, intents.Invalid},
		"a score past the limit":             {"red", `"score", "seat": "red", "by": 1e300`, intents.Invalid},
	} {
		t.Run(name, func(t *testing.T) { parse(t, dealtHands).refused(c.reason, c.who, `{"type": %s}`, c.intent) })
	}
}

func TestHandsPassAmongTheSeatedAlone(t *testing.T) {
	tb := parse(t, dealtHands)
	tb.does("red", `{"type": "passHands", "direction": "right"}`)
	expect(t, "how many white has", len(tb.Hand("white")), 2)
	expect(t, "the other hands", tb.held("red")+"|"+tb.held("blue")+"|"+tb.held("teal"), "3S||4S")
	tb.refused(intents.Forbidden, "red", `{"type": "undo"}`)
}

func TestAPassedHandIsInAnOrderThatItsLastHolderDoesNotKnow(t *testing.T) {
	tb, orders := parse(t, dealtHands), map[string]bool{}
	for range 20 {
		before := tb.Hand("red")[0].ID
		tb.does("red", `{"type": "passHands", "direction": "left"}`)
		orders[tb.held("blue")] = true
		for _, card := range tb.Hand("blue") {
			expect(t, "whether red can follow a card", tb.Viewer(tb.players["red"]).Follows(card, before) || card.ID == before, false)
		}
		tb.does("red", `{"type": "passHands", "direction": "right"}`)
	}
	expect(t, "the orders", len(orders), 2)
}

func TestTeammatesShareOnlyWhileTheyAreTeammatesAndShare(t *testing.T) {
	tb := parse(t, dealtHands+`, {"id": "gold", "prefab": "block", "position": [8, 0.5, 0]}`,
		`"zones": [{"id": "z", "kind": "hidden", "position": [8, 1, 0], "size": [3, 2, 3], "seats": ["red"]}]`)
	sees := func(when string, want bool) {
		t.Helper()
		expect(t, when+", whether blue sees red's card", tb.Entity("r1").ShowsFace("blue"), want)
		expect(t, when+", whether blue sees red's piece", tb.Entity("gold").SeenBy().Has("blue"), want)
		for _, other := range []scene.Seat{"white", ""} {
			expect(t, when+", whether another sees either", tb.Entity("r1").ShowsFace(other) || tb.Entity("gold").SeenBy().Has(other), false)
		}
	}
	for who, team := range map[string]string{"red": "Sun", "blue": " sun ", "watcher": "Sun"} {
		tb.does("owner", `{"type": "assignTeam", "player": %q, "team": %q}`, tb.players[who], team)
	}
	sees("before they share", false)
	tb.does("owner", `{"type": "configure", "teamsShare": true}`)
	sees("while they share", true)
	tb.refused(intents.Restricted, "blue", `{"type": "play", "id": "r1"}`)
	tb.does("red", `{"type": "seat", "seat": null}`)
	sees("once red has stood up", false)
}

func TestTeamsStayForTheNextGameButShareNothingOfIt(t *testing.T) {
	tb := parse(t, dealtHands)
	for _, who := range []string{"red", "blue"} {
		tb.does("owner", `{"type": "assignTeam", "player": %q, "team": "Sun"}`, tb.players[who])
	}
	tb.does("owner", `{"type": "configure", "teamsShare": true}`)
	if _, err := tb.Replace(tb.Setup()); err != nil {
		t.Fatal(err)
	}
	expect(t, "blue's team", tb.Seated("blue").Team, "Sun")
	expect(t, "whether blue sees red's card", tb.Hand("red")[0].ShowsFace("blue"), false)
}

func TestAScoreIsUndoneSavedAndReset(t *testing.T) {
	tb := parse(t, dealtHands)
	tb.does("red", `{"type": "score", "seat": "red", "by": 5}`)
	tb.does("red", `{"type": "score", "seat": "red", "to": 40}`)
	tb.does("red", `{"type": "undo"}`)
	expect(t, "the score in a save", *open(t, tb.Save()).Score("red"), 5)
	if err := tb.Reset(); err != nil || tb.Score("red") != nil {
		t.Fatalf("a reset gave %v, and left the score", err)
	}
}

func TestDominoesAreDealtFromTheirBagAndRecalledToIt(t *testing.T) {
	tb := game(t, "dominoes")
	tb.does("red", `{"type": "deal", "id": "boneyard", "count": 5}`)
	for _, tile := range tb.Hand("red")[:2] {
		tb.does("red", `{"type": "play", "id": %q, "position": [0.8, 0, 0]}`, tile.ID)
	}
	expect(t, "the pieces, of which none has made a pile", tb.Count().Entities, 2+15)
	tb.does("blue", `{"type": "recall", "id": "boneyard"}`)
	expect(t, "the tiles in the bag", len(tb.Entity("boneyard").Items), 28)
}

func TestABatchCannotProbeWhatARecallLeft(t *testing.T) {
	tb := parse(t, deck("AS")+`, {"id": "own", "prefab": "card", "home": "deck", "hand": "red"}, {"id": "foreign", "prefab": "card", "hand": "red"}`)
	for _, id := range []string{"own", "foreign"} {
		tb.refused(intents.NotFound, "blue", `{"type": "batch", "intents": [{"type": "recall", "id": "deck"}, {"type": "grab", "id": %q}]}`, id)
	}
	tb.does("blue", `{"type": "batch", "intents": [{"type": "recall", "id": "deck"}, {"type": "draw", "id": "deck", "count": 2}]}`)
}
