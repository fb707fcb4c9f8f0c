package tts

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/plaintext"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Spawn converts one object's JSON, exactly where its transform says. It returns a checked assembly,
// whose first entity is the root, or else a zone with no id. Art that has no link leaves a stand-in.
func (s Space) Spawn(data []byte, links Links) (*scene.Assembly, *scene.Zone, error) {
	o, err := parseObject(data)
	if err != nil {
		return nil, nil, err
	}
	c := linkedConverter(links)
	o.Transform = cmp.Or(o.Transform, &transform{PosY: 3})
	if isZone(o) {
		c.save.ObjectStates = []*object{o}
		c.addZones(s.origin)
		c.fitZones(s.origin)
		z := &c.scene.Zones[0]
		z.ID = ""
		return nil, z, z.Check()
	}
	p := c.convert(o, worldFrame, 0)
	p.move(s.origin.Mul(-1))
	if c.made <= maxEntities {
		c.write(p, nil, 0)
	}
	if max(c.made, c.written) > maxEntities {
		return nil, nil, fmt.Errorf("the object is past the limit of %d pieces, cards and items", maxEntities)
	}
	a := &scene.Assembly{Entities: c.scene.Entities}
	return a, nil, a.Check()
}

// linkedConverter reads no file, and its report goes nowhere.
func linkedConverter(links Links) *converter {
	c := newConverter(importers.NewResult(importers.Limits{}), &save{}, nil)
	c.scripted, c.art.linked = true, links
	return c
}

func parseObject(data []byte) (*object, error) {
	data = plaintext.JSON(data)
	if err := checkShape(data); err != nil {
		return nil, err
	}
	o := new(object)
	err := json.Unmarshal(data, o)
	if _, mismatch := errors.AsType[*json.UnmarshalTypeError](err); mismatch {
		var loose any
		_ = json.Unmarshal(data, &loose)
		data, _ = json.Marshal(withKeyedLists(loose)) // it has just been decoded
		o, err = new(object), nil
		_ = json.Unmarshal(data, o) // as in a save, a field of the wrong type is left out
	}
	if err != nil {
		return nil, fmt.Errorf("the object is not valid JSON: %w", err)
	}
	if o.Name == "" {
		return nil, errors.New(`the object has no "Name"`)
	}
	newKeeper(data).object(o)
	return o, nil
}

// withKeyedLists mends the states and sheets that have been Lua tables, where keys from 1 up make a list.
func withKeyedLists(value any) any {
	switch value := value.(type) {
	case []any:
		for _, each := range value {
			withKeyedLists(each)
		}
	case map[string]any:
		for key, each := range value {
			if list, isList := withKeyedLists(each).([]any); isList && (key == "States" || key == "CustomDeck") {
				keyed := map[string]any{}
				for i, member := range list {
					if member != nil {
						keyed[strconv.Itoa(i+1)] = member
					}
				}
				value[key] = keyed
			}
		}
	}
	return value
}

// nativePiece is the field "Baize" of an object that stands for a piece which was never imported. Its
// size is in inches at the object's scale of 1.
type nativePiece struct {
	Prefab string `json:"prefab"`
	scene.Traits
}

// restoreNative shapes such a piece, and reports whether the object is one.
func (c *converter) restoreNative(p *piece, packing int) bool {
	o, native := p.from, p.from.Baize
	if native == nil {
		return false
	}
	prefab, known := catalog.Lookup(native.Prefab)
	if !known || prefab.Kind == catalog.Deck || native.Size == nil || native.Check() != nil || (p.prefab == "card" && prefab.Kind != catalog.Card) {
		o.Baize = nil
		return false
	}
	t := native.Traits
	t.Label, t.Locked, t.Scenery, t.Hand, t.Home, t.State = p.Label, p.Locked, false, "", "", 0
	if describedByText(native.Prefab) {
		t.Text = plain(o.Description, maxText)
	}
	if o.Counter != nil {
		t.Value = new(o.Counter.Value.or(0))
	}
	if tint := o.ColorDiffuse.hex(); tint != "" && tint != cmp.Or(t.Color, "#ffffff") {
		t.Color = tint
	}
	p.Traits, p.form = t, form{prefab: native.Prefab, size: *t.Size}
	p.pose.Rotation = p.frame.Rotation.Mul(nativeTurn(native.Prefab))
	if prefab.Kind == catalog.Bag {
		c.fill(p, packing)
	}
	return true
}
