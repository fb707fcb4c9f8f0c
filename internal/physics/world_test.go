package physics

import (
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

func TestABadBodyIsRefusedAndHarmsNothing(t *testing.T) {
	first := func(edit func(*rigid.Collider)) func(*rigid.Body) {
		return func(b *rigid.Body) { b.Kind = rigid.Static; edit(&b.Colliders[0]) }
	}
	for name, c := range map[string]struct {
		spoil func(*rigid.Body)
		want  string
	}{
		"a position of NaN":    {func(b *rigid.Body) { b.Pose.Position[0] = math.NaN() }, "position"},
		"no rotation":          {func(b *rigid.Body) { b.Pose.Rotation = scene.Quat{} }, "rotation"},
		"an endless spin":      {func(b *rigid.Body) { b.Spin[1] = math.Inf(1) }, "velocity"},
		"an unknown kind":      {func(b *rigid.Body) { b.Kind = 9 }, "kind"},
		"no collider":          {func(b *rigid.Body) { b.Colliders = nil }, "no shape"},
		"a bad child":          {func(b *rigid.Body) { b.Attached = []rigid.Collider{block(vec{})} }, "size"},
		"a negative mass":      {first(func(c *rigid.Collider) { c.Mass = -1 }), "mass"},
		"an empty hull":        {first(func(c *rigid.Collider) { c.Form = rigid.Hull }), "points"},
		"a flat hull":          {first(func(c *rigid.Collider) { *c = pyramid(unit); c.Points = c.Points[:4] }), "volume"},
		"a hull of NaN":        {first(func(c *rigid.Collider) { *c = pyramid(unit); c.Points[0][0] = math.NaN() }), "point"},
		"half a triangle":      {first(func(c *rigid.Collider) { *c = funnel(unit); c.Triangles = c.Triangles[:4] }), "corners"},
		"a corner of no point": {first(func(c *rigid.Collider) { *c = funnel(unit); c.Triangles[0] = 5 }), "missing"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newTable(t)
			lower, upper := s.add(cube(0, 0.5, 0)), s.add(cube(0, 1.5, 0))
			s.join(rigid.Joint{Kind: scene.Fixed, A: lower, B: upper}, vec{0, 1, 0}, vec{})
			s.settle(3)
			bad := cube(0, 0.5, 0)
			c.spoil(&bad)
			if err := s.Put(lower, bad); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want an error with %q", err, c.want)
			}
			s.restsAt(upper, vec{0, 0.5, 0}, 0.03)
		})
	}
}

func TestABadJointIsRefusedAndHarmsNothing(t *testing.T) {
	for want, spoil := range map[string]func(*rigid.Joint){
		"kind":     func(j *rigid.Joint) { j.Kind = "glue" },
		"one body": func(j *rigid.Joint) { j.A = j.B },
		"no body":  func(j *rigid.Joint) { j.A = 99 },
		"axis":     func(j *rigid.Joint) { j.Frames[1].Rotation[0] = math.NaN() },
		"length":   func(j *rigid.Joint) { j.Length = -1 },
		"limits":   func(j *rigid.Joint) { j.Limits = &[2]float64{1, -1} },
	} {
		t.Run(want, func(t *testing.T) {
			s := newTable(t)
			j := rigid.Joint{Kind: scene.Hinge, A: 1, B: s.add(cube(0, 2, 0)), Frames: [2]scene.Pose{at(vec{}), at(vec{})}}
			spoil(&j)
			if err := s.PutJoint(7, j); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v", err)
			}
			s.restsAt(2, vec{0, 0.5, 0}, 0.03)
		})
	}
}

func TestAFaultStaysInItsWorld(t *testing.T) {
	for name, spoil := range map[string]func(*table){
		"a trap":        func(s *table) { s.engine.poseOf(12345) },
		"out of memory": func(s *table) { s.engine.object("__wbindgen_export3", memoryLimit, 4) },
		"closed":        func(s *table) { s.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			s, beside := newTable(t), newTable(t)
			id, other := s.add(piece(rigid.Held, vec{0, 2, 0}, block(unit))), beside.add(cube(0, 2, 0))
			spoil(s)
			s.Steer(id, at(unit))
			s.Velocity(id)
			s.Near(nil, vec{}, unit)
			s.RemoveJoint(s.join(rigid.Joint{Kind: scene.Rope, A: id, B: s.add(cube(0, 9, 0))}, vec{}, vec{}))
			s.Remove(id)
			if _, err := s.Step(); err == nil || s.Awake() == errors.Is(err, errClosed) {
				t.Errorf("got %v, and awake is %v", err, s.Awake())
			}
			beside.restsAt(other, vec{0, 0.5, 0}, 0.03)
		})
	}
}

func anyBody(random *rand.Rand) rigid.Body {
	shape := func() rigid.Collider {
		size := noise(random, 1).Add(unit.Mul(1.02))
		c := []rigid.Collider{block(size), solid(rigid.Cylinder, unit.Mul(size[0])), solid(rigid.Sphere, unit), pyramid(size), funnel(size)}[random.IntN(5)]
		c.Pose, c.Hidden = scene.Pose{Position: noise(random, 1), Rotation: anyTurn(random)}, random.IntN(8) == 0
		return c
	}
	b := rigid.Body{
		Kind: rigid.Kind(random.IntN(6) % 4), Pose: scene.Pose{Position: noise(random, 4).Add(vec{0, 4, 0}), Rotation: anyTurn(random)},
		Velocity: noise(random, 10), Colliders: []rigid.Collider{shape()}, Asleep: random.IntN(4) == 0,
	}
	for random.IntN(3) == 0 {
		b.Attached = append(b.Attached, shape())
	}
	if random.IntN(6) == 0 {
		b.Assembly = rigid.ID(2 + random.IntN(3))
	}
	return b
}

