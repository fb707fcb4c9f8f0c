package physics

import (
	"math/rand/v2"
	"testing"

	"github.com/baize/baize/internal/physics/rigid"
)

func TestAssemblies(t *testing.T) {
	side := vec{0, 0, 3}
	strike := func(s *table, paddle rigid.Body) (moved float64, missile vec) {
		root, id := s.add(paddle), s.add(piece(rigid.Dynamic, vec{-3, 0.75, 3}, block(unit.Mul(1.5))))
		before := s.point(root, side)
		s.throw(id, vec{-3, 0.8, 3}, vec{40, 0, 0})
		return s.point(root, side).Sub(before).Len(), s.where(id)
	}
	scenes(t, map[string]func(*table){
		"a child sunk into its parent does not drive it": func(s *table) {
			s.restsAt(s.add(cube(0, 0.5, 0, member(vec{0.4, 0.6, 0}, unit))), vec{0, 0.5, 0}, 0.03)
		},
		"a child follows its falling parent and bears a piece": func(s *table) {
			s.restsAt(s.add(cube(0, 4, 0, member(vec{3, 2, 0}, unit))), vec{0, 0.5, 0}, 0.03)
			s.restsAt(s.add(cube(3, 4, 0)), vec{3, 3.5, 0}, 0.03)
		},
		"a piece falls when the child under it is detached": func(s *table) {
			root, loose := s.add(cube(0, 0.5, 0, member(vec{3, 2, 0}, unit))), s.add(cube(3, 3.5, 0))
			s.settle(3)
			s.change(root, func(b *rigid.Body) { b.Attached = nil })
			s.restsAt(loose, vec{3, 0.5, 0}, 0.03)
		},
		"an attached child is not pushed": func(s *table) {
			moved, missile := strike(s, cube(0, 0.5, 0, member(side, unit)))
			s.between("the child's move", moved, 0, 0.01)
			s.between("the missile's x", missile[0], -60, 0.6)
		},
		"a welded child takes the blow with its root": func(s *table) {
			moved, _ := strike(s, piece(rigid.Dynamic, vec{0, 0.5, 0}, block(unit), member(side, unit)))
			s.between("the child's move", moved, 0.3, 100)
		},
		"a weld topples under its combined mass": func(s *table) {
			arm := vec{4, 3, 0}
			post := s.add(cube(0, 0.5, 0, member(arm, unit.Mul(2))))
			s.about("the attached weight's height", s.point(post, arm)[1], 3.5, 0.03)
			s.change(post, func(b *rigid.Body) { b.Colliders, b.Attached = append(b.Colliders, b.Attached...), nil })
			s.between("the welded weight's height", s.point(post, arm)[1], 0, 2)
		},
		"a dragged assembly shoves a loose piece": func(s *table) {
			root, loose := s.add(cube(0, 0.55, 0, member(side, unit))), s.add(cube(2, 0.5, 3))
			s.become(root, rigid.Kinematic)
			s.settle(3)
			s.drag(root, vec{4, 0.55, 0}, 1)
			s.between("the loose piece's x", s.where(loose)[0], 4.5, 20)
		},
		"a thrown assembly's child knocks a sleeping piece": func(s *table) {
			root, loose := s.add(cube(0, 0.5, 0, member(side, unit))), s.add(cube(2, 0.5, 3))
			s.settle(3)
			s.throw(root, vec{0, 0.5, 0}, vec{10, 0, 0})
			s.between("the loose piece's x", s.where(loose)[0], 4, 20)
		},
		"a held child passes through its own assembly only": func(s *table) {
			root, loose := s.add(cube(0, 0.5, 0, member(side, unit))), s.add(cube(0, 0.5, 5))
			lid := cube(0, 0.6, -2)
			lid.Assembly = root
			s.drag(s.add(lid), vec{0, 0.6, 5}, 2)
			s.restsAt(root, vec{0, 0.5, 0}, 0.01)
			s.between("the loose piece's z", s.where(loose)[2], 5.9, 9)
		},
		"bodies that name one assembly pass through each other": func(s *table) {
			lower, upper := cube(0, 0.5, 0), cube(0, 6, 0)
			lower.Assembly, upper.Assembly = 99, 99
			s.add(lower)
			s.restsAt(s.add(upper), vec{0, 0.5, 0}, 0.03)
		},
		"a child that lands on a die does not bury it": func(s *table) {
			id := s.add(piece(rigid.Dynamic, vec{3, 0.125, 0}, block(unit.Mul(0.25))))
			s.add(cube(0, 2, 0, member(vec{3, 0, 0}, unit)))
			s.about("the die's height", s.where(id)[1], 0.125, 0.005)
			s.restsAt(id, vec{3, 0.125, 0}, 0.25)
		},
		"a card that lies across a root and its child stays there": func(s *table) {
			s.add(cube(0, 0.5, 0, member(vec{1.1, 0, 0}, unit)))
			s.restsAt(s.add(piece(rigid.Dynamic, vec{0.7, 1.2, 0}, block(vec{1, 0.02, 1.4}))), vec{0.7, 1.01, 0}, 0.03)
		},
	})
}

func TestAWedgedPieceMakesNoMotor(t *testing.T) {
	arm := func(x float64) rigid.Body { return cube(0, 0.5, 0, member(vec{x, 0, 0}, unit)) }
	for name, bodies := range map[string][]rigid.Body{
		"beside the root":    {arm(1.9), cube(0.95, 0.5, 0)},
		"barely":             {arm(1.99), cube(0.995, 0.5, 0)},
		"deeply":             {arm(1.4), cube(0.7, 0.5, 0)},
		"three in a row":     {arm(3.8), cube(0.95, 0.5, 0), cube(1.9, 0.5, 0), cube(2.85, 0.5, 0)},
		"under a lid":        {cube(0, 0.5, 0, member(vec{0, 1.9, 0}, unit)), cube(0, 1.45, 0)},
		"on a shelf":         {cube(0, 3, 0, member(vec{0, -1.9, 0}, unit)), cube(0, 2.05, 0)},
		"another's children": {arm(1.9), cube(0.95, 0.5, 0, member(vec{0, 1, 0}, unit))},
	} {
		t.Run(name, func(t *testing.T) {
			s := newTable(t)
			for _, b := range bodies {
				s.add(b)
			}
			s.settle(3)
			s.restsAt(2, vec{0, 0.5, 0}, 1.2)
		})
	}
}

func TestAThrownAssemblySleepsWithinThreeSeconds(t *testing.T) {
	for name, spin := range map[string]float64{"level": 1, "end over end": 12} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(5, 6))
			for n := range 40 {
				s := newTable(t)
				b := piece(rigid.Dynamic, vec{0, 2, 0}, block(vec{2, 0.4, 2}))
				for range 4 {
					b.Attached = append(b.Attached, member(noise(random, 0.7).Add(vec{0, 0.5, 0}), vec{0.4, 0.7, 0.4}))
				}
				if n%2 == 0 {
					b.Colliders, b.Attached = append(b.Colliders, b.Attached...), nil
				}
				b.Velocity, b.Spin = noise(random, 8).Times(vec{2, 0.5, 2}), noise(random, spin)
				s.add(b)
				s.settle(3)
			}
		})
	}
}
