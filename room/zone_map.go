package room

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/baize/baize/room/scene"
)

// zoneMap finds zones by place, so that a piece costs the same among hundreds of them. Their edges cut
// the table into strips along X and along Z, and each strip has a bit for each zone that covers it.
type zoneMap[T interface{ Bounds() (low, high scene.Vec3) }] struct {
	// zones must not change after the first lookup, which draws the strips.
	zones []T
	axes  [2]strips
}

type strips struct {
	edges []float64
	// covers has a row of words for the strip that ends at each edge, and for the one after the last.
	covers []uint64
}

// over yields, in their order, the zones whose bounds hold a point as seen from above.
func (m *zoneMap[T]) over(point scene.Vec3) iter.Seq[T] {
	return func(yield func(T) bool) {
		if len(m.zones) == 0 {
			return
		}
		words := (len(m.zones) + 63) / 64
		if m.axes[0].edges == nil {
			m.axes = [2]strips{m.draw(0, words), m.draw(2, words)}
		}
		x, z := m.axes[0].at(point[0], words), m.axes[1].at(point[2], words)
		for word := range words {
			for both := x[word] & z[word]; both != 0; both &= both - 1 {
				if !yield(m.zones[64*word+bits.TrailingZeros64(both)]) {
					return
				}
			}
		}
	}
}

func (s *strips) at(x float64, words int) []uint64 {
	strip, _ := slices.BinarySearch(s.edges, x)
	return s.covers[strip*words:]
}

func (m *zoneMap[T]) draw(axis, words int) strips {
	const rounding = 1e-3
	var spans []float64
	for _, z := range m.zones {
		low, high := z.Bounds()
		spans = append(spans, low[axis]-rounding, high[axis]+rounding)
	}
	s := strips{edges: slices.Compact(slices.Sorted(slices.Values(spans)))}
	s.covers = make([]uint64, (len(s.edges)+1)*words)
	for i := range m.zones {
		before, _ := slices.BinarySearch(s.edges, spans[2*i])
		last, _ := slices.BinarySearch(s.edges, spans[2*i+1])
		for strip := before + 1; strip <= last; strip++ {
			s.covers[strip*words+i/64] |= 1 << (i % 64)
		}
	}
	return s
}
