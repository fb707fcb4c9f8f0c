package scripts

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/room/scene"
)

const tenth = time.Second / 10

// tight budgets keep the runaway cases quick.
var tight = Options{Call: 20 * time.Millisecond, Start: 100 * time.Millisecond, Memory: 2 << 20}

func expect(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

// withButton gives the block "a" a button Go that runs some code, and the table a button Ping that answers.
func withButton(t *testing.T, code string) *scene.Scene {
	s := furnish(t, `function onLoad() getObjectFromGUID("b").createButton({label = "Ping", click_function = "ping"}) end function ping() printToAll("pong") end`)
	s.Entities[0].Script = `function onLoad() self.createButton({label = "Go", click_function = "go", function_owner = self}) end` + "\nfunction go() " + code + " end"
	return s
}

func TestAnErrorNamesItsScriptAndItsLineToOwners(t *testing.T) {
	for name, c := range map[string]struct {
		edit func(*scene.Scene)
		want string
		guid any
	}{
		"the table's":        {func(s *scene.Scene) { s.Script = "\nerror('no', 0)" }, "Error in Global, line 2: no", nil},
		"a piece's":          {func(s *scene.Scene) { s.Entities[0].Script = "\n\nself.setPosition()" }, "Error in Anvil (a), line 3: setPosition: argument #1 must be a vector, and is nil", "a"},
		"a zone's":           {func(s *scene.Scene) { s.Zones[0].Script = "error('no', 0)" }, "Error in zone, line 1: no", "zone"},
		"a face-down card's": {func(s *scene.Scene) { s.Entities[4].FaceUp, s.Entities[4].Script = new(false), "error('no', 0)" }, "Error in card, line 1: no", "card"},
		"one that was called": {func(s *scene.Scene) {
			s.Script, s.Entities[0].Script = "function onLoad() getObjectFromGUID('a').call('f') end", "function f()\nerror('no', 0) end"
		}, "Error in Anvil (a), line 2: no", "a"},
	} {
		t.Run(name, func(t *testing.T) {
			s := furnish(t, "")
			c.edit(s)
			g := open(t, s, DefaultOptions())
			expect(t, "what an owner reads", g.read("white"), c.want)
			expect(t, "what a player reads", g.read("red"))
			for _, line := range g.Log {
				if line.Error && (line.Values["guid"] != c.guid || line.Values["line"] == nil) {
					t.Errorf("its values are %v", line.Values)
				}
			}
		})
	}
}

func TestWhatIsNotThereIsAnErrorUnlessGamesRelyOnGoingOn(t *testing.T) {
	for code, c := range map[string]struct {
		says    string
		isError bool
	}{
		`self.call("gone")`:                                        {`call: Anvil (a) has no function "gone"`, true},
		`startLuaCoroutine(self, "gone")`:                          {`has no function "gone"`, true},
		`Timer.create({identifier = "t", function_name = "gone"})`: {`has no function "gone"`, true},
		`self.editButton({index = 1})`:                             {"has none with the index 1", true},
		`self.editInput({index = 0})`:                              {"has none with the index 0", true},
		`self.removeButton(1)`:                                     {"a button that is not there", false},
		`self.createButton(nil)`:                                   {"a button that is not there", false},
		`UI.setAttribute("x", "text", 1)`:                          {`an element "x" that is not there`, false},
		`go = nil`:                                                 {`has no function "go"`, false},
	} {
		t.Run(code, func(t *testing.T) {
			g := open(t, withButton(t, code), DefaultOptions())
			g.press("red", "Go")
			g.press("red", "Go")
			g.run(tenth)
			if lines := g.read("white"); len(lines) == 0 || !strings.Contains(lines[0], c.says) || (len(g.errors()) > 0) != c.isError {
				t.Errorf("an owner reads %q, of which the errors are %q", lines, g.errors())
			}
		})
	}
}

func TestALabelShowsOnAClearControlIfItsAlphaMakesUpForThat(t *testing.T) {
	for code, want := range map[string]string{
		`createButton({color = {0, 0, 0, 0}, font_color = {1, 1, 1, 100}})`:                                 "#ffffffff",
		`createInput({color = {0, 0, 0, 0}, font_color = {r = 1, g = 0, b = 0, a = 255}})`:                  "#ff0000ff",
		`createButton({color = {0, 0, 0, 0}, font_color = {1, 1, 1, 100}}) a.editButton(a.getButtons()[1])`: "#ffffffff",
		`createButton({color = {0, 0, 0, 0.5}, font_color = {1, 1, 1}})`:                                    "#ffffff80",
	} {
		t.Run(code, func(t *testing.T) {
			g := open(t, furnish(t, `a = getObjectFromGUID("a") a.`+code), DefaultOptions())
			widgets := seen[struct{ Style struct{ TextColor string } }](g, "red", "widgets")
			if got := widgets[0].Style.TextColor + widgets[1].Style.TextColor; got != want { // one is the frame, which has none
				t.Errorf("its label is %s, want %s", got, want)
			}
		})
	}
}

func TestAScriptThatKeepsOverrunningIsStoppedAndTheOthersGoOn(t *testing.T) {
	for name, code := range map[string]string{
		"a loop":                     "while true do end",
		"a loop that catches":        "while true do pcall(function() while true do end end) end",
		"a loop in a coroutine":      "function f() while true do end end while true do startLuaCoroutine(self, 'f') end",
		"memory":                     "local s = 'x' while true do s = s .. s end",
		"memory that the host holds": "for i = 1, 1e9 do local s = ('x'):rep(1e5) .. i Wait.time(function() return s end, 1000) end",
		"changes":                    "for i = 1, 1e9 do self.setPosition({i % 9, 3, 0}) end",
		"copies":                     "while true do self.clone().destruct() end",
		"compiling":                  "for i = 1, 1e9 do local o = spawnObject({type = 'Bag'}) o.setLuaScript(('a = 1 '):rep(9999) .. '--' .. i) o.getVar('a') o.destruct() end",
		"a table in itself":          "local t = {tag = 'Panel'} t.children = {t, t} while true do pcall(UI.setXmlTable, t) end",
	} {
		t.Run(name, func(t *testing.T) {
			g := open(t, withButton(t, code), tight)
			for range mostOverruns {
				g.press("red", "Go")
				g.run(tenth)
			}
			if !slices.ContainsFunc(g.errors(), func(text string) bool { return strings.Contains(text, "is stopped") }) {
				t.Errorf("the errors are %q", g.errors())
			}
			if result := g.send("red", `{"type": "press", "id": %q}`, g.control("red", "Go")); result.Message != notAnswering.Text {
				t.Errorf("a press of its button gets %+v", result)
			}
			g.press("red", "Ping")
			g.run(tenth)
			expect(t, "what a player reads", g.read("red"), "pong")
		})
	}
}

func TestWhatScriptsSpawnCounts(t *testing.T) {
	g := open(t, withButton(t, "while true do spawnObject({type = 'BlockSquare'}).setLock(true) end"), DefaultOptions())
	g.press("red", "Go")
	if count := g.Room.Count().Entities; count != limits.Entities || len(g.errors()) != 1 {
		t.Errorf("there are %d pieces, and the errors %q", count, g.errors())
	}
}

func TestOneScriptThatNeverStartsLeavesTheOthersTheirTime(t *testing.T) {
	s := withButton(t, "printToAll('went')")
	s.Script = "while true do end"
	g := open(t, s, tight)
	g.press("red", "Go")
	expect(t, "what an owner reads", g.read("white"), "Error in Global, line 1: the script ran for too long", "went")
}

func TestBusyScriptsGetOnlyTheirShareOfTheTime(t *testing.T) {
	g := open(t, furnish(t, "function again() for _ = 1, 2e5 do end Wait.frames(again) end for _ = 1, 50 do Wait.frames(again) end"), tight)
	g.run(time.Second)
	if used := g.runtime().stepped; used < 400*time.Millisecond || used > 600*time.Millisecond || len(g.errors()) > 0 {
		t.Errorf("they took %v of a second, with the errors %q", used, g.errors())
	}
}

func TestTheStopwatchEndsWhatStepsUnderrate(t *testing.T) {
	g := open(t, withButton(t, "while true do end"), DefaultOptions())
	var now time.Duration
	g.Referee.Stopwatch = func() time.Duration {
		now += 10 * time.Millisecond
		return now
	}
	g.press("red", "Go")
	if len(g.errors()) != 1 || g.runtime().stepped > tenth {
		t.Errorf("after steps worth %v, the errors are %q", g.runtime().stepped, g.errors())
	}
}

func TestFloodsAreKeptOutOfTheLog(t *testing.T) {
	g := open(t, furnish(t, "function onUpdate() for i = 1, 50 do printToAll(i) end error('again') end"), DefaultOptions())
	g.run(2 * time.Second)
	if lines := len(g.read("red")); lines < scriptLines || lines > scriptLines*13/10 || len(g.errors()) != 1 || !slices.Contains(g.read("white"), tooTalkative("Global").Text) {
		t.Errorf("a player reads %d lines, and the errors are %q", lines, g.errors())
	}
}

func TestScriptsThatWaitForNothingAskForNoTick(t *testing.T) {
	for script, want := range map[string]bool{
		"function onUpdate() --[[ the editor's template ]] end":                              false,
		"function onObjectEnterZone() print(1) end function onSave() return 'x' end":         false,
		"Wait.time(function() end, 0.1, 3)":                                                  false,
		"function onUpdate() onUpdate = nil end":                                             false,
		"function onLoad() getObjectFromGUID('a').setPositionSmooth({0, 2.3, 9}) end":        false,
		"function onLoad() getObjectFromGUID('a').setLuaScript('function update() end') end": false,
		"function update() n = 1 end":                                                        true,
		"Wait.time(function() end, 60)":                                                      true,
	} {
		t.Run(script, func(t *testing.T) {
			g := open(t, furnish(t, script), DefaultOptions())
			if g.run(time.Second); (g.Referee.Due() != 0) != want {
				t.Errorf("the scripts are due at %d", g.Referee.Due())
			}
		})
	}
}

func TestStateIsSavedWithThePressThatChangedIt(t *testing.T) {
	g := open(t, withButton(t, "n = (n or 0) + 1 end function onSave() saves = (saves or 0) + 1 return n and n .. ' in ' .. saves"), DefaultOptions())
	g.run(tenth)
	g.press("red", "Go")
	state := g.Room.Entity("a").ScriptState
	g.press("red", "Ping")
	g.run(2 * time.Second)
	expect(t, "the state, at once and after others have run", []string{state, g.Room.Entity("a").ScriptState}, "1 in 2", "1 in 2")
}

func TestScriptsStartAfresh(t *testing.T) {
	const script = `function onLoad(s) n = (tonumber(s) or 0) + 1 printToAll("%s " .. n) UI.setXml("<Button>%[1]s</Button>") Wait.time(|| printToAll("late %[1]s"), 1) end
		function onSave() return n end`
	for name, c := range map[string]struct {
		change func(*game)
		want   string
	}{
		"at a reset, from the set-up's state": {func(g *game) { g.does("white", `{"type": "reset"}`) }, "old 1"},
		"on another table":                    {func(g *game) { g.Referee.ChangeTable(furnish(g.T, fmt.Sprintf(script, "new")), nil) }, "new 1"},
		"after an edit, from their own state": {func(g *game) {
			g.Referee.WriteScript(g.players["white"], intents.ScriptText{Script: fmt.Sprintf(script, "new")})
		}, "new 2"},
	} {
		t.Run(name, func(t *testing.T) {
			g := open(t, furnish(t, fmt.Sprintf(script, "old")), DefaultOptions())
			g.run(tenth)
			c.change(g)
			g.run(2 * time.Second)
			expect(t, "what a player reads", g.read("red"), "old 1", c.want, "late "+c.want[:3])
			if widgets := len(seen[struct{}](g, "red", "controls")); widgets != 1 {
				t.Errorf("there are %d controls", widgets)
			}
		})
	}
}

func TestScriptsThatAreOffDoNotRun(t *testing.T) {
	g := open(t, withButton(t, ""), Options{Off: true})
	if g.run(tenth); g.control("red", "Go") != "" || g.Room.Entity("a").Script == "" {
		t.Error("a script has run, or is lost")
	}
	g.does("red", `{"type": "grab", "id": "a"}`)
	expect(t, "what a player reads", g.read("red"), allOff.Text)
	g.Referee.WriteScript(g.players["white"], intents.ScriptText{Script: "printToAll('ran')"})
	g.run(tenth)
	expect(t, "what they read after an edit", g.read("red"), allOff.Text, allOff.Text)

	plain := open(t, sceneOf(t, `{"entities": [{"id": "a", "prefab": "block"}]}`), Options{Off: true})
	plain.run(tenth)
	expect(t, "what they read at a table with no script", plain.read("red"))
}

func TestWhatScriptsDoIsNotNarrated(t *testing.T) {
	g := open(t, withButton(t, `local deck = getObjectFromGUID("deck") deck.shuffle() deck.deal(1) deck.takeObject().flip() deck.reset()
		getObjectFromGUID("shifter").setState(2).destruct() self.addAttachment(self.clone())`), DefaultOptions())
	before := len(g.Log)
	g.press("red", "Go")
	if g.run(tenth); len(g.Log) > before {
		t.Errorf("the log has %+v", g.Log[before:])
	}
}

// A memory bag notes where its pieces lie, takes them in, and lays them out again.
func TestAMemoryBagRecallsAndPlacesItsPieces(t *testing.T) {
	effect{code: `local memory = {} a.setLock(true) b.setRotation({0, 40, 0})
		for _, o in ipairs({a, b, deck, card, chips}) do memory[o.guid] = {o.getPosition(), o.getRotation(), o.getLock(), o.getQuantity()} end
		for _ = 1, 2 do
			for guid in pairs(memory) do bag.putObject(getObjectFromGUID(guid)) end pause(0.5) is(bag.getQuantity(), 7)
			for guid, m in pairs(memory) do bag.takeObject({guid = guid, position = m[1], rotation = m[2], smooth = false}).setLock(m[3]) end pause(0.5)
			for guid, m in pairs(memory) do local o = getObjectFromGUID(guid)
				is({o.getPosition():distance(m[1]) < 0.1, math.cos(math.rad(o.getRotation().y - m[2].y)), o.getLock(), o.getQuantity()}, {true, 1, m[3], m[4]}) end
		end`}.check(t)
}
