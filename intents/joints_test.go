package intents_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/room/scene"
)

type vec = scene.Vec3

// jointed has the manual's hinged box, a token that is fixed to its board, a door on a locked post, and
// two blocks each on a rope and on a spring.
func jointed(t *testing.T) *table {
	t.Helper()
	return parse(t, `{"id": "box", "prefab": "block", "size": [3, 1, 2], "position": [0, 0.5, 0]},
		{"id": "lid", "prefab": "block", "size": [3, 0.2, 2], "position": [0, 1.1, 0]},
		{"id": "board", "prefab": "block", "size": [4, 0.2, 4], "position": [-12, 0.1, 0]},
		{"id": "token", "prefab": "block", "size": [0.5, 0.2, 0.5], "position": [-11, 0.3, 1]},
		{"id": "post", "prefab": "block", "size": [0.2, 2, 0.2], "position": [12, 1, 0], "locked": true},
		{"id": "door", "prefab": "block", "size": [2, 1.8, 0.1], "position": [13.1, 1, 0]},
		{"id": "horse", "prefab": "block", "position": [0, 0.5, 12]}, {"id": "cart", "prefab": "block", "position": [-2, 0.5, 12]},
		{"id": "left", "prefab": "block", "position": [0, 0.5, -12]}, {"id": "right", "prefab": "block", "position": [2, 0.5, -12]},
		{"id": "shelf", "prefab": "block", "size": [6, 0.2, 6], "position": [12, 0.1, 12]}`,
		`"table": {"size": [60, 60]}`, `"joints": [
		{"kind": "hinge", "a": "box", "b": "lid", "anchor": [0, 1, -1], "axis": [-1, 0, 0], "limits": [0, 110]},
		{"kind": "fixed", "a": "board", "b": "token"},
		{"kind": "hinge", "a": "post", "b": "door", "anchor": [12.1, 1, 0]},
		{"id": "rope", "kind": "rope", "a": "horse", "b": "cart", "length": 3}, {"kind": "spring", "a": "left", "b": "right"}]`).simulated()
}

// pull streams a held piece to a point over some ticks, keeps it there for a second, and does not let go.
func (tb *table) pull(id string, to vec, ticks int) {
	tb.Helper()
	grab := tb.does("red", `{"type": "grab", "id": %q}`, id)
	pose := tb.Entity(id).World().Pose
	from := pose.Position
	for i := range ticks + 60 {
		pose.Position = from.Add(to.Sub(from).Mul(min(1, float64(i+1)/float64(ticks))))
		tb.Stream(tb.players["red"], grab.Stream, pose)
		if err := tb.Step(); err != nil {
			tb.Fatal(err)
		}
	}
}

func lidAt(degrees float64) vec {
	return vec{0, 1, -1}.Add(scene.Turn(vec{-1, 0, 0}, degrees*math.Pi/180).Rotate(vec{0, 0.1, 1}))
}

func TestDraggingAJointedPiece(t *testing.T) {
	for name, c := range map[string]struct {
		id   string
		to   vec
		want map[string]vec
	}{
		"a lid that is pulled up opens, and its box stays": {"lid", vec{0, 6, -1}, map[string]vec{"box": {0, 0.5, 0}, "lid": lidAt(84.3)}},
		"a lid that is pulled far stops at its limit":      {"lid", vec{5, 2, -9}, map[string]vec{"box": {0, 0.5, 0}, "lid": lidAt(110)}},
		"a box takes its lid along, shut":                  {"box", vec{5, 1, 4}, map[string]vec{"box": {5, 1, 4}, "lid": {5, 1.6, 4}}},
		"a token takes its board along, level":             {"token", vec{-6, 0.8, 6}, map[string]vec{"token": {-6, 0.8, 6}, "board": {-7, 0.6, 5}}},
	} {
		for _, ticks := range []int{1, 40} {
			t.Run(fmt.Sprintf("%s, in %d ticks", name, ticks), func(t *testing.T) {
				tb := jointed(t)
				tb.pull(c.id, c.to, ticks)
				for id, want := range c.want {
					tb.expectAt(id, want, 0.05)
				}
			})
		}
	}
}

func TestJointsHoldAfterAPauseInTheHand(t *testing.T) {
	for id, c := range map[string]struct {
		to      vec
		partner string
		want    vec
	}{
		"lid":   {vec{0, 2, -9}, "lid", lidAt(110)},
		"box":   {vec{5, 1, 4}, "lid", vec{5, 1.6, 4}},
		"token": {vec{-6, 0.8, 6}, "board", vec{-7, 0.6, 5}},
	} {
		t.Run(id, func(t *testing.T) {
			tb := jointed(t)
			grab, pose := tb.does("red", `{"type": "grab", "id": %q}`, id), tb.Entity(id).World().Pose
			tb.settle()
			pose.Position = c.to
			tb.Stream(tb.players["red"], grab.Stream, pose)
			tb.settle()
			tb.expectAt(c.partner, c.want, 0.02)
		})
	}
}

