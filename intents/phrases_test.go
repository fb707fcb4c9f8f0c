package intents_test

import (
	"testing"

	"github.com/baize/baize/internal/testing/roomtest"
)

func TestAPhraseTellsNoMoreThanTheEnglish(t *testing.T) {
	for _, c := range []struct{ name, piece, english, phrase string }{
		{"a piece goes by its prefab's label", `"prefab": "pawn"`, "the pawn", `{"key":"piece.the-pawn"}`},
		{"a label is given as it is", `"prefab": "pawn", "label": "Rex"`, "“Rex”", `{"key":"quoted","values":{"label":"Rex"}}`},
		{"a face-down card has no name", `"prefab": "card", "face": "AS", "label": "Ace of spades", "faceUp": false`, "a card", `{"key":"piece.a-card"}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			tb := parse(t, `{"id": "it", "position": [0, 1, 0], `+c.piece+`}`)
			last := func(slot string) (any, string) {
				lines := tb.Viewer(tb.players["watcher"]).Log(nil)
				line := lines[len(lines)-1]
				return line.Values[slot], string(roomtest.JSON(line.Phrases[slot]))
			}
			tb.does("red", `{"type": "delete", "id": "it"}`)
			english, phrase := last("piece")
			expect(t, "the value", english, any(c.english))
			expect(t, "its phrase", phrase, c.phrase)

			tb.referee = recalled(tb) // a step's phrase outlasts a restart
			step := `{"key":"step-delete","values":{"piece":` + c.phrase + `}}`
			expect(t, "the next step", string(roomtest.JSON(tb.does("red", `{"type": "steps"}`).Steps[0].Phrase)), step)
			tb.does("red", `{"type": "undo"}`)
			_, phrase = last("step")
			expect(t, "the step that was undone", phrase, step)
		})
	}
}
