package intents_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/fog"
	"github.com/baize/baize/room/scene"
)

var mapImage = strings.Repeat("a", 64)

// cellar is a map under the white seat's fog. A wall with a door in it parts a hero from an orc.
func cellar(t testing.TB) *table {
	return parse(t, `{"id": "map", "prefab": "map", "size": [16, 0.1, 8], "position": [0, 0.05, 0], "image": {"asset": "`+mapImage+`"}},
		{"id": "hero", "prefab": "pawn", "position": [-2, 0.6, 0], "sight": 5},
		{"id": "north", "prefab": "partition", "size": [0.3, 0.5, 3.5], "position": [0, 0.35, -2.25], "blocksSight": true},
		{"id": "south", "prefab": "partition", "size": [0.3, 0.5, 3.5], "position": [0, 0.35, 2.25], "blocksSight": true},
		{"id": "door", "prefab": "door", "size": [0.3, 0.9, 1], "position": [0, 0.55, 0], "locked": true, "blocksSight": true},
		{"id": "behind", "prefab": "partition", "position": [1.5, 0.35, 3], "blocksSight": true},
		{"id": "orc", "prefab": "orc", "position": [2, 0.7, 0], "gmNotes": "Asleep"}`,
		`"zones": [{"id": "fog", "kind": "fog", "position": [0, 1, 0], "size": [16, 2, 8], "seats": ["white"]}]`)
}

func (tb *table) seenIDs(who string) string {
	var ids []string
	for _, view := range tb.views(who) {
		if view.Prefab != "avatar" {
			ids = append(ids, view.ID)
		}
	}
	slices.Sort(ids)
	return strings.Join(ids, " ")
}

// sent returns the views of the records in one field of an update.
func sent[T any](tb *table, who, field string) (views []T) {
	for _, ref := range tb.Projected() {
		if in, _, view := tb.Viewer(tb.players[who]).Record(ref); in == field && view != nil {
			views = append(views, view.(T))
		}
	}
	return views
}

func TestWhatTheFogShows(t *testing.T) {
	const atFirst, withOrc = "door hero map north south", "door hero map north orc south"
	const brush = `"id": "fog", "position": [2, 0, 0], "radius": 1}`
	for name, c := range map[string]struct {
		steps []string
		want  string
	}{
		"a wall is seen, and not one that meets its far side": {nil, atFirst},
		"an open door lets sight through":                     {[]string{`red {"type": "door", "id": "door", "open": true}`}, withOrc},
		"what was seen stays so":                              {[]string{`red {"type": "door", "id": "door", "open": true}`, `red {"type": "undo"}`}, withOrc},
		"a wall is seen where it was moved to":                {[]string{`owner {"type": "set", "id": "behind", "position": [6, 0.35, -2]}`, `owner {"type": "reveal", "id": "fog", "position": [6, 0, -2], "radius": 1}`}, "behind " + atFirst},
		"a brush reveals":                                     {[]string{`owner {"type": "reveal", ` + brush}, withOrc},
		"and conceals":                                        {[]string{`owner {"type": "reveal", ` + brush, `owner {"type": "conceal", ` + brush}, atFirst},
		"but not what is in sight":                            {[]string{`owner {"type": "conceal", "id": "fog", "position": [0, 0, 0], "radius": 99}`}, atFirst},
		"a map that nobody sees is not sent":                  {[]string{`red {"type": "delete", "id": "hero"}`, `owner {"type": "conceal", "id": "fog", "position": [0, 0, 0], "radius": 99}`}, ""},
		"a reset covers it again":                             {[]string{`owner {"type": "reveal", ` + brush, `owner {"type": "reset"}`}, atFirst},
		"a piece that loses its sight keeps what it saw":      {[]string{`owner {"type": "set", "id": "hero", "sight": 0}`, `red {"type": "door", "id": "door", "open": true}`}, atFirst},
		"with no fog all is seen":                             {[]string{`owner {"type": "unfog", "id": "fog"}`}, "behind " + withOrc},
	} {
		t.Run(name, func(t *testing.T) {
			tb := cellar(t)
			for _, step := range c.steps {
				who, intent, _ := strings.Cut(step, " ")
				tb.does(who, "%s", intent)
			}
			expect(t, "red's pieces", tb.seenIDs("red"), c.want)
			expect(t, "those in a room made from a save", open(t, tb.Save()).seenIDs("red"), c.want)
		})
	}
}

