package scripts

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/app/trial"
	"github.com/baize/baize/internal/feature/notebook"
	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/internal/feature/turns"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

var limits = intents.Limits{Peers: 16, Spectators: 16, Entities: 300, Contents: 2000, IntentBytes: 16 << 10, MetadataBytes: 4 << 10}

// game is a table with an owner in the white seat and a player in the red one.
type game struct {
	*testing.T
	*trial.Table
	features []intents.Feature
	players  map[string]string // by seat
}

func open(t *testing.T, s *scene.Scene, options Options) *game {
	t.Helper()
	g := &game{T: t, features: []intents.Feature{turns.Feature(), notebook.Feature(), Feature(options)}, players: map[string]string{}}
	world, err := roomtest.NewWorld()
	g.must(err)
	g.Table, err = trial.Open(s, trial.Setup{Limits: limits, Features: g.features, World: world, Seed: 1})
	g.must(err)
	t.Cleanup(g.Close)
	g.join("white")
	g.join("red")
	return g
}

func (g *game) must(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

func (g *game) join(seat string) {
	g.Helper()
	id, err := g.Join(scene.Seat(strings.TrimPrefix(seat, "watcher")), seat == "white")
	g.must(err)
	g.players[seat] = id
}

func (g *game) run(d time.Duration) {
	g.Helper()
	g.must(g.Table.Run(d))
	g.must(g.Room.Validate())
}

func (g *game) send(seat, format string, args ...any) intents.Result {
	return g.Apply(g.players[seat], intents.Parse(fmt.Appendf(nil, format, args...), limits, g.features...))
}

func (g *game) does(seat, format string, args ...any) {
	g.Helper()
	if result := g.send(seat, format, args...); !result.OK {
		g.Fatalf("%s was refused: %s", fmt.Sprintf(format, args...), result.Message)
	}
}

// seen returns what a seat is sent of one kind of record.
func seen[T any](g *game, seat, field string) (list []T) {
	viewer := g.Room.Viewer(g.players[seat])
	for _, ref := range g.Room.Projected() {
		if in, _, view := viewer.Record(ref); in == field && view != nil {
			var record T
			g.must(json.Unmarshal(roomtest.JSON(view), &record))
			list = append(list, record)
		}
	}
	return list
}

// control returns the id of the last control, hotkey or dialog that has a label, or "".
func (g *game) control(seat, label string) (id string) {
	for _, w := range seen[controls.Widget](g, seat, "widgets") {
		if controls.Plain(w.Text) == label || string(w.Dialog) == label || string(w.Type) == label {
			id = w.ID
		}
	}
	for _, c := range seen[controls.Control](g, seat, "controls") {
		if c.Label == label || string(c.Kind) == label {
			id = c.ID
		}
	}
	return id
}

func (g *game) press(seat, label string) {
	g.Helper()
	g.does(seat, `{"type": "press", "id": %q}`, g.control(seat, label))
}

// read returns the scripts' lines that a seat can read.
func (g *game) read(seat string) (texts []string) {
	for _, line := range g.Room.Viewer(g.players[seat]).Log(nil) {
		if strings.HasPrefix(line.Key, "scripts.") {
			texts = append(texts, line.Text)
		}
	}
	return texts
}

func (g *game) errors() (texts []string) {
	for _, line := range g.Log {
		if line.Error {
			texts = append(texts, line.Text)
		}
	}
	return texts
}

func sceneOf(t *testing.T, text string) *scene.Scene {
	t.Helper()
	s := &scene.Scene{Version: 1}
	if err := json.Unmarshal([]byte(text), s); err != nil {
		t.Fatal(err)
	}
	return s
}

// furnished has a piece of most kinds, whose GUID is its id. The cases know each as a global of that name.
const furnished = `{"table": {"size": [30, 20]}, "seats": [{"seat": "white"}, {"seat": "red"}, {"seat": "green"}], "entities": [
	{"id": "a", "prefab": "block", "position": [0, 0.5, 0], "label": "Anvil", "tags": ["iron", "heavy"]},
	{"id": "b", "prefab": "block", "position": [4, 0.5, 0], "tags": ["iron"],
		"script": "n = 1 list = {1, {2}} function twice(p) return p.n * 2 end function onSave() return tostring(n) end function onLoad(s) loaded = s end"},
	{"id": "bag", "prefab": "bag", "position": [-4, 0.65, 0], "contents": [
		{"prefab": "block", "label": "Top", "guid": "top"}, {"prefab": "token", "label": "Bottom", "guid": "bottom"}]},
	{"id": "deck", "prefab": "deck", "position": [-8, 0.05, 0], "faceUp": false, "contents": [
		{"prefab": "card", "label": "1"}, {"prefab": "card", "label": "2"}, {"prefab": "card", "label": "3"},
		{"prefab": "card", "label": "4"}, {"prefab": "card", "label": "5"}, {"prefab": "card", "label": "6"}]},
	{"id": "card", "prefab": "card", "position": [-8, 0.01, 4], "label": "Loose"},
	{"id": "die", "prefab": "d6", "position": [8, 0.2, 4]},
	{"id": "counter", "prefab": "counter", "position": [4, 0.2, 4], "value": 3},
	{"id": "chips", "prefab": "chip", "position": [0, 0.09, 4], "count": 3, "value": 5},
	{"id": "shifter", "prefab": "token", "position": [-4, 0.04, 4], "label": "Day", "states": [{"prefab": "token", "label": "Night", "guid": "night"}]}],
	"zones": [{"id": "zone", "guid": "zone", "kind": "scripting", "position": [8, 1, -4], "size": [3, 2, 3]}]}`

// prelude runs a case as a coroutine. It can wait, and ask the test to do what a player would.
const prelude = `
function show(v) if type(v) == "number" then return tostring(math.floor(v * 100 + 0.5) / 100 + 0) elseif type(v) ~= "table" then return tostring(v) end
	if v.x then return show(v.x) .. " " .. show(v.y) .. " " .. show(v.z) end
	local parts = {} for i, each in ipairs(v) do parts[i] = type(each) == "userdata" and (each.guid or each.color) or show(each) end
	return table.concat(parts, ",") end
function is(got, want) if show(got) ~= show(want) then error("got " .. show(got) .. ", want " .. show(want), 2) end end
function fails(f, text) local ok, why = pcall(f) if ok or not why:find(text, 1, true) then error("want an error with " .. text .. ", got " .. tostring(why), 2) end end
function names(list) local all = {} for i, each in ipairs(list) do all[i] = each.getName and each.getName() or each.name end return all end
function pause(seconds) for _ = 1, (seconds or 0.05) * 60 do coroutine.yield() end end
function ask(...) answer = nil print("test\n" .. table.concat({...}, "\n")) repeat coroutine.yield() until answer pause() return answer end
function play(seat, intent) return ask("play", seat, JSON.encode(intent)) end
heard = {}
function hear(...) local parts = table.pack(...) for i = 1, parts.n do parts[i] = show({parts[i]}) end table.insert(heard, table.concat(parts, " ")) end
function listen(o, name) o.setVar(name, function(...) hear(name, ...) end) end
function onLoad() for _, o in ipairs(getObjects()) do _G[o.guid] = o end Wait.frames(function() startLuaCoroutine(Global, "case") end, 2) end
function case() `

// effect is a case that shows what some members of the API do. It fails by raising an error.
type effect struct{ members, code string }

func furnish(t *testing.T, script string) *scene.Scene {
	s := sceneOf(t, furnished)
	for i := range s.Entities {
		s.Entities[i].GUID = s.Entities[i].ID
	}
	s.Script = script
	return s
}

func (e effect) check(t *testing.T) {
	g := open(t, furnish(t, strings.ReplaceAll(prelude, "\n", " ")+e.code+"\nprint('test\\ndone') end"), DefaultOptions())
	for read, frames := 0, 0; frames < 1200 && len(g.errors()) == 0; frames++ {
		g.run(time.Second / 30)
		for ; read < len(g.Log); read++ {
			if request := strings.Split(g.Log[read].Text, "\n"); request[0] == "test" && request[1] == "done" && len(g.errors()) == 0 {
				return
			} else if request[0] == "test" && request[1] != "done" {
				answer := g.serve(request[1], request[2], request[3:])
				g.runtime().global.script.env.Globals.Set("answer", answer)
			}
		}
	}
	t.Fatalf("the case did not end well: %q", g.errors())
}

// serve does what a case asks of a seat, and returns "ok", the reason of a refusal, or what the seat sees.
func (g *game) serve(what, seat string, args []string) string {
	result := intents.Result{OK: true}
	switch what {
	case "play":
		result = g.send(seat, "%s", args[0])
	case "press":
		result = g.send(seat, `{"type": "press", "id": %q}`, g.control(seat, args[0]))
	case "use": // with more fields of a press
		result = g.send(seat, `{"type": "press", "id": %q, %s}`, g.control(seat, args[0]), args[1])
	case "input":
		result = g.send(seat, `{"type": "input", "id": %q, "value": %q}`, g.control(seat, args[0]), args[1])
	case "join":
		g.join(seat)
	case "leave":
		g.Referee.Leave(g.players[seat])
	case "point":
		g.Room.ShowMarkers(g.players[seat], 1)
		g.Room.Stream(g.players[seat], 0, scene.Pose{Position: g.Room.Entity(args[0]).World().Position, Rotation: scene.Identity().Rotation})
	case "reads":
		return fmt.Sprint(slices.ContainsFunc(g.Room.Viewer(g.players[seat]).Log(nil), func(line room.Reading) bool { return line.Text == args[0] }))
	case "sees":
		return fmt.Sprint(g.control(seat, args[0]) != "")
	case "piece":
		return g.describe(seat, args[0], args[1])
	default:
		g.Fatalf("a case asks for %q", what)
	}
	if !result.OK {
		return string(result.Reason)
	}
	return "ok"
}

// describe returns one field of what a seat is sent of a piece, as JSON.
func (g *game) describe(seat, guid, field string) string {
	viewer, e := g.Room.Viewer(g.players[seat]), g.Room.WithGUID(guid)
	if e == nil || !viewer.Sees(e) {
		return "unseen"
	}
	var fields map[string]json.RawMessage
	g.must(json.Unmarshal(roomtest.JSON(viewer.View(e)), &fields))
	return string(fields[field])
}

func (g *game) runtime() *runtime {
	return intents.StateOf[*life](&intents.Act{Referee: g.Referee}).running
}
