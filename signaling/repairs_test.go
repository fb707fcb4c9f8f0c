package signaling_test

import (
	"net/http"
	"testing"

	"github.com/baize/baize/signaling"
)

func TestNoLinkOfAFileIsCutInSilence(t *testing.T) {
	const (
		block  = `{"id": "a", "prefab": "block"}`
		orphan = `{"id": "b", "prefab": "block", "parent": "A", "position": [2, 0, 0]}`
		rope   = `"joints": [{"kind": "rope", "a": "a", "b": "c"}]`
		hidden = `"zones": [{"kind": "hidden", "position": [5, 1, 0], "size": [2, 4, 2], "seats": ["red"]}]`
		bag    = `{"id": "bag", "prefab": "bag", "contents": [{"id": "a", "prefab": "block", "label": "Cart", "parts": [` + orphan + `], ` + rope + `}]}`
	)
	f := start(t, signaling.Options{})
	r := f.create()
	token := f.join(r.URL, "websocket").Token()
	for name, c := range map[string]struct {
		file, want string
		onlyTable  bool
	}{
		"a parent":                  {`"entities": [` + orphan + `]`, "stands alone", false},
		"a joint":                   {`"entities": [` + block + `], ` + rope, "is left out", false},
		"a joint beside a zone":     {`"entities": [` + block + `], ` + rope + `, ` + hidden, "is left out, because", false},
		"a prefab's joint":          {`"entities": [], "prefabs": [{"name": "P", "entities": [` + block + `], ` + rope + `}]`, "In the prefab “P”: The joint", false},
		"a prefab of no kind":       {`"entities": [], "prefabs": [{"name": "Q", "entities": [{"id": "a", "prefab": "blok"}]}]`, "there is no prefab", false},
		"a part in a bag":           {`"entities": [` + bag + `]`, "stands alone", false},
		"a joint in a prefab's bag": {`"entities": [], "prefabs": [{"name": "R", "entities": [` + bag + `]}]`, "item “Cart”: The joint", false},
		"a hidden part of an open piece": {
			`"entities": [` + block + `, {"id": "b", "prefab": "token", "parent": "a", "position": [5, 0, 0]}], ` + hidden, "are detached (1)", true,
		},
	} {
		t.Log(name)
		f.expect(f.upload("/api/rooms/"+r.ID+"/imports", token, "scene.json", "{"+c.file+"}"), http.StatusOK, c.want)
		if !c.onlyTable {
			f.expect(f.upload("/api/imports", "", "scene.json", "{"+c.file+"}"), http.StatusCreated, c.want)
		}
	}
}
