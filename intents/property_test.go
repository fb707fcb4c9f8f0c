package intents_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

func sameTransform(a, b scene.Transform) bool {
	return a.Position.Sub(b.Position).Len() < 1e-6 && a.Rotation.Angle(b.Rotation) < 1e-6 && a.Scale.Sub(b.Scale).Len() < 1e-6
}

// Every send checks that there is no cycle, no ninth ancestor and one holder to a line of
// descent, and that a refusal changed nothing.
func TestRandomIntentsKeepTheInvariants(t *testing.T) {
	accepted := map[string]int{}
	for seed := range uint64(40) {
		chance := roomtest.Seeded(seed)
		tb := open(t, chance.Scene(12, scene.Restricted, scene.Hidden))
		tb.referee.Embody(tb.players["red"])
		for range 150 {
			intent := roomtest.Pick(chance, chance.Edit, chance.Edit, chance.Handling)(tb.ids())
			who := roomtest.Pick(chance, "red", "red", "blue", "owner")
			if chance.OneIn(12) {
				intent = roomtest.Object{"type": roomtest.Pick(chance, "undo", "undo", "redo")}
			} else if chance.OneIn(40) {
				who, intent = "owner", roomtest.Object{"type": "editMode", "on": chance.OneIn(3)}
			}
			before := map[*room.Entity]scene.Transform{}
			for e := range tb.Entities() {
				before[e] = e.World()
			}
			if !tb.send(who, intent).OK {
				continue
			}
			kind := intent["type"].(string)
			accepted[kind]++
			if !slices.Contains(strings.Fields("reparent weld lock delete grab own disown spawn joint editMode"), kind) || intent["worldPositionStays"] == false {
				continue
			}
			for e := range tb.Entities() {
				if was, existed := before[e]; existed && !sameTransform(was, e.World()) {
					t.Fatalf("seed %d: %v moved %s from %v to %v", seed, intent, e.ID, was, e.World())
				}
			}
		}
	}
	for _, kind := range strings.Fields("reparent weld lock set spawn delete joint batch grab release own undo redo") {
		if accepted[kind] < 10 {
			t.Errorf("only %d %s intents were accepted, so the run shows little", accepted[kind], kind)
		}
	}
}

// canonical is a save with its lists in order and its numbers rounded.
func canonical(s *scene.Scene) any {
	slices.SortFunc(s.Entities, func(a, b scene.Entity) int { return strings.Compare(a.ID, b.ID) })
	for i := range s.Entities {
		local := s.Entities[i].Over(scene.Identity())
		s.Entities[i].Placement = scene.Placement{Position: &local.Position, Rotation: &local.Rotation, Scale: &local.Scale}
	}
	var tree any
	_ = json.Unmarshal(roomtest.JSON(s), &tree)
	var round func(any) any
	round = func(node any) any {
		switch node := node.(type) {
		case float64:
			return fmt.Sprintf("%.6f", node+1e-8)
		case []any:
			for i := range node {
				node[i] = round(node[i])
			}
		case map[string]any:
			for key := range node {
				node[key] = round(node[key])
			}
		}
		return node
	}
	return round(tree)
}

