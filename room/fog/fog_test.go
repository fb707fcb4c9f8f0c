package fog_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/baize/baize/room/fog"
)

var everywhere = fog.Around(fog.Point{}, 100)

// wall returns a box between two points.
func wall(x1, z1, x2, z2, thickness float64) fog.Box {
	half := fog.Point{X: (x2 - x1) / 2, Z: (z2 - z1) / 2}
	across := thickness / 2 / math.Hypot(half.X, half.Z)
	return fog.Box{Centre: fog.Point{X: x1 + half.X, Z: z1 + half.Z}, Halves: [3]fog.Point{half, {}, {X: -half.Z * across, Z: half.X * across}}}
}

func seen(eye fog.Point, distance float64, walls ...fog.Box) fog.Plane {
	opaque, lit := fog.Plane{}, fog.Plane{}
	for _, w := range walls {
		opaque.Fill(w.Cells(everywhere))
	}
	lit.Look(eye, distance, opaque)
	return lit
}

func TestWhatAnEyeSees(t *testing.T) {
	doorway := []fog.Box{wall(2, -9, 2, -0.5, 0.3), wall(2, 0.5, 2, 9, 0.3)}
	for _, c := range []struct {
		name  string
		walls []fog.Box
		x, z  float64
		want  bool
	}{
		{"open ground within its range", nil, -4, 4, true},
		{"nothing past its range", nil, 4.5, 4.5, false},
		{"the near face of a wall", doorway, 1.86, 2, true},
		{"not the far face", doorway, 2.14, 2, false},
		{"straight through a doorway", doorway, 5.5, 0.5, true},
		{"not round its posts", doorway, 3, 2, false},
		{"not through a slanting wall as thin as paper", []fog.Box{wall(-3, 5, 5, -3, 0.001)}, 2, 2, false},
		{"nothing from inside a wall", []fog.Box{wall(-3, 0, 3, 0, 0.3)}, 0, 1, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := seen(fog.Point{}, 6, c.walls...).Has(fog.Point{X: c.x, Z: c.z}); got != c.want {
				t.Errorf("it sees (%g, %g): %t", c.x, c.z, got)
			}
		})
	}
}

// A closed room with any number of corners, at any angle, is seen up to its walls and no farther.
func TestSightFillsARoomAndStaysInIt(t *testing.T) {
	for seed := range uint64(100) {
		chance := rand.New(rand.NewPCG(seed, 1))
		centre := fog.Point{X: 20*chance.Float64() - 10, Z: 20*chance.Float64() - 10}
		sides, radius, turn := 3+chance.IntN(9), 3+4*chance.Float64(), chance.Float64()
		at := func(share, distance float64) fog.Point {
			sin, cos := math.Sincos(2*math.Pi*share + turn)
			return fog.Point{X: centre.X + distance*cos, Z: centre.Z + distance*sin}
		}
		var walls []fog.Box
		for i := range sides {
			p, q := at(float64(i)/float64(sides), radius), at(float64(i+1)/float64(sides), radius)
			walls = append(walls, wall(p.X, p.Z, q.X, q.Z, 0.01+0.3*chance.Float64()))
		}
		lit, inner := seen(at(chance.Float64(), chance.Float64()*0.8), 20, walls...), radius*math.Cos(math.Pi/float64(sides))
		for range 200 {
			if p := at(chance.Float64(), (inner-0.4)*chance.Float64()); !lit.Has(p) {
				t.Fatalf("seed %d: %v is in the room, and is not seen", seed, p)
			}
			if p := at(chance.Float64(), radius+0.4+5*chance.Float64()); lit.Has(p) {
				t.Fatalf("seed %d: %v is outside the room, and is seen", seed, p)
			}
		}
	}
}

func TestShapesFillTheirCells(t *testing.T) {
	tilted := fog.Box{Halves: [3]fog.Point{{X: 1}, {X: 1, Z: 1}, {Z: -1}}}
	stroke := fog.Stroke(fog.Point{X: -3}, fog.Point{X: 3}, 1, fog.Around(fog.Point{X: -50}, 53.5))
	for _, c := range []struct {
		name  string
		shape fog.Shape
		x, z  float64
		want  bool
	}{
		{"a box has the cell inside its edge", wall(0, 0, 4, 0, 2).Cells(everywhere), 3.99, -0.99, true},
		{"and not the one that its edge only borders", wall(0, 0, 4, 0, 2).Cells(everywhere), 4.01, 0, false},
		{"a tilted box has its far corner", tilted.Cells(everywhere), 1.9, 1.9, true},
		{"and not the corner of its bounds", tilted.Cells(everywhere), 1.5, -1.5, false},
		{"a stroke has its middle", stroke, 0, 0.9, true},
		{"its ends are round", stroke, -3.9, 0.9, false},
		{"it stays within its bounds", stroke, 3.7, 0, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			plane := fog.Plane{}
			plane.Fill(c.shape)
			if got := plane.Has(fog.Point{X: c.x, Z: c.z}); got != c.want || !plane.Holds(c.shape) || !plane.Meets(c.shape) {
				t.Errorf("it has (%g, %g): %t", c.x, c.z, got)
			}
		})
	}
}

func TestABoxsPartsMissThePlaneWhereverItLies(t *testing.T) {
	for seed := range uint64(200) {
		chance := rand.New(rand.NewPCG(seed, 0))
		within := func(most float64) float64 { return (2*chance.Float64() - 1) * most }
		plane := fog.Plane{}
		plane.Fill(fog.Stroke(fog.Point{X: within(6), Z: within(6)}, fog.Point{X: within(6), Z: within(6)}, 1, everywhere))
		across, down := fog.Point{X: within(2.5)}, fog.Point{Z: within(2.5)}
		tile := fog.Box{Centre: fog.Point{X: within(5), Z: within(5)}, Halves: [3]fog.Point{across, down}}
		parts := plane.Misses(tile)
		for n := range fog.PatchCells * fog.PatchCells {
			column, row := n%fog.PatchCells, n/fog.PatchCells
			part := fog.Box{
				Centre: fog.Point{X: tile.Centre.X + across.X*(float64(column)-15.5)/16, Z: tile.Centre.Z + down.Z*(float64(row)-15.5)/16},
				Halves: [3]fog.Point{{X: across.X / 32}, {Z: down.Z / 32}},
			}
			if parts.Has(column, row) == plane.Touches(part) {
				t.Fatalf("seed %d: part %d, %d is said to miss the plane: %t", seed, column, row, parts.Has(column, row))
			}
		}
		board := wall(within(30), within(30), within(30), within(30), 3)
		if plane.Touches(board) != plane.Meets(board.Cells(everywhere)) {
			t.Fatalf("seed %d: a large box is said to touch the plane: %t", seed, plane.Touches(board))
		}
	}
}
