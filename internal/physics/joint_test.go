package physics

import (
	"math"
	"testing"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

// hinged hangs a leaf, centred 2 units along X, from a static post at a height of 1.5.
func hinged(s *table, size, axis vec, limits *[2]float64) (leaf, hinge rigid.ID) {
	post := s.add(piece(rigid.Static, vec{0, 1.5, 0}, block(vec{0.2, 0.2, 2})))
	leaf = s.add(piece(rigid.Dynamic, vec{2, 1.5, 0}, block(size)))
	frame := scene.Pose{Rotation: scene.Between(vec{1, 0, 0}, axis)}
	j := rigid.Joint{Kind: scene.Hinge, A: post, B: leaf, Frames: [2]scene.Pose{frame, frame}, Limits: limits}
	return leaf, s.join(j, vec{}, vec{-2, 0, 0})
}

func TestJoints(t *testing.T) {
	flap, door, up := vec{3, 0.1, 2}, vec{3, 2, 0.1}, vec{0, 1, 0}
	onArc := func(degrees float64) vec {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		return vec{2 * cos, 1.5 + 2*sin, 0}
	}
	scenes(t, map[string]func(*table){
		"a fixed joint tows": func(s *table) {
			a, b := s.add(cube(0, 0.5, 0)), s.add(cube(1.5, 0.5, 0))
			s.join(rigid.Joint{Kind: scene.Fixed, A: a, B: b}, vec{1.5, 0, 0}, vec{})
			s.carry(a, vec{0, 0.6, 6}, 1)
			s.about("the distance", s.where(a).Sub(s.where(b)).Len(), 1.5, 0.1)
			s.between("z", s.where(b)[2], 5.5, 7)
		},
		"a flap swings down to the table": func(s *table) {
			leaf, _ := hinged(s, flap, vec{0, 0, 1}, nil)
			s.restsAt(leaf, onArc(-24.5), 0.05)
		},
		"a flap stops at its limit, and falls when its hinge is removed": func(s *table) {
			leaf, hinge := hinged(s, flap, vec{0, 0, 1}, &[2]float64{-10 * math.Pi / 180, 1})
			s.restsAt(leaf, onArc(-10), 0.03)
			s.RemoveJoint(hinge)
			s.about("the height", s.where(leaf)[1], 0.05, 0.03)
		},
		"a flap falls when its post is removed": func(s *table) {
			leaf, _ := hinged(s, flap, vec{0, 0, 1}, &[2]float64{0, 0})
			s.settle(3)
			s.Remove(leaf - 1)
			s.about("the height", s.where(leaf)[1], 0.05, 0.03)
		},
		"a held door swings as near as it can get, and rests": func(s *table) {
			leaf, _ := hinged(s, door, up, nil)
			s.drag(leaf, vec{0, 3, 8}, 1)
			s.settle(3)
			s.restsAt(leaf, vec{0, 1.5, 2}, 0.05)
			s.Steer(leaf, at(vec{2, 1.5, 0}))
			s.restsAt(leaf, vec{2, 1.5, 0}, 0.05)
		},
		"a held door stops at its limit": func(s *table) {
			leaf, _ := hinged(s, door, up, &[2]float64{-math.Pi / 4, math.Pi / 4})
			s.drag(leaf, vec{0, 1.5, 8}, 1)
			s.restsAt(leaf, vec{math.Sqrt2, 1.5, math.Sqrt2}, 0.05)
		},
		"a held dial turns on its axle": func(s *table) {
			base, dial := s.add(piece(rigid.Static, vec{0, 1, 0}, block(unit))), s.add(piece(rigid.Held, vec{1, 1, 0}, block(unit)))
			s.join(rigid.Joint{Kind: scene.Hinge, A: base, B: dial}, vec{1, 0, 0}, vec{})
			s.Steer(dial, scene.Pose{Position: vec{3, 1, 0}, Rotation: scene.Turn(vec{1, 0, 0}, 1)})
			s.restsAt(dial, vec{1, 1, 0}, 0.02)
			s.about("the angle", s.defs[dial].Pose.Rotation.Angle(upright), 1, 0.02)
		},
		"a held body goes on to its target when its joint is removed": func(s *table) {
			leaf, hinge := hinged(s, door, up, nil)
			s.drag(leaf, vec{0, 3, 8}, 0.5)
			s.RemoveJoint(hinge)
			s.restsAt(leaf, vec{0, 3, 8}, 0)
		},
		"a rope tows only when taut": func(s *table) {
			a, b := s.add(cube(0, 0.5, 0)), s.add(cube(-2, 0.5, 0))
			s.join(rigid.Joint{Kind: scene.Rope, A: a, B: b, Length: 4}, vec{}, vec{})
			s.carry(a, vec{1, 0.6, 0}, 0.3)
			s.restsAt(b, vec{-2, 0.5, 0}, 0.05)
			s.carry(a, vec{8, 0.6, 0}, 2)
			s.between("x", s.where(b)[0], 2.5, 7)
		},
		"a spring stretches by the weight over its stiffness": func(s *table) {
			a, b := s.add(piece(rigid.Static, vec{0, 9, 0}, block(unit))), s.add(cube(0, 7, 0))
			s.join(rigid.Joint{Kind: scene.Spring, A: a, B: b, Length: 2, Stiffness: gravity}, vec{}, vec{})
			s.restsAt(b, vec{0, 6, 0}, 0.05)
		},
		"a spring that pulls a piece against a child makes no motor": func(s *table) {
			a, b := s.add(cube(0, 0.5, 0, member(vec{2, 0, 0}, unit))), s.add(cube(3, 0.5, 0))
			s.join(rigid.Joint{Kind: scene.Spring, A: a, B: b, Length: 1, Stiffness: 20}, vec{}, vec{})
			s.restsAt(a, vec{0, 0.5, 0}, 3)
		},
		"a die on a rope stops swinging at the bottom": func(s *table) {
			a, b := s.add(piece(rigid.Static, vec{0, 9, 0}, block(unit))), s.add(piece(rigid.Dynamic, vec{3, 5, 0}, block(unit.Mul(0.25))))
			s.join(rigid.Joint{Kind: scene.Rope, A: a, B: b, Length: 5}, vec{}, vec{})
			s.restsAt(b, vec{0, 4, 0}, 0.2)
		},
		"a joint that cannot be satisfied gives up": func(s *table) {
			a, b := s.add(piece(rigid.Static, vec{0, 1, 0}, block(unit))), s.add(cube(2, 0.5, 0))
			s.join(rigid.Joint{Kind: scene.Hinge, A: a, B: b}, vec{2, -3, 0}, vec{0.3, 0.2, 0})
			s.settle(6.2)
		},
		"a trailer stays awake for as long as it is towed": func(s *table) {
			a, b := s.add(cube(0, 0.5, 0)), s.add(cube(-2, 0.5, 0))
			s.join(rigid.Joint{Kind: scene.Rope, A: a, B: b, Length: 2}, vec{}, vec{})
			s.become(a, rigid.Held)
			for n := range 2 * jointRestTicks {
				s.Steer(a, at(vec{0.03 * float64(n), 0.6, 0}))
				if motions := s.step(); len(motions) != 2 || motions[0].Resting {
					s.t.Fatalf("tick %d has the motions %v", n, motions)
				}
			}
		},
		"a jointed body passes through its partner's children": func(s *table) {
			a, b := s.add(cube(0, 0.5, 0, member(vec{1.2, 0, 0}, unit))), s.add(cube(1.5, 0.5, 0))
			s.join(rigid.Joint{Kind: scene.Fixed, A: a, B: b}, vec{1.5, 0, 0}, vec{})
			s.restsAt(a, vec{0, 0.5, 0}, 0.01)
		},
	})
}