func TestALidThatIsLetGoFarAwayStaysOpenOnItsBox(t *testing.T) {
	tb := jointed(t)
	tb.pull("lid", vec{0, 2, -9}, 20)
	tb.does("red", `{"type": "release", "id": "lid", "position": [0, 2, -9]}`)
	tb.settle()
	tb.expectAt("box", vec{0, 0.5, 0}, 0.02)
	tb.expectAt("lid", lidAt(110), 0.05)
}

func TestTheCartStaysBehindAFastHorse(t *testing.T) {
	for name, ticks := range map[string]int{"that stops in the hand": 90, "that is let go at full speed": 14} {
		t.Run(name, func(t *testing.T) {
			tb := game(t, "workshop")
			tb.does("owner", `{"type": "batch", "intents": [{"type": "set", "id": "cart", "position": [-9, 0.6, 7]}, {"type": "set", "id": "tug", "position": [-5.2, 0.95, 7]}]}`)
			tb.settle()
			grab, pose := tb.does("red", `{"type": "grab", "id": "tug"}`), tb.Entity("tug").World().Pose
			pose.Position = vec{6, 1.35, 7}
			for range ticks {
				tb.Stream(tb.players["red"], grab.Stream, pose)
				if err := tb.Step(); err != nil {
					t.Fatal(err)
				}
			}
			tb.does("red", `{"type": "release", "id": "tug", "land": true}`)
			tb.settle()
			horse, cart := tb.at("tug"), tb.at("cart")
			if gap := horse[0] - cart[0]; gap < 3 || gap > 4.05 || cart[0] < -7.5 || !tb.Entity("cart").FacesUp() || !tb.Entity("tug").FacesUp() {
				t.Fatalf("the horse is at %v and the cart at %v", horse, cart)
			}
		})
	}
}

func TestEditsLeaveJointsSatisfied(t *testing.T) {
	set := func(id, fields string) string { return fmt.Sprintf(`{"type": "set", "id": %q, %s}`, id, fields) }
	both := func(one, other string) string { return `{"type": "batch", "intents": [` + one + `,` + other + `]}` }
	for name, c := range map[string]struct {
		intent string
		want   map[string]vec
	}{
		"a moved box takes its lid":           {set("box", `"position": [5, 0.5, 4]`), map[string]vec{"lid": {5, 1.1, 4}}},
		"a moved lid takes its box":           {set("lid", `"position": [5, 1.1, 4]`), map[string]vec{"box": {5, 0.5, 4}}},
		"a turned board takes its token":      {set("board", `"rotation": [0, 1, 0, 0]`), map[string]vec{"token": {-13, 0.3, -1}}},
		"a taller box raises its lid":         {set("box", `"size": [3, 2, 2], "position": [0, 1, 0]`), map[string]vec{"lid": {0, 2.1, 0}}},
		"a scaled box raises its lid":         {set("box", `"scale": [1, 3, 1], "position": [0, 1.5, 0]`), map[string]vec{"lid": {0, 3.1, 0}}},
		"a thicker lid stays on its box":      {set("lid", `"size": [3, 0.4, 2]`), map[string]vec{"box": {0, 0.5, 0}, "lid": {0, 1.2, 0}}},
		"a thicker board raises its token":    {set("board", `"size": [4, 1, 4], "position": [-12, 0.5, 0]`), map[string]vec{"token": {-11, 1.1, 1}}},
		"a wider door stays on its post":      {set("door", `"size": [3, 1.8, 0.1]`), map[string]vec{"door": {13.6, 1, 0}}},
		"a moved door leaves its locked post": {set("door", `"position": [13.4, 1, 0]`), map[string]vec{"door": {13.4, 1, 0}, "post": {12, 1, 0}}},
		"both ends move once":                 {both(set("lid", `"position": [4, 1.1, 0]`), set("box", `"position": [4, 0.5, 0]`)), map[string]vec{"box": {4, 0.5, 0}, "lid": {4, 1.1, 0}}},
		"a slack rope pulls nothing":          {set("horse", `"position": [0.5, 0.5, 12]`), map[string]vec{"cart": {-2, 0.5, 12}}},
		"a taut rope pulls":                   {set("horse", `"position": [6, 0.5, 12]`), map[string]vec{"cart": {3, 0.5, 12}}},
		"a spring is not stretched":           {set("right", `"position": [9, 0.5, -12]`), map[string]vec{"left": {7, 0.5, -12}}},
		"a shorter rope draws its ends together": {
			both(`{"type": "unjoint", "id": "rope"}`, `{"type": "joint", "kind": "rope", "a": "horse", "b": "cart", "length": 1.5}`), map[string]vec{"cart": {-1.5, 0.5, 12}},
		},
		"a box that is put on a shelf takes its lid": {
			`{"type": "reparent", "id": "box", "parent": "shelf", "local": {"position": [0, 0.6, 0]}}`, map[string]vec{"lid": {12, 1.3, 12}},
		},
		"a flipped box lies on its lid": {`{"type": "flip", "id": "box"}`, map[string]vec{"box": {0, 0.7, 0}, "lid": {0, 0.1, 0}}},
	} {
		for _, editing := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, with edit mode %v", name, editing), func(t *testing.T) {
				tb, start := jointed(t), map[string]vec{}
				for _, id := range tb.ids() {
					start[id] = tb.at(id)
				}
				expectAll := func(want map[string]vec) {
					t.Helper()
					for id, place := range want {
						tb.expectAt(id, place, 0.02)
					}
				}
				tb.does("owner", `{"type": "editMode", "on": %v}`, editing)
				tb.does("owner", "%s", c.intent)
				expectAll(c.want)
				tb.does("owner", `{"type": "editMode", "on": false}`)
				tb.settle()
				expectAll(c.want)
				tb.does("owner", `{"type": "undo"}`)
				tb.settle()
				expectAll(start)
			})
		}
	}
}