func TestUndoingEveryEditGivesTheStartAndRedoingTheEnd(t *testing.T) {
	total := 0
	for seed := range uint64(60) {
		chance := roomtest.Seeded(seed)
		tb := open(t, chance.Scene(10))
		if seed%2 == 0 {
			tb.does("owner", `{"type": "editMode", "on": true}`)
		}
		start := canonical(tb.Save())
		for range 50 {
			who := roomtest.Pick(chance, "owner", "owner", "red")
			if !chance.OneIn(6) {
				tb.send(who, chance.Edit(tb.ids()))
			} else if grab := tb.send(who, roomtest.Object{"type": "grab", "id": roomtest.Pick(chance, append(tb.ids(), "x")...)}); grab.OK {
				tb.Stream(tb.players[who], grab.Stream, scene.Pose{Position: chance.Point(), Rotation: chance.Rotation()})
				tb.does(who, `{"type": "release", "id": %q}`, grab.Target)
			}
		}
		end := canonical(tb.Save())
		for _, pass := range []struct {
			verb string
			want any
		}{{"undo", start}, {"redo", end}, {"undo", start}} {
			result := tb.send("owner", roomtest.Object{"type": pass.verb})
			for ; result.OK; total++ {
				result = tb.send("owner", roomtest.Object{"type": pass.verb})
			}
			if got := canonical(tb.Save()); result.Reason != intents.Empty || !reflect.DeepEqual(got, pass.want) {
				t.Fatalf("seed %d: %s ended with %v at\n%v\nwant\n%v", seed, pass.verb, result.Refusal, got, pass.want)
			}
		}
	}
	if total < 2000 {
		t.Errorf("only %d steps were undone and redone", total)
	}
}

func TestNoCardIsLostOrDoubled(t *testing.T) {
	faces := strings.Fields("2S 3S 4S 5S 6S 7S 8S 9S AS JS KS QS")
	for seed := range uint64(25) {
		chance := roomtest.Seeded(seed)
		tb := parse(t, deck(strings.Join(faces, " "))+`, {"id": "bag", "prefab": "bag", "position": [9, 1, 6]}`)
		for range 150 {
			who, intent := roomtest.Pick(chance, "red", "blue", "owner"), chance.CardPlay(tb.ids())
			if held := tb.Holds(tb.players[who]); len(held) > 0 && chance.OneIn(2) {
				intent = chance.Release(held[0].ID)
			} else if chance.OneIn(8) {
				intent = roomtest.Object{"type": roomtest.Pick(chance, "undo", "undo", "redo")}
			}
			tb.send(who, intent)
			if got := roomtest.Faces(tb.Save().Entities); !slices.Equal(got, faces) {
				t.Fatalf("seed %d: after %v the cards are %v", seed, intent, got)
			}
		}
	}
}

func FuzzIntent(f *testing.F) {
	chance := roomtest.Seeded(1)
	ids := []string{"e0", "e1", "e2", "deck"}
	for range 10 {
		f.Add(roomtest.JSON(chance.Edit(ids)))
		f.Add(roomtest.JSON(chance.Handling(ids)))
		f.Add(roomtest.JSON(chance.CardPlay(ids)))
	}
	for _, kind := range intents.List() {
		f.Add(roomtest.JSON(roomtest.Object{"type": kind.Type}))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, who := range []string{"owner", "red", "blue", "watcher"} {
			s := roomtest.Seeded(2).Scene(4, scene.Hidden) // the zone is red's
			s.Entities = append(s.Entities, roomtest.Deck("deck", "AS", "KH", "QD"))
			tb := open(t, s)
			if who != "watcher" {
				tb.does(who, `{"type": "grab", "id": "deck"}`)
			}
			pieces, rules := roomtest.JSON(tb.Save()), tb.rules()
			result := tb.send(who, string(data))
			saved := roomtest.JSON(tb.Save())
			if _, err := scene.Parse(saved); err != nil {
				t.Fatalf("after the intent of %s, the room's save no longer opens: %v", who, err)
			}
			if who != "owner" && tb.rules() != rules {
				t.Fatalf("%s changed what only an owner may: %s", who, tb.rules())
			}
			if who == "watcher" && (!slices.Equal(saved, pieces) || len(result.Items) > 0) {
				t.Fatalf("a spectator changed the table or looked into it: %s", roomtest.JSON(result))
			}
		}
	})
}

// rules is what only an owner can change.
func (tb *table) rules() string {
	viewer, owners := tb.Viewer(""), 0
	for _, p := range viewer.Players() {
		if p.Role == scene.RoleOwner {
			owners++
		}
	}
	s := viewer.Settings()
	return string(roomtest.JSON([]any{s.Name, s.EditMode, s.Closed, s.Denied, tb.Save().Zones, len(viewer.Players()), owners}))
}
