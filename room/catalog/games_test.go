package catalog_test

import (
	"math"
	"slices"
	"testing"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// touch is how far apart, or into each other, two surfaces may be and still count as touching.
const touch = 1e-4

// solid is the axis-aligned box around one shape of a collider.
type solid struct {
	id, root  string
	low, high scene.Vec3
}

// overlap is how deep two solids reach into each other along an axis.
func (s solid) overlap(other solid, axis int) float64 {
	return min(s.high[axis], other.high[axis]) - max(s.low[axis], other.low[axis])
}

func (s solid) sharesGround(other solid) bool {
	return s.overlap(other, 0) > touch && s.overlap(other, 2) > touch
}

func sizeOf(e scene.Entity, prefab *catalog.Prefab) scene.Vec3 {
	size := prefab.Size
	if e.Size != nil {
		size = *e.Size
	}
	if prefab.Kind == catalog.Chip {
		size[1] *= float64(max(1, e.Count))
	}
	if prefab.Kind == catalog.Deck {
		size[1] = prefab.Height(len(e.Contents))
	}
	return size
}

func solidsOf(t *testing.T, game *scene.Scene) []solid {
	t.Helper()
	var solids []solid
	worlds := map[string]scene.Transform{"": scene.Identity()}
	roots := map[string]string{}
	for _, e := range game.Entities {
		prefab, known := catalog.Lookup(e.Prefab)
		parent, placed := worlds[e.Parent]
		if _, taken := worlds[e.ID]; taken || !known || !placed {
			t.Fatalf("%q: id taken %t, prefab known %t, parent listed before it %t", e.ID, taken, known, placed)
		}
		world := parent.Compose(e.Over(scene.Identity()))
		worlds[e.ID], roots[e.ID] = world, e.ID
		if e.Parent != "" {
			roots[e.ID] = roots[e.Parent]
		}
		size := sizeOf(e, prefab)
		for _, shape := range prefab.Collider {
			centre, extent := world.Point(shape.Offset.Times(size)), world.Extent(shape.Size.Times(size))
			solids = append(solids, solid{e.ID, roots[e.ID], centre.Sub(extent), centre.Add(extent)})
		}
	}
	return solids
}

func eachGame(t *testing.T, check func(t *testing.T, game *scene.Scene)) {
	t.Helper()
	for _, info := range catalog.Games() {
		t.Run(info.ID, func(t *testing.T) {
			game, ok := catalog.Game(info.ID)
			if !ok {
				t.Fatal("listed, but not found")
			}
			check(t, game)
		})
	}
}

func TestGamesAreDescribedAndSeated(t *testing.T) {
	eachGame(t, func(t *testing.T, game *scene.Scene) {
		if game.Name == "" || game.Description == "" || len(game.Seats) < 2 {
			t.Errorf("name %q, description %q, %d seats", game.Name, game.Description, len(game.Seats))
		}
		for _, seat := range game.Seats {
			if seat.Seat.Index() < 0 || seat.Label == "" {
				t.Errorf("seat %+v", seat)
			}
		}
	})
}

func TestGamesNameOnlyWhatExists(t *testing.T) {
	eachGame(t, func(t *testing.T, game *scene.Scene) {
		var ids []string
		for _, e := range game.Entities {
			ids = append(ids, e.ID)
			for _, item := range e.Contents {
				if _, ok := catalog.Lookup(item.Prefab); !ok {
					t.Errorf("%s holds the unknown prefab %q", e.ID, item.Prefab)
				}
			}
		}
		for _, joint := range game.Joints {
			if !slices.Contains(ids, joint.A) || !slices.Contains(ids, joint.B) {
				t.Errorf("%s joins %q and %q", joint.ID, joint.A, joint.B)
			}
		}
	})
}

func TestPiecesAreOnTheTableAndDoNotOverlap(t *testing.T) {
	eachGame(t, func(t *testing.T, game *scene.Scene) {
		solids := solidsOf(t, game)
		for i, a := range solids {
			if a.low[1] < -touch || max(-a.low[0], a.high[0]) > game.Table.Size[0]/2 || max(-a.low[2], a.high[2]) > game.Table.Size[1]/2 {
				t.Errorf("%s reaches from %v to %v", a.id, a.low, a.high)
			}
			for _, b := range solids[:i] {
				if a.id != b.id && a.sharesGround(b) && a.overlap(b, 1) > touch {
					t.Errorf("%s overlaps %s", a.id, b.id)
				}
			}
		}
	})
}

func TestPiecesRestOnTheirSupports(t *testing.T) {
	eachGame(t, func(t *testing.T, game *scene.Scene) {
		solids := solidsOf(t, game)
		supported := map[string]bool{}
		for _, joint := range game.Joints {
			supported[joint.B] = joint.Kind == scene.Hinge
		}
		for _, a := range solids {
			carries := func(b solid) bool {
				return a.root != b.root && a.sharesGround(b) && math.Abs(a.low[1]-b.high[1]) < touch
			}
			if math.Abs(a.low[1]) < touch || slices.ContainsFunc(solids, carries) {
				supported[a.root] = true
			}
		}
		for _, e := range game.Entities {
			if e.Parent == "" && !supported[e.ID] {
				t.Errorf("%s floats", e.ID)
			}
		}
	})
}

func TestGameGivesAFreshCopy(t *testing.T) {
	first, _ := catalog.Game("chess")
	first.Entities[0].Position[0] = 99
	if second, _ := catalog.Game("chess"); second.Entities[0].Position[0] == 99 {
		t.Error("a change to one copy reached the next")
	}
}

func TestGameKnowsOnlyListedIDs(t *testing.T) {
	for _, id := range []string{"", "Chess", "../prefabs", "chess.json"} {
		if _, ok := catalog.Game(id); ok {
			t.Errorf("found %q", id)
		}
	}
}
