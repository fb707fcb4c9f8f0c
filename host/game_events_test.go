package host

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

// hearGameEvents checks, in every simulation, that an event names only pieces that its peer has or just had.
func (c *simClient) hearGameEvents(u *wire.Update) {
	if len(u.GameEvents) > 0 && (!c.hello.GameEvents || u.Reset || c.replica.Player(c.player).Blindfolded) {
		c.sim.Fatalf("%s should not have been told %+v", c.hello.Name, u.GameEvents)
	}
	for _, e := range u.GameEvents {
		named := []string{e.Entity, e.Container, cmp.Or(e.From, &scene.Place{}).Board, cmp.Or(e.To, &scene.Place{}).Board}
		for _, die := range e.Dice {
			named = append(named, die.Entity)
		}
		for _, id := range named {
			if id != "" && c.replica.Entity(id) == nil && !slices.Contains(u.Removed[wire.Entities], id) {
				c.sim.Fatalf("%s does not know %q, and was told %+v", c.hello.Name, id, e)
			}
		}
	}
	c.game = append(c.game, u.GameEvents...)
}

const eventTable = `{"entities": [
	{"id": "board", "prefab": "block", "locked": true, "size": [4, 0.1, 4], "position": [0, 0.05, 0], "grid": {"kind": "square", "cell": 1, "columns": 4, "rows": 4}},
	{"id": "pawn", "prefab": "token", "position": [-1.5, 0.14, 1.5]},
	{"id": "die", "prefab": "d6", "position": [6, 0.2, -4]},
	{"id": "cupped", "prefab": "d6", "position": [-8, 0.2, 0]},
	{"id": "tally", "prefab": "counter", "value": 2, "bodyType": "kinematic", "position": [9, 0.2, 4]},
	{"id": "sack", "prefab": "bag", "position": [9, 0.65, 0]},
	{"id": "deck", "prefab": "deck", "bodyType": "kinematic", "faceUp": false, "position": [4, 0.02, 4], "contents": [{"prefab": "card", "face": "AS"}, {"prefab": "card", "face": "AS"}]}],
	"zones": [{"id": "cup", "kind": "hidden", "position": [-8, 0.9, 0], "size": [4, 2, 4], "seats": ["red"]},
		{"id": "goal", "kind": "scripting", "position": [0, 0.9, -5], "size": [2, 2, 2]}]}`

