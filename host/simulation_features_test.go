package host

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

// companyIntent is about the people at the table: their voices, devices and roles, and the door.
func (c *simClient) companyIntent(chance roomtest.Chance) roomtest.Object {
	player := roomtest.Pick(chance, c.sim.clients...).player
	knock := roomtest.Pick(chance, append(mirror.Records[scene.Knock](c.replica, wire.Knocks), scene.Knock{})...)
	if c.sim.table.room.Settings().Closed && chance.OneIn(2) {
		c.sim.knock(fmt.Sprint("guest ", chance.IntN(3)))
	}
	return roomtest.Pick(chance,
		roomtest.Object{"type": "voice", "on": !chance.OneIn(4), "to": roomtest.Pick(chance, "", "team"), "silent": chance.OneIn(4)},
		roomtest.Object{"type": "mute", "player": player, "on": chance.OneIn(2)},
		roomtest.Object{"type": "configureVoice", "on": !chance.OneIn(4), "spectators": chance.OneIn(2)},
		roomtest.Object{"type": "device", "device": roomtest.Pick(chance, "vr", "desktop"), "solidHands": chance.OneIn(2)},
		roomtest.Object{"type": "promote", "player": player, "on": chance.OneIn(2)},
		roomtest.Object{"type": "freeSeat", "seat": roomtest.Pick(chance, "red", "blue", "teal")},
		roomtest.Object{"type": "configure", "closed": !chance.OneIn(3)},
		roomtest.Object{"type": "answerKnock", "id": knock.ID, "admit": chance.OneIn(2)},
		roomtest.Object{"type": "ping", "position": chance.Point()},
		roomtest.Object{"type": "emit", "name": "bell"},
		roomtest.Object{"type": "steps"})
}

// workshopIntent is something that the maker of a game does, or a look into a deck.
func (c *simClient) workshopIntent(chance roomtest.Chance) roomtest.Object {
	piece := roomtest.Pick(chance, append(c.ids(func(e *mirror.Entity) bool { return !isCards(e) }), "")...)
	cards := roomtest.Pick(chance, append(c.ids(isCards), "deck")...)
	joint := roomtest.Pick(chance, append(mirror.Records[scene.Joint](c.replica, wire.Joints), scene.Joint{})...)
	zone := roomtest.Pick(chance, append(mirror.Records[scene.Zone](c.replica, wire.Zones), scene.Zone{})...)
	editing := func(intent roomtest.Object) roomtest.Object {
		if c.hello.Name != "owner" {
			return intent
		}
		c.send(roomtest.Object{"type": "editMode", "on": true})
		c.send(intent)
		return roomtest.Object{"type": "editMode", "on": false}
	}
	if chance.OneIn(4) {
		return editing(roomtest.Pick(chance,
			roomtest.Object{"type": "zone", "kind": roomtest.Pick(chance, "hidden", "restricted", "scripting"), "position": chance.Point(), "size": scene.Vec3{3, 2, 3}, "seats": []string{"blue"}},
			roomtest.Object{"type": "unzone", "id": zone.ID},
			roomtest.Object{"type": "picture", "id": piece, "slot": "image", "asset": simMap}))
	}
	return roomtest.Pick(chance,
		roomtest.Object{"type": "duplicate", "ids": []string{"sign"}, "position": chance.Point()},
		roomtest.Object{"type": "savePrefab", "name": "Mine", "ids": []string{piece}},
		roomtest.Object{"type": "deletePrefab", "name": "Mine"},
		roomtest.Object{"type": "state", "id": "sign"},
		roomtest.Object{"type": "count", "id": "tally", "by": 1},
		roomtest.Object{"type": "animate", "id": piece, "triggers": []string{"wave"}},
		roomtest.Object{"type": "unjoint", "id": joint.ID},
		roomtest.Object{"type": roomtest.Pick(chance, "peek", "search", "print", "openTemplate"), "id": cards},
		roomtest.Object{"type": "template", "id": "deck", "template": json.RawMessage(`{"size": [63, 88], "layers": [{"box": [0, 0, 9, 9]}]}`)})
}

func (c *simClient) scriptIntent(chance roomtest.Chance) roomtest.Object {
	control := roomtest.Pick(chance, append(c.controls(), controls.Control{})...)
	return roomtest.Pick(chance,
		roomtest.Object{"type": "press", "id": control.ID},
		roomtest.Object{"type": "input", "id": control.ID, "value": fmt.Sprint(chance.IntN(9))})
}

const tallyScript = `
presses = 0
function onLoad(saved)
	presses = tonumber(saved) or 0
	self.createButton({click_function = "pressed", function_owner = self, label = "More"})
	self.createInput({input_function = "typed", function_owner = self, label = "Name"})
end
function onSave() return tostring(presses) end
function pressed()
	presses = presses + 1
	Wait.frames(function() self.setPositionSmooth(self.getPosition() + Vector(0, 1, 0)) end, 5)
end
function typed(_, _, text) self.setName(text) end`

// addWorkshop adds a piece with states and one with a script.
func addWorkshop(s *scene.Scene) {
	sign := scene.Entity{ID: "sign", Prefab: "block", States: []scene.Entity{{Prefab: "chip"}}}
	tally := scene.Entity{ID: "tally", Prefab: "counter", Scripted: scene.Scripted{Script: tallyScript}}
	sign.Position, tally.Position = &scene.Vec3{-6, 0.5, 6}, &scene.Vec3{6.5, 0.3, 6}
	s.Entities = append(s.Entities, sign, tally)
}

func TestTheSimulationSendsEveryKindOfIntent(t *testing.T) {
	leftOut := map[string]string{"kick": "each client must come back in the end", "openHistory": "the past must be as each player saw it"}
	chance := roomtest.Seeded(1)
	w := newSim(t, 1, simScene(chance))
	c := w.seat("white")
	for range 5000 {
		c.act(chance, map[string]func() bool{})
	}
	sent := string(roomtest.JSON(c.unanswered))
	for _, kind := range intents.List(w.setup.features...) {
		if leftOut[kind.Type] == "" && !strings.Contains(sent, `"type":"`+kind.Type+`"`) {
			t.Errorf("no client sends %q", kind.Type)
		}
	}
}
