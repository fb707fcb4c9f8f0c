package host

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

// evening is a table with an owner in the white seat, red and blue.
type evening struct {
	*sim
	owner, red, blue *simClient
}

func newEvening(t *testing.T, entities string) evening {
	s, err := scene.Parse([]byte(`{"entities": [` + entities + `]}`))
	if err != nil {
		t.Fatal(err)
	}
	w := newSim(t, 1, s)
	return evening{w, w.seat("white"), w.seat("red"), w.seat("blue")}
}

// comeBack stops the server, and has everyone connect again after a time.
func (e evening) comeBack(after time.Duration) {
	e.run(70) // poses and checkpoints are written once a second
	e.setup.now = e.setup.now.Add(after)
	e.crash()
	for _, c := range e.clients {
		c.connect()
	}
	e.settle()
	e.run(2)
}

func (c *simClient) isRefused(reason intents.Reason, format string, args ...any) {
	c.sim.Helper()
	if result := c.ask(format, args...); result.OK || result.Reason != reason {
		c.sim.Fatalf("%s gave %v, want %s", fmt.Sprintf(format, args...), result.Refusal, reason)
	}
}

func (c *simClient) hasTurn(want string) {
	c.sim.Helper()
	c.sim.run(2)
	var t scene.Turns
	c.sim.must(json.Unmarshal(c.replica.Others()["turns"], &t))
	if got := fmt.Sprint(t.Seat, " ", t.Round); got != want {
		c.sim.Fatalf("the turn and round are %q, want %q", got, want)
	}
}

func (c *simClient) reads(text string) bool {
	return slices.ContainsFunc(c.replica.Log(), func(line scene.LogLine) bool { return strings.Contains(line.Text, text) })
}

func TestTheTurnIsReversedPassedAndTakenFromSomeoneWhoHasLeft(t *testing.T) {
	e := newEvening(t, "")
	e.red.isRefused(intents.Invalid, `{"type": "endTurn"}`)
	e.owner.isRefused(intents.Invalid, `{"type": "turns", "on": true, "order": ["red", "red"]}`)
	e.owner.isRefused(intents.Invalid, `{"type": "turns", "on": true, "seconds": -1}`)
	e.owner.does(`{"type": "turns", "on": true}`)
	e.owner.does(`{"type": "endTurn"}`)
	e.blue.hasTurn("red 1")
	e.blue.isRefused(intents.Forbidden, `{"type": "reverseTurns"}`)
	e.red.does(`{"type": "reverseTurns"}`)
	e.red.does(`{"type": "endTurn"}`)
	e.blue.hasTurn("white 1")
	e.owner.does(`{"type": "turns", "on": true, "enforce": true}`)
	e.owner.isRefused(intents.Invalid, `{"type": "endTurn", "to": "teal"}`)
	e.owner.does(`{"type": "endTurn", "to": "red"}`)
	e.blue.hasTurn("red 2")
	e.red.does(`{"type": "seat", "seat": null}`)
	e.blue.does(`{"type": "endTurn"}`)
	e.blue.hasTurn("white 2")
}

func TestAnEnforcedTurnEndsTheHoldsOfWhoeverHadIt(t *testing.T) {
	e := newEvening(t, `{"id": "a", "prefab": "block", "position": [0, 0.5, 0]}`)
	e.owner.does(`{"type": "turns", "on": true, "order": ["red", "blue", "white"], "enforce": true, "seconds": 1}`)
	e.red.does(`{"type": "grab", "id": "a"}`)
	e.run(61)
	e.blue.does(`{"type": "grab", "id": "a"}`)
	e.owner.isRefused(intents.Forbidden, `{"type": "spawn", "prefab": "block"}`)
	e.red.isRefused(intents.Forbidden, `{"type": "undo"}`)
	e.red.does(`{"type": "saveTab", "title": "Plan", "text": "wait"}`)
}

func TestNoTimeRunsWhileNobodyCanPlay(t *testing.T) {
	e := newEvening(t, `{"id": "clock", "prefab": "chess-clock", "value": 60, "position": [0, 0.175, 0]}`)
	e.owner.does(`{"type": "turns", "on": true, "seconds": 30}`)
	e.red.does(`{"type": "clock", "id": "clock", "do": "press", "side": 1}`)
	e.run(60 * 10)
	e.comeBack(5 * time.Minute)
	e.blue.hasTurn("white 1")
	c := mirror.Records[scene.Clock](e.blue.replica, "clocks")[0]
	if c.Ends != 0 || c.Left[1] != 60_000 || c.Left[0] < 48_000 || c.Left[0] > 55_000 {
		t.Fatalf("the clock is %+v", c)
	}
	if wake := e.table.referee.Due() - e.table.room.Now; wake < 29_000 || wake > 30_000 {
		t.Fatalf("the turn ends in %d ms", wake)
	}
}

