package intents_test

import (
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
)

func TestReplacingAPicture(t *testing.T) {
	old, next := strings.Repeat("a", 64), strings.Repeat("b", 64)
	image := `{"asset": "` + old + `"}`
	for name, c := range map[string]struct {
		fields, slot string
		copies       int
		refusal      intents.Reason
	}{
		"a card's face":                      {`"card", "image": ` + image, "image", 1, ""},
		"a tile's one picture on both sides": {`"tile", "image": ` + image + `, "back": ` + image, "image", 2, ""},
		"a locked board":                     {`"board", "locked": true`, "image", 1, ""},
		"scenery":                            {`"mat", "scenery": true`, "image", 1, ""},
		"a model's texture":                  {`"model", "model": ` + image, "texture", 1, ""},
		"the back of each card in a deck":    {`"deck", "faceUp": false, "contents": [{"prefab": "card"}, {"prefab": "card"}]`, "back", 3, ""},
		"not a deck's face":                  {`"deck", "contents": [{"prefab": "card"}]`, "image", 0, intents.Invalid},
		"not a texture with no model":        {`"block"`, "texture", 0, intents.Invalid},
		"not another slot":                   {`"card"`, "pdf", 0, intents.Invalid},
		"not while the face is a secret":     {`"tile", "faceUp": false, "image": {"asset": "` + strings.Repeat("c", 64) + `"}, "back": ` + image, "back", 0, intents.Invalid},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, `{"id": "it", "prefab": `+c.fields+`}`)
			const intent = `{"type": "picture", "id": "it", "slot": %q, "asset": %q}`
			copies := func() int { return strings.Count(string(roomtest.JSON(tb.Save())), next) }
			tb.refused(intents.Forbidden, "owner", intent, c.slot, next)
			tb.does("owner", `{"type": "editMode", "on": true}`)
			if c.refusal != "" {
				tb.refused(c.refusal, "owner", intent, c.slot, next)
				return
			}
			tb.refused(intents.Invalid, "owner", intent, c.slot, "http://art.example/a.png")
			tb.does("owner", intent, c.slot, next)
			expect(t, "the copies of the picture", copies(), c.copies)
			tb.does("owner", `{"type": "undo"}`)
			expect(t, "the copies after an undo", copies(), 0)
		})
	}
}
