package scene

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestLocalizeInvertsComposeUnderAnyScale(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	n := random.NormFloat64
	transform := func() Transform {
		return Transform{Pose{Vec3{n(), n(), n()}, Quat{n(), n(), n(), n()}.Normalize()}, Vec3{math.Exp(2 * n()), math.Exp(2 * n()), math.Exp(2 * n())}}
	}
	for range 1000 {
		parent, local := transform(), transform()
		back := parent.Localize(parent.Compose(local))
		if back.Position.Sub(local.Position).Len() > 1e-6 || back.Rotation.Angle(local.Rotation) > 1e-9 || math.Abs(back.Scale.Over(local.Scale).Len()-math.Sqrt(3)) > 1e-9 {
			t.Fatalf("%v came back as %v", local, back)
		}
	}
}

func TestComposeScalesBeforeItTurns(t *testing.T) {
	parent := Transform{Pose{Vec3{5, 0, 0}, Turn(Vec3{0, 1, 0}, math.Pi/2)}, Vec3{2, 1, 3}}
	world := parent.Compose(Transform{Pose{Vec3{1, 0, 0}, Turn(Vec3{0, 1, 0}, math.Pi/2)}, Vec3{1, 4, 1}})
	if world.Position.Sub(Vec3{5, 0, -2}).Len() > 1e-12 || world.Scale != (Vec3{2, 4, 3}) {
		t.Fatalf("the world transform is %v", world)
	}
}

func TestGridPoints(t *testing.T) {
	square, hex := Grid{Kind: "square", Cell: 1, Columns: 8, Rows: 8}, Grid{Kind: "hex", Cell: 2, Columns: 2, Rows: 3}
	for _, c := range []struct {
		name     string
		grid     Grid
		at, want Vec3
		on       bool
	}{
		{"an even grid has no point at its centre", square, Vec3{0.1, 5, -0.1}, Vec3{0.5, 0, -0.5}, true},
		{"the edge square reaches past the edge", square, Vec3{4.1, 0, 3.5}, Vec3{3.5, 0, 3.5}, true},
		{"beside the grid is off it", square, Vec3{4.5, 0, 3.5}, Vec3{3.5, 0, 3.5}, false},
		{"an odd hex row is shifted", hex, Vec3{0, 0, 0}, Vec3{-0.5, 0, 0}, true},
		{"the nearest hex may be in the farther row", hex, Vec3{0.5, 0, 0.8}, Vec3{0.5, 0, math.Sqrt(3)}, true},
	} {
		if got, on := c.grid.Nearest(c.at); on != c.on || got.Sub(c.want).Len() > 1e-9 {
			t.Errorf("%s: got %v and %v", c.name, got, on)
		}
	}
}
