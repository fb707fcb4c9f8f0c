package host

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

// withCrowd returns a table of blocks with its owner, and a crowd behind the one spectator who is outside it.
func withCrowd(t *testing.T, blocks, size int) (w *sim, owner *simClient, fans []*simClient) {
	table := &scene.Scene{Entities: []scene.Entity{roomtest.Deck("deck", simFaces...)}}
	for i := range blocks {
		at := scene.Vec3{float64(i%10)*2 - 9, 0.5, float64(i/10)*1.5 + 3}
		table.Entities = append(table.Entities, scene.Entity{ID: fmt.Sprint("b", i), Prefab: "block", Placement: scene.Placement{Position: &at}})
	}
	w = newSim(t, 1, table)
	owner = w.seat("white")
	w.seat("")
	for range size {
		fans = append(fans, w.join(wire.Hello{Name: "Fan", Spectate: true}, false))
	}
	w.run(70)
	if len(w.table.crowd.peers) != size {
		t.Fatalf("the crowd has %d peers, want %d", len(w.table.crowd.peers), size)
	}
	return w, owner, fans
}

func (c *simClient) carry(id string, to scene.Vec3) {
	stream, from := c.does(`{"type": "grab", "id": %q}`, id).Stream, c.replica.World(id).Position
	for i := range 30 {
		c.stream(stream, from.Add(to.Sub(from).Mul(float64(i+1)/30)), scene.Identity().Rotation)
		c.sim.tick()
	}
	c.does(`{"type": "release", "id": %q}`, id)
}

func (w *sim) expectAllInSync() {
	w.Helper()
	w.settle()
	for _, c := range w.clients {
		if c.synced {
			c.expectInSync()
		}
	}
}

func TestEachOfTheCrowdEndsInSyncWhateverTheyLose(t *testing.T) {
	w, owner, fans := withCrowd(t, 12, 8)
	for i, c := range fans {
		c.weather = weather{delay: 4 * i, jitter: i, loss: 0.08 * float64(i), duplicate: 0.1}
	}
	fans[1].weather.stalledUntil = w.ticks + 200
	for i := range 6 {
		owner.carry(fmt.Sprint("b", i), scene.Vec3{float64(2 * i), 2, -5})
		w.join(wire.Hello{Name: "Late", Spectate: true}, false) // while it falls
	}
	w.expectAllInSync()
}

func TestWhoeverSeesMoreOrLessLeavesTheCrowd(t *testing.T) {
	for _, intent := range []string{
		`{"type": "assignSeat", "player": %q, "seat": "red"}`,
		`{"type": "assignTeam", "player": %q, "team": "Sun"}`,
		`{"type": "promote", "player": %q}`,
		`{"type": "blindfold", "player": %q, "on": true}`,
	} {
		w, owner, fans := withCrowd(t, 2, 2)
		fans[0].weather.loss = 1
		owner.carry("b0", scene.Vec3{0, 2, -5})
		fans[1].request(wire.Request{Type: wire.TypeLeave})
		owner.does(intent, fans[0].player)
		fans[0].weather.loss = 0
		if fans[0].conn.peer.replica.InCrowd() || w.table.crowd.feed != nil {
			t.Fatalf("there is a crowd after %s", intent)
		}
		owner.does(`{"type": "deal", "id": "deck", "count": 1}`)
		owner.carry("b1", scene.Vec3{3, 2, -5})
		w.expectAllInSync()
	}
}

func TestTheCrowdComesAndGoesQuietly(t *testing.T) {
	w, owner, fans := withCrowd(t, 0, 1)
	lines, updates := len(owner.replica.Log()), 0
	fans[0].replica.Watcher = func(*mirror.Changes) { updates++ }
	for i := range 20 {
		c := w.join(wire.Hello{Name: "Passer", Spectate: true}, false)
		w.run(3)
		c.input.Markers = 1
		c.stream(0, scene.Vec3{1, 1, 1}, scene.Identity().Rotation)
		w.run(3)
		if markers := slices.Collect(owner.replica.Markers()); len(markers) > 0 {
			t.Fatalf("the owner sees %v", markers)
		}
		if i%2 == 0 {
			c.request(wire.Request{Type: wire.TypeLeave})
		}
	}
	w.run(61)
	if news := owner.replica.Log()[lines:]; len(news) > 0 || updates > 3 {
		t.Errorf("three seconds brought %d updates and the lines %v", updates, news)
	}
	w.expectAllInSync()
}

