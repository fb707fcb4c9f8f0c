package intake

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"

	"github.com/baize/baize/room/scene"
)

var quotedAsset = regexp.MustCompile(`"[0-9a-f]{64}"`)

// renameAssets gives a scene the names under which its assets are kept, which are those of their
// cleaned bytes. It works on the text, since a feature's records name assets in ways of their own.
func renameAssets(s *scene.Scene, renamed map[string]string) (*scene.Scene, error) {
	if len(renamed) == 0 {
		return s, nil
	}
	// Two models may differ in nothing but what was cleaned away, and a model has one shape.
	shaped := map[string]bool{}
	s.Shapes = slices.DeleteFunc(s.Shapes, func(shape scene.Shape) bool {
		name := cmp.Or(renamed[shape.Model], shape.Model)
		seen := shaped[name]
		shaped[name] = true
		return seen
	})
	text, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	return scene.Parse(renameQuoted(text, renamed))
}

func renameQuoted(text []byte, renamed map[string]string) []byte {
	if len(renamed) == 0 {
		return text
	}
	return quotedAsset.ReplaceAllFunc(text, func(quoted []byte) []byte {
		if name, ok := renamed[string(quoted[1:len(quoted)-1])]; ok {
			return []byte(`"` + name + `"`)
		}
		return quoted
	})
}
