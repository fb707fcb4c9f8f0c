package intents_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

// snapVector is a replica, and where the host puts the pieces that its player drops.
type snapVector struct {
	Name     string         `json:"name"`
	Actor    scene.Player   `json:"actor"`
	Settings scene.Settings `json:"settings"`
	Entities []scene.View   `json:"entities"`
	Joints   []scene.Joint  `json:"joints,omitempty"`
	// Shapes are the entities' sizes before scaling.
	Shapes map[string]scene.Vec3 `json:"shapes"`
	// Drops are each [id, position, snapped], where snapped is [x, z], or null for no snap point.
	Drops [][3]any `json:"drops"`
}

// snapTable is a scene's entities, and what follows them. No piece is dynamic, so none moves by itself.
type snapTable struct {
	name, entities, rest string
	// before has the owner's intents, and held a piece that the red seat holds.
	before []string
	held   string
	// drops are of the piece "p". Seeded ones are added around each.
	drops []scene.Vec3
}

func snapTables() []snapTable {
	const (
		pawn        = `{"id": "p", "prefab": "block", "size": [0.4, 0.4, 0.4], "bodyType": "kinematic", "position": [12, 0.2, 8]}`
		slab        = `"prefab": "block", "size": [6, 0.2, 6], "bodyType": "static"`
		twoPoints   = `"snaps": [{"position": [1, 0.1, 0]}, {"position": [2, 0.1, 0], "radius": 1.5}]`
		squares     = `"grid": {"kind": "square", "cell": 1, "columns": 4, "rows": 3}`
		hexes       = `"grid": {"kind": "hex", "cell": 1.2, "columns": 3, "rows": 4}`
		tablePoints = `"snaps": [{"position": [0.5, 0, 0]}, {"position": [-3, 0, 2], "radius": 1}]`
		turned      = `"rotation": [0, 0.38268343236509, 0, 0.923879532511287]`
	)
	board := func(fields string) string {
		return `{"id": "b", ` + slab + `, "position": [0, 0.1, 0], ` + fields + `}, `
	}
	tilted := func(degrees float64) string {
		rotation := roomtest.JSON(scene.Turn(scene.Vec3{1, 0, 0}, degrees*math.Pi/180))
		return board(twoPoints+`, "rotation": `+string(rotation)) + pawn
	}
	tied := board(twoPoints) + pawn + `, {"id": "post", ` + slab + `, "position": [12, 0.1, 0]}`
	const rope = `"joints": [{"id": "j", "kind": "rope", "a": "p", "b": "post", "length": 40}]`
	deck := func(cards int) string {
		contents := strings.TrimSuffix(strings.Repeat(`{"prefab": "card"},`, cards), ",")
		return fmt.Sprintf(`{"id": "deck%d", "prefab": "deck", "bodyType": "static", "contents": [%s]}, `, cards, contents)
	}
	const chips = `{"id": "p", "prefab": "chip", "count": 7, "bodyType": "kinematic", "position": [12, 1, 8]}`
	const board19 = `"grid": {"kind": "square", "cell": 0.3, "columns": 19, "rows": 19, "occupied": "elsewhere"}`
	stones := func(places ...[2]float64) (all string) {
		for i, p := range places {
			all += fmt.Sprintf(`{"id": "s%d", "prefab": "stone", "size": [0.28, 0.1, 0.28], "bodyType": "kinematic", "position": [%g, 0.25, %g]}, `, i, p[0], p[1])
		}
		return all
	}
	const marker = `{"id": "p", "prefab": "token", "bodyType": "kinematic", "position": [12, 1, 8], "metadata": {"attachesOnDrop": true}}`
	near := []scene.Vec3{{1.2, 1, 0.1}, {1, 1, 0.8}, {-1.1, 1, 0}}
	return []snapTable{
		{name: "points, each with its radius", entities: board(twoPoints) + pawn, drops: append(near, scene.Vec3{0.5, 1, 0}, scene.Vec3{3.5, 1, 0})},
		{name: "the table's own points", entities: pawn, rest: tablePoints, drops: []scene.Vec3{{0.6, 1, 0}, {-0.2, 1, 0}, {-3, 9, 1.1}}},
		{name: "the table's points beside a board's", entities: board(twoPoints) + pawn, rest: tablePoints, drops: []scene.Vec3{{0.6, 1, 0}, {0.9, 1, 0}}},
		{name: "squares", entities: board(squares) + pawn, drops: []scene.Vec3{{0.9, 1, -0.8}, {2.2, 1, 0}, {2.4, 1, 0}, {-2, 1, 1.5}}},
		{name: "hexagons", entities: board(hexes) + pawn, drops: []scene.Vec3{{0.1, 1, 0.1}, {-1.9, 1, 0.5}, {1.7, 1, -1.7}}},
		{name: "one row of hexagons", entities: board(`"grid": {"kind": "hex", "cell": 1, "columns": 3, "rows": 1}`) + pawn, drops: near},
		{name: "points on a grid", entities: board(squares+", "+twoPoints) + pawn, drops: near},
		{name: "a turned board", entities: board(hexes+", "+twoPoints+", "+turned) + pawn, drops: []scene.Vec3{{0.8, 1, -0.8}, {-1, 1, 1}}},
		{name: "a board with an uneven scale", entities: board(squares+", "+twoPoints+`, "scale": [2, 1, 0.5]`) + pawn, drops: []scene.Vec3{{2.8, 1, 0}, {2, 1, 0.3}, {-4, 1, 0.6}}},
		{
			name: "a board under a turned and scaled parent",
			entities: `{"id": "base", ` + slab + `, "position": [1, 0.1, -1], "scale": [1.5, 1, 0.75], ` + turned + `}, ` +
				`{"id": "b", "parent": "base", ` + slab + `, "position": [1, 0.2, 0], ` + turned + `, ` + squares + `}, ` + pawn,
			drops: []scene.Vec3{{2, 1, -2}, {1, 1, -4}},
		},
		{name: "a board that leans a little", entities: tilted(50), drops: near},
		{name: "a board that stands nearly on its edge", entities: tilted(70), drops: near},
		{name: "a board that is face down", entities: tilted(180), drops: near},
		{name: "a board that is held", entities: board(twoPoints) + pawn, held: "b", drops: near},
		{name: "a shelf over the piece", entities: `{"id": "b", ` + slab + `, "position": [0, 3, 0], ` + twoPoints + `}, ` + pawn, drops: []scene.Vec3{{1.2, 1, 0}, {1.2, 2.8, 0}, {1.2, 4, 0}}},
		{name: "a point far beyond its board", entities: board(`"snaps": [{"position": [5, 0, 0], "radius": 3}]`) + pawn, drops: []scene.Vec3{{4.5, 1, 0}, {5.5, 1, 0}}},
		{
			name:     "points on the piece and on what it carries",
			entities: `{"id": "p", "prefab": "block", "bodyType": "kinematic", "position": [0, 0.5, 0], ` + twoPoints + `}, {"id": "b", "parent": "p", ` + slab + `, ` + squares + `}`,
			drops:    near,
		},
		{name: "a die", entities: board(squares) + `{"id": "p", "prefab": "d6", "bodyType": "kinematic", "position": [12, 1, 8]}`, drops: near},
		{name: "a card", entities: board(squares) + `{"id": "p", "prefab": "card", "bodyType": "kinematic", "position": [12, 1, 8]}`, drops: near},
		{name: "chips, and decks of any height", entities: deck(1) + deck(52) + deck(700) + chips, rest: tablePoints, drops: near},
		{name: "a child", entities: board(squares) + `{"id": "p", "parent": "b", "prefab": "block", "bodyType": "kinematic", "position": [0, 1, 0]}`, drops: near},
		{name: "a piece on a rope", entities: tied, rest: rope, drops: near},
		{name: "a piece on a rope, in edit mode", entities: tied, rest: rope, before: []string{`{"type": "editMode", "on": true}`}, drops: near},
		{
			name:     "points that stones have taken",
			entities: board(board19) + stones([2]float64{0, 0}, [2]float64{0.3, 0}, [2]float64{0, 0.3}, [2]float64{2.7, 2.7}, [2]float64{-1.2, 0}) + pawn,
			drops:    []scene.Vec3{{0.1, 1, 0.05}, {0, 1, 0}, {0.3, 1, 0.1}, {2.8, 1, 2.75}, {-1.25, 1, 0}},
		},
		{
			name:     "taken hexagons on a turned board",
			entities: board(`"grid": {"kind": "hex", "cell": 1, "columns": 3, "rows": 3, "occupied": "elsewhere"}, `+turned) + stones([2]float64{0.18, -0.18}) + pawn,
			drops:    []scene.Vec3{{0.2, 1, -0.1}, {0.1, 1, -0.3}, {0.3, 1, -0.2}},
		},
		{
			name: "the table's points that are taken", entities: stones([2]float64{1, 0}) + pawn, drops: near,
			rest: `"snaps": [{"position": [1, 0, 0], "occupied": "elsewhere"}, {"position": [5, 0, 0]}, {"position": [-2, 0, 0]}]`,
		},
		{name: "no point is free", entities: board(`"snaps": [{"position": [1, 0.1, 0], "occupied": "elsewhere"}]`) + stones([2]float64{1, 0}) + pawn, drops: near},
		{
			name:     "a marker over a figure, and beside it",
			entities: board(squares+`, "locked": true`) + `{"id": "f", "prefab": "figure", "locked": true, "position": [1.1, 0.95, 0.3]}, ` + marker,
			drops:    []scene.Vec3{{1.1, 2, 0.3}, {-1.1, 2, 0}},
		},
		{name: "a tie between points of one board", entities: board(`"snaps": [{"position": [0.7, 0, 0]}, {"position": [0.1, 0, 0]}]`) + pawn, drops: []scene.Vec3{{0.4, 1, 0}}},
		{name: "ties between squares", entities: board(squares+`, "scale": [0.3, 1, 0.7]`) + pawn, drops: []scene.Vec3{{0, 1, 0}, {0.3, 1, 0.35}, {-0.3, 1, -0.35}}},
		{name: "a tie between the table and a board", entities: board(twoPoints) + pawn, rest: tablePoints, drops: []scene.Vec3{{0.75, 1, 0}}},
		{
			name: "ties between boards",
			entities: `{"id": "z", ` + slab + `, "position": [0.3, 0.1, 0], "snaps": [{"position": [0, 0.1, 0]}, {"position": [0, 0.1, 2]}]}, ` +
				`{"id": "a", ` + slab + `, "position": [-0.3, 0.1, 0], "snaps": [{"position": [0, 0.1, 0]}, {"position": [0, 0, 2]}]}, ` + pawn,
			drops: []scene.Vec3{{0, 1, 0}, {0, 1, 2}},
		},
	}
}

