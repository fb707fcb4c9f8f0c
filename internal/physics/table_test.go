package physics

import (
	"context"
	"math"
	"sync"
	"testing"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

type vec = scene.Vec3

var (
	sharedEngine = sync.OnceValues(func() (*Engine, error) { return Load(context.Background()) })
	upright      = scene.Quat{0, 0, 0, 1}
	unit         = vec{1, 1, 1}
)

// table plays the room's part: it remembers what it has put, and where the motions have left it.
type table struct {
	*World
	t    testing.TB
	defs map[rigid.ID]*rigid.Body
	last rigid.ID
}

func newTable(t testing.TB) *table {
	t.Helper()
	engine, err := sharedEngine()
	if err != nil {
		t.Fatal(err)
	}
	return tableIn(t, engine)
}

func tableIn(t testing.TB, engine *Engine) *table {
	t.Helper()
	w, err := engine.NewWorld()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	s := &table{World: w, t: t, defs: map[rigid.ID]*rigid.Body{}}
	s.add(piece(rigid.Static, vec{0, -5, 0}, block(vec{400, 10, 400})))
	return s
}

func scenes(t *testing.T, cases map[string]func(*table)) {
	for name, run := range cases {
		t.Run(name, func(t *testing.T) { run(newTable(t)) })
	}
}

func at(position vec) scene.Pose { return scene.Pose{Position: position, Rotation: upright} }

func solid(form rigid.Form, size vec) rigid.Collider {
	return rigid.Collider{Form: form, Size: size, Pose: at(vec{}), Friction: 0.5}
}

func block(size vec) rigid.Collider { return solid(rigid.Box, size) }

func member(position, size vec) rigid.Collider {
	c := block(size)
	c.Pose.Position = position
	return c
}

func piece(kind rigid.Kind, position vec, colliders ...rigid.Collider) rigid.Body {
	return rigid.Body{Kind: kind, Pose: at(position), Colliders: colliders}
}

// cube is a loose unit block, with children.
func cube(x, y, z float64, attached ...rigid.Collider) rigid.Body {
	b := piece(rigid.Dynamic, vec{x, y, z}, block(unit))
	b.Attached = attached
	return b
}

func (s *table) add(def rigid.Body) rigid.ID {
	s.t.Helper()
	s.last++
	s.defs[s.last] = &def
	s.change(s.last, func(*rigid.Body) {})
	return s.last
}

func (s *table) change(id rigid.ID, edit func(*rigid.Body)) {
	s.t.Helper()
	def := s.defs[id]
	edit(def)
	if err := s.Put(id, *def); err != nil {
		s.t.Fatal(err)
	}
	def.Velocity, def.Spin, def.Asleep = vec{}, vec{}, false
}

func (s *table) become(id rigid.ID, kind rigid.Kind) {
	s.change(id, func(b *rigid.Body) { b.Kind = kind })
}

func (s *table) throw(id rigid.ID, from, velocity vec) {
	s.change(id, func(b *rigid.Body) { b.Kind, b.Pose.Position, b.Velocity = rigid.Dynamic, from, velocity })
}

func (s *table) join(j rigid.Joint, onA, onB vec) rigid.ID {
	s.t.Helper()
	j.Frames[0].Position, j.Frames[1].Position = onA, onB
	if j.Frames[0].Rotation == (scene.Quat{}) {
		j.Frames[0].Rotation, j.Frames[1].Rotation = upright, upright
	}
	s.last++
	if err := s.PutJoint(s.last, j); err != nil {
		s.t.Fatal(err)
	}
	return s.last
}

func (s *table) step() []rigid.Motion {
	motions, err := s.Step()
	if err != nil {
		s.t.Fatal(err)
	}
	for _, m := range motions {
		s.defs[m.ID].Pose = m.Pose
	}
	return motions
}

// settle fails unless everything sleeps within a time, and says so in its last motion.
func (s *table) settle(seconds float64) {
	s.t.Helper()
	moving := map[rigid.ID]vec{}
	for n := 0; s.Awake(); n++ {
		if float64(n) > seconds/tick {
			s.t.Fatalf("awake after %g s, with velocities %v", seconds, moving)
		}
		for _, m := range s.step() {
			moving[m.ID] = m.Velocity
			if m.Resting {
				delete(moving, m.ID)
			}
		}
	}
	if len(moving) > 0 {
		s.t.Fatalf("no resting motion for %v", moving)
	}
}

// where is the place at which a body comes to rest.
func (s *table) where(id rigid.ID) vec { s.t.Helper(); return s.point(id, vec{}) }

func (s *table) point(id rigid.ID, local vec) vec {
	s.t.Helper()
	s.settle(8)
	return placed(s.defs[id].Pose).Point(local)
}

// drag grabs a body, moves it in a line, and keeps hold of it.
func (s *table) drag(id rigid.ID, to vec, seconds float64) {
	s.become(id, rigid.Held)
	from, ticks := s.defs[id].Pose, math.Round(seconds/tick)
	for n := 1.0; n <= ticks; n++ {
		s.Steer(id, scene.Pose{Position: from.Position.Add(to.Sub(from.Position).Mul(n / ticks)), Rotation: from.Rotation})
		s.step()
	}
}

func (s *table) carry(id rigid.ID, to vec, seconds float64) {
	s.drag(id, to, seconds)
	s.throw(id, to, vec{})
}

func (s *table) between(what string, got, low, high float64) {
	s.t.Helper()
	if !within(got, low, high) {
		s.t.Errorf("%s is %.4f, want %g to %g", what, got, low, high)
	}
}

func (s *table) about(what string, got, want, delta float64) {
	s.t.Helper()
	s.between(what, got, want-delta, want+delta)
}

func (s *table) restsAt(id rigid.ID, want vec, delta float64) {
	s.t.Helper()
	if got := s.where(id); got.Sub(want).Len() > delta {
		s.t.Errorf("body %d rests at %.4f, want %v within %g", id, got, want, delta)
	}
}