func TestAPlayerCannotGetPastTheFog(t *testing.T) {
	for name, c := range map[string]struct {
		reason intents.Reason
		intent string
	}{
		"by its brush":                {intents.Forbidden, `"reveal", "id": "fog", "position": [2, 0, 0], "radius": 1`},
		"by removing it":              {intents.Forbidden, `"unfog", "id": "fog"`},
		"by seeing farther":           {intents.Forbidden, `"set", "id": "hero", "sight": 50`},
		"by making a wall clear":      {intents.Forbidden, `"set", "id": "north", "blocksSight": false`},
		"by shrinking a wall":         {intents.Forbidden, `"set", "id": "north", "scale": [0.1, 0.1, 0.1]`},
		"with a torch of their own":   {intents.Forbidden, `"spawn", "prefab": "bag", "contents": [{"prefab": "pawn", "sight": 9}]`},
		"by putting a figure in it":   {intents.Forbidden, `"set", "id": "hero", "position": [2, 0.6, 2], "confirmed": true`},
		"or a copy of one":            {intents.Forbidden, `"duplicate", "ids": ["hero"], "position": [3, 0.6, 2], "confirmed": true`},
		"by pulling the map out":      {intents.Restricted, `"grab", "id": "map"`},
		"by copying the map":          {intents.Restricted, `"duplicate", "ids": ["map"]`},
		"by making a prefab of it":    {intents.Restricted, `"savePrefab", "name": "Map", "ids": ["map"]`},
		"by peeking at it":            {intents.Restricted, `"peek", "id": "map"`},
		"by a batch that opens doors": {intents.NotFound, `"batch", "intents": [{"type": "door", "id": "door", "open": true}, {"type": "flip", "id": "orc"}]`},
		"by the game master's seat":   {intents.Forbidden, `"seat", "seat": "black"`},
	} {
		t.Run(name, func(t *testing.T) { cellar(t).refused(c.reason, "red", `{"type": %s}`, c.intent) })
	}
	t.Run("by letting a figure go in it", func(t *testing.T) {
		tb := cellar(t)
		tb.does("red", `{"type": "grab", "id": "hero"}`)
		tb.does("red", `{"type": "release", "id": "hero", "position": [2, 0.6, 2], "confirmed": true}`)
		tb.expectAt("hero", scene.Vec3{-2, 0.6, 0}, 0)
	})
}

func TestAFigureThatTheGameMasterCarriesSeesOnlyWhereItIsPutDown(t *testing.T) {
	tb := cellar(t)
	grab := tb.does("owner", `{"type": "grab", "id": "hero"}`)
	tb.Stream(tb.players["owner"], grab.Stream, scene.Pose{Position: scene.Vec3{3, 1, 0}, Rotation: scene.Identity().Rotation})
	expect(t, "the orc's audience", tb.Entity("orc").SeenBy().Has("red"), false)
	tb.does("owner", `{"type": "release", "id": "hero"}`)
	expect(t, "the orc's audience", tb.Entity("orc").SeenBy().Has("red"), true)
}

func TestTheFogsBrushIsUndoneUnlessAPieceCameOut(t *testing.T) {
	tb := cellar(t)
	tb.does("owner", `{"type": "reveal", "id": "fog", "position": [6, 0, -2], "radius": 1}`)
	tb.does("owner", `{"type": "undo"}`)
	expect(t, "the floor is seen", tb.AudienceAt(scene.Vec3{6, 0, -2}).Has("red"), false)
	tb.does("owner", `{"type": "reveal", "id": "fog", "position": [2, 0, 0], "radius": 1}`)
	tb.refused(intents.Forbidden, "owner", `{"type": "undo"}`)
	tb.expectLog("red", "owner revealed part of the fog.")
}

func TestUndoBringsBackNoRecordBesideItsSuccessor(t *testing.T) {
	t.Run("a patch of fog", func(t *testing.T) {
		tb := cellar(t)
		tb.does("owner", `{"type": "reveal", "id": "fog", "position": [6, 0, -2], "radius": 1}`)
		tb.does("owner", `{"type": "conceal", "id": "fog", "position": [6, 0, -2], "radius": 2}`)
		tb.does("owner", `{"type": "assignSeat", "player": "@blue", "seat": "black"}`)
		tb.does("blue", `{"type": "reveal", "id": "fog", "position": [7, 0, -3], "radius": 0.5}`)
		tb.refused(intents.NotFound, "owner", `{"type": "undo", "player": "@owner"}`)
	})
	t.Run("a score", func(t *testing.T) {
		tb := cellar(t)
		tb.does("red", `{"type": "score", "seat": "red", "by": 1}`)
		tb.does("red", `{"type": "undo"}`)
		tb.does("owner", `{"type": "score", "seat": "red", "by": 2}`)
		tb.refused(intents.NotFound, "red", `{"type": "redo"}`)
	})
}

