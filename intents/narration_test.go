package intents_test

import (
	"strings"
	"testing"
)

// linesSince returns what a player has read after so many lines.
func (tb *table) linesSince(who string, known int) string {
	var texts []string
	for _, line := range tb.Viewer(tb.players[who]).Log(nil)[known:] {
		texts = append(texts, line.Text)
	}
	return strings.Join(texts, "\n")
}

func TestTheLogTellsWhatAPlayerWouldNotice(t *testing.T) {
	const pieces = `{"id": "board", "prefab": "chessboard", "position": [-4, 0.15, 0], "locked": true, "grid": {"kind": "square", "cell": 1, "columns": 8, "rows": 8}},
		{"id": "knight", "prefab": "block", "label": "Knight", "size": [0.5, 0.5, 0.5], "position": [-1.5, 0.55, 3.5]},
		{"id": "life", "prefab": "counter", "label": "Life", "value": 20, "position": [4, 0.1, -3]},
		{"id": "a", "prefab": "token", "position": [3, 0.04, 0]}, {"id": "b", "prefab": "token", "position": [3, 0.04, 1]},
		{"id": "bag", "prefab": "bag", "position": [9, 0.65, -6], "contents": [{"prefab": "token", "label": "Gem"}]},
		{"id": "deck", "prefab": "deck", "faceUp": false, "position": [9, 0.02, -3], "contents": [{"prefab": "card", "face": "AS"}, {"prefab": "card", "face": "2S"}]}`
	const hidden = `"zones": [{"id": "z", "kind": "hidden", "label": "Screen", "position": [9, 1, 5], "size": [3, 2, 3], "seats": ["red"]}]`
	count := func(tb *table, who string, by int) { tb.does(who, `{"type": "count", "id": "life", "by": %d}`, by) }
	for name, c := range map[string]struct {
		play func(tb *table)
		want string
	}{
		"each move on a board, by its squares": {func(tb *table) {
			tb.drop("red", "knight", -2.5, 1.5)
			tb.drop("red", "knight", -3.5, -0.5)
		}, "red moved “Knight” from g1 to f3.\nred moved “Knight” from f3 to e5."},
		"no nudge": {func(tb *table) { tb.drop("red", "a", 3.05, 0) }, ""},
		"like moves as one": {func(tb *table) {
			tb.drop("red", "a", 2, 6)
			tb.Now++
			tb.drop("red", "b", 1, 6)
		}, "red moved 2 pieces to owner's side."},
		"a count from its first value to its last": {func(tb *table) {
			count(tb, "red", -1)
			count(tb, "red", -2)
		}, "red changed “Life” from 20 to 17."},
		"another player's count apart": {func(tb *table) {
			count(tb, "red", -1)
			count(tb, "owner", -2)
		}, "red changed “Life” from 20 to 19.\nowner changed “Life” from 19 to 17."},
		"a count after a pause apart": {func(tb *table) {
			count(tb, "red", -1)
			tb.Now += 60_000
			count(tb, "red", -2)
		}, "red changed “Life” from 20 to 19.\nred changed “Life” from 19 to 17."},
		"a run that only a hidden change interrupts": {func(tb *table) {
			count(tb, "red", -1)
			tb.does("red", `{"type": "spawn", "prefab": "block", "position": [9, 0.5, 5]}`)
			count(tb, "red", -2)
		}, "red changed “Life” from 20 to 17."},
		"draws added up": {func(tb *table) {
			tb.does("red", `{"type": "draw", "id": "deck"}`)
			tb.does("red", `{"type": "draw", "id": "deck"}`)
		}, "red drew 2 cards from the deck."},
		"out of a bag and in again": {func(tb *table) {
			tb.does("red", `{"type": "stack", "id": %q, "onto": "bag"}`, tb.does("red", `{"type": "take", "id": "bag"}`).ID)
		}, "red took “Gem” from the bag.\nred put “Gem” in the bag."},
		"only the ends of a move that were seen": {func(tb *table) {
			tb.drop("red", "knight", 9, 5)
			tb.drop("red", "knight", 8.5, 5.5)
			tb.drop("red", "knight", -0.5, 3.5)
		}, "red moved a piece from g1 out of sight.\nred brought “Knight” out to h1."},
		"a score": {func(tb *table) {
			tb.does("red", `{"type": "score", "seat": "blue", "by": 0.1}`)
			tb.does("red", `{"type": "score", "seat": "blue", "by": 0.2}`)
		}, "red changed the score of blue from 0 to 0.3."},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, pieces, hidden).simulated()
			known := len(tb.Viewer(tb.players["blue"]).Log(nil))
			c.play(tb)
			expect(t, "blue's log", tb.linesSince("blue", known), c.want)
		})
	}
}
