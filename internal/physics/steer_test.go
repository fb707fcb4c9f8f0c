package physics

import (
	"testing"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

func TestHeldBodies(t *testing.T) {
	small := block(unit.Mul(0.25))
	scenes(t, map[string]func(*table){
		"one reaches its target exactly and rests at once": func(s *table) {
			id := s.add(piece(rigid.Held, vec{0, 1, 0}, member(vec{1, 0, 0}, unit)))
			target := scene.Pose{Position: vec{3.1, 2.2, 0.3}, Rotation: scene.Turn(vec{0, 1, 0}, 3)}
			s.Steer(id, target)
			s.settle(0.3)
			if s.Steer(id, target); s.defs[id].Pose != target || s.Awake() {
				s.t.Errorf("it is at %v, and awake is %v", s.defs[id].Pose, s.Awake())
			}
		},
		"one whose weight lies far off arrives too, though the engine rounds its last step away": func(s *table) {
			s.add(cube(0, 0.5, 0))
			far := block(unit)
			far.Pose.Position = vec{8000, 0, 8000}
			id := s.add(piece(rigid.Held, vec{-3, 1.6, 0}, small, far))
			target := at(vec{0.1234, 1.1567, 0.0891})
			s.Steer(id, target)
			s.settle(2)
			s.restsAt(id, target.Position, 0.002)
		},
		"a halt stops one that is on its way": func(s *table) {
			id := s.add(piece(rigid.Held, vec{0, 1, 0}, small))
			s.Steer(id, at(vec{50, 1, 0}))
			s.step()
			if s.Halt(); s.Awake() {
				s.t.Error("the world is still awake")
			}
			s.Steer(id, at(vec{5, 1, 0}))
			s.restsAt(id, vec{5, 1, 0}, 0.001)
		},
		"one rests on a die under any member, and goes on when that is removed": func(s *table) {
			id, root := s.add(piece(rigid.Dynamic, vec{3, 0.125, 0}, small)), s.add(cube(0, 3, 0, member(vec{3, 0, 0}, unit)))
			s.defs[root].Attached[0].Pose.Rotation = scene.Turn(vec{1, 0, 0}, 3.14159265)
			s.drag(root, vec{0, 0.5, 0}, 0.1)
			s.restsAt(root, vec{0, 0.755, 0}, 0.005)
			s.restsAt(id, vec{3, 0.125, 0}, 0.005)
			s.Remove(id)
			s.restsAt(root, vec{0, 0.505, 0}, 0.005)
		},
		"one goes on when the die under it is knocked away": func(s *table) {
			s.add(piece(rigid.Dynamic, vec{0, 0.125, 0}, small))
			id := s.add(cube(0, 3, 0))
			s.drag(id, vec{0, 0.5, 0}, 0.1)
			s.settle(3)
			s.throw(s.add(piece(rigid.Dynamic, vec{}, block(vec{0.5, 0.2, 0.5}))), vec{-1, 0.1, 0}, vec{12, 0, 0})
			s.restsAt(id, vec{0, 0.505, 0}, 0.005)
		},
		"one is lowered past a neighbour that it brushes": func(s *table) {
			s.add(piece(rigid.Static, vec{0.999, 2, 0}, block(vec{1, 4, 1})))
			id := s.add(cube(0, 3, 0))
			s.drag(id, vec{0, 0.6, 0}, 0.3)
			s.restsAt(id, vec{0, 0.6, 0}, 0.001)
		},
		"a lifted board takes its sleeping piece along": func(s *table) {
			board, id := s.add(piece(rigid.Dynamic, vec{0, 0.1, 0}, block(vec{7, 0.2, 7}))), s.add(cube(1, 0.7, 1))
			s.become(board, rigid.Held)
			s.settle(3)
			s.Steer(board, at(vec{0, 0.12, 0}))
			s.restsAt(id, vec{1, 0.72, 1}, 0.01)
			s.drag(board, vec{1, 1.1, 0}, 1)
			s.restsAt(id, vec{2, 1.7, 1}, 0.1)
		},
		"one that was moved through the air is solid where it stopped": func(s *table) {
			shelf := s.add(cube(0, 3, 0))
			s.drag(shelf, vec{9, 3, 0}, 0.2)
			held := s.add(piece(rigid.Held, vec{9, 6, 0}, small))
			s.Steer(held, at(vec{9, 0, 0}))
			s.restsAt(held, vec{9, 3.63, 0}, 0.005)
			s.become(held, rigid.Dynamic)
			s.restsAt(held, vec{9, 3.625, 0}, 0.01)
			s.restsAt(s.add(cube(0, 5, 0)), vec{0, 0.5, 0}, 0.03)
		},
		"one that is flipped at once does not launch its neighbour": func(s *table) {
			id, plank := s.add(cube(0.9, 1.2, 0)), s.add(piece(rigid.Held, vec{0, 0.6, 0}, block(vec{2, 0.2, 2})))
			s.Steer(plank, scene.Pose{Position: vec{0, 0.6, 0}, Rotation: scene.Turn(vec{0, 0, 1}, 3)})
			for range 60 {
				s.step()
				s.between("the height", s.defs[id].Pose.Position[1], 0, 6)
			}
		},
		"a piece is not squeezed through a wall": func(s *table) {
			s.add(piece(rigid.Static, vec{3, 1, 0}, block(vec{0.2, 2, 9})))
			id := s.add(cube(2, 0.5, 0))
			s.drag(s.add(cube(0, 0.55, 0)), vec{2.4, 0.55, 0}, 1)
			s.restsAt(id, vec{2.4, 0.5, 0}, 0.1)
		},
	})
}

func TestAHeldBodyWhoseLiftWasLostClearsItsNeighbour(t *testing.T) {
	s := newTable(t)
	held, neighbour := s.add(cube(0, 0.5, 0)), s.add(cube(1.2, 0.5, 0))
	s.settle(2)
	s.become(held, rigid.Held)
	s.drag(held, vec{6, 1.8, 0}, 1.0/60)
	s.settle(2)
	s.restsAt(held, vec{6, 1.8, 0}, 0.01)
	s.restsAt(neighbour, vec{1.2, 0.5, 0}, 0.01)
}
