package signaling_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/signaling"
)

const scriptedTable = `{"script": "-- table", "entities": [
	{"id": "box", "prefab": "block", "label": "Shed", "guid": "bbbbbb", "script": "-- box", "scriptState": "secret-state"},
	{"id": "ace", "prefab": "card", "face": "AS", "label": "secret-name", "faceUp": false, "position": [4, 0.1, 0], "guid": "aaaaaa", "script": "-- ace"}]}`

func TestScriptRoutes(t *testing.T) {
	f := start(t, signaling.Options{})
	r := f.createFrom(strings.NewReader(scriptedTable))
	owner, guest := f.join(r.OwnerURL, "websocket"), f.join(r.URL, "websocket")
	as := func(token, method, path, body string) answer {
		return f.ask(method+" /api/rooms/"+r.ID+path, strings.NewReader(body), "Authorization: Bearer "+token)
	}
	read := func(query string) (text intents.ScriptText) {
		f.check(json.Unmarshal([]byte(as(owner.Token(), "GET", "/script"+query, "").body), &text))
		return text
	}
	first, long := read("?piece=box"), strings.Repeat("x", 1<<20)
	change := func(script string) string {
		return fmt.Sprintf(`{"script": %q, "ui": "", "revision": %q}`, script, first.Revision)
	}

	for _, c := range []struct {
		name, token, method, path, body string
		status                          int
		answer, logged                  string
	}{
		{"a player lists none", guest.Token(), "GET", "/scripts", "", http.StatusForbidden, "", ""},
		{"a player reads none", guest.Token(), "GET", "/script", "", http.StatusForbidden, "", ""},
		{"a player writes none", guest.Token(), "PUT", "/script", change("x"), http.StatusForbidden, "", ""},
		{"a stranger reads none", "guess", "GET", "/script", "", http.StatusForbidden, "", ""},
		{"a secret piece is listed by its GUID alone", owner.Token(), "GET", "/scripts", "", http.StatusOK,
			`[{"name":"The table"},{"guid":"bbbbbb","piece":"box","name":"Shed"},{"guid":"aaaaaa","name":"aaaaaa"}]`, ""},
		{"the table's has no address", owner.Token(), "GET", "/script", "", http.StatusOK, `"script":"-- table"`, ""},
		{"reading by a GUID tells of no place", owner.Token(), "GET", "/script?guid=aaaaaa", "", http.StatusOK, `{"guid":"aaaaaa","name":"aaaaaa",`, ""},
		{"reading a face-down card's is logged", owner.Token(), "GET", "/script?piece=ace", "", http.StatusOK, `{"piece":"ace","name":"A card",`, "read the script"},
		{"a piece that is not there", owner.Token(), "GET", "/script?piece=gone", "", http.StatusNotFound, "", ""},
		{"a missing text wipes nothing", owner.Token(), "PUT", "/script?piece=box", `{"script": "x"}`, http.StatusBadRequest, "", ""},
		{"one past the limit", owner.Token(), "PUT", "/script?piece=box", change(strings.Repeat(long, 5)), http.StatusRequestEntityTooLarge, "4 MiB", ""},
		{"a change is logged", owner.Token(), "PUT", "/script?piece=box", change(long), http.StatusOK, "revision", "changed the script of “Shed”"},
		{"a change to an older revision", owner.Token(), "PUT", "/script?piece=box", change("late"), http.StatusConflict, "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			before := len(guest.Table().Log)
			got := as(c.token, c.method, c.path, c.body)
			f.in(t).expect(got, c.status, c.answer)
			f.in(t).check(guest.Sync(f.ctx))
			var logged string
			for _, line := range guest.Table().Log[before:] {
				logged += line.Text
			}
			if strings.Contains(got.body, "secret-") || !strings.Contains(logged, c.logged) || (c.logged == "" && strings.Contains(logged, "script")) {
				t.Errorf("the answer is %.200q, and the log has %q", got.body, logged)
			}
		})
	}
	if read("?guid=bbbbbb").Script != long {
		t.Error("the long script was not kept")
	}
}
