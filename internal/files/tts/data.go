package tts

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Data returns what getData gives for the first of some entities, as Room.Copy lists them. It is the
// inverse of Spawn, and has only the types that encoding/json decodes into.
func (s Space) Data(entities []scene.Entity) map[string]any {
	root := &entities[0]
	return s.assembly(root, root.Over(scene.Identity()), entities[1:])
}

// ItemData is Data for an item of a deck or a bag, as Room.Unpack lists it.
func (s Space) ItemData(item, container *scene.Entity) map[string]any {
	e := *item
	if card, _ := catalog.Lookup("card"); container.Prefab == "deck" { // it takes what it does not say from its deck
		size := sizeOf(container)
		e.Size, e.Color = cmp.Or(e.Size, &scene.Vec3{size[0], card.Size[1], size[2]}), cmp.Or(e.Color, container.Color)
		e.Scale = cmp.Or(e.Scale, container.Scale)
	}
	fit, world := FitOf(&e), scene.Placement{Scale: e.Scale}.Over(scene.Identity())
	at := s.Read(fit, world)
	if e.TTS != nil && e.TTS.Saved != nil {
		at.Position, at.Rotation = e.TTS.Saved[0], e.TTS.Saved[1]
	}
	return s.assembly(&e, s.Place(fit, at), e.Parts)
}

// ZoneData is Data for a zone.
func (s Space) ZoneData(z *scene.Zone) map[string]any {
	data := commonData(z.Label, &z.Scripted, s.ReadZone(z))
	data["Name"], _ = ZoneName(z)
	data["Description"], data["Locked"] = cmp.Or(z.TTS, &scene.Source{}).Description, true
	if z.Kind != scene.Scripting && len(z.Seats) == 1 {
		data["FogColor"], data["FogReverseHiding"] = titled(string(z.Seats[0])), false
	}
	return data
}

// assembly returns an entity's data, with those of others that are attached to it as its children.
func (s Space) assembly(e *scene.Entity, world scene.Transform, others []scene.Entity) map[string]any {
	children := map[string][]*scene.Entity{}
	for i := range others {
		// A part with no parent is only jointed, and is placed in the item's space all the same.
		parent := cmp.Or(others[i].Parent, e.ID)
		children[parent] = append(children[parent], &others[i])
	}
	var describe func(e *scene.Entity, world scene.Transform, parent *Transform) map[string]any
	describe = func(e *scene.Entity, world scene.Transform, parent *Transform) map[string]any {
		at := s.Read(FitOf(e), world)
		at.Rotation = dieAngles(e, world.Rotation, at.Rotation)
		data, attached := s.object(e, at), children[e.ID]
		if parent != nil {
			data["Transform"] = transformData(parent.localize(at))
		}
		delete(children, e.ID) // ids that a file gave may form a cycle
		var list []any
		for _, child := range attached {
			list = append(list, describe(child, world.Compose(child.Over(scene.Identity())), &at))
		}
		if list != nil {
			data["ChildObjects"] = list
		}
		return data
	}
	return describe(e, world, nil)
}

// localize returns the transform that puts a child of t at a place in the world.
func (t Transform) localize(world Transform) Transform {
	rotation := Rotation(t.Rotation).Inverse().Mul(Rotation(world.Rotation))
	return Transform{t.ToLocal(world.Position), Angles(rotation), world.Scale.Over(along(rotation, t.Scale))}
}

// dieAngles returns the angles at which an imported die shows what ours does, whose faces lie in another order.
func dieAngles(e *scene.Entity, rotation scene.Quat, angles scene.Vec3) scene.Vec3 {
	prefab, known := catalog.Lookup(e.Prefab)
	if !known || prefab.Kind != catalog.Die || isNative(&e.Scripted) || e.Model != nil {
		return angles
	}
	up := rotation.Inverse().Rotate(yAxis)
	top := slices.MaxFunc(prefab.Faces, func(a, b catalog.Face) int { return cmp.Compare(a.Up.Dot(up), b.Up.Dot(up)) })
	shown := scene.DieValue(strconv.Itoa(top.Value))
	if top.Value <= len(e.Values) {
		shown = e.Values[top.Value-1]
	}
	o := decodeKept(&e.Scripted)
	o.Name = text(e.TTS.Name)
	for _, face := range facesOf(o) {
		if face.value() == shown && face.up().Dot(Rotation(angles).Inverse().Rotate(yAxis)) < 0.99 {
			return scene.Vec3{face.Rotation.X.or(0), angles[1], face.Rotation.Z.or(0)}
		} else if face.value() == shown {
			break
		}
	}
	return angles
}

