package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/replica"
	"github.com/baize/baize/internal/replicate"
	"github.com/baize/baize/internal/rigid"
	"github.com/baize/baize/internal/wire"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

func assembly(ctx context.Context) (figures []figure, err error) {
	one, err := drag(ctx, loadedTray(1, false))
	if err != nil {
		return nil, err
	}
	for _, kind := range []string{"attached", "welded"} {
		bytes, err := drag(ctx, loadedTray(50, kind == "welded"))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", kind, err)
		}
		figures = append(figures, figure{what: "bytes, 50 " + kind, baize: bytes, against: "one piece", other: one, mostRatio: 1.05})
	}
	return figures, nil
}

// loadedTray has a flat block with the id "tray", and the other pieces on it as its children.
func loadedTray(pieces int, weld bool) *scene.Scene {
	tray := scene.Entity{ID: "tray", Prefab: "block"}
	tray.Position, tray.Size, tray.Weld = &scene.Vec3{0, 0.1, 0}, &scene.Vec3{3.5, 0.2, 3.5}, weld
	table := &scene.Scene{Entities: []scene.Entity{tray}}
	for i := range pieces - 1 {
		die := scene.Entity{ID: fmt.Sprint("die", i), Prefab: "d6", Parent: tray.ID}
		die.Position = &scene.Vec3{0.5 * float64(i%7-3), 0.3, 0.5 * float64(i/7-3)}
		table.Entities = append(table.Entities, die)
	}
	return table
}

// drag returns all the bytes that a watcher is sent while a player grabs the tray, carries and
// turns it for 5 s and lets go, until it rests.
func drag(ctx context.Context, table *scene.Scene) (float64, error) {
	r, _, err := room.New(table, rand.New(rand.NewPCG(4, 0)))
	if err != nil {
		return 0, err
	}
	world, err := newWorld(ctx)
	if err != nil {
		return 0, err
	}
	r.Attach(world)
	defer r.Close()
	limits := intents.Limits{Peers: 2, Entities: len(table.Entities), IntentBytes: 1 << 10}
	referee := intents.NewReferee(r, limits)
	var players [2]string
	for i := range players {
		var refusal *intents.Refusal
		if players[i], refusal = referee.Admit(intents.Applicant{Name: "bench", TokenHash: fmt.Sprint(i)}); refusal != nil {
			return 0, fmt.Errorf("a player was refused: %v", refusal)
		}
	}
	r.Drain(func(*room.Changes) {})
	w := watcher{room: r, replica: replica.New()}
	peer, update := replicate.NewPeer(r, players[1], 0)
	w.peer = peer
	w.receive(update)
	w.settle()

	w.bytes = 0
	var answer struct {
		OK     bool
		Stream uint32
	}
	do := func(intent string) {
		result, _ := json.Marshal(referee.Apply(players[0], intents.Parse([]byte(intent), limits)))
		if err := json.Unmarshal(result, &answer); err != nil || !answer.OK {
			w.err = cmp.Or(w.err, fmt.Errorf("%s got %s", intent, result))
		}
	}
	do(`{"type": "grab", "id": "tray"}`)
	for i := range 5 * rigid.TickRate {
		t := float64(i) / rigid.TickRate
		position := scene.Vec3{4 * math.Sin(t), min(0.1+t, 0.5), 2 * math.Sin(1.7*t)}
		r.Stream(players[0], answer.Stream, scene.Pose{Position: position, Rotation: scene.Turn(up, t/2)})
		w.step()
	}
	do(`{"type": "release", "id": "tray"}`)
	w.settle()
	return float64(w.bytes), w.err
}

// watcher steps a room as the host does, but by no clock, and checks one peer's replica against it.
type watcher struct {
	room    *room.Room
	peer    *replicate.Peer
	replica *replica.Replica
	acks    lateAcks
	tick    uint32
	bytes   int
	err     error
}

func (w *watcher) receive(update *wire.Update) {
	if update != nil {
		update.Tick = w.tick
		data, err := json.Marshal(update)
		w.bytes += len(data)
		w.err = cmp.Or(w.err, err, w.replica.Apply(update))
	}
}

func (w *watcher) step() {
	w.tick++
	w.err = cmp.Or(w.err, w.room.Step())
	w.room.Drain(func(c *room.Changes) { w.receive(w.peer.Update(c)) })
	if w.tick%snapshotTicks != 0 {
		return
	}
	w.peer.Ack(w.acks.delay(w.replica.Ack()), w.tick)
	w.peer.Flush(w.tick, func(data []byte) bool {
		w.bytes += len(data)
		w.err = cmp.Or(w.err, w.replica.Datagram(data))
		return true
	})
	for e := range w.room.Entities() {
		if got := w.replica.World(e.ID).Pose; !near(got, e.World().Pose) {
			w.err = cmp.Or(w.err, fmt.Errorf("tick %d shows %s at %v, and not %v", w.tick, e.ID, got, e.World().Pose))
		}
	}
}

func (w *watcher) settle() {
	limit := w.tick + 30*rigid.TickRate
	for w.step(); w.err == nil && (w.room.Busy() || w.peer.Pending()); w.step() {
		if w.tick > limit {
			w.err = errRestless
		}
	}
}
