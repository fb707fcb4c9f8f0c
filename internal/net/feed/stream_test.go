package feed

import (
	"fmt"
	"math"
	"testing"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

// streamAt returns an upright motion at x, turned about y by an angle in degrees.
func streamAt(x, degrees float64) Motion {
	return Motion{Pose: scene.Pose{Position: scene.Vec3{x, 0.5, 0}, Rotation: scene.Turn(scene.Vec3{0, 1, 0}, degrees*math.Pi/180)}}
}

func streamResting(m Motion) Motion {
	m.Resting = true
	return m
}

// scatter puts handles at unpredictable places.
func (r *streamRig) scatter(first, last uint32, urgent bool) {
	for handle := first; handle <= last; handle++ {
		m := streamAt(0, r.random.Float64()*360)
		m.Position, m.Urgent = r.vector(10), urgent
		r.move(handle, m)
	}
}

func TestStreamConvergesAcrossAnyLink(t *testing.T) {
	for seed := range uint64(36) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := newStreamRig(t, []int{0, 4000, 60000}[seed%3], seed)
			r.tick = -uint32(r.random.IntN(200))
			r.delay, r.jitter = r.random.IntN(15), r.random.IntN(20)
			r.loss, r.ackLoss = r.random.Float64()/2, r.random.Float64()/2
			r.twice, r.skip = r.random.Float64()/3, r.random.Float64()/5
			r.wander([]int{1, 10, 40, 200}[seed%4], 200)
			r.settle()
		})
	}
}

