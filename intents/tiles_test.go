package intents_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

func TestTilesThatAreDroppedAskewFormAnExactGrid(t *testing.T) {
	const columns, tiles, pitch = 9, 72, 1.206
	for _, c := range []struct {
		name, kind string
		sides, yaw float64
		// rows is how far the rows are turned from the first tile's X axis.
		rows float64
	}{
		{"squares", "square", 4, 0, 0},
		{"squares that start at an angle", "square", 4, 40, 0},
		{"hexagons", "hex", 6, 0, 0},
		{"hexagons with a flat top", "flat-hex", 6, 10, 30},
	} {
		t.Run(c.name, func(t *testing.T) {
			tile := fmt.Sprintf(`{"prefab": "%s-tile", "face": "A"}`, c.kind)
			tb := parse(t, fmt.Sprintf(`{"id": "stack", "prefab": "%s-stack", "position": [-13, 0.45, 13], "contents": [%s]}`,
				c.kind, strings.Repeat(tile+",", tiles-1)+tile), `"table": {"size": [30, 30]}`).simulated()
			chance := roomtest.Seeded(17)
			turn := func(degrees float64) scene.Quat { return scene.Turn(scene.Vec3{0, 1, 0}, degrees*math.Pi/180) }
			want := map[string]scene.Vec3{}
			for i := range tiles {
				column, row := float64(i%columns)-4, float64(i/columns-4)
				if c.sides == 6 {
					column, row = column+float64(i/columns%2)/2, row*math.Sqrt(3)/2
				}
				place := turn(c.yaw + c.rows).Rotate(scene.Vec3{column * pitch, 0.04, row * pitch})
				askew := min(float64(i), 1) // the first sets the grid
				off := turn(360 * chance.Float64()).Rotate(scene.Vec3{askew * 1.2 / 3, 1, 0})
				id := tb.does("red", `{"type": "take", "id": "stack", "grab": true}`).ID
				tb.does("red", `{"type": "release", "id": %q, "position": %s, "rotation": %s, "land": true}`,
					id, roomtest.JSON(place.Add(off)), roomtest.JSON(turn(c.yaw+askew*(60*chance.Float64()-30))))
				tb.settle()
				want[id] = place
			}
			worst := 0.0
			for id, place := range want {
				off := tb.at(id).Sub(place)
				worst = max(worst, math.Hypot(off[0], off[2]))
				tb.expectAt(id, place, 0.003)
				if angle := tb.Entity(id).World().Rotation.Angle(turn(c.yaw)); angle > 0.002 {
					t.Fatalf("a tile is turned by %g radians", angle)
				}
			}
			t.Logf("the worst tile is %.5f units off", worst)
			expect(t, "whether anything still moves", tb.Busy(), false)
		})
	}
}

func TestPiecesLandOnTheTablesGrid(t *testing.T) {
	for name, c := range map[string]struct {
		grid, id string
		x, z     float64
	}{
		"of squares":       {`{"kind": "square", "cell": 2}`, "pawn", 4, 2},
		"with an origin":   {`{"kind": "square", "cell": 2, "origin": [1, 1]}`, "pawn", 3, 3},
		"of hexagons":      {`{"kind": "hex", "cell": 2}`, "pawn", 3, math.Sqrt(3)},
		"but for a die":    {`{"kind": "square", "cell": 2}`, "die", 3.2, 2.1},
		"until it is gone": {`null`, "pawn", 3.2, 2.1},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, `{"id": "pawn", "prefab": "pawn", "position": [-5, 0.43, 0]}, {"id": "die", "prefab": "d6", "position": [-7, 0.2, 0]}`,
				`"table": {"grid": {"kind": "square", "cell": 5}}`).simulated()
			tb.does("owner", `{"type": "editMode", "on": true}`)
			tb.does("owner", `{"type": "tableGrid", "grid": %s}`, c.grid)
			tb.does("owner", `{"type": "editMode", "on": false}`)
			tb.drop("red", c.id, 3.2, 2.1)
			tb.expectAt(c.id, scene.Vec3{c.x, tb.at(c.id)[1], c.z}, 1e-6)
		})
	}
}

func TestTheTablesGridPullsNothingOffADeck(t *testing.T) {
	tb := parse(t, `{"id": "deck", "prefab": "deck", "position": [2, 0.01, 2], "contents": [{"prefab": "card"}]}, {"id": "card", "prefab": "card", "position": [-5, 0.01, 0]}`,
		`"table": {"grid": {"kind": "square", "cell": 5}}`).simulated()
	expect(t, "what the card went into", tb.drop("red", "card", 2, 2).ID, "deck")
}

