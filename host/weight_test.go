package host

import (
	"fmt"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// meteredWorld counts the bodies that an engine was given and those that it moved. It wears so many times as fast.
type meteredWorld struct {
	room.Physics
	puts, motions int
	wears         float64
}

func (m *meteredWorld) Put(id rigid.ID, body rigid.Body) error {
	m.puts++
	return m.Physics.Put(id, body)
}

func (m *meteredWorld) Step() ([]rigid.Motion, error) {
	motions, err := m.Physics.Step()
	m.motions += len(motions)
	return motions, err
}

func (m *meteredWorld) Wear() float64 { return m.wears * m.Physics.Wear() }

// meterWorlds returns the worlds that the table builds from now on.
func (w *sim) meterWorlds() *[]*meteredWorld {
	var worlds []*meteredWorld
	w.setup.newWorld = func() (room.Physics, error) {
		world, err := roomtest.NewWorld()
		worlds = append(worlds, &meteredWorld{Physics: world, wears: 1})
		return worlds[len(worlds)-1], err
	}
	w.table.newWorld = w.setup.newWorld
	return &worlds
}

func restingTable(pieces int) *scene.Scene {
	s := &scene.Scene{Table: scene.Table{Size: [2]float64{200, 200}}}
	for i := range pieces {
		prefab, _ := catalog.Lookup([]string{"block", "chip", "pawn", "card", "d6"}[i%5])
		e := scene.Entity{ID: fmt.Sprint("p", i), Prefab: prefab.Name}
		e.Position = &scene.Vec3{1.5 * float64(i%100-50), prefab.Size[1] / 2, 1.5 * float64(i/100-50)}
		s.Entities = append(s.Entities, e)
	}
	return s
}

func TestANewTableOfRestingPiecesIsSimulatedForOneTick(t *testing.T) {
	const pieces = 5000
	s := restingTable(pieces)
	s.Entities[0].Position[1] += 0.05
	w := newSim(t, 1, s)
	worlds := w.meterWorlds()
	w.seat("white")
	if motions := (*worlds)[0].motions; motions > pieces+100 {
		t.Errorf("%d pieces were moved %d times", pieces, motions)
	}
	if low, _ := w.table.room.Entity("p0").Bounds(); low[1] > 0.005 {
		t.Errorf("the one piece that did not rest hangs at %v", low[1])
	}
}

func TestNoEngineIsKeptForManyGrabs(t *testing.T) {
	w := newSim(t, 1, restingTable(5))
	worlds := w.meterWorlds()
	c := w.seat("white")
	lay := w.table.room.Entity("p4").World()
	for range 120 {
		for range 10 {
			c.send(roomtest.Object{"type": "grab", "id": "p0"})
			c.send(roomtest.Object{"type": "release", "id": "p0"})
		}
		w.settle()
	}
	if len(*worlds) != 2 || (*worlds)[0].puts > 2100 {
		t.Errorf("1,200 grabs took %d engines, of which the first was given %d bodies", len(*worlds), (*worlds)[0].puts)
	}
	if now := w.table.room.Entity("p4").World(); now.Position.Sub(lay.Position).Len() > 0.001 {
		t.Errorf("a piece that nobody touched went from %v to %v", lay, now)
	}
	c.expectInSync()
}

func TestAnEngineThatNeverRestsIsReplacedInMidFlight(t *testing.T) {
	w := newSim(t, 1, restingTable(5))
	worlds := w.meterWorlds()
	c := w.seat("white")
	c.does(`{"type": "grab", "id": "p0"}`)
	c.does(`{"type": "release", "id": "p0", "position": [0, 20, 0], "velocity": [5, 0, 0]}`)
	first := (*worlds)[0]
	first.wears = 2 / first.Wear()
	if w.run(4); len(*worlds) != 1 {
		t.Fatal("it was replaced before it was overdue")
	}
	first.wears *= 3
	w.run(4)
	if velocity, _ := w.table.room.Velocity(w.table.room.Entity("p0")); len(*worlds) != 2 || velocity[0] < 4.9 {
		t.Errorf("in engine %d the piece flies at %v", len(*worlds), velocity)
	}
}

func TestMemoryIsSweptOnceAQuarterOfTheRoomsHaveGone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var sweeps atomic.Int32
		s := &sweeper{sweep: func() { sweeps.Add(1) }}
		for _, step := range []struct {
			loaded []int
			sweeps int32
		}{{[]int{1, 100, 90, 100, 76}, 0}, {[]int{75, 60, 40}, 1}, {[]int{39}, 1}, {[]int{0}, 2}, {[]int{1}, 2}} {
			for _, loaded := range step.loaded {
				s.note(loaded)
			}
			time.Sleep(2 * sweepDelay) // by the bubble's clock
			if sweeps.Load() != step.sweeps {
				t.Fatalf("after %v there were %d sweeps, want %d", step.loaded, sweeps.Load(), step.sweeps)
			}
		}
	})
}
