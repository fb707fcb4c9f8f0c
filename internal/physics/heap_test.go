package physics

import (
	"testing"

	"github.com/baize/baize/internal/physics/rigid"
)

// heap adds unit blocks of a kind at one point.
func (s *table) heap(n int, kind rigid.Kind, where vec) (ids []rigid.ID) {
	for range n {
		ids = append(ids, s.add(piece(kind, where, block(unit))))
	}
	return ids
}

// pairs counts what the engine found near the colliders of some bodies in its last step.
func (s *table) pairs(ids ...rigid.ID) (n int) {
	for _, id := range ids {
		for _, c := range s.bodies[id].colliders {
			n += len(s.engine.neighbours(c.handle))
		}
	}
	return n
}

func TestHeaps(t *testing.T) {
	scenes(t, map[string]func(*table){
		"the engine meets only a few of a heap, and all come to rest and can be found": func(s *table) {
			ids := s.heap(100, rigid.Dynamic, vec{0, 0.5, 0})
			s.between("bodies near", float64(len(s.Near(nil, vec{0, 0.5, 0}, unit.Mul(0.1)))), 100, 100)
			told := map[rigid.ID]bool{}
			for _, m := range s.step() {
				told[m.ID] = true
			}
			s.between("bodies with a motion", float64(len(told)), 100, 100)
			s.between("pairs", float64(s.pairs(ids...)), heapBodies, heapBodies*heapBodies)
			s.settle(30)
		},
		"a heap in the air pours down": func(s *table) {
			ids := s.heap(heapBodies+4, rigid.Dynamic, vec{0, 60, 0})
			s.settle(40)
			for _, id := range ids {
				s.between("height", s.where(id)[1], 0, 40)
			}
		},
		"many small heaps are taken in by turns": func(s *table) {
			for x := range 10 {
				s.heap(20, rigid.Static, vec{float64(3 * x), 0.5, 0})
			}
			s.between("parked bodies", float64(s.parked.grid.total), 10, 100)
			s.settle(2)
			s.between("parked bodies", float64(s.parked.grid.total), 0, 0)
		},
		"a parked piece falls once the heap around it has gone": func(s *table) {
			others := s.heap(heapBodies, rigid.Static, vec{0, 5, 0})
			last := s.add(cube(0, 5, 0))
			s.restsAt(last, vec{0, 5, 0}, 0)
			for _, id := range others {
				s.Remove(id)
			}
			s.restsAt(last, vec{0, 0.5, 0}, 0.03)
		},
		"a piece that is carried out of a heap is solid": func(s *table) {
			s.heap(heapBodies, rigid.Static, vec{0, 0.5, 0})
			held := s.add(piece(rigid.Held, vec{0, 0.5, 0}, block(unit)))
			s.Steer(held, at(vec{5, 0.5, 0}))
			s.restsAt(s.add(cube(5, 2, 0)), vec{5, 1.5, 0}, 0.03)
		},
		"children at one point hold a piece up, and few of them are paired with it": func(s *table) {
			root := piece(rigid.Static, vec{0, 0.5, 0}, block(unit))
			for range 300 {
				root.Attached = append(root.Attached, member(vec{3, 0, 0}, unit))
			}
			s.add(root)
			load := s.add(cube(3, 1.5, 0))
			s.step()
			s.between("pairs", float64(s.pairs(load)), 1, heapBodies)
			s.restsAt(load, vec{3, 1.5, 0}, 0.03)
		},
	})
}
