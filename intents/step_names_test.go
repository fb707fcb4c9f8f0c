package intents_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
)

const namedPieces = `{"id": "a", "prefab": "block", "label": "Pawn", "position": [-4, 2, 0]}, {"id": "b", "prefab": "block", "position": [-6, 2, 0]},
	{"id": "secret", "prefab": "block", "label": "Dragon", "position": [5, 2, 0]},
	{"id": "card", "prefab": "card", "label": "Ace", "faceUp": false, "position": [-8, 2, 0]}, `

// steps words what a player is told that undo and redo would take back.
func (tb *table) steps(who string) string {
	var all []string
	for _, s := range tb.does(who, `{"type": "steps"}`).Steps {
		all = append(all, fmt.Sprintf("%s: %s%s%s", tb.Player(s.Player).Name, s.Name, map[bool]string{true: ", undone"}[s.Redo], map[bool]string{true: ", for good"}[s.Irreversible]))
	}
	return strings.Join(all, "; ")
}

func TestAStepIsNamedForThoseWhoSawIt(t *testing.T) {
	const (
		move   = `{"type": "grab", "id": "a"}, {"type": "release", "id": "a", "position": [0, 2, 4]}`
		hidden = `{"type": "set", "id": "secret", "color": "#ff0000"}`
	)
	for _, c := range []struct{ name, intents, own, owners string }{
		{"a move", move, "red: move of “Pawn”", "red: move of “Pawn”"},
		{"a piece that is gone", `{"type": "delete", "id": "a"}`, "red: deletion of “Pawn”", "red: deletion of “Pawn”"},
		{"a piece that is new", `{"type": "spawn", "prefab": "d6"}`, "red: adding of the d6", "red: adding of the d6"},
		{"several pieces", move + `, {"type": "delete", "id": "b"}`, "red: move of “Pawn” and 1 more", "red: move of “Pawn” and 1 more"},
		{"a shuffle cannot be undone", `{"type": "shuffle", "id": "deck"}`, "red: shuffle of the deck, for good", "red: shuffle of the deck, for good"},
		{"a face-down card has no name", `{"type": "delete", "id": "card"}`, "red: deletion of a card", "red: deletion of a card"},
		{"a hidden step is not listed for an owner", hidden, "red: change to “Dragon”", ""},
		{"a hidden piece is not named or counted beside a public one", hidden + ", " + move, "red: move of “Pawn”", "red: move of “Pawn”"},
	} {
		t.Run(c.name, func(t *testing.T) {
			tb := parse(t, namedPieces+deck("AS 2S"), zone("hidden", 5))
			tb.does("red", `{"type": "batch", "intents": [%s]}`, c.intents)
			for _, referee := range []*intents.Referee{tb.referee, recalled(tb)} {
				tb.referee = referee
				expect(t, "what its player is told", tb.steps("red"), c.own)
				expect(t, "what an owner is told", tb.steps("owner"), c.owners)
				expect(t, "what another player is told", tb.steps("blue"), "")
			}
		})
	}
}

func TestTheLogNamesWhatWasUndone(t *testing.T) {
	tb := parse(t, namedPieces+deck("AS"), zone("hidden", 5))
	tb.drop("owner", "a", 0, 4)
	tb.does("red", `{"type": "delete", "id": "b"}`)
	expect(t, "the steps", tb.steps("owner"), "red: deletion of the block; owner: move of “Pawn”")

	tb.does("owner", `{"type": "undo", "player": "@owner"}`)
	tb.expectLog("watcher", "owner undid their move of “Pawn”.")
	tb.does("owner", `{"type": "undo"}`)
	tb.expectLog("watcher", "owner undid red's deletion of the block.")
	expect(t, "the steps", tb.steps("red"), "red: deletion of the block, undone")
	tb.does("red", `{"type": "redo"}`)
	tb.expectLog("watcher", "red redid their deletion of the block.")

	tb.does("red", `{"type": "set", "id": "secret", "position": [5, 2.2, 0]}`)
	tb.does("red", `{"type": "undo"}`)
	tb.expectLog("red", "red undid their change to “Dragon”.")
	expect(t, "whether an owner reads of it", strings.Contains(tb.log("owner"), "Dragon"), false)
}

func TestARefusedUndoNamesWhereThePieceWouldGo(t *testing.T) {
	t.Run("a hand", func(t *testing.T) {
		tb := parse(t, deck("AS 2S 3S"))
		tb.does("red", `{"type": "delete", "id": %q}`, tb.does("red", `{"type": "draw", "id": "deck"}`).IDs[0])
		expect(t, "the message", tb.refused(intents.Restricted, "owner", `{"type": "undo"}`),
			"That card would go back to the red seat's hand, so only its player can bring it back.")
		tb.does("red", `{"type": "undo"}`)
	})
	t.Run("a zone", func(t *testing.T) {
		tb := parse(t, namedPieces+deck("AS"), zone("restricted", 5))
		tb.does("red", `{"type": "delete", "id": "secret"}`)
		expect(t, "the message", tb.refused(intents.Restricted, "owner", `{"type": "undo"}`),
			"That would put “Dragon” back in a zone that belongs to other seats.")
	})
}
