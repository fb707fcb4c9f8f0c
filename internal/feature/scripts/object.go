package scripts

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

var (
	white         = controls.Color{1, 1, 1, 1}
	errOnlyPieces = errors.New("that cannot be done to this kind of object")
)

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// changeable reports whether an object is there to be changed. A change to one that has gone in this very
// frame goes with it, as in Tabletop Simulator, and a later one is an error.
func (c *call) changeable(o *object) bool {
	if o.buried {
		c.errorf("the object %s is no longer on the table", o.guid)
	}
	return o.alive()
}

// pieceOf returns the piece that a call changes, or nil if it has only just gone.
func (c *call) pieceOf(o *object) *room.Entity {
	if o.piece == nil {
		c.must(errOnlyPieces)
	}
	if !c.changeable(o) {
		return nil
	}
	return o.piece
}

// edit changes the record of a piece. A zone has only its label and its scripted part, and keeps those.
func (c *call) edit(o *object, change func(*room.State)) {
	if !c.changeable(o) {
		return
	}
	c.change(func() *intents.Refusal {
		switch {
		case o.piece != nil:
			c.room.Edit(o.piece, change)
			return intents.NotPossible(o.piece.Check())
		case o.zone != nil:
			z := *o.zone
			state := room.State{Traits: scene.Traits{Label: z.Label}, Scripted: z.Scripted}
			change(&state)
			z.Label, z.Scripted = state.Label, state.Scripted
			c.room.PutZone(z.ID, &z)
			return intents.NotPossible(z.Check())
		}
		return intents.NotPossible(errOnlyPieces)
	})
}

func (c *call) editScripted(o *object, change func(*scene.Scripted)) {
	if c.changeable(o) {
		c.change(o.editScripted(change))
	}
}

// setField changes one of the fields that an object only keeps.
func (c *call) setField(o *object, key string, value any) {
	c.chargeFields(o)
	var err error
	c.editScripted(o, func(s *scene.Scripted) { err = tts.SetField(s, key, value) })
	c.must(err)
}

func (c *call) fields(o *object) map[string]any {
	c.chargeFields(o)
	return tts.Fields(o.scripted())
}

func (c *call) chargeFields(o *object) {
	if source := o.scripted().TTS; source != nil {
		c.lua.Charge(len(source.Kept))
	}
}

// spec returns any object as the importer's functions take a piece.
func (o *object) spec() *scene.Entity {
	if o.piece != nil {
		return specOf(o.piece)
	}
	spec := &scene.Entity{Scripted: *o.scripted()}
	if o.zone != nil {
		spec.Label = o.zone.Label
	}
	return spec
}

func (o *object) name() string {
	spec := o.spec()
	if o == o.rt.global {
		return "Global"
	}
	return tts.Nickname(spec.Label, &spec.Scripted)
}

func (o *object) internalName() string {
	name, _ := o.names()
	return name
}

func (o *object) typeName() string {
	_, typeName := o.names()
	return typeName
}

func (o *object) names() (name, typeName string) {
	switch {
	case o.piece != nil:
		return tts.NameOf(o.spec()), tts.TypeOf(o.spec())
	case o.zone != nil:
		return tts.ZoneName(o.zone)
	case o == o.rt.global:
		return "Global", "Global"
	}
	return o.rt.tableName(), "Surface"
}

func (o *object) locked() bool { return o.piece == nil || o.piece.Locked || o.piece.Scenery }

func bindObject(b members[*object]) {
	b.fn("getGUID", func(o *object, _ *call) any { return o.guid })
	b.fn("getName", func(o *object, _ *call) any { return o.name() })
	b.do("setName", func(o *object, c *call) {
		if name := c.arg(0).shown(""); name != o.name() {
			c.edit(o, func(s *room.State) { tts.SetNickname(&s.Label, &s.Scripted, name) })
		}
	})
	b.fn("getDescription", func(o *object, _ *call) any { return tts.Description(o.spec()) })
	b.do("setDescription", setDescription)
	b.fn("getGMNotes", func(o *object, _ *call) any { return o.scripted().GMNotes })
	b.do("setGMNotes", func(o *object, c *call) {
		notes := c.arg(0).textOr("")
		c.editScripted(o, func(s *scene.Scripted) { s.GMNotes = notes })
	})
	b.fn("getLock", func(o *object, _ *call) any { return o.locked() })
	b.do("setLock", func(o *object, c *call) { c.lock(o, c.arg(0).truthOr(false)) })
	b.outdated().do("lock", func(o *object, c *call) { c.lock(o, true) })
	b.outdated().do("unlock", func(o *object, c *call) { c.lock(o, false) })
	b.fn("getColorTint", func(o *object, c *call) any {
		c.chargeFields(o)
		return controls.Color(tts.Tint(o.spec()))
	})
	b.do("setColorTint", func(o *object, c *call) { c.tint(o, c.arg(0).color()) })
	b.fn("getData", func(o *object, c *call) any { return numberKeys(c.data(o)) })
	b.fn("getJSON", func(o *object, c *call) any {
		text := c.encode(c.data(o))
		if !c.arg(0).truthOr(true) {
			return text
		}
		var indented bytes.Buffer
		c.must(json.Indent(&indented, []byte(text), "", "  "))
		return indented.String()
	})
	b.fn("clone", clone)
	b.do("destruct", destruct)
	b.alias("destroy", "destruct")
	b.fn("isDestroyed", func(o *object, _ *call) any { return o.dead || o.doomed })
	b.do("drop", func(o *object, c *call) {
		if e := c.pieceOf(o); e != nil && e.Holder() != "" {
			c.change(func() *intents.Refusal {
				c.room.Release(e)
				return nil
			})
		}
	})
	bindTags(b)
}