func TestAChessClockAddsItsIncrementAndFlags(t *testing.T) {
	e := newEvening(t, `{"id": "clock", "prefab": "chess-clock", "locked": true}, {"id": "a", "prefab": "block", "position": [4, 0.5, 0]}`)
	e.red.isRefused(intents.Invalid, `{"type": "clock", "id": "a", "do": "start"}`)
	e.red.isRefused(intents.Invalid, `{"type": "clock", "id": "clock", "do": "reset", "seconds": 0}`)
	e.red.isRefused(intents.Invalid, `{"type": "clock", "id": "clock", "do": "press", "side": 2}`)
	e.red.does(`{"type": "clock", "id": "clock", "do": "reset", "seconds": 2, "increment": 5}`)
	e.red.does(`{"type": "clock", "id": "clock", "do": "start"}`)
	e.run(60)
	for range 2 { // a second press gains nothing
		e.red.does(`{"type": "clock", "id": "clock", "do": "press", "side": 0}`)
	}
	e.run(130)
	c := mirror.Records[scene.Clock](e.blue.replica, "clocks")[0]
	if c.Ends != 0 || c.Left[1] != 0 || c.Left[0] < 5800 || c.Left[0] > 6000 || !e.blue.reads("The dark side of the chess clock has run out") {
		t.Fatalf("the clock is %+v", c)
	}
	e.blue.isRefused(intents.Invalid, `{"type": "clock", "id": "clock", "do": "press", "side": 1}`)
	if e.table.referee.Due() != 0 {
		t.Fatal("a clock that stands still keeps the room awake")
	}
}

func TestAPrivateTabStaysPrivateAndKeepsItsSeat(t *testing.T) {
	e := newEvening(t, "")
	tab := e.red.does(`{"type": "saveTab", "title": "Plan", "text": "first", "seats": ["red"]}`)
	e.red.does(`{"type": "saveTab", "id": %q, "revision": 1, "title": "Plan", "text": "second"}`, tab.ID)
	e.red.isRefused(intents.Conflict, `{"type": "saveTab", "id": %q, "title": "Plan", "text": "third"}`, tab.ID)
	e.red.does(`{"type": "seat", "seat": null}`)
	e.blue.isRefused(intents.Restricted, `{"type": "seat", "seat": "red"}`)
	e.red.does(`{"type": "seat", "seat": "red"}`)
	if strings.Contains(string(e.blue.heard), "Plan") || mirror.Records[scene.Tab](e.red.replica, "notebook")[0].Text != "second" {
		t.Fatal("the tab has leaked or is lost")
	}
	e.red.does(`{"type": "saveTab", "id": %q, "revision": 2, "title": "Plan", "text": "open", "seats": []}`, tab.ID)
	e.blue.does(`{"type": "deleteTab", "id": %q}`, tab.ID)
}

func TestAJoinerGetsTheChatAndCanAskForTheWholeLog(t *testing.T) {
	e := newEvening(t, `{"id": "life", "prefab": "counter", "position": [0, 0.1, 0]}`)
	e.red.does(`{"type": "chat", "text": "good luck"}`)
	for i := range 300 {
		[]*simClient{e.red, e.blue}[i%2].does(`{"type": "count", "id": "life", "by": 1}`)
	}
	e.comeBack(0)
	late := e.join(wire.Hello{Name: "late", Spectate: true}, false)
	e.settle()
	if !late.reads("good luck") || late.reads("from 0 to 1.") {
		t.Fatal("a joiner must get the chat, and only the newest of the rest")
	}
	late.does(`{"type": "wholeLog"}`)
	heard := len(late.heard)
	late.does(`{"type": "wholeLog"}`)
	if len(late.heard) > heard+200 {
		t.Fatal("the log was sent twice")
	}
	for range 3 {
		e.red.does(`{"type": "count", "id": "life", "by": 1}`)
	}
	e.settle()
	got, want := late.replica.Log(), e.table.room.Viewer(late.player).Log(nil)
	if len(got) != len(want) || !late.reads("from 0 to 1.") || got[len(got)-1].Text != "red changed the counter from 300 to 303." {
		t.Fatalf("the log has %d lines of %d, and ends in %q", len(got), len(want), got[len(got)-1].Text)
	}
}

func TestAFormulasRollOutlivesACrash(t *testing.T) {
	e := newEvening(t, "")
	total := *e.red.does(`{"type": "rollDice", "formula": "d1000"}`).Total
	e.crash()
	e.blue.connect()
	e.settle()
	if !e.blue.reads(fmt.Sprintf("= %d.", total)) {
		t.Fatal("the roll is not in the log")
	}
}
