package tts

import (
	"bytes"
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/baize/baize/room/scene"
)

// maxKeptField leaves out such things as a long drawing, which no script reads.
const maxKeptField = scene.MaxNoteBytes / 4

// ownFields have a place of their own in a scene, and are never among the kept ones.
var ownFields = strings.Fields(`Name GUID Transform Nickname Description GMNotes Memo Tags Locked LuaScript LuaScriptState XmlUI
	ContainedObjects ChildObjects States DeckIDs CardID Baize
	ObjectStates TabStates SnapPoints VectorLines Decals DecalPallet CameraStates`)

// usualFields are left out of the kept ones while they have these values, as nearly all objects do.
var usualFields = map[string]string{
	"Grid": "true", "Snap": "true", "Autoraise": "true", "Sticky": "true", "Tooltip": "true", "DragSelectable": "true",
	"IgnoreFoW": "false", "GridProjection": "false", "MeasureMovement": "false", "HideWhenFaceDown": "false", "Hands": "false",
	"LayoutGroupSortIndex": "0", "Value": "0",
}

// ownField returns the field that a key names in any letter case, as the decoder reads it, or "".
func ownField(key string) string {
	if at := slices.IndexFunc(ownFields, func(field string) bool { return strings.EqualFold(field, key) }); at >= 0 {
		return ownFields[at]
	}
	return ""
}

// verbatim is what an object or a save has for scripts, exactly as the file gives it.
type verbatim struct {
	scripted                    scene.Scripted
	nickname, description, kept string
}

// keeper reads valid JSON a second time, beside what it was decoded into. An Unmarshaler could keep the
// unknown fields too, but would read a bag's contents again for each bag around them.
type keeper struct {
	data []byte
	at   int
	// shared has one string for all the texts that are alike.
	shared map[string]string
}

func newKeeper(data []byte) *keeper { return &keeper{data: data, shared: map[string]string{}} }

// peek returns the first byte of the next key or value, or the bracket that ends them.
func (k *keeper) peek() byte {
	for k.data[k.at] <= ' ' || k.data[k.at] == ',' || k.data[k.at] == ':' {
		k.at++
	}
	return k.data[k.at]
}

// skip returns the next value.
func (k *keeper) skip() []byte {
	k.peek()
	from := k.at
	for depth := 0; k.at == from || depth > 0; k.at++ {
		switch k.peek() {
		case '"':
			for k.at++; k.data[k.at] != '"'; k.at++ {
				if k.data[k.at] == '\\' {
					k.at++
				}
			}
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		default:
			for k.at+1 < len(k.data) && k.data[k.at+1] > ' ' && strings.IndexByte(",]}", k.data[k.at+1]) < 0 {
				k.at++
			}
		}
	}
	return k.data[from:k.at]
}

// members stops before each value of the object or the list that opens with a bracket, and yields its
// key. The caller reads the value. Anything else is skipped.
func (k *keeper) members(opens byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		if k.peek() != opens {
			k.skip()
			return
		}
		for k.at++; k.peek() != '}' && k.peek() != ']'; {
			key := ""
			if opens == '{' {
				key = k.text(k.skip())
			}
			if !yield(key) {
				return
			}
		}
		k.at++
	}
}

// text returns a string's content, and any other value but null as it is written.
func (k *keeper) text(raw []byte) string {
	if raw[0] == '"' && bytes.IndexByte(raw, '\\') < 0 { // as nearly every key is
		if s, known := k.shared[string(raw[1:len(raw)-1])]; known {
			return s
		}
	}
	var s string
	if json.Unmarshal(raw, &s) != nil {
		s = string(raw)
	}
	if _, known := k.shared[s]; !known {
		k.shared[s] = s
	}
	return k.shared[s]
}

func (k *keeper) list(objects []*object) {
	i := 0
	for range k.members('[') {
		if i < len(objects) {
			k.object(objects[i])
		} else {
			k.skip()
		}
		i++
	}
}

