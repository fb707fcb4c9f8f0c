package scripts

import (
	"sync"

	"github.com/baize/baize/internal/lua"
)

// baseName is the class whose members are global functions.
const baseName = "Base"

// api is every class that scripts can reach.
type api struct {
	all []*class
	// statics are the classes of which each script has one instance, under the class's name.
	statics []*class

	base, object, player, ui, action, component, request *class
}

var theAPI = sync.OnceValue(func() *api {
	a := &api{}
	a.base = define(a, baseName, bindBase, bindSpawning, bindMessages)
	a.object = define(a, "Object", bindObject, bindVariables, bindTransform, bindForces, bindContainers, bindDealing, bindButtons,
		bindCustom, bindRotationValues, bindLinks, bindScripting, bindSurroundings, bindHiding, bindHighlights, bindDrawing, bindAbsentOfObject, func(b members[*object]) { bindBehaviors(a, b) })
	a.player, a.ui = define(a, "Player instance", bindPlayer, bindHand, bindDialogs), define(a, "UI", bindUI)
	a.action, a.component, a.request = define(a, "Player.Action", bindActions), define(a, "Component", bindComponent), define(a, "WebRequest instance", bindRequest)
	a.statics = []*class{
		define(a, "Backgrounds", bindBackgrounds), define(a, "Grid", bindGrid), define(a, "Hands", bindHands), define(a, "Info", bindInfo),
		define(a, "Lighting", bindLighting), define(a, "MusicPlayer", bindMusicPlayer), define(a, "Notes", bindNotes),
		define(a, "Physics", bindPhysics), define(a, "Player", bindPlayers), define(a, "Tables", bindTables), define(a, "Time", bindTime),
		define(a, "Timer", bindTimer), define(a, "Turns", bindTurns), define(a, "Wait", bindWait), define(a, "WebRequest", bindWebRequest),
	}
	bindNotes(members[*runtime]{class: a.base, old: true})
	return a
})

func define[T any](a *api, name string, binders ...func(members[T])) *class {
	b := newClass[T](&a.all, name)
	for _, bind := range binders {
		bind(b)
	}
	return b.class
}

// globalsFor returns the names and the values that a room's scripts share.
func (a *api) globalsFor(rt *runtime) []lua.Value {
	globals := []lua.Value{"Global", rt.global, "UI", rt.global.part(a.ui)}
	for _, k := range a.statics {
		globals = append(globals, k.name, rt.instanceOf(k, rt))
	}
	base := rt.instanceOf(a.base, rt)
	for _, m := range a.base.members {
		globals = append(globals, m.name, base.bind(m))
	}
	return globals
}

// part returns an object's UI, or one of its behaviours.
func (o *object) part(k *class) *instance {
	if o.parts == nil {
		o.parts = map[*class]*instance{}
	}
	if o.parts[k] == nil {
		o.parts[k] = o.rt.instanceOf(k, o)
	}
	return o.parts[k]
}