// told words the events that a client has had since it was last asked, with any made-up id as "*".
func (c *simClient) told() string {
	name := func(id string) string {
		if id == "" || strings.Contains(eventTable, `"`+id+`"`) {
			return id
		}
		return "*"
	}
	place := func(word string, p *scene.Place) string {
		if p == nil {
			return ""
		}
		return word + cmp.Or(p.Cell, fmt.Sprintf("%.0f,%.0f", p.Position[0]+0.01, p.Position[2]+0.01))
	}
	var lines []string
	for _, e := range c.game {
		words := []string{c.replica.Player(e.Player).Name, string(e.Kind), name(e.Entity), name(e.Container), e.Zone, string(e.Previous), string(e.Seat), e.Face, e.Formula, place("from ", e.From), place("to ", e.To)}
		for _, die := range e.Dice {
			words = append(words, die.Kind, die.Entity)
		}
		if e.Value != nil {
			words = append(words, fmt.Sprint(*e.Before, "→", *e.Value))
		}
		lines = append(lines, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	c.game = nil
	return strings.Join(lines, "; ")
}

func eventPlayers(t *testing.T) (w *sim, red, blue *simClient) {
	w = newSim(t, 1, sceneOf(t, eventTable))
	w.seat("blue").cut() // so that the pieces have settled before anyone listens
	blue = w.clients[0]
	blue.hello.GameEvents = true
	blue.connect()
	red = w.join(wire.Hello{Name: "red", Seat: "red", GameEvents: true}, true)
	w.settle()
	return w, red, blue
}

func TestGameEventsTellWhoDidWhatAsFarAsEachMayKnow(t *testing.T) {
	drag := func(id, to string) string {
		return fmt.Sprintf(`"grab", "id": %q | "release", "id": %[1]q, "position": %s, "land": true`, id, to)
	}
	const same = "what red is told"
	for _, c := range []struct{ name, before, does, red, blue string }{
		{"a move has its squares", "", drag("pawn", "[0.5, 1, -0.5]"), "red moved pawn from a1 to c3; red rested pawn to c3", same},
		{"so has its undo", drag("pawn", "[0.5, 1, -0.5]"), `"undo"`, "red moved pawn from c3 to a1; red rested pawn to a1", same},
		{"a piece that is put back has not moved", "", drag("pawn", "[-1.5, 1, 1.5]"), "red rested pawn to a1", same},
		{"a zone is entered", "", drag("pawn", "[0, 1, -5]"), "red moved pawn from a1 to 0,-5; red entered pawn goal; red rested pawn to 0,-5", same},
		{"and left", drag("pawn", "[0, 1, -5]"), drag("pawn", "[3, 1, -5]"), "red moved pawn from 0,-5 to 3,-5; red left pawn goal; red rested pawn to 3,-5", same},
		{"also by a piece that is deleted", drag("pawn", "[0, 1, -5]"), `"delete", "id": "pawn"`, "red left pawn goal", same},
		{"or when the zone goes", drag("pawn", "[0, 1, -5]"), `"editMode", "on": true | "unzone", "id": "goal"`, "red left pawn goal", same},
		{"a hidden zone swallows a move", "", drag("pawn", "[-8, 1, 1]"), "red moved pawn from a1 to -8,1; red entered pawn cup; red rested pawn to -8,1", ""},
		{"a piece from hiding comes from nowhere", drag("pawn", "[-8, 1, 1]"), drag("pawn", "[3, 1, -5]"),
			"red moved pawn from -8,1 to 3,-5; red left pawn cup; red rested pawn to 3,-5", "red moved pawn to 3,-5; red rested pawn to 3,-5"},
		{"a bag is entered", "", `"stack", "id": "pawn", "onto": "sack"`, "red entered pawn sack", same},
		{"a card is drawn", "", `"draw", "id": "deck"`, "red left * deck; red drawn * deck red", same},
		{"or dealt", "", `"deal", "id": "deck", "seats": ["blue"]`, "red left * deck; red drawn * deck blue", same},
		{"a card is played", `"draw", "id": "deck"`, `"play", "id": "CARD", "position": [4, 0.1, 0]`, "red played * red AS to 4,0; red rested * to 4,0", same},
		{"or played face down", `"draw", "id": "deck"`, `"play", "id": "CARD", "faceUp": false, "position": [4, 0.1, 0]`, "red played * red to 4,0; red rested * to 4,0", same},
		{"a deck is shuffled", "", `"shuffle", "id": "deck"`, "red shuffled deck", same},
		{"a counter counts", "", `"count", "id": "tally", "by": -2`, "red counted tally 2→0", same},
		{"a seat scores", "", `"score", "seat": "blue", "by": 3`, "red scored blue 0→3", same},
		{"turns begin", "", `"turns", "on": true, "order": ["red", "blue"] | "endTurn"`, "red turn-began red; red turn-began red blue", same},
		{"a formula is rolled", "", `"rollDice", "formula": "2d6"`, "red rolled 2d6 d6 d6", same},
		{"or rolled in secret", "", `"rollDice", "formula": "d20", "secret": true`, "red rolled d20 d20", "red rolled"},
		{"a reset is one event", drag("pawn", "[0, 1, -5]"), `"reset"`, "red table-set", same},
		{"a refused batch is none", "", `"batch", "intents": [{"type": "draw", "id": "deck"}, {"type": "delete", "id": "nobody"}]`, "", same},
	} {
		t.Run(c.name, func(t *testing.T) {
			w, red, blue := eventPlayers(t)
			var got [2]string
			for _, steps := range []string{c.before, c.does} {
				for step := range strings.SplitSeq(steps, " | ") {
					if hand := w.table.room.Hand("red"); len(hand) > 0 {
						step = strings.Replace(step, "CARD", hand[0].ID, 1)
					}
					if step != "" {
						red.ask(`{"type": %s}`, step)
					}
				}
				w.settle()
				got = [2]string{red.told(), blue.told()}
			}
			if want := [2]string{c.red, strings.Replace(c.blue, same, c.red, 1)}; got != want {
				t.Errorf("red and blue were told\n%q, want\n%q", got, want)
			}
		})
	}
}

func TestARollIsToldOnceWithWhatItsDiceShow(t *testing.T) {
	for name, crashes := range map[string]bool{"plainly": false, "across a crash": true} {
		t.Run(name, func(t *testing.T) {
			w, red, blue := eventPlayers(t)
			red.does(`{"type": "batch", "intents": [{"type": "roll", "id": "die"}, {"type": "roll", "id": "cupped"}]}`)
			if crashes {
				w.crash()
				red.connect()
				blue.connect()
			}
			w.settle()
			for c, want := range map[*simClient][]string{red: {"cupped", "die"}, blue: {"die"}} {
				var got []string
				for _, e := range c.game {
					for _, die := range e.Dice {
						got = append(got, die.Entity)
						if shown := c.replica.Entity(die.Entity).Value; e.Player != red.player || *shown != *die.Value || *e.Total != *shown {
							t.Errorf("%s sees %v, and was told %+v", c.hello.Name, *shown, e)
						}
					}
				}
				if slices.Sort(got); !slices.Equal(got, want) {
					t.Errorf("%s was told of %v, want %v", c.hello.Name, got, want)
				}
			}
		})
	}
}

func TestJoiningAndRestartingAreNoGameEvents(t *testing.T) {
	w, red, blue := eventPlayers(t)
	w.crash()
	red.connect()
	blue.connect()
	if w.settle(); red.told() != "" || len(blue.game) > 0 {
		t.Errorf("blue was told %s", blue.told())
	}
}

func TestAMessageOfAnUnknownTypeGetsAHint(t *testing.T) {
	for message, want := range map[string]string{
		`{"type": "flip", "id": "pawn"}`:           `It is an intent, so wrap it`,
		`{"type": "endTurn"}`:                      `It is an intent, so wrap it`,
		`{"type": "barier", "seq": 7}`:             `"seq":7,"message":"There is no message of the type \"barier\". The types are`,
		`{"type": "hello", "version": 1, "id": 3}`: `{"type":"unknown"`,
	} {
		w := newSim(t, 1, sceneOf(t, eventTable))
		red := w.seat("red")
		red.conn.up = append(red.conn.up, packet{Message: link.Message{Data: []byte(message)}})
		red.heard = nil
		if w.settle(); !strings.Contains(string(red.heard), want) {
			t.Errorf("%s got %q", message, red.heard)
		}
		red.does(`{"type": "flip", "id": "pawn"}`)
	}
}
