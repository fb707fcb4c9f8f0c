package intents_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
)

var (
	faceArt, backArt, meshArt = strings.Repeat("f", 64), strings.Repeat("b", 64), strings.Repeat("c", 64)

	assassin  = `"label": "Assassin", "text": "Assassin", "metadata": {"description": "Assassin"}, "states": [{"prefab": "tile", "label": "Assassin"}]`
	printed   = fmt.Sprintf(`"image": {"asset": %q}`, faceArt)
	ownBack   = fmt.Sprintf(`%s, "back": {"asset": %q}`, printed, backArt)
	sameBack  = fmt.Sprintf(`%s, "back": {"asset": %q}`, printed, faceArt)
	askToHide = `"hideWhenFaceDown": true`
)

var twoSided = map[string]string{
	"a tile with a back":             `"prefab": "tile", ` + ownBack,
	"a token with a back":            `"prefab": "token", ` + ownBack,
	"a cutout with a back":           `"prefab": "cutout", ` + ownBack,
	"a hidden tile with no art":      `"prefab": "tile", ` + askToHide,
	"a hidden tile with one image":   `"prefab": "tile", ` + askToHide + `, ` + sameBack,
	"a hidden checker":               `"prefab": "checker", ` + askToHide,
	"a hidden note":                  `"prefab": "note", ` + askToHide,
	"a hidden model":                 fmt.Sprintf(`"prefab": "model", %s, "model": {"asset": %q}`, askToHide, faceArt),
	"a hidden model under a texture": fmt.Sprintf(`"prefab": "model", %s, "model": {"asset": %q, "texture": %q}`, askToHide, meshArt, faceArt),
}

// tells reports whether blue's table and log, or some answers, have anything of the assassin's face.
func (tb *table) tells(answers ...any) bool {
	all := string(roomtest.JSON([]any{tb.views("blue"), tb.log("blue"), answers}))
	return strings.Contains(all, "Assassin") || strings.Contains(all, faceArt) || strings.Contains(all, "stateCount")
}

func TestATwoSidedPieceKeepsItsSecretAsACardDoes(t *testing.T) {
	for name, fields := range twoSided {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, `{"id": "it", "faceUp": false, "position": [0, 0.5, 0], `+fields+`, `+assassin+`},
				{"id": "bag", "prefab": "bag", "position": [6, 0.65, 0]}`)
			tb.drop("blue", "it", 2, 2)
			expect(t, "told after a drop", tb.tells(
				tb.refused(intents.Forbidden, "blue", `{"type": "duplicate", "ids": ["it"]}`),
				tb.refused(intents.Forbidden, "blue", `{"type": "savePrefab", "name": "Copy", "ids": ["it"]}`),
				tb.refused(intents.Invalid, "blue", `{"type": "state", "id": "it"}`),
				tb.refused(intents.Invalid, "blue", `{"type": "animate", "id": "it", "triggers": ["go"]}`),
				tb.refused(intents.Invalid, "blue", `{"type": "set", "id": "it", "metadata": {"a": 1}}`),
				tb.refused(intents.Invalid, "blue", `{"type": "batch", "intents": [{"type": "flip", "id": "it"}, {"type": "shuffle", "id": "it"}]}`),
			), false)
			expect(t, "what a peek shows", tb.does("red", `{"type": "peek", "id": "it"}`).Items[0].Label, "Assassin")
			tb.expectLog("blue", "red peeked at the ")
			expect(t, "told after another's peek", tb.tells(), false)

			tb.does("red", `{"type": "stack", "id": "it", "onto": "bag"}`)
			taken := tb.does("blue", `{"type": "take", "id": "bag"}`).ID
			expect(t, "told or followed out of a bag", tb.tells() || taken == "it", false)

			tb.does("blue", `{"type": "flip", "id": %q}`, taken)
			tb.expectLog("red", "blue turned “Assassin” face up.")
			expect(t, "its label, face up", strings.Contains(string(roomtest.JSON(tb.views("red"))), "Assassin"), true)
			tb.refused(intents.Forbidden, "blue", `{"type": "undo"}`)
		})
	}
}

func TestOnlyABackThatCoversHidesAFace(t *testing.T) {
	for name, c := range map[string]struct {
		fields string
		shown  bool
	}{
		"a tile with one image on both sides is no secret": {`"prefab": "tile", "faceUp": false, ` + sameBack, true},
		"nor is a standee on its head":                     {`"prefab": "standee", "faceUp": false, ` + ownBack, true},
		"a tile on its edge shows both sides":              {`"prefab": "tile", "rotation": [1, 0, 0, 1], ` + ownBack, true},
		"one that leans on its face does not":              {`"prefab": "tile", "rotation": [1, 0, 0, 0.6], ` + ownBack, false},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, "shown", parse(t, `{"id": "it", `+c.fields+`}`).tells(), c.shown)
		})
	}
}
