package physics

import (
	"math/rand/v2"
	"testing"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

func noise(random *rand.Rand, reach float64) vec {
	return vec{2*random.Float64() - 1, 2*random.Float64() - 1, 2*random.Float64() - 1}.Mul(reach)
}

func anyTurn(random *rand.Rand) scene.Quat {
	return scene.Quat{random.NormFloat64(), random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Normalize()
}

func die(random *rand.Rand, position vec) rigid.Body {
	b := piece(rigid.Dynamic, position, block(vec{0.4, 0.4, 0.4}))
	b.Colliders[0].Bounce, b.Tumbles = 0.3, true
	b.Pose.Rotation, b.Velocity, b.Spin = anyTurn(random), noise(random, 3), noise(random, 15)
	return b
}

func pyramid(size vec) rigid.Collider {
	c := solid(rigid.Hull, size)
	c.Points = []vec{{-0.5, -0.5, -0.5}, {0.5, -0.5, -0.5}, {0.5, -0.5, 0.5}, {-0.5, -0.5, 0.5}, {0, 0.5, 0}}
	return c
}

// funnel is an open pyramid that stands on its tip.
func funnel(size vec) rigid.Collider {
	c := pyramid(size)
	for i := range c.Points {
		c.Points[i][1] *= -1
	}
	c.Form, c.Triangles = rigid.Mesh, []uint32{0, 4, 1, 1, 4, 2, 2, 4, 3, 3, 4, 0}
	return c
}

func TestEveryFormRestsOnTheTable(t *testing.T) {
	for name, c := range map[string]rigid.Collider{
		"block": block(unit), "card": block(vec{1, 0.02, 1.4}), "hull": pyramid(vec{1, 0.6, 2}),
		"cylinder": solid(rigid.Cylinder, vec{0.4, 0.7, 0.4}), "uneven cylinder": solid(rigid.Cylinder, vec{1, 0.1, 2}),
		"sphere": solid(rigid.Sphere, unit), "uneven sphere": solid(rigid.Sphere, vec{0.35, 0.15, 0.35}),
		"speck": block(vec{0.001, 0.001, 0.001}), "slab": block(vec{300, 1, 300}),
	} {
		t.Run(name, func(t *testing.T) {
			s := newTable(t)
			id := s.add(piece(rigid.Dynamic, vec{0, 4, 0}, c))
			s.settle(4)
			s.about("the height", s.where(id)[1], c.Size[1]/2, 0.015)
		})
	}
}

func TestBodies(t *testing.T) {
	chips := func(s *table, asleep bool) (top rigid.ID) {
		for n := range 20 {
			chip := piece(rigid.Dynamic, vec{0, 0.031 + 0.061*float64(n), 0}, solid(rigid.Cylinder, vec{0.62, 0.06, 0.62}))
			chip.Asleep = asleep
			top = s.add(chip)
		}
		return top
	}
	scenes(t, map[string]func(*table){
		"a stack of chips stands and sleeps": func(s *table) {
			top := chips(s, false)
			s.settle(3)
			s.restsAt(top, vec{0, 1.17, 0}, 0.12)
		},
		"hard throws do not tunnel": func(s *table) {
			random := rand.New(rand.NewPCG(1, 2))
			s.add(piece(rigid.Static, vec{4, 3, 0}, block(vec{0.02, 6, 30})))
			id := s.add(piece(rigid.Dynamic, vec{0, 0.2, 0}, block(vec{0.3, 0.3, 0.3})))
			for n := range 20 {
				s.throw(id, vec{0, 1, 0}.Add(noise(random, float64(n)/40)), vec{50, 0, 0})
				s.between("x", s.where(id)[0], -60, 4)
				s.between("y", s.where(id)[1], 0, 1)
			}
		},
		"a frozen piece hangs until it is dynamic again": func(s *table) {
			id := s.add(piece(rigid.Kinematic, vec{0, 5, 0}, block(unit)))
			s.add(cube(3, 1, 0))
			s.restsAt(id, vec{0, 5, 0}, 0)
			s.become(id, rigid.Dynamic)
			s.restsAt(id, vec{0, 0.5, 0}, 0.03)
		},
		"a piece falls when its support is removed": func(s *table) {
			lower, upper := s.add(piece(rigid.Static, vec{0, 0.5, 0}, block(unit))), s.add(cube(0, 1.5, 0))
			s.restsAt(upper, vec{0, 1.5, 0}, 0.03)
			s.become(lower, rigid.Dynamic)
			s.restsAt(upper, vec{0, 1.5, 0}, 0.03)
			s.Remove(lower)
			s.restsAt(upper, vec{0, 0.5, 0}, 0.03)
		},
		"a chip falls through the place of a static body that has gone": func(s *table) {
			chip := piece(rigid.Dynamic, vec{0, 1.5, 0}, solid(rigid.Cylinder, vec{0.62, 0.06, 0.62}))
			shelf := s.add(piece(rigid.Static, vec{0, 0.5, 0}, block(vec{3, 0.1, 3})))
			s.restsAt(s.add(chip), vec{0, 0.58, 0}, 0.03)
			s.Remove(shelf)
			s.restsAt(s.last, vec{0, 0.03, 0}, 0.03)
		},
		"bodies put asleep stay so while others move": func(s *table) {
			chips(s, true)
			falling := s.add(cube(5, 2, 0))
			for s.Awake() {
				if motions := s.step(); len(motions) != 1 || motions[0].ID != falling {
					s.t.Fatalf("%d bodies moved", len(motions))
				}
			}
		},
		"a stack put asleep falls whole when its foot is moved": func(s *table) {
			var ids []rigid.ID
			for n := range 4 {
				b := cube(0, 0.5+float64(n), 0)
				b.Asleep = true
				ids = append(ids, s.add(b))
			}
			s.throw(ids[0], vec{5, 0.5, 0}, vec{})
			s.restsAt(ids[3], vec{0, 2.5, 0}, 0.05)
		},
		"a body put asleep is woken by a blow": func(s *table) {
			b := cube(0, 0.5, 0)
			b.Asleep = true
			id := s.add(b)
			s.throw(s.add(cube(0, 9, 0)), vec{-2, 0.5, 0}, vec{15, 0, 0})
			s.between("x", s.where(id)[0], 1, 20)
		},
		"a rolling pawn sleeps while another piece is kept moving": func(s *table) {
			pawn := piece(rigid.Dynamic, vec{0, 0.2, 0}, solid(rigid.Cylinder, vec{0.4, 0.7, 0.4}))
			pawn.Pose.Rotation, pawn.Velocity = scene.Turn(vec{1, 0, 0}, 1.5708), vec{0.3, 0, 0}
			s.add(pawn)
			busy := s.add(cube(9, 0.5, 9))
			for n := range 240 {
				if n%20 == 0 {
					s.throw(busy, vec{9, 3, 9}, vec{})
				}
				if motions := s.step(); n > 150 && len(motions) != 1 {
					s.t.Fatalf("tick %d has the motions %v", n, motions)
				}
			}
		},
		"a king that is dropped upright stays upright": func(s *table) {
			for n := range 20 {
				king := piece(rigid.Dynamic, vec{float64(n), 1 + 0.15*float64(n), 0}, solid(rigid.Cylinder, vec{0.5, 1.5, 0.5}))
				king.Pose.Rotation = scene.Turn(vec{0, 1, 0}, float64(n))
				s.restsAt(s.add(king), vec{float64(n), 0.75, 0}, 0.03)
			}
		},
		"a king that is knocked over stops rolling": func(s *table) {
			random := rand.New(rand.NewPCG(7, 8))
			for n := range 20 {
				king := piece(rigid.Dynamic, vec{9 * float64(n), 1, 0}, solid(rigid.Cylinder, vec{0.5, 1.5, 0.5}))
				king.Pose.Rotation, king.Velocity = anyTurn(random), noise(random, 3)
				s.add(king)
			}
			s.settle(4)
		},
		"a tower that is just off balance falls before it sleeps": func(s *table) {
			tower := piece(rigid.Dynamic, vec{0, 5.05, 0}, block(vec{1, 10, 1}))
			tower.Pose.Rotation = scene.Turn(vec{0, 0, 1}, 0.13)
			s.about("the height", s.where(s.add(tower))[1], 0.5, 0.03)
		},
		"dice land flat": func(s *table) {
			random := rand.New(rand.NewPCG(3, 4))
			for n := range 30 {
				s.add(die(random, vec{6 * float64(n-15), 2, 0}))
			}
			s.settle(4)
			for id := s.last; id > 1; id-- {
				s.about("the height", s.where(id)[1], 0.2, 0.005)
			}
		},
		"bodies that have met and fall asleep together do not sink": func(s *table) {
			for n := range 40 {
				s.add(cube(0, 0.5, 3*float64(n)))
				thrown := cube(-1.5, 0.5, 3*float64(n))
				thrown.Velocity, thrown.Colliders[0].Bounce = vec{7, 0, 0}, 1
				s.add(thrown)
			}
			for id := s.last; id > 1; id-- {
				s.about("the height", s.where(id)[1], 0.5, 0.002)
			}
		},
		"a thrown die does not pass a pane": func(s *table) {
			random := rand.New(rand.NewPCG(7, 8))
			s.add(piece(rigid.Static, vec{0, 5, 0}, block(vec{0.02, 10, 200})))
			for n := range 100 {
				d := die(random, vec{-1 - random.Float64(), 1, float64(n - 50)})
				d.Velocity = vec{3 + float64(n)/2, 0, 0}
				s.add(d)
			}
			for id := s.last; id > 2; id-- {
				s.between("its x", s.where(id)[0], -100, -0.19)
			}
		},
		"a tower of dice stands while another die rolls": func(s *table) {
			random := rand.New(rand.NewPCG(9, 10))
			s.add(die(random, vec{20, 8, 0}))
			for n := range 10 {
				d := die(random, vec{0, 0.21 + 0.41*float64(n), 0})
				d.Pose.Rotation, d.Velocity, d.Spin = upright, vec{}, vec{}
				s.add(d)
			}
			s.restsAt(s.last, vec{0, 3.8, 0}, 0.03)
		},
		"a static mesh is hollow": func(s *table) {
			s.add(piece(rigid.Static, vec{0, 2, 0}, funnel(vec{8, 2, 8})))
			s.restsAt(s.add(piece(rigid.Dynamic, vec{1, 4, 0}, solid(rigid.Sphere, unit))), vec{0, 1.56, 0}, 0.1)
		},
		"a dynamic mesh falls as its hull": func(s *table) {
			mesh := pyramid(unit)
			mesh.Form, mesh.Triangles = rigid.Mesh, []uint32{0, 1, 4, 2, 3, 4}
			s.restsAt(s.add(piece(rigid.Dynamic, vec{0, 2, 0}, mesh)), vec{0, 0.5, 0}, 0.03)
		},
		"velocity is that of the throw": func(s *table) {
			b := cube(0, 9, 0)
			b.Velocity, b.Spin = vec{1, 2, 3}, vec{4, 5, 6}
			if velocity, spin := s.Velocity(s.add(b)); velocity != b.Velocity || spin != b.Spin {
				s.t.Errorf("got %v and %v", velocity, spin)
			}
		},
	})
}

func TestHiddenCollidersTouchOnlyTheGroundAndEachOther(t *testing.T) {
	for name, c := range map[string]struct {
		kind         rigid.Kind
		lower, upper bool
		height       float64
	}{
		"hidden on hidden":         {rigid.Dynamic, true, true, 1.5},
		"hidden through visible":   {rigid.Dynamic, false, true, 0.5},
		"visible through hidden":   {rigid.Dynamic, true, false, 0.5},
		"hidden on static":         {rigid.Static, false, true, 1.5},
		"hidden on hidden static":  {rigid.Static, true, true, 1.5},
		"through hidden static":    {rigid.Static, true, false, 0.5},
		"hidden through kinematic": {rigid.Kinematic, false, true, 0.5},
	} {
		for how, kind := range map[string]rigid.Kind{"dropped": rigid.Dynamic, "lowered": rigid.Held} {
			t.Run(name+" when "+how, func(t *testing.T) {
				s := newTable(t)
				lower, upper := piece(c.kind, vec{0, 0.5, 0}, block(unit)), piece(kind, vec{0, 6, 0}, block(unit))
				lower.Colliders[0].Hidden, upper.Colliders[0].Hidden = c.lower, c.upper
				s.add(lower)
				id := s.add(upper)
				s.Steer(id, at(vec{}))
				s.about("the height", s.where(id)[1], c.height, 0.03)
			})
		}
	}
}