var seeds = flag.Uint64("seeds", 12, "how many random runs to make")

func TestRandomCallsNeverFaultAndLeaveNothingBehind(t *testing.T) {
	for seed := range *seeds {
		s, random := newTable(t), rand.New(rand.NewPCG(seed, 9))
		anyID := func() rigid.ID { return rigid.ID(2 + random.IntN(16)) }
		var heap []rigid.ID
		if seed%6 == 0 { // so that many bodies are parked
			s.last = 20
			for range heapBodies {
				heap = append(heap, s.add(piece(rigid.Static, vec{0, 4, 0}, block(vec{5, 6, 5}))))
			}
		}
		for range 1000 {
			if len(heap) > 0 && random.IntN(200) == 0 {
				s.Remove(heap[0])
				heap = heap[1:]
			}
			switch id := anyID(); random.IntN(12) {
			case 0, 1, 2:
				s.defs[id] = new(anyBody(random))
				s.change(id, func(*rigid.Body) {})
			case 3:
				s.Remove(id)
			case 4:
				frame := scene.Pose{Position: noise(random, 2), Rotation: anyTurn(random)}
				kind := []scene.JointKind{scene.Fixed, scene.Hinge, scene.Rope, scene.Spring}[random.IntN(4)]
				j := rigid.Joint{Kind: kind, A: anyID(), B: anyID(), Frames: [2]scene.Pose{frame, frame}, Length: float64(random.IntN(3)), Stiffness: 50}
				if err := s.PutJoint(id, j); (err == nil) != (j.A != j.B && s.bodies[j.A] != nil && s.bodies[j.B] != nil) {
					t.Fatalf("seed %d: joint %v gave %v", seed, j, err)
				}
			case 5:
				s.RemoveJoint(id)
			case 6, 7:
				s.Steer(id, anyBody(random).Pose)
			default:
				s.step()
			}
		}
		for id := range s.defs {
			s.Remove(id)
		}
		s.settle(tick)
		left := len(s.bodies) + len(s.joints) + len(s.shapes) + len(s.byHandle) + len(s.colliders) + s.grid.total + s.parked.grid.total + len(s.blocked)
		if inEngine := s.engine.object("rawrigidbodyset_len", s.engine.bodies); left != 0 || inEngine != 0 {
			t.Errorf("seed %d: %d things are left, and %d bodies in the engine", seed, left, inEngine)
		}
	}
}

func TestNearEqualsAScanWithOrWithoutAStep(t *testing.T) {
	s, random := newTable(t), rand.New(rand.NewPCG(10, 11))
	for n := range 1500 {
		b := piece(rigid.Kind(n%3), noise(random, 40).Add(vec{0, 45, 0}), block(unit.Mul(math.Exp2(-3+6*random.Float64()))))
		b.Pose.Rotation, b.Velocity = anyTurn(random), noise(random, 20)
		id := rigid.ID(2 + random.IntN(300))
		s.defs[id] = &b
		s.change(id, func(*rigid.Body) {})
		if n%50 == 0 {
			s.step()
		}
		centre, half := noise(random, 40).Add(vec{0, 40, 0}), vec{1, 40, 1}.Mul(math.Exp2(-2+8*random.Float64()))
		var want []rigid.ID
		for id, def := range s.defs {
			area, bounds := around(centre, half), around(def.Pose.Position, placed(def.Pose).Extent(def.Colliders[0].Size))
			if bounds.meets(&area) {
				want = append(want, id)
			}
		}
		got := s.Near(nil, centre, half)
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Fatalf("query %d: got %v, want %v", n, got, want)
		}
	}
}

func TestReplacedShapesAreFreed(t *testing.T) {
	s := newTable(t)
	id := s.add(cube(0, 0.5, 0, block(unit)))
	churn := func() uint32 {
		for n := range 2000 {
			s.change(id, func(b *rigid.Body) { b.Colliders[0] = pyramid(unit.Mul(1 + float64(n)/1e4)) })
			if n%4 == 0 {
				s.step()
			}
		}
		return s.engine.module.Memory().Size()
	}
	// A hull takes over 1,000 bytes. The engine itself keeps about 50 for each body that has met a step.
	if before, after := churn(), churn(); after > before+2000*100 {
		t.Errorf("the engine grew from %d to %d bytes", before, after)
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	s := newTable(t)
	door, _ := hinged(s, vec{3, 2, 0.1}, vec{0, 1, 0}, nil)
	s.become(door, rigid.Held)
	held := s.add(piece(rigid.Held, vec{9, 1, 0}, block(vec{4, 0.2, 4})))
	s.add(cube(9, 1.6, 0, member(vec{0, 1, 0}, unit)))
	s.add(cube(9, 3.6, 0))
	n := 0.0
	run := func() {
		for range 60 {
			n += 0.03
			s.Steer(held, at(vec{9 + math.Sin(n), 0.3 * math.Cos(n), 0}))
			s.Steer(door, at(vec{2, 1.5, math.Sin(n)}))
			if len(s.step()) < 4 {
				t.Fatal("the scene is asleep")
			}
		}
	}
	for range 5 {
		run()
	}
	if allocations := testing.AllocsPerRun(3, run); allocations != 0 {
		t.Errorf("%g allocations in 60 steps", allocations)
	}
}
