package scripts

import (
	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/room"
)

// scriptingKey is the handler of one of the ten keys that every script hears, counted from 1.
type scriptingKey int

// listenToPlayers offers the scripting keys, and asks for reports of hovering, while a script wants them.
func (rt *runtime) listenToPlayers(all wants) {
	var keys []any
	for key := scriptingKey(1); key <= 10 && all&wantsKeys != 0; key++ {
		keys = append(keys, key)
	}
	for _, err := range [...]error{rt.controls.SetScriptingKeys(keys), rt.controls.ListenForHovering(all&wantsHovering != 0)} {
		if err != nil {
			rt.report(rt.global.scriptOrNew(), err)
		}
	}
}

// hover tells the scripts that a player points at a piece, or at none, unless they know that.
func (rt *runtime) hover(by *room.Player, over room.Key) {
	o := rt.byKey[over]
	if rt.hovered[by.ID] == o {
		return
	}
	if o == nil {
		delete(rt.hovered, by.ID)
		rt.tellAll(onObjectHover, colorOf(by), nil)
		return
	}
	rt.hovered[by.ID] = o
	rt.tell(o, onHover, []any{colorOf(by)}, onObjectHover, colorOf(by), o)
}

func bindHighlights(b members[*object]) {
	b.do("highlightOn", highlightOn)
	b.do("highlightOff", func(o *object, c *call) {
		c.cancel(o.fading)
		o.controls().ClearHighlight()
	})
	b.fn("getHighlightColor", func(o *object, _ *call) any {
		h, found := o.controls().Highlight()
		return ifFound(h.Color, found)
	})
}

func highlightOn(o *object, c *call) {
	color, seconds := c.arg(0).color(), c.arg(1).numberOr(0)
	if o.piece == nil {
		c.note(noEffect("Object.highlightOn, of anything but a piece,"))
		return
	}
	c.must(c.controlsOf(o).SetHighlight(controls.Highlight{Color: color}))
	if c.cancel(o.fading); seconds > 0 && !o.dead {
		o.fading = c.after(1000*seconds, func() { o.controls().ClearHighlight() })
	}
}
