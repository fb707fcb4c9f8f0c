package slips

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/baize/baize/room/scene"
)

// longestKey is past any name that could be meant as a field.
const longestKey = 40

type field struct {
	name  string
	of    reflect.Type
	index []int
}

// layout is the fields that a struct has in JSON.
type layout []field

// hostSwitches are the keys of an entity's metadata that the host reads.
var hostSwitches = layout{{name: "grabbableWhileParented"}, {name: "attachesOnDrop"}, {name: scene.OfStateKey}}

// otherWords has the fields that people mean by words that are no misspelling. The first that the
// object has is the likely one.
var otherWords = map[string][]string{
	"name": {"label"}, "title": {"label", "name"}, "description": {"text"}, "type": {"prefab", "kind"}, "kind": {"prefab"},
	"pos": {"position"}, "location": {"position"}, "x": {"position"}, "y": {"position"}, "z": {"position"}, "transform": {"position"},
	"rot": {"rotation"}, "width": {"size"}, "height": {"size"}, "depth": {"size"}, "static": {"bodyType"}, "kinematic": {"bodyType"},
	"facedown": {"faceUp"}, "flipped": {"faceUp"}, "hidden": {"faceUp", "kind"}, "front": {"image"}, "weight": {"mass"},
	"cards": {"contents", "entities"}, "items": {"contents", "entities"}, "objects": {"entities"}, "pieces": {"entities", "contents"},
	"owner": {"seats", "hand"}, "player": {"seats", "hand", "seat"}, "players": {"seats"}, "seat": {"seats", "hand"}, "visibleto": {"seats"},
	"sides": {"values"}, "faces": {"values"}, "quantity": {"count"}, "amount": {"count"}, "endless": {"infinite"}, "random": {"shuffle"},
	"from": {"a"}, "to": {"b"}, "attachedto": {"parent"}, "rows": {"grid"}, "cols": {"columns"},
}

func layoutOf(t reflect.Type) layout {
	var fields layout
	for _, f := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); f.IsExported() && !f.Anonymous && name != "-" {
			fields = append(fields, field{name, f.Type, f.Index})
		}
	}
	return fields
}

// find matches a key in any letter case, as the decoder does.
func (l layout) find(key string) (field, bool) {
	if at := slices.IndexFunc(l, func(f field) bool { return strings.EqualFold(f.name, key) }); at >= 0 {
		return l[at], true
	}
	return field{}, false
}

// likely returns the field that an unknown key was probably meant as, or "".
func (l layout) likely(key string) string {
	for _, name := range otherWords[letters(key)] {
		if _, has := l.find(name); has {
			return name
		}
	}
	if name := l.nearest(key); name != "" {
		return name
	}
	best := "" // such as parentId or isLocked
	for _, f := range l {
		name, word := letters(f.name), letters(key)
		if len(name) > max(3, len(best)) && (strings.HasPrefix(word, name) || strings.HasSuffix(word, name)) {
			best = f.name
		}
	}
	return best
}

// nearest returns the field that a key is a misspelling of, or "".
func (l layout) nearest(key string) string {
	word := letters(key)
	if len(word) > longestKey {
		return ""
	}
	best, fewest := "", 1+min((len(word)+1)/4, 3)
	for _, f := range l {
		name := letters(f.name)
		if max(len(name)-len(word), len(word)-len(name)) >= fewest {
			continue
		}
		edits := levenshtein.ComputeDistance(word, name)
		if edits == 2 && slices.Equal(slices.Sorted(slices.Values([]byte(word))), slices.Sorted(slices.Values([]byte(name)))) {
			edits = 1 // two letters have changed places
		}
		if edits < fewest {
			best, fewest = f.name, edits
		}
	}
	return best
}

// letters returns a key in lower case, without what separates its words.
func letters(key string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, key)
}

// adviceFor returns a sentence to follow the naming of an unknown key, from the full stop before it, or "".
func adviceFor(in reflect.Type, key, likely string) string {
	isEntity := in == reflect.TypeFor[scene.Entity]()
	switch word := letters(key); {
	case isEntity && (word == "children" || word == "child" || word == "entities"):
		return `. List each child in the scene's "entities", with a "parent"`
	case isEntity && word == "grabbable":
		return `. You may mean "grabbableWhileParented", inside "metadata"`
	case isEntity && hostSwitches.nearest(key) != "":
		return fmt.Sprintf(`. You may mean %q, inside "metadata"`, hostSwitches.nearest(key))
	case likely != "":
		return fmt.Sprintf(". You may mean %q", likely)
	}
	return ""
}