// Wherever the map lies, each part that a tile's name shows is revealed, and the middle of the hero's room is shown.
func TestTilesShowOnlyWhatIsRevealed(t *testing.T) {
	for seed := range uint64(10) {
		tb, chance := cellar(t), roomtest.Seeded(seed)
		sin, cos := math.Sincos(0.1 * float64(seed))
		tb.does("owner", `{"type": "set", "id": "map", "position": [%g, 0.05, 0], "rotation": [0, %g, 0, %g]}`, 0.07*float64(seed), sin, cos)
		tb.does("owner", `{"type": "reveal", "id": "fog", "position": %s, "radius": 2}`, roomtest.JSON(chance.Point()))
		tb.does("owner", `{"type": "conceal", "id": "fog", "position": %s, "radius": 2}`, roomtest.JSON(chance.Point()))
		tb.does("owner", `{"type": "delete", "id": "map"}`)
		tb.does("owner", `{"type": "undo"}`)
		masks := map[[2]int]*fog.Patch{}
		for _, tile := range sent[scene.MapTile](tb, "red", "tiles") {
			_, masks[[2]int{tile.Column, tile.Row}], _ = tb.Cells.Open(tile.Asset)
		}
		world := tb.Entity("map").World()
		shows := func(local scene.Vec3) bool {
			x, z := int((local[0]+8)*8), int((local[2]+4)*8)
			mask := masks[[2]int{x / 32, z / 32}]
			return mask != nil && mask.Has(x, z)
		}
		for range 3000 {
			local := scene.Vec3{16*chance.Float64() - 8, 0, 8*chance.Float64() - 4}
			if shows(local) && !tb.AudienceAt(world.Point(local)).Has("red") {
				t.Fatalf("seed %d: %v is in the fog, and a tile shows it", seed, world.Point(local))
			}
		}
		expect(t, "the hero's floor is shown", shows(world.LocalPoint(scene.Vec3{-2, 0, 0})), true)
		expect(t, "the map's name is sent", strings.Contains(string(roomtest.JSON([]any{tb.views("red"), tb.Snapshot()})), mapImage), false)
		expect(t, "the fog's seat gets tiles", len(sent[scene.MapTile](tb, "owner", "tiles")), 0)
	}
}

func TestSketchesInTheFog(t *testing.T) {
	const across = `"points": [[-2, 0, 0], [-1, 0, 0], [2, 0, 0], [-1, 0, 1]]`
	for name, c := range map[string]struct{ author, sketch, want string }{
		"a stroke lacks its hidden points":   {"owner", across, "3 points, gaps [2]"},
		"also on the map":                    {"owner", across + `, "parent": "map"`, "3 points, gaps [2]"},
		"its author sees all of it":          {"red", across, "4 points, gaps []"},
		"an arrow into the fog is hidden":    {"owner", `"points": [[-2, 0, 0], [2, 0, 0]], "shape": "arrow"`, ""},
		"a text in the fog is hidden":        {"owner", `"points": [[2, 0, 0]], "text": "Trap"`, ""},
		"one on a hidden piece goes with it": {"owner", `"points": [[-4, 0, 0]], "parent": "orc"`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			tb := cellar(t)
			tb.does(c.author, `{"type": "sketch", %s}`, c.sketch)
			got := ""
			for _, s := range sent[scene.Sketch](tb, "red", "sketches") {
				got = fmt.Sprintf("%d points, gaps %v", len(s.Points), s.Gaps)
			}
			expect(t, "red's sketch", got, c.want)
			expect(t, "blue reads of it", strings.Contains(tb.log("blue"), "drew"), false)
		})
	}
}

