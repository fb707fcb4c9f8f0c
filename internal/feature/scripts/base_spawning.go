package scripts

import (
	"encoding/json"
	"strconv"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/internal/lua"
	"github.com/baize/baize/internal/lua/values"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// dataSteps is what a byte of an object's JSON costs to read or to write.
const dataSteps = 3

// overTheMiddle is where a copy goes unless it is given a place.
var overTheMiddle = scene.Vec3{0, 3, 0}

func bindSpawning(b members[*runtime]) {
	b.fn("spawnObject", func(rt *runtime, c *call) any {
		p := c.arg(0)
		data := tts.ObjectOfType(p.field("type").text(), rt.room.Rand)
		if data == nil {
			c.errorf("there is no type of object called %.100q", p.field("type").text())
		}
		setTransform(data, tts.Transform{Position: overTheMiddle, Scale: ones})
		return c.spawnWith(c.encode(data), p)
	})
	b.fn("spawnObjectData", func(rt *runtime, c *call) any {
		text, err := values.EncodeJSON(rt.lua, c.arg(0).field("data").table())
		if err != nil {
			rt.lua.Raise(err)
		}
		return c.spawnWith(clean(text), c.arg(0))
	})
	b.fn("spawnObjectJSON", func(_ *runtime, c *call) any { return c.spawnWith(c.arg(0).field("json").text(), c.arg(0)) })
	b.do("copy", func(_ *runtime, c *call) { c.copyTo("clipboard", c.arg(0)) })
	b.fn("paste", func(_ *runtime, c *call) any {
		return c.pasteFrom("clipboard", c.arg(0).field("position").vectorOr(overTheMiddle))
	})
}

func setTransform(data map[string]any, t tts.Transform) {
	fields := map[string]any{}
	for i, axis := range [3]string{"X", "Y", "Z"} {
		fields["pos"+axis], fields["rot"+axis], fields["scale"+axis] = t.Position[i], t.Rotation[i], t.Scale[i]
	}
	data["Transform"] = fields
}

func (c *call) encode(data any) string {
	text, err := json.Marshal(data)
	c.must(err)
	c.lua.Charge(len(text) * dataSteps)
	return string(text)
}

// convert reads an object's JSON. Its work grows with the pieces, and a few bytes can ask for many.
func (c *call) convert(text string) (*scene.Assembly, *scene.Zone) {
	c.lua.Charge(len(text) * dataSteps)
	c.lua.Alloc(len(text))
	assembly, zone, err := c.space.Spawn([]byte(text), c.room.Link)
	c.must(err)
	pieces := 1
	if assembly != nil {
		scene.Visit(assembly.Entities, func(*scene.Entity) { pieces++ })
	}
	c.lua.Charge(pieces * pieceSteps)
	return assembly, zone
}

// spawn makes an object of its JSON, where that says.
func (c *call) spawn(text string) *object {
	assembly, zone := c.convert(text)
	if zone != nil {
		zone.ID, zone.GUID = c.room.NewID(), c.room.FreeGUID(zone.GUID)
		c.change(func() *intents.Refusal { return c.putZone(zone) })
		return c.byZone[zone.ID]
	}
	var roots []*room.Entity
	c.change(func() (no *intents.Refusal) {
		roots, no = c.act.Build(assembly)
		return no
	})
	return c.byKey[roots[0].Key()]
}

// spawnWith is spawn with the parameters that the three functions share.
func (c *call) spawnWith(text string, p arg) *object {
	position, rotation, scale := p.field("position"), p.field("rotation"), p.field("scale")
	position.vectorOr(ones) // so that a bad one fails before there is a piece
	rotation.vectorOr(ones)
	scale.vectorOr(ones)
	then := c.whenSpawned(p)
	o := c.spawn(text)
	at := o.transform()
	c.move(o, tts.Transform{Position: position.vectorOr(at.Position), Rotation: rotation.vectorOr(at.Rotation), Scale: scale.vectorOr(at.Scale)}, jump)
	then(o)
	return o
}

// whenSpawned reads the callback among some parameters, in either of its forms, and returns what plans it.
func (c *call) whenSpawned(p arg) func(*object) {
	function, name, parameters := p.field("callback_function").functionOrNil(), p.field("callback"), p.field("params").value
	caller := c.caller()
	owner := p.field("callback_owner").owner(caller.object)
	if _, isFunction := name.value.(*lua.Function); isFunction && function == nil {
		function, name.value = name.value, nil
	}
	named := name.textOr("")
	if owner == caller.object && caller.env.Globals.Field(named) == nil {
		owner = c.global
	}
	return func(o *object) {
		if function == nil && named == "" {
			return
		}
		rt := c.runtime
		rt.after(frame, func() {
			switch {
			case o.dead:
			case function == nil:
				owner.callByName(named, o, parameters)
			case caller.dead: // its last act was to spawn this
				rt.global.scriptOrNew().call(function, o)
			default:
				caller.call(function, o)
			}
		}, function, parameters, named)
	}
}

// data returns an object in Tabletop Simulator's format, with its script's state as it is now.
func (c *call) data(o *object) map[string]any {
	if o.script != nil && o.alive() {
		o.script.save()
	}
	switch {
	case o.zone != nil:
		return c.space.ZoneData(o.zone)
	case o.piece == nil:
		c.must(errOnlyPieces)
	}
	spec := specOf(o.piece)
	spec.Placement, spec.States = o.piece.World().Placement(), o.piece.States
	entities := []scene.Entity{*spec}
	if o.alive() {
		entities = c.room.Copy([]*room.Entity{o.piece}).Entities
	}
	scene.Visit(entities, func(e *scene.Entity) { c.lua.Charge(pieceSteps + e.TextBytes()/16) })
	data := c.space.Data(entities)
	if data["GUID"] = o.guid; o.piece.Hand != "" {
		setTransform(data, o.transform())
	}
	return data
}

// numberKeys turns the keys of an object's states and sheets into numbers, as scripts expect them.
func numberKeys(data map[string]any) map[string]any {
	for key, value := range data {
		switch value := value.(type) {
		case []any:
			for _, item := range value {
				if inner, ok := item.(map[string]any); ok {
					numberKeys(inner)
				}
			}
		case map[string]any:
			if key == "States" || key == "CustomDeck" {
				data[key] = numbered(value)
			}
		}
	}
	return data
}

func numbered(keyed map[string]any) (list record) {
	for _, key := range sortedKeys(keyed) {
		number, _ := strconv.Atoi(key) // the format has only numbers here
		if inner, ok := keyed[key].(map[string]any); ok {
			list = append(list, number, numberKeys(inner))
		}
	}
	return list
}

// copyTo keeps the JSON of some objects under a name.
func (c *call) copyTo(clipboard string, objects arg) {
	var list []*object
	for item := range objects.items() {
		list = append(list, item.object())
	}
	copies := c.lua.NewTable()
	c.kept[clipboard] = copies
	for _, o := range list {
		copies.Append(c.encode(c.data(o)))
	}
}

// pasteFrom puts the first of the copies at a position, and the others beside it as they were.
func (c *call) pasteFrom(clipboard string, position scene.Vec3) (pasted []*object) {
	copies, _ := c.kept[clipboard].(*lua.Table)
	var shift scene.Vec3
	for i := 1; copies != nil && i <= copies.Len(); i++ {
		o := c.spawn(copies.At(i).(string))
		at := o.transform()
		if i == 1 {
			shift = position.Sub(at.Position)
		}
		at.Position = at.Position.Add(shift)
		c.move(o, at, jump)
		pasted = append(pasted, o)
	}
	return pasted
}

func clone(o *object, c *call) any {
	position := c.arg(0).field("position").vectorOr(o.transform().Position.Add(overTheMiddle))
	data := c.data(o)
	if o.piece != nil {
		data["Locked"] = false
	}
	made := c.spawn(c.encode(data))
	at := made.transform()
	at.Position, at.Rotation, at.Scale = position, c.arg(0).field("rotation").vectorOr(at.Rotation), c.arg(0).field("scale").vectorOr(at.Scale)
	c.move(made, at, jump)
	return made
}