func transformData(t Transform) map[string]any {
	data := map[string]any{}
	for i, axis := range [3]string{"X", "Y", "Z"} {
		data["pos"+axis], data["rot"+axis], data["scale"+axis] = rounded(t.Position[i], 1e5), t.Rotation[i], t.Scale[i]
	}
	return data
}

func commonData(label string, s *scene.Scripted, at Transform) map[string]any {
	data := Fields(s)
	maps.Copy(data, map[string]any{
		"GUID": s.GUID, "Transform": transformData(at), "Nickname": Nickname(label, s), "GMNotes": s.GMNotes,
		"LuaScript": s.Script, "LuaScriptState": s.ScriptState, "XmlUI": s.UI,
	})
	if s.Memo != "" {
		data["Memo"] = s.Memo
	}
	var tags []any
	for _, tag := range s.Tags {
		tags = append(tags, tag)
	}
	if tags != nil {
		data["Tags"] = tags
	}
	return data
}

// object lays a piece's present state over its kept fields.
func (s Space) object(e *scene.Entity, at Transform) map[string]any {
	data, name := commonData(e.Label, &e.Scripted, at), NameOf(e)
	data["Name"], data["Description"], data["Locked"] = name, Description(e), e.Locked || e.Scenery
	if isNative(&e.Scripted) || e.Color != e.TTS.Color {
		tint := Tint(e)
		data["ColorDiffuse"] = map[string]any{"r": tint[0], "g": tint[1], "b": tint[2], "a": tint[3]}
	}
	switch isStack := strings.HasSuffix(strings.ToLower(name), "stack"); {
	case name == "ChipStack":
		data["Number"], data["MeshIndex"] = float64(e.Count), float64(worthOf(e))
	case isStack:
		data["Number"] = float64(len(e.Contents))
	case e.Prefab == "counter":
		data["Counter"] = map[string]any{"value": *cmp.Or(e.Value, new(0.0))}
	case strings.EqualFold(name, "3DText"):
		overlayText(data, e.Text)
	case e.Prefab == "card":
		data["CardID"] = float64(cardID(e))
	case len(e.Contents) > 0:
		s.addContents(data, e)
	}
	if isNative(&e.Scripted) && e.Prefab != "deck" {
		data["Baize"] = nativeData(e)
	}
	states := map[string]any{}
	for i := range e.States {
		other, key := &e.States[i], i+1
		if i >= e.State {
			key++
		}
		place := Transform{at.Position, at.Rotation, FitOf(other).scale.Times(at.Scale.Over(FitOf(e).scale))}
		if len(other.Parts) > 0 {
			states[strconv.Itoa(key)] = s.assembly(other, s.Place(FitOf(other), place), other.Parts)
		} else {
			states[strconv.Itoa(key)] = s.object(other, place)
		}
	}
	if len(states) > 0 {
		data["States"] = states
	}
	return data
}

func overlayText(data map[string]any, shown string) {
	sign, _ := data["Text"].(map[string]any)
	if kept, _ := sign["Text"].(string); plain(text(strings.TrimSpace(kept)), maxText) != shown {
		next := map[string]any{}
		maps.Copy(next, sign)
		next["Text"], data["Text"] = shown, next
	}
}

func cardID(card *scene.Entity) int {
	if card.TTS != nil && card.TTS.Card != nil {
		return *card.TTS.Card
	}
	return max(slices.Index(stockFaces, card.Face), 0)
}

func (s Space) addContents(data map[string]any, e *scene.Entity) {
	var items, ids []any
	sheets := map[string]any{}
	for i := range e.Contents {
		item := s.ItemData(&e.Contents[i], e)
		own, _ := item["CustomDeck"].(map[string]any)
		maps.Copy(sheets, own)
		items, ids = append(items, item), append(ids, item["CardID"])
	}
	data["ContainedObjects"] = items
	if e.Prefab != "deck" {
		slices.Reverse(items) // the last comes out of a bag first
		return
	}
	data["DeckIDs"] = ids
	if len(sheets) > 0 {
		data["CustomDeck"] = sheets
	}
}

// nativeData returns the field from which restoreNative makes the same piece again.
func nativeData(e *scene.Entity) (data any) {
	native := nativePiece{e.Prefab, e.Traits}
	native.Size = new(sizeOf(e).Over(FitOf(e).scale).Mul(1 / inch))
	text, _ := json.Marshal(native) // it was checked on the way in
	_ = json.Unmarshal(text, &data)
	return data
}
