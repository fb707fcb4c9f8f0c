package physics

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"testing"

	"github.com/baize/baize/internal/physics/rigid"
)

func crowded(b *testing.B, pieces int) *table {
	s := newTable(b)
	for n := range pieces {
		pawn := piece(rigid.Dynamic, vec{float64(n % 100), 0.35, float64(n / 100)}, solid(rigid.Cylinder, vec{0.4, 0.7, 0.4}))
		pawn.Asleep = true
		s.add(pawn)
	}
	s.settle(1)
	return s
}

func BenchmarkDragAmong(b *testing.B) {
	for _, pieces := range []int{100, 1000, 10000} {
		b.Run(fmt.Sprint(pieces), func(b *testing.B) {
			s, n := crowded(b, pieces), 0.0
			id := s.add(piece(rigid.Held, vec{5, 2, 0}, block(unit)))
			for b.Loop() {
				n += 0.02
				s.Steer(id, at(vec{5 + 4*math.Sin(n), 2, 0}))
				s.step()
			}
			b.ReportMetric(float64(s.engine.module.Memory().Size())/(1<<20), "MiB")
		})
	}
}

func BenchmarkGrabAndReleaseAmong(b *testing.B) {
	for _, pieces := range []int{100, 1000, 10000} {
		b.Run(fmt.Sprint(pieces), func(b *testing.B) {
			s := crowded(b, pieces)
			for b.Loop() {
				s.become(2, rigid.Held)
				s.become(2, rigid.Dynamic)
				s.step()
			}
		})
	}
}

func BenchmarkResidentRoomOf100(b *testing.B) {
	resident := func() float64 {
		debug.FreeOSMemory()
		text, _ := os.ReadFile("/proc/self/statm")
		var size, pages int
		if _, err := fmt.Sscan(string(text), &size, &pages); err != nil {
			b.Skip("needs Linux's /proc")
		}
		return float64(pages*os.Getpagesize()) / (1 << 20)
	}
	crowded(b, 100)
	before := resident()
	for b.Loop() {
		crowded(b, 100)
	}
	b.ReportMetric((resident()-before)/float64(b.N), "MiB")
}

func BenchmarkLoad10000(b *testing.B) {
	for b.Loop() {
		crowded(b, 10000).Close()
	}
}

func BenchmarkTickOf200Dice(b *testing.B) {
	s, random, ticks := newTable(b), rand.New(rand.NewPCG(1, 2)), 0
	for b.Loop() {
		for n := 0; n < 200 && ticks%60 == 0; n++ {
			s.defs[rigid.ID(2+n)] = new(die(random, vec{float64(n % 20), 3, float64(n / 20)}))
			s.change(rigid.ID(2+n), func(*rigid.Body) {})
		}
		ticks++
		s.step()
	}
}
