// Package crowd plays a game night on host/client, for the benchmarks and the soak.
package crowd

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// In each Round a player points for a quarter of the time and drags for a tenth, and a room rolls
// its two dice. bench/colyseus/crowd.mjs plays the same.
const (
	Round     = 20 * time.Second
	pointTime = Round / 4
	dragStart = Round / 2
	dragTime  = Round / 10
	frame     = time.Second / 30
	// mostTurns is how many times a piece is carried round for the next player to see it.
	mostTurns = 4
)

// Players is how many sit in each room.
const Players = 4

// Plan is when things happen in one room, as shares of a Round.
type Plan struct {
	Players [Players]float64 `json:"players"`
	Roll    float64          `json:"roll"`
}

// Plans spreads the players of some rooms evenly over a Round, so that any few seconds are like any
// others, and seats them at random.
func Plans(rooms int) []Plan {
	plans := make([]Plan, rooms)
	for i, slot := range rand.New(rand.NewPCG(9, 0)).Perm(rooms * Players) {
		plans[i/Players].Players[i%Players] = float64(slot) / float64(rooms*Players)
		plans[i/Players].Roll = float64(i/Players) / float64(rooms)
	}
	return plans
}

// Table has that many pieces at rest in rows. The first two are dice, which lie apart from the rest.
func Table(pieces int) *scene.Scene {
	const spacing = 1.5
	columns := 1
	for columns*columns < pieces {
		columns++
	}
	side := spacing*float64(columns) + 24
	table := &scene.Scene{Table: scene.Table{Size: [2]float64{side, side}}}
	for i := range pieces {
		name := []string{"checker", "tile", "token", "crate"}[i%4]
		x, z := spacing*float64(i%columns-columns/2), spacing*float64(i/columns-columns/2)
		if i < 2 {
			name, x, z = "d6", float64(2*i), side/2-6
		}
		prefab, _ := catalog.Lookup(name)
		e := scene.Entity{ID: pieceID(i), Prefab: name}
		e.Position = &scene.Vec3{x, prefab.Size[1] / 2, z}
		table.Entities = append(table.Entities, e)
	}
	return table
}

func pieceID(n int) string { return fmt.Sprint("p", n) }

// OwnPiece is the one that a seat drags. It is far enough from the other players' that no two meet in the air.
func OwnPiece(seat int) string { return pieceID([Players]int{22, 27, 72, 77}[seat]) }
