package main

import (
	"context"
	"fmt"
	"math"

	"github.com/baize/baize/internal/physics/rigid"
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
	s, err := newStage(ctx, table, 2)
	if err != nil {
		return 0, err
	}
	defer s.room.Close()
	s.settle(s.check)
	watcher := s.seats[1]
	watcher.bytes = 0
	stream := s.do(`{"type": "grab", "id": "tray"}`)
	for i := range 5 * rigid.TickRate {
		t := float64(i) / rigid.TickRate
		position := scene.Vec3{4 * math.Sin(t), min(0.1+t, 0.5), 2 * math.Sin(1.7*t)}
		s.step(stream, scene.Pose{Position: position, Rotation: scene.Turn(up, t/2)})
		s.check()
	}
	s.do(`{"type": "release", "id": "tray"}`)
	s.settle(s.check)
	return float64(watcher.bytes), s.err
}
