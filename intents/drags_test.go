package intents_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// carry moves what a player holds in a straight line, with physics running.
func (tb *table) carry(who string, grip intents.Result, by scene.Vec3, ticks int) {
	tb.Helper()
	from := tb.Entity(grip.Target).World().Pose
	for i := range ticks + 10 {
		pose := from
		pose.Position = from.Position.Add(by.Mul(min(float64(i+1)/float64(ticks), 1)))
		tb.Stream(tb.players[who], grip.Stream, pose)
		if err := tb.Step(); err != nil {
			tb.Fatal(err)
		}
	}
}

func (tb *table) places() map[room.Key]scene.Vec3 {
	places := map[room.Key]scene.Vec3{}
	for e := range tb.Entities() {
		places[e.Key()] = e.World().Position
	}
	return places
}

func (tb *table) expectPlaces(what string, want map[room.Key]scene.Vec3) {
	tb.Helper()
	got := tb.places()
	if !slices.Equal(slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want))) {
		tb.Fatalf("%s: there were %d pieces, and are %d", what, len(want), len(got))
	}
	for key, place := range want {
		if off := got[key].Sub(place).Len(); off > 0.01 {
			tb.Fatalf("%s: %s is %.3f from where it was", what, tb.At(key).ID, off)
		}
	}
}

func TestUndoOrEscapePutsBackAllThatAnyDragMoved(t *testing.T) {
	for _, listed := range catalog.Games() {
		t.Run(listed.ID, func(t *testing.T) {
			tb, chance := game(t, listed.ID), roomtest.Seeded(14)
			ids := tb.ids()
			for i, id := range ids {
				if testing.Short() && i%4 != 0 {
					continue
				}
				before, count := tb.places(), tb.Count()
				e, verb := tb.Entity(id), "grab"
				if (len(e.Items) > 0 || e.Count > 1) && !e.Exposed && chance.OneIn(2) {
					verb = "take"
				}
				grip := tb.send("owner", map[string]roomtest.Object{"grab": {"type": "grab", "id": id}, "take": {"type": "take", "id": id, "grab": true}}[verb])
				if !grip.OK {
					continue
				}
				heading := 2 * math.Pi * chance.Float64()
				by := scene.Vec3{3 * math.Cos(heading), chance.Float64(), 3 * math.Sin(heading)} // low enough to knock things over
				tb.carry("owner", grip, by, 10+chance.IntN(20))
				ending := []string{"escape", "undo", "undo at once"}[chance.IntN(3)]
				if held := tb.Entity(grip.Target); held.Kind() == catalog.Card && (tb.HandAt(held.World().Position) != "" || held.Home == "market") {
					ending = "escape" // putting it down would show a card, which no undo takes back
				}
				tb.does("owner", `{"type": "release", "id": %q, "land": true, "cancel": %t}`, grip.Target, ending == "escape")
				if ending == "undo" {
					tb.settle()
				}
				if ending != "escape" {
					if result := tb.send("owner", `{"type": "undo"}`); !result.OK {
						t.Fatalf("the drag of %s cannot be undone: %v", id, result.Refusal)
					}
				}
				tb.settle()
				tb.expectPlaces(fmt.Sprintf("after a %s of %s by %.1f and %s", verb, id, by, ending), before)
				expect(t, "the count", tb.Count(), count)
			}
		})
	}
}

func TestUndoOrEscapePutsJointedPiecesBack(t *testing.T) {
	for _, editing := range []bool{false, true} {
		for _, ending := range []string{"escape", "undo", "undo at once"} {
			for _, id := range []string{"box", "lid", "token", "board", "door", "horse", "left"} {
				t.Run(fmt.Sprintf("%s after dragging %s, with edit mode %t", ending, id, editing), func(t *testing.T) {
					tb, chance := jointed(t), roomtest.Seeded(3)
					tb.settle()
					tb.does("owner", `{"type": "editMode", "on": %t}`, editing)
					before, heading := tb.places(), 2*math.Pi*chance.Float64()
					by := vec{5 * math.Cos(heading), 1 + chance.Float64(), 5 * math.Sin(heading)}
					tb.carry("owner", tb.does("owner", `{"type": "grab", "id": %q}`, id), by, 1+chance.IntN(20))
					tb.does("owner", `{"type": "release", "id": %q, "land": true, "cancel": %t}`, id, ending == "escape")
					if ending == "undo" {
						tb.settle()
					}
					if ending != "escape" {
						tb.does("owner", `{"type": "undo"}`)
					}
					tb.settle()
					tb.expectPlaces(fmt.Sprint("after a drag by ", by), before)
				})
			}
		}
	}
}