func (s snapTable) open(t *testing.T) *table {
	var rest []string
	if s.rest != "" {
		rest = []string{s.rest}
	}
	tb := parse(t, s.entities, rest...).simulated()
	for _, intent := range s.before {
		tb.does("owner", "%s", intent)
	}
	if s.held != "" {
		tb.does("red", `{"type": "grab", "id": %q}`, s.held)
	}
	return tb
}

// snapOf drops the piece "p", puts it back, and returns the point that it went to, or nil.
func (tb *table) snapOf(position scene.Vec3) *[2]float64 {
	start := tb.at("p")
	put := func(position scene.Vec3, land bool) {
		tb.does("owner", `{"type": "grab", "id": "p", "escalate": false}`)
		tb.does("owner", `{"type": "release", "id": "p", "position": %s, "land": %t}`, roomtest.JSON(position), land)
	}
	put(position, true)
	landed := tb.at("p")
	put(start, false)
	over := func(p scene.Vec3) bool { return math.Hypot(p[0]-landed[0], p[2]-landed[2]) < 1e-9 }
	if over(position) || over(start) {
		return nil
	}
	return &[2]float64{landed[0], landed[2]}
}

func TestSnapVectorsAreCurrent(t *testing.T) {
	var vectors []any
	for seed, s := range snapTables() {
		tb, chance := s.open(t), roomtest.Seeded(uint64(seed))
		viewer := tb.Viewer(tb.players["owner"])
		v := snapVector{
			Name: s.name, Actor: viewer.Players()[0], Settings: viewer.Settings(),
			Entities: tb.views("owner"), Joints: tb.Save().Joints, Shapes: map[string]scene.Vec3{},
		}
		v.Settings.Seats = []scene.SeatView{}
		for e := range tb.Entities() {
			v.Shapes[e.ID] = e.Shape()
		}
		offset := func() float64 { return (float64(chance.IntN(200)) - 99.5) / 100 }
		for _, drop := range s.drops {
			for _, position := range []scene.Vec3{drop, drop.Add(scene.Vec3{offset(), 0, offset()}), drop.Add(scene.Vec3{offset(), 0, offset()})} {
				v.Drops = append(v.Drops, [3]any{"p", position, tb.snapOf(position)})
			}
		}
		vectors = append(vectors, v)
	}
	checkVectors(t, "testdata/snaps.json", vectors)
}