func TestASketchDoesNotMarkACard(t *testing.T) {
	tb := parse(t, `{"id": "card", "prefab": "card", "face": "AS"}`)
	tb.does("red", `{"type": "sketch", "parent": "card", "points": [[0, 0, 0]]}`)
	expect(t, "sketches on its face", len(sent[scene.Sketch](tb, "blue", "sketches")), 1)
	tb.does("red", `{"type": "draw", "id": "card"}`)
	expect(t, "sketches on it in a hand", len(sent[scene.Sketch](tb, "blue", "sketches")), 0)
}

func TestTheLimitsOfSketchesAreNamed(t *testing.T) {
	stroke := func(points int) string {
		return `{"type": "sketch", "points": [` + strings.Repeat("[0,0,0],", points-1) + `[1,0,0]]}`
	}
	for name, c := range map[string]struct {
		before, each, points int
		want                 string
	}{
		"points in one":    {0, 0, scene.MaxSketchPoints + 1, "limit of 500 points"},
		"sketches":         {scene.MaxSketches, 1, 1, "10000 sketches"},
		"points in a room": {scene.MaxRoomPoints / 500, 500, 1, "250000 points in sketches"},
	} {
		t.Run(name, func(t *testing.T) {
			tb, points := parse(t, ""), make([]scene.Vec3, c.each)
			for i := range c.before {
				room.Sketches.Put(tb.Room, 0, &room.Sketch{SavedSketch: scene.SavedSketch{ID: fmt.Sprint(i), Drawing: scene.Drawing{Points: points}}})
			}
			tb.Commit()
			result := tb.referee.Apply(tb.players["red"], intents.Parse([]byte(stroke(c.points)), limits))
			if result.OK || result.Reason != intents.Limit || !strings.Contains(result.Message, c.want) {
				t.Errorf("got %s, want %q", roomtest.JSON(result), c.want)
			}
		})
	}
}

func TestTheGameMaster(t *testing.T) {
	tb := cellar(t)
	notes := func(who string) bool { return strings.Contains(string(roomtest.JSON(tb.views(who))), "Asleep") }
	tb.does("owner", `{"type": "assignSeat", "player": "@blue", "seat": "black"}`)
	tb.expectLog("red", "owner made blue the game master")
	expect(t, "the game master reads the notes", notes("blue"), true)
	expect(t, "an owner does", notes("owner"), false)
	tb.refused(intents.Forbidden, "owner", `{"type": "annotate", "id": "orc", "text": "Awake"}`)
	tb.does("blue", `{"type": "annotate", "id": "door", "text": "Stuck"}`)
	expect(t, "the notes", tb.Entity("door").GMNotes, "Stuck")

	tb.does("owner", `{"type": "assignSeat", "player": "@blue", "seat": null}`)
	tb.referee.Leave(tb.players["blue"])
	expect(t, "the seat that is kept for them", tb.referee.KeptSeat("blue") == scene.Black, false)
}

func TestFogGoesWithItsPlayerToTheGameMastersSeat(t *testing.T) {
	for name, move := range map[string]func(*table){
		"at the table": func(tb *table) { tb.does("owner", `{"type": "assignSeat", "player": "@owner", "seat": "black"}`) },
		"on coming back": func(tb *table) {
			tb.referee.Leave(tb.players["owner"])
			tb.admit(intents.Applicant{Name: "owner", Seat: "black", Owner: true})
		},
	} {
		t.Run(name, func(t *testing.T) {
			tb := cellar(t)
			move(tb)
			tb.admit(intents.Applicant{Name: "late", Seat: "white"})
			expect(t, "the newcomer's seat", tb.seatOf("late"), "white")
			expect(t, "the newcomer's pieces", tb.seenIDs("late"), "door hero map north south")
			expect(t, "the game master sees the orc", tb.sees("owner", "orc"), true)
		})
	}
}

func TestABlindfold(t *testing.T) {
	tb := cellar(t)
	tb.refused(intents.Forbidden, "red", `{"type": "blindfold", "player": "@blue", "on": true}`)
	for _, who := range []string{"red", "blue", "watcher"} {
		tb.does("owner", `{"type": "blindfold", "player": "@%s", "on": true}`, who)
	}
	tb.refused(intents.Forbidden, "red", `{"type": "spawn", "prefab": "d6"}`)
	expect(t, "red's pieces and fog", len(tb.views("red"))+len(sent[scene.FogPatch](tb, "red", "fog")), 0)

	asleep := string(roomtest.JSON(tb.Viewer(tb.players["red"]).Players()))
	tb.does("owner", `{"type": "blindfold", "player": "@blue", "on": false}`)
	expect(t, "the players as red sees them", string(roomtest.JSON(tb.Viewer(tb.players["red"]).Players())), asleep)
	tb.does("blue", `{"type": "lock", "id": "hero", "on": true}`)
	tb.does("blue", `{"type": "chat", "text": "Boo"}`)
	tb.does("watcher", `{"type": "blindfold", "on": false}`)
	tb.does("red", `{"type": "blindfold", "on": false}`)
	_, since, _ := strings.Cut(tb.log("red"), "owner blindfolded red.\n")
	expect(t, "red's log", since, "Boo\nwatcher took off their blindfold.\nred took off their blindfold.\n")
}

