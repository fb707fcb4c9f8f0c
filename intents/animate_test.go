package intents_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
)

const windmill = `{"id": "mill", "prefab": "block", "position": [0, 0.5, 0]}`

func (tb *table) animation(who, id string) string {
	return string(roomtest.JSON(tb.Viewer(tb.players[who]).View(tb.Entity(id)).Animation))
}

func (tb *table) animates(who, id, fields string) {
	tb.Helper()
	tb.does(who, `{"type": "animate", "id": %q, %s}`, id, fields)
}

// effects applies an animation, and returns who heard a trigger and whether it waits for the disk.
func (tb *table) effects(who, id, fields string) (heard string, lasting bool) {
	tb.Helper()
	tb.Drain(func(*room.Changes) {})
	intent := fmt.Sprintf(`{"type": "animate", "id": %q, %s}`, id, fields)
	if result := tb.referee.Apply(tb.players[who], intents.Parse([]byte(intent), limits)); !result.OK {
		tb.Fatal(result.Refusal)
	}
	var hearers []string
	tb.Drain(func(c *room.Changes) {
		lasting = slices.ContainsFunc(c.Writes, room.Write.Lasting)
		for _, name := range []string{"owner", "red", "blue", "watcher"} {
			for range tb.Viewer(tb.players[name]).Events(c) {
				hearers = append(hearers, name)
			}
		}
	})
	return strings.Join(hearers, " "), lasting
}

func TestAnimationMerges(t *testing.T) {
	const turn = `"layers": {"a": {"state": "Turn", "time": 1, "speed": 2}}`
	for name, c := range map[string]struct{ first, second, want string }{
		"floats have thousandths":        {`"floats": {"x": 0.12349}`, `"floats": {"y": -1.9996}`, `{"floats":{"x":0.123,"y":-2}}`},
		"false and zero are kept":        {`"bools": {"b": false}`, `"ints": {"i": 0}`, `{"bools":{"b":false},"ints":{"i":0}}`},
		"null removes":                   {`"ints": {"i": 1},` + turn, `"ints": {"i": null}, "layers": {"a": null}`, `null`},
		"clear starts anew":              {`"triggers": ["t"]`, `"clear": true, "ints": {"i": 1}`, `{"ints":{"i":1}}`},
		"a trigger counts once a time":   {`"triggers": ["t", "t"]`, `"triggers": ["t"]`, `{"triggers":{"t":2}}`},
		"a pause keeps the time reached": {turn, `"layers": {"a": {"speed": 0}}`, `{"layers":{"a":{"state":"Turn","time":7,"since":3001,"speed":0}}}`},
		"a new state starts afresh":      {turn, `"layers": {"a": {"state": "Stop"}}`, `{"layers":{"a":{"state":"Stop","time":0,"since":3001,"speed":1}}}`},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, windmill)
			tb.animates("red", "mill", c.first)
			tb.Now += 3000
			tb.animates("blue", "mill", c.second)
			expect(t, "the animation", tb.animation("watcher", "mill"), c.want)
		})
	}
}

func TestAnimationIsBounded(t *testing.T) {
	many := func(n int, value string) string {
		fields := make([]string, n)
		for i := range fields {
			fields[i] = fmt.Sprintf(`"n%d": %s`, i, value)
		}
		return "{" + strings.Join(fields, ",") + "}"
	}
	for fields, reason := range map[string]intents.Reason{
		`"triggers": ["t"], "ints": ` + many(32, "1"):     intents.Limit,
		`"layers": ` + many(9, `{"state": "s"}`):          intents.Limit,
		`"triggers": ["` + strings.Repeat("x", 65) + `"]`: intents.Invalid,
		`"bools": {"": true}`:                             intents.Invalid,
		`"floats": {"x": 1e308}`:                          intents.Invalid,
		`"ints": {"i": 1.5}`:                              intents.Invalid,
		`"layers": {"a": {"speed": 1}}`:                   intents.Invalid,
		`"layers": {"a": {"state": "s", "speed": 101}}`:   intents.Invalid,
		`"layers": {"a": {"state": "s", "time": 1e308}}`:  intents.Invalid,
	} {
		parse(t, windmill).refused(reason, "red", `{"type": "animate", "id": "mill", %s}`, fields)
	}
}

func TestWhoAnimates(t *testing.T) {
	const wave = `{"type": "animate", "id": %q, "triggers": ["wave"]}`
	tb := parse(t, windmill)
	tb.referee.Embody(tb.players["red"])
	avatar := tb.Player(tb.players["red"]).Avatar
	tb.refused(intents.Forbidden, "watcher", wave, "mill")
	tb.refused(intents.Owned, "owner", wave, avatar)
	tb.does("red", `{"type": "own", "id": "mill"}`)
	tb.does("red", `{"type": "lock", "id": "mill", "on": true}`)
	tb.refused(intents.Owned, "blue", wave, "mill")
	tb.does("red", wave, "mill")
	tb.does("owner", `{"type": "editMode", "on": true}`)
	tb.refused(intents.Forbidden, "red", wave, "mill")
	tb.does("red", wave, avatar)
}

func TestAnimationIsNoStepAndWakesNothing(t *testing.T) {
	tb := parse(t, windmill).simulated()
	id := tb.does("red", `{"type": "spawn", "prefab": "block", "position": [4, 0.5, 0]}`).ID
	tb.does("red", `{"type": "set", "id": %q, "label": "New"}`, id)
	tb.settle()
	tb.animates("red", id, `"ints": {"i": 1}`)
	expect(t, "ticks to settle", tb.settle(), 0)
	tb.does("red", `{"type": "undo"}`)
	expect(t, "the label and animation", tb.Entity(id).Label+tb.animation("red", id), `{"ints":{"i":1}}`)
	tb.does("red", `{"type": "undo"}`)
	expect(t, "the undone spawn", tb.Entity(id), nil)
}

func TestOnlyTriggersWaitForTheDisk(t *testing.T) {
	tb := parse(t, windmill)
	heard, lasting := tb.effects("red", "mill", `"floats": {"x": 1}, "layers": {"a": {"state": "s"}}`)
	expect(t, "a change", fmt.Sprint(heard, lasting), "false")
	heard, lasting = tb.effects("red", "mill", `"triggers": ["t"]`)
	expect(t, "a trigger", fmt.Sprint(heard, lasting), "owner red blue watchertrue")
}

func TestAnimationKeepsSecrets(t *testing.T) {
	tb := parse(t, deck("AS KH")+`, {"id": "mill", "prefab": "block", "position": [9, 2, 0]}`, zone("hidden", 9))
	tb.refused(intents.NotFound, "blue", `{"type": "animate", "id": "mill"}`)
	tb.refused(intents.Invalid, "red", `{"type": "animate", "id": "deck"}`)
	card := tb.does("red", `{"type": "draw", "id": "deck"}`).IDs[0]
	for _, id := range []string{"mill", card} {
		heard, _ := tb.effects("red", id, `"triggers": ["t"]`)
		expect(t, "who heard", heard, "red")
	}
	expect(t, "a card in another's hand", tb.animation("blue", card), "null")
	played := tb.does("red", `{"type": "play", "id": %q, "faceUp": false}`, card).ID
	expect(t, "a face-down card", tb.animation("red", played), "null")
}
