package intents_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
)

// heard applies red's intents, lets the table settle, and words the events: all that a hook
// hears, and those that a player is sent. A piece that is new is "new", and "*" marks an event
// that blue may not know of.
func (tb *table) heard(who string, sent ...string) (hook, peer string) {
	ids := map[room.Key]string{}
	for e := range tb.Entities() {
		ids[e.Key()] = e.ID
	}
	name := func(key room.Key) string {
		if id, ok := ids[key]; ok {
			return id
		}
		return "new"
	}
	tb.Drain(func(*room.Changes) {})
	for _, intent := range sent {
		tb.referee.Apply(tb.players["red"], intents.Parse([]byte(intent), limits))
	}
	tb.settle()
	var hooks, peers []string
	tb.Drain(func(c *room.Changes) {
		for _, e := range c.Events {
			text := strings.TrimPrefix(fmt.Sprintf("%T %s", e.What, name(e.Piece)), "room.")
			switch what := e.What.(type) {
			case room.Entered:
				text += " " + name(what.Container)
			case room.Left:
				text += " " + name(what.Container)
			case room.Reported:
				text = string(what.Kind) + " " + what.Dice[0].Entity
			}
			if !e.Audience.Has("blue") {
				text += "*"
			}
			_, rested := e.What.(room.CameToRest)
			expect(tb, "whether red did "+text, e.Actor == tb.players["red"], !rested)
			hooks = append(hooks, text)
		}
		for _, e := range tb.Viewer(tb.players[who]).Events(c) {
			peers = append(peers, e.Name+" "+e.Entity)
		}
	})
	return strings.Join(hooks, ", "), strings.Join(peers, ", ")
}

func TestEvents(t *testing.T) {
	const pieces = `{"id": "box", "prefab": "block", "position": [4, 1, 0]}, {"id": "bag", "prefab": "bag", "position": [-4, 1, 0]},
		{"id": "secret", "prefab": "bag", "position": [8, 2, 0]}, `
	const grab = `{"type": "grab", "id": "box"}`
	for _, c := range []struct {
		name       string
		sent       []string
		hook, blue string
	}{
		{"a hold begins once, and ends", []string{grab, grab, `{"type": "release", "id": "box"}`}, "PickedUp box, Dropped box", ""},
		{"a flip is heard", []string{`{"type": "flip", "id": "box"}`}, "Flipped box", "flip box"},
		{"a shuffle is heard", []string{`{"type": "shuffle", "id": "deck"}`}, "Shuffled deck", "shuffle deck"},
		{"a cut sounds like stacking", []string{`{"type": "cut", "id": "deck", "count": 2}`}, "Cut deck", "stack deck"},
		{"each card that is drawn leaves its deck", []string{`{"type": "draw", "id": "deck", "count": 2}`}, "Left new deck, Left new deck, Dealt deck, Drawn new, Drawn new", "deal deck"},
		{"a piece enters a bag", []string{`{"type": "stack", "id": "box", "onto": "bag"}`}, "Entered box bag, Stacked bag", "stack bag"},
		{"a hidden bag is kept from other seats", []string{`{"type": "stack", "id": "box", "onto": "secret"}`}, "Entered box secret*, Stacked secret*", ""},
		{"a refused batch leaves no event", []string{`{"type": "batch", "intents": [` + grab + `, {"type": "flip", "id": "box"}, {"type": "flip", "id": "none"}]}`}, "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			hook, blue := parse(t, pieces+deck("a b c d"), zone("hidden", 8)).heard("blue", c.sent...)
			expect(t, "what a hook hears", hook, c.hook)
			expect(t, "what blue is sent", blue, c.blue)
		})
	}
}

func TestARollComesToRestAndIsLoggedWithItsDice(t *testing.T) {
	tb := parse(t, `{"id": "die", "prefab": "d6", "position": [0, 1, 0]}`).simulated()
	hook, _ := tb.heard("blue", `{"type": "roll", "id": "die"}`)
	expect(t, "what a hook hears", hook, "Tossed die, CameToRest die, rolled die")
	viewer := tb.Viewer(tb.players["blue"])
	lines, value := viewer.Log(nil), *viewer.View(tb.Entity("die")).Value
	line := lines[len(lines)-1]
	expect(t, "the text", line.Text, fmt.Sprintf("red rolled %g (d6).", value))
	expect(t, "the key", line.Key, "rolled")
	expect(t, "the values", string(roomtest.JSON(line.Values)), fmt.Sprintf(`{"dice":[{"kind":"d6","value":%g}]}`, value))
}

func TestARefusalHasItsKeyAndValues(t *testing.T) {
	result := parse(t, chain(`a:"locked": true`)).send("red", `{"type": "grab", "id": "a"}`)
	expect(t, "the result", string(roomtest.JSON(result)),
		`{"ok":false,"reason":"locked","message":"The block is locked. Unlock it first.","key":"is-locked","values":{"piece":"the block"},"phrases":{"piece":{"key":"piece.the-block"}}}`)
}
