package scripts

import (
	"github.com/baize/baize/internal/lua"
)

// What Wait.collect tells its handler of errors.
const collectUnknown, collectDuplicate = 1, 2

// waitFor adds a wait of the calling script's, which ends with that script.
func (c *call) waitFor(w *wait) *wait {
	if len(c.waits) >= mostWaits {
		c.errorf("scripts may wait for at most %d things", mostWaits)
	}
	c.lua.Charge(5 * callSteps)
	if w.owner = c.caller(); w.owner.ended {
		w.owner = c.current
	}
	return c.addWait(w)
}

// waitToCall has a function called with no arguments, and returns the id by which Wait.stop knows that.
func (c *call) waitToCall(function lua.Value, period float64, repeats int) int {
	w := &wait{period: period, repeats: repeats, stoppable: true, holds: []lua.Value{function}}
	w.then = func() { w.owner.call(function) }
	return c.waitFor(w).id
}

func bindWait(b members[*runtime]) {
	b.fn("frames", func(_ *runtime, c *call) any {
		return c.waitToCall(c.arg(0).function(), frame*float64(c.arg(1).wholeOr(1)), 1)
	})
	b.fn("time", func(_ *runtime, c *call) any {
		repeats := c.arg(2).wholeOr(1)
		if repeats == 0 {
			repeats = 1
		}
		return c.waitToCall(c.arg(0).function(), 1000*c.arg(1).numberOr(0), max(repeats, forever))
	})
	b.fn("condition", waitForCondition)
	b.fn("stop", func(rt *runtime, c *call) any {
		w := rt.waits[c.arg(0).wholeOr(0)]
		if w == nil || !w.stoppable {
			return false
		}
		rt.cancel(w)
		return true
	})
	b.do("stopAll", func(rt *runtime, _ *call) {
		rt.lua.Charge(len(rt.waits))
		rt.cancelWaits(func(w *wait) bool { return w.stoppable })
	})
	b.fn("collect", collect)
	b.variable("COLLECT_UNKNOWN", func(*runtime, *call) any { return collectUnknown }, nil)
	b.variable("COLLECT_DUPLICATE", func(*runtime, *call) any { return collectDuplicate }, nil)
}

func waitForCondition(rt *runtime, c *call) any {
	then, condition, timeout, otherwise := c.arg(0).function(), c.arg(1).function(), c.arg(2).numberOr(forever), c.arg(3).functionOrNil()
	until := rt.clock + 1000*timeout
	w := &wait{period: frame, repeats: forever, stoppable: true, holds: []lua.Value{then, condition, otherwise}}
	w.then = func() {
		met, ok := w.owner.call(condition)
		switch {
		case rt.waits[w.id] == nil: // the condition has stopped it
		case !ok:
			rt.cancel(w)
		case lua.Truthy(met):
			rt.cancel(w)
			w.owner.call(then)
		case timeout >= 0 && rt.clock >= until:
			if rt.cancel(w); otherwise != nil {
				w.owner.call(otherwise)
			}
		}
	}
	return c.waitFor(w).id
}

// collect keeps all that it knows in its table, where that is measured.
func collect(rt *runtime, c *call) any {
	state := rt.lua.NewRecord("expected_ids", c.arg(0).table(), "results", rt.lua.NewTable(), "added", rt.lua.NewTable(),
		"on_finished", c.arg(1).function(), "on_add", c.arg(2).functionOrNil(), "on_error", c.arg(3).functionOrNil())
	state.Set("add", addToCollection)
	state.Set("reset", resetCollection)
	return state
}

var resetCollection = lua.NewFunction("reset", func(c *lua.Call) []lua.Value {
	c.Table(0).Set("results", c.NewTable())
	c.Table(0).Set("added", c.NewTable())
	return nil
})

var addToCollection = lua.NewFunction("add", func(c *lua.Call) []lua.Value {
	state, id, given := c.Table(0), c.Arg(1), append([]lua.Value(nil), c.Args[1:]...)
	part := func(name string) *lua.Table {
		t, ok := state.Field(name).(*lua.Table)
		if !ok {
			c.Expected(0, "collect table")
		}
		return t
	}
	tell := func(handler string, args ...lua.Value) {
		if f := state.Field(handler); f != nil {
			if _, err := c.Call(f, args...); err != nil {
				c.Raise(err)
			}
		}
	}
	expected, missing := false, 0
	for _, each := range part("expected_ids").All() {
		c.Charge(1)
		if each == id {
			expected = true
		} else if part("added").Get(each) == nil {
			missing++
		}
	}
	switch {
	case !expected:
		tell("on_error", append([]lua.Value{float64(collectUnknown)}, given...)...)
	case part("added").Get(id) != nil:
		tell("on_error", append([]lua.Value{float64(collectDuplicate)}, given...)...)
	default:
		part("added").Set(id, true)
		part("results").Set(id, c.Arg(2))
		if tell("on_add", given...); missing == 0 {
			tell("on_finished", state.Field("results"))
		}
	}
	return nil
})

func bindTimer(b members[*runtime]) {
	b.do("create", func(rt *runtime, c *call) {
		p := c.arg(0)
		name, function, parameters := "timer "+p.field("identifier").shown(""), p.field("function_name").text(), p.field("parameters").value
		owner, repeats := p.field("function_owner").owner(c.caller().object), p.field("repetitions").wholeOr(1)
		if repeats <= 0 {
			repeats = forever
		}
		w := &wait{period: 1000 * p.field("delay").numberOr(0), repeats: repeats, timer: name, holds: []lua.Value{parameters, name, function}}
		w.then = func() { owner.callByName(function, parameters) }
		rt.cancel(rt.timers[name])
		c.waitFor(w).owner = owner.scriptOrNew()
		if owner.script.ended {
			rt.cancel(w)
		}
	})
	b.fn("destroy", func(rt *runtime, c *call) any {
		w := rt.timers["timer "+c.arg(0).shown("")]
		rt.cancel(w)
		return w != nil
	})
}

func bindTime(b members[*runtime]) {
	b.variable("time", func(rt *runtime, _ *call) any { return float64(rt.room.Now-rt.startedAt) / 1000 }, nil)
	b.variable("delta_time", func(*runtime, *call) any { return frame / 1000 }, nil)
	b.variable("fixed_delta_time", func(*runtime, *call) any { return frame / 1000 }, nil)
	b.variable("frame_count", func(rt *runtime, _ *call) any { return int(rt.clock/frame + 0.5) }, nil)
}

// startLuaCoroutine runs a function until it first yields, and then once in each frame.
func startLuaCoroutine(rt *runtime, c *call) any {
	owner := c.arg(0).owner(rt.global)
	function := c.functionOf(owner, c.arg(1).text())
	if owner.script.ended {
		return false
	}
	routine := rt.lua.NewCoroutine(function)
	w := &wait{period: frame, repeats: forever, holds: []lua.Value{routine}}
	w.then = func() {
		ok := owner.script.protect(func() {
			if _, err := rt.lua.Resume(routine); err != nil {
				rt.lua.Raise(err)
			}
		})
		if !ok || routine.Done() {
			rt.cancel(w)
		}
	}
	c.waitFor(w).owner = owner.script
	w.then()
	return true
}
