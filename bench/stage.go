package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/net/feed"
	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// stage steps a room as the host does, but by no clock and with no network or disk.
type stage struct {
	room    *room.Room
	referee *intents.Referee
	limits  intents.Limits
	seats   []*seat
	tick    uint32
	// meter is given the host's share of the work.
	meter func(work func())
	err   error
}

// seat is both ends of one peer's replication.
type seat struct {
	player  string
	peer    *feed.Peer
	replica *mirror.Replica
	acks    lateAcks
	ack     wire.Ack // the one that reaches the host next
	bytes   int

	// What is on its way. The datagrams lie end to end, so that keeping them allocates nothing.
	updates   [][]byte
	datagrams []byte
	ends      []int
}

func newStage(ctx context.Context, table *scene.Scene, players int) (*stage, error) {
	r, _, err := room.New(table, rand.New(rand.NewPCG(4, 0)))
	if err != nil {
		return nil, err
	}
	world, err := newWorld(ctx)
	if err != nil {
		return nil, err
	}
	r.Attach(world)
	s := &stage{room: r, limits: intents.Limits{Peers: players, Entities: len(table.Entities), IntentBytes: 1 << 10}, meter: func(work func()) { work() }}
	s.referee = intents.NewReferee(r, s.limits)
	for i := range players {
		player, refusal := s.referee.Admit(intents.Applicant{Name: "bench", TokenHash: fmt.Sprint(i)})
		if refusal != nil {
			r.Close()
			return nil, fmt.Errorf("a player was refused: %v", refusal)
		}
		s.seats = append(s.seats, &seat{player: player, replica: mirror.New(), datagrams: make([]byte, 0, 1<<14), ends: make([]int, 0, 16)})
	}
	r.Drain(func(*room.Changes) {})
	for _, seat := range s.seats {
		peer, update := feed.NewPeer(r, seat.player, 0)
		seat.peer, s.err = peer, cmp.Or(s.err, seat.replica.Apply(update))
	}
	return s, nil
}

// timed adds the CPU time of the host's work from now on to a total.
func (s *stage) timed(total *time.Duration) {
	s.meter = func(work func()) {
		before := cpuTime()
		work()
		*total += cpuTime() - before
	}
}

// do applies an intent of the first player, and returns the stream number in its result.
func (s *stage) do(intent string) uint32 {
	var result intents.Result
	s.meter(func() { result = s.referee.Apply(s.seats[0].player, intents.Parse([]byte(intent), s.limits)) })
	if !result.OK {
		s.err = cmp.Or(s.err, fmt.Errorf("%s was refused: %s", intent, result.Message))
	}
	return result.Stream
}

// step makes a tick, after the first player's pose if stream is not 0.
func (s *stage) step(stream uint32, pose scene.Pose) {
	s.tick++
	snapshot := s.tick%snapshotTicks == 0
	for _, seat := range s.seats {
		if snapshot {
			seat.ack = seat.acks.delay(seat.replica.Ack())
		}
	}
	s.meter(func() {
		if stream != 0 {
			s.room.Stream(s.seats[0].player, stream, pose)
		}
		s.err = cmp.Or(s.err, s.room.Step())
		if snapshot || stream != 0 { // the host sleeps through other ticks
			s.room.Drain(s.publish)
		}
		for _, seat := range s.seats {
			if snapshot {
				seat.peer.Ack(seat.ack, s.tick)
				seat.peer.Flush(s.tick, seat.send)
			}
		}
	})
	for _, seat := range s.seats {
		s.err = cmp.Or(s.err, seat.receive())
	}
}

func (s *stage) publish(c *room.Changes) {
	for _, seat := range s.seats {
		if update := seat.peer.Update(c); update != nil {
			update.Tick = s.tick
			data, err := json.Marshal(update)
			seat.updates, s.err = append(seat.updates, data), cmp.Or(s.err, err)
		}
	}
}

func (s *seat) send(datagram []byte) bool {
	s.datagrams = append(s.datagrams, datagram...)
	s.ends = append(s.ends, len(s.datagrams))
	return true
}

func (s *seat) receive() (err error) {
	for _, data := range s.updates {
		update := new(wire.Update)
		s.bytes += len(data)
		err = cmp.Or(err, json.Unmarshal(data, update), s.replica.Apply(update))
	}
	start := 0
	for _, end := range s.ends {
		err, start = cmp.Or(err, s.replica.Datagram(s.datagrams[start:end])), end
	}
	s.bytes += len(s.datagrams)
	s.updates, s.datagrams, s.ends = nil, s.datagrams[:0], s.ends[:0]
	return err
}

// check compares the last player's replica with the room, if a snapshot has just left.
func (s *stage) check() {
	if s.tick%snapshotTicks != 0 {
		return
	}
	for e := range s.room.Entities() {
		if got := s.seats[len(s.seats)-1].replica.World(e.ID).Pose; !near(got, e.World().Pose) {
			s.err = cmp.Or(s.err, fmt.Errorf("tick %d shows %s at %v, and not %v", s.tick, e.ID, got, e.World().Pose))
		}
	}
}

// settle steps until all rests and all is acknowledged, and calls each after every tick.
func (s *stage) settle(each func()) {
	limit := s.tick + 30*rigid.TickRate
	for busy := true; busy && s.err == nil; {
		s.step(0, scene.Pose{})
		each()
		busy = s.room.Busy() || s.tick%snapshotTicks != 0 || slices.ContainsFunc(s.seats, func(s *seat) bool { return s.peer.Pending() })
		if s.tick > limit {
			s.err = errRestless
		}
	}
}