func TestTwoTilesMakeAStackOfTheirOwnKind(t *testing.T) {
	tb := parse(t, `{"id": "a", "prefab": "hex-tile", "face": "A", "position": [0, 0.04, 0]}, {"id": "b", "prefab": "hex-tile", "face": "B", "position": [5, 0.04, 0]}`).simulated()
	stack := tb.Entity(tb.drop("red", "b", 0.1, 0.1).ID)
	expect(t, "the pile", fmt.Sprintf("%s of %d, %.2f high", stack.Prefab, len(stack.Items), stack.Shape()[1]), "hex-stack of 2, 0.12 high")
}

func TestTheLogCallsWhatIsDealtByItsName(t *testing.T) {
	for name, c := range map[string]struct{ source, item, want string }{
		"cards":            {"deck", "card", "drew 2 cards from|dealt a card to|gave a card to"},
		"tiles":            {"hex-stack", "hex-tile", "drew 2 tiles from|dealt a tile to|gave a tile to"},
		"tokens":           {"cutout-stack", "cutout-tile", "drew 2 tokens from|dealt a token to|gave a token to"},
		"dominoes, bagged": {"bag", "domino", "drew 2 dominoes from|dealt a domino to|gave a domino to"},
	} {
		t.Run(name, func(t *testing.T) {
			item := fmt.Sprintf(`{"prefab": %q}`, c.item)
			tb := parse(t, fmt.Sprintf(`{"id": "it", "prefab": %q, "position": [0, 0.7, 0], "contents": [%s]}`, c.source, strings.Repeat(item+",", 4)+item))
			hand := tb.does("red", `{"type": "draw", "id": "it", "count": 2}`).IDs
			tb.does("red", `{"type": "deal", "id": "it", "seats": ["blue"]}`)
			tb.does("red", `{"type": "give", "ids": [%q], "seat": "blue"}`, hand[0])
			log := string(roomtest.JSON(tb.Room.Viewer("").Log(nil)))
			for want := range strings.SplitSeq(c.want, "|") {
				if !strings.Contains(log, want) {
					t.Errorf("nobody %s in %s", want, log)
				}
			}
		})
	}
}

func TestWhichImportedTokensRideOnACard(t *testing.T) {
	for name, c := range map[string]struct {
		fields string
		rides  bool
	}{
		"one that is cut out":          {`"prefab": "cutout"`, true},
		"one off a stack":              {`"prefab": "round-tile"`, true},
		"not one as large as a board":  {`"prefab": "cutout", "size": [5, 0.08, 4]`, false},
		"nor a tile that meets others": {`"prefab": "square-tile"`, false},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, `{"id": "card", "prefab": "card", "position": [0, 0.01, 0]}, {"id": "it", "position": [6, 0.04, 0], `+c.fields+`}`).simulated()
			for _, to := range []struct {
				x     float64
				rides bool
			}{{0, c.rides}, {6, false}} {
				tb.drop("red", "it", to.x, 0)
				if rides := tb.Room.Entity("it").Parent() != nil; rides != to.rides {
					t.Errorf("dropped at %g, it rides: %t", to.x, rides)
				}
			}
		})
	}
}

func TestAnEmptyBagTakesThePlaceOfTheStackThatIsPouredIn(t *testing.T) {
	for name, c := range map[string]struct{ contents, want string }{
		"an empty bag deals and recalls": {"", "true 2"},
		"one with other things does not": {`{"prefab": "pawn"}`, "false 3"},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, `{"id": "stack", "prefab": "hex-stack", "position": [0, 0.06, 0], "contents": [{"prefab": "hex-tile"}, {"prefab": "hex-tile"}]},
				{"id": "bag", "prefab": "bag", "position": [4, 0.65, 0], "contents": [`+c.contents+`]}`)
			tb.does("red", `{"type": "pour", "id": "stack", "into": "bag"}`)
			bag := tb.Entity("bag")
			if bag.Deals() {
				tb.does("red", `{"type": "draw", "id": "bag", "count": 2}`)
				tb.does("red", `{"type": "recall", "id": "bag"}`)
			}
			expect(t, "whether it deals, and its count", fmt.Sprint(bag.Deals(), len(bag.Items)), c.want)
		})
	}
}
