package signaling_test

import (
	"net/http"
	"strings"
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

func TestEveryWayInListsAScenesFaults(t *testing.T) {
	large := `{"id": "b", "prefab": "d6", "metadata": {"a": "` + strings.Repeat("x", 5000) + `"}}`
	file := `{"entities": [{"id": "a", "prefab": "blok", "scale": 2},` + "\n" + large + `]}`
	f := start(t, signaling.Options{})
	r := f.create()
	for _, got := range []answer{
		f.ask("POST /api/rooms", strings.NewReader(file)),
		f.ask("PUT /api/rooms/"+r.ID+"/table", strings.NewReader(file), r.owner()),
		f.upload("/api/imports", "", "scene.json", file),
		f.upload("/api/rooms/"+r.ID+"/imports", f.join(r.URL, "websocket").Token(), "scene.json", file),
	} {
		f.expect(got, http.StatusBadRequest, `it has 3 faults:\nLine 1, entity \"a\"`)
		f.expect(got, http.StatusBadRequest, `{"line":2,"pointer":"/entities/1/metadata","entity":"b","message":"Line 2`)
	}
	f.expect(f.ask("POST /api/rooms", strings.NewReader(`{"entities": [`+large+`]}`)), http.StatusRequestEntityTooLarge, "4096 bytes")
}
