package host

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

var level = scene.Identity().Rotation

func sceneOf(t testing.TB, text string) *scene.Scene {
	t.Helper()
	s, err := scene.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// twoParents has a at x = 10 with pin at local x = 1, b at x = -10, and free at x = 12.
func twoParents(t *testing.T) (w *sim, red, blue *simClient) {
	w = newSim(t, 1, sceneOf(t, `{"table": {"size": [60, 60]}, "entities": [
		{"id": "a", "prefab": "block", "bodyType": "kinematic", "position": [10, 2, 0]},
		{"id": "b", "prefab": "block", "bodyType": "kinematic", "position": [-10, 2, 0]},
		{"id": "pin", "prefab": "block", "parent": "a", "position": [1, 0, 0]},
		{"id": "free", "prefab": "block", "bodyType": "kinematic", "position": [12, 2, 5]}]}`))
	return w, w.seat("red"), w.seat("blue")
}

// drag grabs an entity and carries it in a straight line, and returns its stream.
func (c *simClient) drag(id string, to scene.Vec3, ticks int) uint32 {
	c.sim.Helper()
	grab := c.does(`{"type": "grab", "id": %q, "escalate": false}`, id)
	from := c.replica.World(id).Position
	for i := range ticks {
		c.stream(grab.Stream, from.Add(to.Sub(from).Mul(float64(i+1)/float64(ticks))), level)
		c.sim.tick()
	}
	return grab.Stream
}

func (c *simClient) expectX(id string, want float64) {
	c.sim.Helper()
	if got := c.replica.World(id).Position[0]; math.Abs(got-want) > 0.005 {
		c.sim.Fatalf("tick %d: %s has %s at x = %g, want %g", c.sim.ticks, c.hello.Name, id, got, want)
	}
}

// holdBack takes the datagrams that are on their way to a client, and returns a way to deliver them.
func (c *simClient) holdBack() (deliver func()) {
	c.sim.Helper()
	var late []packet
	c.conn.down = slices.DeleteFunc(c.conn.down, func(p packet) bool {
		if p.Datagram {
			late = append(late, p)
		}
		return p.Datagram
	})
	c.weather.delay = 0
	if len(late) == 0 {
		c.sim.Fatal("no datagram was on its way")
	}
	return func() { c.conn.down = append(c.conn.down, late...) }
}

func TestAChildPutUnderAParentWhileItMovesKeepsItsPlace(t *testing.T) {
	w, red, blue := twoParents(t)
	blue.weather = weather{delay: 3, jitter: 6}
	red.drag("free", scene.Vec3{12, 2, -5}, 20)
	red.send(roomtest.Object{"type": "reparent", "id": "free", "parent": "a"})
	for range 40 {
		w.tick()
		blue.expectX("free", 12)
	}
	blue.expectInSync()
}

func TestAPoseFromUnderAnEarlierParentIsDropped(t *testing.T) {
	w, red, blue := twoParents(t)
	blue.weather.delay = 9
	red.drag("pin", scene.Vec3{11, 3, 0}, 6)
	deliver := blue.holdBack()
	red.does(`{"type": "reparent", "id": "pin", "parent": "b"}`)
	w.settle()
	deliver()
	w.run(10)
	blue.expectX("pin", 11)
	blue.expectInSync()
}

func TestAPoseBeforeItsSpawnIsKeptForLater(t *testing.T) {
	w, red, blue := twoParents(t)
	blue.weather.blockedUntil = w.ticks + 200
	id := red.does(`{"type": "spawn", "prefab": "block", "position": [0, 5, 0]}`).ID
	w.run(190)
	if blue.replica.Entity(id) != nil || w.table.room.Busy() {
		t.Fatal("the piece should have come to rest before blue hears of it")
	}
	w.settle()
	blue.expectInSync()
}

func TestALinkNeverPrecedesTheLastOf500Spawns(t *testing.T) {
	w, red, blue := twoParents(t)
	blue.weather = weather{jitter: 20, blockedUntil: w.ticks + 30}
	for i := range 499 {
		red.send(roomtest.Object{"type": "spawn", "prefab": "d6", "bodyType": "static", "position": []int{i % 25, 1, i / 25}})
	}
	last := red.does(`{"type": "spawn", "prefab": "d6", "bodyType": "static"}`).ID
	red.does(`{"type": "reparent", "id": "free", "parent": %q}`, last)
	w.settle() // a replica refuses a child that comes before its parent
	blue.expectInSync()
}

func TestTheLastPacketsOfAMoveAreLost(t *testing.T) {
	w, red, blue := twoParents(t)
	stream := red.drag("free", scene.Vec3{0, 2, 0}, 20)
	blue.weather.loss = 1
	red.stream(stream, scene.Vec3{-3, 2, 0}, level)
	w.run(30)
	blue.weather.loss = 0
	w.settle()
	blue.expectX("free", -3)
}

func TestThePreviousHoldersPacketsArriveAfterANewGrab(t *testing.T) {
	w, red, blue := twoParents(t)
	stream := red.drag("free", scene.Vec3{0, 2, 0}, 5)
	red.does(`{"type": "release", "id": "free"}`)
	blue.drag("free", scene.Vec3{4, 2, 0}, 5)
	red.stream(stream, scene.Vec3{-9, 2, 0}, level)
	w.run(5)
	w.settle()
	red.expectX("free", 4)
}

func TestARidingDieIsReadAgainWhenItsCardIsTilted(t *testing.T) {
	w := newSim(t, 1, sceneOf(t, `{"entities": [{"id": "card", "prefab": "card", "face": "AS", "faceUp": true, "position": [0, 0.01, 0]},
		{"id": "die", "prefab": "d6", "parent": "card", "riding": true, "position": [0, 0.2, 0]}]}`))
	red := w.seat("red")
	stream := red.drag("card", scene.Vec3{0, 2, 0}, 10)
	for _, tilt := range []float64{0.5, 0} {
		red.stream(stream, scene.Vec3{0, 2, 0}, scene.Turn(scene.Vec3{1, 0, 0}, tilt))
		w.run(30)
		if value := red.replica.Entity("die").Value; (value == nil) != (tilt > 0) {
			t.Errorf("tilted by %v, the die has the value %v", tilt, value)
		}
	}
}

func TestALatePoseNamesADeletedPiece(t *testing.T) {
	w, red, blue := twoParents(t)
	blue.weather.delay = 9
	red.drag("free", scene.Vec3{0, 2, 0}, 6)
	deliver := blue.holdBack()
	red.does(`{"type": "delete", "id": "free"}`)
	w.settle()
	deliver()
	w.run(10)
	blue.expectInSync()
}

func TestAPieceTurnsAHundredthOfADegreeFor9000Ticks(t *testing.T) {
	w, red, blue := twoParents(t)
	grab := red.does(`{"type": "grab", "id": "free"}`)
	for i := range 9000 {
		red.stream(grab.Stream, scene.Vec3{12, 2, 5}, scene.Turn(scene.Vec3{0, 1, 0}, float64(i+1)*0.01*math.Pi/180))
		w.tick()
	}
	w.run(2)
	if degrees := blue.replica.World("free").Rotation.Angle(level) * 180 / math.Pi; math.Abs(degrees-90) > 0.5 {
		t.Fatalf("blue shows %g°", degrees)
	}
}

func TestAPieceRestsFor70000TicksAndThenMoves(t *testing.T) {
	w, red, blue := twoParents(t)
	red.drag("free", scene.Vec3{5, 2, 0}, 5)
	red.does(`{"type": "release", "id": "free"}`)
	w.run(70_000)
	red.drag("free", scene.Vec3{-5, 2, 0}, 5)
	w.settle()
	blue.expectX("free", -5)
}

func TestATabSleepsForAMinute(t *testing.T) {
	w, red, blue := twoParents(t)
	blue.does(`{"type": "grab", "id": "b"}`)
	blue.weather.stalledUntil = math.MaxInt
	for i := range 60 {
		red.drag("free", scene.Vec3{float64(i % 7), 2, 0}, 60)
	}
	// The host let go of the connection after 10 s, and so of all that it kept for it.
	if len(w.table.peers) != 1 || len(blue.conn.down) > 10*60+10 {
		t.Fatalf("the host has %d peers, and queued %d messages for the sleeper", len(w.table.peers), len(blue.conn.down))
	}
	blue.weather.stalledUntil = 0
	blue.connect()
	w.settle()
	blue.expectInSync()
	red.does(`{"type": "grab", "id": "b"}`)
}

func TestOneOfTenPeersStopsReading(t *testing.T) {
	var heard [2][]byte
	for i, stall := range []int{0, math.MaxInt} {
		w, red, blue := twoParents(t)
		for range 8 {
			w.seat("")
		}
		w.clients[9].weather.stalledUntil = stall
		red.drag("free", scene.Vec3{0, 2, 0}, 200)
		heard[i] = blue.heard
	}
	if !bytes.Equal(heard[0], heard[1]) {
		t.Fatal("the other peers heard something different")
	}
}

func TestOtherSeatsReceiveNoByteAboutAHiddenPiece(t *testing.T) {
	w := newSim(t, 1, sceneOf(t, `{"entities": [
		{"id": "cart", "prefab": "block", "bodyType": "kinematic", "position": [-8, 2, 0]},
		{"id": "gold", "prefab": "block", "parent": "cart", "position": [8, 0, 2]},
		{"id": "die", "prefab": "d6", "position": [0, 0.2, 0]}],
		"zones": [{"kind": "hidden", "position": [0, 4, 0], "size": [14, 10, 14], "seats": ["red"]}]}`))
	red, others := w.seat("red"), []*simClient{w.seat("blue"), w.seat("white"), w.seat("")}
	for _, c := range others {
		c.heard, c.mute = nil, true
	}
	red.does(`{"type": "roll", "id": "die"}`)
	red.drag("gold", scene.Vec3{2, 2, 3}, 10)
	red.does(`{"type": "set", "id": "gold", "label": "Changed"}`)
	red.does(`{"type": "reparent", "id": "gold", "parent": null}`)
	red.does(`{"type": "reparent", "id": "gold", "parent": "cart"}`)
	spawned := red.does(`{"type": "spawn", "prefab": "block", "position": [4, 1, 4]}`).ID
	red.does(`{"type": "joint", "kind": "rope", "a": %q, "b": "die", "length": 20}`, spawned)
	red.does(`{"type": "delete", "id": "gold"}`)
	red.does(`{"type": "undo"}`)
	red.does(`{"type": "redo"}`)
	w.settle()
	for _, c := range others {
		if len(c.heard) > 0 {
			t.Errorf("%s heard %q", c.hello.Name, c.heard)
		}
	}
}

// With the host's randomness fixed, the deck's order is the only difference between the runs.
func TestNoByteDependsOnTheSecretOrder(t *testing.T) {
	var faces []string
	for _, suit := range "SHDC" {
		for _, rank := range "A23456789TJQK" {
			faces = append(faces, string(rank)+string(suit))
		}
	}
	play := func(order uint64) (heard map[string][]byte, hand []byte) {
		faces := slices.Clone(faces)
		roomtest.Seeded(order).Shuffle(len(faces), func(i, j int) { faces[i], faces[j] = faces[j], faces[i] })
		w := newSim(t, 1, &scene.Scene{Entities: []scene.Entity{roomtest.Deck("deck", faces...)}})
		red := w.seat("red")
		others := []*simClient{w.seat("blue"), w.seat("white"), w.seat("")}
		red.does(`{"type": "shuffle", "id": "deck"}`)
		red.does(`{"type": "deal", "id": "deck", "count": 5, "seats": ["red", "pink"]}`)
		mine := red.ids(func(e *mirror.Entity) bool { return e.Hand == "red" })
		played := red.does(`{"type": "play", "id": %q, "faceUp": false}`, mine[0]).ID
		red.does(`{"type": "peek", "id": %q}`, played)
		red.does(`{"type": "stack", "id": %q, "onto": "deck"}`, mine[1])
		red.does(`{"type": "cut", "id": "deck"}`)
		others[0].ask(`{"type": "flip", "id": %q}`, mine[2])
		w.settle()
		others = append(others, w.seat(""))
		heard = map[string][]byte{}
		for i, c := range others {
			heard[fmt.Sprint(c.hello.Name, i)] = c.heard
		}
		return heard, red.heard
	}
	first, firstHand := play(1)
	for order := range uint64(3) {
		second, secondHand := play(2 + order)
		if bytes.Equal(firstHand, secondHand) {
			t.Fatal("the dealer was dealt the same cards, so the test shows nothing")
		}
		for name := range first {
			if !bytes.Equal(first[name], second[name]) || bytes.Contains(first[name], []byte("secret-")) {
				t.Fatalf("what %s heard depends on the order of the deck", name)
			}
		}
	}
}

func TestACardCannotBeFollowedThroughAShuffle(t *testing.T) {
	places := map[string]int{}
	for seed := range uint64(30) {
		w := newSim(t, seed, &scene.Scene{Entities: []scene.Entity{roomtest.Deck("deck", "AS", "2S", "3S")}})
		red, blue := w.seat("red"), w.seat("blue")
		ace := red.does(`{"type": "take", "id": "deck"}`).ID
		red.does(`{"type": "flip", "id": %q}`, ace) // blue has seen it, under this id
		red.does(`{"type": "stack", "id": %q, "onto": "deck"}`, ace)
		red.does(`{"type": "shuffle", "id": "deck"}`)
		w.settle()
		var dealt []wire.Entity
		blue.replica.Watcher = func(c *mirror.Changes) { dealt = append(dealt, c.Update.Entities...) }
		blue.heard = nil
		red.does(`{"type": "draw", "id": "deck", "count": 3}`)
		w.settle()
		if bytes.Contains(blue.heard, []byte(ace)) {
			t.Fatal("the ace's old id came back")
		}
		dealt = slices.DeleteFunc(dealt, func(e wire.Entity) bool { return e.Prefab != "card" })
		at := slices.IndexFunc(dealt, func(e wire.Entity) bool { return w.table.room.Entity(e.ID).Face == "AS" })
		places[fmt.Sprint("list ", at)]++
		places[fmt.Sprint("handle ", dealt[at].Handle-min(dealt[0].Handle, dealt[1].Handle, dealt[2].Handle))]++
	}
	if len(places) != 6 {
		t.Fatalf("the ace does not come in every place of the list and under every handle: %v", places)
	}
}

func TestOnlyItsPlayerIsToldThatACardHasANewID(t *testing.T) {
	w := newSim(t, 1, &scene.Scene{Entities: []scene.Entity{roomtest.Deck("deck", "AS")}})
	red, blue := w.seat("red"), w.seat("blue")
	card := red.does(`{"type": "draw", "id": "deck"}`).IDs[0]
	red.does(`{"type": "play", "id": %q, "faceUp": false}`, card)
	w.settle()
	if was := []byte(`"was":"` + card); !bytes.Contains(red.heard, was) || bytes.Contains(blue.heard, was) {
		t.Fatalf("red heard %q, and blue %q", red.heard, blue.heard)
	}
}

func TestAnIdleRoomAsksForNoTick(t *testing.T) {
	w, red, _ := twoParents(t)
	w.diskDelay = 20
	red.does(`{"type": "delete", "id": "b"}`)
	red.drag("free", scene.Vec3{0, 2, 0}, 5)
	w.run(180)
	if pause := w.table.wake().Sub(w.setup.now); pause < holdSilence/2 {
		t.Fatalf("the table wants to wake in %v", pause)
	}
}

func TestAResultWaitsForItsCommitAndAGrabDoesNot(t *testing.T) {
	w, red, blue := twoParents(t)
	w.run(120)
	w.diskDelay = 1 << 30
	red.does(`{"type": "grab", "id": "free"}`)
	seq := red.send(roomtest.Object{"type": "delete", "id": "b"})
	w.run(30)
	if red.unanswered[seq] == nil || blue.replica.Entity("b") == nil {
		t.Fatal("a change left the host before it was stored")
	}
	w.diskDelay, w.writtenAt, w.diskFails = 0, 0, true
	w.run(3)
	if got := red.results[seq]; got.OK || got.Reason != intents.Unavailable || w.table.room.Entity("b") == nil {
		t.Fatalf("after a failed commit the result is %v", got)
	}

	red.connect()
	for _, intent := range []string{"grab", "delete"} { // what is picked up could not be put down
		if got := red.ask(`{"type": %q, "id": "b"}`, intent); got.OK || !strings.Contains(got.Message, "disk is full") {
			t.Fatalf("on a full disk the result of a %s is %v", intent, got)
		}
	}
	w.diskFails = false
	w.run(130)
	red.does(`{"type": "delete", "id": "b"}`)
}

func TestAThrowGoesOnAfterACrash(t *testing.T) {
	w := newSim(t, 1, sceneOf(t, `{"table": {"size": [200, 20]}, "entities": [{"id": "a", "prefab": "block", "position": [0, 0.5, 0]}]}`))
	red := w.seat("red")
	red.does(`{"type": "grab", "id": "a"}`)
	red.does(`{"type": "release", "id": "a", "position": [0, 60, 0], "velocity": [10, 0, 0]}`)
	w.run(65)
	w.crash()
	red.connect()
	w.settle()
	if x := red.replica.World("a").Position[0]; x < 21 {
		t.Fatalf("the piece came down at x = %g", x)
	}
}

func TestARollThatIsInTheAirAtACrashIsLoggedOnce(t *testing.T) {
	w := newSim(t, 1, sceneOf(t, `{"entities": [{"id": "die", "prefab": "d20", "position": [0, 0.3, 0]}]}`))
	red := w.seat("red")
	red.does(`{"type": "roll", "id": "die"}`)
	for range 2 {
		w.crash()
		red.connect()
		w.settle()
		w.run(130)
		viewer := w.table.room.Viewer("")
		rolls := slices.DeleteFunc(viewer.Log(nil), func(line room.Reading) bool { return line.Key != "rolled" })
		want := fmt.Sprintf("red rolled %g (d20).", *viewer.View(w.table.room.Entity("die")).Value)
		if len(rolls) != 1 || rolls[0].Text != want {
			t.Fatalf("the log has %v, want %q", rolls, want)
		}
	}
}

// brittle is an engine that breaks on its first step.
type brittle struct{ room.Physics }

func (brittle) Step() ([]rigid.Motion, error) { return nil, errors.New("unreachable") }

func TestAFaultInTheEngineRebuildsTheWorld(t *testing.T) {
	w := newSim(t, 1, sceneOf(t, `{"entities": [{"id": "a", "prefab": "block", "position": [0, 5, 0]}]}`))
	worlds := 0
	w.table.newWorld = func() (room.Physics, error) {
		world, err := roomtest.NewWorld()
		worlds++
		if worlds == 1 {
			return brittle{world}, err
		}
		return world, err
	}
	red := w.seat("red")
	if y := red.replica.World("a").Position[1]; worlds != 2 || math.Abs(y-0.5) > 0.02 || red.bye.Reason != "" {
		t.Fatalf("after %d worlds the piece is at y = %g, and the peer was told %v", worlds, y, red.bye)
	}
}

func TestAPieceThatFallsOffIsPutBackThoughItsChildIsHeldFarAway(t *testing.T) {
	w := newSim(t, 1, sceneOf(t, `{"entities": [{"id": "a", "prefab": "block", "position": [0, 0.5, 0]},
		{"id": "pin", "prefab": "block", "parent": "a", "position": [0, 1, 0], "metadata": {"grabbableWhileParented": true}}]}`))
	red := w.seat("red")
	red.drag("pin", scene.Vec3{-30, 5, 0}, 5)
	red.does(`{"type": "set", "id": "a", "position": [30, 1, 0]}`)
	w.settle()
	if at := red.replica.World("a").Position; math.Abs(at[0]) > 12 || at[1] < 0 {
		t.Fatalf("the piece rests at %v", at)
	}
}

func TestADieThatIsDeletedAndBroughtBackAtOnceStaysForItsPeers(t *testing.T) {
	w := newSim(t, 1, sceneOf(t, `{"entities": [{"id": "die", "prefab": "d6", "position": [0, 0.2, 0]}]}`))
	red, blue := w.seat("red"), w.seat("blue")
	w.settle()
	red.drag("die", scene.Vec3{3, 1, 0}, 10)
	red.send(map[string]any{"type": "delete", "id": "die"})
	red.does(`{"type": "undo"}`)
	for range 30 {
		if w.tick(); blue.replica.Entity("die") == nil {
			t.Fatal("blue has lost the die")
		}
	}
}