func setDescription(o *object, c *call) {
	description := c.arg(0).shown("")
	if description == tts.Description(o.spec()) {
		return
	}
	c.edit(o, func(s *room.State) {
		if tts.SetDescription(s.Prefab, &s.Traits, &s.Scripted, description); o.piece == nil {
			s.TTS.Description = description
		}
	})
}

// lock leaves a card in a hand as it is, or nobody could ever play it. Zones are always locked.
func (c *call) lock(o *object, on bool) {
	if o.piece != nil && o.piece.Locked != on && o.piece.Hand == "" {
		c.edit(o, func(s *room.State) { s.Locked = on })
		if o.alive() && on && o.piece.Holder() != "" {
			c.change(func() *intents.Refusal {
				c.room.Release(o.piece)
				return nil
			})
		}
		o.stir()
	}
}

// tint keeps the exact numbers beside the piece's colour, since scripts compare what they read back.
func (c *call) tint(o *object, color controls.Color) {
	c.chargeFields(o)
	if color == tts.Tint(o.spec()) {
		return
	}
	level := func(i int) int { return int(math.Round(255 * color[i])) }
	hex := fmt.Sprintf("#%02x%02x%02x", level(0), level(1), level(2))
	var err error
	c.edit(o, func(s *room.State) {
		err = tts.SetField(&s.Scripted, "ColorDiffuse", map[string]any{"r": color[0], "g": color[1], "b": color[2], "a": color[3]})
		if err == nil && o.piece != nil {
			s.Color, s.TTS.Color = hex, hex
		}
	})
	c.must(err)
}

// destruct tells the scripts first, so that they can still look inside the object.
func destruct(o *object, c *call) {
	if !o.alive() || o.doomed {
		return
	}
	if o.piece == nil && o.zone == nil {
		c.must(errOnlyPieces)
	}
	c.change(func() *intents.Refusal { return nil }) // which fails where nothing may be changed
	if o.announceEnd(); !o.alive() {
		return
	}
	c.change(func() *intents.Refusal {
		if o.zone != nil {
			c.room.PutZone(o.zone.ID, nil)
		} else {
			c.remove(o.piece)
		}
		return nil
	})
}

// remove deletes a piece with what is welded to it.
func (rt *runtime) remove(e *room.Entity) {
	hand := e.Hand
	for _, member := range slices.Backward(slices.Collect(e.Subtree())) {
		if member == e || member.WeldTop() != nil {
			rt.room.Remove(member)
		}
	}
	if hand != "" {
		rt.room.Fan(hand, rt.room.Hand(hand))
	}
}

func (o *object) hasTag(tag string) bool {
	return slices.ContainsFunc(o.scripted().Tags, func(own string) bool { return strings.EqualFold(own, tag) })
}

func (a arg) tags() []string {
	tags := a.texts()
	if len(tags) > scene.MaxTags {
		a.errorf("there are more than %d tags", scene.MaxTags)
	}
	return tags
}

func bindTags(b members[*object]) {
	set := func(o *object, c *call, tags []string) { c.editScripted(o, func(s *scene.Scripted) { s.Tags = tags }) }
	b.fn("getTags", func(o *object, _ *call) any { return o.scripted().Tags })
	b.do("setTags", func(o *object, c *call) { set(o, c, c.arg(0).tags()) })
	b.fn("hasTag", func(o *object, c *call) any { return o.hasTag(c.arg(0).textOr("")) })
	b.fn("hasAnyTag", func(o *object, _ *call) any { return len(o.scripted().Tags) > 0 })
	b.fn("hasMatchingTag", func(o *object, c *call) any { return slices.ContainsFunc(c.arg(0).owner(o).scripted().Tags, o.hasTag) })
	b.do("addTag", func(o *object, c *call) {
		if tag := c.arg(0).text(); !o.hasTag(tag) {
			set(o, c, append(slices.Clip(o.scripted().Tags), tag))
		}
	})
	b.fn("removeTag", func(o *object, c *call) any {
		tag := c.arg(0).text()
		had := o.hasTag(tag)
		set(o, c, slices.DeleteFunc(slices.Clone(o.scripted().Tags), func(own string) bool { return strings.EqualFold(own, tag) }))
		return had
	})
}
