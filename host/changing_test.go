package host

import (
	"bytes"
	"slices"
	"testing"

	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

// changeTable puts another table of another size in the room, or its own save.
func (w *sim) changeTable(chance roomtest.Chance) {
	next := simScene(chance)
	next.Table.Size = [2]float64{float64(24 + chance.IntN(12)), float64(16 + chance.IntN(12))}
	if chance.OneIn(3) {
		next = w.table.room.Save()
	}
	w.table.advance(w.setup.now)
	if result, _ := w.table.change(next, nil); !result.OK && w.table.referee.ReadOnly == "" {
		w.Fatalf("tick %d: the table was not changed: %v", w.ticks, result.Refusal)
	}
}

// expectTablesKept checks that no commit does away with a table without holding a save of it.
func (w *sim) expectTablesKept(change *store.Change) {
	for cause, key := range map[string]string{beforeReset: `"reset-table"`, beforeChange: `"changed-table"`} {
		told := slices.ContainsFunc(change.Journal, func(e store.Entry) bool { return bytes.Contains(e.Data, []byte(key)) })
		kept := slices.ContainsFunc(change.Saves, func(save *store.Automatic) bool { return save.Cause == cause })
		if told != kept {
			w.Fatalf("tick %d: a commit tells of a %s: %t, and has its save: %t", w.ticks, cause, told, kept)
		}
	}
}

// reopened is where in red's hand a known card is, when the table is set anew as it was.
func reopened(name string, reopen func(g *twin)) secret {
	return secret{name, func(*twin) string { return knownAndDeck }, func(g *twin) {
		g.does(g.red, `{"type": "draw", "id": "deck", "count": 2}`)
		g.does(g.red, `{"type": "draw", "id": "known"}`)
		hand := g.hand()
		order := either(g, []string{hand[2], hand[0], hand[1]}, []string{hand[0], hand[2], hand[1]})
		g.shuffles(func() { g.does(g.red, `{"type": "arrange", "ids": %s}`, roomtest.JSON(order)) })
		reopen(g)
	}}
}

func TestAChangeOfTableMovesTheSurfaceAndTheAvatars(t *testing.T) {
	w := newSim(t, 1, sceneOf(t, `{"table": {"size": [10, 10]}, "entities": [], "prefabs": [{"name": "Old", "entities": [{"id": "a", "prefab": "block"}]}]}`))
	owner, red := w.seat("white"), w.seat("red")
	owner.does(`{"type": "spawn", "prefab": "d6", "position": [0, 1, 0]}`)
	w.table.change(sceneOf(t, `{"table": {"size": [60, 40]}, "entities": [{"id": "far", "prefab": "block", "position": [25, 2, 15]}]}`), nil)
	w.settle()
	red.expectInSync()
	if at := red.replica.World("far").Position; at.Sub(scene.Vec3{25, 0.5, 15}).Len() > 0.1 {
		t.Errorf("a block beyond the old table's edge came to rest at %v", at)
	}
	avatar := w.table.room.Player(red.player).Avatar
	if at, want := red.replica.World(avatar).Position, w.table.room.HeadPose("red").Position; at.Sub(want).Len() > 0.01 {
		t.Errorf("red's avatar is at %v, want %v", at, want)
	}
	if prefabs := red.replica.Settings().Prefabs; len(prefabs) > 0 {
		t.Errorf("the old table's prefabs %v are left", prefabs)
	}
	w.restart()
	owner.connect()
	if owner.ask(`{"type": "undo"}`).OK {
		t.Error("a step on the old table was undone")
	}
}

func TestATableStaysIfItsSaveCannotBeWritten(t *testing.T) {
	for name, replace := range map[string]func(*sim, *simClient){
		"by a change": func(w *sim, _ *simClient) { w.table.change(sceneOf(w, `{"entities": []}`), nil) },
		"by a reset":  func(_ *sim, owner *simClient) { owner.send(roomtest.Object{"type": "reset"}) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newSim(t, 1, sceneOf(t, oneBlock))
			owner := w.seat("white")
			built := owner.does(`{"type": "spawn", "prefab": "d6", "position": [3, 1, 0]}`).ID
			w.settle()
			w.diskFails = true
			replace(w, owner)
			w.until("the write to fail", func() bool { return w.table.referee.ReadOnly != "" })
			if w.table.room.Entity(built) == nil {
				t.Error("the table is gone")
			}
		})
	}
}