const trayWithDie = `{"id": "tray", "prefab": "block", "size": [4, 0.2, 4], "position": [0, 0.1, 0]},
	{"id": "die", "prefab": "d6", "position": [0, 0.5, 0]}`

func TestUndoBringsBackALoad(t *testing.T) {
	for name, c := range map[string]struct {
		meanwhile func(*table)
		dieStays  bool
	}{
		"as it is":                    {meanwhile: func(*table) {}},
		"after a restart":             {meanwhile: func(tb *table) { tb.referee = recalled(tb) }},
		"unless another has moved it": {func(tb *table) { tb.drop("blue", "die", -8, 5) }, true},
		"unless another has locked it": {func(tb *table) {
			tb.drop("blue", "die", -8, 5)
			tb.does("blue", `{"type": "lock", "id": "die", "on": true}`)
		}, true},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, trayWithDie).simulated()
			want := tb.places()
			tb.carry("red", tb.does("red", `{"type": "grab", "id": "tray"}`), scene.Vec3{5, 0.5, 0}, 90)
			tb.does("red", `{"type": "release", "id": "tray", "land": true}`)
			tb.settle()
			if tb.at("die")[0] < 2 {
				t.Fatal("the tray did not carry the die")
			}
			c.meanwhile(tb)
			tb.settle()
			if c.dieStays {
				want[tb.Entity("die").Key()] = tb.at("die")
			}
			tb.does("red", `{"type": "undo"}`)
			tb.settle()
			tb.expectPlaces("after the undo", want)
		})
	}
}

func TestTakingAPieceOutIsPartOfItsDrag(t *testing.T) {
	for name, source := range map[string]string{
		"a deck":               deck("AS 2S 3S"),
		"a pile of two":        `{"id": "deck", "prefab": "deck", "pile": true, "faceUp": false, "contents": [{"prefab": "card"}, {"prefab": "card"}]}`,
		"a stack of chips":     `{"id": "deck", "prefab": "chip", "count": 5}`,
		"an endless bag":       `{"id": "deck", "prefab": "bag", "infinite": true, "contents": [{"prefab": "card", "face": "AS"}]}`,
		"a bag of like pieces": `{"id": "deck", "prefab": "bag", "contents": [{"prefab": "block"}, {"prefab": "block"}]}`,
	} {
		for _, ending := range []string{"undo", "escape"} {
			t.Run(name+", "+ending, func(t *testing.T) {
				tb := parse(t, source)
				before := string(roomtest.JSON(tb.Save()))
				grip := tb.does("red", `{"type": "take", "id": "deck", "grab": true}`)
				tb.does("red", `{"type": "grab", "id": %q}`, grip.Target) // as the page does
				tb.does("red", `{"type": "release", "id": %q, "position": [5, 1, 0], "land": true, "cancel": %t}`, grip.Target, ending == "escape")
				if ending == "undo" {
					tb.does("red", `{"type": "undo"}`)
				}
				expect(t, "the table", string(roomtest.JSON(tb.Save())), before)
				tb.refused(intents.Empty, "red", `{"type": "undo"}`)
			})
		}
	}
}

func TestACardPlayedFaceDownCanBeTakenBackByItsPlayerAlone(t *testing.T) {
	tb := parse(t, deck("AS 2S"))
	tb.does("red", `{"type": "play", "id": %q, "faceUp": false}`, tb.does("red", `{"type": "draw", "id": "deck"}`).IDs[0])
	if tb.send("owner", `{"type": "undo"}`).OK {
		t.Fatal("the owner put a card in red's hand")
	}
	tb.does("red", `{"type": "undo"}`)
	expect(t, "the hand", tb.hand("red"), "AS")
}
