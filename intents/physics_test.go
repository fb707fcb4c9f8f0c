package intents_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

func TestEveryGameComesToRestWhereItWasSetUp(t *testing.T) {
	for _, info := range catalog.Games() {
		t.Run(info.ID, func(t *testing.T) {
			s, _ := catalog.Game(info.ID)
			start, tb := open(t, s), game(t, info.ID)
			for _, id := range start.ids() {
				tb.expectAt(id, start.at(id), 0.05)
			}
		})
	}
}

func TestACaptureSnapsUprightAndPutsTheOtherPieceAside(t *testing.T) {
	tb := game(t, "chess")
	square := tb.at("black-pawn-d")
	tb.does("red", `{"type": "grab", "id": "white-pawn-e"}`)
	tb.does("red", `{"type": "release", "id": "white-pawn-e", "position": [%g, 3, %g], "rotation": [0.5, 0, 0, 0.8], "land": true}`, square[0]+0.2, square[2]-0.3)
	tb.settle()
	tb.expectAt("white-pawn-e", square, 0.01)
	taken := tb.Entity("black-pawn-d")
	if low, _ := taken.Bounds(); math.Abs(low[1]) > 0.01 || !taken.FacesUp() {
		t.Fatalf("the taken pawn is not standing on the felt: %v", taken.World())
	}
	tb.does("red", `{"type": "undo"}`)
	tb.settle()
	tb.expectAt("black-pawn-d", square, 0.01)
}

func TestSnapPointsMoveWithTheirBoardAndCanStack(t *testing.T) {
	tb := parse(t, `{"id": "board", "prefab": "block", "size": [6, 0.2, 6], "position": [0, 0.1, 0], "snaps": [{"position": [2, 0.1, 0], "yaw": 0}]},
		{"id": "a", "prefab": "block", "position": [8, 0.5, 6]}, {"id": "b", "prefab": "block", "position": [10, 0.5, 6]}`).simulated()
	tb.does("red", `{"type": "set", "id": "board", "position": [-4, 0.1, 0], "rotation": [0, 1, 0, 1]}`)
	tb.drop("red", "a", -4.3, -1.8)
	tb.drop("red", "b", -3.8, -2.2)
	tb.settle()
	tb.expectAt("a", scene.Vec3{-4, 0.7, -2}, 0.02)
	tb.expectAt("b", scene.Vec3{-4, 1.7, -2}, 0.02)
}

func TestAMarkerAttachesToWhatItIsDroppedOn(t *testing.T) {
	tb := parse(t, `{"id": "base", "prefab": "block", "position": [0, 0.5, 0]},
		{"id": "marker", "prefab": "token", "position": [4, 0.5, 0], "metadata": {"attachesOnDrop": true}}`).simulated()
	tb.drop("red", "marker", 0.1, 0)
	expect(t, "the parent", tb.Entity("marker").Parent(), tb.Entity("base"))
}

func TestHiddenPiecesTouchNothingThatIsSeen(t *testing.T) {
	tb := parse(t, `{"id": "secret", "prefab": "block", "position": [0, 0.5, 0]}, {"id": "probe", "prefab": "block", "position": [0.8, 3, 0]}`,
		`"zones": [{"kind": "hidden", "position": [0, 0.5, 0], "size": [1, 1, 1], "seats": ["red"]}]`).simulated()
	tb.expectAt("probe", scene.Vec3{0.8, 0.5, 0}, 0.02)
	tb.expectAt("secret", scene.Vec3{0, 0.5, 0}, 0.02)
}

func TestAPieceThrownOffTheTableComesBack(t *testing.T) {
	tb := parse(t, `{"id": "a", "prefab": "block", "position": [0, 0.5, 0]}`).simulated()
	tb.does("red", `{"type": "grab", "id": "a"}`)
	tb.does("red", `{"type": "release", "id": "a", "position": [0, 3, 0], "velocity": [9000, 0, 0]}`)
	tb.settle()
	tb.expectAt("a", scene.Vec3{11, 0.5, 0}, 0.6)
}

func TestAnAssemblyThatStraddlesTheTableDoesNotFallForEver(t *testing.T) {
	tb := parse(t, `{"id": "a", "prefab": "block", "position": [-15, 2, 0]}, {"id": "b", "prefab": "block", "parent": "a", "position": [30, 0, 0]}`).simulated()
	tb.settle()
	tb.expectLog("blue", "There is no room for the block to fall, so it stays where it is.")
}