func TestAWhisperReachesOneOfTheCrowd(t *testing.T) {
	w, owner, fans := withCrowd(t, 60, 2)
	owner.does(`{"type": "chat", "text": "psst", "to": %q}`, fans[0].player)
	owner.does(`{"type": "reset"}`) // a large update, with a line
	fans[1].does(`{"type": "chat", "text": "Bravo"}`)
	w.expectAllInSync()
	for i, c := range fans {
		if heard := bytes.Contains(c.heard, []byte("psst")); heard != (i == 0) {
			t.Errorf("fan %d has heard the whisper: %v", i, heard)
		}
		if got, want := len(c.replica.Log()), len(w.table.room.Viewer(c.player).Log(nil)); got != want {
			t.Errorf("fan %d has %d lines, want %d", i, got, want)
		}
	}
}

func TestTheSilentAreDroppedFromTheCrowd(t *testing.T) {
	w, owner, fans := withCrowd(t, 0, 3)
	fans[0].mute, fans[2].mute = true, true
	w.run(13 * 60)
	for i, c := range fans {
		if here := owner.replica.Player(c.player).Connected; here != (i == 1) {
			t.Errorf("fan %d is connected: %v", i, here)
		}
	}
}

// A spectator's pointer that rests is not looked at again when a zone comes or goes around it.
func TestOneJoinsTheCrowdAfterAZoneChangedAroundAPointer(t *testing.T) {
	w, owner, fans := withCrowd(t, 0, 1)
	watcher := w.clients[1]
	point := func(at scene.Vec3) {
		watcher.input.Markers = 1
		watcher.stream(0, at, scene.Identity().Rotation)
		w.run(70)
	}
	hide := func() string {
		return owner.does(`{"type": "zone", "kind": "hidden", "position": [5, 1, 5], "size": [4, 4, 4], "seats": ["white"]}`).ID
	}
	join := func() {
		fans = append(fans, w.join(wire.Hello{Name: "Late", Spectate: true}, false))
		w.run(10)
	}
	expectPointers := func(want int) {
		t.Helper()
		for i, c := range fans {
			if got := len(slices.Collect(c.replica.Markers())); got != want {
				t.Fatalf("fan %d has %d pointers, want %d", i, got, want)
			}
		}
	}
	owner.does(`{"type": "editMode", "on": true}`)
	zone := hide()
	point(scene.Vec3{5, 1, 5})
	expectPointers(0)
	owner.does(`{"type": "unzone", "id": %q}`, zone)
	join()
	expectPointers(1)

	hide()
	join()
	expectPointers(0)
	point(scene.Vec3{-5, 1, -5})
	expectPointers(1)
	w.expectAllInSync()
}

func TestNewsOfTheCrowdDoesNotTellOfAWhisper(t *testing.T) {
	w, owner, fans := withCrowd(t, 0, 1)
	red := w.seat("red")
	for w.table.crowd.nextRollCall.Sub(w.table.now) < rollCall*9/10 {
		w.tick()
	}
	late := w.join(wire.Hello{Name: "Late", Spectate: true}, false)
	w.run(10)
	heard := len(fans[0].heard)
	owner.does(`{"type": "chat", "text": "psst", "to": %q}`, red.player)
	w.run(5)
	if news := fans[0].heard[heard:]; bytes.Contains(news, []byte(late.player)) {
		t.Errorf("a whisper between others brought %s", news)
	}

	fans[0].replica.Watcher = func(*mirror.Changes) {
		if fans[0].replica.Player(late.player).ID == "" {
			t.Error("a whisper came before its writer")
		}
	}
	late.does(`{"type": "chat", "text": "hello", "to": %q}`, fans[0].player)
	w.expectAllInSync()
}
