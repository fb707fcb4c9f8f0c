package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// crowdedTable has pieces of 10 prefabs at random places and headings. Every tenth stands on the
// one before, as its child.
func crowdedTable(pieces int) *scene.Scene {
	prefabs := []string{"block", "checker", "chess-pawn", "chess-rook", "chip", "crate", "d6", "pawn", "tile", "token"}
	random := rand.New(rand.NewPCG(3, 0))
	table := &scene.Scene{Table: scene.Table{Size: [2]float64{96, 64}}}
	var taken []scene.Vec3
	var below float64
	for len(table.Entities) < pieces {
		n := len(table.Entities)
		prefab, _ := catalog.Lookup(prefabs[random.IntN(len(prefabs))])
		e := scene.Entity{ID: fmt.Sprint("p", n), Prefab: prefab.Name}
		position := scene.Vec3{between(random, -46, 46), prefab.Size[1] / 2, between(random, -30, 30)}
		switch {
		case n%10 == 9:
			e.Parent = table.Entities[n-1].ID
			position = scene.Vec3{between(random, -0.1, 0.1), below + position[1], between(random, -0.1, 0.1)}
		case slices.ContainsFunc(taken, func(p scene.Vec3) bool { return math.Hypot(p[0]-position[0], p[2]-position[2]) < 1.6 }):
			continue
		default:
			taken, below = append(taken, position), position[1]
		}
		rotation := scene.Turn(up, between(random, 0, 2*math.Pi))
		e.Position, e.Rotation = &position, &rotation
		table.Entities = append(table.Entities, e)
	}
	return table
}

type countedConn struct {
	net.Conn
	read *atomic.Int64
}

func (c countedConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.read.Add(int64(n))
	return n, err
}

// join counts every byte on a newcomer's WebSocket, where a message has the same compressed form as
// on a data channel.
func join(ctx context.Context) ([]figure, error) {
	return withServer(ctx, crowdedTable(1000), func(s *server) ([]figure, error) {
		// The first visitor lets physics settle the table, as it would have in play.
		if _, err := s.join(ctx, client.Options{Spectate: true}); err != nil {
			return nil, err
		}
		var bytes atomic.Int64
		counted := &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, network, address)
			return countedConn{conn, &bytes}, err
		}}
		c, err := s.join(ctx, client.Options{Spectate: true, Transport: "websocket", HTTPClient: &http.Client{Transport: counted}})
		if err != nil {
			return nil, err
		}
		total := float64(bytes.Load())

		saved, err := s.host.Save(ctx, s.room.ID, s.room.OwnerToken)
		if err != nil {
			return nil, err
		}
		for i, want := range saved.Entities {
			pose := want.Over(scene.Identity()).Pose
			got, ok := c.Entity(want.ID)
			if !ok || got.Prefab != want.Prefab || got.Parent != want.Parent || !near(got.Over(scene.Identity()).Pose, pose) {
				return nil, fmt.Errorf("%s arrived as %+v", want.ID, got)
			}
			saved.Entities[i].Position, saved.Entities[i].Rotation = &pose.Position, &pose.Rotation
		}
		layouts, err := colyseusBytes(ctx, "join", "entities", saved.Entities)
		if err != nil {
			return nil, err
		}
		figures := beside("kB", total, layouts, 1000)
		figures[0].most = 14
		return figures, nil
	})
}

// idle counts what a player is sent while nothing moves. The heartbeat is a pong a second.
func idle(ctx context.Context) ([]figure, error) {
	const seconds = 5
	return withServer(ctx, crowdedTable(100), func(s *server) ([]figure, error) {
		c, err := s.join(ctx, client.Options{})
		if err != nil {
			return nil, err
		}
		// Starting just after a pong, and ending between two, puts a known number of them inside.
		before := c.Stats().BytesIn
		for start := before; before == start && c.Err() == nil && ctx.Err() == nil; before = c.Stats().BytesIn {
			time.Sleep(time.Millisecond)
		}
		time.Sleep(seconds*time.Second + time.Second/2)
		return []figure{{
			what: "bytes a second", baize: float64(c.Stats().BytesIn-before) / seconds,
			against: "a pong", other: float64(len(wire.AppendPong(nil, 0, 0))), mostRatio: 1,
		}}, c.Err()
	})
}
