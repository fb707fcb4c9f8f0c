package scripts

import (
	"slices"

	"github.com/baize/baize/internal/feature/turns"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// watch turns what has happened in the room into jobs. It runs no Lua, and changes nothing.
func (rt *runtime) watch(c *room.Changes) {
	rt.catchUp(rt.room.Now)
	// What scripts did themselves has been absorbed already, and only their own events have no actor.
	rt.absorb(c.Writes, slices.DeleteFunc(slices.Clone(c.Events), func(e room.Event) bool { return e.Actor == "" && isOwnEvent(e) }))
	for _, e := range c.Moved {
		if o := rt.byKey[e.Key()]; o != nil {
			rt.noteMove(o)
		}
	}
	if c.Players {
		rt.reviewPlayers()
	}
	clear(rt.departed)
}

func isOwnEvent(e room.Event) bool {
	switch e.What.(type) {
	case room.Entered, room.Left, room.Shuffled:
		return true
	}
	return false
}

// absorb brings the objects up to date with some writes, and adds a job for each event that scripts hear.
func (rt *runtime) absorb(writes []room.Write, events []room.Event) {
	for _, w := range writes {
		for _, record := range [...]any{w.Before, w.After} {
			switch record := record.(type) {
			case *room.State:
				rt.syncPiece(w.Key)
			case *scene.Zone:
				rt.syncZone(record.ID)
			case *scene.Link:
				rt.controls.ArtChanged()
				rt.later(func() {})
			}
		}
	}
	for _, e := range events {
		if rt.act == nil || isOwnEvent(e) {
			rt.hearEvent(e)
		}
	}
}

func (rt *runtime) hearEvent(e room.Event) {
	o, actor := rt.objectOf(e.Piece), rt.room.Player(e.Actor)
	color := colorOf(actor)
	switch what := e.What.(type) {
	case pressed:
		rt.later(func() { rt.answer(what) })
	case turns.Passed:
		rt.later(func() { rt.turnPassed(what) })
	case scene.Event:
		rt.hearSignal(what, actor)
	}
	if o == nil {
		return
	}
	tell := func(own event, ownArgs []any, all event, args ...any) {
		rt.later(func() { rt.tell(o, own, ownArgs, all, args...) })
	}
	switch what := e.What.(type) {
	case room.PickedUp:
		o.pickedUpAt = o.transform()
		tell(onPickUp, []any{color}, onObjectPickUp, color, o)
	case room.Dropped:
		tell(onDrop, []any{color}, onObjectDrop, color, o)
	case room.Entered:
		if container := rt.objectOf(what.Container); container != nil {
			tell(nil, nil, onObjectEnterContainer, container, o)
		}
	case room.Left:
		if container := rt.objectOf(what.Container); container != nil {
			tell(nil, nil, onObjectLeaveContainer, container, o)
		}
	case room.Shuffled:
		if actor != nil {
			tell(onRandomize, []any{color}, onObjectRandomize, o, color)
		}
	case room.Tossed:
		o.stir()
		tell(onRandomize, []any{color}, onObjectRandomize, o, color)
	case room.Flipped:
		spin, flip, was := o.turning()
		tell(onRotate, []any{spin, flip, color, spin, was}, onObjectRotate, o, spin, flip, color, spin, was)
	case room.Peeked:
		tell(onPeek, []any{color}, onObjectPeek, o, color)
	case room.Searched:
		tell(onSearchStart, []any{color}, onObjectSearchStart, o, color)
		tell(onSearchEnd, []any{color}, onObjectSearchEnd, o, color)
	}
}

// wants is a set of the handlers that cost something even while nothing calls them.
type wants uint8

const (
	wantsFrames wants = 1 << iota
	wantsZones
	wantsContacts
	wantsKeys
	wantsHovering
)

// review looks at the handlers that scripts have now, and forgets what has ended.
func (rt *runtime) review() {
	if rt.deaths > 0 {
		rt.objects, rt.deaths = slices.DeleteFunc(rt.objects, func(o *object) bool { return o.dead }), 0
	}
	changed := false
	for _, s := range rt.unreviewed {
		was := s.wants
		s.unreviewed, s.wants = false, s.listWants()
		changed = changed || s.wants != was || s.ended
	}
	if rt.unreviewed = nil; !changed {
		return
	}
	rt.scripts = slices.DeleteFunc(slices.Clone(rt.scripts), func(s *script) bool { return s.ended })
	var all wants
	for _, s := range rt.scripts {
		all |= s.wants
	}
	rt.setFrames(all&wantsFrames != 0)
	rt.watchNeighbours(all&wantsZones != 0)
	rt.listenToPlayers(all)
}

func (s *script) listWants() (w wants) {
	for _, each := range [...]struct {
		wants
		events []event
	}{
		{wantsFrames, []event{onUpdate, onFixedUpdate}},
		{wantsZones, []event{onObjectEnterZone, onObjectLeaveZone, onObjectEnterScriptingZone, onObjectLeaveScriptingZone}},
		{wantsContacts, []event{onCollisionEnter, onCollisionExit, onCollisionStay}},
		{wantsKeys, []event{onScriptingButtonDown, onScriptingButtonUp}},
		{wantsHovering, []event{onHover, onObjectHover}},
	} {
		if slices.ContainsFunc(each.events, s.handles) {
			w |= each.wants
		}
	}
	if !s.greeted {
		s.greeted = true
		for _, name := range unheard {
			if s.handler(name) != nil {
				s.rt.note(neverCalled(name))
			}
		}
	}
	return w
}