// Each case ends with settle, which checks that the client holds every motion.
func TestStream(t *testing.T) {
	glide := func(r *streamRig, ticks int) { r.run(ticks, func(i int) { r.move(1, streamAt(float64(i)/20, 0)) }) }
	silent := func(r *streamRig, each func(int)) {
		r.settle()
		before := r.datagrams
		if r.run(120, each); r.datagrams != before {
			r.Errorf("sent %d datagrams", r.datagrams-before)
		}
	}
	for name, play := range map[string]func(r *streamRig){
		"the last three packets of a move are lost": func(r *streamRig) {
			glide(r, 20)
			r.loss = 1
			r.move(1, streamResting(streamAt(2, 30)))
			for lost := r.datagrams + 3; r.datagrams < lost; {
				r.run(1, nil)
			}
			r.loss = 0
		},
		"a piece that turns 0.01 degrees a tick for 9,000 ticks is never behind": func(r *streamRig) {
			r.delay = 0
			r.run(9000, func(i int) {
				if r.tick%2 == 1 && i > 2 {
					r.deliver()
					r.compare(r.seen[1].Pose, r.motions[1], false)
				}
				r.move(1, streamAt(0, float64(i+1)/100))
			})
			if r.datagrams > 500 {
				r.Errorf("90 degrees took %d datagrams", r.datagrams)
			}
		},
		"a piece moves after resting for 70,000 ticks": func(r *streamRig) {
			glide(r, 20)
			r.move(1, streamResting(streamAt(1, 0)))
			r.run(70000, nil)
			r.move(1, streamAt(-3, 45))
		},
		"a piece moves after resting while the snapshot numbers wrap": func(r *streamRig) {
			r.move(2, streamResting(streamAt(1, 0)))
			r.run(2<<16+10, func(i int) { r.move(1, streamAt(float64(i%100)/20, 0)) })
			r.move(2, streamAt(-3, 45))
			if r.datagrams < 1<<16 || r.decoder.Lost() != 0 {
				r.Errorf("%d of %d datagrams count as lost", r.decoder.Lost(), r.datagrams)
			}
		},
		"a peer that sleeps for 60 s costs little and wakes to the current state": func(r *streamRig) {
			r.run(20, func(int) { r.scatter(1, 300, false) })
			r.loss = 1
			r.run(3600, func(i int) {
				if i == stallTicks+10 {
					r.datagrams = 0
				}
				if i%10 == 0 || i < stallTicks {
					r.scatter(1, 300, false)
				}
				if fs := &r.stream.flights; len(fs.open) > wire.Window || len(fs.spare) > maxSpare || len(r.stream.active) > 300 {
					r.Fatalf("holds %d snapshots, %d spare and %d tracks", len(fs.open), len(fs.spare), len(r.stream.active))
				}
			})
			r.loss = 0
			if r.datagrams > 2*3600/probeTicks {
				r.Errorf("sent %d datagrams", r.datagrams)
			}
		},
		"acknowledgements of what was never sent change nothing": func(r *streamRig) {
			r.loss = 1
			r.move(1, streamResting(streamAt(1, 0)))
			r.run(30, func(int) {
				r.stream.Ack(wire.Ack{Seq: uint16(1000 + r.random.IntN(60000)), Bits: math.MaxUint64}, r.tick)
			})
			r.loss = 0
		},
		"a peer that acknowledged what it never got recovers within a window": func(r *streamRig) {
			glide(r, 20)
			r.loss = 1
			r.run(20, func(i int) {
				r.move(1, streamAt(float64(i), 0))
				r.stream.Ack(wire.Ack{Seq: uint16(r.datagrams + 5), Bits: math.MaxUint64}, r.tick)
			})
			r.loss = 0
			glide(r, 20)
		},
		"a round trip of three seconds still ends in silence": func(r *streamRig) {
			r.delay = 90
			glide(r, 20)
		},
		"nothing is sent while nothing changes": func(r *streamRig) {
			glide(r, 20)
			silent(r, func(int) { r.move(1, r.motions[1]) })
		},
		"a piece that wakes and sleeps without stirring costs nothing": func(r *streamRig) {
			r.move(1, streamResting(streamAt(1, 0)))
			silent(r, func(i int) {
				m := streamAt(1+1e-5*float64(i%2), 0)
				m.Resting = i%10 == 9
				r.move(1, m)
			})
		},
		"a forgotten handle is not sent again, though it was never acknowledged": func(r *streamRig) {
			r.loss = 1
			glide(r, 20)
			if r.forget(1); r.stream.Pending() {
				r.Error("still pending")
			}
			silent(r, nil)
		},
		"a resting pose goes once when its acknowledgement is on time": func(r *streamRig) {
			glide(r, 20)
			r.settle()
			before := r.datagrams
			r.move(1, streamResting(streamAt(2, 0)))
			if r.settle(); r.datagrams != before+1 {
				r.Errorf("sent it %d times", r.datagrams-before)
			}
		},
		"a piece that halts while awake is not extrapolated": func(r *streamRig) {
			glide(r, 20)
			if r.settle(); !r.seen[1].Resting || r.seen[1].tick != 20+haltTicks || r.datagrams != 11 {
				r.Errorf("ended as %+v after %d datagrams", r.seen[1], r.datagrams)
			}
		},
		"a held piece whose inputs are lost for 4 ticks is not said to rest": func(r *streamRig) {
			r.run(60, func(i int) {
				m := streamAt(float64(i)/20, 0)
				m.Urgent = true
				if i < 20 || i >= 24 {
					r.move(1, m)
				}
				if r.seen[1].Resting {
					r.Fatalf("it rests at tick %d", r.seen[1].tick)
				}
			})
		},
		"a sliding piece stays exactly level": func(r *streamRig) {
			r.tap = func(_ []byte, d wire.Datagram) {
				if p := d.Poses[0]; p.Position[1] != 0.5 || p.Rotation[0] != 0 || p.Rotation[2] != 0 {
					r.Fatalf("got %+v", p)
				}
			}
			r.run(200, func(i int) {
				m := streamAt(3*math.Sin(float64(i)/30), float64(i))
				m.Position[2] = 3 * math.Cos(float64(i)/20)
				r.move(1, m)
			})
		},
		"thousands of poses that cost under a bit each are split": func(r *streamRig) {
			r.run(20, func(i int) {
				for handle := range uint32(1500) {
					r.move(handle, streamAt(float64(i), 0))
				}
			})
		},
		"the costliest poses fit their datagrams": func(r *streamRig) {
			r.run(30, func(i int) {
				for n := range uint32(200) {
					m := streamResting(streamAt(0, r.random.Float64()*360))
					m.Position, m.Exact = r.vector(float64(i%3)*1e5), i%5 == 4
					r.move(math.MaxUint32-n<<24, m)
				}
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newStreamRig(t, 0, 1)
			play(r)
			r.settle()
		})
	}
}

func TestStreamSharesItsBudget(t *testing.T) {
	const seconds, pieces = 10, 200
	for name, c := range map[string]struct {
		budget, flushTicks int
		// The highest handles are urgent. The waits are the most ticks between a handle's poses.
		urgent                   uint32
		urgentWait, ordinaryWait uint32
	}{
		"a held piece is in every snapshot, and the others take turns": {6000, 2, 1, 2, 30},
		"urgent pieces that could fill it starve nobody":               {6000, 2, 150, 40, 40},
		"slow flushes get the same bytes":                              {6000, 10, 1, 10, 40},
		"a budget below one pose a snapshot still serves all":          {1000, 2, 1, 6, 400},
	} {
		t.Run(name, func(t *testing.T) {
			r := newStreamRig(t, c.budget, 1)
			var last [pieces + 1]uint32
			r.tap = func(_ []byte, d wire.Datagram) {
				for _, p := range d.Poses {
					last[p.Handle] = d.Tick
				}
			}
			for r.delay = 0; r.tick < seconds*60; r.deliver() {
				r.tick += uint32(c.flushTicks)
				for handle := uint32(1); handle <= pieces; handle++ {
					urgent, wait := handle > pieces-c.urgent, c.ordinaryWait
					if r.scatter(handle, handle, urgent); urgent {
						wait = c.urgentWait
					}
					if r.tick-last[handle] > wait {
						t.Fatalf("handle %d has waited from tick %d to %d", handle, last[handle], r.tick)
					}
				}
				r.stream.Flush(r.tick, r.send)
			}
			if share := float64(r.bytes) / float64(c.budget*seconds); share < 0.9 || share > 1.02 {
				t.Errorf("used %.3f of the budget", share)
			}
		})
	}
}

func TestStreamKnowsALossyLink(t *testing.T) {
	r := newStreamRig(t, 0, 1)
	for _, phase := range []struct {
		name          string
		loss, ackLoss float64
		lossy         bool
	}{
		{"a clean link", 0, 0, false},
		{"only acknowledgements are lost", 0, 0.3, false},
		{"a fifth is lost each way", 0.2, 0.2, true},
		{"it has recovered, but for 1%", 0.01, 0.01, false},
	} {
		r.loss, r.ackLoss = phase.loss, phase.ackLoss
		r.run(1200, func(i int) {
			if r.scatter(1, 1, true); i > 400 && r.stream.Lossy() != phase.lossy {
				t.Fatalf("%s: Lossy is %v after %d ticks", phase.name, !phase.lossy, i)
			}
		})
	}
}

func TestStreamSendsWhatIsNotFiniteAsTheNearestPose(t *testing.T) {
	s := NewStream(0)
	s.Move(1, Motion{Pose: scene.Pose{Position: scene.Vec3{math.NaN(), math.Inf(1), -1e300}}, ParentScale: math.Inf(1)})
	var got wire.Datagram
	var err error
	s.Flush(0, func(data []byte) bool {
		got, err = new(wire.Decoder).Decode(data)
		return true
	})
	want := scene.Pose{Position: scene.Vec3{0, math.MaxFloat32, -math.MaxFloat32}, Rotation: scene.Quat{0, 0, 0, 1}}
	if err != nil || len(got.Poses) != 1 || got.Poses[0].Pose != want {
		t.Errorf("got %+v, %v", got, err)
	}
}

// streamSteadily returns a step that moves, flushes and acknowledges pieces among resting ones.
func streamSteadily(moving, resting uint32) func() {
	s, tick, sent := NewStream(0), uint32(0), uint16(0)
	for handle := range resting {
		s.Move(moving+handle, streamResting(streamAt(1, 0)))
	}
	count := func([]byte) bool { sent++; return true }
	step := func() {
		tick += 2
		for handle := range moving {
			wave := math.Sin(float64(tick+handle) / 10)
			m := streamAt(wave, 200*wave)
			m.Position[1], m.Position[2] = wave*wave, -wave
			s.Move(handle, m)
		}
		s.Ack(wire.Ack{Seq: sent - 3, Bits: math.MaxUint64}, tick)
		s.Flush(tick, count)
	}
	for range 200 {
		step()
	}
	return step
}

func TestStreamAllocatesNothingOnceSteady(t *testing.T) {
	if n := testing.AllocsPerRun(50, streamSteadily(200, 0)); n != 0 {
		t.Errorf("%v allocations a snapshot", n)
	}
}

func BenchmarkStream(b *testing.B) {
	for _, c := range [][2]uint32{{1, 0}, {1, 10000}, {200, 0}} {
		b.Run(fmt.Sprintf("moving=%d/resting=%d", c[0], c[1]), func(b *testing.B) {
			b.ReportAllocs()
			for step := streamSteadily(c[0], c[1]); b.Loop(); {
				step()
			}
		})
	}
}
