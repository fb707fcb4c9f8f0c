package signaling_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/testing/arttest"
	"github.com/baize/baize/signaling"
)

var writeReplay = flag.Bool("write-fixture", false, "write the replay fixture of the current format, which is then never changed")

func (f *fixture) past(c *client.Client, seek client.Seek) client.Past {
	f.Helper()
	past, err := c.Past(f.ctx, seek)
	f.check(err)
	return past
}

// passes does something, and returns once the host's clock has moved on from that.
func (f *fixture) passes(c *client.Client, intent client.Intent) {
	f.Helper()
	f.does(c, intent)
	for done := f.past(c, client.Seek{}).Ends; !f.past(c, client.Seek{}).Ends.After(done); {
		f.check(c.Sync(f.ctx))
	}
}

func labelsIn(table client.Table) string {
	var labels []string
	for _, e := range table.Entities {
		if e.Prefab != "avatar" {
			labels = append(labels, strings.Fields(e.Label)...)
		}
	}
	slices.Sort(labels)
	return strings.Join(labels, " ")
}

// replayOfAGame has a picture that is deleted, and then a die.
func replayOfAGame(f *fixture) string {
	r := f.importRoom("front.png", front)
	owner := f.joinAsOwner(r)
	f.passes(owner, client.Intent{"type": "chat", "text": "between us"})
	f.expect(f.ask("GET /api/rooms/"+r.ID+"/replay", nil, r.owner()), http.StatusConflict, "Open the history first")
	f.passes(owner, client.Intent{"type": "delete", "id": "piece-1"})
	f.passes(owner, client.Intent{"type": "spawn", "prefab": "d6", "label": "Early", "position": []float64{0, 0.2, 0}})
	f.passes(owner, client.Intent{"type": "openHistory"})
	f.passes(owner, client.Intent{"type": "spawn", "prefab": "d6", "label": "Later", "position": []float64{2, 0.2, 0}})
	f.expect(f.ask("GET /api/rooms/"+r.ID+"/replay", nil, "Authorization: Bearer "+owner.Token()), http.StatusForbidden, "owner")
	file := f.ownerGets(r, "/replay")
	f.check(owner.Sync(f.ctx))
	if log := owner.Table().Log; log[len(log)-1].Key != "downloaded-replay" {
		f.Errorf("the log ends with %+v", log[len(log)-1])
	}
	return file
}

func TestAReplayPlaysOnAnotherServer(t *testing.T) {
	fresh := replayOfAGame(start(t, signaling.Options{}))
	if *writeReplay {
		start(t, signaling.Options{}).check(os.WriteFile("testdata/replay1.baize", []byte(fresh), 0o644))
	}
	first, err := os.ReadFile("testdata/replay1.baize")
	if err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string]string{"of this release": fresh, "of the first form": string(first)} {
		t.Run(name, func(t *testing.T) {
			f := start(t, signaling.Options{})
			r := f.importRoom("game.baize", file)
			owner := f.joinAsOwner(r)
			start, now := f.past(owner, client.Seek{}), owner.Table()
			if log, _ := json.Marshal(now.Log); labelsIn(start.Table) != "front" || !start.Opened || labelsIn(now) != "Early" ||
				!strings.Contains(string(log), "deleted") || strings.Contains(string(log), "between us") {
				t.Fatalf("it begins with %q and ends with %q, and its log is %s", labelsIn(start.Table), labelsIn(now), log)
			}
			f.expect(f.ask(assetRoute(front), nil), http.StatusOK, "PNG")
			if result, _ := owner.Do(f.ctx, client.Intent{"type": "rewind", "to": start.At.UnixMilli()}); result.Reason != "invalid" {
				t.Errorf("a rewind into the replay gave %+v", result)
			}
			made := f.ask("POST /api/rooms/"+r.ID+"/copies", strings.NewReader(fmt.Sprintf(`{"at": %d}`, start.At.UnixMilli())), r.owner())
			f.expect(made, http.StatusCreated, "ownerToken")
			var copied room
			f.check(json.Unmarshal([]byte(made.body), &copied))
			if got := labelsIn(f.joinAsOwner(copied).Table()); got != "front" {
				t.Errorf("a room of its first moment has %q", got)
			}
		})
	}
}

func TestAReplayThatCannotBePlayedSaysWhy(t *testing.T) {
	made := func(key int, fields string) string {
		return fmt.Sprintf(`{"kind": "entity", "key": %d, "made": {"id": "p%d", "local": {"position": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}, %s}}`, key, key, fields)
	}
	moment := func(time int, changes ...string) string {
		return fmt.Sprintf(`{"time": %d, "changes": [%s]}`+"\n", time, strings.Join(changes, ", "))
	}
	const index = `{"ends": 100, "chapters": 1}`
	block := made(5, `"prefab": "block"`)
	server := start(t, signaling.Options{})
	for name, c := range map[string]struct {
		index, chapter string
		status         int
		says           string
	}{
		"a whole one is taken":        {index, moment(1, block), 201, "ownerToken"},
		"a chapter is missing":        {`{"ends": 100, "chapters": 2}`, moment(1, block), 400, "2.chapter: it is missing"},
		"it has too many chapters":    {`{"ends": 100, "chapters": 10001}`, "", 413, "limit of 10000 chapters"},
		"it ends next year":           {fmt.Sprintf(`{"ends": %d, "chapters": 1}`, time.Now().AddDate(1, 0, 0).UnixMilli()), "", 400, "has not come yet"},
		"a chapter is cut short":      {index, moment(1, block)[:40], 400, "chapter 1"},
		"its time runs backwards":     {index, moment(9, block) + moment(8), 400, "moment 2 is earlier"},
		"a kind is unknown":           {index, moment(1, `{"kind": "hologram", "key": 5, "made": {}}`), 400, "hologram"},
		"it brings a record of chat":  {index, moment(1, `{"kind": "line", "key": 5, "made": {}}`), 400, "does not know"},
		"a piece is its own parent":   {index, moment(1, block) + moment(2, `{"kind": "entity", "key": 5, "fields": {"parent": 5}}`), 400, "its parent"},
		"a piece has no such colour":  {index, moment(1, made(5, `"prefab": "block", "color": "javascript:"`)), 400, "color"},
		"a deck holds a missing card": {index, moment(1, made(5, `"prefab": "deck", "items": [6]`)), 400, "missing"},
	} {
		t.Run(name, func(t *testing.T) {
			f := server.in(t)
			file := arttest.Zip("scene.json", `{"entities": []}`, "baize-room.json", `{"replay": true}`, "replay/index", c.index, "replay/1.chapter", c.chapter)
			f.expect(f.upload("/api/imports", "", "game.baize", string(file)), c.status, c.says)
		})
	}
}
