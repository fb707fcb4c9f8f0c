package physics

import (
	"math/rand/v2"
	"testing"

	"github.com/baize/baize/room/scene"
)

func TestWhatIsReadFromMemoryIsWhatTheGettersGive(t *testing.T) {
	s, random := newTable(t), rand.New(rand.NewPCG(5, 6))
	get := func(name string, b *body) vec {
		s.engine.call("rawrigidbodyset_rb"+name, s.engine.bodies, b.handle, jsObject)
		return s.engine.floatsAt(0)
	}
	for n := range 100 {
		id := s.add(anyBody(random))
		s.Steer(id, anyBody(random).Pose)
		if n%3 == 0 {
			s.Remove(id - 1)
		}
		if n%2 == 0 {
			s.step()
		}
		for _, b := range s.bodies {
			axis := get("Rotation", b)
			rotation := scene.Quat{axis[0], axis[1], axis[2], float64(s.engine.floats[3])}.Normalize()
			want := [3]any{scene.Pose{Position: get("Translation", b), Rotation: rotation}, get("Linvel", b), get("Angvel", b)}
			if got := [3]any{s.engine.poseOf(b.handle), s.engine.velocityOf(b.handle), s.engine.spinOf(b.handle)}; got != want {
				t.Fatalf("body %d is read as %v, want %v", b.id, got, want)
			}
		}
	}
}
