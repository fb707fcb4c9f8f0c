package scripts

import (
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/baize/baize/internal/lua"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// event is the name of a handler, followed by its old spellings.
type event []string

// Every script hears these.
var (
	onLoad                     = event{"onLoad", "onload"}
	onSave                     = event{"onSave"}
	onUpdate                   = event{"onUpdate", "update"}
	onFixedUpdate              = event{"onFixedUpdate", "fixedUpdate"}
	onBlindfold                = event{"onBlindfold"}
	onChat                     = event{"onChat"}
	onObjectCollisionEnter     = event{"onObjectCollisionEnter"}
	onObjectCollisionExit      = event{"onObjectCollisionExit"}
	onObjectCollisionStay      = event{"onObjectCollisionStay"}
	onObjectDestroy            = event{"onObjectDestroy", "onObjectDestroyed"}
	onObjectDrop               = event{"onObjectDrop", "onObjectDropped"}
	onObjectEnterContainer     = event{"onObjectEnterContainer"}
	onObjectEnterScriptingZone = event{"onObjectEnterScriptingZone"}
	onObjectEnterZone          = event{"onObjectEnterZone"}
	onObjectHover              = event{"onObjectHover"}
	onObjectLeaveContainer     = event{"onObjectLeaveContainer"}
	onObjectLeaveScriptingZone = event{"onObjectLeaveScriptingZone"}
	onObjectLeaveZone          = event{"onObjectLeaveZone"}
	onObjectPeek               = event{"onObjectPeek"}
	onObjectPickUp             = event{"onObjectPickUp", "onObjectPickedUp"}
	onObjectRandomize          = event{"onObjectRandomize"}
	onObjectRotate             = event{"onObjectRotate"}
	onObjectSearchEnd          = event{"onObjectSearchEnd"}
	onObjectSearchStart        = event{"onObjectSearchStart"}
	onObjectSpawn              = event{"onObjectSpawn"}
	onObjectStateChange        = event{"onObjectStateChange"}
	onPlayerAction             = event{"onPlayerAction"}
	onPlayerChangeColor        = event{"onPlayerChangeColor", "onPlayerChangedColor"}
	onPlayerChangeTeam         = event{"onPlayerChangeTeam"}
	onPlayerConnect            = event{"onPlayerConnect"}
	onPlayerDisconnect         = event{"onPlayerDisconnect"}
	onPlayerPing               = event{"onPlayerPing"}
	onPlayerTurn               = event{"onPlayerTurn"}
	onPlayerTurnEnd            = event{"onPlayerTurnEnd"}
	onPlayerTurnStart          = event{"onPlayerTurnStart"}
	onScriptingButtonDown      = event{"onScriptingButtonDown"}
	onScriptingButtonUp        = event{"onScriptingButtonUp"}
	tryObjectEnterContainer    = event{"tryObjectEnterContainer", "filterObjectEnterContainer"}
	tryObjectRandomize         = event{"tryObjectRandomize"}
	tryObjectRotate            = event{"tryObjectRotate"}
	tryObjectStateChange       = event{"tryObjectStateChange"}
)

// A script hears these of its own object.
var (
	onCollisionEnter = event{"onCollisionEnter"}
	onCollisionExit  = event{"onCollisionExit"}
	onCollisionStay  = event{"onCollisionStay"}
	onDestroy        = event{"onDestroy"}
	onDrop           = event{"onDrop", "onDropped"}
	onHover          = event{"onHover"}
	onPeek           = event{"onPeek"}
	onPickUp         = event{"onPickUp", "onPickedUp"}
	onRandomize      = event{"onRandomize"}
	onRotate         = event{"onRotate"}
	onSearchEnd      = event{"onSearchEnd"}
	onSearchStart    = event{"onSearchStart"}
	onStateChange    = event{"onStateChange"}
	tryObjectEnter   = event{"tryObjectEnter", "filterObjectEnter"}
	tryRandomize     = event{"tryRandomize"}
	tryRotate        = event{"tryRotate"}
	tryStateChange   = event{"tryStateChange"}
)

var heard = []event{
	onLoad, onSave, onUpdate, onFixedUpdate, onBlindfold, onChat, onObjectCollisionEnter, onObjectCollisionExit, onObjectCollisionStay,
	onObjectDestroy, onObjectDrop, onObjectEnterContainer, onObjectEnterScriptingZone, onObjectEnterZone, onObjectLeaveContainer,
	onObjectLeaveScriptingZone, onObjectLeaveZone, onObjectPeek, onObjectPickUp, onObjectRandomize, onObjectRotate, onObjectSearchEnd,
	onObjectSearchStart, onObjectSpawn, onObjectStateChange, onPlayerAction, onPlayerChangeColor, onPlayerChangeTeam, onPlayerConnect,
	onPlayerDisconnect, onPlayerPing, onPlayerTurn, onPlayerTurnEnd, onPlayerTurnStart, tryObjectEnterContainer, tryObjectRandomize,
	tryObjectRotate, tryObjectStateChange, onCollisionEnter, onCollisionExit, onCollisionStay, onDestroy, onDrop, onPeek, onPickUp,
	onRandomize, onRotate, onSearchEnd, onSearchStart, onStateChange, tryObjectEnter, tryRandomize, tryRotate, tryStateChange,
	onHover, onObjectHover, onScriptingButtonDown, onScriptingButtonUp,
}

// unheard are the handlers of what cannot happen here.
var unheard = strings.Fields(`onExternalMessage onFlick onGroupSort onNumberTyped onObjectFlick
	onObjectLoopingEffect onObjectNumberTyped onObjectPageChange onObjectTriggerEffect onPageChange onPlayerChatTyping
	onPlayerHandChoice onZoneGroupSort`)

// handler returns a script's global function, unless it has none by that name that does anything.
func (s *script) handler(name string) *lua.Function {
	if s == nil || s.ended {
		return nil
	}
	if f, ok := s.env.Globals.Field(name).(*lua.Function); ok && !f.Empty() {
		return f
	}
	return nil
}

func (s *script) handles(e event) bool {
	return slices.ContainsFunc(e, func(name string) bool { return s.handler(name) != nil })
}

// hear calls a script's handlers for an event, and reports whether none returned false.
func (s *script) hear(e event, args ...any) (allowed bool) {
	allowed = true
	var last *lua.Function
	for _, name := range e {
		if f := s.handler(name); f != nil && f != last {
			result, _ := s.call(f, args...)
			last, allowed = f, allowed && result != false
		}
	}
	return allowed
}

// askAll has every script hear an event now.
func (rt *runtime) askAll(e event, args ...any) (allowed bool) {
	allowed = true
	for _, s := range rt.scripts {
		allowed = s.hear(e, args...) && allowed
	}
	return allowed
}

// tellAll is askAll for an event that needs no answer. Unless a script is waiting for it, each handler is
// a job of its own, ahead of the others, so that the budget can come between them.
func (rt *runtime) tellAll(e event, args ...any) {
	if rt.current != nil {
		rt.lua.Charge(len(rt.scripts))
		rt.askAll(e, args...)
		return
	}
	for _, s := range rt.scripts {
		if s.handles(e) {
			rt.urgent = append(rt.urgent, func() { s.hear(e, args...) })
		}
	}
}

// tell has an object's script hear one event, and every script another.
func (rt *runtime) tell(o *object, own event, ownArgs []any, all event, args ...any) {
	o.script.hear(own, ownArgs...)
	rt.tellAll(all, args...)
}

// setFrames has each frame announced for as long as a script has a handler for it (rule L8).
func (rt *runtime) setFrames(on bool) {
	switch {
	case on && rt.frames == nil:
		rt.frames = rt.addWait(&wait{period: frame, repeats: forever, then: func() {
			rt.tellAll(onUpdate)
			rt.tellAll(onFixedUpdate)
		}})
	case !on && rt.frames != nil:
		rt.cancel(rt.frames)
		rt.frames = nil
	}
}

func (rt *runtime) hearSignal(signal scene.Event, actor *room.Player) {
	var ping struct{ Position scene.Vec3 }
	if signal.Name == "ping" && actor != nil && json.Unmarshal(signal.Data, &ping) == nil {
		p := rt.playerFor(actor)
		rt.later(func() { rt.tellAll(onPlayerPing, p, rt.space.GamePoint(ping.Position), rt.objectAt(ping.Position)) })
	}
}

// turning returns an object's spin and its flip in degrees, and the flip that is half a turn from that.
func (o *object) turning() (spin, flip, opposite float64) {
	angles := o.transform().Rotation
	flip = math.Mod(math.Round(angles[2]/15)*15, 360)
	return math.Mod(math.Round(angles[1]/15)*15, 360), flip, math.Mod(flip+180, 360)
}
