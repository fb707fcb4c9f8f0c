package scene

import (
	"fmt"
	"slices"
	"strings"
)

// The limits on what scripts work with.
const (
	// MaxScriptBytes bounds a script, its saved state and its interface, each by itself.
	MaxScriptBytes = 4 << 20
	// MaxNoteBytes bounds a game master's notes, a memo and each text of a Source.
	MaxNoteBytes = 1 << 20
	// MaxTextBytes bounds all of those in a room. Each copy counts, because a save spells each one out.
	MaxTextBytes = 64 << 20
	MaxTags      = 100
)

// Scripted is the part of a piece, a zone or the table that is there for scripts. No peer is sent any
// of it (rule L2). Its tags and its source are shared between copies: replace them, never change them.
type Scripted struct {
	// Script is Lua, ScriptState what its onSave last returned, and UI its interface in XML.
	Script      string `json:"script,omitempty"`
	ScriptState string `json:"scriptState,omitempty"`
	UI          string `json:"ui,omitempty"`
	// GUID is the name by which scripts find it. Unlike an id, it lasts through decks and bags.
	GUID    string   `json:"guid,omitempty"`
	Tags    []string `json:"tags,omitempty"`
	GMNotes string   `json:"gmNotes,omitempty"`
	Memo    string   `json:"memo,omitempty"`
	TTS     *Source  `json:"tts,omitempty"`
}

// Source is what an import remembers of an object of Tabletop Simulator, or of its table.
type Source struct {
	// Name is the object's internal name, and Type its type in scripts.
	Name string `json:"name,omitempty"`
	Type string `json:"type,omitempty"`
	// Scale is the object's scale while the entity has none.
	Scale Vec3 `json:"scale,omitzero"`
	// Flipped has the axes along which that scale is negative.
	Flipped [3]bool `json:"flipped,omitzero"`
	// Offset leads from the object's origin to the entity's centre, in the entity's own space.
	Offset Vec3 `json:"offset,omitzero"`
	// Turn is the entity's rotation in the object's space. Without it, that is a half turn about Y.
	Turn *Quat `json:"turn,omitempty"`
	// Saved is the position and the angles that the save gave the object, unless it was attached or in a deck.
	Saved *[2]Vec3 `json:"saved,omitempty"`
	// Lacks are the slots whose art was not found. The kept fields have its URLs.
	Lacks []Slot `json:"lacks,omitempty"`
	Card  *int   `json:"card,omitempty"`
	// Nickname is the object's name for as long as the entity's label is Label.
	Nickname string `json:"nickname,omitempty"`
	Label    string `json:"label,omitempty"`
	// Color is the entity's colour as it was imported, which stands for the object's own tint.
	Color string `json:"color,omitempty"`
	// Description is given where the entity has lost its markup or its end.
	Description string `json:"description,omitempty"`
	// Kept is a JSON object of the fields that have no other place.
	Kept string `json:"kept,omitempty"`
}

// Slot is a place for art on a piece.
type Slot string

// The slots.
const (
	ImageSlot   Slot = "image"
	BackSlot    Slot = "back"
	ModelSlot   Slot = "model"
	TextureSlot Slot = "texture"
	PDFSlot     Slot = "pdf"
)

var slots = []Slot{ImageSlot, BackSlot, ModelSlot, TextureSlot, PDFSlot}

// HasScript reports whether there is anything that only an owner may bring in (rule L1).
func (s *Scripted) HasScript() bool { return s.Script != "" || s.ScriptState != "" || s.UI != "" }

// Texts returns the fields that may be long.
func (s *Scripted) Texts() [8]string {
	texts := [8]string{s.Script, s.ScriptState, s.UI, s.GMNotes, s.Memo}
	if s.TTS != nil {
		texts[5], texts[6], texts[7] = s.TTS.Nickname, s.TTS.Description, s.TTS.Kept
	}
	return texts
}

// SetTexts is the inverse of Texts.
func (s *Scripted) SetTexts(texts [8]string) {
	s.Script, s.ScriptState, s.UI, s.GMNotes, s.Memo = texts[0], texts[1], texts[2], texts[3], texts[4]
	if s.TTS != nil {
		s.TTS = new(*s.TTS)
		s.TTS.Nickname, s.TTS.Description, s.TTS.Kept = texts[5], texts[6], texts[7]
	}
}

