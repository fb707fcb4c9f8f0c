package intents_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

func someScreen(chance roomtest.Chance, id string) *scene.Zone {
	near := func(reach float64) float64 { return math.Round(100*reach*(2*chance.Float64()-1)) / 100 }
	turn := roomtest.Pick(chance, scene.Identity().Rotation, scene.Turn(scene.Vec3{0, 1, 0}, near(3)), chance.Rotation())
	return &scene.Zone{
		ID: id, Kind: scene.Hidden, Position: scene.Vec3{near(2), 2 + near(4), near(2)}, Rotation: &turn,
		Size: scene.Vec3{4 + near(2), 1.5 + near(1), 4 + near(2)}, Seats: []scene.Seat{scene.Seats()[chance.IntN(3)]},
	}
}

func screenedTable(t *testing.T, chance roomtest.Chance) *table {
	return open(t, &scene.Scene{Zones: []scene.Zone{*someScreen(chance, "a"), *someScreen(chance, "b"), *someScreen(chance, "c")}})
}

func pointAmongScreens(chance roomtest.Chance) scene.Vec3 {
	return scene.Vec3{float64(chance.IntN(800))/100 - 4.003, float64(chance.IntN(1100))/100 - 3.003, float64(chance.IntN(800))/100 - 4.003}
}

func TestScreenVectorsAreCurrent(t *testing.T) {
	var vectors []any
	for seed := range uint64(12) {
		chance := roomtest.Seeded(seed)
		tb := screenedTable(t, chance)
		var points [][2]any
		for range 40 {
			point, seats := pointAmongScreens(chance), scene.Seats()
			points = append(points, [2]any{point, slices.DeleteFunc(slices.Clone(seats[:3]), func(seat scene.Seat) bool { return !tb.AudienceAt(point).Has(seat) })})
		}
		vectors = append(vectors, roomtest.Object{"zones": tb.Save().Zones, "points": points})
	}
	checkVectors(t, "testdata/screens.json", vectors)
}

func TestAZoneEditThatIsNotAskedAboutShowsNoPoint(t *testing.T) {
	unasked := 0
	for seed := range uint64(600) {
		chance := roomtest.Seeded(seed)
		tb := screenedTable(t, chance)
		seenBy := map[scene.Vec3]room.Audience{}
		for range 200 {
			point := pointAmongScreens(chance)
			seenBy[point] = tb.AudienceAt(point)
		}
		grown := *tb.Zone("a")
		grown.Size, grown.Position[1] = grown.Size.Mul(1+chance.Float64()), grown.Position[1]+float64(chance.IntN(5)-2)
		before, edit := tb.Screens(), roomtest.Pick(chance, &grown, &grown, someScreen(chance, "a"), someScreen(chance, "new"))
		tb.PutZone(edit.ID, edit)
		if tb.MayUncover(before, "pink") {
			continue
		}
		unasked++
		for point, was := range seenBy {
			expect(t, fmt.Sprint("seed ", seed, ": who newly sees ", point), tb.AudienceAt(point)&^was, 0)
		}
	}
	expect(t, "some edits need no question", unasked > 10, true)
}