func TestAPieceThatIsDraggedInEditModeTakesItsPartner(t *testing.T) {
	tb := jointed(t)
	tb.does("owner", `{"type": "editMode", "on": true}`)
	grab := tb.does("owner", `{"type": "grab", "id": "lid"}`)
	tb.Stream(tb.players["owner"], grab.Stream, scene.Pose{Position: vec{5, 2, 4}, Rotation: scene.Identity().Rotation})
	tb.does("owner", `{"type": "release", "id": "lid", "land": true}`)
	tb.expectAt("box", vec{5, 0.5, 4}, 0.02)
	tb.expectAt("lid", vec{5, 1.1, 4}, 0.02)
}

func TestABoxThatIsResizedIntoTheTableComesUpGently(t *testing.T) {
	tb := jointed(t)
	tb.does("owner", `{"type": "set", "id": "box", "size": [3, 2, 2]}`)
	tb.settle()
	tb.expectAt("box", vec{0, 1, 0}, 0.1)
	tb.expectAt("lid", vec{0, 2.1, 0}, 0.1)
}

func TestAJointMovesNothingThatThePlayerMayNot(t *testing.T) {
	tb := jointed(t)
	tb.does("blue", `{"type": "own", "id": "token", "withLock": true}`)
	tb.does("red", `{"type": "set", "id": "board", "position": [-12.5, 0.1, 0]}`)
	tb.settle()
	tb.expectAt("token", vec{-11, 0.3, 1}, 0.02)
	for _, id := range []string{"board", "lid", "door"} {
		tb.refused(intents.Invalid, "red", `{"type": "flip", "id": %q}`, id)
	}
}

func TestALidThatUndoBringsBackIsOnItsBoxWhereverThatHasGone(t *testing.T) {
	tb := jointed(t)
	tb.does("red", `{"type": "delete", "id": "lid"}`)
	tb.does("blue", `{"type": "set", "id": "box", "position": [6, 0.5, 0]}`)
	tb.does("red", `{"type": "undo"}`)
	tb.settle()
	tb.expectAt("box", vec{6, 0.5, 0}, 0.02)
	tb.expectAt("lid", vec{6, 1.1, 0}, 0.02)
}

func TestWhatHangsFromAStillHandComesToRest(t *testing.T) {
	for _, kind := range []string{"rope", "spring", "hinge", "fixed"} {
		for _, load := range []string{`"prefab": "d6"`, `"prefab": "d6", "locked": true`, `"prefab": "block", "size": [3, 0.4, 3]`} {
			for _, to := range []vec{{1, 6, 0}, {9, 1, 3}} {
				t.Run(fmt.Sprint(kind, load, to), func(t *testing.T) {
					tb := parse(t, `{"id": "held", "prefab": "block", "position": [0, 0.5, 0]}, {"id": "load", "position": [3, 0.3, 0], `+load+`}`,
						`"joints": [{"kind": "`+kind+`", "a": "held", "b": "load"}]`).simulated()
					tb.pull("held", to, 20)
					tb.settle()
				})
			}
		}
	}
}