func TestARollIsLoggedWithItsSum(t *testing.T) {
	tb := parse(t, `{"id": "a", "prefab": "d6", "position": [-3, 0.3, 0]}, {"id": "b", "prefab": "d20", "position": [3, 0.3, 0]}`).simulated()
	tb.does("red", `{"type": "batch", "intents": [{"type": "roll", "id": "a"}, {"type": "roll", "id": "b"}]}`)
	if tb.views("blue")[0].Value != nil {
		t.Fatal("a die in the air has a value")
	}
	tb.settle()
	a, b := *tb.views("blue")[0].Value, *tb.views("blue")[1].Value
	tb.expectLog("blue", fmt.Sprintf("red rolled %g (d6) + %g (d20) = %g.", a, b, a+b))
	tb.refused(intents.Forbidden, "red", `{"type": "undo"}`)
}

func TestADieNeverEndsARollCocked(t *testing.T) {
	// The die is thrown gently on to a slope that it cannot slide off.
	tb := parse(t, `{"id": "die", "prefab": "d6", "friction": 9, "bounce": 0, "position": [5, 0.3, 0]},
		{"id": "slope", "prefab": "block", "bodyType": "static", "friction": 9, "size": [0.5, 0.1, 0.5], "position": [0, 1, 0], "rotation": [0, 0, 0.15, 0.99]}`).simulated()
	tb.does("red", `{"type": "grab", "id": "die"}`)
	tb.does("red", `{"type": "release", "id": "die", "position": [-0.08, 1.27, 0], "rotation": [0, 0, 0.15, 0.99], "velocity": [0, -1.6, 0]}`)
	tb.settle()
	tb.expectLogToShowTheTable()
}

func TestAssembliesNeverDriftAndSleepSoonAfterARelease(t *testing.T) {
	if testing.Short() {
		t.Skip("minutes of simulated time, on one goroutine")
	}
	t.Parallel()
	var entities []string
	for i, weld := range []bool{false, true, false, true} {
		entities = append(entities, fmt.Sprintf(`{"id": "r%d", "prefab": "block", "size": [2, 0.5, 2], "weld": %v, "position": [%d, 0.25, 0]},
			{"id": "c%[1]d", "prefab": "block", "parent": "r%[1]d", "position": [0.3, 0.75, 0], "rotation": [0, 0.3, 0, 1]},
			{"id": "g%[1]d", "prefab": "pawn", "parent": "c%[1]d", "position": [0, 0.9, 0.1]}`, i, weld, 5*i-8))
	}
	tb := parse(t, strings.Join(entities, ","), `"table": {"size": [60, 60]}`).simulated()
	locals := map[*room.Entity]scene.Transform{}
	for e := range tb.Entities() {
		if e.Parent() != nil {
			locals[e] = e.Local
		}
	}
	chance, slowest := roomtest.Seeded(1), 0
	for ticks := 0; ticks < 10*60*60; {
		grab := tb.does("red", `{"type": "grab", "id": %q}`, roomtest.Pick(chance, tb.ids()...))
		from, to := tb.at(grab.Target), chance.Point()
		rotation := roomtest.Pick(chance, scene.Identity().Rotation, chance.Rotation())
		for i := range 60 {
			tb.Stream(tb.players["red"], grab.Stream, scene.Pose{Position: from.Add(to.Add(scene.Vec3{0, 2, 0}).Sub(from).Mul(float64(i+1) / 60)), Rotation: rotation})
			if err := tb.Step(); err != nil {
				t.Fatal(err)
			}
		}
		tb.does("red", `{"type": "release", "id": %q, "velocity": %s, "spin": %s}`, grab.Target, roomtest.JSON(chance.Point()), roomtest.JSON(chance.Point()))
		took := tb.settle()
		ticks, slowest = ticks+60+took, max(slowest, took)
	}
	for e, local := range locals {
		expect(t, e.ID+"'s local transform", e.Local, local)
	}
	t.Logf("the slowest took %.2f s to sleep", float64(slowest)/60)
	if slowest > 3*60 {
		t.Fatal("an assembly took longer than 3 s to sleep")
	}
}

func TestLandingPutsAPieceUnderItsLoadAndOnTopOfAStack(t *testing.T) {
	tb := parse(t, `{"id": "board", "prefab": "block", "size": [4, 0.2, 4], "position": [0, 0.1, 0]},
		{"id": "lower", "prefab": "block", "position": [0, 0.7, 0]}, {"id": "upper", "prefab": "block", "position": [0, 1.7, 0]}`).simulated()
	tb.does("red", `{"type": "grab", "id": "board"}`)
	tb.does("red", `{"type": "release", "id": "board", "land": true}`)
	tb.expectAt("board", scene.Vec3{0, 0.1, 0}, 0.01)
	tb.expectAt(tb.does("red", `{"type": "spawn", "prefab": "block", "land": true}`).ID, scene.Vec3{0, 2.7, 0}, 0.02)
}