func TestATieBetweenSnapPointsIsSettledByWhatAPlayerCanSee(t *testing.T) {
	tables := map[string]snapTable{}
	for _, s := range snapTables() {
		tables[s.name] = s
	}
	for _, c := range []struct {
		name, table string
		drop        scene.Vec3
		want        [2]float64
	}{
		{"the higher point wins", "a tie between the table and a board", scene.Vec3{0.75, 1, 0}, [2]float64{1, 0}},
		{"the higher point wins over the first id", "ties between boards", scene.Vec3{0, 1, 2}, [2]float64{0.3, 2}},
		{"a taken point gives way to the nearest free one", "points that stones have taken", scene.Vec3{0.1, 1, 0.05}, [2]float64{0.3, 0.3}},
		{"of free points that tie, the first row wins", "points that stones have taken", scene.Vec3{0, 1, 0}, [2]float64{0, -0.3}},
		{"then the board whose id comes first", "ties between boards", scene.Vec3{0, 1, 0}, [2]float64{-0.3, 0}},
		{"then the point that is listed first", "a tie between points of one board", scene.Vec3{0.4, 1, 0}, [2]float64{0.7, 0}},
		{"whatever the last digits are", "a tie between points of one board", scene.Vec3{0.4 - 1e-6, 1, 0}, [2]float64{0.7, 0}},
		{"on a grid, whatever the last digits are", "ties between squares", scene.Vec3{0.3 - 1e-6, 1, 0.35 + 1e-6}, [2]float64{0.45, 0}},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := tables[c.table].open(t).snapOf(c.drop)
			if got == nil || fmt.Sprintf("%.4f", *got) != fmt.Sprintf("%.4f", c.want) {
				t.Errorf("it went to %v, want %v", got, c.want)
			}
		})
	}
}
