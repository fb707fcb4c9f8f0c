package scripts

import (
	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/internal/lua"
)

// controlSteps is what a control costs to make or to change, with its record.
const controlSteps = 200

// controlsOf returns an object's controls, to change. Those of one that has only just gone are thrown away.
func (c *call) controlsOf(o *object) *controls.Surface {
	c.lua.Charge(controlSteps)
	if o == c.surface {
		c.must(errOnlyPieces)
	}
	c.changeable(o)
	return o.controls()
}

func (o *object) controls() *controls.Surface {
	if o.dead || o == o.rt.surface {
		return o.rt.controls.On(controls.Place{Zone: " "}) // no zone has this id, so the next flush forgets it
	}
	return o.rt.controls.On(o.place())
}

// readButton lays a script's parameters over a button. The handler's key differs for an input.
func readButton(p arg, b controls.Button, handlerKey string) controls.Button {
	handler, _ := b.Handler.(named)
	handler.function = shortened(p.field(handlerKey).shown(handler.function), longestLine)
	if handler.owner = p.field("function_owner").owner(handler.owner); handler.owner == nil {
		handler.owner = p.global
	}
	b.Handler, b.Label, b.Tooltip = handler, p.field("label").shown(b.Label), p.field("tooltip").shown(b.Tooltip)
	b.Position, b.Rotation, b.Scale = p.field("position").vectorOr(b.Position), p.field("rotation").vectorOr(b.Rotation), p.field("scale").vectorOr(b.Scale)
	b.Width, b.Height, b.FontSize = p.field("width").numberOr(b.Width), p.field("height").numberOr(b.Height), p.field("font_size").numberOr(b.FontSize)
	b.Color, b.FontColor = p.field("color").colorOr(b.Color), or(p.field("font_color"), arg.fontColor, b.FontColor)
	b.HoverColor, b.PressColor = p.field("hover_color").colorOrNil(b.HoverColor), p.field("press_color").colorOrNil(b.PressColor)
	return b
}

func readInput(p arg, in controls.Input) controls.Input {
	in.Button, in.Value = readButton(p, in.Button, "input_function"), p.field("value").shown(in.Value)
	in.Alignment, in.Validation, in.Tab = p.field("alignment").wholeOr(in.Alignment), p.field("validation").wholeOr(in.Validation), p.field("tab").wholeOr(in.Tab)
	return in
}

func describeButton(b controls.Button, index int, handlerKey string) record {
	handler, _ := b.Handler.(named)
	described := record{
		"index", index, handlerKey, handler.function, "function_owner", handler.owner, "label", b.Label, "tooltip", b.Tooltip,
		"position", b.Position, "rotation", b.Rotation, "scale", b.Scale, "width", b.Width, "height", b.Height, "font_size", b.FontSize,
		"color", b.Color, "font_color", b.FontColor,
	}
	if b.HoverColor != nil {
		described = append(described, "hover_color", *b.HoverColor)
	}
	if b.PressColor != nil {
		described = append(described, "press_color", *b.PressColor)
	}
	return described
}

// listOrNil is for the functions that return nil in place of an empty list.
func listOrNil(list []record) any {
	if len(list) == 0 {
		return nil
	}
	return list
}

// edited reports whether there was a control to remove or an element to change, and tells owners if there
// was none. That is no error, since published games do it as they start, and go on.
func (c *call) edited(o *object, found bool, what string) bool {
	if !found && !o.dead {
		c.note(noSuchControl(c.caller().title(), c.name, what))
	}
	return found
}

// mustFind fails a call that edits a button or an input which is not there, unless its object has only just gone.
func (c *call) mustFind(o *object, found bool, index int) bool {
	if !found && !o.dead {
		c.errorf("%s has none with the index %d", o.title(), index)
	}
	return found
}

func bindButtons(b members[*object]) {
	// Games hand over nil for a control that they do not want, and Tabletop Simulator answers false.
	b.fn("createButton", func(o *object, c *call) any {
		if c.arg(0).given() {
			button := readButton(c.arg(0), controls.NewButton(), "click_function")
			c.must(c.controlsOf(o).AddButton(button))
		}
		return c.edited(o, c.arg(0).given(), "a button")
	})
	b.fn("createInput", func(o *object, c *call) any {
		if c.arg(0).given() {
			in := readInput(c.arg(0), controls.NewInput())
			c.must(c.controlsOf(o).AddInput(in))
		}
		return c.edited(o, c.arg(0).given(), "an input")
	})
	b.fn("editButton", func(o *object, c *call) any {
		index := c.arg(0).field("index").wholeOr(0)
		button, found := c.controlsOf(o).Button(index)
		if found {
			c.must(o.controls().EditButton(index, readButton(c.arg(0), button, "click_function")))
		}
		return c.mustFind(o, found, index)
	})
	b.fn("editInput", func(o *object, c *call) any {
		index := c.arg(0).field("index").wholeOr(0)
		in, found := c.controlsOf(o).Input(index)
		if found {
			c.must(o.controls().EditInput(index, readInput(c.arg(0), in)))
		}
		return c.mustFind(o, found, index)
	})
	b.fn("removeButton", func(o *object, c *call) any {
		return c.edited(o, c.controlsOf(o).RemoveButton(c.arg(0).whole()), "a button")
	})
	b.fn("removeInput", func(o *object, c *call) any {
		return c.edited(o, c.controlsOf(o).RemoveInput(c.arg(0).whole()), "an input")
	})
	b.do("clearButtons", func(o *object, c *call) { c.controlsOf(o).ClearButtons() })
	b.do("clearInputs", func(o *object, c *call) { c.controlsOf(o).ClearInputs() })
	b.fn("getButtons", func(o *object, c *call) any {
		var list []record
		for i, button := range o.controls().Buttons() {
			c.lua.Charge(controlSteps)
			list = append(list, describeButton(button, i, "click_function"))
		}
		return listOrNil(list)
	})
	b.fn("getInputs", func(o *object, c *call) any {
		var list []record
		for i, in := range o.controls().Inputs() {
			c.lua.Charge(controlSteps)
			list = append(list, append(describeButton(in.Button, i, "input_function"), "value", in.Value, "alignment", in.Alignment, "validation", in.Validation, "tab", in.Tab))
		}
		return listOrNil(list)
	})
	b.do("addContextMenuItem", addMenuItem)
	b.do("clearContextMenu", clearMenu)
}

func addMenuItem(o *object, c *call) {
	label, function := c.arg(0).shown(""), c.arg(1).function()
	c.must(c.controlsOf(o).AddMenuItem(controls.MenuItem{Handler: callback{c.caller(), function}, Label: label, KeepOpen: c.arg(2).truthOr(false)}))
	o.menu = append(o.menu, function)
}

func clearMenu(o *object, c *call) {
	c.controlsOf(o).ClearMenu()
	o.menu = []lua.Value{}
}
