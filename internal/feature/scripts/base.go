package scripts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/internal/lua"
	"github.com/baize/baize/internal/lua/values"
	"github.com/baize/baize/room"
)

func bindBase(b members[*runtime]) {
	b.fn("getObjectFromGUID", func(rt *runtime, c *call) any { return rt.withGUID(c.arg(0).shown("")) })
	b.fn("getObjects", func(rt *runtime, _ *call) any { return rt.living() })
	b.fn("getAllObjects", func(rt *runtime, _ *call) any {
		return rt.objectsWhere(func(o *object) bool { return o.handSeat() == "" })
	})
	b.fn("getObjectsWithTag", func(rt *runtime, c *call) any {
		tag := c.arg(0).textOr("")
		return rt.objectsWhere(func(o *object) bool { return o.hasTag(tag) })
	})
	b.fn("getObjectsWithAnyTags", func(rt *runtime, c *call) any {
		tags := c.arg(0).tags()
		return rt.objectsWhere(func(o *object) bool { return slices.ContainsFunc(tags, o.hasTag) })
	})
	b.fn("getObjectsWithAllTags", func(rt *runtime, c *call) any {
		tags := c.arg(0).tags()
		return rt.objectsWhere(func(o *object) bool {
			return !slices.ContainsFunc(tags, func(tag string) bool { return !o.hasTag(tag) })
		})
	})
	b.fn("getSeatedPlayers", func(rt *runtime, _ *call) any {
		var colors []string
		for p := range rt.room.Players() {
			if p.Seat != "" {
				colors = append(colors, colorOf(p))
			}
		}
		return colors
	})
	b.fn("destroyObject", func(_ *runtime, c *call) any {
		if c.arg(0).given() {
			destruct(c.arg(0).object(), c)
		}
		return c.arg(0).given()
	})
	b.fn("group", group)
	b.fn("startLuaCoroutine", startLuaCoroutine)
	b.fn("stringColorToRGB", func(_ *runtime, c *call) any {
		if color, known := values.ToColor(c.arg(0).textOr("")); known {
			return controls.Color(color)
		}
		return white
	})
	b.do("addContextMenuItem", func(rt *runtime, c *call) { addMenuItem(rt.global, c) })
	b.do("clearContextMenu", func(rt *runtime, c *call) { clearMenu(rt.global, c) })
	b.do("addHotkey", func(rt *runtime, c *call) {
		label, function := c.arg(0).text(), c.arg(1).function()
		c.must(rt.controls.AddHotkey(controls.Hotkey{Handler: callback{c.caller(), function}, Label: label, OnKeyUp: c.arg(2).truthOr(false)}))
		rt.hotkeys[label] = function
	})
	b.do("clearHotkeys", func(rt *runtime, _ *call) {
		rt.controls.ClearHotkeys()
		clear(rt.hotkeys)
	})
	b.do("showHotkeyConfig", func(rt *runtime, c *call) {
		for p := range rt.room.Players() {
			if p.Seat != "" {
				c.must(rt.controls.ShowDialog(controls.Dialog{Kind: controls.HotkeysDialog, Seat: p.Seat}))
			}
		}
	})
	b.outdated().fn("getPlayer", func(rt *runtime, c *call) any { return rt.playerOfColor(c.arg(0).text()) })
	b.outdated().fn("getGlobalScriptVar", func(rt *runtime, c *call) any { return getVar(rt.global, c) })
	b.outdated().do("setGlobalScriptVar", func(rt *runtime, c *call) { setVar(rt.global, c) })
	b.outdated().fn("getGlobalScriptTable", func(rt *runtime, c *call) any { return getTable(rt.global, c) })
	b.outdated().do("setGlobalScriptTable", func(rt *runtime, c *call) { setTable(rt.global, c) })
	b.outdated().fn("callLuaFunctionInOtherScript", callInOtherScript)
	b.alias("callLuaFunctionInOtherScriptWithParams", "callLuaFunctionInOtherScript")

	inert := b.inert()
	inert.answers("allowRewindStore flipTable logStyle sendExternalMessage setLookingForPlayers", true)
	inert.answers("chooseInHand chooseInHandOrCancel clearChooseInHand", []any{})
	inert.answers("currentChooseInHand", nil)
	inert.do("storeRewindState", func(_ *runtime, c *call) {
		then, owner := c.arg(0).function(), c.caller()
		c.waitFor(&wait{repeats: 1, holds: []lua.Value{then}, then: func() { owner.call(then, true, false) }})
	})
}

func callInOtherScript(rt *runtime, c *call) any {
	owner := c.arg(0).owner(rt.global)
	return callFunction(owner, &call{rt, c.name, c.args[min(1, len(c.args)):]})
}

func (rt *runtime) objectsWhere(match func(*object) bool) []*object {
	rt.lua.Charge(2 * len(rt.objects))
	return slices.DeleteFunc(rt.living(), func(o *object) bool { return !match(o) })
}

func bindMessages(b members[*runtime]) {
	for _, each := range [...]struct {
		name      string
		broadcast bool
	}{{"print", false}, {"broadcast", true}} {
		b.do(each.name+"ToAll", func(rt *runtime, c *call) {
			rt.say(room.Readers{}, c.arg(0).shown(""), c.arg(1).tint(), each.broadcast)
		})
		b.do(each.name+"ToColor", func(rt *runtime, c *call) {
			rt.say(c.arg(1).player().readers(), c.arg(0).shown(""), c.arg(2).tint(), each.broadcast)
		})
	}
	b.do("log", func(rt *runtime, c *call) { rt.say(owners, logString(c), nil, false) })
	b.fn("logString", func(_ *runtime, c *call) any { return logString(c) })
}

// tint is a message's colour. As in Tabletop Simulator, the message is shown even if that is none.
func (a arg) tint() *controls.Color {
	if _, ok := values.ToColor(a.value); !ok {
		return nil
	}
	return new(a.color())
}

// logString spells a value out, with its tables to a few levels and up to the length of a line.
func logString(c *call) string {
	const deepest = 4
	var text strings.Builder
	if label := c.arg(1).shown(""); label != "" {
		text.WriteString(label + " ")
	}
	var spell func(v lua.Value, depth int)
	spell = func(v lua.Value, depth int) {
		t, isTable := v.(*lua.Table)
		if !isTable || depth == deepest {
			fmt.Fprintf(&text, "%.*s", longestLine, c.lua.Describe(v))
			return
		}
		var entries [][2]lua.Value // since a __tostring could change the table
		for key, value := range t.All() {
			if entries = append(entries, [2]lua.Value{key, value}); len(entries) == longestLine {
				break
			}
		}
		c.lua.Charge(len(entries))
		for _, entry := range entries {
			if text.Len() > longestLine {
				return
			}
			if text.Len() > 0 {
				text.WriteString("\n")
			}
			fmt.Fprintf(&text, "%s%.100s: ", strings.Repeat("  ", depth), c.lua.Describe(entry[0]))
			spell(entry[1], depth+1)
		}
	}
	spell(c.arg(0).value, 0)
	return text.String()
}