func (k *keeper) object(o *object) {
	if o == nil {
		k.skip()
		return
	}
	k.fields(&o.verbatim, func(field string) {
		switch field {
		case "ContainedObjects":
			k.list(o.ContainedObjects)
		case "ChildObjects":
			k.list(o.ChildObjects)
		case "States":
			for key := range k.members('{') {
				k.object(o.States[key])
			}
		default:
			k.skip()
		}
	})
}

func (k *keeper) save(s *save) {
	if k.peek() == '[' {
		k.list(s.ObjectStates)
		return
	}
	k.fields(&s.verbatim, func(field string) {
		if field == "ObjectStates" {
			k.list(s.ObjectStates)
		} else {
			k.skip()
		}
	})
	s.scripted.Tags = nil // a save's are the Workshop's categories
}

// fields reads an object into v, and leaves to other those of ownFields that v has no place for.
func (k *keeper) fields(v *verbatim, other func(field string)) {
	s := &v.scripted
	texts := map[string]*string{
		"LuaScript": &s.Script, "LuaScriptState": &s.ScriptState, "XmlUI": &s.UI, "GMNotes": &s.GMNotes, "Memo": &s.Memo,
		"Nickname": &v.nickname, "Description": &v.description,
	}
	var kept bytes.Buffer
	for key := range k.members('{') {
		switch field := ownField(key); {
		case texts[field] != nil:
			*texts[field] = k.text(k.skip())
		case field == "Tags":
			for range k.members('[') {
				if tag := k.text(k.skip()); len(s.Tags) < scene.MaxTags {
					s.Tags = append(s.Tags, cut(tag, maxLabel))
				}
			}
		case field != "":
			other(field)
		case strings.EqualFold(key, "CustomDeck"): // each card keeps its own sheet
			k.skip()
		default:
			keepField(&kept, key, k.skip())
		}
	}
	if kept.Len() > 0 {
		v.kept = k.text(append(append([]byte("{"), kept.Bytes()[1:]...), '}'))
	}
}

// keepField appends a comma and a member of a JSON object.
func keepField(kept *bytes.Buffer, key string, value []byte) {
	if usualFields[key] == string(value) {
		return
	}
	from := kept.Len()
	quoted, _ := json.Marshal(key) // a string always can be
	kept.WriteByte(',')
	kept.Write(quoted)
	kept.WriteByte(':')
	if json.Compact(kept, value) != nil || kept.Len()-from > maxKeptField || kept.Len() > scene.MaxNoteBytes-maxKeptField-100 {
		kept.Truncate(from)
	}
}

// keptOf decodes the kept fields. Any player can write those, so it drops all that could hold a script.
func keptOf(s *scene.Scripted) map[string]any {
	var fields map[string]any
	if s.TTS == nil || json.Unmarshal([]byte(s.TTS.Kept), &fields) != nil || fields == nil {
		return map[string]any{}
	}
	maps.DeleteFunc(fields, func(key string, _ any) bool { return ownField(key) != "" })
	return fields
}

// Fields returns the fields of the game's format that a piece, a zone or the table has no other place
// for, such as CustomImage or Tooltip, as encoding/json decodes them.
func Fields(s *scene.Scripted) map[string]any {
	fields := keptOf(s)
	for key, value := range usualFields {
		if _, given := fields[key]; !given && value == "0" {
			fields[key] = 0.0
		} else if !given {
			fields[key] = value == "true"
		}
	}
	return fields
}

// SetField changes one of those fields, or with nil removes it. That has no effect on the piece itself.
func SetField(s *scene.Scripted, key string, value any) error {
	fields := keptOf(s)
	fields[key] = value
	if value == nil {
		delete(fields, key)
	}
	kept, err := json.Marshal(fields)
	if err == nil {
		editSource(s).Kept = string(kept)
	}
	return err
}

// editSource gives s a source of its own to change.
func editSource(s *scene.Scripted) *scene.Source {
	if s.TTS == nil {
		s.TTS = &scene.Source{}
	} else {
		s.TTS = new(*s.TTS)
	}
	return s.TTS
}
