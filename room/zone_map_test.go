package room

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/baize/baize/room/scene"
)

func roomWithZones(t *testing.T, zones []scene.Zone) *Room {
	t.Helper()
	r, _, err := New(&scene.Scene{Zones: zones}, rand.New(rand.NewPCG(1, 2)))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAPointMeetsOnlyTheZoneThatItIsInAmongHundreds(t *testing.T) {
	zones := make([]scene.Zone, scene.MaxZones)
	for i := range zones {
		zones[i] = scene.Zone{Kind: scene.Hidden, Position: scene.Vec3{3 * float64(i%25), 1, 3 * float64(i/25)}, Size: scene.Vec3{2, 2, 2}}
	}
	r := roomWithZones(t, zones)
	for _, z := range zones {
		in, beside := slices.Collect(r.screens.over(z.Position)), slices.Collect(r.screens.over(z.Position.Add(scene.Vec3{1.5, 0, 0})))
		if len(in) != 1 || in[0].Position != z.Position || len(beside) != 0 {
			t.Fatalf("%v meets %d zones, and the gap beside it %d", z.Position, len(in), len(beside))
		}
	}
}

func TestTheMapMissesNoZoneThatAScanFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	halves := func(n int) scene.Vec3 { // so that many points lie on an edge
		return scene.Vec3{float64(random.IntN(n)), float64(random.IntN(n)), float64(random.IntN(n))}.Mul(0.5)
	}
	zones := make([]scene.Zone, 150)
	for i := range zones {
		zones[i] = scene.Zone{Kind: scene.Hidden, Position: halves(40), Size: halves(8).Add(scene.Vec3{1, 1, 1})}
		if i%2 == 0 {
			zones[i].Rotation = new(scene.Quat{random.NormFloat64(), random.NormFloat64(), random.NormFloat64(), 1}.Normalize())
		}
	}
	r := roomWithZones(t, zones)
	for range 2000 {
		point := halves(44).Sub(scene.Vec3{1, 1, 1})
		misses := func(s *screen) bool { return !s.outlines(point, 0) }
		if got, want := slices.DeleteFunc(slices.Collect(r.screens.over(point)), misses), slices.DeleteFunc(slices.Clone(r.screens.zones), misses); !slices.Equal(got, want) {
			t.Fatalf("%v is under %d zones, want %d", point, len(got), len(want))
		}
		want := slices.DeleteFunc(slices.Collect(r.Zones()), func(z *scene.Zone) bool { return !z.Contains(point) })
		if got := slices.Collect(r.ZonesAt(point)); !slices.Equal(got, want) {
			t.Fatalf("%v is in %d zones, want %d", point, len(got), len(want))
		}
	}
}
