package scripts

import (
	"cmp"
	"slices"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

func (o *object) isContainer() bool { return o.is(catalog.Deck) || o.is(catalog.Bag) }

// items returns what a container holds. One that has gone holds nothing.
func (o *object) items() []room.Key {
	if o.piece == nil || !o.alive() {
		return nil
	}
	return o.piece.Items
}

// ownIndex converts an index between scripts' order and the room's. Scripts list a bag from the bottom up.
func (o *object) ownIndex(i int) int {
	if o.is(catalog.Bag) {
		return len(o.items()) - 1 - i
	}
	return i
}

func bindContainers(b members[*object]) {
	b.fn("getObjects", func(o *object, c *call) any {
		switch {
		case o.zone != nil:
			return c.occupants(o, c.arg(0).truthOr(false))
		case o == c.global:
			return c.living()
		case !o.isContainer() && !o.is(catalog.Chip):
			c.errorf("only a deck, a bag or a zone has objects in it, and this is a %s", o.typeName())
		}
		list := make([]record, len(o.items()))
		for i := range list {
			key := o.items()[o.ownIndex(i)]
			list[i] = c.describe(&c.room.Item(key).Entity, key, i)
		}
		return list
	})
	b.fn("getQuantity", func(o *object, _ *call) any {
		switch {
		case o.isContainer() && !o.piece.Infinite:
			return len(o.items())
		case o.is(catalog.Chip) && o.piece.Count > 1:
			return o.piece.Count
		}
		return -1
	})
	b.fn("takeObject", takeObject)
	b.fn("putObject", putObject)
	b.fn("shuffle", func(o *object, c *call) any {
		shuffle(o, c)
		return o.isContainer()
	})
	b.do("reset", reset)
}

// describe is an entry of getObjects and its kin.
func (c *call) describe(e *scene.Entity, key room.Key, index int) record {
	c.lua.Charge(5 * callSteps)
	nickname := tts.Nickname(e.Label, &e.Scripted)
	return record{
		"index", index, "name", nickname, "nickname", nickname, "description", tts.Description(e), "guid", guidOfItem(e, key),
		"gm_notes", e.GMNotes, "lua_script", e.Script, "lua_script_state", e.ScriptState, "memo", orNil(e.Memo), "tags", e.Tags,
	}
}

func guidOfItem(e *scene.Entity, key room.Key) string {
	if e.GUID != "" {
		return e.GUID
	}
	return guidFor(key)
}

func shuffle(o *object, c *call) {
	if !o.isContainer() || c.pieceOf(o) == nil {
		return
	}
	c.lua.Charge(len(o.items()))
	c.change(func() *intents.Refusal {
		c.room.Shuffle(o.piece)
		c.room.Emit(room.Shuffled{}, o.piece, "")
		return nil
	})
}

// chosen returns the index of the item that takeObject's parameters ask for, or -1 if there is none.
func (c *call) chosen(o *object, p arg) int {
	items := o.items()
	c.lua.Charge(len(items))
	switch guid, index := p.field("guid").textOr(""), p.field("index"); {
	case len(items) == 0:
		return -1
	case o.piece.Infinite:
	case guid != "":
		at := slices.IndexFunc(items, func(key room.Key) bool { return guidOfItem(&c.room.Item(key).Entity, key) == guid })
		if at < 0 {
			c.errorf("%s has no object with the GUID %.100q in it", o.title(), guid)
		}
		return at
	case index.given() && index.whole() >= len(items):
		c.errorf("%s has no object at the index %d", o.title(), index.whole())
	case index.given() && index.whole() >= 0:
		return o.ownIndex(index.whole())
	case !p.field("top").truthOr(true):
		return len(items) - 1 - intents.TopIndex(o.piece)
	}
	return intents.TopIndex(o.piece)
}

// take lifts an item out of a container or a chip off a stack, and puts it beside that if asked to.
func (c *call) take(o *object, index int, beside bool) *object {
	var taken *room.Entity
	source := o.piece
	place := func(e *room.Entity) {
		if source.Kind() == catalog.Bag {
			c.turnAsPacked(e)
		}
		if beside {
			c.act.SetBeside(e, source)
		}
	}
	c.lua.Charge(pieceSteps + len(source.Items))
	c.change(func() (no *intents.Refusal) {
		if source.Kind() != catalog.Chip {
			taken, no = c.act.TakeOut(source, index, place)
		} else if taken, no = c.act.TakeChips(source, 1); no == nil {
			place(taken)
		}
		return no
	})
	if o.is(catalog.Deck) && !o.drawnFrom {
		o.drawnFrom = true
		rt := c.runtime
		rt.later(func() {
			o.drawnFrom = false
			rt.dissolve(o)
		})
	}
	c.byKey[taken.Key()].source = source.Key()
	return c.byKey[taken.Key()]
}

// turnAsPacked gives a piece from a bag the rotation that its save had for it.
func (rt *runtime) turnAsPacked(e *room.Entity) {
	if e.TTS == nil || e.TTS.Saved == nil || e.Kind() == catalog.Die {
		return
	}
	fit := tts.FitOf(specOf(e))
	at := rt.space.Read(fit, e.World())
	at.Rotation = e.TTS.Saved[1]
	rt.room.Move(e, scene.Pose{Position: e.World().Position, Rotation: rt.space.Place(fit, at).Rotation})
}

// dissolve leaves a card in place of a deck of one, and nothing in place of a deck of none, as Tabletop
// Simulator does. A deck that was made in Baize stays, so that it can recall its cards.
func (rt *runtime) dissolve(o *object) {
	deck := o.piece
	if !o.alive() || deck.Infinite || len(deck.Items) > 1 || !deck.Alone() || !deck.Pile && (deck.TTS == nil || deck.TTS.Name == "") {
		return
	}
	var last *room.Entity
	no := rt.try(func() (no *intents.Refusal) {
		if pose := deck.World().Pose; len(deck.Items) == 1 {
			last, no = rt.act.TakeOut(deck, 0, func(e *room.Entity) { rt.room.Move(e, pose) })
		}
		rt.room.Remove(deck)
		return no
	})
	if no == nil && last != nil {
		o.remainder = rt.byKey[last.Key()]
	}
}

func takeObject(o *object, c *call) any {
	p := c.arg(0)
	if !o.isContainer() && !o.is(catalog.Chip) {
		c.errorf("only a deck, a bag or a stack can be taken from, and this is a %s", o.typeName())
	}
	position, rotation, then := p.field("position"), p.field("rotation"), c.whenSpawned(p)
	position.vectorOr(ones) // so that a bad one fails before anything is taken
	rotation.vectorOr(ones)
	var taken *object
	switch {
	case o.remainder != nil && !o.buried:
		taken, o.remainder = o.remainder, nil
	case c.pieceOf(o) == nil:
	case o.is(catalog.Chip) && o.piece.Count <= 1:
		taken = o
	case o.is(catalog.Chip):
		taken = c.take(o, 0, !position.given())
	default:
		if index := c.chosen(o, p); index >= 0 {
			taken = c.take(o, index, !position.given())
		}
	}
	if taken == nil {
		return nil
	}
	at := taken.transform()
	wasUp := axisOf(at.Rotation, 1)[1] > 0
	at.Position, at.Rotation = position.vectorOr(at.Position), rotation.vectorOr(at.Rotation)
	if p.field("flip").truthOr(false) && wasUp == (axisOf(at.Rotation, 1)[1] > 0) { // unless the rotation has turned it over already
		at.Rotation = turnedOver(at.Rotation)
	}
	if p.field("smooth").truthOr(true) {
		c.move(taken, at, smooth)
	} else {
		c.move(taken, at, jump)
	}
	then(taken)
	return taken
}

func putObject(o *object, c *call) any {
	put, index := c.arg(0).object(), c.arg(1)
	onto := c.pieceOf(o)
	if put.zone != nil && onto != nil { // a bag holds only pieces
		c.must(errOnlyPieces)
	}
	if onto == nil || put.dead || c.pieceOf(put) == nil || put == o {
		return o
	}
	e, wanted := put.piece, index.wholeOr(0)
	if put.script != nil {
		put.script.save()
	}
	if !o.alive() || !put.alive() {
		return o
	}
	// A card goes to the end of a deck that is nearer to it.
	bottom := onto.HasFace() && e.World().Position[1] < onto.World().Position[1]-0.001
	count := max(len(e.Items), 1)
	var whole *room.Entity
	c.lua.Charge(len(onto.Items) + pieceSteps)
	c.change(func() (no *intents.Refusal) {
		if onto.Hand != "" {
			c.act.LeaveHand(onto)
		}
		if onto.Kind() == catalog.Bag {
			count = 1
			c.pack(put)
		}
		if whole, no = c.act.Stack(e, onto, bottom && !index.given()); no == nil && index.given() && !whole.Infinite && len(whole.Items) > count {
			c.moveTop(whole, count, wanted)
		}
		return no
	})
	return cmp.Or(c.byKey[whole.Key()], o)
}

// pack notes where a piece was when it went into a bag, which getData and takeObject go by.
func (rt *runtime) pack(o *object) {
	if at := o.transform(); o.piece.TTS != nil {
		rt.room.Edit(o.piece, func(s *room.State) {
			s.TTS = new(*s.TTS)
			s.TTS.Saved = &[2]scene.Vec3{at.Position, at.Rotation}
		})
	}
}

// moveTop moves so many items from the top of a container to an index, as scripts count.
func (rt *runtime) moveTop(container *room.Entity, count, index int) {
	items := container.Items
	moved, rest := items[:count], items[count:]
	if intents.TopIndex(container) != 0 {
		moved, rest = items[len(items)-count:], items[:len(items)-count]
	}
	index = min(max(index, 0), len(rest))
	if container.Kind() == catalog.Bag {
		index = len(rest) - index
	}
	rt.act.SetItems(container, slices.Concat(rest[:index], moved, rest[index:]))
}

// reset empties a bag, and gathers a deck's cards.
func reset(o *object, c *call) {
	if !o.isContainer() || c.pieceOf(o) == nil {
		return
	}
	e := o.piece
	c.lua.Charge(len(c.objects) * callSteps)
	c.change(func() *intents.Refusal {
		if e.Kind() == catalog.Bag {
			items := e.Items
			c.act.SetItems(e, nil)
			c.room.Discard(items)
			return nil
		}
		if e.Pile {
			return nil
		}
		return c.do(map[string]any{"type": "recall", "id": e.ID})
	})
}