func TestHealthAndMarks(t *testing.T) {
	tb := cellar(t)
	tb.refused(intents.Invalid, "red", `{"type": "vitals", "id": "hero", "by": -1}`)
	tb.does("red", `{"type": "vitals", "id": "hero", "health": {"now": 7, "max": 8}, "marks": ["Prone"]}`)
	tb.does("blue", `{"type": "vitals", "id": "hero", "by": 5}`)
	expect(t, "the health", *tb.Entity("hero").Health, scene.Health{Now: 8, Max: 8})
	tb.expectLog("blue", "red marked the pawn as Prone.")
	tb.does("blue", `{"type": "undo"}`)
	expect(t, "the health", tb.Entity("hero").Health.Now, 7)
}

// BenchmarkSight walks 10 figures through a map of 64 by 64 squares, which is 8,192 pixels at 128 to a
// square, among 2,000 walls. One operation is a tick: their moves, their sight, what it shows and its tiles.
func BenchmarkSight(b *testing.B) {
	chance := roomtest.Seeded(1)
	pieces := []string{`{"id": "map", "prefab": "map", "size": [64, 0.1, 64], "locked": true, "image": {"asset": "` + mapImage + `"}}`}
	for i := range 2000 {
		size := roomtest.Pick(chance, "[1, 0.5, 0.3]", "[0.3, 0.5, 1]")
		pieces = append(pieces, fmt.Sprintf(`{"id": "wall-%d", "prefab": "partition", "size": %s, "position": [%d, 0.3, %d], "locked": true, "blocksSight": true}`,
			i, size, chance.IntN(64)-32, chance.IntN(64)-32))
	}
	for i := range 10 {
		pieces = append(pieces, fmt.Sprintf(`{"id": "hero-%d", "prefab": "pawn", "position": [-31.5, 1, %g], "sight": 12}`, i, 6*float64(i)-27.5))
	}
	// A quarter of a square in each tick is a quick drag, and always breaks new ground.
	const pace, ticks = 0.25, 250
	var tb *table
	var streams [10]uint32
	for tick := 0; b.Loop(); tick++ {
		if tick%ticks == 0 {
			b.StopTimer()
			tb = parse(b, strings.Join(pieces, ","), `"table": {"size": [70, 70]}`,
				`"zones": [{"id": "fog", "kind": "fog", "position": [0, 1, 0], "size": [64, 2, 64], "seats": []}]`)
			for i := range streams {
				streams[i] = tb.Grab(tb.Entity(fmt.Sprint("hero-", i)), tb.players["red"])
			}
			tb.Commit()
			tb.Drain(func(*room.Changes) {})
			b.StartTimer()
		}
		for i, stream := range streams {
			at := scene.Vec3{pace*float64(tick%ticks) - 31.5, 1, 6*float64(i) - 27.5}
			tb.Stream(tb.players["red"], stream, scene.Pose{Position: at, Rotation: scene.Identity().Rotation})
		}
		if err := tb.Step(); err != nil {
			b.Fatal(err)
		}
		tb.Drain(func(*room.Changes) {})
		if tick%ticks == ticks-1 && tb.at("hero-0")[0] < 30 {
			b.Fatalf("the figure is stuck at %v", tb.at("hero-0"))
		}
	}
}

func TestAStrokeInTheMakingIsSentUnlessItIsInTheFog(t *testing.T) {
	for points, want := range map[string]bool{"[[-2, 0, 0], [-1, 0, 0]]": true, "[[-1, 0, 0], [2, 0, 0]]": false} {
		_, sent := cellar(t).heard("blue", `{"type": "trace", "stroke": 1, "parent": "map", "points": `+points+`}`)
		expect(t, "blue is sent "+points, strings.Contains(sent, "trace"), want)
	}
}
