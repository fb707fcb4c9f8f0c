package scripts

import (
	"github.com/baize/baize/internal/lua"
	"github.com/baize/baize/room/scene"
)

func bindScripting(b members[*object]) {
	b.fn("call", callFunction)
	b.fn("getVar", getVar)
	b.do("setVar", setVar)
	b.fn("getTable", getTable)
	b.do("setTable", setTable)
	b.fn("getLuaScript", func(o *object, _ *call) any { return o.scripted().Script })
	b.do("setLuaScript", func(o *object, c *call) { c.setScript(o, c.arg(0).textOr("")) })
	b.fn("reload", reload)
}

func callFunction(o *object, c *call) any {
	function := c.functionOf(o, c.arg(0).text())
	return c.callLua(o.script, function, c.arg(1).value)
}

// function returns a global of an object's script, or nil.
func (o *object) function(name string) lua.Value {
	if o.load(); o.script == nil {
		return nil
	}
	return o.script.env.Globals.Field(name)
}

// functionOf is function for a call that fails without it.
func (c *call) functionOf(o *object, name string) lua.Value {
	function := o.function(name)
	if o.script.stopped() {
		c.errorf("the script of %s has been stopped", o.title())
	} else if function == nil {
		c.errorf("%s has no function %.100q", o.title(), name)
	}
	return function
}

// callByName runs a timer's or a callback's function as a call of its own, unless its script has ended.
func (o *object) callByName(name string, args ...any) {
	if f := o.function(name); f != nil {
		o.script.call(f, args...)
	} else if s := o.scriptOrNew(); !s.ended {
		o.rt.fail(s, noFunction(o.title(), name))
	}
}

func getVar(o *object, c *call) any {
	name := c.arg(0).text()
	if o.load(); o.script == nil {
		return nil
	}
	value := o.script.env.Globals.Field(name)
	switch value.(type) {
	case *lua.Table, *lua.Function: // through which the caller can change its variables
		o.script.touch()
	}
	return value
}

func setVar(o *object, c *call) { c.setGlobal(o, c.arg(0).text(), c.arg(1).value) }

func (c *call) setGlobal(o *object, name string, value lua.Value) {
	if o.script == nil {
		c.lua.Charge(pieceSteps)
	}
	o.load()
	o.scriptOrNew().touch()
	o.script.env.Globals.Set(name, value)
}

func getTable(o *object, c *call) any {
	name := c.arg(0).text()
	if o.load(); o.script == nil {
		return nil
	}
	if t, ok := o.script.env.Globals.Field(name).(*lua.Table); ok {
		return c.copyOf(t)
	}
	return nil
}

func setTable(o *object, c *call) {
	c.setGlobal(o, c.arg(0).text(), or(c.arg(1), func(a arg) lua.Value { return c.copyOf(a.table()) }, nil))
}

// copyOf copies a table at every depth, since that is how one passes between scripts.
func (c *call) copyOf(original *lua.Table) *lua.Table {
	const tableBytes, entryBytes = 128, 64
	copies := map[*lua.Table]*lua.Table{original: c.lua.NewTable()}
	for left := []*lua.Table{original}; len(left) > 0; left = left[1:] {
		made := copies[left[0]]
		made.SetMetatable(left[0].Metatable())
		c.lua.Alloc(tableBytes)
		for key, value := range left[0].All() {
			c.lua.Charge(4)
			c.lua.Alloc(entryBytes)
			if inner, ok := value.(*lua.Table); ok {
				if copies[inner] == nil {
					copies[inner], left = c.lua.NewTable(), append(left, inner)
				}
				value = copies[inner]
			}
			made.Set(key, value)
		}
	}
	return copies[original]
}

// setScript replaces an object's text. That runs at once if there was none or the object is still
// spawning, and otherwise once it is reloaded.
func (c *call) setScript(o *object, source string) {
	fresh := o.spawning || o.scripted().Script == ""
	c.editScripted(o, func(s *scene.Scripted) { s.Script = source })
	if !fresh || !o.alive() {
		return
	}
	if o.unloaded = true; !o.spawning {
		c.afterSpawn(o, func() {
			o.load()
			o.callOnLoad()
		})
	}
}

// reload gives a piece or a zone a new object, whose script starts from its saved state.
func reload(o *object, c *call) any {
	if o.piece == nil && o.zone == nil {
		c.must(errOnlyPieces)
	}
	if o.script != nil && o.alive() {
		o.script.save()
	}
	c.editScripted(o, func(*scene.Scripted) {}) // which fails where nothing may be changed
	c.lua.Charge(pieceSteps)
	if o.announceEnd(); !o.alive() {
		return o
	}
	c.retire(o)
	next := c.enrol(o.piece, o.zone)
	c.noteMove(next)
	return next
}
