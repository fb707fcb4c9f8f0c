package feed

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

// streamRig joins a Stream to a client's decoder across a link with faults, and checks each pose
// that arrives against the motion of its tick.
type streamRig struct {
	testing.TB
	stream  *Stream
	decoder wire.Decoder
	random  *rand.Rand
	tick    uint32

	// The link: one-way delays in ticks, and chances for each direction.
	delay, jitter              int
	loss, ackLoss, twice, skip float64
	inTransit                  []streamPacket

	motions          map[uint32]Motion
	seen             map[uint32]streamSighting
	bytes, datagrams int
	// tap sees each datagram as it is delivered, with what it decoded to.
	tap func([]byte, wire.Datagram)
}

type streamPacket struct {
	due     uint32
	data    []byte
	motions map[uint32]Motion
	ack     wire.Ack
}

type streamSighting struct {
	wire.Pose
	tick uint32
}

func newStreamRig(t testing.TB, bytesPerSecond int, seed uint64) *streamRig {
	return &streamRig{
		TB: t, stream: NewStream(bytesPerSecond), random: rand.New(rand.NewPCG(seed, 1)), delay: 3,
		motions: map[uint32]Motion{}, seen: map[uint32]streamSighting{},
	}
}

func (r *streamRig) move(handle uint32, m Motion) {
	r.motions[handle] = m
	r.stream.Move(handle, m)
}

func (r *streamRig) forget(handle uint32) {
	delete(r.motions, handle)
	r.stream.Forget(handle)
}

func (r *streamRig) post(p streamPacket, loss float64) {
	for again := r.random.Float64() >= loss; again; again = r.random.Float64() < r.twice {
		p.due = r.tick + uint32(r.delay+r.random.IntN(r.jitter+1))
		r.inTransit = append(r.inTransit, p)
	}
}

// run passes ticks, calling before, if there is one, at the start of each.
func (r *streamRig) run(ticks int, before func(i int)) {
	for i := range ticks {
		r.tick++
		if before != nil {
			before(i)
		}
		r.deliver()
		if r.tick%2 == 0 && r.stream.Pending() {
			r.stream.Flush(r.tick, r.send)
		}
	}
}

func (r *streamRig) send(data []byte) bool {
	if len(data) > wire.MaxDatagram {
		r.Fatalf("a datagram has %d bytes", len(data))
	}
	if r.random.Float64() < r.skip {
		return false
	}
	r.bytes += len(data)
	r.datagrams++
	if r.loss < 1 {
		r.post(streamPacket{data: slices.Clone(data), motions: maps.Clone(r.motions)}, r.loss)
	}
	return true
}

func (r *streamRig) deliver() {
	for i := 0; i < len(r.inTransit); {
		p := r.inTransit[i]
		if wire.Newer(p.due, r.tick) {
			i++
			continue
		}
		r.inTransit = slices.Delete(r.inTransit, i, i+1)
		if p.data == nil {
			r.stream.Ack(p.ack, r.tick)
			continue
		}
		d, err := r.decoder.Decode(p.data)
		if err != nil {
			r.Fatalf("tick %d: %v", r.tick, err)
		}
		if r.tap != nil {
			r.tap(p.data, d)
		}
		for _, pose := range d.Poses {
			m, ok := p.motions[pose.Handle]
			if !ok || m.Resting && !pose.Resting {
				r.Fatalf("tick %d: got %+v for %+v (known: %v)", d.Tick, pose, m, ok)
			}
			r.compare(pose, m, true)
			if old, ok := r.seen[pose.Handle]; !ok || wire.Newer(d.Tick, old.tick) {
				r.seen[pose.Handle] = streamSighting{pose, d.Tick}
			}
		}
		r.post(streamPacket{ack: r.decoder.Ack()}, r.ackLoss)
	}
}

// compare holds a pose to the precision that Motion promises. A fresh pose was sent for that motion.
func (r *streamRig) compare(got wire.Pose, m Motion, fresh bool) {
	units, degrees := 0.004, 0.5
	switch {
	case m.Resting && m.Exact:
		units, degrees = 0, 1e-5
	case fresh && got.Resting || m.Resting || m.Exact || m.Urgent:
		units, degrees = 0.001, 0.05
	}
	units = max(units/max(m.ParentScale, 1), m.Position.Len()/(1<<24))
	off, turned := got.Position.Sub(m.Position).Len(), got.Rotation.Angle(m.Rotation)*180/math.Pi
	if !(off <= units && turned <= degrees) {
		r.Fatalf("tick %d: handle %d is %g units and %g degrees from %+v", r.tick, got.Handle, off, turned, m)
	}
}

// settle runs until the stream is quiet, and checks that the client then holds every motion.
func (r *streamRig) settle() {
	r.Helper()
	for limit := 6000; r.stream.Pending() || len(r.inTransit) > 0; limit-- {
		if r.run(1, nil); limit == 0 {
			r.Fatal("the stream never fell quiet")
		}
	}
	for handle, m := range r.motions {
		got, ok := r.seen[handle]
		if !ok || m.Resting && !got.Resting {
			r.Fatalf("handle %d ended as %+v, and not %+v", handle, got, m)
		}
		r.compare(got.Pose, m, false)
	}
}

func (r *streamRig) vector(size float64) scene.Vec3 {
	return scene.Vec3{r.random.NormFloat64(), r.random.NormFloat64(), r.random.NormFloat64()}.Mul(size)
}

// wander moves pieces of every kind, size and speed, which rest, jump, go and come at random.
func (r *streamRig) wander(pieces, ticks int) {
	type piece struct {
		handle         uint32
		motion         Motion
		velocity, spin scene.Vec3
		reach          float64
	}
	all, next := make([]piece, pieces), uint32(0)
	r.run(ticks, func(int) {
		for i := range all {
			p, chance := &all[i], r.random.Float64()
			switch {
			case p.handle == 0 || chance < 0.004:
				r.forget(p.handle)
				next += 1 << (r.random.IntN(5) * r.random.IntN(5))
				*p = piece{handle: next, reach: []float64{1, 1, 1, 1, 1e-5, 1e3, 1e6, 1e12}[r.random.IntN(8)]}
				p.motion = Motion{Pose: scene.Identity().Pose, Exact: r.random.IntN(4) == 0, ParentScale: 1 / p.reach}
				fallthrough
			case chance < 0.01:
				p.motion.Position = r.vector(10 * p.reach)
			case chance < 0.03:
				p.motion.Resting = true
			case chance < 0.09:
				p.motion.Resting, p.motion.Urgent = false, r.random.IntN(5) == 0
				speed := math.Pow(10, -3*r.random.Float64())
				p.velocity, p.spin = r.vector(speed*p.reach/4), r.vector(speed/2)
			case p.motion.Resting:
				continue
			}
			if angle := p.spin.Len(); angle > 0 && !p.motion.Resting {
				p.velocity[1] -= 25.0 / 3600 * p.reach * float64(i%2)
				p.motion.Position = p.motion.Position.Add(p.velocity)
				p.motion.Rotation = scene.Turn(p.spin.Mul(1/angle), angle).Mul(p.motion.Rotation).Normalize()
			}
			r.move(p.handle, p.motion)
		}
	})
}