// TextBytes returns what counts towards MaxTextBytes.
func (s *Scripted) TextBytes() (total int) {
	for _, text := range s.Texts() {
		total += len(text)
	}
	return total
}

var textFields = [8]string{"script", "scriptState", "ui", "gmNotes", "memo", "tts.nickname", "tts.description", "tts.kept"}

// Check reports the fields that are past their limits.
func (s *Scripted) Check() error {
	var f Faults
	for i, text := range s.Texts() {
		limit := MaxNoteBytes
		if i < 3 {
			limit = MaxScriptBytes
		}
		if len(text) > limit {
			f.add(strings.Split(textFields[i], "."), "", fmt.Errorf("%s is larger than the limit of %d MiB", textFields[i], limit>>20))
		}
	}
	f.Want(len(s.Tags) <= MaxTags, "tags", "it has more than %d tags", MaxTags)
	for i, tag := range s.Tags {
		f.AddItem("tags", i, "", checkLength("a tag", tag, maxName))
	}
	f.wantLength("guid", s.GUID, maxName)
	f.Add("tts", s.TTS.check())
	return f.Err()
}

func (s *Source) check() error {
	if s == nil {
		return nil
	}
	var f Faults
	f.Want(bounded(s.Offset[:]...), "offset", "tts.offset is too large")
	f.Want(s.Saved == nil || (bounded(s.Saved[0][:]...) && bounded(s.Saved[1][:]...)), "saved", "tts.saved is too large")
	f.Want(s.Scale == Vec3{} || (positive(s.Scale[:]...) && slices.Min(s.Scale[:]) > 1/maxNumber), "scale", "tts.scale must be positive on each axis")
	unknown := func(slot Slot) bool { return !slices.Contains(slots, slot) }
	f.Want(len(s.Lacks) <= len(slots) && !slices.ContainsFunc(s.Lacks, unknown), "lacks", "tts.lacks may list only image, back, model, texture and pdf")
	f.Want(Placement{Rotation: s.Turn}.Check() == nil, "turn", "tts.turn must be a quaternion of length 1")
	f.Add("color", checkColor(s.Color))
	f.Add("name", checkLength("tts.name", s.Name, maxName))
	f.Add("type", checkLength("tts.type", s.Type, maxName))
	f.Add("label", checkLength("tts.label", s.Label, maxName))
	return f.Err()
}

// Visit calls a function for each of some entities, and for all that they have in them.
func Visit(list []Entity, visit func(*Entity)) {
	for i := range list {
		visit(&list[i])
		for _, inner := range list[i].Inner() {
			Visit(inner, visit)
		}
	}
}

// Rewritten returns a copy of some entities in which each, and all that it has in it, has been changed.
func Rewritten(list []Entity, change func(*Entity)) []Entity {
	list = slices.Clone(list)
	for i := range list {
		e := &list[i]
		e.Contents, e.States, e.Parts = Rewritten(e.Contents, change), Rewritten(e.States, change), Rewritten(e.Parts, change)
		change(e)
	}
	return list
}

// VisitScripted calls a function for the table, the zones and every entity, those of prefabs included.
func (s *Scene) VisitScripted(visit func(*Scripted)) {
	visit(&s.Scripted)
	for i := range s.Zones {
		visit(&s.Zones[i].Scripted)
	}
	ofEntity := func(e *Entity) { visit(&e.Scripted) }
	Visit(s.Entities, ofEntity)
	for _, prefab := range s.Prefabs {
		Visit(prefab.Entities, ofEntity)
	}
}

// Rescripted returns a copy of the scene in which all that VisitScripted visits has been changed.
func (s *Scene) Rescripted(change func(*Scripted)) *Scene {
	next := *s
	unchanged := func(*Entity) {}
	next.Entities, next.Zones, next.Prefabs = Rewritten(s.Entities, unchanged), slices.Clone(s.Zones), slices.Clone(s.Prefabs)
	for i := range next.Prefabs {
		next.Prefabs[i].Entities = Rewritten(next.Prefabs[i].Entities, unchanged)
	}
	next.VisitScripted(change)
	return &next
}

func (s *Scene) checkTextBytes() error {
	total := 0
	s.VisitScripted(func(s *Scripted) { total += s.TextBytes() })
	if total > MaxTextBytes {
		return fmt.Errorf("the scene is past the limit of %d MiB of scripts and their data", MaxTextBytes>>20)
	}
	return nil
}
