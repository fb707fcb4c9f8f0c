package slips

import (
	"strings"
	"testing"

	"github.com/baize/baize/room/scene"
)

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{`{"scale": 2}`, `{"contents": [{"prefb": "card"}, 3], "metadata": {"a": []}}`, `[]`, `000`, `{"id"`, ``} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := Decode(data, new(scene.Entity)); err != nil && strings.HasPrefix(err.Error(), "cannot unmarshal") {
			t.Errorf("%s is refused in Go's words: %v", data, err)
		}
	})
}
