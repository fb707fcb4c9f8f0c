package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/internal/testing/crowd"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// diceTicks is how long a throw is followed. Nearly every die is awake for all of them.
const diceTicks = 60

// cannonBody is a box, or an upright cylinder, for cannon-es.
type cannonBody struct {
	scene.Pose
	Size     scene.Vec3 `json:"size"`
	Round    bool       `json:"round"`
	Velocity scene.Vec3 `json:"velocity"`
	Spin     scene.Vec3 `json:"spin"`
}

func cannonTable(table *scene.Scene) (bodies []cannonBody) {
	for _, e := range table.Entities {
		prefab, _ := catalog.Lookup(e.Prefab)
		bodies = append(bodies, cannonBody{Pose: e.Over(scene.Identity()).Pose, Size: prefab.Size, Round: prefab.Collider[0].Form == "cylinder"})
	}
	return bodies
}

// throwStage has four players at a table on which these dice have just been thrown.
func throwStage(ctx context.Context, dice []rigid.Body) (*stage, error) {
	table := &scene.Scene{Table: scene.Table{Size: [2]float64{48, 32}}}
	for i, die := range dice {
		e := scene.Entity{ID: fmt.Sprint("die", i), Prefab: "d6"}
		e.Position, e.Rotation = &die.Pose.Position, &die.Pose.Rotation
		table.Entities = append(table.Entities, e)
	}
	s, err := newStage(ctx, table, crowd.Players)
	if err != nil {
		return nil, err
	}
	for i, die := range dice {
		s.room.Throw(s.room.Entity(table.Entities[i].ID), die.Velocity, die.Spin)
	}
	s.room.Commit()
	s.room.Drain(s.publish)
	return s, nil
}

// withoutCollector keeps the garbage of the replicas, which share this process, off the host's bill.
func withoutCollector() (restore func()) {
	runtime.GC()
	percent := debug.SetGCPercent(-1)
	return func() { debug.SetGCPercent(percent) }
}

// timeThrow steps a room and a bare world by turns, so that both meet the same machine.
func timeThrow(ctx context.Context, bodies []rigid.Body) (whole, bare time.Duration, err error) {
	s, err := throwStage(ctx, bodies[1:])
	if err != nil {
		return 0, 0, err
	}
	defer s.room.Close()
	world, err := newWorld(ctx)
	if err != nil {
		return 0, 0, err
	}
	defer world.Close()
	for i, body := range bodies {
		err = cmp.Or(err, world.Put(rigid.ID(i+1), body))
	}
	s.timed(&whole)
	defer withoutCollector()()
	for range diceTicks {
		s.step(0, scene.Pose{})
		s.check()
		before := cpuTime()
		_, stepErr := world.Step()
		bare, err = bare+cpuTime()-before, cmp.Or(err, stepErr)
	}
	return whole, bare, cmp.Or(err, s.err)
}

func dice(ctx context.Context) ([]figure, error) {
	var whole, bare, peer []float64
	var throws [][]cannonBody
	for seed := range uint64(runs) {
		bodies := thrownDice(rand.New(rand.NewPCG(seed+1, 0)))
		w, b, err := timeThrow(ctx, bodies)
		if err != nil {
			return nil, err
		}
		whole, bare = append(whole, milliseconds(w)/diceTicks), append(bare, milliseconds(b)/diceTicks)
		var throw []cannonBody
		for _, b := range bodies[1:] {
			throw = append(throw, cannonBody{Pose: b.Pose, Size: b.Colliders[0].Size, Velocity: b.Velocity, Spin: b.Spin})
		}
		throws = append(throws, throw)
	}
	if err := colyseus(ctx, "dice", map[string]any{"throws": throws, "ticks": diceTicks, "maxOffset": maxOffset, "maxAngle": maxAngle}, &peer); err != nil {
		return nil, err
	}
	return []figure{
		{what: "ms of CPU a tick", baize: quantile(whole, 0.5), against: "Colyseus", other: quantile(peer, 0.5), mostRatio: 1},
		{what: "ms of CPU a tick", baize: quantile(whole, 0.5), against: "our bare physics step", other: quantile(bare, 0.5), mostRatio: 1.2},
	}, nil
}

const carryTicks = 2 * rigid.TickRate

