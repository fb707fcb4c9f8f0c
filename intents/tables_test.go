package intents_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

func (tb *table) changeTo(s *scene.Scene) {
	tb.Helper()
	if result := tb.referee.ChangeTable(s, nil); !result.OK {
		tb.Fatal(result.Refusal)
	}
	if err := tb.Validate(); err != nil {
		tb.Fatal(err)
	}
}

func builtIn(id string) *scene.Scene {
	s, _ := catalog.Game(id)
	return s
}

// dealt returns a table where red holds the ace and blue the king.
func dealt(t *testing.T) *table {
	tb := parse(t, deck("AS KH"))
	tb.does("red", `{"type": "draw", "id": "deck"}`)
	tb.does("blue", `{"type": "draw", "id": "deck"}`)
	return tb
}

func TestARefusedTableChangesNothing(t *testing.T) {
	for name, entities := range map[string][]scene.Entity{
		"an unknown prefab": {{ID: "a", Prefab: "block"}, {ID: "b", Prefab: "nonsense"}},
		"one id twice":      {{ID: "a", Prefab: "block"}, {ID: "a", Prefab: "block"}},
		"too many pieces":   make([]scene.Entity, limits.Entities+1),
	} {
		t.Run(name, func(t *testing.T) {
			tb := dealt(t)
			tb.referee.Embody(tb.players["red"])
			before := tb.state()
			expect(t, "whether it was accepted", tb.referee.ChangeTable(&scene.Scene{Entities: entities}, nil).OK, false)
			expect(t, "the room", tb.state(), before)
			tb.Drain(func(c *room.Changes) { expect(t, "the number of events", len(c.Events), 0) })
		})
	}
}

func TestFeaturesHearOfANewTable(t *testing.T) {
	for name, c := range map[string]struct {
		set   func(*table)
		reset bool
	}{
		"a change": {func(tb *table) { tb.changeTo(builtIn("chess")) }, false},
		"a reset": {func(tb *table) {
			tb.referee.Apply(tb.players["owner"], intents.Parse([]byte(`{"type": "reset"}`), limits))
		}, true},
	} {
		t.Run(name, func(t *testing.T) {
			tb := dealt(t)
			c.set(tb)
			var heard []room.TableSet
			tb.Drain(func(changes *room.Changes) {
				for _, e := range changes.Events {
					if set, ok := e.What.(room.TableSet); ok {
						heard = append(heard, set)
					}
				}
			})
			if len(heard) != 1 || heard[0].Reset != c.reset || !slices.ContainsFunc(heard[0].Before.Entities, func(e scene.Entity) bool { return e.Hand == "red" }) {
				t.Fatalf("they hear %+v", heard)
			}
		})
	}
}

func TestARoomIsCalledAfterItsGameUntilItIsNamed(t *testing.T) {
	tb := open(t, builtIn("chess"))
	tb.changeTo(builtIn("checkers"))
	expect(t, "the name", tb.Settings().Name, builtIn("checkers").Name)
	tb.does("owner", `{"type": "configure", "name": "Fridays"}`)
	tb.changeTo(tb.Save())
	tb.changeTo(builtIn("chess"))
	expect(t, "the name", tb.Settings().Name, "Fridays")
}

func TestASavesHandGoesToWhoeverSitsThereAndTheLogSaysSo(t *testing.T) {
	tb := dealt(t)
	save := tb.Save()
	tb.changeTo(builtIn("chess"))
	tb.does("red", `{"type": "seat", "seat": null}`)
	tb.does("watcher", `{"type": "seat", "seat": "red"}`)
	tb.changeTo(save)
	expect(t, "the hands", tb.faces("watcher")+","+tb.faces("blue")+","+tb.faces("red"), "AS,KH,")
	tb.expectLog("red", "watcher has the cards and hidden pieces of the red seat, where red sat in the save")
	tb.expectLog("red", "blue has the cards of the blue seat")
}

func TestASavesEmptySeatIsKeptForWhoeverSatThere(t *testing.T) {
	tb := dealt(t)
	save := tb.Save()
	tb.changeTo(builtIn("chess"))
	tb.referee.Leave(tb.players["red"])
	tb.does("watcher", `{"type": "seat", "seat": "red"}`)
	tb.does("watcher", `{"type": "seat", "seat": null}`)
	tb.does("owner", `{"type": "kick", "player": "@blue"}`)
	tb.changeTo(save)
	tb.refused(intents.Restricted, "watcher", `{"type": "seat", "seat": "red"}`)
	tb.refused(intents.Restricted, "watcher", `{"type": "seat", "seat": "blue"}`)
	tb.turnsAway(intents.Forbidden, intents.Applicant{Name: "blue", Returning: true})
	tb.admit(intents.Applicant{Name: "red", Returning: true})
	expect(t, "the hand that they come back to", tb.faces("red"), "AS")
}

func TestAKeptSetupIsDealtAnewIfItWasShuffled(t *testing.T) {
	const faces = "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS"
	for name, shuffled := range map[string]bool{"a deck in an order of its own": false, "a deck that was shuffled": true} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, deck(faces))
			if shuffled {
				tb.does("red", `{"type": "shuffle", "id": "deck"}`)
			}
			tb.refused(intents.Forbidden, "red", `{"type": "keepSetup"}`)
			tb.does("owner", `{"type": "keepSetup"}`)
			order := func() string { return string(roomtest.JSON(tb.Save().Entities[0].Contents)) }
			before := order()
			tb.does("owner", `{"type": "reset"}`)
			expect(t, "whether the order is another", order() != before, shuffled)
			expect(t, "the cards", len(roomtest.Faces(tb.Save().Entities)), len(strings.Fields(faces)))
		})
	}
}
