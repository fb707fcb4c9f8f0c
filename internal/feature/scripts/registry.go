package scripts

import (
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/internal/lua"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// object is a piece, a zone, the table's script or the table's top, as scripts hold it. It lasts for as
// long as its piece is on the table, in one state. Afterwards it can still be read.
type object struct {
	instance
	guid string
	// One of piece and zone is set, but for Global and the table's top.
	piece *room.Entity
	zone  *scene.Zone
	// form is the piece's state when the object was made.
	form   int
	script *script
	// unloaded is whether its script's text has yet to run, and spawning whether its first frame has yet to end.
	unloaded, spawning bool
	// dead is whether it has left the table, and buried whether that was in an earlier frame.
	dead, buried, doomed bool
	// kept has the variables that only scripts use, and menu the handlers of its menu's items.
	kept map[string]lua.Value
	menu []lua.Value
	// parts are its UI and its behaviours.
	parts map[*class]*instance
	// remainder is the last card of a deck that has been used up.
	remainder   *object
	untouchable bool
	// hiders have the seats that it is hidden from, by the names that scripts give them.
	hiders map[string][]scene.Seat
	// fading ends its highlight.
	fading *wait
	motion
	surroundings
}

// registry knows the object of each piece and zone.
type registry struct {
	global, surface *object
	// objects are in the order in which they came. A dead one stays until the next review.
	objects []*object
	byKey   map[room.Key]*object
	byZone  map[string]*object
	// started is false while the first objects are listed, which is no event.
	started bool
	// departed are the objects that have died since the last review.
	departed map[room.Key]*object
	deaths   int
}

func newRegistry() registry {
	return registry{byKey: map[room.Key]*object{}, byZone: map[string]*object{}, departed: map[room.Key]*object{}}
}

func (rt *runtime) newObject() *object {
	o := &object{}
	o.instance = instance{rt: rt, class: rt.api.object, self: o}
	return o
}

// IsNil makes an object that is gone equal to nil, as in Tabletop Simulator.
func (o *object) IsNil() bool { return o.buried }

func (o *object) String() string {
	if o == o.rt.global {
		return "Global (LuaGlobalScriptManager)"
	}
	return o.internalName() + "(Clone) (LuaGameObjectScript)"
}

// Holds names what the object keeps alive, so that it is measured.
func (o *object) Holds(visit func(lua.Value)) {
	o.instance.Holds(visit)
	for _, v := range o.kept {
		visit(v)
	}
	for _, v := range o.menu {
		visit(v)
	}
	if o.script != nil && o.script.overruns < mostOverruns {
		visit(o.script.env.Globals)
	}
	if o.dead { // the room no longer counts its texts
		for _, text := range o.scripted().Texts() {
			visit(text)
		}
	}
}

func (o *object) alive() bool {
	return !o.dead && (o.piece == nil || o.rt.room.At(o.piece.Key()) == o.piece)
}

func (o *object) is(kind catalog.Kind) bool { return o.piece != nil && o.piece.Kind() == kind }

func (o *object) place() controls.Place {
	switch {
	case o.piece != nil:
		return controls.Place{Piece: o.piece.Key()}
	case o.zone != nil:
		return controls.Place{Zone: o.zone.ID}
	}
	return controls.Place{}
}

// scripted returns what the object has for scripts, to read.
func (o *object) scripted() *scene.Scripted {
	switch {
	case o.piece != nil:
		return &o.piece.Scripted
	case o.zone != nil:
		return &o.zone.Scripted
	case o == o.rt.global:
		return new(o.rt.room.TableScripted())
	}
	return &scene.Scripted{}
}

func (o *object) editScripted(change func(*scene.Scripted)) func() *intents.Refusal {
	return func() *intents.Refusal {
		switch r := o.rt.room; {
		case o.piece != nil:
			return intents.NotPossible(r.EditScripted(o.piece.Key(), change))
		case o.zone != nil:
			return intents.NotPossible(r.EditZoneScripted(o.zone.ID, change))
		case o == o.rt.global:
			return intents.NotPossible(r.EditTableScripted(change))
		}
		return intents.NotPossible(errOnlyPieces)
	}
}

// specOf returns an entity as the importer's functions take it, without its contents.
func specOf(e *room.Entity) *scene.Entity {
	return &scene.Entity{Prefab: e.Prefab, Traits: e.Traits, Scripted: e.Scripted}
}

// isObject leaves out avatars, plain scenery, and what Tabletop Simulator calls an attachment.
func isObject(e *room.Entity) bool {
	attached := e.WeldTop() != nil && e.TTS != nil && e.TTS.Name != ""
	return e.Kind() != catalog.Avatar && !attached && (!e.Scenery || e.GUID != "" || e.HasScript())
}

// guidFor returns the GUID of a piece that has none, which is the same inside a container and out of it.
func guidFor(name any) string {
	sum := fnv.New32a()
	_, _ = fmt.Fprint(sum, "guid of ", name) // a hash takes every write
	return fmt.Sprintf("%06x", sum.Sum32()&0xffffff)
}

// syncPiece brings the object of a key up to date with the room. It runs no Lua.
func (rt *runtime) syncPiece(key room.Key) {
	o, e := rt.byKey[key], rt.room.At(key)
	if e != nil && !isObject(e) {
		e = nil
	}
	switched := o != nil && e == o.piece && e.State.State != o.form
	if o != nil && (e != o.piece || switched) {
		rt.retire(o)
	}
	if e != nil && rt.byKey[key] == nil {
		next := rt.enrol(e, nil)
		if switched {
			rt.afterSpawn(next, func() { rt.tell(next, onStateChange, []any{o.guid}, onObjectStateChange, next, o.guid) })
		}
	}
	if present := rt.byKey[key]; present != nil {
		rt.noteMove(present)
	}
}

func (rt *runtime) syncZone(id string) {
	switch o, z := rt.byZone[id], rt.room.Zone(id); {
	case o != nil && z == nil:
		rt.retire(o)
	case o != nil:
		o.zone = z
		rt.noteMove(o)
	case z != nil:
		rt.noteMove(rt.enrol(nil, z))
	}
}

// enrol makes the object of a piece or a zone. Once the scripts have started, it spawns for a frame.
func (rt *runtime) enrol(e *room.Entity, z *scene.Zone) *object {
	o := rt.newObject()
	o.piece, o.zone, o.unloaded, o.spawning, o.newcomer = e, z, true, rt.started, rt.started
	if o.guid = o.scripted().GUID; e != nil {
		o.form, rt.byKey[e.Key()] = e.State.State, o
	} else {
		rt.byZone[z.ID] = o
	}
	rt.objects = append(rt.objects, o)
	if o.guid == "" {
		o.guid = guidFor(o.place().Zone)
		if e != nil {
			o.guid = guidFor(e.Key())
		}
		o.guid = rt.room.FreeGUID(o.guid)
		if rt.act != nil {
			o.storeGUID()
		} else {
			rt.later(o.storeGUID)
		}
	}
	rt.afterSpawn(o, func() {
		o.load()
		o.spawning = false
		o.callOnLoad()
		rt.tellAll(onObjectSpawn, o)
	})
	return o
}

func (o *object) storeGUID() {
	if o.alive() {
		o.rt.try(o.editScripted(func(s *scene.Scripted) { s.GUID = o.guid })) // six letters pass every limit
	}
}

// afterSpawn does something in the next frame, if the object is still there.
func (rt *runtime) afterSpawn(o *object, then func()) {
	if rt.started {
		rt.after(frame, func() {
			if o.alive() {
				then()
			}
		})
	}
}

// retire ends an object whose piece or zone has gone. Its script hears of that in a job.
func (rt *runtime) retire(o *object) {
	rt.controls.On(o.place()).Clear()
	if o.piece != nil {
		delete(rt.byKey, o.piece.Key())
		rt.departed[o.piece.Key()] = o
		o.restore()
	} else {
		delete(rt.byZone, o.zone.ID)
	}
	rt.cancel(o.fading)
	o.dead, o.flight = true, nil
	rt.deaths++
	rt.later(func() {
		rt.leaveNeighbours(o)
		if o.script != nil && o.piece != nil && rt.room.Item(o.piece.Key()) != nil {
			o.script.save()
		}
		o.announceEnd()
		rt.later(func() { // after the other events of its going
			o.buried = true
			if o.script != nil {
				o.script.end()
			}
		})
	})
}

// restore takes back what the room does not keep of a script's doings to a piece.
func (o *object) restore() {
	if o.flight != nil && o.rt.room.At(o.piece.Key()) == o.piece {
		o.rt.room.Suspend(o.piece, false)
	}
	o.rt.room.Veil(o.piece)
}

func (o *object) announceEnd() {
	if !o.doomed {
		o.doomed = true
		o.rt.tell(o, onDestroy, nil, onObjectDestroy, o)
	}
}

// living returns the objects on the table. The list is the caller's.
func (rt *runtime) living() []*object {
	rt.lua.Charge(len(rt.objects) / 4)
	return slices.DeleteFunc(slices.Clone(rt.objects), func(o *object) bool { return o.dead })
}

// objectOf returns the object of a piece that is on the table or has only just left it, or nil.
func (rt *runtime) objectOf(key room.Key) *object {
	if o := rt.byKey[key]; o != nil {
		return o
	}
	return rt.departed[key]
}

func (rt *runtime) withGUID(guid string) *object {
	if e := rt.room.WithGUID(guid); e != nil {
		return rt.byKey[e.Key()]
	}
	if z := rt.room.ZoneWithGUID(guid); z != nil {
		return rt.byZone[z.ID]
	}
	if guid == rt.global.guid {
		return rt.global
	}
	return nil
}
