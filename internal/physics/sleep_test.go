package physics

import "testing"

func TestAHaltedPieceStaysInTheAirUntilItIsWoken(t *testing.T) {
	s := newTable(t)
	halted := s.add(cube(0, 5, 0))
	for range 5 {
		s.step()
	}
	if motions := s.Halt(); len(motions) != 1 || !motions[0].Resting || motions[0].Pose != s.defs[halted].Pose || s.Awake() {
		t.Fatalf("a halt gave %v, and left the world awake: %t", motions, s.Awake())
	}
	high := s.defs[halted].Pose.Position
	low := s.where(s.add(cube(5, 1, 0)))[1]
	s.restsAt(halted, high, 0.001)
	s.add(cube(0, 7, 0))
	s.about("its height once it was hit", s.where(halted)[1], low, 0.02)
}
