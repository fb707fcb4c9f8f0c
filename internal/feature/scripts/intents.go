package scripts

import (
	"slices"
	"strconv"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/internal/lua"
	"github.com/baize/baize/room"
)

// mostBehind is how many jobs may wait before a press is refused.
const mostBehind = 10_000

// pressed is the event of a control that has been used. Its handlers run once that is committed, and
// before the intent is answered.
type pressed struct {
	by    room.Player
	calls []controls.Call
}

// named is the handler of a button or an input, which is looked up when it is used.
type named struct {
	owner    *object
	function string
}

// callback is the handler of a menu item, a hotkey or a dialog.
type callback struct {
	owner    *script
	function lua.Value
}

// press uses a button, a toggle, a menu item or a hotkey of a script's, or answers its dialog.
type press struct {
	intents.Header
	controls.Press
}

func (in *press) Apply(a *intents.Act) *intents.Refusal {
	return use(a, func(set *controls.Set) ([]controls.Call, *intents.Refusal) { return set.Press(a.Actor(), in.Press) })
}

// input sets a script's input, slider or dropdown, or answers its dialog.
type input struct {
	intents.Header
	controls.Entry
}

func (in *input) Apply(a *intents.Act) *intents.Refusal {
	return use(a, func(set *controls.Set) ([]controls.Call, *intents.Refusal) { return set.Input(a.Actor(), in.Entry) })
}

func use(a *intents.Act, on func(*controls.Set) ([]controls.Call, *intents.Refusal)) *intents.Refusal {
	rt := intents.StateOf[*life](a).current()
	if rt == nil {
		return intents.Refuse(intents.NotFound, noControl)
	}
	if len(rt.jobs) > mostBehind {
		return intents.Refuse(intents.Limit, busy)
	}
	calls, no := on(rt.controls)
	if no != nil {
		return no
	}
	// A dialog must close all the same.
	if slices.ContainsFunc(calls, func(c controls.Call) bool { return c.Type != controls.DialogBox && rt.scriptFor(c).stopped() }) {
		return intents.Refuse(intents.Forbidden, notAnswering)
	}
	rt.room.Announce(pressed{*a.Actor(), calls}, a.Actor().ID)
	return nil
}

// scriptFor returns the one script that is to answer a control, or nil.
func (rt *runtime) scriptFor(c controls.Call) *script {
	switch handler := c.Handler.(type) {
	case named:
		return handler.owner.script
	case callback:
		return handler.owner
	}
	if owner := rt.targetOf(c); owner != nil && c.Type == controls.XMLElement {
		return owner.script
	}
	return nil
}

// objectIn returns the object of a place, or nil if it has gone.
func (rt *runtime) objectIn(place controls.Place) *object {
	switch {
	case place.Piece != 0:
		return rt.byKey[place.Piece]
	case place.Zone != "":
		return rt.byZone[place.Zone]
	}
	return rt.global
}

// targetOf returns the object whose function an XML element names, or nil.
func (rt *runtime) targetOf(c controls.Call) *object {
	switch c.Target {
	case "":
		return rt.objectIn(c.Place)
	case "Global":
		return rt.global
	}
	return rt.withGUID(c.Target)
}

func (rt *runtime) answer(p pressed) {
	if len(p.calls) == 1 && p.calls[0].Type == controls.HoverListener { // nobody asks for it, so its errors are not repeated
		rt.hover(&p.by, p.calls[0].Over)
		return
	}
	rt.pressing = true
	defer func() { rt.pressing = false }()
	color := colorOf(&p.by)
	for _, c := range p.calls {
		on := rt.objectIn(c.Place)
		if on == nil { // it has gone since
			continue
		}
		switch handler := c.Handler.(type) {
		case named:
			if c.Type == controls.PieceInput {
				handler.owner.answerByName(handler.function, on, color, c.Value, c.Editing)
			} else {
				handler.owner.answerByName(handler.function, on, color, c.Alt)
			}
		case callback:
			handler.owner.call(handler.function, rt.callbackArguments(c, on, color)...)
		case scriptingKey:
			if c.Up {
				rt.tellAll(onScriptingButtonUp, int(handler), color)
			} else {
				rt.tellAll(onScriptingButtonDown, int(handler), color)
			}
		default:
			if c.Type == controls.XMLElement {
				rt.answerElement(c, on, &p.by)
			}
		}
	}
}

func (rt *runtime) callbackArguments(c controls.Call, on *object, color string) []any {
	switch position := rt.space.GamePoint(c.Position); {
	case c.Type == controls.HotkeyEntry:
		return []any{color, rt.byKey[c.Over], position, c.Up}
	case c.Type == controls.MenuEntry && on == rt.global:
		return []any{color, position}
	case c.Type == controls.MenuEntry:
		return []any{color, on.transform().Position, on}
	case c.Dialog == controls.OptionsDialog:
		return []any{c.Value, c.Index, color}
	case c.Dialog == controls.ColorDialog:
		return []any{c.Color, color}
	case c.Dialog == controls.ConfirmDialog:
		return []any{color}
	}
	return []any{c.Value, color}
}

func (rt *runtime) answerElement(c controls.Call, on *object, by *room.Player) {
	owner := rt.targetOf(c)
	if owner == nil {
		rt.fail(on.scriptOrNew(), failed(on.title(), "its XML calls a function of "+strconv.Quote(shortened(c.Target, 100))+", which is not on the table"))
		return
	}
	owner.answerByName(c.Function, rt.playerFor(by), c.Value, orNil(c.ElementID))
}

// answerByName runs the function that a control names. A name that is none is no error, since games give
// one to each button that is only a label.
func (o *object) answerByName(name string, args ...any) {
	if f := o.function(name); f != nil {
		o.script.call(f, args...)
	} else {
		o.rt.note(noFunction(o.title(), name))
	}
}
