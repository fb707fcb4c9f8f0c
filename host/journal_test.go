package host

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

func TestAPutDownPieceIsStoredBeforeItsOK(t *testing.T) {
	w, red, _ := twoParents(t)
	red.drag("free", scene.Vec3{0, 2, 0}, 5)
	red.does(`{"type": "release", "id": "free"}`)
	w.writing = nil
	w.crash()
	if x := w.table.room.Entity("free").World().Position[0]; x > 0.01 {
		t.Fatalf("after a crash the piece is at x = %g", x)
	}
}

func TestUndoAndRedoOutliveACrash(t *testing.T) {
	w, red, _ := twoParents(t)
	for _, x := range []int{1, 2, 3} {
		red.does(`{"type": "batch", "gesture": "g", "intents": [{"type": "set", "id": "free", "position": [%d, 2, 0]}]}`, x)
	}
	red.does(`{"type": "lock", "id": "free", "on": true}`)
	red.does(`{"type": "delete", "id": "a", "children": "delete"}`)
	for _, c := range []struct{ intent, want string }{
		{"undo", "4 pieces, locked at 3"}, {"undo", "4 pieces, free at 3"}, {"undo", "4 pieces, free at 12"},
		{"redo", "4 pieces, free at 3"}, {"redo", "4 pieces, locked at 3"}, {"redo", "2 pieces, locked at 3"},
	} {
		w.crash()
		red.connect()
		red.does(`{"type": %q}`, c.intent)
		e := w.table.room.Entity("free")
		got := fmt.Sprintf("%d pieces, %s at %g", w.table.room.Count().Entities, map[bool]string{true: "locked", false: "free"}[e.Locked], e.World().Position[0])
		if got != c.want {
			t.Fatalf("after the %s there are %s, want %s", c.intent, got, c.want)
		}
	}
}

func TestAKeyIsNeverUsedTwice(t *testing.T) {
	w, red, _ := twoParents(t)
	const spawn = `{"type": "spawn", "prefab": "block", "bodyType": "kinematic"}`
	id := red.does(spawn).ID
	red.does(`{"type": "delete", "id": %q}`, id)
	var last room.Entry
	w.must(json.Unmarshal(w.journal[len(w.journal)-1].Data, &last))
	w.crash()
	red.connect()
	if key := w.table.room.Entity(red.does(spawn).ID).Key(); uint64(key) <= last.N {
		t.Fatalf("a new piece has the key %d, and %d was given out before the crash", key, last.N)
	}
}

func TestTheJournalKeepsItsNewestEntries(t *testing.T) {
	var j journal
	big := &room.Entry{Diffs: []room.Diff{{Made: roomtest.JSON(strings.Repeat("x", journalBytes/4))}}}
	for n := range uint64(6) {
		big.N = n + 1
		j.add(big)
	}
	if entries, dropBelow := j.take(); len(entries) != 6 || dropBelow != 4 {
		t.Fatalf("the commit has %d entries and drops those below %d, want 6 and 4", len(entries), dropBelow)
	}
	j.stored()
	if entries, dropBelow := j.take(); len(entries) != 0 || dropBelow != 0 {
		t.Fatalf("the next commit has %d entries and drops those below %d", len(entries), dropBelow)
	}
}

func TestARoomOpensWithADamagedJournal(t *testing.T) {
	w, red, _ := twoParents(t)
	red.does(`{"type": "delete", "id": "b"}`)
	w.journal[len(w.journal)-1].Data = []byte("{")
	w.crash()
	red.connect()
	if got := red.ask(`{"type": "undo"}`); got.OK || got.Reason != intents.Empty {
		t.Fatalf("the undo gave %v", got)
	}
}

// The journal is whole if its differences, applied to the table as it began, give the table as it is.
func TestTheJournalLeadsFromTheFirstTableToTheLast(t *testing.T) {
	w := newSim(t, 1, sceneOf(t, `{"entities": [`+string(roomtest.JSON(roomtest.Deck("deck", "AS", "2S", "3S", "4S")))+`,
		{"id": "die", "prefab": "d6", "position": [4, 3, 0]}, {"id": "bag", "prefab": "bag", "position": [-4, 0.6, 0]}]}`))
	pieces := func() map[string]map[string]json.RawMessage {
		all := map[string]map[string]json.RawMessage{}
		for key, data := range w.disk {
			if fields := as[map[string]json.RawMessage](w, data); (key[0] == "entity" || key[0] == "item") && string(fields["prefab"]) != `"avatar"` {
				all[key[0]+key[1]] = fields
			}
		}
		return all
	}
	replayed, red := pieces(), w.seat("red")
	red.does(`{"type": "shuffle", "id": "deck"}`)
	drawn := red.does(`{"type": "draw", "id": "deck", "count": 3}`).IDs
	red.does(`{"type": "arrange", "ids": [%q]}`, drawn[2])
	red.does(`{"type": "roll", "id": "die"}`)
	red.does(`{"type": "stack", "id": %q, "onto": "bag"}`, drawn[0])
	red.drag("bag", scene.Vec3{-2, 2, 3}, 5)
	red.does(`{"type": "release", "id": "bag"}`)
	w.settle()
	w.run(130)
	for _, stored := range w.journal {
		for _, d := range as[room.Entry](w, stored.Data).Diffs {
			replay(w, replayed, d)
		}
	}
	for name, want := range pieces() {
		for _, field := range []string{"id", "face", "local", "items", "hand", "cover"} {
			if got := replayed[name][field]; string(got) != string(want[field]) && (want[field] != nil || !slices.Contains([]string{"null", `""`}, string(got))) {
				t.Errorf("the journal gives %s the %s %s, want %s", name, field, got, want[field])
			}
		}
	}
}

func replay(w *sim, records map[string]map[string]json.RawMessage, d room.Diff) {
	name := fmt.Sprint(d.Kind, d.Key)
	switch {
	case d.Made != nil:
		records[name] = as[map[string]json.RawMessage](w, d.Made)
	case d.Deleted != nil:
		delete(records, name)
	}
	for _, field := range slices.Sorted(maps.Keys(d.Fields)) {
		if field == "local" && string(records[name][field]) != string(d.Fields[field][0]) {
			w.Errorf("%s moves from %s, and was at %s", name, d.Fields[field][0], records[name][field])
		}
		records[name][field] = d.Fields[field][1]
	}
	if s := d.Items; s != nil {
		var items []room.Key
		if records[name]["items"] != nil {
			items = as[[]room.Key](w, records[name]["items"])
		}
		records[name]["items"] = roomtest.JSON(slices.Concat(items[:s.At], s.In, items[s.At+len(s.Out):]))
	}
}