// carry takes a held piece once around a circle above its place.
func (s *stage) carry(stream uint32, home scene.Vec3) {
	for i := range carryTicks {
		sin, cos := math.Sincos(2 * math.Pi * float64(i+1) / carryTicks)
		s.step(stream, scene.Pose{Position: home.Add(scene.Vec3{1.5 * sin, 1.2, 1.5 - 1.5*cos}), Rotation: scene.Identity().Rotation})
	}
}

// timeDrag returns the microseconds of a tick of carrying, and the milliseconds of all the rest of a
// drag: grabbing, lifting, putting down and coming to rest.
func (s *stage) timeDrag() (carrying, rest float64) {
	var carry, other time.Duration
	home := s.room.Entity("p500").World().Position
	s.timed(&other)
	stream := s.do(`{"type": "grab", "id": "p500"}`)
	for range 10 {
		s.step(stream, scene.Pose{Position: home.Add(scene.Vec3{0, 1.2, 0}), Rotation: scene.Identity().Rotation})
	}
	s.timed(&carry)
	s.carry(stream, home)
	s.timed(&other)
	s.do(`{"type": "release", "id": "p500", "land": true}`)
	s.settle(func() {})
	return 1000 * milliseconds(carry) / carryTicks, milliseconds(other)
}

// bigTable drags on the two tables by turns, so that both meet the same machine.
func bigTable(ctx context.Context) ([]figure, error) {
	var tables []*stage
	for _, pieces := range []int{1000, 10_000} {
		s, err := newStage(ctx, crowd.Table(pieces), crowd.Players)
		if err != nil {
			return nil, err
		}
		defer s.room.Close()
		s.settle(func() {})
		tables = append(tables, s)
	}
	defer withoutCollector()()
	var carries, rests [2][]float64
	for range 10*runs + 1 {
		for i, s := range tables {
			carry, rest := s.timeDrag()
			carries[i], rests[i] = append(carries[i], carry), append(rests[i], rest)
		}
	}
	for _, s := range tables {
		s.check()
	}
	return []figure{
		{what: "µs of CPU a tick, carried", baize: quantile(carries[1], 0.5), against: "among 1,000", other: quantile(carries[0], 0.5), mostRatio: 2},
		{what: "ms to lift and put down", baize: quantile(rests[1], 0.5), against: "among 1,000", other: quantile(rests[0], 0.5), mostRatio: 2},
	}, errors.Join(tables[0].err, tables[1].err)
}

// allocations counts those of a tick with its snapshots, once the buffers have grown: while a piece
// is carried, and while dice tumble and none has yet come to rest, which is news for a message.
func allocations(ctx context.Context) ([]figure, error) {
	var counts []float64
	count := func(work func()) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		work()
		runtime.ReadMemStats(&after)
		counts = append(counts, float64(after.Mallocs-before.Mallocs))
	}
	perTick := func() (sum float64) {
		for _, n := range counts {
			sum += n / float64(len(counts))
		}
		counts = nil
		return sum
	}

	table, err := newStage(ctx, crowd.Table(100), crowd.Players)
	if err != nil {
		return nil, err
	}
	defer table.room.Close()
	home, stream := table.room.Entity("p55").World().Position, table.do(`{"type": "grab", "id": "p55"}`)
	table.carry(stream, home)
	table.meter = count
	table.carry(stream, home)
	carrying := perTick()

	dice := thrownDice(rand.New(rand.NewPCG(1, 0)))[1:]
	throw, err := throwStage(ctx, dice)
	if err != nil {
		return nil, err
	}
	defer throw.room.Close()
	for i := range 3 * diceTicks {
		switch i {
		case diceTicks, 2 * diceTicks: // the first two throws grow the buffers
			for n, die := range dice {
				e := throw.room.Entity(fmt.Sprint("die", n))
				throw.room.Move(e, die.Pose)
				throw.room.Throw(e, die.Velocity, die.Spin)
			}
			throw.room.Commit()
		case 2*diceTicks + 10:
			throw.meter = count
		case 2*diceTicks + 40:
			throw.meter = func(work func()) { work() }
		}
		throw.step(0, scene.Pose{})
	}
	return []figure{{what: "a tick, carrying", baize: carrying, none: true}, {what: "a tick, 200 dice", baize: perTick(), none: true}}, errors.Join(table.err, throw.err)
}
