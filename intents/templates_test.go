package intents_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/arttest"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

const (
	beasts = "name,cost,kind,portrait,text\nWolf,2,Wild,wolf.png,Gain {paw}.\nCat,1,Tame,,Nap.\nBear,5,Wild,,Roar."
	square = `{"size": [70, 70], "tintBy": "Kind", "tints": {"wild": "#00aa00"}, "layers": [{"box": [0, 0, 9, 9], "text": %q}]}`
)

// designed has the wolf in red's hand, and a template on its deck.
func designed(t testing.TB) *table {
	tb := open(t, filesScene(t, "", "beasts.csv", beasts, "wolf.png", string(arttest.PNG(5, 7, 1, 255)), "Paw.png", string(arttest.PNG(5, 5, 2, 255))))
	tb.does("red", `{"type": "draw", "id": "deck-1"}`)
	tb.designs("[cost]")
	return tb
}

func (tb *table) designs(text string) {
	tb.Helper()
	tb.does("owner", `{"type": "template", "id": "deck-1", "template": `+square+`}`, text)
}

// templates returns what a player is sent of the room's templates, by id.
func (tb *table) templates(who string) map[string]scene.TemplateView {
	all := map[string]scene.TemplateView{}
	for _, ref := range tb.Projected() {
		if _, id, view := tb.Viewer(tb.players[who]).Record(ref); ref.Kind == "sheet" && view != nil {
			all[id] = view.(scene.TemplateView)
		}
	}
	return all
}

// drawn describes the cards that a player can draw from a template.
func (tb *table) drawn(who string) string {
	var cards []string
	for _, v := range tb.views(who) {
		if f := v.Fields; f != nil {
			layers := tb.templates(who)[f.Template].Layers
			cards = append(cards, fmt.Sprint(layers[0].Text, " ", f.Values["cost"], " ", f.Tint, " ", len(f.Pictures), " ", v.Size[0]))
		}
	}
	return strings.Join(cards, ", ")
}

func TestATemplateGoesWithItsDeck(t *testing.T) {
	const wolf = "[cost] 2 #00aa00 2 1.11"
	for name, c := range map[string]struct {
		then func(tb *table) *table
		want string
	}{
		"it reaches a card in a hand": {func(tb *table) *table { return tb }, wolf},
		"a save holds it": {func(tb *table) *table {
			saved, err := scene.Parse(roomtest.JSON(tb.Save()))
			if err != nil {
				tb.Fatal(err)
			}
			expect(tb, "the assets", len(saved.Assets()), 2)
			return open(tb, saved)
		}, wolf},
		"an update keeps it, and the pictures that it came without": {func(tb *table) *table {
			tb.drops("owner", filesScene(tb, "", "beasts.csv", strings.Replace(beasts, "Wolf,2", "Wolf,3", 1)))
			return tb
		}, "[cost] 3 #00aa00 2 1.11"},
		"undo takes it back": {func(tb *table) *table {
			tb.does("owner", `{"type": "undo"}`)
			expect(tb, "the templates", len(tb.templates("red")), 0)
			tb.expectLog("red", "undid their design of “beasts”.")
			return tb
		}, ""},
		"a new layout is undone though a card has been drawn since": {func(tb *table) *table {
			tb.designs("[name]")
			tb.does("blue", `{"type": "draw", "id": "deck-1"}`)
			tb.does("owner", `{"type": "undo", "player": "@owner"}`)
			return tb
		}, wolf},
		"it can be taken off": {func(tb *table) *table {
			tb.does("owner", `{"type": "template", "id": "deck-1"}`)
			return tb
		}, ""},
	} {
		t.Run(name, func(t *testing.T) { expect(t, "red's cards", c.then(designed(t)).drawn("red"), c.want) })
	}
}

func TestATemplateDrawsItsCardsInAnotherRoom(t *testing.T) {
	there := designed(t)
	there.does("red", `{"type": "flip", "id": "deck-1"}`)
	tb := parse(t, "")
	for range 2 {
		expect(t, "the import", tb.referee.Apply(tb.players["owner"], intents.Import(there.Save(), scene.Vec3{})).OK, true)
	}
	expect(t, "the templates", len(tb.templates("blue")), 2)
	expect(t, "the decks' top cards", tb.drawn("blue"), "[cost] 5 #00aa00 0 1.11, [cost] 5 #00aa00 0 1.11")
}

func TestATemplateTellsNothingOfItsCards(t *testing.T) {
	tb := designed(t)
	sent := string(roomtest.JSON([]any{tb.templates("blue"), tb.views("blue")}))
	for _, secret := range append(tb.Save().Assets(), "Wolf", "wild", "Wild", "#00aa00") {
		if strings.Contains(sent, secret) {
			t.Errorf("blue is sent %q in %s", secret, sent)
		}
	}
}

func TestOnlyAnOwnerDesignsAndPrints(t *testing.T) {
	tb := designed(t)
	for intent, line := range map[string]string{"openTemplate": "opened the design of", "print": "to print", "template": "changed the design of"} {
		tb.refused(intents.Forbidden, "red", `{"type": %q, "id": "deck-1"}`, intent)
		var names []string
		for _, card := range tb.does("owner", `{"type": %q, "id": "deck-1"}`, intent).Items {
			names = append(names, card.Label)
		}
		expect(t, intent, slices.Equal(names, map[string][]string{"openTemplate": {"Bear", "Cat", "Wolf"}, "print": {"Bear", "Cat"}}[intent]), true)
		tb.expectLog("blue", line)
	}
}

func TestABadTemplateIsRefusedWithItsCause(t *testing.T) {
	tb := designed(t)
	for cause, template := range map[string]string{
		"size must be":     `"size": [6, 88], "layers": [{"box": [0, 0, 9, 9]}]`,
		"1 to 40 layers":   `"size": [63, 88], "layers": []`,
		"layer 1: its box": `"size": [63, 88], "layers": [{"box": [0, 0, -9, 9]}]`,
		"is not #rrggbb":   `"size": [63, 88], "layers": [{"box": [0, 0, 9, 9], "fill": "url(x)"}]`,
		"font must be":     `"size": [63, 88], "layers": [{"box": [0, 0, 9, 9], "font": "comic"}]`,
		"is not an asset":  `"size": [63, 88], "layers": [{"box": [0, 0, 9, 9], "asset": "blob:x"}]`,
	} {
		if got := tb.refused(intents.Invalid, "owner", `{"type": "template", "id": "deck-1", "template": {%s}}`, template); !strings.Contains(got, cause) {
			t.Errorf("got %q, want %q", got, cause)
		}
	}
	game(t, "poker").refused(intents.Invalid, "owner", `{"type": "openTemplate", "id": "deck"}`)
}
