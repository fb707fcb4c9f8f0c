package intents_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

func TestAResultHasTheFieldsThatTheListPromises(t *testing.T) {
	listed := map[string][]string{}
	for _, in := range intents.List() {
		listed[in.Type] = in.Adds
	}
	unseen := map[string]bool{}
	for name, adds := range listed {
		unseen[name] = len(adds) > 0
	}
	check := func(tb *table, intent roomtest.Object) {
		name, result := intent["type"].(string), tb.send("owner", intent)
		if !result.OK {
			return
		}
		delete(unseen, name)
		var fields roomtest.Object
		if err := json.Unmarshal(roomtest.JSON(result), &fields); err != nil {
			t.Fatal(err)
		}
		delete(fields, "ok")
		for _, added := range listed[name] {
			field, optional := strings.CutSuffix(added, "?")
			if _, has := fields[field]; !has && !optional {
				t.Errorf("%s has no %q in its result", roomtest.JSON(intent), field)
			}
			delete(fields, field)
		}
		if len(fields) > 0 {
			t.Errorf("%s has %v in its result, which is not listed", roomtest.JSON(intent), fields)
		}
	}
	for seed := range uint64(8) {
		chance := roomtest.Seeded(seed)
		s := chance.Scene(3)
		s.Entities = append(s.Entities, roomtest.Deck("deck", "AS", "2S", "3S", "4S", "5S", "6S"), scene.Entity{ID: "bag", Prefab: "bag"})
		tb := open(t, s)
		for _, intent := range []roomtest.Object{
			{"type": "search", "id": "deck"}, {"type": "peek", "id": "deck"}, {"type": "duplicate", "ids": []string{"deck"}},
			{"type": "search", "id": "bag"}, {"type": "batch", "intents": []string{}}, {"type": "duplicate", "ids": []string{}},
			{"type": "editMode", "on": true}, {"type": "zone", "kind": "restricted", "position": []int{20, 0, 0}, "size": []int{1, 1, 1}, "seats": []string{"red"}},
			{"type": "editMode", "on": false}, {"type": "steps"}, {"type": "scry", "id": "deck"},
			{"type": "mill", "id": "deck"}, {"type": "turnUp", "id": "deck"},
			{"type": "deal", "id": "deck", "seats": []string{"red"}}, {"type": "steal", "seat": "red"},
		} {
			check(tb, intent)
		}
		for range 60 {
			check(tb, roomtest.Pick(chance, chance.Edit, chance.Handling, chance.CardPlay, chance.CardPlay)(tb.ids()))
		}
	}
	for _, name := range []string{"print", "openTemplate"} {
		check(designed(t), roomtest.Object{"type": name, "id": "deck-1"})
	}
	check(parse(t, ""), roomtest.Object{"type": "sketch", "points": []scene.Vec3{{}}})
	check(parse(t, ""), roomtest.Object{"type": "fog"})
	for name, missed := range unseen {
		if missed {
			t.Errorf("no %s was accepted, so its result was not checked", name)
		}
	}
}
